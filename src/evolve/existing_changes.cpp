#include "evolve/existing_changes.hpp"

#include <algorithm>
#include <utility>

#include "evolve/change_notes.hpp"
#include "evolve/column_matcher.hpp"
#include "evolve/existing_reading.hpp"
#include "evolve/existing_type.hpp"
#include "evolve/live_column.hpp"
#include "mapping/suggestions.hpp"
#include "model/text.hpp"
#include "model/value_set.hpp"
#include "resolve/as_written.hpp"
#include "resolve/carried_facts.hpp"
#include "resolve/keys.hpp"

namespace typepivot {
namespace {

using Action = Alteration::Action;

/// Whether the rows keep to a declaration, at every depth.
bool keepsTo(const Column& declared, const Column& values) {
  const bool hasValues = values.profile && values.profile->values > 0;
  const bool hasNulls = values.profile && values.profile->nulls > 0;
  if ((hasValues && joinedType(declared.type, values.type) != declared.type) ||
      (hasNulls && !declared.isNullable())) {
    return false;
  }
  const auto members = matchingMembers(values, declared.children);
  for (size_t index = 0; index < members.size(); ++index) {
    if (members[index] == nullptr || !keepsTo(*members[index], values.children[index])) {
      return false;
    }
  }
  return true;
}

/// A contract does not say which type the table has. Where the native array or struct would not
/// hold all that the contract allows, rows like these will have made it JSON.
bool isPresumablyJson(const TableColumn& existing, const TableColumn& column) {
  const bool isUnsure = !existing.isLossless && !existing.values.profile;
  const bool needsJson = isNested(column.values.type) && !isNested(column.type.capacity.type);
  return isUnsure && needsJson && isNested(existing.type.capacity.type) &&
         keepsTo(existing.values, column.values);
}

class TableAlterer {
 public:
  TableAlterer(std::vector<TableColumn>& existing, const PlanOptions& options,
               const Resolver& resolver, const Schema& schema)
      : existing_(existing),
        matcher_(existing, resolver.target().identifiers),
        options_(options),
        resolver_(resolver),
        target_(resolver.target()),
        isDescribed_(std::ranges::any_of(
            existing, [](const TableColumn& column) { return column.facts.declared.has_value(); })),
        hasRows_(!hasNoRows(schema)),
        format_(schema.file ? std::optional(schema.file->format) : std::nullopt) {}

  AlteredTable alter(std::vector<TableColumn> wanted) && {
    const std::vector<const TableColumn*> matches = matcher_.take(wanted);
    for (size_t position = 0; position < wanted.size();) {
      const size_t owner = table_.columns.size();
      bool hasVariant = false;
      do {
        hasVariant = hasVariant || wanted[position].role == Role::Variant;
        place(std::move(wanted[position]), matches[position]);
        ++position;
      } while (position < wanted.size() && wanted[position].role != Role::Data);
      if (table_.columns[owner].isDiverted && !hasVariant) {
        TableColumn variant = variantOf(table_.columns[owner]);
        const TableColumn* match = matcher_.takeExactly(variant);
        place(std::move(variant), match);
      }
    }
    keepAbsentColumns();
    return std::move(table_);
  }

 private:
  void place(TableColumn column, const TableColumn* existing) {
    if (existing == nullptr) {
      // The rows that are there have no value for it.
      column.isNullable =
          !column.type.capacity.has(Trait::NoNull) || target_.statements.nullableType.empty();
      carryFacts(column, resolver_, false);
      // A table that we did not make may have a default character set that lacks some.
      if (isDescribed_) {
        column.facts.characterSet = target_.facts.characterSets.forAddedColumns;
      }
      record(Action::AddColumn, column, "is not in the table");
    } else if (column.constant) {
      takeOver(column, *existing);
      adopt(column, existing->type, "The table has this type.");
    } else if (isPresumablyJson(*existing, column)) {
      column.targetName = existing->targetName;
      column.step = Step::Existing;
      column.warnings.push_back(
          noteOn(column, Code::MayNotFit,
                 fill("is taken to be {} in the table, because {} would not hold these rows.",
                      column.type.sql, existing->type.sql),
                 "To be sure, describe the table by its stored plan or by its own columns."));
    } else {
      const bool hasNulls = column.isNullable && column.values.isNullable();
      takeOver(column, *existing);
      const bool isWidened = settleType(column, *existing);
      column.isAsWritten = column.isAsWritten && hasTextForInferred(column.type, column.values);
      checkZone(column, *existing);
      warnOfUnknownCharacterSet(column, target_);
      if (isWidened) {
        noteNewType(column);
        record(Action::ChangeType, column, fill("needs the type {}", column.type.sql));
      }
      if (hasRows_ && (hasNulls || column.isDiverted ||
                       (column.values.profile && column.values.profile->nulls > 0))) {
        relax(column);
      }
    }
    table_.columns.push_back(std::move(column));
  }

