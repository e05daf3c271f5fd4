// The cures and doubts that come with a change to an existing table.
#pragma once

#include <string>
#include <vector>

#include "mapping/suggestions.hpp"
#include "resolve/table.hpp"

namespace typepivot {

/// A generated column has no options of its own, and follows the column that it belongs to.
Cure evolutionCure(std::string label, const TableColumn& column, Evolution evolution);

std::vector<Cure> variantCures(const TableColumn& column, const Dialect& target);

std::vector<Cure> renamingCures(const TableColumn& absent, const Suggester& suggester);

/// Names the first line whose value is not of the table's type.
void pointAtOtherType(Diagnostic& refusal, const Column& values, Format format);

/// A type with no zone takes any wall clock, so the database cannot tell that two are mixed.
void checkZone(TableColumn& column, const TableColumn& existing);

}  // namespace typepivot
