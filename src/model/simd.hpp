// The few SIMD operations that reading needs, in Clang's portable vector types. The same code
// builds for wasm and for the sanitized native tests.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace typepivot::simd {

constexpr size_t kWidth = 16;
using Bytes = int8_t __attribute__((vector_size(kWidth)));
using UnsignedBytes = uint8_t __attribute__((vector_size(kWidth)));
using Shorts = uint16_t __attribute__((vector_size(kWidth)));
using Ints = int32_t __attribute__((vector_size(kWidth)));
using Words = uint32_t __attribute__((vector_size(kWidth)));
using Longs = uint64_t __attribute__((vector_size(kWidth)));

constexpr Bytes kLanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/// A product with this has all of a word's bits in its top ones, so it serves as a hash.
constexpr uint64_t kMixer = 0x9E3779B97F4A7C15;

template <class Word>
[[gnu::always_inline]] inline Word load(const char* from) {
  Word word;
  std::memcpy(&word, from, sizeof word);
  return word;
}

[[gnu::always_inline]] inline Bytes repeat(char byte) {
  return Bytes{} + static_cast<int8_t>(byte);
}

/// The top bit of each lane. From the portable form, LLVM makes several wasm instructions.
[[gnu::always_inline]] inline uint32_t bitsOf(Bytes lanes) {
#ifdef __wasm_simd128__
  return __builtin_wasm_bitmask_i8x16(lanes);
#else
  using Flags = bool __attribute__((ext_vector_type(kWidth)));
  return std::bit_cast<uint16_t>(__builtin_convertvector(lanes < 0, Flags));
#endif
}

[[gnu::always_inline]] inline uint32_t bitsOfFour(Ints lanes) {
#ifdef __wasm_simd128__
  return __builtin_wasm_bitmask_i32x4(lanes);
#else
  using Flags = bool __attribute__((ext_vector_type(4)));
  return std::bit_cast<uint8_t>(__builtin_convertvector(lanes < 0, Flags)) & 0xF;
#endif
}

/// Whether any bit is set.
[[gnu::always_inline]] inline bool isAny(Bytes lanes) {
#ifdef __wasm_simd128__
  return __builtin_wasm_any_true_v128(lanes) != 0;
#else
  return bitsOf(lanes != 0) != 0;
#endif
}

/// The bytes at `places`, and zero for a place that is no lane.
[[gnu::always_inline]] inline Bytes pick(Bytes bytes, Bytes places) {
#ifdef __wasm_simd128__
  return __builtin_wasm_swizzle_i8x16(bytes, places);
#else
  Bytes picked{};
  for (size_t lane = 0; lane < kWidth; ++lane) {
    picked[lane] = static_cast<uint8_t>(places[lane]) < kWidth ? bytes[places[lane]] : 0;
  }
  return picked;
#endif
}

/// Eight lanes that are each below 256, as the bytes of one word.
[[gnu::always_inline]] inline uint64_t narrowed(Shorts lanes) {
#ifdef __wasm_simd128__
  using Signed = int16_t __attribute__((vector_size(kWidth)));
  return Longs(__builtin_wasm_narrow_u_i8x16_i16x8(Signed(lanes), Signed(lanes)))[0];
#else
  using Narrow = uint8_t __attribute__((vector_size(kWidth / 2)));
  return std::bit_cast<uint64_t>(__builtin_convertvector(lanes, Narrow));
#endif
}

/// Marks the lanes from `low` to `high`. The sum moves that range to the bottom of a signed byte.
[[gnu::always_inline]] inline Bytes isWithin(Bytes bytes, char low, char high) {
  return Bytes(UnsignedBytes(bytes) + static_cast<uint8_t>(0x80 - low)) <
         static_cast<int8_t>(0x80 + high - low + 1);
}

[[gnu::always_inline]] inline uint32_t digitBits(Bytes bytes) {
  return bitsOf(isWithin(bytes, '0', '9'));
}

[[gnu::always_inline]] inline uint32_t hexBits(Bytes bytes) {
  return bitsOf(isWithin(bytes, '0', '9') | isWithin(bytes | 0x20, 'a', 'f'));
}

[[gnu::always_inline]] inline uint32_t leadingDigits(Bytes bytes) {
  return std::countr_one(digitBits(bytes));
}

/// How many bytes pass `test`, which compares sixteen at a time.
[[gnu::always_inline]] inline size_t count(std::string_view text, auto test) {
  constexpr size_t kMostSteps = 127;
  size_t found = 0;
  size_t at = 0;
  while (at + kWidth <= text.size()) {
    Bytes sums{};
    const size_t last = std::min(text.size() - kWidth, at + ((kMostSteps - 1) * kWidth));
    for (; at <= last; at += kWidth) {
      sums -= test(load<Bytes>(text.data() + at));
    }
    using Wide = uint16_t __attribute__((vector_size(2 * kWidth)));
    found += __builtin_reduce_add(__builtin_convertvector(sums, Wide));
  }
  for (; at < text.size(); ++at) {
    found += bitsOf(test(repeat(text[at]))) & 1;
  }
  return found;
}

/// The first `byte` from `at` on, or `end`. The C library's search is not vectorised in wasm.
[[gnu::noinline]] inline const char* find(const char* at, const char* end, char byte) {
  const Bytes wanted = repeat(byte);
  const auto hitsIn = [&](size_t part) { return load<Bytes>(at + (part * kWidth)) == wanted; };
  while (static_cast<size_t>(end - at) >= 4 * kWidth &&
         bitsOf(hitsIn(0) | hitsIn(1) | hitsIn(2) | hitsIn(3)) == 0) {
    at += 4 * kWidth;
  }
  for (; static_cast<size_t>(end - at) >= kWidth; at += kWidth) {
    if (const uint32_t hits = bitsOf(hitsIn(0))) {
      return at + std::countr_zero(hits);
    }
  }
  while (at != end && *at != byte) {
    ++at;
  }
  return at;
}

}  // namespace typepivot::simd
