// Built for speed: this file runs for each member of a JSON record.
#include "mapping/column_router.hpp"

#include <algorithm>

#include "mapping/plain_name.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

[[clang::minsize]] [[noreturn]] void refuseToFlatten(const std::string& name, uint64_t line,
                                                     std::string_view problem, Cure cure) {
  fail({.code = Code::CannotFlatten,
        .message = fill("On line {}, {} {}.", line, shown(name), problem),
        .column = name,
        .line = line,
        .hint = "Keep that object in one column, or rename its keys.",
        .cures = {std::move(cure)}});
}

}  // namespace

[[clang::minsize]] ColumnRouter::ColumnRouter(const ImportOptions& options,
                                              const std::vector<std::string>& keptWhole,
                                              std::optional<PlannedColumns> planned)
    : options_(options),
      keptWhole_(keptWhole),
      isActive_(options.into || options.flattenDepth > 0 ||
                (planned && !planned->skipped.empty())) {
  const Mapping* mapping = planned && planned->schema.mapping ? &*planned->schema.mapping : nullptr;
  if (options.into) {
    matcher_.emplace(options, mapping);
    for (const std::string& name : keptWhole) {
      keptWholePlainly_.add(plainName(name));
    }
  }
  if (planned && isActive_) {
    planned_.emplace(namesOf(planned->schema.columns));
    skipped_ = NameMatcher(planned->skipped);
  }
  for (size_t index = 0; mapping != nullptr && index < mapping->others.size(); ++index) {
    knownOthers_.add(mapping->others[index].name);
  }
}

[[clang::minsize]] std::vector<std::string> ColumnRouter::route(
    std::span<const std::string> headers) {
  std::vector<std::string> names(headers.begin(), headers.end());
  const auto positions =
      matcher_ ? matcher_->match(headers) : std::vector<std::optional<size_t>>(headers.size());
  for (size_t index = 0; index < names.size(); ++index) {
    std::string& name = names[index];
    if (positions[index]) {
      name = options_.into->columns[*positions[index]].name;
    }
    const bool isPlanned = planned_ && planned_->findExactly(name);
    const bool isSkipped = !isPlanned && skipped_.find(name);
    const bool isLeftOver = matcher_ && (!positions[index] || (planned_ && !isPlanned));
    if (isLeftOver && !isSkipped && !knownOthers_.find(headers[index])) {
      others_.push_back(headers[index]);
    }
    if (isLeftOver || isSkipped) {
      name = kOtherMark + headers[index];
    }
  }
  return names;
}

[[clang::minsize]] const std::vector<std::string>& ColumnRouter::routeHeader(
    const std::vector<std::string>& headers) {
  if (!isActive_) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the reader owns the headers
    return headers;
  }
  for (std::string& name : route(std::span(headers).subspan(routedHeaders_.size()))) {
    routedHeaders_.push_back(std::move(name));
  }
  return routedHeaders_;
}

[[clang::minsize]] std::optional<FileShape> ColumnRouter::routeFile(
    std::optional<FileShape> file) const {
  const size_t columns = file ? std::min(file->sheetColumns.size(), routedHeaders_.size()) : 0;
  for (size_t index = 0; index < columns; ++index) {
    if (!isOther(routedHeaders_[index])) {
      file->sheetColumns[index].name = routedHeaders_[index];
    }
  }
  return file;
}

bool ColumnRouter::isFlattened(const std::string& name) const {
  return flattenedNames_.find(isOther(name) ? name.substr(1) : name).has_value();
}

[[gnu::noinline]] size_t ColumnRouter::positionOf(Key& parent, std::string_view key,
                                                  const LineSource& lines) {
  if (const auto known = parent.memberPositions.find(key); known != parent.memberPositions.end()) {
    return known->second;
  }
  const bool isInRecord = &parent == &keys_.front();
  if (!isInRecord && parent.members.size() >= kMaxObjectKeys) {
    refuseToFlatten(
        parent.name, lines.line(),
        fill("has more than {} different keys, so they are data and not columns", kMaxObjectKeys),
        inferCure("Keep it in one column", {"columns", parent.name, "type"}, "json"));
  }
  if (keys_.size() > 2 * kMaxColumns) {
    fail({.code = Code::TooManyColumns,
          .message = fill("By line {} the records have more than {} different keys.", lines.line(),
                          kMaxColumns),
          .line = lines.line(),
          .hint = "If the keys are data, keep the object that has them in one column."});
  }
  if (!isInRecord) {
    flattenedNames_.add(parent.name);
  }
  Key& added = keys_.emplace_back();
  added.key = key;
  added.name = isInRecord ? added.key : fill("{}{}{}", parent.name, kFlatteningMark, key);
  added.staysWhole = keptWhole_.find(added.name) || keptWholePlainly_.find(plainName(added.name));
  parent.memberPositions.emplace(added.key, parent.members.size());
  parent.members.push_back(&added);
  return parent.members.size() - 1;
}

void ColumnRouter::addMembers(Key& parent, const JsonNode& object, const LineSource& lines) {
  size_t next = 0;
  for (const JsonNode& member : object) {
    // Records mostly have their keys in the same order.
    const bool isInOrder = next < parent.members.size() && parent.members[next]->key == member.key;
    next = isInOrder ? next : positionOf(parent, member.key, lines);
    Key& key = *parent.members[next++];
    if (member.cell.origin == Origin::JsonObject && member.depth <= options_.flattenDepth &&
        !key.staysWhole) {
      addMembers(key, member, lines);
    } else {
      values_.emplace_back(&key, &member);
    }
  }
}

/// All at once, as a header is, so that two keys with a claim to one column are seen together.
[[gnu::noinline, clang::minsize]] void ColumnRouter::routeNewKeys(const LineSource& lines) {
  std::vector<Key*> fresh;
  std::vector<std::string> names;
  for (const auto& [key, value] : values_) {
    if (!key->routed.empty()) {
      continue;
    }
    if (!valueNames_.add(key->name)) {
      refuseToFlatten(key->name, lines.line(), "would be the name of two different keys",
                      inferCure("Keep nested values together", {"flatten"}, false));
    }
    // It has its name in a moment, and an object may repeat a key.
    key->routed = " ";
    fresh.push_back(key);
    names.push_back(key->name);
  }
  names = route(names);
  for (size_t index = 0; index < fresh.size(); ++index) {
    fresh[index]->isPlanned = !planned_ || planned_->find(names[index]);
    fresh[index]->routed = names[index] + std::string(kCellPadding, ' ');
  }
}

const JsonNode& ColumnRouter::rewrite(const JsonRecord& record) {
  values_.clear();
  addMembers(keys_.front(), record.root, record.lines);
  if (std::ranges::any_of(values_, [](const auto& value) { return value.first->routed.empty(); })) {
    routeNewKeys(record.lines);
  }

  nodes_.assign(1, record.root);
  for (const auto& [key, value] : values_) {
    // A null may stand where other records have an object, and then it has no column.
    if (!key->isPlanned && (isOther(key->routed) || value->cell.origin == Origin::JsonNull)) {
      continue;
    }
    const size_t first = nodes_.size();
    for (JsonNode node : std::span(value, value->span)) {
      node.depth -= value->depth - 1;
      nodes_.push_back(node);
    }
    nodes_[first].key = {key->routed.data(), key->routed.size() - kCellPadding};
  }
  nodes_.front().span = nodes_.size();
  return nodes_.front();
}

}  // namespace typepivot
