#include "targets.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "describe.hpp"
#include "engine.hpp"
#include "model/text.hpp"
#include "model/type.hpp"
#include "mutate.hpp"
#include "promises.hpp"
#include "read/prefix.hpp"
#include "value/cell.hpp"
#include "value/date_time.hpp"
#include "value/likely_type.hpp"
#include "value/number.hpp"
#include "value/text_filter.hpp"
#include "value/words.hpp"
#include "workbook_targets.hpp"

namespace typepivot::fuzz {
namespace {

constexpr std::string_view kOneColumn =
    R"("format":"csv","header":["v"],"skipRows":0,"delimiter":"\u001f")";

/// Now and then the lines after the first are repeated, so that the file outlasts what is sniffed.
void readFile(const Input& input) {
  constexpr size_t kOneIn = 101;
  std::string file(input.text);
  const std::string_view body = input.text.substr(input.text.find('\n') + 1);
  while (input.choice % kOneIn == 0 && !body.empty() && file.size() < 3 * Prefix::kUsualBytes / 2) {
    file.append(file.ends_with('\n') ? 0 : 1, '\n').append(body);
  }
  checkFile(input.document, file, input.choice);
}

std::string padded(std::string_view text) { return std::string(text).append(kCellPadding, '\n'); }

/// What may become a cell of a one-column file. The views are as padded as the file is.
std::vector<std::string_view> cellsOf(std::string_view file) {
  std::vector<std::string_view> cells;
  while (!file.empty()) {
    const std::string_view cell = takeUpTo("\r\n\"\x1f", file);
    if (!cell.empty()) {
      cells.push_back(cell);
    }
  }
  return cells;
}

void checkTextFilter(std::string_view cell) {
  if (!kTextFilter.isSurelyText(cell) && !kTextFilter.isSurelyCode(cell)) {
    return;
  }
  const std::string_view text = unpadded(cell);
  Number number;
  DateTimeReadings readings;
  require(!findKeyword(text) && !readNumber(text, DecimalSeparator::Dot, number) &&
              !readNumber(text, DecimalSeparator::Comma, number) &&
              !readDateTime(text, kAnyCentury, readings) && !isUuid(text),
          "What the filter calls text has no other type", cell);
}

std::string repeated(std::string_view text, size_t times) {
  std::string result;
  for (; times > 0; --times) {
    result += text;
  }
  return result;
}

/// A record for each cell, which is a number where JSON allows it.
std::string asJsonLines(std::string_view file) {
  std::string lines;
  for (const std::string_view cell : cellsOf(file)) {
    lines +=
        fill(R"({"v":{}})", Json::isValid(cell) ? std::string(cell) : Json(cell).dump()) + '\n';
  }
  return lines;
}

/// Each line is one cell, of a column that is inferred and then of one that is declared.
void readValues(const Input& input) {
  const std::string file = padded(input.text);
  std::ranges::for_each(cellsOf(file), checkTextFilter);

  constexpr auto kOptions = std::to_array<std::string_view>(
      {R"("sizing":"roomy")", R"("sizing":"tight")", R"("dateOrder":"mdy","decimalSeparator":".")",
       R"("dateOrder":"dmy","decimalSeparator":",")",
       R"("twoDigitYearStart":1950,"assumeOffset":"+05:30")"});
  const std::string options =
      fill("{},{}", kOneColumn, kOptions[(input.choice >> 8) % kOptions.size()]);
  const std::string_view type = kTypeNames[(input.choice >> 16) % kTypeNames.size()];
  const std::string declared =
      fill(R"(,"conflictPolicy":"quarantine","contract":{"columns":{"v":{"type":"{}"}}})", type);
  checkFile("{" + options + (input.choice % 3 == 0 ? declared : "") + "}", input.text,
            input.choice);
}

/// The sieves pass over a column's usual cells in bulk, from its second batch on, and `nullValues`
/// turns them off. The first line sets what is usual, and a comment ends the first batch.
void compareSieves(const Input& input) {
  // `nullValues` also changes what a null marker means.
  if (!std::ranges::all_of(cellsOf(padded(input.text)),
                           [](std::string_view cell) { return likelyType(cell).has_value(); })) {
    return;
  }
  // A byte-order mark is dropped, and what follows it may be a null marker.
  if (input.text.find("\xEF\xBB\xBF") != std::string_view::npos) {
    return;
  }
  // Patterns are remembered only in a batch that leaves many cells.
  constexpr size_t kManyCells = 96;
  const std::string usual = repeated(input.text.substr(0, input.text.find('\n') + 1),
                                     input.choice % 2 == 0 ? 4 : kManyCells);
  const std::string csv = fill("{}#\n{}{}\n{}", usual, usual, input.text, input.text);
  const bool isJson = input.choice % 5 == 0;
  const std::string file = isJson ? asJsonLines(usual + std::string(input.text)) : csv;
  const auto columnsWith = [&](std::string_view option) {
    const std::string_view format = isJson ? R"("format":"jsonl")" : kOneColumn;
    const Reply schema =
        infer(fill(R"({"options":{{},"quote":"\"","comment":"#"{}}})", format, option), file);
    return schema.isOk()
               ? Json(parsed(schema.result()).view(Code::InternalError).at("columns")).dump()
               : "";
  };
  const std::string sifted = columnsWith("");
  const std::string plain = columnsWith(R"(,"nullValues":[])");
  require(sifted == plain, "The sieves change nothing", fill("{}\n{}", sifted, plain));
}

void declare(const Json& options, size_t choice) {
  const Reply schema = call("inferDeclared", Json::object().add("options", options).dump());
  if (schema.isOk()) {
    checkSchema(schema.result(), choice);
  }
}

void readRegistered(std::string_view schemaType, std::string_view schema, size_t choice) {
  const Json source =
      Json::object().add("schemaType", schemaType).add("schema", wellFormed(std::string(schema)));
  declare(Json::object().add("source", source), choice);
}

void readProtobuf(const Input& input) { readRegistered("PROTOBUF", input.text, input.choice); }
void readAvro(const Input& input) { readRegistered("AVRO", input.document, input.choice); }
void readJsonSchema(const Input& input) { readRegistered("JSON", input.document, input.choice); }
void readDeclarations(const Input& input) { declare(parsed(input.document), input.choice); }

void convertWith(const Reply& plan, std::string_view file, size_t choice) {
  if (plan.isOk()) {
    convert(fill(R"({"plan":{},"canQuarantine":true,"options":{"format":"{}"}})", plan.result(),
                 choice % 2 == 0 ? "csv" : "jsonl"),
            file);
  }
}

/// A definition creates a table, loads it and alters it.
void readDefinition(const Input& input) {
  constexpr std::string_view kFile =
      R"({"id":1,"Price é":1.5,"at":"2024-01-31T10:00:00.25+01:00","ok":true,"tags":["a"],"o":{"d":"2024-01-31"}})";
  constexpr std::string_view kWiderFile = R"({"id":12345678901,"Price é":1e3,"ok":null,"new":"x"})";
  static const Reply schema = infer(R"({"options":{"sizing":"tight"}})", kFile);
  static const Reply wider = infer(R"({"options":{"sizing":"tight"}})", kWiderFile);
  const Reply plan =
      call("plan", fill(R"({"schema":{},"dialect":{}})", schema.result(), input.document));
  convertWith(plan, kFile, input.choice);
  if (plan.isOk() && input.choice % 3 == 0) {
    call("plan", fill(R"({"schema":{},"dialect":{},"options":{"existing":{}}})", wider.result(),
                      input.document, plan.result()));
  }
}

/// The document is a request of `plan`, whose schema may have been edited in any way.
void readStoredSchema(const Input& input) {
  const Json request = parsed(input.document);
  const JsonView arguments = request.view(Code::InternalError);
  const auto stored = arguments.isObject() ? arguments.find("schema") : std::nullopt;
  if (!stored) {
    return;
  }
  const std::string schema = Json(*stored).dump();
  const Reply plan = call("plan", std::string(input.document));
  if (plan.errorCode == "invalid_schema") {
    return;
  }
  call("toContract", fill(R"({"schema":{},"options":{}})", schema, "{}"));
  const Reply merged = call("merge", fill(R"({"schemas":[{},{}]})", schema, schema));
  call("diff", fill(R"({"before":{},"after":{}})", schema,
                    merged.isOk() ? merged.result() : std::string_view(schema)));
}

/// The document is a request of `convert`, whose plan may have been edited in any way.
void readStoredPlan(const Input& input) { convert(std::string(input.document), input.text); }

void readContract(const Input& input) {
  const Reply schemas = call("fromContract", std::string(input.document));
  if (schemas.isOk()) {
    const Json tables = parsed(schemas.result());
    for (const JsonView schema : tables.view(Code::InternalError).items()) {
      checkSchema(Json(schema).dump(), input.choice);
    }
  }
}

void readManifest(const Input& input) {
  const Reply options = call("fromManifest", std::string(input.document));
  if (options.isOk()) {
    const Json both = parsed(options.result());
    declare(Json(both.view(Code::InternalError).at("infer")), input.choice);
  }
}

/// A log of calls, as `recording-glue.mjs` writes it.
void replay(const Input& input) {
  std::string_view rest = input.text;
  const auto field = [&] {
    const size_t start = rest.find('\n') + 1;
    const std::string_view text =
        rest.substr(start, std::stoul(std::string(rest.substr(0, start))));
    rest.remove_prefix(start + text.size());
    return text;
  };
  while (!rest.empty()) {
    const std::string operation(field());
    const std::string request(field());
    const std::string_view data = field();
    if (operation == "infer") {
      infer(request, data);
    } else if (operation == "describe") {
      describe(request, data);
    } else if (operation == "convert") {
      convert(request, data);
    } else {
      call(operation, request);
    }
  }
}

constexpr auto kTargets = std::to_array<Target>({
    {"csv", Shape::DocumentAndFile, readFile},
    {"json", Shape::DocumentAndFile, readFile},
    {"workbook", Shape::DocumentAndFile, readWorkbook},
    {"survey", Shape::Text, surveyWorkbook},
    {"number-formats", Shape::Text, showValues},
    {"values", Shape::Text, readValues},
    {"sieves", Shape::Text, compareSieves},
    {"protobuf", Shape::Text, readProtobuf},
    {"avro", Shape::JsonText, readAvro},
    {"json-schema", Shape::JsonText, readJsonSchema},
    {"declarations", Shape::Document, readDeclarations},
    {"dialect", Shape::Document, readDefinition},
    {"schema", Shape::Document, readStoredSchema},
    {"plan", Shape::DocumentAndFile, readStoredPlan},
    {"contract", Shape::Document, readContract},
    {"manifest", Shape::Document, readManifest},
    {"sql", Shape::DocumentAndFile, describeScript},
    {"catalogue", Shape::Document, describeCatalogue},
    {"replay", Shape::Text, replay},
});

}  // namespace

const Target& targetNamed(std::string_view name) {
  const size_t index = std::ranges::find(kTargets, name, &Target::name) - kTargets.begin();
  require(index < kTargets.size(), "TYPEPIVOT_FUZZ_TARGET names a target", name);
  return kTargets[index];
}

}  // namespace typepivot::fuzz
