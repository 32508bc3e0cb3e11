#include "Api/Turn.h"

#include "Api/ShellDirectory.h"
#include "Api/StepCommand.h"
#include "Api/Tasks.h"
#include "Basic/Text.h"
#include "Session/Answers.h"
#include "Session/Reply.h"

#include <climits>

namespace dialc::api {
namespace {

constexpr StringRef hostKeys = "allow allowActions executors actions fired jobs literalBraces";

/// A loop of acts needs nothing from the host, so nothing else would end it.
constexpr size_t maxRepeatsInOneCall = 100'000;

/// Far enough from the ends of the type that a deadline cannot overflow.
Time checkedTime(Time now) {
  if (now < 0 || now > Time{1} << 52)
    fail(DIALC_BAD_ARGUMENT, "the time must be in milliseconds since 1970");
  return now;
}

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
  if (!answer.isString() && !answer.isNumber())
    return failure("it takes " + possibleAnswers(graph, node));
  return readAnswer(graph, node, (question.takesText() ? "text:" : "") + answer.text().str());
}

StepResult stepResultOf(const Fields &fields, bool reportsDirectory) {
  std::optional<bool> ok = fields.flag("ok");
  if (!ok)
    Fields::wrongType("ok", "true or false");
  const JsonValue *output = fields.find("output");
  StringRef text = output ? output->text() : "";
  std::optional<StringRef> reported = reportsDirectory ? takeDirectoryReport(text) : std::nullopt;
  StepResult result{.exit = fields.integer("exit", 0).value_or(*ok ? 0 : 1),
                    .out = CappedText(text),
                    .err = CappedText(fields.string("stderr").value_or("")),
                    .problem = fields.string("error").value_or("").str(),
                    .directory = fields.string("directory").value_or(reported.value_or("")).str(),
                    .timedOut = fields.flag("timedOut").value_or(false)};
  if (result.succeeded() != *ok)
    fail(DIALC_BAD_ARGUMENT, "'ok' contradicts 'exit', 'error' or 'timedOut'");
  // The next step would otherwise run in the wrong place.
  if (*ok && reportsDirectory && result.directory.empty())
    result.problem = "cannot tell which directory it ended in: the host gave neither its whole "
                     "output nor 'directory'";
  return result;
}

} // namespace

std::unique_ptr<Turn> Turn::start(const Compiler &compiler, StringRef reply, StringRef options) {
  Fields fields(options, (ReplyOptions::keys + " " + hostKeys).str());
  SavedTurn origin{reply.str(), ReplyOptions(fields)};
  llvm::append_range(origin.options.externals, compiler.settings().options.externals);
  if (const JsonValue *context = fields.find("context"))
    origin.context = compactJson(context->written);
  origin.allow = fields.strings("allow");
  return std::make_unique<Turn>(compiler, std::move(origin), fields);
}

std::unique_ptr<Turn> Turn::resume(const Compiler &compiler, StringRef saved, StringRef options) {
  Fields fields(options, ("values secrets " + hostKeys).str());
  SavedTurn origin = SavedTurn::read(saved);
  // A warning that a later dialc has learnt must not strand a turn that is under way.
  origin.options.strict = false;
  // A turn that asked for consent goes on asking, though the host does not say so again.
  if (fields.find("allow"))
    origin.allow = fields.strings("allow");
  return std::make_unique<Turn>(compiler, std::move(origin), fields);
}

Turn::Turn(const Compiler &compiler, SavedTurn given, const Fields &options)
    : origin(std::move(given)), compilation(compiler.compileTurn(origin.reply, origin.options)),
      graph(ValidTurn::of(compilation)->graph()),
      session(*ValidTurn::of(compilation), sessionOptions(compiler, options)),
      jobs(options.integer("jobs", 1).value_or(INT_MAX)) {
  if (!origin.log.empty())
    orFail(DIALC_BAD_SAVE, session.restore(std::exchange(origin.log, {})));
  setValues(options);
  for (const std::string &event : options.strings("fired").value_or(std::vector<std::string>()))
    fire(event);
  if (Error error = session.checkValues())
    refuse(compilation, llvm::toString(std::move(error)));
  if (std::optional<std::vector<std::string>> envs = options.strings("executors"))
    requireExecutors(*envs);
}

