#include "read/csv/scanner.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/csv/tail.hpp"
#include "read/encoding.hpp"

namespace typepivot {
namespace {

// A batch and its index stay in the processor's cache while each column is walked. The window
// shrinks after an irregular row, so that a file full of them is not indexed over and over.
constexpr size_t kUsualWindow = size_t{64} << 10;
constexpr size_t kSmallestWindow = size_t{1} << 10;
constexpr size_t kLargestWindow = size_t{1} << 20;
constexpr size_t kWindowBytesPerColumn = 512;
/// Where irregular rows come more often than this, small batches would cost more than copying.
constexpr size_t kShortestRun = size_t{16} << 10;

std::string markText(char mark) { return mark == 0 ? std::string() : std::string(1, mark); }

LineEnd lineEndOf(std::string_view record) {
  if (record.ends_with("\r\n")) {
    return LineEnd::CrLf;
  }
  return record.ends_with('\r') ? LineEnd::Cr : LineEnd::Lf;
}

/// How a `Rewrite` is reported, and the option that turns it off.
struct RewriteReport {
  Rewrite rewrite;
  Code code;
  std::optional<bool> ReadOptions::* option;
  const char* optionName;
  const char* finding;
  const char* cureLabel;
};

constexpr auto kRewriteReports = std::to_array<RewriteReport>({
    {Rewrite::Formula, Code::FormulaText, &ReadOptions::unwrapFormulas, "unwrapFormulas",
     "values inside =\"...\", which was removed", "Keep the = and the quotes"},
    {Rewrite::TextEscapes, Code::TextEscapes, &ReadOptions::textEscapes, "textEscapes",
     "a database dump's escapes, such as \\n for a line break, which were decoded",
     "Keep the backslashes"},
});

/// Each column gets a warning. The option is the whole file's, so where it would change several
/// columns, one more warning holds the cure.
void reportRewrites(const RewriteReport& report, const std::map<size_t, LineTally>& linesByColumn,
                    const std::vector<std::string>& names, Warnings& warnings) {
  constexpr const char* kHint = "Check that those marks are not part of the values.";
  const std::vector<Cure> cures = {inferCure(report.cureLabel, {report.optionName}, false)};
  const bool hasSeveral = linesByColumn.size() > 1;
  if (hasSeveral) {
    warnings.add({.code = report.code,
                  .message = fill("{} columns have {}.", linesByColumn.size(), report.finding),
                  .hint = kHint,
                  .cures = cures});
  }
  for (const auto& [column, lines] : linesByColumn) {
    warnings.add({.code = report.code,
                  .message = fill("Column {} has {}, on {}.", shown(names[column]), report.finding,
                                  lines.places()),
                  .column = names[column],
                  .line = lines.firstLine,
                  .hint = kHint,
                  .cures = hasSeveral ? std::vector<Cure>() : cures});
  }
}

}  // namespace

CsvScanner::CsvScanner(CsvShape shape, const ReadOptions& options, RowSink& sink,
                       Warnings& warnings)
    : syntax_(std::move(shape.syntax)),
      prose_(syntax_.withoutQuotes()),
      quoteUse_(shape.quoteUse),
      comment_(options.comment.value_or("")),
      options_(options),
      warnings_(warnings),
      rows_(std::move(shape.layout), options, sink, warnings),
      filter_(syntax_, rows_.layout(), comment_),
      regular_(syntax_, rows_.layout(), filter_),
      loose_(syntax_, rows_.layout(), filter_),
      window_(kUsualWindow),
      regularBytes_(kShortestRun),
      line_(rows_.layout().firstDataLine) {
  if (syntax_.textEscapes) {
    rows_.readEmptyAsText();
  }
}

size_t CsvScanner::scan(std::string_view input, bool isFinal) {
  if (!std::exchange(hasBegun_, true)) {
    rows_.begin();
  }
  const size_t tail = tailStart(input, syntax_, options_.skipFooter.value_or(0));
  if (!isFinal) {
    // One byte more is held back, as a Ctrl-Z that turns out to end the file is dropped.
    return takeRows(input.substr(0, std::max<size_t>(tail, 1) - 1), Reach::LongRuns);
  }
  const size_t used = takeRows(input.substr(0, tail), Reach::WholeRecords);
  if (!isStopped()) {
    takeTail(input.substr(used));
  }
  return input.size();
}

size_t CsvScanner::usualScan() const {
  return std::clamp(rows_.layout().names.size() * kWindowBytesPerColumn, kUsualWindow,
                    kLargestWindow);
}

size_t CsvScanner::takeRows(std::string_view input, Reach reach) {
  size_t used = 0;
  for (size_t taken = 1; taken > 0 && used < input.size() && !isStopped(); used += taken) {
    const std::string_view rest = input.substr(used);
    if (reach == Reach::LongRuns && used > 0 && rest.size() < usualScan()) {
      break;
    }
    taken = takeRegularRows(rest);
    if (taken == 0) {
      taken = takeRecords(rest, reach == Reach::End);
    }
  }
  return used;
}

void CsvScanner::takeTail(std::string_view tail) {
  const size_t wanted = options_.skipFooter.value_or(0) + TableRows::kLastRows;
  const std::span<const Row> footer =
      rows_.settleFooter(lastRowsOf(tail, line_, syntax_, comment_, wanted, record_));
  const size_t footerStart = footer.empty()
                                 ? tail.size()
                                 : static_cast<size_t>(footer.front().source.data() - tail.data());
  takeRows(tail.substr(0, footerStart), Reach::End);
  if (isStopped()) {
    return;
  }
  if (!options_.skipFooter) {
    requireUtf8(tail.substr(footerStart), line_);
  }
  rows_.finish();
  report();
}

size_t CsvScanner::takeRegularRows(std::string_view input) {
  if (rows_.needsEachRecord()) {
    return 0;
  }
  const auto [batch, bytes, lines] = regular_.take(input.substr(0, window_), lineEnd_, line_);
  if (bytes == 0) {
    return 0;
  }
  const size_t lastRowBytes = bytes - batch.rowStart(batch.rows - 1);
  window_ = std::clamp(4 * bytes, kSmallestWindow,
                       std::clamp(4 * lastRowBytes, usualScan(), kLargestWindow));
  line_ += lines;
  regularBytes_ += bytes;
  for (size_t row = 0; lines > batch.rows && row < batch.rows; ++row) {
    const uint64_t nextLine = row + 1 < batch.rows ? batch.line(row + 1) : line_;
    if (nextLine > batch.line(row) + 1) {
      const size_t start = batch.rowStart(row);
      checkForJoinedRows(input.substr(start, batch.rowStart(row + 1) - start), batch.line(row));
    }
  }
  rows_.addBatch(batch);
  return bytes;
}

size_t CsvScanner::takeRecords(std::string_view input, bool isFinal) {
  // One irregular row is read alone. If another soon follows, a whole batch is copied.
  // The input may end inside a character, so its last byte is never part of that.
  const std::string_view stretch = cutAtCharacter(
      input, regularBytes_ < kShortestRun ? std::min(usualScan(), input.size() - 1) : 0);
  const std::string_view loose = isUtf8(stretch) ? stretch : std::string_view();
  size_t used = 0;
  size_t taken = 0;
  try {
    do {
      used += used < loose.size() ? takeLooseRows(loose.substr(used)) : 0;
      taken = used < input.size() ? takeRecord(input.substr(used), isFinal) : 0;
      used += taken;
    } while (taken > 0 && used < stretch.size() && !isStopped());
  } catch (const Error&) {
    // The rows before a broken one may hold an earlier error, or end a sample.
    rows_.flush();
    if (!isStopped()) {
      throw;
    }
  }
  rows_.flush();
  if (taken > 0) {
    lineEnd_ = lineEndOf(input.substr(0, used));
    window_ = std::clamp(4 * taken, stretch.empty() ? window_ : kSmallestWindow, kLargestWindow);
    regularBytes_ = 0;
  }
  return used;
}

size_t CsvScanner::takeLooseRows(std::string_view input) {
  size_t used = 0;
  while (true) {
    const LooseRows::Run run = loose_.take(input.substr(used), line_, rows_);
    used += run.bytes;
    line_ = run.nextLine;
    if (run.oddRow.empty()) {
      return used;
    }
    for (const auto& [column, rewrite] : run.rewritten) {
      rewrites_[rewrite][column].add(run.oddLine);
    }
    if (line_ > run.oddLine + 1) {
      checkForJoinedRows(run.oddRow, run.oddLine);
    }
  }
}

size_t CsvScanner::takeRecord(std::string_view input, bool isFinal) {
  const bool isComment = !comment_.empty() && input.starts_with(comment_);
  const Split outcome = splitRecord(input, isFinal, isComment ? prose_ : syntax_, record_);
  // Cures are tried on a broken record up to the end of the line where it broke.
  const size_t bytes =
      record_.bytes + (outcome == Split::Done ? 0 : firstLine(input.substr(record_.bytes)).size());
  if (bytes > kMaxRecordBytes) {
    failRecordTooLarge(line_, "Look on that line for a quote that is never closed.");
  }
  if (outcome != Split::Done && !isFinal &&
      (outcome == Split::NeedsMore || bytes == input.size())) {
    return 0;
  }
  const std::string_view source = input.substr(0, bytes);
  if (outcome != Split::Done) {
    failSplit(outcome, source);
  }
  requireUtf8(source, line_);
  if (!isComment || record_.isBlank()) {
    addRecord(source);
  }
  line_ += record_.lineEnds;
  return bytes;
}

void CsvScanner::addRecord(std::string_view source) {
  const uint64_t rowsBefore = rows_.count();
  if (!rows_.add(record_, line_)) {
    Diagnostic error = rows_.describeRagged(record_, line_);
    const std::vector<Cure> cures = curesFor(source);
    error.cures.insert(error.cures.begin(), cures.begin(), cures.end());
    if (syntax_.delimiter == " " && syntax_.padded) {
      error.hint =
          "If this is fixed-width text, whose values hold spaces, export it with a delimiter.";
    }
    fail(std::move(error));
  }
  if (rows_.count() == rowsBefore) {
    return;
  }
  if (record_.hadByteOrderMark) {
    byteOrderMarks_.add(line_);
  }
  for (size_t column = 0; record_.hasRewrite && column < record_.width(); ++column) {
    const Rewrite rewrite = record_.fields[column].rewrite;
    if (rewrite != Rewrite::None && column < rows_.layout().names.size()) {
      rewrites_[rewrite][column].add(line_);
    }
  }
  if (record_.lineEnds > (isLineEnd(source.back()) ? 1U : 0U)) {
    checkForJoinedRows(source, line_);
  }
}

void CsvScanner::checkForJoinedRows(std::string_view source, uint64_t line) {
  const TableLayout& layout = rows_.layout();
  if (firstJoinedRows_ == 0 && !options_.quote &&
      holdsWholeRows(source, syntax_, layout.names.size() + layout.trailingCells)) {
    firstJoinedRows_ = line;
  }
}

void CsvScanner::report() const {
  const std::vector<std::string>& names = rows_.layout().names;
  if (byteOrderMarks_.count > 0) {
    Diagnostic warning = describeStrayMarks(byteOrderMarks_);
    warning.column = names.front();
    warnings_.add(std::move(warning));
  }
  for (const RewriteReport& report : kRewriteReports) {
    const auto found = rewrites_.find(report.rewrite);
    if (found != rewrites_.end() && !(options_.*report.option)) {
      reportRewrites(report, found->second, names, warnings_);
    }
  }
  if (firstJoinedRows_ > 0) {
    Diagnostic warning{
        .code = Code::QuotedRows,
        .message = fill("A quoted cell that starts on line {} holds what looks like whole rows.",
                        firstJoinedRows_),
        .line = firstJoinedRows_,
        .hint =
            "If its quotes are ditto marks or strays, rows are missing. Put each such value in "
            "quotes of its own, and double the quote inside."};
    if (!quoteUse_.quotesCells) {
      warning.cures.push_back(readQuotesAsText());
    }
    warning.cures.push_back(inferCure("It is one cell", {"quote"}, markText(syntax_.quote)));
    warnings_.add(std::move(warning));
  }
}

std::vector<Cure> CsvScanner::curesFor(std::string_view source) const {
  const TableLayout& layout = rows_.layout();
  return syntaxCures(source, syntax_, layout.names.size() + layout.trailingCells, quoteUse_);
}

void CsvScanner::failSplit(Split outcome, std::string_view source) const {
  if (outcome == Split::UnclosedQuote) {
    fail({.code = Code::UnclosedQuote,
          .message = fill("A quote opened in the row on line {} is never closed.", line_),
          .line = line_,
          .hint = "Close the quote, or check that the file is whole.",
          .cures = curesFor(source)});
  }
  fail({.code = Code::TextAfterQuote,
        .message = fill("In the row on line {}, text follows a closing quote.", line_),
        .line = line_,
        .hint = "Close each quoted cell, and double the quotes inside it.",
        .cures = curesFor(source)});
}

FileShape CsvScanner::describe() const {
  FileShape file = rows_.describe();
  file.format = Format::Csv;
  file.delimiter = syntax_.delimiter;
  file.quote = markText(syntax_.quote);
  file.escape = markText(syntax_.escape);
  file.trim = syntax_.padded;
  file.textEscapes = syntax_.textEscapes;
  file.unwrapFormulas = syntax_.formulas;
  file.quotedLines = syntax_.quotedLines;
  file.hasNeedlessQuotes = quoteUse_.hasNeedlessQuotes;
  return file;
}

}  // namespace typepivot
