// Built for speed: this file runs for each cell.
#include "profile/csv_profiler.hpp"

#include <algorithm>
#include <string>

#include "profile/cell_profiler.hpp"

namespace typepivot {
namespace {

bool holdsTypedNumbers(CsvColumn cells, size_t rows) {
  for (size_t row = 0; !isText(cells.quotedOrigin) && row < rows; ++row) {
    if (cells[row].origin != Origin::Bare) {
      return true;
    }
  }
  return false;
}

/// Whether it has numbers of eight digits, and its name or its declaration says that they are
/// dates.
bool mayHoldCompactDates(ColumnNode& column) {
  const Range<int64_t>& wholes = column.evidence.numbers[Evidence::kAnySeparator].wholes;
  constexpr int64_t kLastOfEightDigits = 99'999'999;
  if (wholes.max < int64_t{kFirstPlausibleYear} * 10000 || wholes.min > kLastOfEightDigits) {
    return false;
  }
  if (!column.hasDateHeader) {
    column.hasDateHeader = saysWhen(meaningOfHeader(column.name));
  }
  const Expectation* declared = column.binding.expectation();
  return column.hasDateHeader == true ||
         (declared != nullptr && declared->column.type == Type::Date);
}

void countCompactDates(CsvColumn cells, size_t rows, const ValueOptions& options,
                       Evidence& evidence) {
  for (size_t row = 0; row < rows; ++row) {
    if (DateTime date;
        readCompactDate(unpadded(cells[row].text), date) && !isAlwaysNull(cells[row], options)) {
      evidence.add(Form::CompactDate, 1);
      evidence.dates[Evidence::kAnyOrder].add(date.seconds);
    }
  }
}

}  // namespace

class CsvProfiler::BatchSource final : public CellSource {
 public:
  explicit BatchSource(const CsvBatch& batch) : batch_(batch) {}

  uint64_t line() const override { return batch_.line(batch_.rowAt(position)); }
  std::string_view unescaped(Cell cell) override {
    return isUnescaped ? cell.text : batch_.unescaped(cell, scratch_).text;
  }

  /// Where the cell in hand starts.
  uint32_t position = 0;
  bool isUnescaped = false;

 private:
  const CsvBatch& batch_;
  std::string scratch_;
};

void CsvProfiler::setColumns(size_t count) {
  constexpr size_t kPatternsInAll = size_t{1} << 16;
  constexpr size_t kFewestOfUse = 8;
  mostPatterns_ =
      std::min(kPatternsInAll / std::max<size_t>(count, 1), PatternSieve::kMostPatterns);
  mostPatterns_ = mostPatterns_ < kFewestOfUse ? 0 : mostPatterns_;
  sieves_.clear();
  sieves_.resize(count);
}

void CsvProfiler::add(const CsvBatch& batch, size_t index, ColumnNode& column) {
  Evidence& evidence = column.evidence;
  const CsvColumn cells = batch.column(index);
  const ValueOptions& options = column.binding.settings->values;
  BatchSource source(batch);
  CellProfiler profiler(evidence, source, options, column.isDeclaredNumber);

  // nullValues may name any cell at all, and the sieves take every cell for text.
  if (options.nullValues || holdsTypedNumbers(cells, batch.rows)) {
    for (size_t row = 0; row < batch.rows; ++row) {
      source.position = batch.rowStart(row);
      profiler.add(cells[row]);
    }
  } else {
    addSifted(batch, index, source, profiler, evidence);
  }
  for (size_t row = 0; batch.mayHaveNul && row < batch.rows; ++row) {
    if (cells[row].text.find('\0') != std::string_view::npos) {
      source.position = batch.rowStart(row);
      profiler.noteNul(cells[row]);
    }
  }
  if (mayHoldCompactDates(column)) {
    countCompactDates(cells, batch.rows, options, evidence);
  }

  if (column.check && column.check->prepare(evidence)) {
    std::string scratch;
    source.isUnescaped = true;
    for (size_t row = 0; row < batch.rows; ++row) {
      source.position = batch.rowStart(row);
      column.check->check(batch.unescaped(cells[row], scratch), evidence, profiler);
    }
  }
}

void CsvProfiler::addSifted(const CsvBatch& batch, size_t index, BatchSource& source,
                            CellProfiler& profiler, Evidence& evidence) {
  if (room_.size() < batch.rows) {
    room_.resize(batch.rows);
    patternRoom_.guesses.resize(batch.rows);
    patternRoom_.longNumbers.resize(batch.rows);
  }
  patternRoom_.extremes.clear();
  // In a column's first rows no sieve has had its turn, so what is left says nothing.
  const bool isFirst = evidence.samples.empty();
  const CsvColumn column = batch.column(index);
  const CellList cells =
      sieves_[index].sift({.starts = column.bytes + 1,
                           .first = reinterpret_cast<const CellBounds*>(column.bounds),
                           .step = column.stride * sizeof(uint32_t),
                           .count = batch.rows,
                           .room = room_.data(),
                           .gap = 1 + column.endTrim,
                           .quote = column.quote},
                          evidence, patternRoom_);
  const auto cellAt = [&](CellBounds bounds) {
    source.position = bounds.before + 1;
    return cellOf(cells.text(bounds), cells.quote, Origin::Quoted);
  };
  PatternSieve& patterns = sieves_[index].patternsFor(cells);
  for (const CellBounds extreme : patternRoom_.extremes) {
    profiler.addExtreme(cellAt(extreme));
  }
  size_t& lessons = sieves_[index].lessons;
  lessons = std::min(lessons + 1, Sieves::kMostLessons);
  // The first cells that are left show what the others are like.
  constexpr size_t kMostTried = 64;
  const bool learns = !isFirst && mostPatterns_ > 0 && cells.count >= Sieves::kFewestForPatterns;
  size_t tries = learns ? kMostTried : 0;
  for (const CellBounds bounds : cells) {
    const Cell cell = cellAt(bounds);
    profiler.add(cell);
    if (tries > 0 && lessons > 0) {
      --tries;
      lessons -=
          patterns.learn(cells.text(bounds), cell, profiler, evidence, mostPatterns_) ? 1 : 0;
    }
  }
}

}  // namespace typepivot
