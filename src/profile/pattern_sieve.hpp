// The sieve for cells of any form: it counts those that have the pattern of an earlier cell.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "profile/cell_list.hpp"
#include "profile/cell_profiler.hpp"
#include "profile/pattern.hpp"

namespace typepivot {

/// Room that the sieves of all columns share.
struct PatternRoom {
  struct LongNumber {
    uint64_t key;
    uint64_t tailKey;
    CellBounds cell;
    Pattern* pattern;
  };

  /// Each has a place for every row of the batch.
  std::vector<Pattern*> guesses;
  std::vector<LongNumber> longNumbers;
  /// Cells that were counted, and may widen a range.
  std::vector<CellBounds> extremes;
};

class PatternSieve {
 public:
  /// A pattern's place is one byte, and 0 is none.
  static constexpr size_t kMostPatterns = UINT8_MAX;

  bool isEmpty() const { return patterns_.empty(); }
  bool hasLongPatterns() const { return hasLongPatterns_; }

  /// From the quickest: takes the cells that have the first one's pattern, those of up to fifteen
  /// bytes, and all that a pattern can hold.
  CellList siftAlike(const CellList& cells, PatternRoom& room);
  CellList siftShort(const CellList& cells, PatternRoom& room);
  CellList siftLong(const CellList& cells, PatternRoom& room);

  /// Adds what was sifted to the counts, and to the room's extremes.
  void settle(Evidence& evidence, PatternRoom& room);

  /// Learns from the cell that `profiler` has just added, which is `written` with its quotes. It
  /// keeps up to `mostPatterns`. Returns false if it saw at once that there is nothing to learn.
  bool learn(std::string_view written, const Cell& cell, const CellProfiler& profiler,
             const Evidence& evidence, size_t mostPatterns);

 private:
  struct Tally {
    CellCounts counts;
    uint32_t cells = 0;
  };

  /// Null if it has none.
  Pattern* find(std::string_view written);
  /// Null if there is no room.
  Pattern* insert(const Pattern& pattern, size_t hash, size_t mostPatterns);
  uint16_t tallyOf(const CellCounts& counts);

  /// By hash, the place of the first pattern of a chain.
  std::vector<uint8_t> chains_;
  std::vector<Pattern> patterns_;
  /// The first of each is a blank.
  std::vector<Tally> tallies_;
  /// How often a pattern found no room.
  uint32_t refusals_ = 0;
  bool hasLongPatterns_ = false;
  bool hasDates_ = false;
};

}  // namespace typepivot
