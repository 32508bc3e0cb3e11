#include "Api/Testing.h"

#include "Testing/Reports.h"
#include "Testing/Tester.h"

namespace dialc::api {

std::string test(const Compiler &compiler, StringRef turn, StringRef tests, StringRef options) {
  Fields fields(options, "externals envelope filter update coverage strict");
  bool isStrict = fields.flag("strict").value_or(false);
  TestOptions asked{fields.string("filter").value_or(""), fields.flag("update").value_or(false),
                    fields.flag("coverage").value_or(false) || isStrict};
  std::vector<TestFile> files = {readTestFile(checkedInput({"<tests>", tests}))};
  ReplyOptions replyOptions(fields);
  replyOptions.suppliedKeys = keysSetBy(files);
  Compilation compilation = compiler.compileReply(turn, replyOptions);
  std::vector<FileVerdicts> found =
      testTurn(compilation, compiler.settings(), std::move(files), asked);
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

} // namespace dialc::api
