#include "model/schema.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "model/cell_locator.hpp"
#include "model/limits.hpp"
#include "model/name_index.hpp"
#include "model/name_matcher.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

Column readNestedColumn(JsonView json, int depth);

std::vector<Column> readColumns(JsonView json, int depth) {
  const std::vector<JsonView> items = json.items();
  if (items.size() > kMaxColumns) {
    json.reportingAs(Code::TooManyColumns)
        .fail(fill("has more than {} columns", kMaxColumns), "Split the table.");
  }
  std::vector<Column> columns;
  columns.reserve(items.size());
  std::set<std::string_view> names;
  for (const JsonView item : items) {
    const JsonView name = item.at("name");
    if (!names.insert(name.text()).second) {
      name.fail(fill("repeats the name {}", shown(name.text())), "Give each column its own name.");
    }
    columns.push_back(readNestedColumn(item, depth));
  }
  return columns;
}

Column readNestedColumn(JsonView json, int depth) {
  if (depth > kMaxNesting) {
    json.reportingAs(Code::NestingTooDeep)
        .fail(fill("nests more than {} levels deep", kMaxNesting),
              "Declare the deep part as json.");
  }
  json.allowKeys({"name",          "type",         "logicalType",      "physicalType",
                  "nullable",      "bits",         "unsigned",         "precision",
                  "scale",         "maxLength",    "fractionalDigits", "contentEncoding",
                  "decidedBy",     "confidence",   "reason",           "properties",
                  "items",         "profile",      "description",      "aliases",
                  "allowedValues", "characterSet", "collation",        "limits",
                  "autoFill",      "declared",     "options",          "spelling",
                  "grounds",       "notation"});
  Column column(json.findText("name").value_or(""),
                static_cast<Type>(json.at("type").choice(kTypeNames)));
  column.fillFrom(readDimensions(json));
  static_cast<ColumnFacts&>(column) = readColumnFacts(json);
  column.physicalType = json.findText("physicalType");
  column.decidedBy =
      json.findChoice<DecidedBy>("decidedBy", kDecidedByNames).value_or(DecidedBy::Contract);
  if (const auto confidence = json.find("confidence")) {
    column.confidence = confidence->number();
  }
  column.reason = json.findText("reason").value_or("");
  if (const auto properties = json.find("properties"); properties && column.type == Type::Object) {
    column.children = readColumns(*properties, depth + 1);
  }
  if (const auto items = json.find("items"); items && column.type == Type::Array) {
    column.children.push_back(readNestedColumn(*items, depth + 1));
  }
  if (const auto options = json.find("options")) {
    column.options = readReadingOptions(*options);
  }
  if (const auto notation = json.find("notation")) {
    column.notation = readNotation(*notation);
  }
  column.keptSpelling = findSpelling(json);
  if (const auto profile = json.find("profile")) {
    column.profile = readProfile(*profile);
    // After a correction of `type` the category is merely stale. Without one, it is the correction.
    const auto category = json.find("logicalType");
    if (category && column.profile->type == column.type &&
        category->text() != logicalTypeOf(column.type)) {
      category->fail("is derived from type", "Change the column's type instead.");
    }
  }
  return column;
}

/// Release 0.1 kept a spelling and not its grounds. It is taken as assumed, for files like the one
/// that it came from.
void assumeMissingGrounds(std::vector<Column>& columns, const FileShape& file) {
  for (Column& column : columns) {
    assumeMissingGrounds(column.children, file);
    std::optional<Profile>& profile = column.profile;
    if (!profile || profile->spelling.grounds != Grounds() ||
        !(isNumeric(profile->type) || isTemporal(profile->type))) {
      continue;
    }
    Spelling& spelling = profile->spelling;
    spelling.grounds = {
        .dateOrder = spelling.dateOrder ? std::optional(Basis::Unrecorded) : std::nullopt,
        .decimalSeparator =
            spelling.decimalSeparator ? std::optional(Basis::Unrecorded) : std::nullopt,
        .delimiters = {file.delimiter.value_or("")},
        .areQuantities = isNumeric(profile->type) && (profile->type != Type::Integer ||
                                                      profile->min.value_or("").starts_with('-'))};
  }
}

