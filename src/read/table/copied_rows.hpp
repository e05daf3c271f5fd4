// Records that were read one by one, laid out as the batch that every sink takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "read/csv/batch.hpp"
#include "read/table/record.hpp"

namespace typepivot {

class CopiedRows {
 public:
  static constexpr char kDelimiter = ',';

  /// Where the next row is written. It counts only once it is kept.
  struct Draft {
    const char* bytes;
    char* text;
    uint32_t* bounds;

    /// A quoted cell stands between two `kNoQuote`, and nothing in it is escaped.
    void write(std::string_view cell, bool isQuoted);

    [[gnu::always_inline]] void endCell() {
      *bounds++ = text - bytes;
      *text++ = kDelimiter;
    }
  };

  /// See `CsvBatch::quotedOrigin`.
  explicit CopiedRows(Origin quotedOrigin = Origin::Quoted) : quotedOrigin_(quotedOrigin) {}

  /// Cells that the record lacks are written as `filler`, and those past `columns` are left out.
  void add(const Record& record, size_t columns, uint64_t line, std::string_view filler);

  /// Copies a batch, with its empty cells in quotes.
  void addWithEmptyText(const CsvBatch& batch);

  /// Has room for this many bytes of text in this many cells, with their quotes and padding.
  Draft draft(size_t bytes, size_t cells);

  /// The row in a draft that has all its cells.
  CsvBatch view(const Draft& draft) const;

  /// Keeps what was written: so many rows, on lines that follow each other.
  void keep(const Draft& draft, uint64_t line, size_t rows = 1);

  size_t rows() const { return rows_; }
  size_t bytes() const { return size_; }

  /// Empties this. The batch lives until the next row is written.
  CsvBatch release();

 private:
  Origin quotedOrigin_;
  /// Only `size_`, one more than `cells_`, and `rows_` of these are in use.
  std::vector<char> text_;
  std::vector<uint32_t> bounds_{kCellPadding - 1};
  std::vector<uint32_t> lineOffsets_;
  size_t size_ = kCellPadding;
  size_t cells_ = 0;
  size_t rows_ = 0;
  uint64_t firstLine_ = 0;
};

}  // namespace typepivot
