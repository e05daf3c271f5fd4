// Built for speed: this file runs for each cell.
// One loop guesses each cell's pattern by its hash, and another checks the guesses. As one they
// would be a chain of steps so long that the processor could overlap few cells.
#include "profile/pattern_sieve.hpp"

#include <span>
#include <utility>

#include "profile/pattern_match.hpp"
#include "value/number.hpp"

namespace typepivot {
namespace {

/// Each cell's likely pattern. With a step of 0, all have the same.
struct Guesses {
  Pattern* const* first;
  size_t step;
};

template <size_t Halves>
[[gnu::noinline]] Guesses guess(const CellList& given, const uint8_t* chains, Pattern* patterns,
                                Pattern** first) {
  const CellList cells = given;
  Pattern** next = first;
  for (const CellBounds cell : cells) {
    const std::string_view written = cells.text(cell);
    const size_t place = chains[CellLanes<Halves>(written).hash()];
    *next++ = patterns + (Halves == 2 || written.size() <= CellLanes<1>::kLongest ? place : 0);
  }
  return {first, 1};
}

/// The number that a key's pairs of digits make.
[[gnu::always_inline]] inline uint64_t valueOf(uint64_t key) {
  constexpr uint64_t kLowBytes = 0x00FF00FF00FF00FF;
  constexpr uint64_t kLowShorts = 0x0000FFFF0000FFFF;
  key -= ((key >> 8) & kLowBytes) * ((1 << 8) - 100);
  key -= ((key >> 16) & kLowShorts) * ((1 << 16) - 10'000);
  return key - ((key >> 32) * ((uint64_t{1} << 32) - 100'000'000));
}

/// Makes a cell an end of the span if it lies outside. With `isOut` all ones, it never does.
template <bool HasTail>
[[gnu::always_inline]] inline void widen(Pattern::Span& span, uint64_t key, uint64_t tailKey,
                                         CellBounds cell, uint64_t isOut = 0) {
  const auto move = [&](Pattern::End& end) {
    end.key = key;
    end.cell = cell;
    if constexpr (HasTail) {
      end.tailKey = tailKey;
    }
  };
  if ((key | isOut) < span.least.key + (HasTail && tailKey < span.least.tailKey ? 1 : 0))
      [[unlikely]] {
    move(span.least);
  }
  if ((key & ~isOut) + (HasTail && tailKey > span.greatest.tailKey ? 1 : 0) > span.greatest.key)
      [[unlikely]] {
    move(span.greatest);
  }
}

[[gnu::always_inline]] inline bool takeDate(uint64_t key, CellBounds cell, Pattern& pattern) {
  const DateKey date(key, pattern);
  const uint32_t variant = date.variant(pattern.kind);
  if (pattern.tallies[variant] == 0) [[unlikely]] {
    return false;
  }
  ++pattern.cells[variant];
  if (pattern.kind != Pattern::Kind::EitherOrder) {
    widen<false>(pattern.spans[0], date.asWritten(), 0, cell);
    return true;
  }
  const auto lacks = [&](uint32_t order) { return uint64_t{(variant / order) % 2} - 1; };
  widen<false>(pattern.spans[0], date.asWritten(), 0, cell, lacks(DateKey::kAsWritten));
  widen<false>(pattern.spans[1], date.swapped(), 0, cell, lacks(DateKey::kSwapped));
  return true;
}

/// A number that a double would round is recognised after all. Its column then knows that, and the
/// pattern needs no more checks.
[[gnu::noinline]] void checkLongNumbers(PatternRoom::LongNumber* end, PatternRoom& room) {
  const std::span numbers(room.longNumbers.data(), end);
  for (PatternRoom::LongNumber& number : numbers) {
    number.key = (valueOf(number.key) * number.pattern->tailScale) + valueOf(number.tailKey);
  }
  for (const PatternRoom::LongNumber& number : numbers) {
    Pattern& pattern = *number.pattern;
    if (pattern.kind == Pattern::Kind::LongNumber &&
        !survivesFloat(number.key, pattern.power, 64)) {
      pattern.kind = Pattern::Kind::Plain;
      room.extremes.push_back(number.cell);
    }
  }
}

template <size_t Halves, bool MayBeDate>
[[gnu::noinline]] CellList take(const CellList& given, Guesses guesses, PatternRoom& room) {
  const CellList cells = given;
  Pattern* const* guessed = guesses.first;
  const size_t guessStep = guesses.step;
  CellBounds* left = cells.room;
  const KeyMasks masks = loadKeyMasks();
  PatternRoom::LongNumber* longNumber = room.longNumbers.data();
  for (const CellBounds cell : cells) {
    const CellLanes<Halves> lanes(cells.text(cell));
    Pattern* pattern = lanes.findFrom(*guessed);
    guessed += guessStep;
    if (pattern == nullptr) [[unlikely]] {
      *left++ = cell;
      continue;
    }
    const uint64_t key = lanes.key(*pattern, masks);
    if (MayBeDate && pattern->isDate()) {
      if (!takeDate(key, cell, *pattern)) [[unlikely]] {
        *left++ = cell;
      }
      continue;
    }
    const uint64_t tailKey = lanes.tailKey(*pattern, masks);
    if (Halves == 2 && pattern->kind == Pattern::Kind::LongNumber) {
      *longNumber++ = {key, tailKey, cell, pattern};
    }
    ++pattern->cells[0];
    widen<Halves == 2>(pattern->spans[0], key, tailKey, cell);
  }
  if constexpr (Halves == 2) {
    checkLongNumbers(longNumber, room);
  }
  return cells.packed(left);
}

template <size_t Halves>
CellList take(const CellList& cells, Guesses guesses, bool hasDates, PatternRoom& room) {
  return hasDates ? take<Halves, true>(cells, guesses, room)
                  : take<Halves, false>(cells, guesses, room);
}

}  // namespace

[[gnu::noinline]] Pattern* PatternSieve::find(std::string_view written) {
  const CellLanes<2> lanes(written);
  return lanes.findFrom(&patterns_[chains_[lanes.hash()]]);
}

CellList PatternSieve::siftAlike(const CellList& cells, PatternRoom& room) {
  Pattern* pattern = find(cells.text(*cells.begin()));
  if (pattern == nullptr) {
    return cells;
  }
  return pattern->size <= CellLanes<1>::kLongest ? take<1>(cells, {&pattern, 0}, hasDates_, room)
                                                 : take<2>(cells, {&pattern, 0}, hasDates_, room);
}

CellList PatternSieve::siftShort(const CellList& cells, PatternRoom& room) {
  return take<1>(cells, guess<1>(cells, chains_.data(), patterns_.data(), room.guesses.data()),
                 hasDates_, room);
}

CellList PatternSieve::siftLong(const CellList& cells, PatternRoom& room) {
  return take<2>(cells, guess<2>(cells, chains_.data(), patterns_.data(), room.guesses.data()),
                 hasDates_, room);
}

[[gnu::noinline]] void PatternSieve::settle(Evidence& evidence, PatternRoom& room) {
  const auto takeEnds = [&](Pattern::Span& span) {
    for (Pattern::End* end : {&span.least, &span.greatest}) {
      if (end->isNew()) [[unlikely]] {
        room.extremes.push_back(std::exchange(end->cell, {}));
      }
    }
  };
  for (Pattern& pattern : patterns_) {
    const bool isDate = pattern.isDate();
    for (size_t variant = 0; variant < (isDate ? Pattern::kVariants : 1); ++variant) {
      tallies_[pattern.tallies[variant]].cells += std::exchange(pattern.cells[variant], 0);
    }
    for (size_t order = 0; order < (isDate ? 2 : 1); ++order) {
      takeEnds(pattern.spans[order]);
    }
  }
  for (Tally& tally : tallies_) {
    const uint32_t cells = std::exchange(tally.cells, 0);
    for (const Form form : tally.counts.forms) {
      evidence.add(form, cells);
    }
    evidence.quoted += tally.counts.isQuoted ? cells : 0;
    if (tally.counts.nullWord) {
      evidence.nullWords[*tally.counts.nullWord].count += cells;
    }
  }
}

}  // namespace typepivot
