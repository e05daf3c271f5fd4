// Built for speed: this file runs for each cell.
#include "profile/table_profiler.hpp"

#include <span>
#include <utility>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "profile/cell_profiler.hpp"

namespace typepivot {
namespace {

[[gnu::noinline]] void measureInnerNumbers(const JsonNode& value, Evidence& evidence) {
  for (const JsonNode& inner : std::span(&value, value.span)) {
    Number number;
    if (inner.cell.origin == Origin::JsonNumber &&
        std::ssize(inner.cell.text) > std::min(evidence.innerIntegerDigits, evidence.innerScale) &&
        readNumber(inner.cell.text, DecimalSeparator::Dot, number)) {
      const DigitCounts digits =
          number.exponent.empty()
              ? DigitCounts{number.integerDigits, static_cast<int>(number.fraction.size())}
              : neededDigits(number);
      raise(evidence.innerIntegerDigits, digits.integerDigits);
      raise(evidence.innerScale, digits.scale);
    }
  }
}

/// Undoes what profiling under a declaration did, for a column that turns out not to be its.
void forgetDeclaration(ColumnNode& column) {
  Evidence& evidence = column.evidence;
  column.isOpaque = column.isOpaque && evidence.has({Form::JsonObject, Form::JsonArray});
  const auto take = [&](Form form) {
    std::erase_if(evidence.samples, [&](const KeptCell& sample) { return sample.form == form; });
    return std::exchange(evidence.counts[static_cast<size_t>(form)], 0);
  };
  std::ranges::for_each(kMisfitTraits, take);
  for (RequiredMember& required : column.parent->requiredMembers) {
    if (required.column == &column && required.expectation != column.binding.declared) {
      required.column = nullptr;
    }
  }
  // JSON's strings were read as numbers.
  if (column.isDeclaredNumber && evidence.quoted > 0) {
    for (const Form form : kNumberForms) {
      evidence.add(Form::Text, take(form));
    }
  }
}

void linkIfRequired(ColumnNode& parent, ColumnNode& member) {
  const Expectation* declared = member.binding.declared;
  const auto required =
      std::ranges::lower_bound(parent.requiredMembers, declared, {}, &RequiredMember::expectation);
  if (required != parent.requiredMembers.end() && required->expectation == declared) {
    required->column = &member;
  }
}

bool hasFailedCheck(const ColumnNode& column) {
  bool hasFailed = column.check && column.check->hasFailed(column.evidence);
  column.forEachChild([&](ColumnNode& child) { hasFailed = hasFailed || hasFailedCheck(child); });
  return hasFailed;
}

const ValueOptions& optionsOf(const ColumnNode& column) { return column.binding.settings->values; }

}  // namespace

class TableProfiler::RecordSource final : public CellSource {
 public:
  explicit RecordSource(const LineSource& lines) : lines_(lines) {}
  uint64_t line() const override { return lines_.line(); }

