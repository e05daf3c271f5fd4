#include "promises.hpp"

#include <algorithm>
#include <vector>

#include "engine.hpp"
#include "model/text.hpp"

namespace typepivot::fuzz {
namespace {

void checkContract(std::string_view schema) {
  const Reply contract = call("toContract", fill(R"({"schema":{},"options":{}})", schema, "{}"));
  require(contract.errorCode != "invalid_schema", "A schema makes a contract", contract.text);
  if (contract.isOk()) {
    const Reply back =
        call("fromContract", fill(R"({"contract":{},"options":{}})", contract.result(), "{}"));
    require(back.isOk(), "A contract that was written can be read", back.text);
  }
}

void checkDiff(std::string_view schema) {
  const Reply diff = call("diff", fill(R"({"before":{},"after":{}})", schema, schema));
  require(diff.isOk() && diff.result() == R"({"bump":"none","changes":[]})",
          "A schema does not differ from itself", diff.text);
}

bool isPromisedToFit(JsonView schema) {
  const JsonView options = schema.at("options");
  const auto saysConvertRefuses = [](JsonView warning) {
    return warning.at("code").text() == "duplicate_key";
  };
  return schema.at("complete").boolean() && !options.find("contract") && !options.find("source") &&
         schema.at("conflictPolicy").text() == "fail" &&
         std::ranges::none_of(schema.at("warnings").items(), saysConvertRefuses);
}

}  // namespace

const std::string& dialectFor(size_t choice) {
  static const std::vector<std::string> names =
      parsed(call("dialects", "{}").result()).view(Code::InternalError).texts();
  return names[choice % names.size()];
}

std::string checkSchema(std::string_view schema, size_t choice) {
  const Reply plan =
      call("plan", fill(R"({"schema":{},"dialect":"{}"})", schema, dialectFor(choice)));
  require(plan.errorCode != "invalid_schema", "A schema can be read back", plan.text);
  if (choice % 5 == 0) {
    checkDiff(schema);
    checkContract(schema);
  }
  return plan.isOk() ? std::string(plan.result()) : "";
}

void checkFile(std::string_view options, std::string_view data, size_t choice) {
  // Much smaller chunks would spend the run on calls.
  const size_t chunkBytes = 1 + (data.size() / 200) + (choice % 61);
  const std::string request = fill(R"({"options":{},"wantsPreview":true})", options);
  const Reply whole = infer(request, data);
  const Reply chunked = infer(request, data, chunkBytes);
  require(whole.text == chunked.text, "Chunking does not change a schema",
          fill("{}\n{}", whole.text, chunked.text));
  if (!whole.isOk()) {
    return;
  }
  if (choice % 7 == 0) {
    const Reply merged = call("merge", fill(R"({"schemas":[{}]})", whole.result()));
    require(merged.isOk(), "A schema can be merged", merged.text);
  }
  const std::string plan = checkSchema(whole.result(), choice);
  if (plan.empty()) {
    return;
  }
  const Reply rows = convert(fill(R"({"plan":{},"canQuarantine":true,"options":{"format":"{}"}})",
                                  plan, choice % 11 < 6 ? "csv" : "jsonl"),
                             data, chunkBytes);
  require(rows.errorCode != "invalid_plan", "A plan can be read back", rows.text);
  // Some loaders cannot take some values in one format, and the error then names the other.
  // Some drop a whole row, though each of its values fits.
  if (!rows.isOk() && rows.errorCode != "row_not_loadable" &&
      rows.text.find(R"("convert":{"format":)") == std::string::npos) {
    require(!isPromisedToFit(parsed(whole.result()).view(Code::InternalError)),
            "Every value fits its inferred column", fill("{}: {}", dialectFor(choice), rows.text));
  }
}

}  // namespace typepivot::fuzz
