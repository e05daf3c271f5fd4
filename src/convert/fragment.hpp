// A cell as it is to be written, or a few neighbours that are written as they were read.
// Rows are converted in two steps: each cell becomes a fragment, a
// column at a time, and then the fragments are joined into rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "convert/block.hpp"

namespace typepivot {

/// The most bytes of a fragment that is not the file's own text.
constexpr size_t kLongestRespelling = 3 * kBlockBytes;

/// Its text is padded as a cell's is.
class Fragment {
 public:
  /// A cell that has to go to `ValueEncoder`. Its size is more than any room.
  Fragment() = default;
  Fragment(const char* start, uint32_t size, bool isQuoted)
      : start_(start), sizeAndQuote_((size << 1) | (isQuoted ? 1 : 0)) {}
  Fragment(std::string_view text, bool isQuoted) : Fragment(text.data(), text.size(), isQuoted) {}

  bool isReady() const { return sizeAndQuote_ != kNotReady; }
  /// Without the quotes.
  size_t size() const { return sizeAndQuote_ >> 1; }

  /// Returns where it ends. It may write two blocks past that.
  [[gnu::always_inline]] char* copyTo(char* to) const {
    const size_t quote = sizeAndQuote_ & 1;
    *to = '"';
    to += quote;
    copyBlocks(to, start_, size());
    to += size();
    *to = '"';
    return to + quote;
  }

 private:
  static constexpr uint32_t kNotReady = UINT32_MAX;

  const char* start_ = nullptr;
  uint32_t sizeAndQuote_ = kNotReady;
};

}  // namespace typepivot
