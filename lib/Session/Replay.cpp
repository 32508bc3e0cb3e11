// How each entry of the log changes a session, whether it is new or replayed.
#include "Basic/Text.h"
#include "Commands/Sql/Rows.h"
#include "Session/Session.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef savedFormat = "dialc-session";

/// A step's rows, or its output less its last line end. A query whose host gave only text, and so
/// each that dialc 0.2 stored, gives just the cell if the text is one name above one cell.
Value outputOf(const std::optional<StepRecord> &step, bool isQuery) {
  if (!step)
    return {"\"\"", Flaw::Pretended};
  if (std::optional<Rows> rows = step->rows.empty() ? std::nullopt : Rows::read(step->rows))
    return {jsonString(rows->asText()), step->flaw, std::make_shared<Rows>(std::move(*rows))};
  StringRef text = step->out;
  if (text.consume_back("\n"))
    text.consume_back("\r");
  if (isQuery && !step->out.contains('\t') && text.count('\n') == 1)
    text = text.split('\n').second;
  return {jsonString(text), step->flaw};
}

Resolution masked(Resolution resolution, const Secrets &secrets) {
  if (secrets.empty())
    return resolution;
  auto replace = [](std::string &text, std::string safe, Flaw &flaw) {
    if (safe != text && flaw == Flaw::None)
      flaw = Flaw::Masked;
    text = std::move(safe);
  };
  replace(resolution.value.json, secrets.maskJson(resolution.value.json), resolution.value.flaw);
  if (std::optional<StepRecord> &step = resolution.step) {
    replace(step->out, secrets.mask(step->out), step->flaw);
    replace(step->rows, secrets.maskJson(step->rows), step->flaw);
    for (std::string *text : {&step->err, &step->problem, &step->directory})
      *text = secrets.mask(*text);
  }
  if (std::optional<ActionRecord> &action = resolution.action)
    for (std::string *text : {&action->field, &action->hint, &action->message})
      *text = secrets.mask(*text);
  return resolution;
}

} // namespace

void Session::commit(LogEntry entry) {
  // To ask an open question again, under the same values, changes nothing worth a save.
  if (entry.type != Type::Start || !graph[entry.node].isQuestion() ||
      nodes[entry.node].phase != Phase::Offered || nodes[entry.node].hostVersion != given.version())
    outbox.noteChange();
  apply(entry);
  entry.resolution = entry.type == Type::Secret
                         ? Resolution()
                         : masked(std::move(entry.resolution), options.secrets);
  log.push_back(std::move(entry));
}

void Session::apply(const LogEntry &entry) {
  switch (entry.type) {
  case Type::Set:
  case Type::Secret:
  case Type::Settings:
    given.apply(entry);
    break;
  case Type::Fire:
    scheduler.fireExternal(findExternal(entry.key));
    break;
  case Type::Start:
    applyStart(entry.node);
    break;
  case Type::Deadline:
    nodes[entry.node].deadline = entry.deadline;
    deadlines.emplace(entry.deadline, entry.node);
    break;
  case Type::Accept:
    nodes[entry.node].answer = std::make_unique<Resolution>(entry.resolution);
    nodes[entry.node].isActionable = true;
    enter(entry.node, Phase::Accepted);
    break;
  case Type::Call:
    enter(entry.node, Phase::Working);
    break;
  case Type::Resolve:
    applyResolution(entry);
    break;
  case Type::Refuse:
    scheduler.cancelSteps(graph.blockOf(entry.node), entry.node);
    enter(entry.node, Phase::Idle);
    turn.resolutions[entry.node] = masked(entry.resolution, options.secrets);
    break;
  }
}

void Session::applyStart(NodeId node) {
  given.noteStart();
  NodeState &state = nodes[node];
  if (graph[node].kind == Tag::Step)
    enter(node, Phase::Working);
  if (graph[node].isQuestion()) {
    enter(node, Phase::Offered);
    // The arguments are those of the first offer, unless the host has changed a value since.
    if (std::exchange(state.hostVersion, given.version()) != given.version())
      state.shown.clear();
    if (state.isActionable && state.shown.empty())
      llvm::consumeError(binding.fillArguments(node).moveInto(state.shown));
  }
  if (scheduler.stateOf(node) == State::Running)
    return;
  if (scheduler.stateOf(node) == State::Idle)
    scheduler.force(node);
  scheduler.start(node);
  if (!graph[node].steps)
    return;
  // Only the last run of a block counts.
  if (turn.resolutions.erase(node) > 0)
    values.repeat(node);
  for (NodeId step : graph.stepsOf(node)) {
    if (auto earlier = turn.resolutions.extract(step); earlier && earlier.mapped().step)
      budget.refund(*earlier.mapped().step, values.isReferenced(step));
    binding.setDirectory(step, {});
  }
}

