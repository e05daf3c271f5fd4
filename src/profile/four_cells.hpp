// For the sieves that give each of four cells a lane of one vector.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "model/simd.hpp"
#include "profile/cell_list.hpp"

namespace typepivot {

/// Of two vectors with two halves each, the low and the high words of each half.
[[gnu::always_inline]] inline simd::Ints lows(auto first, auto second) {
  return __builtin_shufflevector(simd::Ints(first), simd::Ints(second), 0, 2, 4, 6);
}
[[gnu::always_inline]] inline simd::Ints highs(auto first, auto second) {
  return __builtin_shufflevector(simd::Ints(first), simd::Ints(second), 1, 3, 5, 7);
}

class FourCells {
 public:
  static constexpr size_t kCount = 4;

  /// Where the last four cells of a list end. Up to three more may follow.
  static CellList::Iterator endIn(const CellList& cells) {
    return cells.at(cells.count - (cells.count % kCount));
  }

  /// Moves `next` past them, and gives `load` each one's lane and bounds.
  [[gnu::always_inline]] FourCells(const CellList& cells, CellList::Iterator& next, auto load)
      : first_(next) {
    std::array<simd::Longs, 2> bounds{};
    for (size_t lane = 0; lane < kCount; ++lane, ++next) {
      bounds[lane / 2][lane % 2] = simd::load<uint64_t>(next.at);
      load(lane, *next);
    }
    sizes = simd::Words(highs(bounds[0], bounds[1])) - simd::Words(lows(bounds[0], bounds[1])) -
            cells.gap;
  }

  /// Packs the cells that have their bit set at `left`, and returns where they end.
  [[gnu::always_inline]] CellBounds* leave(uint32_t bits, CellBounds* left) const {
    CellList::Iterator again = first_;
    for (size_t lane = 0; bits != 0 && lane < kCount; ++lane, ++again) {
      *left = *again;
      left += (bits >> lane) & 1;
    }
    return left;
  }

  /// With any quotes.
  simd::Words sizes;

 private:
  CellList::Iterator first_;
};

}  // namespace typepivot