SessionOptions Turn::sessionOptions(const Compiler &compiler, const Fields &options) const {
  SessionOptions result;
  result.literalBraces = options.flag("literalBraces").value_or(false);
  result.host = compiler.settings().options.host;
  result.routeOf = [known = options.strings("actions")](StringRef action) {
    return !known || llvm::is_contained(*known, action) ? ActionRoute::Executor : ActionRoute::None;
  };
  // The host runs an `mcp` step itself, so a `$ref` in its arguments is the host's to follow.
  for (NodeId step : graph.allSteps())
    if (graph[step].env == Env::Other)
      result.ownEnvs.insert(graph.envName(step).str());
  JsonValue context = readArgument(origin.context, 1, "the context");
  for (const JsonValue &member : context.members)
    result.inherited.set(member.key, {member.written.str()});
  for (const JsonValue &secret : options.members("secrets"))
    result.secrets.add(secret.key, secret.text());
  if (origin.allow)
    result.allowedEnvs.insert(origin.allow->begin(), origin.allow->end());
  if (std::optional<std::vector<std::string>> names = options.strings("allowActions"))
    result.allowedActions.insert(names->begin(), names->end());
  return result;
}

void Turn::setValues(const Fields &options) {
  for (const JsonValue &value : options.members("values"))
    orFail(DIALC_BAD_CALL, session.set(value.key, value.written));
  for (const JsonValue &secret : options.members("secrets")) {
    orFail(DIALC_BAD_CALL, session.set(secret.key, secret.written, true));
    secretKeys.insert(secret.key.str());
  }
}

/// A missing executor must show before the first step runs, and not after.
void Turn::requireExecutors(ArrayRef<std::string> envs) const {
  for (const std::string &env : envs)
    if (mainEnvName(env) != env)
      fail(DIALC_BAD_ARGUMENT,
           "the executor for " + quote(env) + " goes by the name " + quote(mainEnvName(env)));
  const Scheduler &scheduler = session.record().scheduler;
  for (NodeId step : graph.allSteps())
    if (!llvm::is_contained(envs, graph.envName(step)) &&
        scheduler.mayStillResolve(graph.blockOf(step)))
      refuse(compilation, graph.describe(step) + " has env " + quote(graph.envName(step)) +
                              ", for which the host has no executor");
}

bool Turn::admit(const Task &task, Time now) {
  if (const auto *show = std::get_if<ShowTask>(&task))
    return graph[show->node].kind != Tag::Declare;
  if (const auto *step = std::get_if<StepTask>(&task); step && !step->interrupted) {
    if (Error error = checkStepCommand(session, *step)) {
      orFail(DIALC_INTERNAL,
             session.finish(step->node, {.problem = llvm::toString(std::move(error))}));
      return false;
    }
    runningSteps.insert(step->node);
  }
  if (const auto *ask = std::get_if<AskTask>(&task); ask && ask->isAllowed) {
    answer(graph.fullId(ask->node), "true", now);
    return false;
  }
  const auto *block = std::get_if<BlockTask>(&task);
  if (!block)
    return true;
  if (origin.allow && !block->needsConsent.empty()) {
    awaitingConsent.insert(block->node);
    return true;
  }
  orFail(DIALC_INTERNAL, session.permit(block->node));
  return false;
}

std::string Turn::next(Time now) {
  checkedTime(now);
  return printed([&](raw_ostream &out) {
    JsonWriter json(out);
    size_t room = graph.nodes.size() + maxRepeatsInOneCall;
    json.array([&] {
      while (std::optional<Task> task = session.next(now, runningSteps.size() < jobs)) {
        if (room-- == 0 || out.tell() > maxSourceBytes)
          fail(DIALC_LIMIT, "the turn loops too long: more than 100,000 repeats, or 256 MiB of "
                            "tasks, became ready at once");
        if (admit(*task, now))
          json.object(
              [&] { std::visit([&](const auto &own) { writeTask(json, session, own); }, *task); });
      }
    });
  });
}

