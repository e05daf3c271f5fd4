// Built for speed: this file runs for each cell.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "convert/field.hpp"

namespace typepivot {
namespace {

constexpr std::array<char, kCellPadding> kNoText{};
/// With this many more places than fields, few keys share one.
constexpr size_t kLookupsPerField = 8;
/// A longer key is looked up each time, so that the keys that are kept take little memory.
constexpr size_t kLongestKeptKey = 256;

}  // namespace

constinit const JsonNode kAbsentMember{
    .cell = {std::string_view(kNoText.data()), Origin::JsonNull}};

[[clang::minsize]] void FieldSet::reserve(size_t fields) { fields_.reserve(fields); }

[[clang::minsize]] void FieldSet::add(Field field) {
  names_.add(field.column.name);
  fields_.push_back(std::move(field));
  members_.push_back(&kAbsentMember);
  matched_.push_back(0);
  wasEverMatched_.push_back(0);
}

[[gnu::always_inline]] inline void FieldSet::give(size_t index, const JsonNode& member) {
  if (!has(index)) {
    matched_[matchedCount_++] = index;
  }
  members_[index] = &member;
  wasEverMatched_[index] = 1;
}

const FieldSet::Lookup& FieldSet::lookUp(std::string_view key) {
  uint32_t hash = 0;
  for (const char letter : key) {
    hash = (hash * 31) + letter;
  }
  if (recent_.empty()) {
    recent_.resize(std::bit_ceil(kLookupsPerField * fields_.size()));
  }
  Lookup& lookup = recent_[hash & (recent_.size() - 1)];
  if (lookup.key != key) {
    std::string name(key);
    lookup.field = names_.find(name);
    lookup.isExact = lookup.field && fields_[*lookup.field].column.name == key;
    lookup.key = key.size() <= kLongestKeptKey ? std::optional(std::move(name)) : std::nullopt;
  }
  return lookup;
}

FieldSet::LeftOver FieldSet::match(const JsonNode& object) {
  for (const uint32_t index : matched()) {
    members_[index] = &kAbsentMember;
  }
  matchedCount_ = 0;
  LeftOver leftOver;
  exact_.reserve(fields_.size());
  for (const JsonNode& member : object) {
    Field* field = exact_.find(member.key);
    if (field == nullptr) {
      const Lookup& lookup = lookUp(member.key);
      if (!lookup.field || !lookup.isExact) {
        leftOver.stranger = leftOver.stranger != nullptr ? leftOver.stranger : &member;
        continue;
      }
      field = &fields_[*lookup.field];
      exact_.add(member.key, field->column.name.data(), field);
    }
    const size_t index = field - fields_.data();
    if (has(index) && leftOver.repeat == nullptr) {
      leftOver.repeat = &member;
    }
    give(index, member);
  }
  return leftOver;
}

const JsonNode* FieldSet::matchLoosely(const JsonNode& object) {
  const JsonNode* stranger = nullptr;
  for (const JsonNode& member : object) {
    const Lookup& lookup = lookUp(member.key);
    if (lookup.field && !has(*lookup.field)) {
      give(*lookup.field, member);
    } else if (!lookup.isExact && stranger == nullptr) {
      stranger = &member;
    }
  }
  return stranger;
}

}  // namespace typepivot
