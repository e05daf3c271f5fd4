// Adds one column of a CSV batch to its evidence.
#pragma once

#include <cstddef>
#include <vector>

#include "model/options.hpp"
#include "profile/column_tree.hpp"
#include "profile/sieves.hpp"
#include "read/csv/batch.hpp"

namespace typepivot {

class CsvProfiler {
 public:
  /// Forgets what the sieves have learned, as a new column may change how others are read.
  void setColumns(size_t count);

  /// Also checks the cells against the column's declaration.
  void add(const CsvBatch& batch, size_t index, ColumnNode& column);

 private:
  class BatchSource;

  void addSifted(const CsvBatch& batch, size_t index, BatchSource& source, CellProfiler& profiler,
                 Evidence& evidence);

  std::vector<Sieves> sieves_;
  /// For each column, so that a wide table's take little memory.
  size_t mostPatterns_ = 0;
  std::vector<CellBounds> room_;
  PatternRoom patternRoom_;
};

}  // namespace typepivot
