#include "convert/value_encoder.hpp"

#include <span>
#include <utility>

#include "model/function_ref.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

/// The opening and the closing bracket.
std::string_view bracketsOf(NestedStyle style, bool isArray) {
  if (isArray) {
    return style == NestedStyle::Braces ? "{}" : "[]";
  }
  return style == NestedStyle::Tuples ? "()" : "{}";
}

bool hasOnlyEmptyCells(std::string_view row) {
  while (!row.empty()) {
    row.remove_prefix(row.starts_with("\"\"") ? 2 : 0);
    if (!row.starts_with(',') && row != "\n") {
      return false;
    }
    row.remove_prefix(1);
  }
  return true;
}

/// Whether an object or an array stands in its file just as `writeJson` would write it. Any space
/// or escape makes its text longer than its parts.
bool isCompact(const JsonNode& root) {
  size_t bytes = 0;
  for (const JsonNode& node : std::span(&root, root.span)) {
    const auto [text, origin] = node.cell;
    if (node.cell.isNonFinite()) {
      return false;
    }
    if (!isContainer(origin)) {
      bytes += text.size() + (origin == Origin::JsonString ? 2 : 0);
      continue;
    }
    // Each part has a comma after it, or the closing bracket.
    bytes += node.span == 1 ? 2 : 1;
    for (const JsonNode& part : node) {
      bytes += 1 + (origin == Origin::JsonObject ? part.key.size() + 3 : 0);
    }
  }
  return isContainer(root.cell.origin) && bytes == root.cell.text.size();
}

/// Whether `check` passes each item or member of a value that has a field of its own.
bool allParts(Field& field, const JsonNode& node,
              FunctionRef<bool(Field&, const JsonNode&)> check) {
  bool passes = true;
  if (field.children.size() > 0 && node.cell.origin == Origin::JsonArray) {
    for (const JsonNode& item : node) {
      passes = passes && check(field.children[0], item);
    }
  } else if (field.children.size() > 0 && node.cell.origin == Origin::JsonObject) {
    // A struct's members may be spelled loosely. Inside stored JSON, another key is other data.
    if (field.children.match(node).stranger != nullptr && isNested(field.storage.type)) {
      field.children.matchLoosely(node);
    }
    for (size_t index = 0; index < field.children.size(); ++index) {
      passes = passes && check(field.children[index], field.children.member(index));
    }
  }
  return passes;
}

}  // namespace

ValueEncoder::ValueEncoder(const LoadFormat& format, bool ignoresNewColumns)
    : format_(format),
      wholeValue_(format.output == OutputFormat::Csv ? Place() : NestedStyle::Json),
      ignoresNewColumns_(ignoresNewColumns),
      csv_(Quoting::csv(format)),
      json_(Quoting::json()),
      literal_(Quoting::backslashed(format.nested == NestedStyle::Braces ? '"' : '\'')) {}

bool ValueEncoder::refuse(const Field& field, Cell cell, std::string problem) {
  conflict_ = {.cause = std::exchange(suitsOtherFormat_, false) ? Conflict::Cause::Format
                                                                : Conflict::Cause::Value,
               .path = field.path,
               .problem = std::move(problem),
               .policy = field.column.options.conflictPolicy};
  if (cell.origin != Origin::JsonNull) {
    conflict_.value = cell.text;
  }
  return false;
}

bool ValueEncoder::checkSpelling(Field& field, const JsonNode& node) {
  Value value;
  if (field.rule.fits(node.cell, value) == Fit::Misfit) {
    std::optional<Diagnostic> doubt = field.rule.doubt(node.cell, field.path);
    if (doubt) {
      conflict_ = {.cause = Conflict::Cause::Spelling, .doubt = std::move(doubt)};
      return false;
    }
    return true;
  }
  const bool isJsonInCsv = node.cell.isCsv() && field.children.size() > 0;
  const JsonNode* root = isJsonInCsv ? parser_.parse(node.cell.text) : &node;
  return root == nullptr || allParts(field, *root, [this](Field& part, const JsonNode& member) {
           return checkSpelling(part, member);
         });
}

bool ValueEncoder::writeVerbatim(const Field& variant, const JsonNode& node, Output& out) {
  if (isContainer(node.cell.origin) || variant.storage.type == Type::Json) {
    return writeAsJson(wholeValue_, variant, node, out);
  }
  if (node.cell.origin == Origin::JsonNull) {
    out.put(format_.null);
    return true;
  }
  Problem problem = writeText(wholeValue_, variant, node.cell.text, out);
  return !problem || refuse(variant, node.cell, std::move(*problem));
}

void ValueEncoder::writeOffsetMinutes(const Field& field, Cell cell, Output& out) {
  Value value;
  const bool hasValue = field.rule.fits(cell, value) == Fit::Value;
  out.put(hasValue ? fill("{}", value.dateTime.offsetMinutes) : format_.null);
}

