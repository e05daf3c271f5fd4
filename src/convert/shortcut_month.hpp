// The shortcut for dates with an English month's name, which are too many for the memo to hold.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "convert/block.hpp"
#include "model/text.hpp"
#include "value/date_time.hpp"
#include "value/iso_date_time.hpp"
#include "value/words.hpp"

namespace typepivot {

inline int twoDigits(const char* text) { return ((text[0] - '0') * 10) + (text[1] - '0'); }

inline bool isPlausibleCentury(const char* year) {
  const auto century = static_cast<unsigned>(twoDigits(year));
  return century >= kFirstPlausibleYear / 100 && century <= kLastPlausibleYear / 100;
}

/// No two months have the same sum of their second and third letters.
constexpr size_t monthPlaceOf(const char* name) { return (name[1] + name[2]) & 31; }

struct MonthSpelling {
  std::array<char, kBlockBytes> name;
  uint8_t size;
  std::array<char, 2> digits;
};

inline constexpr auto kMonthSpellings = [] {
  std::array<MonthSpelling, 32> table{};
  for (int month = 1; month <= 12; ++month) {
    const std::string_view name = kMonthNames[month - 1];
    MonthSpelling& spelling = table[monthPlaceOf(name.data())];
    name.copy(spelling.name.data(), name.size());
    spelling.size = name.size();
    spelling.digits = {static_cast<char>('0' + (month / 10)),
                       static_cast<char>('0' + (month % 10))};
  }
  return table;
}();

/// Copies `Jan` or `January`, in any case, as two digits. Returns what follows it, or null.
inline const char* copyMonth(const char* from, char* to) {
  const Block lower = simd::load<Block>(from) | 0x20;
  const MonthSpelling& month = kMonthSpellings[monthPlaceOf(from)];
  const int letters = std::countr_one(simd::bitsOf(simd::isWithin(lower, 'a', 'z')));
  const int alike = std::countr_one(simd::bitsOf(lower == simd::load<Block>(month.name.data())));
  std::memcpy(to, month.digits.data(), month.digits.size());
  return alike == letters && letters >= 3 && (letters == 3 || letters == month.size)
             ? from + letters
             : nullptr;
}

/// Copies one digit or two as two, and returns what follows them.
inline const char* padToTwoDigits(const char* from, char* to) {
  const int isPair = isDigit(from[1]) ? 1 : 0;
  to[0] = isPair != 0 ? from[0] : '0';
  to[1] = from[isPair];
  return from + 1 + isPair;
}

inline bool mayNameMonth(std::string_view text) {
  return text.size() >= kDateLength && (isAsciiLetter(text[0]) || isAsciiLetter(text[3]));
}

/// Respells `January 5, 2024`, `5 Jan 2024` or `05-JAN-2024` as `2024-01-05`, which is yet to be
/// checked.
inline bool respellNamedMonth(std::string_view text, char* to) {
  const char* year = nullptr;
  if (isDigit(text[0])) {
    const char* mark = padToTwoDigits(text.data(), to + 8);
    const char* end = copyMonth(mark + 1, to + 5);
    year = end != nullptr && *end == *mark && (*mark == ' ' || *mark == '-') ? end + 1 : nullptr;
  } else if (const char* end = copyMonth(text.data(), to + 5); end != nullptr && *end == ' ') {
    const char* comma = padToTwoDigits(end + 1, to + 8);
    year = comma[0] == ',' && comma[1] == ' ' ? comma + 2 : nullptr;
  }
  if (year == nullptr || year + 4 != text.data() + text.size()) {
    return false;
  }
  std::memcpy(to, year, 4);
  to[4] = to[7] = '-';
  return isPlausibleCentury(year);
}

}  // namespace typepivot
