// Built for speed: this file runs for each cell.
#include "read/csv/index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "model/simd.hpp"
#include "value/cell.hpp"

namespace typepivot {
namespace {

constexpr size_t kBlock = 64;
static_assert(kBlock <= kCellPadding, "the last block is read whole, past the end of the text");
constexpr size_t kPositionRun = 8;
/// The last eight bytes of a block.
constexpr uint64_t kDeepInQuotes = UINT64_MAX << 56;

struct Block {
  std::array<simd::Bytes, kBlock / simd::kWidth> parts;

  [[gnu::always_inline]] explicit Block(const char* text) {
    for (size_t part = 0; part < parts.size(); ++part) {
      parts[part] = simd::load<simd::Bytes>(text + (part * simd::kWidth));
    }
  }

  [[gnu::always_inline]] simd::Bytes allBits() const {
    return parts[0] | parts[1] | parts[2] | parts[3];
  }

  /// Marks the lanes that hold `wanted` in any part.
  [[gnu::always_inline]] simd::Bytes hits(simd::Bytes wanted) const {
    return (parts[0] == wanted) | (parts[1] == wanted) | (parts[2] == wanted) |
           (parts[3] == wanted);
  }

  [[gnu::always_inline]] simd::UnsignedBytes lowest() const {
    const auto lower = [](auto first, auto second) {
      return __builtin_elementwise_min(simd::UnsignedBytes(first), simd::UnsignedBytes(second));
    };
    return lower(lower(parts[0], parts[1]), lower(parts[2], parts[3]));
  }

  /// One bit for each byte that passes `test`.
  [[gnu::always_inline]] uint64_t where(auto test) const {
    const uint32_t low = simd::bitsOf(test(parts[0])) | (simd::bitsOf(test(parts[1])) << 16);
    const uint32_t high = simd::bitsOf(test(parts[2])) | (simd::bitsOf(test(parts[3])) << 16);
    return low | (uint64_t{high} << 32);
  }

