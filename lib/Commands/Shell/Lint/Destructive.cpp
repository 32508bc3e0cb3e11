#include "Commands/Shell/Lint/Destructive.h"

#include "Commands/Destructive.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// How far the search follows code within code.
constexpr size_t maxCodeDepth = 4;
constexpr size_t maxPythonBytes = size_t{16} << 10;

bool isRebuiltName(StringRef name) {
  return llvm::any_of(formsOfKind(FormKind::Rebuilt),
                      [&](const Form &form) { return matchesPattern(form.name, name); });
}

bool isDisposable(const Argument &path, ArrayRef<StringRef> scratchVariables) {
  if (path.text.contains(".."))
    return false;
  if (const ShellNode *part = path.word->first; part && part->is(ShellKind::Parameter))
    return part->expansion != Expansion::Edit && llvm::is_contained(scratchVariables, part->text);
  if (!isLiteral(*path.word) || startsWith(path.text, "/") || startsWith(path.text, "~"))
    return false;
  return llvm::any_of(llvm::split(path.text, '/'), isRebuiltName);
}

bool isDevice(StringRef path) {
  return startsWith(path, "/dev/") && path != "/dev/null" &&
         llvm::none_of(formsOfKind(FormKind::Stream),
                       [&](const Form &form) { return matchesPattern(form.name, path); });
}

/// `$disk` or `{{disk}}1`; but not `$dir/swap` or `$name.img`.
bool mayBeDevice(StringRef path, ArrayRef<StringRef> scratchVariables) {
  if (path.empty() || !StringRef("${`").contains(path.front()))
    return isDevice(path);
  return path.substr(path.find_last_of("})`") + 1).find_first_of("./") == npos &&
         !llvm::is_contained(scratchVariables, path.trim("${}"));
}

bool hasGlob(const Argument &argument) {
  return llvm::any_of(argument.word->children(), [](const ShellNode &part) {
    return part.is(ShellKind::Text) && part.quoting == Quotes::None &&
           part.text.find_first_of("*?[(") != npos;
  });
}

/// Whether `find` looks only for what a build makes again, or only within that.
bool findsDisposable(const ShellCall &find, ArrayRef<StringRef> scratchVariables) {
  Arguments roots = find.arguments.take_until([](const Argument &word) { return word.isFlag(); });
  if (!roots.empty() && llvm::all_of(roots, [&](const Argument &root) {
        return isDisposable(root, scratchVariables);
      }))
    return true;
  bool hasName = false;
  for (auto [test, value] :
       llvm::zip(find.arguments, llvm::drop_begin(find.arguments, !find.arguments.empty()))) {
    if (test.text == "!" || test.text == "-not" || test.text == "-prune" ||
        (test.text == "-name" && !isRebuiltName(value.text)))
      return false;
    hasName = hasName || test.text == "-name";
  }
  return hasName && llvm::none_of(roots, [](const Argument &root) {
           return startsWith(root.text, "/") || startsWith(root.text, "~") ||
                  !isLiteral(*root.word);
         });
}

/// The first command of the substitution that starts the word, or null.
const ShellNode *substitutedCommand(const ShellNode &word) {
  const ShellNode *part = word.first;
  return part && part->is(ShellKind::Substitution) && part->first->is(ShellKind::List) &&
                 part->first->first
             ? part->first->first->first
             : nullptr;
}

class Search {
public:
  Search(const ShellCalls &calls, ArrayRef<StringRef> scratchVariables, size_t depth)
      : calls(calls), scratchVariables(scratchVariables), depth(depth) {}

  bool finds(const ShellCall &call) const {
    if (call.forms.empty())
      return false;
    if (std::optional<CalledCode> code = codeOf(call);
        code && (runsDownload(call, *code) || runsDestructive(*code)))
      return true;
    return (call.program == "rm" || call.program == "rimraf"
                ? removes(call)
                : call.find(FormKind::Shell) != nullptr) &&
           !isSpared(call);
  }

private:
  bool removes(const ShellCall &call) const {
    SmallVector<Argument, 4> paths = operandsOf(Form{}, call.arguments);
    if (call.getsPaths)
      return !getsDisposablePaths();
    return llvm::any_of(paths, [&, recurses = call.find(FormKind::Shell)](const Argument &path) {
      return recurses || hasGlob(path) ? !isDisposable(path, scratchVariables)
                                       : standsForMany(*path.word);
    });
  }

