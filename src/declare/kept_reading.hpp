// A contract keeps how each column of its file was read, so that the file always fits it.
#pragma once

#include <optional>
#include <string_view>

#include "model/schema.hpp"

namespace typepivot {

/// The name of a column's custom property in ODCS.
constexpr std::string_view kReadingProperty = "reading";

/// What a contract has to say of a column, beyond what any file would show for itself.
struct KeptReading {
  ReadingOptions options;
  std::optional<Spelling> spelling;

  bool isEmpty() const { return options == ReadingOptions() && !spelling; }
};

KeptReading readingToKeep(const Column& column, const ValueOptions& fileOptions);

/// The value of that property, and back.
Json toJson(const KeptReading& reading);
void applyKeptReading(JsonView json, Column& column);

}  // namespace typepivot
