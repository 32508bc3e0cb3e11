// The part of the compiler that tests a turn, and compares two.
#include "Api/Compiler.h"
#include "Review/DiffReport.h"
#include "Testing/Reports.h"
#include "Testing/Tester.h"

namespace dialc::api {

std::string Compiler::test(StringRef turn, StringRef tests, StringRef options) const {
  Fields fields(options, "externals envelope filter update coverage strict");
  bool isStrict = fields.flag("strict").value_or(false);
  TestOptions asked{fields.string("filter").value_or(""), fields.flag("update").value_or(false),
                    fields.flag("coverage").value_or(false) || isStrict};
  std::vector<TestFile> files = {readTestFile(checkedInput({"<tests>", tests}))};
  ReplyOptions replyOptions(fields);
  replyOptions.suppliedKeys = keysSetBy(files);
  Compilation compilation = compileReply(turn, replyOptions);
  std::vector<FileVerdicts> found = testTurn(compilation, settings(), std::move(files), asked);
  if (TestTotals(found).isEmpty())
    fail(DIALC_BAD_ARGUMENT, "there is no test to run; the option 'update' writes some");

  TestReport report{found, isStrict};
  return jsonObject([&](JsonWriter &json) {
    writeTestJson(json, report);
    json.key("report").string(printed([&](raw_ostream &out) { writeTestText(out, report); }));
    if (const FileVerdicts &file = found.back(); file.isUpdated)
      json.key("updatedTests")
          .string((file.source.encoding.byteOrderMark + file.source.text).str());
  });
}

std::string Compiler::diff(StringRef before, StringRef after, StringRef options) const {
  ReplyOptions replyOptions(Fields(options, ReplyOptions::keys));
  auto read = [&](StringRef text, StringRef name) {
    Compilation compilation = compileReply(text, replyOptions);
    compilation.source.name = name;
    if (!accepts(compilation, replyOptions))
      refuse(compilation);
    return compilation;
  };
  Compilation older = read(before, "<before>");
  Compilation newer = read(after, "<after>");
  FileDiff file{older.source.name, newer.source.name,
                dialc::diff(ValidTurn::of(older), ValidTurn::of(newer), settings().options)};
  return DiffReport({std::move(file)}, false).libraryResult();
}

} // namespace dialc::api
