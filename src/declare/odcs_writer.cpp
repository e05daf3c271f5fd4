#include <array>
#include <bit>
#include <utility>

#include "declare/declared_column.hpp"
#include "declare/kept_reading.hpp"
#include "declare/odcs.hpp"
#include "declare/odcs_facts.hpp"
#include "dialect/registry.hpp"
#include "dialect/source_type.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

constexpr auto kApiVersions = std::to_array<std::string_view>({"v3.1.0", "v3.0.2"});

/// The two places where a contract keeps what its logical type cannot say.
class Details {
 public:
  void option(std::string_view key, const Json& value) {
    options_.add(key, value);
    hasOptions_ = true;
  }

  void custom(std::string_view key, const Json& value) {
    custom_.push(Json::object().add("property", key).add("value", value));
    hasCustom_ = true;
  }

  void customIfSet(std::string_view key, std::optional<int> value) {
    if (value) {
      custom(key, *value);
    }
  }

  void moveTo(Json& json) {
    if (hasOptions_) {
      json.add("logicalTypeOptions", options_);
    }
    if (hasCustom_) {
      json.add("customProperties", custom_);
    }
  }

 private:
  Json options_ = Json::object();
  Json custom_ = Json::array();
  bool hasOptions_ = false;
  bool hasCustom_ = false;
};

void describeInteger(const Column& column, Details& details) {
  const int bits = column.bits.value_or(64);
  const bool isUnsigned = column.isUnsigned.value_or(false);
  if (bits >= 8 && bits <= 128 && std::has_single_bit(static_cast<unsigned>(bits))) {
    details.option("format", fill("{}{}", isUnsigned ? "u" : "i", bits));
    return;
  }
  details.custom("precision", bits);
  details.custom("radix", 2);
  if (isUnsigned) {
    details.custom("unsigned", true);
  }
}

void describeTemporal(const Column& column, bool hasTimeTypes, Details& details) {
  const bool hasZone = column.type == Type::TimestampTz;
  if (!hasTimeTypes) {
    details.custom("date", column.type != Type::Time);
    details.custom("time", column.type != Type::Date);
    details.custom("timezone", hasZone);
  } else if (column.type != Type::Date) {
    details.option("timezone", hasZone);
  }
  details.customIfSet("fractionalDigits", column.fractionalDigits);
}

/// How a file writes the column's name and values.
void describeWriting(const Column& column, const ValueOptions& fileOptions, Details& details) {
  if (!column.aliases.empty()) {
    details.custom("aliases", column.aliases);
  }
  if (const auto& format = column.options.values.dateFormat; format && isTemporal(column.type)) {
    if (isDatePattern(*format)) {
      details.option("format", *format);
    } else {
      details.custom("dateFormat", *format);
    }
  }
  KeptReading reading = readingToKeep(column, fileOptions);
  if (reading.options.values.dateFormat) {
    reading.options.values.dateFormat.reset();
    reading.options.values.dateOrder.reset();
  }
  if (!reading.isEmpty()) {
    details.custom(kReadingProperty, toJson(reading));
  }
  if (column.notation != Notation()) {
    details.custom("notation", toJson(column.notation));
  }
}

class OdcsWriter {
 public:
  OdcsWriter(const Schema& schema, bool hasTimeTypes)
      : hasTimeTypes_(hasTimeTypes), fileOptions_(schema.options.values()) {
    if (schema.sourceDialect && canonicalDialectName(*schema.sourceDialect)) {
      dialect_ = &dialectNamed(*schema.sourceDialect);
    }
  }

  QualityStyle qualityStyle() const {
    return hasTimeTypes_ ? QualityStyle::Metric : QualityStyle::Rule;
  }

  Json writeAll(const std::vector<Column>& columns, const TableFacts& table = {}) const {
    Json list = Json::array();
    for (const Column& column : columns) {
      Json property = write(column, true);
      addOdcsKeys(property, column.name, table);
      list.push(property);
    }
    return list;
  }

 private:
  // It has no logical type until a reviewer gives it one.
  bool isUnresolved(const Column& column) const {
    return column.decidedBy == DecidedBy::Fallback && column.type == Type::String &&
           !column.profile && column.physicalType &&
           sourceColumn("", *column.physicalType, {}, dialect_).decidedBy == DecidedBy::Fallback;
  }

  std::string_view logicalType(Type type) const {
    if (!hasTimeTypes_ || !isTemporal(type)) {
      return logicalTypeOf(type);
    }
    return nameOf(type == Type::TimestampTz ? Type::Timestamp : type);
  }

  Json write(const Column& declared, bool isNamed) const {
    Column column("", declared.type);
    applyDimensions(column, declared);
    Json json = Json::object();
    if (isNamed) {
      json.add("name", declared.name);
    }
    Details details;
    if (!isUnresolved(declared)) {
      json.add("logicalType", logicalType(column.type));
      describe(column, details);
    }
    json.addIfSet("physicalType", declared.physicalType).add("required", !column.isNullable());
    addOdcsFacts(json, declared, qualityStyle());
    describeWriting(declared, fileOptions_, details);
    details.moveTo(json);
    if (column.type == Type::Object) {
      json.add("properties", writeAll(declared.children));
    } else if (column.type == Type::Array && !declared.children.empty()) {
      json.add("items", write(declared.children.front(), false));
    }
    return json;
  }

  void describe(const Column& column, Details& details) const {
    if (column.type == Type::Integer) {
      describeInteger(column, details);
    } else if (column.type == Type::Float) {
      details.option("format", column.bits.value_or(64) <= 32 ? "f32" : "f64");
    } else if (column.type == Type::Uuid || column.type == Type::Binary) {
      details.option("format", column.isBase64() ? "byte" : nameOf(column.type));
    } else if (isTemporal(column.type)) {
      describeTemporal(column, hasTimeTypes_, details);
    }
    if (column.contentEncoding && !column.isBase64()) {
      details.custom("contentEncoding", nameOf(*column.contentEncoding));
    }
    if (column.maxLength) {
      details.option("maxLength", *column.maxLength);
    }
    details.customIfSet("precision", column.precision);
    details.customIfSet("scale", column.scale);
  }

  bool hasTimeTypes_;
  ValueOptions fileOptions_;
  const Dialect* dialect_ = nullptr;
};

}  // namespace

Json writeOdcs(const Schema& schema, JsonView options) {
  options.allowKeys({"apiVersion", "id", "version", "status"});
  const size_t version = options.findChoice<size_t>("apiVersion", kApiVersions).value_or(0);

  Details details;
  details.custom(kLogicalTypesAreExact, true);
  if (schema.sourceDialect) {
    details.custom("source_driver", *schema.sourceDialect);
  }
  if (schema.conflictPolicy != ConflictPolicy::Fail) {
    details.custom("conflictPolicy",
                   kConflictPolicyNames[static_cast<size_t>(schema.conflictPolicy)]);
  }
  Json table = Json::object();
  table.add("name", schema.table).add("logicalType", "object").add("physicalType", "table");
  const OdcsWriter writer(schema, version == 0);
  addOdcsFacts(table, schema, writer.qualityStyle());
  details.moveTo(table);
  table.add("properties", writer.writeAll(schema.columns, schema));

  Json contract = Json::object();
  contract.add("apiVersion", kApiVersions[version]).add("kind", "DataContract");
  contract.add("id", options.findText("id").value_or(schema.table));
  contract.add("version", options.findText("version").value_or("1.0.0"));
  contract.add("status", options.findText("status").value_or("draft"));
  Json tables = Json::array();
  tables.push(table);
  contract.add("schema", tables);
  return contract;
}

}  // namespace typepivot
