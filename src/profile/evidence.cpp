#include "profile/evidence.hpp"

#include "value/short_number.hpp"
#include "value/words.hpp"

namespace typepivot {

int32_t digitsOf(int64_t value) {
  const uint64_t magnitude = value < 0 ? -static_cast<uint64_t>(value) : value;
  return static_cast<int32_t>(std::ranges::upper_bound(kPowersOfTen, magnitude) -
                              kPowersOfTen.begin());
}

void NumberEvidence::merge(const NumberEvidence& other) {
  wholes.merge(other.wholes);
  others.merge(other.others);
  raise(integerDigits, other.integerDigits);
  raise(scale, other.scale);
  isRoundedByDouble = isRoundedByDouble || other.isRoundedByDouble;
}

int32_t NumberEvidence::mostIntegerDigits() const {
  return wholes.isEmpty() ? integerDigits
                          : std::max({integerDigits, digitsOf(wholes.min), digitsOf(wholes.max)});
}

uint64_t Evidence::count(FormSet forms) const {
  uint64_t total = 0;
  for (const Form form : forms) {
    total += count(form);
  }
  return total;
}

size_t Evidence::addNullWord(Form form, std::string_view text, uint64_t cells) {
  for (size_t place = 0; place < nullWords.size(); ++place) {
    if (nullWords[place].form == form && nullWords[place].text == text) {
      nullWords[place].count += cells;
      return place;
    }
  }
  nullWords.push_back({form, std::string(text), cells});
  return nullWords.size() - 1;
}

uint64_t Evidence::bareNulls() const {
  const auto word = std::ranges::find_if(nullWords, [](const NullWord& known) {
    return known.form == Form::BareMarker && known.text == kBareNull;
  });
  return word != nullWords.end() ? word->count : 0;
}

std::vector<const KeptCell*> Evidence::firstSamples(FormSet forms) const {
  std::vector<const KeptCell*> first;
  const auto comesBefore = [](const KeptCell* one, const KeptCell* other) {
    return std::pair(one->line, one->form) < std::pair(other->line, other->form);
  };
  for (const KeptCell& sample : samples) {
    if (forms.has(sample.form)) {
      first.insert(std::ranges::upper_bound(first, &sample, comesBefore), &sample);
    }
  }
  first.resize(std::min<size_t>(first.size(), kMostSamples));
  return first;
}

const KeptCell* Evidence::firstSample(FormSet forms) const {
  const auto first = firstSamples(forms);
  return first.empty() ? nullptr : first.front();
}

bool Evidence::hasSamplesOf(FormSet forms) const {
  for (const Form form : forms) {
    if (count(form) < samplesOf(form)) {
      return false;
    }
  }
  return true;
}

NumberEvidence Evidence::numbersWith(std::optional<DecimalSeparator> separator) const {
  NumberEvidence result = numbers[kAnySeparator];
  for (size_t index = 0; index < kAnySeparator; ++index) {
    if (!separator || index == static_cast<size_t>(*separator)) {
      result.merge(numbers[index]);
    }
  }
  return result;
}

Range<int64_t> Evidence::datesIn(std::optional<DateOrder> order) const {
  Range<int64_t> result = dates[kAnyOrder];
  for (size_t index = 0; index < kAnyOrder; ++index) {
    if (!order || index == static_cast<size_t>(*order)) {
      result.merge(dates[index]);
    }
  }
  return result;
}

void Evidence::merge(const Evidence& later, int64_t lineShift) {
  std::array<uint64_t, kForms> kept = counts;
  for (const KeptCell& sample : later.samples) {
    if (kept[static_cast<size_t>(sample.form)]++ < samplesOf(sample.form)) {
      samples.push_back(sample);
      samples.back().line += lineShift;
    }
  }
  for (size_t index = 0; index < kForms; ++index) {
    counts[index] += later.counts[index];
  }
  for (const NullWord& word : later.nullWords) {
    addNullWord(word.form, word.text, word.count);
  }
  dotFractions.shortest = std::min(dotFractions.shortest, later.dotFractions.shortest);
  if (later.dotFractions.longestWithLastZero > dotFractions.longestWithLastZero) {
    dotFractions.longestWithLastZero = later.dotFractions.longestWithLastZero;
    dotFractions.lastZero = later.dotFractions.lastZero;
    dotFractions.lastZero.line += lineShift;
  }
  if (unit.empty()) {
    unit = later.unit;
  } else if (!later.unit.empty() && later.unit != unit) {
    ++counts[static_cast<size_t>(Form::OtherUnit)];
  }
  raise(maxLength, later.maxLength);
  raise(maxBytes, later.maxBytes);
  quoted += later.quoted;
  for (size_t index = 0; index < numbers.size(); ++index) {
    numbers[index].merge(later.numbers[index]);
  }
  for (size_t index = 0; index < dates.size(); ++index) {
    dates[index].merge(later.dates[index]);
  }
  times.merge(later.times);
  raise(fractionalDigits, later.fractionalDigits);
  raise(innerIntegerDigits, later.innerIntegerDigits);
  raise(innerScale, later.innerScale);
  hasNul = hasNul || later.hasNul;
}

}  // namespace typepivot
