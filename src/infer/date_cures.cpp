// The part of `Findings` that offers readings of dates: of numbers, short years and zones.
#include <algorithm>
#include <array>

#include "decode/date_format.hpp"
#include "infer/findings.hpp"
#include "model/notation.hpp"
#include "model/text.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

struct CountFormat {
  std::string_view format;
  const char* meaning;
  /// The digits of a count for today. Before 2001, a count from 1970 had one fewer.
  size_t digits;
  /// Where a column's numbers are likelier to be dates than anything else.
  double least;
  double most;
};
constexpr auto kCountFormats = std::to_array<CountFormat>({
    {kSpreadsheetSerial, "a spreadsheet's dates", 5, 15000, 60000},
    {kEpochSeconds, "seconds since 1970", 10, 8e8, 2.2e9},
    {kEpochMillis, "milliseconds since 1970", 13, 8e11, 2.2e12},
    {kEpochMicros, "microseconds since 1970", 16, 8e14, 2.2e15},
    {kEpochNanos, "nanoseconds since 1970", 19, 8e17, 2.2e18},
});

/// A zone's names in winter and in summer. They are only offered, as several places share a name.
struct Zone {
  const char* place;
  std::array<const char*, 2> names;
  std::array<const char*, 2> offsets;
};
constexpr auto kZones = std::to_array<Zone>({
    {"North America", {"EST", "EDT"}, {"-05:00", "-04:00"}},
    {"North America", {"CST", "CDT"}, {"-06:00", "-05:00"}},
    {"North America", {"MST", "MDT"}, {"-07:00", "-06:00"}},
    {"North America", {"PST", "PDT"}, {"-08:00", "-07:00"}},
    {"Europe", {"WET", "WEST"}, {"+00:00", "+01:00"}},
    {"Europe", {"CET", "CEST"}, {"+01:00", "+02:00"}},
    {"Europe", {"MEZ", "MESZ"}, {"+01:00", "+02:00"}},
    {"Europe", {"EET", "EEST"}, {"+02:00", "+03:00"}},
    {"Australia", {"AEST", "AEDT"}, {"+10:00", "+11:00"}},
    {"New Zealand", {"NZST", "NZDT"}, {"+12:00", "+13:00"}},
    {"Britain", {"BST"}, {"+01:00"}},
    {"India", {"IST"}, {"+05:30"}},
    {"Ireland", {"IST"}, {"+01:00"}},
    {"Israel", {"IST", "IDT"}, {"+02:00", "+03:00"}},
    {"China", {"CST"}, {"+08:00"}},
    {"Japan", {"JST"}, {"+09:00"}},
    {"Korea", {"KST"}, {"+09:00"}},
    {"Singapore", {"SGT"}, {"+08:00"}},
    {"Brazil", {"BRT"}, {"-03:00"}},
});

const CountFormat* formatOf(std::string_view count) {
  const size_t digits = std::min(count.find('.'), count.size());
  // `2024012810` is a date and an hour.
  if (DateTime date; (count.starts_with("19") || count.starts_with("20")) &&
                     readCompactDate(count.substr(0, 8), date)) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(kCountFormats, [&](const CountFormat& format) {
    return digits == format.digits ||
           (digits + 1 == format.digits && format.format != kSpreadsheetSerial);
  });
  return found != kCountFormats.end() ? &*found : nullptr;
}

}  // namespace

std::vector<Cure> Findings::curesForCount(std::string_view text, Type wanted) const {
  text = unpadded(text);
  const CountFormat* count = formatOf(text);
  std::string date;
  if (count == nullptr || !isTemporal(wanted) || wanted == Type::Time ||
      !rewriteCount(text, count->format, Type::Date, date)) {
    return {};
  }
  // A serial is a wall clock, and a count from 1970 is an instant.
  const Type own = count->format == kSpreadsheetSerial ? Type::Timestamp : Type::TimestampTz;
  const bool isMidnight = date.find('T') == std::string::npos;
  const bool holds = wanted == Type::Timestamp || (wanted == Type::Date && isMidnight);
  return {cure(
      fill("Read them as {}, so {} is {}", count->meaning, text, date),
      Json::object().add("type", nameOf(holds ? wanted : own)).add("dateFormat", count->format))};
}

void Findings::warnIfCountsAreDates(Type type, const Reading& reading) {
  const KeptCell* fraction = evidence_.firstSample({Form::Punctuated});
  const KeptCell* sample = fraction != nullptr ? fraction : evidence_.firstSample({Form::Whole});
  const CountFormat* count = sample != nullptr ? formatOf(unpadded(sample->text)) : nullptr;
  if (count == nullptr || !isNumeric(type)) {
    return;
  }
  // Whole days have no time of day, so a word for a time, such as `start`, does not name them.
  const bool areDays = count->format == kSpreadsheetSerial && fraction == nullptr;
  const bool isNamed = areDays ? reading.meaning == HeaderMeaning::Date : saysWhen(reading.meaning);
  const NumberEvidence numbers = evidence_.numbersWith(reading.separator.choice);
  const double least = std::min(numbers.others.min, static_cast<double>(numbers.wholes.min));
  const double most = std::max(numbers.others.max, static_cast<double>(numbers.wholes.max));
  std::vector<Cure> cures = curesForCount(sample->text, areDays ? Type::Date : Type::TimestampTz);
  if (!isNamed || least < count->least || most > count->most || cures.empty()) {
    return;
  }
  cures.push_back(cureAsType(type));
  warn(Code::DateAsNumber,
       fill("holds numbers, such as {}, which may be {}.", placeOf(sample), count->meaning), sample,
       "Say whether these are dates.", std::move(cures));
}

std::vector<Cure> Findings::curesForZone(std::string_view text) const {
  std::vector<Cure> cures;
  for (const auto& [place, names, offsets] : kZones) {
    Json known = Json::object();
    std::string label;
    for (size_t season = 0; season < names.size() && names[season] != nullptr; ++season) {
      known.add(names[season], offsets[season]);
      if (hasWord(text, names[season])) {
        label = fill("{} as in {} ({})", names[season], place, offsets[season]);
      }
    }
    if (!label.empty()) {
      cures.push_back(cure(
          label, Json::object().add("type", nameOf(Type::TimestampTz)).add("zoneOffsets", known)));
    }
  }
  return cures;
}

std::vector<Cure> Findings::curesForCentury() const {
  std::vector<Cure> cures;
  for (const int start : {1950, 2000, 1900}) {
    cures.push_back(cure(fill("From {} to {}", start, start + 99),
                         Json::object().add("twoDigitYearStart", start)));
  }
  return cures;
}

std::vector<Cure> Findings::curesForDate(std::string_view text, uint64_t line,
                                         Type declared) const {
  const auto hasForm = [&](FormSet forms) {
    const KeptCell* sample = evidence_.firstSample(forms);
    return sample != nullptr && sample->line == line;
  };
  if (isTemporal(declared) && declared != Type::Time && hasForm({Form::ShortYear})) {
    return curesForCentury();
  }
  std::vector<Cure> cures = curesForCount(text, declared);
  if (!cures.empty() || declared != Type::TimestampTz) {
    return cures;
  }
  if (hasForm({Form::Date, Form::Timestamp})) {
    return {cure("They are in UTC", Json::object().add("assumeOffset", "UTC"))};
  }
  return curesForZone(text);
}

}  // namespace typepivot
