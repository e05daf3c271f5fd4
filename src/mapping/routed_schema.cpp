#include "mapping/routed_schema.hpp"

#include <algorithm>
#include <utility>

#include "mapping/suggestions.hpp"
#include "model/function_ref.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

bool hasNoValues(const Column& column) { return column.profile && column.profile->values == 0; }

void dropWarnings(Schema& schema, FunctionRef<bool(const Diagnostic&)> isUnwanted) {
  Warnings kept;
  for (const Diagnostic& warning : schema.warnings) {
    if (!isUnwanted(warning)) {
      kept.add(warning);
    }
  }
  schema.warnings = std::move(kept);
}

/// What was found of a column that is not loaded matters to no one.
void dropWarningsOfUnloaded(Schema& schema) {
  dropWarnings(schema, [](const Diagnostic& warning) {
    return warning.code == Code::ColumnNotInData || (warning.column && isOther(*warning.column));
  });
}

void dropFlattenedObjects(Schema& schema, const ColumnRouter& router) {
  NameIndex dropped;
  std::erase_if(schema.columns, [&](const Column& column) {
    return hasNoValues(column) && !column.isDeclared() && router.isFlattened(column.name) &&
           dropped.add(column.name);
  });
  dropWarnings(schema, [&](const Diagnostic& warning) {
    return warning.column && dropped.find(*warning.column);
  });
}

[[noreturn]] void failForAbsentHeader(const MappedColumn& entry, const std::string& header) {
  std::vector<Cure> cures = mappingCures(entry);
  cures.push_back(inferCure("Leave it empty", {"mapping", entry.column}, Json()));
  fail({.code = Code::UnknownColumn,
        .message = fill("Column {} is to come from {}, which the file does not have.",
                        shown(entry.column), shown(header)),
        .column = entry.column,
        .hint = "Choose one of the file's columns for it.",
        .cures = std::move(cures)});
}

Diagnostic unmatchedWarning(const MappedColumn& entry) {
  return {.code = Code::ColumnUnmatched,
          .message = fill("Column {} of the table has no source in the file.", shown(entry.column)),
          .column = entry.column,
          .hint = fill("Is it {}?", shown(entry.suggestions.front())),
          .cures = mappingCures(entry)};
}

/// One cure for each of the first few columns of the table that `header` may be meant for.
std::vector<Cure> placementCures(const Mapping& mapping, const std::string& header) {
  std::vector<Cure> cures;
  for (const MappedColumn& entry : mapping.columns) {
    const bool isSuggested =
        std::ranges::find(entry.suggestions, header) != entry.suggestions.end();
    if (isSuggested && cures.size() < kMostSuggestions) {
      cures.push_back(inferCure(fill("Load it into {}", shown(entry.column)),
                                {"mapping", entry.column}, header));
    }
  }
  return cures;
}

void mapToTable(Schema& schema, const ImportOptions& options, const HeaderMatcher& matcher) {
  NameIndex decided;
  std::vector<Column> others;
  for (size_t position = 0; position < schema.columns.size(); ++position) {
    Column& column = schema.columns[position];
    decided.add(column.name, position);
    if (isOther(column.name)) {
      column.name.erase(0, 1);
      others.push_back(std::move(column));
    }
  }
  dropWarningsOfUnloaded(schema);

  const Suggester suggester(others);
  Mapping& mapping = schema.mapping.emplace();
  std::vector<Column> columns;
  for (size_t position = 0; position < options.into->columns.size(); ++position) {
    const Column& wanted = options.into->columns[position];
    const GivenSource& given = options.sources[position];
    if (!wanted.isWritable()) {
      continue;
    }
    MappedColumn entry{.column = wanted.name,
                       .from = matcher.sources()[position],
                       .isRequired = !wanted.isNullable() && !wanted.autoFill};
    if (entry.from) {
      columns.push_back(std::move(schema.columns[*decided.find(wanted.name)]));
    } else {
      entry.suggestions = suggester.suggest(wanted);
      // A later JSON record may still bring the key.
      if (given.header && schema.complete && schema.rows > 0) {
        failForAbsentHeader(entry, *given.header);
      }
      if (!given.isGiven && !entry.suggestions.empty()) {
        schema.warnings.add(unmatchedWarning(entry));
      }
    }
    mapping.columns.push_back(std::move(entry));
  }
  for (Column& other : others) {
    Diagnostic warning = notLoadedWarning(other.name);
    warning.cures = placementCures(mapping, other.name);
    schema.warnings.add(std::move(warning));
    mapping.others.push_back({std::move(other.name), other.profile.value_or(Profile{}).examples});
  }
  schema.columns = std::move(columns);
}

}  // namespace

void finishRouting(Schema& schema, const ImportOptions& options, const ColumnRouter& router) {
  if (options.flattenDepth > 0) {
    dropFlattenedObjects(schema, router);
  }
  if (const HeaderMatcher* matcher = router.matcher()) {
    mapToTable(schema, options, *matcher);
  }
}

void mergeRouting(Schema& merged, const std::vector<Schema>& parts) {
  if (!parts.front().mapping) {
    return;
  }
  std::erase_if(merged.columns, [](const Column& column) { return !column.profile; });
  dropWarningsOfUnloaded(merged);
  Mapping& mapping = merged.mapping.emplace(*parts.front().mapping);
  for (const Schema& part : parts) {
    const size_t shared =
        part.mapping ? std::min(mapping.columns.size(), part.mapping->columns.size()) : 0;
    for (size_t position = 0; position < shared; ++position) {
      if (!mapping.columns[position].from && part.mapping->columns[position].from) {
        mapping.columns[position] = part.mapping->columns[position];
      }
    }
  }
}

std::vector<Cure> mappingCures(const MappedColumn& entry) {
  std::vector<Cure> cures;
  cures.reserve(entry.suggestions.size());
  for (const std::string& header : entry.suggestions) {
    cures.push_back(inferCure(fill("Use {}", shown(header)), {"mapping", entry.column}, header));
  }
  return cures;
}

Diagnostic notLoadedWarning(const std::string& header) {
  return {.code = Code::ColumnNotLoaded,
          .message = fill("Column {} of the file is not loaded.", shown(header)),
          .column = header,
          .hint = "If the table has a place for it, choose it as the source of that column."};
}

}  // namespace typepivot
