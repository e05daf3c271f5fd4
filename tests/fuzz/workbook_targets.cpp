#include "workbook_targets.hpp"

#include <algorithm>
#include <string>

#include "api/survey_session.hpp"
#include "engine.hpp"
#include "model/text.hpp"
#include "promises.hpp"
#include "read/xlsx/shown_value.hpp"
#include "value/cell.hpp"
#include "value/number.hpp"

namespace typepivot::fuzz {
namespace {

/// The survey's last reply.
std::string surveyed(std::string_view parts, size_t chunkBytes) {
  SurveySession session;
  session.start(R"({"names":["_rels/.rels","xl/workbook.xml","xl/_rels/workbook.xml.rels",
      "xl/styles.xml","xl/worksheets/sheet1.xml","xl/worksheets/sheet2.xml"]})");
  std::string step = session.next();
  for (; step.starts_with(R"({"result":{"wanted")"); step = session.next()) {
    std::string_view part = takeUpTo('\xFF', parts);
    for (std::string taken; !part.empty() && taken != R"({"result":false})";) {
      taken = session.take(std::string(part.substr(0, chunkBytes)));
      part.remove_prefix(std::min(chunkBytes, part.size()));
      if (taken.starts_with(R"({"error")")) {
        return taken;
      }
    }
  }
  return step;
}

}  // namespace

void readWorkbook(const Input& input) { checkFile(input.document, input.text, input.choice); }

void surveyWorkbook(const Input& input) {
  const std::string whole = surveyed(input.text, kUsualChunkBytes);
  const std::string chunked = surveyed(input.text, 1 + (input.choice % 61));
  require(Json::isValid(whole), "A reply is JSON", whole);
  require(whole == chunked, "Chunking does not change a survey", fill("{}\n{}", whole, chunked));
}

void showValues(const Input& input) {
  ValueFormatter formatter(static_cast<Epoch>(input.choice % kEpochNames.size()));
  for (std::string_view lines = input.text; !lines.empty();) {
    std::string_view line = takeUpTo('\n', lines);
    const NumberFormat format = readNumberFormat(takeUpTo('\t', line));
    if (line.empty()) {
      continue;
    }
    const std::string padded = std::string(line).append(kCellPadding, ' ');
    const std::string_view stored(padded.data(), line.size());
    require(!formatter.showIsoDate(stored, format).text.empty(), "A date is shown", stored);
    const ShownValue value = formatter.showNumber(stored, format);
    Number number;
    require(!value.isFraction || isDigit(value.text.back()), "A fraction ends in a digit", stored);
    if (value.isFraction && value.text.find('E') == std::string_view::npos) {
      require(readNumber(value.text, DecimalSeparator::Dot, number), "It is a number", stored);
    }
  }
}

}  // namespace typepivot::fuzz
