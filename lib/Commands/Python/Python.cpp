#include "Commands/Python/Python.h"

#include "Basic/Text.h"
#include "Commands/Destructive.h"
#include "Commands/Python/Names.h"
#include "Commands/Slots.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;

/// What a function makes of its first argument.
enum class Callee : uint8_t { Other, Python, Shell, Program, Sql, Quoting };

Callee classify(StringRef owner, StringRef name) {
  auto of = [&](StringRef module, Callee callee) {
    return owner.empty() || owner == module ? callee : Callee::Other;
  };
  return llvm::StringSwitch<Callee>(name)
      .Cases("eval", "exec", "compile", "__import__", of("builtins", Callee::Python))
      .Case("import_module", Callee::Python)
      .Cases("system", "popen", of("os", Callee::Shell))
      .Cases("getoutput", "getstatusoutput", "create_subprocess_shell", Callee::Shell)
      .Cases("run", "call", owner == "sp" ? Callee::Program : of("subprocess", Callee::Program))
      .Cases("check_call", "check_output", "Popen", Callee::Program)
      .Cases("execute", "executemany", "executescript", "read_sql", "read_sql_query", Callee::Sql)
      .Cases("quote", "int", "float", "len", Callee::Quoting)
      .Default(Callee::Other);
}

/// Indices of tokens. The end is exclusive.
struct Span {
  size_t begin = 0, end = 0;
};

/// The shell command that a call would run, as far as its text shows.
struct ShellLine {
  std::string text;
  std::vector<Slot> slots;
  /// The Python slot that each of `slots` stands for.
  std::vector<const Slot *> origins;
};

class Inspector {
public:
  Inspector(StringRef text, ArrayRef<Slot> slots)
      : text(text), slots(slots), source(lexPython(text, slots)), reported(slots.size()) {}

  CommandFacts run() {
    for (size_t index = 0; index < source.tokens.size(); ++index) {
      const PythonToken &each = source.tokens[index];
      if (each.kind == Kind::Slot)
        checkBare(index);
      else if (each.kind == Kind::Name && token(index + 1).is("(") && !token(index - 1).is("def"))
        checkCall(index);
      else if (each.kind == Kind::Name && token(index + 1).is("=") && endsStatement(index - 1) &&
               !slots.empty())
        noteAssignment(index);
    }
    facts.readsUndefinedNames = !findPythonNames(text, source).undefined.empty();
    return std::move(facts);
  }

private:
  const PythonToken &token(size_t index) const {
    static constexpr PythonToken outside{Kind::LineEnd};
    return index < source.tokens.size() ? source.tokens[index] : outside;
  }
  bool endsStatement(size_t index) const { return token(index).kind == Kind::LineEnd; }
  /// The index after the token, or after the brackets that it opens.
  size_t after(size_t index) const { return std::max(index, token(index).closer) + 1; }
  ArrayRef<Slot> slotsOf(size_t index) const {
    return slotsWithin(slots, rangeIn(text, token(index).text));
  }
  Callee calleeAt(size_t index) const {
    return token(index).kind == Kind::Name && token(index + 1).is("(")
               ? classify(token(index - 1).is(".") ? token(index - 2).text : "", token(index).text)
               : Callee::Other;
  }

  void report(const Slot &slot, StringRef role, StringRef help) {
    if (reported[&slot - slots.data()])
      return;
    reported[&slot - slots.data()] = true;
    facts.unsafeSlots.push_back(
        {slot.range, (text.slice(slot.range.begin, slot.range.end) + " would be " + role).str(),
         help.str()});
  }

  void checkBare(size_t index) {
    const PythonToken &before = token(index - 1), &own = token(index), &next = token(index + 1);
    auto isWord = [](const PythonToken &each) {
      return each.kind == Kind::Name || each.kind == Kind::Slot;
    };
    if ((isWord(before) && before.text.end() == own.text.begin()) ||
        (isWord(next) && next.text.begin() == own.text.end()) || before.is(".") ||
        before.is("import") || before.is("def") || before.is("class") || next.is("import") ||
        next.is("(") || (endsStatement(index - 1) && (endsStatement(index + 1) || next.is("="))))
      report(slotsOf(index).front(), "Python code",
             "write the code out; a reference can stand for a value, or inside a string");
  }

