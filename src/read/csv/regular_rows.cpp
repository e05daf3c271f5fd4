// Built for speed: this file runs for each row.
#include "read/csv/regular_rows.hpp"

#include <algorithm>
#include <cassert>

#include "model/simd.hpp"
#include "read/csv/spaced_cells.hpp"
#include "read/csv/text_escapes.hpp"
#include "read/encoding.hpp"
#include "read/lines.hpp"

namespace typepivot {
namespace {

/// Whether anything stands between the delimiters that end the row.
bool hasSpareText(const CsvBatch& batch, size_t row) {
  const uint32_t* bounds = batch.bounds + (row * batch.stride);
  return bounds[batch.stride] - bounds[batch.columns] !=
         batch.stride - batch.columns + (batch.endsInCrLf ? 1 : 0);
}

bool suitsIndex(const CsvSyntax& syntax, const TableLayout& layout) {
  const bool mayBeSpaced =
      syntax.delimiter != " " && syntax.quote != ' ' && layout.trailingCells == 0;
  return syntax.delimiter.size() == 1 && (!syntax.padded || mayBeSpaced) && !syntax.framed &&
         !syntax.quotedLines && !syntax.formulas;
}

}  // namespace

RegularRows::RegularRows(const CsvSyntax& syntax, const TableLayout& layout,
                         const RowFilter& filter)
    : syntax_(syntax), layout_(layout), filter_(filter), isOpen_(suitsIndex(syntax, layout)) {}

[[gnu::noinline]] RegularRows::Run RegularRows::take(std::string_view window, LineEnd lineEnd,
                                                     uint64_t firstLine) {
  assert(window.size() < UINT32_MAX && "the index holds positions in 32 bits");
  if (!isOpen_) {
    return {};
  }
  if (syntax_.hasOwnEscape()) {
    const char* escape = simd::find(window.data(), window.data() + window.size(), syntax_.escape);
    window = window.substr(0, escape - window.data());
  }
  if (syntax_.textEscapes) {
    window = window.substr(0, findTextEscape(window));
  }
  if (syntax_.padded) {
    window = window.substr(0, findUnevenPadding(window, syntax_.delimiter[0]));
  }
  const char quote = syntax_.quote != 0 ? syntax_.quote : kNoQuote;
  index_.build(window, syntax_.delimiter[0], quote, lineEnd);
  if (index_.hasDoubledQuotes && syntax_.escape == 0) {
    return {};
  }

  CsvBatch batch{.bytes = window.data(),
                 .bounds = index_.bounds.data(),
                 .firstLine = firstLine,
                 .columns = layout_.names.size(),
                 .stride = layout_.names.size() + layout_.trailingCells,
                 .quote = quote,
                 .endsInCrLf = lineEnd == LineEnd::CrLf,
                 .isSpaced = syntax_.padded,
                 .mayHaveQuotes = index_.hasQuotes,
                 .mayHaveDoubledQuotes = index_.hasDoubledQuotes,
                 .mayHaveNul = index_.hasNul};
  batch.rows = countFullRows(batch.bytes, batch.stride, lineEnd == LineEnd::Cr ? '\r' : '\n');
  // An LF might follow the last CR, and belong to it.
  batch.rows -= lineEnd == LineEnd::Cr && batch.rows > 0 ? 1 : 0;
  if (batch.isSpaced) {
    moveBoundsToSpaces(batch.rows, batch.stride);
  }
  batch.rows = countOrdinaryRows(batch);

  const size_t bytes = batch.rowStart(batch.rows);
  assert(bytes <= window.size());
  if (batch.rows == 0 || (index_.hasNonAscii && !isUtf8(window.substr(0, bytes)))) {
    return {};
  }
  const uint64_t lines = numberLines(batch);
  return {batch, bytes, lines};
}

[[gnu::noinline]] void RegularRows::moveBoundsToSpaces(size_t rows, size_t stride) {
  uint32_t* bounds = index_.bounds.data();
  for (size_t bound = 1; bound <= rows * stride; ++bound) {
    ++bounds[bound];
  }
  for (size_t row = 1; row <= rows; ++row) {
    --bounds[row * stride];
  }
}

size_t RegularRows::countOrdinaryRows(const CsvBatch& batch) const {
  size_t rows = batch.stride == 1 && !mayHaveSpecialValue(batch) ? batch.rows : 0;
  for (; (rows = nextDoubtfulRow(batch, rows)) < batch.rows; ++rows) {
    if (filter_.isSpecial(batch, rows)) {
      break;
    }
  }
  for (size_t row = 0; batch.stride > batch.columns && row < rows; ++row) {
    rows = hasSpareText(batch, row) ? row : rows;
  }
  // In a file of one column a blank line is NULL, but only if a value follows it.
  while (rows > 0 && isLineEnd(batch.bytes[batch.rowStart(rows - 1)])) {
    --rows;
  }
  return rows;
}

/// A loop of its own has no call in it, and so keeps its registers.
[[gnu::noinline]] size_t RegularRows::nextDoubtfulRow(const CsvBatch& batch, size_t row) const {
  while (row < batch.rows &&
         !filter_.mayBeSpecial(batch.bytes + batch.rowStart(row), batch.quote)) {
    ++row;
  }
  return row;
}

/// The rows of one column are so short that a search of them all is quicker than a look at each.
bool RegularRows::mayHaveSpecialValue(const CsvBatch& batch) const {
  const std::optional<Record>& header = layout_.header;
  if (index_.hasNonAscii || layout_.hasDirectives || filter_.hasComments() ||
      (header && header->text.empty())) {
    return true;
  }
  const simd::Bytes headerStart = simd::repeat(header ? header->text.front() : ' ');
  return simd::count({batch.bytes, batch.rowStart(batch.rows)}, [&](simd::Bytes bytes) {
           return (bytes == headerStart) | (bytes == ' ') | (bytes == '\t');
         }) > 0;
}

[[gnu::noinline]] size_t RegularRows::countFullRows(const char* bytes, size_t stride,
                                                    char lineBreak) const {
  const uint32_t* bounds = index_.bounds.data();
  if (stride == 1 && index_.count == index_.lineEnds + 1) {
    return index_.lineEnds;
  }
  size_t rows = 0;
  for (size_t end = stride; end < index_.count && bytes[bounds[end]] == lineBreak; end += stride) {
    ++rows;
  }
  if (rows == index_.lineEnds) {
    return rows;
  }
  // Short rows can add up to a full one, so find the first line end that is out of place.
  size_t bound = 1;
  for (size_t row = 0; row < rows; ++row, ++bound) {
    for (const size_t end = bound + stride - 1; bound < end; ++bound) {
      if (bytes[bounds[bound]] == lineBreak) {
        return row;
      }
    }
  }
  return rows;
}

uint64_t RegularRows::numberLines(CsvBatch& batch) {
  if (index_.quotedBreaks.empty()) {
    return batch.rows;
  }
  lineOffsets_.resize(batch.rows);
  batch.lineOffsets = lineOffsets_.data();
  uint32_t lines = 0;
  auto next = index_.quotedBreaks.begin();
  for (size_t row = 0; row < batch.rows; ++row) {
    lineOffsets_[row] = lines++;
    for (; next != index_.quotedBreaks.end() && *next < batch.rowStart(row + 1); ++next) {
      lines += batch.bytes[*next] == '\r' && batch.bytes[*next + 1] == '\n' ? 0 : 1;
    }
  }
  return lines;
}

}  // namespace typepivot