  /// Gives the column all that it has in the table, but for its type.
  void takeOver(TableColumn& column, const TableColumn& existing) const {
    column.targetName = existing.targetName;
    column.isNullable = existing.isNullable;
    column.isInPrimaryKey = existing.isInPrimaryKey;
    column.isInUniqueKey = existing.isInUniqueKey;
    column.facts = existing.facts;
    column.characterSet = existing.characterSet;
    if (!existing.facts.declared && target_.facts.clauses.allowedValues.empty()) {
      // Only `convert` checked them, so the newer list stands.
      column.facts.allowedValues = column.values.allowedValues;
    }
    if (!existing.facts.isWritable()) {
      column.refusals.push_back(
          noteOn(column, Code::ColumnNotWritable,
                 "is filled by the database, which takes no value for it.",
                 "Leave it out of the rows that are loaded.",
                 {planCure("Leave this column out", {"columns", column.name, "skip"}, true)}));
    }
  }

  /// The limits of the old type go with it.
  static void noteNewType(TableColumn& column) {
    column.facts.limits = {};
    if (column.facts.declared) {
      column.facts.declared->type = column.type.sql;
    }
  }

  /// As `widened`, but text that has or may have an index keeps a length where the system needs
  /// one.
  std::optional<TargetType> widenedFor(const TableColumn& column, const TableColumn& existing,
                                       bool mustBeInPlace) const {
    auto wider = widened(existing.type, subjectOf(column, resolver_), resolver_, mustBeInPlace);
    if (!wider || canBeKeyed(*wider, target_) || !(existing.isInKey() || existing.facts.declared)) {
      return wider;
    }
    Column sized = column.values;
    sized.type = existing.type.capacity.type;
    sized.maxLength = sized.maxLength.value_or(roomyKeyLength(sized));
    auto bounded = widened(existing.type, resolver_.subjectOf(sized), resolver_, mustBeInPlace);
    return bounded ? bounded : wider;
  }

  bool canChange(const TableColumn& existing, const std::optional<TargetType>& wider) const {
    return wider && !obstacleToRetyping(existing, *wider, target_);
  }

  /// Returns whether the type changes.
  bool settleType(TableColumn& column, const TableColumn& live) {
    const TargetType& existing = live.type;
    const Subject subject = subjectOf(column, resolver_);
    const bool isGiven = column.step == Step::Override && column.refusals.empty();
    const bool mayWiden = allowsWidening(column.evolution);
    if (!column.facts.allowedValues.empty() && !live.facts.allowedValues.empty() &&
        isSameFamily(existing, column.values.type, target_)) {
      // A value that is too long is not allowed either, and `convert` names its line.
      adopt(column, existing, "The column takes only its allowed values, which convert checks.");
      return false;
    }
    if (column.type.nullableSql == existing.nullableSql && column.refusals.empty() &&
        live.facts.limits == ValueLimits{}) {
      column.step = isGiven ? Step::Override : Step::Existing;
      return false;
    }
    if (isGiven && mayWiden && covers(column.type, existing) &&
        changesInPlace(existing, column.type, target_) && canChange(live, column.type)) {
      return true;
    }
    const std::optional<ValueSet> seen = resolver_.needsOf(subject).seen;
    const auto brokenLimit = seen ? limitsShortfall(live, *seen) : std::nullopt;
    const auto shortfall = brokenLimit ? brokenLimit : shortfallIn(existing, column, subject);
    if (!shortfall) {
      keep(column, existing, subject);
      return false;
    }
    const std::string why = fill("{} {}", existing.sql, shortfall->describe());
    // Another type with the same portable sizes would not lift such a limit, but drop it.
    auto wider = mayWiden && !brokenLimit ? widenedFor(column, live, true) : std::nullopt;
    if (canChange(live, wider)) {
      adopt(column, std::move(*wider), fill("The existing {}, so it is widened.", why));
      resolver_.weighRisk(column, subject);
      return true;
    }
    if (column.evolution == Evolution::VariantColumn && column.role == Role::Data) {
      adopt(column, existing, fill("The existing {}, so new values go to a variant column.", why));
      column.isDiverted = true;
      column.warnings.push_back(
          noteOn(column, Code::VariantColumnUsed, fill("gets no new values: the existing {}.", why),
                 fill("Read them from {}{}.", kVariantPrefix, column.wantedName)));
      return false;
    }
    if (column.canSetRowsAside && column.evolution != Evolution::Freeze &&
        shortfall->cause != Shortfall::Cause::Type) {
      adopt(column, existing, fill("The existing {}, so such rows are set aside.", why));
      column.warnings.push_back(
          noteOn(column, Code::MayNotFit, fill("has values that do not fit: the existing {}.", why),
                 "Their rows are set aside. To load them, widen the column by hand."));
      return false;
    }
    Diagnostic refusal =
        brokenLimit ? incompatibility(column, why) : typeRefusal(column, live, why);
    if (shortfall->cause == Shortfall::Cause::Type && format_) {
      pointAtOtherType(refusal, column.values, *format_);
    }
    column.refusals.push_back(std::move(refusal));
    return false;
  }

