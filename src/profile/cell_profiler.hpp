// Adds one cell of any form to a column's evidence.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "model/options.hpp"
#include "profile/evidence.hpp"
#include "value/cell.hpp"
#include "value/fits.hpp"
#include "value/short_number.hpp"
#include "value/words.hpp"

namespace typepivot {

/// Where cells come from. It is asked only about the few that are kept or measured.
class CellSource {
 public:
  virtual uint64_t line() const = 0;
  virtual std::string_view unescaped(Cell cell) { return cell.text; }

 protected:
  ~CellSource() = default;
};

/// What a cell adds to its column's counts.
struct CellCounts {
  /// Its form and its traits.
  FormSet forms;
  /// Its place in `Evidence::nullWords`, if it is such a word.
  std::optional<uint32_t> nullWord;
  bool isQuoted = false;

  bool operator==(const CellCounts&) const = default;
};

class CellProfiler {
 public:
  /// With `isDeclaredNumber`, numbers with any unit, padded numbers and JSON strings are measured
  /// as numbers.
  CellProfiler(Evidence& evidence, CellSource& source, const ValueOptions& options,
               bool isDeclaredNumber)
      : evidence_(evidence),
        source_(source),
        options_(options),
        hasNullValues_(!options.hasUsualNullMarkers()),
        isDeclaredNumber_(isDeclaredNumber) {}

  bool isDeclaredNumber() const { return isDeclaredNumber_; }

  /// An object's or array's children are not added.
  void add(const Cell& cell);

  /// Of the cell that was added last.
  const CellCounts& counts() const { return counts_; }

  /// Widens the ranges by a number or a date that a sieve has counted.
  void addExtreme(const Cell& cell);

  [[gnu::always_inline]] void note(Form form, const Cell& cell) {
    counts_.forms = counts_.forms | FormSet{form};
    if (evidence_.counts[static_cast<size_t>(form)]++ < samplesOf(form)) [[unlikely]] {
      keepSample(form, cell);
    }
  }

  void noteNul(const Cell& cell) {
    evidence_.hasNul = true;
    note(Form::NulCharacter, cell);
  }

 private:
  /// For a cell that is not empty.
  void recognise(const Cell& cell);
  void addShortNumber(const Cell& cell, const ShortNumber& number);
  std::optional<Form> keywordForm(const Cell& cell, const std::string_view& text) const;
  bool addDateTime(const Cell& cell, const std::string_view& text);
  bool addNumber(const Cell& cell, const std::string_view& text);
  void addCodeTraits(const Cell& cell, const Number& number, bool isDot);
  void addDotFraction(const Cell& cell, int32_t length, char lastDigit);
  void addReading(const Cell& cell, const Number& number, size_t separator);
  void measureNumber(const Cell& cell, const Number& number, size_t separator);
  void measureLength(const Cell& cell);
  void keepSample(Form form, const Cell& cell);
  KeptCell keptAs(Form form, const Cell& cell);

  Evidence& evidence_;
  CellSource& source_;
  const ValueOptions& options_;
  bool hasNullValues_;
  bool isDeclaredNumber_;
  CellCounts counts_;
};

}  // namespace typepivot
