#include "Commands/Shell/Lint/Paths.h"

#include "Basic/Scan.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace dialc {
namespace {

using Use = PathUse::Kind;

constexpr size_t maxPathSize = 256;

/// The path with no `.` or `..`, and no doubled or final slash. Most paths have none to remove.
std::string withoutDots(std::string path) {
  if (path.front() != '.' && path.back() != '/' && path.find("/.") == npos &&
      path.find("//") == npos)
    return path;
  llvm::SmallString<128> plain(path);
  llvm::sys::path::remove_dots(plain, true);
  return plain.str().str();
}

bool isPathForm(const Form &form) {
  return form.kind >= FormKind::Deletes && form.kind <= FormKind::Outputs;
}

/// The call's `alters` or `needs` form. A flag before the subcommand may name another folder.
const Form *findImpliedPath(const ShellCall &call) {
  if (call.arguments.empty() || call.arguments.front().isFlag())
    return nullptr;
  const Form *form = call.find(FormKind::Alters);
  return form ? form : call.find(FormKind::Needs);
}

class PathFinder {
public:
  explicit PathFinder(const ShellScript &script) : script(script) {}

  std::vector<PathUse> find() {
    forEachNode(script.root(), [&](const ShellNode &node) {
      if (node.is(ShellKind::Simple))
        visit(ShellCalls(script, node));
      else if (writesFile(script, node))
        add(endsWith(node.text, ">>") ? Use::Appends : Use::Writes, target(node));
      else if (node.is(ShellKind::Redirect) && node.text == "<")
        add(Use::Names, target(node));
    });
    return std::move(uses);
  }

private:
  Argument target(const ShellNode &redirect) const {
    return {script.unquoted(*redirect.first), redirect.first};
  }

  /// Nothing if the path is not known.
  std::optional<std::string> resolve(const Argument &argument) const {
    StringRef text = argument.text;
    bool isAbsolute = startsWith(text, "/") || startsWith(text, "~");
    if (!isLiteral(*argument.word) || text.empty() || text.front() == '-' ||
        (text.contains(':') && text.contains("://")) || startsWith(text, "/dev/") ||
        (!isAbsolute && !folder))
      return std::nullopt;
    std::string path =
        withoutDots(isAbsolute || folder->empty() ? text.str() : *folder + '/' + text.str());
    return path.size() > maxPathSize ? std::nullopt : std::optional(std::move(path));
  }

  void add(Use kind, Argument argument) {
    // `logs/*` is all of the folder; and to delete `logs/*.txt` is most likely to empty it.
    if (size_t glob = argument.text.contains('*') ? argument.text.find("/*") : npos;
        glob != npos && (kind == Use::Deletes || endsWith(argument.text, "/*")))
      argument.text = argument.text.take_front(glob);
    if (std::optional<std::string> path = resolve(argument); path && !path->empty())
      uses.push_back({kind, std::move(*path), argument.word->range});
  }

  void visit(const ShellCalls &calls) {
    const ShellCall *call = calls.empty() ? nullptr : calls.end() - 1;
    if (!call || call->isRemote || call->program == "echo" || call->program == "printf")
      return;
    if (call->isOperand || call->name.text.contains('/'))
      add(Use::Names, call->name);
    if (const Form *form = findImpliedPath(*call))
      add(form->kind == FormKind::Alters ? Use::Writes : Use::Names, {form->path, call->name.word});
    for (const Form &form : call->forms)
      if (isPathForm(form) && addChanges(form, *call))
        return;
    for (const Argument &argument : call->arguments)
      add(Use::Names,
          {argument.isFlag() ? argument.text.split('=').second : argument.text, argument.word});
    // `tar czf ARCHIVE …`
    StringRef mode = call->arguments.size() > 1 ? call->arguments[0].text : "";
    if (call->program == "tar" && !startsWith(mode, "--") && mode.contains('c') &&
        endsWith(mode, "f"))
      add(Use::Writes, call->arguments[1]);
    if (call->program == "cd" || call->program == "pushd" || call->program == "popd")
      folder = call->arguments.size() == 1 && !calls.command.enclosing(ShellKind::Function)
                   ? resolve(call->arguments[0])
                   : std::nullopt;
  }

  /// False if the form does not apply.
  bool addChanges(const Form &form, const ShellCall &call) {
    if (form.kind == FormKind::Outputs) {
      for (const Argument &operand : operandsOf(
               form, call.arguments, [&](const Argument *value) { add(Use::Writes, *value); }))
        add(Use::Names, operand);
      return true;
    }
    if (!matchesForm(form, call.arguments))
      return false;
    SmallVector<Argument, 4> operands = operandsOf({.takes = form.takes}, call.arguments);
    for (const Argument &operand :
         llvm::drop_begin(operands, form.kind == FormKind::Edits && !operands.empty()))
      add(useOf(form, call, operand, &operand == &operands.back()), operand);
    return true;
  }

  static Use useOf(const Form &form, const ShellCall &call, const Argument &operand, bool isLast) {
    switch (form.kind) {
    case FormKind::Deletes:
      return Use::Deletes;
    case FormKind::Makes:
      return Use::MakesFolder;
    case FormKind::Moves:
    case FormKind::Copies:
      if (!isLast)
        return form.kind == FormKind::Moves ? Use::Deletes : Use::Names;
      // A target with no extension may be a folder, which others can fill at the same time.
      return llvm::sys::path::has_extension(operand.text) ? Use::Writes : Use::Appends;
    default:
      return call.program == "touch" || matchesForm({.with = "-a --append"}, call.arguments)
                 ? Use::Appends
                 : Use::Writes;
    }
  }

  const ShellScript &script;
  /// Where the last `cd` led; nothing if that is not known.
  std::optional<std::string> folder = "";
  std::vector<PathUse> uses;
};

} // namespace

std::vector<PathUse> findPaths(StringRef text, ArrayRef<Slot> slots) {
  ShellScript script(text, slots);
  return script.fault ? std::vector<PathUse>() : PathFinder(script).find();
}

std::vector<PathUse> findQuotedPaths(StringRef text) {
  std::vector<PathUse> uses;
  for (size_t at = 0; (at = findAnyOf<'\'', '"'>(text, at)) < text.size(); ++at) {
    StringRef content = text.substr(at + 1, maxPathSize);
    content = content.take_front(content.find_first_of("'\" \n(){},"));
    size_t end = at + 1 + content.size();
    if (end == text.size() || text[end] != text[at] || content.find_first_of("./") == npos)
      continue;
    uses.push_back({Use::Names, withoutDots(content.str()), {at, end + 1}});
  }
  return uses;
}

bool writesFile(const ShellScript &script, const ShellNode &node) {
  return node.is(ShellKind::Redirect) && node.text.contains('>') && node.text != ">&" &&
         !startsWith(script.unquoted(*node.first), "/dev/");
}

bool changesFiles(const ShellCalls &calls) {
  return llvm::any_of(calls, [](const ShellCall &call) {
    return call.program == "tar" || call.find(FormKind::Alters) ||
           llvm::any_of(call.forms, isPathForm);
  });
}

} // namespace dialc