  [[gnu::always_inline]] uint64_t where(simd::Bytes wanted) const {
    return where([&](simd::Bytes part) { return part == wanted; });
  }
};

/// Each bit becomes the parity of itself and all below it.
uint64_t prefixXor(uint64_t bits) {
  for (size_t shift = 1; shift < kBlock; shift *= 2) {
    bits ^= bits << shift;
  }
  return bits;
}

/// Marks the byte after each marked one. `carry` passes the last bit on to the next block.
uint64_t following(uint64_t bits, uint64_t& carry) {
  const uint64_t shifted = (bits << 1) | carry;
  carry = bits >> (kBlock - 1);
  return shifted;
}

/// Inside a quoted cell, only quotes, line breaks and NUL matter. Returns where the next may be.
[[gnu::always_inline]] inline const char* pastQuotedText(const char* at, const char* end,
                                                         simd::Bytes quotes, simd::Bytes& allBits) {
  const auto isControl = [](auto bytes) { return simd::isWithin(simd::Bytes(bytes), 0, '\r'); };
  for (; at < end; at += kBlock) {
    const Block block(at);
    allBits |= block.allBits();
    if (simd::bitsOf(block.hits(quotes) | isControl(block.lowest())) != 0) {
      return at + std::countr_zero(block.where(
                      [&](simd::Bytes part) { return (part == quotes) | isControl(part); }));
    }
  }
  return at;
}

/// Writes in runs of eight with no test between them. What is written too many is overwritten. As a
/// loop of its own, it knows early how many runs a block needs, and a wrong guess costs little.
[[gnu::noinline]] uint32_t* appendPositions(uint32_t* out,
                                            std::span<const CsvIndex::Separators> blocks) {
  for (auto [bits, base] : blocks) {
    uint32_t* const end = out + std::popcount(bits);
    do {
      for (size_t step = 0; step < kPositionRun; ++step, bits &= bits - 1) {
        out[step] = base + std::countr_zero(bits);
      }
      out += kPositionRun;
    } while (out < end);
    out = end;
  }
  return out;
}

}  // namespace

[[gnu::noinline]] void CsvIndex::build(std::string_view text, char delimiter, char quote,
                                       LineEnd lineEnd) {
  if (bounds.size() < text.size() + kBlock) {
    bounds.resize(text.size() + kBlock);
    breakRoom_.resize(text.size() + kBlock);
    blocks_.resize((text.size() / kBlock) + 2);
  }
  uint32_t* nextBreak = breakRoom_.data();
  Separators* nextBlock = blocks_.data();

  const simd::Bytes delimiters = simd::repeat(delimiter);
  const simd::Bytes quotes = simd::repeat(quote);
  const simd::Bytes breaks = simd::repeat(lineEnd == LineEnd::Cr ? '\r' : '\n');
  const simd::Bytes otherBreaks = simd::repeat(lineEnd == LineEnd::Cr ? '\n' : '\r');
  simd::Bytes allBits{};
  simd::UnsignedBytes lowest = ~simd::UnsignedBytes{};
  uint64_t inQuotes = 0;
  uint64_t carryFieldEnd = 1;
  uint64_t carryClosing = 0;
  uint64_t carryReturn = 0;
  uint64_t anyQuotes = 0;
  uint64_t doubled = 0;
  size_t endCount = 0;

  const char* at = text.data();
  const char* end = at + text.size();
  // Many files have no quote and one byte at each line's end, and need none of the state above.
  for (; lineEnd != LineEnd::CrLf && end - at >= static_cast<ptrdiff_t>(kBlock); at += kBlock) {
    const Block block(at);
    if (simd::bitsOf(block.hits(quotes) | block.hits(otherBreaks)) != 0) {
      break;
    }
    allBits |= block.allBits();
    lowest = __builtin_elementwise_min(lowest, block.lowest());
    const uint64_t ends = block.where(breaks);
    *nextBlock++ = {block.where(delimiters) | ends, static_cast<uint32_t>(at - text.data())};
    endCount += std::popcount(ends);
  }
  if (nextBlock != blocks_.data()) {
    carryFieldEnd = nextBlock[-1].bits >> (kBlock - 1);
  }

  for (; at < end; at += kBlock) {
    const auto base = static_cast<uint32_t>(at - text.data());
    const Block block(at);
    allBits |= block.allBits();
    const uint64_t quoteBits = block.where(quotes);
    uint64_t ends = block.where(breaks);
    uint64_t separators = block.where(delimiters) | ends;
    uint64_t returns = 0;
    uint64_t irregular = 0;
    uint64_t inside = 0;
    uint64_t breaksInside = 0;
    lowest = __builtin_elementwise_min(lowest, block.lowest());
    if (simd::bitsOf(block.hits(otherBreaks)) != 0) {
      returns = block.where(otherBreaks);
    }
    // This holds from the first quote on, so that the branch is foreseen.
    anyQuotes |= quoteBits;
    if (anyQuotes != 0) {
      inside = prefixXor(quoteBits) ^ inQuotes;
      inQuotes = -(inside >> (kBlock - 1));
      breaksInside = (ends | returns) & inside;
      ends &= ~inside;
      returns &= ~inside;
      separators &= ~inside;
      const uint64_t opening = quoteBits & inside;
      const uint64_t afterClosing = following(quoteBits & ~inside, carryClosing);
      doubled |= opening & afterClosing;
      irregular = (opening & ~((separators << 1) | carryFieldEnd | afterClosing)) |
                  (afterClosing & ~(separators | opening | returns));
    }
    carryFieldEnd = separators >> (kBlock - 1);
    irregular |= lineEnd == LineEnd::CrLf ? following(returns, carryReturn) ^ ends : returns;
    if (end - at < static_cast<ptrdiff_t>(kBlock)) [[unlikely]] {
      irregular |= UINT64_MAX << (end - at);
    }
    if (irregular != 0) [[unlikely]] {
      const uint64_t regular = (irregular - 1) & ~irregular;
      separators &= regular;
      ends &= regular;
      breaksInside &= regular;
      end = at;
    }
    *nextBlock++ = {separators, base};
    endCount += std::popcount(ends);
    for (; breaksInside != 0; breaksInside &= breaksInside - 1) {
      *nextBreak++ = base + std::countr_zero(breaksInside);
    }
    if (inside >= kDeepInQuotes) {
      at = pastQuotedText(at + kBlock, end, quotes, allBits) - kBlock;
    }
  }
  bounds[0] = UINT32_MAX;
  count = appendPositions(&bounds[1], {blocks_.data(), nextBlock}) - bounds.data();
  assert(count + kPositionRun <= bounds.size() && "there is room for a run of positions too many");
  quotedBreaks = {breakRoom_.data(), nextBreak};
  lineEnds = endCount;
  hasQuotes = anyQuotes != 0;
  hasDoubledQuotes = doubled != 0;
  hasNul = simd::bitsOf(lowest == 0) != 0;
  hasNonAscii = simd::bitsOf(allBits) != 0;
}

}  // namespace typepivot
