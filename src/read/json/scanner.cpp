// Built for speed: this file runs for each cell.
#include "read/json/scanner.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <utility>

#include "model/json_outline.hpp"
#include "model/limits.hpp"
#include "model/simd.hpp"
#include "model/text.hpp"
#include "read/encoding.hpp"
#include "read/json/table_forms.hpp"

namespace typepivot {
namespace {

constexpr size_t kUsualWindow = size_t{32} << 10;
/// A record past this size is measured before it is indexed, as an index takes many times its size.
constexpr size_t kLargestGuess = size_t{1} << 20;

bool isDelimiter(char byte) { return byte == ',' || byte == '\n' || byte == '}' || byte == ']'; }

/// Cuts `text` after a whole token, and if it can where no string is likely to be open.
std::string_view cutAtToken(std::string_view text) {
  constexpr size_t kReach = size_t{4} << 10;
  const size_t start = text.size() - std::min(text.size(), kReach);
  for (size_t at = text.size(); at > start; --at) {
    if (text[at - 1] == '\n' || text.substr(at - 1).starts_with("},")) {
      return text.substr(0, at);
    }
  }
  while (!text.empty() && !isDelimiter(text.back()) && text.back() != '[' && text.back() != '{') {
    text.remove_suffix(1);
  }
  return text;
}

/// Where the first record or member of `text` has surely ended, if it does.
std::optional<size_t> endOfFirstValue(std::string_view text) {
  JsonOutline outline;
  bool hasBegun = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    outline.take(byte);
    if (outline.isInString()) {
      hasBegun = true;
      continue;
    }
    if (outline.depth() > kMaxNesting || (outline.depth() <= 0 && hasBegun && isDelimiter(byte))) {
      return at + 1;
    }
    hasBegun = byte != ':' && (hasBegun || (byte != ',' && static_cast<uint8_t>(byte) > ' '));
  }
  return std::nullopt;
}

}  // namespace

size_t JsonScanner::scan(std::string_view input, bool isFinal) {
  size_t used = 0;
  for (size_t size = kUsualWindow; used < input.size() && !stopped_;) {
    const std::string_view rest = input.substr(used);
    if (size > kLargestGuess) {
      const std::optional<size_t> end = endOfFirstValue(rest);
      if (end.value_or(rest.size()) > kMaxRecordBytes) {
        failRecordTooLarge(
            countedLine_ + countLineEnds(rest.substr(0, trimmed(rest).data() - rest.data())),
            "If it wraps the records, give the path to their array.");
      }
      if (!end && !isFinal) {
        break;
      }
      size = std::max(size, end.value_or(rest.size()));
    }
    const size_t taken = scanWindow(rest, size, isFinal);
    if (taken == 0 && size >= rest.size()) {
      break;
    }
    used += taken;
    size = taken == 0 ? 2 * size : kUsualWindow;
  }
  if (isFinal && !stopped_) {
    finish();
  }
  return used;
}

size_t JsonScanner::scanWindow(std::string_view input, size_t size, bool isFinal) {
  const bool endsFile = isFinal && size >= input.size();
  window_ = endsFile ? input : cutAtToken(input.substr(0, size));
  countedTo_ = 0;
  const char* end = window_.data() + window_.size();
  windowHasDollar_ = simd::find(std::to_address(window_.begin()), end, '$') != end;
  SoundStart sound{window_.size(), {}};
  if (!parser_.index(window_)) {
    sound = findSoundStart(window_);
    // simdjson's kernels differ on a quote inside a bare word. No text may pass unread.
    if (!parser_.index(window_.substr(0, sound.length))) {
      recordStart_ = 0;
      failAt(0, Outcome::Invalid);
    }
  }

  Outcome outcome = Outcome::Done;
  while (outcome == Outcome::Done && parser_.hasToken() && !stopped_) {
    recordStart_ = parser_.offset();
    outcome = step();
  }
  const size_t taken = outcome == Outcome::Done ? parser_.offset() : recordStart_;
  if (stopped_) {
    return taken;
  }
  if (outcome == Outcome::Invalid || outcome == Outcome::TooDeep) {
    failAt(parser_.offset(), outcome);
  }
  recordStart_ = taken;
  assert(!sound.flaw || taken <= *sound.flaw);
  // An encoding error shows the text after the bad byte too, so it waits for that.
  if (sound.flaw && (isFinal || *sound.flaw + kEncodingExcerptBytes <= input.size())) {
    if (!isUtf8(window_.substr(0, *sound.flaw + 1))) {
      requireUtf8(input.substr(taken, *sound.flaw + kEncodingExcerptBytes - taken), lineAt(taken));
    }
    failAt(*sound.flaw, Outcome::Invalid);
  }
  if (endsFile && taken < window_.size()) {
    failAt(window_.size(), Outcome::NeedsMore);
  }
  lineAt(taken);
  return taken;
}

