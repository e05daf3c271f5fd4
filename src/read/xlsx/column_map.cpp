// Built for speed: this file runs for each cell of a sheet.
#include "read/xlsx/column_map.hpp"

#include <algorithm>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/xlsx/refusals.hpp"

namespace typepivot {

void SparseRow::add(const SheetCell& cell) {
  using enum SheetCell::Holds;
  const bool isFault = cell.holds == Error || cell.holds == NoResult;
  const std::string_view value = isFault ? std::string_view() : cell.text;
  if (isFault) {
    constexpr size_t kLongestError = 32;
    faults.push_back({cell.column, std::string(cutAtCharacter(cell.text, kLongestError))});
  }
  if (text.size() + value.size() > kMaxRecordBytes || values.size() == kMaxColumns) {
    requireAtMost(values.size() + 1, kMaxColumns, "cells in one row");
    requireAtMost(text.size() + value.size(), kMaxRecordBytes, "bytes in one row");
  }
  values.push_back({cell.column,
                    {.start = static_cast<uint32_t>(text.size()),
                     .size = static_cast<uint32_t>(value.size()),
                     .quoted = cell.holds != Text}});
  text += value;
}

void SparseRow::clear() {
  text.clear();
  values.clear();
  faults.clear();
}

bool SparseRow::holdsSomething(const Value& value) const {
  return value.field.quoted ||
         !trimmed(std::string_view(text).substr(value.field.start, value.field.size)).empty();
}

bool SparseRow::isBlank() const {
  return std::ranges::none_of(values, [&](const Value& value) { return holdsSomething(value); });
}

[[clang::minsize]] ColumnMap ColumnMap::spanning(std::span<const SparseRow> rows) {
  // A stray cell far to the right would otherwise bring thousands of empty columns with it.
  constexpr uint32_t kWidestGap = 64;
  std::vector<uint8_t> isUsed;
  for (const SparseRow& row : rows) {
    for (const SparseRow::Value& value : row.values) {
      isUsed.resize(std::max<size_t>(isUsed.size(), value.column + 1));
      isUsed[value.column] |= row.holdsSomething(value) ? 1 : 0;
    }
  }
  ColumnMap map;
  for (uint32_t column = 0; column < isUsed.size(); ++column) {
    if (isUsed[column] == 0) {
      continue;
    }
    const uint32_t next = map.size() == 0 ? column : map.sheetColumns_.back() + 1;
    for (uint32_t added = column - next > kWidestGap ? column : next; added <= column; ++added) {
      map.add(added);
    }
  }
  return map;
}

size_t ColumnMap::add(uint32_t sheetColumn) {
  positions_.resize(std::max<size_t>(positions_.size(), sheetColumn + 1), kAbsent);
  if (positions_[sheetColumn] == kAbsent) {
    positions_[sheetColumn] = sheetColumns_.size();
    sheetColumns_.push_back(sheetColumn);
  }
  return positions_[sheetColumn];
}

void ColumnMap::layOut(SparseRow& cells, Row& row) {
  row.fields.assign(size(), {});
  for (const SparseRow::Value& value : cells.values) {
    if (value.column < positions_.size() && positions_[value.column] != kAbsent) {
      row.fields[positions_[value.column]] = value.field;
    } else if (cells.holdsSomething(value)) {
      add(value.column);
      row.fields.push_back(value.field);
    }
  }
  row.text.swap(cells.text);
  row.line = cells.line;
  row.lastLine = cells.line;
  row.followsBlank = cells.blankRows > 0;
}

}  // namespace typepivot
