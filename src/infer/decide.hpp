// Evidence and declarations in, and a schema's columns out.
#pragma once

#include <optional>

#include "declare/declarations.hpp"
#include "mapping/import_options.hpp"
#include "model/options.hpp"
#include "model/schema.hpp"
#include "profile/column_tree.hpp"

namespace typepivot {

/// The options of `infer`, read once.
struct InferSettings {
  explicit InferSettings(JsonView optionsJson);
  ~InferSettings();

  /// Its `conflictPolicy` takes the contract into account.
  InferOptions options;
  ImportOptions import;
  Declarations declarations;
  /// Holds the columns' expectations as its children.
  Expectation table;
  GivenOptions stored;

  /// For a column with this policy.
  bool failsOnConflict(ConflictPolicy policy) const;

  /// The columns that are declared to hold objects, which `flatten` leaves whole.
  std::vector<std::string> documentColumns() const;
};

/// What was read.
struct Scan {
  /// What bound the columns below `root`.
  const Binder& binder;
  const ColumnNode* root = nullptr;
  std::optional<FileShape> file;
  bool complete = true;
  /// The scan is not over, so a conflict is not thrown yet.
  bool isPreview = false;
  /// The scan stopped at a conflict, which is to be thrown.
  bool isCutShort = false;
  /// The columns of the table that the rows are to join.
  const std::vector<Column>* earlier = nullptr;
};

/// Throws the earliest conflict, if the settings fail on one. `scan.root` is null with no data.
Schema decideSchema(const InferSettings& settings, const Scan& scan, Warnings warnings);

}  // namespace typepivot
