#include "read/xlsx/package.hpp"

#include "model/limits.hpp"
#include "model/text.hpp"
#include "read/xlsx/refusals.hpp"
#include "read/xlsx/xml_text.hpp"

namespace typepivot {
namespace {

constexpr std::string_view kSlashes = "/\\";

/// In lower case, with a slash before each step, and with `.` and `..` followed.
std::string normalPath(std::string_view path) {
  std::string normal;
  while (!path.empty()) {
    const std::string_view step = takeUpTo(kSlashes, path);
    if (step == "..") {
      normal.resize(normal.empty() ? 0 : normal.rfind('/'));
    } else if (!step.empty() && step != ".") {
      normal += '/' + lowerAscii(step);
    }
  }
  return normal;
}

/// With its last slash, or empty.
std::string_view folderOf(std::string_view path) {
  return path.substr(0, path.find_last_of(kSlashes) + 1);
}

}  // namespace

PartNames::PartNames(std::span<const std::string> names) {
  for (size_t position = 0; position < names.size(); ++position) {
    positions_.add(normalPath(names[position]), position);
  }
}

std::optional<size_t> PartNames::find(std::string_view target, std::string_view source) const {
  const auto absolute = positions_.find(normalPath(target));
  const auto relative = positions_.find(normalPath(fill("{}{}", folderOf(source), target)));
  const bool isAbsolute = target.find_first_of(kSlashes) == 0;
  return absolute && (isAbsolute || !relative) ? absolute : relative;
}

std::optional<size_t> PartNames::findRelationshipsOf(std::string_view source) const {
  const std::string_view folder = folderOf(source);
  return find(fill("{}_rels/{}.rels", folder, source.substr(folder.size())));
}

const Relationship* Relationships::withId(const std::string& id) const {
  const auto position = ids_.find(id);
  return position ? &relationships_[*position] : nullptr;
}

std::string Relationships::targetOf(std::string_view kind, std::string_view usual) const {
  for (const Relationship& relationship : relationships_) {
    if (equalsIgnoringCase(relationship.kind, kind)) {
      return relationship.target;
    }
  }
  return std::string(usual);
}

void Relationships::open(const XmlTag& tag) {
  if (tag.name != "Relationship" || tag.find("TargetMode") == "External") {
    return;
  }
  const std::string type = tag.text("Type");
  ids_.add(tag.text("Id"), relationships_.size());
  relationships_.push_back({type.substr(folderOf(type).size()), tag.text("Target")});
  requireAtMost(relationships_.size(), 2 * kMaxSheets, "parts");
}

void SheetList::open(const XmlTag& tag) {
  if (tag.name == "sheet") {
    std::string name = tag.text("name");
    replaceCharacterEscapes(name);
    const std::string state = lowerAscii(tag.text("state"));
    sheets.push_back({.name = name, .isHidden = state.ends_with("hidden")});
    relationshipIds.push_back(tag.text("id"));
    requireAtMost(sheets.size(), kMaxSheets, "sheets");
  } else if (tag.name == "fileVersion" && tag.find("appName") == "Calc") {
    // LibreOffice knows that 1900 was no leap year.
    epoch = epoch == Epoch::Mac1904 ? epoch : Epoch::Calendar1900;
  } else if (tag.name == "workbookPr" && hasWord("1 true", lowerAscii(tag.text("date1904")))) {
    epoch = Epoch::Mac1904;
  }
}

}  // namespace typepivot
