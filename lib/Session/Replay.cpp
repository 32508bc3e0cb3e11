// How each entry of the log changes a session, whether it is new or replayed.
#include "Basic/Text.h"
#include "Session/Fingerprint.h"
#include "Session/Session.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef savedFormat = "dialc-session";

/// A step's output, less its last line end. A query with one row of one column gives just that
/// value, since nobody who writes "There are {{count.output}}" means its column's name too.
Value outputOf(const std::optional<StepRecord> &step, bool isQuery) {
  if (!step)
    return {"\"\"", Flaw::Pretended};
  StringRef text = step->out;
  if (text.consume_back("\n"))
    text.consume_back("\r");
  if (isQuery && step->out.find('\t') == npos && text.count('\n') == 1)
    text = text.split('\n').second;
  return {jsonString(text), step->flaw};
}

} // namespace

Resolution Session::masked(Resolution resolution) const {
  auto replace = [](std::string &text, std::string safe, Flaw &flaw) {
    if (safe != text && flaw == Flaw::None)
      flaw = Flaw::Masked;
    text = std::move(safe);
  };
  const Secrets &secrets = options.secrets;
  replace(resolution.value.json, secrets.maskJson(resolution.value.json), resolution.value.flaw);
  if (std::optional<StepRecord> &step = resolution.step) {
    replace(step->out, secrets.mask(step->out), step->flaw);
    for (std::string *text : {&step->err, &step->problem, &step->directory})
      *text = secrets.mask(*text);
  }
  if (std::optional<ActionRecord> &action = resolution.action)
    for (std::string *text : {&action->field, &action->hint, &action->message})
      *text = secrets.mask(*text);
  return resolution;
}

void Session::commit(LogEntry entry) {
  apply(entry);
  entry.resolution =
      entry.type == Type::Secret ? Resolution() : masked(std::move(entry.resolution));
  log.push_back(std::move(entry));
}

void Session::apply(const LogEntry &entry) {
  switch (entry.type) {
  case Type::Set:
  case Type::Secret:
    values.context.set(entry.key, entry.resolution.value, true);
    hostValues[entry.key] = entry.resolution.value;
    break;
  case Type::Settings: {
    JsonValue changes;
    readJson(entry.resolution.value.json, 1, changes);
    for (const JsonValue &change : changes.members)
      digests[change.key.str()] = change.string;
    break;
  }
  case Type::Fire:
    scheduler.fireExternal(findExternal(entry.key));
    break;
  case Type::Start:
    applyStart(entry.node);
    if (entry.fromVersion1 && graph[entry.node].steps)
      version1Blocks.insert(entry.node);
    break;
  case Type::Deadline:
    deadlineOf[entry.node] = entry.deadline;
    deadlines.emplace(entry.deadline, entry.node);
    break;
  case Type::Accept:
    accepted[entry.node] = entry.resolution;
    turn.actionable.insert(entry.node);
    break;
  case Type::Call:
    calling.insert(entry.node);
    break;
  case Type::Resolve:
    applyResolution(entry);
    break;
  case Type::Refuse:
    scheduler.cancelSteps(graph.blockOf(entry.node), entry.node);
    turn.resolutions[entry.node] = masked(entry.resolution);
    break;
  }
}

void Session::applyStart(NodeId node) {
  if (scheduler.stateOf(node) == State::Running)
    return;
  if (scheduler.stateOf(node) == State::Idle)
    scheduler.force(node);
  scheduler.start(node);
  if (!graph[node].steps)
    return;
  // Only the last run of a block counts.
  turn.resolutions.erase(node);
  values.setResult(node, {});
  for (NodeId step : graph[graph[node].steps].nodes) {
    if (auto earlier = turn.resolutions.extract(step); earlier && earlier.mapped().step)
      budget.refund(*earlier.mapped().step, values.isReferenced(step));
    values.setResult(step, {});
    directories.erase(step);
  }
}

