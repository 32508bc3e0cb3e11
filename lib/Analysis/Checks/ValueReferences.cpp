// unknown-value, and the search for the references that value-not-ready is about.

#include "Analysis/Checks/ValueFaults.h"
#include "Analysis/Facts/ValueUses.h"
#include "Host/Shape.h"
#include "IR/Calls.h"
#include "IR/ForeignBraces.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

using Kind = ValueReference::Kind;

class ReferenceCheck {
public:
  explicit ReferenceCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(NodeId node) {
    reported.clear();
    forEachTextWithBraces(graph, node, [&](const Item &item, StringRef itsText) {
      // A declare's arguments are filled in when its proposal starts.
      user = declaresArguments(graph, node) ? NodeId(node.index - 1) : node;
      arguments = callOf(graph, user).value_or(Call()).holder;
      element = &item;
      text = itsText;
      for (const ValueReference &reference : context.values.referencesIn(user, item, text))
        checkReference(reference);
      checkOtherSpellings();
    });
  }

private:
  /// Finding a place takes a pass over the text.
  static constexpr size_t mostPerNode = 50;

  bool isNew(StringRef path) {
    return reported.size() < mostPerNode && reported.insert(path).second;
  }
  Range placeOf(Range range) const { return sourceRange(*element, range); }

  bool showsCode() const {
    const Attribute *render = graph[user].item->find("render");
    return render && trimBlanks(render->value).equals_insensitive("code");
  }

  /// Reports a reference that has one possible meaning. Each place needs a fix of its own.
  void reportRespelt(Range written, const Twine &message, StringRef meant) {
    if (!isNew(std::to_string(element->range.begin) + " " + std::to_string(written.begin)))
      return;
    // A heredoc may hold a program or a template, in whose language the spelling is right.
    StringRef before = text.take_front(written.begin);
    bool mayBeInHeredoc = graph[user].env == Env::Shell && before.contains("<<");
    // In backticks and in an act that shows code, `${…}` may be JavaScript's own.
    bool mayBeInCode =
        text[written.begin] == '$' &&
        ((before.contains('`') && text.substr(written.end).contains('`')) || showsCode());
    Range place = placeOf(written);
    bool isAsWritten =
        context.source.slice(place.begin, place.end) == text.slice(written.begin, written.end);
    reportMisspelt(context, user, place, message, meant,
                   isAsWritten && !mayBeInHeredoc && !mayBeInCode ? Safety::Safe : Safety::Guess);
  }

  /// The path that `{{x.response}}` or `{{steps.x.output}}` stands for; or else nothing.
  std::string respell(const ValueReference &reference) const {
    auto [first, rest] = reference.path.split('.');
    if (reference.kind != Kind::Unknown)
      return asksForMemberOfAnswer(reference) && isWordForAnswer(reference.members)
                 ? reference.name.str()
                 : "";
    if (reference.mayBeText || isSupplied(context.options, reference.path) || rest.empty())
      return "";
    std::string path = rest == "response" ? first.str() + ".output"
                       : first == "steps" ? rest.str()
                                          : "";
    return !path.empty() && context.values.resolve(user, path).node ? path : "";
  }

  void checkReference(const ValueReference &reference) {
    checkDollar(reference);
    if (std::string meant = respell(reference); !meant.empty())
      return reportRespelt(reference.range,
                           reference.kind == Kind::Unknown
                               ? "nothing in this turn sets " + quote(reference.path)
                               : "an answer has no member " + quote(reference.members),
                           meant);
    if (!isNew(reference.path))
      return;
    if (reference.kind == Kind::Unknown)
      checkUnknown(reference);
    else if (asksForMemberOfAnswer(reference))
      reportMisspelt(context, user, placeOf(reference.range),
                     "an answer has no member " + quote(reference.members), reference.name);
    else if (reference.kind == Kind::Output && !reference.members.empty())
      checkOutputMembers(reference);
    if (reference.kind != Kind::Unknown)
      checkValueIsReady(context, user, reference, [&] { return placeOf(reference.range); });
  }

