// A conversation's calls as iterators of events. Every rule of it is behind the port.
"use strict";

const { Dispatcher } = require("./dispatch.js");
const { toJson } = require("./json.js");

/** @import * as dialc from "./index.js" */
/** @import { Port } from "./core.js" */
/** @typedef {dialc.Conversation} DeclaredConversation */

/** @implements {DeclaredConversation} */
class Conversation {
  #port;
  #handlers;

  /**
   * @param {Port} port
   * @param {dialc.ConversationHandlers} handlers
   */
  constructor(port, handlers) {
    this.#port = port;
    this.#handlers = handlers;
  }

  /** @type {dialc.Conversation["send"]} */
  send(text) {
    return this.#call(() => this.#port("send", text));
  }

  /** @type {dialc.Conversation["answer"]} */
  answer(id, answer) {
    return this.#call(() => this.#port("answer", id, toJson(answer), Date.now()));
  }

  resume() {
    return this.#call(() => this.#port("resume"));
  }

  save() {
    return this.#port("save");
  }

  /**
   * The work goes on by itself, so it does not wait for a caller that is slow to read, or has gone.
   * @param {() => void} begin
   */
  async *#call(begin) {
    this.#handlers.signal?.throwIfAborted();
    begin();
    /** @type {dialc.ConversationEvent[]} */
    const events = [];
    let wake = () => {};
    let read = 0;
    let isOver = false;
    const work = this.#work((event) => (events.push(event), wake()));
    work.catch(() => {}).finally(() => ((isOver = true), wake()));
    try {
      while (events.length > 0 || !isOver) {
        if (events.length === 0) await new Promise((resolve) => (wake = () => resolve(undefined)));
        while (read < events.length) yield events[read++];
        [events.length, read] = [0, 0];
      }
    } finally {
      if (!isOver) this.#port("pause");
      await work;
      if (read < events.length) {
        this.#port("unread", toJson(events.slice(read)));
        await this.#work(() => {});
      }
    }
  }

  /** @param {(event: dialc.ConversationEvent) => void} onEvent */
  async #work(onEvent) {
    try {
      await new Dispatcher(this.#port, this.#handlers, onEvent).run();
    } catch (error) {
      this.#port("abandon");
      await new Dispatcher(this.#port, { save: this.#handlers.save }).run().catch(() => {});
      throw error;
    }
  }
}

module.exports = { Conversation };
