// Works out which digits of a cell could be others with no change to its forms. Where that is in
// doubt none may, and the pattern is the one cell.
#include "profile/pattern.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <span>

#include "model/text.hpp"
#include "value/date_time.hpp"
#include "value/number.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

constexpr size_t kKeyDigits = 16;

class PatternMaker {
 public:
  PatternMaker(std::string_view written, const Cell& cell, const CellProfiler& profiler,
               const Evidence& evidence)
      : written_(written),
        text_(unpadded(cell.text)),
        forms_(profiler.counts().forms),
        isDeclaredNumber_(profiler.isDeclaredNumber()),
        evidence_(evidence) {}

  Pattern make() {
    pattern_.size = written_.size();
    for (const char& byte : written_) {
      allow(&byte, byte, byte);
    }
    // Until a pattern has a key, none of its cells is an extreme.
    pattern_.spans[0] = {.least = {0}, .greatest = {UINT64_MAX}};
    if (std::ranges::none_of(text_, isDigit) || hasForm(kMarkerForms)) {
      return pattern_;
    }
    if (hasForm(kDateForms | FormSet{Form::Time, Form::Month, Form::ShortYear, Form::Text})) {
      makeDateOrText();
    } else if (forms_.has(Form::ZeroPadded) && !isDeclaredNumber_) {
      freeDigits(text_);
    } else {
      makeNumber();
    }
    return pattern_;
  }

 private:
  bool hasForm(FormSet forms) const { return forms_ - forms != forms_; }

  void allow(const char* byte, char least, char most) {
    const size_t at = byte - written_.data();
    assert(at < pattern_.size);
    Pattern::Half& half = pattern_.halves[at / simd::kWidth];
    half.low[at % simd::kWidth] = least;
    half.spread[at % simd::kWidth] = static_cast<int8_t>(most - least);
  }

  /// `rank` counts a key's digits from its last.
  static size_t laneOf(size_t rank) { return rank ^ 1; }

  void putInKey(const char* digit, size_t rank) {
    const size_t at = digit - written_.data();
    pattern_.halves[at / simd::kWidth].keyPlaces[laneOf(rank)] =
        static_cast<int8_t>(at % simd::kWidth);
  }

  /// Whether the first digit is a zero stays as it is, since a number may not start with one.
  void freeDigits(std::string_view part) {
    bool isFirst = true;
    for (const char& byte : part) {
      if (isDigit(byte) && (!isFirst || byte != '0')) {
        allow(&byte, isFirst ? '1' : '0', '9');
      }
      isFirst = isFirst && !isDigit(byte);
    }
  }

  void makeDateOrText() {
    DateTimeReadings readings;
    DateParts parts;
    const bool isDate = findDateParts(text_, readings, parts);
    if (forms_.has(Form::Text)) {
      if (!parts.wereJudged()) {
        freeDigits(text_);
      }
      return;
    }
    const uint32_t year = parts.year.value;
    const bool isUsualYear = readings.hasShortYear
                                 ? forms_.has(Form::ShortYear)
                                 : year >= kFirstPlausibleYear && year <= kLastPlausibleYear;
    if (isDate && !parts.hasWeekday && (isUsualYear || readings.type == Type::Time)) {
      pattern_.kind = readings.isOrderFree ? Pattern::Kind::Date : Pattern::Kind::EitherOrder;
      pattern_.kind = readings.lacksDay ? Pattern::Kind::Month : pattern_.kind;
      pattern_.spans = {};
      placeDate(parts);
      placeClock(parts, readings.clock.fractionalDigits);
    }
  }

  /// A part that has no digits is the same in every cell.
  void placePart(DateByte byte, Part part, uint64_t least = 0, uint64_t most = 99) {
    const int shift = 8 * byte;
    if (part.start == nullptr) {
      pattern_.fixedParts |= uint64_t{part.value} << shift;
      return;
    }
    pattern_.belowLeast -= least << shift;
    pattern_.aboveMost += (INT8_MAX - most) << shift;
    for (int rank = 0; rank < part.length; ++rank) {
      const char* digit = part.start + part.length - 1 - rank;
      allow(digit, '0', '9');
      putInKey(digit, (2 * byte) + rank);
    }
  }

  void placeDate(const DateParts& parts) {
    const bool hasDate = parts.year.start != nullptr;
    placePart(kDay, hasDate ? parts.day : Part{1});
    placePart(kMonth, hasDate ? parts.month : Part{1});
    if (parts.year.length != 4) {
      placePart(kYear, parts.year);
      return;
    }
    const char* year = parts.year.start;
    placePart(kYear, {.length = 2, .start = year + 2});
    placePart(kCentury, {.length = 2, .start = year}, kFirstPlausibleYear / 100,
              kLastPlausibleYear / 100);
    // This leaves 0001 and 9999, which often stand for no date, to patterns of their own.
    allow(year, '1', '2');
  }

  /// The digits of an offset stay as they are.
  void placeClock(const DateParts& parts, int fractionalDigits) {
    if (parts.hour.start == nullptr) {
      return;
    }
    pattern_.isTwelveHour = parts.isTwelveHour;
    placePart(kHour, parts.hour, parts.isTwelveHour ? 1 : 0, parts.isTwelveHour ? 12 : 23);
    const char* end = text_.data() + text_.size();
    const char* at = parts.hour.start + parts.hour.length;
    for (const DateByte byte : {kMinute, kSecond}) {
      at += at < end && (*at == ':' || *at == '.') ? 1 : 0;
      if (end - at < 2 || !isDigit(*at)) {
        return;
      }
      placePart(byte, {.length = 2, .start = at}, 0, 59);
      at += 2;
    }
    for (int digit = 1; digit <= fractionalDigits; ++digit) {
      allow(at + digit, '0', '9');
    }
  }

