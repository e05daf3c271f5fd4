// Most cells are written much as the loader wants them, and plainly fit. A shortcut sees that and
// copies the cell. It never refuses one: what it does not take goes to `ValueEncoder`.
#pragma once

#include <array>
#include <cstdint>

#include "convert/field.hpp"
#include "convert/load_format.hpp"
#include "model/options.hpp"

namespace typepivot {

struct Shortcut {
  /// An amount is a number with a unit, which only `CellMemo` can take off.
  enum class Syntax : uint8_t {
    None,
    Text,
    Number,
    Amount,
    Boolean,
    Uuid,
    Time,
    Date,
    Timestamp,
    UtcTimestamp
  };

  bool takesNumbers() const { return syntax == Syntax::Number || syntax == Syntax::Amount; }
  /// Whether one of the functions in shortcut_copy.hpp reads it.
  bool hasTypedSyntax() const {
    return syntax != Syntax::None && syntax != Syntax::Text && syntax != Syntax::Amount &&
           syntax != Syntax::Boolean;
  }

  Syntax syntax = Syntax::None;
  /// What such a value is in a JSON file.
  Origin jsonOrigin = Origin::JsonString;
  /// Whether what is copied goes in quotes, as a date does in JSON.
  bool isQuoted = false;
  bool isNullable = false;
  /// Whether the encoder writes a cell the same way each time, and need not see it again.
  bool isRepeatable = false;
  /// The column's options, if they list words for NULL.
  const ValueOptions* nullWords = nullptr;

  /// Text: whether an unquoted cell may be any null marker, or just `NULL`, and the size that
  /// surely fits.
  bool needsQuotedCell = false;
  bool hasBareNull = false;
  uint32_t maxBytes = 0;

  /// Numbers: the digits that surely fit. `scale` is also those of a fraction of a second.
  uint8_t integerDigits = 0;
  uint8_t scale = 0;
  uint8_t digits = 0;
  char point = '.';
  bool allowsMinus = false;
  /// A double also takes an exponent, and more digits if they survive.
  bool isDouble = false;

  /// Dates: the years that surely fit lie between these.
  uint16_t yearBefore = 0;
  uint16_t yearAfter = 0;
  bool writesOffset = false;
  /// The order of a date that ends with its year. `YearFirst` if there are none.
  DateOrder order = DateOrder::YearFirst;
  /// The marks between day, month and year that the order is known for.
  std::array<char, 3> dateMarks{};
};

/// The field's rule must have met the file.
Shortcut chooseShortcut(const Field& field, const LoadFormat& format, const FileShape& file);

}  // namespace typepivot
