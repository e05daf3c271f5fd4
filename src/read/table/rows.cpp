// Built for speed: this file runs for each row that is read one by one.
#include "read/table/rows.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/table/titles.hpp"
#include "read/table/vocabulary.hpp"

namespace typepivot {
namespace {

/// A batch stays in the processor's cache while each of its columns is walked.
constexpr size_t kBatchBytes = size_t{64} << 10;

bool hasCopyOf(const std::vector<Row>& records, const Record& record) {
  return std::ranges::any_of(records, [&](const Record& other) { return record.isCopyOf(other); });
}

}  // namespace

TableRows::TableRows(TableLayout layout, const ReadOptions& options, RowSink& sink,
                     Warnings& warnings, Origin quotedOrigin)
    : layout_(std::move(layout)),
      options_(options),
      sink_(sink),
      warnings_(warnings),
      copied_(quotedOrigin) {}

void TableRows::begin() { sink_.setColumns(layout_.names); }

bool TableRows::add(const Record& record, uint64_t line) {
  if (record.isBlank()) {
    addBlank(line);
    return true;
  }
  if (isRepeatedTop(record, line)) {
    repeatedLines_.add(line);
    return true;
  }
  const size_t width = widthOf(record);
  if (width != layout_.names.size()) {
    if (layout_.isRuled && isRule(record)) {
      rules_.add(line);
      return true;
    }
    if (hasCopyOf(layout_.titles, record)) {
      repeatedLines_.add(line);
      return true;
    }
    if (!options_.padRaggedRows) {
      return false;
    }
    paddedRows_.add(line);
  }
  // Blank lines of the old width come first.
  for (LineTally& blanks = waitingBlanks_; blanks.count > 0 && !isStopped_; --blanks.count) {
    addRow({}, blanks.firstLine++);
  }
  if (width > layout_.names.size()) {
    addColumns(width, line);
  }
  addRow(record, line);
  return true;
}

/// Where files were joined, each brings its header, with what was under it.
bool TableRows::isRepeatedTop(const Record& record, uint64_t line) {
  if (layout_.hasDirectives && record.text.starts_with('#') && !record.fields.front().quoted &&
      record.fields.front().size > 0) {
    const std::optional<Record> names = fieldsDirectiveOf(record);
    if (names && layout_.header && !names->isCopyOf(*layout_.header)) {
      fail({.code = Code::ShapeChanged,
            .message = fill("Line {} names other fields than the file began with.", line),
            .line = line,
            .hint = "Split the file at that line, and read each part."});
    }
    return true;
  }
  isAfterHeader_ = (layout_.header && record.isCopyOf(*layout_.header)) ||
                   (isAfterHeader_ && hasCopyOf(layout_.underHeader, record));
  return isAfterHeader_;
}

/// The record's cells, less the empty ones that it may have past the last column.
size_t TableRows::widthOf(const Record& record) const {
  size_t width = record.width();
  const size_t spare = options_.padRaggedRows ? width : layout_.trailingCells;
  for (size_t dropped = 0;
       dropped < spare && width > layout_.names.size() && record.cell(width - 1).empty();
       ++dropped) {
    --width;
  }
  return width;
}

void TableRows::addRow(const Record& record, uint64_t line) {
  copied_.add(record, layout_.names.size(), line, withEmptyText_ ? "\\N" : "");
  if (copied_.bytes() > kBatchBytes) {
    flush();
  }
}

void TableRows::addColumns(size_t width, uint64_t line) {
  if (width > kMaxColumns) {
    fail({.code = Code::TooManyColumns,
          .message = fill("Line {} has more than {} cells.", line, kMaxColumns),
          .line = line,
          .hint = "Check the delimiter, or split the file."});
  }
  flush();
  std::vector<std::string>& names = layout_.names;
  names.reserve(width);
  const std::set<std::string_view> taken(names.begin(), names.end());
  while (names.size() < width) {
    names.push_back(nameForExtraColumn(names.size(), taken));
  }
  sink_.setColumns(names);
}

bool TableRows::handOn(const CsvBatch& batch) {
  if (!withEmptyText_ || !batch.hasBareEmptyCell()) {
    return sink_.takeBatch(batch);
  }
  withEmptyText_->addWithEmptyText(batch);
  return sink_.takeBatch(withEmptyText_->release());
}

void TableRows::flush() {
  if (copied_.rows() > 0) {
    rows_ += copied_.rows();
    const CsvBatch batch = copied_.release();
    isStopped_ = isStopped_ || !handOn(batch);
  }
}

void TableRows::addBatch(const CsvBatch& batch) {
  assert(!needsEachRecord() && copied_.rows() == 0 && "rows reach the sink in order");
  assert(batch.rows > 0 && batch.columns == layout_.names.size() && batch.stride >= batch.columns);
  rows_ += batch.rows;
  isStopped_ = !handOn(batch);
}

}  // namespace typepivot
