// Built for speed: this file runs for each cell.
#include "convert/row_writer.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

namespace typepivot {
namespace {

/// The room that `joinRows` fills before it asks for more.
constexpr size_t kJoinBytes = size_t{64} << 10;
/// Quotes, and the end of the row.
constexpr size_t kFragmentGrowth = 4;

struct Joining {
  std::span<const Slot> slots;
  /// In JSON, each slot is a part.
  size_t parts;
  const char* prefixes;
  const Fragment* fragments;
  size_t rows;
  char* to;
  size_t room;
};

/// Stops before a row that has a fragment that is not ready, or that it has no room for. It makes
/// no calls, so that its state stays in registers. Returns how many rows it wrote.
template <bool IsCsv>
[[gnu::noinline]] size_t join(Joining& joining) {
  const std::span<const Slot> slots = joining.slots;
  const char* const prefixes = joining.prefixes;
  const Fragment* fragments = joining.fragments;
  const size_t parts = joining.parts;
  char* to = joining.to;
  const char* const limit = to + joining.room;
  for (size_t row = 0; row < joining.rows; ++row, fragments += slots.size()) {
    for (size_t part = 0; part < parts; ++part) {
      const Fragment fragment = fragments[part];
      const Slot& slot = slots[part];
      const size_t prefixSize = IsCsv ? 0 : slot.prefixSize;
      if (fragment.size() + prefixSize + kFragmentGrowth > static_cast<size_t>(limit - to)) {
        return row;
      }
      if constexpr (IsCsv) {
        to = fragment.copyTo(to);
        *to++ = ',';
      } else {
        copyBlocks(to, prefixes + slot.prefixStart, prefixSize);
        to = fragment.copyTo(to + prefixSize);
      }
    }
    if constexpr (IsCsv) {
      to[-1] = '\n';
    } else {
      *to++ = '}';
      *to++ = '\n';
    }
    joining.to = to;
  }
  return joining.rows;
}

/// The first key brings a row's brace. Without that key the row starts with a comma, or is empty.
void reopenObject(Output& out, size_t rowStart) {
  const size_t rowEnd = std::max(out.size(), rowStart + 1);
  out.truncate(rowStart);
  out.put('{');
  out.truncate(rowEnd);
}

void omitIfNull(const Slot& slot, size_t valueStart, Output& out) {
  if (slot.omitsNull && out.text().substr(valueStart) == "null") {
    out.truncate(valueStart - slot.prefixSize);
  }
}

[[gnu::noinline]] void startBatchRow(uint64_t number, uint64_t line, Output& out) {
  constexpr size_t kMostDigits = 20;
  char* to = out.room((2 * kMostDigits) + 2);
  *to = '[';
  to = std::to_chars(to + 1, to + 1 + kMostDigits, number).ptr;
  *to = ',';
  out.keepUpTo(std::to_chars(to + 1, to + 1 + kMostDigits, line).ptr);
}

[[gnu::always_inline]] inline void endRow(const LoadFormat& format, size_t rowStart, Output& out) {
  if (format.omitJsonNulls) {
    reopenObject(out, rowStart);
  }
  char* to = out.room(2);
  *to = format.isBatch ? ']' : '}';
  to += format.output == OutputFormat::Jsonl ? 1 : 0;
  *to = '\n';
  out.keepUpTo(to + 1);
}

}  // namespace

/// A row of a batch, or else the record that the layout's fields were last matched with.
class RowWriter::Row {
 public:
  Row(const CsvBatch& batch, size_t index) : batch_(&batch), index_(index) {}
  explicit Row(const LineSource& lines) : lines_(&lines) {}

  uint64_t line() const { return batch_ != nullptr ? batch_->line(index_) : lines_->line(); }
  bool isRecord() const { return batch_ == nullptr; }

  /// A quote in it is still doubled.
  Cell cell(const Slot& slot) const {
    return slot.cell == Slot::kNoCell ? kAbsentMember.cell : batch_->column(slot.cell)[index_];
  }

  Cell unescaped(Cell cell, std::string& scratch) const {
    const bool isEscaped = batch_->mayHaveDoubledQuotes && cell.origin == Origin::Quoted;
    return isEscaped ? batch_->unescaped(cell, scratch) : cell;
  }

