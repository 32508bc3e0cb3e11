// The editor of the turn, with the library's diagnostics and fixes in it.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { xml } from "@codemirror/lang-xml";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import type { Diagnostic, Range } from "dialc/web";
import { part } from "./dom.js";

const LANGUAGES = { json: json(), xml: xml({ autoCloseTags: false }) };
const HIGHLIGHTER = tagHighlighter([
  { tag: tags.tagName, class: "tag" },
  { tag: [tags.attributeName, tags.propertyName], class: "name" },
  { tag: [tags.attributeValue, tags.string, tags.number, tags.bool], class: "value" },
  { tag: [tags.angleBracket, tags.definitionOperator, tags.comment], class: "faint" },
]);

/** The library counts code points, and no byte-order mark. The editor counts UTF-16 units. */
function offsetOf(text: Text, lineNumber: number, column: number) {
  if (lineNumber > text.lines) return text.length;
  const line = text.line(Math.max(lineNumber, 1));
  let at = line.number === 1 && line.text.startsWith("\uFEFF") ? 1 : 0;
  for (let left = column - 1; left > 0 && at < line.length; left--) at += (line.text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return line.from + at;
}

/** A guess, which decides only the colours, and what to convert to. */
export function looksLikeJson(text: string) {
  return /^\s*(\[\s*[{\]]|\{)/.test(text);
}

export class Editor {
  #view: EditorView;

  constructor(onChange: () => void) {
    const language = new Compartment();
    this.#view = new EditorView({
      parent: part("editor"),
      extensions: [
        lineNumbers(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        history(),
        bracketMatching(),
        placeholder("Paste a model's reply, or write a turn."),
        syntaxHighlighting(HIGHLIGHTER),
        language.of(LANGUAGES.xml),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The turn" }),
        EditorState.transactionExtender.of(({ newDoc, startState }) => {
          const wanted = LANGUAGES[looksLikeJson(newDoc.sliceString(0, 200)) ? "json" : "xml"];
          return language.get(startState) === wanted ? null : { effects: language.reconfigure(wanted) };
        }),
        // The editor takes no diagnostics during an update.
        EditorView.updateListener.of(({ docChanged }) => docChanged && queueMicrotask(onChange)),
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true, annotations: isolateHistory.of("full") });
  }

  mark(diagnostics: Diagnostic[]) {
    const marks = diagnostics.map((each) => ({
      ...this.#spanOf(each),
      severity: each.severity,
      message: each.help ? `${each.message}\n${each.help}` : each.message,
      actions: each.fix ? [{ name: "Fix", apply: () => this.fix(each) }] : [],
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  fix({ fix }: Diagnostic) {
    const changes = fix?.edits.map((edit) => ({ ...this.#spanOf(edit), insert: edit.text }));
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  reveal(range: Range) {
    const { from, to } = this.#spanOf(range);
    part("turn-tab").click();
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  revealLine(line: number) {
    this.reveal({ line, column: 1, endLine: line, endColumn: Infinity });
  }

  #spanOf({ line, column, endLine, endColumn }: Range) {
    const text = this.#view.state.doc;
    return { from: offsetOf(text, line, column), to: offsetOf(text, endLine, endColumn) };
  }
}
