// How a cell is matched with a pattern, and how its key is read.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "model/simd.hpp"
#include "profile/digit_lanes.hpp"
#include "profile/pattern.hpp"
#include "value/iso_date_time.hpp"

namespace typepivot {

constexpr int kPatternHashBits = 10;

struct KeyMasks {
  simd::Bytes lowBits = simd::Bytes{} + 0x0F;
  simd::Shorts pairing = simd::Shorts{} + kPairing;
};

/// Behind a branch V8 builds a constant vector anew each time, but it keeps one that it has loaded.
[[gnu::always_inline]] inline KeyMasks loadKeyMasks() {
  static constinit const volatile KeyMasks kMasks;
  return {kMasks.lowBits, kMasks.pairing};
}

/// A cell with its quotes, in one vector or two. The lanes past its end may hold anything.
template <size_t Halves>
class CellLanes {
 public:
  /// With one vector the last lane stays free, so that a size is cut to fit by a mask.
  static constexpr size_t kLongest = Halves == 1 ? simd::kWidth - 1 : kLongestPattern;

  [[gnu::always_inline]] explicit CellLanes(std::string_view written) : size_(written.size()) {
    for (size_t half = 0; half < Halves; ++half) {
      halves_[half] = simd::load<simd::Bytes>(written.data() + (half * simd::kWidth));
    }
  }

  /// The same for cells that differ only in their digits, and for either number of halves.
  [[gnu::always_inline]] size_t hash() const {
    static constexpr std::array<simd::Longs, 4> kEdge = {~simd::Longs{}, ~simd::Longs{}};
    const size_t size = Halves == 1 ? size_ & kLongest : std::min<size_t>(size_, kLongest);
    const char* inside = reinterpret_cast<const char*>(kEdge.data()) + kLongestPattern - size;
    simd::Longs shape{};
    for (size_t half = 0; half < Halves; ++half) {
      // The digits are moved to the top of a signed byte. A zero in the first two lanes is left
      // out, as `0.125` and `7.125` have different patterns.
      const auto moved = simd::Bytes(simd::UnsignedBytes(halves_[half]) + (INT8_MAX - '9'));
      const simd::Bytes belowDigits =
          (half == 0 ? simd::Bytes{1, 1} : simd::Bytes{}) + (INT8_MAX - 10);
      shape += simd::Longs((halves_[half] | (moved > belowDigits)) &
                           simd::load<simd::Bytes>(inside + (half * simd::kWidth)));
    }
    constexpr int kTurn = 29;
    return ((shape[0] + std::rotl(shape[1], kTurn)) * simd::kMixer) >> (64 - kPatternHashBits);
  }

  [[gnu::always_inline]] bool matches(const Pattern& pattern) const {
    simd::Bytes flaws{};
    for (size_t half = 0; half < Halves; ++half) {
      const Pattern::Half& allowed = pattern.halves[half];
      const auto above = simd::UnsignedBytes(halves_[half]) - simd::UnsignedBytes(allowed.low);
      flaws |= excess(simd::Bytes(above), allowed.spread);
    }
    return pattern.size == size_ && !simd::isAny(flaws);
  }

  /// The first pattern of a chain that the cell matches, or null. The chain must not start with a
  /// pattern that is too long for these lanes.
  [[gnu::always_inline]] Pattern* findFrom(Pattern* pattern) const {
    while (!matches(*pattern)) [[unlikely]] {
      if (pattern->next == 0 || size_ > kLongest) {
        return nullptr;
      }
      pattern += pattern->next;
    }
    return pattern;
  }

  [[gnu::always_inline]] uint64_t key(const Pattern& pattern, const KeyMasks& masks) const {
    simd::Bytes digits{};
    for (size_t half = 0; half < Halves; ++half) {
      digits |= simd::pick(halves_[half], pattern.halves[half].keyPlaces);
    }
    return pairsOf(digits, masks);
  }

  [[gnu::always_inline]] uint64_t tailKey(const Pattern& pattern, const KeyMasks& masks) const {
    return Halves == 1 ? 0 : pairsOf(simd::pick(halves_.back(), pattern.tailPlaces), masks);
  }

 private:
  [[gnu::always_inline]] static uint64_t pairsOf(simd::Bytes digits, const KeyMasks& masks) {
    return simd::narrowed(joinPairs(digits & masks.lowBits, masks.pairing));
  }

  uint32_t size_;
  std::array<simd::Bytes, Halves> halves_;
};

/// The parts of a date that matches a pattern. Its key sorts as time does.
class DateKey {
 public:
  static constexpr uint32_t kAsWritten = 1;
  static constexpr uint32_t kSwapped = 2;

  [[gnu::always_inline]] DateKey(uint64_t key, const Pattern& pattern)
      : key_(key | pattern.fixedParts) {
    // No part is above 99, so each sum stays in its byte, and its top bit tells how they compare.
    isInRange_ = ((~(key + pattern.belowLeast) | (key + pattern.aboveMost)) & kTopBits) == 0;
    if (pattern.isTwelveHour) {
      constexpr uint64_t kNoon = 12;
      key_ -= byteOf(key_, kHour) == kNoon ? kNoon << (8 * kHour) : 0;
    }
  }

  /// Dates of one pattern that have the same variant also have the same traits. It is 0 for one
  /// that is left to the recogniser, such as a leap day.
  [[gnu::always_inline]] uint32_t variant(Pattern::Kind kind) const {
    if (!isInRange_) [[unlikely]] {
      return 0;
    }
    const uint32_t month = byteOf(key_, kMonth);
    const uint32_t day = byteOf(key_, kDay);
    const uint32_t asWritten = isInEveryYear(month, day) ? kAsWritten : 0;
    if (kind == Pattern::Kind::Date) {
      return asWritten;
    }
    // The third bit marks a season, or a date that both orders read alike.
    constexpr int kAlikeBit = 2;
    if (kind == Pattern::Kind::Month) {
      return asWritten | ((byteOf(key_, kYear) + 1 == month ? asWritten : 0) << kAlikeBit);
    }
    return asWritten | (isInEveryYear(day, month) ? kSwapped : 0) |
           ((day == month ? asWritten : 0) << kAlikeBit);
  }

  [[gnu::always_inline]] uint64_t asWritten() const { return key_; }
  [[gnu::always_inline]] uint64_t swapped() const {
    const uint64_t difference = (key_ ^ (key_ >> 8)) & (uint64_t{0xFF} << (8 * kDay));
    return key_ ^ difference ^ (difference << 8);
  }

 private:
  static constexpr uint64_t kTopBits = 0x8080808080808080;

  uint64_t key_;
  bool isInRange_;
};

}  // namespace typepivot
