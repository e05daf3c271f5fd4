#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "value/cell.hpp"
#include "value/date_time.hpp"
#include "value/number.hpp"
#include "value/text_filter.hpp"

namespace typepivot {
namespace {

bool isRecognised(std::string_view text) {
  Number number;
  DateTimeReadings readings;
  return findKeyword(text) || isUuid(text) || readDateTime(text, kAnyCentury, readings) ||
         readNumber(text, DecimalSeparator::Dot, number) ||
         readNumber(text, DecimalSeparator::Comma, number);
}

bool isFiltered(std::string text) {
  const size_t size = text.size();
  const std::string_view cell(text.append(kCellPadding, 'x').data(), size);
  return kTextFilter.isSurelyText(cell) || kTextFilter.isSurelyCode(cell);
}

std::vector<std::string> likelyWords() {
  std::vector<std::string> words = {"of Jan", "a.m.", "p. m.", "th Jan", "Sept", "T100000"};
  for (char first = 'a'; first <= 'z'; ++first) {
    words.push_back({first});
    for (char second = 'a'; second <= 'z'; ++second) {
      words.push_back({first, second});
    }
  }
  words.insert(words.end(), kMonthNames.begin(), kMonthNames.end());
  forEachOtherMonthName(
      [&](std::string_view name, uint32_t /*month*/) { words.emplace_back(name); });
  words.insert(words.end(), kWeekdayNames.begin(), kWeekdayNames.end());
  words.insert(words.end(), kCurrencies.begin(), kCurrencies.end());
  words.insert(words.end(), kUnits.begin(), kUnits.end());
  for (const KeywordSpelling& keyword : kKeywords) {
    words.emplace_back(keyword.text);
  }
  return words;
}

TEST_CASE("the text filter lets no typed value pass as text") {
  int recognised = 0;
  std::string lost;
  for (const std::string& word : likelyWords()) {
    for (const char* before : {"", "5", "5 ", "2024", "20240131"}) {
      for (const char* after :
           {"", "5", "-5", "2024", " 2024", " Jan 2024", " 5, 2024", "-", "\t", " \t"}) {
        const std::string text = before + word + after;
        if (!text.empty() && isRecognised(unpadded(text))) {
          ++recognised;
          lost += isFiltered(text) ? text + "\n" : "";
        }
      }
    }
  }
  CHECK(lost == "");
  CHECK(recognised > 500);
  CHECK(isFiltered("1V5"));
  CHECK(isFiltered("12 High Street"));
}

TEST_CASE("the text filter knows a hash from a long number") {
  CHECK(isFiltered("5e7fd02216a31f2fdd9e740c"));
  CHECK(isFiltered("DEC0DE2216A31F2FDD9E740C70E04DE3"));
  for (const char* number : {"123456789012345678901234", "1234e00000000000000000005",
                             "123456789012345678901CAD", "CAD123456789012345678901"}) {
    CHECK_FALSE(isFiltered(number));
  }
}

TEST_CASE("the shortcut for ISO 8601 reads what the general reader does") {
  // Slashes and a small `t` are left to the general reader.
  const auto describe = [](const std::string& text) {
    DateTimeReadings readings;
    if (!readDateTime(text, kAnyCentury, readings)) {
      return std::vector<int64_t>();
    }
    const DateTime dateTime = readings.under(DateOrder::MonthFirst);
    return std::vector<int64_t>{static_cast<int64_t>(readings.type), dateTime.utcSeconds(),
                                dateTime.nanoseconds, dateTime.fractionalDigits};
  };
  CHECK(describe("1970-01-02T00:00:01.5+01:00") ==
        std::vector<int64_t>{static_cast<int64_t>(Type::TimestampTz), 82801, 500'000'000, 1});
  for (const std::string date : {"0000-01-01", "0001-01-01", "2023-02-29", "2024-02-29",
                                 "2024-00-10", "2024-13-01", "2024-04-31", "9999-12-31"}) {
    std::string slashed = date;
    slashed[4] = slashed[7] = '/';
    CHECK(describe(date) == describe(slashed));
    for (const char* time : {"00:00:00", "11:59:59", "23:59:60", "24:00:00", "12:60:00"}) {
      for (const char* rest : {"", "Z", "Zx", ".", ".5", ",5", ".123456789Z", ".1234567890", "+05",
                               "-0530", "+15:00", " UTC", " PM", ".5 AM +01:00"}) {
        CHECK(describe(date + "T" + time + rest) == describe(date + "t" + time + rest));
      }
    }
  }
}

}  // namespace
}  // namespace typepivot
