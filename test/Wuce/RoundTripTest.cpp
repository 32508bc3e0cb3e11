#include "Basic/JsonWriter.h"
#include "Support/Property.h"

namespace dialc {
namespace {

void writeStep(JsonWriter &json, Random &random, size_t index) {
  static const std::vector<std::vector<std::string>> actions = {
      {"filesystem", "cd", "path"},
      {"filesystem", "write", "path", "content"},
      {"filesystem", "copy", "source", "destination"},
      {"database", "query", "query"},
      {"http", "request", "url"},
      {"http", "request", "method", "url", "body"},
      {"shell", "exec", "command"},
      {"sql", "exec", "command"},
      {"cad", "extrude", "note"},
      {"filesystem", "delete", "path", "dryRun"},
      {"iot", "boot"}};
  auto text = [&] {
    return awkwardText(random) + (below(random, 10) == 0 ? "\x1B[1m\uFFFF" : "") +
           (below(random, 5) == 0 ? "{{ v }} {a.b}" : "");
  };
  const std::vector<std::string> &action = actions[below(random, actions.size())];
  json.key("stepName").string(awkwardText(random) + std::to_string(index));
  for (StringRef field : {"stepDescription", "stepMsg", "observationDomain"})
    if (below(random, 2) == 0)
      json.key(field).string(text());
  json.key("actionDomain").string(action[0]);
  json.key("actionType").string(action[1]);
  json.key("actionMeta").object([&] {
    for (StringRef key : llvm::drop_begin(action, 2))
      json.key(key).string(text());
  });
  json.key("observe").raw(index == 0 ? "null" : jsonString("<e&" + std::to_string(index - 1)));
  json.key("yield").strings(std::array{"<e&" + std::to_string(index)});
}

TEST(Wuce, ComesBackFromDial) {
  EXPECT_TRUE(holds([](Random &random) {
    std::string flow = printed([&](raw_ostream &out) {
      JsonWriter json(out);
      json.array([&] {
        for (size_t index = 0; index < 3; ++index)
          json.object([&] { writeStep(json, random, index); });
      });
    });
    return compileAnyCommands(flow, "flow.json").diagnostics.hasErrors()
               ? "this should be valid: " + flow
               : judgeJsonWuce(flow);
  }));
}

TEST(Wuce, ABlockComesBackFromEitherSpelling) {
  EXPECT_TRUE(holds([](Random &random) {
    static const std::vector<std::string> starts = {"", "cd ", "cat '", "GET ", "rm -r "};
    static const std::vector<std::string> envs = {"shell", "sql", "http", "mcp:x y"};
    std::string steps;
    for (int count = 0; count < 3; ++count)
      steps += "<step env=\"" + envs[below(random, envs.size())] + "\" label=\"" +
               asReferences(awkwardText(random)) + "\">" +
               asReferences(starts[below(random, starts.size())] + awkwardText(random)) + "</step>";
    return judgeBlock(R"(<dial version="0.1" actor="agent"><dial-execute>)" + steps +
                      "</dial-execute></dial>");
  }));
}

} // namespace
} // namespace dialc