 private:
  const CsvBatch* batch_ = nullptr;
  size_t index_ = 0;
  const LineSource* lines_ = nullptr;
};

RowWriter::RowWriter(Layout& layout, ValueEncoder& encoder, const LoadFormat& format)
    : layout_(layout),
      encoder_(encoder),
      format_(format),
      table_(layout, format),
      isMoved_(layout.fields.size()) {}

size_t RowWriter::joinRows(size_t first, size_t count, Output& out) {
  if (format_.isBatch || format_.dropsEmptyRows || layout_.slots.empty()) {
    return 0;
  }
  // No row that fits in this room is too long for the loader.
  const size_t room = std::min(kJoinBytes, format_.maxRowBytes);
  Joining joining{layout_.slots,
                  table_.parts().size(),
                  layout_.prefixes.text().data(),
                  table_.row(first),
                  count,
                  out.room(room),
                  room};
  const size_t rows =
      format_.output == OutputFormat::Csv ? join<true>(joining) : join<false>(joining);
  out.keepUpTo(joining.to);
  writtenRows_ += rows;
  return rows;
}

bool RowWriter::writeRow(const Row& row, const Fragment* fragments, Output& out) {
  const size_t rowStart = out.size();
  const uint64_t movedBefore = movedValues_;
  const char* prefixes = layout_.prefixes.text().data();
  if (format_.isBatch) {
    startBatchRow(writtenRows_ + 1, row.line(), out);
  }

  for (const uint32_t index : table_.parts()) {
    const Slot& slot = layout_.slots[index];
    const Fragment fragment = *fragments++;
    // A variant's fragment is its NULL, and a misfit of this row may have come to take its place.
    const bool isReady = fragment.isReady() && slot.content != Slot::Content::Misfit;
    char* to = out.room(slot.prefixSize + (isReady ? fragment.size() : 0) + kFragmentGrowth);
    copyBlocks(to, prefixes + slot.prefixStart, slot.prefixSize);
    to += slot.prefixSize;
    if (isReady) {
      out.keepUpTo(fragment.copyTo(to));
      continue;
    }

    out.keepUpTo(to);
    const size_t valueStart = out.size();
    if (!writeSlot(index, row, out)) {
      firstUnseenField_ = slot.field + 1;
      return dropRow(rowStart, movedBefore, out);
    }
    omitIfNull(slot, valueStart, out);
  }

  endRow(format_, rowStart, out);
  if (!isLoadable(out.text().substr(rowStart))) {
    firstUnseenField_ = layout_.fields.size();
    return dropRow(rowStart, movedBefore, out);
  }
  ++writtenRows_;
  return true;
}

inline bool RowWriter::isLoadable(std::string_view row) {
  const bool isInDoubt = format_.dropsEmptyRows || row.size() > format_.maxRowBytes;
  return !isInDoubt || encoder_.checkRow(row);
}

bool RowWriter::dropRow(size_t rowStart, uint64_t movedBefore, Output& out) {
  out.truncate(rowStart);
  movedValues_ = movedBefore;
  std::ranges::fill(isMoved_, 0);
  return false;
}

/// `cell` is the node's value as the table saw it.
bool RowWriter::writeValue(size_t index, Cell cell, const JsonNode& node, Output& out) {
  const Slot& slot = layout_.slots[index];
  Field& field = layout_.fields[slot.field];
  const size_t start = out.size();
  if (encoder_.write(field, node, out)) {
    table_.remember(index, cell, out.text().substr(start));
    return true;
  }
  const bool isSound =
      encoder_.conflict().cause != Conflict::Cause::Spelling && encoder_.checkSpelling(field, node);
  if (!isSound || !slot.hasVariant) {
    return false;
  }
  out.truncate(start);
  isMoved_[slot.field] = 1;
  out.put(format_.null);
  return true;
}

bool RowWriter::writeSlot(size_t index, const Row& row, Output& out) {
  const Slot& slot = layout_.slots[index];
  const Cell cell = row.isRecord() ? layout_.fields.member(slot.field).cell : row.cell(slot);
  const JsonNode inRow{.cell = row.isRecord() ? cell : row.unescaped(cell, unescaped_)};
  const JsonNode& node = row.isRecord() ? layout_.fields.member(slot.field) : inRow;
  switch (slot.content) {
    case Slot::Content::Value:
      return writeValue(index, cell, node, out);
    case Slot::Content::Misfit:
      if (std::exchange(isMoved_[slot.field], 0) == 1) {
        ++movedValues_;
        return encoder_.writeVerbatim(layout_.variants[slot.variant], node, out);
      }
      break;
    case Slot::Content::OffsetMinutes:
      encoder_.writeOffsetMinutes(layout_.fields[slot.field], node.cell, out);
      return true;
    case Slot::Content::Constant:
      out.put(layout_.constant(slot));
      return true;
    case Slot::Content::AlwaysNull:
      break;
  }
  out.put(format_.null);
  return true;
}

void RowWriter::startBatch(const CsvBatch& batch) {
  table_.startBatch(batch);
  tableStart_ = tableEnd_ = 0;
}

size_t RowWriter::writeBatch(const CsvBatch& batch, size_t firstRow, Output& out) {
  size_t row = firstRow;
  while (row < batch.rows) {
    if (row == tableEnd_) {
      tableStart_ = row;
      tableEnd_ = row + table_.fill(batch, row);
    }
    row += joinRows(row - tableStart_, tableEnd_ - row, out);
    if (row < tableEnd_) {
      if (!writeRow(Row(batch, row), table_.row(row - tableStart_), out)) {
        break;
      }
      ++row;
    }
  }
  return row;
}

bool RowWriter::writeRecord(const LineSource& lines, Output& out) {
  return (table_.fillFromRecord() && joinRows(0, 1, out) == 1) ||
         writeRow(Row(lines), table_.row(0), out);
}

}  // namespace typepivot
