#include "model/options.hpp"

#include <algorithm>

#include "model/limits.hpp"
#include "model/name_matcher.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

constexpr size_t kMaxDelimiterBytes = 8;
constexpr int64_t kMaxFooterRows = 10000;

bool isSecondOf(JsonView json, std::string_view key, std::string_view usual,
                std::string_view second) {
  const auto member = json.find(key);
  return member && member->choice(std::array{usual, second}) == 1;
}

std::optional<std::string> readMark(JsonView json, std::string_view key, size_t maxBytes) {
  auto mark = json.findText(key);
  if (mark && mark->size() > maxBytes) {
    json.at(key).fail(maxBytes == 1 ? "must be one ASCII character, or empty for none"
                                    : fill("must be at most {} bytes long", maxBytes));
  }
  if (mark && mark->find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
    json.at(key).fail("cannot hold a line end or NUL");
  }
  return mark;
}

ReadOptions readReadOptions(JsonView json) {
  ReadOptions options{.format = json.findChoice<Format>("format", kFormatNames),
                      .encoding = json.findText("encoding").value_or("utf-8"),
                      .delimiter = readMark(json, "delimiter", kMaxDelimiterBytes),
                      .quote = readMark(json, "quote", 1),
                      .escape = readMark(json, "escape", 1),
                      .skipRows = json.findInteger("skipRows"),
                      .headerRows = json.findInteger("headerRows", 1, kMaxHeaderRows),
                      .skipFooter = json.findInteger("skipFooter", 0, kMaxFooterRows),
                      .comment = readMark(json, "comment", kMaxDelimiterBytes),
                      .padRaggedRows = isSecondOf(json, "raggedRows", "fail", "pad"),
                      .recordPath = json.findText("recordPath"),
                      .trim = json.findBoolean("trim"),
                      .textEscapes = json.findBoolean("textEscapes"),
                      .unwrapFormulas = json.findBoolean("unwrapFormulas"),
                      .quotedLines = json.findBoolean("quotedLines")};
  if (options.delimiter && (options.delimiter->empty() || options.delimiter == options.quote)) {
    json.at("delimiter").fail("must not be empty, or the same as the quote");
  }
  if (const auto header = json.find("header"); header && header->isArray()) {
    options.names = header->texts();
    options.header = false;
  } else {
    options.header = json.findBoolean("header");
  }
  return options;
}

}  // namespace

EarlierFile earlierFileOf(const Schema& schema) {
  if (schema.file && schema.file->delimiter.value_or("").size() > kMaxDelimiterBytes) {
    fail({.code = Code::InvalidSchema,
          .message = fill("The stored delimiter is longer than {} bytes.", kMaxDelimiterBytes),
          .hint = "Infer the file again, and keep the result as it is."});
  }
  EarlierFile earlier{.shape = schema.file.value_or(FileShape())};
  if (schema.mapping) {
    // The schema's columns have the table's names, and not the file's.
    earlier.names = namesOf(schema.mapping->others);
    for (const MappedColumn& entry : schema.mapping->columns) {
      if (entry.from) {
        earlier.names.push_back(*entry.from);
      }
    }
    return earlier;
  }
  for (const Column& column : schema.columns) {
    // A column with no profile was only declared.
    if (column.profile) {
      earlier.names.push_back(column.name);
    }
  }
  return earlier;
}

InferOptions readInferOptions(JsonView json) {
  json = json.reportingAs(Code::InvalidOption);
  // clang-format off
  json.allowKeys({
      "table", "format", "encoding", "delimiter", "quote", "escape", "header", "skipRows",
      "headerRows", "trim", "textEscapes", "unwrapFormulas", "quotedLines",
      "skipFooter", "comment", "raggedRows", "recordPath", "sheet", "nullValues", "dateOrder",
      "decimalSeparator", "twoDigitYearStart", "assumeOffset", "emptyStringIsNull", "scan",
      "sizing", "enabled", "preferSourceMetadata", "sampleRows", "maxSampleRows",
      "confidenceThreshold", "conflictPolicy", "contract", "source",
      "into", "mapping", "flatten", "signal", "onProgress",
      "onPreview", "columns", "moreNullValues"});
  // clang-format on
  InferOptions options{
      .table = json.findText("table"),
      .read = readReadOptions(json),
      .values = readValueOptions(json),
      .columns = readColumnEntries(json),
      .stopAtSample = isSecondOf(json, "scan", "all", "sample"),
      .tight = isSecondOf(json, "sizing", "roomy", "tight"),
      .enabled = json.findBoolean("enabled").value_or(true),
      .preferSourceMetadata = json.findBoolean("preferSourceMetadata").value_or(true),
      .conflictPolicy = json.findChoice<ConflictPolicy>("conflictPolicy", kConflictPolicyNames)
                            .value_or(ConflictPolicy::Fail)};
  options.sampleRows =
      std::min(json.findInteger("sampleRows", 1).value_or(options.sampleRows),
               json.findInteger("maxSampleRows", 1, kMaxSampleRows).value_or(kMaxSampleRows));
  if (const auto threshold = json.find("confidenceThreshold")) {
    options.confidenceThreshold = threshold->number();
    if (options.confidenceThreshold < 0 || options.confidenceThreshold > 1) {
      threshold->fail("must be between 0 and 1");
    }
  }
  return options;
}

}  // namespace typepivot
