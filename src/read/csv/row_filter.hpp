// Which route a row takes depends on how the bytes were chunked. So the quick routes must stop at
// every row that `TableRows` would do more with than copy.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "read/csv/batch.hpp"
#include "read/csv/syntax.hpp"
#include "read/encoding.hpp"
#include "read/table/layout.hpp"

namespace typepivot {

class RowFilter {
 public:
  /// The layout must outlive it.
  RowFilter(const CsvSyntax& syntax, const TableLayout& layout, std::string_view comment);

  /// By a look at the row's first byte after any quote, which clears most rows.
  [[gnu::always_inline]] bool mayBeSpecial(const char* start, char quote) const {
    return startsSpecialRow_[static_cast<uint8_t>(start[*start == quote ? 1 : 0])];
  }

  /// Whether the row may be blank, a comment, a directive or the header. An empty line in a table
  /// of one column is none of these.
  bool isSpecial(const CsvBatch& batch, size_t row) const;

  /// Whether padded text may start with a comment or a byte-order mark.
  [[gnu::always_inline]] bool startsAside(const char* start) const {
    return (hasComments_ && *start == commentStart_) ||
           (*start == kByteOrderMark.front() && start[1] == kByteOrderMark[1]);
  }

  bool hasComments() const { return hasComments_; }

 private:
  const TableLayout& layout_;
  bool hasComments_;
  char commentStart_;
  std::array<bool, 256> startsSpecialRow_{};
};

}  // namespace typepivot
