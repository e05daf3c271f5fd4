#include "convert/boolean_words.hpp"

#include <cstring>

#include "value/words.hpp"

namespace typepivot {

BooleanWords::BooleanWords(const LoadFormat& format) {
  const bool isCsv = format.output == OutputFormat::Csv;
  words_[0].put(isCsv ? format.booleans[0] : "true");
  words_[1].put(isCsv ? format.booleans[1] : "false");
  for (const auto& [text, keyword] : kKeywords) {
    const bool matchesAnyCase = !text.empty() && text[0] >= 'a';
    if (isBoolean(keyword) && matchesAnyCase && text.size() < sizeof(uint64_t)) {
      uint64_t letters = 0;
      std::memcpy(&letters, text.data(), text.size());
      const uint64_t key = keyOf(letters, text.size());
      entries_[placeOf(key)] = {key, {words_[isTrue(keyword) ? 0 : 1].text(), false}};
    }
  }
}

}  // namespace typepivot
