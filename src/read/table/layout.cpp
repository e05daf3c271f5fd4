#include "read/table/layout.hpp"

#include <algorithm>

#include "model/name_matcher.hpp"
#include "model/text.hpp"
#include "read/lines.hpp"
#include "read/table/body.hpp"
#include "read/table/header.hpp"
#include "read/table/header_rows.hpp"
#include "read/table/titles.hpp"
#include "read/table/vocabulary.hpp"

namespace typepivot {
namespace {

constexpr size_t kMostKeptRows = 12;
constexpr size_t kMostKeptBytes = size_t{64} << 10;

/// Copies of the first few of these rows, as far as they are small. They outlive their source.
std::vector<Row> firstFew(std::span<const Row> rows) {
  std::vector<Row> kept;
  size_t bytes = 0;
  for (const Row& row : rows.first(std::min(rows.size(), kMostKeptRows))) {
    bytes += row.text.size() + row.width();
    if (bytes <= kMostKeptBytes && !row.isBroken) {
      kept.emplace_back(row).source = {};
    }
  }
  return kept;
}

/// The place of a `#Fields:` line among the comments at the top, if it names each column.
std::optional<size_t> findFieldsDirective(const Sample& sample, const ReadOptions& options) {
  const std::optional<bool> earlierHeader =
      options.earlier ? options.earlier->shape.header : std::nullopt;
  if (!options.header.value_or(earlierHeader.value_or(true))) {
    return std::nullopt;
  }
  for (size_t index = 0; index < sample.rows.size(); ++index) {
    const Row& row = sample.rows[index];
    if (!row.text.starts_with('#')) {
      break;
    }
    const std::optional<Record> names = fieldsDirectiveOf(row);
    if (names && (names->width() == sample.width || sample.regularRows == 0)) {
      return index;
    }
  }
  return std::nullopt;
}

/// A short file may have too few rows to tell its table from the block above it. But if the
/// earlier file had such a block, a row with that file's names is the header. The block may list
/// the names too, so a lower copy wins if it follows the `titles`, or nothing but comments.
std::optional<size_t> findEarlierHeader(const Sample& sample, size_t titles,
                                        const EarlierFile& earlier) {
  if (earlier.shape.header != true || earlier.shape.skipRows.value_or(0) == 0) {
    return std::nullopt;
  }
  const NameMatcher names(earlier.names);
  std::optional<size_t> header;
  bool mayHaveRows = false;
  for (size_t index = 0; index < sample.rows.size(); ++index) {
    const Row& row = sample.rows[index];
    if (row.line > static_cast<uint64_t>(*earlier.shape.skipRows) + 1) {
      break;
    }
    bool hasAllNames = row.filled == names.size();
    for (size_t column = 0; column < row.filled && hasAllNames; ++column) {
      hasAllNames = names.find(std::string(row.cell(column))).has_value();
    }
    if (hasAllNames && (!mayHaveRows || index == titles)) {
      header = index;
    } else if (header && (!row.isRemark || row.width() == names.size())) {
      mayHaveRows = true;
    }
  }
  return header;
}

size_t countRowsAboveTable(const Sample& sample, const ReadOptions& options) {
  if (const std::optional<size_t> directive = findFieldsDirective(sample, options)) {
    return *directive;
  }
  const size_t titles = countTitles(sample);
  return options.earlier ? findEarlierHeader(sample, titles, *options.earlier).value_or(titles)
                         : titles;
}

void reportTitles(const Sample& sample, size_t start, Warnings& warnings) {
  const Row& top = sample.rows.front();
  const uint64_t lastLine = sample.rows[start].line - 1;
  Diagnostic warning{
      .code = Code::SkippedLines,
      .message = fill("Skipped {} of titles or comments above the table, starting with {}.",
                      counted(lastLine + 1 - top.line, "line"), top.excerpt()),
      .line = top.line,
      .hint = "Check that the table does not start further up."};
  // Only rows as wide as the table can be part of it.
  size_t highest = start;
  while (highest > 0 && sample.rows[highest - 1].width() == sample.rows[start].width()) {
    --highest;
  }
  while (highest < start && (sample.rows[highest].isBroken ||
                             sample.rows[highest].filled < std::min<size_t>(sample.width, 2))) {
    ++highest;
  }
  if (highest < start) {
    warning.cures.push_back(startTableAt(sample.rows[highest].line));
  }
  warnings.add(std::move(warning));
}

/// The options decide, or else the earlier file, as a short file may not show it, or else the row.
bool decideOnHeader(const Sample& sample, size_t start, const ReadOptions& options,
                    Warnings& warnings) {
  if (options.header) {
    return *options.header;
  }
  if (options.earlier && options.earlier->shape.header) {
    return *options.earlier->shape.header;
  }
  if (options.headerRows) {
    return true;
  }
  const Row& row = sample.rows[start];
  if (!isHeader(sample, start)) {
    warnings.add(
        {.code = Code::NoHeader,
         .message = fill("Line {} looks like data, so the columns are numbered.", row.line),
         .line = row.line,
         .hint = "If it does name the columns, make it the header.",
         .cures = {inferCure("It is the header", {"header"}, true)}});
    return false;
  }
  if (isDoubtfulHeader(sample, start)) {
    warnings.add({.code = Code::AssumedHeader,
                  .message = fill("Line {} was taken for the header, but could be data: {}.",
                                  row.line, row.excerpt()),
                  .line = row.line,
                  .hint = "Say whether it names the columns.",
                  .cures = {inferCure("It is the header", {"header"}, true),
                            inferCure("It is data", {"header"}, false)}});
  }
  return true;
}

/// Loading a header as a row would go unnoticed wherever the columns are text.
void refuseNewHeader(const Sample& sample, size_t start, const ReadOptions& options) {
  const auto& earlier = options.earlier;
  const bool startedWithData = earlier && earlier->shape.header == false &&
                               (!options.header || earlier->shape.startsWithData);
  if (startedWithData && isEvidentHeader(sample, start)) {
    const uint64_t line = sample.rows[start].line;
    fail({.code = Code::ShapeChanged,
          .message = fill("Line {} looks like a header, but the planned file had none.", line),
          .line = line,
          .hint = "Leave that line out, or plan again from this file.",
          .cures = {inferCure(fill("Leave out line {}", line), {"skipRows"},
                              sample.rows[start].lastLine)}});
  }
}

void readHeader(const Sample& sample, size_t start, const ReadOptions& options, TableLayout& layout,
                Warnings& warnings) {
  const std::span<const Row> rows = sample.rows;
  const Row& row = rows[start];
  const HeaderRows found = findHeaderRows(sample, start, options, warnings);
  layout.headerRows = found.count;
  layout.isRuled = found.isRuled;
  layout.firstDataRow = found.end;
  layout.underHeader = firstFew(rows.subspan(start + 1, found.end - start - 1));
  // In `# x y`, the mark of a comment is a cell of its own.
  const bool startsWithMark = row.isRemark && sample.delimiter == " " && row.cell(0) == "#";
  Record names = row;
  names.fields.erase(names.fields.begin(), names.fields.begin() + (startsWithMark ? 1 : 0));
  static_cast<ColumnNames&>(layout) = namesFromHeader(names, sample, found.end, row.line, warnings);
  layout.header = row;
}

void readDirectives(const Sample& sample, size_t start, TableLayout& layout, Warnings& warnings) {
  const Row& row = sample.rows[start];
  layout.hasDirectives = true;
  layout.header = fieldsDirectiveOf(row).value_or(Record());
  size_t end = start + 1;
  while (end < sample.rows.size() && sample.rows[end].text.starts_with('#')) {
    ++end;
  }
  layout.firstDataRow = end;
  static_cast<ColumnNames&>(layout) =
      namesFromHeader(*layout.header, sample, end, row.line, warnings);
}

void readWithoutHeader(const Sample& sample, size_t start, const ReadOptions& options,
                       TableLayout& layout, Warnings& warnings) {
  const Row& row = sample.rows[start];
  if (!options.names.empty()) {
    layout.header.emplace();
    for (const std::string& name : options.names) {
      layout.header->add(name);
    }
  }
  if (!row.isBroken && !(layout.header && row.isCopyOf(*layout.header))) {
    refuseNewHeader(sample, start, options);
  }
  layout.startsWithData = options.header && !isEvidentHeader(sample, start);
  layout.firstDataRow = start;
  static_cast<ColumnNames&>(layout) =
      namesWithoutHeader(options.names, sample, start, row.line, warnings);
}

}  // namespace

size_t findTableStart(const Sample& sample, const ReadOptions& options, Warnings& warnings) {
  if (options.skipRows) {
    return 0;
  }
  const size_t titles = countRowsAboveTable(sample, options);
  if (titles > 0) {
    reportTitles(sample, titles, warnings);
  }
  return titles;
}

TableLayout readLayout(const Sample& sample, size_t start, const ReadOptions& options,
                       Warnings& warnings) {
  const std::span<const Row> rows = sample.rows;
  TableLayout layout;
  layout.skipRows = rows[start].line - 1;
  layout.titles = firstFew(rows.first(start));
  if (findFieldsDirective(sample, options) == start) {
    layout.hasHeader = true;
    readDirectives(sample, start, layout, warnings);
  } else if (!rows[start].isBroken && decideOnHeader(sample, start, options, warnings)) {
    layout.hasHeader = true;
    readHeader(sample, start, options, layout, warnings);
  } else {
    // A broken first row is left to the reader, which says what is wrong with it.
    readWithoutHeader(sample, start, options, layout, warnings);
  }
  layout.firstDataLine =
      layout.hasHeader ? rows[layout.firstDataRow - 1].lastLine + 1 : rows[start].line;
  layout.firstRows = firstFew(rows.subspan(layout.firstDataRow));
  // In a list of words, one of them may be the column's name.
  if (layout.names.size() == 1 && !layout.hasDirectives &&
      !Body(sample, layout.firstDataRow).holdsValues(0)) {
    layout.header.reset();
  }
  return layout;
}

TableLayout layoutWithoutRows(uint64_t line, bool isWholeFile, const ReadOptions& options) {
  if (isWholeFile && options.names.empty()) {
    Diagnostic error{.code = Code::EmptyFile,
                     .message = "The file has no header and no rows, only blank or skipped lines.",
                     .hint = "Pass a file that has a header or at least one row."};
    if (options.skipRows.value_or(0) > 0) {
      error.cures.push_back(startTableAt(1));
    }
    fail(std::move(error));
  }
  TableLayout layout;
  layout.names = options.names;
  if (layout.names.empty()) {
    layout.names.push_back(nameForExtraColumn(0, {}));
  }
  layout.skipRows = line - 1;
  layout.firstDataLine = line;
  return layout;
}

std::optional<Record> fieldsDirectiveOf(const Record& row) {
  constexpr std::string_view kDirective = "#fields";
  std::string_view first = row.cell(0);
  const bool isDirective = equalsIgnoringCase(first.substr(0, kDirective.size()), kDirective) &&
                           (first.size() == kDirective.size() || first[kDirective.size()] == ':');
  if (!isDirective) {
    return std::nullopt;
  }
  first = trimmed(first.substr(std::min(first.size(), kDirective.size() + 1)));
  // Spaces separate the names, unless the file's own delimiter does.
  Record names;
  while (!first.empty()) {
    const std::string_view name = first.substr(0, row.width() == 1 ? first.find(' ') : first.npos);
    names.add(name);
    first = trimmed(first.substr(name.size()));
  }
  for (size_t column = 1; column < row.width(); ++column) {
    if (!row.cell(column).empty()) {
      names.add(row.cell(column));
    }
  }
  return names.width() > 0 ? std::optional(names) : std::nullopt;
}

}  // namespace typepivot
