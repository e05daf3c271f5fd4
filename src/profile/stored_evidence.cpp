#include "profile/stored_evidence.hpp"

#include <bit>
#include <charconv>
#include <type_traits>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "profile/cell_profiler.hpp"

namespace typepivot {
namespace {

// The text is a version, then fields. A number is in base 36 and ends with a comma, and a string
// is its length and then its bytes. Fields that differ from their default follow a bit mask.
constexpr uint64_t kVersion = 2;
constexpr int kBase = 36;
constexpr uint64_t kMostCells = uint64_t{1} << 53;

/// A form's stored id is its position here, so a new one goes at the end, with a new `kVersion`.
constexpr auto kStoredForms = [] {
  using enum Form;
  return std::to_array<Form>(
      {// Version 1
       Null, BareEmpty, EmptyString, BareMarker, QuotedMarker, NaN, Infinity, BooleanWord,
       CapitalNo, LetterT, LetterF, LetterY, LetterN, Whole, PlusWhole, Punctuated, Exponent,
       HashLike, ZeroPadded, Amount, Uuid, Time, Month, Date, Timestamp, TimestampTz, ShortYear,
       Text, JsonObject, JsonArray, NotDotDecimal, NotCommaDecimal, SeparatorMatters, NotDayFirst,
       NotMonthFirst, NotYearFirst, OrderMatters, SeasonLike, AddressLike, PhoneLike, OtherUnit,
       DuplicateKey, Misfit0, Misfit1, Misfit2, Subnormal,
       // Version 2
       SlashDate, DotDate, DashDate, SpaceDate, RoundedId, NonPlain, UnpaddedHour, Unmeasured,
       CompactDate, NulCharacter});
}();
static_assert(
    kStoredForms.size() == kForms &&
        [] {
          FormSet listed;
          for (const Form form : kStoredForms) {
            listed = listed | FormSet{form};
          }
          return listed == FormSet::all();
        }(),
    "Each form needs one stored id");

class StoredCellSource final : public CellSource {
 public:
  explicit StoredCellSource(uint64_t line) : line_(line) {}
  uint64_t line() const override { return line_; }

