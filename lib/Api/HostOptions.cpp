#include "Api/HostOptions.h"

#include "Basic/Text.h"

namespace dialc::api {
namespace {

std::optional<Names> namesAt(const Fields &fields, StringRef key) {
  std::optional<Fields::Strings> list = fields.strings(key);
  return list ? std::optional(Names(list->begin(), list->end())) : std::nullopt;
}

} // namespace

HostOptions::HostOptions(const Compiler &compiler, const Fields &fields)
    : executors(namesAt(fields, "executors")), actions(namesAt(fields, "actions")),
      fired(fields.strings("fired").value_or(Fields::Strings())),
      allowDestructive(fields.flag("allowDestructive")),
      literalBraces(fields.flag("literalBraces")), replyLimit(fields.integer("replyLimit", 0)) {
  session.host = compiler.settings().options.host;
  for (const std::string &env : executors.value_or(Names()))
    if (mainEnvName(env) != env)
      fail(DIALC_BAD_ARGUMENT,
           "the executor for " + quote(env) + " goes by the name " + quote(mainEnvName(env)));
  for (const std::string &action : actions.value_or(Names()))
    if (session.host && session.host->describesActions() && !session.host->findAction(action))
      fail(DIALC_BAD_ARGUMENT, "there is a handler for " + quote(action) +
                                   ", and the compiler's 'actions' have no such action");
  session.routeOf = [known = actions](StringRef action) {
    return !known || known->contains(std::string_view(action)) ? ActionRoute::Executor
                                                               : ActionRoute::None;
  };
  session.allowed = {namesAt(fields, "allow"), namesAt(fields, "allowActions").value_or(Names())};

  Names handled = namesAt(fields, "handles").value_or(Names());
  session.saves = handled.erase("save") > 0;
  session.checksSyntax = handled.erase("syntax") > 0;
  cancels = handled.erase("cancel") > 0;
  if (!handled.empty())
    Fields::wrongType("handles", "some of 'save', 'cancel' and 'syntax'");

  hasEnvironment = fields.find("environment") != nullptr;
  session.environment = fields.stringMap("environment").value_or(Variables());
  session.secrets.addEnvironment(session.environment);
  for (const JsonValue &secret : fields.members("secrets")) {
    session.secrets.add(secret.key, secret.text());
    values.push_back({secret.key.str(), secret.written.str(), true});
  }
  for (const JsonValue &value : fields.members("values")) {
    if (fields.find("secrets") && fields.find("secrets")->find(value.key))
      continue;
    values.push_back({value.key.str(), value.written.str(), false});
  }
  if (std::optional<int> most = fields.integer("jobs", 1))
    jobs = *most;
}

} // namespace dialc::api
