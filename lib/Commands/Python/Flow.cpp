#include "Commands/Python/Flow.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;
using Quoting = PythonValue::Quoting;
using Assigns = PythonFlow::Assignment::Kind;

constexpr StringRef streamHolder = "<stream>";
/// A variable is looked through this many times, and this many of its assignments are read.
constexpr unsigned maxAliases = 3;

/// Adds `value` to what is held. Gives whether that has changed.
bool merge(std::optional<PythonValue> &held, PythonValue value) {
  if (held && (held->quoting == Quoting::None || held->quoting == value.quoting))
    return false;
  held = {value.origin, held ? Quoting::None : value.quoting};
  return true;
}

PythonValue quotedAs(PythonValue value, Quoting around) {
  Quoting quoting = around == Quoting::None ? value.quoting : around;
  return {value.origin, quoting == Quoting::Lost ? Quoting::None : quoting};
}

Quoting quotingOfCall(const PythonSource &source, size_t name) {
  if (source[name].is("map") && source[name + 2].is("shlex") && source[name + 4].is("quote"))
    return Quoting::Shell;
  bool isOfShlex = source[name - 2].isOneOf({"shlex", "pipes"});
  if (source[name].is("quote") ? isOfShlex || !source[name - 1].is(".")
                               : source[name].is("join") && isOfShlex)
    return Quoting::Shell;
  if (source[name].isOneOf({"join", "format", "str", "return"}))
    return Quoting::None;
  return source[name].is("dumps") ? Quoting::Json : Quoting::Lost;
}

} // namespace

PythonFlow::PythonFlow(const PythonSource &source) : source(source) {
  TokenSpan all{0, source.tokens.size()};
  for (size_t index = 0; index < all.end; ++index)
    if (source[index].isOneOf({"class", "def", "import"}))
      readDeclaration(index);
  for (TokenSpan statement : source.split(all, ";"))
    readStatement(statement);
  for (auto [object, assignment] : changes)
    change(object, assignment, 0);
  for (auto [file, content] : writes) {
    Holders targets = {streamHolder.str()};
    addHolders(file, targets);
    addPaths(file, 0, targets);
    edges.push_back({content, std::move(targets)});
  }
  spread();
}

void PythonFlow::readDeclaration(size_t keyword) {
  if (source[keyword].is("import")) {
    if (source.endsStatement(keyword - 1))
      for (size_t index = keyword + 1; !source.endsStatement(index); ++index)
        modules.insert(source[index].text);
    return;
  }
  StringRef function = source[keyword + 1].text;
  if (source[keyword].is("class")) {
    lastClass = function;
    return;
  }
  std::vector<size_t> &parameters = functions[function == "__init__" ? lastClass : function];
  for (TokenSpan parameter : source.split(source.inside(keyword + 2), ",")) {
    size_t name = parameter.begin;
    while (source[name].is("*"))
      ++name;
    if (name >= parameter.end || source[name].isOneOf({"self", "cls"}))
      continue;
    parameters.push_back(name);
    if (size_t equals = source.find(parameter, {"="}); equals < parameter.end)
      assign({name, name + 1}, {Assigns::Whole, {equals + 1, parameter.end}});
  }
}

