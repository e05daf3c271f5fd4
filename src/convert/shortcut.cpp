#include "convert/shortcut.hpp"

#include <algorithm>
#include <utility>

#include "model/limits.hpp"
#include "value/short_number.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

using Syntax = Shortcut::Syntax;

/// The most digits that a number's shortcut looks at.
constexpr int kMostDigits = 29;
constexpr int64_t kSecondsPerMeanYear = 31556952;

void limitDigits(Shortcut& shortcut, int integerDigits, int scale) {
  shortcut.integerDigits = std::clamp<int>(integerDigits, 0, shortcut.integerDigits);
  shortcut.scale = std::clamp<int>(scale, 0, shortcut.scale);
}

void limitToType(Shortcut& shortcut, Type type, std::optional<int> bits, bool isUnsigned) {
  if (type == Type::Integer) {
    limitDigits(shortcut, safeDigits(bits), 0);
  } else if (type == Type::Float && bits == 32) {
    limitDigits(shortcut, 3, 3);
  }
  shortcut.allowsMinus = shortcut.allowsMinus && !isUnsigned;
}

void prepareNumber(Shortcut& shortcut, const Field& field, const LoadFormat& format,
                   const SureReading& reading) {
  const Column& column = field.column;
  const Storage& storage = field.storage;
  shortcut.syntax = column.spelling().unit ? Syntax::Amount : Syntax::Number;
  shortcut.jsonOrigin = Origin::JsonNumber;
  shortcut.integerDigits = kMostDigits;
  shortcut.scale = reading.decimalSeparator ? std::min(reading.mostScale, kMostDigits) : 0;
  shortcut.point = reading.decimalSeparator == DecimalSeparator::Comma ? ',' : '.';
  shortcut.allowsMinus = true;
  limitToType(shortcut, column.type, column.bits, column.isUnsigned.value_or(false));
  limitToType(shortcut, storage.type, storage.bits, storage.isUnsigned);
  if (column.precision || column.scale) {
    const int scale = column.scale.value_or(0);
    limitDigits(shortcut, column.precision.value_or(INT32_MAX) - scale, scale);
  }
  limitDigits(shortcut, storage.mostIntegerDigits(), storage.mostScale());

  const bool hasFloat = column.type == Type::Float || storage.type == Type::Float;
  const int most = hasFloat || format.quoteLongIntegers ? kDigitsOfDouble : kMostDigits;
  shortcut.digits = std::min(most, storage.precision.value_or(most));
  shortcut.isDouble = column.type == Type::Float && column.bits.value_or(64) == 64 &&
                      storage.type == Type::Float && storage.bits.value_or(64) == 64;
}

void prepareDateTime(Shortcut& shortcut, const Field& field, const LoadFormat& format,
                     const SureReading& reading) {
  const Storage& storage = field.storage;
  const Type type = field.column.type;
  if (type == Type::Date) {
    shortcut.syntax = Syntax::Date;
  } else if (type == Type::Time) {
    shortcut.syntax = Syntax::Time;
  } else {
    shortcut.syntax = type == Type::Timestamp ? Syntax::Timestamp : Syntax::UtcTimestamp;
  }
  shortcut.scale =
      std::min(field.column.fractionalDigits.value_or(9), storage.fractionalDigits.value_or(9));
  // A year's margin makes up for the rough length of a year.
  shortcut.yearBefore = 1971 + (storage.minSeconds / kSecondsPerMeanYear);
  shortcut.yearAfter = 1969 + (storage.maxSeconds / kSecondsPerMeanYear);
  shortcut.writesOffset =
      type == Type::TimestampTz && storage.type != Type::Timestamp && writesOffset(format, storage);
  shortcut.order = reading.dateOrder.value_or(DateOrder::YearFirst);
  shortcut.dateMarks = {'/', '.', '-'};
  for (char& mark : shortcut.dateMarks) {
    const bool isKnown =
        reading.dateMarks.empty() || reading.dateMarks.find(mark) != std::string::npos;
    mark = isKnown ? mark : '\0';
  }
}

}  // namespace

Shortcut chooseShortcut(const Field& field, const LoadFormat& format, const FileShape& file) {
  const Column& column = field.column;
  const Storage& storage = field.storage;
  const ValueOptions& options = field.rule.options();
  SureReading reading = field.rule.sureReading();
  if (isJson(file.format)) {
    // Only JSON's own numbers take the shortcut, and they have a dot in any column.
    reading.decimalSeparator = DecimalSeparator::Dot;
  }
  const bool isJsonl = format.output == OutputFormat::Jsonl;
  const int64_t maxBytes =
      std::min({column.maxLength.value_or(kMaxRecordBytes),
                storage.maxLength.value_or(kMaxRecordBytes), storage.maxBytes.value_or(INT32_MAX)});
  // No value that a shortcut copies, other than text, is longer than a uuid.
  const bool isInText =
      storage.type == Type::String && std::cmp_greater_equal(maxBytes, kUuidLength);
  const bool isInOwnType = storage.type == column.type;

  Shortcut shortcut{
      .isQuoted = isJsonl,
      .isNullable = column.isNullable(),
      // A rule counts malformed cells, and a bare `NULL` can make it refuse bare text.
      .isRepeatable = !field.keepsMalformedText && !(reading.hasBareMarkers && reading.hasBareNull),
      .nullWords = options.nullValues ? &options : nullptr};
  if (storage.limits.isBinding()) {
    return shortcut;
  }
  if (column.type == Type::String && isInOwnType && !storage.has(Trait::AsciiOnly) &&
      !storage.loaderDropsBlanks) {
    shortcut.syntax = Syntax::Text;
    shortcut.needsQuotedCell = reading.hasBareMarkers;
    shortcut.hasBareNull = reading.hasBareNull;
    shortcut.maxBytes = static_cast<uint32_t>(maxBytes);
  } else if (isNumeric(column.type) && (isNumeric(storage.type) || isInText)) {
    prepareNumber(shortcut, field, format, reading);
    shortcut.isQuoted = isJsonl && (isInText || quotesEveryNumber(format, storage));
  } else if (column.type == Type::Boolean && isInOwnType) {
    shortcut.syntax = Syntax::Boolean;
    shortcut.jsonOrigin = Origin::JsonBoolean;
  } else if (column.type == Type::Uuid && (isInOwnType || isInText)) {
    shortcut.syntax = Syntax::Uuid;
  } else if (isTemporal(column.type) && field.zone == nullptr && !field.keepsText &&
             (isInOwnType || isInText ||
              (column.type == Type::TimestampTz && storage.type == Type::Timestamp))) {
    prepareDateTime(shortcut, field, format, reading);
  }
  return shortcut;
}

}  // namespace typepivot