  /// Calls `visit` with each slot that the token holds, or that the variables it names were given.
  void forEachValue(size_t index, function_ref<void(const Slot &)> visit) const {
    auto visitVariable = [&](StringRef name) {
      if (const Slot *slot = variables.lookup(name))
        visit(*slot);
    };
    llvm::for_each(slotsOf(index), visit);
    if (token(index).kind == Kind::Name && !token(index - 1).is("."))
      visitVariable(token(index).text);
    for (Range field : fieldsOf(index))
      visitVariable(variableIn(field));
  }

  ArrayRef<Range> fieldsOf(size_t index) const {
    Range own = rangeIn(text, token(index).text);
    auto firstFrom = [&](size_t offset) {
      return std::partition_point(source.fields.data(), source.fields.data() + source.fields.size(),
                                  [&](Range field) { return field.begin < offset; });
    };
    return {firstFrom(own.begin), firstFrom(own.end)};
  }

  StringRef variableIn(Range field) const {
    return text.slice(field.begin + 1, field.end)
        .take_until([](char c) { return StringRef("}:!.").contains(c); })
        .trim();
  }

  /// Follows `name = "…{{value}}…"`, but not what a function makes of a value.
  void noteAssignment(size_t name) {
    const Slot *found = nullptr;
    for (size_t index = name + 2; !endsStatement(index);
         index = token(index).is("(") && token(index - 1).is("=") ? index + 1 : after(index))
      forEachValue(index, [&](const Slot &slot) { found = slot.isNumber ? found : &slot; });
    variables[token(name).text] = found;
  }

  void checkCall(size_t index) {
    if (!facts.destructive && isListed(FormKind::Python, token(index).text))
      facts.destructive = rangeIn(text, token(index).text);
    if (!facts.interactive && token(index).is("input") && !token(index - 1).is("."))
      facts.interactive = {rangeIn(text, token(index).text),
                           "'input' waits for a person, and a step has no terminal",
                           "ask with a <dial-ask id=\"ID\">, and use {{ID}} here"};
    Callee callee = calleeAt(index);
    // A call within a checked argument was checked with it; once is enough, and stays linear.
    if (callee == Callee::Other || callee == Callee::Quoting || index < checkedUpTo)
      return;
    size_t closer = token(index + 1).closer;
    Span first{index + 2, index + 2};
    first.begin += token(first.begin + 1).is("=") ? 2 : 0;
    while (first.end < closer && !token(first.end).is(","))
      first.end = std::min(after(first.end), closer);
    checkedUpTo = first.end;
    for (size_t at = first.end; callee == Callee::Program && at < closer; at = after(at))
      if (token(at).is("shell") && token(at + 1).is("=") && !token(at + 2).is("False"))
        callee = Callee::Shell;

    if (callee == Callee::Python)
      reportAll(first, "Python code", "write the code out, and use the value as data in it");
    else if (callee == Callee::Sql)
      checkSql(first);
    else
      checkCommand(index, first, callee == Callee::Shell);
  }

  void reportAll(Span span, StringRef role, StringRef help) {
    for (size_t index = span.begin; index < span.end; ++index) {
      if (calleeAt(index) == Callee::Quoting)
        index = token(index + 1).closer;
      else
        forEachValue(index, [&](const Slot &slot) {
          if (!slot.isNumber)
            report(slot, role, help);
        });
    }
  }

  void checkSql(Span argument) {
    reportAll(argument, "SQL code",
              R"(pass it as a parameter: execute("… WHERE name = ?", [VALUE]))");
    // What is added to the strings may be a WHERE, so they count only if they are all of it.
    ShellLine line;
    for (size_t index = argument.begin; index < argument.end; ++index) {
      if (token(index).kind != Kind::String)
        return;
      appendString(index, false, line);
    }
    if (!facts.destructive && findDestructiveSql(statementsOf(line.text)))
      facts.destructive = rangeIn(text, token(argument.begin).text);
  }

