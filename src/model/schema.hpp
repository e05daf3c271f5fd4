#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/column_options.hpp"
#include "model/diagnostic.hpp"
#include "model/facts.hpp"
#include "model/given_options.hpp"
#include "model/json.hpp"
#include "model/mapping.hpp"
#include "model/notation.hpp"
#include "model/profile.hpp"
#include "model/type.hpp"

namespace typepivot {

constexpr int kSchemaFormatVersion = 1;

constexpr std::string_view kReservedPrefix = "__dpone__";
constexpr std::string_view kVariantPrefix = "__dpone__nc__";
constexpr std::string_view kOffsetMinutesPrefix = "__dpone__tz_offset_minutes__";

enum class DecidedBy : uint8_t { Contract, Metadata, Sample, Fallback };
inline constexpr auto kDecidedByNames =
    std::to_array<std::string_view>({"contract", "metadata", "sample", "fallback"});

struct Column : Dimensions, ColumnFacts {
  // Defined out of line, so that each user of a column does not carry its own copy.
  Column();
  Column(std::string name, Type type);
  Column(const Column& other);
  Column(Column&& other) noexcept;
  Column& operator=(const Column& other);
  Column& operator=(Column&& other) noexcept;
  ~Column();

  std::string name;
  /// Another key that rows may have for a declared column, as Protobuf's JSON form has.
  std::string jsonName;
  Type type = Type::String;
  /// The source's own type name. A CSV column's is `string`. A string column that `Fallback`
  /// decided and whose physical type no dialect knows is unresolved, and a plan refuses it.
  std::optional<std::string> physicalType;
  DecidedBy decidedBy = DecidedBy::Contract;
  double confidence = 1;
  std::string reason;
  /// An object's properties, or the one column that describes an array's items. Empty if unknown.
  std::vector<Column> children;
  /// Absent when no rows were read.
  std::optional<Profile> profile;
  /// What was said of this column alone, or of one that holds it.
  ReadingOptions options;
  Notation notation;
  /// The spelling that a contract keeps for it. Once rows are read, the profile has theirs.
  std::optional<Spelling> keptSpelling;

  /// The profile's, or else the kept one.
  Spelling spelling() const;

  /// Whether a contract or a source's metadata gave the type, and not the rows.
  bool isDeclared() const {
    return decidedBy == DecidedBy::Contract || decidedBy == DecidedBy::Metadata;
  }
  bool isNullable() const { return nullable.value_or(true); }
  /// Whether its cells are text that must be checked and decoded to give its bytes.
  bool isEncoded() const {
    return type == Type::Binary && contentEncoding && contentEncoding != ContentEncoding::None;
  }
  bool isBase64() const {
    return type == Type::Binary && contentEncoding == ContentEncoding::Base64;
  }
};

struct Schema : TableFacts {
  std::string table = "data";
  std::vector<Column> columns;
  uint64_t rows = 0;
  /// False when a scan stopped at its sample.
  bool complete = true;
  Warnings warnings;
  std::optional<std::string> sourceDialect;
  ConflictPolicy conflictPolicy = ConflictPolicy::Fail;
  /// How the file was read. Absent when the schema comes from declarations alone.
  std::optional<FileShape> file;
  GivenOptions options;
  /// Set if the schema was inferred with `into`.
  std::optional<Mapping> mapping;

  ConflictPolicy policyOf(const Column& column) const {
    return column.options.conflictPolicy.value_or(conflictPolicy);
  }
  /// Whether it is the policy of that column or a part of it, or of any column.
  bool usesPolicy(ConflictPolicy policy, const Column& column) const;
  bool usesPolicy(ConflictPolicy policy) const;
};

/// The path of a member, or of the items, of `parent`.
std::string childPath(const Column& parent, std::string_view parentPath, const Column& child);

Json toJson(const Column& column);
Json toJson(const Schema& schema);

/// Refuses a mistake with its path, under the code `invalid_schema`.

/// What becomes of a key that names a column which the schema lacks. An application takes columns
/// out of a table to keep an import from them, and the first to go is usually its key.
enum class BrokenKeys : uint8_t { Refuse, Drop };
Schema readSchema(JsonView json, BrokenKeys brokenKeys = BrokenKeys::Refuse);

}  // namespace typepivot
