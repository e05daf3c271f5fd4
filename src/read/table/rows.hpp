// Takes the records below a header, leaves out those that are not rows, and hands the rest to the
// sink in batches. Whatever it leaves out, it reports.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/diagnostic.hpp"
#include "model/options.hpp"
#include "read/lines.hpp"
#include "read/row_sink.hpp"
#include "read/table/copied_rows.hpp"
#include "read/table/layout.hpp"

namespace typepivot {

class TableRows {
 public:
  /// Besides those that `skipFooter` names, `settleFooter` wants this many of the last rows.
  static constexpr size_t kLastRows = 28;

  /// The options, the sink and the warnings must outlive it.
  TableRows(TableLayout layout, const ReadOptions& options, RowSink& sink, Warnings& warnings,
            Origin quotedOrigin = Origin::Quoted);

  const TableLayout& layout() const { return layout_; }
  uint64_t count() const { return rows_ + copied_.rows(); }
  bool isStopped() const { return isStopped_; }

  /// For a database's dump, where NULL is `\N` and an empty cell is the empty string.
  void readEmptyAsText() { withEmptyText_.emplace(); }

  /// Tells the sink the columns. It comes before any record.
  void begin();

  /// Takes any record, blank ones too. Returns false, and takes nothing, if it has too few or too
  /// many cells: `describeRagged` then has the error, which comes after a `flush`.
  [[nodiscard]] bool add(const Record& record, uint64_t line);
  Diagnostic describeRagged(const Record& record, uint64_t line) const;

  /// What `add` does with a blank record.
  void addBlank(uint64_t line) {
    (layout_.names.size() == 1 ? waitingBlanks_ : blankRows_).add(line);
    lastBlankLine_ = line;
  }

  /// Hands on the rows that `add` has gathered.
  void flush();

  /// Two faster ways in, for rows of full width that are not blank, no copy of the header and no
  /// directive. They are closed while `needsEachRecord`.
  void addBatch(const CsvBatch& batch);
  CopiedRows& copied() { return copied_; }
  bool needsEachRecord() const { return waitingBlanks_.count > 0 || isAfterHeader_; }

  /// Takes the file's last rows before any of them is added, and returns those at the end that are
  /// not to be added. Their `source` must last until `finish`.
  std::span<const Row> settleFooter(std::vector<Row> lastRows);

  /// Flushes, and reports what was left out.
  void finish();

  /// The parts of a file's shape that any format of rows and columns has.
  FileShape describe() const;

 private:
  bool handOn(const CsvBatch& batch);
  bool isRepeatedTop(const Record& record, uint64_t line);
  void addRow(const Record& record, uint64_t line);
  void addColumns(size_t width, uint64_t line);
  size_t widthOf(const Record& record) const;
  std::optional<Cure> footerCure(uint64_t line) const;
  void reportRepeats() const;
  void reportFooter() const;

  TableLayout layout_;
  const ReadOptions& options_;
  RowSink& sink_;
  Warnings& warnings_;
  CopiedRows copied_;
  std::optional<CopiedRows> withEmptyText_;
  /// Those that were handed on.
  uint64_t rows_ = 0;
  bool isStopped_ = false;

  LineTally blankRows_;
  uint64_t lastBlankLine_ = 0;
  /// Blank lines in a table of one column, which become NULLs if a value follows.
  LineTally waitingBlanks_;
  LineTally paddedRows_;
  LineTally repeatedLines_;
  LineTally rules_;
  /// The last record repeated the header, so the next may repeat what was under it.
  bool isAfterHeader_ = false;

  std::vector<Row> lastRows_;
  size_t footerRows_ = 0;
};

}  // namespace typepivot
