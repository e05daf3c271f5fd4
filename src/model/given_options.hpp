#pragma once

#include <optional>
#include <string_view>

#include "model/column_options.hpp"
#include "model/json.hpp"

namespace typepivot {

/// The options that `infer` was given. A schema keeps them word for word, so that a later call
/// reads and decides alike, and later stages ask about them here and never by key.
class GivenOptions {
 public:
  GivenOptions() = default;
  explicit GivenOptions(JsonView json) : json_(json) {}

  bool asksForTightSizes() const;
  bool hasSource() const;
  /// How cells are read where a column has no options of its own.
  ValueOptions values() const;
  /// The table that the file was inferred into, as a stored schema.
  JsonView into() const;

  /// An option that differs in `other` and changes what evidence means, so that the two cannot
  /// merge.
  std::optional<std::string_view> findDisagreement(const GivenOptions& other) const;

  /// For the reader of all options, `InferSettings`.
  JsonView view() const { return json_.view(Code::InvalidSchema, "schema.options"); }
  const Json& json() const { return json_; }

 private:
  Json json_ = Json::object();
};

}  // namespace typepivot
