#include "mapping/import_options.hpp"

#include <utility>

#include "model/limits.hpp"
#include "model/name_matcher.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

std::vector<GivenSource> readSources(JsonView options, const Schema& table) {
  const NameMatcher columns(namesOf(table.columns));
  std::vector<GivenSource> sources(table.columns.size());
  NameIndex headers;
  for (const auto& [name, header] : options.findMembers("mapping")) {
    const auto position = columns.find(name);
    if (!position || !table.columns[*position].isWritable()) {
      header.reportingAs(Code::UnknownColumn)
          .fail("names no column of the table that can be written",
                "Use the name as the table has it, or remove the entry.");
    }
    sources[*position] = {.isGiven = true};
    if (header.isNull()) {
      continue;
    }
    if (!headers.add(header.text())) {
      header.fail(fill("is {}, which is the source of another column too", shown(header.text())),
                  "Load each column of the file into one column of the table.");
    }
    sources[*position].header = header.text();
  }
  return sources;
}

/// A table's column binds the rows, whatever once decided its type.
Column asDeclaration(Column column) {
  column.decidedBy = DecidedBy::Metadata;
  column.confidence = 1;
  column.reason = "The table has this type.";
  column.profile.reset();
  for (Column& child : column.children) {
    child = asDeclaration(std::move(child));
  }
  return column;
}

Dimensions& dimensionsOf(Column& column) { return column; }
Dimensions& dimensionsOf(ContractColumn& column) { return column.dimensions; }

template <class Declared>
std::vector<Declared> flattened(std::vector<Declared> columns, int depth) {
  std::vector<Declared> flat;
  for (Declared& column : columns) {
    if (depth == 0 || column.type != Type::Object || column.children.empty()) {
      flat.push_back(std::move(column));
      continue;
    }
    for (Declared& member : flattened(std::move(column.children), depth - 1)) {
      member.name = fill("{}{}{}", column.name, kFlatteningMark, member.name);
      // A member is required only where its object is there.
      if (dimensionsOf(column).nullable.value_or(true)) {
        dimensionsOf(member).nullable = true;
      }
      flat.push_back(std::move(member));
    }
  }
  return flat;
}

}  // namespace

ImportOptions readImportOptions(JsonView options) {
  ImportOptions import;
  if (const auto flatten = options.find("flatten")) {
    import.flattenDepth = flatten->isBoolean() ? kMaxNesting * static_cast<int>(flatten->boolean())
                                               : static_cast<int>(flatten->integer(0, kMaxNesting));
  }
  const auto into = options.find("into");
  if (!into) {
    if (const auto mapping = options.find("mapping")) {
      mapping->fail("needs a table to map to", "Give the table that the rows go into.");
    }
    return import;
  }
  if (into->isArray()) {
    into->fail("must be one table", "Pass one of the schemas in that list.");
  }
  for (const std::string_view rival : {"contract", "source"}) {
    if (const auto declared = options.find(rival)) {
      declared->fail("cannot be given with a table to load into",
                     "The table's columns are the contract, so leave one of the two out.");
    }
  }
  import.into = readSchema(*into, BrokenKeys::Drop);
  import.sources = readSources(options, *import.into);
  return import;
}

void applyToDeclarations(const ImportOptions& options, Declarations& declarations) {
  if (!options.into) {
    declarations.source = flattened(std::move(declarations.source), options.flattenDepth);
    declarations.contract = flattened(std::move(declarations.contract), options.flattenDepth);
    return;
  }
  for (const Column& column : options.into->columns) {
    declarations.source.push_back(asDeclaration(column));
  }
  declarations.sourceDialect = options.into->sourceDialect;
  declarations.table = options.into->table;
}

}  // namespace typepivot
