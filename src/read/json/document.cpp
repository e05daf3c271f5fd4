// Built for speed: every call's arguments pass through here.
// Documents, such as options and stored schemas, are read by the parser that reads rows. This file
// copies its nodes into the tree that model/json_tree.hpp declares.
#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>

#include "model/json_tree.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/encoding.hpp"
#include "read/json/parser.hpp"

namespace typepivot {
namespace {

// What reads a document recurses. A nested column takes two levels, and Avro's unions add a third.
constexpr int kMaxDocumentDepth = (3 * kMaxNesting) + 16;

JsonValue::Kind kindOf(Origin origin) {
  using enum JsonValue::Kind;
  switch (origin) {
    case Origin::JsonNull:
      return Null;
    case Origin::JsonBoolean:
      return Boolean;
    case Origin::JsonNumber:
      return Number;
    case Origin::JsonArray:
      return Array;
    case Origin::JsonObject:
      return Object;
    default:
      return Text;
  }
}

/// Rows may hold `NaN`, `Infinity` and numbers past a double's range, but a document may not.
bool isNonFiniteNumber(const JsonNode& node) {
  if (node.cell.origin != Origin::JsonNumber) {
    return false;
  }
  const std::string_view text = node.cell.text;
  // A short number with no letter in it, as most are, need not be read.
  if (text.size() < std::numeric_limits<double>::max_exponent10 &&
      std::ranges::none_of(text, isAsciiLetter)) {
    return false;
  }
  double value = 0;
  fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return !std::isfinite(value);
}

/// Fills `value`, and the values after it that are its descendants.
void copyNode(const JsonNode& node, JsonValue& value) {
  value.kind = kindOf(node.cell.origin);
  value.extent = node.span;
  value.key = node.key;
  if (value.kind != JsonValue::Kind::Array && value.kind != JsonValue::Kind::Object) {
    value.text = node.cell.text;
  }
  for (const JsonNode& child : node) {
    JsonValue& copy = *(&value + (&child - &node));
    copy.parent = &value;
    copyNode(child, copy);
  }
}

JsonProblem problemAt(std::string_view text, size_t offset) {
  if (offset == text.size()) {
    return {.syntax = "it ends too early"};
  }
  if (!isUtf8(text.substr(offset))) {
    return {.syntax = "it is not UTF-8"};
  }
  const auto line = 1 + std::ranges::count(text.substr(0, offset), '\n');
  return {.syntax = fill("line {} cannot go on with {}", line, shown(text.substr(offset)))};
}

}  // namespace

JsonProblem parseJson(std::string_view text, JsonTree* tree) {
  std::string padded(text.size() + kCellPadding, ' ');
  std::ranges::copy(text, padded.begin());
  JsonParser parser(kMaxDocumentDepth);
  if (!parser.index({padded.data(), text.size()})) {
    return {.syntax = "a string is not closed, has a control character, or is not UTF-8"};
  }
  const JsonParser::Outcome outcome = parser.readValue();
  if (outcome == JsonParser::Outcome::TooDeep) {
    return {.nestsTooDeeply = true};
  }
  if (outcome != JsonParser::Outcome::Done || parser.hasToken()) {
    return problemAt(text, parser.offset());
  }
  const JsonNode& root = parser.value();
  for (const JsonNode& node : std::span(&root, root.span)) {
    if (isNonFiniteNumber(node)) {
      return problemAt(text, node.cell.text.data() - padded.data());
    }
  }
  if (tree != nullptr) {
    parser.dropTokens();
    tree->values = std::vector<JsonValue>(root.span);
    copyNode(root, tree->values.front());
  }
  return {};
}

}  // namespace typepivot
