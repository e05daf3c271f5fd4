// The part of `ColumnDecider` that holds rows to a declaration.
#include <algorithm>
#include <tuple>
#include <utility>

#include "infer/column_decider.hpp"
#include "infer/measure.hpp"
#include "model/text.hpp"
#include "profile/declared_check.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

/// The trait of the cells that the spelling at this position cannot read at all.
FormSet traitAgainstSpelling(Type type, size_t spelling) {
  if (spellingsOf(type) == 1) {
    return {};
  }
  return {isNumeric(type) ? traitAgainst(kDecimalSeparators[spelling])
                          : traitAgainst(kDateOrders[spelling])};
}

/// The trait that counts the misfits in the spelling that explains the column best. That has the
/// fewest, and then a first one that is wrong in itself and not merely spelled in another way.
Form likeliestMisfitTrait(const Evidence& evidence, Type type) {
  const auto merit = [&](size_t spelling) {
    const KeptCell* misfit = evidence.firstSample({kMisfitTraits[spelling]});
    const KeptCell* misspelled = evidence.firstSample(traitAgainstSpelling(type, spelling));
    const uint64_t line = misfit != nullptr ? misfit->line : 0;
    return std::tuple(UINT64_MAX - evidence.count(kMisfitTraits[spelling]),
                      misspelled == nullptr || misspelled->line != line, line);
  };
  size_t best = 0;
  for (size_t spelling = 1; spelling < spellingsOf(type); ++spelling) {
    best = merit(spelling) > merit(best) ? spelling : best;
  }
  return kMisfitTraits[best];
}

std::optional<Form> settledMisfitTrait(Type type, const Reading& reading) {
  if (isNumeric(type) && reading.separator.choice) {
    return kMisfitTraits[static_cast<size_t>(*reading.separator.choice)];
  }
  if (!isNumeric(type) && spellingsOf(type) > 1 && reading.order.choice) {
    return kMisfitTraits[static_cast<size_t>(*reading.order.choice)];
  }
  return std::nullopt;
}

/// Cells that each fit the declared type, but not beside the column's other cells.
struct Strays {
  FormSet forms;
  std::string flaw;
};

/// `50%` and `0.5` cannot both be right. Whichever kind is the rarer does not fit, and nor does
/// a unit other than the contract's.
Strays findStraysByUnit(const Evidence& evidence, const Spelling* kept,
                        std::optional<std::string>& unit) {
  constexpr FormSet kPlain = kNumberForms | FormSet{Form::ZeroPadded};
  const bool isKept = kept != nullptr && kept->unit;
  unit = evidence.unit.empty() ? std::nullopt : std::optional(evidence.unit);
  if (isKept) {
    unit = kept->unit;
  }
  if (!evidence.unit.empty() && unit != evidence.unit) {
    return {{Form::Amount},
            fill("has the unit {}, which the column does not", shown(evidence.unit))};
  }
  if (!unit || !isProportion(*unit) || !evidence.has(kPlain)) {
    return {};
  }
  if (isKept || evidence.count(Form::Amount) >= evidence.count(kPlain)) {
    return {kPlain, fill("has no {}, and the column's other numbers do", shown(*unit))};
  }
  return {{Form::Amount},
          fill("has the unit {}, which the column does not",
               shown(*std::exchange(unit, std::nullopt)))};
}

Strays findCodesAmongIntegers(const Evidence& evidence, const Reading& reading) {
  if (reading.meaning == HeaderMeaning::Quantity ||
      evidence.numbersWith(std::nullopt).hasNegative()) {
    return {};
  }
  return {{Form::HashLike, Form::PhoneLike, Form::RoundedId},
          "looks like a code, a phone number or a rounded id, which a number would not print back"};
}

}  // namespace

Candidate ColumnDecider::divideCells(const Subject& subject, const Column& declared,
                                     uint64_t misfits) const {
  const Evidence& evidence = subject.node.evidence;
  const Type type = declared.type;
  const bool hasBareNulls =
      type == Type::String && declared.isNullable() && areBareMarkersNull(evidence, around_.file);
  Candidate cells = landingAs(type, evidence, hasBareNulls);
  if (type != Type::String && !hasTypedCells(format())) {
    cells.nullForms = nullForms(type);
    cells.valueForms = kCellForms - cells.nullForms;
  } else if (isExactNumber(type)) {
    cells.nullForms = cells.nullForms | FormSet{Form::NaN};
  }
  cells.nulls = declared.isNullable() ? evidence.count(cells.nullForms) : 0;
  const uint64_t all = evidence.cells() + (declared.isNullable() ? 0 : subject.absent);
  cells.misfits = std::min(misfits, all - std::min(all, cells.nulls));
  cells.values = all - std::min(all, cells.nulls + cells.misfits);
  return cells;
}

