// Each function copies a cell to `to` and returns where it ends, or returns null if the cell is not
// plainly right. They read and write whole blocks, past the end of the text.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <string_view>

#include "convert/block.hpp"
#include "convert/shortcut.hpp"
#include "convert/shortcut_month.hpp"
#include "value/date_time.hpp"
#include "value/iso_date_time.hpp"
#include "value/number.hpp"
#include "value/short_number.hpp"
#include "value/words.hpp"

namespace typepivot {

// The longest copy is of four blocks, from a cell or to the output, whatever the cell's size.
static_assert(4 * kBlockBytes <= kCellPadding);

inline uint32_t firstBits(size_t count) {
  assert(count < 32);
  return (1U << count) - 1;
}

/// A shortcut's limits, ready for a loop. The masks are members, because V8 would make constants
/// anew for each cell.
struct NumberLimits {
  explicit NumberLimits(const Shortcut& shortcut)
      : mostWhole(std::min(shortcut.integerDigits, shortcut.digits)),
        mostTail(shortcut.scale + 1),
        mostBytes(shortcut.digits + 1),
        minus(shortcut.allowsMinus ? '-' : -1),
        point(static_cast<uint8_t>(shortcut.point)) {}

  [[gnu::always_inline]] uint32_t nonDigitsAt(const char* text) const {
    return simd::bitsOf(Block(simd::load<simd::UnsignedBytes>(text) + toBottom) > nine);
  }

