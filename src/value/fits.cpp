// Built for speed: this file runs for each cell.
#include "value/fits.hpp"

#include <bit>

#include "model/text.hpp"
#include "value/binary_text.hpp"
#include "value/codes.hpp"
#include "value/short_number.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

bool isJsonOfType(Cell cell, Type type) {
  if (type == Type::Json) {
    return !cell.isCsv() || Json::isValid(cell.text);
  }
  if (!cell.isCsv()) {
    return cell.origin == (type == Type::Object ? Origin::JsonObject : Origin::JsonArray);
  }
  return trimmed(cell.text).starts_with(type == Type::Object ? '{' : '[') &&
         Json::isValid(cell.text);
}

}  // namespace

[[clang::minsize]] ColumnRule::ColumnRule(const Column& column, const ValueOptions& fileOptions)
    : type_(column.type),
      dimensions_(column),
      spelling_(column.spelling()),
      options_(&fileOptions),
      isDeclared_(column.isDeclared()),
      isEncoded_(column.isEncoded()) {
  if (column.options.values != ValueOptions()) {
    ValueOptions own = column.options.values;
    own.fillFrom(fileOptions);
    ownOptions_ = std::make_shared<const ValueOptions>(std::move(own));
    options_ = ownOptions_.get();
  }
  applyOptions();
  if (!isNumeric(type_) || spelling_.grounds.areQuantities) {
    return;
  }
  if (!isDeclared_ && column.profile) {
    codeScale_ = column.profile->scale;
    hasCodeHeader_ = meaningOfHeader(column.name) == HeaderMeaning::Code;
  } else if (type_ == Type::Integer) {
    codeScale_ = 0;
  }
}

void ColumnRule::applyOptions() {
  // An option that the spelling does not rest on was given afterwards, for the file in hand.
  Grounds& grounds = spelling_.grounds;
  const auto apply = [&](const auto& option, auto& part, std::optional<Basis>& basis) {
    if (option && (option != part || basis != Basis::Option)) {
      part = option;
      basis = Basis::Option;
      grounds.delimiters.clear();
      grounds.dateMarks.clear();
    }
  };
  if (isNumeric(type_)) {
    apply(options_->decimalSeparator, spelling_.decimalSeparator, grounds.decimalSeparator);
  } else {
    apply(options_->dateOrder, spelling_.dateOrder, grounds.dateOrder);
  }
}

void ColumnRule::trySpelling(const Spelling& spelling) {
  spelling_ = spelling;
  isOnTrial_ = true;
  codeScale_.reset();
  applyOptions();
}

void ColumnRule::meetFile(const FileShape& file) {
  delimiter_ = file.delimiter.value_or("");
  isOrderInDoubt_ = isSeparatorInDoubt_ = !spelling_.grounds.holdFor(file);
  // Any comma-separated file has a decimal dot until something points the other way.
  if (delimiter_ == "," && spelling_.decimalSeparator != DecimalSeparator::Comma &&
      (isSeparatorInDoubt_ || !spelling_.decimalSeparator)) {
    spelling_.decimalSeparator = DecimalSeparator::Dot;
    spelling_.grounds.decimalSeparator = Basis::Delimiter;
    isSeparatorInDoubt_ = false;
  }
  if (!hasTypedCells(file.format) && !file.hasNeedlessQuotes) {
    spelling_.bareMarkersAreNull = false;
  }
  if (hasTypedCells(file.format)) {
    codeScale_.reset();
  }
}

SureReading ColumnRule::sureReading() const {
  const bool readsMarks = !isSeparatorInDoubt_ && !(codeScale_ && hasCodeHeader_);
  return {.decimalSeparator = readsMarks ? spelling_.decimalSeparator : std::nullopt,
          .mostScale = codeScale_.value_or(INT32_MAX),
          .dateOrder = isOrderInDoubt_ ? std::nullopt : spelling_.dateOrder,
          .dateMarks = spelling_.grounds.dateMarks,
          .hasBareMarkers = spelling_.bareMarkersAreNull,
          .hasBareNull = spelling_.bareNullIsNull};
}

