// Built for speed: this file runs for each cell.
// A database stores a decimal as the nearest float, and prints the shortest text that gives that
// float back. This file decides, exactly and without printing, whether that is the same decimal.
#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>

#include "model/text.hpp"
#include "model/type.hpp"
#include "value/number.hpp"
#include "value/short_number.hpp"

namespace typepivot {
namespace {

struct FloatFormat {
  int mantissaBits;
  /// The power of two of the smallest float above zero.
  int leastExponent;
  /// In the normal range any decimal with this many digits survives.
  int safeDigits;
  /// No decimal with more digits survives.
  int mostDigits;
  double smallestNormal;
  /// Magnitudes from here down round to zero, and from `overflow` up to infinity.
  double underflow;
  double overflow;
};

constexpr FloatFormat kSingle{24, -149, kDigitsOfFloat, 9, 0x1p-126, 0x1p-150, 0x1.ffffffp127};
constexpr FloatFormat kDouble{53, -1074, kDigitsOfDouble, 17, 0x1p-1022, 0, HUGE_VAL};

const FloatFormat& formatOf(int bits) { return bits <= 32 ? kSingle : kDouble; }

/// With a power of ten this small, no safe number of digits leaves either format's normal range.
constexpr int kSafePower = 18;

/// The largest powers of ten that `isShortestText` can work on in 64 and in 128 bits. Its distances
/// reach about a thousand times five to that power.
constexpr int kMostPowerIn64Bits = 22;
constexpr int kMostPowerIn128Bits = 49;

constexpr auto kPowersOfFive = [] {
  std::array<__uint128_t, kMostPowerIn128Bits + 1> powers{1};
  for (size_t power = 1; power < powers.size(); ++power) {
    powers[power] = 5 * powers[power - 1];
  }
  return powers;
}();

/// A double holds each of these exactly.
constexpr auto kExactTens = [] {
  std::array<double, kMostPowerIn64Bits + 1> powers{1};
  for (size_t power = 1; power < powers.size(); ++power) {
    powers[power] = 10 * powers[power - 1];
  }
  return powers;
}();

/// A float as `mantissa` times two to the `exponent`.
struct Binary {
  uint64_t mantissa;
  int exponent;
};

/// A normal double, cut to the bits that the format has.
Binary truncated(double value, const FloatFormat& format) {
  constexpr int kStoredBits = kDouble.mantissaBits - 1;
  constexpr uint64_t kLeadingBit = uint64_t{1} << kStoredBits;
  const auto bits = std::bit_cast<uint64_t>(value);
  const int exponent = static_cast<int>(bits >> kStoredBits) - 1 + kDouble.leastExponent;
  const int spareBits =
      std::max(kDouble.mantissaBits - format.mantissaBits, format.leastExponent - exponent);
  return {(kLeadingBit + (bits % kLeadingBit)) >> spareBits, exponent + spareBits};
}

/// Whether `digits` times ten to the `power` is what its float prints as. `value` is its nearest
/// double. The decimal is not, if one with a digit less rounds to the same float, or if one of the
/// same length does and is nearer to it.
template <class Signed, class Unsigned>
bool isShortestText(uint64_t digits, int power, double value, const FloatFormat& format) {
  auto [mantissa, exponent] = truncated(value, format);

  // Distances are in a unit that makes them all whole, down to a quarter of the gap.
  const auto fives = static_cast<Unsigned>(kPowersOfFive[std::abs(power)]);
  const int twos = power - exponent;
  const auto step = static_cast<Signed>((power > 0 ? fives : 1) << (2 + std::max(twos, 0)));
  const auto gap = static_cast<Signed>((power < 0 ? fives : 1) << (2 + std::max(-twos, 0)));

  // `step` parts two decimals and `gap` two floats. This is how far the decimal is above the
  // float. Both products wrap around, but their difference is small, and so is exact.
  auto offset = static_cast<Signed>((digits * static_cast<Unsigned>(step)) -
                                    (mantissa * static_cast<Unsigned>(gap)));
  // Halfway between two floats belongs to the even one.
  if (offset + static_cast<Signed>(mantissa % 2) > gap / 2) {
    ++mantissa;
    offset -= gap;
  }

  // The float takes in all that is less than halfway to its neighbours, and halfway too if it is
  // even. At a power of two, the gap above is twice the gap below.
  const uint64_t leastMantissa = uint64_t{1} << (format.mantissaBits - 1);
  const bool startsGap = mantissa == leastMantissa && exponent > format.leastExponent;
  const bool endsGap = mantissa == 2 * leastMantissa;
  const Signed halfway = mantissa % 2 == 0 ? 0 : 1;
  const Signed lowest = halfway - (startsGap ? gap / 4 : gap / 2);
  const Signed highest = (endsGap ? gap : gap / 2) - halfway;

  // Of two decimals that are equally near, the even one is printed.
  const Signed farthest = (step / 2) - static_cast<Signed>(digits % 2);
  const Signed shorterBelow = offset - (step * static_cast<Signed>(digits % 10));
  const bool hasShorter = shorterBelow >= lowest || shorterBelow + (10 * step) <= highest;
  const bool hasNearer = std::max(offset, -offset) > farthest &&
                         (offset > 0 ? offset - step >= lowest : offset + step <= highest);
  return !hasShorter && !hasNearer;
}

/// The same for a double at any power of ten. It prints, which is slow.
[[gnu::noinline]] bool printsAsShortestText(uint64_t digits, int power, double value) {
  const auto givesValue = [&](uint64_t other, int otherPower) {
    return fast_float::integer_times_pow10(other, otherPower) == value;
  };
  if (givesValue(digits / 10, power + 1) || givesValue((digits / 10) + 1, power + 1)) {
    return false;
  }
  if (!givesValue(digits - 1, power) && !givesValue(digits + 1, power)) {
    return true;
  }
  const auto count = std::ranges::upper_bound(kPowersOfTen, digits) - kPowersOfTen.begin();
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*e", static_cast<int>(count) - 1, value);
  uint64_t nearest = 0;
  for (const char* letter = text.data(); *letter != 'e'; ++letter) {
    nearest = isDigit(*letter) ? (nearest * 10) + (*letter - '0') : nearest;
  }
  // Just below a power of two, the nearest decimal can belong to the double below.
  return digits == (givesValue(nearest, power) ? nearest : nearest + 1);
}

/// Proves `isShortestText` for nearly every double that was printed in full, in a third of the
/// steps. It gives up at a tie, and near a power of two.
bool isPlainlyShortest(uint64_t digits, uint32_t scale) {
  constexpr int kStoredBits = kDouble.mantissaBits - 1;
  constexpr uint64_t kLeadingBit = uint64_t{1} << kStoredBits;
  // The quotient is the nearest double, or the one beside it.
  const auto whole = static_cast<double>(digits);
  const auto bits = std::bit_cast<uint64_t>(whole / kExactTens[scale]);
  const int exponent = static_cast<int>(bits >> kStoredBits) - 1 + kDouble.leastExponent;
  const int twos = -exponent - static_cast<int>(scale);
  if (twos < 0 || (bits + 2) % kLeadingBit <= 4) {
    return false;
  }
  // These are half of a gap and half of a step, in a unit that makes both whole.
  const auto gap = static_cast<int64_t>(kPowersOfFive[scale]);
  const int64_t step = int64_t{1} << twos;
  const uint64_t mantissa = kLeadingBit + (bits % kLeadingBit);
  auto offset = static_cast<int64_t>(2 * ((digits << twos) - (mantissa * gap)));
  offset -= (offset > gap ? 2 * gap : 0) - (offset < -gap ? 2 * gap : 0);
  const int64_t shorterBelow = offset - (2 * step * static_cast<int64_t>(digits % 10));
  const int64_t shorterAbove = shorterBelow + (20 * step);
  // Each is negative if all is well, so that no branch rests on the digits.
  return ((offset - step) & (-offset - step) & (shorterBelow + gap) & (gap - shorterAbove)) < 0;
}

[[gnu::noinline, gnu::flatten]] bool survivesIn(const FloatFormat& format, uint64_t digits,
                                                int power) {
  if (digits == 0) {
    return true;
  }
  for (; digits % 10 == 0; digits /= 10) {
    ++power;
  }
  const bool isShort = digits < kPowersOfTen[format.safeDigits];
  if (isShort && std::abs(power) <= kSafePower) {
    return true;
  }
  const double value = fast_float::integer_times_pow10(digits, power);
  if (digits >= kPowersOfTen[format.mostDigits] || value <= format.underflow ||
      value >= format.overflow) {
    return false;
  }
  if (isShort && value >= format.smallestNormal) {
    return true;
  }
  if (std::abs(power) <= kMostPowerIn64Bits) {
    return isShortestText<int64_t, uint64_t>(digits, power, value, format);
  }
  if (std::abs(power) <= kMostPowerIn128Bits) {
    return isShortestText<__int128_t, __uint128_t>(digits, power, value, format);
  }
  // No float of 32 bits is printed with a digit so far from the point.
  return &format == &kDouble && printsAsShortestText(digits, power, value);
}

}  // namespace

bool survivesFloat(uint64_t digits, int power, int bits) {
  const bool isFullDouble = bits > 32 && digits >= kPowersOfTen[kDouble.safeDigits] &&
                            digits < kPowersOfTen[kDouble.mostDigits] &&
                            static_cast<uint32_t>(-power) <= kMostPowerIn64Bits;
  return (isFullDouble && isPlainlyShortest(digits, -power)) ||
         survivesIn(formatOf(bits), digits, power);
}

bool Significand::survivesFloat(int bits) const {
  return count <= kDouble.mostDigits && typepivot::survivesFloat(leading, power, bits);
}

bool isBelowNormal(double magnitude, int bits) { return magnitude < formatOf(bits).smallestNormal; }

}  // namespace typepivot
