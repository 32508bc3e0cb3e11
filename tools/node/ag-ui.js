// One run of the AG-UI protocol as calls of a conversation.
"use strict";

const { answerOf, interruptOf, isOffer, textOf } = require("./ag-ui-interrupts.js");
const { Transcript } = require("./ag-ui-transcript.js");
const { DialError } = require("./core.js");

/** @import * as dialc from "./index.js" */
/** @import * as agUi from "./ag-ui.js" */
/** @typedef {AsyncGenerator<agUi.AgUiEvent, void>} Events */

/** The statuses that end a run as an error, in words for the person. @type {Record<string, string | undefined>} */
const FAILURES = {
  "no-reply": "The model did not reply.",
  refused: "The model gave no usable reply.",
  stuck: "The same call failed twice.",
  "turn-limit": "The model stopped before it was done.",
};

/** An error that the client may read. Any other could tell of the server. */
class RunError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {dialc.Diagnostic[]} [diagnostics]
   */
  constructor(code, message, diagnostics = []) {
    super(message);
    const metadata = { dialc: { diagnostics: diagnostics.map(({ path, message }) => ({ path, message })) } };
    /** @type {agUi.AgUiEvent} */
    this.event = { type: "RUN_ERROR", code, message, ...(diagnostics.length > 0 && { metadata }) };
  }
}

/** @param {agUi.RunInput} input */
function isRunInput(input) {
  const { threadId, runId, messages, resume } = input ?? {};
  const entries = resume ?? [];
  return (
    [threadId, runId].every((id) => typeof id === "string") &&
    Array.isArray(messages) &&
    messages.every((message) => typeof message?.id === "string") &&
    Array.isArray(entries) &&
    entries.every((entry) => ["resolved", "cancelled"].includes(entry?.status))
  );
}

/**
 * A client sends all its messages with each run. The person's new ones are those at the end that are not marked as sent.
 * @param {readonly agUi.Message[]} messages
 */
function unsentOf(messages) {
  const lastOld = messages.findLastIndex(({ role, metadata }) => role === "assistant" || metadata?.dialc === "sent");
  return messages.slice(lastOld + 1).filter(({ role }) => role === "user");
}

/** @param {agUi.Message} message */
function wordsOf({ content }) {
  if (typeof content === "string") return content;
  if (Array.isArray(content) && content.every((part) => part?.type === "text")) return content.map(({ text }) => text).join("\n");
  throw new RunError("bad-input", "Only text can be sent.");
}

class Run {
  #chat;
  #input;
  #transcript;
  /** The open questions, as the last call gave them. @type {Map<string, agUi.Question>} */
  #questions = new Map();
  /** The names of the steps and actions at work, by id. @type {Map<string, string>} */
  #working = new Map();
  /** How the last call ended. @type {dialc.EndEvent} */
  end = { type: "end", status: "idle" };

  /**
   * @param {dialc.Conversation} chat
   * @param {agUi.RunInput} input
   * @param {agUi.AgUiOptions["keep"]} keep
   */
  constructor(chat, input, keep) {
    this.#chat = chat;
    this.#input = input;
    this.#transcript = new Transcript(input.messages, keep);
  }

  get interrupts() {
    return [...this.#questions.values()].filter((question) => !isOffer(question)).map(interruptOf);
  }

  /** @returns {Events} */
  async *events() {
    const { messages } = this.#input;
    const entries = this.#input.resume ?? [];
    const unsent = unsentOf(messages);
    const words = unsent.map(wordsOf).join("\n");
    const answers = entries.filter(({ status }) => status === "resolved");
    if (answers.length > 0 || unsent.length === 0) yield* this.#follow(this.#chat.resume());
    for (const entry of answers) yield* this.#answer(entry);
    if (unsent.length > 0) return yield* this.#send(words, unsent);

    // To cancel is not to say no, which could start something. So the turn is closed, as by new words.
    const open = this.interrupts;
    const cancelled = entries.filter(({ status }) => status === "cancelled").map(({ interruptId }) => interruptId);
    const isAbandoned = open.length > 0 && open.every(({ id }) => cancelled.includes(id));
    const isRetry = entries.length === 0 && this.#questions.size === 0 && this.end.status === "idle" && this.#transcript.endsWithUser();
    if (isAbandoned || isRetry) yield* this.#follow(this.#chat.send(""));
  }

  /**
   * @param {string} words
   * @param {agUi.Message[]} unsent
   * @returns {Events}
   */
  async *#send(words, unsent) {
    for (const message of unsent) this.#transcript.put({ ...message, metadata: { ...message.metadata, dialc: "sent" } });
    await this.#transcript.store();
    let isTaken = false;
    try {
      yield* this.#follow(this.#chat.send(words), () => ((isTaken = true), this.#transcript.snapshot()));
    } catch (error) {
      if (!isTaken) {
        for (const { id } of unsent) this.#transcript.remove(id);
        await this.#transcript.store();
      }
      throw error;
    }
  }

