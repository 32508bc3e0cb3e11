// Prints what `dialc test` has found.
#pragma once

#include "Basic/Colour.h"
#include "Basic/JsonWriter.h"
#include "Testing/Verdict.h"

namespace dialc {

struct TestTotals {
  size_t tests = 0, rules = 0, failed = 0;
  /// Test files and turns with errors.
  size_t faultyFiles = 0;
  size_t updatedFiles = 0;
  /// Of coverage.
  size_t reached = 0, gaps = 0;

  explicit TestTotals(ArrayRef<FileVerdicts> files);
  bool isEmpty() const { return tests + rules + faultyFiles == 0; }
  /// With `strict`, a gap in the coverage fails too.
  bool allHold(bool strict) const { return failed + faultyFiles + (strict ? gaps : 0) == 0; }
};

struct TestReport {
  ArrayRef<FileVerdicts> files;
  bool strict = false;
  Painter paint;
};

void writeTestText(raw_ostream &out, const TestReport &report);
void writeTestGitHub(raw_ostream &out, const TestReport &report);
void writeTestJUnit(raw_ostream &out, const TestReport &report);
/// The members of the object.
void writeTestJson(JsonWriter &json, const TestReport &report);

} // namespace dialc
