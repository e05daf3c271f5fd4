// Built for speed: this file runs for each byte of a padded file.
#include "read/csv/spaced_cells.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "model/simd.hpp"

namespace typepivot {

size_t findUnevenPadding(std::string_view text, char delimiter) {
  if (text.starts_with(' ')) {
    return 0;
  }
  const simd::Bytes delimiters = simd::repeat(delimiter);
  const auto endsLine = [](simd::Bytes bytes) { return (bytes == '\n') | (bytes == '\r'); };
  for (size_t at = 1; at < text.size(); at += simd::kWidth) {
    const auto before = simd::load<simd::Bytes>(text.data() + at - 1);
    const auto after = simd::load<simd::Bytes>(text.data() + at + 1);
    const simd::Bytes isSpace = simd::load<simd::Bytes>(text.data() + at) == ' ';
    const simd::Bytes followsDelimiter = before == delimiters;
    const simd::Bytes endsCell = ((after == delimiters) | endsLine(after)) & ~followsDelimiter;
    const simd::Bytes isSpareSpace = isSpace & (endsLine(before) | (after == ' ') | endsCell);
    if (const uint32_t flaws = simd::bitsOf(isSpareSpace | (followsDelimiter & ~isSpace))) {
      return std::min(at + std::countr_zero(flaws), text.size());
    }
  }
  return text.size();
}

}  // namespace typepivot
