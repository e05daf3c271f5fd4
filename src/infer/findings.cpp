#include "infer/findings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/text.hpp"
#include "value/words.hpp"

namespace typepivot {

using enum Form;

std::string placeOf(const KeptCell* sample) {
  return sample == nullptr ? "a value" : fill("{} on line {}", shown(sample->text), sample->line);
}

std::string percent(double share) {
  const auto tenths = static_cast<int>(std::floor((share * 1000) + 1e-9));
  return tenths % 10 == 0 ? fill("{}%", tenths / 10) : fill("{}.{}%", tenths / 10, tenths % 10);
}

std::string_view pluralOf(Type type) {
  constexpr auto kPlurals = std::to_array<std::string_view>(
      {"booleans", "whole numbers", "fixed-point numbers", "floating-point numbers", "text",
       "UUIDs", "bytes", "dates", "times of day", "timestamps with no offset",
       "timestamps with an offset", "JSON", "objects", "arrays"});
  static_assert(kPlurals.size() == kTypeNames.size());
  return kPlurals[static_cast<size_t>(type)];
}

std::string reasonForType(Type type, const Candidate& chosen) {
  return chosen.misfits == 0
             ? fill("All values are {}.", pluralOf(type))
             : fill("{} of the values are {}.", percent(chosen.share()), pluralOf(type));
}

std::string reasonForNulls(const Evidence& evidence, FormSet nullForms) {
  std::vector<NullWord> words;
  for (const NullWord& word : evidence.nullWords) {
    if (!nullForms.has(word.form)) {
      continue;
    }
    // The evidence counts a word with quotes and without apart.
    if (const auto same = std::ranges::find(words, word.text, &NullWord::text);
        same != words.end()) {
      same->count += word.count;
    } else {
      words.push_back(word);
    }
  }
  std::string reason;
  for (const NullWord& word : words) {
    reason += fill(reason.empty() ? " {} is read as NULL in {}" : ", {} in {}",
                   shown(word.text.empty() ? " " : word.text), counted(word.count, "cell"));
  }
  return reason.empty() ? reason : reason + ".";
}

Findings::Findings(std::string path, const Evidence& evidence, Warnings& warnings,
                   std::optional<std::string_view> owner, bool isFixed)
    : path_(std::move(path)),
      owner_(owner),
      isFixed_(isFixed),
      evidence_(evidence),
      warnings_(warnings) {}

bool Findings::needsOtherTable(const Cure& cure) const {
  const JsonView entry = cure.options.view(Code::InternalError).at("columns").at(path_);
  const auto type = entry.findText("type");
  return type == nameOf(Type::String) || type == nameOf(Type::Json) || entry.find("precision") ||
         entry.findText("conflictPolicy") == "variant_column";
}

Diagnostic Findings::describe(Code code, const std::string& message, const KeptCell* sample,
                              std::string hint, std::vector<Cure> cures) const {
  if (isFixed_) {
    std::erase_if(cures, [this](const Cure& cure) { return needsOtherTable(cure); });
  }
  return {.code = code,
          .message = fill("Column {} {}", shown(path_), message),
          .column = path_,
          .line = sample != nullptr ? std::optional(sample->line) : std::nullopt,
          .hint = std::move(hint),
          .cures = std::move(cures)};
}

void Findings::warn(Code code, const std::string& message, const KeptCell* sample, std::string hint,
                    std::vector<Cure> cures) {
  warnings_.add(describe(code, message, sample, std::move(hint), std::move(cures)));
}

Cure Findings::cure(std::string label, const Json& entry) const {
  return inferCure(std::move(label), {"columns", path_}, entry);
}

Cure Findings::cureAsType(Type type) const {
  const bool keeps = type == Type::String || type == Type::Json;
  return cure(keeps ? fill("Keep it as {}", pluralOf(type))
                    : fill("Read them as {}", isNumeric(type) ? "numbers" : pluralOf(type)),
              Json::object().add("type", nameOf(type)));
}

/// Only a whole column has a variant column, so a member's misfit takes the rest with it.
Cure Findings::cureByMoving(Json entry) const {
  entry.add("conflictPolicy", "variant_column");
  return cure(owner_ ? fill("Move the whole of {} to an extra column in those rows", shown(*owner_))
                     : "Keep those values in an extra column",
              entry);
}

std::string Findings::whereMisfitsMove() const {
  const std::string variant = shown(fill("{}{}", kVariantPrefix, owner_.value_or(path_)));
  if (isFixed_) {
    return fill("Unless the table has the column {}, their rows will be set aside.", variant);
  }
  return owner_ ? fill(
                      "In those rows the whole column's value will be moved to {}, and {} will be "
                      "NULL.",
                      variant, shown(*owner_))
                : fill("They will be moved to {}.", variant);
}

/// The cure that makes room for every cell, if one can be known to.
std::vector<Cure> Findings::curesToHold(const Column& declared) const {
  if (declared.type == Type::String && declared.maxLength) {
    return {};
  }
  Json entry = Json::object();
  entry.add("type", nameOf(Type::String));
  if (!declared.isNullable()) {
    entry.add("nullable", true);
  }
  return {cure(declared.type == Type::String ? "Allow missing values" : "Keep it as text", entry)};
}

void Findings::warnOfEarlierType(Type type) {
  warn(Code::ReadLikeEarlierRows,
       fill("is read as {}, as the table's earlier rows were, since this file leaves that open.",
            pluralOf(type)),
       nullptr, "Check that this file means the same by them.", {cureAsType(type)});
}

void Findings::warnOfMisfits(const Column& column, ConflictPolicy policy) {
  if (!column.profile || column.profile->misfits == 0) {
    return;
  }
  const Profile& profile = *column.profile;
  std::optional<KeptCell> sample;
  if (!profile.firstMisfits.empty()) {
    sample = {.line = profile.firstMisfits[0].line, .text = profile.firstMisfits[0].value};
  }
  const KeptCell* firstMisfit = sample ? &*sample : nullptr;
  // Only a declared column's misfits can be most of its values, and so tell how it is written.
  std::vector<Cure> cures;
  for (const Misfit& misfit : profile.firstMisfits) {
    if (cures.empty() && column.decidedBy != DecidedBy::Sample) {
      cures = curesForDate(misfit.value, misfit.line, column.type);
    }
  }
  for (Cure& wider : curesToHold(column)) {
    cures.push_back(std::move(wider));
  }
  warn(Code::MisfitValues,
       fill("is {}, which {} cannot be. The first is {}.", nameOf(column.type),
            counted(profile.misfits, "value"), placeOf(firstMisfit)),
       firstMisfit,
       policy == ConflictPolicy::VariantColumn ? whereMisfitsMove()
                                               : "Their rows will be set aside.",
       std::move(cures));
}

void Findings::warnOfBrokenContract(const KeptCell& misfit, const Column& declared) {
  warn(Code::ContractBroken,
       fill("is declared {}, but lands as text: {} {}.", nameOf(declared.type), placeOf(&misfit),
            misfit.flaw),
       &misfit, "Mend the value, or change the contract.", conflict(misfit, declared).cures);
}

void Findings::warnOfReadings(const Column& column, const Candidate& chosen) {
  if (chosen.nullForms.has(EmptyString) && evidence_.has({EmptyString})) {
    warn(Code::EmptyStringAsNull,
         fill("is {}, so its quoted empty cells are read as NULL.", nameOf(column.type)),
         evidence_.firstSample({EmptyString}), "Only a column of text can hold an empty string.",
         {cure("They are missing values", Json::object().add("emptyStringIsNull", true)),
          cureAsType(Type::String)});
  }
  if (isTemporal(column.type) && chosen.valueForms.has(Month) && evidence_.has({Month})) {
    const KeptCell* sample = evidence_.firstSample({Month});
    warn(Code::YearMonth,
         fill("holds months, such as {}. Each is read as its first day.", placeOf(sample)), sample,
         "As text they would stay as they are written.", {cureAsType(Type::String)});
  }
  warnOfSpreadsheetErrors(column.type, chosen.nullForms);
  if (isNumeric(column.type) && column.profile && column.profile->spelling.unit &&
      evidence_.has({Amount})) {
    warn(Code::UnitSetAside,
         fill("is read as numbers, without their {}.", shown(*column.profile->spelling.unit)),
         evidence_.firstSample({Amount}), "Consider naming the unit in the column's name.",
         {cureAsType(Type::String)});
  }
}

void Findings::warnOfSpreadsheetErrors(Type type, FormSet nullForms) {
  const NullWord* first = nullptr;
  uint64_t cells = 0;
  for (const NullWord& word : evidence_.nullWords) {
    if (word.form != Null && nullForms.has(word.form) && isSpreadsheetError(word.text)) {
      first = first != nullptr ? first : &word;
      cells += word.count;
    }
  }
  if (first == nullptr) {
    return;
  }
  const auto sample = std::ranges::find(evidence_.samples, first->text, &KeptCell::text);
  warn(Code::SpreadsheetError,
       fill("is {}, and has {}, such as {}. Each is read as NULL.", nameOf(type),
            counted(cells, "spreadsheet error"), shown(first->text)),
       sample != evidence_.samples.end() ? &*sample : nullptr,
       "A formula failed there. If the value matters, mend it and export again.",
       {cureAsType(Type::String)});
}

void Findings::requireSameUnit(const Column& column, const Column& earlier) const {
  const std::string unit = column.spelling().unit.value_or("");
  const std::string before = earlier.spelling().unit.value_or("");
  const KeptCell* sample = evidence_.firstSample({Amount});
  if (sample == nullptr || unit.empty() || before.empty()) {
    return;
  }
  if (unit != before) {
    fail(describe(
        Code::SpellingConflict,
        fill("has {}, but the table's earlier rows are in {}.", placeOf(sample), shown(before)),
        sample, "One column holds one currency or unit. Load these rows into another table."));
  }
  const PercentAs reading = earlier.options.values.percentAs.value_or(PercentAs::Written);
  if (isProportion(unit) &&
      reading != column.options.values.percentAs.value_or(PercentAs::Written)) {
    fail(describe(
        Code::SpellingConflict,
        fill("would read {} on another scale than the table's earlier rows.", placeOf(sample)),
        sample, "Read the percentages of every file in the same way.",
        {cure("Read them like the earlier rows",
              Json::object().add("percentAs", kPercentAsNames[static_cast<size_t>(reading)]))}));
  }
}

void Findings::warnOfRespelledCode(Type type, const KeptCell& code) {
  warn(Code::CodeAsNumber,
       fill("is {}, so {} will not be printed back the same.", nameOf(type), placeOf(&code)), &code,
       "A number keeps no leading zero or plus sign. If these are codes, they need to be text.",
       {cureAsType(Type::String)});
}

void Findings::warnOfLowConfidence(const Column& column, double threshold) {
  if (column.confidence < threshold) {
    warn(Code::LowConfidence,
         fill("is {} with a confidence of {}. {}", nameOf(column.type), percent(column.confidence),
              column.reason),
         nullptr, "Declare its type, or read more rows.", {cureAsType(column.type)});
  }
}

void Findings::warnOfDuplicateKeys() {
  if (const KeptCell* sample = evidence_.firstSample({DuplicateKey})) {
    warn(Code::DuplicateKey,
         fill("stands twice in one object on line {}, and a column holds one value.", sample->line),
         sample, "Remove one of the two. The type holds both, but the record cannot be loaded.");
  }
}

void Findings::warnOfAbsence(std::optional<std::string_view> nearestColumn) {
  warn(Code::ColumnNotInData,
       "is declared, but the data has no such column. It is added as nullable.", nullptr,
       nearestColumn ? fill("Did you mean {}?", shown(*nearestColumn))
                     : "Check its name, or remove the declaration.");
}

void Findings::failForOpenScale(int precision, const Profile& profile) const {
  const int needed = profile.integerDigits + profile.scale;
  fail(describe(Code::TypeConflict,
                fill("is declared with a precision of {}, but its values have up to {} digits "
                     "before the point and {} after it.",
                     precision, profile.integerDigits, profile.scale),
                nullptr, "Raise the precision, or declare a scale to see the lines that break it.",
                {cure(fill("Allow {} digits", needed), Json::object().add("precision", needed))}));
}

Diagnostic Findings::conflict(const KeptCell& misfit, const Column& declared) const {
  std::vector<Cure> cures = curesForDate(misfit.text, misfit.line, declared.type);
  cures.push_back(cure("Set those rows aside", Json::object().add("conflictPolicy", "quarantine")));
  cures.push_back(cureByMoving(Json::object()));
  if (declared.isBase64()) {
    cures.push_back(
        cure("Read it as hex or plain text", Json::object().add("contentEncoding", "none")));
  }
  for (Cure& wider : curesToHold(declared)) {
    cures.push_back(std::move(wider));
  }
  return describe(
      Code::TypeConflict,
      fill("is declared {}, but {} {}.", nameOf(declared.type), placeOf(&misfit), misfit.flaw),
      &misfit, "Mend the value or the declaration, or set such values aside.", std::move(cures));
}

}  // namespace typepivot
