// Built for speed: this file runs for each cell.
#include "value/date_time.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <memory>

#include "value/calendar_words.hpp"
#include "value/clock.hpp"
#include "value/cursor.hpp"
#include "value/iso_date_time.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

constexpr int kPaddedDigits = 8;
constexpr uint8_t kEveryOrder = 0b111;

bool isPlausibleYear(uint32_t year) {
  return (year >= kFirstPlausibleYear && year <= kLastPlausibleYear) || year == 9999;
}

bool isDayOrMonth(Part part) { return part.length == 1 || part.length == 2; }

/// Whether it starts with a word, or with as many digits as a part of a date or time has.
bool mayBeDateTime(const std::string_view& text) {
  Cursor cursor(text);
  const size_t digits = cursor.takeDigits().size();
  return digits == 0 ? isAsciiLetter(cursor.peek())
                     : digits <= kPaddedDigits && std::has_single_bit(digits);
}

class DateReader {
 public:
  /// `parts` may be null.
  DateReader(const std::string_view& text, int centuryStart, DateTimeReadings& readings,
             DateParts* parts)
      : cursor_(text), centuryStart_(centuryStart), readings_(readings), parts_(parts) {}

  [[gnu::noinline]] bool read() {
    if (!isDigit(cursor_.peek())) {
      return readFromWord() && readTail() && matchesWeekday();
    }
    const Part first = takePart(cursor_);
    if (first.length <= 2 && startsClock()) {
      return readFromClock(first);
    }
    if (first.length == kPaddedDigits) {
      return readBasicFormat(first);
    }
    return readFromNumber(first) && readTail();
  }

 private:
  /// It comes before anything that depends on the parts' values.
  void noteDate(Part year, Part month, Part day) {
    if (parts_ != nullptr) [[unlikely]] {
      parts_->year = year;
      parts_->month = month;
      parts_->day = day;
      parts_->hasWeekday = weekday_ != 0;
    }
  }

  bool takeClock(Part hour) {
    const bool isClock = readClock(cursor_, hour, readings_.clock);
    if (parts_ != nullptr) [[unlikely]] {
      parts_->hour = hour;
      parts_->isTwelveHour = !isDigit(cursor_.at[-1]);
    }
    return isClock;
  }

  bool startsClock() const {
    constexpr ptrdiff_t kLongestMeridiem = 5;
    return cursor_.peek() == ':' ||
           (cursor_.end - cursor_.at <= kLongestMeridiem && !isDigit(cursor_.end[-1]));
  }

  /// A time of day, or `11:37:15 13 Sep 2021`.
  bool readFromClock(Part hour) {
    if (!takeClock(hour)) {
      return false;
    }
    if (cursor_.isDone()) {
      readings_.type = Type::Time;
      readings_.orders = kEveryOrder;
      readings_.isOrderFree = true;
      return true;
    }
    readings_.type = Type::Timestamp;
    cursor_.skip(',');
    if (!cursor_.skip(' ')) {
      return false;
    }
    skipGap();
    cursor_.skip("on ");
    const bool hasDate = isDigit(cursor_.peek())
                             ? readFromNumber(takePart(cursor_))
                             : cursor_.rest().find(':') == std::string_view::npos && readFromWord();
    return hasDate && cursor_.isDone() && !readings_.lacksDay && matchesWeekday();
  }

