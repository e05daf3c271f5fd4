// Built for speed: this file runs for each row that has a line break in a cell.
#include "read/csv/stray_quotes.hpp"

#include <algorithm>

#include "model/simd.hpp"
#include "read/csv/record.hpp"
#include "read/lines.hpp"
#include "read/table/cell_class.hpp"

namespace typepivot {
namespace {

bool hasDittoMark(const Record& row, char quote) {
  for (size_t column = 0; column < row.width(); ++column) {
    if (row.cell(column) == std::string_view(&quote, 1)) {
      return true;
    }
  }
  return false;
}

/// Whether some column has numbers, dates or codes alike in every row.
bool haveColumnOfValues(const std::vector<CsvRecord>& rows) {
  for (size_t column = 0; column < rows.front().width(); ++column) {
    const CellClass cellClass = classify(rows.front().cell(column));
    const auto isAlike = [&](const Record& row) { return classify(row.cell(column)) == cellClass; };
    if (isValue(cellClass) && std::ranges::all_of(rows, isAlike)) {
      return true;
    }
  }
  return false;
}

/// Turns nearly every cell of prose away, with no copy made.
bool hasEvenLines(std::string_view source, char delimiter, size_t width) {
  const char lineEnd = source.ends_with('\r') ? '\r' : '\n';
  const char* end = source.data() + source.size();
  for (const char* at = source.data(); at < end;) {
    const char* next = simd::find(at, end, lineEnd);
    const auto isDelimiter = [&](simd::Bytes bytes) { return bytes == delimiter; };
    if (simd::count({at, next}, isDelimiter) + 1 != width) {
      return false;
    }
    at = next + 1;
  }
  return true;
}

}  // namespace

bool holdsWholeRows(std::string_view source, const CsvSyntax& syntax, size_t width) {
  constexpr size_t kMostJudgedLines = 20;
  if (width == 1 || syntax.delimiter.size() > 1 ||
      !hasEvenLines(source, syntax.delimiter.front(), width)) {
    return false;
  }
  const CsvSyntax plain = syntax.withoutQuotes();
  std::vector<CsvRecord> rows;
  for (std::string_view rest = source; !rest.empty() && rows.size() < kMostJudgedLines;
       rest.remove_prefix(rows.back().bytes)) {
    splitRecord(rest, true, plain, rows.emplace_back());
  }
  if (rows.size() < 2) {
    return false;
  }
  // In an address, the second line may well start with a number and a comma.
  const bool isProse =
      !syntax.padded && source.find(", ") != source.npos && syntax.delimiter == ",";
  return (hasDittoMark(rows.front(), syntax.quote) && hasDittoMark(rows.back(), syntax.quote)) ||
         (!isProse && haveColumnOfValues(rows));
}

}  // namespace typepivot
