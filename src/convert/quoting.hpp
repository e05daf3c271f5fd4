// Text in the quoting of CSV, JSON and the literals of arrays and structs.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "convert/load_format.hpp"
#include "convert/output.hpp"

namespace typepivot {

class Quoting {
 public:
  /// Quotes are doubled.
  static Quoting csv();
  /// The same, with the loader's own escapes.
  static Quoting csv(const LoadFormat& format);
  static Quoting json();
  /// A backslash goes before a quote or a backslash.
  static Quoting backslashed(char quote);

  void write(std::string_view text, Output& out) const;

 private:
  /// What is written for a byte. It is copied as one word.
  struct Replacement {
    std::array<char, 7> text;
    uint8_t size;
  };

  explicit Quoting(char quote) : quote_(quote) {}

  void replace(char byte, std::string_view text);

  /// Whether the text's first line is the loader's marker, and another line follows.
  bool startsWithEndOfData(std::string_view text) const;

  char quote_;
  std::string endOfData_;
  /// Only control characters, the quote and the backslash have one.
  std::array<Replacement, '\\' + 1> replacements_{};
};

/// Whether some loader would misread this text in a CSV cell without quotes.
bool needsCsvQuotes(std::string_view text);

}  // namespace typepivot
