// Built for speed: this file runs for each cell.
#include "read/csv/batch.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>

#include "model/simd.hpp"

namespace typepivot {

Cell CsvBatch::unescaped(Cell cell, std::string& scratch) const {
  if (!mayHaveDoubledQuotes || cell.origin != Origin::Quoted) {
    return cell;
  }
  const char* at = cell.text.data();
  const char* end = at + cell.text.size();
  const char* doubled = simd::find(at, end, quote);
  if (doubled == end) {
    return cell;
  }
  scratch.clear();
  for (; doubled != end; doubled = simd::find(at, end, quote)) {
    assert(doubled + 1 < end && doubled[1] == quote && "the index lets no lone quote through");
    scratch.append(at, doubled + 1 - at);
    at = doubled + 2;
  }
  const size_t size = scratch.append(at, end - at).size();
  scratch.append(kCellPadding, '\0');
  return {{scratch.data(), size}, Origin::Quoted};
}

size_t CsvBatch::rowAt(uint32_t position) const {
  const auto later = std::views::iota(size_t{1}, rows);
  return std::ranges::upper_bound(later, position, {}, [&](size_t row) { return rowStart(row); }) -
         later.begin();
}

bool CsvBatch::hasBareEmptyCell() const {
  for (size_t index = 0; index < columns; ++index) {
    const CsvColumn cells = column(index);
    for (size_t row = 0; row < rows; ++row) {
      if (const Cell cell = cells[row]; cell.text.empty() && cell.origin == Origin::Bare) {
        return true;
      }
    }
  }
  return false;
}

CsvBatch CsvBatch::slice(size_t firstRow, size_t count) const {
  assert(firstRow + count <= rows);
  CsvBatch part = *this;
  part.bounds += firstRow * stride;
  part.rows = count;
  if (lineOffsets != nullptr) {
    part.lineOffsets += firstRow;
  } else {
    part.firstLine += firstRow;
  }
  return part;
}

}  // namespace typepivot