Fit ColumnRule::fits(Cell cell, Value& value) const {
  if (!isAlwaysNull(cell, *options_)) {
    // No marker reads as a typed value, so only text and JSON have to be asked first.
    const bool mayBeMarker = spelling_.bareMarkersAreNull || spelling_.bareNullIsNull ||
                             (type_ == Type::Json && cell.origin == Origin::JsonNumber);
    if (!(mayBeMarker && isMarkedNull(cell)) && check(cell, value) == Flaw::None) {
      return Fit::Value;
    }
    if (!isMarkedNull(cell)) {
      return Fit::Misfit;
    }
    hasBareMarker_ = true;
  }
  return dimensions_.nullable.value_or(true) ? Fit::Null : Fit::Misfit;
}

bool ColumnRule::isMarkedNull(Cell cell) const {
  if ((type_ == Type::String || type_ == Type::Binary) &&
      (!spelling_.bareMarkersAreNull || cell.origin == Origin::Quoted || hasBareText_)) {
    return spelling_.bareNullIsNull && cell.origin == Origin::Bare &&
           unpadded(cell.text) == kBareNull;
  }
  if (cell.text.empty()) {
    return cell.isCsv() && !spelling_.quotedEmptyIsText;
  }
  return (cell.isCsv() || cell.origin == Origin::JsonNumber) && options_->hasUsualNullMarkers() &&
         mayBeNull(findKeyword(unpadded(cell.text)));
}

ColumnRule::Flaw ColumnRule::check(Cell cell, Value& value) const {
  value.text = cell.text;
  switch (type_) {
    case Type::String:
      return checkText(cell);
    case Type::Binary:
      if (!isText(cell.origin)) {
        return Flaw::OtherType;
      }
      return isEncoded_ ? checkEncoded(cell, value) : Flaw::None;
    case Type::Boolean:
      return checkBoolean(unpadded(cell.text), value);
    case Type::Integer:
    case Type::Decimal:
    case Type::Float:
      return checkNumber(cell, value);
    case Type::Uuid:
      value.text = unpadded(cell.text);
      return isUuid(value.text) ? Flaw::None : Flaw::OtherType;
    case Type::Json:
    case Type::Object:
    case Type::Array:
      return isJsonOfType(cell, type_) ? Flaw::None : Flaw::OtherType;
    default:
      return checkDateTime(unpadded(cell.text), value);
  }
}

ColumnRule::Flaw ColumnRule::checkText(Cell cell) const {
  if (spelling_.bareMarkersAreNull && cell.origin == Origin::Bare) {
    // This file does not quote all text after all, so its bare markers are text too.
    if (hasBareMarker_) {
      return Flaw::BareAfterMarker;
    }
    hasBareText_ = true;
  }
  const auto isPast = [&](int64_t length) { return length > *dimensions_.maxLength; };
  const bool isTooLong = dimensions_.maxLength && isPast(std::ssize(cell.text)) &&
                         isPast(static_cast<int64_t>(characterCount(cell.text)));
  return isTooLong ? Flaw::TooLong : Flaw::None;
}

ColumnRule::Flaw ColumnRule::checkEncoded(Cell cell, Value& value) const {
  if (!readBytes(dimensions_.contentEncoding.value_or(ContentEncoding::None), cell, bytes_)) {
    return Flaw::NotEncoded;
  }
  value.bytes = bytes_;
  return std::ssize(bytes_) > dimensions_.maxLength.value_or(INT64_MAX) ? Flaw::TooManyBytes
                                                                        : Flaw::None;
}

ColumnRule::Flaw ColumnRule::checkBoolean(std::string_view text, Value& value) const {
  if (const auto keyword = findKeyword(text); keyword && isBoolean(*keyword)) {
    value.truth = isTrue(*keyword);
    return Flaw::None;
  }
  value.truth = text == "1";
  return isDeclared_ && (value.truth || text == "0") ? Flaw::None : Flaw::OtherType;
}

