// Most cells of a column are like the ones before them, and add only a count and perhaps a new
// extreme. A sieve takes those out of a list in one tight loop, with its sums in registers. The
// cells that it leaves go to `CellProfiler`, which gives the same evidence for all.
#pragma once

#include <array>
#include <cstdint>

#include "profile/cell_list.hpp"
#include "profile/evidence.hpp"
#include "profile/pattern_sieve.hpp"
#include "read/csv/index.hpp"

namespace typepivot {

/// The sieves of one column.
class Sieves {
 public:
  /// Runs those that have paid so far, and returns what is left, in order. The room's extremes are
  /// still to be added.
  CellList sift(CellList cells, Evidence& evidence, PatternRoom& room);

  /// Fewer cells are recognised sooner than their patterns are fetched from memory.
  static constexpr size_t kFewestForPatterns = 4;

  /// The same bytes are another cell where `kNoQuote` is the quote, so those have their own.
  PatternSieve& patternsFor(const CellList& cells) {
    return patterns_[cells.quote == kNoQuote ? 1 : 0];
  }

  /// Learning costs far more than recognising, and in some columns no pattern comes again. So a
  /// column starts with this many lessons, and earns one with each batch.
  static constexpr size_t kMostLessons = 256;
  size_t lessons = kMostLessons;

 private:
  /// A sieve that took too little sits out the next batches.
  class Rest {
   public:
    /// Each call counts as a batch.
    bool isOver() {
      batches_ -= batches_ > 0 ? 1 : 0;
      return batches_ == 0;
    }
    /// Returns `left`. The sieve was to take at least `eighths` of what it was given.
    CellList judge(const CellList& given, const CellList& left, size_t eighths);

   private:
    uint8_t batches_ = 0;
  };

  CellList siftPatterns(CellList cells, Evidence& evidence, PatternRoom& room);

  std::array<PatternSieve, 2> patterns_;
  Rest text_;
  Rest fractions_;
  Rest wholes_;
  Rest codes_;
  Rest alike_;
  Rest shortPatterns_;
};

}  // namespace typepivot