 private:
  const LineSource& lines_;
};

[[clang::minsize]] TableProfiler::TableProfiler(Binder& binder, bool failsOnConflict)
    : binder_(binder), failsOnConflict_(failsOnConflict) {
  root_.binding = binder.table();
  prepare(root_);
}

[[clang::minsize]] void TableProfiler::bind(ColumnNode& column) {
  const std::vector<ColumnNode*> changed = binder_.bind(column);
  prepare(column);
  for (ColumnNode* other : changed) {
    forgetDeclaration(*other);
    prepare(*other);
  }
  linkIfRequired(*column.parent, column);
  if (!changed.empty() && hasConflict_) {
    hasConflict_ = hasFailedCheck(root_);
  }
}

[[clang::minsize]] void TableProfiler::prepare(ColumnNode& column) const {
  const Expectation* expectation = column.binding.expectation();
  const ColumnSettings& settings = *column.binding.settings;
  const bool isBinding = expectation != nullptr && expectation->isBinding;
  column.check.reset();
  if (isBinding || (expectation != nullptr && expectation->forbidsNull())) {
    column.check = std::make_unique<DeclaredCheck>(
        *expectation, settings.values, failsOnConflict_ && settings.policy == ConflictPolicy::Fail);
  }
  column.bypassesSieve = column.check || settings.values.nullValues;
  column.isDeclaredNumber = isBinding && isNumeric(expectation->column.type);
  column.isOpaque = column.isOpaque || (isBinding && !isNested(expectation->column.type));
  column.requiredMembers.clear();
  if (expectation == nullptr || expectation->column.type == Type::Array) {
    return;
  }
  for (const Expectation& member : expectation->children.all()) {
    if (member.forbidsNull()) {
      column.requiredMembers.push_back({&member});
    }
  }
}

[[clang::minsize]] void TableProfiler::setColumns(const std::vector<std::string>& names) {
  for (size_t index = root_.members.size(); index < names.size(); ++index) {
    bind(root_.addMember(names[index]));
  }
  csv_.setColumns(names.size());
}

void TableProfiler::add(const CsvBatch& batch) {
  // The sieves go by what a column has shown, so the first rows come in growing parts.
  constexpr size_t kFirstRows = 16;
  if (const uint64_t part = std::max<uint64_t>(kFirstRows, 2 * rows()); batch.rows > 2 * part) {
    add(batch.slice(0, part));
    add(batch.slice(part, batch.rows - part));
    return;
  }
  root_.evidence.add(Form::JsonObject, batch.rows);
  for (size_t index = 0; index < batch.columns; ++index) {
    ColumnNode& column = *root_.members[index];
    csv_.add(batch, index, column);
    hasConflict_ = hasConflict_ || (column.check && column.check->hasFailed(column.evidence));
  }
}

void TableProfiler::add(const JsonRecord& record) {
  RecordSource source(record.lines);
  root_.evidence.add(Form::JsonObject, 1);
  addChildren(root_, record.root, source);
}

void TableProfiler::addChildren(ColumnNode& column, const JsonNode& container,
                                RecordSource& source) {
  const bool isObject = container.cell.origin == Origin::JsonObject;
  if (!column.isOpaque) {
    if (isObject) {
      column.memberCache.reserve(column.members.size());
    } else if (!column.items) {
      ++columnCount_;
      bind(column.addItems());
    }
    parents_[container.depth] = {&column, &container};
    const JsonNode* const end = &container + container.span;
    for (const JsonNode* next = &container + 1; next != end;) {
      next = siftJson(next, end, parents_, source);
      if (next != end) {
        next = addUnusual(*next, source);
      }
    }
  }
  if (isObject && !column.requiredMembers.empty()) {
    checkAbsentMembers(column, source);
  }
  if (column.isOpaque) {
    measureInnerNumbers(container, column.evidence);
  }
}

const JsonNode* TableProfiler::addUnusual(const JsonNode& value, RecordSource& source) {
  const auto [parent, container] = parents_[value.depth - 1];
  ColumnNode* column = parent->items.get();
  if (container->cell.origin == Origin::JsonObject) {
    column = memberFor(*parent, value, source);
    if (column == nullptr) {
      measureInnerNumbers(*container, parent->evidence);
      return container + container->span;
    }
  }
  CellProfiler profiler(column->evidence, source, optionsOf(*column), column->isDeclaredNumber);
  profiler.add(value.cell);
  if (value.hasNul) {
    profiler.noteNul(value.cell);
  }
  if (isContainer(value.cell.origin)) {
    addChildren(*column, value, source);
  }
  if (column->check) {
    check(*column, value.cell, source);
  }
  return &value + value.span;
}

ColumnNode* TableProfiler::memberFor(ColumnNode& column, const JsonNode& value,
                                     RecordSource& source) {
  ColumnNode* member = column.memberCache.find(value.key);
  if (member == nullptr) {
    member = lookUpMember(column, value.key, source);
    if (member == nullptr) {
      return nullptr;
    }
    column.memberCache.reserve(column.members.size());
    column.memberCache.add(value.key, member->name.data(), member);
  }
  const uint64_t objectNumber = column.evidence.count(Form::JsonObject);
  if (std::exchange(member->lastSeenIn, objectNumber) == objectNumber) {
    CellProfiler(member->evidence, source, optionsOf(*member), false)
        .note(Form::DuplicateKey, value.cell);
  }
  return member;
}

[[gnu::noinline]] ColumnNode* TableProfiler::lookUpMember(ColumnNode& column, std::string_view key,
                                                          const RecordSource& source) {
  if (ColumnNode* known = column.findMember(key)) {
    return known;
  }
  if (&column != &root_ &&
      (column.members.size() >= kMaxObjectKeys || columnCount_ >= kMaxColumns)) {
    collapse(column);
    return nullptr;
  }
  if (column.members.size() >= kMaxColumns) {
    fail({.code = Code::TooManyColumns,
          .message = fill("By line {} the records have more than {} different keys.", source.line(),
                          kMaxColumns),
          .line = source.line(),
          .hint = "If the keys are data, put them under one key, where they are kept as json."});
  }
  ColumnNode& member = column.addMember(key);
  ++columnCount_;
  bind(member);
  return &member;
}

void TableProfiler::collapse(ColumnNode& column) {
  columnCount_ -= column.descendants();
  binder_.forget(column);
  column.makeOpaque();
}

[[gnu::noinline]] void TableProfiler::check(ColumnNode& column, const Cell& cell,
                                            RecordSource& source) {
  CellProfiler profiler(column.evidence, source, optionsOf(column), false);
  column.check->prepareForAny(column.evidence);
  column.check->check(cell, column.evidence, profiler);
  hasConflict_ = hasConflict_ || column.check->hasFailed(column.evidence);
}

[[gnu::noinline]] void TableProfiler::checkAbsentMembers(ColumnNode& column, RecordSource& source) {
  const uint64_t objectNumber = column.evidence.count(Form::JsonObject);
  for (RequiredMember& required : column.requiredMembers) {
    if (required.column == nullptr && column.binding.expectation()->allowsUnseenMembers) {
      continue;
    }
    ColumnNode* member = required.column != nullptr
                             ? required.column
                             : lookUpMember(column, required.expectation->column.name, source);
    if (member == nullptr) {
      return;
    }
    if (member->lastSeenIn != objectNumber && member->check) {
      check(*member, {"null", Origin::JsonNull}, source);
    }
  }
}

}  // namespace typepivot
