// The tables that a script or a catalogue has described so far. Later statements may change them,
// so types and keys are settled only at the end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "describe/rules.hpp"
#include "describe/vendor_type.hpp"
#include "model/name_index.hpp"
#include "model/schema.hpp"

namespace typepivot {

using QualifiedName = std::vector<std::string>;

struct DraftColumn {
  /// Its name and what its clauses say.
  Column stated;
  Tokens type;
  /// Absent for a catalogue's row, whose `stated` has its type already.
  std::optional<uint64_t> line;
};

struct Constraint {
  enum class Kind : uint8_t { PrimaryKey, UniqueKey, AllowedValues };

  Kind kind = Kind::UniqueKey;
  std::string name;
  std::vector<std::string> columns;
  std::vector<std::string> values;
  std::optional<uint64_t> line;
};

class DraftTable {
 public:
  DraftTable(QualifiedName name, const DescribeRules& rules);
  ~DraftTable();

  DraftColumn* find(const std::string& columnName);
  /// False, with no change, if the name is taken.
  bool add(DraftColumn column);
  /// Call it after renaming, moving or removing a column.
  void reindex();

  QualifiedName name;
  std::string description;
  /// For the text columns that name none.
  std::string characterSet;
  std::string collation;
  std::vector<DraftColumn> columns;
  std::vector<Constraint> constraints;
  /// The tables that inherit from it, or are its partitions.
  std::vector<DraftTable*> heirs;
  /// False if only the caller named it, perhaps not as the catalogue does.
  bool isNameExact = true;
  bool isPartition = false;
  bool hasRowIds = true;
  bool isDropped = false;
  Warnings warnings;

 private:
  std::string keyOf(const std::string& columnName) const;

  const DescribeRules& rules_;
  NameIndex positions_;
};

/// Narrows a column's allowed values to those among `values`.
void restrictValues(Column& column, const std::vector<std::string>& values);

/// From one name, or a list of its parts.
QualifiedName readQualifiedName(JsonView table);

/// The positions of the names that `wanted` may mean. Exact spelling wins over loose, and a name
/// with no qualifier matches any.
std::vector<size_t> matchTables(std::span<const QualifiedName> names, const QualifiedName& wanted);

class Tables {
 public:
  explicit Tables(const Dialect* dialect);
  ~Tables();

  /// Replaces any table of this name.
  DraftTable& create(const QualifiedName& name);
  void rename(DraftTable& table, QualifiedName name);
  DraftTable* findExactly(const QualifiedName& name);
  /// As a statement may write it: with less of its qualifiers, or in another letter case.
  DraftTable* find(const QualifiedName& name);

  /// Those that were not dropped, in the order of their definitions.
  std::vector<DraftTable*> all();

  /// Settles a table's types and keys, and frees its draft.
  Schema schemaOf(DraftTable& table);

  /// Reports what a statement needs and the script lacks, for a table or else for the script.
  void warn(DraftTable* table, std::optional<uint64_t> line, std::string_view problem);

  const DescribeRules rules;
  TypeReader types;
  /// The qualifier of a table that is written with none.
  QualifiedName currentSchema;
  /// About statements that belong to no known table.
  Warnings warnings;

 private:
  QualifiedName qualified(const QualifiedName& name) const;
  void index(size_t position);

  std::vector<std::unique_ptr<DraftTable>> tables_;
  NameIndex positions_;
  /// For the last part of a name in lower case, the place in `namesakes_` of the tables with it.
  NameIndex lastParts_;
  std::vector<std::vector<DraftTable*>> namesakes_;
};

}  // namespace typepivot
