// Every word that can be part of a typed value. A new spelling is one more entry here.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "model/simd.hpp"
#include "model/text.hpp"

namespace typepivot {

enum class Keyword : uint8_t {
  True,
  False,
  Yes,
  No,
  LetterT,
  LetterF,
  LetterY,
  LetterN,
  Infinity,
  MinusInfinity,
  NaN,
  NullMarker,
};

struct KeywordSpelling {
  std::string_view text;
  Keyword keyword;
};

/// Those in lower case match in any case. The empty one stands for a cell of spaces.
inline constexpr auto kKeywords = std::to_array<KeywordSpelling>({
    {"true", Keyword::True},
    {"false", Keyword::False},
    // As spreadsheets write them in German, French, Spanish, Portuguese, Italian and Dutch.
    {"WAHR", Keyword::True},
    {"FALSCH", Keyword::False},
    {"VRAI", Keyword::True},
    {"FAUX", Keyword::False},
    {"VERDADERO", Keyword::True},
    {"VERDADEIRO", Keyword::True},
    {"VERO", Keyword::True},
    {"FALSO", Keyword::False},
    {"WAAR", Keyword::True},
    {"ONWAAR", Keyword::False},
    {"yes", Keyword::Yes},
    {"no", Keyword::No},
    {"checked", Keyword::True},
    {"unchecked", Keyword::False},
    {"t", Keyword::LetterT},
    {"f", Keyword::LetterF},
    {"y", Keyword::LetterY},
    {"n", Keyword::LetterN},
    {"inf", Keyword::Infinity},
    {"+inf", Keyword::Infinity},
    {"-inf", Keyword::MinusInfinity},
    {"infinity", Keyword::Infinity},
    {"+infinity", Keyword::Infinity},
    {"-infinity", Keyword::MinusInfinity},
    {"nan", Keyword::NaN},
    {"-nan", Keyword::NaN},
    {"", Keyword::NullMarker},
    {"na", Keyword::NullMarker},
    {"n/a", Keyword::NullMarker},
    {"n.a.", Keyword::NullMarker},
    {"#n/a", Keyword::NullMarker},
    {"#na", Keyword::NullMarker},
    {"#nv", Keyword::NullMarker},
    {"#n/d", Keyword::NullMarker},
    {"#n/b", Keyword::NullMarker},
    {"<na>", Keyword::NullMarker},
    {"nat", Keyword::NullMarker},
    {"null", Keyword::NullMarker},
    {"(null)", Keyword::NullMarker},
    {"<null>", Keyword::NullMarker},
    {"[null]", Keyword::NullMarker},
    {"#null!", Keyword::NullMarker},
    {"none", Keyword::NullMarker},
    {"nil", Keyword::NullMarker},
    {"\\n", Keyword::NullMarker},
    {"?", Keyword::NullMarker},
    {".", Keyword::NullMarker},
    {"..", Keyword::NullMarker},
    {"-", Keyword::NullMarker},
    {"--", Keyword::NullMarker},
    {"–", Keyword::NullMarker},
    {"—", Keyword::NullMarker},
    // A spreadsheet's errors, in the same languages.
    {"#div/0!", Keyword::NullMarker},
    {"#value!", Keyword::NullMarker},
    {"#ref!", Keyword::NullMarker},
    {"#name?", Keyword::NullMarker},
    {"#num!", Keyword::NullMarker},
    {"#spill!", Keyword::NullMarker},
    {"#calc!", Keyword::NullMarker},
    {"#error!", Keyword::NullMarker},
    {"#wert!", Keyword::NullMarker},
    {"#bezug!", Keyword::NullMarker},
    {"#zahl!", Keyword::NullMarker},
    {"#valeur!", Keyword::NullMarker},
    {"#nom?", Keyword::NullMarker},
    {"#nombre!", Keyword::NullMarker},
    {"#nul!", Keyword::NullMarker},
    {"#¡div/0!", Keyword::NullMarker},
    {"#¡valor!", Keyword::NullMarker},
    {"#¡ref!", Keyword::NullMarker},
    {"#¡num!", Keyword::NullMarker},
    {"#¡nulo!", Keyword::NullMarker},
    {"#¿nombre?", Keyword::NullMarker},
    {"#valor!", Keyword::NullMarker},
    {"#valore!", Keyword::NullMarker},
    {"#rif!", Keyword::NullMarker},
    {"#nome?", Keyword::NullMarker},
    {"#nÚm!", Keyword::NullMarker},
    {"#deel/0!", Keyword::NullMarker},
    {"#waarde!", Keyword::NullMarker},
    {"#verw!", Keyword::NullMarker},
    {"#naam?", Keyword::NullMarker},
    {"#getal!", Keyword::NullMarker},
});

inline constexpr auto kMonthNames =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                     "august", "september", "october", "november", "december"});

