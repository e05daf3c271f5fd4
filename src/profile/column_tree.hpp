// The evidence for a table: a tree of columns, with the table itself as the root object.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/function_ref.hpp"
#include "profile/binding.hpp"
#include "profile/declared_check.hpp"
#include "profile/evidence.hpp"
#include "profile/expectation.hpp"
#include "profile/member_cache.hpp"

namespace typepivot {

struct ColumnNode;

/// A member that is declared not to be NULL, and its column once it has one.
struct RequiredMember {
  const Expectation* expectation = nullptr;
  ColumnNode* column = nullptr;
};

struct ColumnNode {
  /// The table has no name and no parent.
  explicit ColumnNode(std::string_view name = {}, ColumnNode* parent = nullptr);
  ~ColumnNode();

  std::string name;
  MemberCache<ColumnNode> memberCache;
  /// Which of its parent's objects this was last seen in.
  uint64_t lastSeenIn = 0;
  std::unique_ptr<DeclaredCheck> check;
  /// Each JSON value has to be checked, or looked up among the column's own words for NULL.
  bool bypassesSieve = false;
  bool isDeclaredNumber = false;
  /// Its members are not profiled: it is a map, or is declared as something else than an object.
  bool isOpaque = false;
  /// Whether its name says that it holds dates. Unset until that matters.
  std::optional<bool> hasDateHeader;
  Evidence evidence;

  ColumnNode* parent;
  Binding binding;
  std::vector<std::unique_ptr<ColumnNode>> members;
  std::unique_ptr<ColumnNode> items;
  /// In the order of their declarations.
  std::vector<RequiredMember> requiredMembers;

  ColumnNode* findMember(std::string_view key) const;
  ColumnNode& addMember(std::string_view key);
  ColumnNode& addItems();
  bool isItems() const { return parent != nullptr && parent->items.get() == this; }
  /// As diagnostics name it.
  std::string path() const;

  void forEachChild(FunctionRef<void(ColumnNode&)> visit) const;

  /// Drops the members and items, and keeps only what a `json` column needs to know of them.
  void makeOpaque();

  /// The columns below this one.
  size_t descendants() const;

  /// The most digits of any number in it, at any depth.
  DigitCounts innerDigits() const;

  /// Adds the part that follows. Its lines move by `lineShift`.
  void merge(const ColumnNode& later, int64_t lineShift);

 private:
  std::map<std::string_view, ColumnNode*> byName_;
};

}  // namespace typepivot
