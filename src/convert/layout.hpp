// A plan, made ready for rows: the fields that are read and the slots that are written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "convert/field.hpp"
#include "convert/load_format.hpp"
#include "convert/output.hpp"
#include "convert/shortcut.hpp"
#include "convert/zone_offsets.hpp"
#include "model/options.hpp"
#include "resolve/plan.hpp"

namespace typepivot {

/// One column of the output.
struct Slot {
  enum class Content : uint8_t { Value, Misfit, OffsetMinutes, AlwaysNull, Constant };
  static constexpr uint32_t kNoCell = UINT32_MAX;

  Shortcut shortcut;
  Content content = Content::Value;
  /// The field that it comes from, and where a CSV file has that.
  uint32_t field = 0;
  uint32_t cell = kNoCell;
  /// What is written before the value: a comma, or a key.
  uint32_t prefixStart = 0;
  uint32_t prefixSize = 0;
  /// For a value: whether a misfit has a variant column to go to.
  bool hasVariant = false;
  /// Whether NULL is written by leaving out the key.
  bool omitsNull = false;
  /// For a variant: its place in `Layout::variants`. For a constant: that in `Layout::constants`.
  uint32_t variant = 0;
};

struct Layout {
  /// The options and the rules must outlive it.
  Layout(const Plan& plan, const LoadFormat& format, const ValueOptions& options,
         const ZoneRules& zoneRules);

  /// What of the plan's spelling holds depends on the file, and so do the shortcuts.
  void meetFile(const FileShape& file, const LoadFormat& format);

  /// As it is written.
  std::string_view constant(const Slot& slot) const { return constants[slot.variant].text(); }

  /// One for each column of the schema, in its order.
  FieldSet fields;
  FieldSet variants;
  std::vector<Output> constants;
  std::vector<Slot> slots;
  /// For each field, the slot that takes its values.
  std::vector<uint32_t> valueSlots;
  /// Padded, so that a prefix can be copied a block at a time.
  Output prefixes;
  /// The header row of a CSV file.
  Output header;
  /// Whether any column has a list of words for NULL.
  bool hasNullWords = false;

 private:
  void addField(const Column& column, const PlanColumn& own, const PlanColumn& receiver,
                const ValueOptions& options, const ZoneRules& zoneRules);
  ZoneOffsets& zoneNamed(const std::string& name, const ZoneRules& zoneRules);
  void addPrefixes(const std::vector<PlanColumn>& planned, const LoadFormat& format);

  std::vector<std::unique_ptr<ZoneOffsets>> zones_;
};

}  // namespace typepivot
