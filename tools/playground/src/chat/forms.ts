// The controls with which a person answers a question, or ends a step.
import type { ActionTask, Answer, AskTask, JsonObject, StepTask } from "dialc/web";
import { type Child, button, element } from "../dom.js";
import { isRecord, jsonText, parseJson, textOf } from "../json.js";
import { bubble, cardTitle, cardView } from "./content.js";
import { type Ending, type Move, takesText } from "./trial.js";

/** `said` is how the chat tells of the move. */
export type Make = (move: Move, said: string) => void;
type Reply = (answer: Answer, said: string) => void;

interface Controls {
  fields?: Child[];
  buttons: Child[];
  /** What Enter in a field does. */
  submit?: () => void;
}

function formOf(label: string, { fields = [], buttons, submit }: Controls) {
  const form = element("form", { ariaLabel: label }, ...fields, element("p", { className: "fault", role: "alert" }), element("div", "buttons", ...buttons));
  form.onsubmit = (event) => {
    event.preventDefault();
    submit?.();
  };
  return form;
}

const submitButton = (label: string) => element("button", "primary", label);
const refusal = (label: string, reply: Reply) => button(label, () => reply(false, label));

function cardControls(cards: unknown[], takesSeveral: boolean, reply: Reply): Controls {
  const nameOf = (index: number) => textOf((isRecord(cards[index]) && cards[index].id) || index + 1);
  if (!takesSeveral) {
    const choices = cards.map((card, index) => button(cardView(card), () => reply(nameOf(index), cardTitle(card)), "choice"));
    return { fields: [element("div", "cards", ...choices)], buttons: [refusal("Dismiss", reply)] };
  }
  const boxes = cards.map(() => element("input", { type: "checkbox" }));
  return {
    fields: [element("div", "cards", ...cards.map((card, index) => element("label", "choice", boxes[index], cardView(card))))],
    buttons: [submitButton("Choose"), refusal("Dismiss", reply)],
    submit() {
      const chosen = [...boxes.keys()].filter((index) => boxes[index].checked);
      reply(chosen.map(nameOf), chosen.map((index) => cardTitle(cards[index])).join(", "));
    },
  };
}

function proposalControls(action: string, proposed: JsonObject, reply: Reply): Controls {
  const fields = Object.entries(proposed).map(([name, value]) => {
    const text = textOf(value, 2);
    const input = text.includes("\n") ? element("textarea", { value: text, rows: 4 }) : element("input", { value: text });
    return { name, value, input, shown: input.value };
  });
  function valueOf({ value, input, shown }: (typeof fields)[number]) {
    if (input.value === shown) return value;
    try {
      return typeof value === "string" ? input.value : parseJson(input.value);
    } catch {
      // The library says what the action takes instead.
      return input.value;
    }
  }
  return {
    fields: [element("code", "action", action), ...fields.map(({ name, input }) => element("label", "argument", element("span", "", name), input))],
    buttons: [submitButton("Accept"), refusal("Dismiss", reply)],
    submit() {
      if (fields.every(({ input, shown }) => input.value === shown)) return reply(true, "Accept");
      reply(Object.fromEntries(fields.map((field) => [field.name, valueOf(field)])), "Accept, with changes");
    },
  };
}

function questionControls(task: AskTask, cards: unknown[], reply: Reply): Controls {
  if (cards.length > 0) return cardControls(cards, ["true", "1"].includes(task.attributes.multi), reply);
  if (task.action) return proposalControls(task.action, task.arguments ?? {}, reply);
  if (task.options.length > 0) {
    const choices = task.options.map(({ value, text, disabled, default: isDefault }) =>
      Object.assign(button(text || value, () => reply(value, text || value), isDefault ? "primary" : ""), { disabled }),
    );
    return { buttons: [...choices, button("Skip", () => reply(false, "Skip"), "quiet")] };
  }
  if (takesText(task)) {
    const placeholder = { number: "A number", file: "The path of a file" }[task.attributes["response-type"]] ?? "Your answer";
    const input = element("input", { ariaLabel: "Your answer", placeholder, required: true });
    return { fields: [input], buttons: [submitButton("Answer"), refusal("Skip", reply)], submit: () => reply(input.value, input.value) };
  }
  const [yes, no] = task.kind === "ask" ? ["Yes", "No"] : ["Accept", "Decline"];
  return { buttons: [submitButton(yes), refusal(no, reply)], submit: () => reply(true, yes) };
}

export function questionView(task: AskTask, now: number, make: Make) {
  const first = task.payloads[0]?.value;
  const cards = task.kind === "suggest" && Array.isArray(first) && Object.keys(task.arguments ?? {}).length === 0 ? first : [];
  const controls = questionControls(task, cards, (answer, said) => make({ type: "answer", task, answer }, said));
  if (task.deadline !== undefined) {
    const seconds = (task.deadline - now) / 1000;
    controls.buttons.push(button(`Let ${seconds} s pass`, () => make({ type: "timeout", task }, `${seconds} s pass`), "quiet"));
  }
  const view = bubble(task, task.payloads.slice(cards.length > 0 || (task.action && isRecord(first)) ? 1 : 0));
  view.append(formOf(task.node, controls));
  return view;
}

export function workView(task: StepTask | ActionTask, make: Make) {
  const isStep = task.type === "step";
  const placeholder = isStep ? "What it prints (optional)" : "What it returns (optional)";
  const output = element("textarea", { rows: 1, placeholder, ariaLabel: placeholder, spellcheck: false });
  const end = (ending: Omit<Ending, "output">, said: string) => () => make({ type: "result", task, ending: { ...ending, output: output.value } }, said);
  const buttons = [
    button("Succeed", end({ ok: true }, "succeeded"), "succeed"),
    button("Fail", end({ ok: false }, "failed"), "fail"),
    isStep && button("Time out", end({ ok: false, timedOut: true }, "timed out"), "quiet"),
  ];
  const values = isStep ? Object.values(task.values) : [];
  return element(
    "div",
    "work",
    element("span", "origin", task.node, element("span", "chip", isStep ? task.env : "action")),
    element("pre", "command", isStep ? task.text || task.attributes.action : `${task.action} ${jsonText(task.arguments, 2)}`),
    values.length > 0 && element("p", "values", `with ${values.map((value) => jsonText(value)).join(", ")}`),
    formOf(task.node, { fields: [output], buttons }),
  );
}