  /**
   * @param {agUi.ResumeEntry} entry
   * @returns {Events}
   */
  async *#answer({ interruptId: id, payload }) {
    // AG-UI lets a client repeat a resume, and asks for a warning at most.
    if (!this.#questions.has(id)) return yield { type: "CUSTOM", name: "dialc:stale", value: { interruptId: id } };
    const answer = answerOf(payload);
    if (answer === undefined) throw new RunError("bad-answer", "The payload is no answer.");
    try {
      yield* this.#follow(this.#chat.answer(id, answer), () => this.#transcript.addActivity("answer", { id, answer }));
    } catch (error) {
      throw error instanceof DialError && error.code === "bad-call" ? new RunError("bad-answer", error.message, error.diagnostics) : error;
    }
    // An answer's call gives only the questions that are new.
    if (!FAILURES[this.end.status]) yield* this.#follow(this.#chat.resume());
  }

  /**
   * @param {AsyncIterable<dialc.ConversationEvent>} call
   * @param {() => agUi.AgUiEvent} [acknowledge] tells the client that its input is saved, as it is once an event comes
   * @returns {Events}
   */
  async *#follow(call, acknowledge) {
    this.#questions.clear();
    for await (const event of call) {
      if (acknowledge) yield acknowledge();
      acknowledge = undefined;
      yield* this.#translate(event);
      if (event.type !== "text") await this.#transcript.store();
    }
  }

  /**
   * @param {dialc.ConversationEvent} event
   * @returns {Generator<agUi.AgUiEvent>}
   */
  *#translate(event) {
    const transcript = this.#transcript;
    switch (event.type) {
      case "text":
        return yield* transcript.addText(event.id, event.text);
      case "reset":
        yield* transcript.endTexts(event.ids);
        for (const id of event.ids) transcript.remove(id);
        return yield transcript.snapshot();
      case "show":
        return yield transcript.addActivity("show", event);
      case "start":
        return yield* this.#startStep(event.id, event.action ?? event.env ?? event.node);
      case "result":
        return yield* this.#finishStep(event.id);
      case "end":
        this.end = event;
        for (const id of this.#working.keys()) yield* this.#finishStep(id);
        return yield* transcript.endTexts();
      default:
        this.#questions.set(event.id, event);
        if (!transcript.has(event.id) && textOf(event)) yield* transcript.addText(event.id, textOf(event));
        if (isOffer(event)) yield transcript.addActivity("suggest", { ...event });
    }
  }

  /**
   * AG-UI knows a step by its name, so calls of one action that overlap are one step.
   * @param {string} id
   * @param {string} stepName
   * @returns {Generator<agUi.AgUiEvent>}
   */
  *#startStep(id, stepName) {
    if (![...this.#working.values()].includes(stepName)) yield { type: "STEP_STARTED", stepName };
    this.#working.set(id, stepName);
  }

  /**
   * @param {string} id
   * @returns {Generator<agUi.AgUiEvent>}
   */
  *#finishStep(id) {
    const stepName = this.#working.get(id);
    this.#working.delete(id);
    if (stepName !== undefined && ![...this.#working.values()].includes(stepName)) yield { type: "STEP_FINISHED", stepName };
  }
}

/** @type {typeof agUi.agUiEvents} */
async function* agUiEvents(chat, input, { keep, onError = console.error } = {}) {
  try {
    if (!isRunInput(input)) throw new RunError("bad-input", "The request is no RunAgentInput.");
    const { threadId, runId } = input;
    yield { type: "RUN_STARTED", threadId, runId, protocolVersion: "1.0" };
    const run = new Run(chat, input, keep);
    yield* run.events();
    const { end, interrupts } = run;
    if (end.reason) onError(new Error(`${end.status}: ${end.reason}`));
    const failure = FAILURES[end.status];
    if (failure) throw new RunError(end.status, failure);
    yield { type: "RUN_FINISHED", threadId, runId, outcome: interrupts.length > 0 ? { type: "interrupt", interrupts } : { type: "success" } };
  } catch (error) {
    if (!(error instanceof RunError)) onError(error);
    yield error instanceof RunError ? error.event : { type: "RUN_ERROR", code: "internal", message: "The request could not be served." };
  }
}

module.exports = { agUiEvents };
