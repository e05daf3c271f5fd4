#include "describe/describe.hpp"

#include <algorithm>
#include <array>

#include "describe/catalogue.hpp"
#include "dialect/registry.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

constexpr auto kDescribedFormatNames = std::to_array<std::string_view>({"sql", "csv"});
constexpr size_t kMostNamesShown = 8;

std::vector<QualifiedName> readingsOf(JsonView table, const DescribeRules& rules) {
  std::vector<QualifiedName> readings{readQualifiedName(table)};
  if (table.isText()) {
    const Tokens tokens = tokensOf(table.text(), rules.syntax);
    SqlCursor cursor(tokens);
    const QualifiedName asSql = takeQualifiedName(cursor, rules);
    if (cursor.isAtEnd() && !asSql.empty() &&
        (asSql.size() > 1 || tokens[0].kind == TokenKind::QuotedName)) {
      readings.push_back(asSql);
    }
  }
  return readings;
}

std::string listed(std::span<const std::string> names) {
  const size_t count = std::min(names.size(), kMostNamesShown);
  std::vector<std::string> parts;
  for (const std::string& name : names.first(count)) {
    parts.push_back(shown(name));
  }
  return joined(parts, ", ") +
         (count < names.size() ? fill(" and {} more", names.size() - count) : "");
}

[[noreturn]] void failWithoutTable(std::string message, std::string hint,
                                   const Warnings& warnings) {
  Diagnostic error{
      .code = Code::TableNotFound, .message = std::move(message), .hint = std::move(hint)};
  if (warnings.begin() != warnings.end()) {
    error.message += " " + warnings.begin()->message;
    error.line = warnings.begin()->line;
  }
  fail(std::move(error));
}

}  // namespace

DescribeOptions::DescribeOptions(JsonView options) {
  options.allowKeys({"dialect", "table", "format", "encoding"});
  const JsonView named = options.at("dialect");
  given_ = named.isObject() ? readDialect(named) : nullptr;
  dialect = given_ ? given_.get() : &dialectNamed(named.text());
  if (const auto table = options.find("table")) {
    readings = readingsOf(*table, DescribeRules(dialect));
  }
  format = options.findChoice<DescribedFormat>("format", kDescribedFormatNames).value_or(format);
}

DescribeOptions::~DescribeOptions() = default;

QualifiedName DescribeOptions::defaultName() const {
  return readings.empty() ? QualifiedName{Schema().table} : readings.back();
}

std::vector<size_t> DescribeOptions::choose(std::span<const QualifiedName> names,
                                            const Warnings& warnings) const {
  std::vector<std::string> whole;
  std::vector<size_t> all;
  for (const QualifiedName& name : names) {
    all.push_back(whole.size());
    whole.push_back(joined(name, "."));
  }
  if (readings.empty()) {
    return all;
  }
  const std::string wanted = shown(joined(readings.front(), "."));
  for (const QualifiedName& reading : readings) {
    std::vector<size_t> matches = matchTables(names, reading);
    if (matches.size() == 1) {
      return matches;
    }
    std::vector<std::string> meanings;
    meanings.reserve(matches.size());
    for (const size_t match : matches) {
      meanings.push_back(whole[match]);
    }
    if (!matches.empty()) {
      failWithoutTable(fill("The name {} fits several tables: {}.", wanted, listed(meanings)),
                       "Give the whole name.", {});
    }
  }
  failWithoutTable(fill("There is no table {}.", wanted),
                   whole.empty()
                       ? "Check the name and its schema, and that this account may see the table."
                       : fill("The tables are {}.", listed(whole)),
                   warnings);
}

Json describeTables(Tables& tables, const DescribeOptions& options) {
  const std::vector<DraftTable*> found = tables.all();
  if (found.empty()) {
    failWithoutTable("No table is defined here.",
                     "Pass CREATE TABLE statements or a catalogue's rows, and check the dialect.",
                     tables.warnings);
  }
  std::vector<QualifiedName> names;
  names.reserve(found.size());
  for (const DraftTable* table : found) {
    names.push_back(table->name);
  }
  Json schemas = Json::array();
  for (const size_t position : options.choose(names, tables.warnings)) {
    // What belongs to no table is reported once, with the first of them all.
    if (options.readings.empty() && position == 0) {
      for (const Diagnostic& warning : tables.warnings) {
        found[position]->warnings.add(warning);
      }
    }
    schemas.push(toJson(tables.schemaOf(*found[position])));
  }
  return schemas;
}

Json describeRows(JsonView rows, const DescribeOptions& options) {
  rows = rows.reportingAs(Code::InvalidCatalogue);
  const std::vector<JsonView> items = rows.items();
  if (!items.empty() && !definesSomething(CatalogueRow(items.front()))) {
    items.front().fail(
        "has no field for a column's name or for its type",
        "Pass the rows of a catalogue, with fields such as column_name and data_type.");
  }
  Tables tables(options.dialect);
  readCatalogue(rows, options.defaultName(), HandWritten::SizesAnywhere, tables);
  return describeTables(tables, options);
}

}  // namespace typepivot
