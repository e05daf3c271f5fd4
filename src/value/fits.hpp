// The one test of whether a cell fits a column.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/options.hpp"
#include "model/schema.hpp"
#include "value/cell.hpp"
#include "value/date_time.hpp"
#include "value/header_words.hpp"
#include "value/number.hpp"

namespace typepivot {

enum class Fit : uint8_t { Null, Value, Misfit };

/// What a cell that fits holds. Only the part for the column's type is set.
struct Value {
  bool truth = false;
  Number number;
  /// For a float that is not a number: `NaN`, `Infinity` or `-Infinity`. Otherwise empty.
  std::string_view nonFinite;
  DateTime dateTime;
  /// For a string, uuid, binary, json, object or array.
  std::string_view text;
  /// For an encoded binary column: what the text stands for, until the rule checks another cell.
  std::string_view bytes;
};

/// Whether a cell is NULL in a column of any type.
inline bool isAlwaysNull(Cell cell, const ValueOptions& options) {
  if (options.nullValues && !isContainer(cell.origin) &&
      std::ranges::find(*options.nullValues, cell.text) != options.nullValues->end()) {
    return true;
  }
  if (cell.text.empty()) {
    return cell.origin == Origin::Bare || cell.origin == Origin::JsonNull ||
           options.emptyStringIsNull.value_or(false);
  }
  return cell.origin == Origin::JsonNull ||
         (cell.text[0] == '\\' && cell.origin == Origin::Bare && cell.text == "\\N");
}

/// What a faster path may take for granted without asking the rule.
struct SureReading {
  /// If unset, only whole digits are sure.
  std::optional<DecimalSeparator> decimalSeparator;
  int mostScale = INT32_MAX;
  /// If unset, only dates that start with their year are sure.
  std::optional<DateOrder> dateOrder;
  /// The order holds for dates with one of these marks, or with any if there are none.
  std::string dateMarks;
  /// In text, an unquoted null marker may be NULL, or just the word `NULL`.
  bool hasBareMarkers = false;
  bool hasBareNull = false;
};

/// A column's type, dimensions and spelling, ready to check the cells of one file with.
class ColumnRule {
 public:
  /// The file's options must outlive the rule. The column's own options win over them, and both
  /// over the column's spelling.
  ColumnRule(const Column& column, const ValueOptions& fileOptions);

  const ValueOptions& options() const { return *options_; }
  SureReading sureReading() const;

  /// Keeps of the spelling only what holds for this file, which may be a later one than it was
  /// settled for. Call it before the first cell.
  void meetFile(const FileShape& file);

  /// Checks by a spelling that is on trial while a file is profiled. What only the whole column can
  /// show, such as whether its numbers are codes, is then left to the caller.
  void trySpelling(const Spelling& spelling);

  /// A NULL in a column that is not nullable is a misfit. The members of an object and the items
  /// of an array have rules of their own, and are not checked here.
  Fit fits(Cell cell, Value& value) const;

  /// For a misfit, as in "has 3 digits after the point, and the column keeps 2".
  std::string whyNot(Cell cell) const;

  /// The error for a misfit that puts the column's other values in doubt, as `01/25/2025` does in a
  /// day-first column. No conflict policy may set such a cell aside. Ask once for each misfit.
  std::optional<Diagnostic> doubt(Cell cell, const std::string& path) const;

 private:
  enum class Flaw : uint8_t {
    None,
    OtherType,
    TooLong,
    NotEncoded,
    TooManyBytes,
    BareAfterMarker,
    LeadingZeros,
    LooksLikeCode,
    RoundedId,
    Respelled,
    OtherUnit,
    LacksUnit,
    OtherSeparator,
    UnsettledSeparator,
    HasFraction,
    OutOfRange,
    TooManyDecimals,
    TooManyDigits,
    RoundedByFloat,
    OtherOrder,
    UnsettledOrder,
    ShortYear,
    HasTime,
    HasOffset,
    LacksOffset,
    TooFine,
  };

  void applyOptions();
  bool isMarkedNull(Cell cell) const;
  Flaw check(Cell cell, Value& value) const;
  Flaw checkText(Cell cell) const;
  Flaw checkEncoded(Cell cell, Value& value) const;
  Flaw checkBoolean(std::string_view text, Value& value) const;
  Flaw checkNumber(Cell cell, Value& value) const;
  Flaw checkMarks(Cell cell, Number& number) const;
  Flaw checkUnit(Value& value) const;
  Flaw checkForCode(const Number& number) const;
  Flaw checkDigits(const Number& number) const;
  Flaw checkCompactDate(std::string_view text, Value& value) const;
  Flaw checkDateTime(std::string_view text, Value& value) const;
  std::string whyUnsettled() const;

  Type type_;
  Dimensions dimensions_;
  Spelling spelling_;
  const ValueOptions* options_;
  /// Holds the options of a column that has some of its own.
  std::shared_ptr<const ValueOptions> ownOptions_;
  bool isDeclared_;
  bool isEncoded_;
  bool isOnTrial_ = false;

  /// The scale that the column's numbers had, if they may be codes. Unset for quantities.
  std::optional<int> codeScale_;
  bool hasCodeHeader_ = false;

  /// The spelling was settled for another kind of file, so it reads no cell that has two readings.
  bool isSeparatorInDoubt_ = false;
  bool isOrderInDoubt_ = false;
  std::string delimiter_;

  /// What this file's cells have shown so far.
  mutable uint64_t exceptions_ = 0;
  mutable bool hasBareText_ = false;
  mutable bool hasBareMarker_ = false;
  /// What the last encoded cell, or the last percentage, stood for.
  mutable std::string bytes_;
};

}  // namespace typepivot
