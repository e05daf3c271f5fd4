// Rows pass through here between the reader and whoever takes them. A value in a declared notation
// comes out in its usual spelling, so nothing further on knows of notations. A value that is not in
// its column's notation comes out as it was, and is judged like any other.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "decode/column_decoder.hpp"
#include "decode/extended_json.hpp"
#include "read/csv/batch.hpp"

namespace typepivot {

class RowDecoder {
 public:
  RowDecoder(const std::vector<Column>& columns, const ValueOptions& options, Omissions omissions);

  /// The names of a CSV file's columns.
  void setColumns(const std::vector<std::string>& names);

  /// Call it before a record is flattened, so that no wrapper's key becomes a column.
  [[gnu::always_inline]] JsonRecord unwrap(const JsonRecord& record) {
    return {record.mayHaveDollar ? extendedJson_.unwrap(record.root, table_) : record.root,
            record.lines};
  }

  /// Each gives the batch, or the record's root, unchanged if there is nothing to rewrite. A result
  /// lives until the next call.
  CsvBatch decode(const CsvBatch& batch);
  [[gnu::always_inline]] const JsonNode& decode(const JsonRecord& record) {
    return table_.mayChangeJson() ? rewrite(record) : record.root;
  }

 private:
  struct DecodedColumn {
    size_t index;
    const ColumnDecoder* decoder;
  };

  /// A cell that is replaced: the index of the bound before it, and where its text ends in
  /// `texts_`.
  struct Replacement {
    size_t bound;
    size_t textEnd;
    uint32_t endTrim;
  };

  const JsonNode& rewrite(const JsonRecord& record);
  CsvBatch withReplacements(CsvBatch batch);

  ColumnDecoder table_;
  std::vector<DecodedColumn> columns_;
  ExtendedJson extendedJson_;
  JsonParser parser_;
  std::vector<Replacement> replacements_;
  std::string texts_;
  std::string bytes_;
  std::vector<uint32_t> bounds_;
};

}  // namespace typepivot
