#include "mapping/suggestions.hpp"

#include <algorithm>
#include <array>
#include <bit>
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

constexpr double kTelling = 0.4;
constexpr double kFitting = 0.1;

/// The most that any candidate's values can add to its score.
double mostMerit(const Column& wanted) {
  if (!wanted.allowedValues.empty()) {
    return kTelling + kFitting;
  }
  if (wanted.type == Type::String) {
    return kFitting;
  }
  return isNumeric(wanted.type) ? 2 * kFitting : kTelling;
}

/// What the candidate's values add to its score: much where they are of a telling kind, such as
/// dates for a date, and less than nothing where they do not fit.
double meritOfValues(const Column& wanted, const Column& candidate) {
  constexpr double kMisfitting = -0.3;
  if (!candidate.profile || candidate.profile->values == 0) {
    return 0;
  }
  const Profile& profile = *candidate.profile;
  if (!wanted.allowedValues.empty()) {
    const auto isAllowed = [&](const std::string& value) {
      return std::ranges::find(wanted.allowedValues, value) != wanted.allowedValues.end();
    };
    return std::ranges::all_of(profile.examples, isAllowed) ? mostMerit(wanted) : kMisfitting;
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
  return mostMerit(wanted);
}

}  // namespace

void Suggester::HashSet::add(std::string_view text) {
  const size_t slot = std::hash<std::string_view>()(text) % (64 * bits_.size());
  const uint64_t bit = uint64_t{1} << (slot % 64);
  size_ += (bits_[slot / 64] & bit) == 0 ? 1 : 0;
  bits_[slot / 64] |= bit;
}

double Suggester::HashSet::overlap(const HashSet& other) const {
  int shared = 0;
  for (size_t word = 0; word < bits_.size(); ++word) {
    shared += std::popcount(bits_[word] & other.bits_[word]);
  }
  return 2.0 * shared / std::max(size_ + other.size_, 1);
}

Suggester::Signature::Signature(std::string_view name) {
  const std::string plain = " " + plainName(name) + " ";
  for (size_t at = 0; at + 1 < plain.size(); ++at) {
    letterPairs.add(std::string_view(plain).substr(at, 2));
  }
  const std::vector<std::string> parts = wordsOf(name);
  for (size_t at = 0; at < parts.size(); ++at) {
    const auto ofPair = at + 1 < parts.size() ? synonymOf(parts[at] + parts[at + 1]) : std::nullopt;
    words.add(ofPair ? *ofPair : synonymOf(parts[at]).value_or(parts[at]));
    at += ofPair ? 1 : 0;
  }
}

double Suggester::Signature::likeness(const Signature& other) const {
  const double byLetters = letterPairs.overlap(other.letterPairs);
  const double byWords = words.overlap(other.words);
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
  const double merit = mostMerit(wanted);
  for (size_t position = 0; position < candidates_.size(); ++position) {
    double likeness = 0;
    for (const Signature& name : names) {
      likeness = std::max(likeness, name.likeness(signatures_[position]));
    }
    const double mostScore = likeness + merit;
    if (best.size() == kMostSuggestions ? mostScore <= best.back().score
                                        : mostScore < kLeastScore) {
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
