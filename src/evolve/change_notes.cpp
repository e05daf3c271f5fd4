#include "evolve/change_notes.hpp"

#include <utility>

#include "evolve/live_column.hpp"
#include "model/text.hpp"
#include "profile/declared_check.hpp"
#include "profile/stored_evidence.hpp"

namespace typepivot {
namespace {

/// The zone whose wall clock a column stores. Empty if its values had no offset.
std::string_view zoneOf(const TableColumn& column) {
  if (!column.offset) {
    return "";
  }
  return column.offset->mode == OffsetMode::FixedTimezone
             ? std::string_view(column.offset->timezone)
             : kUtc;
}

}  // namespace

Cure evolutionCure(std::string label, const TableColumn& column, Evolution evolution) {
  const std::string& name = column.role == Role::Data ? column.name : column.owner;
  return planCure(std::move(label), {"columns", name, "dataType"},
                  kEvolutionNames[static_cast<size_t>(evolution)]);
}

std::vector<Cure> variantCures(const TableColumn& column, const Dialect& target) {
  const bool canTakeNull = column.isNullable || !obstacleToRelaxing(column, target);
  if (column.role != Role::Data || !canTakeNull) {
    return {};
  }
  return {evolutionCure("Put the new values in an extra column", column, Evolution::VariantColumn)};
}

std::vector<Cure> renamingCures(const TableColumn& absent, const Suggester& suggester) {
  std::vector<Cure> cures;
  if (absent.role == Role::Data) {
    for (const std::string& name : suggester.suggest(absent.values)) {
      cures.push_back(
          planCure(fill("Use {}", shown(name)), {"targetNames", name}, absent.targetName));
    }
  }
  return cures;
}

void pointAtOtherType(Diagnostic& refusal, const Column& values, Format format) {
  if (!values.profile) {
    return;
  }
  const std::vector<Misfit>& misfits = values.profile->firstMisfits;
  if (values.decidedBy == DecidedBy::Fallback) {
    // The column's reason, which is added later, has the words.
    refusal.line = misfits.empty() ? std::nullopt : std::optional(misfits.front().line);
    return;
  }
  const FormSet forms = values.type == Type::String ? FormSet{Form::Text, Form::ZeroPadded}
                                                    : kCellForms - nullForms(values.type);
  refusal.line = firstLineWith(forms, values, format);
  refusal.message += refusal.line ? fill(" The first is on line {}.", *refusal.line) : "";
}

void checkZone(TableColumn& column, const TableColumn& existing) {
  for (Diagnostic& warning : column.warnings) {
    // The old rows hold wall clocks, so it is too late to store instants.
    if (warning.code == Code::AmbiguousWallClock) {
      warning.cures.clear();
    }
  }
  if (existing.type.capacity.type != Type::Timestamp || !isTemporal(column.values.type) ||
      column.isDiverted || zoneOf(column) == zoneOf(existing)) {
    return;
  }
  std::vector<Cure> cures;
  if (column.offset && existing.offset) {
    cures.push_back(planCure("Use the time zone of the old rows",
                             {"offsetTimestamp", "columns", column.name},
                             toJson(*existing.offset)));
  }
  column.doubt(noteOn(column, Code::ZoneMayDiffer,
                      "has no zone in the table, and its new rows may be in another than the old.",
                      "Store them in the time zone that the old rows were loaded in.",
                      std::move(cures)));
}

}  // namespace typepivot
