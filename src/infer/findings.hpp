// The words for what inference finds: each column's reason, its warnings, and conflicts. Each cure
// is for that one column.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "infer/candidate.hpp"
#include "infer/lookalikes.hpp"
#include "infer/reading.hpp"
#include "model/diagnostic.hpp"
#include "model/schema.hpp"

namespace typepivot {

class Findings {
 public:
  /// `path` is the column's name, after those of the columns that hold it. For a member, `owner`
  /// is the name of the table's column that it is in. A table that `isFixed` never changes, so no
  /// cure may ask for that.
  Findings(std::string path, const Evidence& evidence, Warnings& warnings,
           std::optional<std::string_view> owner = std::nullopt, bool isFixed = false);

  // Each of these asks about a column that stays text meanwhile, and returns the reason why.
  // They are in questions.cpp.

  /// Asks if values of this type depend on a reading that is in doubt. Throws if the doubt is about
  /// a table's earlier rows, since that table's column cannot stay text.
  std::optional<std::string> askForReading(Type type, const Reading& reading);
  std::string askAboutLookalike(Type type, const Lookalike& lookalike);
  /// For a column whose values are all dates or amounts, but for one thing.
  std::optional<std::string> askIfAlmostTyped(const std::optional<Candidate>& likely);
  std::string askAboutMixedValues(const Candidate& likely, const Reading& reading, Type landedAs);

  /// Reports a reading that is not proved, if a value depends on it.
  void warnIfAssumed(Type type, const Reading& reading);
  /// A cure for each reading of the column's ambiguous cells, with the likeliest first.
  std::vector<Cure> curesForReading(Type type, const Reading& reading) const;

  /// For numbers that may count from 1970, or be a spreadsheet's dates. It is in date_cures.cpp.
  void warnIfCountsAreDates(Type type, const Reading& reading);
  /// Throws if the table's earlier rows had another currency, or read their percentages otherwise.
  void requireSameUnit(const Column& column, const Column& earlier) const;

  void warnOfEarlierType(Type type);
  void warnOfMisfits(const Column& column, ConflictPolicy policy);
  void warnOfBrokenContract(const KeptCell& misfit, const Column& declared);
  /// What a typed column reads in a way that its owner should know of.
  void warnOfReadings(const Column& column, const Candidate& chosen);
  void warnOfRespelledCode(Type type, const KeptCell& code);
  void warnOfLowConfidence(const Column& column, double threshold);
  void warnOfDuplicateKeys();
  void warnOfAbsence(std::optional<std::string_view> nearestColumn);

  [[noreturn]] void failForOpenScale(int precision, const Profile& profile) const;
  Diagnostic conflict(const KeptCell& misfit, const Column& declared) const;
  /// For cells that contradict the spelling that a contract keeps.
  Diagnostic contradiction(Type type, const Reading& reading) const;

 private:
  /// `message` goes on from the column's name.
  Diagnostic describe(Code code, const std::string& message, const KeptCell* sample,
                      std::string hint, std::vector<Cure> cures = {}) const;
  void warn(Code code, const std::string& message, const KeptCell* sample, std::string hint,
            std::vector<Cure> cures = {});

  /// Sets this column's entry in the option `columns`.
  Cure cure(std::string label, const Json& entry) const;
  bool needsOtherTable(const Cure& cure) const;
  Cure cureAsType(Type type) const;
  Cure cureByMoving(Json entry) const;
  std::string whereMisfitsMove() const;
  std::vector<Cure> curesToHold(const Column& declared) const;
  std::optional<Cure> cureAsNull(const Candidate& likely) const;
  std::string askAboutAmounts(FormSet odd);
  void warnOfSpreadsheetErrors(Type type, FormSet nullForms);

  // Each reads such a text as a date, and there are none if it has another form. They are in
  // date_cures.cpp.
  std::vector<Cure> curesForCount(std::string_view text, Type wanted) const;
  std::vector<Cure> curesForZone(std::string_view text) const;
  std::vector<Cure> curesForCentury() const;
  /// Those that supply what a misfit of a declared date or timestamp leaves unsaid.
  std::vector<Cure> curesForDate(std::string_view text, uint64_t line, Type declared) const;

  std::string path_;
  std::optional<std::string_view> owner_;
  bool isFixed_;
  const Evidence& evidence_;
  Warnings& warnings_;
};

/// As in `"1,5" on line 4`.
std::string placeOf(const KeptCell* sample);
/// Rounded down, so that one misfit never shows as 100%.
std::string percent(double share);
/// As in "whole numbers".
std::string_view pluralOf(Type type);

std::string reasonForType(Type type, const Candidate& chosen);
/// A sentence that names and counts the words with these forms, after a space. Empty if there are
/// none.
std::string reasonForNulls(const Evidence& evidence, FormSet nullForms);

}  // namespace typepivot
