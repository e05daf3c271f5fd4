// The sieves for the commonest cells of all, which they take four at a time.
#pragma once

#include "profile/cell_list.hpp"
#include "profile/evidence.hpp"

namespace typepivot {

/// Takes bare whole numbers of up to eight bytes.
CellList siftWholes(const CellList& cells, Evidence& evidence);

/// Takes bare fractions of up to eight bytes that have the column's usual mark and longest scale.
CellList siftFractions(const CellList& cells, Evidence& evidence);

}  // namespace typepivot