void PythonFlow::readStatement(TokenSpan statement) {
  size_t first = statement.begin + (source[statement.begin].is("async") ? 1 : 0);
  StringRef before = source.text.take_front(source.rangeOf(statement.begin).begin);
  if (StringRef above = before.rtrim(" \t"); above.empty() || isLineEnd(above.back())) {
    size_t indentation = before.size() - above.size();
    while (!enclosing.empty() && enclosing.back().first >= indentation)
      enclosing.pop_back();
    if (source[first].is("def"))
      enclosing.emplace_back(indentation, source[first + 1].text);
  }
  if (source[first].isOneOf({"return", "yield"}) && !enclosing.empty()) {
    std::string name = enclosing.back().second.str();
    edges.push_back({statement, {name, "." + name}});
  }
  // The keywords `except` and `case` hold what is raised and what is matched.
  if (source[first].isOneOf({"raise", "match"}))
    edges.push_back({statement, {source[first].is("raise") ? "except" : "case"}});
  if (source[first].isOneOf({"except", "case"}))
    for (size_t index = first + 1, end = source.find(statement, {":", "if"}); index < end; ++index)
      if (source[first].is("case") || source[index - 1].is("as"))
        assign({index, index + 1}, {Assigns::Part, {first, first + 1}});
  SmallVector<TokenSpan, 4> parts = source.split(statement, "=");
  for (size_t index = 0; index + 1 < parts.size(); ++index)
    if (source[parts[index].begin + 1].isOneOf({"[", "."}))
      changes.emplace_back(parts[index], Assignment{Assigns::Part, parts.back()});
    else
      assign(parts[index], {Assigns::Whole, parts.back()});
  if (size_t sign = source.find(statement, {"+=", "%=", "|="}); sign < statement.end)
    assign({statement.begin, sign},
           {source[sign].is("+=") ? Assigns::Extension : Assigns::Part, {sign + 1, statement.end}});
  for (size_t index = statement.begin; index < statement.end; ++index) {
    readBinder(index);
    if (source[index].kind == Kind::Name && !source[index - 1].isOneOf({"def", "class"}))
      readCall(index);
  }
  // A function that is handed on, as in `map(f, items)`, may get anything in its statement.
  Holders parameters;
  for (size_t parameter : std::exchange(handedOn, {})) {
    parameters.push_back(source[parameter].text.str());
    assignments[parameters.back()].push_back({Assigns::Part, statement});
  }
  if (!parameters.empty())
    edges.push_back({statement, std::move(parameters)});
}

/// Reads what binds a name within a statement: `for`, `as`, `:=` or `lambda`.
void PythonFlow::readBinder(size_t index) {
  TokenSpan rest{index + 1, source.tokens.size()};
  if (source[index].is("for")) {
    TokenSpan targets{rest.begin, source.find(rest, {"in", "for"})};
    TokenSpan items{targets.end + 1, source.find({targets.end + 1, rest.end}, {"for", "if"})};
    if (!source[items.begin].isOneOf({"[", "("}) || source.after(items.begin) != items.end)
      return assign(targets, {Assigns::Part, items});
    for (TokenSpan item : source.split(source.inside(items.begin), ","))
      assign(targets, {Assigns::Whole, item});
  } else if (source[index].is("as") && index > 0) {
    assign({rest.begin, source.after(rest.begin)},
           {Assigns::Part, {source.startOfOperand(index - 1), index}});
  } else if (source[index].is(":=") && index > 0) {
    assign({index - 1, index}, {Assigns::Whole, {rest.begin, source.find(rest, {",", ":="})}});
  } else if (source[index].is("lambda")) {
    TokenSpan parameters{rest.begin, source.find(rest, {":", "lambda"})};
    bool isAssigned = source[index - 1].is("=") && source.endsStatement(index - 3);
    for (TokenSpan parameter : source.split(parameters, ","))
      (isAssigned ? functions[source[index - 2].text] : handedOn).push_back(parameter.begin);
  }
}

void PythonFlow::readCall(size_t name) {
  const PythonToken &callee = source[name];
  auto own = functions.find(callee.text);
  if (own != functions.end() && !(source[name - 1].is(".") && modules.count(source[name - 2].text)))
    return passArguments(name, own->second);
  if (!source[name + 1].is("("))
    return;
  TokenSpan arguments = source.inside(name + 1);
  if (callee.isOneOf({"print", "dump"})) {
    SmallVector<TokenSpan, 4> each = source.split(arguments, ",");
    TokenSpan file =
        callee.is("dump") && each.size() > 1 ? each[1] : source.keywordArgument(arguments, "file");
    if (file.size() > 0)
      writes.emplace_back(file, arguments);
    return;
  }
  Assigns kind = callee.is("append") ? Assigns::Item
                                     : (callee.is("extend") ? Assigns::Extension : Assigns::Part);
  bool isWrite = startsWith(callee.text, "write") || callee.is("communicate");
  if (name < 2 || !source[name - 1].is(".") ||
      !(kind != Assigns::Part || isWrite ||
        callee.isOneOf({"insert", "add", "update", "setdefault", "put", "appendleft"})))
    return;
  TokenSpan receiver{source.startOfOperand(name - 2), name - 1};
  if (isWrite)
    writes.emplace_back(receiver, arguments);
  else
    changes.emplace_back(receiver, Assignment{kind, arguments});
}

