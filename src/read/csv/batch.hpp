#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "value/cell.hpp"

namespace typepivot {

/// A cell of a batch without its quotes. The byte after `written` must be readable.
[[gnu::always_inline]] inline Cell cellOf(std::string_view written, char quote,
                                          Origin quotedOrigin) {
  if (*written.data() == quote) {
    return {{written.data() + 1, written.size() - 2}, quotedOrigin};
  }
  return {written, Origin::Bare};
}

/// One column of a batch. Small enough to live in registers while a loop walks down it.
struct CsvColumn {
  const char* bytes;
  /// Row `r` has the bytes between `bounds[r * stride]` and the bound after it.
  const uint32_t* bounds;
  size_t stride;
  /// 1 where the bound is the LF of a CRLF, or the space after a delimiter.
  uint32_t endTrim;
  char quote;
  Origin quotedOrigin;

  /// A quote inside a quoted cell is still doubled: see `CsvBatch::unescaped`.
  Cell operator[](size_t row) const {
    const char* first = bytes + (bounds[row * stride] + 1);
    const size_t size = bounds[(row * stride) + 1] - bounds[row * stride] - 1 - endTrim;
    return cellOf({first, size}, quote, quotedOrigin);
  }
};

/// Rows of valid UTF-8 that all have the same number of cells. It lives as long as the call that
/// receives it.
struct CsvBatch {
  const char* bytes = nullptr;
  const uint32_t* bounds = nullptr;
  /// The physical line of each row, counted from `firstLine`. Null if they simply follow on.
  const uint32_t* lineOffsets = nullptr;
  uint64_t firstLine = 0;
  size_t rows = 0;
  size_t columns = 0;
  /// More than `columns` where rows end in a delimiter.
  size_t stride = 0;
  char quote = '"';
  /// A sheet has no quoted text, and uses the quotes to mark its fractions.
  Origin quotedOrigin = Origin::Quoted;
  bool endsInCrLf = false;
  /// Whether a space follows each delimiter, and is the bound between two cells.
  bool isSpaced = false;
  /// False when nothing in the batch has that trait, so that a loop can skip looking for it.
  bool mayHaveQuotes = true;
  bool mayHaveDoubledQuotes = false;
  bool mayHaveNul = false;

  CsvColumn column(size_t index) const {
    const bool hasLongSeparator = index + 1 == stride ? endsInCrLf : isSpaced;
    return {bytes, bounds + index, stride, hasLongSeparator ? 1U : 0U, quote, quotedOrigin};
  }

  uint32_t rowStart(size_t row) const { return bounds[row * stride] + 1; }
  size_t rowAt(uint32_t position) const;

  uint64_t line(size_t row) const {
    return firstLine + (lineOffsets != nullptr ? lineOffsets[row] : row);
  }

  bool hasBareEmptyCell() const;

  /// The cell with doubled quotes made single. Its text may be in `scratch`.
  Cell unescaped(Cell cell, std::string& scratch) const;

  CsvBatch slice(size_t firstRow, size_t count) const;
};

}  // namespace typepivot
