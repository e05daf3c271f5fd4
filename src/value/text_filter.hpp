// Spares most text the recognisers. It knows the first three bytes of each word in `words.hpp`.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "model/simd.hpp"
#include "model/text.hpp"
#include "value/words.hpp"

namespace typepivot {

/// Every date and number has a digit among its first 32 bytes. The text must be padded.
[[gnu::always_inline]] inline bool hasEarlyDigit(std::string_view text) {
  const auto digitsAt = [&](size_t at) {
    return simd::digitBits(simd::load<simd::Bytes>(text.data() + at)) << at;
  };
  const uint32_t digits = digitsAt(0) | digitsAt(simd::kWidth);
  return digits != 0 && static_cast<size_t>(std::countr_zero(digits)) < text.size();
}

/// Whether it starts with 24 hexadecimal digits, and has a letter deep among them that is no
/// exponent. A currency such as `CAD` stands at one end of its number. The text must be padded.
[[gnu::always_inline]] inline bool startsAsHash(std::string_view text) {
  constexpr size_t kShortestHash = 24;
  constexpr uint32_t kInnerBytes = 0xFFF0;
  const auto head = simd::load<simd::Bytes>(text.data());
  const auto tail = simd::load<simd::Bytes>(text.data() + kShortestHash - simd::kWidth);
  const uint32_t mayBeNumber = simd::digitBits(head) | simd::bitsOf((head | 0x20) == 'e');
  return text.size() >= kShortestHash && (simd::hexBits(head) & simd::hexBits(tail)) == 0xFFFF &&
         (~mayBeNumber & kInnerBytes) != 0;
}

/// Its tests take a padded cell that is not empty, and true proves that it has no other type.
class TextFilter {
 public:
  consteval TextFilter() {
    for (int byte = 0; byte < 256; ++byte) {
      // 0xC2 and 0xE2 begin the currency signs, the dashes and the minus sign, and 0xFF nothing.
      const bool isWide = byte > 0xC2 && byte != 0xE2 && byte != 0xFF;
      const auto letter = static_cast<char>(byte);
      const bool isText = isWide || isAsciiLetter(letter) || letter == '/' || letter == '{';
      startsText_[byte] = isText ? kStartsValue : 0;
    }
    for (const KeywordSpelling& spelling : kKeywords) {
      mark(spelling.text, kStartsValue);
    }
    markAll(kWeekdayNames, kStartsValue);
    markAll(kMonthNames, kStartsValue | kFollowsDigits);
    forEachOtherMonthName([&](std::string_view name, uint32_t /*month*/) {
      // `isSurelyCode` gives up at an accent by itself.
      if (name.find(kAccentLead) >= kKnownBytes) {
        mark(name, kFollowsDigits);
      }
    });
    markAll(kCurrencies, kStartsValue | kFollowsDigits);
    // The third byte of `R$5` is no part of the word.
    for (const std::string_view currency : kCurrencies) {
      for (char next = 0; currency.size() == 2 && next < ' '; ++next) {
        const std::array<char, kKnownBytes> start = {currency[0], currency[1], next};
        mark({start.data(), start.size()}, kStartsValue);
      }
    }
    markAll(kUnits, kFollowsDigits);
    markAll(kWordsAfterDigits, kFollowsDigits);
  }

  /// For text that starts with a word. It hardly branches, as words differ from row to row.
  [[gnu::always_inline]] bool isSurelyText(std::string_view text) const {
    const auto bytes = simd::load<uint32_t>(text.data());
    return !mayBeUuid(text) && startsAsText(bytes, slotOf(bytes, text.size())) != 0;
  }

  /// A lane for each text: its first three bytes, the byte where a UUID has a dash, and its size.
  struct FourTexts {
    simd::Words starts;
    simd::Words atUuidDash;
    simd::Words sizes;
  };

