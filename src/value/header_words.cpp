#include "value/header_words.hpp"

#include <array>
#include <string>

#include "model/name_matcher.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

struct HeaderWords {
  HeaderMeaning meaning;
  /// In lower case, with single spaces between them. A plural in `s` needs no entry.
  std::string_view words;
  /// These also count at either end of a longer word, as in `unitprice` and `Telefonnummer`.
  /// Each has at least five letters.
  std::string_view stems;
};

constexpr auto kHeaderWords = std::to_array<HeaderWords>({
    {HeaderMeaning::Code,
     "phone telephone téléphone tel tél mobile mobil móvil movil handy fax msisdn whatsapp "
     "cellphone phonenumber phoneno zip zipcode postal postcode plz cep version versión versão "
     "versione versie versionsnummer ver release revision rev firmware clause section subsection "
     "paragraph chapter article verse wbs icd dewey isbn issn ean upc gtin barcode sku imei ssn "
     "iban",
     "telefon teléfono telefoon postleitzahl postalcode appversion osversion"},
    {HeaderMeaning::Quantity,
     "amt cost fee tax vat net gross sum paid pay payment spend spent bill charge fare tip debit "
     "credit sale wage income profit loss margin budget expense expenditure cash discount rent "
     "value val valor valeur valore wert prix importe importo monto saldo qty count rate ratio "
     "pct percent percentage share score rating avg average mean median std sd min max change "
     "delta growth usage mass size area depth speed temp lat latitude lon lng long longitude "
     "altitude elevation open high low close gdp dose energy power voltage usd eur gbp chf jpy kg "
     "lb km cm mm ml mg kwh mb gb hour minute second",
     "price amount total balance salary revenue quantity weight height width length distance "
     "volume temperatur pressure population preis betrag summe kosten umsatz menge gewicht precio "
     "preço prezzo prijs bedrag montant"},
    {HeaderMeaning::Date,
     "date day dt dob born birth birthday died death fecha data birthdate startdate enddate "
     "duedate orderdate",
     "datum"},
    {HeaderMeaning::TimeOfDay,
     "time at start end begin from to until opening closing departure arrival kickoff clock "
     "timestamp ts epoch created updated modified zeit heure hora ora tijd",
     "uhrzeit starttime endtime"},
    {HeaderMeaning::Duration,
     "elapsed runtime playtime pace lap laptime durée duración durata duur", "duration dauer"},
});

constexpr size_t kOutlines = 1 << 12;

/// By the first and last letters and the length of a word that is not empty.
constexpr size_t outlineOf(std::string_view word) {
  return ((word[0] & 0x1F) | ((word.back() & 0x1F) << 5) | (word.size() << 10)) % kOutlines;
}

constexpr size_t kShortestStem = 5;

/// Spares most words a search of the lists. A survey's header has a thousand words. A stem is known
/// by each of its ends.
constexpr auto kKnownOutlines = [] {
  std::array<uint8_t, kOutlines / 8> known{};
  const auto mark = [&](std::string_view word) {
    known[outlineOf(word) / 8] |= 1 << (outlineOf(word) % 8);
  };
  for (auto [meaning, words, stems] : kHeaderWords) {
    while (!words.empty()) {
      mark(takeUpTo(' ', words));
    }
    while (!stems.empty()) {
      const std::string_view stem = takeUpTo(' ', stems);
      mark(stem.substr(0, kShortestStem));
      mark(stem.substr(stem.size() - kShortestStem));
    }
  }
  return known;
}();

bool hasKnownOutline(std::string_view word) {
  return !word.empty() && ((kKnownOutlines[outlineOf(word) / 8] >> (outlineOf(word) % 8)) & 1) != 0;
}

bool isListed(std::string_view word, std::string_view words) {
  return hasKnownOutline(word) && hasWord(words, word);
}

bool hasStem(std::string_view word, std::string_view stems) {
  const bool mayHaveOne =
      word.size() >= kShortestStem && (hasKnownOutline(word.substr(0, kShortestStem)) ||
                                       hasKnownOutline(word.substr(word.size() - kShortestStem)));
  while (mayHaveOne && !stems.empty()) {
    const std::string_view stem = takeUpTo(' ', stems);
    if (word.starts_with(stem) || word.ends_with(stem)) {
      return true;
    }
  }
  return false;
}

HeaderMeaning meaningOfWord(std::string_view written) {
  const std::string word = looseName(written);
  const std::string_view singular(word.data(), word.size() - (word.ends_with('s') ? 1 : 0));
  for (const auto& [meaning, words, stems] : kHeaderWords) {
    if (isListed(word, words) || isListed(singular, words) || hasStem(word, stems)) {
      return meaning;
    }
  }
  return HeaderMeaning::Unknown;
}

bool isInWord(char byte) { return isAsciiLetter(byte) || static_cast<signed char>(byte) < 0; }

/// A word ends with its letters, or where `camelCase` starts the next.
size_t lengthOfWord(std::string_view text) {
  const auto isCapital = [](char letter) { return letter != lowerAscii(letter); };
  const auto startsWord = [&](size_t at) {
    return isCapital(text[at]) && isAsciiLetter(text[at - 1]) && !isCapital(text[at - 1]);
  };
  size_t length = 1;
  while (length < text.size() && isInWord(text[length]) && !startsWord(length)) {
    ++length;
  }
  return length;
}

}  // namespace

HeaderMeaning meaningOfHeader(std::string_view name) {
  for (const std::string_view sign : {"%", "$", "€", "£", "°"}) {
    if (name.find(sign) != std::string_view::npos) {
      return HeaderMeaning::Quantity;
    }
  }
  HeaderMeaning last = HeaderMeaning::Unknown;
  while (!name.empty()) {
    const size_t length = isInWord(name.front()) ? lengthOfWord(name) : 1;
    const HeaderMeaning meaning =
        length > 1 ? meaningOfWord(name.substr(0, length)) : HeaderMeaning::Unknown;
    // `lap_time` is a duration and `version_to` a code, so a time's words give way to any other.
    const bool givesWay = meaning == HeaderMeaning::TimeOfDay && last != HeaderMeaning::Unknown &&
                          last != HeaderMeaning::Date;
    last = meaning == HeaderMeaning::Unknown || givesWay ? last : meaning;
    name.remove_prefix(length);
  }
  return last;
}

}  // namespace typepivot