  void checkCommand(size_t call, Span argument, bool usesShell) {
    constexpr StringRef help = R"(pass it as an argument of its own, with no shell: )"
                               R"(subprocess.run(["program", VALUE], check=True))";
    if (usesShell)
      reportAll(argument, "shell code", help);
    ShellLine line;
    bool isList = token(argument.begin).is("[") || token(argument.begin).is("(");
    if (isList && !usesShell)
      appendWords({argument.begin + 1, token(argument.begin).closer}, line);
    else
      appendText(argument, false, line);
    CommandFacts inner = inspectCommand(Env::Shell, line.text, line.slots);
    for (const Finding &finding : inner.unsafeSlots)
      for (const Slot &slot : slotsWithin(line.slots, finding.range))
        report(*line.origins[&slot - line.slots.data()], "a program's name or its code", help);
    if (!facts.destructive && inner.destructive)
      facts.destructive = Range(rangeIn(text, token(call).text).begin,
                                rangeIn(text, source.tokens[argument.end - 1].text).end);
  }

  void appendWords(Span list, ShellLine &line) const {
    for (Span word{list.begin, list.begin}; word.begin < list.end; word.begin = ++word.end) {
      while (word.end < list.end && !token(word.end).is(","))
        word.end = std::min(after(word.end), list.end);
      line.text += '\'';
      appendText(word, true, line);
      line.text += "' ";
    }
  }

  /// Appends the strings that the expression joins, with a variable for whatever else it holds.
  void appendText(Span span, bool inQuotes, ShellLine &line) const {
    for (size_t index = span.begin; index < span.end;
         index = token(index).is("(") && index == span.begin ? index + 1 : after(index)) {
      const PythonToken &each = token(index);
      if (each.kind == Kind::String)
        appendString(index, inQuotes, line);
      else if (each.kind == Kind::Slot)
        appendValue(slotsOf(index).data(), inQuotes, line);
      else if (each.is("sys") && token(index + 2).is("executable"))
        line.text += "python3";
      else if (each.kind == Kind::Name && !token(index - 1).is("."))
        appendValue(variables.lookup(each.text), inQuotes, line);
    }
  }

  void appendValue(const Slot *origin, bool inQuotes, ShellLine &line) const {
    if (!origin) {
      line.text += inQuotes ? "'\"${value}\"'" : "${value}";
      return;
    }
    size_t begin = line.text.size();
    line.text += "{{value}}";
    line.slots.push_back({{begin, line.text.size()}, origin->isNumber});
    line.origins.push_back(origin);
  }

  void appendString(size_t index, bool inQuotes, ShellLine &line) const {
    const PythonToken &string = token(index);
    ArrayRef<Slot> inside = slotsOf(index);
    ArrayRef<Range> fields = fieldsOf(index);
    Range content = rangeIn(text, string.content);
    for (size_t at = content.begin; at < content.end;) {
      inside = inside.drop_while([&](const Slot &slot) { return slot.range.begin < at; });
      fields = fields.drop_while([&](Range field) { return field.begin < at; });
      if (!inside.empty() && inside.front().range.begin == at) {
        appendValue(inside.data(), inQuotes, line);
        at = inside.front().range.end;
      } else if (!fields.empty() && fields.front().begin == at) {
        appendValue(variables.lookup(variableIn(fields.front())), inQuotes, line);
        at = fields.front().end;
      } else {
        bool isEscape = text[at] == '\\' && !string.hasPrefix('r') && at + 1 < content.end &&
                        StringRef("\\'\"n").contains(text[at + 1]);
        at += isEscape ? 2 : 1;
        char byte = isEscape && text[at - 1] == 'n' ? '\n' : text[at - 1];
        line.text += inQuotes && byte == '\'' ? StringRef("'\\''") : StringRef(&byte, 1);
      }
    }
  }

  StringRef text;
  ArrayRef<Slot> slots;
  PythonSource source;
  std::vector<bool> reported;
  /// A slot whose value each variable holds.
  llvm::StringMap<const Slot *> variables;
  size_t checkedUpTo = 0;
  CommandFacts facts;
};

} // namespace

CommandFacts inspectPython(StringRef text, ArrayRef<Slot> slots) {
  if (startsWith(text, "```"))
    return {{{{0, 3}, "a Markdown fence is no Python", "remove the fence's two lines"}}};
  return Inspector(text, slots).run();
}

} // namespace dialc
