#include "infer/merge.hpp"

#include <algorithm>
#include <set>

#include "infer/decide.hpp"
#include "infer/part_readings.hpp"
#include "mapping/routed_schema.hpp"
#include "model/limits.hpp"
#include "model/name_matcher.hpp"
#include "model/text.hpp"
#include "profile/stored_evidence.hpp"

namespace typepivot {
namespace {

[[noreturn]] void refuse(size_t part, const std::string& problem, const char* hint) {
  fail(
      {.code = Code::CannotMerge, .message = fill("schemas[{}] {}.", part, problem), .hint = hint});
}

void requireSameOptions(const Schema& first, const Schema& part, size_t index) {
  if (const auto key = first.options.findDisagreement(part.options)) {
    refuse(index, fill("was inferred with another {} than the first", *key),
           "Infer every part with the same options.");
  }
}

/// The name of each of a part's columns in the merged table. A header is matched as `convert` will
/// match it, and JSON's keys are exact.
std::vector<std::string> mergedNames(const Schema& part, const ColumnNode& merged) {
  std::vector<std::string> names = namesOf(part.columns);
  const auto isKnown = [&](const std::string& name) { return merged.findMember(name) != nullptr; };
  if (isJson(part.file->format) || std::ranges::all_of(names, isKnown)) {
    return names;
  }
  NameMatcher known;
  for (const auto& member : merged.members) {
    known.add(member->name);
  }
  const auto places = known.pairUp(names);
  for (size_t index = 0; index < names.size(); ++index) {
    if (const std::optional<size_t> place = places[index]) {
      names[index] = merged.members[*place]->name;
    }
  }
  return names;
}

void loadPart(const Schema& part, size_t index, const ColumnNode& merged, ColumnNode& root) {
  root.evidence.add(Form::JsonObject, part.rows);
  const std::vector<std::string> names = mergedNames(part, merged);
  for (size_t place = 0; place < names.size(); ++place) {
    const Column& column = part.columns[place];
    const bool isOnlyDeclared = !column.profile;
    if (!isOnlyDeclared && !loadEvidence(column.profile->evidence.value_or(""), part.file->format,
                                         root.addMember(names[place]))) {
      refuse(index, fill("has no readable evidence for column {}", shown(column.name)),
             "Pass each schema as infer returned it, with its profiles.");
    }
  }
}

/// The first part's shape, with all the parts' lines, or that of a part which assumes less.
FileShape mergedFile(const std::vector<Schema>& parts, std::optional<int64_t> dataLines) {
  const auto csvPart = std::ranges::find_if(
      parts, [](const Schema& part) { return part.file->format == Format::Csv; });
  // A comma delimiter settles the decimal separator, so another one is the safer to report.
  const auto otherDelimiter = std::ranges::find_if(
      parts, [](const Schema& part) { return part.file->delimiter.value_or(",") != ","; });
  const auto shown = otherDelimiter != parts.end() ? otherDelimiter : csvPart;
  FileShape file = *(shown != parts.end() ? *shown : parts.front()).file;
  file.dataLines = dataLines;
  file.hasNeedlessQuotes =
      std::ranges::any_of(parts, [](const Schema& part) { return part.file->hasNeedlessQuotes; });
  if (parts.size() > 1) {
    file.sheetColumns.clear();
  }
  return file;
}

}  // namespace

Schema mergeSchemas(const std::vector<Schema>& parts) {
  if (parts.empty()) {
    fail({.code = Code::CannotMerge,
          .message = "There are no schemas to merge.",
          .hint = "Pass an array with at least one schema."});
  }
  const InferSettings settings(parts.front().options.view());
  ColumnNode root;
  Binder binder(settings.table, settings.options);
  Scan scan{.binder = binder, .root = &root};
  PartReadings readings;
  Warnings warnings;
  std::set<std::string_view> messages;
  int64_t firstLine = 0;
  int64_t lines = 0;
  for (size_t index = 0; index < parts.size(); ++index) {
    const Schema& part = parts[index];
    if (!part.file) {
      refuse(index, "was not inferred from rows", "Merge only schemas that infer made from data.");
    }
    requireSameOptions(parts.front(), part, index);
    const int64_t ownFirstLine = part.file->firstDataLine;
    firstLine = index == 0 ? ownFirstLine : firstLine;
    ColumnNode loaded;
    loadPart(part, index, root, loaded);
    readings.add(part, index, loaded);
    root.merge(loaded, firstLine + lines - ownFirstLine);
    lines += part.file->dataLines.value_or(0);
    scan.complete = scan.complete && part.complete;
    for (const Diagnostic& warning : part.warnings) {
      if (!isFinding(warning.code) && messages.insert(warning.message).second) {
        warnings.add(warning);
      }
    }
    if (root.members.size() > kMaxColumns) {
      refuse(index, fill("brings the columns to more than {}", kMaxColumns),
             "Merge only parts of one table.");
    }
  }
  binder.bindAll(root);
  scan.file = mergedFile(parts, scan.complete ? std::optional(lines) : std::nullopt);
  Schema merged = decideSchema(settings, scan, std::move(warnings));
  readings.reconcile(merged, root);
  merged.table = parts.front().table;
  mergeRouting(merged, parts);
  return merged;
}

}  // namespace typepivot