  /// `$(find …)`, or the variable of a loop over that or over a glob.
  bool standsForMany(const ShellNode &path) const {
    const ShellNode *part = path.first;
    if (!part || part != path.last || !part->is(ShellKind::Parameter))
      return listsFiles(path);
    const ShellNode *loop = path.enclosing(ShellKind::For);
    if (!loop || loop->first->text != part->text)
      return false;
    const ShellNode &item = *loop->first->next;
    // It is read again for each `rm` in the loop.
    constexpr size_t maxItemBytes = 512;
    if (item.range.size() > maxItemBytes)
      return false;
    Argument items{item.is(ShellKind::Word) ? item.text : "", &item};
    return hasGlob(items) ? !isDisposable(items, scratchVariables) : listsFiles(item);
  }

  bool listsFiles(const ShellNode &word) const {
    const ShellNode *command = substitutedCommand(word);
    if (!command)
      return false;
    ShellCalls source(calls.script, *command);
    return source.program() == "ls" ||
           (source.program() == "find" && !findsDisposable(*source.begin(), scratchVariables));
  }

  bool getsDisposablePaths() const {
    const ShellNode *pipeline = calls.command.parent;
    if (calls.program() != "find" && pipeline->first->next != &calls.command)
      return false;
    ShellCalls source(calls.script, calls.program() == "find" ? calls.command : *pipeline->first);
    return source.program() == "find" && findsDisposable(*source.begin(), scratchVariables);
  }

  bool isSpared(const ShellCall &call) const {
    if (call.program == "find")
      return findsDisposable(call, scratchVariables);
    if (call.program == "dd")
      return llvm::none_of(call.arguments, [&](const Argument &word) {
        return startsWith(word.text, "of=") && mayBeDevice(word.text.substr(3), scratchVariables);
      });
    if (call.program == "tee" || call.program == "cp")
      return llvm::none_of(call.arguments.take_back(call.program == "cp" ? 1 : npos),
                           [](const Argument &word) { return isDevice(word.text); });
    auto isHarmless = [](const Argument &argument) {
      return llvm::any_of(formsOfKind(FormKind::Harmless),
                          [&](const Form &form) { return form.name == argument.text; });
    };
    return llvm::any_of(
        call.arguments.take_until([](const Argument &word) { return word.text == "--"; }),
        isHarmless);
  }

  bool downloads(const ShellNode &command) const {
    return ShellCalls(calls.script, command).has(FormKind::Download);
  }

  /// `$(curl …)` or `<(curl …)`.
  bool isDownload(const ShellNode &word) const {
    const ShellNode *command = substitutedCommand(word);
    return command && downloads(*command);
  }

  bool runsDownload(const ShellCall &call, const CalledCode &code) const {
    if (code.language != CodeLanguage::Shell && code.language != CodeLanguage::Python)
      return false;
    bool found =
        llvm::any_of(code.words, [&](const Argument &word) { return isDownload(*word.word); });
    if (!call.arguments.empty() && startsWith(call.arguments[0].word->text, "<("))
      found = found || isDownload(*call.arguments[0].word);
    if (code.readsInput && !call.getsPaths)
      forEachEarlierStage(calls.command,
                          [&](const ShellNode &stage) { found = found || downloads(stage); });
    return found;
  }

  bool runsDestructive(const CalledCode &code) const {
    std::string joined;
    bool found = false;
    for (const Argument &word : code.words)
      if (code.isJoined)
        joined.append(word.text).push_back(' ');
      else
        found = found || destroys(code.language, word.text);
    if (code.readsInput)
      forEachInputWord(calls, [&](const ShellNode &word) {
        found = found || destroys(code.language, calls.script.unquoted(word));
      });
    return found || (!joined.empty() && destroys(code.language, joined));
  }

  bool destroys(CodeLanguage language, StringRef code) const {
    if (language == CodeLanguage::Sql)
      return findDestructiveSql(statementsOf(code)).has_value();
    if (language == CodeLanguage::Python)
      return code.size() <= maxPythonBytes && inspectCommand(Env::Python, code, {}).destructive;
    if (language != CodeLanguage::Shell || depth == maxCodeDepth)
      return false;
    ShellScript inner(code);
    bool found = false;
    if (!inner.fault)
      forEachNode(inner.root(), [&](const ShellNode &node) {
        found = found || overwritesDevice(inner, node) ||
                (node.is(ShellKind::Simple) &&
                 isDestructive(ShellCalls(inner, node), scratchVariables, depth + 1));
      });
    return found;
  }

  const ShellCalls &calls;
  ArrayRef<StringRef> scratchVariables;
  size_t depth;
};

} // namespace

bool isDestructive(const ShellCalls &calls, ArrayRef<StringRef> scratchVariables, size_t depth) {
  Search search(calls, scratchVariables, depth);
  return llvm::any_of(calls, [&](const ShellCall &call) { return search.finds(call); });
}

bool overwritesDevice(const ShellScript &script, const ShellNode &node) {
  return node.is(ShellKind::Redirect) && node.text.contains('>') &&
         isDevice(script.unquoted(*node.first));
}

} // namespace dialc