  void makeNumber() {
    Number number;
    const bool isDot = readNumber(text_, DecimalSeparator::Dot, number);
    if (!isDot) {
      readNumber(text_, DecimalSeparator::Comma, number);
    }
    // An exponent's digits stay as they are.
    const char* end =
        number.exponent.empty() ? text_.data() + text_.size() : number.exponent.data();
    const std::string_view mantissa(text_.data(), end);
    std::array<const char*, kLongestPattern> room{};
    size_t count = 0;
    for (const char& byte : mantissa) {
      room[count] = &byte;
      count += isDigit(byte) ? 1 : 0;
    }
    const std::span<const char* const> digits(room.data(), count);
    const size_t separator = isDot ? 0 : 1;
    const bool isChecked =
        count - (*digits[0] == '0' ? 1 : 0) > kDigitsOfDouble &&
        !evidence_.numbers[number.isPunctuated() ? separator : Evidence::kAnySeparator]
             .isRoundedByDouble;
    if (dependsOnDigits(number, digits, isChecked)) {
      return;
    }
    freeDigits(mantissa);
    placeNumber(digits);
    narrowLastDigits(number, isDot, digits);
    if (isNearInt64Limit(number)) {
      allow(digits[0], '1', '8');
    }
    if (isChecked) {
      pattern_.kind = Pattern::Kind::LongNumber;
      pattern_.power = exponentOf(number) - static_cast<int>(number.fraction.size());
      for (const char* zero : pastShortDigits(digits)) {
        allow(zero, '0', '0');
      }
    }
  }

  static bool isNearInt64Limit(const Number& number) {
    return number.integerDigits == kMaxShortDigits && !number.hasPoint && number.exponent.empty();
  }

  /// The first digits of a number that has more than a word holds.
  static std::span<const char* const> pastShortDigits(std::span<const char* const> digits) {
    return digits.first(digits.size() - std::min(digits.size(), kMaxShortDigits));
  }

  /// Whether cells that are written alike may still differ in their traits.
  static bool dependsOnDigits(const Number& number, std::span<const char* const> digits,
                              bool isChecked) {
    constexpr int kDigitsOfThreeGroups = 9;
    constexpr size_t kLongestSafeExponent = std::string_view("e+99").size();
    constexpr int kLeastUnsafePower = 100;
    const bool mayBeAddress =
        number.groupMark == '.' && !number.hasPoint && number.integerDigits > kDigitsOfThreeGroups;
    const bool mayBeSubnormal = number.exponent.size() > kLongestSafeExponent ||
                                std::abs(exponentOf(number)) >= kLeastUnsafePower;
    const bool countsZeros = number.isZeroPadded && (number.hasPlus || !number.exponent.empty() ||
                                                     digits.size() > kDigitsOfDouble);
    const auto isZero = [](const char* digit) { return *digit == '0'; };
    const bool isUncheckable = isChecked && (isProportion(number.unit) ||
                                             !std::ranges::all_of(pastShortDigits(digits), isZero));
    return mayBeAddress || mayBeSubnormal || countsZeros || isUncheckable ||
           (isNearInt64Limit(number) && *digits[0] == '9');
  }

  void placeNumber(std::span<const char* const> digits) {
    pattern_.spans = {};
    const size_t inKey = std::min(digits.size(), kKeyDigits);
    for (size_t index = 0; index < digits.size(); ++index) {
      if (index < inKey) {
        putInKey(digits[index], inKey - 1 - index);
      } else {
        pattern_.tailPlaces[laneOf(digits.size() - 1 - index)] =
            static_cast<int8_t>(digits[index] - written_.data() - simd::kWidth);
        pattern_.tailScale *= 10;
      }
    }
  }

  void narrowLastDigits(const Number& number, bool isDot, std::span<const char* const> digits) {
    if (!number.exponent.empty()) {
      // With an exponent, another digit in place of a last zero would need a greater scale.
      for (size_t index = digits.size(); index > 0 && *digits[index - 1] == '0'; --index) {
        allow(digits[index - 1], '0', '0');
      }
    } else if (isDot && !number.fraction.empty() && !number.isAmount() && number.groupMark == 0 &&
               !evidence_.dotFractions.knows(static_cast<int>(number.fraction.size()), '0')) {
      // The first fraction of this length that ends in a zero is kept.
      const bool isZero = *digits.back() == '0';
      allow(digits.back(), isZero ? '0' : '1', isZero ? '0' : '9');
    }
  }

  std::string_view written_;
  std::string_view text_;
  FormSet forms_;
  bool isDeclaredNumber_;
  const Evidence& evidence_;
  Pattern pattern_;
};

}  // namespace

Pattern patternOf(std::string_view written, const Cell& cell, const CellProfiler& profiler,
                  const Evidence& evidence) {
  assert(written.size() <= kLongestPattern);
  return PatternMaker(written, cell, profiler, evidence).make();
}

}  // namespace typepivot
