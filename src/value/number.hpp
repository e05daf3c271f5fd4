// Numbers, in the spellings that people and programs use.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/profile.hpp"

namespace typepivot {

/// A number under one reading of its separators. It points into the text it was read from.
struct Number {
  /// The digits before the point, with any grouping marks still among them.
  std::string_view whole;
  std::string_view fraction;
  /// With its `e`, as in `e-7`.
  std::string_view exponent;
  /// A currency sign or unit before or after the digits.
  std::string_view unit;
  /// All the digits as one whole number. It is right if, from the first that is not zero, they are
  /// at most nineteen.
  uint64_t digits = 0;
  /// Not counting leading zeros.
  int integerDigits = 0;
  /// The first byte of the grouping mark, or 0.
  char groupMark = 0;
  bool negative = false;
  /// Negative as a ledger writes it: `(2.25)` or `2.25-`.
  bool hasLedgerSign = false;
  bool hasPlus = false;
  bool isZeroPadded = false;
  bool hasPoint = false;

  bool isPunctuated() const { return hasPoint || groupMark == '.' || groupMark == ','; }
  /// Whether it is a number depends on the rest of its column.
  bool isAmount() const { return hasLedgerSign || !unit.empty(); }
};

/// Whether a number such as `00420` or `+4930123` is really an identifier is for the caller to say.
bool readNumber(const std::string_view& text, DecimalSeparator separator, Number& number);

/// Whether it has another value under the other separator, as `1.234` and `1,234` do.
bool dependsOnSeparator(const Number& number);

/// Zero if it has none.
int exponentOf(const Number& number);

/// Every digit, with a dot and no grouping. An exponent is kept. It takes at most one byte more
/// than the text that was read, and returns where it ends.
char* writeNumber(char* to, const Number& number);

/// The same value with no exponent, and no more than `scale` digits after the point.
void appendFixedPoint(std::string& out, const Number& number, int scale);

/// Turns `20%` into `0.20%` by moving the point. The number then points into `text`.
void scaleToFraction(Number& number, std::string& text);

/// The digits that the value needs before and after the point, once its exponent is applied.
struct DigitCounts {
  int integerDigits = 0;
  int scale = 0;
  int significant = 0;
};

/// A number's digits from the first to the last that is not zero, times a power of ten.
struct Significand {
  explicit Significand(const Number& number);

  DigitCounts neededDigits() const {
    return {std::max(0, count + power), std::max(0, -power), count};
  }
  double magnitude() const;
  /// Whether the shortest text of the nearest float of this width has the same value.
  bool survivesFloat(int bits) const;

  /// All `count` digits, or else the first 19.
  uint64_t leading = 0;
  int count = 0;
  int power = 0;
};

inline DigitCounts neededDigits(const Number& number) { return Significand(number).neededDigits(); }

inline bool survivesFloat(const Number& number, int bits) {
  return Significand(number).survivesFloat(bits);
}

/// The same for `digits` times ten to the `power`.
bool survivesFloat(uint64_t digits, int power, int bits);

/// Whether a magnitude is less than any normal float of this width, as zero is.
bool isBelowNormal(double magnitude, int bits);

/// Whether it is nearer to zero than any normal float of this width.
bool isSubnormal(const Number& number, int bits);

/// The value of a number with no point or exponent, if 64 signed bits hold it.
std::optional<int64_t> toInt64(const Number& number);

/// Whether a whole number is in the range of an integer of this width.
bool fitsInteger(const Number& number, int bits, bool isUnsigned);

}  // namespace typepivot
