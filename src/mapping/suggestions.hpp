// Ranks a file's unmatched columns as sources for a table's column. Nothing here is ever used
// without asking, so it may guess.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "model/schema.hpp"

namespace typepivot {

constexpr size_t kMostSuggestions = 3;

class Suggester {
 public:
  /// The file's columns, as their rows decided them. They must outlive the suggester.
  explicit Suggester(const std::vector<Column>& candidates);

  /// A few names, best first.
  std::vector<std::string> suggest(const Column& wanted) const;

 private:
  /// Sets of hashes, so that comparing two names takes a few instructions: a table of 2,000 columns
  /// has four million pairs.
  struct Signature {
    explicit Signature(std::string_view name);
    double likeness(const Signature& other) const;

    std::bitset<256> letterPairs;
    std::bitset<256> words;
  };

  const std::vector<Column>& candidates_;
  std::vector<Signature> signatures_;
};

}  // namespace typepivot
