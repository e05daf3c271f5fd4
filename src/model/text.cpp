#include "model/text.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "model/simd.hpp"

namespace typepivot {
namespace {

constexpr size_t kShownBytes = 80;

std::string joinParts(const auto& parts, std::string_view separator) {
  std::string result;
  std::string_view between;
  for (const auto& part : parts) {
    result.append(between).append(part);
    between = separator;
  }
  return result;
}

/// It gives up at `limit`, which it then returns.
size_t editDistance(std::string_view left, std::string_view right, size_t limit) {
  std::vector<size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    size_t diagonal = row[0]++;
    size_t least = row[0];
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t replace = diagonal + (lowerAscii(letter) == lowerAscii(right[at - 1]) ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replace, row[at] + 1, row[at - 1] + 1});
      least = std::min(least, row[at]);
    }
    if (least >= limit) {
      return limit;
    }
  }
  return row.back();
}

}  // namespace

std::string fillPieces(std::string_view pattern, std::initializer_list<Piece> pieces) {
  std::string result;
  for (const Piece& piece : pieces) {
    const size_t hole = pattern.find("{}");
    if (hole == std::string_view::npos) {
      break;
    }
    result.append(pattern.substr(0, hole));
    result.append(piece.isNumber ? std::string_view(std::to_string(piece.number)) : piece.text);
    pattern.remove_prefix(hole + 2);
  }
  return result.append(pattern);
}

void appendHex(std::string& out, uint8_t byte) {
  out += kHexDigits[byte >> 4];
  out += kHexDigits[byte & 15];
}

std::string shown(std::string_view text) {
  const std::string_view kept = cutAtCharacter(text, kShownBytes);
  std::string result = "\"";
  for (size_t at = 0; at < kept.size(); ++at) {
    auto byte = static_cast<uint8_t>(kept[at]);
    const bool isC1Control =
        byte == 0xC2 && at + 1 < kept.size() && static_cast<uint8_t>(kept[at + 1]) < 0xA0;
    if (isC1Control) {
      byte = static_cast<uint8_t>(kept[++at]);
    }
    if (byte == '\t' || byte == '\n') {
      result += byte == '\t' ? "\\t" : "\\n";
    } else if (isC1Control || byte < 0x20 || byte == 0x7F) {
      appendHex(result += "\\x", byte);
    } else {
      result += kept[at];
    }
  }
  return result + (kept.size() < text.size() ? "…\"" : "\"");
}

std::string counted(uint64_t count, std::string_view noun) {
  return fill("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  return joinParts(parts, separator);
}

std::string joined(std::span<const std::string_view> parts, std::string_view separator) {
  return joinParts(parts, separator);
}

std::string lowerAscii(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = lowerAscii(letter);
  }
  return result;
}

std::string upperAscii(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'a' && letter <= 'z') {
      letter -= 'a' - 'A';
    }
  }
  return result;
}

bool equalsIgnoringCase(std::string_view left, std::string_view right) {
  return std::ranges::equal(
      left, right, [](char one, char other) { return lowerAscii(one) == lowerAscii(other); });
}

bool hasWord(std::string_view list, std::string_view word) {
  for (size_t at = list.find(word); at < list.size(); at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && std::min(list.find(' ', at), list.size()) == end) {
      return !word.empty();
    }
  }
  return false;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) {
    return text.substr(0, 0);
  }
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

size_t characterCount(std::string_view text) {
  constexpr int8_t kLastContinuationByte = -65;
  return simd::count(text, [](simd::Bytes bytes) { return bytes > kLastContinuationByte; });
}

std::string_view cutAtCharacter(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && isContinuationByte(text[bytes])) {
    --bytes;
  }
  return text.substr(0, bytes);
}

std::optional<std::string_view> nearestName(std::string_view word,
                                            std::span<const std::string_view> candidates) {
  std::optional<std::string_view> nearest;
  word = cutAtCharacter(word, kShownBytes);
  size_t toBeat = std::max<size_t>(2, word.size() / 3) + 1;
  for (const std::string_view candidate : candidates) {
    const size_t distance = editDistance(word, cutAtCharacter(candidate, kShownBytes), toBeat);
    if (distance < toBeat) {
      toBeat = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggestName(std::string_view word, std::span<const std::string_view> candidates) {
  if (const auto nearest = nearestName(word, candidates)) {
    return fill("Did you mean {}?", shown(*nearest));
  }
  return fill("Use one of: {}.", joined(candidates, ", "));
}

}  // namespace typepivot
