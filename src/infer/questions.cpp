// The part of `Findings` that asks how a column is to be read, or says what was assumed.
#include <algorithm>
#include <utility>

#include "infer/findings.hpp"
#include "model/text.hpp"
#include "value/likely_type.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

using enum Form;

/// As `2024-01-31 10:00 CST` does, which may be in Chicago or in China.
bool endsInZoneName(std::string_view text) {
  const size_t space = text.rfind(' ');
  const std::string_view name = text.substr(space + 1);
  return space != text.npos && name.size() <= 4 &&
         (name.ends_with('T') || name.ends_with("EZ") || name == "MESZ") &&
         likelyType(text.substr(0, space)) == Type::Timestamp;
}

Form ambiguityOf(Type type) { return isNumeric(type) ? SeparatorMatters : OrderMatters; }

/// The trait of the cells that the column's likeliest spelling cannot read.
FormSet againstChoice(Type type, const Reading& reading) {
  if (isNumeric(type)) {
    return reading.separator.choice ? FormSet{traitAgainst(*reading.separator.choice)} : FormSet();
  }
  return reading.order.choice ? FormSet{traitAgainst(*reading.order.choice)} : FormSet();
}

/// The first cell that only the likeliest spelling can read.
const KeptCell* findProof(const Evidence& evidence, Type type, const Reading& reading) {
  // Any year of four digits rules out year first, which proves nothing about the day.
  const FormSet against = isNumeric(type) ? FormSet{NotDotDecimal, NotCommaDecimal}
                                          : FormSet{NotDayFirst, NotMonthFirst};
  return evidence.firstSample(against - againstChoice(type, reading));
}

std::string explain(Doubt doubt, const Evidence& evidence, Type type, const Reading& reading) {
  const std::string proof = placeOf(findProof(evidence, type, reading));
  switch (doubt) {
    case Doubt::ThinProof:
      return fill("There is little but {} to settle {}.", proof,
                  counted(ambiguousCells(evidence, type), "such value"));
    case Doubt::MixedSpellings:
      return fill("{} points one way, and {} the other.", proof,
                  placeOf(evidence.firstSample(againstChoice(type, reading))));
    case Doubt::MixedLayouts:
      return "Its dates are laid out in several ways, which need not share one order.";
    case Doubt::HintsDisagree:
      return "What lies outside the column points both ways.";
    case Doubt::AgainstEarlierRows:
      return fill("{} contradicts the table's earlier rows.", proof);
    default:
      return isNumeric(type)
                 ? "Nothing says whether the mark is a decimal point or groups thousands."
                 : "Nothing says whether the day or the month comes first.";
  }
}

}  // namespace

std::vector<Cure> Findings::curesForReading(Type type, const Reading& reading) const {
  std::vector<Cure> cures;
  const auto offer = [&](std::string_view key, const auto& choices, const auto& likeliest) {
    const uint64_t cells =
        evidence_.count(isNumeric(type) ? kNumberForms | FormSet{Amount} : kDateMarkTraits);
    for (const auto choice : choices) {
      const uint64_t against = evidence_.count(traitAgainst(choice));
      if (against >= cells) {
        continue;
      }
      Json entry = Json::object();
      entry.add(key, nameOf(choice));
      std::string label(labelOf(choice));
      if (against > 0) {
        entry.add("type", nameOf(type)).add("conflictPolicy", "quarantine");
        label += fill(", and set {} aside", counted(against, "row"));
      }
      cures.insert(choice == likeliest ? cures.begin() : cures.end(), cure(label, entry));
    }
  };
  if (isNumeric(type)) {
    offer("decimalSeparator", kDecimalSeparators, reading.separator.choice);
  } else {
    offer("dateOrder", kDateOrders, reading.order.choice);
  }
  return cures;
}

std::optional<std::string> Findings::askForReading(Type type, const Reading& reading) {
  const Doubt doubt = reading.doubtFor(type);
  if (doubt == Doubt::None) {
    return std::nullopt;
  }
  const KeptCell* sample = evidence_.firstSample({ambiguityOf(type)});
  std::string reason = explain(doubt, evidence_, type, reading);
  const std::string problem =
      fill(isNumeric(type)
               ? "is ambiguous: the mark in {} could be a decimal point or group thousands.{}"
               : "is ambiguous: {} is a date in more than one order of day, month and year.{}",
           placeOf(sample), doubt == Doubt::NoEvidence ? "" : " " + reason);
  const char* hint =
      isNumeric(type) ? "Say which mark is the decimal one." : "Say which part comes first.";
  std::vector<Cure> cures = curesForReading(type, reading);
  if (doubt == Doubt::AgainstEarlierRows) {
    fail(describe(Code::SpellingConflict, problem, findProof(evidence_, type, reading), hint,
                  std::move(cures)));
  }
  warn(isNumeric(type) ? Code::AmbiguousDecimalSeparator : Code::AmbiguousDateOrder, problem,
       sample, hint, std::move(cures));
  return reason;
}

