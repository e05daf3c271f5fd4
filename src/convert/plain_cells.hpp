// Most cells are already written as the loader wants them. These loops walk down a column and only
// list the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "convert/fragment.hpp"
#include "convert/shortcut.hpp"
#include "convert/shortcut_text.hpp"
#include "read/csv/batch.hpp"

namespace typepivot {

/// Some rows of one column, or of a few neighbours taken as one cell.
struct Stretch {
  CsvColumn cells;
  size_t rows;
  size_t columns = 1;
  /// 1 if a plain cell has quotes, which are not written.
  uint32_t quotes = 0;

  /// Whether `next` follows it in the file after one comma, as it will in the output.
  bool adjoins(const Stretch& next) const;
};

/// Lists the rows whose cell is not plain, and returns how many they are. Nothing is returned if
/// the shortcut has no plain cells.
std::optional<size_t> listOddCells(const Stretch& stretch, const Shortcut& shortcut,
                                   const TextStyle& style, uint32_t* oddRows);

/// Makes a fragment of each row's own bytes. They lie `stride` apart.
void takeAsWritten(const Stretch& stretch, bool isQuoted, Fragment* fragments, size_t stride);

}  // namespace typepivot