  std::optional<Shortfall> shortfallIn(const TargetType& existing, const TableColumn& column,
                                       const Subject& subject) const {
    const Column& values = column.values;
    const bool isText = column.hasOffsetMode(OffsetMode::PreserveText);
    const bool isAllNull = values.profile && values.profile->values == 0;
    if (isText ? existing.capacity.type != Type::String
               : !isAllNull && !isSameFamily(existing, values.type, target_)) {
      return Shortfall::ofType(isText ? Type::String : values.type);
    }
    const Verdict verdict = resolver_.judge(existing, subject, false);
    // A risk is a reason to widen only where the new table's type would not have it.
    const bool canAvoidRisk = verdict.risk && column.isLossless &&
                              widened(existing, subject, resolver_, true).has_value();
    return canAvoidRisk ? verdict.risk : verdict.loss;
  }

  /// Refusals that are not about the type stay.
  static void adopt(TableColumn& column, TargetType type, std::string reason) {
    Resolution adopted(std::move(type), Step::Existing, std::move(reason));
    for (Diagnostic& refusal : column.refusals) {
      if (refusal.code != Code::TypeCannotHold) {
        adopted.refusals.push_back(std::move(refusal));
      }
    }
    for (Diagnostic& warning : column.warnings) {
      if (warning.code == Code::UncheckedType || warning.code == Code::AmbiguousWallClock) {
        adopted.doubt(std::move(warning));
      }
    }
    column.setResolution(std::move(adopted));
  }

  void keep(TableColumn& column, const TargetType& existing, const Subject& subject) const {
    const std::string given = column.step == Step::Override ? column.type.sql : "";
    adopt(column, existing, "The existing type holds the values.");
    resolver_.weighRisk(column, subject);
    if (hasOwnSyntax(existing, subject) && column.isLossless) {
      column.doubt(
          noteOn(column, Code::MayNotFit,
                 fill("goes into the existing {}, and its values were not checked as that.",
                      shown(existing.sql)),
                 "The database checks them as it loads."));
    }
    if (!given.empty()) {
      std::vector<Cure> cures;
      if (readTargetType(target_, existing.sql, existing.capacity.type)) {
        cures.push_back(planCure("Keep the table's type",
                                 {"targetTypes", column.name, target_.name}, existing.sql));
      }
      column.warnings.push_back(
          noteOn(column, Code::OverrideNotApplied,
                 fill("stays {}, because the change to {} is not a widening that is allowed here.",
                      existing.sql, given),
                 "Change the column by hand, or stop giving it that type.", std::move(cures)));
    }
  }

  Diagnostic incompatibility(const TableColumn& column, const std::string& why) const {
    return noteOn(column, Code::IncompatibleChange, fill("no longer fits: the existing {}.", why),
                  fill("Correct the data or settle the warning about it, change the column to {} "
                       "by hand, or put the new values in an extra column.",
                       column.type.sql),
                  variantCures(column, target_));
  }

  Diagnostic typeRefusal(const TableColumn& column, const TableColumn& live,
                         const std::string& why) const {
    const auto wider = widenedFor(column, live, false);
    if (!wider) {
      return incompatibility(column, why);
    }
    if (const auto obstacle = obstacleToRetyping(live, *wider, target_)) {
      return noteOn(column, Code::CannotAlter,
                    fill("needs the type {}, and cannot be changed because {}: the existing {}.",
                         wider->sql, *obstacle, why),
                    "Change the column by hand, describe the table in full, or correct the data.",
                    variantCures(column, target_));
    }
    if (allowsWidening(column.evolution)) {
      return noteOn(
          column, Code::CannotAlter,
          fill("needs the type {}, and {} cannot make that change in place: the existing {}.",
               wider->sql, target_.name, why),
          "Rebuild the table with the wider type, or put the new values in an extra column.",
          variantCures(column, target_));
    }
    const bool canWiden = canChange(live, widenedFor(column, live, true));
    return noteOn(
        column, Code::SchemaFrozen, fill("needs the type {}: the existing {}.", wider->sql, why),
        "Allow the column to change, or correct the data.",
        canWiden ? std::vector{evolutionCure("Widen the column", column, Evolution::Widen)}
                 : variantCures(column, target_));
  }