void Findings::warnIfAssumed(Type type, const Reading& reading) {
  const std::optional<Basis> basis = reading.basisFor(type);
  const bool isEarlier = basis == Basis::EarlierRows;
  if ((!isEarlier && basis != Basis::OtherColumns) || ambiguousCells(evidence_, type) == 0) {
    return;
  }
  const KeptCell* sample = evidence_.firstSample({ambiguityOf(type)});
  const std::string way =
      isNumeric(type) ? fill("with a decimal {}",
                             reading.separator.choice == DecimalSeparator::Dot ? "point" : "comma")
                      : lowerAscii(labelOf(reading.order.choice.value_or(DateOrder::DayFirst)));
  const char* hint = "Confirm that, or choose the other reading.";
  if (isEarlier) {
    // Only a plan has this warning, and a plan keeps no values.
    warn(Code::ReadLikeEarlierRows,
         fill("is read {}, like the table's earlier rows. Its own values leave that open.", way),
         nullptr, hint, curesForReading(type, reading));
    return;
  }
  warn(
      Code::AssumedReading,
      fill(
          "is read {}, like the file's other columns. Its own values, such as {}, leave that open.",
          way, placeOf(sample)),
      sample, hint, curesForReading(type, reading));
}

Diagnostic Findings::contradiction(Type type, const Reading& reading) const {
  const KeptCell* sample = evidence_.firstSample(againstChoice(type, reading));
  return describe(Code::SpellingConflict,
                  fill("has {}, which is not spelled as the contract says. The column's other "
                       "values may be misread too.",
                       placeOf(sample)),
                  sample, "Say how this file is spelled.", curesForReading(type, reading));
}

std::string Findings::askAboutLookalike(Type type, const Lookalike& lookalike) {
  warn(lookalike.code,
       fill("is text, because {} may be {}.", placeOf(lookalike.sample), lookalike.mayBe),
       lookalike.sample,
       lookalike.code == Code::DamagedIds
           ? "Export the file again with the column formatted as text, or say that these are "
             "numbers."
           : fill("Say whether these are {}.", isNumeric(type) ? "numbers" : pluralOf(type)),
       {cureAsType(Type::String), cureAsType(type)});
  return fill("The values look like {}, but {} may be {}.", pluralOf(type),
              placeOf(lookalike.sample), lookalike.mayBe);
}

std::optional<std::string> Findings::askIfAlmostTyped(const std::optional<Candidate>& likely) {
  const FormSet values = kCellForms - nullForms(Type::Date);
  if (evidence_.count(ShortYear) > evidence_.count(values - kDateForms - FormSet{ShortYear})) {
    const KeptCell* sample = evidence_.firstSample({ShortYear});
    warn(Code::TwoDigitYear, fill("is ambiguous: {} does not give its century.", placeOf(sample)),
         sample, "Say which hundred years they fall in.", curesForCentury());
    return "The years have two digits, and nothing says which century they are in.";
  }
  if (!evidence_.has(values - kDateForms) && evidence_.has({TimestampTz}) &&
      evidence_.has({Date, Timestamp})) {
    const KeptCell* sample = evidence_.firstSample({Date, Timestamp});
    warn(Code::MixedOffsets,
         fill("is ambiguous: {} has a UTC offset, and {} has none.",
              placeOf(evidence_.firstSample({TimestampTz})), placeOf(sample)),
         sample, "Say which offset the others have.",
         {cure("The others are in UTC", Json::object().add("assumeOffset", "UTC")),
          cureAsType(Type::String)});
    return "Some values have a UTC offset and others have none.";
  }
  // Where the amounts are numbers already, only the odd values keep the column text.
  const FormSet odd = values - FormSet{Amount, Whole, PlusWhole, Punctuated};
  if (evidence_.count(Amount) > evidence_.count(odd) &&
      !(likely && likely->valueForms.has(Amount))) {
    return askAboutAmounts(odd);
  }
  for (const KeptCell* sample : evidence_.firstSamples({Text})) {
    if (endsInZoneName(sample->text)) {
      std::vector<Cure> cures = curesForZone(sample->text);
      cures.push_back(cureAsType(Type::String));
      warn(Code::NamedZone,
           fill("is text, because {} names its zone, and such names are not unique.",
                placeOf(sample)),
           sample, "Say which offset the name stands for, or export the times in UTC.",
           std::move(cures));
      return "The times name their zone, and give no offset.";
    }
  }
  return std::nullopt;
}

