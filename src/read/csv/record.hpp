// Splits one CSV record without SIMD. It knows every syntax, and serves the sniffer and the
// cells and records that the quick routes leave.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "read/csv/syntax.hpp"
#include "read/table/record.hpp"

namespace typepivot {

/// A bare `\N` is kept as it is, as it stands for NULL.
struct CsvRecord : Record {
  /// What the record took from the input, its line end included.
  size_t bytes = 0;
  /// Its line ends (LF, CRLF or CR), those inside quotes included.
  uint32_t lineEnds = 0;
  /// It started with one, which was dropped.
  bool hadByteOrderMark = false;
  /// Some field has a `rewrite`.
  bool hasRewrite = false;
};

enum class Split : uint8_t {
  Done,
  /// The record may go on past the end of the input. Never returned when `isFinal`.
  NeedsMore,
  UnclosedQuote,
  /// A quoted field's closing quote is followed by more text, so its end is in doubt.
  TextAfterQuote,
};

/// Reads the record at the start of `input`, reusing `record`'s memory. `isFinal` says that the
/// file ends where `input` does.
Split splitRecord(std::string_view input, bool isFinal, const CsvSyntax& syntax, CsvRecord& record);

/// Reads only the first field. If `record.bytes` is all of the input, the field may go on.
Split splitField(std::string_view input, const CsvSyntax& syntax, CsvRecord& record);

}  // namespace typepivot
