// Built for speed: this file runs for each cell.
#include "read/json/parser.hpp"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <span>
#include <utility>

#include "model/limits.hpp"
#include "model/simd.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

/// The end of the run of digits at `at`, in padded text.
[[gnu::always_inline]] inline const char* pastDigits(const char* at) {
  while (true) {
    const size_t digits = simd::leadingDigits(simd::load<simd::Bytes>(at));
    at += digits;
    if (digits < simd::kWidth) {
      return at;
    }
  }
}

/// Compares padded text with a word of up to eight bytes, as 1 or 0 so that no branch is needed.
template <size_t Size>
[[gnu::always_inline]] inline int isWord(std::string_view text, const char (&word)[Size]) {
  constexpr size_t kLength = Size - 1;
  uint64_t wanted = 0;
  std::memcpy(&wanted, word, kLength);
  return static_cast<int>(text.size() == kLength) &
         static_cast<int>(((simd::load<uint64_t>(text.data()) ^ wanted) << (64 - (8 * kLength))) ==
                          0);
}

/// Digits with no zero in front, and at most one point between them, in less than a block.
[[gnu::always_inline]] inline bool isShortJsonNumber(std::string_view text) {
  if (text.size() - 1 >= simd::kWidth - 1) {
    return false;
  }
  const uint32_t end = 1U << text.size();
  const uint32_t others = ~simd::digitBits(simd::load<simd::Bytes>(text.data())) & (end - 1);
  if (others == 0) {
    return text[0] != '0' || text.size() == 1;
  }
  const size_t point = std::countr_zero(others);
  return others == 1U << point && text[point] == '.' && point - 1 < text.size() - 2 &&
         (point == 1 || text[0] != '0');
}

[[gnu::always_inline]] inline bool isJsonNumber(std::string_view text) {
  const char* end = text.data() + text.size();
  const char* digits = text.data() + (text[0] == '-' ? 1 : 0);
  if (isShortJsonNumber({digits, end})) [[likely]] {
    return true;
  }
  const char* at = pastDigits(digits);
  if (at == digits || (*digits == '0' && at != digits + 1)) {
    // Python writes these three, though JSON has no such words.
    return (isWord(text, "NaN") |
            isWord({digits, static_cast<size_t>(end - digits)}, "Infinity")) != 0;
  }
  if (at < end && *at == '.') {
    digits = at + 1;
    at = pastDigits(digits);
  }
  if (at < end && at != digits && (*at | 0x20) == 'e') {
    digits = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
    at = pastDigits(digits);
  }
  return at == end && at != digits;
}

}  // namespace

// simdjson's first stage alone. Its second would turn numbers into doubles.
struct JsonParser::Tokenizer {
  std::unique_ptr<simdjson::internal::dom_parser_implementation> kernel;
};

/// One pass over the tokens of a value. It makes no calls, so that its state stays in registers.
class JsonParser::Walk {
 public:
  Walk(const char* text, const uint32_t* next, const uint32_t* end)
      : text_(text), next_(next), end_(end) {}

  const uint32_t* next() const { return next_; }

  /// Strings are left as they are written. While a container is open, its span is the distance
  /// back to its parent.
  [[gnu::always_inline]] Outcome read(JsonNode* const root, int maxDepth) {
    JsonNode* parent = root;
    int depth = 0;
    char closer = '\0';
    for (JsonNode* node = root;; ++node) {
      node->key = {};
      node->hasNul = false;
      node->depth = depth;
      if (closer == '}' && !readKey(node->key)) {
        return failure();
      }
      const char first = peek();
      if ((first | 0x20) == '{') {
        if (++depth > maxDepth) {
          return Outcome::TooDeep;
        }
        closer = closerOf(first);
        node->cell = {{text_ + *next_++, 1}, first == '{' ? Origin::JsonObject : Origin::JsonArray};
        node->span = node - std::exchange(parent, node);
        if (peek() != closer) {
          continue;
        }
      } else if (readScalar(first, node->cell)) {
        node->span = 1;
      } else {
        return failure();
      }
      for (; depth > 0 && !take(','); --depth) {
        if (!take(closer)) {
          return failure();
        }
        const char* start = parent->cell.text.data();
        parent->cell.text = {start, static_cast<size_t>(text_ + next_[-1] + 1 - start)};
        parent -= std::exchange(parent->span, node + 1 - parent);
        closer = closerOf(*parent->cell.text.data());
      }
      if (depth == 0) {
        return Outcome::Done;
      }
    }
  }

