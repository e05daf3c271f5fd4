// Built for speed: this file runs for each cell of a row that is read one by one.
#include "read/table/copied_rows.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "model/simd.hpp"
#include "read/csv/index.hpp"

namespace typepivot {
namespace {

void makeRoom(auto& list, size_t size) {
  constexpr size_t kSpare = 1024;
  if (list.size() < size) [[unlikely]] {
    list.resize(size + kSpare);
  }
}

}  // namespace

void CopiedRows::Draft::write(std::string_view cell, bool isQuoted) {
  const size_t quotes = isQuoted ? 1 : 0;
  *text = kNoQuote;
  text = std::ranges::copy(cell, text + quotes).out;
  *text = kNoQuote;
  text += quotes;
}

void CopiedRows::add(const Record& record, size_t columns, uint64_t line, std::string_view filler) {
  assert(cells_ == rows_ * columns && "a batch has one width");
  Draft row = draft(record.text.size() + (columns * filler.size()), columns);
  for (size_t index = 0; index < columns; ++index) {
    if (index < record.fields.size()) {
      const Record::Field field = record.fields[index];
      // Only text can be empty and not NULL.
      row.write({record.text.data() + field.start, field.size},
                field.quoted && (field.size > 0 || isText(quotedOrigin_)));
    } else {
      row.write(filler, false);
    }
    row.endCell();
  }
  keep(row, line);
}

void CopiedRows::addWithEmptyText(const CsvBatch& batch) {
  std::string scratch;
  for (size_t index = 0; index < batch.rows; ++index) {
    Draft row = draft(batch.rowStart(index + 1) - batch.rowStart(index), batch.columns);
    for (size_t column = 0; column < batch.columns; ++column) {
      const Cell cell = batch.unescaped(batch.column(column)[index], scratch);
      row.write(cell.text, cell.origin != Origin::Bare || cell.text.empty());
      row.endCell();
    }
    keep(row, batch.line(index));
  }
}

CopiedRows::Draft CopiedRows::draft(size_t bytes, size_t cells) {
  constexpr size_t kMostMarksPerCell = 3;
  makeRoom(text_, size_ + bytes + (kMostMarksPerCell * cells) + kCellPadding);
  makeRoom(bounds_, cells_ + cells + 1);
  return {text_.data(), text_.data() + size_, bounds_.data() + cells_ + 1};
}

void CopiedRows::keep(const Draft& draft, uint64_t line, size_t rows) {
  firstLine_ = rows_ == 0 ? line : firstLine_;
  makeRoom(lineOffsets_, rows_ + rows);
  uint32_t* offsets = lineOffsets_.data() + rows_;
  std::iota(offsets, offsets + rows, static_cast<uint32_t>(line - firstLine_));
  rows_ += rows;
  size_ = draft.text - draft.bytes;
  cells_ = draft.bounds - bounds_.data() - 1;
}

CsvBatch CopiedRows::view(const Draft& draft) const {
  const uint32_t* bounds = bounds_.data() + cells_;
  const size_t columns = draft.bounds - bounds - 1;
  return {.bytes = draft.bytes,
          .bounds = bounds,
          .rows = 1,
          .columns = columns,
          .stride = columns,
          .quote = kNoQuote};
}

CsvBatch CopiedRows::release() {
  assert(text_.size() >= size_ + kCellPadding && "the last cell is padded");
  const size_t rows = std::exchange(rows_, 0);
  const size_t columns = std::exchange(cells_, 0) / rows;
  const char* end = text_.data() + std::exchange(size_, kCellPadding);
  return {.bytes = text_.data(),
          .bounds = bounds_.data(),
          .lineOffsets = lineOffsets_.data(),
          .firstLine = firstLine_,
          .rows = rows,
          .columns = columns,
          .stride = columns,
          .quote = kNoQuote,
          .quotedOrigin = quotedOrigin_,
          .mayHaveNul = simd::find(text_.data() + kCellPadding, end, '\0') != end};
}

}  // namespace typepivot
