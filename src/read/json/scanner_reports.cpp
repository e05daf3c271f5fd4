// The part of `JsonScanner` that runs once for a file, or for a fault.
#include <algorithm>
#include <utility>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/encoding.hpp"
#include "read/json/scanner.hpp"
#include "read/json/table_forms.hpp"

namespace typepivot {
namespace {

std::vector<std::string> otherCandidates(const JsonLayout& layout) {
  std::vector<std::string> others = layout.candidates;
  std::erase(others, layout.path);
  return others;
}

}  // namespace

JsonScanner::JsonScanner(JsonLayout layout, const ReadOptions& options, RowSink& sink,
                         Warnings& warnings)
    : layout_(std::move(layout)),
      options_(options),
      sink_(sink),
      warnings_(warnings),
      place_(layout_.isArray ? Place::BeforeDocument : Place::InSequence) {}

/// Each of several files that were joined may start with one. It is a token of its own.
bool JsonScanner::skipByteOrderMark() {
  const bool isBetweenDocuments = place_ == Place::InSequence || place_ == Place::AfterDocument;
  const std::string_view rest = window_.substr(parser_.offset());
  if (!isBetweenDocuments || !rest.starts_with(kByteOrderMark) ||
      rest.find_first_of("{[\r\n") != kByteOrderMark.size()) {
    return false;
  }
  byteOrderMarks_.add(line());
  parser_.skip();
  return true;
}

void JsonScanner::failForNoArray() const {
  fail({.code = Code::RecordsNotFound,
        .message = fill("The object that ends on line {} has no array at {}.", line(),
                        shown(layout_.path.value_or(""))),
        .line = line(),
        .hint = "Give the keys that lead to the array, joined by dots, or check that this is "
                "the right file.",
        .cures = recordPathCures(otherCandidates(layout_))});
}

void JsonScanner::failAt(size_t offset, Outcome outcome) const {
  const uint64_t first = line();
  if (outcome == Outcome::TooDeep) {
    fail({.code = Code::NestingTooDeep,
          .message =
              fill("The record on line {} nests more than {} levels deep.", first, kMaxNesting),
          .line = first,
          .hint = "Flatten it, or store the deep part as a string."});
  }
  if (place_ == Place::AfterDocument) {
    fail({.code = Code::InvalidJson,
          .message = fill("Line {} goes on after the end of the JSON document.", first),
          .line = first,
          .hint = "Remove what follows the document, or read each line as a row.",
          .cures = options_.recordPath
                       ? std::vector<Cure>()
                       : std::vector{readEachValueAsRow("Read each line as a row")}});
  }
  // A record that runs into the end of its line or of the file, or into the next one, was cut.
  const bool startsNextRecord = place_ == Place::InSequence && offset > recordStart_ &&
                                offset < window_.size() && window_[offset - 1] == '\n';
  if (offset == window_.size() || isLineEnd(window_[offset]) || startsNextRecord) {
    const uint64_t cutLine = offset < window_.size() && !startsNextRecord ? lineAt(offset) : first;
    fail({.code = Code::InvalidJson,
          .message = fill("The JSON on line {} is cut off.", cutLine),
          .line = cutLine,
          .hint = "Complete or remove that record, and check that the file is whole."});
  }
  constexpr size_t kShownBytes = 16;
  const std::string_view rest = window_.substr(offset, kShownBytes);
  fail({.code = Code::InvalidJson,
        .message = fill(
            "Line {} is not valid JSON at {}.", lineAt(offset),
            shown(rest.substr(0, std::min(rest.find_first_of(",}\r\n", 1), utf8Length(rest))))),
        .line = lineAt(offset),
        .hint = "Correct that record, or check that the file is JSON.",
        .cures = records_ > 0 ? std::vector<Cure>()
                              : std::vector{inferCure("Read it as CSV", {"format"}, "csv")}});
}

void JsonScanner::finish() const {
  if (place_ == Place::InArray || place_ == Place::InWrapper) {
    fail({.code = Code::InvalidJson,
          .message =
              fill("The JSON is cut off on line {}, before its closing bracket.", countedLine_),
          .line = countedLine_,
          .hint = "Check that the file is whole."});
  }
  if (byteOrderMarks_.count > 0) {
    warnings_.add(describeStrayMarks(byteOrderMarks_));
  }
  if (!options_.earlier) {
    warnIfNotRecords();
  }
}

void JsonScanner::warnIfNotRecords() const {
  const bool isLoneObject = records_ == 1 && !layout_.isArray && layout_.candidates.empty() &&
                            options_.format != Format::Jsonl;
  if (isLoneObject && !tableForm_.empty()) {
    warnings_.add(
        {.code = Code::NotRecords,
         .message = fill("The file is one object, so the table has one row, though it "
                         "looks like a table: it holds {}.",
                         tableForm_),
         .hint = "Export the table as a list of objects (the records layout in pandas), or as CSV.",
         .cures = {readEachValueAsRow("Keep it as one row")}});
  }
}

FileShape JsonScanner::describe() const {
  return {.format = layout_.isArray ? Format::Json : Format::Jsonl, .recordPath = layout_.path};
}

}  // namespace typepivot
