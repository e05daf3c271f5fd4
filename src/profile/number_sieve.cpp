// Built for speed: this file runs for each cell.
// Numbers of up to eight bytes are lined up so that the decimal mark always has the same lane. It
// is read as one more zero, which keeps their order, and is taken out of the extremes alone.
#include "profile/number_sieve.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "model/simd.hpp"
#include "profile/digit_lanes.hpp"
#include "profile/four_cells.hpp"
#include "value/short_number.hpp"

namespace typepivot {
namespace {

using simd::Bytes;
using simd::Ints;
using simd::Longs;
using simd::Words;

constexpr uint32_t kShortWidth = 8;
constexpr uint32_t kThousandsScale = 3;

/// What a column's numbers look like when they end in the last of eight lanes. The masks come
/// ready made, because V8 would move the work of making them into the loop.
struct NumberShape {
  NumberShape(uint32_t scale, char mark, bool takesLastZero) {
    const uint32_t tail = scale == 0 ? 0 : scale + 1;
    assert(tail < kShortWidth);
    const Bytes fromEnd = ~simd::kLanes & (kShortWidth - 1);
    const Bytes isMark = scale == 0 ? Bytes{} : fromEnd == simd::repeat(static_cast<char>(scale));
    reach = fromEnd + 1;
    pattern = isMark ? simd::repeat(mark) : simd::repeat('0');
    highest = ~isMark & 9;
    isOptional = fromEnd > simd::repeat(static_cast<char>(tail));
    refusesZero = takesLastZero ? Bytes{} : fromEnd == 0;
  }

  /// The size of a cell that starts in each lane.
  Bytes reach;
  /// An XOR with a byte gives its digit, which may not be above `highest`.
  Bytes pattern;
  Bytes highest;
  /// The lanes before the ones.
  Bytes isOptional;
  /// The last lane, while a zero there would be news.
  Bytes refusesZero;
};

/// Which numbers a sieve may take, and what it found among them.
struct NumberSums {
  uint32_t longest = 0;
  /// Those whose mark may also group thousands are "grouped", and all others "plain".
  bool takesGrouped = true;
  bool takesPlain = true;

  Range<int64_t> all;
  Range<int64_t> grouped;
  uint32_t groupedCount = 0;
};

/// Two cells side by side, each as the eight bytes that end where it does. Each lane of `sizes` has
/// the size of its cell.
struct NumberPair {
  [[gnu::always_inline]] NumberPair(Longs words, Bytes sizes, const NumberShape& shape) {
    const auto bytes = Bytes(words);
    const Bytes isFirst = sizes == shape.reach;
    minus = isFirst & (bytes == '-');
    const Bytes isLead = (shape.reach > sizes) | minus;
    const Bytes digits = (bytes ^ shape.pattern) & ~isLead;
    const Bytes mayNotBeZero =
        ((isFirst | Bytes(Longs(minus) << 8)) & shape.isOptional) | shape.refusesZero;
    flaws = excess(digits, shape.highest) | (mayNotBeZero & (bytes == '0')) |
            (isLead & ~shape.isOptional);
    fours = (Words(joinPairs(digits)) * ((100 << 16) + 1)) >> 16;
  }

  Bytes minus;
  Bytes flaws;
  Words fours;
};

/// A range for each of four lanes. Values are lifted above zero, so that a mask can rule one out.
struct LaneRanges {
  static constexpr int32_t kLift = 1 << 30;
  Words min = ~Words{};
  Words max{};

  [[gnu::always_inline]] void addUnless(Ints isOut, Ints values) {
    min = __builtin_elementwise_min(min, Words((values + kLift) | isOut));
    max = __builtin_elementwise_max(max, Words((values + kLift) & ~isOut));
  }

