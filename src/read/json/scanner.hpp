// Cuts a JSON file into records as it streams by: JSONL, an array, or an array that objects wrap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "read/json/layout.hpp"
#include "read/json/parser.hpp"
#include "read/lines.hpp"
#include "read/row_sink.hpp"
#include "read/scanner.hpp"

namespace typepivot {

class JsonScanner final : public Scanner, private LineSource {
 public:
  JsonScanner(JsonLayout layout, const ReadOptions& options, RowSink& sink, Warnings& warnings);

  size_t scan(std::string_view input, bool isFinal) override;
  FileShape describe() const override;
  uint64_t dataLines() const override { return countedLine_ - 1; }
  bool isStopped() const override { return stopped_; }

 private:
  using Outcome = JsonParser::Outcome;
  enum class Place : uint8_t { BeforeDocument, InWrapper, InArray, AfterDocument, InSequence };

  size_t scanWindow(std::string_view input, size_t size, bool isFinal);
  /// Each step takes one record, member or bracket, or else changes nothing.
  Outcome step();
  Outcome stepInside();
  Outcome readMember();
  Outcome readRecord();
  bool skipByteOrderMark();
  Outcome expected() const;

  uint64_t line() const override { return lineAt(recordStart_); }
  uint64_t lineAt(size_t offset) const;
  [[noreturn]] void failAt(size_t offset, Outcome outcome) const;
  [[noreturn]] void failForNoArray() const;
  void finish() const;
  void warnIfNotRecords() const;

  JsonLayout layout_;
  const ReadOptions& options_;
  RowSink& sink_;
  Warnings& warnings_;
  JsonParser parser_;
  Place place_;
  /// For each wrapping object that is open, what is left of the path there. A key may hold dots.
  std::vector<std::string_view> pathsLeft_;
  bool stopped_ = false;
  bool needsComma_ = false;
  bool hasFoundArray_ = false;
  bool hasBareValues_ = false;

  uint64_t records_ = 0;
  /// How the first record holds a table of its own, if it does.
  std::string_view tableForm_;
  LineTally byteOrderMarks_;

  std::string_view window_;
  bool windowHasDollar_ = false;
  size_t recordStart_ = 0;
  /// Lines are counted up to this offset in the window, and on from there when asked.
  mutable size_t countedTo_ = 0;
  mutable uint64_t countedLine_ = 1;
};

}  // namespace typepivot
