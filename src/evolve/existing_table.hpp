// A table that is already there, from a stored plan, a schema, a contract or a live table's column
// list.
#pragma once

#include <string>
#include <vector>

#include "dialect/dialect.hpp"
#include "model/json.hpp"
#include "resolve/keys.hpp"
#include "resolve/plan.hpp"
#include "resolve/plan_options.hpp"
#include "resolve/table.hpp"

namespace typepivot {

struct ExistingTable {
  /// Empty if the description gives no name.
  std::vector<std::string> name;
  /// Whether `name` is as the catalogue holds it.
  bool isNameExact = false;
  /// The `values` of each are what its earlier rows were read as. Where that is unknown, they have
  /// no name.
  std::vector<TableColumn> columns;
  TableKeys keys;
  /// What its earlier rows were read as, or what was declared of it.
  Schema schema;
};

ExistingTable tableOfPlan(Plan plan, const Dialect& target);

/// A schema that does not list the target's own types is planned with the same options, but for
/// overrides and columns for offsets, which it does not show.
ExistingTable tableOfSchema(Schema schema, const Dialect& target, const PlanOptions& options);

/// For any description but a plan. `name` picks a contract's table.
ExistingTable readExistingTable(JsonView json, const std::string& name, const Dialect& target,
                                const PlanOptions& options);

}  // namespace typepivot
