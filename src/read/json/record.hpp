#pragma once

#include <cstdint>
#include <string_view>

#include "value/cell.hpp"

namespace typepivot {

/// One value of a record that has been checked to be JSON. Values lie in document order, so an
/// object's or array's first child is the next node.
struct JsonNode {
  /// Unescaped. Empty for an array's item. An object may repeat a key.
  std::string_view key;
  Cell cell;
  /// How many nodes this value takes, itself included.
  uint32_t span = 1;
  /// Whether a string in it holds the NUL character.
  bool hasNul = false;
  /// How many objects and arrays of its record hold it.
  uint8_t depth = 0;

  struct Iterator {
    const JsonNode* node;
    const JsonNode& operator*() const { return *node; }
    void operator++() { node += node->span; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this + 1}; }
  Iterator end() const { return {this + span}; }
};

/// Says on which physical line a record starts. Counting lines takes time, so ask only to report.
class LineSource {
 public:
  virtual uint64_t line() const = 0;

 protected:
  ~LineSource() = default;
};

/// A record's root is an object. In a file of other values, each is wrapped as `{"value": ...}`.
/// It lives as long as the call that receives it.
struct JsonRecord {
  const JsonNode& root;
  const LineSource& lines;
  /// False if its text has no `$`, which starts the keys of MongoDB's wrappers.
  bool mayHaveDollar = true;
};

}  // namespace typepivot
