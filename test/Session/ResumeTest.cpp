// A turn that is saved and resumed, at any point, goes on as if it had had no break.

#include "Session/Reply.h"
#include "Session/Session.h"
#include "Support/Property.h"

namespace dialc {
namespace {

using llvm::cantFail;

Compilation compileWithBell(const std::string &acts) {
  Settings settings;
  settings.options.externals = {"bell"};
  return compileText("<dial>\n" + acts + "</dial>", "test.dial", settings);
}

/// A turn so far, and what a further act can observe and refer to.
struct Draft {
  std::string acts;
  std::vector<std::string> events = {"bell"};
  std::vector<std::string> values = {"user"};
};

void addRandomAct(Random &random, const std::string &id, Draft &draft) {
  auto reference = [&] { return "{{" + anyOf(random, draft.values) + "}}"; };
  std::string key = below(random, 2) == 0 ? "size" : "shade";
  std::string observe = below(random, 5) == 0 ? "" : anyOf(random, draft.events);
  if (!observe.empty() && below(random, 3) == 0)
    observe += (below(random, 2) == 0 ? " " : "|") + anyOf(random, draft.events);
  bool repeats = !observe.empty() && below(random, 2) == 0;
  if (repeats && below(random, 2) == 0)
    observe += "|" + id + ":failed";
  std::string head = " id='" + id + "' observe='" + observe + "'" +
                     (repeats ? " until='runs >= 3'" : "") + " yield='" + id + ":done";
  std::string forked = head + " " + id + ":failed'";
  std::string timeout = below(random, 2) == 0 ? " timeout='60'" : "";

  struct Act {
    std::string text, value;
    bool canFail = true;
  };
  const Act acts[] = {
      {"<dial-inform" + head + "'>" + reference() + "</dial-inform>", "user", false},
      {"<dial-declare" + head + "' context-key='" + key + "'>" + id + reference() +
           "</dial-declare>",
       key, false},
      {"<dial-ask" + forked + timeout + " response-type='confirm'>" + reference() + "</dial-ask>",
       id},
      {"<dial-ask" + forked + timeout + " context-key='" + key + "'>Which?</dial-ask>", key},
      {"<dial-suggest" + forked + " action='note.add'><dial-payload>{\"title\": \"" + reference() +
           "\"}</dial-payload></dial-suggest>",
       id + ".output"},
      {"<dial-suggest" + forked + " action='note.add'>Add?</dial-suggest><dial-declare " +
           "context-key='noteAddSuggestion'>{\"title\": \"" + reference() + "\"}</dial-declare>",
       id + ".output"},
      {"<dial-execute" + forked + "><step>echo " + reference() + "</step></dial-execute>",
       id + ".output"},
      {"<dial-execute" + forked + "><step id='" + id + "a' yield='a:done a:failed'>echo " +
           reference() + "</step><step observe='a:done'>echo {{" + id + "a.output}} " +
           reference() + "</step><step observe='a:failed' yield='a:done'>date</step>" +
           "<step env='python'>print(1)</step></dial-execute>",
       id + "a.output"}};
  const Act &act = anyOf(random, acts);
  draft.acts += act.text + "\n";
  draft.values.push_back(act.value);
  draft.events.insert(draft.events.end(), 2, id + ":done");
  if (act.canFail)
    draft.events.push_back(id + ":failed");
}

/// Grown act by act, keeping each that leaves the turn without errors.
std::string randomActs(Random &random) {
  Draft draft;
  for (int attempt = 0; attempt < 10; ++attempt) {
    Draft longer = draft;
    addRandomAct(random, "n" + std::to_string(attempt), longer);
    if (!compileWithBell(longer.acts).diagnostics.hasErrors())
      draft = std::move(longer);
  }
  return draft.acts;
}

/// Takes turns with the session: it takes all tasks, and then ends one, lets a deadline pass or
/// fires an event. Its choices depend only on the seed and on the tasks that are open.
class RandomHost {
public:
  RandomHost(ValidTurn turn, uint32_t seed, function_ref<bool()> breaksHere)
      : turn(turn), graph(turn.graph()), random(seed), asksConsent(seed % 2 == 0),
        breaksHere(breaksHere) {}

  /// All that the host saw.
  std::string run() {
    resume({});
    for (int round = 0; round < 25; ++round) {
      takeTasks();
      // Only what a SaveTask stored outlasts a crash.
      if (breaksHere()) {
        resume(stored);
        takeTasks();
      }
      if (!act(std::to_string(round)))
        break;
      if (breaksHere())
        resume(session->save());
    }
    takeTasks();
    // Work that is still open after a break is interrupted, which the model must hear of.
    bool needsReply = open.empty() && session->record().needsReply();
    return seen + replyTo(session->record()) + session->context().asJson() +
           (needsReply ? " needs a reply" : "");
  }

private:
  struct OpenTask {
    /// What a question must have again when it is asked again.
    std::string terms;
    bool isHandedOut = true;
  };

  void resume(std::string saved) {
    SessionOptions options{.routeOf = [](StringRef) { return ActionRoute::Executor; },
                           .saves = true,
                           .checksSyntax = asksConsent};
    if (!asksConsent)
      options.allowed.envs = {"shell", "python"};
    session.emplace(turn, std::move(options));
    if (!saved.empty())
      seen += llvm::toString(session->restore(saved));
    cantFail(session->set("user", R"("Ann")"));
    stored = std::move(saved);
    for (auto &[node, task] : open)
      task.isHandedOut = false;
  }