/// The same months in German, French, Spanish, Italian, Portuguese and Dutch, where the English
/// name or its first letters are not used. They match in any case, with or without their accents.
inline constexpr auto kOtherMonthNames = std::to_array<std::string_view>({
    "januar jänner jän janvier janv enero ene gennaio gen janeiro januari",
    "februar feber février févr fév febrero febbraio fevereiro februari",
    "märz maerz mär mrz mars marzo março maart mrt",
    "avril avr abril abr aprile",
    "mai mayo maggio mag maio mei",
    "juni juin junio giugno giu junho",
    "juli juillet juil juill julio luglio lug julho",
    "août aoû aou agosto ago augustus",
    "septembre septiembre setiembre settembre set setembro",
    "oktober okt octobre octubre ottobre ott outubro out",
    "novembre noviembre novembro",
    "dezember dez décembre déc diciembre dic dicembre dezembro",
});

/// Calls `take` with each of those names and its month, from 1.
constexpr void forEachOtherMonthName(auto take) {
  for (uint32_t month = 1; month <= kOtherMonthNames.size(); ++month) {
    for (std::string_view rest = kOtherMonthNames[month - 1]; !rest.empty();) {
      take(takeUpTo(' ', rest), month);
    }
  }
}

/// In UTF-8, the first byte of each of Western Europe's accented letters.
constexpr char kAccentLead = '\xC3';

/// These may stand around a month's name, and between a date and its time.
inline constexpr auto kWordsBesideMonth = std::to_array<std::string_view>({"of ", "de ", "del "});
inline constexpr auto kWordsBeforeClock =
    std::to_array<std::string_view>({"at ", "um ", "à ", "a las ", "alle ", "às ", "om "});

inline constexpr auto kWeekdayNames = std::to_array<std::string_view>(
    {"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"});

/// These stand before or after an amount.
inline constexpr auto kCurrencies = std::to_array<std::string_view>(
    {"$",   "€",   "£",   "¥",   "₹",   "₩",   "₽",   "₺",   "₪",   "US$",
     "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "INR", "CNY", "SEK",
     "NOK", "DKK", "PLN", "BRL", "R$",  "A$",  "C$",  "CA$", "NZ$", "HK$"});

/// These stand after a number. None of them scales it, as `k` and `m` can.
inline constexpr auto kUnits = std::to_array<std::string_view>(
    {"%",  "‰",  "°",  "°C", "°F",  "kg", "g",  "mg", "lb", "lbs", "oz", "km", "cm", "mm", "mi",
     "ft", "ml", "ms", "s",  "min", "h",  "KB", "MB", "GB", "kWh", "px", "kr", "zł", "Kč"});

/// What else the recognisers take after a value's first digits: exponents, the `T` before a time,
/// halves of the day, and ordinals.
inline constexpr auto kWordsAfterDigits = std::to_array<std::string_view>(
    {"e", "T", "am", "pm", "a.m.", "p.m.", "st", "nd", "rd", "th", "er", "of", "de", "del"});

