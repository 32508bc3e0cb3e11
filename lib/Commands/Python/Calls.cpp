#include "Commands/Python/Calls.h"

#include "Basic/Text.h"
#include "Commands/Destructive.h"
#include "Commands/Http/GraphQl.h"
#include "Commands/Python/Rendering.h"
#include "Commands/Shell/Parse/Tree.h"
#include "Commands/Slots.h"

#include "llvm/ADT/StringSwitch.h"

#include <set>

namespace dialc {
namespace {

using Kind = PythonToken::Kind;
using Quoting = PythonValue::Quoting;

/// What a function makes of its first argument; with Words, of all of them.
enum class Callee : uint8_t { Other, Python, Shell, Program, Words, Sql, Document };

Callee classify(StringRef owner, StringRef name) {
  auto of = [&](StringRef module, Callee callee, Callee otherwise = Callee::Other) {
    return owner.empty() || owner == module ? callee : otherwise;
  };
  return llvm::StringSwitch<Callee>(name)
      .Cases("exec", "compile", "__import__", of("builtins", Callee::Python))
      .Case("eval", of("builtins", Callee::Python, Callee::Document))
      .Cases("import_module", "run_module", "run_path", "timeit", Callee::Python)
      .Cases("system", "popen", of("os", Callee::Shell))
      .Cases("getoutput", "getstatusoutput", "create_subprocess_shell", "exec_command",
             Callee::Shell)
      .Cases("run", "call", owner == "sp" ? Callee::Program : of("subprocess", Callee::Program))
      .Cases("check_call", "check_output", "Popen", Callee::Program)
      .Cases("create_subprocess_exec", "execv", "execvp", "execl", "execlp", Callee::Words)
      .Cases("execute", "executemany", "executescript", "read_sql", "read_sql_query", Callee::Sql)
      .Cases("loads", "literal_eval", "safe_load", "gql", "query", "sql", Callee::Document)
      .Default(Callee::Other);
}

/// The string starts as a JSON object or list of strings does, or as a GraphQL operation.
bool startsDocument(const PythonToken &string) {
  StringRef text = string.content.ltrim();
  // In an f-string one brace opens a field.
  if (string.hasFields() && startsWith(text, "{") && !text.consume_front("{{"))
    return false;
  StringRef rest = text.ltrim("{[ \t\r\n\\");
  bool isBracketed = startsWith(string.content.ltrim(), "{") || startsWith(text, "[");
  return (isBracketed && startsWith(rest, "\"") &&
          (rest.contains("\":") || endsWith(text.rtrim(), "]"))) ||
         isGraphQl(string.hasFields() ? replaceAll(string.content, "{{", "{")
                                      : string.content.str());
}

class CallChecker {
public:
  CallChecker(const PythonSource &source, CommandFacts &facts)
      : source(source), facts(facts),
        hasValues(!source.slots.empty() || source.text.contains("DIAL")) {}

  void run() {
    for (size_t index = 0, documentEnd = 0; index < source.tokens.size(); ++index) {
      const PythonToken &token = source[index];
      if (token.kind == Kind::Name)
        visitName(index);
      else if (hasValues && index >= documentEnd && token.kind == Kind::String &&
               startsDocument(token))
        documentEnd = checkDocument(index);
    }
    if (hasValues)
      facts.valueFiles = flow().valueFiles();
  }

private:
  /// Most steps have no value and run no command, and so need no flow.
  const PythonFlow &flow() { return computedFlow ? *computedFlow : computedFlow.emplace(source); }

  StringRef originalName(size_t index) const {
    auto found = aliases.find(source[index].text);
    return found == aliases.end() ? source[index].text : source[found->second].text;
  }

  Callee calleeAt(size_t index) const {
    if (source[index - 1].is("."))
      return classify(originalName(index - 2), source[index].text);
    return ownFunctions.count(source[index].text) ? Callee::Other
                                                  : classify("", originalName(index));
  }

  void visitName(size_t index) {
    const PythonToken &next = source[index + 1];
    if (source[index - 1].is("def")) {
      ownFunctions.insert(source[index].text);
    } else if (next.is("as")) {
      aliases[source[index + 2].text] = index;
    } else if (next.is("(")) {
      if (!facts.destructive && isListed(FormKind::Python, originalName(index)))
        facts.destructive = source.rangeOf(index);
      checkCall(index, source.inside(index + 1));
    } else if (hasValues && calleeAt(index) != Callee::Other) {
      // The function is handed on, as in `map(os.system, lines)`, or is given another name.
      size_t start = source.startOfOperand(index);
      if (next.is(",") && (source[start - 1].is("(") || source[start - 2].is("target")) &&
          flow().assignmentsTo(source[index].text).empty())
        checkCall(index, {index + 2, source.find({index + 2, source.tokens.size()}, {})});
      else if (source.endsStatement(index + 1) && source[start - 1].is("="))
        aliases[source[start - 2].text] = index;
    }
  }

  void report(const PythonValue &value, StringRef role, StringRef help) {
    if (reported.insert(value.origin.begin).second)
      facts.unsafeSlots.push_back(
          {value.origin,
           (source.text.slice(value.origin.begin, value.origin.end) + " would be " + role).str(),
           help.str()});
  }