void Session::applyResolution(const LogEntry &entry) {
  NodeId node = entry.node;
  const Resolution &resolution = entry.resolution;
  if (entry.isForced && graph[node].steps)
    scheduler.cancelSteps(node);
  consent.noteResolution(node, resolution);
  scheduler.resolve(node, resolution.outcome);
  values.endRun(node);
  enter(node, Phase::Idle);
  if (nodes[node].deadline)
    deadlines.erase({*nodes[node].deadline, node});
  nodes[node] = {.isActionable = nodes[node].isActionable};
  if (!entry.key.empty())
    values.context.set(entry.key, resolution.value);
  if (hasOneOutcome(graph[node]))
    return;

  const Resolution &kept = turn.resolutions[node] = masked(resolution, options.secrets);
  if (kept.step) {
    budget.charge(*kept.step, values.isReferenced(node));
    binding.setDirectory(node, resolution.step->directory);
  }
  // A proposal has an output if its action ran, or a dry run pretends so.
  bool hasRun = graph[node].kind == Tag::Step || resolution.step ||
                (options.dryRun && graph[node].isProposal && resolution.isPositive());
  if (!graph[node].steps && values.isReferenced(node)) {
    bool isQuery = graph[node].env == Env::Sql && !binding.hasOwnExecutor(node);
    Value output = hasRun ? outputOf(resolution.step, isQuery) : Value();
    values.setOutput(graph.actOf(node), output);
    values.setOutput(node, std::move(output));
  }
  if (graph[node].isQuestion()) {
    bool isBare = graph[node].kind == Tag::Suggest && resolution.value.json.empty() &&
                  cardsOf(graph[node]).empty();
    values.setAnswer(node, isBare ? Value{jsonString(resolution.outcome.kind)} : resolution.value);
  }
}

EventId Session::findExternal(StringRef name) const {
  for (EventId event : graph.outer().events)
    if (graph[event].external && graph[event].name == name)
      return event;
  return {};
}

bool Session::canReplay(const LogEntry &entry) const {
  if (!entry.node)
    return entry.type != Type::Fire || findExternal(entry.key);
  const Node &node = graph[entry.node];
  NodeId block = graph.blockOf(entry.node);
  State state = scheduler.stateOf(entry.node);
  if (block ? scheduler.stateOf(block) != State::Running : entry.type == Type::Refuse)
    return false;
  auto isUnderWay = [&](NodeId step) {
    return scheduler.stateOf(step) == State::Running ||
           (scheduler.isPending(step) && graph[step].observes.empty());
  };
  const NodeState &own = nodes[entry.node];
  switch (entry.type) {
  case Type::Start:
    if (state == State::Idle)
      return entry.isForced || scheduler.startsWithProposal(entry.node);
    return state != State::Resolved && !own.answer;
  case Type::Deadline:
    return state == State::Running && node.hasTimeout && !own.deadline;
  case Type::Accept:
    return own.phase == Phase::Offered && entry.resolution.action &&
           !entry.resolution.value.json.empty();
  case Type::Call:
    return node.isProposal && own.answer;
  case Type::Resolve:
    return state == State::Running &&
           (!node.steps || scheduler.isDone(entry.node) ||
            (entry.isForced && llvm::none_of(graph[node.steps].nodes, isUnderWay)));
  default:
    return true;
  }
}

Error Session::replay(const LogEntry &entry) {
  assert(!begun);
  if (!canReplay(entry))
    return failure((entry.node ? graph.describe(entry.node) : quote(entry.key)) +
                   " could not have come to this here, unless the host had other events then");
  apply(entry);
  isReplayed = true;
  if (entry.node && nodes[entry.node].phase == Phase::Working)
    enter(entry.node, Phase::Interrupted);
  return Error::success();
}

const std::string &Session::save() {
  if (savedLog.empty())
    savedLog = jsonObject([&](JsonWriter &json) {
      json.key("format").string(savedFormat);
      json.key("version").number(1);
      json.key("turn").string(given.fingerprint());
    });
  for (const LogEntry &entry : takeLog())
    savedLog.append("\n").append(toJson(graph, entry));
  return savedLog;
}

Error Session::restore(StringRef saved) {
  if (begun || isReplayed || !log.empty())
    return failure("only a new session can be restored");
  auto [first, rest] = saved.split('\n');
  JsonValue header;
  if (readJson(first, 1, header) || header.stringAt("format") != savedFormat ||
      !header.find("version"))
    return failure("this is no saved session");
  if (StringRef version = header.find("version")->written; version != "1")
    return failure("the saved session has version " + version.take_front(20) +
                   ", and this dialc reads version 1; use a newer dialc");
  if (header.stringAt("turn") != given.fingerprint())
    return failure("the session was saved for another turn");
  for (size_t number = 2; !rest.empty(); ++number) {
    StringRef line;
    std::tie(line, rest) = rest.split('\n');
    Expected<LogEntry> entry = readLogEntry(graph, index, line);
    if (Error error = entry ? replay(*entry) : entry.takeError())
      return failure("the saved session is damaged at line " + Twine(number) + ": " +
                     llvm::toString(std::move(error)));
  }
  savedLog = saved.rtrim('\n');
  outbox.noteSaved();
  return Error::success();
}

} // namespace dialc