// The recognisers look no further than this, so a longer entry would never match.
constexpr size_t kLongestKeyword = 10;
constexpr size_t kLongestUnit = 3;
static_assert(std::ranges::all_of(kKeywords, [](const KeywordSpelling& spelling) {
  return spelling.text.size() <= kLongestKeyword && !spelling.text.starts_with('0');
}));
constexpr bool canBeUnit(std::string_view text) {
  return !text.empty() && text.size() <= kLongestUnit;
}
static_assert(std::ranges::all_of(kUnits, canBeUnit) &&
              std::ranges::all_of(kCurrencies, canBeUnit));

constexpr size_t kUuidLength = 36;
constexpr size_t kFirstUuidDash = 8;

/// Looks up trimmed text. Zero dates are null markers too.
std::optional<Keyword> findKeyword(std::string_view text);

constexpr bool isTrue(Keyword keyword) {
  using enum Keyword;
  return keyword == True || keyword == Yes || keyword == LetterT || keyword == LetterY;
}
constexpr bool isFalse(Keyword keyword) {
  using enum Keyword;
  return keyword == False || keyword == No || keyword == LetterF || keyword == LetterN;
}
constexpr bool isBoolean(Keyword keyword) { return isTrue(keyword) || isFalse(keyword); }
constexpr bool isLetter(Keyword keyword) {
  using enum Keyword;
  return keyword == LetterT || keyword == LetterF || keyword == LetterY || keyword == LetterN;
}
/// `NaN` is a value only in a column of floats.
constexpr bool mayBeNull(std::optional<Keyword> keyword) {
  return keyword == Keyword::NullMarker || keyword == Keyword::NaN;
}

/// How a float that is not a number is written out. Empty for any other keyword.
constexpr std::string_view nonFiniteName(Keyword keyword) {
  switch (keyword) {
    case Keyword::Infinity:
      return "Infinity";
    case Keyword::MinusInfinity:
      return "-Infinity";
    case Keyword::NaN:
      return "NaN";
    default:
      return {};
  }
}

/// Such a unit scales its number, so `50%` and `50` are not the same amount.
constexpr bool isProportion(std::string_view unit) { return unit == "%" || unit == "‰"; }

constexpr bool isCurrency(std::string_view unit) {
  return std::ranges::find(kCurrencies, unit) != kCurrencies.end() || unit == "kr" ||
         unit == "zł" || unit == "Kč";
}

/// For a null marker. `#N/A` is what people write on purpose, so it is not counted as one.
constexpr bool isSpreadsheetError(std::string_view marker) {
  return marker.starts_with('#') && (marker.ends_with('!') || marker.ends_with('?'));
}

/// How a database's export writes NULL, in text too.
constexpr std::string_view kBareNull = "NULL";

[[gnu::always_inline]] inline bool isUuid(std::string_view text) {
  if (text.size() != kUuidLength) {
    return false;
  }
  const auto hasShape = [&](size_t start, uint32_t dashes) {
    const auto bytes = simd::load<simd::Bytes>(text.data() + start);
    return simd::bitsOf(bytes == '-') == dashes && (simd::hexBits(bytes) | dashes) == 0xFFFF;
  };
  constexpr uint32_t kDashes = (1 << 8) | (1 << 13) | (1 << 18) | (1 << 23);
  return hasShape(0, kDashes & 0xFFFF) && hasShape(16, kDashes >> 16) &&
         hasShape(20, kDashes >> 20);
}

constexpr bool isPadding(char letter) { return letter == ' ' || letter == '\t'; }

/// Without the spaces and tabs around it, which are no part of a typed value.
inline std::string_view unpadded(std::string_view text) {
  while (!text.empty() && isPadding(text.back())) {
    text.remove_suffix(1);
  }
  while (!text.empty() && isPadding(text.front())) {
    text.remove_prefix(1);
  }
  return text;
}

}  // namespace typepivot