ColumnRule::Flaw ColumnRule::checkNumber(Cell cell, Value& value) const {
  const Number& number = value.number;
  value.nonFinite = {};
  if (cell.origin == Origin::JsonString && !isDeclared_) {
    return Flaw::OtherType;
  }
  if (const Flaw flaw = checkMarks(cell, value.number); flaw != Flaw::None) {
    const auto keyword = type_ == Type::Float ? findKeyword(unpadded(cell.text)) : std::nullopt;
    value.nonFinite = keyword ? nonFiniteName(*keyword) : std::string_view();
    return value.nonFinite.empty() ? flaw : Flaw::None;
  }
  if (const Flaw flaw = checkUnit(value); flaw != Flaw::None) {
    return flaw;
  }
  // Zeros in front of an amount are padding. Anywhere else they are part of a code.
  if (number.isZeroPadded && (type_ == Type::Integer || (!isDeclared_ && number.unit.empty()))) {
    return Flaw::LeadingZeros;
  }
  const Flaw asCode = codeScale_ && cell.isCsv() ? checkForCode(number) : Flaw::None;
  return asCode != Flaw::None ? asCode : checkDigits(number);
}

/// Sets the unit aside, or reads a percentage as a fraction.
ColumnRule::Flaw ColumnRule::checkUnit(Value& value) const {
  Number& number = value.number;
  if (number.hasLedgerSign && !isDeclared_ && !spelling_.unit && !spelling_.hasLedgerSigns) {
    return Flaw::OtherType;
  }
  if (number.unit.empty()) {
    return spelling_.unit && isProportion(*spelling_.unit) && !isOnTrial_ ? Flaw::LacksUnit
                                                                          : Flaw::None;
  }
  if (number.unit != spelling_.unit) {
    return Flaw::OtherUnit;
  }
  if (options_->percentAs == PercentAs::Fraction && isProportion(number.unit)) {
    scaleToFraction(number, bytes_);
    value.text = bytes_;
  }
  return Flaw::None;
}

/// Reads the number by the column's decimal separator.
ColumnRule::Flaw ColumnRule::checkMarks(Cell cell, Number& number) const {
  const std::string_view text = unpadded(cell.text);
  if (cell.origin == Origin::JsonNumber) {
    return readNumber(text, DecimalSeparator::Dot, number) ? Flaw::None : Flaw::OtherType;
  }
  const std::optional<DecimalSeparator> settled = spelling_.decimalSeparator;
  const DecimalSeparator separator = settled.value_or(DecimalSeparator::Dot);
  if (!readNumber(text, separator, number)) {
    if (!readNumber(text, otherThan(separator), number)) {
      return Flaw::OtherType;
    }
    return settled ? Flaw::OtherSeparator : Flaw::None;
  }
  if (!dependsOnSeparator(number)) {
    return Flaw::None;
  }
  // Whole numbers never showed a decimal mark, and `1.000` among them points against the guess.
  const bool opposesGuess = type_ == Type::Integer && !isDeclared_ && number.hasPoint &&
                            !isProved(spelling_.grounds.decimalSeparator.value_or(Basis::Option));
  return !settled || isSeparatorInDoubt_ || opposesGuess ? Flaw::UnsettledSeparator : Flaw::None;
}

/// Refuses what would have kept the column as text, had it been in the first file.
ColumnRule::Flaw ColumnRule::checkForCode(const Number& number) const {
  const int usualScale = codeScale_.value_or(0);
  const int scale = static_cast<int>(number.fraction.size());
  if (usualScale == 0 && (mayBeCode(number) || isPhoneLike(number))) {
    return Flaw::LooksLikeCode;
  }
  if (usualScale == 0 && isRoundedId(number)) {
    return Flaw::RoundedId;
  }
  const bool endsInZero = number.fraction.ends_with('0');
  if (hasCodeHeader_ && (endsInZero || scale != usualScale || number.hasPlus ||
                         number.groupMark != 0 || !number.exponent.empty())) {
    return Flaw::Respelled;
  }
  const bool mayBeNextVersion =
      usualScale > 0 && scale > usualScale && endsInZero &&
      mayBeVersion(number, spelling_.decimalSeparator.value_or(DecimalSeparator::Dot));
  return mayBeNextVersion ? Flaw::Respelled : Flaw::None;
}

