#include "declare/declarations.hpp"

#include <utility>

#include "declare/column_budget.hpp"
#include "declare/declared_column.hpp"
#include "declare/kept_reading.hpp"
#include "declare/odcs.hpp"
#include "declare/registry_schema.hpp"
#include "declare/source_columns.hpp"
#include "model/name_matcher.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

ContractColumn readContractColumn(std::string name, JsonView json, ColumnBudget& budget) {
  const ColumnBudget::Level level(budget, name);
  json.allowKeys({"type", "nullable", "bits", "unsigned", "precision", "scale", "maxLength",
                  "fractionalDigits", "contentEncoding", "properties", "items"});
  ContractColumn column{.name = std::move(name),
                        .type = json.findChoice<Type>("type", kTypeNames),
                        .dimensions = readDimensions(json)};
  const auto nestsAs = [&](std::string_view key, Type type) {
    const auto nested = json.find(key);
    if (nested && column.type.value_or(type) != type) {
      nested->fail(fill("belongs only to an {}", nameOf(type)), "Remove it, or change the type.");
    }
    if (nested) {
      column.type = type;
    }
    return nested;
  };
  if (const auto properties = nestsAs("properties", Type::Object)) {
    for (const auto& [key, value] : properties->members()) {
      column.children.push_back(readContractColumn(key, value, budget));
    }
  }
  if (const auto items = nestsAs("items", Type::Array)) {
    column.children.push_back(readContractColumn(kItemName, *items, budget));
  }
  return column;
}

ContractColumn contractColumnOf(const Column& column, const ValueOptions& fileOptions) {
  KeptReading kept = readingToKeep(column, fileOptions);
  ContractColumn declared{.name = column.name,
                          .options = std::move(kept.options),
                          .spelling = std::move(kept.spelling),
                          .notation = column.notation,
                          .facts = column};
  declared.dimensions.fillFrom(column);
  // A fallback to text is what is left when nothing was decided.
  if (column.decidedBy != DecidedBy::Fallback || column.type != Type::String) {
    declared.type = column.type;
  }
  for (const Column& child : column.children) {
    declared.children.push_back(contractColumnOf(child, fileOptions));
  }
  return declared;
}

void declareSchema(const Schema& schema, Declarations& declarations) {
  declarations.conflictPolicy = schema.conflictPolicy;
  declarations.facts = schema;
  const ValueOptions fileOptions = schema.options.values();
  for (const Column& column : schema.columns) {
    declarations.contract.push_back(contractColumnOf(column, fileOptions));
  }
}

void readContract(JsonView options, Declarations& declarations) {
  const JsonView json = options.at("contract");
  const auto columns = json.find("columns");
  if (!columns && json.find("schema")) {
    const Schema schema = readOdcsTable(json, options.findText("table"), Call::Infer);
    declarations.table = schema.table;
    declarations.warnings = schema.warnings;
    declareSchema(schema, declarations);
  } else if (columns && columns->isArray()) {
    Json alone = Json::object();
    for (const std::string_view key : {"columns", "conflictPolicy", "file", "options",
                                       "description", "primaryKey", "uniqueKeys"}) {
      if (const auto member = json.find(key)) {
        alone.add(key, Json(*member));
      }
    }
    declarations.table = json.findText("table");
    declareSchema(readSchema(alone.view(Code::InvalidOption, "options.contract")), declarations);
  } else {
    json.allowKeys({"columns", "enforcement"});
    ColumnBudget budget("The contract");
    for (const auto& [name, column] : json.findMembers("columns")) {
      declarations.contract.push_back(readContractColumn(name, column, budget));
    }
  }
  declarations.enforcement =
      json.findChoice<Enforcement>("enforcement", kEnforcementNames).value_or(Enforcement::Strict);
}

void readSource(JsonView source, Declarations& declarations) {
  const bool isReply = source.isObject() && !source.find("columns");
  if (isReply && source.find("error_code")) {
    source.reportingAs(Code::InvalidSourceSchema)
        .fail(fill("is the registry's error {}", shown(source.findText("message").value_or(""))),
              "Check the subject and the version that were asked for.");
  }
  if (isReply && source.find("schema")) {
    readRegistrySchema(source, declarations);
  } else {
    readSourceColumns(source, declarations);
  }
}

/// What the contract says of the table wins over what its source does.
void preferStated(TableFacts& facts, const TableFacts& stated) {
  facts.description = stated.description.empty() ? facts.description : stated.description;
  facts.primaryKey = stated.primaryKey.empty() ? facts.primaryKey : stated.primaryKey;
  facts.uniqueKeys = stated.uniqueKeys.empty() ? facts.uniqueKeys : stated.uniqueKeys;
}

void warnOfUnresolvedTypes(JsonView options, Declarations& declarations) {
  NameMatcher settled;
  for (const ColumnEntry& entry : readColumnEntries(options)) {
    if (entry.type) {
      settled.add(entry.name);
    }
  }
  for (const ContractColumn& column : declarations.contract) {
    if (column.type) {
      settled.add(column.name);
    }
  }
  for (const Column& column : declarations.source) {
    if (column.decidedBy == DecidedBy::Fallback && column.physicalType &&
        !settled.find(column.name)) {
      declarations.warnings.add(
          {.code = Code::UnknownSourceType,
           .message = fill("The source's type for column {} is not used. {}", shown(column.name),
                           column.reason),
           .column = column.name,
           .hint = declarations.sourceDialect
                       ? "Describe the table from its dump or its database, which define its own "
                         "types, or declare the column's type."
                       : "Name the system that it comes from, or declare the "
                         "column in a contract.",
           .cures = {inferCure("Keep it as text", {"columns", column.name, "type"}, "string")}});
    }
  }
}

}  // namespace

void takeTableFacts(Schema& schema, const TableFacts& declared) {
  schema.description = declared.description;
  if (declared.primaryKey.empty() && declared.uniqueKeys.empty()) {
    return;
  }
  const NameMatcher columns(namesOf(schema.columns));
  const auto respelled = [&](const std::vector<std::string>& key) {
    std::vector<std::string> names;
    for (const std::string& name : key) {
      const auto position = columns.find(name);
      if (!position) {
        return std::vector<std::string>();
      }
      names.push_back(schema.columns[*position].name);
    }
    return names;
  };
  schema.primaryKey = respelled(declared.primaryKey);
  for (const std::vector<std::string>& key : declared.uniqueKeys) {
    if (std::vector<std::string> names = respelled(key); !names.empty()) {
      schema.uniqueKeys.push_back(std::move(names));
    }
  }
}

Declarations readDeclarations(JsonView options) {
  options = options.reportingAs(Code::InvalidOption);
  Declarations declarations;
  if (options.find("contract")) {
    readContract(options, declarations);
  }
  if (const auto source = options.find("source")) {
    const TableFacts stated = declarations.facts;
    readSource(*source, declarations);
    preferStated(declarations.facts, stated);
    warnOfUnresolvedTypes(options, declarations);
  }
  return declarations;
}

}  // namespace typepivot
