// A .dial-test.toml, read and checked for its form. What its ids name is for the turn to say.
#pragma once

#include "Frontend/Input.h"
#include "Testing/Toml.h"

namespace dialc {

/// The keys of a `[[test]]` that expect something.
constexpr StringRef expectationKeys[] = {"starts",    "runs",   "shows",
                                         "arguments", "values", "status"};

struct TestFile {
  Source source;
  TomlValue root;
  /// If there are any, the file has no tests and no rules.
  std::vector<TestFailure> faults;

  /// A string, or null.
  const TomlValue *turn() const;
  /// Tables in which every key is known, and has a value of its type.
  ArrayRef<TomlValue> tests() const { return entries("test"); }
  ArrayRef<TomlValue> rules() const { return entries("rule"); }

private:
  ArrayRef<TomlValue> entries(StringRef key) const {
    return faults.empty() ? root.membersOf(key) : ArrayRef<TomlValue>();
  }
};

TestFile readTestFile(Input input);

/// The keys that some test gives a value, which the turn may therefore use.
std::vector<std::string> keysSetBy(ArrayRef<TestFile> files);

/// Its `name`, or else "#N". `index` counts from 0.
std::string nameOfEntry(const TomlValue &testOrRule, size_t index);

/// Where a failure of the whole test or rule points.
Range headerOf(const TomlValue &testOrRule);

/// Each node in `shows`, `arguments` and `values` counts as one.
size_t countExpectations(const TomlValue &test);

} // namespace dialc
