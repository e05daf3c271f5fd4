// Built for speed: this file runs for each cell.
#include "convert/plain_cells.hpp"

#include <string_view>

#include "convert/shortcut_copy.hpp"

namespace typepivot {
namespace {

using Syntax = Shortcut::Syntax;

/// The bound before a batch's first cell may be -1, which must not widen to four billion.
int32_t positionOf(uint32_t bound) { return static_cast<int32_t>(bound); }

/// Each syntax has a loop of its own, small enough to keep its state in registers.
template <class Test>
[[gnu::noinline]] size_t listFailing(const Stretch& stretch, bool isEmptyPlain, const Test& given,
                                     uint32_t* oddRows) {
  const Test isPlain = given;
  const CsvColumn cells = stretch.cells;
  const uint32_t quotes = stretch.quotes;
  const char* const bytes = cells.bytes + 1 + quotes;
  const uint32_t trim = 1 + cells.endTrim + (2 * quotes);
  const size_t rows = stretch.rows;
  const uint32_t* bounds = cells.bounds;
  uint32_t* odd = oddRows;
  for (size_t row = 0; row < rows; ++row, bounds += cells.stride) {
    const char* text = bytes + positionOf(bounds[0]);
    const uint32_t size = bounds[1] - bounds[0] - trim;
    if (quotes == 0 || text[-1] == cells.quote) [[likely]] {
      if (size == 0 ? isEmptyPlain : isPlain(std::string_view(text, size))) [[likely]] {
        continue;
      }
    }
    *odd++ = row;
  }
  return odd - oddRows;
}

}  // namespace

bool Stretch::adjoins(const Stretch& next) const {
  return next.cells.bounds == cells.bounds + columns && cells.bytes[*next.cells.bounds] == ',';
}

std::optional<size_t> listOddCells(const Stretch& stretch, const Shortcut& shortcut,
                                   const TextStyle& style, uint32_t* oddRows) {
  const bool isEmptyPlain = shortcut.isNullable && style.null.empty() && stretch.quotes == 0;
  const auto list = [&](const auto& isPlain) {
    return listFailing(stretch, isEmptyPlain, isPlain, oddRows);
  };
  if (shortcut.syntax == Syntax::Text && takesPlainText(shortcut, style, stretch.quotes)) {
    const PlainText isPlain(shortcut, stretch.cells.quote);
    if (stretch.quotes != 0 || !style.keepsQuotedText || shortcut.isQuoted) {
      return list(isPlain);
    }
    return list([isPlain](std::string_view text) {
      return text.front() == '"' ? isPlain.needsItsQuotes(text) : isPlain(text);
    });
  }
  if (shortcut.syntax == Syntax::Number && shortcut.scale == 0) {
    return list([limits = NumberLimits(shortcut)](std::string_view text) {
      return isShortInteger(limits, text);
    });
  }
  if (shortcut.syntax == Syntax::Number && shortcut.point == '.') {
    return list([limits = NumberLimits(shortcut)](std::string_view text) {
      return plainPointAt(limits, text) != 0;
    });
  }
  if (shortcut.syntax == Syntax::Date && shortcut.order == DateOrder::YearFirst &&
      !mayNameMonth(stretch.cells[0].text)) {
    return list([shortcut](std::string_view text) {
      return text.size() == kDateLength && startsWithPlainDate(shortcut, text.data());
    });
  }
  return std::nullopt;
}

[[gnu::noinline]] void takeAsWritten(const Stretch& stretch, bool isQuoted, Fragment* fragments,
                                     size_t stride) {
  const CsvColumn cells = stretch.cells;
  const char* const bytes = cells.bytes + 1 + stretch.quotes;
  const uint32_t trim = 1 + cells.endTrim + (2 * stretch.quotes);
  const size_t columns = stretch.columns;
  const uint32_t* bounds = cells.bounds;
  for (size_t left = stretch.rows; left > 0; --left, bounds += cells.stride, fragments += stride) {
    *fragments = {bytes + positionOf(bounds[0]), bounds[columns] - bounds[0] - trim, isQuoted};
  }
}

}  // namespace typepivot