  void checkCall(size_t name, TokenSpan arguments) {
    Callee callee = calleeAt(name);
    if (callee == Callee::Other || (callee == Callee::Document && !hasValues))
      return;
    TokenSpan first{arguments.begin, source.find(arguments, {","})};
    first.begin += first.size() > 2 && source[first.begin + 1].is("=") ? 2 : 0;
    if (TokenSpan shell = source.keywordArgument(arguments, "shell");
        callee == Callee::Program && shell.size() > 0 && !source[shell.begin].is("False"))
      callee = Callee::Shell;
    if (callee == Callee::Python) {
      if (std::optional<PythonValue> value =
              flow().valueIn(source[name].is("run_path") ? TokenSpan{name, arguments.end} : first))
        report(*value, "Python code", "write the code out, and use the value as data in it");
    } else if (callee == Callee::Sql) {
      checkSql(first);
    } else if (callee == Callee::Document) {
      for (const Rendering &text : render(source, flow(), first, RenderAs::Text))
        if (trimBlanks(text.text).size() > (text.slots.empty() ? 0 : text.slots[0].range.size()))
          for (const PythonValue &value : text.values)
            reportInDocument(value);
    } else {
      checkCommand(name, callee, first, arguments);
    }
  }

  void reportInDocument(const PythonValue &value) {
    if (value.quoting != Quoting::Json)
      report(value, "syntax of the JSON or the query that it stands in",
             R"(build a dict, as in json.dumps({"name": VALUE}); give a query its values as )"
             "variables or parameters");
  }

  /// Gives the end of the expression that starts with the string.
  size_t checkDocument(size_t string) {
    size_t end = source.find({string, source.tokens.size()},
                             {",", ":", "for", "if", "else", "and", "or", "in", "==", "!="});
    if (std::optional<PythonValue> value = flow().valueIn({string, end}))
      reportInDocument(*value);
    return end;
  }

  void checkSql(TokenSpan query) {
    if (std::optional<PythonValue> value = flow().valueIn(query))
      report(*value, "SQL code", R"(pass it as a parameter: execute("… WHERE name = ?", [VALUE]))");
    // What is unknown may be a WHERE.
    for (const Rendering &sql : render(source, flow(), query, RenderAs::Text))
      if (!facts.destructive && sql.isLiteral && findDestructiveSql(statementsOf(sql.text)))
        facts.destructive = source.rangeOf(query.begin);
  }

  /// Sets each variable that the command reads, if the step gives the command a value in one.
  Rendering environmentOf(const Rendering &command, TokenSpan arguments) {
    std::optional<PythonValue> value = flow().valueIn(source.keywordArgument(arguments, "env"));
    value = value ? value : flow().exportedValue();
    Rendering line;
    for (StringRef rest = command.text; value && !(rest = rest.split('$').second).empty();) {
      rest.consume_front("{");
      if (StringRef name = rest.take_front(shellNameSize(rest));
          !name.empty() && name != "unknown") {
        line.text += "export " + name.str() + "=";
        line.appendValue(*value);
        line.text += "; ";
      }
    }
    return line;
  }

  void checkCommand(size_t name, Callee callee, TokenSpan first, TokenSpan arguments) {
    RenderAs form = callee == Callee::Shell ? RenderAs::Text : RenderAs::Words;
    std::vector<Rendering> commands = render(source, flow(), first, form);
    if (callee == Callee::Words) {
      // `os.execv` and its like take the program, and then its name once more.
      if (startsWith(source[name].text, "exec"))
        commands.front().text += "; ";
      for (TokenSpan word : llvm::drop_begin(source.split(arguments, ","), first.size() > 0))
        if (!source[word.begin + 1].is("="))
          commands.front().append(render(source, flow(), word, form).front());
    }
    std::optional<PythonValue> input =
        source.keywordArgument(arguments, "stdin").size() > 0
            ? flow().writtenValue()
            : flow().valueIn(source.keywordArgument(arguments, "input"));
    for (const Rendering &command : commands) {
      Rendering line = environmentOf(command, arguments);
      line.append(command);
      if (input) {
        line.text += " <<< ";
        line.appendValue(*input);
      }
      for (auto [slot, value] : llvm::zip(command.slots, command.values))
        if (callee == Callee::Shell &&
            (value.quoting != Quoting::Shell ||
             endsInQuotes(StringRef(command.text).take_front(slot.range.begin))))
          report(value, "shell code", commandHelp);
      if (first.size() > 0)
        checkShellLine(line, Range(source.rangeOf(name).begin, source.rangeOf(first.end - 1).end));
    }
  }

  void checkShellLine(const Rendering &line, Range call) {
    CommandFacts inner = inspectCommand(Env::Shell, line.text, line.slots);
    for (const Finding &finding : inner.unsafeSlots) {
      ArrayRef<Slot> slots = slotsWithin(line.slots, finding.range);
      if (slots.empty() && line.values.empty())
        facts.unsafeSlots.push_back({call, finding.message, commandHelp.str()});
      else
        report(line.values[slots.empty() ? 0 : slots.data() - line.slots.data()],
               "a program's name or its code", commandHelp);
    }
    if (!facts.destructive && inner.destructive)
      facts.destructive = call;
    for (const PathUse &use : inner.paths)
      if (use.kind == PathUse::Kind::Runs)
        facts.paths.push_back({use.kind, use.path, call});
  }

  static constexpr StringRef commandHelp = R"(pass it as an argument of its own, with no shell: )"
                                           R"(subprocess.run(["program", VALUE], check=True))";

  const PythonSource &source;
  CommandFacts &facts;
  bool hasValues;
  std::optional<PythonFlow> computedFlow;
  /// The token that each name stands for, after `import … as name` or `name = os.system`.
  llvm::StringMap<size_t> aliases;
  llvm::StringSet<> ownFunctions;
  std::set<size_t> reported;
};

} // namespace

void checkPythonCalls(const PythonSource &source, CommandFacts &facts) {
  CallChecker(source, facts).run();
}

} // namespace dialc
