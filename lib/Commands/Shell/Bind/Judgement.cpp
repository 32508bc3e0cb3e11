#include "Commands/Shell/Bind/Judgement.h"

namespace dialc {
namespace {

void refuseAllBelow(Judgement &judgement, const ShellNode &root, const Twine &role,
                    StringRef help) {
  forEachNode(root, [&](const ShellNode &node) {
    if (node.is(ShellKind::Slot) || node.is(ShellKind::Parameter))
      judgement.refuse(&node, judgement.flow.of(node).all(), role, help);
  });
}

void judgeParameter(Judgement &judgement, const ShellNode &parameter) {
  bool isIndirect =
      parameter.expansion == Expansion::Indirect && !listsKeys(judgement.script, parameter);
  if (isIndirect || endsWith(judgement.script.written(parameter), "@P}"))
    judgement.refuse(&parameter, judgement.flow.ofName(parameter).all(), "expanded twice",
                     chooseInstead);
  judgeSplitting(judgement, parameter);
}

void judgeAssignment(Judgement &judgement, const ShellNode &assignment) {
  if (judgement.definitions.isInteger(assignment.text))
    judgeArithmetic(judgement, assignment);
  else if (llvm::any_of(formsOfKind(FormKind::CodeVariable),
                        [&](const Form &form) { return form.name == assignment.text; }))
    for (const ShellNode &part : assignment.children())
      judgement.refuse(&part, judgement.flow.of(part).held, "code in $" + assignment.text,
                       "quote it for a shell, as in $(printf %q {{name}}), or pick it with `case`");
}

void judgeRedirect(Judgement &judgement, const ShellNode &redirect) {
  if (redirect.text == "<<" || redirect.text == "<<-")
    refuseAllBelow(judgement, *redirect.first, "the word that ends a heredoc",
                   "write a fixed word, such as EOF");
  else if (redirect.text == ">&")
    judgement.refuseParts(*redirect.first, "expanded twice after >&", "write &> in place of >&");
}

void judgeNode(Judgement &judgement, const ShellNode &node) {
  switch (node.kind) {
  case ShellKind::Simple: {
    ShellCalls calls(judgement.script, node);
    judgeBuiltin(judgement, calls);
    return judgePrograms(judgement, calls);
  }
  case ShellKind::Test:
    return judgeTest(judgement, node);
  case ShellKind::Arithmetic:
    return judgeArithmetic(judgement, node);
  case ShellKind::Assignment:
    judgeAssignment(judgement, node);
    [[fallthrough]];
  case ShellKind::Word:
    judgeUrl(judgement, node, false);
    [[fallthrough]];
  case ShellKind::Heredoc:
    return judgeDocument(judgement, node);
  case ShellKind::Redirect:
    return judgeRedirect(judgement, node);
  case ShellKind::Parameter:
    return judgeParameter(judgement, node);
  case ShellKind::Substitution:
    if (node.approximate)
      refuseAllBelow(judgement, node, "inside backticks that hold escapes",
                     "write $(…) in place of the backticks");
    return judgeSplitting(judgement, node);
  case ShellKind::Unparsed:
    return refuseAllBelow(judgement, node, "part of an expansion that bash cannot read",
                          "mend the $(…), ${…} or backticks around it; in a heredoc that is only "
                          "text, quote its word, as in <<'EOF'");
  case ShellKind::For:
    if (node.first->is(ShellKind::Arithmetic))
      return;
    if (judgement.definitions.isInteger(node.first->text))
      judgement.refuse(nullptr, judgement.flow.ofVariable(node.first->text).all(),
                       "evaluated as arithmetic, which can run commands",
                       "loop with a variable that is not declared with -i");
    [[fallthrough]];
  case ShellKind::Function:
    return refuseAllBelow(judgement, *node.first, "a name in the script", chooseInstead);
  default:
    return;
  }
}

} // namespace

void judgeScript(Judgement &judgement) {
  forEachNode(judgement.script.root(), [&](const ShellNode &node) { judgeNode(judgement, node); });
}

} // namespace dialc
