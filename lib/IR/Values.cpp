#include "IR/Values.h"

#include "Basic/Text.h"
#include "IR/Calls.h"
#include "IR/ForeignBraces.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Kind = ValueReference::Kind;

/// Longer text between braces is no name, which also bounds the search for a path's key.
constexpr size_t longestPath = 256;

constexpr ByteSet pathBytes([](unsigned char byte) {
  return byte >= 0x80 || (byte >= '0' && byte <= '9') ||
         ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
         std::string_view("_-.:/[]").find(static_cast<char>(byte)) != npos;
});

/// Takes the first member off `members` if it is one of the words.
bool consumeAccessor(StringRef &members, ArrayRef<StringRef> words) {
  StringRef first = members.take_until([](char c) { return c == '.' || c == '['; });
  if (!llvm::is_contained(words, first))
    return false;
  members = members.drop_front(first.size());
  members.consume_front(".");
  return true;
}

bool consumeAnswerAccessor(StringRef &members) {
  return consumeAccessor(members, {"value", "answer"});
}

/// Whether the path is a member of one of the contexts of GitHub's workflows.
bool isWorkflowContext(StringRef path) {
  static constexpr StringRef contexts[] = {"github",   "env",    "vars",   "job",
                                           "jobs",     "steps",  "runner", "secrets",
                                           "strategy", "matrix", "needs",  "inputs"};
  return path.contains('.') && llvm::is_contained(contexts, path.split('.').first);
}

} // namespace

SmallVector<StringRef, 4> splitMembers(StringRef members) {
  SmallVector<StringRef, 4> parts;
  llvm::SplitString(members, parts, ".[]");
  return parts;
}

bool isSupplied(const Options &options, StringRef path) {
  for (size_t end = path.size(); end != npos; end = path.take_front(end).find_last_of(".["))
    if (options.suppliedKeys.contains(std::string_view(path.take_front(end))))
      return true;
  return false;
}

StringRef valuePathAt(StringRef text) {
  if (text.empty() || StringRef(".-/[]:").contains(text.front()))
    return {};
  return text.take_front(pathBytes.skip(text.take_front(longestPath), 0));
}

SmallVector<ValueReference, 2> ValueNames::referencesIn(NodeId user, StringRef text) {
  SmallVector<ValueReference, 2> references;
  ForeignBraces foreign(text, graph[user].env);
  for (size_t at = text.find('{'); at != npos; at = text.find('{', at + 1)) {
    if (!startsWith(text.substr(at), "{{"))
      continue;
    StringRef inside = text.substr(at + 2).ltrim(' ');
    StringRef path = valuePathAt(inside);
    StringRef rest = inside.drop_front(path.size()).ltrim(' ');
    if (path.empty() || !rest.consume_front("}}"))
      continue;
    Range range(at, text.size() - rest.size());
    bool hasBlanks = range.size() > path.size() + 4;
    // `${{ … }}` is GitHub's; but `${{price}}` is an amount of dollars, or a misspelt reference.
    bool followsDollar = at > 0 && text[at - 1] == '$';
    if (followsDollar && hasBlanks)
      continue;
    ValueReference resolved = resolve(user, path);
    // In a workflow that a step writes, `${{env.CI}}` is no member of the answer `env`.
    if (followsDollar && graph[user].kind == Tag::Step &&
        (resolved.kind == Kind::Unknown
             ? isWorkflowContext(path)
             : resolved.kind != Kind::Output && !resolved.members.empty()))
      continue;
    ValueReference &reference = references.emplace_back(resolved);
    reference.range = range;
    reference.mayBeText =
        reference.kind == Kind::Unknown && (hasBlanks || followsDollar || foreign.has(range, path));
  }
  return references;
}

SmallVector<ValueReference, 2> ValueNames::referencesIn(NodeId user, const Item &element,
                                                        StringRef text) {
  SmallVector<ValueReference, 2> references = referencesIn(user, text);
  std::vector<size_t> escaped = findEscapedBraces(element, text);
  llvm::erase_if(references, [&](const ValueReference &reference) {
    auto next = llvm::lower_bound(escaped, reference.range.begin);
    return next != escaped.end() && *next <= reference.range.begin + 1;
  });
  return references;
}

