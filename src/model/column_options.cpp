#include "model/column_options.hpp"

#include "model/notation.hpp"
#include "model/offset.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

constexpr int kLastCenturyStart = 9900;

template <class T>
void fillIfUnset(std::optional<T>& option, const std::optional<T>& wider) {
  if (!option) {
    option = wider;
  }
}

int readOffset(JsonView json) {
  const std::optional<int> minutes = parseOffset(json.text());
  if (!minutes) {
    json.fail("must be UTC, or an offset such as +05:30");
  }
  return *minutes;
}

}  // namespace

void ValueOptions::fillFrom(const ValueOptions& wider) {
  if (!nullValues) {
    nullValues = wider.nullValues;
    addsToUsualMarkers = wider.addsToUsualMarkers;
  }
  fillIfUnset(dateOrder, wider.dateOrder);
  fillIfUnset(decimalSeparator, wider.decimalSeparator);
  fillIfUnset(twoDigitYearStart, wider.twoDigitYearStart);
  fillIfUnset(assumedOffset, wider.assumedOffset);
  fillIfUnset(emptyStringIsNull, wider.emptyStringIsNull);
  fillIfUnset(dateFormat, wider.dateFormat);
  fillIfUnset(percentAs, wider.percentAs);
  if (zoneOffsets.empty()) {
    zoneOffsets = wider.zoneOffsets;
  }
}

void ValueOptions::setDateFormat(const std::string& format) {
  dateFormat = format;
  fillIfUnset(dateOrder, orderOfPattern(format));
}

void ReadingOptions::fillFrom(const ReadingOptions& wider) {
  values.fillFrom(wider.values);
  fillIfUnset(conflictPolicy, wider.conflictPolicy);
}

ValueOptions readValueOptions(JsonView json) {
  ValueOptions options{
      .dateOrder = json.findChoice<DateOrder>("dateOrder", kDateOrderNames),
      .decimalSeparator =
          json.findChoice<DecimalSeparator>("decimalSeparator", kDecimalSeparatorNames),
      .twoDigitYearStart = json.findInt("twoDigitYearStart", 100, kLastCenturyStart),
      .emptyStringIsNull = json.findBoolean("emptyStringIsNull"),
      .percentAs = json.findChoice<PercentAs>("percentAs", kPercentAsNames)};
  if (const auto nullValues = json.find("nullValues")) {
    options.nullValues = nullValues->texts();
  }
  for (const JsonView word : json.findItems("moreNullValues")) {
    if (!options.nullValues) {
      options.nullValues.emplace();
      options.addsToUsualMarkers = true;
    }
    options.nullValues->push_back(word.text());
  }
  if (const auto format = json.find("dateFormat")) {
    options.setDateFormat(readDateFormat(*format));
  }
  if (const auto offset = json.find("assumeOffset")) {
    options.assumedOffset = readOffset(*offset);
  }
  for (const auto& [name, offset] : json.findMembers("zoneOffsets")) {
    options.zoneOffsets.push_back({name, readOffset(offset)});
  }
  return options;
}

ReadingOptions readReadingOptions(JsonView json) {
  return {readValueOptions(json),
          json.findChoice<ConflictPolicy>("conflictPolicy", kConflictPolicyNames)};
}

Json toJson(const ReadingOptions& options) {
  const ValueOptions& values = options.values;
  Json json = Json::object();
  if (values.dateOrder) {
    json.add("dateOrder", nameOf(*values.dateOrder));
  }
  if (values.decimalSeparator) {
    json.add("decimalSeparator", nameOf(*values.decimalSeparator));
  }
  json.addIfSet("twoDigitYearStart", values.twoDigitYearStart);
  if (values.assumedOffset) {
    json.add("assumeOffset", offsetText(*values.assumedOffset));
  }
  json.addIfSet("dateFormat", values.dateFormat);
  if (!values.zoneOffsets.empty()) {
    Json offsets = Json::object();
    for (const auto& [name, minutes] : values.zoneOffsets) {
      offsets.add(name, offsetText(minutes));
    }
    json.add("zoneOffsets", offsets);
  }
  if (values.percentAs) {
    json.add("percentAs", kPercentAsNames[static_cast<size_t>(*values.percentAs)]);
  }
  json.addIfSet(values.addsToUsualMarkers ? "moreNullValues" : "nullValues", values.nullValues);
  json.addIfSet("emptyStringIsNull", values.emptyStringIsNull);
  if (options.conflictPolicy) {
    json.add("conflictPolicy", kConflictPolicyNames[static_cast<size_t>(*options.conflictPolicy)]);
  }
  return json;
}

std::vector<ColumnEntry> readColumnEntries(JsonView options) {
  std::vector<ColumnEntry> entries;
  for (const auto& [path, json] : options.findMembers("columns")) {
    json.allowKeys({"type",
                    "nullable",
                    "bits",
                    "unsigned",
                    "precision",
                    "scale",
                    "maxLength",
                    "fractionalDigits",
                    "contentEncoding",
                    "dateOrder",
                    "decimalSeparator",
                    "twoDigitYearStart",
                    "assumeOffset",
                    "nullValues",
                    "moreNullValues",
                    "emptyStringIsNull",
                    "conflictPolicy",
                    "dateFormat",
                    "zoneOffsets",
                    "percentAs"});
    const auto type = json.findChoice<Type>("type", kTypeNames);
    const Dimensions dimensions = readDimensions(json);
    // A cure that changes the type is merged over an entry that may have the old type's sizes.
    entries.push_back({.name = path,
                       .options = readReadingOptions(json),
                       .type = type,
                       .dimensions = type ? dimensionsFor(*type, dimensions) : dimensions});
  }
  return entries;
}

std::string memberPath(std::string_view parent, std::string_view name) {
  return fill("{}.{}", parent, name);
}

std::string itemsPath(std::string_view array) { return fill("{}[]", array); }

}  // namespace typepivot