 private:
  uint64_t line_;
};

/// Version 1 did not count some things, and their absence must not be taken as proof. So they are
/// counted among its samples, and the last sample of a form stands for all its later cells.
void countWhatVersion1Lacked(Evidence& evidence, bool hasTypedCells) {
  using enum Form;
  constexpr FormSet kLacked =
      kDateMarkTraits | FormSet{RoundedId, NonPlain, UnpaddedHour, PhoneLike};
  const FormSet lacked = evidence.has({PhoneLike}) ? kLacked - FormSet{PhoneLike} : kLacked;
  const ValueOptions options{
      .twoDigitYearStart = evidence.has({ShortYear}) ? std::nullopt : std::optional(kAnyCentury)};
  evidence.add(Unmeasured, evidence.count(Amount));
  const std::vector<KeptCell> samples = evidence.samples;
  std::array<uint64_t, kForms> seen{};
  for (const KeptCell& sample : samples) {
    const bool isText = kDateForms.has(sample.form) || sample.form == Time || sample.form == NaN;
    if (!kCellForms.has(sample.form) || sample.text.empty() || (hasTypedCells && !isText)) {
      continue;
    }
    const bool isLast = ++seen[static_cast<size_t>(sample.form)] == samplesOf(sample.form);
    const uint64_t cells = evidence.count(sample.form);
    const uint64_t weight = isLast ? cells - std::min(cells, samplesOf(sample.form) - 1) : 1;

    const std::string padded = sample.text + std::string(kCellPadding, '\0');
    StoredCellSource source(sample.line);
    Evidence one;
    CellProfiler(one, source, options, false)
        .add({{padded.data(), sample.text.size()},
              sample.form == QuotedMarker ? Origin::Quoted : Origin::Bare});
    Evidence lacking{.dotFractions = one.dotFractions};
    for (const Form trait : lacked) {
      lacking.add(trait, one.count(trait) * weight);
    }
    std::erase_if(one.samples, [&](const KeptCell& kept) { return !lacked.has(kept.form); });
    lacking.samples = std::move(one.samples);
    evidence.merge(lacking, 0);
    for (const NullWord& word : one.nullWords) {
      evidence.addNullWord(word.form, word.text, weight);
    }
  }
}

/// Calls `visit` with each numeric field. A new one goes at the end.
void forEachField(auto& evidence, auto visit) {
  const auto visitRange = [&](auto& range) {
    visit(range.min);
    visit(range.max);
  };
  visit(evidence.maxLength);
  visit(evidence.maxBytes);
  visit(evidence.quoted);
  for (auto& numbers : evidence.numbers) {
    visitRange(numbers.wholes);
    visitRange(numbers.others);
    visit(numbers.integerDigits);
    visit(numbers.scale);
    visit(numbers.isRoundedByDouble);
  }
  for (auto& dates : evidence.dates) {
    visitRange(dates);
  }
  visitRange(evidence.times);
  visit(evidence.fractionalDigits);
  visit(evidence.innerIntegerDigits);
  visit(evidence.innerScale);
  visit(evidence.hasNul);
  visit(evidence.dotFractions.shortest);
  visit(evidence.dotFractions.longestWithLastZero);
  visit(evidence.dotFractions.lastZero.line);
}

using Fields = std::array<uint64_t, 64>;

Fields fieldsOf(const Evidence& evidence) {
  Fields fields{};
  size_t next = 0;
  forEachField(evidence, [&]<class T>(const T& field) {
    if constexpr (std::is_floating_point_v<T>) {
      fields[next++] = std::bit_cast<uint64_t>(field);
    } else {
      fields[next++] = static_cast<uint64_t>(field);
    }
  });
  return fields;
}

const Fields& defaultFields() {
  static const Fields fields = fieldsOf({});
  return fields;
}

class Writer {
 public:
  std::string text;

  void number(uint64_t value) {
    std::array<char, 16> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), &digits.back(), value, kBase).ptr);
    text += ',';
  }

  void string(std::string_view value) {
    number(value.size());
    text += value;
  }

  void sparse(std::span<const uint64_t> values, const Fields& defaults) {
    uint64_t mask = 0;
    for (size_t index = 0; index < values.size(); ++index) {
      mask |= values[index] != defaults[index] ? uint64_t{1} << index : 0;
    }
    number(mask);
    for (; mask != 0; mask &= mask - 1) {
      number(values[std::countr_zero(mask)]);
    }
  }

  void column(const ColumnNode& node) {
    const Evidence& evidence = node.evidence;
    std::array<uint64_t, kForms> counts{};
    std::ranges::transform(kStoredForms, counts.begin(),
                           [&](Form form) { return evidence.count(form); });
    sparse(counts, {});
    sparse(fieldsOf(evidence), defaultFields());
    string(evidence.unit);
    // Samples are grouped by form, since checks and profiling interleave by batch.
    number(evidence.samples.size());
    for (size_t id = 0; id < kForms; ++id) {
      for (const KeptCell& sample : evidence.samples) {
        if (sample.form == kStoredForms[id]) {
          number(id);
          number(sample.line);
          string(sample.text);
          string(sample.flaw);
        }
      }
    }
    string(evidence.dotFractions.lastZero.text);
    number(evidence.nullWords.size());
    for (const NullWord& word : evidence.nullWords) {
      number(std::ranges::find(kStoredForms, word.form) - kStoredForms.begin());
      string(word.text);
      number(word.count);
    }
    number((node.members.size() * 4) + (node.items ? 2 : 0) + (node.isOpaque ? 1 : 0));
    for (const auto& member : node.members) {
      string(member->name);
      column(*member);
    }
    if (node.items) {
      column(*node.items);
    }
  }
};

class Reader {
 public:
  Reader(std::string_view text, Format format) : rest_(text), format_(format) {
    version_ = number(kVersion);
    isSound_ = isSound_ && version_ > 0;
  }

