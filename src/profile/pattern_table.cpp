// The part of `PatternSieve` that learns.
#include <algorithm>

#include "profile/pattern_match.hpp"
#include "profile/pattern_sieve.hpp"

namespace typepivot {
namespace {

/// A longer chain would cost a cell more than recognising it does.
constexpr size_t kLongestChain = 12;
/// After this many, the column has moved on from the patterns that fill the table.
constexpr uint32_t kMostRefusals = 256;

/// Whether each cell that matches `narrow` matches `wide`.
bool includes(const Pattern& wide, const Pattern& narrow) {
  simd::Bytes flaws{};
  for (size_t half = 0; half < wide.halves.size(); ++half) {
    using simd::UnsignedBytes;
    const Pattern::Half& outer = wide.halves[half];
    const Pattern::Half& inner = narrow.halves[half];
    const auto mostOf = [](const Pattern::Half& allowed) {
      return simd::Bytes(UnsignedBytes(allowed.low) + UnsignedBytes(allowed.spread));
    };
    flaws |= excess(outer.low, inner.low) | excess(mostOf(inner), mostOf(outer));
  }
  return wide.size == narrow.size && !simd::isAny(flaws);
}

}  // namespace

[[gnu::noinline]] bool PatternSieve::learn(std::string_view written, const Cell& cell,
                                           const CellProfiler& profiler, const Evidence& evidence,
                                           size_t mostPatterns) {
  // The first cells of each form are kept as samples, so they must not be sifted.
  if (written.size() > kLongestPattern || !evidence.hasSamplesOf(profiler.counts().forms)) {
    return false;
  }
  if (isEmpty() || refusals_ > kMostRefusals) {
    chains_.assign(1 << kPatternHashBits, 0);
    patterns_.assign(1, {});
    tallies_.assign(1, {});
    refusals_ = 0;
  }
  const CellLanes<2> lanes(written);
  Pattern* pattern = find(written);
  const bool isNew = pattern == nullptr;
  if (isNew) {
    pattern = insert(patternOf(written, cell, profiler, evidence), lanes.hash(), mostPatterns);
  }
  if (pattern == nullptr) {
    return true;
  }
  hasLongPatterns_ = hasLongPatterns_ || written.size() > CellLanes<1>::kLongest;
  hasDates_ = hasDates_ || pattern->isDate();
  if (!pattern->isDate()) {
    pattern->tallies[0] = isNew ? tallyOf(profiler.counts()) : pattern->tallies[0];
    return isNew;
  }
  const uint32_t variant = DateKey(lanes.key(*pattern, {}), *pattern).variant(pattern->kind);
  if (variant != 0 && pattern->tallies[variant] == 0) {
    pattern->tallies[variant] = tallyOf(profiler.counts());
  }
  return isNew;
}

Pattern* PatternSieve::insert(const Pattern& pattern, size_t hash, size_t mostPatterns) {
  size_t place = chains_[hash];
  for (size_t length = 1; place != 0; place += patterns_[place].next, ++length) {
    Pattern& known = patterns_[place];
    const uint8_t next = known.next;
    if (includes(pattern, known) && pattern.isDate() == known.isDate()) {
      known = pattern;
      known.next = next;
      return &known;
    }
    if (length == kLongestChain) {
      return nullptr;
    }
    if (next == 0) {
      break;
    }
  }
  if (patterns_.size() > mostPatterns) {
    ++refusals_;
    return nullptr;
  }
  (place == 0 ? chains_[hash] : patterns_[place].next) = patterns_.size() - place;
  return &patterns_.emplace_back(pattern);
}

uint16_t PatternSieve::tallyOf(const CellCounts& counts) {
  const size_t place = std::ranges::find(tallies_, counts, &Tally::counts) - tallies_.begin();
  if (place == tallies_.size()) {
    tallies_.push_back({counts});
  }
  return place;
}

}  // namespace typepivot
