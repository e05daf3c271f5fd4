// Built for speed: this file runs for each cell of a sheet.
#include "read/xlsx/sheet_parser.hpp"

#include <bit>
#include <cstring>

#include "model/limits.hpp"
#include "model/simd.hpp"
#include "model/text.hpp"
#include "read/xlsx/refusals.hpp"
#include "read/xlsx/xml_text.hpp"
#include "value/cell.hpp"

namespace typepivot {
namespace {

using Holds = SheetCell::Holds;

/// The quick way reads no further than this from the start of a cell, so it needs no other check
/// for the end of the input.
constexpr ptrdiff_t kLongestUsualCell = 128;

template <size_t kSize>
[[gnu::always_inline]] inline bool skip(const char*& at, const char (&literal)[kSize]) {
  const bool isThere = std::memcmp(at, literal, kSize - 1) == 0;
  at += isThere ? kSize - 1 : 0;
  return isThere;
}

/// Removes up to sixteen bytes and a closing quote. Without that quote, what follows fails to
/// match.
[[gnu::always_inline]] inline std::string_view takeQuoted(const char*& at) {
  const size_t size = std::countr_zero(simd::bitsOf(simd::load<simd::Bytes>(at) == '"') | 1U << 16);
  const std::string_view value(at, size);
  at = size < simd::kWidth ? at + size + 1 : at - 1;
  return value;
}

/// Removes up to 32 bytes that a number could have.
[[gnu::always_inline]] inline std::string_view takeNumeral(const char*& at) {
  const auto numeralBits = [](const char* from) {
    const auto bytes = simd::load<simd::Bytes>(from);
    return simd::bitsOf(simd::isWithin(bytes, '+', '9') | (bytes == 'E'));
  };
  const std::string_view numeral(at, std::countr_one(numeralBits(at) | numeralBits(at + 16) << 16));
  at += numeral.size();
  return numeral;
}

}  // namespace

const char* SheetParser::takeUsual(const char* at, const char* end) {
  while (isInData_ && !isInCell_ && !isSatisfied() && end - at >= kLongestUsualCell) {
    const char* next = takeUsualCell(at);
    if (next == at) {
      break;
    }
    at = next;
  }
  return at;
}

/// Nearly every cell is `<c r="C17" s="1" t="s"><v>42</v></c>`, perhaps with fewer attributes.
/// Returns `start` for any other, which is then read tag by tag.
const char* SheetParser::takeUsualCell(const char* start) {
  const char* at = start;
  if (!skip(at, "<c")) {
    return start;
  }
  const std::string_view reference = skip(at, " r=\"") ? takeQuoted(at) : std::string_view();
  const std::string_view style = skip(at, " s=\"") ? takeQuoted(at) : std::string_view();
  Stored stored = Stored::Number;
  if (skip(at, " t=\"s\"")) {
    stored = Stored::SharedString;
  } else if (skip(at, " t=\"b\"")) {
    stored = Stored::Boolean;
  } else {
    skip(at, " t=\"n\"");
  }
  if (skip(at, "/>")) {
    moveTo(reference);
    return at;
  }
  if (!skip(at, "><v>")) {
    return start;
  }
  const std::string_view value = takeNumeral(at);
  if (value.empty() || !skip(at, "</v></c>")) {
    return start;
  }
  moveTo(reference);
  handOn(stored, value, readIndex(style).value_or(0));
  return at;
}

void SheetParser::open(const XmlTag& tag) {
  if (!isInData_) {
    isInData_ = tag.name == "sheetData";
  } else if (tag.name == "c") {
    openCell(tag);
  } else if (tag.name == "row") {
    if (isInCell_) {
      failAsDamaged("a row starts inside a cell");
    }
    row_ = tag.number("r").value_or(row_ + 1);
    column_ = 0;
  } else if (isInCell_ && tag.name == "v") {
    hasValue_ = true;
    capture(value_);
  } else if (isInCell_ && richText_.opensValue(tag.name)) {
    hasValue_ = true;
    capture(inlineText_);
  } else if (tag.name == "f") {
    hasFormula_ = true;
  }
}

void SheetParser::close(std::string_view name) {
  richText_.close(name);
  if (isInCell_ && name == "c") {
    closeCell();
  } else if (name == "sheetData") {
    isInData_ = false;
  }
}

void SheetParser::openCell(const XmlTag& tag) {
  moveTo(tag.find("r").value_or(""));
  style_ = tag.number("s").value_or(0);
  const std::string_view type = tag.find("t").value_or("n");
  if (type == "n" || type.empty()) {
    stored_ = Stored::Number;
  } else if (type == "s") {
    stored_ = Stored::SharedString;
  } else if (type == "b") {
    stored_ = Stored::Boolean;
  } else if (type == "e") {
    stored_ = Stored::Error;
  } else {
    stored_ = type == "d" ? Stored::IsoDate : Stored::Text;
  }
  isInCell_ = true;
  hasFormula_ = false;
  hasValue_ = false;
  value_.clear();
  inlineText_.clear();
}

void SheetParser::closeCell() {
  isInCell_ = false;
  if (!inlineText_.empty() || (stored_ == Stored::Text && hasValue_)) {
    std::string& text = inlineText_.empty() ? value_ : inlineText_;
    replaceCharacterEscapes(text);
    handOn(Holds::Text, text);
    return;
  }
  const size_t size = value_.size();
  value_.append(kCellPadding, ' ');
  if (const std::string_view value = trimmed({value_.data(), size}); !value.empty()) {
    handOn(stored_, value, style_);
  } else if (hasFormula_) {
    handOn(Holds::NoResult, "");
  }
}

void SheetParser::moveTo(std::string_view reference) {
  constexpr uint32_t kLetters = 26;
  uint32_t column = 0;
  size_t at = 0;
  for (; at < reference.size() && !isDigit(reference[at]) && column <= kMaxColumns; ++at) {
    if (isAsciiLetter(reference[at])) {
      column = (column * kLetters) + (lowerAscii(reference[at]) - 'a' + 1);
    }
  }
  column_ = column > 0 ? column : column_ + 1;
  row_ = at < reference.size() ? readIndex(reference.substr(at)).value_or(0) : row_;
  if (row_ == 0 || column_ > kMaxColumns) {
    failAsDamaged("it has a cell at a place that no sheet has");
  }
}

void SheetParser::handOn(Stored stored, std::string_view value, uint32_t style) {
  if (stored == Stored::SharedString) {
    const size_t index = readIndex(value).value_or(UINT32_MAX);
    if (index >= strings_.size()) {
      failAsDamaged(fill("a cell in row {} refers to a text that it lacks", row_));
    }
    handOn(Holds::Text, strings_[index]);
  } else if (stored == Stored::Boolean) {
    handOn(Holds::Text, value == "0" || equalsIgnoringCase(value, "false") ? "FALSE" : "TRUE");
  } else if (stored == Stored::Error) {
    handOn(Holds::Error, value);
  } else {
    const NumberFormat& format = styles_.formatOf(style);
    const ShownValue shown = stored == Stored::IsoDate ? formatter_.showIsoDate(value, format)
                                                       : formatter_.showNumber(value, format);
    handOn(shown.isFraction ? Holds::Fraction : Holds::Text, shown.text);
  }
}

void SheetParser::handOn(Holds holds, std::string_view text) {
  if ((!text.empty() || holds == Holds::NoResult) &&
      !sink_.takeCell({row_, column_ - 1, holds, text})) {
    satisfy();
  }
}

}  // namespace typepivot
