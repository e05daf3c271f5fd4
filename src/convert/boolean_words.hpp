// The shortcut for booleans: a table from the file's short words to the loader's.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "convert/fragment.hpp"
#include "convert/load_format.hpp"
#include "convert/output.hpp"

namespace typepivot {

class BooleanWords {
 public:
  explicit BooleanWords(const LoadFormat& format);
  BooleanWords(const BooleanWords&) = delete;
  BooleanWords& operator=(const BooleanWords&) = delete;

  /// For a cell that is not empty. A word that is not in the table has no fragment.
  [[gnu::always_inline]] Fragment find(std::string_view text) const {
    if (text.size() >= sizeof(uint64_t)) {
      return {};
    }
    const uint64_t key = keyOf(simd::load<uint64_t>(text.data()), text.size());
    const Entry& entry = entries_[placeOf(key)];
    return entry.key == key ? entry.written : Fragment();
  }

 private:
  static constexpr int kPlaceBits = 6;

  struct Entry {
    uint64_t key = 0;
    Fragment written;
  };

  /// The first `size` letters in lower case. No other byte becomes a letter by that bit.
  static uint64_t keyOf(uint64_t letters, size_t size) {
    return (letters | 0x2020202020202020) << (64 - (8 * size));
  }
  static size_t placeOf(uint64_t key) {
    return ((key ^ (key >> 32)) * simd::kMixer) >> (64 - kPlaceBits);
  }

  /// True, then false.
  std::array<Output, 2> words_;
  std::array<Entry, size_t{1} << kPlaceBits> entries_;
};

}  // namespace typepivot
