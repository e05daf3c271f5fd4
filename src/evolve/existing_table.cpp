#include "evolve/existing_table.hpp"

#include <algorithm>
#include <utility>

#include "declare/odcs.hpp"
#include "describe/catalogue.hpp"
#include "dialect/registry.hpp"
#include "dialect/type_name.hpp"
#include "evolve/existing_keys.hpp"
#include "evolve/live_column.hpp"
#include "model/name_matcher.hpp"
#include "model/text.hpp"
#include "resolve/naming.hpp"
#include "resolve/new_table.hpp"
#include "resolve/refusals.hpp"
#include "resolve/table_limits.hpp"

namespace typepivot {
namespace {

/// `source` is what its rows were read as, or null.
TableColumn existingColumn(const PlanColumn& planned, const Column* source, const Dialect& target) {
  TableColumn column;
  if (source != nullptr && !planned.isDiverted) {
    column.values = *source;
  }
  column.isAsWritten = planned.isAsWritten;
  column.name = planned.name;
  column.targetName = planned.targetName;
  column.isNullable = planned.isNullable;
  column.type = withNativeType(planned.type, target);
  column.offset = planned.offset;
  column.facts = planned.facts;
  column.characterSet = planned.characterSet;
  return column;
}

/// A live column's type. Its arguments come from the fields, or else from the catalogue's own
/// spelling: a length that went unseen would let values be cut.
TargetType liveType(const Column& column, const Dialect& target) {
  const std::string& name = column.physicalType.value_or("");
  const TypeName parsed(name);
  const TypeMatch match = matchType(parsed.key, target, true);
  std::optional<TargetType> type;
  // `describe` has turned arguments that we never write, as in `NUMBER(*,2)`, into fields.
  const bool hasExactFields = column.declared && column.type == Type::Decimal && column.precision;
  if (match.type != nullptr && match.patterns.empty() &&
      (parsed.numbers.empty() || hasExactFields)) {
    type = typeWithArguments(target, *match.type, column, kUtc);
  }
  if (!type) {
    type = readTargetType(target, name, column.type);
  }
  if (!type) {
    // A type that the dialect reads but never writes.
    type.emplace();
    type->native = match.patterns.empty() ? match.type : nullptr;
    type->sql = type->nullableSql = name;
    type->capacity =
        type->native != nullptr ? type->native->capacity : Capacity{.type = column.type};
  }
  return std::move(*type);
}

bool listsLiveColumns(const Schema& schema, const Dialect& target) {
  const bool isFromTarget =
      !schema.sourceDialect ||
      target.isKindOf(canonicalDialectName(*schema.sourceDialect).value_or(*schema.sourceDialect));
  return isFromTarget && !schema.file &&
         std::ranges::all_of(schema.columns, [&](const Column& column) {
           if (!column.physicalType) {
             return false;
           }
           return schema.sourceDialect ||
                  (column.decidedBy != DecidedBy::Contract &&
                   matchType(TypeName(*column.physicalType).key, target, true).type != nullptr);
         });
}

std::vector<TableColumn> liveColumns(const Schema& schema, const Dialect& target) {
  std::vector<TableColumn> columns;
  for (const Column& listed : schema.columns) {
    TableColumn& column = columns.emplace_back();
    column.name = column.targetName = listed.name;
    column.type = liveType(listed, target);
    column.facts = listed;
    column.characterSet =
        target.facts.characterSets.find(listed.characterSet).value_or(CharacterSet::Unicode);
    if (const auto bytes = listed.limits.maxBytes) {
      column.type.capacity.maxBytes = bytes;
    }
    // A statement that restates the column must say its type as the table does.
    if (listed.declared && !listed.declared->type.empty() &&
        (restatesDefault(target.statements.dropNotNull) || listed.limits != ValueLimits{})) {
      column.type.sql = column.type.nullableSql = listed.declared->type;
    }
    // Where a wrapper makes a type nullable, the type says it all.
    column.isNullable = target.statements.nullableType.empty()
                            ? listed.isNullable()
                            : column.type.sql == column.type.nullableSql;
  }
  return columns;
}

NewTable plannedTable(const Schema& schema, const Dialect& target, const PlanOptions& options) {
  PlanOptions earlier{.allowsNotNull = options.allowsNotNull,
                      .wantsNotNull = options.wantsNotNull,
                      .usesSnakeCase = options.usesSnakeCase,
                      .onLoss = options.onLoss,
                      .offset = options.offset,
                      .columns = std::vector<ColumnPlanOptions>(schema.columns.size())};
  if (earlier.offset) {
    earlier.offset->keepsMalformedAsText = true;
    if (earlier.offset->mode == OffsetMode::PreserveOffset) {
      earlier.offset->mode = OffsetMode::UtcInstant;
    }
  }
  const Resolver resolver(target, schema, options.onLoss);
  std::vector<TableColumn> columns = resolveColumns(schema, earlier, resolver);
  for (TableColumn& column : columns) {
    // A contract for the table lists its generated columns too.
    if (column.name.starts_with(kReservedPrefix)) {
      column.refusals.clear();
    }
  }
  Warnings ignored;
  return layOutTable(std::move(columns), schema, earlier, resolver, ignored);
}

Schema tableOfColumnList(JsonView list, const Dialect& target) {
  if (list.isArray()) {
    return readColumnList(list, &target, HandWritten::SizesAnywhere);
  }
  list.allowKeys({"dialect", "columns"});
  const auto name = list.findText("dialect");
  return readColumnList(list.at("columns"), name ? &dialectNamed(*name) : &target,
                        HandWritten::SizesAnywhere);
}

}  // namespace

ExistingTable tableOfPlan(Plan plan, const Dialect& target) {
  if (!target.isKindOf(canonicalDialectName(plan.dialect).value_or(plan.dialect))) {
    fail({.code = Code::InvalidOption,
          .message = fill("options.existing.dialect is {}, but this plan is for {}.",
                          shown(plan.dialect), target.name),
          .hint = "Pass a plan for the same dialect, or that plan's schema.",
          .option = {"existing", "dialect"}});
  }
  ExistingTable table{
      .name = plan.tableName, .isNameExact = true, .schema = std::move(plan.schema)};
  const NameMatcher sources(namesOf(table.schema.columns));
  for (const auto* list : {&plan.columns, &plan.absentColumns}) {
    for (const PlanColumn& planned : *list) {
      const auto source = sources.findExactly(planned.name);
      table.columns.push_back(
          existingColumn(planned, source ? &table.schema.columns[*source] : nullptr, target));
    }
  }
  table.keys =
      findKeys({.primaryKey = plan.primaryKey, .uniqueKeys = plan.uniqueKeys}, table.columns);
  return table;
}

ExistingTable readExistingTable(JsonView json, const std::string& name, const Dialect& target,
                                const PlanOptions& options) {
  Schema schema = json.isArray() || json.find("dialect") ? tableOfColumnList(json, target)
                  : json.find("apiVersion") ? readOdcsTable(json, name, Call::Plan, std::nullopt)
                                            : readSchema(json);
  return tableOfSchema(std::move(schema), target, options);
}

ExistingTable tableOfSchema(Schema schema, const Dialect& target, const PlanOptions& options) {
  const bool isLive = listsLiveColumns(schema, target);
  ExistingTable table;
  if (isLive) {
    table.columns = liveColumns(schema, target);
    table.keys = findKeys(schema, table.columns);
  } else {
    NewTable planned = plannedTable(schema, target, options);
    table.columns = std::move(planned.columns);
    table.keys = std::move(planned.keys);
  }
  // A `table` that was changed by hand wins over the name that was described.
  if (isLive && !schema.qualifiedName.empty() && schema.qualifiedName.back() == schema.table) {
    table.name = schema.qualifiedName;
    table.isNameExact = true;
  } else if (schema.table != Schema().table) {
    table.name = {schema.table};
  }
  table.schema = std::move(schema);
  return table;
}

}  // namespace typepivot
