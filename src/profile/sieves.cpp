// Built for speed: this file runs for each cell.
#include "profile/sieves.hpp"

#include "profile/four_cells.hpp"
#include "profile/number_sieve.hpp"
#include "value/text_filter.hpp"
#include "value/words.hpp"

namespace typepivot {
namespace {

[[gnu::noinline]] CellList siftEmpty(const CellList& given, Evidence& evidence) {
  const CellList cells = given;
  CellBounds* left = cells.room;
  for (const CellBounds cell : cells) {
    *left = cell;
    left += cells.text(cell).empty() ? 0 : 1;
  }
  evidence.add(Form::BareEmpty, cells.count - (left - cells.room));
  return cells.packed(left);
}

/// Counts the cells that pass `test` as having `form`, unless they are longer than any before.
/// Those before `next` have been sifted, up to `left`.
[[gnu::always_inline]] inline CellList siftForm(const CellList cells, CellList::Iterator next,
                                                CellBounds* left, Evidence& evidence, Form form,
                                                auto test) {
  const uint32_t longest = evidence.maxLength;
  uint32_t quoted = 0;
  for (; next != cells.end(); ++next) {
    const CellBounds cell = *next;
    const std::string_view written = cells.text(cell);
    const uint32_t quotes = *written.data() == cells.quote ? 1 : 0;
    const std::string_view text(written.data() + quotes, written.size() - (2 * quotes));
    const uint32_t taken = (text.size() - 1 < longest ? 1 : 0) & (test(text) ? 1 : 0);
    *left = cell;
    left += 1 - taken;
    quoted += quotes & taken;
  }
  evidence.quoted += quoted;
  evidence.add(form, cells.count - (left - cells.room));
  return cells.packed(left);
}

[[gnu::noinline]] CellList siftText(const CellList& given, Evidence& evidence) {
  using simd::Ints;
  using simd::Words;
  const CellList cells = given;
  const Words quotes = Words{} + static_cast<uint8_t>(cells.quote);
  const Words longest = Words{} + evidence.maxLength;
  Ints quoted{};
  CellBounds* left = cells.room;
  CellList::Iterator next = cells.begin();
  for (const auto last = FourCells::endIn(cells); next != last;) {
    TextFilter::FourTexts texts{};
    const FourCells four(cells, next, [&](size_t lane, CellBounds cell) {
      const char* start = cells.text(cell).data();
      texts.starts[lane] = simd::load<uint32_t>(start);
      texts.atUuidDash[lane] = simd::load<uint32_t>(start + kFirstUuidDash);
    });
    const Ints isQuoted = (texts.starts & 0xFF) == quotes;
    texts.starts = isQuoted ? texts.starts >> 8 : texts.starts;
    texts.atUuidDash = isQuoted ? texts.atUuidDash >> 8 : texts.atUuidDash;
    texts.sizes = four.sizes + Words(isQuoted + isQuoted);
    const Ints isTaken = kTextFilter.areSurelyText(texts) & (texts.sizes - 1 < longest);
    quoted -= isQuoted & isTaken;
    left = four.leave(simd::bitsOfFour(isTaken) ^ 0xF, left);
  }
  evidence.quoted += __builtin_reduce_add(quoted);
  return siftForm(cells, next, left, evidence, Form::Text,
                  [](std::string_view text) { return kTextFilter.isSurelyText(text); });
}

[[gnu::noinline]] CellList siftCodes(const CellList& cells, Evidence& evidence) {
  return siftForm(cells, cells.begin(), cells.room, evidence, Form::Text,
                  [](std::string_view text) { return kTextFilter.isSurelyCode(text); });
}

[[gnu::noinline]] CellList siftUuids(const CellList& cells, Evidence& evidence) {
  return siftForm(cells, cells.begin(), cells.room, evidence, Form::Uuid,
                  [](std::string_view text) { return isUuid(text); });
}

}  // namespace

[[gnu::noinline]] CellList Sieves::Rest::judge(const CellList& given, const CellList& left,
                                               size_t eighths) {
  constexpr size_t kFewestJudged = 16;
  constexpr uint8_t kRestingBatches = 16;
  if (given.count >= kFewestJudged && 8 * (given.count - left.count) < eighths * given.count) {
    batches_ = kRestingBatches;
  }
  return left;
}

CellList Sieves::sift(CellList cells, Evidence& evidence, PatternRoom& room) {
  constexpr uint64_t kShare = 16;
  using enum Form;
  const uint64_t often =
      (evidence.count(Text) + evidence.count(Whole) + evidence.count(Punctuated) +
       evidence.count(Uuid) + evidence.count(BooleanWord) + evidence.dateCount()) /
      kShare;
  // A form's first cells are kept as samples, so they must not be sifted.
  const auto isCommon = [&](Form form) {
    return cells.count > 0 && evidence.count(form) >= std::max(often, kMostSamples);
  };
  // No number starts with such a quote, so a sieve for bare numbers leaves quoted ones.
  const bool isUsualQuote = cells.quote == '"' || cells.quote == '\'' || cells.quote == kNoQuote;
  if (isCommon(BareEmpty)) {
    cells = siftEmpty(cells, evidence);
  }
  if (isCommon(Text) && text_.isOver()) {
    cells = text_.judge(cells, siftText(cells, evidence), 2);
  }
  if (isUsualQuote && isCommon(Punctuated) && fractions_.isOver()) {
    cells = fractions_.judge(cells, siftFractions(cells, evidence), 6);
  }
  if (isUsualQuote && isCommon(Whole) && wholes_.isOver()) {
    cells = wholes_.judge(cells, siftWholes(cells, evidence), 6);
  }
  if (isCommon(Uuid)) {
    cells = siftUuids(cells, evidence);
  }
  if (isCommon(Text) && codes_.isOver()) {
    cells = codes_.judge(cells, siftCodes(cells, evidence), 2);
  }
  return siftPatterns(cells, evidence, room);
}

CellList Sieves::siftPatterns(CellList cells, Evidence& evidence, PatternRoom& room) {
  PatternSieve& patterns = patternsFor(cells);
  if (cells.count < kFewestForPatterns || patterns.isEmpty()) {
    return cells;
  }
  if (alike_.isOver()) {
    cells = alike_.judge(cells, patterns.siftAlike(cells, room), 6);
  }
  if (!patterns.hasLongPatterns() || shortPatterns_.isOver()) {
    cells = shortPatterns_.judge(cells, patterns.siftShort(cells, room), 6);
  }
  if (patterns.hasLongPatterns()) {
    cells = patterns.siftLong(cells, room);
  }
  patterns.settle(evidence, room);
  return cells;
}

}  // namespace typepivot
