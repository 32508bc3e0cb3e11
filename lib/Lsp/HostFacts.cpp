#include "Lsp/HostFacts.h"

namespace dialc::lsp {
namespace {

/// The action whose arguments the element holds, or will once they have been typed.
const HostAction *actionFor(const Graph &graph, NodeId node, const Item &element,
                            const HostDescription &host) {
  bool isDeclare = graph[node].kind == Tag::Declare;
  if (isDeclare && node.index == 0)
    return nullptr;
  NodeId caller(node.index - isDeclare);
  std::optional<Call> call = callOf(graph, caller);
  if (!call || call->hasCards || element.tag == Tag::Suggest || element.tag == Tag::Yield ||
      (call->holder && call->holder != &element))
    return nullptr;
  return findAction(&host, call->action, serverOf(graph[caller]));
}

/// The piece of the element's text that the offset is in, less the marks of CDATA.
std::optional<Range> textAround(const Item &element, StringRef text, size_t offset) {
  std::optional<Range> window;
  for (const Item &piece : element.children())
    if ((piece.tag == Tag::Text || piece.tag == Tag::CData) && piece.range.begin <= offset) {
      size_t begin = piece.text.begin() - text.begin();
      window = {begin, std::max(begin + piece.text.size(), offset)};
    }
  return window;
}

} // namespace

const HostDescription::Names *hostNamesFor(const Settings &settings, StringRef attribute) {
  if (const HostDescription *host = settings.options.host.get())
    for (auto [name, names] : {std::pair("env", &host->envs), std::pair("to", &host->delegates),
                               std::pair("render", &host->renders)})
      if (attribute == name && *names)
        return &**names;
  return nullptr;
}

StringRef inputAt(const Settings &settings, StringRef path) {
  const HostDescription *host = settings.options.host.get();
  if (host && host->inputs)
    for (size_t end = path.size(); end != npos; end = path.take_front(end).find_last_of(".["))
      if (host->inputs->find(path.take_front(end)) != host->inputs->end())
        return path.take_front(end);
  return {};
}

std::string argumentsText(const HostAction &action) {
  return "(" + typeText(action.schema, action.schema.root) + ")";
}

std::optional<ArgumentCursor> argumentCursorAt(const Snapshot &snapshot, size_t offset) {
  const HostDescription *host = snapshot.settings.options.host.get();
  std::optional<Envelope> envelope = snapshot.envelopeAt(offset);
  NodeId node = host && envelope && !envelope->isWuce() ? envelope->nodeAt(snapshot.text(), offset)
                                                        : NodeId();
  if (!node)
    return std::nullopt;
  const Item &element = *envelope->elementsAt(snapshot.text(), offset).back();
  const HostAction *action = actionFor(envelope->graph, node, element, *host);
  std::optional<Range> window = textAround(element, snapshot.text(), offset);
  std::optional<JsonCursor> json =
      action && window ? jsonCursorAt(snapshot.text(), *window, offset) : std::nullopt;
  if (!json)
    return std::nullopt;
  return ArgumentCursor{*json, shapeAt(action->schema, json->path)};
}

} // namespace dialc::lsp
