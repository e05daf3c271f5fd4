// The shortcut for text, which is written as it is, or between quotes.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "convert/block.hpp"
#include "convert/fragment.hpp"
#include "convert/shortcut.hpp"
#include "value/cell.hpp"
#include "value/words.hpp"

namespace typepivot {

/// What holds for all text of a batch.
struct TextStyle {
  /// The word for NULL.
  std::string_view null;
  /// Whether a quoted cell can go between the output's quotes as it is.
  bool keepsQuotedText = false;
  /// Whether a quoted cell may still hold a doubled quote of another kind.
  bool hasOtherQuotes = false;
  /// Whether a backslash between quotes has an escape.
  bool escapesBackslash = false;
};

/// Whether the text has a control character, a quote, `first` or `second`.
inline bool hasSpecial(std::string_view text, char first, char second) {
  for (size_t at = 0; at < text.size(); at += kBlockBytes) {
    if (const uint32_t specials = specialBits(simd::load<Block>(&text[at]), '"', first, second)) {
      return at + std::countr_zero(specials) < text.size();
    }
  }
  return false;
}

/// Tests for the commonest text: what needs no quotes in CSV and no escape in JSON, and is not
/// `NULL`. Its masks are members, because V8 would make constants anew for each cell.
class PlainText {
 public:
  PlainText(const Shortcut& shortcut, char quote) : maxBytes_(shortcut.maxBytes), quote_(quote) {}

  [[gnu::always_inline]] bool operator()(std::string_view text) const {
    static_assert(kBareNull.size() == sizeof(uint32_t));
    const uint32_t unlikeNull =
        (simd::load<uint32_t>(text.data()) ^ simd::load<uint32_t>(kBareNull.data())) |
        (text.size() ^ kBareNull.size());
    if (text.size() > maxBytes_ || unlikeNull == 0 || text.front() == ' ' ||
        text.front() == quote_ || text.back() == ' ') [[unlikely]] {
      return false;
    }
    return hasNoSpecial(text);
  }

  /// For a cell with its quotes: whether CSV would have it between quotes too.
  [[gnu::always_inline]] bool needsItsQuotes(std::string_view written) const {
    const std::string_view text(written.data() + 1, written.size() - 2);
    return text.size() <= maxBytes_ && written[1] != '\\' && !hasNoSpecial(text);
  }

 private:
  [[gnu::always_inline]] bool hasNoSpecial(std::string_view text) const {
    // Two blocks at a time, so that the loop's end is seldom guessed wrong.
    for (;; text.remove_prefix(2 * kBlockBytes)) {
      const uint32_t specials =
          specialsAt(text.data()) | (specialsAt(text.data() + kBlockBytes) << kBlockBytes);
      if (std::cmp_less_equal(text.size(), std::countr_zero(specials))) [[likely]] {
        return true;
      }
      if (specials != 0) {
        return false;
      }
    }
  }

  [[gnu::always_inline]] uint32_t specialsAt(const char* text) const {
    const auto block = simd::load<Block>(text);
    return simd::bitsOf(((block ^ flip_) < pastQuote_) | (block == backslash_) | (block == comma_));
  }

  /// Flipping these bits puts the quote next to the control characters, at the bottom of a signed
  /// byte.
  Block flip_ = simd::repeat('\x82');
  Block pastQuote_ = simd::repeat(static_cast<char>(('"' ^ 0x82) + 1));
  Block backslash_ = simd::repeat('\\');
  Block comma_ = simd::repeat(',');
  size_t maxBytes_;
  char quote_;
};

/// Whether that test is enough for a column.
inline bool takesPlainText(const Shortcut& shortcut, const TextStyle& style, bool hasQuotes) {
  const bool isNullPlain = !style.null.empty() && style.null != kBareNull && style.null[0] != '\\';
  return !(hasQuotes ? style.hasOtherQuotes : shortcut.needsQuotedCell) &&
         (shortcut.isQuoted || !isNullPlain);
}

/// For any text that is not empty.
inline Fragment textFragment(const Shortcut& shortcut, Cell cell, const TextStyle& style) {
  const std::string_view text = cell.text;
  const bool isBare = cell.origin == Origin::Bare;
  const bool mayBeNull = isBare && (shortcut.needsQuotedCell || text == "\\N" ||
                                    (shortcut.hasBareNull && unpadded(text) == kBareNull));
  if (mayBeNull || text.size() > shortcut.maxBytes || (style.hasOtherQuotes && !isBare)) {
    return {};
  }
  if (shortcut.isQuoted) {
    return hasSpecial(text, '\\', '\\') ? Fragment() : Fragment(text, true);
  }
  if (text == style.null) {
    return {};
  }
  if (text.front() != ' ' && text.back() != ' ' && !hasSpecial(text, '\\', ',')) {
    return {text, false};
  }
  const char escaped = style.escapesBackslash ? '\\' : '"';
  const bool isKept = style.keepsQuotedText && cell.origin == Origin::Quoted;
  return isKept || !hasSpecial(text, escaped, escaped) ? Fragment(text, true) : Fragment();
}

}  // namespace typepivot
