#include "describe/tables.hpp"

#include <algorithm>
#include <utility>

#include "model/limits.hpp"
#include "model/name_matcher.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

std::string keyOfTable(const QualifiedName& name) {
  return joined(name, std::string_view("\0", 1));
}

bool endAlike(const QualifiedName& one, const QualifiedName& other, bool isLoose) {
  for (size_t back = 1; back <= std::min(one.size(), other.size()); ++back) {
    const std::string& left = one[one.size() - back];
    const std::string& right = other[other.size() - back];
    if (left != right && !(isLoose && looseName(left) == looseName(right))) {
      return false;
    }
  }
  return true;
}

}  // namespace

DraftTable::DraftTable(QualifiedName name, const DescribeRules& rules)
    : name(std::move(name)), rules_(rules) {}
DraftTable::~DraftTable() = default;

std::string DraftTable::keyOf(const std::string& columnName) const {
  return rules_.dialect != nullptr ? rules_.dialect->identifiers.collisionKey(columnName)
                                   : columnName;
}

DraftColumn* DraftTable::find(const std::string& columnName) {
  const auto position = positions_.find(keyOf(columnName));
  return position ? &columns[*position] : nullptr;
}

bool DraftTable::add(DraftColumn column) {
  if (columns.size() == kMaxColumns) {
    fail({.code = Code::TooManyColumns,
          .message = fill("Table {} has more than {} columns.", shown(name.back()), kMaxColumns),
          .line = column.line,
          .hint = "Split the table."});
  }
  const bool isNew = positions_.add(keyOf(column.stated.name), columns.size());
  if (isNew) {
    columns.push_back(std::move(column));
  }
  return isNew;
}

void DraftTable::reindex() {
  positions_ = {};
  for (size_t position = 0; position < columns.size(); ++position) {
    positions_.add(keyOf(columns[position].stated.name), position);
  }
}

QualifiedName readQualifiedName(JsonView table) {
  QualifiedName parts = table.isArray() ? table.texts() : QualifiedName{table.text()};
  if (parts.empty() || std::ranges::any_of(parts, &std::string::empty)) {
    table.fail("must not be empty");
  }
  return parts;
}

std::vector<size_t> matchTables(std::span<const QualifiedName> names, const QualifiedName& wanted) {
  std::vector<size_t> matches;
  for (const bool isLoose : {false, true}) {
    for (size_t position = 0; position < names.size(); ++position) {
      if (names[position] == wanted) {
        return {position};
      }
      if (endAlike(names[position], wanted, isLoose)) {
        matches.push_back(position);
      }
    }
    if (!matches.empty()) {
      break;
    }
  }
  return matches;
}

Tables::Tables(const Dialect* dialect) : rules(dialect), types(rules) {}
Tables::~Tables() = default;

QualifiedName Tables::qualified(const QualifiedName& name) const {
  QualifiedName whole = name.size() == 1 ? currentSchema : QualifiedName();
  for (const std::string& part : name) {
    whole.push_back(part);
  }
  return whole;
}

void Tables::index(size_t position) {
  DraftTable& table = *tables_[position];
  positions_.set(keyOfTable(table.name), position);
  const std::string lastPart = looseName(table.name.back());
  if (lastParts_.add(lastPart, namesakes_.size())) {
    namesakes_.emplace_back();
  }
  std::vector<DraftTable*>& namesakes = namesakes_[*lastParts_.find(lastPart)];
  namesakes.push_back(&table);
}

DraftTable& Tables::create(const QualifiedName& name) {
  if (DraftTable* earlier = findExactly(name)) {
    earlier->isDropped = true;
  }
  tables_.push_back(std::make_unique<DraftTable>(qualified(name), rules));
  types.spend(keyOfTable(tables_.back()->name).size());
  index(tables_.size() - 1);
  return *tables_.back();
}

void Tables::rename(DraftTable& table, QualifiedName name) {
  const size_t position = *positions_.find(keyOfTable(table.name));
  if (name.size() == 1) {
    name.insert(name.begin(), table.name.begin(), table.name.end() - 1);
  }
  if (DraftTable* earlier = findExactly(name); earlier != nullptr && earlier != &table) {
    earlier->isDropped = true;
  }
  table.name = std::move(name);
  index(position);
}

DraftTable* Tables::findExactly(const QualifiedName& name) {
  const QualifiedName whole = qualified(name);
  const auto position = positions_.find(keyOfTable(whole));
  DraftTable* table = position ? tables_[*position].get() : nullptr;
  return table != nullptr && !table->isDropped && table->name == whole ? table : nullptr;
}

DraftTable* Tables::find(const QualifiedName& name) {
  if (name.empty()) {
    return nullptr;
  }
  if (DraftTable* table = findExactly(name)) {
    return table;
  }
  const auto group = lastParts_.find(looseName(name.back()));
  if (!group) {
    return nullptr;
  }
  std::vector<DraftTable*> candidates;
  std::vector<QualifiedName> names;
  types.spend(namesakes_[*group].size());
  for (DraftTable* table : namesakes_[*group]) {
    if (!table->isDropped) {
      candidates.push_back(table);
      names.push_back(table->name);
    }
  }
  const std::vector<size_t> matches = matchTables(names, name);
  return matches.empty() ? nullptr : candidates[matches.back()];
}

std::vector<DraftTable*> Tables::all() {
  std::vector<DraftTable*> live;
  for (const auto& table : tables_) {
    if (!table->isDropped) {
      live.push_back(table.get());
    }
  }
  return live;
}

void Tables::warn(DraftTable* table, std::optional<uint64_t> line, std::string_view problem) {
  (table != nullptr ? table->warnings : warnings)
      .add({.code = Code::UnresolvedDefinition,
            .message = line ? fill("Line {} {}.", *line, problem) : fill("A row {}.", problem),
            .line = line,
            .hint = "Include the statement that defines it, or describe the live table."});
}

}  // namespace typepivot
