// Joins the parts of the page. Diagnostics follow each key at once, and all else after a pause.
import { init } from "dialc/web";
import { ChatPane } from "./chat/pane.js";
import { copy, toast } from "./clipboard.js";
import { element, messageOf, part } from "./dom.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { GraphPane } from "./graph/pane.js";
import { fillHostForm, hostOf, readHostForm } from "./host.js";
import { type Sources, fromFragment, toFragment } from "./link.js";
import { showOutputs } from "./outputs.js";
import { showProblems } from "./problems.js";
import { setUpTabs } from "./tabs.js";

const PAUSE_MS = 300;

function setUpPage() {
  const editor = new Editor(check);
  const graph = new GraphPane();
  const chat = new ChatPane((nodes, hasMoved) => graph.showRun(nodes, hasMoved));
  const examples = part<HTMLSelectElement>("examples");
  let host = hostOf({});
  let timer = 0;

  const fragment = () => toFragment({ ...readHostForm(), turn: editor.text });
  const plan = () => host.compiler.plan(editor.text, host.options);

  function check() {
    showProblems(host.compiler.check(editor.text, host.options).diagnostics, host, editor);
    document.body.ariaBusy = "true";
    clearTimeout(timer);
    timer = window.setTimeout(showTheRest, PAUSE_MS);
  }

  function showTheRest() {
    clearTimeout(timer);
    const result = plan();
    try {
      void graph.draw(host.compiler.graph(editor.text, "dot", host.options));
    } catch {
      graph.clear("Nothing to draw yet", "The graph appears once the text has a turn that can be read.");
    }
    showOutputs(result, host, editor);
    chat.start(editor.text, result, host);
    const link = fragment();
    examples.value = Object.keys(EXAMPLES).find((name) => toFragment(EXAMPLES[name]) === link) ?? "";
    // So that a reload loses nothing.
    history.replaceState(null, "", link);
    document.body.ariaBusy = "false";
  }

  function readHost() {
    host = hostOf(readHostForm());
    check();
  }

  function load(sources: Sources = Object.values(EXAMPLES)[0]) {
    graph.zoom();
    fillHostForm(sources);
    editor.text = sources.turn;
    readHost();
    // No key is about to follow.
    queueMicrotask(showTheRest);
  }

  setUpTabs(part("turn-tab").parentElement as Element);
  setUpTabs(part("graph-tab").parentElement as Element, () => showOutputs(plan(), host, editor));
  examples.append(...Object.keys(EXAMPLES).map((name) => element("option", "", name)));
  examples.onchange = () => {
    // The browser's Back then returns to what was typed.
    history.replaceState(null, "", fragment());
    history.pushState(null, "", toFragment(EXAMPLES[examples.value]));
    load(EXAMPLES[examples.value]);
  };
  part("host").oninput = readHost;
  part("restart").onclick = () => chat.start(editor.text, plan(), host);
  part("share").onclick = () => copy(new URL(fragment(), location.href).href, "the link");
  part("format").onclick = () => {
    try {
      editor.text = host.compiler.format(editor.text);
    } catch (error) {
      toast(`Not formatted: ${messageOf(error)}`);
    }
  };
  addEventListener("hashchange", () => load(fromFragment(location.hash)));
  load(fromFragment(location.hash));
}

part("theme").onclick = () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
};

init().then(setUpPage, (error) => {
  Object.assign(part("verdict"), { className: "error", textContent: `This browser cannot load dialc: ${messageOf(error)}` });
});
