#include "describe/catalogue_row.hpp"

#include <algorithm>
#include <array>

#include "model/lenient_json.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

constexpr auto kOwnKeys = std::to_array<std::string_view>(
    {"type", "nullable", "unsigned", "precision", "scale", "maxLength", "fractionalDigits"});

std::string plain(std::string_view key) {
  std::string letters = lowerAscii(key);
  std::erase_if(letters, [](char letter) { return !isAsciiLetter(letter) && !isDigit(letter); });
  return letters;
}

bool isBlank(JsonView value) { return value.isText() && trimmed(value.text()).empty(); }

}  // namespace

CatalogueRow::CatalogueRow(JsonView json) : members_(json.members()) {
  for (const JsonMember& member : members_) {
    plainKeys_.push_back(plain(member.key));
  }
}

CatalogueRow::~CatalogueRow() = default;

bool CatalogueRow::has(std::string_view names) const {
  return std::ranges::any_of(plainKeys_,
                             [&](const std::string& key) { return hasWord(names, key); });
}

std::optional<JsonView> CatalogueRow::findFirst(std::string_view names, bool mayBeBlank) const {
  while (!names.empty()) {
    const std::string_view name = takeUpTo(' ', names);
    for (size_t position = 0; position < members_.size(); ++position) {
      const JsonView value = members_[position].value;
      if (plainKeys_[position] == name && !value.isNull() && (mayBeBlank || !isBlank(value))) {
        return value;
      }
    }
  }
  return std::nullopt;
}

std::optional<JsonView> CatalogueRow::find(std::string_view names) const {
  return findFirst(names, true);
}

std::optional<JsonView> CatalogueRow::findFilled(std::string_view names) const {
  return findFirst(names, false);
}

std::optional<JsonView> CatalogueRow::findSpelled(std::string_view names) const {
  for (const auto& [key, value] : members_) {
    if (hasWord(names, lowerAscii(key)) && !value.isNull() && !isBlank(value)) {
      return value;
    }
  }
  return std::nullopt;
}

std::string CatalogueRow::text(std::string_view names) const {
  const auto value = findFilled(names);
  if (!value) {
    return "";
  }
  return value->isText() ? value->text() : Json(*value).dump();
}

std::optional<int64_t> CatalogueRow::integer(std::string_view names, int64_t least,
                                             int64_t most) const {
  const auto value = findFilled(names);
  return value ? std::optional(lenientInteger(*value, least, most)) : std::nullopt;
}

std::optional<bool> CatalogueRow::flag(std::string_view names) const {
  const auto value = findFilled(names);
  return value ? std::optional(lenientBoolean(*value)) : std::nullopt;
}

bool CatalogueRow::isHandWritten() const {
  return has("dtype") || std::ranges::all_of(plainKeys_, [](const std::string& key) {
           return hasWord(
               "name type nullable bits unsigned precision scale maxlength fractionaldigits", key);
         });
}

void CatalogueRow::refuseMisspellings() const {
  for (const auto& [key, value] : members_) {
    const auto nearest = nearestName(key, kOwnKeys);
    const bool isSlip = nearest && key.size() + 1 >= nearest->size() &&
                        key.size() <= nearest->size() + 1 && key.starts_with(nearest->substr(0, 2));
    if (isSlip && !has(plain(*nearest)) && key != "scope") {
      value.fail("is unknown", suggestName(key, kOwnKeys));
    }
  }
}

}  // namespace typepivot
