#include "Commands/Shell/Lint/Paths.h"

#include "llvm/Support/Path.h"

namespace dialc {
namespace {

using Use = PathUse::Kind;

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

Use useOf(const Form &form, const ShellCall &call, const Argument &operand, bool isLast) {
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

} // namespace

std::optional<std::string> PathFinder::resolve(const Argument &argument) const {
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

void PathFinder::add(Use kind, Argument argument) {
  // `logs/*` is all of the folder; and to delete `logs/*.txt` is most likely to empty it.
  if (size_t glob = argument.text.contains('*') ? argument.text.find("/*") : npos;
      glob != npos && (kind == Use::Deletes || endsWith(argument.text, "/*")))
    argument.text = argument.text.take_front(glob);
  if (std::optional<std::string> path = resolve(argument); path && !path->empty())
    uses.push_back({kind, std::move(*path), argument.word->range});
}

void PathFinder::addCommand(const ShellCalls &calls) {
  const ShellCall *call = calls.empty() ? nullptr : calls.end() - 1;
  if (!call || call->isRemote || call->program == "echo" || call->program == "printf")
    return;
  if (call->isOperand || call->name.text.contains('/'))
    add(Use::Runs, call->name);
  if (std::optional<CalledCode> code = codeOf(*call)) {
    for (const Argument &file : code->files)
      add(Use::Runs, file);
    for (const ShellNode &child : calls.command.children())
      if (code->readsInput && child.is(ShellKind::Redirect) && child.text == "<")
        add(Use::Runs, {calls.script.unquoted(*child.first), child.first});
  }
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

bool PathFinder::addChanges(const Form &form, const ShellCall &call) {
  if (form.kind == FormKind::Outputs) {
    for (const Argument &operand :
         operandsOf(form, call.arguments, [&](const Argument *value) { add(Use::Writes, *value); }))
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

void PathFinder::addRedirect(const ShellScript &script, const ShellNode &redirect) {
  auto addTarget = [&](Use kind) { add(kind, {script.unquoted(*redirect.first), redirect.first}); };
  if (writesFile(script, redirect))
    addTarget(endsWith(redirect.text, ">>") ? Use::Appends : Use::Writes);
  else if (redirect.text == "<")
    addTarget(Use::Names);
}

bool writesFile(const ShellScript &script, const ShellNode &node) {
  return node.is(ShellKind::Redirect) && node.text.contains('>') && node.text != ">&" &&
         !startsWith(script.unquoted(*node.first), "/dev/");
}

} // namespace dialc
