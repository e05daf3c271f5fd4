// What a caller may say about a cell's meaning: for the whole file, or for one column.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/json.hpp"
#include "model/spelling.hpp"
#include "model/type.hpp"

namespace typepivot {

enum class ConflictPolicy : uint8_t { Fail, Quarantine, VariantColumn };
inline constexpr auto kConflictPolicyNames =
    std::to_array<std::string_view>({"fail", "quarantine", "variant_column"});

/// Whether `20%` is 20 or 0.20.
enum class PercentAs : uint8_t { Written, Fraction };
inline constexpr auto kPercentAsNames = std::to_array<std::string_view>({"written", "fraction"});

/// What the name of a zone, such as `CST`, stands for in one column.
struct NamedOffset {
  std::string name;
  /// East of UTC.
  int minutes = 0;

  bool operator==(const NamedOffset&) const = default;
};

struct ValueOptions {
  /// If set, these are NULL in a column of any type.
  std::optional<std::vector<std::string>> nullValues;
  /// They came from `moreNullValues` alone, and so do not replace the usual markers.
  bool addsToUsualMarkers = false;
  std::optional<DateOrder> dateOrder;
  std::optional<DecimalSeparator> decimalSeparator;
  std::optional<int> twoDigitYearStart;
  /// Minutes east of UTC, for values with no offset in a column of instants.
  std::optional<int> assumedOffset;
  std::optional<bool> emptyStringIsNull;
  /// For a declared number.
  std::optional<PercentAs> percentAs;
  /// For a declared date or time: a name from model/notation.hpp, or a pattern.
  std::optional<std::string> dateFormat;
  /// For a declared instant.
  std::vector<NamedOffset> zoneOffsets;

  bool operator==(const ValueOptions&) const = default;

  bool hasUsualNullMarkers() const { return !nullValues || addsToUsualMarkers; }

  /// Takes from `wider`, such as the file's options, each one that is not set here.
  void fillFrom(const ValueOptions& wider);

  /// A pattern gives the date order too, so that a cell which misses it is not read in another.
  void setDateFormat(const std::string& format);
};

/// The options of one column. What is unset is as in the file's options.
struct ReadingOptions {
  ValueOptions values;
  std::optional<ConflictPolicy> conflictPolicy;

  bool operator==(const ReadingOptions&) const = default;

  void fillFrom(const ReadingOptions& wider);
};

/// One entry of the option `columns`.
struct ColumnEntry {
  /// A path, as diagnostics give it: `age`, `user.age` or `tags[]`.
  std::string name;
  ReadingOptions options;
  /// A declaration, which wins over the contract.
  std::optional<Type> type;
  Dimensions dimensions;
};

/// These two read their own keys of an object, and leave its other keys to the caller.
ValueOptions readValueOptions(JsonView json);
ReadingOptions readReadingOptions(JsonView json);
Json toJson(const ReadingOptions& options);

/// Reads `columns` from the options of `infer`.
std::vector<ColumnEntry> readColumnEntries(JsonView options);

/// The path of a member of the object at `parent`, and of the items of an array.
std::string memberPath(std::string_view parent, std::string_view name);
std::string itemsPath(std::string_view array);

}  // namespace typepivot
