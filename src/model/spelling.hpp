// How a column writes its values, and how we know. `1,125` and `01/02/2025` each have two readings.
// One of them is used only if it is proved or assumed. Otherwise it is left unset, and asked for.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/file_shape.hpp"
#include "model/json.hpp"

namespace typepivot {

enum class DateOrder : uint8_t { DayFirst, MonthFirst, YearFirst };
inline constexpr auto kDateOrderNames = std::to_array<std::string_view>({"dmy", "mdy", "ymd"});
inline constexpr std::array kDateOrders = {DateOrder::DayFirst, DateOrder::MonthFirst,
                                           DateOrder::YearFirst};

enum class DecimalSeparator : uint8_t { Dot, Comma };
inline constexpr auto kDecimalSeparatorNames = std::to_array<std::string_view>({".", ","});
inline constexpr std::array kDecimalSeparators = {DecimalSeparator::Dot, DecimalSeparator::Comma};

constexpr std::string_view nameOf(DateOrder order) {
  return kDateOrderNames[static_cast<size_t>(order)];
}
constexpr std::string_view nameOf(DecimalSeparator separator) {
  return kDecimalSeparatorNames[static_cast<size_t>(separator)];
}
/// For a cure's button, as in "Day first".
std::string_view labelOf(DateOrder order);
std::string_view labelOf(DecimalSeparator separator);

constexpr DecimalSeparator otherThan(DecimalSeparator separator) {
  return separator == DecimalSeparator::Dot ? DecimalSeparator::Comma : DecimalSeparator::Dot;
}

/// What a date order or a decimal separator rests on.
enum class Basis : uint8_t {
  Option,
  Contract,
  OwnValues,
  /// JSON's numbers have a dot.
  Format,
  OtherColumns,
  EarlierRows,
  /// A comma between cells makes the dot the likelier decimal mark.
  Delimiter,
  /// The schema is from a release that did not say.
  Unrecorded,
};
inline constexpr auto kBasisNames = std::to_array<std::string_view>(
    {"proved_by_option", "proved_by_contract", "proved_by_values", "proved_by_format",
     "assumed_from_other_columns", "assumed_from_earlier_rows", "assumed_from_delimiter",
     "assumed"});

constexpr bool isStated(Basis basis) { return basis == Basis::Option || basis == Basis::Contract; }
constexpr bool isProved(Basis basis) {
  return isStated(basis) || basis == Basis::OwnValues || basis == Basis::Format;
}

/// What a spelling rests on, and so how far it holds for the next file.
struct Grounds {
  std::optional<Basis> dateOrder;
  std::optional<Basis> decimalSeparator;
  /// Those of the files that it was settled for, with an empty one for JSON. Another delimiter
  /// means another program or locale, so the spelling says nothing of such a file.
  std::vector<std::string> delimiters;
  /// The marks between day, month and year in the dates that the order is for, as in `/`.
  std::string dateMarks;
  /// How many cells in another spelling the file had, which were accepted as misfits.
  uint64_t exceptions = 0;
  /// The numbers are known to be quantities, so a cell such as `+4930123456` is no code among them.
  bool areQuantities = false;

  bool operator==(const Grounds&) const = default;

  bool holdFor(const FileShape& file) const;
  bool holdForDateMark(char mark) const;
};

/// Where a part is unset, a value that depends on it does not fit.
struct Spelling {
  std::optional<DateOrder> dateOrder;
  std::optional<DecimalSeparator> decimalSeparator;
  /// The currency sign or unit that is set aside from each number.
  std::optional<std::string> unit;
  /// In a text column whose other values are all quoted, an unquoted `NA` is NULL.
  bool bareMarkersAreNull = false;
  /// The column has unquoted empty cells too, so `""` is not its way to write NULL.
  bool quotedEmptyIsText = false;
  /// A year and a month stand for the first day of that month.
  bool monthsAreDates = false;
  /// `20240128` is a date.
  bool digitsAreDates = false;
  /// `(2.25)` and `2.25-` are negative, as they are in any column with a unit.
  bool hasLedgerSigns = false;
  /// In a text column, an unquoted `NULL` is NULL, as the file's typed columns show.
  bool bareNullIsNull = false;
  Grounds grounds;

  bool operator==(const Spelling&) const = default;
};

/// Writes and reads the members `spelling` and `grounds` of `owner`.
void addSpelling(Json& owner, const Spelling& spelling);
std::optional<Spelling> findSpelling(JsonView owner);

}  // namespace typepivot