  [[gnu::always_inline]] bool addReading(DateOrder order, Part year, uint32_t month, uint32_t day) {
    if (year.length == 2) {
      readings_.hasShortYear = true;
      year.value = centuryStart_ + ((year.value + 100 - (centuryStart_ % 100)) % 100);
    }
    const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(year.value)),
                                           std::chrono::month(month), std::chrono::day(day)};
    if (year.value == 0 || !isInCalendar(date)) {
      return false;
    }
    readings_.orders |= 1 << static_cast<int>(order);
    readings_.days[static_cast<size_t>(order)] = daysSinceEpoch(date);
    return true;
  }

  bool settle(Part year, Part month, Part day) {
    if ((year.length != 4 && year.length != 2) || !isDayOrMonth(day)) {
      return false;
    }
    noteDate(year, month, day);
    if (!addReading(DateOrder::DayFirst, year, month.value, day.value)) {
      return false;
    }
    readings_.days.fill(readings_.days[0]);
    readings_.orders = kEveryOrder;
    readings_.isOrderFree = true;
    return true;
  }

  bool settleMonth(Part year, Part month) {
    readings_.lacksDay = true;
    return cursor_.isDone() && year.length == 4 && settle(year, month, {1, 1}) &&
           isPlausibleYear(year.value);
  }

  void skipGap() {
    cursor_.takeWhile([](char mark) {
      return mark == ' ' || mark == ',' || mark == '.' || mark == '-' || mark == '/';
    });
  }

  bool readFromNumber(Part first) {
    const char mark = cursor_.peek();
    const int markLength = mark == '.' && cursor_.peek(1) == ' ' ? 2 : 1;
    const bool isSeparator = mark == '-' || mark == '/' || mark == '.' || mark == ' ';
    if (!isSeparator || !isDigit(cursor_.peek(markLength))) {
      return readMonthNameAfter(first);
    }
    cursor_.at += markLength;
    const Part second = takePart(cursor_);
    if (!cursor_.skip(mark)) {
      return (mark == '-' || mark == '/') && readNumericMonth(first, second);
    }
    if (markLength == 2) {
      cursor_.skip(' ');
    }
    const Part third = takePart(cursor_);
    // Hungarian, Korean and Croatian dates end in a dot.
    if (mark == '.' && first.length + third.length > 4) {
      cursor_.skip('.');
    }
    return isDayOrMonth(second) && readNumericDate(first, second, third, mark, markLength == 2);
  }

  /// `2024年1月5日`, and the same in Korean.
  bool readEastAsianDate(Part year) {
    const auto skipEither = [&](std::string_view one, std::string_view other) {
      return cursor_.skip(one) || cursor_.skip(other);
    };
    if (!skipEither("年", "년 ")) {
      return false;
    }
    const Part month = takePart(cursor_);
    if (year.length != 4 || !isDayOrMonth(month) || !skipEither("月", "월 ")) {
      return false;
    }
    return cursor_.isDone() ? settleMonth(year, month)
                            : settle(year, month, takePart(cursor_)) && skipEither("日", "일");
  }

  /// ISO 8601's `20240131T100000Z`. With no time, the eight digits are a number.
  [[gnu::noinline]] bool readBasicFormat(Part date) {
    const Part time = cursor_.skip('T') ? takePart(cursor_) : Part();
    const uint32_t hour = time.value / 10000;
    const uint32_t minute = time.value / 100 % 100;
    const uint32_t second = time.value % 100;
    if (time.length != 6) {
      return false;
    }
    if (parts_ != nullptr) {
      parts_->hour = {hour, 2, time.start};
    }
    readings_.clock.seconds = (((hour * 60) + minute) * 60) + second;
    return hour < 24 && minute < 60 && second < 60 &&
           settle({date.value / 10000, 4, date.start}, {date.value / 100 % 100, 2, date.start + 4},
                  {date.value % 100, 2, date.start + 6}) &&
           readOffset();
  }

  bool readNumericMonth(Part first, Part second) {
    if (first.length == 2) {
      return settleMonth(second, first);
    }
    readings_.isSeasonLike = second.value == (first.value + 1) % 100;
    return second.length == 2 && settleMonth(first, second);
  }

  bool readNumericDate(Part first, Part second, Part third, char mark, bool isSpaced) {
    const int digits = first.length + second.length + third.length;
    if (first.length == 4) {
      // `2024.1.5` is a version.
      const bool isLooseDate =
          (isSpaced || mark == '-' || mark == '/') && isPlausibleYear(first.value);
      return settle(first, second, third) &&
             ((digits == kPaddedDigits && mark != ' ') || isLooseDate);
    }
    if (!isDayOrMonth(first) || (third.length != 4 && third.length != 2)) {
      return false;
    }
    noteDate(third, second, first);
    const bool hasLongYear = third.length == 4 && (isPlausibleYear(third.value) || mark == '/' ||
                                                   (digits == kPaddedDigits && mark != ' '));
    const bool hasYear = hasLongYear || (third.length == 2 && mark != ' ');
    if (!hasYear) {
      return false;
    }
    readings_.mark = mark;
    readings_.isVersionLike = mark == '.' && !hasLongYear && digits < kPaddedDigits - 2;
    addReading(DateOrder::DayFirst, third, second.value, first.value);
    addReading(DateOrder::MonthFirst, third, first.value, second.value);
    if (!hasLongYear && first.length == 2) {
      addReading(DateOrder::YearFirst, first, second.value, third.value);
    }
    return readings_.orders != 0;
  }

  /// `5 Jan 2024`, `05JAN2024`, `5 de enero de 2024`, `2024-Jan-05` and `2024 Jan`.
  [[gnu::noinline]] bool readMonthNameAfter(Part first) {
    skipOrdinal(cursor_);
    if (static_cast<signed char>(cursor_.peek()) < 0) {
      return readEastAsianDate(first);
    }
    skipGap();
    skipAnyOf(cursor_, kWordsBesideMonth);
    const std::string_view word = takeWord(cursor_);
    skipGap();
    skipAnyOf(cursor_, kWordsBesideMonth);
    const Part last = takePart(cursor_);
    // Only English names stand with a year alone: `2024 Mars` is as likely a title.
    const Part month{last.length == 0 ? findName(word, kMonthNames) : findMonth(word)};
    if (month.value == 0) {
      return false;
    }
    if (first.length != 4) {
      return settle(last, month, first);
    }
    return last.length == 0 ? settleMonth(first, month) : settle(first, month, last);
  }

  /// `Jan 5, 2024` and `January 2024`, and any date after a weekday.
  [[gnu::noinline]] bool readFromWord() {
    std::string_view word = cursor_.takeLetters();
    weekday_ = findName(word, kWeekdayNames);
    if (weekday_ != 0) {
      skipGap();
      if (isDigit(cursor_.peek())) {
        return readFromNumber(takePart(cursor_));
      }
      word = cursor_.takeLetters();
    }
    const Part month{findName(word, kMonthNames)};
    skipGap();
    const Part day = takePart(cursor_);
    if (month.value == 0 || day.length == 4) {
      return month.value != 0 && settleMonth(day, month);
    }
    skipOrdinal(cursor_);
    skipGap();
    const Part next = takePart(cursor_);
    return cursor_.peek() == ':' ? readClockThenYear(month, day, next) : settle(next, month, day);
  }

  /// The C library's `Tue Jan  2 10:00:00 2024`, with or without a zone before the year.
  bool readClockThenYear(Part month, Part day, Part hour) {
    readings_.type = Type::Timestamp;
    if (!takeClock(hour) || !cursor_.skip(' ')) {
      return false;
    }
    if (!isDigit(cursor_.peek())) {
      readings_.type = Type::TimestampTz;
      if (!readZone(cursor_, false, readings_.clock) || !cursor_.skip(' ')) {
        return false;
      }
    }
    const Part year = takePart(cursor_);
    return year.length == 4 && cursor_.isDone() && settle(year, month, day);
  }

  bool readTail() {
    if (cursor_.isDone()) {
      return true;
    }
    // Db2 writes `2024-01-31-10.00.00`. With a colon, `-10:00` would be an offset.
    const bool isDb2 = cursor_.peek(3) == '.' && cursor_.skip('-');
    if (!isDb2 && !cursor_.skip('T') && !cursor_.skip('t') && !cursor_.skip(':')) {
      cursor_.skip(',');
      if (cursor_.takeWhile([](char letter) { return letter == ' '; }).empty()) {
        return false;
      }
      skipAnyOf(cursor_, kWordsBeforeClock);
    }
    return takeClock(takePart(cursor_)) && readOffset();
  }

  bool readOffset() {
    readings_.type = Type::Timestamp;
    if (cursor_.isDone()) {
      return true;
    }
    readings_.type = Type::TimestampTz;
    return readZone(cursor_, weekday_ != 0, readings_.clock) && cursor_.isDone();
  }

  /// Drops each reading that falls on another day of the week than the text says.
  bool matchesWeekday() {
    if (weekday_ == 0 || readings_.hasShortYear) {
      return true;
    }
    for (size_t order = 0; order < readings_.days.size(); ++order) {
      const std::chrono::sys_days day{std::chrono::days(readings_.days[order])};
      if (std::chrono::weekday(day).c_encoding() + 1 != weekday_) {
        readings_.orders &= ~(1U << order);
      }
    }
    return readings_.orders != 0;
  }

  Cursor cursor_;
  uint32_t centuryStart_;
  DateTimeReadings& readings_;
  DateParts* parts_;
  uint32_t weekday_ = 0;
};

}  // namespace