void PythonFlow::passArguments(size_t name, ArrayRef<size_t> parameters) {
  auto pass = [&](size_t parameter, Assigns kind, TokenSpan argument) {
    assign({parameter, parameter + 1}, {kind, argument});
  };
  if (!source[name + 1].is("(")) {
    if (!source[name + 1].is("="))
      llvm::append_range(handedOn, parameters);
    return;
  }
  size_t position = 0;
  for (TokenSpan argument : source.split(source.inside(name + 1), ",")) {
    const PythonToken &first = source[argument.begin];
    bool isKeyword = source[argument.begin + 1].is("=");
    for (size_t index = 0; index < parameters.size(); ++index) {
      size_t parameter = parameters[index];
      if (first.is("*") || (source[parameter - 1].is("*") && (isKeyword || index <= position)))
        pass(parameter, first.is("*") ? Assigns::Part : Assigns::Item, argument);
      else if (isKeyword ? first.is(source[parameter].text) : index == position)
        pass(parameter, Assigns::Whole, {argument.begin + (isKeyword ? 2 : 0), argument.end});
    }
    ++position;
  }
}

void PythonFlow::assign(TokenSpan targets, Assignment assignment) {
  if (source[targets.begin + 1].is(":") && targets.size() > 1)
    targets.end = targets.begin + 1;
  if (targets.size() > 1)
    assignment.kind = Assigns::Part;
  Holders holders;
  addHolders(targets, holders);
  for (const std::string &holder : holders)
    assignments[holder].push_back(assignment);
  // In `seen[value] = 1`, a key holds the value.
  if (source[targets.end - 1].is("]"))
    edges.push_back({source.inside(source[targets.end - 1].partner), holders});
  edges.push_back({assignment.source, std::move(holders)});
}

/// A change of an object also reaches the variables that the object was taken from.
void PythonFlow::change(TokenSpan object, Assignment assignment, unsigned depth) {
  SmallVector<Assignment, maxAliases> earlier;
  llvm::append_range(earlier, assignmentsTo(source[object.begin].text).take_front(maxAliases));
  assign(object, assignment);
  for (const Assignment &each : earlier)
    if (each.kind == Assigns::Whole && each.source.size() == 1 && depth < maxAliases)
      change(each.source, assignment, depth + 1);
}

void PythonFlow::addHolders(TokenSpan targets, Holders &holders) const {
  for (size_t index = targets.begin; index < targets.end; index = source.after(index)) {
    const PythonToken &token = source[index];
    if (token.isOneOf({"(", "["}) && (index == targets.begin || source[index - 1].is(",")))
      addHolders(source.inside(index), holders);
    else if (token.kind != Kind::Name || source[index + 1].is("("))
      continue;
    else if (token.is("environ"))
      holders.insert(holders.end(), {"environ", ".environ", "getenv", ".getenv"});
    else if (source[index - 1].is("."))
      holders.push_back("." + token.text.str());
    else if (!token.is("self") && !modules.count(token.text))
      holders.push_back(token.text.str());
  }
}

void PythonFlow::addPaths(TokenSpan expression, unsigned depth, Holders &holders) const {
  for (size_t index = expression.begin; index < expression.end; ++index) {
    const PythonToken &token = source[index];
    // What follows a comma, as the mode of `open` does, is a path only if it looks like one.
    if (token.kind == Kind::String && !token.content.empty() &&
        token.content.size() <= maxPathSize &&
        (token.content.contains('.') || !source[index - 1].isOneOf({",", "="}) ||
         index == expression.begin))
      holders.push_back('"' + withoutDots(token.content.str()));
    else if (token.kind == Kind::Name && !source[index - 1].is(".") && depth < maxAliases)
      for (const Assignment &each : assignmentsTo(token.text).take_front(maxAliases))
        if (constexpr size_t longestPath = 24; each.source.size() <= longestPath)
          addPaths(each.source, depth + 1, holders);
  }
}

/// Leaves out what a value only decides: a condition, the key that is looked up, and a number or
/// a name that a library makes of it. The clauses of a comprehension have edges of their own.
void PythonFlow::forEachMention(TokenSpan span, Quoting quoting, MentionVisitor visit) const {
  span.end = std::min(span.end, source.tokens.size());
  for (size_t index = span.begin; index < span.end; index = source.after(index)) {
    const PythonToken &token = source[index];
    bool isCall = token.kind == Kind::Name && source[index + 1].is("(");
    if (token.is("for") && index > span.begin)
      return;
    if (token.is("if") && index > span.begin) {
      index = source.find({index, span.end}, {"else"});
    } else if (isCall && token.isOneOf({"int", "float", "len", "bool", "Identifier", "Literal"})) {
      ++index;
    } else if (isCall) {
      visitToken(index, quoting, visit);
      Quoting own = quotingOfCall(source, index);
      forEachMention(source.inside(++index), quoting == Quoting::None ? own : quoting, visit);
    } else if (!token.is("[") || index == span.begin || source[index + 1].kind == Kind::String ||
               (source[index - 1].kind != Kind::Name && !source[index - 1].is("}")) ||
               source[index - 1].isOneOf({"return", "yield", "else", "or", "and", "in"})) {
      visitToken(index, quoting, visit);
      if (token.partner > index)
        forEachMention({index + 1, token.partner + (token.kind == Kind::String ? 1 : 0)}, quoting,
                       visit);
    }
  }
}

