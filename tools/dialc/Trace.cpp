#include "Trace.h"

#include <fcntl.h>
#include <unistd.h>

namespace dialc {

Error Trace::open(StringRef path, bool appends) {
  name = path == "-" ? "to standard output" : "'" + path.str() + "'";
  if (path == "-" || path == "/dev/stdout" || path == "/dev/stderr") {
    out.emplace(path == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO, false);
    return Error::success();
  }
  int descriptor = ::open(path.str().c_str(),
                          O_WRONLY | O_CREAT | O_CLOEXEC | (appends ? O_APPEND : O_TRUNC), 0600);
  if (descriptor < 0)
    return failure("cannot write " + name + ": " + std::generic_category().message(errno));
  out.emplace(descriptor, true);
  return Error::success();
}

Error Trace::close() {
  if (!out)
    return Error::success();
  out->flush();
  std::error_code error = out->error();
  out->clear_error();
  out.reset();
  return error ? failure("cannot write " + name + ": " + error.message()) : Error::success();
}

void Trace::write(StringRef type, function_ref<void(JsonWriter &)> writeMembers) {
  if (!out)
    return;
  JsonWriter json(*out);
  json.object([&] {
    json.key("type").string(type);
    writeMembers(json);
  });
  *out << '\n';
}

void Trace::add(const LogEntry &entry) {
  using Type = LogEntry::Type;
  if (entry.type == Type::Start)
    write("start", [&](JsonWriter &json) { json.key("node").string(graph.fullId(entry.node)); });
  if (entry.type != Type::Resolve && entry.type != Type::Refuse)
    return;
  write("resolve", [&](JsonWriter &json) {
    writeResolution(json, graph, entry.node, entry.resolution);
    json.key("fired").array([&] {
      if (entry.type == Type::Resolve)
        forEachFired(graph, entry.node, entry.resolution.outcome,
                     [&](const Yield &yield) { json.string(graph[yield.event].name); });
    });
  });
}

void Trace::end(const Record &record, const WaitReasons &reasons) {
  for (const auto &entry : reasons)
    write("wait", [&](JsonWriter &json) {
      json.key("node").string(graph.fullId(entry.first));
      json.key("reason").string(entry.second);
    });
  for (NodeId node : record.skipped())
    write("skip", [&](JsonWriter &json) {
      json.key("node").string(graph.fullId(node));
      json.key("missing").strings(record.missing(node));
    });
  write("end", [&](JsonWriter &json) {
    json.key("status").string(nameOf(record.status()));
    json.key("needsReply").boolean(record.needsReply());
  });
  flush();
}

void Trace::flush() {
  if (out)
    out->flush();
}

} // namespace dialc
