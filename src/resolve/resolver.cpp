#include "resolve/resolver.hpp"

#include <utility>

#include "dialect/registry.hpp"
#include "dialect/source_type.hpp"
#include "dialect/type_name.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

bool isChoosable(const NativeType& type) {
  return !type.capacity.has(Trait::SourceOnly) && !type.capacity.has(Trait::OnRequest);
}

/// Whether two systems mean the same by a name. With no source, it must mean nothing special.
bool meansTheSame(const NativeType& target, const NativeType* source, const Column& column) {
  if (target.capacity.type != column.type || !isChoosable(target) ||
      target.meaning != (source != nullptr ? source->meaning : "")) {
    return false;
  }
  return !target.capacity.bits || (target.capacity.bits == column.bits.value_or(64) &&
                                   target.capacity.isUnsigned == column.isUnsigned.value_or(false));
}

/// Rows that happen to fit today are no reason to take a type with less range or length.
bool isShorterNamesake(const NativeType& target, const Subject& subject) {
  const Capacity& capacity = target.capacity;
  if (!capacity.max.empty() && capacity.type != Type::Time) {
    return subject.source == nullptr || subject.source->capacity.max != capacity.max;
  }
  return !target.takes(kLengthSlot) && !subject.column.maxLength && capacity.type != Type::Json &&
         (capacity.maxLength || capacity.maxBytes);
}

/// Whether the rows were read as a type whose values may not all be of the column's.
bool isUnchecked(const Column& column) {
  if (!column.profile || column.profile->values == 0 || column.type == Type::String) {
    return false;
  }
  const Type read = column.profile->type;
  if (read == column.type || column.type == Type::Json) {
    return false;
  }
  ValueSet values{.type = read};
  values.setDigits(column.profile->integerDigits, column.profile->scale);
  // A target could store these two as a number or a timestamp, but their cells do not read as one.
  return shortfallOf(Capacity{.type = column.type}, values) || read == Type::Boolean ||
         read == Type::TimestampTz;
}

}  // namespace

void Resolution::doubt(Diagnostic warning) {
  isLossless = false;
  warnings.push_back(std::move(warning));
}

Diagnostic Subject::note(Code code, std::string_view message, std::string hint,
                         std::vector<Cure> cures) const {
  return {.code = code,
          .message = fill("Column {} {}", shown(fill("{}{}", owner, path)), message),
          .column = std::string(owner),
          .hint = std::move(hint),
          .cures = std::move(cures)};
}

Subject Subject::member(const Column& child) const {
  const bool isItem = column.type == Type::Array;
  const bool agrees = isItem && source != nullptr &&
                      (source->capacity.type == child.type || child.type == Type::Array);
  return {.column = child,
          .owner = owner,
          .path = isItem ? path + "[]" : fill("{}.{}", path, child.name),
          .sourceName = agrees ? sourceName : "",
          .source = agrees ? source : nullptr,
          .depth = depth + 1};
}

Resolver::Resolver(const Dialect& target, const Schema& schema, OnLoss onLoss)
    : target_(target), onLoss_(onLoss) {
  if (schema.sourceDialect) {
    if (*schema.sourceDialect == target.name) {
      source_ = &target;
    } else if (canonicalDialectName(*schema.sourceDialect)) {
      source_ = &dialectNamed(*schema.sourceDialect);
    }
  }
  isTight_ = schema.options.asksForTightSizes() && schema.complete;
  hasSourceColumns_ = schema.options.hasSource();
}

Subject Resolver::subjectOf(const Column& column) const {
  Subject subject{.column = column, .owner = column.name};
  if (!column.physicalType || !column.isDeclared()) {
    return subject;
  }
  const NativeType* source =
      source_ != nullptr ? findSourceType(*column.physicalType, *source_) : nullptr;
  // A catalogue lists `varchar(max)` as `varchar` with no length.
  if (source != nullptr && source->takes(kLengthSlot) && !column.maxLength) {
    const NativeType* longest = source_->findType(source->name + "(max)");
    source = longest != nullptr ? longest : source;
  }
  // A type that was corrected by hand wins over a stale physical type.
  const bool agrees =
      source != nullptr && (source->capacity.type == column.type || column.type == Type::Array);
  if (agrees || source_ == nullptr) {
    subject.sourceName = *column.physicalType;
    subject.source = source;
  }
  return subject;
}

Needs Resolver::needsOf(const Subject& subject) const {
  const bool isLeaf = subject.column.type != Type::Array;
  return typepivot::needsOf(subject.column, isLeaf ? subject.source : nullptr, isTight_);
}

bool Resolver::isUnresolved(const Column& column) const {
  return column.decidedBy == DecidedBy::Fallback && column.type == Type::String &&
         column.physicalType && column.physicalType != "string" &&
         (!column.profile || (hasSourceColumns_ && column.profile->values == 0)) &&
         sourceColumn("", *column.physicalType, {}, source_).decidedBy == DecidedBy::Fallback;
}

Resolution Resolver::resolve(const Subject& subject) const {
  const Column& column = subject.column;
  if (isUnresolved(column)) {
    return refuseUnresolved(subject);
  }
  if (isNested(column.type) && canNest(subject)) {
    return resolveNested(subject);
  }
  const Needs needs = needsOf(subject);
  std::optional<Resolution> found = byAffinity(subject, needs);
  if (!found) {
    found = byPhysicalMap(subject, needs);
  }
  Resolution resolution = found ? std::move(*found) : byPivot(subject, needs);
  weighRisk(resolution, subject);
  // In its own system, a type such as `serial` is only written under another name.
  if (source_ == &target_ && subject.source != nullptr && !isChoosable(*subject.source) &&
      resolution.warnings.empty()) {
    resolution.step = Step::Physical;
  }
  if (isUnchecked(column) && column.profile) {
    resolution.doubt(
        subject.note(Code::UncheckedType,
                     fill("is {}, but its rows were read as {}, so they may not fit.",
                          nameOf(column.type), nameOf(column.profile->type)),
                     "Declare the type and read the file again, which checks every row.",
                     {inferCure("Check every row",
                                {"columns", fill("{}{}", subject.owner, subject.path), "type"},
                                nameOf(column.type))}));
  }
  return resolution;
}

