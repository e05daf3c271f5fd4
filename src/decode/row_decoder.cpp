// Built for speed: this file runs for each cell.
#include "decode/row_decoder.hpp"

#include <algorithm>

namespace typepivot {
namespace {

bool mayNeedDecoding(const Column& column) {
  return isNested(column.type) || (isTemporal(column.type) && column.isDeclared()) ||
         column.notation != Notation();
}

/// Most tables have nothing to decode, and then a wide one should cost no memory here.
Column asObject(const std::vector<Column>& columns) {
  Column table("", Type::Object);
  if (std::ranges::any_of(columns, mayNeedDecoding)) {
    table.children = columns;
  }
  return table;
}

}  // namespace

[[clang::minsize]] RowDecoder::RowDecoder(const std::vector<Column>& columns,
                                          const ValueOptions& options, Omissions omissions)
    : table_(asObject(columns), options, omissions) {}

[[clang::minsize]] void RowDecoder::setColumns(const std::vector<std::string>& names) {
  columns_.clear();
  const auto positions = table_.memberNames().pairUp(names);
  for (size_t index = 0; index < names.size(); ++index) {
    const std::optional<size_t> position = positions[index];
    if (position && table_.members()[*position].mayChangeCells()) {
      columns_.push_back({index, &table_.members()[*position]});
    }
  }
}

CsvBatch RowDecoder::decode(const CsvBatch& batch) {
  replacements_.clear();
  texts_.clear();
  std::string scratch;
  for (size_t row = 0; row < batch.rows && !columns_.empty(); ++row) {
    for (const auto& [index, decoder] : columns_) {
      const CsvColumn cells = batch.column(index);
      if (decoder->rewriteCell(batch.unescaped(cells[row], scratch), parser_, texts_)) {
        replacements_.push_back({(row * batch.stride) + index, texts_.size(), cells.endTrim});
      }
    }
  }
  return replacements_.empty() ? batch : withReplacements(batch);
}

/// Bounds and not delimiters say where a cell ends, so the new text needs no quotes.
CsvBatch RowDecoder::withReplacements(CsvBatch batch) {
  bytes_.assign(kCellPadding, '\n');
  bounds_.assign(1, kCellPadding - 1);
  auto next = replacements_.begin();
  size_t textStart = 0;
  for (size_t bound = 0; bound < batch.rows * batch.stride; ++bound) {
    uint32_t from = batch.bounds[bound] + 1;
    const uint32_t separator = batch.bounds[bound + 1];
    if (next != replacements_.end() && next->bound == bound) {
      bytes_.append(texts_, textStart, next->textEnd - textStart);
      textStart = next->textEnd;
      from = separator - next->endTrim;
      ++next;
    }
    bytes_.append(batch.bytes + from, separator + 1 - from);
    bounds_.push_back(static_cast<uint32_t>(bytes_.size() - 1));
  }
  bytes_.append(kCellPadding, '\0');
  batch.bytes = bytes_.data();
  batch.bounds = bounds_.data();
  return batch;
}

const JsonNode& RowDecoder::rewrite(const JsonRecord& record) {
  texts_.clear();
  if (!table_.writeJson(record.root, texts_)) {
    return record.root;
  }
  const size_t size = texts_.size();
  texts_.append(kCellPadding, ' ');
  const JsonNode* root = parser_.parse(std::string_view(texts_).substr(0, size));
  return root != nullptr ? *root : record.root;
}

}  // namespace typepivot