  bool isSound() const { return isSound_ && rest_.empty(); }

  uint64_t number(uint64_t most = UINT64_MAX) {
    uint64_t value = 0;
    const char* end = rest_.data() + rest_.size();
    const auto [stop, error] = std::from_chars(rest_.data(), end, value, kBase);
    isSound_ = isSound_ && error == std::errc() && stop != end && *stop == ',' && value <= most;
    rest_.remove_prefix(isSound_ ? stop + 1 - rest_.data() : 0);
    return isSound_ ? value : 0;
  }

  void column(ColumnNode& node, int depth) {
    isSound_ = isSound_ && depth <= kMaxNesting && ++columns_ <= 2 * kMaxColumns;
    evidence(node.evidence);
    const uint64_t shape = number(4 * (kMaxObjectKeys + 1));
    node.isOpaque = (shape & 1) != 0;
    for (uint64_t left = shape / 4; left > 0 && isSound_; --left) {
      const std::string name = string();
      isSound_ = isSound_ && node.findMember(name) == nullptr;
      column(node.addMember(name), depth + 1);
    }
    if ((shape & 2) != 0) {
      column(node.addItems(), depth + 1);
    }
  }

 private:
  std::string string() {
    const uint64_t size = number(rest_.size());
    isSound_ = isSound_ && size < rest_.size() && !isContinuationByte(rest_[size]);
    std::string value(rest_.substr(0, isSound_ ? size : 0));
    rest_.remove_prefix(value.size());
    return value;
  }

  void sparse(std::span<uint64_t> values, uint64_t most) {
    uint64_t mask = number(UINT64_MAX >> (64 - values.size()));
    for (; mask != 0; mask &= mask - 1) {
      values[std::countr_zero(mask)] = number(most);
    }
  }

  Form form() { return kStoredForms[number(kForms - 1)]; }

  void evidence(Evidence& into) {
    std::array<uint64_t, kForms> counts{};
    sparse(counts, kMostCells);
    for (size_t id = 0; id < kForms; ++id) {
      into.add(kStoredForms[id], counts[id]);
    }
    Fields fields = defaultFields();
    sparse(fields, UINT64_MAX);
    size_t next = 0;
    forEachField(into, [&]<class T>(T& field) {
      if constexpr (std::is_floating_point_v<T>) {
        field = std::bit_cast<double>(fields[next++]);
      } else {
        isSound_ = isSound_ && (sizeof(T) == 8 || fields[next] <= kMaxDigits);
        field = static_cast<T>(fields[next++]);
      }
    });
    into.unit = string();
    for (uint64_t left = number(3 * kForms); left > 0 && isSound_; --left) {
      into.samples.push_back({form(), number(kMostCells), string(), string()});
    }
    if (version_ == 1) {
      countWhatVersion1Lacked(into, hasTypedCells(format_));
      return;
    }
    into.dotFractions.lastZero.text = string();
    for (uint64_t left = number(rest_.size()); left > 0 && isSound_; --left) {
      NullWord word{form(), string(), number(kMostCells)};
      into.nullWords.push_back(std::move(word));
    }
  }

  std::string_view rest_;
  Format format_;
  uint64_t version_ = 0;
  size_t columns_ = 0;
  bool isSound_ = true;
};

}  // namespace

std::string storeEvidence(const ColumnNode& column) {
  Writer writer;
  writer.number(kVersion);
  writer.column(column);
  return std::move(writer.text);
}

bool loadEvidence(std::string_view text, Format format, ColumnNode& column) {
  Reader reader(text, format);
  reader.column(column, 1);
  return reader.isSound();
}

std::optional<uint64_t> firstLineWith(FormSet forms, const Column& column, Format format) {
  ColumnNode node("");
  if (!column.profile || !loadEvidence(column.profile->evidence.value_or(""), format, node)) {
    return std::nullopt;
  }
  const auto samples = node.evidence.firstSamples(forms);
  return samples.empty() ? std::nullopt : std::optional(samples.front()->line);
}

}  // namespace typepivot
