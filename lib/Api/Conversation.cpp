#include "Api/Conversation.h"

#include "Api/Results.h"
#include "Api/Tasks.h"
#include "Api/Turn.h"
#include "Report/Feedback.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace dialc::api {
namespace {

constexpr StringRef keys =
    "id saved maxTurns maxRepairs modelTimeout maxHistory values secrets allow allowActions "
    "allowDestructive executors actions handles environment jobs literalBraces replyLimit";

/// The conversation saves and cancels, in place of each turn.
ConversationOptions takeOptions(const Fields &fields, HostOptions &host) {
  ConversationOptions options{.id = fields.string("id").value_or(""),
                              .saves = std::exchange(host.session.saves, false)};
  host.cancels = true;
  if (!host.session.allowed.envs)
    host.session.allowed.envs = {"read-only"};
  options.replyLimit = host.replyLimit.value_or(options.replyLimit);
  options.maxTurns = fields.integer("maxTurns", 1).value_or(options.maxTurns);
  options.maxRepairs = fields.integer("maxRepairs", 0).value_or(options.maxRepairs);
  if (std::optional<double> seconds = fields.seconds("modelTimeout"))
    options.modelTimeout = static_cast<Time>(std::ceil(*seconds * 1000));
  if (std::optional<int> bytes = fields.integer("maxHistory", 0))
    options.maxHistory = *bytes;
  return options;
}

Rejection rejectionOf(const CallError &error) {
  Rejection rejection{error.feedback};
  std::set<StringRef> faults;
  JsonValue diagnostics = readArgument(error.diagnostics, 2, "the diagnostics");
  for (const JsonValue &diagnostic : diagnostics.members) {
    if (diagnostic.stringAt("severity") == nameOf(Severity::Error))
      faults.insert(diagnostic.stringAt("message"));
    rejection.hasNoDial |= diagnostic.stringAt("code") == infoOf(Code::NoDial).name;
  }
  rejection.faults = faults.empty() ? error.message : llvm::join(faults, "; ");
  return rejection;
}

/// The host gives its values with each request, so one that it no longer gives is gone. Its key
/// stays the host's.
std::string withoutHostValues(StringRef context) {
  JsonValue object = readArgument(context, 2, "the context");
  const JsonValue *hostKeys = object.find(Context::hostKeysMember);
  return jsonObject([&](JsonWriter &json) {
    for (const JsonValue &member : object.members)
      if (!hostKeys || llvm::none_of(hostKeys->members, [&](const JsonValue &key) {
            return key.string == member.key;
          }))
        json.key(member.key).raw(member.written);
  });
}

/// A reference to an earlier reply's result is only a warning, and the person would see its braces.
std::optional<Rejection> findStaleReference(const Compilation &compilation) {
  for (const Diagnostic &diagnostic : compilation.diagnostics) {
    StringRef written = compilation.source.text.slice(diagnostic.range.begin, diagnostic.range.end);
    if (diagnostic.code != Code::UnknownValue ||
        !(written.contains(".output") || written.contains(".value")))
      continue;
    std::string fault = quote(written) + " names nothing in this reply; to use a result or an "
                                         "answer of an earlier reply, write it out";
    return Rejection{feedbackOn(fault), fault};
  }
  return std::nullopt;
}

} // namespace

Conversation::Conversation(const Compiler &compiler, StringRef options)
    : Conversation(compiler, Fields(options, keys)) {}

Conversation::Conversation(const Compiler &compiler, const Fields &fields)
    : compiler(compiler), host(std::make_shared<HostOptions>(compiler, fields)),
      core(*this, takeOptions(fields, *host)) {
  if (const JsonValue *saved = fields.find("saved"))
    orFail(DIALC_BAD_SAVE, core.restore(saved->text()));
}

std::variant<std::unique_ptr<HostedTurn>, Rejection> Conversation::start(StringRef reply,
                                                                         StringRef context) const {
  SavedTurn origin{.reply = reply.str(), .context = withoutHostValues(context)};
  origin.options.externals = compiler.settings().options.externals;
  for (const HostOptions::Given &given : host->values)
    origin.options.suppliedKeys.push_back(given.key);
  JsonValue inherited = readArgument(origin.context, 1, "the context");
  for (const JsonValue &member : inherited.members)
    origin.options.suppliedKeys.push_back(member.key.str());
  try {
    auto turn = std::make_unique<Turn>(compiler, std::move(origin), host);
    if (std::optional<Rejection> rejection = findStaleReference(turn->compiled()))
      return *rejection;
    return turn;
  } catch (const CallError &error) {
    if (error.status != DIALC_REFUSED)
      throw;
    return rejectionOf(error);
  }
}

Expected<ConversationHost::Resumed> Conversation::resume(StringRef saved) const {
  try {
    return Resumed{std::make_unique<Turn>(compiler, SavedTurn::read(saved), host)};
  } catch (const CallError &error) {
    if (error.status == DIALC_BAD_SAVE)
      return failure(error.message);
  }
  try {
    return Resumed{std::make_unique<Turn>(compiler, SavedTurn::read(saved), host, Turn::Use::Read),
                   true};
  } catch (const CallError &error) {
    return failure("the saved conversation has a turn that cannot be read: " + error.message);
  }
}

std::string Conversation::prompt(StringRef context) const {
  std::string carried = withoutHostValues(context);
  Context known = Context::fromHandover(readArgument(carried, 2, "the context"));
  for (const HostOptions::Given &given : host->values)
    known.set(given.key, {given.isSecret ? "" : given.json}, true);
  return compiler.conversationPrompt(secrets().maskJson(known.asJson()));
}

void Conversation::answer(StringRef id, StringRef json, Time now) {
  orFail(DIALC_BAD_CALL, core.answer(id, checkedTime(now), [&](HostedTurn &turn, NodeId node) {
    takeAnswer(turn.session(), node, json, now);
  }));
}

/// Questions are left out, since `resume` gives those that are still open.
void Conversation::unread(StringRef events) {
  std::vector<std::string> kept;
  JsonValue list = readArgument(events, 2, "the events");
  for (const JsonValue &event : list.members)
    if (StringRef type = event.stringAt("type");
        type == "text" || type == "reset" || type == "show")
      kept.push_back(event.written.str());
  orFail(DIALC_BAD_CALL, core.keepUnread(std::move(kept)));
}

std::string Conversation::next(Time now) {
  checkedTime(now);
  std::string outputs = "[";
  while (std::optional<Output> output = core.next(now))
    outputs.append(outputs.size() > 1 ? "," : "").append(output->json);
  return outputs + "]";
}

std::string Conversation::deadline() const {
  std::optional<Time> time = core.nextDeadline();
  return time ? std::to_string(*time) : "";
}

void Conversation::finish(StringRef id, StringRef json) {
  if (core.isModelTask(id))
    return core.failReply(id, Fields(json, "ok error").string("error").value_or(""));
  orFail(DIALC_BAD_CALL, core.report(id, [&](HostedTurn &turn, NodeId node) {
    takeResult(turn.session(), node, json);
  }));
}

void Conversation::returned(StringRef id, StringRef json) {
  orFail(DIALC_BAD_CALL, core.report(id, [&](HostedTurn &turn, NodeId node) {
    takeReturned(turn.session(), node, json, static_cast<Turn &>(turn).isAction(node));
  }));
}

std::string Conversation::contextAt(int64_t version) {
  auto [context, own] = core.contextAt(version);
  return context->asJson(own);
}

std::string Conversation::variablesAt(int64_t version) {
  auto [context, own] = core.contextAt(version);
  return variablesJson(*context, own);
}

} // namespace dialc::api
