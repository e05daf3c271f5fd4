// Built for speed: this file runs for each cell.
#include "convert/quoting.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>

#include "convert/block.hpp"
#include "model/json_escape.hpp"

namespace typepivot {

[[clang::minsize]] void Quoting::replace(char byte, std::string_view text) {
  Replacement& replacement = replacements_[static_cast<uint8_t>(byte)];
  assert(text.size() <= replacement.text.size());
  replacement.size = text.copy(replacement.text.data(), replacement.text.size());
}

[[clang::minsize]] Quoting Quoting::csv() {
  Quoting quoting('"');
  quoting.replace('"', R"("")");
  return quoting;
}

[[clang::minsize]] Quoting Quoting::csv(const LoadFormat& format) {
  Quoting quoting = csv();
  for (const auto& [character, replacement] : format.escapes) {
    quoting.replace(character, replacement);
  }
  if (!format.endOfData.empty() && quoting.replacements_['\n'].size == 0) {
    quoting.endOfData_ = format.endOfData;
    quoting.replace('\n', "\n");
  }
  return quoting;
}

[[clang::minsize]] Quoting Quoting::backslashed(char quote) {
  Quoting quoting(quote);
  quoting.replace(quote, std::string{'\\', quote});
  quoting.replace('\\', R"(\\)");
  return quoting;
}

[[clang::minsize]] Quoting Quoting::json() {
  Quoting quoting('"');
  for (size_t byte = 0; byte < quoting.replacements_.size(); ++byte) {
    if (needsJsonEscape(static_cast<char>(byte))) {
      std::string escape;
      appendJsonEscape(escape, static_cast<char>(byte));
      quoting.replace(static_cast<char>(byte), escape);
    }
  }
  return quoting;
}

void Quoting::write(std::string_view text, Output& out) const {
  char* to = out.room(text.size() + 2);
  *to++ = quote_;
  size_t index = 0;
  while (index < text.size()) {
    if (text.size() - index >= kBlockBytes) {
      const uint32_t special = specialBits(copyBlock(to, &text[index]), '\\', quote_, quote_);
      const size_t plain = std::countr_zero(special | (1U << kBlockBytes));
      to += plain;
      index += plain;
      if (plain == kBlockBytes) {
        continue;
      }
    }
    const auto byte = static_cast<uint8_t>(text[index++]);
    if (byte >= replacements_.size() || replacements_[byte].size == 0) {
      *to++ = static_cast<char>(byte);
    } else {
      std::memcpy(to, &replacements_[byte], sizeof(Replacement));
      to += replacements_[byte].size;
      out.keepUpTo(to);
      if (byte == '\n' && startsWithEndOfData(text.substr(index))) {
        // The quotes close before the marker and open again after it. The loader joins the pieces
        // into one cell, and its client sees no line that is the marker alone.
        out.put(quote_);
        out.put(endOfData_);
        out.put(quote_);
        index += endOfData_.size();
      }
      to = out.room(text.size() - index + 1);
    }
  }
  *to++ = quote_;
  out.keepUpTo(to);
}

bool Quoting::startsWithEndOfData(std::string_view text) const {
  return !endOfData_.empty() && text.size() > endOfData_.size() && text.starts_with(endOfData_) &&
         (text[endOfData_.size()] == '\n' || text[endOfData_.size()] == '\r');
}

bool needsCsvQuotes(std::string_view text) {
  return text.empty() || text.front() == ' ' || text.back() == ' ' ||
         std::ranges::any_of(text, [](char letter) {
           return static_cast<uint8_t>(letter) < ' ' || letter == ',' || letter == '"' ||
                  letter == '\\';
         });
}

}  // namespace typepivot