void Session::applyResolution(const LogEntry &entry) {
  NodeId node = entry.node;
  const Resolution &resolution = entry.resolution;
  if (version1Blocks.erase(node))
    scheduler.cancelSteps(node);
  scheduler.resolve(node, resolution.outcome);
  phases[node] = Phase::None;
  interrupted.erase(node);
  turn.permitted.erase(node);
  accepted.erase(node);
  calling.erase(node);
  offered.erase(node);
  if (auto deadline = deadlineOf.extract(node))
    deadlines.erase({deadline.mapped(), node});
  if (!entry.key.empty())
    values.context.set(entry.key, resolution.value);
  if (hasOneOutcome(graph[node]))
    return;

  const Resolution &kept = turn.resolutions[node] = masked(resolution);
  if (kept.step) {
    budget.charge(*kept.step, values.isReferenced(node));
    directories[node] = resolution.step->directory;
  }
  if (graph[node].kind == Tag::Step && values.isReferenced(node)) {
    Value output = outputOf(resolution.step, graph[node].env == Env::Sql && !hasOwnExecutor(node));
    values.setResult(graph.blockOf(node), output);
    values.setResult(node, std::move(output));
  } else if (graph[node].kind == Tag::Suggest && resolution.value.json.empty() &&
             cardsOf(graph[node]).empty()) {
    values.setResult(node, {jsonString(resolution.outcome.kind)});
  } else if (!graph[node].steps) {
    values.setResult(node, resolution.value);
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
  auto couldHaveFired = [&](const Observe &observe) {
    return scheduler.hasFired(observe.event) ||
           llvm::any_of(graph.producersOf(observe.event),
                        [&](const Yield *yield) { return turn.resolutions.contains(yield->node); });
  };
  switch (entry.type) {
  case Type::Start:
    return state == State::Ready || state == State::Running ||
           (state == State::Idle && (entry.isForced || scheduler.startsWithProposal(entry.node))) ||
           (state == State::Idle && entry.fromVersion1 &&
            llvm::all_of(graph.observesOf(entry.node), couldHaveFired));
  case Type::Deadline:
    return state == State::Running && node.hasTimeout && !deadlineOf.contains(entry.node);
  case Type::Accept:
    return state == State::Running && entry.resolution.action &&
           !entry.resolution.value.json.empty();
  case Type::Call:
    return accepted.contains(entry.node);
  case Type::Resolve:
    if (!node.steps || state != State::Running)
      return state == State::Running;
    // A name that fires now may not have fired in 0.1, which ended the block without its observers.
    return scheduler.isDone(entry.node) ||
           (version1Blocks.contains(entry.node) &&
            llvm::none_of(graph[node.steps].nodes, [&](NodeId step) {
              return scheduler.stateOf(step) == State::Running ||
                     (scheduler.isPending(step) && graph[step].observes.empty());
            }));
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
  return Error::success();
}

std::string Session::save() const {
  std::string saved = jsonObject([&](JsonWriter &json) {
    json.key("format").string(savedFormat);
    json.key("version").number(1);
    json.key("turn").string(fingerprintOf(*graph.envelope));
  });
  for (const LogEntry &entry : log)
    saved += "\n" + toJson(graph, entry);
  return saved;
}

Error Session::restore(StringRef saved) {
  if (begun || !log.empty())
    return failure("only a new session can be restored");
  auto [first, rest] = saved.split('\n');
  JsonValue header;
  if (readJson(first, 1, header) || header.stringAt("format") != savedFormat ||
      !header.find("version"))
    return failure("this is no saved session");
  if (StringRef version = header.find("version")->written; version != "1")
    return failure("the saved session has version " + version.take_front(20) +
                   ", and this dialc reads version 1; use a newer dialc");
  if (header.stringAt("turn") != fingerprintOf(*graph.envelope))
    return failure("the session was saved for another turn");
  for (size_t number = 2; !rest.empty(); ++number) {
    StringRef line;
    std::tie(line, rest) = rest.split('\n');
    Expected<LogEntry> entry = readEntry(line);
    if (Error error = entry ? replay(*entry) : entry.takeError())
      return failure("the saved session is damaged at line " + Twine(number) + ": " +
                     llvm::toString(std::move(error)));
    log.push_back(std::move(*entry));
  }
  return Error::success();
}

} // namespace dialc
