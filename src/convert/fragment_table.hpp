// The fragments of a few rows, few enough to stay in the processor's cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/boolean_words.hpp"
#include "convert/cell_memo.hpp"
#include "convert/fragment.hpp"
#include "convert/layout.hpp"
#include "convert/load_format.hpp"
#include "convert/plain_cells.hpp"
#include "convert/shortcut_text.hpp"
#include "read/csv/batch.hpp"

namespace typepivot {

class FragmentTable {
 public:
  /// Both must outlive it.
  FragmentTable(const Layout& layout, const LoadFormat& format);

  void startBatch(const CsvBatch& batch);

  /// Takes some of the batch's rows, from `firstRow` on. Returns how many.
  size_t fill(const CsvBatch& batch, size_t firstRow);
  /// Takes the record that the layout's fields were last matched with, as the one row. Returns
  /// false if a member has no fragment.
  bool fillFromRecord();

  /// For each fragment of a row, the slot that it starts with. Neighbours whose cells are all plain
  /// share one.
  std::span<const uint32_t> parts() const { return parts_; }
  /// One for each part. Those of the next row start as many further on as there are slots.
  const Fragment* row(size_t index) const { return &fragments_[index * layout_.slots.size()]; }

  /// `written` is what the encoder made of a cell that had no fragment.
  void remember(size_t slot, Cell cell, std::string_view written) {
    memo_.remember(layout_.slots[slot].shortcut, slot, cell, written);
  }

 private:
  void reserveRows(size_t rows);
  Fragment* addPart(size_t slot);
  void addToRun(size_t slot, const Stretch& stretch);
  void endRun();
  void fillColumn(size_t slot, Stretch stretch);
  size_t respellColumn(const Shortcut& shortcut, const Stretch& stretch, Fragment* fragments);
  Fragment absentFragment(const Slot& slot) const;
  Fragment oddFragment(size_t slot, Cell cell, char*& scratch);

  const Layout& layout_;
  const LoadFormat& format_;
  BooleanWords booleans_;
  /// The word for NULL, padded.
  std::string null_;
  TextStyle textStyle_;
  CellMemo memo_;
  std::vector<Fragment> fragments_;
  std::vector<uint32_t> parts_;
  /// The last part, while more columns may join it.
  std::optional<Stretch> run_;
  /// The fragments of a record with no members.
  std::vector<Fragment> absent_;
  /// In the column being filled, the rows that its own loop left.
  std::vector<uint32_t> oddRows_;
  /// The text of fragments that is not the file's own, and where the next goes.
  std::vector<char> scratch_;
  char* scratchEnd_ = nullptr;
};

}  // namespace typepivot
