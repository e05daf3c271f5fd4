// Built for speed: this file runs for each cell.
#include "decode/column_decoder.hpp"

#include <algorithm>

#include "decode/array_literal.hpp"
#include "decode/json_text.hpp"
#include "model/offset.hpp"
#include "model/text.hpp"
#include "value/fits.hpp"
#include "value/likely_type.hpp"

namespace typepivot {
namespace {

/// Puts its offset in the place of a zone's name.
bool rewriteZone(std::string_view text, const std::vector<NamedOffset>& zones, std::string& out) {
  for (const auto& [name, minutes] : zones) {
    const size_t start = text.rfind(name);
    if (start == std::string_view::npos || start == 0 || isAsciiLetter(text[start - 1])) {
      continue;
    }
    const std::string rewritten = fill("{}{}{}", text.substr(0, start), offsetText(minutes),
                                       text.substr(start + name.size()));
    const std::string padded = rewritten + std::string(kCellPadding, '\0');
    if (likelyType({padded.data(), rewritten.size()}) == Type::TimestampTz) {
      out += rewritten;
      return true;
    }
  }
  return false;
}

}  // namespace

[[clang::minsize]] ColumnDecoder::ColumnDecoder(const Column& column,
                                                const ValueOptions& fileOptions,
                                                Omissions omissions)
    : name_(column.name),
      type_(column.type),
      isDeclared_(column.isDeclared()),
      options_(column.options.values),
      notation_(column.notation) {
  options_.fillFrom(fileOptions);
  if (omissions == Omissions::Keep) {
    notation_.omission.reset();
  }
  if (isTemporal(type_) && isDeclared_ && options_.dateFormat) {
    dateFormat_.emplace(*options_.dateFormat, type_, options_.twoDigitYearStart);
  }
  if (type_ != Type::TimestampTz || !column.isDeclared()) {
    options_.zoneOffsets.clear();
  }
  mayChangeJson_ = dateFormat_ || !options_.zoneOffsets.empty() || !notation_.wrappers.empty() ||
                   notation_.omission;
  for (const Column& child : column.children) {
    mayChangeJson_ |= children_.emplace_back(child, fileOptions, omissions).mayChangeJson_;
    const size_t position = names_.add(child.name);
    if (!child.jsonName.empty()) {
      names_.addAlias(child.jsonName, position);
    }
    if (const auto& omission = child.notation.omission) {
      for (const std::string& key : omission->keys) {
        names_.addAlias(key, position);
      }
    }
  }
}

bool ColumnDecoder::rewriteDate(Cell cell, std::string& out) const {
  // A number such as -1 may have been named as NULL.
  return !isAlwaysNull(cell, options_) && ((dateFormat_ && dateFormat_->rewrite(cell.text, out)) ||
                                           rewriteZone(cell.text, options_.zoneOffsets, out));
}

const ColumnDecoder* ColumnDecoder::partAt(std::string_view key) const {
  if (type_ == Type::Array) {
    return children_.empty() ? nullptr : &children_.front();
  }
  const std::optional<size_t> position = children_.empty() ? std::nullopt : findMember(key, 0);
  return position ? &children_[*position] : nullptr;
}

bool ColumnDecoder::rewriteCell(Cell cell, JsonParser& parser, std::string& out) const {
  if (!isNested(type_) || !isDeclared_ || isAlwaysNull(cell, options_)) {
    return rewriteDate(cell, out);
  }
  if (type_ == Type::Array && trimmed(cell.text).starts_with('{')) {
    const ColumnDecoder* item = this;
    while (item->type_ == Type::Array && !item->children_.empty()) {
      item = &item->children_.front();
    }
    return rewriteArrayLiteral(cell.text, item->type_ == Type::Array ? Type::String : item->type_,
                               out);
  }
  const JsonNode* value = mayChangeJson_ ? parser.parse(cell.text) : nullptr;
  if (value == nullptr || !isContainer(value->cell.origin)) {
    return false;
  }
  writeJson(*value, out);
  return true;
}

const JsonNode& ColumnDecoder::unwrapped(const JsonNode& value) const {
  if (value.cell.origin != Origin::JsonObject || value.span == 1) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live in the parser
    return value;
  }
  const JsonNode& inner = *value.begin();
  // A record may have one field that is named like the record itself.
  const bool isOwnField = type_ == Type::Object && inner.cell.origin != Origin::JsonObject;
  const bool isWrapper = inner.span + 1 == value.span && !isOwnField &&
                         std::ranges::count(notation_.wrappers, inner.key) > 0;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live in the parser
  return isWrapper ? inner : value;
}

bool ColumnDecoder::writeJson(const JsonNode& written, std::string& out) const {
  const JsonNode& value = unwrapped(written);
  const Origin origin = value.cell.origin;
  bool isChanged = &value != &written;
  std::string date;
  if (origin == Origin::JsonNull && notation_.omission) {
    out += notation_.omission->value;
    isChanged = true;
  } else if (!isContainer(origin) && rewriteDate(value.cell, date)) {
    appendString(out, date);
    isChanged = true;
  } else if (mayChangeJson_ && origin == Origin::JsonObject && type_ == Type::Object) {
    isChanged |= writeObject(value, out);
  } else if (mayChangeJson_ && origin == Origin::JsonArray && type_ == Type::Array &&
             !children_.empty()) {
    isChanged |= writeArray(value, out);
  } else {
    appendAsItIs(out, value.cell);
  }
  return isChanged;
}

bool ColumnDecoder::writeArray(const JsonNode& array, std::string& out) const {
  bool isChanged = false;
  out += '[';
  for (const JsonNode& item : array) {
    separate(out);
    isChanged |= children_.front().writeJson(item, out);
  }
  out += ']';
  return isChanged;
}

std::optional<size_t> ColumnDecoder::findMember(std::string_view key, size_t likely) const {
  const bool isInOrder = likely < children_.size() && children_[likely].name_ == key;
  return isInOrder ? likely : names_.find(std::string(key));
}

bool ColumnDecoder::writeObject(const JsonNode& object, std::string& out) const {
  std::vector<bool> isWritten(children_.size());
  bool isChanged = false;
  size_t likely = 0;
  out += '{';
  for (const JsonNode& member : object) {
    appendKey(out, member.key);
    if (const auto position = findMember(member.key, likely)) {
      isChanged |= children_[*position].writeJson(member, out);
      isWritten[*position] = true;
      likely = *position + 1;
    } else {
      appendAsItIs(out, member.cell);
    }
  }
  for (size_t position = 0; position < children_.size(); ++position) {
    const ColumnDecoder& child = children_[position];
    if (!isWritten[position] && child.notation_.omission) {
      appendKey(out, child.name_);
      out += child.notation_.omission->value;
      isChanged = true;
    }
  }
  out += '}';
  return isChanged;
}

}  // namespace typepivot
