// Built for speed: this file runs for each cell.
#include "profile/cell_profiler.hpp"

#include <cassert>

#include "model/text.hpp"
#include "value/codes.hpp"
#include "value/text_filter.hpp"

namespace typepivot {
namespace {

constexpr size_t kSampleBytes = 80;

/// `192.168.100.200` is also a number that dots group.
bool isAddressLike(const Number& number) {
  constexpr size_t kGroup = 4;
  const std::string_view text = number.whole;
  if (number.groupMark != '.' || number.hasPoint || (text.size() + kGroup - 1) / kGroup != 4) {
    return false;
  }
  for (size_t end = text.size(); end >= 3; end -= std::min(end, kGroup)) {
    if (text.substr(end - 3, 3) > "255") {
      return false;
    }
  }
  return true;
}

/// For any keyword but a null marker, whose form depends on its quotes and on the options.
Form formOf(Keyword keyword, std::string_view text) {
  switch (keyword) {
    case Keyword::LetterT:
      return Form::LetterT;
    case Keyword::LetterF:
      return Form::LetterF;
    case Keyword::LetterY:
      return Form::LetterY;
    case Keyword::LetterN:
      return Form::LetterN;
    case Keyword::NaN:
      return Form::NaN;
    case Keyword::Infinity:
    case Keyword::MinusInfinity:
      return Form::Infinity;
    default:
      return text == "NO" ? Form::CapitalNo : Form::BooleanWord;
  }
}

Form formOf(const Number& number) {
  if (number.isAmount()) {
    return Form::Amount;
  }
  if (number.isZeroPadded) {
    return Form::ZeroPadded;
  }
  if (!number.exponent.empty()) {
    return isHashLike(number) ? Form::HashLike : Form::Exponent;
  }
  if (number.isPunctuated()) {
    return Form::Punctuated;
  }
  return number.hasPlus ? Form::PlusWhole : Form::Whole;
}

/// Nothing else makes a number of a padded code, or of a measure with its unit.
bool needsDeclaration(Form form, const Number& number) {
  return form == Form::ZeroPadded || (!number.unit.empty() && !isCurrency(number.unit));
}

}  // namespace

[[gnu::noinline]] void CellProfiler::add(const Cell& cell) {
  counts_ = {};
  if (cell.text.empty() && cell.origin == Origin::Bare) {
    note(Form::BareEmpty, cell);
    return;
  }
  if (isAlwaysNull(cell, options_)) {
    note(Form::Null, cell);
    if (!cell.text.empty() && cell.origin != Origin::JsonNull) {
      counts_.nullWord = evidence_.addNullWord(Form::Null, cell.text, 1);
    }
    return;
  }
  if (cell.text.size() > evidence_.maxLength) [[unlikely]] {
    measureLength(cell);
  }
  counts_.isQuoted = cell.origin == Origin::Quoted || cell.origin == Origin::JsonString;
  evidence_.quoted += counts_.isQuoted ? 1 : 0;
  if (cell.text.empty()) {
    note(Form::EmptyString, cell);
  } else if (cell.origin == Origin::JsonBoolean) {
    note(Form::BooleanWord, cell);
  } else if (isContainer(cell.origin)) {
    note(cell.origin == Origin::JsonObject ? Form::JsonObject : Form::JsonArray, cell);
  } else {
    recognise(cell);
  }
}

void CellProfiler::addExtreme(const Cell& cell) {
  const auto counts = evidence_.counts;
  recognise(cell);
  evidence_.counts = counts;
}

void CellProfiler::recognise(const Cell& cell) {
  assert(!cell.text.empty());
  const std::string_view written(cell.text.data(), cell.text.size());
  if (ShortNumber number; cell.origin != Origin::JsonString && readShortNumber(written, number)) {
    addShortNumber(cell, number);
    return;
  }
  if (kTextFilter.isSurelyText(written) || kTextFilter.isSurelyCode(written)) {
    note(Form::Text, cell);
    return;
  }
  const std::string_view text = unpadded(written);
  if (isUuid(text)) {
    note(Form::Uuid, cell);
    return;
  }
  // Dates and numbers mostly start with a digit, and keywords hardly ever do.
  const bool startsWithDigit = !text.empty() && isDigit(text[0]);
  if (startsWithDigit && (addDateTime(cell, text) || addNumber(cell, text))) {
    return;
  }
  if (const auto form = keywordForm(cell, text)) {
    if (kMarkerForms.has(*form)) {
      // A zero date may go on with any number of zeros.
      counts_.nullWord = evidence_.addNullWord(*form, text.substr(0, kLongestKeyword), 1);
    }
    note(*form, cell);
  } else if (startsWithDigit || !hasEarlyDigit(text) ||
             !(addDateTime(cell, text) || addNumber(cell, text))) {
    note(Form::Text, cell);
  }
}

void CellProfiler::addShortNumber(const Cell& cell, const ShortNumber& number) {
  note(number.mark == 0 ? Form::Whole : Form::Punctuated, cell);
  if (number.mark == 0 || !cell.isCsv()) {
    evidence_.numbers[Evidence::kAnySeparator].add(number);
    return;
  }
  const auto own = number.mark == ',' ? DecimalSeparator::Comma : DecimalSeparator::Dot;
  evidence_.numbersOnlyWith(own).add(number);
  if (number.mayBeThousands()) {
    note(Form::SeparatorMatters, cell);
    evidence_.numbersOnlyWith(otherThan(own)).wholes.add(number.value());
  } else {
    note(traitAgainst(otherThan(own)), cell);
  }
  if (own == DecimalSeparator::Dot) {
    addDotFraction(cell, static_cast<int32_t>(number.scale), cell.text.back());
  }
}

void CellProfiler::addDotFraction(const Cell& cell, int32_t length, char lastDigit) {
  DotFractions& fractions = evidence_.dotFractions;
  fractions.shortest = std::min(fractions.shortest, length);
  if (!fractions.knows(length, lastDigit)) {
    fractions.longestWithLastZero = length;
    fractions.lastZero = keptAs(Form::Punctuated, cell);
  }
}

void CellProfiler::addCodeTraits(const Cell& cell, const Number& number, bool isDot) {
  if (isPhoneLike(number)) {
    note(Form::PhoneLike, cell);
  }
  if (isRoundedId(number)) {
    note(Form::RoundedId, cell);
  }
  if ((number.groupMark != 0 && !dependsOnSeparator(number)) ||
      (number.hasPoint && (number.whole.empty() || number.fraction.empty()))) {
    note(Form::NonPlain, cell);
  }
  if (isDot && mayBeVersion(number, DecimalSeparator::Dot)) {
    addDotFraction(cell, static_cast<int32_t>(number.fraction.size()), number.fraction.back());
  }
}

std::optional<Form> CellProfiler::keywordForm(const Cell& cell,
                                              const std::string_view& text) const {
  const auto keyword = cell.origin == Origin::JsonString ? std::nullopt : findKeyword(text);
  if (!keyword) {
    return std::nullopt;
  }
  if (*keyword != Keyword::NullMarker) {
    return formOf(*keyword, text);
  }
  if (hasNullValues_) {
    return Form::Text;
  }
  return cell.origin == Origin::Bare ? Form::BareMarker : Form::QuotedMarker;
}

bool CellProfiler::addDateTime(const Cell& cell, const std::string_view& text) {
  DateTimeReadings readings;
  if (!readDateTime(text, options_.twoDigitYearStart.value_or(kAnyCentury), readings)) {
    return false;
  }
  raise(evidence_.fractionalDigits, readings.clock.fractionalDigits);
  if (readings.type == Type::Time) {
    note(Form::Time, cell);
    evidence_.times.add(readings.clock.seconds);
    if (isDigit(text.back()) && text[1] == ':') {
      note(Form::UnpaddedHour, cell);
    }
    return true;
  }
  if (readings.hasShortYear && !options_.twoDigitYearStart) {
    note(readings.isVersionLike ? Form::Text : Form::ShortYear, cell);
    return true;
  }
  note(formOf(readings), cell);
  if (readings.isOrderFree) {
    evidence_.dates[Evidence::kAnyOrder].add(readings.under(DateOrder::DayFirst).utcSeconds());
    if (readings.isSeasonLike) {
      note(Form::SeasonLike, cell);
    }
    return true;
  }
  note(traitOfDateMark(readings.mark), cell);
  for (const DateOrder order : kDateOrders) {
    if (readings.allows(order)) {
      evidence_.dates[static_cast<size_t>(order)].add(readings.under(order).utcSeconds());
    } else {
      note(traitAgainst(order), cell);
    }
  }
  if (readings.dependsOnOrder()) {
    note(Form::OrderMatters, cell);
  }
  return true;
}

bool CellProfiler::addNumber(const Cell& cell, const std::string_view& text) {
  if (cell.origin == Origin::JsonString && !isDeclaredNumber_) {
    return false;
  }
  Number number;
  const bool isDot = readNumber(text, DecimalSeparator::Dot, number);
  if (!isDot && (std::ranges::none_of(text, [](char mark) { return mark == '.' || mark == ','; }) ||
                 !readNumber(text, DecimalSeparator::Comma, number))) {
    return false;
  }
  const bool isJsonNumber = cell.origin == Origin::JsonNumber;
  const Form form = isJsonNumber && !number.exponent.empty() ? Form::Exponent : formOf(number);
  note(form, cell);
  if (!number.unit.empty() && number.unit != evidence_.unit) {
    if (evidence_.unit.empty()) {
      evidence_.unit = number.unit;
    } else {
      note(Form::OtherUnit, cell);
    }
  }
  if (!isDeclaredNumber_ && needsDeclaration(form, number)) {
    return true;
  }
  if (cell.isCsv() && !number.isAmount()) {
    addCodeTraits(cell, number, isDot);
  }
  if (isJsonNumber || !number.isPunctuated()) {
    addReading(cell, number, Evidence::kAnySeparator);
    return true;
  }
  addReading(cell, number, isDot ? 0 : 1);
  if (isDot && dependsOnSeparator(number) && readNumber(text, DecimalSeparator::Comma, number)) {
    note(Form::SeparatorMatters, cell);
    addReading(cell, number, 1);
    return true;
  }
  note(isDot ? Form::NotCommaDecimal : Form::NotDotDecimal, cell);
  if (isAddressLike(number)) {
    note(Form::AddressLike, cell);
  }
  return true;
}

void CellProfiler::addReading(const Cell& cell, const Number& number, size_t separator) {
  if (options_.percentAs == PercentAs::Fraction && isProportion(number.unit)) [[unlikely]] {
    Number fraction = number;
    std::string text;
    scaleToFraction(fraction, text);
    measureNumber(cell, fraction, separator);
    return;
  }
  measureNumber(cell, number, separator);
}

void CellProfiler::measureNumber(const Cell& cell, const Number& number, size_t separator) {
  NumberEvidence& numbers = evidence_.numbers[separator];
  const Significand significand(number);
  const bool isPlain = number.exponent.empty();
  const DigitCounts digits =
      isPlain ? DigitCounts{number.integerDigits, static_cast<int>(number.fraction.size())}
              : significand.neededDigits();
  if (!numbers.isRoundedByDouble &&
      (!isPlain || digits.integerDigits + digits.scale > kDigitsOfDouble)) {
    numbers.isRoundedByDouble = !significand.survivesFloat(64);
  }
  if (const auto whole = toInt64(number)) {
    numbers.wholes.add(*whole);
    return;
  }
  const double magnitude = significand.magnitude();
  if (significand.count > 0 && isBelowNormal(magnitude, 64)) {
    note(Form::Subnormal, cell);
  }
  numbers.others.add(number.negative ? -magnitude : magnitude);
  raise(numbers.integerDigits, digits.integerDigits);
  raise(numbers.scale, digits.scale);
}

void CellProfiler::measureLength(const Cell& cell) {
  const std::string_view text = source_.unescaped(cell);
  raise(evidence_.maxBytes, static_cast<uint32_t>(text.size()));
  raise(evidence_.maxLength, static_cast<uint32_t>(characterCount(text)));
}

[[gnu::noinline]] void CellProfiler::keepSample(Form form, const Cell& cell) {
  evidence_.samples.push_back(keptAs(form, cell));
}

KeptCell CellProfiler::keptAs(Form form, const Cell& cell) {
  const std::string_view text = source_.unescaped(cell);
  std::string kept(cutAtCharacter(text, kSampleBytes));
  if (kept.size() < text.size()) {
    kept += "…";
  }
  return {.form = form, .line = source_.line(), .text = std::move(kept)};
}

}  // namespace typepivot