  uint32_t mostWhole;
  /// Of the point and the digits after it, and of all but the sign.
  uint32_t mostTail;
  uint32_t mostBytes;
  /// No byte equals it if there may be none.
  int minus;
  uint32_t point;
  /// The sum moves the digits to the bottom of a signed byte.
  simd::UnsignedBytes toBottom = simd::UnsignedBytes(simd::repeat(0x80 - '0'));
  Block nine = simd::repeat(INT8_MIN + 9);
};

/// Takes `-12.50`: a sign, digits with no zero in front, and perhaps a fraction. Returns where the
/// whole digits end, or 0. One bit for each byte says which are digits, so lengths are counts of
/// bits.
[[gnu::always_inline]] inline uint32_t plainPointAt(const NumberLimits& limits,
                                                    std::string_view text) {
  const uint32_t sign = static_cast<uint8_t>(text[0]) == limits.minus ? 1 : 0;
  const char* digits = text.data() + sign;
  const uint32_t size = text.size() - sign;
  if (size > limits.mostBytes) [[unlikely]] {
    return 0;
  }
  const uint32_t others = limits.nonDigitsAt(digits) |
                          (limits.nonDigitsAt(digits + kBlockBytes) << kBlockBytes) |
                          ~firstBits(size);
  const uint32_t whole = std::countr_zero(others);
  const uint32_t tail = size - whole;
  const uint32_t mostWhole = *digits == '0' ? std::min(limits.mostWhole, 1U) : limits.mostWhole;
  // With no whole digits, the subtraction wraps round and the test fails as well.
  if (whole - 1 >= mostWhole || tail > limits.mostTail || tail == 1) [[unlikely]] {
    return 0;
  }
  // A product, as a branch on whether there is a fraction would often be guessed wrong.
  const uint32_t wrongPoint = (static_cast<uint8_t>(digits[whole]) ^ limits.point) * tail;
  const uint32_t secondMark = others & (others - 1) & firstBits(size);
  return (wrongPoint | secondMark) == 0 ? sign + whole : 0;
}

/// The same for a whole number of up to a block.
[[gnu::always_inline]] inline bool isShortInteger(const NumberLimits& limits,
                                                  std::string_view text) {
  const uint32_t sign = static_cast<uint8_t>(text[0]) == limits.minus ? 1 : 0;
  const char* digits = text.data() + sign;
  const uint32_t size = text.size() - sign;
  const uint32_t whole = std::countr_zero(limits.nonDigitsAt(digits) | (1U << kBlockBytes));
  const uint32_t mostWhole = *digits == '0' ? std::min(limits.mostWhole, 1U) : limits.mostWhole;
  return size <= whole && size - 1 < mostWhole;
}

/// The size of an `e-7` or `E+12` at the end. With no more digits, a short number stays well inside
/// a double's range.
inline size_t smallExponentOf(std::string_view text) {
  constexpr size_t kShortest = std::string_view("1.0e1").size();
  if (text.size() < kShortest || !isDigit(text.back())) {
    return 0;
  }
  const char* end = text.data() + text.size();
  const char* at = end - (isDigit(end[-2]) ? 3 : 2);
  at -= *at == '-' || *at == '+' ? 1 : 0;
  return (*at | 0x20) == 'e' ? end - at : 0;
}

/// `plainPointAt` for a double, which may have an exponent, or more digits if they survive.
inline uint32_t doublePointAt(NumberLimits limits, std::string_view text) {
  if (const size_t exponent = smallExponentOf(text)) {
    text.remove_suffix(exponent);
    const uint32_t pointAt = plainPointAt(limits, text);
    return pointAt < text.size() ? pointAt : 0;
  }
  limits.mostBytes = kMaxShortDigits + 1;
  ShortNumber number;
  const uint32_t pointAt = plainPointAt(limits, text);
  const bool survives = pointAt != 0 && readShortNumber(text, number) &&
                        survivesFloat(number.digits, -static_cast<int>(number.scale), 64);
  return survives ? pointAt : 0;
}

[[gnu::noinline]] inline char* copyNumber(const Shortcut& shortcut, const char* start, size_t size,
                                          char* to) {
  const NumberLimits limits(shortcut);
  uint32_t pointAt = plainPointAt(limits, {start, size});
  if (pointAt == 0 && shortcut.isDouble) {
    pointAt = doublePointAt(limits, {start, size});
  }
  if (pointAt == 0) {
    return nullptr;
  }
  copyBlocks(to, start, 2 * kBlockBytes);
  to[pointAt] = '.';
  return to + size;
}

inline char* copyUuid(std::string_view text, char* to) {
  copyBlocks(to, text.data(), kUuidLength);
  return isUuid(text) ? to + kUuidLength : nullptr;
}

/// Takes `2024-01-31`. A leap day has no shortcut.
[[gnu::always_inline]] inline bool startsWithPlainDate(const Shortcut& shortcut, const char* text) {
  if ((simd::digitBits(simd::load<Block>(text)) & firstBits(kDateLength)) != 0b11'0'11'0'1111 ||
      text[4] != '-' || text[7] != '-') {
    return false;
  }
  const uint64_t pairs = pairsAt(text);
  const uint32_t year = (byteOf(pairs, 0) * 100) + byteOf(pairs, 2);
  return year > shortcut.yearBefore && year < shortcut.yearAfter &&
         isInEveryYear(byteOf(pairs, 5), twoDigits(text + 8));
}

/// Takes `10:30`, `10:30:00` and `10:30:00.25`.
inline char* copyClock(const Shortcut& shortcut, std::string_view text, char* to) {
  constexpr size_t kWholeMinutes = 5;
  constexpr size_t kWholeSeconds = 8;
  if (text.size() != kWholeMinutes && text.size() < kWholeSeconds) {
    return nullptr;
  }
  const char* time = text.data();
  const uint32_t digits = simd::digitBits(simd::load<Block>(time));
  if ((digits & firstBits(kWholeMinutes)) != 0b11'0'11 || time[2] != ':' || twoDigits(time) > 23 ||
      time[3] > '5') {
    return nullptr;
  }
  copyBlocks(to, time, 2 * kBlockBytes);
  if (text.size() == kWholeMinutes) {
    std::ranges::copy(std::string_view(":00"), to + kWholeMinutes);
    return to + kWholeSeconds;
  }
  if ((digits & firstBits(kWholeSeconds)) != 0b11'0'11'0'11 || time[5] != ':' || time[6] > '5') {
    return nullptr;
  }
  if (text.size() > kWholeSeconds) {
    const size_t scale = text.size() - kWholeSeconds - 1;
    if (time[kWholeSeconds] != '.' || scale - 1 >= shortcut.scale ||
        simd::leadingDigits(simd::load<Block>(time + kWholeSeconds + 1)) < scale) {
      return nullptr;
    }
  }
  return to + text.size();
}

/// For what follows the date: a `T` or a space, the clock, and the mark of UTC if the column has
/// one.
inline char* copyAfterDate(const Shortcut& shortcut, std::string_view text, char* to) {
  constexpr std::string_view kUtcOffset = "+00:00";
  if (shortcut.syntax == Shortcut::Syntax::UtcTimestamp) {
    if (!text.ends_with('Z') && !text.ends_with(kUtcOffset)) {
      return nullptr;
    }
    text.remove_suffix(text.back() == 'Z' ? 1 : kUtcOffset.size());
  }
  if (text.empty() || (text[0] != 'T' && text[0] != ' ')) {
    return nullptr;
  }
  *to = ' ';
  char* end = copyClock(shortcut, text.substr(1), to + 1);
  if (end == nullptr || !shortcut.writesOffset) {
    return end;
  }
  std::memcpy(end, kUtcOffset.data(), kUtcOffset.size());
  return end + kUtcOffset.size();
}

/// Respells ` 9:30 PM` as ` 21:30`. Returns its size, or 0.
inline size_t respellClock(std::string_view text, char* to) {
  to[0] = text[0];
  const char* minutes = padToTwoDigits(text.data() + 1, to + 1);
  const std::string_view half = text.substr(std::max<size_t>(text.size(), 3) - 3);
  if (half.size() == 3 && half[0] == ' ' && half[2] == 'M') {
    // Compared with the letter it should be, as a branch on which half it is would often miss.
    const bool isAfternoon = half[1] == 'P';
    const auto hour = static_cast<unsigned>(twoDigits(to + 1));
    if (half[1] != (isAfternoon ? 'P' : 'A') || !isDigit(to[1]) || !isDigit(to[2]) ||
        hour - 1 >= 12) {
      return 0;
    }
    const unsigned hourOfDay = (hour % 12) + (isAfternoon ? 12 : 0);
    to[1] = static_cast<char>('0' + (hourOfDay / 10));
    to[2] = static_cast<char>('0' + (hourOfDay % 10));
    text.remove_suffix(3);
  }
  const auto rest = static_cast<size_t>(text.data() + text.size() - minutes);
  copyBlock(to + 3, minutes);
  return rest <= kBlockBytes ? 3 + rest : 0;
}

/// For `1/5/2024`, `10/5/2024`, `1/15/2024` and `10/15/2024`, month first and then day first: where
/// each byte of `2024-01-05` comes from.
inline constexpr auto kYearLastPlaces = [] {
  std::array<std::array<int8_t, kBlockBytes>, 8> table{};
  for (int form = 0; form < 8; ++form) {
    const int first = 1 + (form & 1);
    const int second = 1 + ((form >> 1) & 1);
    auto& places = table[form];
    places.fill(-1);
    const auto move = [&](int from, int size, int end) {
      std::iota(places.begin() + end - size, places.begin() + end, from);
    };
    move(0, first, form < 4 ? 7 : 10);
    move(first + 1, second, form < 4 ? 10 : 7);
    move(first + second + 2, 4, 4);
  }
  return table;
}();

/// Respells the `1/5/2024` that the text starts with as `2024-01-05`. Returns the bytes read, or 0.
[[gnu::always_inline]] inline size_t respellYearLast(const Shortcut& shortcut, const char* text,
                                                     char* to) {
  const auto block = simd::load<Block>(text);
  const uint32_t digits = simd::digitBits(block);
  const uint32_t firstMark = 1 + ((digits >> 1) & 1);
  const uint32_t isLong = (digits >> (firstMark + 2)) & 1;
  const uint32_t secondMark = firstMark + 2 + isLong;
  const uint32_t size = secondMark + 5;
  const char mark = text[firstMark];
  if ((~digits & firstBits(size)) != ((1U << firstMark) | (1U << secondMark)) ||
      text[secondMark] != mark || mark == '\0' ||
      std::ranges::count(shortcut.dateMarks, mark) == 0 ||
      !isPlausibleCentury(text + secondMark + 1)) {
    return 0;
  }
  const size_t form =
      firstMark - 1 + (2 * isLong) + (shortcut.order == DateOrder::DayFirst ? 4 : 0);
  const Block iso = simd::pick(block, std::bit_cast<Block>(kYearLastPlaces[form])) |
                    simd::load<Block>("0000-00-00\0\0\0\0\0");
  std::memcpy(to, &iso, kBlockBytes);
  return size;
}

inline char* copyDateTime(const Shortcut& shortcut, std::string_view text, char* to) {
  if (shortcut.syntax == Shortcut::Syntax::Date && mayNameMonth(text)) {
    return respellNamedMonth(text, to) && startsWithPlainDate(shortcut, to) ? to + kDateLength
                                                                            : nullptr;
  }
  const bool isYearLast = shortcut.order != DateOrder::YearFirst &&
                          simd::leadingDigits(simd::load<Block>(text.data())) < 4;
  size_t dateBytes = kDateLength;
  if (isYearLast) {
    dateBytes = respellYearLast(shortcut, text.data(), to);
  } else {
    copyBlock(to, text.data());
  }
  if (dateBytes == 0 || dateBytes > text.size() || !startsWithPlainDate(shortcut, to)) {
    return nullptr;
  }
  text.remove_prefix(dateBytes);
  if (shortcut.syntax == Shortcut::Syntax::Date) {
    return text.empty() ? to + kDateLength : nullptr;
  }
  std::array<char, 3 * kBlockBytes> clock{};
  if (isYearLast && text.size() > 1) {
    text = {clock.data(), respellClock(text, clock.data())};
  }
  return copyAfterDate(shortcut, text, to + kDateLength);
}

}  // namespace typepivot
