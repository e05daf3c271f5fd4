#include "evolve/existing_reading.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "evolve/column_matcher.hpp"
#include "evolve/existing_type.hpp"
#include "infer/earlier_rows.hpp"
#include "model/value_set.hpp"
#include "profile/stored_evidence.hpp"
#include "resolve/as_written.hpp"

namespace typepivot {
namespace {

bool isInferred(const Column& column) { return column.profile && !column.isDeclared(); }

/// The columns that `infer` would have given for the same rows under other options.
class SecondOpinion {
 public:
  using Adjust = void (*)(InferOptions&);
  SecondOpinion(const Schema& schema, const std::vector<Column>& earlier, Adjust adjust)
      : schema_(schema), earlier_(earlier), adjust_(adjust) {}

  /// Null if the schema has no evidence for that column. Most plans never ask, so it is worked out
  /// on first use.
  const Column* find(const std::string& name) {
    if (!names_) {
      columns_ = decide();
      names_.emplace(namesOf(columns_));
    }
    const auto position = names_->findExactly(name);
    return position ? &columns_[*position] : nullptr;
  }

 private:
  std::vector<Column> decide() const {
    InferSettings settings(schema_.options.view());
    adjust_(settings.options);
    settings.table = {};
    Warnings unused;
    return decideAgain(schema_, settings, &earlier_, unused);
  }

  const Schema& schema_;
  const std::vector<Column>& earlier_;
  Adjust adjust_;
  std::vector<Column> columns_;
  std::optional<NameMatcher> names_;
};

/// One column of the table, or one part of it.
struct Place {
  const TargetType& type;
  /// What its earlier rows were read as. Null if that is unknown.
  const Column* earlier;
  bool isAsWritten;

  /// The type of its values, which is not that of the column where a date or JSON is kept as text.
  Type valueType() const {
    const bool isKeptInText = type.capacity.type == Type::String && earlier != nullptr &&
                              !(isAsWritten && isInferredScalar(*earlier));
    return isKeptInText ? earlier->type : type.capacity.type;
  }
};

void retype(Column& column, Profile& profile, Type type) {
  column.type = profile.type = type;
  column.setSizes({});
  column.confidence = 1;
  column.reason = "The table has this type.";
  profile.values += std::exchange(profile.misfits, 0);
  profile.firstMisfits.clear();
  profile.spelling = {};
  profile.min = profile.max = std::nullopt;
}

class TableReading {
 public:
  TableReading(Schema& schema, const std::vector<Column>& earlier, const Dialect& target)
      : schema_(schema),
        target_(target),
        isFromJson_(schema.file && isJson(schema.file->format)),
        asText_(schema, earlier, [](InferOptions& options) { options.enabled = false; }),
        lenient_(schema, earlier, [](InferOptions& options) { options.confidenceThreshold = 0; }) {}

  void read(Column& column, const TableColumn& existing, bool hasGivenOffsetMode) {
    const Column* earlier = existing.values.name.empty() ? nullptr : &existing.values;
    const bool followsOffsetMode = existing.offset || (hasGivenOffsetMode && earlier == nullptr);
    if (column.type == Type::TimestampTz && followsOffsetMode) {
      return;
    }
    const Column* lenient = hasMixedValues(column) ? lenient_.find(column.name) : nullptr;
    const Type before = column.type;
    readPart(column, column.name, {existing.type, earlier, existing.isAsWritten}, lenient);
    if (before != Type::String && column.type == Type::String && !isFromJson_) {
      recountAsText(column);
    }
  }

  /// What `infer` said of a type that the column no longer has is no longer true.
  void dropStaleWarnings() {
    Warnings kept;
    for (const Diagnostic& warning : schema_.warnings) {
      if (!isFinding(warning.code) || !warning.column || !retyped_.find(*warning.column)) {
        kept.add(warning);
      }
    }
    schema_.warnings = std::move(kept);
  }

 private:
  void readPart(Column& column, const std::string& path, const Place& place,
                const Column* lenient) {
    if (!column.profile) {
      return;
    }
    const Type held = place.valueType();
    if (isNested(column.type) && column.type == place.type.capacity.type) {
      readMembers(column, path, place, lenient);
    } else if (column.isDeclared() || column.type != column.profile->type) {
      // It was declared, or corrected by hand.
      return;
    } else if (column.profile->values == 0) {
      keepEarlierReading(column, *column.profile, place);
    } else if (held == Type::Json && isFromJson_ && isScalar(column.type)) {
      retype(column, *column.profile, Type::Json);
      column.decidedBy = DecidedBy::Sample;
      retyped_.add(path);
    } else if (place.type.capacity.type == Type::String) {
      const bool meansTheSame = held != Type::String && joinedType(held, column.type);
      if (isInferredScalar(column) && !meansTheSame) {
        retype(column, *column.profile, Type::String);
        retyped_.add(path);
      }
    } else if (isMixed(column) && held != Type::Json) {
      setMisfitsAside(column, path, place, lenient);
    }
  }

  void readMembers(Column& column, const std::string& path, const Place& place,
                   const Column* lenient) {
    const std::vector<Column> none;
    const auto membersOf = [&](const Column* other) {
      const bool isAlike = other != nullptr && other->type == column.type;
      return matchingMembers(column, isAlike ? other->children : none);
    };
    const auto types = matchingMembers(column, place.type.children);
    const auto earlier = membersOf(place.earlier);
    const auto lenients = membersOf(lenient);
    for (size_t index = 0; index < types.size(); ++index) {
      Column& member = column.children[index];
      if (types[index] != nullptr) {
        readPart(member, childPath(column, path, member),
                 {*types[index], earlier[index], place.isAsWritten}, lenients[index]);
      }
    }
  }

