#include "Api/Results.h"

#include "Api/Fields.h"
#include "Api/ShellDirectory.h"
#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Commands/Sql/Rows.h"
#include "Session/ToolResult.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc::api {
namespace {

/// A string is a person's text wherever the question takes text, and never an outcome's name.
Expected<Resolution> resolutionOf(const Graph &graph, NodeId node, const JsonValue &answer) {
  const Node &question = graph[node];
  bool needsValue = question.takesText() || question.askType == AskType::Choice;
  if (isFalse(&answer) && needsValue)
    return Resolution{outcomeOn(graph, node, Side::Negative)};
  if (answer.isBoolean() && !needsValue) {
    Side side = isTrue(&answer) ? Side::Positive : Side::Negative;
    return readAnswer(graph, node, outcomeOn(graph, node, side).kind);
  }
  if (answer.isObject() && question.isProposal)
    return readAnswer(graph, node, answer.written);
  if (answer.isArray() && question.kind == Tag::Suggest) {
    SmallVector<StringRef> names;
    for (const JsonValue &name : answer.members)
      names.push_back(name.text());
    return pickCards(graph, node, names);
  }
  if (!answer.isString() && !answer.isNumber())
    return failure("it takes " + possibleAnswers(graph, node));
  return readAnswer(graph, node, (question.takesText() ? "text:" : "") + answer.text().str());
}

/// JSON cannot hold bytes that are no UTF-8, so those come as {"dialc:bytes": HEX}. Any other value
/// loses its layout, which differs from one host's JSON to the next.
std::string bytesOf(const JsonValue *value) {
  std::string bytes;
  if (value &&
      !(value->find("dialc:bytes") && llvm::tryGetFromHex(value->stringAt("dialc:bytes"), bytes)))
    bytes = value->isString() || checkJson(value->written) ? value->text().str()
                                                           : compactJson(value->written);
  return bytes;
}

StepResult stepResultOf(const Fields &fields, bool reportsDirectory) {
  std::optional<bool> ok = fields.flag("ok");
  if (!ok)
    Fields::wrongType("ok", "true or false");
  std::string output = bytesOf(fields.find("output"));
  StringRef text = output;
  std::optional<StringRef> reported = reportsDirectory ? takeDirectoryReport(text) : std::nullopt;
  StepResult result{.exit = fields.integer("exit", 0).value_or(*ok ? 0 : 1),
                    .out = CappedText(text),
                    .err = CappedText(bytesOf(fields.find("stderr"))),
                    .problem = fields.string("error").value_or(""),
                    .directory = fields.string("directory").value_or(reported.value_or("").str()),
                    .timedOut = fields.flag("timedOut").value_or(false)};
  if (result.succeeded() != *ok)
    fail(DIALC_BAD_ARGUMENT, "'ok' contradicts 'exit', 'error' or 'timedOut'");
  // The next step would otherwise run in the wrong place.
  if (*ok && reportsDirectory && result.directory.empty())
    result.problem = "cannot tell which directory it ended in: the host gave neither its whole "
                     "output nor 'directory'";
  return result;
}

/// An action that returned is done, whatever it returned, unless that says otherwise.
StepResult actionResultOf(StringRef json) {
  JsonValue value;
  if (readJson(json, maxJsonDepth, value)) {
    value.kind = JsonValue::Kind::Object;
    value.written = json;
  } else if (isToolResult(value)) {
    return readToolResult(value);
  }
  bool failed = isFalse(value.find("ok")) || isTrue(value.find("isError"));
  StringRef error = value.stringAt("error").empty() ? json : value.stringAt("error");
  return {.exit = failed ? 1 : 0,
          .out = CappedText(value.isNull() ? "" : bytesOf(&value)),
          .problem = failed ? error.str() : ""};
}

void takeSyntaxFaults(Session &session, NodeId block, const JsonValue &list) {
  std::vector<std::string> faults;
  for (const JsonValue &fault : list.members) {
    if (!fault.isNull() && !fault.isString())
      fail(DIALC_BAD_ARGUMENT, "a check of syntax gives a message, or nothing");
    faults.push_back(fault.string.str());
  }
  orFail(DIALC_BAD_CALL, session.checked(block, faults));
}

/// An edit has no place in the reply, so each diagnostic has the member's path instead.
void refuseFaultyEdit(const Session &session, NodeId proposal, StringRef arguments) {
  std::vector<CallFault> faults = session.binder().findEditFaults(proposal, arguments);
  if (faults.empty())
    return;
  Json diagnostics = Json::array();
  for (const CallFault &fault : faults)
    diagnostics.push_back({{"code", infoOf(fault.code).name},
                           {"severity", "error"},
                           {"message", fault.message},
                           {"help", fault.help},
                           {"path", fault.field},
                           {"file", ""},
                           {"line", 0},
                           {"column", 0},
                           {"endLine", 0},
                           {"endColumn", 0},
                           {"nodes", Json::array({session.record().graph.fullId(proposal)})},
                           {"notes", Json::array()}});
  throw CallError{DIALC_BAD_CALL, invalidBecause(faults).hint, toText(diagnostics)};
}

} // namespace

