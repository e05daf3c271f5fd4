// Digits that stand in the lanes of a vector, as values from 0 to 9.
#pragma once

#include <cstdint>

#include "model/simd.hpp"

namespace typepivot {

constexpr uint16_t kPairing = (10 << 8) + 1;

/// The number that each two digits make. A loop may bring the factor in a register.
[[gnu::always_inline]] inline simd::Shorts joinPairs(simd::Bytes digits,
                                                     simd::Shorts pairing = simd::Shorts{} +
                                                                            kPairing) {
  return (simd::Shorts(digits) * pairing) >> 8;
}

/// How far each byte is above the other's, or 0.
[[gnu::always_inline]] inline simd::Bytes excess(simd::Bytes bytes, simd::Bytes most) {
  using simd::UnsignedBytes;
  return simd::Bytes(__builtin_elementwise_sub_sat(UnsignedBytes(bytes), UnsignedBytes(most)));
}

}  // namespace typepivot
