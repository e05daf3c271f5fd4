#include "mapping/suggestions.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "mapping/plain_name.hpp"
#include "model/column_values.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

constexpr double kLeastScore = 0.4;

/// Each line's words, and pairs of words written as one, count as its first.
constexpr auto kSynonyms = std::to_array<std::string_view>({
    "email mail courriel correo",
    "phone telephone tel mobile cell telefon telefono",
    "zip zipcode postcode postalcode postal plz codepostal",
    "firstname forename givenname fname vorname prenom nombre",
    "lastname surname familyname lname nachname nom apellido",
    "company organisation organization employer firma societe empresa",
    "city town ort stadt ville ciudad",
    "country land pays pais",
    "state province region county",
    "address addr street strasse adresse direccion",
    "birthday birth dob born birthdate geburtsdatum",
    "quantity qty units menge",
    "amount amt total sum betrag montant importe",
    "price cost preis prix precio",
    "description desc details",
    "notes note comment comments remarks",
    "number no nr num",
    "customer client cust kunde",
});

std::optional<std::string_view> synonymOf(std::string_view word) {
  for (const std::string_view line : kSynonyms) {
    if (hasWord(line, word)) {
      return line.substr(0, line.find(' '));
    }
  }
  return std::nullopt;
}

size_t slotOf(std::string_view text) { return std::hash<std::string_view>()(text) % 256; }

/// Twice the shared part over the whole, from 0 to 1.
double overlap(const std::bitset<256>& one, const std::bitset<256>& other) {
  const size_t total = std::max<size_t>(one.count() + other.count(), 1);
  return 2.0 * static_cast<double>((one & other).count()) / static_cast<double>(total);
}

/// What the candidate's values add to its score: much where they are of a telling kind, such as
/// dates for a date, and less than nothing where they do not fit.
double meritOfValues(const Column& wanted, const Column& candidate) {
  constexpr double kTelling = 0.4;
  constexpr double kFitting = 0.1;
  constexpr double kMisfitting = -0.3;
  if (!candidate.profile || candidate.profile->values == 0) {
    return 0;
  }
  const Profile& profile = *candidate.profile;
  if (!wanted.allowedValues.empty()) {
    const auto isAllowed = [&](const std::string& value) {
      return std::ranges::find(wanted.allowedValues, value) != wanted.allowedValues.end();
    };
    return std::ranges::all_of(profile.examples, isAllowed) ? kTelling + kFitting : kMisfitting;
  }
  if (wanted.type == Type::String) {
    const bool fits = std::cmp_less_equal(profile.maxLength, wanted.maxLength.value_or(INT64_MAX));
    return fits ? kFitting * static_cast<int>(candidate.type == Type::String) : kMisfitting;
  }
  // Text may be dates or amounts that only a declared type can read.
  if (candidate.type == Type::String && candidate.decidedBy == DecidedBy::Fallback) {
    return 0;
  }
  if (!includes(declaredValues(wanted), measuredValues(candidate, profile))) {
    return joinedType(wanted.type, candidate.type) ? kMisfitting / 2 : kMisfitting;
  }
  return isNumeric(wanted.type) ? 2 * kFitting : kTelling;
}

}  // namespace

Suggester::Signature::Signature(std::string_view name) {
  const std::string plain = " " + plainName(name) + " ";
  for (size_t at = 0; at + 1 < plain.size(); ++at) {
    letterPairs.set(slotOf(std::string_view(plain).substr(at, 2)));
  }
  const std::vector<std::string> parts = wordsOf(name);
  for (size_t at = 0; at < parts.size(); ++at) {
    const auto ofPair = at + 1 < parts.size() ? synonymOf(parts[at] + parts[at + 1]) : std::nullopt;
    words.set(slotOf(ofPair ? *ofPair : synonymOf(parts[at]).value_or(parts[at])));
    at += ofPair ? 1 : 0;
  }
}

double Suggester::Signature::likeness(const Signature& other) const {
  const double byLetters = overlap(letterPairs, other.letterPairs);
  const double byWords = overlap(words, other.words);
  // The lesser only breaks ties.
  return std::max(byLetters, byWords) + (std::min(byLetters, byWords) / 10);
}

Suggester::Suggester(const std::vector<Column>& candidates) : candidates_(candidates) {
  signatures_.reserve(candidates.size());
  for (const Column& candidate : candidates) {
    signatures_.emplace_back(candidate.name);
  }
}

std::vector<std::string> Suggester::suggest(const Column& wanted) const {
  std::vector<Signature> names{Signature(wanted.name)};
  for (const std::string& alias : wanted.aliases) {
    names.emplace_back(alias);
  }
  struct Ranked {
    double score;
    size_t position;
  };
  std::vector<Ranked> best;
  for (size_t position = 0; position < candidates_.size(); ++position) {
    double likeness = 0;
    for (const Signature& name : names) {
      likeness = std::max(likeness, name.likeness(signatures_[position]));
    }
    constexpr double kMostMerit = 0.5;
    if (best.size() == kMostSuggestions && likeness + kMostMerit <= best.back().score) {
      continue;
    }
    const double score = likeness + meritOfValues(wanted, candidates_[position]);
    if (score >= kLeastScore) {
      best.insert(std::ranges::upper_bound(best, score, std::greater(), &Ranked::score),
                  {score, position});
      best.resize(std::min(best.size(), kMostSuggestions));
    }
  }
  std::vector<std::string> suggestions;
  suggestions.reserve(best.size());
  for (const Ranked& ranked : best) {
    suggestions.push_back(candidates_[ranked.position].name);
  }
  return suggestions;
}

}  // namespace typepivot
