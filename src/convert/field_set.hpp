// The fields of a table or a struct, to be matched with one JSON object after another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/name_matcher.hpp"
#include "profile/member_cache.hpp"
#include "read/json/record.hpp"

namespace typepivot {

struct Field;

/// Stands for a key that an object lacks, or a column that a file lacks.
extern constinit const JsonNode kAbsentMember;

class FieldSet {
 public:
  void reserve(size_t fields);
  void add(Field field);
  size_t size() const { return members_.size(); }
  /// Defined with `Field`, which holds a set of its own.
  inline Field& operator[](size_t index);
  const NameMatcher& names() const { return names_; }

  /// The first member that has no field, and the first whose key came before.
  struct LeftOver {
    const JsonNode* stranger = nullptr;
    const JsonNode* repeat = nullptr;
  };

  /// Gives each member the field of exactly its name.
  LeftOver match(const JsonNode& object);

  /// After `match`, gives each member that is left a free field whose name it spells in another
  /// way. Returns the first member that is still left, or null.
  const JsonNode* matchLoosely(const JsonNode& object);

  /// What was last matched with a field: a JSON null if the object lacks its key.
  const JsonNode& member(size_t index) const { return *members_[index]; }
  bool has(size_t index) const { return members_[index] != &kAbsentMember; }
  /// The fields that the last object has.
  std::span<const uint32_t> matched() const { return {matched_.data(), matchedCount_}; }
  /// Whether any object so far had this field.
  bool wasEverMatched(size_t index) const { return wasEverMatched_[index] != 0; }

 private:
  /// What a key stands for.
  struct Lookup {
    std::optional<std::string> key;
    std::optional<size_t> field;
    bool isExact = false;
  };

  /// The result is valid until the next call.
  const Lookup& lookUp(std::string_view key);

  void give(size_t index, const JsonNode& member);

  std::vector<Field> fields_;
  std::vector<const JsonNode*> members_;
  std::vector<uint32_t> matched_;
  size_t matchedCount_ = 0;
  std::vector<uint8_t> wasEverMatched_;
  NameMatcher names_;
  /// Filled as records come, when the fields no longer move.
  MemberCache<Field> exact_;
  /// Records repeat the same few keys, so the last answer is kept for each hash of a key.
  std::vector<Lookup> recent_;
};

}  // namespace typepivot
