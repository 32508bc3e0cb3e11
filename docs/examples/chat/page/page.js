// A small client of AG-UI: it starts runs, and shows their events.
import { messageView, questionView } from "./cards.js";

/** @import { AgUiEvent, Interrupt, Message, ResumeEntry } from "dialc/ag-ui" */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [log, questions, status, problem, welcome] = ["log", "questions", "status", "problem", "welcome"].map(part);
const words = /** @type {HTMLInputElement} */ (part("words"));

if (!/^#[\w-]+$/.test(location.hash)) history.replaceState(null, "", `#${crypto.randomUUID()}`);
const threadId = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());

/** @type {Map<string, { message: Message, view: HTMLElement }>} */
const shown = new Map();
/** The forms of the open questions. @type {Map<string, HTMLFormElement>} */
const forms = new Map();
/** The person's messages that the server has not confirmed. @type {Message[]} */
let unsent = [];
let isBusy = false;
let expiry = 0;

/** @param {Message} message */
function show(message) {
  const old = shown.get(message.id);
  if (JSON.stringify(old?.message.content) === JSON.stringify(message.content)) return;
  const view = messageView(message, answer);
  if (old) old.view.replaceWith(view);
  else log.append(view);
  shown.set(message.id, { message, view });
}

/** @param {Message[]} messages all but the activities, which stay */
function showOnly(messages) {
  const ids = new Set(messages.map(({ id }) => id));
  unsent = unsent.filter(({ id }) => !ids.has(id));
  for (const [id, { message, view }] of shown) {
    if (ids.has(id) || message.role === "activity" || unsent.includes(message)) continue;
    view.remove();
    shown.delete(id);
  }
  messages.forEach(show);
}

/** A form that stays open keeps what was typed in it. @param {Interrupt[]} interrupts */
function ask(interrupts) {
  for (const id of forms.keys()) if (!interrupts.some((open) => open.id === id)) close(id);
  for (const { id, message, metadata } of interrupts.filter(({ id }) => !forms.has(id))) {
    const form = questionView(metadata.dialc, message, (payload) => answer(id, payload));
    forms.set(id, questions.appendChild(form));
  }
  clearTimeout(expiry);
  const soonest = Math.min(...interrupts.map(({ expiresAt }) => (expiresAt ? Date.parse(expiresAt) : Infinity))) - Date.now();
  if (soonest < 2 ** 31) expiry = window.setTimeout(() => run(), Math.max(soonest, 500));
}

/** @param {string} id */
function close(id) {
  if (forms.get(id)?.contains(document.activeElement)) words.focus();
  forms.get(id)?.remove();
  forms.delete(id);
}

/** @param {string} text */
function complain(text) {
  problem.hidden = !text;
  problem.children[0].textContent = text;
}

/** @type {(event: AgUiEvent & { type: "RUN_ERROR" }, form?: HTMLFormElement) => void} */
function showError({ code, message, metadata }, form) {
  const fault = form?.querySelector(".fault");
  if (code !== "bad-answer" || !form || !fault) return complain(message);
  const faults = metadata?.dialc.diagnostics ?? [];
  fault.textContent = faults.map((each) => each.message).join(" ") || message;
  for (const input of form.querySelectorAll("input")) input.ariaInvalid = String(faults.some(({ path }) => path?.split(".")[0] === input.name));
}

/** @type {(event: AgUiEvent, answered?: string) => void} */
function apply(event, answered = "") {
  switch (event.type) {
    case "TEXT_MESSAGE_CONTENT":
      return show({ id: event.messageId, role: "assistant", content: (shown.get(event.messageId)?.message.content ?? "") + event.delta });
    case "ACTIVITY_SNAPSHOT":
      if (event.activityType === "dialc:answer") close(answered);
      return show({ id: event.messageId, role: "activity", activityType: event.activityType, content: event.content });
    case "MESSAGES_SNAPSHOT":
      return showOnly(event.messages);
    case "STEP_STARTED":
      return void (status.textContent = `Calling ${event.stepName}…`);
    case "STEP_FINISHED":
      return void (status.textContent = "Working…");
    case "CUSTOM":
      return complain("That question was no longer open.");
    case "RUN_FINISHED":
      return ask(event.outcome.type === "interrupt" ? event.outcome.interrupts : []);
    case "RUN_ERROR":
      return showError(event, forms.get(answered));
  }
}

/** @param {Response} response */
async function* eventsOf({ ok, body }) {
  if (!ok || !body) throw new Error("the request was refused");
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read = await reader.read(); !read.done; read = await reader.read()) {
    const frames = (rest + read.value).split("\n\n");
    rest = frames.pop() ?? "";
    for (const frame of frames) yield /** @type {AgUiEvent} */ (JSON.parse(frame.slice("data: ".length)));
  }
}

/** @param {boolean} busy */
function setBusy(busy) {
  isBusy = busy;
  document.body.ariaBusy = String(busy);
  status.textContent = busy ? "Working…" : "";
  welcome.hidden = busy || shown.size > 0;
}

function scrollToEnd() {
  log.parentElement?.scrollTo(0, log.parentElement.scrollHeight);
}

/** @param {ResumeEntry[]} resume */
async function run(resume = []) {
  if (isBusy) return;
  setBusy(true);
  complain("");
  scrollToEnd();
  try {
    // The chat may have gone on in another tab, or while the connection was down.
    showOnly(await (await fetch(`/chats/${threadId}`)).json());
    const body = JSON.stringify({ threadId, runId: crypto.randomUUID(), messages: unsent, resume });
    for await (const event of eventsOf(await fetch("/agent", { method: "POST", headers: { "content-type": "application/json" }, body }))) {
      apply(event, resume[0]?.interruptId);
      scrollToEnd();
    }
  } catch {
    complain("The service cannot be reached.");
  }
  setBusy(false);
  scrollToEnd();
}

/** @type {(interruptId: string, payload: unknown) => void} */
function answer(interruptId, payload) {
  run([{ interruptId, status: "resolved", payload }]);
}

/** @param {string} content */
function send(content) {
  if (isBusy || !content.trim()) return;
  const message = { id: crypto.randomUUID(), role: "user", content };
  unsent.push(message);
  show(message);
  // New words close the open questions, and answer none of them.
  ask([]);
  words.value = "";
  words.focus();
  run();
}

part("composer").onsubmit = (event) => (event.preventDefault(), send(words.value));
for (const starter of welcome.querySelectorAll("button")) starter.onclick = () => send(starter.textContent ?? "");
problem.querySelector("button")?.addEventListener("click", () => (words.focus(), run()));
run();
