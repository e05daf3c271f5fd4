// All that is kept about a column's cells. Its size is fixed, and the evidence of two parts of a
// file merges into exactly that of the whole.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "model/limits.hpp"
#include "model/profile.hpp"
#include "profile/form.hpp"
#include "value/number.hpp"
#include "value/short_number.hpp"

namespace typepivot {

struct KeptCell {
  Form form = Form::Text;
  uint64_t line = 0;
  /// Cut short if it is long.
  std::string text;
  /// Why it is a misfit.
  std::string flaw;
};

/// A word that may stand for NULL, and how often the column has it.
struct NullWord {
  Form form = Form::BareMarker;
  std::string text;
  uint64_t count = 0;
};

template <class T>
struct Range {
  T min = std::numeric_limits<T>::max();
  T max = std::numeric_limits<T>::lowest();

  bool isEmpty() const { return min > max; }

  void add(T value) {
    if (value < min) [[unlikely]] {
      min = value;
    }
    if (value > max) [[unlikely]] {
      max = value;
    }
  }

  void merge(const Range& other) {
    min = std::min(min, other.min);
    max = std::max(max, other.max);
  }
};

template <class T>
void raise(T& most, T value) {
  if (value > most) [[unlikely]] {
    most = value;
  }
}

/// The bits that the values of a range need, apart from a sign.
inline int valueBits(const Range<int64_t>& range) {
  const auto widthOf = [](int64_t value) {
    return std::bit_width(static_cast<uint64_t>(value < 0 ? ~value : value));
  };
  return std::max(widthOf(range.min), widthOf(range.max));
}

/// Zero has none.
int32_t digitsOf(int64_t value);

struct NumberEvidence {
  /// Of the numbers with no point that 64 bits hold, and of all others.
  Range<int64_t> wholes;
  Range<double> others;
  /// Of the others.
  int32_t integerDigits = 0;
  int32_t scale = 0;
  bool isRoundedByDouble = false;

  [[gnu::always_inline]] void add(const ShortNumber& number) {
    if (number.digits >= kPowersOfTen[kDigitsOfDouble] && !isRoundedByDouble) {
      isRoundedByDouble = !survivesFloat(number.digits, -static_cast<int>(number.scale), 64);
    }
    if (number.mark == 0) {
      wholes.add(number.value());
      return;
    }
    const auto one = static_cast<int64_t>(kPowersOfTen[number.scale]);
    others.add(static_cast<double>(number.value()) / static_cast<double>(one));
    raise(scale, static_cast<int32_t>(number.scale));
    raise(integerDigits, static_cast<int32_t>(number.wholeLength) -
                             (static_cast<int64_t>(number.digits) < one ? 1 : 0));
  }

  void merge(const NumberEvidence& other);
  bool hasNegative() const { return wholes.min < 0 || others.min < 0; }
  int32_t mostIntegerDigits() const;
};

/// The lengths of the fractions after a dot. As numbers `3.1` and `3.10` are one value, so a column
/// that has a zero at the end of a longer fraction may hold versions.
struct DotFractions {
  int32_t shortest = kMaxDigits;
  int32_t longestWithLastZero = 0;
  /// The first cell of that length that ends in a zero.
  KeptCell lastZero;

  /// Whether such a fraction adds nothing, so that a sieve may take it.
  [[gnu::always_inline]] bool knows(int32_t length, char lastDigit) const {
    return length >= shortest && (length <= longestWithLastZero || lastDigit != '0');
  }
};

struct Evidence {
  /// Values that read the same in every spelling have this place in `numbers` or `dates`.
  static constexpr size_t kAnySeparator = kDecimalSeparators.size();
  static constexpr size_t kAnyOrder = kDateOrders.size();

  uint32_t maxLength = 0;
  uint32_t maxBytes = 0;
  /// Quoted CSV cells and JSON strings, other than those that are always NULL.
  uint64_t quoted = 0;
  std::array<uint64_t, kForms> counts{};
  std::array<NumberEvidence, kAnySeparator + 1> numbers;
  /// In seconds since 1970, in UTC where there was an offset.
  std::array<Range<int64_t>, kAnyOrder + 1> dates;
  Range<int64_t> times;
  int32_t fractionalDigits = 0;
  /// The most digits of any number inside an object or array that is not profiled member by member.
  int32_t innerIntegerDigits = 0;
  int32_t innerScale = 0;
  bool hasNul = false;
  /// That of the first amount.
  std::string unit;
  /// In the order of the file.
  std::vector<KeptCell> samples;
  std::vector<NullWord> nullWords;
  DotFractions dotFractions;

  uint64_t count(Form form) const { return counts[static_cast<size_t>(form)]; }
  void add(Form form, uint64_t cells) { counts[static_cast<size_t>(form)] += cells; }
  /// Returns the word's place in `nullWords`.
  size_t addNullWord(Form form, std::string_view text, uint64_t cells);

  /// How many cells are an unquoted `NULL`.
  uint64_t bareNulls() const;

  uint64_t count(FormSet forms) const;
  bool has(FormSet forms) const { return count(forms) > 0; }
  /// The first few kept cells that have one of these forms, in the order of the file.
  std::vector<const KeptCell*> firstSamples(FormSet forms) const;
  /// Null if there is none.
  const KeptCell* firstSample(FormSet forms) const;
  /// Whether no more cells with these forms need to be kept.
  bool hasSamplesOf(FormSet forms) const;
  uint64_t dateCount() const {
    return count(Form::Date) + count(Form::Timestamp) + count(Form::TimestampTz);
  }
  uint64_t cells() const { return count(kCellForms); }

  NumberEvidence& numbersOnlyWith(DecimalSeparator separator) {
    return numbers[static_cast<size_t>(separator)];
  }
  /// Those whose mark is a point under `separator`, and those whose mark then groups thousands.
  bool hasFractionsWith(DecimalSeparator separator) const {
    return !numbers[static_cast<size_t>(separator)].others.isEmpty();
  }
  bool hasThousandsWith(DecimalSeparator separator) const {
    return !numbers[static_cast<size_t>(separator)].wholes.isEmpty();
  }

  /// What the numbers or dates are in one spelling, or in any if none is given.
  NumberEvidence numbersWith(std::optional<DecimalSeparator> separator) const;
  Range<int64_t> datesIn(std::optional<DateOrder> order) const;

  /// Adds the evidence of the part that follows. Its lines move by `lineShift`.
  void merge(const Evidence& later, int64_t lineShift);
};

}  // namespace typepivot