JsonParser::Outcome JsonScanner::step() {
  if (parser_.peek() == kByteOrderMark.front() && skipByteOrderMark()) {
    return Outcome::Done;
  }
  if (place_ == Place::InSequence) {
    // A comma between lines is what is left of an array without its brackets.
    if (std::exchange(needsComma_, false) && parser_.peek() == ',') {
      parser_.skip();
      return Outcome::Done;
    }
    return readRecord();
  }
  if (place_ == Place::InArray || place_ == Place::InWrapper) {
    return stepInside();
  }
  // More documents of the same shape may follow, as pages of one listing do.
  if (parser_.peek() != (layout_.path ? '{' : '[') || hasBareValues_) {
    return Outcome::Invalid;
  }
  parser_.skip();
  place_ = layout_.path ? Place::InWrapper : Place::InArray;
  if (layout_.path) {
    pathsLeft_.emplace_back(*layout_.path);
  }
  needsComma_ = false;
  hasFoundArray_ = !layout_.path;
  return Outcome::Done;
}

JsonParser::Outcome JsonScanner::stepInside() {
  const bool inArray = place_ == Place::InArray;
  if (parser_.peek() == (inArray ? ']' : '}')) {
    parser_.skip();
    if (!inArray) {
      pathsLeft_.pop_back();
    }
    place_ = pathsLeft_.empty() ? Place::AfterDocument : Place::InWrapper;
    needsComma_ = true;
    if (pathsLeft_.empty() && !hasFoundArray_) {
      failForNoArray();
    }
    return Outcome::Done;
  }
  if (!needsComma_) {
    return inArray ? readRecord() : readMember();
  }
  if (parser_.peek() != ',') {
    return Outcome::Invalid;
  }
  parser_.skip();
  needsComma_ = false;
  return Outcome::Done;
}

JsonParser::Outcome JsonScanner::readMember() {
  if (parser_.peek() != '"' || parser_.readValue() != Outcome::Done || parser_.peek() != ':') {
    return expected();
  }
  parser_.skip();
  const std::string_view key = parser_.value().cell.text;
  const std::string_view path = pathsLeft_.back();
  if (path == key && parser_.peek() == '[') {
    parser_.skip();
    hasFoundArray_ = true;
    place_ = Place::InArray;
    return Outcome::Done;
  }
  if (path.starts_with(key) && path.substr(key.size()).starts_with('.') && parser_.peek() == '{') {
    parser_.skip();
    pathsLeft_.push_back(path.substr(key.size() + 1));
    return Outcome::Done;
  }
  const Outcome outcome = parser_.readValue();
  needsComma_ = outcome == Outcome::Done;
  return outcome;
}

JsonParser::Outcome JsonScanner::readRecord() {
  const Outcome outcome = parser_.readValue();
  if (outcome == Outcome::Done) {
    const bool isObject = parser_.value().cell.origin == Origin::JsonObject;
    hasBareValues_ = hasBareValues_ || !isObject;
    needsComma_ = true;
    if (records_++ == 0 && isObject) {
      tableForm_ = tableFormOf(parser_.value());
    }
    // A key is padded as a cell is.
    static constexpr std::array<char, kCellPadding> kKey{"value"};
    stopped_ = !sink_.takeRecord(
        {isObject ? parser_.value() : parser_.wrappedValue(kKey.data()), *this, windowHasDollar_});
  }
  return outcome;
}

JsonParser::Outcome JsonScanner::expected() const {
  return parser_.hasToken() ? Outcome::Invalid : Outcome::NeedsMore;
}

uint64_t JsonScanner::lineAt(size_t offset) const {
  if (offset < countedTo_) {
    return countedLine_ - countLineEnds(window_.substr(offset, countedTo_ - offset));
  }
  countedLine_ += countLineEnds(window_.substr(countedTo_, offset - countedTo_));
  countedTo_ = offset;
  return countedLine_;
}

}  // namespace typepivot
