// Built for speed: this file runs for each cell.
#include "convert/fragment_table.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <span>

#include "convert/shortcut_copy.hpp"

namespace typepivot {
namespace {

using Syntax = Shortcut::Syntax;

constexpr size_t kUsualCells = 4096;
/// Starting on a column takes as long as a few cells do.
constexpr size_t kFewestRows = 8;
/// Of a typed value with the spaces that align it.
constexpr size_t kLongestPaddedCell = 64;

/// The fragment that was just written at `scratch`, if `end` is not null.
[[gnu::always_inline]] inline Fragment keep(char*& scratch, char* end, bool isQuoted) {
  if (end == nullptr) {
    return {};
  }
  assert(end <= scratch + kLongestRespelling);
  const std::string_view text(scratch, end);
  scratch = end;
  return {text, isQuoted};
}

/// For any syntax but that of text.
[[gnu::noinline]] char* copyTyped(const Shortcut& shortcut, const char* start, size_t size,
                                  char* to) {
  const std::string_view text(start, size);
  switch (shortcut.syntax) {
    case Syntax::Number:
      return copyNumber(shortcut, start, size, to);
    case Syntax::Uuid:
      return copyUuid(text, to);
    case Syntax::Time:
      return copyClock(shortcut, text, to);
    case Syntax::Date:
    case Syntax::Timestamp:
    case Syntax::UtcTimestamp:
      return copyDateTime(shortcut, text, to);
    case Syntax::None:
    case Syntax::Text:
    case Syntax::Boolean:
    case Syntax::Amount:
      break;
  }
  return nullptr;
}

bool isNullWord(const Shortcut& shortcut, Cell cell) {
  return shortcut.nullWords != nullptr && isAlwaysNull(cell, *shortcut.nullWords);
}

/// False only if no line of the batch starts with `marker`.
bool mayHaveLineOf(std::string_view marker, const CsvBatch& batch) {
  if (marker.empty() || !batch.mayHaveQuotes) {
    return false;
  }
  const char* end = batch.bytes + batch.rowStart(batch.rows) - 1;
  for (const char* at = batch.bytes + batch.rowStart(0);
       (at = simd::find(at, end, marker.front())) != end; ++at) {
    if (at[-1] == '\n' && std::string_view(at, end).starts_with(marker)) {
      return true;
    }
  }
  return false;
}

/// A guess from the first and the last cell. A wrong one only costs time.
bool isMostlyQuoted(const Stretch& stretch) {
  const auto isQuoted = [&](size_t row) {
    const Cell cell = stretch.cells[row];
    return cell.origin != Origin::Bare && cell.text.find(',') == std::string_view::npos;
  };
  return isQuoted(0) || isQuoted(stretch.rows - 1);
}

/// Gives each row the fragment that `take` makes of its cell, unless that is empty. Lists the rows
/// that are left with none, and returns how many they are.
template <class Take>
[[gnu::noinline]] size_t respell(const Stretch& stretch, Fragment* fragments, size_t stride,
                                 uint32_t* oddRows, Take take) {
  const CsvColumn cells = stretch.cells;
  const size_t rows = stretch.rows;
  uint32_t* odd = oddRows;
  for (size_t row = 0; row < rows; ++row, fragments += stride) {
    const std::string_view text = cells[row].text;
    const Fragment fragment = text.empty() ? Fragment() : take(text);
    *fragments = fragment;
    *odd = row;
    odd += fragment.isReady() ? 0 : 1;
  }
  return odd - oddRows;
}

}  // namespace

[[clang::minsize]] FragmentTable::FragmentTable(const Layout& layout, const LoadFormat& format)
    : layout_(layout),
      format_(format),
      booleans_(format),
      null_(format.null + std::string(kCellPadding, '\0')),
      memo_(layout.slots.size()) {
  textStyle_.null = {null_.data(), format.null.size()};
  textStyle_.escapesBackslash = !format.escapes.empty();
}

void FragmentTable::startBatch(const CsvBatch& batch) {
  assert(std::ranges::all_of(layout_.slots, [&](const Slot& slot) {
    return slot.cell == Slot::kNoCell || slot.cell < batch.columns;
  }));
  textStyle_.keepsQuotedText = batch.quote == '"' && !batch.mayHaveNul && format_.escapes.empty() &&
                               !layout_.hasNullWords && !mayHaveLineOf(format_.endOfData, batch);
  textStyle_.hasOtherQuotes = batch.quote != '"' && batch.mayHaveDoubledQuotes;
  memo_.setQuote(batch.quote);
}

[[clang::minsize]] void FragmentTable::reserveRows(size_t rows) {
  const size_t cells = rows * layout_.slots.size();
  if (fragments_.size() <= cells) {
    fragments_.resize(cells + 1);
    oddRows_.resize(rows);
    scratch_.resize((cells * kLongestRespelling) + kCellPadding);
  }
  scratchEnd_ = scratch_.data();
}

/// Most rows have NULL in a variant column, and one that does not has a cell with no fragment.
Fragment FragmentTable::absentFragment(const Slot& slot) const {
  if (slot.content == Slot::Content::Constant) {
    return {layout_.constant(slot), false};
  }
  return slot.shortcut.isNullable ? Fragment(textStyle_.null, false) : Fragment();
}

size_t FragmentTable::fill(const CsvBatch& batch, size_t firstRow) {
  const size_t slots = layout_.slots.size();
  const size_t rows = std::min(batch.rows - firstRow, kFewestRows + (kUsualCells / (slots + 1)));
  reserveRows(rows);
  parts_.clear();
  const CsvBatch taken = batch.slice(firstRow, rows);
  for (size_t index = 0; index < slots; ++index) {
    const Slot& slot = layout_.slots[index];
    if (slot.content == Slot::Content::Value && slot.cell != Slot::kNoCell) {
      fillColumn(index, {.cells = taken.column(slot.cell), .rows = rows});
      continue;
    }
    const Fragment absent = absentFragment(slot);
    Fragment* fragments = addPart(index);
    for (size_t row = 0; row < rows; ++row) {
      fragments[row * slots] = absent;
    }
  }
  endRun();
  return rows;
}

/// Returns where its fragment in the first row goes.
Fragment* FragmentTable::addPart(size_t slot) {
  endRun();
  parts_.push_back(slot);
  return &fragments_[parts_.size() - 1];
}

void FragmentTable::endRun() {
  if (run_) {
    takeAsWritten(*run_, false, &fragments_[parts_.size() - 1], layout_.slots.size());
    run_.reset();
  }
}

void FragmentTable::addToRun(size_t slot, const Stretch& stretch) {
  if (run_ && run_->adjoins(stretch)) {
    ++run_->columns;
    run_->cells.endTrim = stretch.cells.endTrim;
  } else {
    addPart(slot);
    run_ = stretch;
  }
}

void FragmentTable::fillColumn(size_t slot, Stretch stretch) {
  const Shortcut& shortcut = layout_.slots[slot].shortcut;
  const size_t stride = layout_.slots.size();
  stretch.quotes = isMostlyQuoted(stretch) ? 1 : 0;
  std::optional<size_t> odd = listOddCells(stretch, shortcut, textStyle_, oddRows_.data());
  if (odd == 0 && stretch.quotes == 0 && format_.output == OutputFormat::Csv &&
      shortcut.nullWords == nullptr) {
    addToRun(slot, stretch);
    return;
  }

  Fragment* fragments = addPart(slot);
  if (odd) {
    takeAsWritten(stretch, shortcut.isQuoted, fragments, stride);
  } else {
    odd = respellColumn(shortcut, stretch, fragments);
  }
  const Fragment absent = absentFragment(layout_.slots[slot]);
  char* scratch = scratchEnd_;
  for (const uint32_t row : std::span(oddRows_.data(), *odd)) {
    const Cell cell = stretch.cells[row];
    const bool isEmpty = cell.text.empty() && cell.origin == Origin::Bare;
    fragments[row * stride] = isEmpty ? absent : oddFragment(slot, cell, scratch);
  }
  scratchEnd_ = scratch;
  for (size_t row = 0; shortcut.nullWords != nullptr && row < stretch.rows; ++row) {
    if (isNullWord(shortcut, stretch.cells[row])) {
      fragments[row * stride] = absent;
    }
  }
}

/// For a column with no plain cells. Returns how many rows it leaves in `oddRows_`.
size_t FragmentTable::respellColumn(const Shortcut& shortcut, const Stretch& stretch,
                                    Fragment* fragments) {
  const size_t stride = layout_.slots.size();
  if (shortcut.syntax == Syntax::Boolean) {
    return respell(stretch, fragments, stride, oddRows_.data(),
                   [this](std::string_view text) { return booleans_.find(text); });
  }
  if (shortcut.hasTypedSyntax()) {
    return respell(stretch, fragments, stride, oddRows_.data(), [&](std::string_view text) {
      char* end = copyTyped(shortcut, text.data(), text.size(), scratchEnd_);
      return keep(scratchEnd_, end, shortcut.isQuoted);
    });
  }
  std::iota(oddRows_.data(), oddRows_.data() + stretch.rows, 0);
  return stretch.rows;
}

/// For a cell that its column's own loop left.
[[gnu::always_inline]] inline Fragment FragmentTable::oddFragment(size_t slot, Cell cell,
                                                                  char*& scratch) {
  const Shortcut& shortcut = layout_.slots[slot].shortcut;
  if (shortcut.syntax == Syntax::Text && !cell.text.empty()) {
    if (const Fragment fragment = textFragment(shortcut, cell, textStyle_); fragment.isReady()) {
      return fragment;
    }
  }
  // A double's many digits are seldom seen twice.
  const bool isLongDouble = shortcut.isDouble && cell.text.size() > kBlockBytes;
  char* end = isLongDouble ? nullptr : memo_.recall(shortcut, slot, cell, scratch);
  if (end != nullptr || !shortcut.hasTypedSyntax() || cell.text.size() > kLongestPaddedCell) {
    return keep(scratch, end, false);
  }
  const std::string_view text = unpadded(cell.text);
  end = text.empty() ? nullptr : copyTyped(shortcut, text.data(), text.size(), scratch);
  return keep(scratch, end, shortcut.isQuoted);
}

bool FragmentTable::fillFromRecord() {
  if (absent_.empty()) {
    for (const Slot& slot : layout_.slots) {
      parts_.push_back(absent_.size());
      absent_.push_back(absentFragment(slot));
    }
  }
  reserveRows(1);
  std::ranges::copy(absent_, fragments_.begin());
  bool areAllReady = true;
  for (const uint32_t field : layout_.fields.matched()) {
    const size_t slot = layout_.valueSlots[field];
    const Shortcut& shortcut = layout_.slots[slot].shortcut;
    const Cell cell = layout_.fields.member(field).cell;
    if (cell.origin == Origin::JsonNull || isNullWord(shortcut, cell)) {
      continue;
    }
    Fragment fragment;
    if (cell.origin == shortcut.jsonOrigin && !cell.text.empty()) {
      if (shortcut.syntax == Syntax::Text) {
        fragment = textFragment(shortcut, cell, textStyle_);
      } else if (shortcut.syntax == Syntax::Boolean) {
        fragment = booleans_.find(cell.text);
      } else {
        char* end = copyTyped(shortcut, cell.text.data(), cell.text.size(), scratchEnd_);
        fragment = keep(scratchEnd_, end, shortcut.isQuoted);
      }
    }
    if (!fragment.isReady() && !isContainer(cell.origin)) {
      fragment = keep(scratchEnd_, memo_.recall(shortcut, slot, cell, scratchEnd_), false);
    }
    fragments_[slot] = fragment;
    areAllReady = areAllReady && fragment.isReady();
  }
  return areAllReady;
}

}  // namespace typepivot