  /// `isSurelyText` for each lane.
  [[gnu::always_inline]] simd::Ints areSurelyText(const FourTexts& texts) const {
    const auto sizes = simd::Ints(texts.sizes);
    const auto kept = simd::Words(((sizes > 1) & kKeptBits[2]) | ((sizes > 2) & kKeptBits[3]));
    const simd::Words slots = slotOf(texts.starts & (kept | kKeptBits[1]));
    simd::Ints areText{};
    for (size_t lane = 0; lane < 4; ++lane) {
      areText[lane] = startsAsText(texts.starts[lane], slots[lane]);
    }
    const simd::Ints mayBeUuids = ((texts.atUuidDash & 0xFF) == '-') & (sizes >= int{kUuidLength});
    return (areText > 0) & ~mayBeUuids;
  }

  /// For hashes, for digits and then a word, as in `1V5` and `12 High Street`, and for text that is
  /// longer than a keyword and has no digit.
  [[gnu::always_inline]] bool isSurelyCode(std::string_view text) const {
    if (startsAsHash(text)) {
      return true;
    }
    const auto bytes = simd::load<simd::Bytes>(text.data());
    const size_t digits = simd::leadingDigits(bytes);
    const size_t start = digits + (text.data()[digits] == ' ' ? 1 : 0);
    if (start >= text.size() || mayBeUuid(text)) {
      return false;
    }
    if (digits == 0) {
      return text.size() > kLongestKeyword && !isPadding(text.front()) && !isPadding(text.back()) &&
             !hasEarlyDigit(text);
    }
    const auto word = simd::load<simd::Bytes>(text.data() + start);
    const size_t letters = std::min<size_t>(
        std::countr_one(simd::bitsOf(simd::isWithin(word | 0x20, 'a', 'z'))), text.size() - start);
    const uint32_t slot = slotOf(simd::load<uint32_t>(text.data() + start), letters);
    return letters > 0 && text.data()[start + letters] != kAccentLead &&
           (words_[slot] & kFollowsDigits) == 0;
  }

 private:
  static constexpr int kSlotBits = 13;
  static constexpr size_t kKnownBytes = 3;
  /// Where a word may stand in a typed value.
  static constexpr uint8_t kStartsValue = 1;
  static constexpr uint8_t kFollowsDigits = 2;

  [[gnu::always_inline]] static bool mayBeUuid(std::string_view text) {
    return text.data()[kFirstUuidDash] == '-' && text.size() >= kUuidLength;
  }

  [[gnu::always_inline]] uint32_t startsAsText(uint32_t bytes, uint32_t slot) const {
    return startsText_[bytes & 0xFF] & ~words_[slot];
  }

  template <class Word>
  [[gnu::always_inline]] static constexpr Word slotOf(Word keptBits) {
    return (keptBits * 0x9E3779B1) >> (32 - kSlotBits);
  }

  // Five bits of each byte ignore letter case, and make a space the same as the end of the text.
  [[gnu::always_inline]] static constexpr uint32_t slotOf(uint32_t bytes, size_t size) {
    return slotOf(bytes & kKeptBits[std::min(size, kKnownBytes)]);
  }
  static constexpr std::array<uint32_t, kKnownBytes + 1> kKeptBits = {0, 0x1F, 0x1F1F, 0x1F1F1F};

  constexpr void mark(std::string_view word, uint8_t places) {
    uint32_t bytes = 0;
    for (size_t at = 0; at < kKnownBytes && at < word.size(); ++at) {
      bytes |= uint32_t{static_cast<uint8_t>(word[at])} << (8 * at);
    }
    const auto letters = std::ranges::find_if_not(word, isAsciiLetter) - word.begin();
    // Tabs may pad a short word.
    const uint32_t after = word.size() < kKnownBytes ? UINT32_MAX << (8 * word.size()) : 0;
    for (const uint32_t tabs : {0x000000, 0x000900, 0x090000, 0x090900}) {
      words_[slotOf(bytes | (tabs & after), kKnownBytes)] |= places & kStartsValue;
    }
    words_[slotOf(bytes, letters)] |= places & kFollowsDigits;
  }

  consteval void markAll(std::span<const std::string_view> words, uint8_t places) {
    for (const std::string_view word : words) {
      mark(word, places);
    }
  }

  std::array<uint8_t, 256> startsText_{};
  std::array<uint8_t, 1 << kSlotBits> words_{};
};

inline constexpr TextFilter kTextFilter;

}  // namespace typepivot
