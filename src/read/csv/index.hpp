// Finds the separators outside quotes, 64 bytes at a time. It takes RFC 4180 with one kind of line
// end, and stops at the first byte that is anything else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace typepivot {

enum class LineEnd : uint8_t { Lf, CrLf, Cr };

/// No UTF-8 text holds this byte, so it can stand for a quote in text that has none.
constexpr char kNoQuote = '\xFF';

class CsvIndex {
 public:
  /// A bit for each of the 64 bytes from `base` on.
  struct Separators {
    uint64_t bits;
    uint32_t base;
  };

  /// The position before the first cell, then that of each separator. Only `count` are in use.
  std::vector<uint32_t> bounds;
  size_t count = 0;
  /// How many of those separators end a line.
  size_t lineEnds = 0;
  /// The positions of CR and LF inside quotes.
  std::span<const uint32_t> quotedBreaks;
  bool hasQuotes = false;
  bool hasDoubledQuotes = false;
  bool hasNul = false;
  bool hasNonAscii = false;

  /// `text` must be padded as a cell is.
  void build(std::string_view text, char delimiter, char quote, LineEnd lineEnd);

 private:
  std::vector<Separators> blocks_;
  std::vector<uint32_t> breakRoom_;
};

}  // namespace typepivot