ValueReference ValueNames::resolve(NodeId user, StringRef path) {
  index();
  for (size_t end = path.size(); end != npos; end = path.take_front(end).find_last_of(".[")) {
    ValueReference reference{
        .path = path, .name = path.take_front(end), .members = path.substr(end), .user = user};
    reference.members.consume_front(".");
    if (resolveName(user, reference))
      return reference;
  }
  return {.path = path, .user = user};
}

bool ValueNames::resolveName(NodeId user, ValueReference &reference) {
  auto found = [&](Kind kind, NodeId node, StringRef members) {
    std::tie(reference.kind, reference.node, reference.members) = std::tuple(kind, node, members);
    return true;
  };
  ArrayRef<NodeId> nodes = nodesWithId(reference.name);
  Tag kind = nodes.empty() ? Tag::Unknown : graph[nodes.front()].kind;
  StringRef members = reference.members;
  if ((kind == Tag::Ask || kind == Tag::Suggest) && consumeAnswerAccessor(members))
    return found(Kind::Answer, nodes.front(), members);
  if (consumeAccessor(members, {"output", "result", "stdout"}))
    if (NodeId node = findOutput(user, reference.name))
      return found(Kind::Output, node, members);
  members = reference.members;
  if (ArrayRef<NodeId> keySetters = settersOf(reference.name); !keySetters.empty()) {
    // An answer has no members, so `{{key.value}}` can only be the answer itself.
    if (graph[keySetters.front()].kind == Tag::Ask)
      consumeAnswerAccessor(members);
    return found(Kind::Key, {}, members);
  }
  return (kind == Tag::Ask || kind == Tag::Suggest) && found(Kind::Answer, nodes.front(), members);
}

/// A step of the user's own block; or else a block or a proposal; or else the only step with that
/// id.
NodeId ValueNames::findOutput(NodeId user, StringRef id) {
  auto stepIn = [&](ArrayRef<NodeId> nodes, ScopeId scope) {
    const NodeId *step = llvm::lower_bound(nodes, *graph[scope].nodes.begin());
    return step != nodes.end() && graph[*step].scope == scope ? *step : NodeId();
  };
  ArrayRef<NodeId> nodes = nodesWithId(id);
  if (size_t split = id.find_first_of("./"); nodes.empty() && split != npos) {
    ArrayRef<NodeId> blocks = nodesWithId(id.take_front(split));
    ScopeId steps = blocks.empty() ? ScopeId() : graph[blocks.front()].steps;
    return steps ? stepIn(nodesWithId(id.substr(split + 1)), steps) : NodeId();
  }
  if (NodeId own = graph.blockOf(user) ? stepIn(nodes, graph[user].scope) : NodeId();
      own && own != user)
    return own;
  if (!nodes.empty() &&
      (graph[nodes.front()].kind == Tag::Execute || graph[nodes.front()].isProposal))
    return nodes.front();
  if (!nodes.empty() && graph[nodes.front()].kind != Tag::Step)
    nodes = nodes.drop_front();
  return nodes.size() == 1 && graph[nodes.front()].kind == Tag::Step ? nodes.front() : NodeId();
}

ArrayRef<NodeId> ValueNames::settersOf(StringRef key) {
  index();
  auto found = setters.find(key);
  return found == setters.end() ? ArrayRef<NodeId>() : found->second;
}

ArrayRef<NodeId> ValueNames::nodesWithId(StringRef id) {
  index();
  auto found = ids.find(id);
  return found == ids.end() ? ArrayRef<NodeId>() : found->second;
}

ArrayRef<NodeId> ValueNames::sourcesOf(const ValueReference &reference) {
  if (reference.kind == Kind::Key)
    return settersOf(reference.name);
  return reference.node ? ArrayRef<NodeId>(reference.node) : ArrayRef<NodeId>();
}

bool ValueNames::isNumber(const ValueReference &reference) {
  ArrayRef<NodeId> sources = sourcesOf(reference);
  return sources.size() == 1 && graph[sources.front()].askType == AskType::Number;
}

void ValueNames::index() {
  if (indexed)
    return;
  indexed = true;
  for (NodeId node : graph.allNodes()) {
    if (!graph[node].id().empty())
      ids[graph[node].id()].push_back(node);
    if (!graph[node].contextKey().empty() && !declaresArguments(graph, node))
      setters[graph[node].contextKey()].push_back(node);
  }
}

} // namespace dialc
