// Built for speed: this file runs for each byte of an irregular row.
#include "read/csv/record.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "model/limits.hpp"
#include "model/simd.hpp"
#include "read/csv/text_escapes.hpp"
#include "read/encoding.hpp"
#include "read/lines.hpp"

namespace typepivot {
namespace {

constexpr std::string_view kFormulaStart = "=\"";

/// Whether the text is `="0140"`, which a spreadsheet shows as 0140 with its zero.
bool isTextFormula(std::string_view text) {
  return text.starts_with(kFormulaStart) && text.find('"', kFormulaStart.size()) == text.size() - 1;
}

class Splitter {
 public:
  Splitter(std::string_view input, bool isFinal, const CsvSyntax& syntax, CsvRecord& record)
      : input_(input),
        delimiter_(syntax.delimiter),
        record_(record),
        syntax_(syntax),
        isFinal_(isFinal),
        padded_(syntax.padded),
        quote_(syntax.quote),
        escape_(syntax.escape) {
    record_.text.clear();
    record_.fields.clear();
    record_.lineEnds = 0;
    record_.hasRewrite = false;
  }

  Split splitField() {
    const Split outcome = readField();
    record_.bytes = at_;
    return outcome;
  }

  [[gnu::noinline]] Split split() {
    record_.hadByteOrderMark = input_.starts_with(kByteOrderMark);
    at_ = record_.hadByteOrderMark ? kByteOrderMark.size() : 0;
    const Split outcome = readFields();
    record_.bytes = at_;
    // Whatever was decided this near the end may have rested on half a delimiter.
    if (!isFinal_ && outcome != Split::Done && input_.size() - at_ < delimiter_.size()) {
      return Split::NeedsMore;
    }
    return outcome;
  }

 private:
  Split readFields() {
    while (true) {
      if (const Split outcome = readField(); outcome != Split::Done) {
        return outcome;
      }
      if (!isDelimiter(at_)) {
        return readLineEnd();
      }
      at_ += delimiter_.size();
      if (padded_ && delimiter_ == " " && isRecordEnd(pastSpaces(at_))) {
        at_ = pastSpaces(at_);
        return readLineEnd();
      }
    }
  }

  [[gnu::noinline]] Split readField() {
    if (padded_) {
      at_ = delimiter_ == " " ? pastSpaces(at_) : pastPadding(at_);
    }
    const size_t start = record_.text.size();
    rewrite_ = Rewrite::None;
    bool quoted = quote_ != 0 && at_ < input_.size() && input_[at_] == quote_;
    Split outcome = Split::Done;
    if (quoted) {
      outcome = readQuoted();
    } else if (!syntax_.formulas || !readBareFormula()) {
      // An escaped backslash before N spells text, and must not be taken for NULL.
      quoted = readBare() && std::string_view(record_.text).substr(start) == "\\N";
    }
    const bool isFormula = syntax_.formulas && unwrapFormula(start);
    record_.hasRewrite = record_.hasRewrite || rewrite_ != Rewrite::None;
    if (record_.fields.size() <= kMaxColumns) {
      record_.fields.push_back({static_cast<uint32_t>(start),
                                static_cast<uint32_t>(record_.text.size() - start),
                                quoted || isFormula, rewrite_});
    }
    return outcome;
  }

  /// Takes `="1,5"` whole, though it holds a delimiter. Returns false at any other field.
  bool readBareFormula() {
    if (!input_.substr(at_).starts_with(kFormulaStart)) {
      return false;
    }
    const size_t end = input_.find_first_of("\"\r\n", at_ + kFormulaStart.size());
    if (end == input_.npos || input_[end] != '"' || !isFieldEnd(end + 1)) {
      return false;
    }
    copy(std::exchange(at_, end + 1), end + 1);
    return true;
  }

  bool unwrapFormula(size_t start) {
    if (!isTextFormula(std::string_view(record_.text).substr(start))) {
      return false;
    }
    record_.text.erase(start, kFormulaStart.size()).pop_back();
    rewrite_ = Rewrite::Formula;
    return true;
  }

  /// Returns whether the field held an escape.
  bool readBare() {
    const char mark = delimiter_.front();
    const char escape = hasOwnEscape() ? escape_ : mark;
    bool wasEscaped = false;
    const size_t first = at_;
    const size_t textStart = record_.text.size();
    size_t run = at_;
    for (at_ = findAny(mark, escape); !isFieldEnd(at_); at_ = findAny(mark, escape)) {
      if (isEscape(at_)) {
        run = takeEscape(run);
        wasEscaped = true;
      } else {
        ++at_;
      }
    }
    size_t end = at_;
    while (padded_ && end > run && input_[end - 1] == ' ') {
      --end;
    }
    const std::string_view written = input_.substr(first, end - first);
    if (syntax_.textEscapes && hasTextEscapes(written, delimiter_.front())) {
      record_.text.resize(textStart);
      appendUnescaped(written, record_.text);
      rewrite_ = Rewrite::TextEscapes;
      return true;
    }
    copy(run, end);
    return wasEscaped;
  }

  Split readQuoted() {
    const char escape = hasOwnEscape() ? escape_ : quote_;
    const uint32_t lineEndsBefore = record_.lineEnds;
    size_t run = ++at_;
    bool hasInnerQuote = false;
    for (at_ = findAny(quote_, escape); at_ < input_.size(); at_ = findAny(quote_, escape)) {
      if (isEscape(at_)) {
        run = takeEscape(run);
      } else if (input_[at_] != quote_) {
        stepOver();
      } else if (escape_ != 0 && at_ + 1 < input_.size() && input_[at_ + 1] == quote_) {
        copy(run, at_ + 1);
        at_ += 2;
        run = at_;
      } else if (const size_t after = pastPadding(at_ + 1, '\t'); isFieldEnd(after)) {
        copy(run, at_);
        at_ = after;
        // Over several lines, an inner quote may as well be where an unclosed field ran on.
        return hasInnerQuote && record_.lineEnds != lineEndsBefore ? Split::TextAfterQuote
                                                                   : Split::Done;
      } else if (escape_ == 0) {
        hasInnerQuote = true;
        ++at_;
      } else {
        copy(run, at_);
        at_ = after;
        return Split::TextAfterQuote;
      }
    }
    return Split::UnclosedQuote;
  }

