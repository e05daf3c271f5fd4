#include "model/given_options.hpp"

#include <array>
#include <string>

namespace typepivot {
namespace {

/// The options that change what a part's evidence holds.
constexpr auto kSharedOptions = std::to_array<std::string_view>(
    {"contract", "source", "into", "flatten", "preferSourceMetadata", "conflictPolicy",
     "nullValues", "moreNullValues", "emptyStringIsNull", "twoDigitYearStart", "assumeOffset",
     "dateOrder", "decimalSeparator", "columns"});

std::string textOf(JsonView options, std::string_view key) {
  const std::optional<JsonView> option = options.find(key);
  return option ? Json(*option).dump() : "";
}

}  // namespace

bool GivenOptions::asksForTightSizes() const { return view().findText("sizing") == "tight"; }

bool GivenOptions::hasSource() const { return view().find("source").has_value(); }

ValueOptions GivenOptions::values() const { return readValueOptions(view()); }

JsonView GivenOptions::into() const { return view().at("into"); }

std::optional<std::string_view> GivenOptions::findDisagreement(const GivenOptions& other) const {
  for (const std::string_view key : kSharedOptions) {
    if (textOf(view(), key) != textOf(other.view(), key)) {
      return key;
    }
  }
  return std::nullopt;
}

}  // namespace typepivot
