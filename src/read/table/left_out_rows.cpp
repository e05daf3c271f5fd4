// The part of `TableRows` that settles the footer, and reports the rows that are not data.
#include <algorithm>
#include <utility>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/table/footer.hpp"
#include "read/table/rows.hpp"
#include "read/table/titles.hpp"
#include "read/table/vocabulary.hpp"

namespace typepivot {

std::span<const Row> TableRows::settleFooter(std::vector<Row> lastRows) {
  lastRows_ = std::move(lastRows);
  if (options_.skipFooter) {
    footerRows_ = std::min<uint64_t>(*options_.skipFooter, lastRows_.size());
    return std::span(lastRows_).last(footerRows_);
  }
  std::vector<const Record*> others;
  for (const Row& row : layout_.firstRows) {
    if (!lastRows_.empty() && row.line < lastRows_.front().line) {
      others.push_back(&row);
    }
  }
  for (const Row& row : lastRows_) {
    others.push_back(&row);
  }
  std::erase_if(
      others, [&](const Record* row) { return layout_.header && row->isCopyOf(*layout_.header); });
  footerRows_ =
      countFooterRows(lastRows_, {.columns = layout_.names.size(),
                                  .width = layout_.names.size() + layout_.trailingCells,
                                  .isRuled = layout_.isRuled,
                                  .rows = others,
                                  .hasAllRows = count() == 0 && lastRows_.size() < kLastRows});
  return std::span(lastRows_).last(footerRows_);
}

/// Leaving out the rows from `line` on is offered only if they do not look like more of the table.
std::optional<Cure> TableRows::footerCure(uint64_t line) const {
  const auto first = std::ranges::find(lastRows_, line, &Row::line);
  if (first == lastRows_.end()) {
    return std::nullopt;
  }
  const auto isFull = [&](const Row& row) { return widthOf(row) == layout_.names.size(); };
  if (!first->followsBlank && std::any_of(first, lastRows_.end(), isFull)) {
    return std::nullopt;
  }
  const auto count = static_cast<size_t>(lastRows_.end() - first);
  return inferCure(count == 1 ? "Skip the last row" : fill("Skip the last {} rows", count),
                   {"skipFooter"}, count);
}

Diagnostic TableRows::describeRagged(const Record& record, uint64_t line) const {
  const size_t cells = record.width();
  const bool isLong = cells > layout_.names.size();
  Diagnostic error{
      .code = Code::RaggedRow,
      .message = fill("Line {} has {}{}, but the table has {}.", line,
                      cells > kMaxColumns ? "at least " : "", counted(cells, "cell"),
                      counted(layout_.names.size(), "column")),
      .line = line,
      .hint = isLong ? "Quote the cell that holds the delimiter, or check where the table starts."
                     : "Mend the row, or check where the table starts and ends."};
  // A row that heads others of its own width may be where the real table starts.
  const auto own = std::ranges::find(lastRows_, line, &Row::line);
  const bool headsRows =
      own == lastRows_.end() || (own + 1 != lastRows_.end() && own[1].width() == cells);
  const bool followsBlank = lastBlankLine_ > 0 && lastBlankLine_ + 1 == line;
  const bool mayStartTable = cells > 1 && headsRows && (followsBlank || (count() == 0 && isLong));
  if (mayStartTable && isLong) {
    error.cures.push_back(startTableAt(line));
  }
  if (const auto cure = footerCure(line); cure && count() > 0) {
    error.cures.push_back(*cure);
  }
  if (mayStartTable && !isLong) {
    error.cures.push_back(startTableAt(line));
  }
  error.cures.push_back(
      inferCure(isLong ? "Add columns for extra cells" : "Pad short rows", {"raggedRows"}, "pad"));
  return error;
}

void TableRows::finish() {
  flush();
  if (isStopped_) {
    return;
  }
  if (blankRows_.count > 0) {
    warnings_.add({.code = Code::BlankRows,
                   .message = fill("Skipped {}, starting on line {}.",
                                   counted(blankRows_.count, "blank row"), blankRows_.firstLine),
                   .line = blankRows_.firstLine,
                   .hint = "Nothing to do: they hold no values."});
  }
  if (paddedRows_.count > 0) {
    warnings_.add({.code = Code::PaddedRows,
                   .message = fill("Padded {} with too few or too many cells, starting on line {}.",
                                   counted(paddedRows_.count, "row"), paddedRows_.firstLine),
                   .line = paddedRows_.firstLine,
                   .hint = "Check that their cells are in the right columns."});
  }
  reportRepeats();
  reportFooter();
}

void TableRows::reportRepeats() const {
  if (rules_.count > 0) {
    warnings_.add({.code = Code::SkippedLines,
                   .message = fill("Skipped a rule between rows, on {}.", rules_.places()),
                   .line = rules_.firstLine,
                   .hint = "Nothing to do: it is only a drawn line."});
  }
  if (repeatedLines_.count > 0) {
    warnings_.add({.code = Code::RepeatedHeader,
                   .message = fill("Left out a repeat of the header or the lines around it, on {}.",
                                   repeatedLines_.places()),
                   .line = repeatedLines_.firstLine,
                   .hint = "Nothing to do, if the file was joined from several."});
  }
}

void TableRows::reportFooter() const {
  const size_t kept = lastRows_.size() - footerRows_;
  if (footerRows_ > 0 && !options_.skipFooter) {
    const std::span<const Row> footer = std::span(lastRows_).subspan(kept);
    Diagnostic warning{.code = Code::SkippedFooter,
                       .message = fill("Left out {} below the table, starting with {}.",
                                       lineRange(footer.front().line, footer.back().lastLine),
                                       footer.front().excerpt()),
                       .line = footer.front().line,
                       .hint = "Check that it is a total, a count or a note, and not data."};
    if (std::ranges::all_of(footer,
                            [&](const Row& row) { return widthOf(row) == layout_.names.size(); })) {
      warning.cures.push_back(inferCure("Keep it as data", {"skipFooter"}, 0));
    }
    warnings_.add(std::move(warning));
  }
  const bool isDataToEnd = options_.skipFooter == 0U;
  if (rows_ > 1 && kept > 0 && !isDataToEnd && looksLikeFooter(lastRows_[kept - 1])) {
    const uint64_t line = lastRows_[kept - 1].line;
    warnings_.add(
        {.code = Code::LikelyFooter,
         .message = fill("Line {} looks like a total or a footnote, and was read as data.", line),
         .line = line,
         .hint = "If it is not data, leave it out.",
         .cures = {inferCure(footerRows_ == 0 ? "Skip the last row" : "Skip one more last row",
                             {"skipFooter"}, footerRows_ + 1)}});
  }
}

FileShape TableRows::describe() const {
  return {.header = layout_.hasHeader,
          .skipRows = layout_.skipRows,
          .headerRows = layout_.headerRows,
          .startsWithData = layout_.startsWithData,
          .firstDataLine = static_cast<int64_t>(layout_.firstDataLine)};
}

}  // namespace typepivot