  void note(StringRef what, NodeId node, const std::string &detail) {
    seen += what.str() + " " + (node ? graph.fullId(node) : "") + " " + detail + "\n";
  }

  void takeTasks() {
    while (std::optional<Task> task = session->next(now))
      std::visit([&](const auto &own) { take(own); }, *task);
    for (const auto &[node, work] : std::exchange(started, {}))
      note(work, node, "");
    for (const auto &[node, task] : open)
      if (!task.isHandedOut)
        note("lost", node, "");
  }

  void take(const SaveTask &) {
    stored = session->save();
    cantFail(session->saved());
  }
  void take(const ShowTask &task) { note("show", task.node, task.content.text); }
  void take(const BlockTask &task) { cantFail(session->permit(task.node)); }
  void take(const SyntaxTask &task) {
    cantFail(session->checked(task.node, std::vector<std::string>(task.scripts.size())));
  }
  void take(const CancelTask &task) {
    if (open.erase(task.node) > 0)
      note("cancel", task.node, "");
  }
  void take(const AskTask &task) {
    std::string terms = task.arguments + " until " + std::to_string(task.deadline.value_or(0));
    if (auto asked = open.find(task.node); asked == open.end() || asked->second.terms != terms)
      note("ask", task.node, task.content.text + terms);
    open[task.node] = {terms};
  }
  void take(const StepTask &task) {
    std::string values =
        jsonObject([&](JsonWriter &json) { writeValues(json.key("values"), task.values); });
    started[task.node] = "step " + values + session->context().asJson(task.contextVersion);
    open[task.node] = {};
  }
  void take(const ActionTask &task) {
    started[task.node] =
        "action " + task.arguments + session->context().asJson(task.contextVersion);
    open[task.node] = {};
  }
  /// The work has outlived the break, and the host finishes it later.
  void take(const InterruptedTask &task) {
    if (!open.contains(task.node))
      note("interrupted, but never started:", task.node, "");
    open[task.node] = {};
  }

  /// Returns whether there was anything to do.
  bool act(const std::string &round) {
    now += 1000;
    if (bells < 3 && (open.empty() || below(random, 6) == 0)) {
      ++bells;
      note("ring", {}, llvm::toString(session->fire("bell")));
      return true;
    }
    if (open.empty())
      return false;
    if (std::optional<Time> deadline = session->nextDeadline(); deadline && below(random, 4) == 0) {
      now = *deadline;
      return true;
    }
    auto [node, task] = *std::next(open.begin(), below(random, open.size()));
    open.erase(node);
    bool succeeds = below(random, 4) > 0;
    if (task.terms.empty())
      note("finish", node,
           llvm::toString(
               session->finish(node, {.exit = succeeds ? 0 : 1, .out = CappedText("r" + round)})));
    else
      note("answer", node,
           llvm::toString(session->answer(node, answerTo(node, succeeds, round), now - 1000)));
    return true;
  }

  Resolution answerTo(NodeId node, bool agrees, const std::string &round) {
    if (graph[node].isProposal) {
      std::string yes = below(random, 4) == 0 ? R"({"title": "e)" + round + "\"}" : "selected";
      return cantFail(readAnswer(graph, node, agrees ? yes : "dismissed"));
    }
    if (graph[node].takesText())
      return cantFail(readAnswer(graph, node, agrees ? "text:t" + round : "dismissed"));
    return cantFail(readAnswer(graph, node, agrees ? "yes" : "no"));
  }

  ValidTurn turn;
  const Graph &graph;
  Random random;
  bool asksConsent;
  function_ref<bool()> breaksHere;
  std::optional<Session> session;
  std::map<NodeId, OpenTask> open;
  /// Work that starts together has no order: a block may have to ask for its consent again.
  std::map<NodeId, std::string> started;
  std::string stored, seen;
  Time now = 0;
  int bells = 0;
};

std::string firstDifference(StringRef whole, StringRef broken) {
  size_t same =
      std::mismatch(whole.begin(), whole.end(), broken.begin(), broken.end()).first - whole.begin();
  return (whole.take_front(same) + "\nwith no break: " + whole.substr(same, 300) +
          "\nwith breaks: " + broken.substr(same, 300))
      .str();
}

TEST(Resume, ABreakAtAnyPointChangesNothing) {
  size_t cases = 0;
  std::map<StringRef, size_t> reached = {
      {"\nask ", 0}, {"\ncancel ", 0}, {"\naction ", 0}, {"\nstep ", 0}, {"\"edited\"", 0}};
  EXPECT_TRUE(holds([&](Random &random) {
    std::string acts = randomActs(random);
    Compilation compilation = compileWithBell(acts);
    ValidTurn turn = *ValidTurn::of(compilation);
    auto seed = static_cast<uint32_t>(random());
    std::string whole = RandomHost(turn, seed, [] { return false; }).run();
    // A break at every point could hide what only a long stretch before one brings about.
    for (size_t rarity : {1, 6})
      if (std::string broken =
              RandomHost(turn, seed, [&] { return below(random, rarity) == 0; }).run();
          broken != whole)
        return acts + firstDifference(whole, broken);
    ++cases;
    for (auto &[mark, count] : reached)
      count += whole.contains(mark) ? 1 : 0;
    return std::string();
  }));
  for (const auto &[mark, count] : reached)
    EXPECT_GT(count * 20, cases) << "too few runs have " << mark.str();
}

} // namespace
} // namespace dialc
