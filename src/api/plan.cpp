// The `plan` operation: a schema and a dialect in, a table and its statements out.
#include "resolve/plan.hpp"

#include <memory>
#include <utility>

#include "api/operation.hpp"
#include "convert/constants.hpp"
#include "convert/load_statement.hpp"
#include "ddl/column_sql.hpp"
#include "ddl/statements.hpp"
#include "dialect/registry.hpp"
#include "evolve/existing_changes.hpp"
#include "evolve/existing_keys.hpp"
#include "evolve/existing_reading.hpp"
#include "evolve/existing_table.hpp"
#include "evolve/fixed_table.hpp"
#include "infer/earlier_rows.hpp"
#include "model/cell_locator.hpp"
#include "model/text.hpp"
#include "resolve/constants.hpp"
#include "resolve/naming.hpp"
#include "resolve/redaction.hpp"
#include "resolve/refusals.hpp"
#include "resolve/table_limits.hpp"

namespace typepivot {
namespace {

std::vector<PlanColumn> planColumns(const std::vector<TableColumn>& columns, Warnings& warnings) {
  std::vector<PlanColumn> planned;
  planned.reserve(columns.size());
  for (const TableColumn& column : columns) {
    planned.push_back(toPlanColumn(column));
    for (const Diagnostic& warning : column.warnings) {
      warnings.add(warning);
    }
  }
  return planned;
}

LoadScripts loadScriptsOf(const std::vector<std::string>& name,
                          const std::vector<TableColumn>& columns, const Dialect& target) {
  LoadTable table{.sqlName = qualifiedName(name, target), .plainName = name.back()};
  for (const TableColumn& column : columns) {
    const Capacity& capacity = column.type.capacity;
    const bool isInBytes = capacity.lengthUnit == LengthUnit::Bytes && capacity.maxLength;
    table.columns.push_back({.sqlName = column.sqlName,
                             .sqlType = column.targetType(),
                             .definition = definitionOf(column, target),
                             .storedAs = capacity.type,
                             .maxBytes = isInBytes ? capacity.maxLength : capacity.maxBytes});
  }
  return loadScripts(target.loader.view(Code::InvalidDialect, "definition.loader"), table);
}

std::string scriptOf(const std::vector<std::string>& statements, const Dialect& target,
                     Warnings& warnings) {
  std::string script;
  for (const std::string& statement : statements) {
    script += typepivot::fill("{}{};", script.empty() ? "" : "\n", statement);
    const auto limit = target.limits.statementBytes;
    if (limit && std::cmp_greater(statement.size(), *limit)) {
      warnings.add({.code = Code::StatementTooLong,
                    .message = fill("A statement has {} bytes, and {} takes {} by default.",
                                    statement.size(), target.name, *limit),
                    .hint = "Raise the server's limit, or split the table."});
    }
  }
  return script;
}

std::vector<std::string> tableNameOf(const Schema& schema, const PlanOptions& options,
                                     const std::optional<ExistingTable>& existing,
                                     const Dialect& target, Warnings& warnings) {
  if (!options.table.empty()) {
    return nameTable(options.table, target.identifiers, warnings);
  }
  const bool isNamed = existing && !existing->name.empty();
  if (isNamed && existing->isNameExact) {
    return existing->name;
  }
  const std::string& name =
      isNamed ? existing->name.back() : (schema.mapping ? existing->schema.table : schema.table);
  return nameTable({options.usesSnakeCase ? snakeCase(name) : name}, target.identifiers, warnings);
}

void requireColumns(const Schema& schema) {
  if (schema.columns.empty()) {
    fail({.code = Code::NoColumns,
          .message = schema.mapping ? "No column of the file has a place in the table."
                                    : "The schema has no columns, so there is no table to plan.",
          .hint = schema.mapping ? "Choose the source of at least one of the table's columns."
                                 : "Infer it from data that has columns, or declare them."});
  }
}

void checkConstants(const Plan& plan) {
  for (const PlanColumn& column : plan.columns) {
    if (column.constant) {
      encodeConstant(column, loadFormatOf(plan, OutputFormat::Csv));
    }
  }
}

/// The table that the rows go into, if there is one already.
std::optional<JsonView> findExisting(JsonView options, const Schema& schema) {
  const std::optional<JsonView> existing = options.find("existing");
  if (!schema.mapping) {
    return existing;
  }
  if (existing) {
    existing->fail("cannot be given for a schema that was inferred into a table",
                   "That table never changes, so leave this one out.");
  }
  return schema.options.into();
}

/// This and `alter` set the plan's statements and keys, and return its columns.
AlteredTable create(Plan& plan, const Schema& schema, std::vector<TableColumn> columns,
                    const PlanOptions& options, const Resolver& resolver) {
  NewTable table = layOutTable(std::move(columns), schema, options, resolver, plan.warnings);
  plan.statements = createStatements(plan.tableName, table, resolver.target());
  plan.primaryKey = targetNamesOf(table.keys.primary, table.columns);
  for (const Key& key : table.keys.unique) {
    plan.uniqueKeys.push_back(targetNamesOf(key, table.columns));
  }
  return {.columns = std::move(table.columns)};
}

AlteredTable alter(Plan& plan, const Schema& schema, ExistingTable existing,
                   std::vector<TableColumn> columns, const PlanOptions& options,
                   const Resolver& resolver) {
  const Dialect& target = resolver.target();
  plan.primaryKey = targetNamesOf(existing.keys.primary, existing.columns);
  for (const Key& key : existing.keys.unique) {
    plan.uniqueKeys.push_back(targetNamesOf(key, existing.columns));
  }
  AlteredTable table =
      schema.mapping
          ? fillTable(std::move(existing.columns), std::move(columns), *schema.mapping)
          : alterTable(std::move(existing.columns), std::move(columns), options, resolver, schema);
  explainOpenQuestions(table.columns, schema.warnings);
  checkKeysOf(table, plan, options, target);
  failIfRefused(table.columns, table.absent);
  nameColumns(table.columns, table.absent, target.identifiers);
  if (!schema.mapping) {
    fitTable(table.columns, table.absent, resolver, plan.warnings);
  }
  plan.statements = alterStatements(plan.tableName, table, target);
  return table;
}

Plan planTable(Schema schema, const Dialect& target, PlanOptions options,
               std::optional<ExistingTable> existing) {
  Plan plan{.dialect = target.name,
            .usesSnakeCase = options.usesSnakeCase,
            .offset = options.offset.value_or(OffsetPolicy{})};
  plan.tableName = tableNameOf(schema, options, existing, target, plan.warnings);
  plan.table = qualifiedName(plan.tableName, target);

  if (existing && !schema.mapping) {
    readLikeEarlierRows(schema, existing->schema);
    readAsTableDoes(schema, options, existing->columns, target);
  }
  plan.skippedColumns =
      applyConstants(schema, options, schema.mapping ? &existing->schema : nullptr);
  const Resolver resolver(target, schema, options.onLoss);
  std::vector<TableColumn> columns = resolveColumns(schema, options, resolver);
  const AlteredTable table =
      existing ? alter(plan, schema, std::move(*existing), std::move(columns), options, resolver)
               : create(plan, schema, std::move(columns), options, resolver);
  plan.sql = scriptOf(plan.statements, target, plan.warnings);
  plan.columns = planColumns(table.columns, plan.warnings);
  plan.absentColumns = planColumns(table.absent, plan.warnings);
  plan.load = loadScriptsOf(plan.tableName, table.columns, target);
  // The constants' columns were added last, and the file has none of them.
  schema.columns.resize(schema.columns.size() - options.constants.size());
  requireColumns(schema);
  checkConstants(plan);
  plan.schema = std::move(schema);
  redactValues(plan.schema);
  return plan;
}

Json plan(JsonView request) {
  const JsonView dialect = request.at("dialect");
  const std::unique_ptr<Dialect> given = dialect.isObject() ? readDialect(dialect) : nullptr;
  const Dialect& target = given ? *given : dialectNamed(dialect.text());
  Schema schema = readSchema(request.at("schema"));
  const Json none = Json::object();
  const JsonView json = request.find("options").value_or(none.view(Code::InvalidOption));
  const std::optional<JsonView> described = findExisting(json, schema);
  std::optional<Plan> earlier;
  if (described && isPlan(*described)) {
    earlier = readPlan(*described);
  }
  const PlanOptions options = readPlanOptions(json, schema, target, earlier ? &*earlier : nullptr);
  std::optional<ExistingTable> existing;
  if (earlier) {
    existing = tableOfPlan(std::move(*earlier), target);
  } else if (described && schema.mapping) {
    existing = tableOfSchema(readSchema(*described, BrokenKeys::Drop), target, options);
  } else if (described) {
    const std::string& name = options.table.empty() ? schema.table : options.table.back();
    existing = readExistingTable(*described, name, target, options);
  }
  const CellLocator locator(schema.file);
  Plan planned;
  try {
    planned = planTable(std::move(schema), target, options, std::move(existing));
  } catch (const Error& error) {
    fail(locator.located(error.diagnostic));
  }
  for (const auto& [key, value] : json.members()) {
    if (key != "existing") {
      planned.options.add(key, Json(value));
    }
  }
  return toJson(planned);
}

const Operation planOperation("plan", plan);

}  // namespace
}  // namespace typepivot