bool DateTimeReadings::dependsOnOrder() const {
  if (isOrderFree || std::has_single_bit(orders)) {
    return false;
  }
  const int32_t first = days[std::countr_zero(orders)];
  return (allows(DateOrder::MonthFirst) && days[1] != first) ||
         (allows(DateOrder::YearFirst) && days[2] != first);
}

bool findDateParts(const std::string_view& text, DateTimeReadings& readings, DateParts& parts) {
  return mayBeDateTime(text) && DateReader(text, kAnyCentury, readings, &parts).read();
}

bool readCompactDate(const std::string_view& text, DateTime& midnight) {
  Cursor cursor(text);
  const Part digits = text.size() == kPaddedDigits ? takePart(cursor) : Part();
  const uint32_t year = digits.value / 10000;
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(year)),
                                         std::chrono::month(digits.value / 100 % 100),
                                         std::chrono::day(digits.value % 100)};
  if (digits.length != kPaddedDigits || !isPlausibleYear(year) || !isInCalendar(date)) {
    return false;
  }
  midnight = {.seconds = int64_t{daysSinceEpoch(date)} * kSecondsPerDay};
  return true;
}

bool readDateTime(const std::string_view& text, int centuryStart, DateTimeReadings& readings) {
  if (IsoDateTime iso; readIsoDateTime(text, iso)) {
    readings = {.type = iso.type,
                .clock = iso.clock,
                .orders = kEveryOrder,
                .days = {iso.days, iso.days, iso.days},
                .isOrderFree = true};
    return true;
  }
  if (!mayBeDateTime(text)) {
    return false;
  }
  std::construct_at(&readings);
  return DateReader(text, centuryStart, readings, nullptr).read();
}

}  // namespace typepivot
