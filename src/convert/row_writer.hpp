// Joins fragments into rows, and asks the encoder for each cell that has none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "convert/fragment_table.hpp"
#include "convert/layout.hpp"
#include "convert/load_format.hpp"
#include "convert/output.hpp"
#include "convert/value_encoder.hpp"
#include "read/csv/batch.hpp"

namespace typepivot {

/// A row is written whole or not at all. The encoder has the conflict of one that is not.
class RowWriter {
 public:
  /// All of these must outlive it.
  RowWriter(Layout& layout, ValueEncoder& encoder, const LoadFormat& format);

  /// Called once for each batch, before its rows are written.
  void startBatch(const CsvBatch& batch);

  /// Returns the first row from `firstRow` on that has a conflict, or else the number of rows.
  size_t writeBatch(const CsvBatch& batch, size_t firstRow, Output& out);

  /// Writes the record that the layout's fields were last matched with.
  bool writeRecord(const LineSource& lines, Output& out);

  uint64_t movedValues() const { return movedValues_; }
  /// In the last row that had a conflict, the fields from this one on were not looked at.
  size_t firstUnseenField() const { return firstUnseenField_; }

 private:
  class Row;

  /// Writes the table's rows from `first` on while all their fragments are ready. Returns how many.
  size_t joinRows(size_t first, size_t count, Output& out);
  bool writeRow(const Row& row, const Fragment* fragments, Output& out);
  bool isLoadable(std::string_view row);
  /// Takes back a row that has a conflict, and returns false.
  bool dropRow(size_t rowStart, uint64_t movedBefore, Output& out);
  bool writeSlot(size_t index, const Row& row, Output& out);
  bool writeValue(size_t index, Cell cell, const JsonNode& node, Output& out);

  Layout& layout_;
  ValueEncoder& encoder_;
  const LoadFormat& format_;
  FragmentTable table_;
  /// The rows of the batch that the table holds.
  size_t tableStart_ = 0;
  size_t tableEnd_ = 0;
  /// For each field: whether its value in this row is on its way to the variant column.
  std::vector<uint8_t> isMoved_;
  std::string unescaped_;
  size_t firstUnseenField_ = 0;
  uint64_t movedValues_ = 0;
  uint64_t writtenRows_ = 0;
};

}  // namespace typepivot
