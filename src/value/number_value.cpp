// Built for speed: this file runs for each cell.
// What a number that has been read is worth, and how it is written plainly.
#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>

#include "model/text.hpp"
#include "value/number.hpp"
#include "value/short_number.hpp"

namespace typepivot {
namespace {

/// Calls `take` with each digit from the first that is not zero.
void forEachDigit(const Number& number, auto take) {
  bool hasBegun = false;
  for (const std::string_view part : {number.whole, number.fraction}) {
    for (const char letter : part) {
      if (isDigit(letter) && (hasBegun || letter != '0')) {
        hasBegun = true;
        take(letter);
      }
    }
  }
}

/// The decimal digits of two to the `power`, least significant first.
std::string powerOfTwo(int power) {
  std::string digits = "1";
  for (int step = 0; step < power; ++step) {
    int carry = 0;
    for (char& digit : digits) {
      const int doubled = (2 * (digit - '0')) + carry;
      digit = static_cast<char>('0' + (doubled % 10));
      carry = doubled / 10;
    }
    digits.append(carry, '1');
  }
  return digits;
}

}  // namespace

int exponentOf(const Number& number) {
  int value = 0;
  for (const char letter : number.exponent) {
    value = isDigit(letter) ? (value * 10) + (letter - '0') : value;
  }
  return number.exponent.size() > 1 && number.exponent[1] == '-' ? -value : value;
}

char* writeNumber(char* to, const Number& number) {
  if (number.negative) {
    *to++ = '-';
  }
  const char* start = to;
  for (const char letter : number.whole) {
    if (isDigit(letter) && (letter != '0' || to != start)) {
      *to++ = letter;
    }
  }
  if (to == start) {
    *to++ = '0';
  }
  if (!number.fraction.empty()) {
    *to++ = '.';
    to = std::ranges::copy(number.fraction, to).out;
  }
  return number.exponent.empty() ? to : std::ranges::copy(number.exponent, to).out;
}

void appendFixedPoint(std::string& out, const Number& number, int scale) {
  std::string digits;
  forEachDigit(number, [&](char digit) { digits += digit; });
  const int writtenScale = static_cast<int>(number.fraction.size()) - exponentOf(number);
  const int keptScale = std::clamp(writtenScale, 0, scale);
  if (!digits.empty()) {
    digits.resize(std::max<ptrdiff_t>(0, std::ssize(digits) + keptScale - writtenScale), '0');
    out.append(number.negative ? 1 : 0, '-');
  }
  digits.insert(0, std::max<ptrdiff_t>(0, keptScale + 1 - std::ssize(digits)), '0');
  if (keptScale > 0) {
    digits.insert(digits.size() - keptScale, 1, '.');
  }
  out += digits;
}

void scaleToFraction(Number& number, std::string& text) {
  const Number written = number;
  number.exponent = written.unit == "%" ? "e-2" : "e-3";
  text.clear();
  appendFixedPoint(text, number, INT32_MAX);
  text += written.exponent;
  readNumber(text, DecimalSeparator::Dot, number);
  number.unit = written.unit;
}

Significand::Significand(const Number& number) : leading(number.digits) {
  const auto scale = static_cast<int>(number.fraction.size());
  count = number.integerDigits + scale;
  for (int at = 0; number.integerDigits == 0 && at < scale && number.fraction[at] == '0'; ++at) {
    --count;
  }
  if (count == 0) {
    return;
  }
  power = exponentOf(number) - scale;
  if (count <= static_cast<int>(kMaxShortDigits)) {
    for (; leading % 10 == 0; leading /= 10, --count) {
      ++power;
    }
    return;
  }
  uint64_t start = 0;
  int seen = 0;
  forEachDigit(number, [&](char digit) {
    if (++seen <= static_cast<int>(kMaxShortDigits)) {
      start = (start * 10) + (digit - '0');
      leading = digit == '0' ? leading : start;
    }
    count = digit == '0' ? count : seen;
  });
  leading = count > static_cast<int>(kMaxShortDigits) ? start : leading;
  power += seen - count;
}

double Significand::magnitude() const {
  const int unkept = std::max(count - static_cast<int>(kMaxShortDigits), 0);
  return fast_float::integer_times_pow10(leading, power + unkept);
}

bool isSubnormal(const Number& number, int bits) {
  const Significand significand(number);
  return significand.count > 0 && isBelowNormal(significand.magnitude(), bits);
}

std::optional<int64_t> toInt64(const Number& number) {
  if (number.hasPoint || !number.exponent.empty() ||
      number.integerDigits > static_cast<int>(kMaxShortDigits)) {
    return std::nullopt;
  }
  const uint64_t magnitude = number.digits;
  if (magnitude > uint64_t{INT64_MAX} + (number.negative ? 1 : 0)) {
    return std::nullopt;
  }
  return static_cast<int64_t>(number.negative ? -magnitude : magnitude);
}

bool fitsInteger(const Number& number, int bits, bool isUnsigned) {
  const int valueBits = bits - (isUnsigned ? 0 : 1);
  const Significand significand(number);
  const int digits = significand.count + significand.power;
  if (significand.count == 0 || significand.power < 0 || (number.negative && isUnsigned)) {
    return significand.count == 0;
  }
  if (digits <= static_cast<int>(kMaxShortDigits)) {
    const uint64_t magnitude = significand.leading * kPowersOfTen[significand.power];
    return std::bit_width(magnitude - (number.negative ? 1 : 0)) <= valueBits;
  }
  std::string limit = powerOfTwo(valueBits);
  if (digits != std::ssize(limit)) {
    return digits < std::ssize(limit);
  }
  std::ranges::reverse(limit);
  std::string text;
  appendFixedPoint(text, number, 0);
  return number.negative ? text.substr(1) <= limit : text < limit;
}

}  // namespace typepivot
