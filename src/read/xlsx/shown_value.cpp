// Built for speed: this file runs for each number and date of a sheet.
#include "read/xlsx/shown_value.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "model/text.hpp"
#include "model/type.hpp"
#include "value/date_time.hpp"
#include "value/number.hpp"
#include "value/short_number.hpp"

namespace typepivot {
namespace {

using Shows = NumberFormat::Shows;

constexpr int64_t kMillisecondsPerDay = int64_t{kSecondsPerDay} * 1000;
constexpr uint32_t kNanosecondsPerMillisecond = 1'000'000;

// Days since 1970-01-01.
constexpr int64_t kDayZeroOf1900 = -25569;
constexpr int64_t kDayZeroOf1904 = -24107;
constexpr int64_t kFirstDayOfYear1 = -719162;
constexpr int64_t kLastDayOfYear9999 = 2932896;

constexpr int64_t kFalseLeapDay = 60;

/// With more digits than this on either side of the point, a number keeps an exponent.
constexpr int kMostPlainDigits = 20;

/// Whether `stored` is a whole number that needs no change, as most are.
bool isPlainWhole(std::string_view stored) {
  const std::string_view digits = stored.substr(stored.starts_with('-') ? 1 : 0);
  return !digits.empty() && (digits.front() != '0' || stored.size() == 1) &&
         std::ranges::all_of(digits, isDigit);
}

/// A double that was typed as 1.1 may be stored as 1.1000000000000001, and a sum may leave
/// 0.30000000000000004. A spreadsheet shows 15 digits, which are free of such noise. A double also
/// holds most whole numbers of 16 digits, so those are kept.
void dropNoise(Significand& value) {
  const bool isExactWhole = value.power >= 0 && value.count + value.power <= kDigitsOfDouble + 1;
  if (value.count <= kDigitsOfDouble || isExactWhole) {
    return;
  }
  const uint64_t unit = kPowersOfTen[std::min<int>(value.count, kMaxShortDigits) - kDigitsOfDouble];
  value.leading = (value.leading + (unit / 2)) / unit;
  value.power += value.count - kDigitsOfDouble;
  value.count = kDigitsOfDouble + (value.leading == kPowersOfTen[kDigitsOfDouble] ? 1 : 0);
  for (; value.leading % 10 == 0; value.leading /= 10) {
    --value.count;
    ++value.power;
  }
}

void appendDigits(std::string& out, uint64_t value, int count) {
  out.append(count, '0');
  for (char* place = out.data() + out.size(); value > 0; value /= 10) {
    *--place = static_cast<char>('0' + (value % 10));
  }
}

void appendScientific(std::string& out, const Significand& value) {
  appendDigits(out, value.leading, std::max(value.count, 1));
  if (value.count > 1) {
    out.insert(out.size() - value.count + 1, 1, '.');
  }
  const int exponent = value.count == 0 ? 0 : value.power + value.count - 1;
  out += fill(exponent < 0 ? "E{}" : "E+{}", exponent);
}

/// Zeros are added up to the format's `decimals`, but no digit is ever rounded away for it.
bool appendPlain(std::string& out, const Significand& value, int decimals) {
  const DigitCounts needed = value.neededDigits();
  appendDigits(out, value.leading, std::max(value.count, needed.scale + 1));
  out.append(std::max(value.power, 0), '0');
  const int scale =
      std::max(needed.scale, std::min(decimals, kDigitsOfDouble - needed.integerDigits));
  if (scale > 0) {
    out.insert(out.size() - needed.scale, 1, '.');
    out.append(scale - needed.scale, '0');
  }
  return scale > 0;
}

/// Digits fill the mask from the right, and any that are left over go to its first place.
std::string masked(std::string_view digits, const std::vector<CodeMask>& masks) {
  const auto fitting = std::ranges::find_if(masks, [&](const CodeMask& mask) {
    const std::string_view limit = mask.limit;
    return limit.empty() || std::pair(digits.size(), digits) <= std::pair(limit.size(), limit);
  });
  if (fitting == masks.end()) {
    return std::string(digits);
  }
  std::string mask = fitting->text;
  const size_t firstPlace = mask.find(CodeMask::kDigitPlace);
  for (size_t place = mask.size(); place-- > firstPlace;) {
    if (mask[place] == CodeMask::kDigitPlace) {
      mask[place] = digits.empty() ? '0' : digits.back();
      digits.remove_suffix(digits.empty() ? 0 : 1);
    }
  }
  return mask.insert(firstPlace, digits);
}

void appendMilliseconds(std::string& out, int64_t milliseconds) {
  if (milliseconds % 1000 != 0) {
    out += '.';
    appendDigits(out, milliseconds % 1000, 3);
  }
}

void appendClock(std::string& out, int64_t milliseconds) {
  appendTime(out, milliseconds / 1000);
  appendMilliseconds(out, milliseconds);
}

int64_t dayOf(int64_t milliseconds) {
  return (milliseconds / kMillisecondsPerDay) - (milliseconds % kMillisecondsPerDay < 0 ? 1 : 0);
}

}  // namespace

ShownValue ValueFormatter::showNumber(std::string_view stored, const NumberFormat& format) {
  const bool isWhole = isPlainWhole(stored);
  // A program that writes more digits than a double has means every one of them.
  const bool staysWhole = format.decimals == 0 || stored.size() > kDigitsOfDouble;
  if (isWhole && format.shows == Shows::Number && staysWhole) {
    return {stored};
  }
  if (isWhole && format.shows == Shows::Code && stored.front() != '-') {
    return {text_ = masked(stored, format.masks)};
  }
  Number number;
  if (!readNumber(stored, DecimalSeparator::Dot, number) || number.groupMark != 0 ||
      number.isAmount()) {
    return {stored};
  }
  Significand value(number);
  text_.clear();
  if (format.showsDateOrTime() &&
      writeSerial(number.negative ? -value.magnitude() : value.magnitude(), format.shows)) {
    return {text_};
  }
  dropNoise(value);
  const bool isNegative = number.negative && value.count > 0;
  text_.append(isNegative ? 1 : 0, '-');
  const DigitCounts needed = value.neededDigits();
  if (format.shows == Shows::Scientific ||
      std::max(needed.integerDigits, needed.scale) > kMostPlainDigits) {
    appendScientific(text_, value);
    return {text_, true};
  }
  const bool isFraction = appendPlain(text_, value, format.decimals);
  if (format.shows == Shows::Code && !isFraction && !isNegative) {
    text_ = masked(text_, format.masks);
  }
  return {text_, isFraction};
}

ShownValue ValueFormatter::showIsoDate(std::string_view stored, const NumberFormat& format) {
  // Strict workbooks spell a double's noise out, as in `09:50:00.00000000000319575`.
  const size_t point = stored.find('.');
  const bool isNoisy =
      point != stored.npos && std::ranges::all_of(stored.substr(point + 1), isDigit);
  std::string_view text = isNoisy ? stored.substr(0, point + 1 + kNanosecondDigits) : stored;
  text.remove_prefix(text.starts_with('T') ? 1 : 0);
  DateTimeReadings readings;
  if (!readDateTime(text, kAnyCentury, readings) ||
      (readings.type != Type::Time && !readings.isOrderFree) || readings.clock.offsetMinutes != 0) {
    return {stored};
  }
  const DateTime moment =
      readings.type == Type::Time ? readings.clock : readings.under(DateOrder::YearFirst);
  const int64_t milliseconds =
      (moment.seconds * 1000) +
      ((moment.nanoseconds + (kNanosecondsPerMillisecond / 2)) / kNanosecondsPerMillisecond);
  // A time or a duration may be written as a moment so long after the epoch.
  const int64_t dayZero = epoch_ == Epoch::Mac1904 ? kDayZeroOf1904 : kDayZeroOf1900;
  const int64_t sinceEpoch =
      milliseconds - (readings.type == Type::Time ? 0 : dayZero * kMillisecondsPerDay);
  text_.clear();
  if (format.shows == Shows::Duration) {
    writeDuration(sinceEpoch);
  } else if (readings.type == Type::Time ||
             (format.shows == Shows::Time && dayOf(sinceEpoch) == 0)) {
    appendClock(text_, sinceEpoch);
  } else {
    const bool isAsWritten = !format.showsDateOrTime() && readings.type != Type::Date;
    writeMoment(milliseconds, isAsWritten ? Shows::Timestamp : format.shows);
  }
  return {text_};
}

bool ValueFormatter::writeSerial(double days, Shows shows) {
  int64_t dayZero = epoch_ == Epoch::Mac1904 ? kDayZeroOf1904 : kDayZeroOf1900;
  if (std::abs(days) > static_cast<double>(kLastDayOfYear9999 - dayZero + 1)) {
    return false;
  }
  const auto milliseconds = static_cast<int64_t>(std::floor((days * kMillisecondsPerDay) + 0.5));
  const int64_t day = dayOf(milliseconds);
  if (shows == Shows::Duration || (shows == Shows::Time && day < 0)) {
    writeDuration(milliseconds);
    return true;
  }
  if (day == 0 && (shows == Shows::Time || epoch_ != Epoch::Mac1904)) {
    appendClock(text_, milliseconds);
    return true;
  }
  if (dayZero + day < kFirstDayOfYear1 || dayZero + day > kLastDayOfYear9999) {
    return false;
  }
  const bool countsFalseLeapDay = epoch_ == Epoch::Excel1900 && day > 0;
  dayZero += countsFalseLeapDay && day < kFalseLeapDay ? 1 : 0;
  writeMoment(milliseconds + (dayZero * kMillisecondsPerDay), shows);
  if (countsFalseLeapDay && day == kFalseLeapDay) {
    // As it is shown. No calendar has it, so it stays text and cannot pass for the 28th.
    text_[std::string_view("1900-02-2").size()] = '9';
  }
  return true;
}

void ValueFormatter::writeDuration(int64_t milliseconds) {
  constexpr int64_t kMillisecondsPerHour = 3'600'000;
  const int64_t length = std::abs(milliseconds);
  const int64_t hours = length / kMillisecondsPerHour;
  appendClock(text_, length);
  text_.replace(0, 2, fill("{}{}{}", milliseconds < 0 ? "-" : "", hours < 10 ? "0" : "", hours));
}

/// A time of day that the format hides is kept, as it is part of the value.
void ValueFormatter::writeMoment(int64_t millisecondsSince1970, Shows shows) {
  const int64_t day = dayOf(millisecondsSince1970);
  const int64_t timeOfDay = millisecondsSince1970 - (day * kMillisecondsPerDay);
  appendDate(text_, day * kSecondsPerDay);
  if (timeOfDay != 0 || shows == Shows::Timestamp || shows == Shows::Time) {
    text_ += ' ';
    appendClock(text_, timeOfDay);
  }
}

}  // namespace typepivot
