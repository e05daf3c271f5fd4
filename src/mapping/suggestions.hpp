// Ranks a file's unmatched columns as sources for a table's column. Nothing here is ever used
// without asking, so it may guess.
#pragma once

#include <array>
#include <cstdint>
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
  /// A set of hashes, so that comparing two names takes a few instructions: a table of 2,000
  /// columns has four million pairs.
  class HashSet {
   public:
    void add(std::string_view text);
    /// Twice the shared part over the whole, from 0 to 1.
    double overlap(const HashSet& other) const;

   private:
    std::array<uint64_t, 4> bits_{};
    int size_ = 0;
  };

  struct Signature {
    explicit Signature(std::string_view name);
    double likeness(const Signature& other) const;

    HashSet letterPairs;
    HashSet words;
  };

  const std::vector<Column>& candidates_;
  std::vector<Signature> signatures_;
};

}  // namespace typepivot
