// Built for speed: this file runs for each cell.
// The patterns are those of Java's DateTimeFormatter, as far as their parts are numbers. Text that
// does not match, such as a month's name, is left to the usual spellings.
#include "decode/date_format.hpp"

#include <algorithm>
#include <chrono>

#include "model/notation.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

/// Contracts often write `DD/MM/YYYY` or `dd/mm/yyyy`, which Java would read as something else.
[[clang::minsize]] char meaningOf(char letter, bool hasHours) {
  if (letter == 'Y' || letter == 'u') {
    return 'y';
  }
  if (letter == 'x' || letter == 'Z') {
    return 'X';
  }
  if (letter == 'm' && !hasHours) {
    return 'M';
  }
  return letter == 'D' ? 'd' : letter;
}

[[clang::minsize]] std::vector<PatternPart> partsOf(std::string_view pattern) {
  const bool hasHours = pattern.find_first_of("Hh") < pattern.size();
  std::vector<PatternPart> parts;
  bool isQuoted = false;
  for (const char each : pattern) {
    if (each == '\'') {
      isQuoted = !isQuoted;
      continue;
    }
    const bool isText = isQuoted || !isAsciiLetter(each) || each == 'T';
    const char letter = isText ? '\0' : meaningOf(each, hasHours);
    if (parts.empty() || parts.back().letter != letter) {
      parts.push_back({.letter = letter});
    }
    ++parts.back().count;
    parts.back().text += each;
  }
  return parts;
}

/// Reads one cell by the parts of a pattern.
class PatternReader {
 public:
  PatternReader(std::string_view text, std::optional<int> twoDigitYearStart)
      : rest_(text), twoDigitYearStart_(twoDigitYearStart) {}

  bool readAll(const std::vector<PatternPart>& parts) {
    for (size_t at = 0; at < parts.size(); ++at) {
      const bool touchesNext = at + 1 < parts.size() && parts[at + 1].letter != 0;
      if (!read(parts[at], touchesNext)) {
        return false;
      }
    }
    return rest_.empty();
  }

  bool write(Type type, std::string& out) const {
    const std::chrono::year_month_day date{std::chrono::year(year_), std::chrono::month(month_),
                                           std::chrono::day(day_)};
    const bool isTime = type == Type::Time;
    if ((!isTime && (year_ == 0 || !date.ok())) || hour_ > 23 || minute_ > 59 || second_ > 59) {
      return false;
    }
    if (!isTime) {
      out += fill("{}-{}-{}", padded(year_, 4), padded(month_, 2), padded(day_, 2));
    }
    if (hasClock_) {
      out += fill("{}{}:{}:{}{}{}", isTime ? "" : "T", padded(hour_, 2), padded(minute_, 2),
                  padded(second_, 2), fraction_.empty() ? "" : ".", fraction_);
      out += type == Type::TimestampTz && endsInZ_ ? "Z" : offset_;
    }
    return hasClock_ || !isTime;
  }

 private:
  static std::string padded(int number, size_t width) {
    const std::string digits = fill("{}", number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
  }

  std::string_view take(std::string_view letters, size_t most) {
    const std::string_view taken =
        rest_.substr(0, std::min(rest_.find_first_not_of(letters), most));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool readNumber(int& number, size_t fewest, size_t most) {
    const std::string_view digits = take("0123456789", most);
    number = 0;
    for (const char digit : digits) {
      number = (number * 10) + (digit - '0');
    }
    return digits.size() >= fewest;
  }

  bool readYear(size_t count) {
    if (count != 2) {
      return readNumber(year_, 4, 4);
    }
    if (!twoDigitYearStart_ || !readNumber(year_, 2, 2)) {
      return false;
    }
    year_ = *twoDigitYearStart_ + ((year_ + 100 - (*twoDigitYearStart_ % 100)) % 100);
    return true;
  }

  bool readHalfOfDay() {
    const std::string half = lowerAscii(take("AaPpMm", 2));
    const bool isValid = (half == "am" || half == "pm") && hour_ >= 1 && hour_ <= 12;
    hour_ = (hour_ % 12) + (half == "pm" ? 12 : 0);
    return isValid;
  }

  bool read(const PatternPart& part, bool touchesNext) {
    // Where numbers run together, only their widths tell them apart.
    const size_t fewest = touchesNext || followsNumber_ ? 2 : 1;
    followsNumber_ = part.letter != 0;
    endsInZ_ = part.letter == 0 && part.text == "Z";
    switch (part.letter) {
      case 0:
        return take(part.text, part.text.size()) == part.text;
      case 'y':
        return readYear(part.count);
      case 'M':
        return part.count <= 2 && readNumber(month_, fewest, 2);
      case 'd':
        return part.count <= 2 && readNumber(day_, fewest, 2);
      case 'H':
      case 'h':
        hasClock_ = true;
        return readNumber(hour_, fewest, 2);
      case 'm':
        return readNumber(minute_, 2, 2);
      case 's':
        return readNumber(second_, 2, 2);
      case 'S':
        return !(fraction_ = take("0123456789", rest_.size())).empty();
      case 'a':
        return readHalfOfDay();
      case 'X':
        return !(offset_ = take("Z+-:0123456789", rest_.size())).empty();
      default:
        return false;
    }
  }

  std::string_view rest_;
  std::optional<int> twoDigitYearStart_;
  bool followsNumber_ = false;
  bool hasClock_ = false;
  bool endsInZ_ = false;
  int year_ = 0;
  int month_ = 0;
  /// A year and a month stand for the first day of that month.
  int day_ = 1;
  int hour_ = 0;
  int minute_ = 0;
  int second_ = 0;
  std::string_view fraction_;
  std::string_view offset_;
};

bool dropZeroOffset(std::string_view text, std::string& out) {
  for (const std::string_view zero : {"Z", "z", "+00:00", "+0000", "+00", "UTC"}) {
    if (text.size() > zero.size() && text.ends_with(zero)) {
      out += trimmed(text.substr(0, text.size() - zero.size()));
      return true;
    }
  }
  return false;
}

}  // namespace

[[clang::minsize]] Type typeOfDateFormat(std::string_view format) {
  if (!isDatePattern(format)) {
    const bool isWallClock = format == kSpreadsheetSerial || format == kUtcFormat;
    const Type withTime = isWallClock ? Type::Timestamp : Type::TimestampTz;
    return format == kEpochDays ? Type::Date : withTime;
  }
  const std::vector<PatternPart> parts = partsOf(format);
  const auto has = [&](char letter) {
    return std::ranges::count(parts, letter, &PatternPart::letter) > 0;
  };
  if (!has('H') && !has('h')) {
    return Type::Date;
  }
  if (!has('y')) {
    return Type::Time;
  }
  return has('X') || parts.back().text == "Z" ? Type::TimestampTz : Type::Timestamp;
}

[[clang::minsize]] DateFormat::DateFormat(std::string_view format, Type type,
                                          std::optional<int> twoDigitYearStart)
    : format_(format), type_(type), twoDigitYearStart_(twoDigitYearStart) {
  if (isDatePattern(format)) {
    parts_ = partsOf(format);
  }
}

bool DateFormat::rewrite(std::string_view text, std::string& out) const {
  text = trimmed(text);
  if (format_ == kUtcFormat) {
    return type_ == Type::Timestamp && dropZeroOffset(text, out);
  }
  if (parts_.empty()) {
    return rewriteCount(text, format_, type_, out);
  }
  PatternReader reader(text, twoDigitYearStart_);
  return reader.readAll(parts_) && reader.write(type_, out);
}

}  // namespace typepivot
