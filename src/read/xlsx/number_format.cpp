#include "read/xlsx/number_format.hpp"

#include <algorithm>
#include <array>

#include "model/text.hpp"

namespace typepivot {
namespace {

using enum NumberFormat::Shows;

struct BuiltInFormats {
  uint32_t firstId;
  uint32_t lastId;
  std::string_view code;
};

/// From 27 on they are East Asian and Thai. Where locales differ between a date and a time, a date
/// will do, because a value under one day is read as a time anyway.
constexpr auto kBuiltInFormats = std::to_array<BuiltInFormats>({
    {2, 2, "0.00"},   {4, 4, "0.00"},   {7, 8, "0.00"}, {11, 11, "0E+0"}, {14, 17, "d"},
    {18, 21, "h"},    {22, 22, "d h"},  {27, 31, "d"},  {32, 33, "h"},    {34, 36, "d"},
    {39, 40, "0.00"}, {43, 44, "0.00"}, {45, 45, "s"},  {46, 46, "[h]"},  {47, 47, "s"},
    {48, 48, "0E+0"}, {50, 58, "d"},    {71, 74, "d"},  {75, 76, "h"},    {77, 77, "d h"},
    {78, 78, "s"},    {79, 79, "[h]"},  {80, 80, "s"},  {81, 81, "d"},
});

bool hasAnyOf(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != text.npos;
}

/// Semicolons divide a format code. Its first section is for positive numbers.
struct Section {
  /// What is neither quoted, escaped nor in brackets, in lower case.
  std::string symbols;
  /// What is shown, if the symbols are only zeros and punctuation.
  CodeMask mask;
  /// `[h]`, `[mm]` or `[s]`: a count that does not start again each day.
  bool countsElapsedTime = false;
};

std::string_view takeOneCharacter(std::string_view& text) {
  size_t size = std::min<size_t>(1, text.size());
  while (size < text.size() && isContinuationByte(text[size])) {
    ++size;
  }
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

Section takeSection(std::string_view& code) {
  Section section;
  while (!code.empty() && code.front() != ';') {
    const char symbol = code.front();
    code.remove_prefix(1);
    if (symbol == '"') {
      section.mask.text += takeUpTo('"', code);
    } else if (symbol == '\\') {
      section.mask.text += takeOneCharacter(code);
    } else if (symbol == '_' || symbol == '*') {
      takeOneCharacter(code);  // It only sets the width of some padding.
    } else if (symbol == '[') {
      const std::string inside = lowerAscii(takeUpTo(']', code));
      section.mask.limit = inside.starts_with("<=") ? inside.substr(2) : section.mask.limit;
      section.countsElapsedTime |=
          !inside.empty() && inside.find_first_not_of("hms") == inside.npos;
    } else {
      section.symbols += lowerAscii(symbol);
      section.mask.text += symbol == '0' ? CodeMask::kDigitPlace : symbol;
    }
  }
  takeUpTo(';', code);
  section.mask.text = std::string(trimmed(section.mask.text));
  return section;
}

/// Whether digits are laid out as a number's are, so that any letters are a unit: `#,##0 DM`. Zeros
/// also end a time, as in `ss.000` and `hh:00`.
bool isForNumbers(std::string_view symbols) {
  const std::string_view lead = symbols.substr(0, symbols.find_first_of("0#?"));
  const auto holds = [&](std::string_view part) { return lead.find(part) != lead.npos; };
  return lead.size() < symbols.size() &&
         std::ranges::none_of(std::array{"yy", "dd", "mm", "h:", "s.", "s,"}, holds);
}

/// Zeros and punctuation, with nothing that a quantity has.
bool isForCodes(std::string_view symbols) {
  return std::ranges::count(symbols, '0') > 1 && !hasAnyOf(symbols, ".,#?%e123456789");
}

NumberFormat formatOfCodes(Section section, std::string_view laterSections) {
  NumberFormat format{Code};
  for (; isForCodes(section.symbols); section = takeSection(laterSections)) {
    format.masks.push_back(section.mask);
    if (section.mask.limit.empty()) {
      break;
    }
  }
  return format;
}

NumberFormat formatOfNumbers(std::string_view symbols) {
  if (symbols.find("e+") != symbols.npos || symbols.find("e-") != symbols.npos) {
    return {Scientific};
  }
  const size_t point = symbols.find('.');
  if (point == symbols.npos || hasAnyOf(symbols, "%")) {
    return {};
  }
  const std::string_view fraction = symbols.substr(point + 1);
  return {.decimals = static_cast<int>(std::min(fraction.find_first_not_of('0'), fraction.size()))};
}

}  // namespace

NumberFormat readNumberFormat(std::string_view code) {
  const Section section = takeSection(code);
  const std::string_view symbols = section.symbols;
  if (section.countsElapsedTime) {
    return {Duration};
  }
  // Some writers keep the word for General in their own language.
  if (symbols.find("general") != symbols.npos || symbols.find("standard") != symbols.npos) {
    return {};
  }
  if (isForNumbers(symbols)) {
    return isForCodes(symbols) ? formatOfCodes(section, code) : formatOfNumbers(symbols);
  }
  // `m` is the minute beside an hour or a second, and else the month.
  if (hasAnyOf(symbols, "hs")) {
    return {hasAnyOf(symbols, "yd") ? Timestamp : Time};
  }
  return {hasAnyOf(symbols, "ymd") || symbols.starts_with("aaa") ? Date : Number};
}

std::string_view builtInFormatCode(uint32_t id) {
  for (const BuiltInFormats& formats : kBuiltInFormats) {
    if (id >= formats.firstId && id <= formats.lastId) {
      return formats.code;
    }
  }
  return "General";
}

}  // namespace typepivot
