#include "Api/Turn.h"

#include "Api/Results.h"
#include "Api/StepCommand.h"
#include "Api/Tasks.h"
#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Syntax/TextValue.h"

namespace dialc::api {
namespace {

/// A loop of acts needs nothing from the host, so nothing else would end it.
constexpr size_t maxRepeatsInOneCall = 100'000;

void writeEnding(JsonWriter &json, const Graph &graph, const Resolution &ending) {
  json.key("state").string("ended");
  json.key("outcome").string(nameOf(graph, ending.outcome));
  json.key("positive").boolean(ending.isPositive());
  if (ending.step && !ending.step->problem.empty())
    json.key("error").string(ending.step->problem);
  else if (ending.action && ending.action->status == ActionStatus::Invalid)
    json.key("error").string(ending.action->hint);
}

} // namespace

Time checkedTime(Time now) {
  if (now < 0 || now > Time{1} << 52)
    fail(DIALC_BAD_ARGUMENT, "the time must be in milliseconds since 1970");
  return now;
}

std::unique_ptr<Turn> Turn::start(const Compiler &compiler, StringRef reply, StringRef options) {
  Fields fields(options, ("externals envelope strict context " + HostOptions::keys).str());
  SavedTurn origin{reply.str(), ReplyOptions(fields)};
  llvm::append_range(origin.options.externals, compiler.settings().options.externals);
  if (const JsonValue *context = fields.find("context"))
    origin.context = compactJson(context->written);
  return std::make_unique<Turn>(compiler, std::move(origin),
                                std::make_shared<HostOptions>(compiler, fields));
}

std::unique_ptr<Turn> Turn::resume(const Compiler &compiler, StringRef saved, StringRef options) {
  auto host = std::make_shared<HostOptions>(compiler, Fields(options, HostOptions::keys));
  return std::make_unique<Turn>(compiler, SavedTurn::read(saved), std::move(host));
}

Turn::Turn(const Compiler &compiler, SavedTurn given, std::shared_ptr<const HostOptions> options,
           Use use)
    : origin(std::move(given)), host(std::move(options)),
      compilation(compiler.compileReply(origin.reply, origin.options)), turn(admit(compiler)),
      own(turn, sessionOptions()) {
  if (!origin.log.empty())
    orFail(DIALC_BAD_SAVE, own.restore(std::exchange(origin.log, {})));
  if (use == Use::Read)
    return;
  for (const auto &[key, json, isSecret] : host->values)
    orFail(DIALC_BAD_CALL, own.set(key, json, isSecret));
  for (const std::string &event : host->fired)
    fire(event);
  if (auto refusal = own.findRefusal([&](NodeId step) { return checkExecutor(step); }))
    refuse(compilation, refusal->message);
  if (host->hasEnvironment)
    useSettings();
}

ValidTurn Turn::admit(const Compiler &compiler) {
  // A saved turn has the text that it began with, so it is never mended again.
  if (auto mended =
          origin.log.empty() ? compiler.mend(compilation, origin.options) : std::nullopt) {
    compilation = std::move(*mended);
    origin.reply = compilation.source.text;
    origin.mendedFaults = compilation.mendedFaults;
  }
  compilation.mendedFaults = origin.mendedFaults;
  // A turn that asked for consent goes on asking, though the host does not say so again.
  if (const std::optional<Names> &envs = host->session.allowed.envs) {
    origin.allow.emplace(envs->begin(), envs->end());
    origin.allowDestructive = false;
  }
  origin.allowDestructive = host->allowDestructive.value_or(origin.allowDestructive);
  origin.literalBraces = host->literalBraces.value_or(origin.literalBraces);
  origin.replyLimit = host->replyLimit ? host->replyLimit : origin.replyLimit;
  if (!origin.log.empty() && compilation.graphs.size() == 1) {
    if (std::optional<ValidTurn> sound = ValidTurn::despite(compilation, dependsOnHost))
      return *sound;
    // A rule that a later dialc has learnt must not strand a turn that is under way.
    isSuspect = true;
    if (auto readable = ValidTurn::despite(compilation, std::not_fn(breaksGraph)))
      return *readable;
  }
  compiler.requireTurn(compilation, origin.options);
  return *ValidTurn::of(compilation);
}

SessionOptions Turn::sessionOptions() const {
  SessionOptions options = host->session;
  options.literalBraces = origin.literalBraces;
  options.allowed.destructive = origin.allowDestructive;
  if (isSuspect)
    options.allowed = {};
  else if (origin.allow)
    options.allowed.envs.emplace(origin.allow->begin(), origin.allow->end());
  // The host runs an `mcp` step itself, so a `$ref` in its arguments is the host's to follow.
  for (NodeId step : graph.allSteps())
    if (graph[step].env == Env::Other)
      options.ownEnvs.insert(graph.envName(step).str());
  options.inherited = Context::fromHandover(readArgument(origin.context, 2, "the context"));
  return options;
}

void Turn::useSettings() {
  HostSettings settings;
  for (NodeId step : graph.allSteps())
    if (Env env = graph[step].env;
        (env == Env::Shell || env == Env::Python) && own.record().scheduler.mayStillRun(step))
      addVariableSettings(env, textValue(*graph[step].item), host->session.environment, settings);
  orFail(DIALC_BAD_CALL, own.useSettings(settings));
}

bool Turn::isAction(NodeId node) const {
  if (!node || graph[node].kind != Tag::Step)
    return node && graph[node].isProposal;
  return host->executors && host->actions &&
         !host->executors->contains(std::string_view(graph.envName(node))) && callOf(graph, node) &&
         host->actions->contains(std::string_view(actionNameOf(own, node)));
}

Error Turn::checkExecutor(NodeId step) const {
  StringRef env = graph.envName(step);
  if (!host->executors || host->executors->contains(std::string_view(env)) || isAction(step))
    return Error::success();
  return failure("has env " + quote(env) + ", for which the host has no executor");
}

std::optional<Task> Turn::nextTask(Time now, bool mayStartWork) {
  size_t room = graph.nodes.size() + maxRepeatsInOneCall;
  while (std::optional<Task> task = own.next(now, mayStartWork ? host->jobs : 0)) {
    NodeId node = nodeOf(*task);
    const auto *ask = std::get_if<AskTask>(&*task);
    const auto *step = std::get_if<StepTask>(&*task);
    if (Error error = step ? checkStepCommand(own, *step) : Error::success())
      orFail(DIALC_INTERNAL, own.finish(node, {.problem = llvm::toString(std::move(error))}));
    else if (ask && ask->isAllowed)
      orFail(DIALC_INTERNAL, own.answer(node, unaskedYes(graph, node), now));
    else if (std::holds_alternative<CancelTask>(*task) ? host->cancels
                                                       : !node || graph[node].kind != Tag::Declare)
      return task;
    if (room-- == 0)
      fail(DIALC_LIMIT, "the turn loops too long: it repeats more than 100,000 times at once");
  }
  return std::nullopt;
}

StringRef Turn::typeOf(const Task &task) const { return taskType(task, isAction(nodeOf(task))); }

void Turn::write(JsonWriter &json, const Task &task) const {
  writeTask(json, own, task, isAction(nodeOf(task)));
}

std::string Turn::next(Time now) {
  checkedTime(now);
  return printed([&](raw_ostream &out) {
    JsonWriter json(out);
    size_t room = graph.nodes.size() + maxRepeatsInOneCall;
    json.array([&] {
      while (std::optional<Task> task = nextTask(now, true)) {
        if (room-- == 0 || out.tell() > maxSourceBytes)
          fail(DIALC_LIMIT, "the turn loops too long: more than 100,000 repeats, or 256 MiB of "
                            "tasks, became ready at once");
        json.object([&] {
          json.key("type").string(typeOf(*task));
          write(json, *task);
        });
      }
    });
  });
}

NodeId Turn::find(StringRef id) {
  NodeId node = own.find(id);
  if (!node)
    fail(DIALC_BAD_CALL, "the turn has no node " + quote(printable(id)));
  return node;
}

void Turn::answer(StringRef id, StringRef json, Time now) {
  takeAnswer(own, find(id), json, checkedTime(now));
}

void Turn::finish(StringRef id, StringRef json) { takeResult(own, find(id), json); }

void Turn::returned(StringRef id, StringRef json) {
  takeReturned(own, find(id), json, isAction(find(id)));
}

void Turn::retry(StringRef id) { orFail(DIALC_BAD_CALL, own.retry(find(id))); }

void Turn::saved() { orFail(DIALC_BAD_CALL, own.saved()); }

void Turn::stop() { own.stop(); }

void Turn::fire(StringRef event) {
  // A host cannot know which of its events the model chose to observe.
  bool isDeclared = llvm::is_contained(origin.options.externals, event);
  if (llvm::errorToBool(own.fire(event)) && !isDeclared)
    fail(DIALC_BAD_CALL, quote(printable(event)) + " is none of the host's 'externals'");
}

std::string Turn::state() const {
  const Record &record = own.record();
  Json state = {{"status", nameOf(record.status())},
                {"waiting", Json::array()},
                {"needsReply", record.needsReply()}};
  for (NodeId node : record.waiting())
    state["waiting"].push_back(graph.fullId(node));
  if (std::optional<Time> deadline = own.nextDeadline())
    state["deadline"] = *deadline;
  return toText(state);
}

std::string Turn::nodes() const {
  const Record &record = own.record();
  auto writeNode = [&](JsonWriter &json, NodeId node) {
    json.key("node").string(graph.fullId(node));
    if (record.scheduler.stateOf(node) == Scheduler::State::Idle) {
      json.key("state").string("idle");
      json.key("missing").strings(record.missing(node));
    } else if (record.scheduler.stateOf(node) == Scheduler::State::Resolved) {
      auto kept = record.resolutions.find(node);
      writeEnding(json, graph,
                  kept != record.resolutions.end()
                      ? kept->second
                      : Resolution{outcomeOn(graph, node, Side::Positive)});
    } else {
      json.key("state").string("open");
    }
  };
  return printed([&](raw_ostream &out) {
    JsonWriter json(out);
    json.array([&] {
      for (NodeId node : graph.allNodes())
        json.object([&] { writeNode(json, node); });
    });
  });
}

std::string Turn::deadline() const {
  std::optional<Time> time = own.nextDeadline();
  return time ? std::to_string(*time) : "";
}

std::string Turn::context() const {
  std::vector<StringRef> secretKeys;
  for (const HostOptions::Given &given : host->values)
    if (given.isSecret)
      secretKeys.emplace_back(given.key);
  return own.context().handover(own.secrets(), secretKeys);
}

std::string Turn::contextAt(int64_t version) const { return own.context().asJson(version); }

std::string Turn::variablesAt(int64_t version) const {
  return variablesJson(own.context(), version);
}

std::string Turn::reply() const {
  ReplyStyle style;
  style.limit = origin.replyLimit.value_or(style.limit);
  return replyTo(own.record(), style);
}

std::string Turn::save() { return origin.write(own.save()); }

} // namespace dialc::api
