#include "Testing/Reports.h"

#include "Basic/Locator.h"
#include "Report/GitHub.h"
#include "Report/Snippet.h"

#include "llvm/ADT/STLExtras.h"

namespace dialc {
namespace {

using Kind = TestVerdict::Kind;

constexpr StringRef blockedMessage = "its turn has an error";

StringRef nameOf(Kind kind) {
  return kind == Kind::Test ? "test" : (kind == Kind::Rule ? "rule" : "file");
}

std::string headingOf(const TestVerdict &verdict, const TestFailure &failure) {
  return (verdict.kind == Kind::File
              ? ""
              : nameOf(verdict.kind).str() + " " + quote(verdict.name) + ": ") +
         failure.message;
}

/// The lines under a failure's heading, each with the line end before it.
std::string detailsOf(const TestFailure &failure) {
  std::string lines;
  if (!failure.expected.empty())
    lines = "\n  expected: " + printable(failure.expected) +
            "\n  happened: " + printable(failure.actual);
  return failure.help.empty() ? lines : lines + "\n  help: " + printable(failure.help);
}

std::string counterExampleOf(const TestVerdict &verdict) {
  return verdict.counterExample.empty()
             ? ""
             : "\n  This test shows it, and fails until the turn is mended:\n\n" +
                   verdict.counterExample;
}

std::string messageOf(const Coverage::Gap &gap) {
  return "no test reaches " + quote(gap.outcome.empty() ? gap.node : gap.node + "=" + gap.outcome);
}

std::string placeOf(const Source &source, Position position) {
  return printable(source.name) + ":" + std::to_string(position.line) + ":" +
         std::to_string(position.column) + ":";
}

void writeSummary(raw_ostream &out, const TestReport &report) {
  TestTotals totals(report.files);
  out << countOf(totals.tests, "test") << " and " << countOf(totals.rules, "rule") << ": "
      << totals.tests + totals.rules - totals.failed << " passed, " << totals.failed << " failed";
  if (totals.faultyFiles > 0)
    out << "; " << countOf(totals.faultyFiles, "file") << " with errors";
  if (totals.updatedFiles > 0)
    out << "; " << countOf(totals.updatedFiles, "file") << " updated";
  if (size_t all = totals.reached + totals.gaps; all > 0)
    out << "; " << totals.reached << " of " << all << " starts and outcomes reached";
  out << '\n';
}

ArrayRef<Coverage::Gap> gapsOf(const FileVerdicts &file) {
  return file.coverage ? ArrayRef<Coverage::Gap>(file.coverage->gaps) : ArrayRef<Coverage::Gap>();
}

void writePosition(JsonWriter &json, Locator &locator, Range range) {
  Position position = locator.locate(range.begin);
  json.key("line").number(position.line);
  json.key("column").number(position.column);
}

void writeVerdict(JsonWriter &json, Locator &locator, const TestVerdict &verdict) {
  auto writeIfAny = [&](StringRef key, StringRef text) {
    if (!text.empty())
      json.key(key).string(text);
  };
  json.key("kind").string(nameOf(verdict.kind));
  json.key("name").string(verdict.name);
  writePosition(json, locator, verdict.range);
  json.key("ok").boolean(verdict.holds());
  json.key("failures").array([&] {
    for (const TestFailure &failure :
         verdict.isBlocked ? std::vector<TestFailure>{{verdict.range, blockedMessage.str()}}
                           : verdict.failures)
      json.object([&] {
        writePosition(json, locator, failure.range);
        json.key("message").string(failure.message);
        writeIfAny("expected", failure.expected);
        writeIfAny("happened", failure.actual);
        writeIfAny("help", failure.help);
      });
  });
  writeIfAny("counterExample", verdict.counterExample);
}

void writeCoverage(JsonWriter &json, Locator &locator, const Coverage &coverage) {
  json.key("reached").number(static_cast<int64_t>(coverage.reached));
  json.key("gaps").array([&] {
    for (const Coverage::Gap &gap : coverage.gaps)
      json.object([&] {
        json.key("node").string(gap.node);
        if (!gap.outcome.empty())
          json.key("outcome").string(gap.outcome);
        writePosition(json, locator, gap.range);
      });
  });
}

std::string escapeXml(StringRef text) {
  std::string escaped = fitForXml(printableLines(text));
  for (auto [from, to] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    escaped = replaceAll(escaped, from, to);
  return escaped;
}

std::string attribute(StringRef name, StringRef value) {
  return " " + name.str() + "=\"" + escapeXml(printable(value)) + "\"";
}

/// JUnit knows only test cases, so a turn's coverage is one.
TestVerdict coverageAsVerdict(const FileVerdicts &file) {
  TestVerdict verdict{Kind::File, "coverage"};
  for (const Coverage::Gap &gap : gapsOf(file))
    verdict.failures.push_back({gap.range, messageOf(gap)});
  return verdict;
}

void writeCase(raw_ostream &out, const Source &source, Locator &locator,
               const TestVerdict &verdict) {
  out << "    <testcase" << attribute("name", verdict.name) << attribute("classname", source.name)
      << attribute("file", source.name) << " line=\"" << locator.lineOf(verdict.range.begin) << '"';
  if (verdict.holds()) {
    out << "/>\n";
    return;
  }
  out << ">\n      <failure"
      << attribute("message",
                   verdict.isBlocked ? blockedMessage : StringRef(verdict.failures[0].message))
      << '>';
  for (const TestFailure &failure : verdict.failures)
    out << escapeXml(placeOf(source, locator.locate(failure.range.begin)) + " " +
                     printable(failure.message) + detailsOf(failure) + counterExampleOf(verdict) +
                     "\n");
  out << "</failure>\n    </testcase>\n";
}

} // namespace

TestTotals::TestTotals(ArrayRef<FileVerdicts> files) {
  for (const FileVerdicts &file : files) {
    for (const TestVerdict &verdict : file.verdicts) {
      ++(verdict.kind == Kind::Test ? tests : (verdict.kind == Kind::Rule ? rules : faultyFiles));
      failed += verdict.kind != Kind::File && !verdict.holds() ? 1 : 0;
    }
    updatedFiles += file.isUpdated ? 1 : 0;
    reached += file.coverage ? file.coverage->reached : 0;
    gaps += gapsOf(file).size();
  }
}

void writeTestText(raw_ostream &out, const TestReport &report) {
  const Painter &paint = report.paint;
  for (const FileVerdicts &file : report.files) {
    Locator locator(file.source.text);
    if (file.isUpdated)
      out << "updated " << printable(file.source.name) << '\n';
    for (const TestVerdict &verdict : file.verdicts)
      for (const TestFailure &failure : verdict.failures) {
        Position position = locator.locate(failure.range.begin);
        out << paint(Colour::Bold, placeOf(file.source, position)) << ' '
            << paint(Colour::Red, "error:") << ' '
            << paint(Colour::Bold, printable(headingOf(verdict, failure)));
        std::string snippet = printed([&](raw_ostream &own) {
          writeSnippet(own, file.source.text, failure.range, position.line, paint, Colour::Red);
        });
        out << StringRef("\n" + snippet).drop_back() << detailsOf(failure)
            << counterExampleOf(verdict) << '\n';
      }
    for (const Coverage::Gap &gap : gapsOf(file))
      out << paint(Colour::Bold, placeOf(file.source, locator.locate(gap.range.begin))) << ' '
          << (report.strict ? paint(Colour::Red, "error:") : paint(Colour::Yellow, "warning:"))
          << ' ' << printable(messageOf(gap)) << '\n';
  }
  writeSummary(out, report);
}

void writeTestGitHub(raw_ostream &out, const TestReport &report) {
  for (const FileVerdicts &file : report.files) {
    Annotator annotator(out, file.source);
    for (const TestVerdict &verdict : file.verdicts)
      for (const TestFailure &failure : verdict.failures)
        annotator.writeLines(Severity::Error, failure.range, "test",
                             printable(headingOf(verdict, failure)) + detailsOf(failure) +
                                 counterExampleOf(verdict));
    for (const Coverage::Gap &gap : gapsOf(file))
      annotator.writeLines(report.strict ? Severity::Error : Severity::Warning, gap.range,
                           "coverage", printable(messageOf(gap)));
  }
  writeSummary(out, report);
}

void writeTestJUnit(raw_ostream &out, const TestReport &report) {
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"dialc test\">\n";
  for (const FileVerdicts &file : report.files) {
    std::vector<TestVerdict> cases = file.verdicts;
    if (file.coverage && report.strict)
      cases.push_back(coverageAsVerdict(file));
    if (cases.empty())
      continue;
    out << "  <testsuite" << attribute("name", file.source.name) << " tests=\"" << cases.size()
        << "\" failures=\"" << llvm::count_if(cases, std::not_fn(&TestVerdict::holds))
        << "\" errors=\"0\">\n";
    Locator locator(file.source.text);
    for (const TestVerdict &verdict : cases)
      writeCase(out, file.source, locator, verdict);
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}

void writeTestJson(JsonWriter &json, const TestReport &report) {
  TestTotals totals(report.files);
  json.key("ok").boolean(totals.allHold(report.strict));
  json.key("tests").number(static_cast<int64_t>(totals.tests));
  json.key("rules").number(static_cast<int64_t>(totals.rules));
  json.key("failed").number(static_cast<int64_t>(totals.failed));
  json.key("files").array([&] {
    for (const FileVerdicts &file : report.files)
      json.newLine().object([&] {
        Locator locator(file.source.text);
        json.key("file").string(file.source.name);
        json.key("updated").boolean(file.isUpdated);
        json.key("results").array([&] {
          for (const TestVerdict &verdict : file.verdicts)
            json.object([&] { writeVerdict(json, locator, verdict); });
        });
        if (file.coverage)
          json.key("coverage").object([&] { writeCoverage(json, locator, *file.coverage); });
      });
  });
}

} // namespace dialc
