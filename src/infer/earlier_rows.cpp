#include "infer/earlier_rows.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "infer/column_decider.hpp"
#include "model/name_index.hpp"
#include "model/text.hpp"
#include "profile/stored_evidence.hpp"

namespace typepivot {
namespace {

bool isEdited(const Column& column) {
  return (column.profile && column.profile->type != column.type) ||
         std::ranges::any_of(column.children, isEdited);
}

void loadUneditedColumns(const Schema& schema, Format format, ColumnNode& root) {
  root.evidence.add(Form::JsonObject, schema.rows);
  for (const Column& column : schema.columns) {
    if (column.profile && column.profile->evidence && !isEdited(column) &&
        !loadEvidence(*column.profile->evidence, format, root.addMember(column.name))) {
      fail({.code = Code::InvalidSchema,
            .message = fill("The evidence of column {} cannot be read.", shown(column.name)),
            .column = column.name,
            .hint = "Infer the schema again, and leave its profiles as they are."});
    }
  }
}

/// The same columns, decided from the file alone and with the earlier rows too.
struct Decisions {
  const std::vector<Column>& alone;
  const std::vector<Column>& joined;
};

/// Takes over only what the earlier rows changed, so that any other edit of the schema stays.
void adopt(std::vector<Column>& columns, Decisions decided, const Column* parent,
           const std::string& parentPath, std::set<std::string>& changed) {
  NameIndex places;
  for (size_t place = 0; place < std::min(decided.alone.size(), decided.joined.size()); ++place) {
    places.add(decided.alone[place].name, place);
  }
  for (Column& column : columns) {
    const std::optional<size_t> place = places.find(column.name);
    if (!place || !column.profile || decided.alone[*place].type != column.type) {
      continue;
    }
    const Column& alone = decided.alone[*place];
    const Column& joined = decided.joined[*place];
    const std::string path =
        parent != nullptr ? childPath(*parent, parentPath, column) : column.name;
    adopt(column.children, {alone.children, joined.children}, &column, path, changed);
    if (!joined.profile || (joined.type == alone.type && joined.spelling() == alone.spelling())) {
      continue;
    }
    changed.insert(path);
    if (joined.type == column.type && joined.profile->max == column.profile->max &&
        joined.profile->min == column.profile->min) {
      column.profile->spelling = joined.profile->spelling;
      continue;
    }
    std::optional<std::string> evidence = std::move(column.profile->evidence);
    const ColumnFacts facts = column;
    column = joined;
    static_cast<ColumnFacts&>(column) = facts;
    column.profile->evidence = std::move(evidence);
  }
}

}  // namespace

std::vector<Column> decideAgain(const Schema& schema, const InferSettings& settings,
                                const std::vector<Column>* earlier, Warnings& warnings) {
  ColumnNode root;
  loadUneditedColumns(schema, schema.file.value_or(FileShape()).format, root);
  Binder binder(settings.table, settings.options);
  binder.bindAll(root);
  const Scan scan{.binder = binder,
                  .root = &root,
                  .file = schema.file,
                  .complete = schema.complete,
                  .earlier = earlier};
  return ColumnDecider(settings, scan, warnings).decideTable();
}

void readLikeEarlierRows(Schema& schema, const Schema& earlier) {
  if (!schema.file) {
    return;
  }
  const InferSettings settings(schema.options.view());
  Warnings unused;
  const std::vector<Column> alone = decideAgain(schema, settings, nullptr, unused);
  Warnings found;
  const std::vector<Column> joined = decideAgain(schema, settings, &earlier.columns, found);

  std::set<std::string> changed;
  adopt(schema.columns, {alone, joined}, nullptr, "", changed);
  const auto isOfChanged = [&](const Diagnostic& warning) {
    return warning.column && changed.contains(*warning.column);
  };
  for (const Diagnostic& warning : std::exchange(schema.warnings, {})) {
    if (!isFinding(warning.code) || !isOfChanged(warning)) {
      schema.warnings.add(warning);
    }
  }
  for (const Diagnostic& warning : found) {
    if (isOfChanged(warning)) {
      schema.warnings.add(warning);
    }
  }
}

}  // namespace typepivot