 private:
  static char closerOf(char opener) { return static_cast<char>(opener + ('}' - '{')); }

  Outcome failure() const { return next_ == end_ ? Outcome::NeedsMore : Outcome::Invalid; }

  [[gnu::always_inline]] char peek() const { return next_ != end_ ? text_[*next_] : '\0'; }

  [[gnu::always_inline]] bool take(char token) {
    if (peek() != token) {
      return false;
    }
    ++next_;
    return true;
  }

  /// A token runs up to the spaces before the next one. The index ends with the text's length.
  [[gnu::always_inline]] std::string_view tokenText() const {
    constexpr uint64_t kSpaces = (1ULL << ' ') | (1 << '\n') | (1 << '\r') | (1 << '\t');
    const char* start = text_ + next_[0];
    const char* end = text_ + next_[1];
    // The first test stands apart, as entering a loop costs V8 a check of the stack.
    if (static_cast<uint8_t>(end[-1]) <= ' ') [[unlikely]] {
      while (((kSpaces >> std::min<uint8_t>(end[-1], ' ' + 1)) & 1) != 0) {
        --end;
      }
    }
    return {start, static_cast<size_t>(end - start)};
  }

  [[gnu::always_inline]] std::string_view takeString() {
    const std::string_view token = tokenText();
    ++next_;
    return {token.data() + 1, token.size() - 2};
  }

  [[gnu::always_inline]] bool readKey(std::string_view& key) {
    if (next_ + 1 < end_) [[likely]] {
      const char* start = text_ + next_[0];
      const char* colon = text_ + next_[1];
      if (*start == '"' && simd::load<uint16_t>(colon - 1) == simd::load<uint16_t>("\":"))
          [[likely]] {
        key = {start + 1, static_cast<size_t>(colon - start - 2)};
        next_ += 2;
        return true;
      }
    }
    if (peek() != '"') {
      return false;
    }
    key = takeString();
    return take(':');
  }

  [[gnu::always_inline]] bool readScalar(char first, Cell& cell) {
    if (first == '"') {
      cell = {takeString(), Origin::JsonString};
      return true;
    }
    if (next_ == end_) {
      return false;
    }
    const std::string_view text = tokenText();
    if (first > 'Z') {
      const bool isNull = first == 'n';
      cell = {text, isNull ? Origin::JsonNull : Origin::JsonBoolean};
      if (!(isWord(text, "true") | isWord(text, "false") | isWord(text, "null"))) {
        return false;
      }
    } else {
      cell = {text, Origin::JsonNumber};
      if (!isJsonNumber(text)) {
        return false;
      }
    }
    ++next_;
    return true;
  }

  const char* text_;
  const uint32_t* next_;
  const uint32_t* end_;
};

[[clang::minsize]] JsonParser::JsonParser(int maxDepth)
    : maxDepth_(maxDepth), tokenizer_(std::make_unique<Tokenizer>()) {}
JsonParser::~JsonParser() = default;

const JsonNode* JsonParser::parse(std::string_view text) {
  return index(text) && readValue() == Outcome::Done && !hasToken() ? &value() : nullptr;
}

bool JsonParser::index(std::string_view text) {
  auto& kernel = tokenizer_->kernel;
  if (!kernel || kernel->capacity() < text.size()) {
    kernel.reset();
    const auto* fastest = simdjson::builtin_implementation();
    if (fastest->create_dom_parser_implementation(text.size() + kCellPadding, 1, kernel) !=
        simdjson::SUCCESS) {
      kernel.reset();
      throw std::bad_alloc();
    }
  }
  const auto error = kernel->stage1(reinterpret_cast<const uint8_t*>(text.data()), text.size(),
                                    simdjson::stage1_mode::regular);
  text_ = text;
  end_ = kernel->structural_indexes.get() +
         (error == simdjson::SUCCESS ? kernel->n_structural_indexes : 0);
  rewind();
  reserveNodes();
  if (nextBackslash_ != text.data() + text.size() &&
      unescaped_.size() < text.size() + kCellPadding) {
    unescaped_.resize(text.size() + kCellPadding);
  }
  return error == simdjson::SUCCESS || (error == simdjson::EMPTY && trimmed(text).empty());
}

