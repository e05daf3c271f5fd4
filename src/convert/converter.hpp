// Takes a file's rows, and gives the rows of a plan's table.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "convert/layout.hpp"
#include "convert/load_format.hpp"
#include "convert/output.hpp"
#include "convert/row_writer.hpp"
#include "convert/value_encoder.hpp"
#include "decode/row_decoder.hpp"
#include "infer/decide.hpp"
#include "mapping/column_router.hpp"
#include "model/cell_locator.hpp"
#include "model/diagnostic.hpp"
#include "model/options.hpp"
#include "read/table_reader.hpp"
#include "resolve/plan.hpp"

namespace typepivot {

struct ConvertOptions {
  OutputFormat format = OutputFormat::Csv;
  bool writesHeader = true;
  bool fillsMissingColumns = false;
  bool ignoresNewColumns = false;
  bool canQuarantine = false;
  /// Set by `load`, in place of `format`.
  std::optional<LoadFormat> batchFormat;
};

/// Says how the file is being read. It is asked at the first row.
using FileDescriber = std::function<FileShape()>;

class Converter final : public RowSink {
 public:
  Converter(Plan plan, const ConvertOptions& options, ZoneRules zoneRules,
            FileDescriber describeFile);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  /// How the file is to be read.
  const ReadOptions& readOptions() const { return inferOptions_.read; }
  const ColumnRouter& router() const { return router_; }
  Warnings& warnings() { return warnings_; }

  size_t bytesPerStep() const override;
  void setColumns(const std::vector<std::string>& names) override;
  bool takeBatch(const CsvBatch& batch) override;
  bool takeRecord(const JsonRecord& record) override;

  /// The rows so far. The caller empties it.
  Output& output() { return output_; }

  /// The rows that were set aside since the last call.
  Json takeQuarantined();

  /// After the last row: the counts and the warnings.
  Json finish();

 private:
  void startRows();
  /// Throws the encoder's conflict, unless its column's policy sets the row aside.
  void failUnlessSetAside(uint64_t line) const;
  /// A row that is set aside for one value may have another that puts its column in doubt.
  void checkSpelling(size_t field, const JsonNode& node, uint64_t line);
  /// `rowText_` has the row.
  void setAside(uint64_t line);
  void describeRow(const CsvBatch& batch, size_t row);

  ConvertOptions options_;
  ZoneRules zoneRules_;
  FileDescriber describeFile_;
  Plan plan_;
  InferSettings settings_;
  InferOptions inferOptions_;
  RowDecoder decoder_;
  ColumnRouter router_;
  LoadFormat format_;
  Layout layout_;
  ValueEncoder encoder_;
  RowWriter rows_;

  std::vector<std::string> names_;
  /// For each field, its place among those.
  std::vector<std::optional<size_t>> cells_;
  /// How many of those the plan lacks. Until there is a row, they have no value to lose.
  size_t addedColumns_ = 0;
  std::vector<std::string> unreported_;
  Output output_;
  Output rowText_;
  /// Made for the first row that is set aside, and again once columns have been added.
  std::optional<CellLocator> locator_;
  Json quarantined_ = Json::array();
  Warnings warnings_;
  bool hasRecords_ = false;
  uint64_t rowsIn_ = 0;
  uint64_t rowsSetAside_ = 0;
};

}  // namespace typepivot