Column ColumnDecider::byDeclaration(Subject& subject, const Column& declared) {
  const Evidence& evidence = subject.node.evidence;
  const Type type = declared.type;
  Reading& reading = subject.reading;
  // What a scan that stopped at a conflict has settled depends on where it stopped.
  const Form misfitTrait = (scan_.isCutShort ? std::nullopt : settledMisfitTrait(type, reading))
                               .value_or(likeliestMisfitTrait(evidence, type));
  if (type == Type::Integer && !reading.separator.choice && !evidence.has({misfitTrait}) &&
      evidence.has({Form::Misfit0, Form::Misfit1})) {
    // Only one reading of the mark gives whole numbers.
    reading.separator = {
        misfitTrait == Form::Misfit0 ? DecimalSeparator::Dot : DecimalSeparator::Comma,
        Basis::OwnValues};
  }
  const bool fails =
      evidence.has({misfitTrait}) && settings_.failsOnConflict(subject.settings.policy);
  if (auto question = fails ? std::nullopt : subject.findings.askForReading(type, reading)) {
    Column column = asAsked(subject, std::move(*question));
    column.nullable = declared.isNullable() ? declared.nullable : std::nullopt;
    return column;
  }

  std::optional<std::string> unit;
  Strays strays = isNumeric(type) ? findStraysByUnit(evidence, subject.clues.kept, unit) : Strays();
  const bool mayHaveCodes = type == Type::Integer && !evidence.has(strays.forms);
  if (mayHaveCodes) {
    strays = findCodesAmongIntegers(evidence, reading);
  }
  const FormSet misfits = strays.forms | FormSet{misfitTrait};
  const Candidate chosen = divideCells(subject, declared, evidence.count(misfits));
  Column column = declared;
  Profile& profile =
      column.profile.emplace(measure(subject, chosen, declared.isNullable() ? subject.absent : 0));
  profile.spelling.bareMarkersAreNull =
      type == Type::String && chosen.nullForms.has(Form::BareMarker);
  profile.spelling.unit = unit;
  profile.spelling.grounds.areQuantities &= !(mayHaveCodes && evidence.has(strays.forms));
  profile.firstMisfits = firstMisfits(evidence, misfits);

  if (!fails && reading.basisFor(type) == Basis::Contract && subject.clues.kept != nullptr &&
      profile.spelling.grounds.exceptions > subject.clues.kept->grounds.exceptions) {
    keepConflict(subject.findings.contradiction(type, reading));
  }
  if (const KeptCell* first =
          evidence.firstSample(scan_.isCutShort ? FormSet{misfitTrait} : misfits)) {
    KeptCell misfit = *first;
    misfit.flaw = first->form == misfitTrait ? first->flaw : strays.flaw;
    settleConflict(subject, column, misfit);
  } else if (type == Type::Decimal && declared.precision && !declared.scale &&
             profile.integerDigits + profile.scale > *declared.precision) {
    // Each value fits the precision, but one scale has to serve them all.
    subject.findings.failForOpenScale(*declared.precision, profile);
  }
  if (column.type == type) {
    subject.findings.warnIfAssumed(type, reading);
    subject.findings.warnOfReadings(column, chosen);
  }
  // An integer refuses codes, and a contract or a table is taken to know its own data.
  const ColumnEntry* entry = subject.node.binding.entry;
  const bool mayRespell =
      entry != nullptr && entry->type && isNumeric(column.type) && type != Type::Integer;
  const KeptCell* code = evidence.firstSample({Form::ZeroPadded, Form::PhoneLike});
  if (mayRespell && code != nullptr) {
    subject.findings.warnOfRespelledCode(type, *code);
  }
  return column;
}

void ColumnDecider::requireDimensions(Subject& subject, Column& column) {
  const Dimensions& required = subject.declared->required;
  const Evidence& evidence = subject.node.evidence;
  column.nullable = required.nullable;
  if (isTemporal(column.type) && required.fractionalDigits >= evidence.fractionalDigits) {
    column.fractionalDigits = required.fractionalDigits;
  }
  if (required.nullable != false || !column.profile || column.profile->nulls == 0) {
    return;
  }
  const FormSet nulls = nullForms(column.type) | FormSet{Form::Misfit0};
  const auto samples = evidence.firstSamples(nulls);
  KeptCell misfit = samples.empty() ? KeptCell() : *samples.front();
  misfit.flaw = "is NULL, and the column is not nullable";
  column.profile->misfits += std::exchange(column.profile->nulls, 0);
  column.profile->firstMisfits = {{misfit.line, misfit.text}};
  settleConflict(subject, column, misfit);
}

void ColumnDecider::keepConflict(Diagnostic conflict) {
  if (!firstConflict_ || conflict.line < firstConflict_->line) {
    firstConflict_ = std::move(conflict);
  }
}

void ColumnDecider::settleConflict(Subject& subject, Column& column, const KeptCell& misfit) {
  if (settings_.failsOnConflict(subject.settings.policy)) {
    keepConflict(subject.findings.conflict(misfit, column));
  } else if (subject.settings.policy == ConflictPolicy::Fail) {
    subject.findings.warnOfBrokenContract(misfit, column);
    const Column declared = std::exchange(column, asText(subject, Type::String));
    column.decidedBy = DecidedBy::Fallback;
    column.reason = fill("The values break the declared type, {}.", nameOf(declared.type));
    column.name = declared.name;
    if (column.profile && declared.profile) {
      column.profile->likelyType = declared.type;
      column.profile->firstMisfits = declared.profile->firstMisfits;
    }
  }
}

}  // namespace typepivot
