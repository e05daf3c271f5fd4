// Built for speed: this file runs for each cell of a sheet.
#include "read/xlsx/sheet_table.hpp"

#include <algorithm>
#include <utility>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/table/layout.hpp"
#include "read/xlsx/refusals.hpp"

namespace typepivot {
namespace {

/// The layout is worked out from this many rows, or from fewer large ones.
constexpr size_t kMostFirstRows = 200;
constexpr size_t kFewestFirstRows = 4;
constexpr size_t kMostHeldBytes = size_t{2} << 20;

size_t bytesOf(const Row& row) { return row.text.size() + (row.width() * sizeof(uint32_t)); }

[[clang::minsize]] Sample sampleOf(std::span<const SparseRow> cells, ColumnMap& columns,
                                   bool isWholeSheet) {
  Sample sample{.isExhausted = isWholeSheet};
  for (SparseRow copy : cells) {
    columns.layOut(copy, sample.rows.emplace_back());
  }
  for (Row& row : sample.rows) {
    row.fields.resize(columns.size());
    row.filled = row.countFilled();
  }
  sample.measure();
  return sample;
}

}  // namespace

[[clang::minsize]] SheetTable::SheetTable(ReadOptions options, RowSink& sink, Warnings& warnings)
    : options_(std::move(options)), sink_(sink), warnings_(warnings) {
  // Each cell says which column it is in, so a row that is too long shifts nothing.
  options_.padRaggedRows = true;
}

bool SheetTable::takeCell(const SheetCell& cell) {
  if (cell.row != current_.line) {
    if (cell.row < current_.line) {
      failAsDamaged(fill("row {} comes after row {}", cell.row, current_.line));
    }
    requireAtMost(cell.row, kMaxSheetRows, "rows in a sheet");
    endRow();
    current_.line = cell.row;
  }
  current_.add(cell);
  return !isStopped();
}

void SheetTable::endRow() {
  if (current_.line > options_.skipRows.value_or(0) && !current_.isBlank()) {
    const bool isFirst = lastLine_ == 0;
    const uint32_t blankRows = current_.line - std::exchange(lastLine_, current_.line) - 1;
    current_.blankRows = isFirst ? 0 : blankRows;
    if (!isComment(current_) && rows_) {
      hold(current_);
    } else if (!isComment(current_)) {
      firstBytes_ += current_.text.size() + (current_.values.size() * sizeof(SparseRow::Value));
      firstRows_.push_back(current_);
      if (firstRows_.size() >= (firstBytes_ > kMostHeldBytes ? kFewestFirstRows : kMostFirstRows)) {
        settleLayout(false);
      }
    }
  }
  current_.clear();
}

bool SheetTable::isComment(const SparseRow& cells) const {
  return options_.comment && !options_.comment->empty() &&
         cells.text.starts_with(*options_.comment);
}

[[clang::minsize]] void SheetTable::settleLayout(bool isWholeSheet) {
  std::vector<SparseRow> first = std::move(firstRows_);
  ColumnMap everyColumn = ColumnMap::spanning(first);
  const size_t start = first.empty() ? 0
                                     : findTableStart(sampleOf(first, everyColumn, isWholeSheet),
                                                      options_, warnings_);

  // A title may lie to the left or the right of the table, and adds no column to it.
  const std::span<SparseRow> table = std::span(first).subspan(start);
  columns_ = tableColumns(table);
  TableLayout layout =
      table.empty() ? layoutWithoutRows(options_.skipRows.value_or(0) + 1, true, options_)
                    : readLayout(sampleOf(table, columns_, isWholeSheet), 0, options_, warnings_);
  const std::span<SparseRow> data = table.subspan(layout.firstDataRow);
  if (!layout.hasHeader && !data.empty()) {
    data.front().blankRows = 0;
  }
  rows_.emplace(std::move(layout), options_, sink_, warnings_, Origin::JsonNumber);
  rows_->begin();
  for (SparseRow& cells : data) {
    hold(cells);
  }
}

/// With no header, a column is known by its place alone, so one that starts out empty must count.
[[clang::minsize]] ColumnMap SheetTable::tableColumns(std::span<const SparseRow> cells) const {
  ColumnMap used = ColumnMap::spanning(cells);
  const FileShape* earlier = options_.earlier ? &options_.earlier->shape : nullptr;
  const bool followsEarlier = earlier != nullptr && earlier->header == false;
  const size_t width = followsEarlier ? options_.earlier->names.size() : options_.names.size();
  if (used.size() == 0 || used.size() >= width) {
    return used;
  }
  // The table starts as far to the left as it can while it takes in every cell.
  const size_t end = used.sheetColumn(used.size() - 1) + 1;
  size_t first = std::min<size_t>(used.sheetColumn(0), end - std::min(end, width));
  for (size_t column = 0; followsEarlier && column <= used.sheetColumn(0); ++column) {
    const std::vector<SheetColumn>& known = earlier->sheetColumns;
    first = !known.empty() && known.front().letters == columnLetters(column) ? column : first;
  }
  ColumnMap placed;
  for (size_t column = first; column < first + width; ++column) {
    placed.add(column);
  }
  return placed;
}

void SheetTable::hold(SparseRow& cells) {
  HeldRow& held = lastRows_.emplace_back(std::move(spare_));
  held.blankRows = cells.blankRows;
  columns_.layOut(cells, held.row);
  for (const SparseRow::Fault& fault : cells.faults) {
    faults_.add(columns_.add(fault.column), cells.line, fault.error);
  }

  // A few bytes of XML can stand for a long shared string, or for a wide row of empty cells.
  storedCells_ += cells.values.size();
  tableBytes_ += bytesOf(held.row);
  if (tableBytes_ > kSheetBytesAlwaysAllowed) {
    requireAtMost(tableBytes_ / storedCells_, kMaxBytesPerStoredCell,
                  "bytes of table for each cell that it stores");
  }

  lastBytes_ += bytesOf(held.row);
  const size_t footerRows = options_.skipFooter.value_or(0);
  while (lastRows_.size() > footerRows + (lastBytes_ > kMostHeldBytes ? 1 : TableRows::kLastRows)) {
    spare_ = std::move(lastRows_.front());
    lastRows_.pop_front();
    lastBytes_ -= bytesOf(spare_.row);
    handOn(spare_);
  }
}

void SheetTable::handOn(const HeldRow& held) {
  const auto add = [&](const Record& record, uint64_t line) {
    if (!isStopped() && !rows_->add(record, line)) {
      fail(rows_->describeRagged(record, line));
    }
  };
  for (uint64_t line = held.row.line - held.blankRows; line < held.row.line; ++line) {
    add({}, line);
  }
  add(held.row, held.row.line);
}

[[clang::minsize]] void SheetTable::finish() {
  endRow();
  if (!rows_) {
    settleLayout(true);
  }
  std::vector<Row> last;
  for (const HeldRow& held : lastRows_) {
    Row& row = last.emplace_back(held.row);
    row.filled = row.countFilled();
  }
  lastRows_.resize(lastRows_.size() - rows_->settleFooter(std::move(last)).size());
  for (const HeldRow& held : lastRows_) {
    handOn(held);
  }
  rows_->finish();
  faults_.report(rows_->layout().names, warnings_);
}

uint64_t SheetTable::dataLines() const {
  const uint64_t firstDataLine = rows_ ? rows_->layout().firstDataLine : UINT64_MAX;
  return lastLine_ < firstDataLine ? 0 : lastLine_ + 1 - firstDataLine;
}

[[clang::minsize]] FileShape SheetTable::describe() const {
  if (!rows_) {
    return {};
  }
  FileShape file = rows_->describe();
  const std::vector<std::string>& names = rows_->layout().names;
  for (size_t position = 0; position < std::min(names.size(), columns_.size()); ++position) {
    file.sheetColumns.push_back({names[position], columnLetters(columns_.sheetColumn(position))});
  }
  return file;
}

}  // namespace typepivot
