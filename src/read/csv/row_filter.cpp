// Built for speed: this file runs for each row that starts with an empty cell, or as the header
// does.
#include "read/csv/row_filter.hpp"

#include <algorithm>

#include "read/csv/index.hpp"
#include "read/table/copied_rows.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

bool isBlank(const CsvBatch& batch, size_t row) {
  for (size_t column = 0; column < batch.columns; ++column) {
    const Cell cell = batch.column(column)[row];
    if (cell.origin != Origin::Bare || !std::ranges::all_of(cell.text, isPadding)) {
      return false;
    }
  }
  return batch.stride > 1 || !batch.column(0)[row].text.empty();
}

/// True for each copy of the header. A name with a quote in it is not compared, as the batch has
/// that quote doubled.
bool mayRepeat(const Record& header, const CsvBatch& batch, size_t row) {
  for (size_t column = 0; column < std::min(header.width(), batch.columns); ++column) {
    const std::string_view cell = batch.column(column)[row].text;
    const std::string_view name = header.field(column);
    const bool mayHaveQuote = batch.mayHaveDoubledQuotes && cell.size() > name.size();
    if (cell != name && (!mayHaveQuote || name.find(batch.quote) == name.npos)) {
      return false;
    }
  }
  return true;
}

}  // namespace

RowFilter::RowFilter(const CsvSyntax& syntax, const TableLayout& layout, std::string_view comment)
    : layout_(layout),
      hasComments_(!comment.empty()),
      commentStart_(hasComments_ ? comment.front() : kNoQuote) {
  const auto mark = [&](char byte) { startsSpecialRow_[static_cast<uint8_t>(byte)] = true; };
  for (const char byte : {syntax.delimiter.front(), CopiedRows::kDelimiter, syntax.quote, kNoQuote,
                          ' ', '\t', '\n', '\r', kByteOrderMark.front(), commentStart_}) {
    mark(byte);
  }
  if (layout.hasDirectives) {
    mark('#');
  }
  if (layout.header) {
    mark(layout.header->text.c_str()[0]);
  }
  if (commentStart_ == syntax.quote) {
    startsSpecialRow_.fill(true);
  }
}

bool RowFilter::isSpecial(const CsvBatch& batch, size_t row) const {
  const char* start = batch.bytes + batch.rowStart(row);
  return startsAside(start) || (*start == '#' && layout_.hasDirectives) || isBlank(batch, row) ||
         (layout_.header && mayRepeat(*layout_.header, batch, row));
}

}  // namespace typepivot
