// The time of day and the offset within a date's text.
#pragma once

#include <chrono>
#include <cstdint>

#include "value/cursor.hpp"
#include "value/date_time.hpp"

namespace typepivot {

[[gnu::always_inline]] inline Part takePart(Cursor& cursor) {
  Part part{.start = cursor.at};
  for (; isDigit(cursor.peek()); ++cursor.at, ++part.length) {
    part.value = (part.value * 10) + (*cursor.at - '0');
  }
  return part;
}

[[gnu::always_inline]] inline bool isInCalendar(std::chrono::year_month_day date) {
  constexpr uint32_t kShortestMonth = 28;
  return date.month().ok() && (static_cast<uint32_t>(date.day()) - 1 < kShortestMonth || date.ok());
}

[[gnu::always_inline]] inline int32_t daysSinceEpoch(std::chrono::year_month_day date) {
  return static_cast<int32_t>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// The fraction of a second, from its point or comma.
bool readFraction(Cursor& cursor, DateTime& clock);

/// Reads on from the hour, as in `10:05`, `10:05:09.250` and `3 PM`.
bool readClock(Cursor& cursor, Part hour, DateTime& clock);

/// `Z`, `UTC`, `+05`, `+0530`, `GMT+05:30`, and in an RFC 2822 date the North American zones.
bool readZone(Cursor& cursor, bool isRfc2822, DateTime& clock);

}  // namespace typepivot