bool ValueEncoder::match(FieldSet& fields, const JsonNode& object, const std::string& path) {
  FieldSet::LeftOver leftOver = fields.match(object);
  if (leftOver.stranger != nullptr) {
    leftOver.stranger = fields.matchLoosely(object);
  }
  const auto [stranger, repeat] = leftOver;
  const JsonNode* member = repeat != nullptr ? repeat : stranger;
  if (member == nullptr || (member == stranger && firstIgnored_)) {
    return true;
  }
  std::string memberPath = fill(path.empty() ? "{}{}" : "{}.{}", path, member->key);
  if (member == stranger && ignoresNewColumns_) {
    firstIgnored_ = std::move(memberPath);
    return true;
  }
  conflict_ = {.cause = member == stranger ? Conflict::Cause::NewKey : Conflict::Cause::RepeatedKey,
               .path = std::move(memberPath),
               .value = std::string(member->cell.text),
               .problem = "is a second value under the same key"};
  return false;
}

bool ValueEncoder::checkRow(std::string_view row) {
  const bool isTooLong = row.size() > format_.maxRowBytes;
  if (!isTooLong && !(format_.dropsEmptyRows && hasOnlyEmptyCells(row))) {
    return true;
  }
  conflict_ = {.cause = Conflict::Cause::Row,
               .problem = isTooLong
                              ? fill("is written as {} bytes, and the target's loader takes {}",
                                     row.size(), format_.maxRowBytes)
                              : "has only NULLs, and the target's loader would drop it"};
  return false;
}

bool ValueEncoder::writeNested(Place place, Field& field, const JsonNode& node, Output& out) {
  if (!isNested(field.storage.type)) {
    return checkDeclaredParts(field, node) && writeAsJson(place, field, node, out);
  }
  if (place == format_.nested) {
    return writeNative(*place, field, node, out);
  }
  literalText_.truncate(0);
  if (!writeNative(format_.nested, field, node, literalText_)) {
    return false;
  }
  quote(place, literalText_.text(), out);
  return true;
}

bool ValueEncoder::writeNative(NestedStyle style, Field& field, const JsonNode& node, Output& out) {
  const bool isArray = field.storage.type == Type::Array;
  const std::string_view brackets = bracketsOf(style, isArray);
  out.put(brackets.front());
  const size_t start = out.size();
  if (isArray) {
    for (const JsonNode& item : node) {
      if (!writeAt(style, field.children[0], item, out)) {
        return false;
      }
      out.put(',');
    }
  } else {
    if (!match(field.children, node, field.path)) {
      return false;
    }
    for (size_t index = 0; index < field.children.size(); ++index) {
      const size_t memberStart = out.size();
      if (style != NestedStyle::Tuples) {
        quote(style, field.children[index].column.name, out);
        out.put(':');
      }
      if (!writeAt(style, field.children[index], field.children.member(index), out)) {
        return false;
      }
      if (format_.omitJsonNulls && field.children[index].storage.type == Type::Json &&
          out.text().ends_with(":null")) {
        out.truncate(memberStart);
      } else {
        out.put(',');
      }
    }
  }
  out.truncate(out.size() == start ? start : out.size() - 1);
  out.put(brackets.back());
  return true;
}

bool ValueEncoder::writeAsJson(Place place, const Field& field, const JsonNode& node, Output& out) {
  const bool isJsonType = field.storage.type == Type::Json;
  Problem problem = isJsonType ? field.storage.checkJson(node) : Problem();
  if (problem && field.storage.loaderRoundsNumbers) {
    Storage withoutLoader = field.storage;
    withoutLoader.loaderRoundsNumbers = false;
    suitsOtherFormat_ = !withoutLoader.checkJson(node);
  }
  if (!problem) {
    std::string_view text = node.cell.text;
    if (!isCompact(node)) {
      jsonText_.truncate(0);
      writeJson(node, jsonText_, isJsonType ? NonFinite::AsString : NonFinite::AsWritten);
      text = jsonText_.text();
    }
    if (isJsonType && place == NestedStyle::Json && !format_.isBatch) {
      problem = field.storage.checkText(text);
      out.put(text);
    } else {
      problem = writeText(place, field, text, out);
    }
  }
  return !problem || refuse(field, node.cell, std::move(*problem));
}

bool ValueEncoder::checkDeclaredParts(Field& field, const JsonNode& node) {
  return allParts(field, node, [this](Field& part, const JsonNode& member) {
    Value value;
    if (part.rule.fits(member.cell, value) == Fit::Misfit) {
      return refuse(part, member.cell, part.rule.whyNot(member.cell));
    }
    return checkDeclaredParts(part, member);
  });
}

void ValueEncoder::writeJson(const JsonNode& node, Output& out, NonFinite nonFinite) const {
  if (!isContainer(node.cell.origin)) {
    if (isText(node.cell.origin) || (nonFinite == NonFinite::AsString && node.cell.isNonFinite())) {
      json_.write(node.cell.text, out);
    } else {
      out.put(node.cell.origin == Origin::JsonNull ? "null" : node.cell.text);
    }
    return;
  }
  const bool isArray = node.cell.origin == Origin::JsonArray;
  out.put(isArray ? '[' : '{');
  for (const JsonNode& child : node) {
    if (&child != &*node.begin()) {
      out.put(',');
    }
    if (!isArray) {
      json_.write(child.key, out);
      out.put(':');
    }
    writeJson(child, out, nonFinite);
  }
  out.put(isArray ? ']' : '}');
}

}  // namespace typepivot
