#include "declare/kept_reading.hpp"

#include <algorithm>

#include "value/words.hpp"

namespace typepivot {
namespace {

std::optional<Spelling> spellingToKeep(const Column& column) {
  const Spelling own = column.spelling();
  Spelling kept{.dateOrder = own.dateOrder, .grounds = own.grounds};
  kept.grounds.areQuantities = false;
  // JSON and comma-separated files have a decimal dot unless they show otherwise.
  const bool isUsual =
      own.decimalSeparator == DecimalSeparator::Dot && own.grounds.exceptions == 0 &&
      !isStated(own.grounds.decimalSeparator.value_or(Basis::Unrecorded)) &&
      std::ranges::all_of(own.grounds.delimiters, [](const std::string& delimiter) {
        return delimiter.empty() || delimiter == ",";
      });
  kept.decimalSeparator = isUsual ? std::nullopt : own.decimalSeparator;
  const std::string unit = own.unit.value_or("");
  kept.unit = isProportion(unit) || isCurrency(unit) ? own.unit : std::nullopt;
  return kept.dateOrder || kept.decimalSeparator || kept.unit ? std::optional(kept) : std::nullopt;
}

}  // namespace

KeptReading readingToKeep(const Column& column, const ValueOptions& fileOptions) {
  KeptReading kept{column.options, spellingToKeep(column)};
  ValueOptions& values = kept.options.values;
  values.fillFrom(fileOptions);
  if (values.dateFormat && isTemporal(column.type)) {
    // The format gives the order.
    kept.spelling.reset();
  }
  // A spelling says which files it holds for, and an option would hold for all.
  if (kept.spelling || !isTemporal(column.type)) {
    values.dateOrder.reset();
  }
  if (kept.spelling || !isNumeric(column.type)) {
    values.decimalSeparator.reset();
  }
  if (!isTemporal(column.type)) {
    values.twoDigitYearStart.reset();
  }
  if (column.type != Type::TimestampTz) {
    values.assumedOffset.reset();
  }
  return kept;
}

Json toJson(const KeptReading& reading) {
  Json json = toJson(reading.options);
  if (reading.spelling) {
    addSpelling(json, *reading.spelling);
  }
  return json;
}

void applyKeptReading(JsonView json, Column& column) {
  column.options.fillFrom(readReadingOptions(json));
  column.keptSpelling = findSpelling(json);
}

}  // namespace typepivot
