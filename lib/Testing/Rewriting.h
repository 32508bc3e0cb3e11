// Edits a test file where it is wrong, and leaves the rest as its author wrote it.
#pragma once

#include "Testing/Expectations.h"
#include "Testing/TestFile.h"

namespace dialc {

/// No edit loses a comment: one within a value that is replaced moves above that value's key.
class TestRewriter {
public:
  explicit TestRewriter(const TestFile &file);

  void correct(const TomlValue &test, ArrayRef<Mismatch> mismatches);
  void remove(const TomlValue &value);
  /// Adds lines to the test.
  void extend(const TomlValue &test, StringRef lines);
  /// Adds a `[[test]]` at the end.
  void append(StringRef test);

  bool hasEdits() const { return !edits.empty(); }
  std::string apply();

private:
  /// The end of each statement, with its line end, by its start.
  using Statements = std::map<size_t, size_t>;

  void addStatements(const TomlValue &value, Statements &statements) const;
  size_t lineStart(size_t offset) const;
  size_t lineEnd(size_t offset) const;
  std::string commentsIn(Range range) const;
  void add(Range range, StringRef lines);
  void replace(const TomlValue &value, StringRef toml, const TomlValue &statement);
  void correctList(const TomlValue &list, StringRef correction);
  void correctTable(const TomlValue &test, const TomlValue &table, ArrayRef<Mismatch> mismatches);

  StringRef newline;
  /// It ends in a line end, unless it is empty.
  std::string text;
  std::vector<Edit> edits;
};

} // namespace dialc
