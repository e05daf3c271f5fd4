#include "model/spelling.hpp"

#include <algorithm>

#include "model/limits.hpp"

namespace typepivot {
namespace {

void addIfTrue(Json& json, std::string_view key, bool flag) {
  if (flag) {
    json.add(key, true);
  }
}

void addBasis(Json& json, std::string_view key, std::optional<Basis> basis) {
  if (basis) {
    json.add(key, kBasisNames[static_cast<size_t>(*basis)]);
  }
}

Json toJson(const Grounds& grounds) {
  Json json = Json::object();
  addBasis(json, "dateOrder", grounds.dateOrder);
  addBasis(json, "decimalSeparator", grounds.decimalSeparator);
  json.add("delimiters", grounds.delimiters);
  if (!grounds.dateMarks.empty()) {
    json.add("dateMarks", grounds.dateMarks);
  }
  if (grounds.exceptions > 0) {
    json.add("exceptions", grounds.exceptions);
  }
  addIfTrue(json, "areQuantities", grounds.areQuantities);
  return json;
}

Grounds readGrounds(JsonView json) {
  json.allowKeys(
      {"dateOrder", "decimalSeparator", "delimiters", "dateMarks", "exceptions", "areQuantities"});
  const auto delimiters = json.find("delimiters");
  return {.dateOrder = json.findChoice<Basis>("dateOrder", kBasisNames),
          .decimalSeparator = json.findChoice<Basis>("decimalSeparator", kBasisNames),
          .delimiters = delimiters ? delimiters->texts() : std::vector<std::string>(),
          .dateMarks = json.findText("dateMarks").value_or(""),
          .exceptions =
              static_cast<uint64_t>(json.findInteger("exceptions", 0, kMaxMeasure).value_or(0)),
          .areQuantities = json.findBoolean("areQuantities").value_or(false)};
}

}  // namespace

bool Grounds::holdFor(const FileShape& file) const {
  return delimiters.empty() ||
         std::ranges::find(delimiters, file.delimiter.value_or("")) != delimiters.end();
}

bool Grounds::holdForDateMark(char mark) const {
  return dateMarks.empty() || dateMarks.find(mark) != std::string::npos;
}

void addSpelling(Json& owner, const Spelling& spelling) {
  Json json = Json::object();
  if (spelling.dateOrder) {
    json.add("dateOrder", nameOf(*spelling.dateOrder));
  }
  if (spelling.decimalSeparator) {
    json.add("decimalSeparator", nameOf(*spelling.decimalSeparator));
  }
  json.addIfSet("unit", spelling.unit);
  addIfTrue(json, "bareMarkersAreNull", spelling.bareMarkersAreNull);
  addIfTrue(json, "quotedEmptyIsText", spelling.quotedEmptyIsText);
  addIfTrue(json, "monthsAreDates", spelling.monthsAreDates);
  addIfTrue(json, "digitsAreDates", spelling.digitsAreDates);
  addIfTrue(json, "hasLedgerSigns", spelling.hasLedgerSigns);
  addIfTrue(json, "bareNullIsNull", spelling.bareNullIsNull);
  owner.add("spelling", json);
  if (spelling.grounds != Grounds()) {
    owner.add("grounds", toJson(spelling.grounds));
  }
}

std::optional<Spelling> findSpelling(JsonView owner) {
  const auto json = owner.find("spelling");
  if (!json) {
    return std::nullopt;
  }
  json->allowKeys({"dateOrder", "decimalSeparator", "unit", "bareMarkersAreNull",
                   "quotedEmptyIsText", "monthsAreDates", "digitsAreDates", "hasLedgerSigns",
                   "bareNullIsNull"});
  const auto grounds = owner.find("grounds");
  return Spelling{.dateOrder = json->findChoice<DateOrder>("dateOrder", kDateOrderNames),
                  .decimalSeparator = json->findChoice<DecimalSeparator>("decimalSeparator",
                                                                         kDecimalSeparatorNames),
                  .unit = json->findText("unit"),
                  .bareMarkersAreNull = json->findBoolean("bareMarkersAreNull").value_or(false),
                  .quotedEmptyIsText = json->findBoolean("quotedEmptyIsText").value_or(false),
                  .monthsAreDates = json->findBoolean("monthsAreDates").value_or(false),
                  .digitsAreDates = json->findBoolean("digitsAreDates").value_or(false),
                  .hasLedgerSigns = json->findBoolean("hasLedgerSigns").value_or(false),
                  .bareNullIsNull = json->findBoolean("bareNullIsNull").value_or(false),
                  .grounds = grounds ? readGrounds(*grounds) : Grounds()};
}

std::string_view labelOf(DateOrder order) {
  constexpr auto kLabels =
      std::to_array<std::string_view>({"Day first", "Month first", "Year first"});
  return kLabels[static_cast<size_t>(order)];
}

std::string_view labelOf(DecimalSeparator separator) {
  return separator == DecimalSeparator::Dot ? "Decimal point, as in 1,234.50"
                                            : "Decimal comma, as in 1.234,50";
}

}  // namespace typepivot