std::optional<Resolution> Resolver::byAffinity(const Subject& subject, const Needs& needs) const {
  if (subject.source == nullptr || subject.source->capacity.type != subject.column.type) {
    return std::nullopt;
  }
  for (const Affinity& affinity : target_.affinities) {
    if (!source_->isKindOf(affinity.sourceDialect) ||
        source_->findType(affinity.sourceType) != subject.source) {
      continue;
    }
    const NativeType* native = target_.findType(affinity.targetType);
    const bool isToBeSized = native != nullptr && TypeName(affinity.targetType).numbers.empty();
    auto type = isToBeSized ? sizedType(target_, *native, needs, subject.zone)
                            : readTargetType(target_, affinity.targetType, subject.column.type);
    if (type && !shortfallOf(type->capacity, needs.required)) {
      return Resolution(std::move(*type), Step::Affinity,
                        fill("{} has a mapping of its own for the {} type {}.", target_.name,
                             source_->name, subject.source->name));
    }
  }
  return std::nullopt;
}

std::optional<Resolution> Resolver::byPhysicalMap(const Subject& subject,
                                                  const Needs& needs) const {
  const Column& column = subject.column;
  const NativeType* native =
      subject.sourceName.empty() ? nullptr : findSourceType(subject.sourceName, target_);
  if (native == nullptr || !meansTheSame(*native, subject.source, column)) {
    return std::nullopt;
  }
  const bool isOwnType = native == subject.source;
  const bool takesAnyLength =
      native->capacity.has(Trait::AnyLength) || (native->bare && !native->bare->maxLength);
  if (native->takes(kLengthSlot) && !needs.wantsLength && !takesAnyLength) {
    return std::nullopt;
  }
  TargetType type = sizedType(target_, *native, needs, subject.zone);
  // In its own system `NUMBER(1)` is written as it was, and not as `NUMBER(1,0)`.
  if (isOwnType && type.sql == type.nullableSql &&
      type.sql == fill("{},0)", subject.sourceName.substr(0, subject.sourceName.size() - 1))) {
    type.sql = type.nullableSql = subject.sourceName;
  }
  // A system's own decimal with no fixed scale holds whatever it held before.
  const bool isSameAsBefore = isOwnType && column.type == Type::Decimal && !type.capacity.scale;
  const bool isShorter = !isOwnType && isShorterNamesake(*native, subject);
  if (!isSameAsBefore && (isShorter || shortfallOf(type.capacity, needs.possible))) {
    return std::nullopt;
  }
  std::string reason = fill("In {}, {} means the same as the source's {}.", target_.name, type.sql,
                            shown(subject.sourceName));
  return Resolution(std::move(type), Step::Physical, std::move(reason));
}

std::optional<TargetType> Resolver::pick(Type kind, const Needs& needs, std::string_view zone,
                                         std::optional<Filter> filter) const {
  const auto& candidates = target_.pivot[static_cast<size_t>(kind)];
  for (const ValueSet* level : {&needs.wanted, &needs.possible, &needs.required}) {
    // An empty string that may never come is no reason to pass a type over.
    ValueSet values = *level;
    values.set(Special::EmptyString, needs.required.has(Special::EmptyString));
    // Where no type is sure to be long enough, the longest is the best.
    const bool longestFirst = level == &needs.required && hasLength(kind);
    for (size_t turn = 0; turn < candidates.size(); ++turn) {
      const NativeType& native = *candidates[longestFirst ? candidates.size() - 1 - turn : turn];
      const bool lacksLength = native.takes(kLengthSlot) && !needs.wantsLength &&
                               !native.capacity.has(Trait::AnyLength) &&
                               &native != candidates.back();
      const bool isTooSmall = !native.takes("{") && shortfallOf(native.capacity, values);
      if (lacksLength || isTooSmall || (native.capacity.isUnsigned && !needs.isUnsigned)) {
        continue;
      }
      TargetType type = sizedType(target_, native, needs, zone);
      if (!shortfallOf(type.capacity, values) && (!filter || (*filter)(type))) {
        return type;
      }
    }
  }
  return std::nullopt;
}

Resolution Resolver::byPivot(const Subject& subject, const Needs& needs) const {
  const Type type = subject.column.type;
  const Type ownKind = isNested(type) ? Type::Json : type;
  const Type kind = target_.pivot[static_cast<size_t>(ownKind)].empty() ? Type::String : ownKind;
  Needs sized = needs;
  // Values of one fixed form get a length where they are stored as text.
  sized.wantsLength = needs.wantsLength || type == Type::Uuid || isTemporal(type);
  if (auto found = pick(kind, sized, subject.zone)) {
    std::string reason =
        fill("In {}, {} is the type for these {} values.", target_.name, found->sql, nameOf(type));
    return {std::move(*found), Step::Pivot, std::move(reason)};
  }
  return kind == ownKind
             ? afterLoss(subject, needs, kind)
             : resolveAsText(subject, fill("{} has no {} type.", target_.name, nameOf(type)));
}

}  // namespace typepivot