  /// Whether some of its values kept it from a type, though its policy would let them go.
  bool isMixed(const Column& column) const {
    return isInferred(column) && (column.type == Type::String || column.type == Type::Json) &&
           schema_.policyOf(column) != ConflictPolicy::Fail;
  }

  bool hasMixedValues(const Column& column) const {
    return isMixed(column) || std::ranges::any_of(column.children, [&](const Column& child) {
             return hasMixedValues(child);
           });
  }

  /// How many misfits a type may have only matters while the type is a guess. But a column in which
  /// no value fits has become something else, and stays as it is.
  void setMisfitsAside(Column& column, const std::string& path, const Place& place,
                       const Column* lenient) {
    if (lenient == nullptr || lenient->type == column.type) {
      takeCodesAsMisfits(column, path, place);
      return;
    }
    if (!isSameFamily(place.type, lenient->type, target_)) {
      return;
    }
    std::optional<std::string> evidence = column.profile ? column.profile->evidence : std::nullopt;
    column = *lenient;
    if (column.profile) {
      column.profile->evidence = std::move(evidence);
    }
    retyped_.add(path);
  }

  /// One `00420` makes a whole column of digits a code. In a table of numbers it is the misfit, and
  /// `convert` checks the rest.
  void takeCodesAsMisfits(Column& column, const std::string& path, const Place& place) {
    ColumnNode node;
    if (isNumeric(place.type.capacity.type) && !isFromJson_ && column.profile &&
        loadEvidence(column.profile->evidence.value_or(""), Format::Csv, node) &&
        node.evidence.count(Form::Whole) > 0) {
      retype(column, *column.profile, place.type.capacity.type);
      retyped_.add(path);
    }
  }

  /// A file with no value in a column must not make the next plan forget how the column is read.
  static void keepEarlierReading(Column& column, const Profile& own, const Place& place) {
    const Column* earlier = place.earlier;
    if (earlier == nullptr || !earlier->profile || !isInferred(*earlier) || place.isAsWritten) {
      return;
    }
    Column kept = *earlier;
    kept.name = column.name;
    kept.nullable = column.nullable;
    kept.options = column.options;
    forgetValues(kept);
    if (kept.profile) {
      kept.profile->nulls = own.nulls;
    }
    column = std::move(kept);
  }

  static void forgetValues(Column& column) {
    if (std::optional<Profile>& profile = column.profile) {
      profile->values = profile->nulls = profile->misfits = profile->emptyStrings = 0;
    }
    std::ranges::for_each(column.children, forgetValues);
  }

  /// `NA` and `""` are NULL beside a number, but values of their own in text.
  void recountAsText(Column& column) {
    const bool hasNulls = column.profile && column.profile->nulls > 0;
    const Column* text = hasNulls ? asText_.find(column.name) : nullptr;
    if (text != nullptr && text->profile) {
      column.profile = text->profile;
      column.nullable = !schema_.complete || text->profile->nulls > 0;
    }
  }

  Schema& schema_;
  const Dialect& target_;
  bool isFromJson_;
  SecondOpinion asText_;
  SecondOpinion lenient_;
  /// The paths of the columns that have changed their type.
  NameIndex retyped_;
};

/// With no value to take a type from, a new column would be text for good.
void dropNewColumns(Schema& schema, PlanOptions& options,
                    const std::vector<const TableColumn*>& matches) {
  std::vector<Column> columns;
  std::vector<ColumnPlanOptions> ownOptions;
  for (size_t index = 0; index < matches.size(); ++index) {
    const Column& column = schema.columns[index];
    if (matches[index] != nullptr || column.isDeclared() || options.columns[index].targetType) {
      columns.push_back(column);
      ownOptions.push_back(options.columns[index]);
    }
  }
  // A header with none of the table's names is not this table's, which the plan should show.
  if (!columns.empty()) {
    schema.columns = std::move(columns);
    options.columns = std::move(ownOptions);
  }
}

}  // namespace

bool hasNoRows(const Schema& schema) { return schema.file && schema.rows == 0; }

void readAsTableDoes(Schema& schema, PlanOptions& options, const std::vector<TableColumn>& existing,
                     const Dialect& target) {
  std::vector<TableColumn> wanted;
  wanted.reserve(schema.columns.size());
  for (size_t index = 0; index < schema.columns.size(); ++index) {
    wanted.push_back(namedColumn(schema.columns[index], options.columns[index], options));
  }
  const auto matches = ColumnMatcher(existing, target.identifiers).take(wanted);

  std::vector<Column> earlier;
  earlier.reserve(existing.size());
  for (const TableColumn& column : existing) {
    earlier.push_back(column.values);
  }
  TableReading reading(schema, earlier, target);
  for (size_t index = 0; index < matches.size(); ++index) {
    if (matches[index] != nullptr) {
      reading.read(schema.columns[index], *matches[index],
                   options.offset || options.columns[index].offset);
    }
  }
  reading.dropStaleWarnings();
  if (hasNoRows(schema)) {
    dropNewColumns(schema, options, matches);
  }
}

}  // namespace typepivot
