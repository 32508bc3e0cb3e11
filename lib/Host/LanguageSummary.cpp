#include "Host/LanguageSummary.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Commands/Env.h"
#include "Host/Shape.h"
#include "Host/Violations.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Of the host's own words in an example, which count toward the summary's size.
constexpr size_t longestName = 40;
constexpr size_t longestArguments = 80;

constexpr const char *acts = R"(# DIAL
Reply with one `<dial>` envelope of acts, and nothing else. In text, write & as `&amp;` and < as `&lt;`. Use only the attributes shown here.
- `<dial-inform>` shows its text.
- `<dial-ask>` asks its text. `response-type` is text, number, confirm or choice. A choice holds `<dial-option value="V">Label</dial-option>`s. `timeout` is in seconds.
- `<dial-declare context-key="KEY">` stores its text or JSON for later turns.
)";

constexpr const char *delegates =
    R"(- `<dial-delegate to="NAME">` hands the task in its text to a delegate.
)";

constexpr const char *renders = R"(- An inform's `render` may be one of the host's renders.
)";

constexpr const char *events = R"(
## Events
All acts start at once, in any order, unless they `observe` a name that another `yield`s. `observe="a+b"` waits for both names, and `observe="a|b"` for either. Each act runs once. A name's last word says when it fires, so use these, with a different X for each act:
- confirm: `X:yes X:no`
- choice: `X:V` for each option's value V
- other ask, inform, declare: `X:done`
- ask with a timeout: also `X:timeout`
)";

constexpr const char *values = R"(Say that a thing happened only in an inform that observes it.

## Values
`{{ID.value}}` is the answer of the ask with that `id`, and `{{KEY}}` a stored value; `{{KEY.a.0}}` goes into JSON. Whatever uses a value must wait for the act that gives it.
```xml
<dial>
<dial-ask id="city" response-type="text" yield="city:done">Which city?</dial-ask>
<dial-inform observe="city:done">{{city.value}} it is.</dial-inform>
</dial>
```
)";

constexpr const char *proposals = R"(
## Proposals
To use an action, write `<dial-suggest action="NAME">` with a short question, and right after it a declare whose key is unique and ends in `Suggestion`, holding the arguments as one strict JSON object. The person accepts, edits or dismisses it, so add no confirm. Put `observe` and `yield` on the suggest, not the declare. Ask for a required argument that you lack, and write `"{{ID.value}}"` for it.
)";

constexpr const char *outcomes =
    R"(`{{ID.output}}` is its result. You see that only in your next reply, as `outcome:ID`. If it is invalid, follow its hint and propose again.
)";

constexpr const char *steps = R"(
## Commands
A block, `<dial-execute>`, holds `<step env="ENV">`s, each with a command as its text. Steps too start at once unless they observe. Names do not cross a block's border: a step observes only its block's steps, and an act only acts and blocks. A block fails if a step does. Steps share no variables, and must not prompt. `{{ID.output}}` is a step's output, anywhere. In a command a value is data: never put one in `eval` or `sh -c`. A block that deletes or overwrites must observe a confirm's yes.
)";

constexpr const char *httpSteps =
    "An http step is `METHOD URL`, header lines, a blank line and the body.\n";

constexpr const char *sqlSteps = "A sql step prints a tab-separated table, but the output of one "
                                 "row and column is that value. {{q.output.0.name}} is a cell, and "
                                 "IN ({{q.output}}) takes a column.\n";

constexpr const char *mcpSteps =
    R"(`<step env="mcp" action="NAME">` calls an action, with JSON arguments as its text. Its block needs a confirm unless the action is marked read-only.
)";

constexpr const char *conversation = R"(
## Look first, then decide
When an answer, an action or a block ends and no act observes that, you get its result as soon as no question is open, and reply again. A dismissal or a timeout alone does not call you. So to decide on a result (a threshold, each item of a list, whether to poll again), only look in this reply, observe nothing, and decide in the next. A failure is an error, and never means "false". If you observe how a thing ends, its result comes only with the person's next words. In short, it looks like this:
```text
<dial actor="system">
<dial-declare context-key="outcome:p">{"status":"done","result":{"total":7}}</dial-declare>
<dial-inform>{"node":"job/a","outcome":"failure","exit":1,"stdout":"","stderr":"no disk"}</dial-inform>
</dial>
```
What is `superseded` did not happen, and what is `interrupted` may have. Do not repeat a call that failed. `{{ID.output.items.0.name}}` reads a JSON result, but only in the reply that has the ID; in a later one, write the value out. A suggest with no action offers the cards of a JSON array of `{"id", "title"}` in a `<dial-payload>`, several with `multi="true"`, and holds nothing up.
)";

constexpr const char *readOnlyActions = "A read-only action runs with no question, so propose it "
                                        "with no `yield` to look something up.\n";

constexpr const char *stepResults =
    R"(Write `{{name}}` in a command with or without quotes; it stays one value. A failed step keeps its output and undoes nothing. To overwrite is to replace or change what exists; to append or to create is not. The yes may reach a block through other acts. A `grep` that finds nothing fails, so add `|| true` to look. HTTP's 4xx and 5xx fail. A query with no rows succeeds.
)";

bool fitsInExample(StringRef name) { return name.size() <= longestName && nameText(name) == name; }

