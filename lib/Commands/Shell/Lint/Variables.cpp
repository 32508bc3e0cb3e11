#include "Commands/Shell/Lint/Variables.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

void note(CommandFacts &facts, VariableUse::Kind kind, StringRef name, Range range) {
  if (size_t size = shellNameSize(name))
    facts.variables.push_back({kind, name.take_front(size).str(), range});
}

/// `[ -z "$NAME" ]` and `[[ -n $NAME ]]`.
bool isTestedForEmptiness(const ShellScript &script, const ShellNode &parameter) {
  StringRef before = script.text.take_front(parameter.parent->range.begin);
  return parameter.parent->is(ShellKind::Word) &&
         (endsWith(before, " -z ") || endsWith(before, " -n ")) &&
         endsWith(before.drop_back(4).rtrim("! "), "[");
}

bool endsScript(const ShellNode &command) {
  const ShellNode &pipeline = *command.parent;
  return pipeline.is(ShellKind::Pipeline) && !pipeline.next && !pipeline.parent->parent &&
         pipeline.first == pipeline.last;
}

} // namespace

void forEachArithmeticName(const ShellNode &expression,
                           function_ref<void(StringRef, Range, bool)> visit) {
  for (const ShellNode &part : expression.children())
    if (part.is(ShellKind::Text))
      forEachArithmeticName(part, visit);
  if (const ShellNode &part = expression;
      part.is(ShellKind::Text) && part.quoting != Quotes::AnsiC) {
    for (size_t at = 0; at < part.text.size();) {
      StringRef token = part.text.substr(at).take_while(
          [](char c) { return llvm::isAlnum(c) || c == '_' || c == '#'; });
      StringRef before = part.text.take_front(at);
      StringRef after = part.text.substr(at + token.size());
      if (shellNameSize(token) > 0) {
        after = after.ltrim(' ');
        bool steps = startsWith(after, "++") || startsWith(after, "--") || endsWith(before, "++") ||
                     endsWith(before, "--");
        after = after.take_front(3).ltrim("+-*/%|&^");
        size_t begin = part.range.begin + at;
        visit(token, {begin, begin + token.size()},
              steps || (startsWith(after, "=") && !startsWith(after, "==")));
      }
      at += std::max<size_t>(token.size(), 1);
    }
  }
}

void noteVariables(const ShellScript &script, const ShellNode &node, CommandFacts &facts) {
  if (node.is(ShellKind::Parameter)) {
    bool hasDefault = node.expansion == Expansion::Default ||
                      node.expansion == Expansion::Indirect || isTestedForEmptiness(script, node);
    VariableUse::Kind read =
        hasDefault ? VariableUse::Kind::ReadWithDefault : VariableUse::Kind::Read;
    note(facts, node.expansion == Expansion::Assign ? VariableUse::Kind::Set : read, node.text,
         node.range);
  } else if (node.is(ShellKind::For) && node.first->is(ShellKind::Word)) {
    note(facts, VariableUse::Kind::Set, node.first->text, node.first->range);
  } else if (node.is(ShellKind::Redirect) && script.text[node.range.begin] == '{') {
    note(facts, VariableUse::Kind::Set, script.written(node).drop_front(), node.range);
  } else if (node.is(ShellKind::Arithmetic) && startsWith(script.written(node).ltrim('$'), "((")) {
    // A name in a subscript may be a key, and no variable.
    forEachArithmeticName(node, [&](StringRef name, Range range, bool isSet) {
      note(facts, isSet ? VariableUse::Kind::Set : VariableUse::Kind::Read, name, range);
    });
  }
}

SmallVector<Argument, 4> namedVariables(const ShellCalls &calls) {
  StringRef program = calls.program();
  Arguments arguments = calls.arguments();
  SmallVector<Argument, 4> names;
  auto take = [&](const Argument *name) { names.push_back(*name); };
  if (program == "read")
    names.append(operandsOf({.with = "-a", .takes = "-d -i -n -N -p -t -u"}, arguments, take));
  else if (program == "mapfile" || program == "readarray")
    names = operandsOf({.takes = "-d -n -O -s -u -C -c"}, arguments);
  else if (program == "printf")
    (void)skipFlags({.with = "-v"}, arguments, take);
  else if (program == "getopts" && arguments.size() > 1)
    take(&arguments[1]);
  else if (program == "unset" || program == "let" || declaresVariables(program))
    names = operandsOf(Form{}, arguments);
  return names;
}

void noteVariables(const ShellCalls &calls, CommandFacts &facts) {
  // Before a program, an assignment is for that program alone.
  if (calls.empty())
    for (const ShellNode &child : calls.command.children())
      if (child.is(ShellKind::Assignment))
        note(facts, VariableUse::Kind::Set, child.text, child.range);
  StringRef program = calls.program();
  bool isLast = endsScript(calls.command);
  for (const Argument &name : namedVariables(calls))
    if (program != "unset")
      note(facts,
           program == "export" && isLast ? VariableUse::Kind::FinalExport : VariableUse::Kind::Set,
           name.text, name.word->range);
  StringRef subcommand = calls.arguments().empty() ? "" : calls.arguments().front().text;
  bool sources = program == "source" || program == "." ||
                 (program == "nvm" && subcommand == "use") ||
                 (program == "conda" && subcommand == "activate");
  facts.setsUnknownVariables = facts.setsUnknownVariables || sources || program == "eval" ||
                               (program == "export" && startsWith(subcommand, "$"));
  if (program == "cd" && isLast && calls.command.parent == calls.script.root().first)
    facts.onlyChangesDirectory = true;
  if (sources && isLast)
    facts.finalSource = calls.command.range;
}

} // namespace dialc
