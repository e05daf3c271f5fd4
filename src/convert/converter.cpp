#include "convert/converter.hpp"

#include <algorithm>
#include <utility>

#include "convert/header_match.hpp"
#include "infer/decide.hpp"
#include "mapping/routed_schema.hpp"

namespace typepivot {
namespace {

/// About the most that one step of the reader may turn into, before the caller takes it.
constexpr size_t kMostOutputPerStep = size_t{8} << 20;
/// The report on a row that is set aside, apart from the row itself.
constexpr size_t kQuarantineEntryBytes = 256;

InferOptions inferOptionsOf(const InferSettings& settings, const Schema& schema) {
  InferOptions options = settings.options;
  if (schema.file) {
    options.read.earlier = earlierFileOf(schema);
  }
  return options;
}

}  // namespace

Converter::Converter(Plan plan, const ConvertOptions& options, ZoneRules zoneRules,
                     FileDescriber describeFile)
    : options_(options),
      zoneRules_(std::move(zoneRules)),
      describeFile_(std::move(describeFile)),
      plan_(std::move(plan)),
      settings_(plan_.schema.options.json().view(Code::InvalidPlan, "plan.schema.options")),
      inferOptions_(inferOptionsOf(settings_, plan_.schema)),
      decoder_(plan_.schema.columns, inferOptions_.values, Omissions::Fill),
      router_(settings_.import, settings_.documentColumns(),
              PlannedColumns{plan_.schema, plan_.skippedColumns}),
      format_(options.batchFormat ? *options.batchFormat : loadFormatOf(plan_, options.format)),
      layout_(plan_, format_, inferOptions_.values, zoneRules_),
      encoder_(format_, options.ignoresNewColumns),
      rows_(layout_, encoder_, format_) {
  if (plan_.schema.usesPolicy(ConflictPolicy::Quarantine) && !options.canQuarantine) {
    fail(
        {.code = Code::QuarantineUnhandled,
         .message = "The plan sets rows aside, and there is nowhere to put them.",
         .hint = "Pass a function or a file that takes those rows, or plan to stop at the first."});
  }
  if (options.writesHeader) {
    output_.put(layout_.header.text());
  }
}

/// Every column is written for every row, so the two bytes of `{}` can become thousands.
size_t Converter::bytesPerStep() const {
  const size_t shortestRow = std::max<size_t>(names_.size(), 2);
  const size_t emptyRow =
      layout_.prefixes.size() + (layout_.slots.size() * format_.null.size()) + 2;
  const size_t perRow = emptyRow + (options_.canQuarantine ? kQuarantineEntryBytes : 0);
  return shortestRow * std::max<size_t>(kMostOutputPerStep / perRow, 1);
}

void Converter::setColumns(const std::vector<std::string>& names) {
  // A sheet's cell outside the table adds a column, as a padded row does.
  const bool mayAddColumns =
      readOptions().padRaggedRows || (plan_.schema.file && plan_.schema.file->sheet);
  HeaderMatch match =
      matchHeader(router_.routeHeader(names), plan_.schema, layout_.fields.names(), mayAddColumns);
  // A longer row brings the names again, and only what it adds is news.
  if (names_.empty()) {
    reportMissing(match, options_.fillsMissingColumns, warnings_);
  }
  const size_t known =
      std::min(std::exchange(addedColumns_, match.added.size()), match.added.size());
  unreported_.insert(unreported_.end(), match.added.begin() + static_cast<ptrdiff_t>(known),
                     match.added.end());
  if (rowsIn_ > 0) {
    reportAdded(std::exchange(unreported_, {}), options_.ignoresNewColumns, warnings_);
  }

  names_ = names;
  locator_.reset();
  decoder_.setColumns(router_.routeHeader(names));
  for (Slot& slot : layout_.slots) {
    slot.cell = match.cells[slot.field].value_or(Slot::kNoCell);
  }
  cells_ = std::move(match.cells);
}

void Converter::startRows() {
  if (rowsIn_ > 0) {
    return;
  }
  reportAdded(std::exchange(unreported_, {}), options_.ignoresNewColumns, warnings_);
  layout_.meetFile(describeFile_(), format_);
}

bool Converter::takeBatch(const CsvBatch& batch) {
  if (batch.rows > 0) {
    startRows();
  }
  rowsIn_ += batch.rows;
  // A row that is set aside is reported as it was written.
  const CsvBatch decoded = decoder_.decode(batch);
  rows_.startBatch(decoded);
  std::string scratch;
  for (size_t row = 0; (row = rows_.writeBatch(decoded, row, output_)) < batch.rows; ++row) {
    failUnlessSetAside(batch.line(row));
    for (size_t field = rows_.firstUnseenField(); field < cells_.size(); ++field) {
      if (const std::optional<size_t> cell = cells_[field]) {
        checkSpelling(field, {.cell = batch.unescaped(batch.column(*cell)[row], scratch)},
                      batch.line(row));
      }
    }
    describeRow(batch, row);
    setAside(batch.line(row));
  }
  return true;
}

bool Converter::takeRecord(const JsonRecord& record) {
  startRows();
  ++rowsIn_;
  const JsonRecord routed{router_.routeRecord(decoder_.unwrap(record)), record.lines};
  const bool hasKnownKeys = encoder_.match(layout_.fields, decoder_.decode(routed), "");
  if (!hasKnownKeys || !rows_.writeRecord(record.lines, output_)) {
    const uint64_t line = record.lines.line();
    failUnlessSetAside(line);
    for (size_t field = hasKnownKeys ? rows_.firstUnseenField() : 0; field < layout_.fields.size();
         ++field) {
      checkSpelling(field, layout_.fields.member(field), line);
    }
    rowText_.truncate(0);
    encoder_.writeJson(record.root, rowText_);
    setAside(line);
  }
  hasRecords_ = true;
  return true;
}

void Converter::describeRow(const CsvBatch& batch, size_t row) {
  std::string scratch;
  rowText_.truncate(0);
  for (size_t column = 0; column < batch.columns; ++column) {
    const Cell cell = batch.unescaped(batch.column(column)[row], scratch);
    rowText_.put(column == 0 ? '{' : ',');
    encoder_.writeJsonString(names_[column], rowText_);
    rowText_.put(':');
    if (cell.origin == Origin::Bare && cell.text.empty()) {
      rowText_.put("null");
    } else {
      encoder_.writeJsonString(cell.text, rowText_);
    }
  }
  rowText_.put('}');
}

void Converter::failUnlessSetAside(uint64_t line) const {
  const Conflict& conflict = encoder_.conflict();
  const ConflictPolicy policy = conflict.policy.value_or(plan_.schema.conflictPolicy);
  if (conflict.cause == Conflict::Cause::Spelling || policy == ConflictPolicy::Fail ||
      !options_.canQuarantine) {
    fail(errorFor(conflict, line, policy, format_.output));
  }
}

void Converter::checkSpelling(size_t field, const JsonNode& node, uint64_t line) {
  if (!encoder_.checkSpelling(layout_.fields[field], node)) {
    failUnlessSetAside(line);
  }
}

void Converter::setAside(uint64_t line) {
  const Conflict& conflict = encoder_.conflict();
  if (!locator_) {
    locator_.emplace(describeFile_());
  }
  Json entry = toJson(locator_->located(noteFor(conflict, line)));
  entry.add("value", conflict.value ? Json(*conflict.value) : Json()).add("json", rowText_.text());
  quarantined_.push(entry);
  ++rowsSetAside_;
}

Json Converter::takeQuarantined() { return std::exchange(quarantined_, Json::array()); }

Json Converter::finish() {
  // A JSON record may leave out any key, so one that is never there is no error.
  HeaderMatch keys;
  for (size_t field = 0; hasRecords_ && field < layout_.fields.size(); ++field) {
    const Column& column = plan_.schema.columns[field];
    if (!layout_.fields.wasEverMatched(field) && !mayBeMissing(column, plan_.schema)) {
      keys.missing.push_back(column.name);
    }
  }
  reportMissing(keys, true, warnings_);
  reportAdded(unreported_, true, warnings_);
  for (const std::string& header : router_.others()) {
    warnings_.add(notLoadedWarning(header));
  }
  if (const auto& ignored = encoder_.firstIgnored()) {
    reportAdded({*ignored}, true, warnings_);
  }

  Json summary = Json::object();
  summary.add("rowsIn", rowsIn_).add("rowsOut", rowsIn_ - rowsSetAside_);
  summary.add("quarantined", rowsSetAside_).add("moved", rows_.movedValues());
  summary.add("warnings", CellLocator(describeFile_()).toJson(warnings_));
  return summary;
}

}  // namespace typepivot
