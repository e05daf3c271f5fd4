// The part of `ColumnDecider` that follows what lies outside a column once its type is decided.
#include <algorithm>
#include <utility>

#include "infer/column_decider.hpp"
#include "model/text.hpp"
#include "value/words.hpp"

namespace typepivot {

/// A file that writes `NULL` among its numbers or dates means the same by it in its text.
void ColumnDecider::takeBareNulls(const Subject& subject, Column& column) const {
  const Column* earlier = subject.clues.earlier;
  const bool isShown = around_.otherColumns.hasBareNulls() ||
                       (earlier != nullptr && earlier->spelling().bareNullIsNull);
  const uint64_t cells = subject.node.evidence.bareNulls();
  const bool takesAnyWord =
      column.type == Type::String ||
      (column.type == Type::Binary && column.profile && column.profile->misfits == 0);
  if (!isShown || cells == 0 || !takesAnyWord || !column.isNullable() || !column.profile ||
      column.profile->spelling.bareMarkersAreNull || !settings_.options.enabled) {
    return;
  }
  Profile& profile = *column.profile;
  profile.spelling.bareNullIsNull = true;
  profile.values -= std::min(profile.values, cells);
  profile.nulls += cells;
  std::erase(profile.examples, kBareNull);
  column.reason += fill(" {} is read as NULL in {}, as it is among the file's numbers or dates.",
                        shown(kBareNull), counted(cells, "cell"));
}

/// A file with no sign keeps the table's currency, so that the next one is held to it too.
void ColumnDecider::followEarlierUnit(const Subject& subject, Column& column) {
  const Column* earlier = subject.clues.earlier;
  if (earlier == nullptr || !column.profile || !isNumeric(column.type)) {
    return;
  }
  subject.findings.requireSameUnit(column, *earlier);
  if (std::string unit = earlier->spelling().unit.value_or(""); isCurrency(unit)) {
    column.profile->spelling.unit = std::move(unit);
  }
}

}  // namespace typepivot