void takeAnswer(Session &session, NodeId node, StringRef json, Time now) {
  const Graph &graph = session.record().graph;
  JsonValue answer = readArgument(json, 1, "the answer");
  if (graph[node].steps && session.record().nodes[node].awaitsConsent()) {
    if (!answer.isBoolean())
      fail(DIALC_BAD_CALL, "consent to " + graph.describe(node) + " is true or false");
    return orFail(DIALC_BAD_CALL, isTrue(&answer) ? session.permit(node) : session.decline(node));
  }
  if (!graph[node].isQuestion())
    fail(DIALC_BAD_CALL, graph.describe(node) + " waits for no answer");
  Expected<Resolution> resolution = resolutionOf(graph, node, answer);
  if (!resolution)
    fail(DIALC_BAD_CALL, "that is no answer to " + graph.describe(node) + ": " +
                             session.secrets().mask(llvm::toString(resolution.takeError())));
  if (resolution->action && resolution->action->edited)
    refuseFaultyEdit(session, node, resolution->value.json);
  orFail(DIALC_BAD_CALL, session.answer(node, std::move(*resolution), now));
}

void takeResult(Session &session, NodeId node, StringRef json) {
  Fields fields(json, "ok output error stderr exit timedOut directory");
  StepResult result = stepResultOf(fields, reportsDirectory(session, node));
  if (session.record().graph[node].env == Env::Sql)
    result.rows = bytesOf(fields.find("output"));
  orFail(DIALC_BAD_CALL, session.finish(node, result));
}

void takeReturned(Session &session, NodeId node, StringRef json, bool isAction) {
  const Graph &graph = session.record().graph;
  Phase phase = session.record().nodes[node].phase;
  if (isAction && phase != Phase::Interrupted)
    return orFail(DIALC_BAD_CALL, session.finish(node, actionResultOf(json)));
  JsonValue value = readArgument(json, maxJsonDepth, "the handler's value");
  if (phase == Phase::Checking)
    return takeSyntaxFaults(session, node, value);
  if (value.isObject() && value.find("ok"))
    return takeResult(session, node, json);
  if (phase == Phase::Interrupted) {
    if (!value.isNull() && value.string != "retry")
      fail(DIALC_BAD_ARGUMENT,
           "'interrupted' must return \"retry\", a result with 'ok', or nothing");
    return value.isNull() ? void() : orFail(DIALC_BAD_CALL, session.retry(node));
  }
  if (callOf(graph, node) && isToolResult(value))
    return orFail(DIALC_BAD_CALL, session.finish(node, readToolResult(value)));
  bool areRows = graph[node].env == Env::Sql && !value.isString() && Rows::read(json);
  if (!value.isString() && !value.isNull() && !value.find("dialc:bytes") && !areRows)
    fail(DIALC_BAD_ARGUMENT, "the executor of " + quote(graph.fullId(node)) +
                                 " must return text, nothing, or a result with 'ok'; put any "
                                 "other value in its 'output'");
  takeResult(session, node, jsonObject([&](JsonWriter &result) {
               result.key("ok").boolean(true);
               result.key("output").raw(json);
             }));
}

} // namespace dialc::api
