// Small text helpers for messages and names.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace typepivot {

constexpr std::string_view kHexDigits = "0123456789abcdef";
/// The most bytes that UTF-8 takes for one character.
constexpr int kLongestCharacter = 4;

/// One argument of `fill`: text or a whole number.
struct Piece {
  Piece(const char* value) : text(value) {}
  Piece(std::string_view value) : text(value) {}
  Piece(const std::string& value) : text(value) {}
  Piece(std::integral auto value) : number(static_cast<int64_t>(value)), isNumber(true) {}

  std::string_view text;
  int64_t number = 0;
  bool isNumber = false;
};

std::string fillPieces(std::string_view pattern, std::initializer_list<Piece> pieces);

/// Replaces each `{}` in turn. `std::format` would add a third to the size of the wasm.
std::string fill(std::string_view pattern, const auto&... pieces) {
  return fillPieces(pattern, {Piece(pieces)...});
}

void appendHex(std::string& out, uint8_t byte);

/// Users' text for a message: in quotes, cut short, with control characters spelled out.
std::string shown(std::string_view text);

/// "1 row", "2 rows".
std::string counted(uint64_t count, std::string_view noun);

std::string joined(std::span<const std::string> parts, std::string_view separator);
std::string joined(std::span<const std::string_view> parts, std::string_view separator);

constexpr bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr char lowerAscii(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + ('a' - 'A')) : letter;
}
constexpr bool isAsciiLetter(char letter) {
  return lowerAscii(letter) >= 'a' && lowerAscii(letter) <= 'z';
}
constexpr bool isContinuationByte(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

std::string lowerAscii(std::string_view text);
std::string upperAscii(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);

/// Removes `text` up to and with `closer`, or else all of it, and returns what came before that.
/// `closer` is a character, or a string of those that may close.
constexpr std::string_view takeUpTo(auto closer, std::string_view& text) {
  const std::string_view inside = text.substr(0, text.find_first_of(closer));
  text.remove_prefix(inside.size() + (inside.size() < text.size() ? 1 : 0));
  return inside;
}

/// Whether `word` is one of the words that single spaces separate in `list`.
bool hasWord(std::string_view list, std::string_view word);

/// Without spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

/// The number of code points in UTF-8 text.
size_t characterCount(std::string_view text);

/// At most `bytes` bytes of UTF-8 text, never ending inside a character.
std::string_view cutAtCharacter(std::string_view text, size_t bytes);

/// The candidate that `word` is most likely a misspelling of.
std::optional<std::string_view> nearestName(std::string_view word,
                                            std::span<const std::string_view> candidates);

/// "Did you mean ...?", or else the list of candidates.
std::string suggestName(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace typepivot
