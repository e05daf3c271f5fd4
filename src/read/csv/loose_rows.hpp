// The second route, for rows that the index cannot cut in place: those with padding, a long
// delimiter, escapes, stray quotes or another line end. It copies each plain cell as it finds its
// end, and hands any other to `splitField`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "model/simd.hpp"
#include "read/csv/record.hpp"
#include "read/csv/row_filter.hpp"
#include "read/csv/syntax.hpp"
#include "read/table/rows.hpp"

namespace typepivot {

struct RewrittenCell {
  size_t column;
  Rewrite rewrite;
};

class LooseRows {
 public:
  struct Run {
    size_t bytes = 0;
    uint64_t nextLine = 0;
    /// A row that has several lines or a rewritten cell ends the run, so that it can be reported.
    std::string_view oddRow;
    uint64_t oddLine = 0;
    std::span<const RewrittenCell> rewritten;
  };

  /// All three must outlive it.
  LooseRows(const CsvSyntax& syntax, const TableLayout& layout, const RowFilter& filter);

  /// Adds the rows at the start of `input` that are empty, or full and plainly data. The input must
  /// be UTF-8, and padded as a cell is. The run lives until the next call.
  Run take(std::string_view input, uint64_t line, TableRows& rows);

 private:
  using Draft = CopiedRows::Draft;

  /// How far the copying has come.
  struct Place {
    const char* at;
    Draft draft;
  };
  struct Progress {
    Place rowStart;
    /// At a cell's start, or after the row's last cell.
    Place place;
    /// The cells that the row still lacks.
    size_t cellsLeft;
    /// The whole rows before `rowStart`.
    size_t rows = 0;
  };

  void copyPlainCells(Progress& progress, const char* end, bool stopsAfterRow) const;
  /// Each of these returns where its text ends, or null.
  const char* copyPlainCell(const char* at, const char* end, char*& out) const;
  const char* finishRow(Progress& progress, const char* end);
  const char* copyOddCell(Progress& progress, const char* end, const CsvSyntax& syntax);
  const char* pastLineEnd(const char* at, const char* end) const;
  bool isDelimiter(const char* at) const;

  const CsvSyntax& syntax_;
  const TableLayout& layout_;
  const RowFilter& filter_;
  /// The first reading of a line where `mayDoubleQuotes`, and otherwise the syntax itself.
  CsvSyntax strict_;
  /// False for a syntax that only `splitRecord` knows.
  bool isOpen_;
  bool isPadded_;
  bool joinsSpaces_;
  char quote_;
  uint32_t delimiterSize_;
  uint64_t delimiter_ = 0;
  uint64_t delimiterMask_;
  /// The bytes at which a plain cell stops, in each lane.
  simd::Bytes delimiters_;
  simd::Bytes quotes_;
  simd::Bytes escapes_;
  simd::Bytes formulaStarts_;

  CsvRecord field_;
  uint32_t innerLineEnds_ = 0;
  std::vector<RewrittenCell> rewritten_;
};

}  // namespace typepivot