  TableColumn variantOf(const TableColumn& owner) const {
    TableColumn variant = generatedColumn(owner, Role::Variant, owner.values);
    if (variant.values.profile) {
      ++variant.values.profile->nulls;
    }
    variant.offset = owner.offset;
    const Subject subject = subjectOf(variant, resolver_);
    const Resolver resolver = resolver_.withOnLoss(owner.onLoss);
    variant.setResolution(owner.hasOffsetMode(OffsetMode::PreserveText)
                              ? resolver.resolveAsText(subject, "")
                              : resolver.resolve(subject));
    variant.reason = fill("The values of {}, in their new type.", shown(owner.name));
    return variant;
  }

  void relax(TableColumn& column) {
    if (column.isNullable || column.type.capacity.has(Trait::NoNull)) {
      return;
    }
    if (const auto obstacle = obstacleToRelaxing(column, target_)) {
      const bool hasEmptyCells = column.values.profile && !column.isDiverted;
      column.refusals.push_back(
          noteOn(column, Code::CannotAlter,
                 fill("is NOT NULL and would get NULL, and must stay so because {}.", *obstacle),
                 "Fill it in the file, or change the table by hand so that the column takes NULL.",
                 hasEmptyCells ? std::vector{emptyRowsCure(column)} : std::vector<Cure>()));
    }
    column.isNullable = true;
    record(Action::DropNotNull, column, "is NOT NULL and would get NULL");
  }

  /// Notes a change to the column that is placed next.
  void record(Action action, TableColumn& column, std::string_view need) {
    if (!options_.allowsAlter) {
      column.refusals.push_back(
          noteOn(column, Code::SchemaFrozen, fill("{}, and schema evolution is off.", need),
                 "Change the table first, or allow changes to it.",
                 {planCure("Allow changes to the table", {"schemaEvolution", "enabled"}, true)}));
    }
    table_.alterations.push_back({action, table_.columns.size() + table_.absent.size()});
  }

  /// The file's columns that the table lacks. One may be an absent column under a new name.
  std::vector<Column> addedColumns() const {
    std::vector<Column> added;
    for (const Alteration& alteration : table_.alterations) {
      const TableColumn& column = table_.columns[alteration.position];
      if (alteration.action == Action::AddColumn && column.role == Role::Data && !column.constant) {
        added.push_back(column.values);
      }
    }
    return added;
  }

  void keepAbsentColumns() {
    const std::vector<Column> added = addedColumns();
    const Suggester suggester(added);
    for (size_t position = 0; position < existing_.size(); ++position) {
      if (matcher_.isTaken(position)) {
        continue;
      }
      TableColumn& kept = existing_[position];
      kept.setResolution(
          {std::move(kept.type), Step::Existing, "The schema lacks it, so it stays."});
      if (fillsItself(kept)) {
        kept.reason = "The schema lacks it, and it fills itself.";
        table_.absent.push_back(std::move(kept));
        continue;
      }
      if (hasRows_ && !lowerAscii(kept.name).starts_with(kVariantPrefix)) {
        kept.warnings.push_back(
            noteOn(kept, Code::ColumnAbsent,
                   "is in the table but not in the schema, so new rows get NULL.",
                   "If the file has it under another name, give that column this name.",
                   renamingCures(kept, suggester)));
      }
      if (hasRows_) {
        relax(kept);
      }
      table_.absent.push_back(std::move(kept));
    }
  }

  std::vector<TableColumn>& existing_;
  ColumnMatcher matcher_;
  const PlanOptions& options_;
  const Resolver& resolver_;
  const Dialect& target_;
  /// The columns come from a catalogue or a script, and not from a plan or a list.
  bool isDescribed_;
  bool hasRows_;
  std::optional<Format> format_;
  AlteredTable table_;
};

}  // namespace

AlteredTable alterTable(std::vector<TableColumn> existing, std::vector<TableColumn> wanted,
                        const PlanOptions& options, const Resolver& resolver,
                        const Schema& schema) {
  return TableAlterer(existing, options, resolver, schema).alter(std::move(wanted));
}

}  // namespace typepivot