void listPaths(const Column& column, const std::string& path, std::vector<std::string>& paths) {
  paths.push_back(path);
  for (const Column& child : column.children) {
    listPaths(child, childPath(column, path, child), paths);
  }
}

/// `matches` has the entry for each column, in the order of `listPaths`, and is used up from its
/// front.
void applyEntries(std::vector<Column>& columns, const ReadingOptions& inherited,
                  const std::vector<ColumnEntry>& entries,
                  std::span<const std::optional<size_t>>& matches) {
  for (Column& column : columns) {
    const std::optional<size_t> match = matches.front();
    matches = matches.subspan(1);
    ReadingOptions given = match ? entries[*match].options : ReadingOptions();
    given.fillFrom(inherited);
    applyEntries(column.children, given, entries, matches);
    given.fillFrom(column.options);
    column.options = std::move(given);
  }
}

/// A cure may be merged into a stored schema's options, so those win over what its columns have.
void applyColumnOptions(std::vector<Column>& columns, JsonView options) {
  const std::vector<ColumnEntry> entries = readColumnEntries(options);
  if (entries.empty()) {
    return;
  }
  std::vector<std::string> paths;
  for (const Column& column : columns) {
    listPaths(column, column.name, paths);
  }
  const auto matches = NameMatcher(namesOf(entries)).pairUp(paths);
  std::span left(matches);
  applyEntries(columns, {}, entries, left);
}

NameIndex indexOf(const std::vector<Column>& columns) {
  NameIndex names;
  for (const Column& column : columns) {
    names.add(column.name);
  }
  return names;
}

void dropBrokenKeys(Schema& schema) {
  const NameIndex names = indexOf(schema.columns);
  const auto isBroken = [&](const std::vector<std::string>& key) {
    return std::ranges::any_of(key, [&](const std::string& name) { return !names.find(name); });
  };
  if (isBroken(schema.primaryKey)) {
    schema.primaryKey.clear();
  }
  std::erase_if(schema.uniqueKeys, isBroken);
}

void checkKeys(JsonView schema, const std::vector<Column>& columns) {
  std::vector<JsonView> keys = schema.findItems("uniqueKeys");
  if (const auto primaryKey = schema.find("primaryKey")) {
    keys.push_back(*primaryKey);
  }
  if (keys.empty()) {
    return;
  }
  const NameIndex names = indexOf(columns);
  for (const JsonView key : keys) {
    for (const JsonView name : key.items()) {
      if (!names.find(name.text())) {
        name.fail(fill("is {}, which is not a column", shown(name.text())),
                  "Name one of the schema's columns, or remove the key.");
      }
    }
  }
}

}  // namespace

Column::Column() = default;
Column::Column(std::string name, Type type) : name(std::move(name)), type(type) {}
Column::Column(const Column& other) = default;
Column::Column(Column&& other) noexcept = default;
Column& Column::operator=(const Column& other) = default;
Column& Column::operator=(Column&& other) noexcept = default;
Column::~Column() = default;

Spelling Column::spelling() const {
  return profile ? profile->spelling : keptSpelling.value_or(Spelling());
}

bool Schema::usesPolicy(ConflictPolicy policy, const Column& column) const {
  return policyOf(column) == policy ||
         std::ranges::any_of(column.children,
                             [&](const Column& child) { return usesPolicy(policy, child); });
}

bool Schema::usesPolicy(ConflictPolicy policy) const {
  return std::ranges::any_of(columns,
                             [&](const Column& column) { return usesPolicy(policy, column); });
}

