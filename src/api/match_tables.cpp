#include <string>
#include <vector>

#include "api/operation.hpp"
#include "describe/tables.hpp"
#include "model/name_matcher.hpp"

namespace typepivot {
namespace {

/// For each of `names`, the positions of the `tables` that it may mean.
const Operation matchTablesOperation("matchTables", [](JsonView request) {
  std::vector<QualifiedName> tables;
  std::vector<std::string> lastParts;
  for (const JsonView table : request.findItems("tables")) {
    tables.push_back(readQualifiedName(table));
    lastParts.push_back(looseName(tables.back().back()));
  }
  Json answers = Json::array();
  for (const JsonView name : request.at("names").items()) {
    const QualifiedName wanted = readQualifiedName(name);
    const std::string lastPart = looseName(wanted.back());
    // Whole names are slow to compare, and a dump may have thousands.
    std::vector<QualifiedName> namesakes;
    std::vector<size_t> positions;
    for (size_t position = 0; position < tables.size(); ++position) {
      if (lastParts[position] == lastPart) {
        namesakes.push_back(tables[position]);
        positions.push_back(position);
      }
    }
    Json matches = Json::array();
    for (const size_t match : matchTables(namesakes, wanted)) {
      matches.push(positions[match]);
    }
    answers.push(matches);
  }
  return answers;
});

}  // namespace
}  // namespace typepivot
