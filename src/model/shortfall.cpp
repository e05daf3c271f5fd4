// Whether one set of values includes another, and if not, why.
#include <initializer_list>

#include "model/text.hpp"
#include "model/value_set.hpp"

namespace typepivot {
namespace {

using Result = std::optional<Shortfall>;
using Cause = Shortfall::Cause;

Result checkSize(std::string_view unit, int64_t needed, int64_t held, Cause cause = Cause::Size) {
  return needed > held ? Result({cause, std::string(unit), needed, held}) : std::nullopt;
}

Result firstOf(std::initializer_list<Result> results) {
  const auto* found =
      std::ranges::find_if(results, [](const Result& each) { return each.has_value(); });
  return found != results.end() ? *found : std::nullopt;
}

Result checkSpecials(const ValueSet& holder, const ValueSet& values) {
  for (const SpecialRule& rule : kSpecialRules) {
    if (rule.mattersTo(holder.type) && values.has(rule.special) && !holder.has(rule.special)) {
      return Shortfall{
          .cause = Cause::Value, .subject = std::string(rule.phrase), .special = rule.special};
    }
  }
  return std::nullopt;
}

Result checkListed(const ValueSet& holder, const ValueSet& values) {
  if (!holder.only) {
    return std::nullopt;
  }
  if (!values.only) {
    return Shortfall::ofValue("values that it does not list");
  }
  const auto stranger = std::ranges::find_if(
      *values.only, [&](std::string_view value) { return !holder.only->contains(value); });
  return stranger != values.only->end() ? Result(Shortfall::ofValue(shown(*stranger)))
                                        : std::nullopt;
}

Result checkLength(const ValueSet& holder, const ValueSet& values) {
  const auto check = [&](LengthUnit unit) {
    const std::string_view words =
        unit == LengthUnit::Utf16 ? "UTF-16 units" : kLengthUnitNames[static_cast<size_t>(unit)];
    return checkSize(words, values.length(unit), holder.length(unit), Cause::Length);
  };
  return firstOf({check(holder.lengthUnit), check(LengthUnit::Bytes), check(LengthUnit::Characters),
                  check(LengthUnit::Utf16)});
}

Result checkDigits(const ValueSet& holder, const ValueSet& values) {
  // A fixed point keeps its places whether or not a value uses them: 100 needs decimal(5,2).
  const bool isPointFixed =
      isBounded(holder.precision) && holder.integerDigits + holder.scale == holder.precision;
  const int64_t allDigits = isPointFixed ? values.integerDigits + holder.scale : values.digits();
  const int signBit = holder.has(Special::Negative) ? 1 : 0;
  const Result bits = checkSize("bits", values.valueBits + signBit, holder.valueBits + signBit);
  const Result before =
      checkSize("digits before the point", values.integerDigits, holder.integerDigits);
  const Result after = checkSize("digits after the point", values.scale, holder.scale);
  // A decimal gives up its fraction for the digits before the point, so those are the cause.
  const bool isFull = after && before && holder.type == Type::Decimal && holder.scale == 0;
  // Too large a number fails by bits and by digits. The reason names the type's own measure.
  return firstOf({isFull ? before : after, checkSize("digits", allDigits, holder.precision),
                  holder.type == Type::Integer ? bits : before, before, bits});
}

Result checkFloat(const ValueSet& holder, const ValueSet& values) {
  const int keptDigits = holder.floatBits < 64 ? kDigitsOfFloat : kDigitsOfDouble;
  return firstOf({values.type == Type::Float ? checkSize("bits", values.floatBits, holder.floatBits)
                                             : checkSize("digits", values.digits(), keptDigits),
                  checkDigits(holder, values)});
}

Result checkJson(const ValueSet& holder, const ValueSet& values) {
  if (values.digits() > holder.precision) {
    return Shortfall::ofValue(fill("JSON numbers of more than {} digits", holder.precision));
  }
  return firstOf({checkDigits(holder, values), checkLength(holder, values)});
}

Result checkDateTime(const ValueSet& holder, const ValueSet& values) {
  if (!values.min.empty() && (holder.min.empty() || isLater(holder.min, values.min))) {
    return Shortfall{Cause::TooEarly, std::string(holder.min)};
  }
  if (!values.max.empty() && (holder.max.empty() || isLater(values.max, holder.max))) {
    return Shortfall{Cause::TooLate, std::string(holder.max)};
  }
  return checkSize("digits in a fraction of a second", values.fractionalDigits,
                   holder.fractionalDigits);
}

std::string describeSize(std::string unit, int64_t needed, int64_t held) {
  if (held == 1) {
    // "digits before the point" becomes "digit before the point".
    unit.erase(std::min(unit.find("s "), unit.size() - 1), 1);
  }
  return isBounded(needed) ? fill("holds {} {}, and the column needs {}", held, unit, needed)
                           : fill("holds {} {}, and the column states no limit", held, unit);
}

}  // namespace

std::string Shortfall::describe() const {
  switch (cause) {
    case Cause::Type:
      return fill("does not hold {} values", subject);
    case Cause::TooEarly:
      return fill("holds nothing before {}", subject);
    case Cause::TooLate:
      return fill("holds nothing after {}", subject);
    case Cause::Value:
      return fill("cannot store {}", subject);
    default:
      return describeSize(subject, needed, held);
  }
}

std::optional<Shortfall> shortfallOf(const ValueSet& holder, const ValueSet& values) {
  const Type type = holder.type;
  const bool areNumbers = isNumeric(type) && isNumeric(values.type);
  if (!areNumbers && joinedType(type, values.type) != type) {
    return Shortfall::ofType(values.type);
  }
  if (Result missing = firstOf({checkSpecials(holder, values), checkListed(holder, values)})) {
    return missing;
  }
  if (areNumbers) {
    return type == Type::Float ? checkFloat(holder, values) : checkDigits(holder, values);
  }
  if (hasLength(type)) {
    return checkLength(holder, values);
  }
  if (isTemporal(type)) {
    return checkDateTime(holder, values);
  }
  // A document is measured as a whole here. Its members are sets of their own.
  return isDocument(type) ? checkJson(holder, values) : std::nullopt;
}

}  // namespace typepivot
