// The messages that an AG-UI client holds, and the events that change them.
"use strict";

const { plain } = require("./ag-ui-interrupts.js");

/** @import { AgUiEvent, AgUiOptions, Message } from "./ag-ui.js" */

class Transcript {
  #messages;
  #keep;
  /** The texts that have started and not ended. @type {Set<string>} */
  #open = new Set();
  /** The ids that `keep` has yet to hear of. @type {Set<string>} */
  #changed = new Set();

  /**
   * @param {readonly Message[]} messages
   * @param {AgUiOptions["keep"]} keep
   */
  constructor(messages, keep) {
    this.#messages = new Map(messages.map((message) => [message.id, message]));
    this.#keep = keep;
  }

  /** @param {string} id */
  has(id) {
    return this.#messages.has(id);
  }

  endsWithUser() {
    return [...this.#messages.values()].at(-1)?.role === "user";
  }

  /** @param {Message} message */
  put(message) {
    this.#messages.set(message.id, message);
    this.#changed.add(message.id);
  }

  /** @param {string} id */
  remove(id) {
    this.#messages.delete(id);
    this.#changed.add(id);
  }

  /**
   * @param {string} messageId
   * @param {string} delta
   * @returns {Generator<AgUiEvent>}
   */
  *addText(messageId, delta) {
    if (!this.#open.has(messageId)) yield { type: "TEXT_MESSAGE_START", messageId, role: "assistant" };
    this.#open.add(messageId);
    this.put({ id: messageId, role: "assistant", content: (this.#messages.get(messageId)?.content ?? "") + delta });
    yield { type: "TEXT_MESSAGE_CONTENT", messageId, delta };
  }

  /** @returns {Generator<AgUiEvent>} */
  *endTexts(ids = [...this.#open]) {
    for (const messageId of ids) if (this.#open.delete(messageId)) yield { type: "TEXT_MESSAGE_END", messageId };
  }

  /**
   * @param {string} kind
   * @param {{ id: string, [member: string]: unknown }} about
   * @returns {AgUiEvent}
   */
  addActivity(kind, about) {
    const [messageId, activityType, content] = [`${about.id}:${kind}`, `dialc:${kind}`, plain(about)];
    this.put({ id: messageId, role: "activity", activityType, content });
    return { type: "ACTIVITY_SNAPSHOT", messageId, activityType, content };
  }

  /**
   * AG-UI has no other way to take a message back. A client sends none of its activities, and keeps them if this has none.
   * @returns {AgUiEvent}
   */
  snapshot() {
    return { type: "MESSAGES_SNAPSHOT", messages: [...this.#messages.values()].filter(({ role }) => role !== "activity") };
  }

  async store() {
    for (const id of this.#changed) await this.#keep?.(id, this.#messages.get(id));
    this.#changed.clear();
  }
}

module.exports = { Transcript };