  void addTo(Range<int64_t>& range) const {
    if (const int64_t most = __builtin_reduce_max(max); most != 0) {
      range.merge({int64_t{__builtin_reduce_min(min)} - kLift, most - kLift});
    }
  }
};

/// Takes numbers of up to eight bytes that have exactly the shape's scale, four at a time.
template <bool MayBeGrouped>
[[gnu::noinline]] CellList siftShort(const CellList& given, const NumberShape& givenShape,
                                     NumberSums& sums) {
  const CellList cells = given;
  const NumberShape shape = givenShape;
  const uint32_t longest = std::min(sums.longest, kShortWidth);
  const Ints refusesGrouped = Ints{} - (sums.takesGrouped ? 0 : 1);
  const Ints refusesPlain = Ints{} - (sums.takesPlain ? 0 : 1);
  LaneRanges all;
  LaneRanges grouped;
  Ints groupedCounts{};
  CellBounds* left = cells.room;
  CellList::Iterator next = cells.begin();
  const char* const ends = cells.starts - cells.gap - kShortWidth;
  for (const auto last = FourCells::endIn(cells); next != last;) {
    std::array<Longs, 2> words{};
    const FourCells four(cells, next, [&](size_t lane, CellBounds cell) {
      words[lane / 2][lane % 2] = simd::load<uint64_t>(ends + cell.after);
    });
    const Words inEachByte = four.sizes * 0x01010101;
    const NumberPair front(
        words[0], Bytes(__builtin_shufflevector(inEachByte, inEachByte, 0, 0, 1, 1)), shape);
    const NumberPair back(
        words[1], Bytes(__builtin_shufflevector(inEachByte, inEachByte, 2, 2, 3, 3)), shape);
    const Ints digits = (lows(front.fours, back.fours) * 10'000) + highs(front.fours, back.fours);
    const Ints isPositive = (lows(front.minus, back.minus) | highs(front.minus, back.minus)) == 0;
    const Ints values = isPositive - (digits ^ isPositive);
    Ints flaws = lows(front.flaws, back.flaws) | highs(front.flaws, back.flaws) |
                 (Ints(four.sizes) > static_cast<int32_t>(longest));
    const Ints isGrouped = Words(digits - 1'0'000) < 999'0'000;
    if constexpr (MayBeGrouped) {
      flaws |= isGrouped ? refusesGrouped : refusesPlain;
    }
    const Ints isLeft = flaws != 0;
    all.addUnless(isLeft, values);
    if constexpr (MayBeGrouped) {
      grouped.addUnless(isLeft | ~isGrouped, values);
      groupedCounts -= isGrouped & ~isLeft;
    }
    left = four.leave(simd::bitsOfFour(isLeft), left);
  }
  for (; next != cells.end(); ++next) {
    *left++ = *next;
  }
  all.addTo(sums.all);
  if constexpr (MayBeGrouped) {
    grouped.addTo(sums.grouped);
    sums.groupedCount += __builtin_reduce_add(groupedCounts);
  }
  return cells.packed(left);
}

/// The sums of fractions still have the zero for the mark in them.
void addFractions(const NumberSums& sums, DecimalSeparator separator, Evidence& evidence) {
  NumberEvidence& numbers = evidence.numbersOnlyWith(separator);
  const auto one = static_cast<int64_t>(kPowersOfTen[numbers.scale]);
  const auto withoutMark = [&](int64_t value) { return (value / one / 10 * one) + (value % one); };
  if (!sums.all.isEmpty()) {
    for (const int64_t value : {sums.all.min, sums.all.max}) {
      numbers.others.add(static_cast<double>(withoutMark(value)) / static_cast<double>(one));
      raise(numbers.integerDigits, digitsOf(value / one / 10));
    }
  }
  if (!sums.grouped.isEmpty()) {
    for (const int64_t value : {sums.grouped.min, sums.grouped.max}) {
      evidence.numbersOnlyWith(otherThan(separator)).wholes.add(withoutMark(value) / (one / 1000));
    }
  }
}

}  // namespace

CellList siftWholes(const CellList& cells, Evidence& evidence) {
  NumberSums sums{.longest = evidence.maxLength};
  const CellList left = siftShort<false>(cells, NumberShape(0, '\0', true), sums);
  evidence.numbers[Evidence::kAnySeparator].wholes.merge(sums.all);
  evidence.add(Form::Whole, cells.count - left.count);
  return left;
}

CellList siftFractions(const CellList& cells, Evidence& evidence) {
  const auto separator = evidence.count(Form::NotDotDecimal) > evidence.count(Form::NotCommaDecimal)
                             ? DecimalSeparator::Comma
                             : DecimalSeparator::Dot;
  const bool isDot = separator == DecimalSeparator::Dot;
  const int32_t scale = evidence.numbersOnlyWith(separator).scale;
  // The first cell with each trait is kept as a sample, so it must not be sifted.
  const Form plainTrait = traitAgainst(otherThan(separator));
  NumberSums sums{.longest = evidence.maxLength,
                  .takesGrouped = evidence.count(Form::SeparatorMatters) > 0,
                  .takesPlain = evidence.count(plainTrait) > 0};
  if (scale == 0 || scale + 2U > kShortWidth || (scale != kThousandsScale && !sums.takesPlain) ||
      (isDot && !evidence.dotFractions.knows(scale, '1'))) {
    return cells;
  }
  const NumberShape shape(scale, nameOf(separator).front(),
                          !isDot || evidence.dotFractions.knows(scale, '0'));
  const CellList left = scale == kThousandsScale ? siftShort<true>(cells, shape, sums)
                                                 : siftShort<false>(cells, shape, sums);
  addFractions(sums, separator, evidence);
  const size_t taken = cells.count - left.count;
  evidence.add(Form::Punctuated, taken);
  evidence.add(Form::SeparatorMatters, sums.groupedCount);
  evidence.add(plainTrait, taken - sums.groupedCount);
  return left;
}

}  // namespace typepivot
