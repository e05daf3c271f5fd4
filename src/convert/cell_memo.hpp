// What `ValueEncoder` wrote for recent short cells, so that `NA`, `Y` or `May 2024` is read once.
// In a column of numbers, one answer serves all cells that differ only in their digits: what was
// done to `$1,234.50` is done to `$9,870.25`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "convert/block.hpp"
#include "convert/shortcut.hpp"
#include "value/cell.hpp"

namespace typepivot {

class CellMemo {
 public:
  explicit CellMemo(size_t slots) : misses_(slots) {}

  /// A cell's text means another value between other quotes.
  void setQuote(char quote) { quote_ = quote; }

  /// Writes a cell that is known, and returns where it ends, or else null.
  char* recall(const Shortcut& shortcut, size_t slot, Cell cell, char* to);

  /// `written` is what the encoder made of the cell, padded as a cell is.
  void remember(const Shortcut& shortcut, size_t slot, Cell cell, std::string_view written);

 private:
  static constexpr int32_t kMostMisses = 8192;
  static constexpr size_t kLongestText = 2 * kBlockBytes;

  struct Key {
    /// The text, then zeros. In a pattern, each digit is a `0`.
    Block head;
    Block tail;
    /// The slot, the size and the quoting. It is never zero.
    uint64_t rest;
  };

  struct Entry {
    Key key;
    /// What was written. For a pattern: the marks of the plain number, then its digits' places in
    /// the cell.
    std::array<char, kLongestText> text;
    uint8_t size;
    bool isPattern;
  };

  /// A column whose cells seldom repeat is given up on.
  bool isWorthAsking(size_t slot) const { return misses_[slot] < kMostMisses; }
  Key keyOf(const Shortcut& shortcut, size_t slot, Cell cell) const;
  static size_t placeOf(const Key& key);
  static bool learnPattern(const Shortcut& shortcut, std::string_view text,
                           std::string_view written, Entry& entry);

  /// Empty until a file has had enough such cells to be worth the memory.
  std::vector<Entry> entries_;
  /// For each slot: how many more cells were remembered than recalled.
  std::vector<int32_t> misses_;
  size_t forgotten_ = 0;
  char quote_ = '"';
};

}  // namespace typepivot