/// A likely value for the place. Only validation tells whether it is right.
std::string sampleAt(const ArgumentSchema &schema, std::vector<std::string> &path) {
  Shape shape = shapeAt(schema, path);
  if (!shape.values.empty())
    return shape.values.front();
  StringRef type = path.empty() ? "object" : shape.typeNames.empty() ? "" : shape.typeNames.front();
  if (type == "number" || type == "integer")
    return "1";
  if (type == "boolean" || type == "array")
    return type == "array" ? "[]" : "true";
  if (type != "object")
    return R"("example")";
  std::string members;
  for (const Shape::Member &member : shape.members)
    if (member.isRequired && path.size() < 2 && members.size() <= longestArguments) {
      path.push_back(member.name.str());
      members +=
          (members.empty() ? "" : ", ") + jsonString(member.name) + ": " + sampleAt(schema, path);
      path.pop_back();
    }
  return "{" + members + "}";
}

/// Empty if none is found.
std::string sampleArguments(const HostAction &action) {
  std::vector<std::string> path;
  std::string json = sampleAt(action.schema, path);
  JsonValue value;
  bool isRight = json.size() <= longestArguments && json.find_first_of("<&`$") == npos &&
                 !json.contains("{{") && !readJson(json, maxJsonDepth, value) && value.isObject() &&
                 findViolations(action.schema, value, allKnown, action.unknownMembers).empty();
  return isRight ? json : "";
}

/// With the first action for which arguments can be made up; one that takes some, if there is one.
std::string proposalExample(const HostDescription &host) {
  StringRef name;
  std::string arguments;
  for (const HostAction *action : host.actions())
    if (arguments.size() <= 2 && fitsInExample(action->name))
      if (std::string sample = sampleArguments(*action); sample.size() > arguments.size())
        std::tie(name, arguments) = std::pair(action->name, sample);
  if (name.empty())
    return "";
  return (R"(```xml
<dial>
<dial-suggest id="p" action=")" +
          name + R"(" yield="p:done p:failed p:dismissed">Shall I do this?</dial-suggest>
<dial-declare context-key="pSuggestion">)" +
          arguments + R"(</dial-declare>
<dial-inform observe="p:done">Done.</dial-inform>
</dial>
```
)")
      .str();
}

/// In the env that a model knows best.
std::string stepExample(const HostDescription::Names &envs) {
  static constexpr std::pair<const char *, const char *> commands[] = {
      {"date +%F", "cksum notes-{{a.output}}.txt"},
      {"print(6 * 7)", "print(int({{a.output}}) + 1)"},
      {"ANALYZE", "SELECT count(*) FROM orders"},
      {"GET https://example.com/health", "GET https://example.com/status"},
      {"first command", "second command"}};
  StringRef env;
  for (const auto &[name, description] : envs)
    if (fitsInExample(name) && !isMcpEnv(name) && (env.empty() || envNamed(name) < envNamed(env)))
      env = name;
  if (env.empty())
    return "";
  auto [first, second] = commands[std::to_underlying(envNamed(env))];
  return (R"(```xml
<dial>
<dial-ask response-type="confirm" yield="go:yes go:no">Run it?</dial-ask>
<dial-execute observe="go:yes" yield="job:done job:failed">
<step id="a" env=")" +
          env + R"(" yield="a:done">)" + first + R"(</step>
<step id="b" env=")" +
          env + R"(" observe="a:done">)" + second + R"(</step>
</dial-execute>
<dial-inform observe="job:done">Result: {{b.output}}</dial-inform>
<dial-inform observe="go:no|job:failed">Not done.</dial-inform>
</dial>
```
)")
      .str();
}

} // namespace

std::string languageSummaryFor(const HostDescription &host, PromptUse use) {
  auto has = [](const std::optional<HostDescription::Names> &names) {
    return names && !names->empty();
  };
  bool hasActions = !host.actions().empty();
  std::string summary = acts;
  auto addIf = [&](bool wanted, StringRef text) { summary += wanted ? text : ""; };
  addIf(has(host.delegates), delegates);
  addIf(has(host.renders), renders);
  summary += events;
  addIf(has(host.delegates), "- delegate: `X:accepted X:rejected`\n");
  addIf(hasActions, "- suggest: `X:done X:failed X:dismissed`\n");
  addIf(has(host.envs), "- block, step: `X:done X:failed`\n");
  summary += values;
  if (hasActions)
    summary += proposals + proposalExample(host) + outcomes;
  if (has(host.envs)) {
    summary += steps + stepExample(*host.envs);
    auto has = [&](Env wanted) {
      return llvm::any_of(*host.envs,
                          [&](const auto &env) { return envNamed(env.first) == wanted; });
    };
    addIf(has(Env::Http), httpSteps);
    addIf(has(Env::Sql), sqlSteps);
    addIf(hasActions && llvm::any_of(llvm::make_first_range(*host.envs), isMcpEnv), mcpSteps);
  }
  if (use == PromptUse::Conversation) {
    summary += conversation;
    addIf(llvm::any_of(host.actions(), std::mem_fn(&HostAction::isReadOnly)), readOnlyActions);
    addIf(has(host.envs), stepResults);
  }
  return summary;
}

} // namespace dialc
