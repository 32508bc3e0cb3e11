#include "Api/Diff.h"

#include "Review/DiffReport.h"

namespace dialc::api {

std::string diff(const Compiler &compiler, StringRef before, StringRef after, StringRef options) {
  ReplyOptions replyOptions(Fields(options, ReplyOptions::keys));
  auto compile = [&](StringRef text, StringRef name) {
    Compilation compilation = compiler.compileReply(text, replyOptions);
    compilation.source.name = name;
    if (!compiler.accepts(compilation, replyOptions))
      refuse(compilation);
    return compilation;
  };
  Compilation older = compile(before, "<before>");
  Compilation newer = compile(after, "<after>");
  FileDiff file{
      older.source.name, newer.source.name,
      dialc::diff(ValidTurn::of(older), ValidTurn::of(newer), compiler.settings().options)};
  return DiffReport({std::move(file)}, false).libraryResult();
}

} // namespace dialc::api