void PythonFlow::visitToken(size_t index, Quoting quoting, MentionVisitor visit) const {
  const PythonToken &token = source[index];
  if (token.kind == Kind::Name) {
    if (!source[index + 1].is("="))
      visit((source[index - 1].is(".") ? "." : "") + token.text.str(), {{}, quoting});
    Holders files;
    if (token.isOneOf({"open", "run_path"}) && source[index + 1].is("("))
      addPaths(source.inside(index + 1), 0, files);
    else if (token.isOneOf({"read_text", "read_bytes"}) && index > 1)
      addPaths({source.startOfOperand(index - 2), index}, 0, files);
    for (const std::string &file : files)
      visit(file, {{}, quoting});
    return;
  }
  bool isVariable = startsWith(token.content, "DIAL_") || token.content == "DIALC_CONTEXT" ||
                    (source[index - 2].is("expandvars") && token.content.contains("DIAL_"));
  if (isVariable)
    visit({}, {source.rangeOf(index), quoting});
  // A slot within a field of an f-string is a token of its own, or part of one.
  for (const Slot &slot : slotsWithin(source.slots, source.rangeOf(index))) {
    const PythonPlace &place = source.places[&slot - source.slots.data()];
    if (!slot.isNumber &&
        (token.kind == Kind::Slot || place.string.text.data() == token.text.data()))
      visit({}, {slot.range, quoting});
  }
}

void PythonFlow::spread() {
  std::vector<std::optional<PythonValue>> carried(edges.size());
  llvm::StringMap<std::vector<std::pair<size_t, Quoting>>> readers;
  std::vector<StringRef> changed;
  auto carry = [&](size_t edge, PythonValue value) {
    if (!merge(carried[edge], value))
      return;
    for (const std::string &target : edges[edge].targets)
      if (std::optional<PythonValue> held = valueOf(target); merge(held, *carried[edge])) {
        values[target] = *held;
        changed.emplace_back(target);
      }
  };
  for (size_t edge = 0; edge < edges.size(); ++edge)
    forEachMention(edges[edge].source, Quoting::None, [&](StringRef holder, PythonValue value) {
      if (holder.empty())
        carry(edge, quotedAs({value.origin}, value.quoting));
      else
        readers[holder].emplace_back(edge, value.quoting);
    });
  while (!changed.empty()) {
    StringRef holder = changed.back();
    changed.pop_back();
    for (auto [edge, quoting] : readers[holder])
      carry(edge, quotedAs(values[holder], quoting));
  }
}

std::optional<PythonValue> PythonFlow::valueOf(StringRef holder) const {
  auto found = values.find(holder);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<PythonValue> PythonFlow::valueIn(TokenSpan expression) const {
  std::optional<PythonValue> found;
  forEachMention(expression, Quoting::None, [&](StringRef holder, PythonValue value) {
    if (std::optional<PythonValue> held = holder.empty() ? value : valueOf(holder))
      merge(found, quotedAs(*held, value.quoting));
  });
  return found;
}

std::optional<PythonValue> PythonFlow::writtenValue() const { return valueOf(streamHolder); }

ArrayRef<PythonFlow::Assignment> PythonFlow::assignmentsTo(StringRef variable) const {
  auto found = assignments.find(variable);
  return found == assignments.end() ? ArrayRef<Assignment>() : ArrayRef(found->second);
}

std::vector<PathUse> PythonFlow::valueFiles() const {
  std::vector<PathUse> files;
  for (const auto &entry : values)
    if (StringRef path = entry.getKey(); path.consume_front("\""))
      files.push_back({PathUse::Kind::Writes, path.str(), entry.getValue().origin});
  llvm::sort(files, [](const PathUse &a, const PathUse &b) { return a.path < b.path; });
  return files;
}

} // namespace dialc
