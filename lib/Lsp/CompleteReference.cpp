#include "Lsp/Completers.h"
#include "Lsp/HostFacts.h"
#include "Syntax/TextValue.h"

namespace dialc::lsp {
namespace {

class ReferenceCompleter {
public:
  ReferenceCompleter(const Graph &graph, NodeId user, StringRef typed)
      : graph(graph), user(user), typed(typed), values(graph) {}

  std::vector<Offer> run(const Settings &settings) {
    for (NodeId node : graph.allNodes())
      if (node != user && node != graph.blockOf(user))
        addValuesOf(node);
    const HostDescription *host = settings.options.host.get();
    if (host && host->inputs)
      for (const auto &[key, description] : *host->inputs)
        offers.push_back({Offer::Kind::Value, key, "an input of the host", description});
    return std::move(offers);
  }

private:
  /// Adds the path if it names that node's answer or output.
  bool addIfItNames(NodeId node, const std::string &path, StringRef what) {
    if (valuePathAt(path) != path || values.resolve(user, path).node != node)
      return false;
    offers.push_back(
        {Offer::Kind::Value, path, "the " + what.str() + " of " + graph.describe(node)});
    return true;
  }

  void addValuesOf(NodeId id) {
    const Node &node = graph[id];
    if (StringRef key = node.contextKey();
        !key.empty() && valuePathAt(key) == key && !declaresArguments(graph, id)) {
      offers.push_back({Offer::Kind::Value, key.str(), "set by " + graph.describe(id)});
      if (node.kind == Tag::Declare)
        addMembers(*node.item, key);
    }
    std::string name = node.id().str();
    if (name.empty())
      return;
    if (!node.isCommand())
      addIfItNames(id, name + ".value", "answer");
    else if (!addIfItNames(id, name + ".output", "output"))
      addIfItNames(id, graph.fullId(id) + ".output", "output");
  }

  /// The members of the declared object that the typed path has reached.
  void addMembers(const Item &declare, StringRef key) {
    StringRef reached = typed.take_front(typed.rfind('.') + 1);
    if (StringRef rest = reached; !rest.consume_front(key) || !rest.consume_front("."))
      return;
    const Item *payload = declare.firstChild(Tag::Payload);
    std::string json = textValue(payload ? *payload : declare);
    JsonValue root;
    readJson(json, maxJsonDepth, root);
    const JsonValue *value = &root;
    for (StringRef member : splitMembers(reached.drop_front(key.size())))
      value = value ? value->child(member) : nullptr;
    if (value && value->isObject())
      for (const JsonValue &member : value->members)
        if (valuePathAt(member.key) == member.key)
          offers.push_back(
              {Offer::Kind::Member, (reached + member.key).str(), excerpt(member.written, 40)});
  }

  const Graph &graph;
  NodeId user;
  StringRef typed;
  ValueNames values;
  std::vector<Offer> offers;
};

} // namespace

std::optional<Completions> completeReference(const Snapshot &snapshot, size_t offset) {
  StringRef text = snapshot.text();
  size_t braces = text.take_front(offset).rfind("{{");
  if (braces == npos)
    return std::nullopt;
  size_t begin = std::min(text.find_first_not_of(' ', braces + 2), offset);
  Range path(begin, begin + valuePathAt(text.substr(begin)).size());
  std::optional<Envelope> envelope = snapshot.envelopeAt(offset);
  NodeId user = envelope ? envelope->nodeAt(text, offset) : NodeId();
  if (!touches(path, offset) || !user)
    return std::nullopt;

  Completions result{
      path,
      ReferenceCompleter(envelope->graph, user, text.slice(begin, offset)).run(snapshot.settings)};
  if (text.substr(path.end).ltrim(' ').take_front(2) != "}}")
    for (Offer &offer : result.offers)
      offer.insertion = offer.label + "}}";
  return result;
}

} // namespace dialc::lsp
