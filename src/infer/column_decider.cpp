#include "infer/column_decider.hpp"

#include <algorithm>
#include <utility>

#include "infer/measure.hpp"
#include "model/text.hpp"
#include "profile/declared_check.hpp"

namespace typepivot {
namespace {

/// Below this share of values, a type is no likelier than text.
constexpr double kLikelyShare = 0.5;
constexpr size_t kMostNamesToSuggestFrom = 500;

uint64_t absentFrom(uint64_t objects, const Evidence& member) {
  const uint64_t cells = member.cells();
  return objects - std::min(objects, cells - std::min(cells, member.count(Form::DuplicateKey)));
}

/// The name of the table's column that a member is in. A column itself has none.
std::optional<std::string_view> ownerOf(const ColumnNode& node) {
  std::optional<std::string_view> owner;
  for (const ColumnNode* above = node.parent; above != nullptr && above->parent != nullptr;
       above = above->parent) {
    owner = above->name;
  }
  return owner;
}

/// Keys that hardly ever repeat are data, and not the names of columns.
bool isMap(const ColumnNode& node) {
  constexpr size_t kFewestKeys = 16;
  constexpr uint64_t kFewestObjects = 4;
  uint64_t cells = 0;
  for (const auto& member : node.members) {
    cells += member->evidence.cells();
  }
  return node.isOpaque || node.members.empty() ||
         (node.members.size() >= kFewestKeys && 4 * cells < 5 * node.members.size() &&
          node.evidence.count(Form::JsonObject) >= kFewestObjects);
}

/// For each member, the column of the table's earlier rows that has its name, or null.
std::vector<const Column*> matchEarlier(std::span<const std::unique_ptr<ColumnNode>> members,
                                        std::span<const Column> earlier) {
  std::vector<const Column*> matches(members.size());
  if (earlier.empty()) {
    return matches;
  }
  std::vector<std::string> names;
  for (const auto& member : members) {
    names.push_back(member->name);
  }
  std::ranges::transform(
      NameMatcher(namesOf(earlier)).pairUp(names), matches.begin(),
      [&](std::optional<size_t> place) { return place ? &earlier[*place] : nullptr; });
  return matches;
}

}  // namespace

ColumnDecider::ColumnDecider(const InferSettings& settings, const Scan& scan, Warnings& warnings)
    : settings_(settings),
      scan_(scan),
      around_{.file = scan.file.value_or(FileShape())},
      warnings_(warnings) {
  if (scan.root != nullptr) {
    around_.otherColumns.learn(*scan.root, around_.file);
  }
  if (scan.earlier != nullptr) {
    around_.earlierColumns.learn(*scan.earlier, around_.file);
  }
}

std::vector<Column> ColumnDecider::decideTable() {
  std::vector<Column> columns =
      decideMembers(scan_.root, scan_.binder.table(), "",
                    scan_.earlier != nullptr ? *scan_.earlier : std::span<const Column>());
  if (!scan_.isPreview) {
    warnOfUnusedEntries(columns);
  }
  return columns;
}

void ColumnDecider::warnOfUnusedEntries(const std::vector<Column>& columns) {
  std::vector<std::string_view> names;
  for (size_t index = 0; index < std::min(columns.size(), kMostNamesToSuggestFrom); ++index) {
    names.push_back(columns[index].name);
  }
  size_t unused = 0;
  for (const ColumnEntry& entry : settings_.options.columns) {
    if (usedEntries_.contains(&entry)) {
      continue;
    }
    const auto nearest =
        ++unused <= kMostNamesToSuggestFrom ? nearestName(entry.name, names) : std::nullopt;
    warnings_.add({.code = Code::ColumnNotInData,
                   .message = fill("The options name the column {}, which the data does not have.",
                                   shown(entry.name)),
                   .column = entry.name,
                   .hint = nearest ? fill("Did you mean {}?", shown(*nearest))
                                   : "Check its name. Its options were not used."});
  }
}

std::vector<Column> ColumnDecider::decideMembers(const ColumnNode* parent, const Binding& binding,
                                                 const std::string& pathPrefix,
                                                 std::span<const Column> earlier) {
  const Expectation* declared = binding.expectation();
  const auto expected = declared != nullptr && declared->column.type != Type::Array
                            ? std::span(declared->children.all())
                            : std::span<const Expectation>();
  const auto members = parent != nullptr ? std::span(parent->members)
                                         : std::span<const std::unique_ptr<ColumnNode>>();
  const std::vector<const Column*> earlierOf = matchEarlier(members, earlier);
  const uint64_t objects = parent != nullptr ? parent->evidence.count(Form::JsonObject) : 0;

  std::vector<Column> columns;
  std::set<const Expectation*> inData;
  std::vector<std::string_view> undeclared;
  for (size_t index = 0; index < members.size(); ++index) {
    const ColumnNode& member = *members[index];
    if (member.binding.declared != nullptr) {
      inData.insert(member.binding.declared);
    } else if (undeclared.size() < kMostNamesToSuggestFrom) {
      undeclared.push_back(member.name);
    }
    columns.push_back(decide(member, absentFrom(objects, member.evidence), pathPrefix + member.name,
                             earlierOf[index]));
  }
  for (const Expectation& expectation : expected) {
    if (inData.contains(&expectation)) {
      continue;
    }
    const std::string& name = expectation.column.name;
    columns.push_back(declaredAlone(expectation, binding, pathPrefix + name));
    if (parent != nullptr && !parent->isOpaque && (objects > 0 || !members.empty())) {
      columns.back().nullable = true;
      const bool suggests = columns.size() - members.size() <= kMostNamesToSuggestFrom;
      Findings(pathPrefix + name, parent->evidence, warnings_)
          .warnOfAbsence(suggests ? nearestName(name, undeclared) : std::nullopt);
    }
  }
  return columns;
}

Column ColumnDecider::declaredAlone(const Expectation& declared, const Binding& parent,
                                    const std::string& path) {
  const Binding binding = scan_.binder.bindAbsent(declared, path, parent);
  usedEntries_.insert(binding.entry);
  Column column = binding.expectation()->column;
  column.options = binding.settings->own;
  if (column.decidedBy == DecidedBy::Fallback) {
    column.confidence = 0;
    column.reason =
        column.reason.empty() ? "No type is declared, and there are no values." : column.reason;
    const Evidence none;
    if (!column.physicalType) {
      Findings(path, none, warnings_)
          .warnOfLowConfidence(column, settings_.options.confidenceThreshold);
    }
  }
  addChildren(column, nullptr, binding, path, nullptr);
  return column;
}

Column ColumnDecider::decide(const ColumnNode& node, uint64_t absent, const std::string& path,
                             const Column* earlier) {
  const Evidence& evidence = node.evidence;
  const InferOptions& options = settings_.options;
  const ColumnSettings& own = *node.binding.settings;
  const Expectation* declared = node.binding.expectation();
  usedEntries_.insert(node.binding.entry);
  const ColumnClues clues{.name = node.isItems() ? node.parent->name : node.name,
                          .options = own.values,
                          .kept = declared != nullptr && declared->column.keptSpelling
                                      ? &*declared->column.keptSpelling
                                      : nullptr,
                          .earlier = earlier};
  Subject subject{
      node,
      declared,
      own,
      clues,
      absent,
      Findings(path, evidence, warnings_, ownerOf(node), settings_.import.into.has_value()),
      settleReading(evidence, clues, around_)};
  const bool rowsCanDecide = options.enabled && evidence.has(kCellForms - nullForms(Type::String));
  const bool isBinding = declared != nullptr && declared->isBinding;
  const bool standsIn = declared != nullptr && declared->column.decidedBy == DecidedBy::Metadata &&
                        !rowsCanDecide && options.enabled;
  Column column;
  if (isBinding || standsIn) {
    column = byDeclaration(subject, declared->column);
    column.nullable = isBinding ? column.nullable : declared->required.nullable;
  } else {
    column = byRows(subject);
  }
  const bool isRedeclared = node.binding.declared == nullptr && isBinding;
  if ((!(isBinding || standsIn) || isRedeclared) && !hasTypedCells(format()) &&
      !settings_.declarations.sourceDialect) {
    column.physicalType = "string";
  }
  column.name = node.name;
  column.options = own.own;
  column.reason += reasonForNulls(evidence, subject.nullForms);
  takeBareNulls(subject, column);
  followEarlierUnit(subject, column);
  if (declared != nullptr && !isBinding) {
    requireDimensions(subject, column);
  }
  fillDimensions(column, evidence, options.tight && scan_.complete && options.enabled);
  if (const std::optional<Profile>& profile = column.profile; profile && !column.nullable) {
    column.nullable =
        !scan_.complete || !options.enabled || profile->nulls > 0 || profile->values == 0;
  }
  subject.findings.warnOfMisfits(column, own.policy);
  if (options.enabled && evidence.cells() + absent > 0 && !subject.awaitsAnswer) {
    subject.findings.warnOfLowConfidence(column, options.confidenceThreshold);
  }
  subject.findings.warnOfDuplicateKeys();
  addChildren(column, &node, node.binding, path, earlier);
  return column;
}

Column ColumnDecider::byRows(Subject& subject) {
  const Evidence& evidence = subject.node.evidence;
  const InferOptions& options = settings_.options;
  if (!options.enabled || landingAs(Type::String, evidence, hasTypedCells(format())).values == 0) {
    const bool hasContainers = evidence.has({Form::JsonObject, Form::JsonArray});
    Column column = asText(subject, hasContainers ? Type::Json : Type::String);
    column.decidedBy = DecidedBy::Fallback;
    column.confidence = 0;
    column.reason = options.enabled ? "The column has no values." : "Inference from rows is off.";
    return column;
  }
  const auto likely = likeliestType(evidence, subject.reading, subject.settings.values, format());
  const Column* earlier = subject.clues.earlier;
  if (const auto confirmed = !likely && earlier != nullptr
                                 ? confirmType(earlier->type, evidence, format())
                                 : std::nullopt) {
    Column column = asTyped(subject, *confirmed);
    static_cast<Dimensions&>(column) = *earlier;
    column.nullable.reset();
    column.confidence = 1;
    subject.findings.warnOfEarlierType(column.type);
    return column;
  }
  if (around_.file.unwrapFormulas && likely && likely->type == Type::Integer &&
      evidence.quoted >= likely->values) {
    Column column = asText(subject, Type::String);
    column.reason = "The digits are quoted in a file that writes its codes as text formulas.";
    return column;
  }
  const bool setsMisfitsAside = subject.settings.policy != ConflictPolicy::Fail;
  const bool takesType =
      likely && (likely->misfits == 0 ||
                 (setsMisfitsAside && likely->share() >= options.confidenceThreshold));
  Column column = takesType ? asTyped(subject, *likely) : asMixed(subject, likely);
  if (!scan_.complete && column.profile) {
    // By the rule of three, what n values did not show may still be in 3 of every n.
    const auto values = static_cast<double>(column.profile->values);
    column.confidence *= values / (values + 3);
  }
  return column;
}

Profile ColumnDecider::measure(Subject& subject, const Candidate& chosen, uint64_t absent) const {
  subject.nullForms = chosen.nullForms;
  const Spelling spelling =
      spellingOf(chosen.type, subject.reading, subject.node.evidence, subject.clues, around_.file);
  return profileOf(subject.node, chosen, spelling, absent);
}

Column ColumnDecider::asTyped(Subject& subject, const Candidate& chosen) {
  const Evidence& evidence = subject.node.evidence;
  std::optional<std::string> question =
      subject.findings.askForReading(chosen.type, subject.reading);
  if (const auto lookalike = question ? std::nullopt
                                      : findLookalike(chosen.type, evidence, subject.reading,
                                                      around_, subject.clues.earlier)) {
    question = subject.findings.askAboutLookalike(chosen.type, *lookalike);
  }
  if (question) {
    Column column = asAsked(subject, std::move(*question));
    column.confidence = 1 - chosen.share();
    return column;
  }
  Candidate landed = chosen;
  if ((chosen.type == Type::Object && isMap(subject.node)) ||
      (chosen.type == Type::Array && subject.node.isOpaque)) {
    landed = landingAs(Type::Json, evidence, true);
  }
  Column column("", landed.type);
  column.decidedBy = DecidedBy::Sample;
  column.confidence = chosen.share();
  Profile& profile = column.profile.emplace(measure(subject, landed, subject.absent));
  profile.firstMisfits = firstMisfits(evidence, landed.misfitForms());
  profile.spelling.quotedEmptyIsText = !hasTypedCells(format()) && evidence.has({Form::BareEmpty});
  column.reason = landed.type == Type::Json ? "The objects have no fixed set of keys."
                                            : reasonForType(column.type, landed);
  subject.findings.warnIfAssumed(column.type, subject.reading);
  subject.findings.warnOfReadings(column, landed);
  subject.findings.warnIfCountsAreDates(column.type, subject.reading);
  return column;
}

Column ColumnDecider::asText(Subject& subject, Type type) const {
  const Evidence& evidence = subject.node.evidence;
  const bool hasBareNulls = areBareMarkersNull(evidence, around_.file);
  const Candidate text = landingAs(type, evidence, hasBareNulls);
  Column column("", type);
  column.decidedBy = DecidedBy::Sample;
  column.profile = measure(subject, text, subject.absent);
  column.profile->spelling.bareMarkersAreNull = hasBareNulls;
  const bool mayHoldCodes = type == Type::String && !hasTypedCells(format());
  const KeptCell* code = mayHoldCodes ? findCode(evidence, subject.reading) : nullptr;
  column.reason = code != nullptr
                      ? fill("A number would not print {} back the same.", placeOf(code))
                      : reasonForType(type, text);
  return column;
}

Column ColumnDecider::asAsked(Subject& subject, std::string reason) const {
  Column column = asText(subject, Type::String);
  column.decidedBy = DecidedBy::Fallback;
  column.confidence = 0;
  column.reason = std::move(reason);
  subject.awaitsAnswer = true;
  return column;
}

Column ColumnDecider::asMixed(Subject& subject, const std::optional<Candidate>& likely) {
  const Evidence& evidence = subject.node.evidence;
  const bool hasSeveralKinds = hasSeveralJsonKinds(evidence, format());
  if (auto question = hasSeveralKinds ? std::nullopt : subject.findings.askIfAlmostTyped(likely)) {
    return asAsked(subject, std::move(*question));
  }
  const bool hasNoText = hasTypedCells(format()) && evidence.quoted == 0;
  Column column = asText(subject, hasSeveralKinds || hasNoText ? Type::Json : Type::String);
  column.confidence = likely ? 1 - likely->share() : 1;
  if (likely && column.profile && (likely->share() >= kLikelyShare || hasSeveralKinds)) {
    Candidate likeliest = *likely;
    if (hasSeveralKinds && evidence.quoted > likely->values) {
      likeliest = jsonStringsOf(evidence);
      column.confidence = 1 - likeliest.share();
    }
    column.decidedBy = DecidedBy::Fallback;
    column.reason = subject.findings.askAboutMixedValues(likeliest, subject.reading, column.type);
    column.profile->likelyType = likeliest.type;
    column.profile->firstMisfits = firstMisfits(evidence, likeliest.misfitForms());
  } else if (likely) {
    column.reason = "Most values are text, and the rest are kept as text too.";
  }
  return column;
}

void ColumnDecider::addChildren(Column& column, const ColumnNode* node, const Binding& binding,
                                const std::string& path, const Column* earlier) {
  const auto earlierParts = earlier != nullptr && earlier->type == column.type
                                ? std::span(earlier->children)
                                : std::span<const Column>();
  const Expectation* declared = binding.expectation();
  if (column.type == Type::Object) {
    column.children = decideMembers(node, binding, memberPath(path, ""), earlierParts);
  } else if (column.type != Type::Array) {
    return;
  } else if (node != nullptr && node->items) {
    column.children.push_back(decide(*node->items, 0, itemsPath(path),
                                     earlierParts.empty() ? nullptr : earlierParts.data()));
  } else if (declared != nullptr && !declared->children.all().empty()) {
    column.children.push_back(
        declaredAlone(declared->children.all().front(), binding, itemsPath(path)));
  }
}

}  // namespace typepivot
