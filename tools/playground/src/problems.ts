// The verdict under the editor, and the list of problems.
import type { Diagnostic } from "dialc/web";
import { button, countOf, element, fill, part } from "./dom.js";
import type { Editor } from "./editor.js";
import { type Host, showHostField } from "./host.js";

/** More would slow each key, and help nobody. */
const MOST_SHOWN = 100;

/** The field of the Host tab that stands for each flag that a help may name. */
const FIELD_OF_FLAG = { "--external": "events", "--set": "values" };

function problemView(diagnostic: Diagnostic, editor: Editor) {
  const { severity, message, help, code, line, column, notes, fix } = diagnostic;
  function applyFix() {
    editor.fix(diagnostic);
    // The list is made anew, and the keyboard stays in it.
    queueMicrotask(() => (part("problems").querySelector<HTMLElement>(".fix") ?? part("format")).focus());
  }
  const text = element(
    "div",
    "",
    button(message, () => editor.reveal(diagnostic), "message"),
    help && element("p", "", help),
    ...Object.entries(FIELD_OF_FLAG).map(([flag, field]) => help?.includes(flag) && button(`Here, ${flag} is on the Host tab`, () => showHostField(field), "note")),
    ...notes.map((note) => button(`line ${note.line}: ${note.message}`, () => editor.reveal(note), "note")),
    element("p", "place", `${line}:${column} · ${severity} · ${code}`, fix && !fix.safe && " · the fix is a guess"),
  );
  return element("li", severity, text, fix && button("Fix", applyFix, "fix"));
}

export function showProblems(diagnostics: Diagnostic[], { faults }: Host, editor: Editor) {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors + faults.length;
  const counts = [errors && countOf(errors, "error"), warnings && countOf(warnings, "warning")].filter(Boolean);
  const shown = diagnostics.slice(0, MOST_SHOWN);
  editor.mark(shown);
  part("verdict").className = errors ? "error" : warnings ? "warning" : "ok";
  fill(part("verdict"), counts.join(", ") || "No problems", shown.length < diagnostics.length && `; the first ${MOST_SHOWN} are shown`);
  fill(
    part("problems"),
    ...faults.map(({ field, message }) => element("li", "warning", button(message, () => showHostField(field), "message"))),
    ...shown.map((each) => problemView(each, editor)),
  );
}