  void checkOutputMembers(const ValueReference &reference) {
    std::optional<Call> call = callOf(graph, reference.node);
    const HostAction *action =
        call ? findAction(context.options.host.get(), call->action, serverOf(graph[reference.node]))
             : nullptr;
    SmallVector<StringRef, 4> keys = splitMembers(reference.members);
    std::optional<MissingMember> missing =
        action && action->output
            ? findMissingMember(*action->output, std::vector<std::string>(keys.begin(), keys.end()))
            : std::nullopt;
    if (!missing)
      return;
    StringRef key = keys[missing->level];
    Range place = placeOf(rangeIn(text, key));
    Diagnostic &unknown =
        context.report(Code::UnknownValue, user, place,
                       "the result of " + quote(action->name) + " has no " + quote(key) + " there");
    StringRef near = nearestName(key, missing->known, context.speller);
    if (!near.empty())
      unknown.withHelp("did you mean " + quote(near) + "?").withFix(Safety::Guess, place, near);
    else
      unknown.withHelp(missing->known.empty()
                           ? "leave it out; an array's members are numbers from 0"
                           : useOneOf(missing->known));
    if (!missing->isCertain && !isSlipOf(key, near))
      unknown.severity = Severity::Warning;
  }

  /// In a command, `${{branch}}` may mean the value alone, as it does in GitHub's workflows.
  void checkDollar(const ValueReference &reference) {
    StringRef before = text.take_front(reference.range.begin);
    if (element->tag != Tag::Step || !before.consume_back("$") || endsWith(before, "\\"))
      return;
    if (reference.kind == Kind::Unknown && !isSupplied(context.options, reference.path))
      return;
    Range written(before.size(), reference.range.end);
    StringRef spelling = text.slice(written.begin, written.end);
    if (!isNew(spelling))
      return;
    std::string plain = spelling.drop_front().str();
    context
        .report(Code::UnknownValue, user, placeOf(written),
                quote(spelling) + " may mean the value, or a dollar sign and the value")
        .withHelp("write " + plain + "; for a dollar sign too, " +
                  (graph[user].env == Env::Shell ? "write \\$" + plain + " outside single quotes"
                                                 : "put that in a string of its own"))
        .withFix(Safety::Guess, placeOf(written), plain);
  }

  static bool isWordForAnswer(StringRef word) {
    static constexpr StringRef words[] = {"text", "response", "input", "result", "output", "reply"};
    return llvm::is_contained(words, word);
  }

  /// Typed text may be JSON, but `{{name.text}}` is far more likely a word for the answer itself.
  bool asksForMemberOfAnswer(const ValueReference &reference) const {
    ArrayRef<NodeId> sources = context.values.sourcesOf(reference);
    return !reference.members.empty() && sources.size() == 1 &&
           graph[sources.front()].kind == Tag::Ask &&
           (graph[sources.front()].askType != AskType::Text || isWordForAnswer(reference.members));
  }

  void checkUnknown(const ValueReference &reference) {
    StringRef name = reference.path.take_until([](char c) { return c == '.' || c == '['; });
    if (isSupplied(context.options, reference.path) || isTemplateKeyword(reference.path))
      return;
    std::string unset = "nothing in this turn sets " + quote(reference.path);
    if (std::string meant = guessPath(reference, name); !meant.empty()) {
      reportMisspelt(context, user, placeOf(reference.range), unset, meant);
    } else if (ArrayRef<NodeId> nodes = context.values.nodesWithId(name);
               !nodes.empty() && !reference.mayBeText) {
      explainNode(context.report(Code::UnknownValue, user, placeOf(reference.range), unset), name,
                  nodes);
    } else if (!reference.mayBeText && (!holdsData() || element == arguments)) {
      reportUnset(context, user, placeOf(reference.range), reference.path, name);
    }
  }

  /// Data often holds a template that is meant for someone else.
  bool holdsData() const { return (element->tag == Tag::Payload || element->tag == Tag::Declare); }

  void explainNode(Diagnostic &diagnostic, StringRef id, ArrayRef<NodeId> nodes) const {
    NodeId node = nodes.front();
    diagnostic.withNote(graph.place(node), graph.describe(node) + " has that id");
    if (nodes.size() > 1 && graph[node].kind == Tag::Step)
      diagnostic.withHelp("several blocks have such a step; name one, as in {{" +
                          graph.localId(graph.blockOf(node)) + "." + id + ".output}}");
    else if (graph[node].isCommand())
      diagnostic.withHelp("only what it prints can be used, as {{" + id + ".output}}");
    else
      diagnostic.withHelp("only an ask, a suggest, a declare, a step or a block gives a value");
  }

