// The fast route: rows that the SIMD index can cut in place, with nothing copied.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "read/csv/batch.hpp"
#include "read/csv/index.hpp"
#include "read/csv/row_filter.hpp"
#include "read/csv/syntax.hpp"
#include "read/table/layout.hpp"

namespace typepivot {

class RegularRows {
 public:
  struct Run {
    CsvBatch batch;
    size_t bytes = 0;
    uint64_t lines = 0;
  };

  /// All three must outlive it.
  RegularRows(const CsvSyntax& syntax, const TableLayout& layout, const RowFilter& filter);

  /// The rows at the start of `window` that are full and plainly data. There may be none. The
  /// window must be padded as a cell is, and the run lives until the next call.
  Run take(std::string_view window, LineEnd lineEnd, uint64_t firstLine);

 private:
  size_t countFullRows(const char* bytes, size_t stride, char lineBreak) const;
  void moveBoundsToSpaces(size_t rows, size_t stride);
  size_t countOrdinaryRows(const CsvBatch& batch) const;
  size_t nextDoubtfulRow(const CsvBatch& batch, size_t row) const;
  bool mayHaveSpecialValue(const CsvBatch& batch) const;
  uint64_t numberLines(CsvBatch& batch);

  const CsvSyntax& syntax_;
  const TableLayout& layout_;
  const RowFilter& filter_;
  /// False for a syntax that the index does not know.
  bool isOpen_;
  CsvIndex index_;
  std::vector<uint32_t> lineOffsets_;
};

}  // namespace typepivot
