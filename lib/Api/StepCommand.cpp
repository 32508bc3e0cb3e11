#include "Api/StepCommand.h"

#include "Api/ShellDirectory.h"
#include "Basic/Text.h"
#include "Commands/Http/Http.h"
#include "Commands/Slots.h"
#include "Commands/Sql/Binding.h"
#include "IR/ContextKeys.h"

#include "llvm/Support/Base64.h"

namespace dialc::api {
namespace {

Env envOf(const Session &session, const StepTask &task) {
  return session.record().graph[task.node].env;
}

/// The variables that the command itself names. `dialc_turn_variables_at` has the context's others.
void writeVariables(JsonWriter &json, const Context &context, StringRef text,
                    ArrayRef<BoundValue> bound) {
  std::map<StringRef, std::string> variables;
  forEachVariable(text, [&](StringRef name) {
    const Context::Entry *entry = context.findVariable(name);
    if (auto value = entry ? Context::variableText(name, entry->value) : std::nullopt)
      variables[name] = std::move(*value);
  });
  for (const BoundValue &value : bound)
    variables[value.name] = valueText(value.json);
  json.key("variables").object([&] {
    for (const auto &[name, value] : variables)
      json.key(name).string(value);
  });
}

/// The library reads no environment, so a `$NAME` in a header is the host's value of that name.
Expected<HttpRequest> requestOf(const Session &session, const StepTask &task) {
  return buildHttpRequest(task.command, [&](StringRef name) -> Expected<std::string> {
    const Context::Entry *entry = session.context().find(name);
    if (!entry || !entry->fromHost || entry->value.json.empty() || entry->value.flaw != Flaw::None)
      return failure("a header has $" + name + ", and the host gives no value of that name");
    return valueText(entry->value.json);
  });
}

void writeRequest(JsonWriter &json, HttpRequest request) {
  if (request.body && !request.findHeader("Content-Type"))
    request.headers.push_back({"Content-Type", request.defaultType});
  if (!request.login.empty() && !request.findHeader("Authorization"))
    request.headers.push_back({"Authorization", "Basic " + llvm::encodeBase64(request.login)});
  json.key("request").object([&] {
    json.key("method").string(request.method);
    json.key("url").string(request.url);
    json.key("headers").array([&] {
      for (const HttpHeader &header : request.headers)
        json.strings(std::array<StringRef, 2>{header.name, header.value});
    });
    if (request.body)
      json.key("body").string(*request.body);
  });
}

} // namespace

Error checkStepCommand(const Session &session, const StepTask &task) {
  return envOf(session, task) == Env::Http ? requestOf(session, task).takeError()
                                           : Error::success();
}

void writeStepCommand(JsonWriter &json, const Session &session, const StepTask &task) {
  auto write = [&](StringRef text, const auto &values) {
    json.key("command").string(text);
    writeValues(json.key("values"), values);
  };
  const BoundCommand &command = task.command;
  switch (envOf(session, task)) {
  case Env::Shell:
    write(scriptWithDirectories(session, task), command.values);
    writeVariables(json, session.context(), task.text, command.values);
    return json.key("flags").strings(bashFlags);
  case Env::Python:
    write(command.text, command.values);
    return writeVariables(json, session.context(), task.text, {});
  case Env::Sql:
    write(command.text, command.values);
    return json.key("statements").object([&] {
      task.sql->writeStatements(json.key("sqlite"), SqlDialect::Sqlite);
      task.sql->writeStatements(json.key("postgres"), SqlDialect::Postgres);
    });
  case Env::Http:
    write(command.text, command.values);
    return writeRequest(json, llvm::cantFail(requestOf(session, task)));
  case Env::Other:
    write(task.text, task.values);
    // Only here, since in a built-in env a value in the text would be code.
    return json.key("filled").string(task.filled);
  }
}

} // namespace dialc::api