ColumnRule::Flaw ColumnRule::checkDigits(const Number& number) const {
  const int bits = dimensions_.bits.value_or(64);
  const bool isUnsigned = dimensions_.isUnsigned.value_or(false);
  if (type_ == Type::Float) {
    return survivesFloat(number, bits) ? Flaw::None : Flaw::RoundedByFloat;
  }
  const bool isPlain = number.exponent.empty();
  if (type_ == Type::Integer) {
    // Ten bits hold three digits, which spares most values the exact test.
    const bool isSmall = isPlain && !number.hasPoint && !(isUnsigned && number.negative) &&
                         number.integerDigits * 10 <= (bits - 1) * 3;
    if (isSmall || fitsInteger(number, bits, isUnsigned)) {
      return Flaw::None;
    }
    return neededDigits(number).scale > 0 ? Flaw::HasFraction : Flaw::OutOfRange;
  }
  DigitCounts digits{number.integerDigits, static_cast<int>(number.fraction.size())};
  if (!isPlain || !dimensions_.scale || digits.scale > dimensions_.scale) {
    digits = neededDigits(number);
  }
  const int scale = dimensions_.scale.value_or(digits.scale);
  if (digits.scale > scale) {
    return Flaw::TooManyDecimals;
  }
  const bool overflows =
      dimensions_.precision && digits.integerDigits + scale > dimensions_.precision;
  return overflows ? Flaw::TooManyDigits : Flaw::None;
}

ColumnRule::Flaw ColumnRule::checkCompactDate(std::string_view text, Value& value) const {
  const bool isAllowed =
      type_ == Type::Date && (isDeclared_ ? !options_->dateFormat : spelling_.digitsAreDates);
  return isAllowed && readCompactDate(text, value.dateTime) ? Flaw::None : Flaw::OtherType;
}

ColumnRule::Flaw ColumnRule::checkDateTime(std::string_view text, Value& value) const {
  DateTimeReadings readings;
  if (!readDateTime(text, options_->twoDigitYearStart.value_or(kAnyCentury), readings)) {
    return checkCompactDate(text, value);
  }
  if ((readings.type == Type::Time) != (type_ == Type::Time) ||
      (readings.lacksDay && !spelling_.monthsAreDates)) {
    return Flaw::OtherType;
  }
  if (readings.hasShortYear && !options_->twoDigitYearStart) {
    return Flaw::ShortYear;
  }
  if (readings.dependsOnOrder() && (!spelling_.dateOrder || isOrderInDoubt_ ||
                                    !spelling_.grounds.holdForDateMark(readings.mark))) {
    return Flaw::UnsettledOrder;
  }
  const DateOrder order =
      spelling_.dateOrder.value_or(static_cast<DateOrder>(std::countr_zero(readings.orders)));
  if (!readings.allows(order)) {
    return Flaw::OtherOrder;
  }
  DateTime& dateTime = value.dateTime = readings.under(order);
  if (readings.type == Type::TimestampTz && type_ != Type::TimestampTz) {
    return Flaw::HasOffset;
  }
  if (readings.type != Type::TimestampTz && type_ == Type::TimestampTz) {
    if (!options_->assumedOffset) {
      return Flaw::LacksOffset;
    }
    dateTime.offsetMinutes = *options_->assumedOffset;
  }
  if (type_ == Type::Date && (readings.clock.seconds != 0 || dateTime.nanoseconds != 0)) {
    return Flaw::HasTime;
  }
  const int kept = dimensions_.fractionalDigits.value_or(kNanosecondDigits);
  if (dateTime.fractionalDigits > kept) {
    dateTime.fractionalDigits = kept;
    if (dateTime.nanoseconds % kPowersOfTen[kNanosecondDigits - kept] != 0) {
      return Flaw::TooFine;
    }
  }
  return Flaw::None;
}

}  // namespace typepivot
