// The elements of the page. Whatever a turn says goes in as a text node, and never as HTML.

/** @import { Payload } from "dialc" */
/** @import { Message, Question } from "dialc/ag-ui" */
/** @typedef {(payload: unknown) => void} Reply */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {unknown} value */
const textOf = (value) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** @param {Payload} payload */
function payloadView({ value }) {
  if (!Array.isArray(value) || !value.every((row) => row && typeof row === "object")) return element("pre", {}, textOf(value));
  const columns = [...new Set(value.flatMap((row) => Object.keys(Object(row))))];
  /** @type {(tag: "th" | "td", cells: unknown[]) => HTMLElement} */
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, textOf(cell))));
  return element("table", {}, row("th", columns), ...value.map((each) => row("td", columns.map((name) => Object(each)[name]))));
}

/** @param {unknown} answer */
function answerText(answer) {
  if (typeof answer === "boolean") return answer ? "Yes" : "No";
  if (typeof answer !== "object" || Array.isArray(answer)) return String(answer);
  return ["Yes, with changes", ...Object.entries(Object(answer)).map(([name, value]) => `${name}: ${textOf(value)}`)].join("\n");
}

/** @type {(question: Pick<Question & { type: "ask" }, "payloads">, reply: Reply) => HTMLElement[]} */
function cardButtons({ payloads }, reply) {
  const cards = payloads.flatMap(({ value }) => (Array.isArray(value) ? value : []));
  return cards.map((card, index) => button(textOf(Object(card).title ?? card), () => reply(String(Object(card).id ?? index + 1))));
}

/** @type {(message: Message, answer: (id: string, payload: unknown) => void) => HTMLElement} */
export function messageView({ role, activityType, content }, answer) {
  const about = Object(content);
  if (role !== "activity") return element("p", { className: role }, textOf(content));
  if (activityType === "dialc:answer") return element("p", { className: "answer" }, answerText(about.answer));
  if (activityType === "dialc:show") return element("div", { className: "payloads", tabIndex: 0 }, ...about.payloads.map(payloadView));
  return element("div", { className: "buttons" }, ...cardButtons(about, (payload) => answer(about.id, payload)));
}

/**
 * A field for each argument, and what they hold as an approval.
 * @param {Record<string, unknown>} args
 */
function editorOf(args) {
  const inputs = Object.entries(args).map(([name, value]) => {
    const input = document.createElement(textOf(value).includes("\n") ? "textarea" : "input");
    input.name = name;
    input.value = textOf(value);
    if (typeof value === "number") input.inputMode = "decimal";
    return input;
  });
  const shown = inputs.map(({ value }) => value);
  /** What is no JSON goes as text, and the server says what is wrong with it. @type {(input: { name: string, value: string }, index: number) => unknown} */
  const valueOf = ({ name, value }, index) => {
    if (value === shown[index]) return args[name];
    try {
      return typeof args[name] === "string" ? value : JSON.parse(value);
    } catch {
      return value;
    }
  };
  const editedArgs = () => Object.fromEntries(inputs.map((input, index) => [input.name, valueOf(input, index)]));
  return {
    fields: inputs.map((input) => element("label", {}, input.name, input)),
    read: () => ({ approved: true, ...(inputs.some(({ value }, index) => value !== shown[index]) && { editedArgs: editedArgs() }) }),
  };
}

/** @type {(question: Question, label: string, reply: Reply) => HTMLFormElement} */
export function questionView(question, label, reply) {
  const form = element("form", { className: "card", ariaLabel: label });
  /** @type {(name: string, read: () => unknown) => HTMLElement} */
  const submit = (name, read) => {
    form.onsubmit = (event) => (event.preventDefault(), reply(read()));
    return element("button", { className: "primary" }, name);
  };
  if (question.type !== "consent" && !question.action) form.append(...question.payloads.map(payloadView));
  /** @type {HTMLElement[]} */
  let buttons;
  if (question.type !== "ask" || question.attributes["response-type"] === "confirm") {
    buttons = [submit("Yes", () => true), button("No", () => reply(false))];
  } else if (question.action) {
    const { fields, read } = editorOf(question.arguments ?? {});
    form.append(element("h2", {}, question.action), ...fields);
    const cards = fields.length > 0 ? [] : cardButtons(question, reply);
    buttons = [...(cards.length > 0 ? cards : [submit("Approve", read)]), button("Decline", () => reply(false))];
  } else if (question.options.length > 0) {
    buttons = question.options.map(({ text, value, disabled }) => element("button", { type: "button", disabled, onclick: () => reply(value) }, text || value));
  } else {
    const input = element("input", { required: true });
    form.append(element("label", {}, "Your answer", input));
    buttons = [submit("Answer", () => input.value), button("Skip", () => reply(false))];
  }
  form.append(element("p", { className: "fault", role: "alert" }), element("div", { className: "buttons" }, ...buttons));
  return form;
}
