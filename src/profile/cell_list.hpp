#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "model/simd.hpp"

namespace typepivot {

/// The positions of the separators on either side of a cell, as in a batch's index.
struct CellBounds {
  uint32_t before;
  uint32_t after;
};

/// Cells of one column, in order and with their quotes: either in place in a batch's index, or
/// packed by a sieve. A loop works on its own copy, as one that was passed in is read again after
/// each store.
struct CellList {
  /// One past the batch's bytes, so that a cell starts at its `before`.
  const char* starts;
  const CellBounds* first;
  /// The bytes from one cell's bounds to the next's.
  size_t step;
  size_t count;
  /// Where a sieve packs the cells that it leaves. It may be `first`.
  CellBounds* room;
  /// The bytes of the separator after a cell, which are two for a CRLF or `, `.
  uint32_t gap;
  char quote;

  struct Iterator {
    const char* at;
    size_t step;
    CellBounds operator*() const { return std::bit_cast<CellBounds>(simd::load<uint64_t>(at)); }
    void operator++() { at += step; }
    bool operator!=(const Iterator& other) const { return at != other.at; }
  };
  Iterator at(size_t index) const {
    return {reinterpret_cast<const char*>(first) + (index * step), step};
  }
  Iterator begin() const { return at(0); }
  Iterator end() const { return at(count); }

  std::string_view text(CellBounds cell) const {
    // The first cell of a batch may have -1 before it.
    return {starts + static_cast<int32_t>(cell.before), cell.after - cell.before - gap};
  }

  /// The cells that were packed into `room`, up to `last`.
  CellList packed(const CellBounds* last) const {
    return {starts, room, sizeof(CellBounds), static_cast<size_t>(last - room), room, gap, quote};
  }
};

}  // namespace typepivot
