#include "Support/Oracles.h"

#include "Emit/Conversion.h"
#include "Emit/Drawing.h"
#include "Emit/Fmt.h"
#include "Emit/Plan.h"
#include "Files/Input.h"
#include "Files/Paths.h"
#include "Report/Fixes.h"
#include "Report/Format.h"
#include "Session/Reply.h"
#include "Session/Session.h"
#include "Store/Version1.h"
#include "Support/Verify.h"
#include "Syntax/ReplyStream.h"

#include "llvm/Support/MemoryBuffer.h"

#include <nlohmann/json.hpp>

namespace dialc {
namespace {

using Json = nlohmann::json;

void removeLines(Json &scope) {
  scope.erase("line");
  if (scope.contains("nodes"))
    llvm::for_each(scope["nodes"], removeLines);
}

Json meaningOf(const Compilation &compilation) {
  Json plan = Json::parse(printed([&](raw_ostream &out) {
    JsonWriter json(out);
    writePlan(json, ValidTurn::of(compilation).value(), Lines::One);
  }));
  llvm::for_each(plan["envelopes"], removeLines);
  return plan["envelopes"];
}

std::optional<std::string> formatted(const Compilation &compilation) {
  Diagnostics faults;
  std::string text = formatEnvelopes(compilation, nullptr, faults);
  return faults.empty() ? std::optional(text) : std::nullopt;
}

std::optional<std::string> converted(StringRef text, StringRef name, Target target) {
  Settings settings{.carryWuceFields = true};
  Compilation compilation = compileAnyCommands(text, name, settings);
  if (compilation.diagnostics.hasErrors() || compilation.graphs.size() != 1)
    return std::nullopt;
  std::string result = llvm::cantFail(convert(compilation, target, "", settings)).text;
  return compilation.diagnostics.hasErrors() ? std::nullopt : std::optional(result);
}

std::string judgeReports(const Compilation &compilation) {
  for (const CheckedGraph &checked : compilation.graphs)
    if (std::string broken = verify(checked.graph); !broken.empty())
      return broken;
  for (const Diagnostic &diagnostic : compilation.diagnostics)
    if (diagnostic.range.begin > diagnostic.range.end ||
        diagnostic.range.end > compilation.source.text.size())
      return "a range is outside the text: " + diagnostic.message;
  for (const Format *format :
       {&textFormat, &githubFormat, &jsonFormat, &sarifFormat, &gitlabFormat}) {
    std::string report = printed([&](raw_ostream &out) {
      format->writeFile(out, compilation.source, compilation.diagnostics, {});
    });
    bool isJson = !format->separator.empty();
    if (isJson ? !Json::accept("[" + report + "]") : printableLines(report) != report)
      return "the " + format->name.str() + " report is malformed: " + report;
  }
  draw(*makeDotCanvas(llvm::nulls()), compilation.graphs, compilation.diagnostics);
  applyFixes(compilation.source.text, compilation.diagnostics, Safety::Guess);
  return {};
}

/// Without absent fields, and with each list of names spelt one way.
Json normalFlow(StringRef text) {
  Json flow = Json::array();
  for (const Json &step : Json::parse(text.str())) {
    Json &normal = flow.emplace_back(Json::object());
    for (const auto &[key, value] : step.items()) {
      if (key != "observe" && key != "yield") {
        if (!value.is_null() && value != Json(""))
          normal[key] = value;
        continue;
      }
      for (const Json &names : value)
        if (names.is_string())
          forEachWord(names.get_ref<const std::string &>(),
                      [&, field = key](StringRef name) { normal[field].push_back(name.str()); });
    }
  }
  return flow;
}

Json stepsOf(StringRef dial) {
  Json steps = meaningOf(compileAnyCommands(dial, "test.dial"))[0]["nodes"][0]["nodes"];
  for (Json &step : steps) {
    step["id"] = StringRef(step["id"].get_ref<const std::string &>()).split('/').second.str();
    if (step["attributes"].value("label", "x").empty())
      step["attributes"].erase("label");
  }
  return steps;
}

} // namespace

Compilation compileText(StringRef text, StringRef name, const Settings &settings) {
  Source source{.name = name.str()};
  source.hold(text.str());
  return compile(checkedInput(std::move(source), kindOfName(name)), settings);
}

Compilation compileAnyCommands(StringRef text, StringRef name, const Settings &settings) {
  static constexpr Code commandCodes[] = {
#define CODE(id, ...) Code::id,
#include "Basic/Codes/Commands.def"
#undef CODE
  };
  Compilation compilation = compileText(text, name, settings);
  llvm::erase_if(compilation.diagnostics,
                 [](const Diagnostic &d) { return llvm::is_contained(commandCodes, d.code); });
  return compilation;
}

std::string judgeMarkup(StringRef text) {
  for (StringRef name : {"test.dial", "test.md"})
    if (std::string fault = judgeReports(compileText(text, name)); !fault.empty())
      return fault;
  std::string fault = judgeFormatting(text).value_or("");
  return fault.empty() ? judgeStream(text) : fault;
}

std::string judgeStream(StringRef text) {
  auto shown = [&](size_t chunkSize) {
    std::string all;
    auto add = [&](const StreamEvent &event) {
      if (event.kind == StreamEvent::Kind::Reset)
        all.clear();
      all += event.act ? "[" + event.node.str() + "]" : event.text.str();
    };
    ReplyStream stream;
    for (size_t at = 0; at < text.size(); at += chunkSize)
      stream.push(text.substr(at, chunkSize), add);
    stream.end(add);
    return all;
  };
  std::string whole = shown(text.size());
  std::string cut = shown(1);
  return cut == whole ? "" : "the stream depends on its cuts:\n" + whole + "\n" + cut;
}

std::optional<std::string> judgeFormatting(StringRef text, StringRef name) {
  Compilation compilation = compileText(text, name);
  std::optional<std::string> once =
      compilation.diagnostics.hasErrors() ? std::nullopt : formatted(compilation);
  if (!once)
    return std::nullopt;
  Compilation again = compileText(*once, name);
  if (again.diagnostics.hasErrors() || meaningOf(again) != meaningOf(compilation))
    return "fmt changed the meaning:\n" + *once;
  if (formatted(again) != once)
    return "fmt is not done after one pass:\n" + *once + "\n" + formatted(again).value_or("");
  return "";
}

std::string judgeJsonWuce(StringRef text) {
  if (std::string fault = judgeReports(compileText(text, "test.json")); !fault.empty())
    return fault;
  std::optional<std::string> dial = converted(text, "test.json", Target::Dial);
  if (!dial)
    return {};
  std::optional<std::string> back = converted(*dial, "test.dial", Target::JsonWuce);
  return back && normalFlow(*back) == normalFlow(text)
             ? ""
             : "the flow changed:\n" + *dial + back.value_or("");
}

std::string judgeBlock(StringRef text) {
  for (Target target : {Target::JsonWuce, Target::XmlWuce}) {
    std::optional<std::string> wuce = converted(text, "test.dial", target);
    std::optional<std::string> back =
        wuce ? converted(*wuce, "test.wuce", Target::Dial) : std::nullopt;
    if (!back || stepsOf(*back) != stepsOf(text))
      return "the steps changed:\n" + wuce.value_or("") + back.value_or("");
  }
  return {};
}

std::string judgeStateFile(StringRef text) {
  Database database(":memory:");
  Tables tables(database);
  tables.create();
  llvm::consumeError(importVersion1(text, "state", tables));
  return database.problem();
}

std::string judgeSessionLog(StringRef text) {
  static const Compilation turn =
      compile(llvm::cantFail(readInput(DIALC_ROOT "/test/Run/Inputs/waiting.dial")), {});
  Session session(*ValidTurn::of(turn), {});
  std::string header = Session(*ValidTurn::of(turn), {}).save();
  if (llvm::errorToBool(session.restore(header + "\n" + text.str())))
    return {};
  Session copy(*ValidTurn::of(turn), {});
  if (llvm::errorToBool(copy.restore(session.save())) || copy.save() != session.save())
    return "what was restored does not save and restore again";
  while (std::optional<Task> task = session.next(0)) {
    if (const auto *block = std::get_if<BlockTask>(&*task))
      llvm::cantFail(session.permit(block->node));
    if (std::holds_alternative<StepTask>(*task) || std::holds_alternative<InterruptedTask>(*task))
      llvm::cantFail(session.finish(nodeOf(*task), {.exit = 0}));
  }
  return compileText(replyTo(session.record())).diagnostics.hasErrors() ? "the reply has errors"
                                                                        : "";
}

} // namespace dialc