/// `odd` are the forms of the values that are no numbers at all.
std::string Findings::askAboutAmounts(FormSet odd) {
  const KeptCell* sample = evidence_.firstSample({Amount});
  const std::string& unit = evidence_.unit;
  const char* mark =
      unit.empty() ? "brackets or a minus sign at the end" : "a currency sign or unit";
  const uint64_t oddCells = evidence_.count(odd);
  std::vector<Cure> cures;
  const auto offer = [&](std::string label, Json entry) {
    entry.add("type", nameOf(Type::Decimal));
    if (oddCells > 0) {
      entry.add("conflictPolicy", "quarantine");
      label += fill(", and set {} aside", counted(oddCells, "row"));
    }
    cures.push_back(cure(std::move(label), entry));
  };
  std::string hint = "Say whether these are numbers.";
  if (evidence_.has({OtherUnit}) ||
      (isProportion(unit) && evidence_.has({Whole, PlusWhole, Punctuated}))) {
    hint = "Its units differ, so put the amount and the unit in separate columns.";
  } else if (isProportion(unit)) {
    const char* fraction = unit == "%" ? "0.20" : "0.020";
    hint = fill("Say whether 20{} is 20 or {}.", unit, fraction);
    offer(fill("Read 20{} as 20", unit), Json::object().add("percentAs", "written"));
    offer(fill("Read 20{} as {}", unit, fraction), Json::object().add("percentAs", "fraction"));
  } else {
    offer("Read them as numbers", Json::object());
  }
  cures.push_back(cureAsType(Type::String));
  warn(Code::NumberWithUnit,
       fill("is text, because {} has {}.{}", placeOf(sample), mark,
            oddCells > 0 ? fill(" It also has {}.", placeOf(evidence_.firstSample(odd))) : ""),
       sample, std::move(hint), std::move(cures));
  return fill("The numbers have {}.", mark);
}

/// Offered only if every misfit is a word that was kept, since otherwise it might not be enough.
/// Text with a digit, such as `<5`, is a value, and would be lost.
std::optional<Cure> Findings::cureAsNull(const Candidate& likely) const {
  const auto samples = evidence_.firstSamples({Text});
  if (samples.size() != likely.misfits || samples.empty() ||
      std::ranges::any_of(samples, [](const KeptCell* cell) {
        return cell->text.ends_with("…") || std::ranges::any_of(cell->text, isDigit);
      })) {
    return std::nullopt;
  }
  std::vector<std::string> words;
  std::vector<std::string> named;
  for (const KeptCell* sample : samples) {
    if (std::ranges::find(words, sample->text) == words.end()) {
      words.push_back(sample->text);
      named.push_back(shown(sample->text));
    }
  }
  // The list takes the place of the usual markers, and matches a whole cell.
  for (const NullWord& word : evidence_.nullWords) {
    if (word.text.empty() || word.text.starts_with('0')) {
      return std::nullopt;
    }
    words.push_back(word.text);
  }
  return cure(fill("Treat {} as missing", joined(named, " and ")),
              Json::object().add("nullValues", words));
}

std::string Findings::askAboutMixedValues(const Candidate& likely, const Reading& reading,
                                          Type landedAs) {
  const auto samples = evidence_.firstSamples(likely.misfitForms());
  std::vector<std::string> places;
  places.reserve(samples.size());
  for (const KeptCell* sample : samples) {
    places.push_back(placeOf(sample));
  }
  std::vector<Cure> cures;
  if (evidence_.has(likely.misspelled)) {
    cures = curesForReading(likely.type, reading);
  } else if (likely.type != Type::String) {
    const auto typed = [&] {
      Json entry = Json::object();
      entry.add("type", nameOf(likely.type));
      return entry;
    };
    cures = {cure(fill("Set {} aside", counted(likely.misfits, "row")),
                  typed().add("conflictPolicy", "quarantine")),
             cureByMoving(typed())};
    if (auto asNull = landedAs == Type::String ? cureAsNull(likely) : std::nullopt) {
      cures.push_back(std::move(*asNull));
    }
  }
  cures.push_back(cureAsType(landedAs));

  const std::string share = percent(likely.share());
  const KeptCell* first = samples.empty() ? nullptr : samples.front();
  warn(Code::MixedValues,
       fill("is likely {} ({} of its values), but lands as {} because of {}.", nameOf(likely.type),
            share, nameOf(landedAs), joined(places, ", ")),
       first,
       first != nullptr && first->text == path_
           ? "That line repeats the header, as in files that were joined. Remove it, or read the "
             "files one by one and merge them."
           : "Mend those values, say that they stand for missing ones, or set them aside.",
       std::move(cures));
  return fill("Mixed values: {} are {}.", share, pluralOf(likely.type));
}

}  // namespace typepivot
