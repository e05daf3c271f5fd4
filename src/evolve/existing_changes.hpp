// The changes that let an existing table take a schema's rows. None narrows or drops anything.
#pragma once

#include <cstdint>
#include <vector>

#include "resolve/plan_options.hpp"
#include "resolve/resolver.hpp"
#include "resolve/table.hpp"

namespace typepivot {

struct Alteration {
  enum class Action : uint8_t { AddColumn, ChangeType, DropNotNull };
  Action action = Action::AddColumn;
  /// Among the table's `columns`, and on through its `absent` ones.
  size_t position = 0;
};

struct AlteredTable {
  /// The columns that rows are loaded into.
  std::vector<TableColumn> columns;
  /// The existing columns that the schema lacks.
  std::vector<TableColumn> absent;
  std::vector<Alteration> alterations;

  const TableColumn& at(size_t position) const {
    return position < columns.size() ? columns[position] : absent[position - columns.size()];
  }
};

/// `wanted` are the columns that a new table would have. A change that cannot be made is a refusal
/// on its column. Added columns have no target name yet. If the schema's file has no rows, no NULL
/// is coming, so NOT NULL stays.
AlteredTable alterTable(std::vector<TableColumn> existing, std::vector<TableColumn> wanted,
                        const PlanOptions& options, const Resolver& resolver, const Schema& schema);

}  // namespace typepivot
