// libFuzzer's entry points. TYPEPIVOT_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "engine.hpp"
#include "model/json.hpp"
#include "model/text.hpp"
#include "mutate.hpp"
#include "targets.hpp"

namespace typepivot::fuzz {
namespace {

const Target& target() {
  static const char* const name = std::getenv("TYPEPIVOT_FUZZ_TARGET");
  return targetNamed(name != nullptr ? name : "");
}

Input split(const uint8_t* data, size_t size) {
  std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const size_t choice = std::hash<std::string_view>()(bytes);
  if (target().shape == Shape::Text) {
    return {.text = bytes, .choice = choice};
  }
  const std::string_view document = takeUpTo('\0', bytes);
  return {document, bytes, choice};
}

bool repeatsKey(JsonView json) {
  std::set<std::string_view> keys;
  const auto repeats = [&](const JsonMember& member) {
    return !keys.insert(member.key).second || repeatsKey(member.value);
  };
  return json.isObject() ? std::ranges::any_of(json.members(), repeats)
                         : json.isArray() && std::ranges::any_of(json.items(), repeatsKey);
}

std::string mutated(const Input& input, size_t maxBytes, std::minstd_rand& random) {
  if (target().shape == Shape::Text) {
    return mutateText(input.text, maxBytes);
  }
  if (target().shape != Shape::DocumentAndFile) {
    return mutateDocument(input.document, random);
  }
  // Each part is chosen about as often as its size calls for.
  if (random() % (input.document.size() + input.text.size() + 1) < input.document.size() / 2) {
    return mutateDocument(input.document, random) + '\0' + std::string(input.text);
  }
  const size_t room = maxBytes - std::min(maxBytes, input.document.size() + 1);
  return std::string(input.document) + '\0' + mutateText(input.text, room);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const Input input = split(data, size);
  const bool hasDocument = target().shape >= Shape::Document;
  if (hasDocument && (!Json::isValid(input.document) ||
                      repeatsKey(parsed(input.document).view(Code::InternalError)))) {
    return -1;
  }
  target().run(input);
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  const std::string bytes = mutated(split(data, size), maxSize, random);
  if (bytes.size() > maxSize) {
    return size;
  }
  std::ranges::copy(bytes, data);
  return bytes.size();
}
// NOLINTEND(readability-identifier-naming)

}  // namespace typepivot::fuzz
