// Finds an object's members by key in a few steps. A miss only means that the slow look-up is
// needed, so keys made to collide cost no more than that.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "model/simd.hpp"

namespace typepivot {

template <class Member>
class MemberCache {
 public:
  /// The key must be padded as a cell is.
  [[gnu::always_inline]] Member* find(std::string_view key) const {
    assert(!slots_.empty());
    const Ends ends(key);
    const size_t place = ends.hash() & mask_;
    const Slot* slot = &slots_[place];
    if (!slot->holds(key, ends)) [[unlikely]] {
      slot = &slots_[place ^ 1];
      if (!slot->holds(key, ends)) {
        return nullptr;
      }
    }
    return slot->column;
  }

  /// Makes room for that many members, and may forget all. Call it before the first `find`.
  void reserve(size_t members) {
    if (mask_ <= kSlotsPerMember * members) {
      slots_.assign(std::bit_ceil(kSlotsPerMember * (members + 4)), {});
      mask_ = slots_.size() - 1;
    }
  }

  /// `name` is the column's own copy of the key.
  void add(std::string_view key, const char* name, Member* column) {
    const Ends ends(key);
    const size_t place = ends.hash() & mask_;
    slots_[slots_[place].column == nullptr ? place : place ^ 1] = {
        ends.head, ends.tail, static_cast<uint32_t>(key.size()), name, column};
  }

 private:
  static constexpr size_t kSlotsPerMember = 8;
  static constexpr size_t kWord = sizeof(uint64_t);
  static constexpr auto kFirstBytes = [] {
    std::array<uint64_t, kWord + 1> masks{};
    for (size_t size = 1; size <= kWord; ++size) {
      masks[size] = (masks[size - 1] << 8) | 0xFF;
    }
    return masks;
  }();

  /// A key's first and last eight bytes.
  struct Ends {
    [[gnu::always_inline]] explicit Ends(std::string_view key) {
      const size_t headSize = std::min(key.size(), kWord);
      head = simd::load<uint64_t>(key.data()) & kFirstBytes[headSize];
      tail = simd::load<uint64_t>(key.data() + key.size() - headSize) & kFirstBytes[headSize];
    }

    [[gnu::always_inline]] size_t hash() const {
      return ((head + std::rotl(tail, 29)) * simd::kMixer) >> 45;
    }

    uint64_t head;
    uint64_t tail;
  };

  struct Slot {
    uint64_t head = 0;
    uint64_t tail = 0;
    uint32_t size = UINT32_MAX;
    const char* name = nullptr;
    Member* column = nullptr;

    [[gnu::always_inline]] bool holds(std::string_view key, Ends ends) const {
      if (head != ends.head || tail != ends.tail || size != key.size()) {
        return false;
      }
      if (size <= 2 * kWord) [[likely]] {
        return true;
      }
      for (size_t at = kWord; at + kWord < size; at += kWord) {
        if (simd::load<uint64_t>(name + at) != simd::load<uint64_t>(key.data() + at)) {
          return false;
        }
      }
      return true;
    }
  };

  std::vector<Slot> slots_;
  size_t mask_ = 0;
};

}  // namespace typepivot
