// Text is copied sixteen bytes at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "model/simd.hpp"

namespace typepivot {

using Block = simd::Bytes;
constexpr size_t kBlockBytes = simd::kWidth;

inline Block copyBlock(char* to, const char* from) {
  const auto block = simd::load<Block>(from);
  std::memcpy(to, &block, kBlockBytes);
  return block;
}

/// Copies two blocks at a time, and at least two, as a branch on a short text's size is often
/// guessed wrong.
[[gnu::always_inline]] inline void copyBlocks(char* to, const char* from, size_t bytes) {
  copyBlock(to, from);
  copyBlock(to + kBlockBytes, from + kBlockBytes);
  for (size_t done = 2 * kBlockBytes; done < bytes; done += 2 * kBlockBytes) [[unlikely]] {
    copyBlock(to + done, from + done);
    copyBlock(to + done + kBlockBytes, from + done + kBlockBytes);
  }
}

/// A bit for each byte that is a control character, or one of these three.
[[gnu::always_inline]] inline uint32_t specialBits(Block block, char first, char second,
                                                   char third) {
  // Flipping the top bit makes a signed comparison of it, which is one instruction.
  return simd::bitsOf(((block ^ INT8_MIN) < (' ' ^ INT8_MIN)) | (block == simd::repeat(first)) |
                      (block == simd::repeat(second)) | (block == simd::repeat(third)));
}

}  // namespace typepivot