void JsonParser::reserveNodes() {
  // Each node but the open containers takes a token and the comma after it.
  const size_t spare = maxDepth_ + 4;
  size_t most = ((end_ - next_) / 2) + spare;
  // Members take more. Only a large record makes it worth counting what comes before each node.
  constexpr size_t kManyNodes = size_t{1} << 16;
  if (most > std::max(nodeCapacity_, kManyNodes)) {
    const auto startsNode = [](simd::Bytes bytes) {
      return (bytes == ',') | ((bytes | 0x20) == '{');
    };
    most = std::min(most, simd::count(text_, startsNode) + spare);
  }
  if (nodeCapacity_ < most) {
    nodes_.reset();
    nodeCapacity_ = 0;
    nodes_ = std::make_unique<JsonNode[]>(most + (most / 8));
    nodeCapacity_ = most + (most / 8);
  }
}

void JsonParser::dropTokens() {
  tokenizer_->kernel.reset();
  next_ = end_ = nullptr;
}

void JsonParser::rewind() {
  next_ = tokenizer_->kernel->structural_indexes.get();
  nextBackslash_ = simd::find(text_.data(), text_.data() + text_.size(), '\\');
}

JsonParser::Outcome JsonParser::readValue() {
  const Outcome outcome = walk();
  return outcome == Outcome::Done && nextBackslash_ < text_.data() + offset() ? unescape()
                                                                              : outcome;
}

[[gnu::noinline]] JsonParser::Outcome JsonParser::walk() {
  Walk walk(text_.data(), next_, end_);
  const Outcome outcome = walk.read(&nodes_[1], maxDepth_);
  next_ = walk.next();
  return outcome;
}

JsonParser::Outcome JsonParser::unescape() {
  const char* const textEnd = text_.data() + text_.size();
  char* out = unescaped_.data();
  bool hasAnyNul = false;
  const std::span nodes(&nodes_[1], nodes_[1].span);
  const auto decode = [&](std::string_view& text, JsonNode& node) {
    if (text.empty() || nextBackslash_ >= text.data() + text.size()) {
      return true;
    }
    nextBackslash_ = simd::find(text.data() + text.size(), textEnd, '\\');
    auto* end = reinterpret_cast<char*>(tokenizer_->kernel->parse_string(
        reinterpret_cast<const uint8_t*>(text.data()), reinterpret_cast<uint8_t*>(out), false));
    if (end == nullptr) {
      while (!hasToken() || text_.data() + *next_ >= text.data()) {
        --next_;
      }
      return false;
    }
    node.hasNul = node.hasNul || simd::find(out, end, '\0') != end;
    hasAnyNul = hasAnyNul || node.hasNul;
    text = {out, static_cast<size_t>(end - out)};
    out = end;
    return true;
  };
  for (JsonNode& node : nodes) {
    if (!decode(node.key, node) ||
        (node.cell.origin == Origin::JsonString && !decode(node.cell.text, node))) {
      return Outcome::Invalid;
    }
  }
  // Children follow their parent, so going backwards carries the mark all the way up.
  for (size_t index = nodes.size(); hasAnyNul && index-- > 0;) {
    for (const JsonNode& child : nodes[index]) {
      nodes[index].hasNul = nodes[index].hasNul || child.hasNul;
    }
  }
  return Outcome::Done;
}

const JsonNode& JsonParser::wrappedValue(std::string_view key) {
  nodes_[1].key = key;
  nodes_[0] = nodes_[1];
  nodes_[0].cell.origin = Origin::JsonObject;
  for (JsonNode& node : std::span(&nodes_[1], nodes_[0].span++)) {
    ++node.depth;
  }
  return nodes_[0];
}

}  // namespace typepivot