NodeId Turn::find(StringRef id) {
  NodeId node = session.find(id);
  if (!node)
    fail(DIALC_BAD_CALL, "the turn has no node " + quote(printable(id)));
  return node;
}

void Turn::answer(StringRef id, StringRef json, Time now) {
  JsonValue answer = readArgument(json, 0, "the answer");
  NodeId node = find(id);
  if (awaitingConsent.contains(node))
    return consent(node, answer);
  if (!graph[node].isQuestion())
    fail(DIALC_BAD_CALL, graph.describe(node) + " waits for no answer");
  Expected<Resolution> resolution = resolutionOf(graph, node, answer);
  if (!resolution)
    fail(DIALC_BAD_CALL, "that is no answer to " + graph.describe(node) + ": " +
                             llvm::toString(resolution.takeError()));
  orFail(DIALC_BAD_CALL, session.answer(node, std::move(*resolution), checkedTime(now)));
}

/// Without consent the block goes on waiting, as it does on the command line.
void Turn::consent(NodeId block, const JsonValue &answer) {
  if (!answer.isBoolean())
    fail(DIALC_BAD_CALL, "consent to " + graph.describe(block) + " is true or false");
  if (isFalse(&answer))
    return;
  orFail(DIALC_BAD_CALL, session.permit(block));
  awaitingConsent.erase(block);
}

void Turn::finish(StringRef id, StringRef json) {
  NodeId node = find(id);
  // The steps that follow from this one would start.
  if (NodeId block = graph.blockOf(node); awaitingConsent.contains(block))
    fail(DIALC_BAD_CALL, graph.describe(block) + " is waiting for consent");
  Fields fields(json, "ok output error stderr exit timedOut directory");
  orFail(DIALC_BAD_CALL,
         session.finish(node, stepResultOf(fields, reportsDirectory(session, node))));
  runningSteps.erase(node);
}

void Turn::returned(StringRef id, StringRef json) {
  JsonValue value = readArgument(json, 1, "the handler's value");
  bool isAction = graph[find(id)].isProposal;
  if (!isAction && !value.isString() && !value.isNull()) {
    if (!value.isObject() || !value.find("ok"))
      fail(DIALC_BAD_ARGUMENT, "the executor of " + quote(id) + " must return text, nothing, or " +
                                   "a result with 'ok'; put any other value in its 'output'");
    return finish(id, json);
  }
  bool failed = isFalse(value.find("ok")) || isTrue(value.find("isError"));
  finish(id, jsonObject([&](JsonWriter &result) {
           result.key("ok").boolean(!failed);
           result.key("output").raw(json);
           if (StringRef error = value.stringAt("error"); failed)
             result.key("error").string(error.empty() ? json : error);
         }));
}

void Turn::retry(StringRef id) { orFail(DIALC_BAD_CALL, session.retry(find(id))); }

void Turn::fire(StringRef event) {
  // A host cannot know which of its events the model chose to observe.
  bool isDeclared = llvm::is_contained(origin.options.externals, event);
  if (llvm::errorToBool(session.fire(event)) && !isDeclared)
    fail(DIALC_BAD_CALL, quote(printable(event)) + " is none of the host's 'externals'");
}

std::string Turn::state() const {
  return jsonObject([&](JsonWriter &json) {
    writeStatus(json, session.record());
    if (std::optional<Time> deadline = session.nextDeadline())
      json.key("deadline").number(*deadline);
  });
}

std::string Turn::context() const {
  return jsonObject([&](JsonWriter &json) {
    for (const auto &[key, entry] : session.context().all())
      if (const Value &value = entry.value; !value.json.empty() && value.flaw == Flaw::None &&
                                            !secretKeys.contains(key) &&
                                            session.secrets().maskJson(value.json) == value.json)
        json.key(key).raw(value.json);
  });
}

std::string Turn::reply() const { return replyTo(session.record()); }

std::string Turn::save() const {
  SavedTurn saved = origin;
  saved.log = session.save();
  return saved.write();
}

} // namespace dialc::api
