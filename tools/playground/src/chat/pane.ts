// "Try the turn": shows a trial as a chat, and takes the person's moves.
import type { NodeState, PlanResult } from "dialc/web";
import { copy, listing, toast } from "../clipboard.js";
import { type Child, button, element, fill, messageOf, notice, part } from "../dom.js";
import { type Host, showHostField } from "../host.js";
import { bubble } from "./content.js";
import { type Make, questionView, workView } from "./forms.js";
import { testOf } from "./test.js";
import { type Move, Trial } from "./trial.js";

export class ChatPane {
  #log = part("chat");
  #trial?: Trial;
  /** Those of the host's events that the turn has. */
  #events: string[] = [];
  /** The views of the trial's open tasks, by node. */
  #views = new Map<string, HTMLElement>();
  /** The errors that the chat has told of, by node. */
  #errors = new Map<string, string>();

  constructor(readonly onProgress: (nodes: NodeState[], hasMoved: boolean) => void) {
    part("copy-test").onclick = () => this.#copyTest();
  }

  start(text: string, result: PlanResult, host: Host) {
    if (!result.ok) {
      if (!text.trim()) return this.#stop(notice("No turn yet", "Write one, or choose an example."));
      const reason = notice("This turn cannot start", "Fix its errors, and it starts here. A model would repair it from this message.");
      return this.#stop(reason, listing("Feedback for the model", result.feedback));
    }
    const [{ events }, ...others] = result.plan.envelopes;
    this.#events = events.map(({ name }) => name).filter((name) => host.events.includes(name));
    const firers = this.#events.map((name) => button(name, () => this.#make({ type: "event", name }, `The host fires ${name}`), "event"));
    fill(part("events"), element("span", "", "The host fires"), ...firers);
    part("events").hidden = firers.length === 0;
    const hint = element("p", "hint", "You answer the questions, and say how each step ends. Nothing is executed.");
    fill(this.#log, hint, result.prose.trim() && element("div", "bubble", element("p", "", result.prose.trim())));
    this.#views.clear();
    this.#errors.clear();
    try {
      this.#advance((this.#trial = new Trial(text, host)));
    } catch (error) {
      const supplier = others.length === 0 && button("Give the host's values", () => showHostField("values"), "link");
      this.#stop(notice("This turn cannot start", messageOf(error), supplier));
    }
  }

  #stop(...reasons: Child[]) {
    this.#trial = undefined;
    fill(this.#log, ...reasons);
    part("events").hidden = true;
    this.#showStatus("", "", false);
    this.onProgress([], false);
  }

  #make: Make = (move, said) => {
    const trial = this.#trial;
    if (!trial) return;
    try {
      trial.make(move);
    } catch (error) {
      const fault = "task" in move && this.#views.get(move.task.node)?.querySelector(".fault");
      return fault ? fill(fault, messageOf(error)) : toast(messageOf(error));
    }
    for (const aside of this.#log.querySelectorAll(".aside")) aside.remove();
    this.#tell(move, said);
    try {
      this.#advance(trial);
    } catch (error) {
      return this.#stop(notice("This turn cannot go on", messageOf(error)));
    }
    const next = this.#log.querySelector<HTMLElement>("form :is(input, button):enabled");
    (next ?? (move.type === "event" ? undefined : this.#log))?.focus({ preventScroll: true });
    (next?.closest(".open") ?? this.#log.lastElementChild)?.scrollIntoView({ block: "nearest" });
  };

  #tell(move: Move, said: string) {
    if (move.type !== "result") return this.#log.append(element("p", move.type === "answer" ? "bubble mine" : "happening", said));
    const { ok, output } = move.ending;
    const view = this.#views.get(move.task.node);
    view?.querySelector(".origin")?.append(element("span", `ending ${ok ? "ok" : "error"}`, said));
    if (output) view?.append(element("pre", "output", output));
  }

  /** A step or a proposal that the library fails by itself, as for a missing value, comes as no task. */
  #tellRefusals({ moves }: Trial, nodes: NodeState[]) {
    const last = moves.at(-1);
    const errors = new Map(nodes.flatMap((each) => (each.state === "ended" && each.error ? [[each.node, each.error]] : [])));
    for (const [node, error] of errors) {
      if (this.#errors.get(node) === error || (last?.type === "result" && last.task.node === node)) continue;
      const origin = element("span", "origin", node, element("span", "ending error", "cannot run"));
      this.#log.append(element("div", "work", origin, element("p", "fault", error)));
    }
    this.#errors = errors;
  }

  #close(node: string) {
    const view = this.#views.get(node);
    view?.classList.remove("open");
    view?.querySelector("form")?.remove();
    this.#views.delete(node);
  }

  #advance(trial: Trial) {
    for (const node of this.#views.keys()) if (!trial.open.has(node)) this.#close(node);
    const tasks = trial.next();
    const { nodes, status } = trial.turn;
    this.#tellRefusals(trial, nodes);
    for (const task of tasks) {
      if (task.type === "show") this.#log.append(bubble(task));
      if (task.type === "cancel") this.#close(task.node);
      if (task.type !== "ask" && task.type !== "step" && task.type !== "action") continue;
      const view = task.type === "ask" ? questionView(task, trial.now, this.#make) : workView(task, this.#make);
      view.classList.add("open");
      this.#views.set(task.node, this.#log.appendChild(view));
    }
    const hasFired = (name: string) => trial.moves.some((move) => move.type === "event" && move.name === name);
    if (trial.open.size > 0) {
      // A test cannot leave a step running.
      this.#showStatus("open", "Waiting for you", [...trial.open.values()].every(({ type }) => type === "ask"));
    } else if (status !== "failed" && !this.#events.every(hasFired)) {
      this.#showStatus("open", "Waiting for the host", true);
    } else {
      this.#showStatus(status === "failed" ? "error" : "ok", status === "failed" ? "The turn failed" : "The turn has ended", true);
      const reply = listing("The reply", trial.turn.reply());
      this.#log.append(element("details", "aside", element("summary", "", "What the model is told"), reply));
    }
    this.onProgress(nodes, trial.moves.length > 0);
  }

  #showStatus(className: string, textContent: string, canCopy: boolean) {
    Object.assign(part("status"), { className, textContent });
    Object.assign(part("copy-test"), { disabled: !canCopy, title: canCopy || !this.#trial ? "" : "End each step first" });
  }

  #copyTest() {
    if (!this.#trial) return;
    this.#log.querySelector(".test")?.remove();
    const view = this.#log.appendChild(element("div", "aside test"));
    try {
      const { text, isFaithful } = testOf(this.#trial);
      const caveat = "This test takes another way than your run. A test ends each step and question as soon as it starts, and misses no value.";
      const hint = element("p", "hint", "Save it beside NAME.dial, and run dialc test with the same actions and events.");
      fill(view, listing("NAME.dial-test.toml", text), !isFaithful && element("p", "fault", caveat), hint);
      void copy(text, "the test");
    } catch (error) {
      fill(view, element("p", "fault", `No test can take this way, since a test ends each step and question as soon as it starts: ${messageOf(error)}`));
    }
    view.scrollIntoView({ block: "nearest" });
  }
}