  Split readLineEnd() {
    if (at_ == input_.size()) {
      return isFinal_ ? Split::Done : Split::NeedsMore;
    }
    if (!isFinal_ && at_ + 1 == input_.size() && input_[at_] == '\r') {
      return Split::NeedsMore;
    }
    stepOver();
    return Split::Done;
  }

  /// Passes one byte, or both of a CRLF, and counts line ends.
  void stepOver() {
    const char byte = input_[at_++];
    if (byte == '\r' && at_ < input_.size() && input_[at_] == '\n') {
      ++at_;
    }
    record_.lineEnds += isLineEnd(byte) ? 1 : 0;
  }

  /// Drops the escape and passes what it protects. Returns where the next run of text starts.
  size_t takeEscape(size_t run) {
    copy(run, at_);
    const size_t next = ++at_;
    stepOver();
    return next;
  }

  /// Before any other character the escape is itself text, as in `C:\temp` and `\N`.
  bool isEscape(size_t at) const {
    if (!hasOwnEscape() || input_[at] != escape_ || at + 1 == input_.size()) {
      return false;
    }
    const char next = input_[at + 1];
    return next == escape_ || (quote_ != 0 && next == quote_) || isFieldEnd(at + 1);
  }

  /// The next line end or one of these two bytes.
  [[gnu::noinline]] size_t findAny(char first, char second) const {
    size_t at = at_;
    for (; input_.size() - at >= simd::kWidth; at += simd::kWidth) {
      const auto bytes = simd::load<simd::Bytes>(input_.data() + at);
      if (const uint32_t hits = simd::bitsOf((bytes == first) | (bytes == second) |
                                             (bytes == '\n') | (bytes == '\r'))) {
        return at + std::countr_zero(hits);
      }
    }
    while (at < input_.size() && input_[at] != first && input_[at] != second &&
           !isLineEnd(input_[at])) {
      ++at;
    }
    return at;
  }

  size_t pastSpaces(size_t at) const {
    return std::min(input_.find_first_not_of(' ', at), input_.size());
  }

  /// Passes spaces, and `other` bytes, that are no delimiter.
  size_t pastPadding(size_t at, char other = ' ') const {
    while (at < input_.size() && (input_[at] == ' ' || input_[at] == other) && !isDelimiter(at)) {
      ++at;
    }
    return at;
  }

  bool isDelimiter(size_t at) const {
    return at < input_.size() && input_[at] == delimiter_.front() &&
           (delimiter_.size() == 1 || input_.substr(at).starts_with(delimiter_));
  }
  bool isRecordEnd(size_t at) const { return at == input_.size() || isLineEnd(input_[at]); }
  bool isFieldEnd(size_t at) const { return isRecordEnd(at) || isDelimiter(at); }
  bool hasOwnEscape() const { return escape_ != 0 && escape_ != quote_; }
  void copy(size_t from, size_t to) { record_.text.append(input_.data() + from, to - from); }

  std::string_view input_;
  std::string_view delimiter_;
  CsvRecord& record_;
  const CsvSyntax& syntax_;
  size_t at_ = 0;
  /// Of the field that is being read.
  Rewrite rewrite_ = Rewrite::None;
  bool isFinal_;
  bool padded_;
  char quote_;
  char escape_;
};

/// Whether the first line is a whole record when its quotes are taken as doubled.
bool splitsWithDoubledQuotes(std::string_view input, bool isFinal, CsvSyntax syntax,
                             CsvRecord& record) {
  syntax.escape = syntax.quote;
  const size_t lineBytes = firstLineBytes(input);
  const bool isWholeLine = isFinal || lineBytes < input.size() || input.ends_with('\n');
  return Splitter(input.substr(0, lineBytes), isWholeLine, syntax, record).split() == Split::Done;
}

/// Splits the one cell of a line that was quoted whole. If that fails, the cell stays.
void splitQuotedLine(const CsvSyntax& syntax, CsvRecord& record) {
  CsvRecord inner;
  if (Splitter(record.text, true, syntax, inner).split() == Split::Done &&
      inner.bytes == record.text.size()) {
    record.hasRewrite = inner.hasRewrite;
    static_cast<Record&>(record) = std::move(inner);
  }
}

void dropFrame(Record& record) {
  if (record.width() > 2 && record.fields.front().size == 0 && record.fields.back().size == 0) {
    record.fields.pop_back();
    record.fields.erase(record.fields.begin());
  }
}

}  // namespace

Split splitField(std::string_view input, const CsvSyntax& syntax, CsvRecord& record) {
  return Splitter(input, false, syntax, record).splitField();
}

Split splitRecord(std::string_view input, bool isFinal, const CsvSyntax& syntax,
                  CsvRecord& record) {
  if (!syntax.mayDoubleQuotes || !splitsWithDoubledQuotes(input, isFinal, syntax, record)) {
    if (const Split outcome = Splitter(input, isFinal, syntax, record).split();
        outcome != Split::Done) {
      return outcome;
    }
  }
  if (syntax.quotedLines && record.width() == 1 && record.fields.front().quoted) {
    splitQuotedLine(syntax, record);
  }
  if (syntax.framed) {
    dropFrame(record);
  }
  return Split::Done;
}

}  // namespace typepivot
