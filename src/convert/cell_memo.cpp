// Built for speed: this file runs for each cell.
#include "convert/cell_memo.hpp"

#include <bit>

#include "convert/shortcut_copy.hpp"

namespace typepivot {
namespace {

constexpr int kPlaceBits = 12;
constexpr size_t kCellsBeforeMemo = 64;
/// In a pattern, the place of a byte that does not come from the cell.
constexpr char kNowhere = -1;

bool isKnownByPattern(const Shortcut& shortcut, Cell cell) {
  return shortcut.takesNumbers() && cell.isCsv() && cell.text.size() <= kBlockBytes;
}

}  // namespace

[[gnu::always_inline]] inline CellMemo::Key CellMemo::keyOf(const Shortcut& shortcut, size_t slot,
                                                            Cell cell) const {
  const Block size = simd::repeat(static_cast<char>(cell.text.size()));
  Block head = simd::load<Block>(cell.text.data()) & (simd::kLanes < size);
  const Block tail =
      simd::load<Block>(cell.text.data() + kBlockBytes) & (simd::kLanes + kBlockBytes < size);
  if (isKnownByPattern(shortcut, cell)) {
    head &= ~(simd::isWithin(head, '0', '9') & 0x0F);
  }
  const uint32_t form = (static_cast<uint8_t>(quote_) << 16) |
                        (static_cast<uint32_t>(cell.origin) << 8) | cell.text.size();
  return {head, tail, (uint64_t{slot + 1} << 32) | form};
}

[[gnu::always_inline]] inline size_t CellMemo::placeOf(const Key& key) {
  const auto words = simd::Longs(key.head + key.tail);
  return (((words[0] * simd::kMixer) ^ words[1] ^ key.rest) * simd::kMixer) >> (64 - kPlaceBits);
}

char* CellMemo::recall(const Shortcut& shortcut, size_t slot, Cell cell, char* to) {
  if (entries_.empty() || !isWorthAsking(slot) || cell.text.size() > kLongestText) {
    return nullptr;
  }
  const Key key = keyOf(shortcut, slot, cell);
  const Entry& entry = entries_[placeOf(key)];
  if (entry.key.rest != key.rest ||
      simd::bitsOf((entry.key.head != key.head) | (entry.key.tail != key.tail)) != 0) {
    return nullptr;
  }
  misses_[slot] -= misses_[slot] > 0 ? 1 : 0;
  if (!entry.isPattern) {
    copyBlocks(to, entry.text.data(), kLongestText);
    return to + entry.size;
  }
  // Moving a percentage's point hides a zero in front, and drops the sign of zero.
  const uint32_t places = simd::digitBits(key.head);
  const char* first = cell.text.data() + std::countr_zero(places);
  const bool isLoneDigit = first[1] == shortcut.point || std::has_single_bit(places);
  if (first[0] == '0' && (!isLoneDigit || entry.text[0] == '-')) {
    return nullptr;
  }
  // The digits are checked as those of a cell in the plain spelling would be.
  const Block digits = simd::pick(simd::load<Block>(cell.text.data()),
                                  simd::load<Block>(entry.text.data() + kBlockBytes));
  const std::array<Block, 3> plain = {digits | simd::load<Block>(entry.text.data())};
  const size_t quote = shortcut.isQuoted ? 1 : 0;
  char* end =
      copyNumber(shortcut, reinterpret_cast<const char*>(plain.data()), entry.size, to + quote);
  if (end == nullptr || quote == 0) {
    return end;
  }
  *to = *end = '"';
  return end + 1;
}

void CellMemo::remember(const Shortcut& shortcut, size_t slot, Cell cell,
                        std::string_view written) {
  if (!shortcut.isRepeatable || !isWorthAsking(slot) || isContainer(cell.origin) ||
      cell.text.size() > kLongestText || written.size() > kLongestText ||
      (entries_.empty() && ++forgotten_ < kCellsBeforeMemo)) {
    return;
  }
  ++misses_[slot];
  if (entries_.empty()) {
    entries_.resize(size_t{1} << kPlaceBits);
  }
  Entry entry{.key = keyOf(shortcut, slot, cell), .size = static_cast<uint8_t>(written.size())};
  entry.isPattern = isKnownByPattern(shortcut, cell) && simd::digitBits(entry.key.head) != 0;
  if (!entry.isPattern) {
    copyBlocks(entry.text.data(), written.data(), kLongestText);
  } else if (!learnPattern(shortcut, cell.text, written, entry)) {
    return;
  }
  entries_[placeOf(entry.key)] = entry;
}

/// Fails unless all of the text's digits were written, in order, with only a sign, a point and
/// zeros in front added. A text that starts with a zero does not show where that zero went.
bool CellMemo::learnPattern(const Shortcut& shortcut, std::string_view text,
                            std::string_view written, Entry& entry) {
  if (shortcut.isQuoted && written.starts_with('"')) {
    written = written.substr(1, written.size() - 2);
  }
  uint32_t places = simd::digitBits(entry.key.head);
  const size_t first = std::countr_zero(places);
  const std::string_view digits = text.substr(first, std::bit_width(places) - first);
  if (written.size() > kBlockBytes || digits.front() == '0' ||
      digits.find_first_of("eE") != std::string_view::npos) {
    return false;
  }
  entry.size = written.size();
  for (size_t at = written.size(); at-- > 0;) {
    const char letter = written[at];
    char place = kNowhere;
    if (isDigit(letter) && places != 0) {
      place = static_cast<char>(std::bit_width(places) - 1);
      places ^= 1U << place;
      if (text[place] != letter) {
        return false;
      }
    } else if (letter == '.' || letter == '-' || letter == '0') {
      entry.text[at] = letter == '.' ? shortcut.point : letter;
    } else {
      return false;
    }
    entry.text[kBlockBytes + at] = place;
  }
  return places == 0;
}

}  // namespace typepivot
