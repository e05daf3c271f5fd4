// Reads the rows of a CSV file, each by the quickest of three routes that can: `RegularRows`,
// `LooseRows` or `splitRecord`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "read/csv/loose_rows.hpp"
#include "read/csv/record.hpp"
#include "read/csv/regular_rows.hpp"
#include "read/csv/shape.hpp"
#include "read/scanner.hpp"
#include "read/table/rows.hpp"

namespace typepivot {

class CsvScanner final : public Scanner {
 public:
  CsvScanner(CsvShape shape, const ReadOptions& options, RowSink& sink, Warnings& warnings);

  size_t scan(std::string_view input, bool isFinal) override;
  FileShape describe() const override;
  size_t usualScan() const override;
  uint64_t dataLines() const override { return line_ - rows_.layout().firstDataLine; }
  bool isStopped() const override { return rows_.isStopped(); }

 private:
  /// How much of the input a call is to take.
  enum class Reach : uint8_t {
    /// Long runs of rows. A short rest waits for the next chunk.
    LongRuns,
    /// Every record that ends in it.
    WholeRecords,
    /// All of it, as the file ends there.
    End,
  };

  size_t takeRows(std::string_view input, Reach reach);
  void takeTail(std::string_view tail);
  size_t takeRegularRows(std::string_view input);
  size_t takeRecords(std::string_view input, bool isFinal);
  size_t takeLooseRows(std::string_view input);
  size_t takeRecord(std::string_view input, bool isFinal);
  void addRecord(std::string_view source);
  void checkForJoinedRows(std::string_view source, uint64_t line);
  void report() const;
  std::vector<Cure> curesFor(std::string_view source) const;
  [[noreturn]] void failSplit(Split outcome, std::string_view source) const;

  CsvSyntax syntax_;
  /// For comments, where a quote is ordinary text.
  CsvSyntax prose_;
  QuoteUse quoteUse_;
  std::string comment_;
  const ReadOptions& options_;
  Warnings& warnings_;

  TableRows rows_;
  RowFilter filter_;
  RegularRows regular_;
  LooseRows loose_;
  CsvRecord record_;
  size_t window_;
  /// What the first route has taken since the last irregular row.
  uint64_t regularBytes_;
  LineEnd lineEnd_ = LineEnd::Lf;
  uint64_t line_;
  bool hasBegun_ = false;

  /// What the syntax took off the values, or may have misread.
  LineTally byteOrderMarks_;
  /// By column.
  std::map<Rewrite, std::map<size_t, LineTally>> rewrites_;
  uint64_t firstJoinedRows_ = 0;
};

}  // namespace typepivot
