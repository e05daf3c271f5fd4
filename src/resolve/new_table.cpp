#include "resolve/new_table.hpp"

#include <utility>

#include "infer/decide.hpp"
#include "resolve/carried_facts.hpp"
#include "resolve/naming.hpp"
#include "resolve/refusals.hpp"
#include "resolve/table_limits.hpp"

namespace typepivot {
namespace {

/// Where NOT NULL can never be dropped, one file with no gaps is too little reason to write it:
/// the first gap in a later file would call for a new table. A declaration is reason enough.
void keepOnlyDeclaredNotNull(std::vector<TableColumn>& columns, const Schema& schema) {
  const InferSettings settings(schema.options.view());
  for (TableColumn& column : columns) {
    const Expectation* declared = settings.table.children.find(column.name);
    const bool isDeclared = declared != nullptr && declared->forbidsNull();
    if (column.values.profile && !isDeclared && !column.type.capacity.has(Trait::NoNull)) {
      column.isNullable = true;
    }
  }
}

}  // namespace

NewTable layOutTable(std::vector<TableColumn> columns, const Schema& schema,
                     const PlanOptions& options, const Resolver& resolver, Warnings& warnings) {
  const Dialect& target = resolver.target();
  if (target.statements.dropNotNull.empty() && !options.wantsNotNull) {
    keepOnlyDeclaredNotNull(columns, schema);
  }
  for (TableColumn& column : columns) {
    carryFacts(column, resolver, true);
  }
  TableKeys keys = settleKeys(columns, schema, options, resolver, warnings);
  failIfRefused(columns);
  std::vector<TableColumn> none;
  nameColumns(columns, none, target.identifiers);
  fitTable(columns, none, resolver, warnings);
  return {std::move(columns), std::move(keys), carriedDescription(schema, target, warnings)};
}

}  // namespace typepivot
