// `$12.50` and `$47.10` have one pattern, and so have `5 Jan 2024` and `9 Jan 1999`. All cells of a
// pattern add the same counts, and only the least and the greatest can widen a range. So a pattern
// is learned from one cell that was recognised, and holds no rule of its own about forms.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "model/simd.hpp"
#include "profile/cell_list.hpp"
#include "profile/cell_profiler.hpp"

namespace typepivot {

constexpr size_t kLongestPattern = 2 * simd::kWidth;

/// The bytes of a date's key, each of which holds a number of two digits.
enum DateByte : uint8_t { kSecond, kMinute, kHour, kDay, kMonth, kYear, kCentury };

struct Pattern {
  enum class Kind : uint8_t {
    /// Text, a word or a number.
    Plain,
    /// A number with so many digits that it is like the others only if it survives a double.
    LongNumber,
    /// A date or time that settles its own order.
    Date,
    /// A year and a month, which may also be a season.
    Month,
    /// A date whose day and month may change places.
    EitherOrder,
  };

  /// What sixteen bytes of a cell may be: each from `low` to `low + spread`.
  struct Half {
    simd::Bytes low{};
    simd::Bytes spread = ~simd::Bytes{};
    /// Where the digits of the key stand: the tens and the ones of its lowest byte come first.
    simd::Bytes keyPlaces = ~simd::Bytes{};
  };

  /// The least or the greatest cell so far.
  struct End {
    /// Sorts as the cells' values do. It holds a number's first sixteen digits.
    uint64_t key;
    uint64_t tailKey = 0;
    /// Kept only until the evidence has it.
    CellBounds cell{};

    bool isNew() const { return cell.after != 0; }
  };
  struct Span {
    End least{UINT64_MAX};
    End greatest{0};
  };

  /// Dates of one pattern differ in their traits by whether each order reads them, and how.
  static constexpr size_t kVariants = 8;

  std::array<Half, 2> halves;
  uint32_t size = UINT32_MAX;
  Kind kind = Kind::Plain;
  /// How many places further on the next pattern with the same hash is, or 0.
  uint8_t next = 0;
  /// For each variant, the cells of this batch.
  std::array<uint32_t, kVariants> cells{};
  /// The second is for dates with the month first.
  std::array<Span, 2> spans;

  /// For each variant, what its cells add, or 0 until one has been recognised.
  std::array<uint16_t, kVariants> tallies{};

  /// For a number: where any digits past the sixteenth stand, and ten to the power of their count.
  simd::Bytes tailPlaces = ~simd::Bytes{};
  uint64_t tailScale = 1;
  /// The power of ten of its last digit.
  int power = 0;

  /// For a date: the parts that have no digits.
  uint64_t fixedParts = 0;
  /// Each byte of a key must reach 128 with the first added, and must not with the second.
  uint64_t belowLeast = 0x8080808080808080;
  uint64_t aboveMost = 0;
  bool isTwelveHour = false;

  bool isDate() const { return kind != Kind::Plain && kind != Kind::LongNumber; }
};

/// The widest pattern around a cell that `profiler` has just added to `evidence`. `written` is the
/// cell with its quotes.
Pattern patternOf(std::string_view written, const Cell& cell, const CellProfiler& profiler,
                  const Evidence& evidence);

}  // namespace typepivot
