#include "convert/layout.hpp"

#include <algorithm>
#include <utility>

#include "convert/conflict.hpp"
#include "convert/constants.hpp"
#include "convert/quoting.hpp"
#include "model/text.hpp"

namespace typepivot {
namespace {

using Content = Slot::Content;

Content contentOf(const PlanColumn& planned) {
  if (planned.role == Role::Data) {
    return planned.isDiverted ? Content::AlwaysNull : Content::Value;
  }
  return planned.role == Role::Variant ? Content::Misfit : Content::OffsetMinutes;
}

Destination destinationOf(const PlanColumn& planned) {
  return {.type = &planned.type,
          .nullable = planned.isNullable,
          .acceptsLoss = planned.isLossAccepted,
          .isOverridden = planned.step == Step::Override,
          .isAsWritten = planned.isAsWritten};
}

[[noreturn]] void failToAgree(std::string_view column) {
  fail({.code = Code::InvalidPlan,
        .message = fill("The plan's columns and its schema disagree about {}.", shown(column)),
        .column = std::string(column),
        .hint = "To change a plan, change its schema and plan again."});
}

/// Refuses a field that the loader cannot take in this format, and adds the loader's own limits.
void fitToLoader(Field& field, const LoadFormat& format) {
  const Type type = field.storage.type;
  if (!format.takes(type)) {
    const bool isCsv = format.output == OutputFormat::Csv;
    fail({.code = Code::FormatUnsupported,
          .message = fill("The target cannot load the {} column {} from {}.", nameOf(type),
                          shown(field.path), isCsv ? "CSV" : "JSONL"),
          .column = field.path,
          .hint = "Write the rows in the other format.",
          .cures = {otherFormatCure(format.output)}});
  }
  field.storage.loaderRoundsNumbers = format.roundsJsonNumbers;
  const Storage& storage = field.storage;
  const bool limitsBytes =
      storage.maxBytes || (storage.maxLength && storage.lengthUnit == LengthUnit::Bytes);
  field.storage.loaderDropsBlanks =
      format.dropsBlankLongStrings && type == Type::String && !limitsBytes;
  for (size_t index = 0; index < field.children.size(); ++index) {
    fitToLoader(field.children[index], format);
  }
}

}  // namespace

Layout::Layout(const Plan& plan, const LoadFormat& format, const ValueOptions& options,
               const ZoneRules& zoneRules) {
  const std::vector<PlanColumn>& planned = plan.columns;
  NameIndex ownColumns;
  NameIndex variantColumns;
  for (size_t index = 0; index < planned.size(); ++index) {
    slots.push_back({.content = contentOf(planned[index])});
    if (planned[index].role == Role::Variant) {
      variantColumns.add(planned[index].owner, index);
    } else if (planned[index].role == Role::Data) {
      ownColumns.add(planned[index].name, index);
    }
  }

  fields.reserve(plan.schema.columns.size());
  for (const Column& column : plan.schema.columns) {
    const auto own = ownColumns.find(column.name);
    const auto variant = variantColumns.find(column.name);
    const auto receiver = own && planned[*own].isDiverted ? variant : own;
    // A row is written from left to right, so a misfit can only move to a later column.
    if (!own || !receiver || (variant && receiver == own && variant < own)) {
      failToAgree(column.name);
    }
    slots[*receiver].content = Content::Value;
    slots[*receiver].hasVariant = variant && receiver == own && planned[*own].isNullable;
    valueSlots.push_back(*receiver);
    addField(column, planned[*own], planned[*receiver], options, zoneRules);
  }

  for (size_t index = 0; index < slots.size(); ++index) {
    Slot& slot = slots[index];
    const PlanColumn& column = planned[index];
    if (column.constant && fields.size() > 0) {
      slot = {.content = Content::Constant, .variant = static_cast<uint32_t>(constants.size())};
      constants.emplace_back().put(encodeConstant(column, format));
      continue;
    }
    const std::string& name = column.sourceName();
    const auto field = fields.names().findExactly(name);
    if (!field) {
      failToAgree(name);
    }
    slot.field = *field;
    if (slot.content == Content::Misfit) {
      slot.variant = variants.size();
      variants.add(Field(Column(name, Type::String), name, destinationOf(column), options));
    } else if (slot.content == Content::Value) {
      if (valueSlots[slot.field] != index) {
        failToAgree(name);
      }
      fitToLoader(fields[slot.field], format);
    }
    slot.omitsNull =
        format.omitJsonNulls && column.isNullable && column.type.capacity.type == Type::Json;
  }
  addPrefixes(planned, format);
}

void Layout::meetFile(const FileShape& file, const LoadFormat& format) {
  for (Slot& slot : slots) {
    if (slot.content != Content::Value) {
      slot.shortcut.isNullable = slot.content != Content::OffsetMinutes && !slot.omitsNull;
      continue;
    }
    fields[slot.field].meetFile(file);
    slot.shortcut = chooseShortcut(fields[slot.field], format, file);
    slot.shortcut.isNullable = slot.shortcut.isNullable && !slot.omitsNull;
    slot.shortcut.isRepeatable = slot.shortcut.isRepeatable && !slot.omitsNull;
    hasNullWords = hasNullWords || slot.shortcut.nullWords != nullptr;
  }
}

/// `receiver` takes the values: the column's `own`, or its variant column if it is diverted.
void Layout::addField(const Column& column, const PlanColumn& own, const PlanColumn& receiver,
                      const ValueOptions& options, const ZoneRules& zoneRules) {
  Field field(column, column.name, destinationOf(receiver), options);
  field.storage.limits =
      ColumnLimits(receiver.facts, receiver.characterSet, isNumeric(field.storage.type));
  if (const std::optional<OffsetPolicy>& offset = own.offset) {
    const bool isText = field.storage.type == Type::String;
    field.keepsText = isText && offset->mode == OffsetMode::PreserveText;
    field.keepsMalformedText |= isText && offset->keepsMalformedAsText;
    if (offset->mode == OffsetMode::FixedTimezone) {
      field.zone = &zoneNamed(offset->timezone, zoneRules);
    }
  }
  fields.add(std::move(field));
}

ZoneOffsets& Layout::zoneNamed(const std::string& name, const ZoneRules& zoneRules) {
  const auto known =
      std::ranges::find_if(zones_, [&](const auto& zone) { return zone->zone() == name; });
  return known != zones_.end()
             ? **known
             : *zones_.emplace_back(std::make_unique<ZoneOffsets>(name, zoneRules));
}

void Layout::addPrefixes(const std::vector<PlanColumn>& planned, const LoadFormat& format) {
  const bool isCsv = format.output == OutputFormat::Csv;
  // A loader's escapes are for values: it takes the names as they are.
  const Quoting quoting = isCsv ? Quoting::csv() : Quoting::json();
  for (size_t index = 0; index < slots.size(); ++index) {
    const std::string& name = planned[index].targetName;
    slots[index].prefixStart = prefixes.size();
    if (isCsv) {
      prefixes.put(index == 0 ? "" : ",");
      if (needsCsvQuotes(name)) {
        quoting.write(name, header);
      } else {
        header.put(name);
      }
      header.put(index + 1 == slots.size() ? '\n' : ',');
    } else if (format.isBatch) {
      prefixes.put(',');
    } else {
      prefixes.put(index == 0 ? '{' : ',');
      quoting.write(name, prefixes);
      prefixes.put(':');
    }
    slots[index].prefixSize = prefixes.size() - slots[index].prefixStart;
  }
}

}  // namespace typepivot