  /// A path that is near to this one, and names something; or else nothing.
  std::string guessPath(const ValueReference &reference, StringRef name) {
    static constexpr StringRef prefixes[] = {"context", "ctx", "steps", "step", "ask", "answers"};
    StringRef path = reference.path;
    if (knownNames.empty())
      for (const Node &node : graph.nodes)
        for (StringRef known : {node.contextKey(), node.id()})
          if (!known.empty())
            knownNames.push_back(known);
    auto resolves = [&](StringRef guess) {
      return context.values.resolve(user, guess).kind != Kind::Unknown;
    };
    if (StringRef rest = path.split('.').second; !reference.mayBeText &&
                                                 llvm::is_contained(prefixes, name) &&
                                                 !rest.empty() && resolves(rest))
      return rest.str();
    for (StringRef typo : {path, name}) {
      StringRef near = context.speller.nearest(typo, knownNames);
      if (near.empty() || !isSlipOf(typo, near))
        continue;
      StringRef rest = path.drop_front(typo.size());
      if (std::string guess = (near + rest).str(); resolves(guess))
        return guess;
      // A step's id alone, or an id with the word of another kind of node after it.
      for (StringRef word : {".output", ".value"})
        if (std::string guess = (near + word).str();
            typo == near && resolves(guess) &&
            (rest.empty() || isSlipOf(rest, word) || rest == ".value" || rest == ".output"))
          return guess;
      if (std::string guess = near.str(); typo == near && resolves(guess))
        return guess;
    }
    return {};
  }

  /// All of `${ID.value}`, `{key}` or `{{key | upper}}`, if the brace and the path after it begin
  /// one of those and it is not part of the step's own language.
  std::optional<Range> findOtherSpelling(size_t brace, StringRef path, size_t afterPath) const {
    Env env = graph[user].env;
    StringRef before = text.take_front(brace);
    StringRef after = text.substr(afterPath);
    if (before.consume_back("{")) {
      constexpr size_t longestFilter = 80;
      size_t end = after.take_front(longestFilter).find("}}");
      bool filters = startsWith(after.ltrim(' '), "|") || startsWith(after, "(");
      return filters && end != npos && !endsWith(before, "$") && env != Env::Python
                 ? std::optional(Range(before.size(), afterPath + end + 2))
                 : std::nullopt;
    }
    // In a shell `${name}` is a variable, and in Python these braces are an f-string's.
    bool isForeign = before.consume_back("$")
                         ? env != Env::Python && (env != Env::Shell || path.contains('.'))
                         : env == Env::Sql || env == Env::Http;
    return isForeign && startsWith(after, "}") && path.data() == text.data() + brace + 1
               ? std::optional(Range(before.size(), afterPath + 1))
               : std::nullopt;
  }

  /// Whether `${path}` can only be meant as the reference. In prose, `$` and a number are money.
  bool isPlainDollarForm(Range written, const ValueReference &reference) const {
    return text[written.begin] == '$' && !endsWith(text.take_front(written.begin), "\\") &&
           reference.node && (element->tag == Tag::Step || !context.values.isNumber(reference));
  }

  void checkOtherSpellings() {
    if (holdsData() && element != arguments)
      return;
    std::vector<size_t> escaped = findEscapedBraces(*element, text);
    for (size_t at = text.find('{'); at != npos; at = text.find('{', at + 1)) {
      StringRef path = valuePathAt(text.substr(at + 1).ltrim(' '));
      std::optional<Range> written =
          path.empty() ? std::nullopt : findOtherSpelling(at, path, path.end() - text.begin());
      if (!written || llvm::lower_bound(escaped, written->begin) != llvm::upper_bound(escaped, at))
        continue;
      ValueReference reference = context.values.resolve(user, path);
      StringRef spelling = text.slice(written->begin, written->end);
      // Arguments may hold a template, in which a name alone is its own variable.
      if (reference.kind == Kind::Unknown ||
          (holdsData() && (!reference.node || !path.contains('.'))))
        continue;
      std::string message = "nothing fills in " + quote(spelling);
      if (isPlainDollarForm(*written, reference))
        reportRespelt(*written, message, path);
      else if (isNew(spelling))
        reportMisspelt(context, user, placeOf(*written), message,
                       spelling.contains('(') ? path.rsplit('.').first : path);
      if (isNew(path))
        checkValueIsReady(context, user, reference, [&] { return placeOf(*written); });
    }
  }

  const PassContext &context;
  const Graph &graph;
  std::vector<StringRef> knownNames;
  NodeId user;
  const Item *element = nullptr;
  const Item *arguments = nullptr;
  StringRef text;
  llvm::StringSet<> reported;
};

} // namespace

void checkValueReferences(const PassContext &context) {
  ReferenceCheck references(context);
  for (NodeId node : context.graph.allNodes())
    if (context.graph[node].mayHoldBraces)
      references.check(node);
}

} // namespace dialc
