// Built for speed: this file runs for each cell of an irregular row.
#include "read/csv/loose_rows.hpp"

#include <bit>
#include <cassert>
#include <cstring>

#include "read/csv/index.hpp"
#include "read/lines.hpp"

namespace typepivot {
namespace {

/// `end` stops it, as the padding after the input may be spaces too.
[[gnu::always_inline]] inline const char* pastSpaces(const char* at, const char* end) {
  // One space is the usual number, and a foreseen branch is quicker than counting.
  if (*at == ' ') {
    for (++at; *at == ' ' && at < end;) {
      at += std::countr_one(simd::bitsOf(simd::load<simd::Bytes>(at) == ' '));
    }
  }
  return at;
}

/// Some other byte must stand before them.
[[gnu::always_inline]] inline size_t spacesBefore(const char* at) {
  size_t spaces = 0;
  for (size_t run = simd::kWidth; run == simd::kWidth; spaces += run) {
    const auto bytes = simd::load<simd::Bytes>(at - spaces - simd::kWidth);
    run = std::countl_one(simd::bitsOf(bytes == ' ') << simd::kWidth);
  }
  return spaces;
}

size_t lineEndSize(const char* at) { return at[0] == '\r' && at[1] == '\n' ? 2 : 1; }

}  // namespace

LooseRows::LooseRows(const CsvSyntax& syntax, const TableLayout& layout, const RowFilter& filter)
    : syntax_(syntax),
      layout_(layout),
      filter_(filter),
      strict_(syntax),
      isPadded_(syntax.padded),
      joinsSpaces_(syntax.padded && syntax.delimiter == " "),
      quote_(syntax.quote != 0 ? syntax.quote : kNoQuote),
      delimiterSize_(syntax.delimiter.size()),
      delimiterMask_(UINT64_MAX >> (64 - (8 * delimiterSize_))),
      delimiters_(simd::repeat(syntax.delimiter.front())),
      quotes_(simd::repeat(quote_)),
      escapes_(simd::repeat(syntax.hasOwnEscape() ? syntax.escape : '\n')),
      formulaStarts_(simd::repeat(syntax.formulas ? '=' : '\n')) {
  assert(delimiterSize_ <= sizeof delimiter_);
  std::memcpy(&delimiter_, syntax.delimiter.data(), delimiterSize_);
  strict_.escape = syntax.mayDoubleQuotes ? syntax.quote : syntax.escape;
  if (syntax.textEscapes) {
    escapes_ = simd::repeat('\\');
  }
  const bool hasTwoEscapes = syntax.textEscapes && syntax.hasOwnEscape() && syntax.escape != '\\';
  const bool padsDelimiter = syntax.padded && syntax.delimiter.starts_with(' ') && !joinsSpaces_;
  // Where one mark is a part of another, only the splitter knows which comes first.
  const std::string marks{quote_, static_cast<char>(escapes_[0]),
                          static_cast<char>(formulaStarts_[0]), '\r', '\n'};
  isOpen_ = !syntax.framed && !syntax.quotedLines && !hasTwoEscapes && !padsDelimiter &&
            syntax.delimiter.find_first_of(marks) == std::string::npos && quote_ != ' ' &&
            quote_ != '\t' && !isLineEnd(quote_);
}

[[gnu::noinline]] LooseRows::Run LooseRows::take(std::string_view input, uint64_t line,
                                                 TableRows& rows) {
  const char* at = input.data();
  const char* end = at + input.size();
  const size_t columns = layout_.names.size();
  CopiedRows& copied = rows.copied();
  Draft draft = copied.draft(isOpen_ ? input.size() : 0, isOpen_ ? input.size() + 1 : 0);
  while (isOpen_ && at + 1 < end && !filter_.startsAside(at)) {
    if (isLineEnd(*at)) {
      rows.addBlank(line++);
      at += lineEndSize(at);
      continue;
    }
    if (rows.needsEachRecord()) {
      break;
    }
    Progress progress{{at, draft}, {at, draft}, columns};
    copyPlainCells(progress, end, false);
    if (progress.rows > 0) {
      copied.keep(progress.rowStart.draft, line, progress.rows);
      line += progress.rows;
      at = progress.rowStart.at;
    }
    const char* next = finishRow(progress, end);
    const char* text = progress.rowStart.draft.text;
    draft = progress.place.draft;
    // In a table of one column, an empty cell is a blank line.
    if (next == nullptr || (filter_.mayBeSpecial(text, kNoQuote) &&
                            (draft.text == text + 1 || filter_.isSpecial(copied.view(draft), 0)))) {
      break;
    }
    copied.keep(draft, line);
    if (innerLineEnds_ > 0 || !rewritten_.empty()) {
      return {.bytes = static_cast<size_t>(next - input.data()),
              .nextLine = line + innerLineEnds_ + 1,
              .oddRow = {at, next},
              .oddLine = line,
              .rewritten = rewritten_};
    }
    at = next;
    ++line;
  }
  return {.bytes = static_cast<size_t>(at - input.data()), .nextLine = line};
}

/// Goes on from row to row while all is plain. It makes no call, so that it keeps its registers.
[[gnu::noinline]] void LooseRows::copyPlainCells(Progress& progress, const char* end,
                                                 bool stopsAfterRow) const {
  auto [at, draft] = progress.place;
  size_t left = progress.cellsLeft;
  const size_t columns = layout_.names.size();
  while (true) {
    at = isPadded_ ? pastSpaces(at, end) : at;
    char* out = draft.text;
    const char* stop = copyPlainCell(at, end, out);
    const bool isLast = left == 1;
    if (stop == nullptr || !(isLast ? isLineEnd(*stop) || isDelimiter(stop) : isDelimiter(stop)))
        [[unlikely]] {
      break;
    }
    draft.text = out;
    draft.endCell();
    --left;
    if (!isLast) {
      at = stop + delimiterSize_;
      continue;
    }
    at = stop;
    const char* next = stop + lineEndSize(stop);
    if (stopsAfterRow || next >= end || !isLineEnd(*stop) || isLineEnd(*next) ||
        filter_.startsAside(next) || filter_.mayBeSpecial(progress.rowStart.draft.text, kNoQuote) ||
        (joinsSpaces_ && stop[-1] == ' ')) {
      break;
    }
    at = next;
    left = columns;
    progress.rowStart = {at, draft};
    ++progress.rows;
  }
  progress.place = {at, draft};
  progress.cellsLeft = left;
}

/// Takes the odd cells that stopped `copyPlainCells`, and the line end.
const char* LooseRows::finishRow(Progress& progress, const char* end) {
  const CsvSyntax* syntax = &strict_;
  innerLineEnds_ = 0;
  rewritten_.clear();
  while (progress.cellsLeft > 0) {
    const char* stop = copyOddCell(progress, end, *syntax);
    if (syntax->escape != syntax_.escape && (stop == nullptr || innerLineEnds_ > 0)) {
      // As in `splitRecord`, a line that is not sound with doubled quotes has a second reading.
      syntax = &syntax_;
      innerLineEnds_ = 0;
      rewritten_.clear();
      progress.place = progress.rowStart;
      progress.cellsLeft = layout_.names.size();
    } else if (stop == nullptr || (--progress.cellsLeft > 0 && isLineEnd(*stop))) {
      return nullptr;
    } else {
      progress.place.at = stop + (progress.cellsLeft > 0 ? delimiterSize_ : 0);
    }
    if (progress.cellsLeft > 0) {
      copyPlainCells(progress, end, true);
    }
  }
  // Where spaces are the delimiter, those at the end of a line start no cell.
  const bool lacksLastCell = joinsSpaces_ && progress.place.at[-1] == ' ';
  return lacksLastCell ? nullptr : pastLineEnd(progress.place.at, end);
}

/// Copies up to the first byte that is not plain text, or past a closing quote.
[[gnu::always_inline]] inline const char* LooseRows::copyPlainCell(const char* at, const char* end,
                                                                   char*& out) const {
  const auto copyUpTo = [&](const char* from, simd::Bytes marks) -> const char* {
    for (; from < end; from += simd::kWidth, out += simd::kWidth) {
      const auto bytes = simd::load<simd::Bytes>(from);
      std::memcpy(out, &bytes, sizeof bytes);
      if (const uint32_t stops =
              simd::bitsOf((bytes == marks) | (bytes == escapes_) | (bytes == formulaStarts_) |
                           (bytes == '\n') | (bytes == '\r'))) {
        out += std::countr_zero(stops);
        return from + std::countr_zero(stops);
      }
    }
    return nullptr;
  };
  if (*at != quote_) {
    const char* stop = copyUpTo(at, delimiters_);
    if (isPadded_ && stop != nullptr && stop[-1] == ' ' && stop != at) {
      out -= spacesBefore(stop);
    }
    return stop;
  }
  *out++ = kNoQuote;
  const char* stop = copyUpTo(at + 1, quotes_);
  *out++ = kNoQuote;
  return stop != nullptr && *stop == quote_ ? stop + 1 : nullptr;
}

const char* LooseRows::copyOddCell(Progress& progress, const char* end, const CsvSyntax& syntax) {
  const char* at = progress.place.at;
  if (at >= end || splitField({at, end}, syntax, field_) != Split::Done ||
      at + field_.bytes == end) {
    return nullptr;
  }
  const Record::Field& field = field_.fields.front();
  progress.place.draft.write(field_.text, field.quoted);
  progress.place.draft.endCell();
  innerLineEnds_ += field_.lineEnds;
  if (field.rewrite != Rewrite::None) {
    rewritten_.push_back({layout_.names.size() - progress.cellsLeft, field.rewrite});
  }
  return at + field_.bytes;
}

/// Passes the empty cells that may follow the last column, and the line end.
const char* LooseRows::pastLineEnd(const char* at, const char* end) const {
  for (size_t spare = layout_.trailingCells + (joinsSpaces_ ? 1 : 0);
       spare > 0 && at < end && isDelimiter(at); --spare) {
    at = isPadded_ ? pastSpaces(at + delimiterSize_, end) : at + delimiterSize_;
  }
  // An LF might follow a CR that ends the input.
  if (at + 1 >= end || !isLineEnd(*at)) {
    return nullptr;
  }
  return at + lineEndSize(at);
}

[[gnu::always_inline]] inline bool LooseRows::isDelimiter(const char* at) const {
  return (simd::load<uint64_t>(at) & delimiterMask_) == delimiter_;
}

}  // namespace typepivot
