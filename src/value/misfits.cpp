// The part of `ColumnRule` that says why a cell does not fit.
#include "model/text.hpp"
#include "value/binary_text.hpp"
#include "value/fits.hpp"

namespace typepivot {
namespace {

std::string kindOfFile(const std::string& delimiter) {
  return delimiter.empty() ? "JSON or a workbook"
                           : fill("a file with {} between its cells", shown(delimiter));
}

/// The answers to a cell that has two readings.
std::vector<Cure> curesForUnsettled(const std::string& path, bool isNumber) {
  std::vector<Cure> cures;
  const auto offer = [&](std::string_view key, auto choice) {
    cures.push_back(
        inferCure(std::string(labelOf(choice)), {"columns", path, key}, nameOf(choice)));
  };
  if (isNumber) {
    offer("decimalSeparator", DecimalSeparator::Dot);
    offer("decimalSeparator", DecimalSeparator::Comma);
  } else {
    offer("dateOrder", DateOrder::DayFirst);
    offer("dateOrder", DateOrder::MonthFirst);
  }
  return cures;
}

}  // namespace

std::string ColumnRule::whyNot(Cell cell) const {
  if (isAlwaysNull(cell, *options_) || isMarkedNull(cell)) {
    return "is NULL, and the column is not nullable";
  }
  Value value;
  const int bits = dimensions_.bits.value_or(64);
  switch (check(cell, value)) {
    case Flaw::TooLong:
      return fill("has {}, and the column holds {}",
                  counted(characterCount(cell.text), "character"),
                  dimensions_.maxLength.value_or(0));
    case Flaw::NotEncoded:
      return std::string(
          whyNotEncoded(dimensions_.contentEncoding.value_or(ContentEncoding::None)));
    case Flaw::TooManyBytes:
      return fill("has {}, and the column holds {}", counted(value.bytes.size(), "byte"),
                  dimensions_.maxLength.value_or(0));
    case Flaw::LeadingZeros:
      return "has leading zeros, which a number would lose";
    case Flaw::BareAfterMarker:
      return "is text with no quotes, so the unquoted words above it may not be NULL after all";
    case Flaw::LooksLikeCode:
      return "looks like a code or a phone number, which a number would not print back";
    case Flaw::RoundedId:
      return "looks like a long id that a spreadsheet has rounded";
    case Flaw::Respelled:
      return "may be a code or a version, which a number would not print back the same";
    case Flaw::LacksUnit:
      return fill("has no {}, and the column's other numbers do",
                  shown(spelling_.unit.value_or("")));
    case Flaw::OtherUnit:
      return fill("has the unit {}, which the column does not", shown(value.number.unit));
    case Flaw::OtherSeparator:
      return checkDigits(value.number) == Flaw::HasFraction
                 ? "is not a whole number, and its decimal separator is new to the column"
                 : "has another decimal separator than the column";
    case Flaw::UnsettledSeparator:
      return "could have a decimal or a grouping mark" + whyUnsettled();
    case Flaw::HasFraction:
      return "is not a whole number";
    case Flaw::OutOfRange:
      return fill("is outside the range of {} {}-bit integer",
                  dimensions_.isUnsigned.value_or(false) ? "an unsigned" : "a signed", bits);
    case Flaw::TooManyDecimals:
      return fill("has {} after the point, and the column keeps {}",
                  counted(neededDigits(value.number).scale, "digit"),
                  dimensions_.scale.value_or(0));
    case Flaw::TooManyDigits:
      return fill("is too large for a precision of {}", dimensions_.precision.value_or(0));
    case Flaw::RoundedByFloat:
      return fill("would be rounded by a {}-bit float", bits);
    case Flaw::OtherOrder:
      return "is not a date in the column's order of day, month and year";
    case Flaw::UnsettledOrder:
      return "could have the day or the month first" + whyUnsettled();
    case Flaw::ShortYear:
      return "has a two-digit year, and nothing gives its century";
    case Flaw::HasTime:
      return "has a time of day, which a date would lose";
    case Flaw::HasOffset:
      return fill("has a UTC offset, which a {} would lose", nameOf(type_));
    case Flaw::LacksOffset:
      return "has no UTC offset";
    case Flaw::TooFine:
      return fill("has more than {} in its fraction of a second",
                  counted(dimensions_.fractionalDigits.value_or(0), "digit"));
    default:
      return fill("is not a valid {}", nameOf(type_));
  }
}

std::string ColumnRule::whyUnsettled() const {
  const Grounds& grounds = spelling_.grounds;
  const bool isOtherFile = isNumeric(type_) ? isSeparatorInDoubt_ : isOrderInDoubt_;
  if (isOtherFile) {
    return fill(": the column was planned from {}, and this is {}",
                kindOfFile(grounds.delimiters.front()), kindOfFile(delimiter_));
  }
  return isTemporal(type_) && spelling_.dateOrder
             ? ": the column's earlier dates were laid out in another way"
             : ", and the column's earlier values did not show which";
}

std::optional<Diagnostic> ColumnRule::doubt(Cell cell, const std::string& path) const {
  if (isAlwaysNull(cell, *options_) || isMarkedNull(cell)) {
    return std::nullopt;
  }
  Value value;
  const Flaw flaw = check(cell, value);
  // An amount is no number of this column's in any spelling.
  if (isNumeric(type_) && !value.number.unit.empty() && value.number.unit != spelling_.unit) {
    return std::nullopt;
  }
  const bool isOtherSpelling = flaw == Flaw::OtherSeparator || flaw == Flaw::OtherOrder;
  const bool contradicts = isOtherSpelling && ++exceptions_ > spelling_.grounds.exceptions;
  const bool isUnsettled = flaw == Flaw::UnsettledSeparator || flaw == Flaw::UnsettledOrder;
  if (!contradicts && !isUnsettled && flaw != Flaw::BareAfterMarker) {
    return std::nullopt;
  }
  Diagnostic conflict{
      .code = Code::SpellingConflict,
      .message = fill("Column {}: {} {}.{}", shown(path), shown(cell.text), whyNot(cell),
                      contradicts ? " The column's other values may be misread too." : ""),
      .column = path,
      .hint =
          "Plan again from this file, with this plan as the existing table, so that the file "
          "is read in its own spelling."};
  // Where the plan has a reading, one for this file alone must not replace it.
  const bool hasReading =
      isNumeric(type_) ? spelling_.decimalSeparator.has_value() : spelling_.dateOrder.has_value();
  if (isUnsettled && !hasReading) {
    conflict.hint = "Say how the column is written, and plan again.";
    conflict.cures = curesForUnsettled(path, isNumeric(type_));
  }
  return conflict;
}

}  // namespace typepivot
