// Dates, times of day and timestamps, in the spellings that people and programs use.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/profile.hpp"
#include "model/type.hpp"

namespace typepivot {

constexpr int kSecondsPerDay = 86400;
constexpr int kNanosecondDigits = 9;

/// A date and time as the wall clock showed it.
struct DateTime {
  /// Since 1970-01-01T00:00:00, or since midnight for a time of day.
  int64_t seconds = 0;
  uint32_t nanoseconds = 0;
  /// As written, trailing zeros included.
  int fractionalDigits = 0;
  /// East of UTC.
  int offsetMinutes = 0;

  int64_t utcSeconds() const { return seconds - (int64_t{offsetMinutes} * 60); }
};

/// What a text says before the order of its date parts is settled.
struct DateTimeReadings {
  /// Date, Time, Timestamp or TimestampTz.
  Type type = Type::Date;
  /// Holds the time of day.
  DateTime clock;
  /// A bit for each `DateOrder` under which the date is in the calendar.
  uint8_t orders = 0;
  /// Days since 1970-01-01 under each of those orders.
  std::array<int32_t, 3> days{};
  /// The text settles its own order, as `2024-01-31` and `5 Jan 2024` do.
  bool isOrderFree = false;
  bool hasShortYear = false;
  /// With a short year, dots and no padding, as `2.4.11` has.
  bool isVersionLike = false;
  /// A year and a month, read as the first of that month.
  bool lacksDay = false;
  /// Such a month could also be a season, as `2010-11` could.
  bool isSeasonLike = false;
  /// What stands between day, month and year, unless the text settles its own order.
  char mark = 0;

  bool allows(DateOrder order) const { return ((orders >> static_cast<int>(order)) & 1) != 0; }
  /// Whether the allowed orders give different dates.
  bool dependsOnOrder() const;
  DateTime under(DateOrder order) const {
    DateTime dateTime = clock;
    dateTime.seconds += int64_t{days[static_cast<size_t>(order)]} * kSecondsPerDay;
    return dateTime;
  }
};

/// Loose spellings are dates only in these years, because codes and versions look like them.
constexpr uint32_t kFirstPlausibleYear = 1500;
constexpr uint32_t kLastPlausibleYear = 2199;

/// A century in which every two-digit year has its leap day, for when none is given.
constexpr int kAnyCentury = 2000;

/// Two-digit years fall in the hundred years from `centuryStart`.
bool readDateTime(const std::string_view& text, int centuryStart, DateTimeReadings& readings);

/// A run of digits. Its value is right for up to nine.
struct Part {
  uint32_t value = 0;
  int length = 0;
  const char* start = nullptr;
};

/// Where a text has the parts of a date and time. One that it lacks or spells out has no `start`.
struct DateParts {
  Part year;
  /// Where the text does not settle its own order, these are as day first has them.
  Part month;
  Part day;
  Part hour;
  bool isTwelveHour = false;
  bool hasWeekday = false;

  /// If not, a text that is no date would be none with any other digits.
  bool wereJudged() const { return year.start != nullptr || hour.start != nullptr; }
};

/// Reads as `readDateTime` does in any century, and fills in the parts as far as it comes.
bool findDateParts(const std::string_view& text, DateTimeReadings& readings, DateParts& parts);

/// `20240128`, which is a number unless its column says otherwise.
bool readCompactDate(const std::string_view& text, DateTime& midnight);

/// Room for a date, a time, a fraction and an offset.
constexpr size_t kMaxDateTimeBytes = 40;

/// `2024-01-31`, `10:00:00` and `.250`. A fraction has up to nine digits, and is left out with
/// none. Each returns where its text ends.
char* writeDate(char* to, int64_t seconds);
char* writeTime(char* to, int64_t seconds);
char* writeFraction(char* to, uint32_t nanoseconds, int digits);

void appendDate(std::string& out, int64_t seconds);
void appendTime(std::string& out, int64_t seconds);

}  // namespace typepivot