std::string childPath(const Column& parent, std::string_view parentPath, const Column& child) {
  return parent.type == Type::Array ? itemsPath(parentPath) : memberPath(parentPath, child.name);
}

Json toJson(const Column& column) {
  Json json = Json::object();
  json.add("name", column.name).add("type", nameOf(column.type));
  json.add("logicalType", logicalTypeOf(column.type)).addIfSet("physicalType", column.physicalType);
  Dimensions dimensions = column;
  dimensions.nullable = column.isNullable();
  addDimensions(json, dimensions);
  addFacts(json, column);
  json.add("decidedBy", kDecidedByNames[static_cast<size_t>(column.decidedBy)]);
  json.add("confidence", column.confidence).add("reason", column.reason);
  if (column.type == Type::Object) {
    json.add("properties", toJsonArray(column.children));
  } else if (column.type == Type::Array && !column.children.empty()) {
    json.add("items", toJson(column.children.front()));
  }
  if (column.options != ReadingOptions()) {
    json.add("options", toJson(column.options));
  }
  if (column.notation != Notation()) {
    json.add("notation", toJson(column.notation));
  }
  if (column.profile) {
    json.add("profile", toJson(*column.profile));
  } else if (column.keptSpelling) {
    addSpelling(json, *column.keptSpelling);
  }
  return json;
}

Json toJson(const Schema& schema) {
  Json json = Json::object();
  json.add("formatVersion", kSchemaFormatVersion).add("table", schema.table);
  addFacts(json, schema);
  json.add("columns", toJsonArray(schema.columns));
  json.add("rows", schema.rows).add("complete", schema.complete);
  json.add("warnings", CellLocator(schema.file).toJson(schema.warnings));
  json.addIfSet("sourceDialect", schema.sourceDialect);
  json.add("conflictPolicy", kConflictPolicyNames[static_cast<size_t>(schema.conflictPolicy)]);
  if (schema.file) {
    json.add("file", toJson(*schema.file));
  }
  json.add("options", schema.options.json());
  if (schema.mapping) {
    addMapping(json, *schema.mapping);
  }
  return json;
}

Schema readSchema(JsonView json, BrokenKeys brokenKeys) {
  json = json.reportingAs(Code::InvalidSchema);
  if (json.findInt("formatVersion", 1) > kSchemaFormatVersion) {
    json.at("formatVersion").fail("is from a later release", "Upgrade typepivot.");
  }
  json.allowKeys({"formatVersion", "table", "columns", "rows", "complete", "warnings",
                  "sourceDialect", "conflictPolicy", "file", "options", "mapping", "otherColumns",
                  "qualifiedName", "description", "primaryKey", "uniqueKeys"});
  Schema schema;
  static_cast<TableFacts&>(schema) = readTableFacts(json);
  schema.table = json.findText("table").value_or(schema.table);
  schema.columns = readColumns(json.at("columns"), 1);
  if (brokenKeys == BrokenKeys::Drop) {
    dropBrokenKeys(schema);
  } else {
    checkKeys(json, schema.columns);
  }
  schema.mapping = readMapping(json);
  schema.rows = json.findInteger("rows").value_or(0);
  schema.complete = json.findBoolean("complete").value_or(true);
  for (const JsonView warning : json.findItems("warnings")) {
    schema.warnings.add(readDiagnostic(warning));
  }
  schema.sourceDialect = json.findText("sourceDialect");
  schema.conflictPolicy = json.findChoice<ConflictPolicy>("conflictPolicy", kConflictPolicyNames)
                              .value_or(ConflictPolicy::Fail);
  if (const auto file = json.find("file")) {
    schema.file = readFileShape(*file);
    assumeMissingGrounds(schema.columns, *schema.file);
  }
  if (const auto options = json.find("options")) {
    schema.options = GivenOptions(*options);
    applyColumnOptions(schema.columns, *options);
  }
  return schema;
}

}  // namespace typepivot
