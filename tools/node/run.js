// The loop of `Compiler.run`: it gives each task to its handler, and each result to the turn.
"use strict";

const { addon, describe, resultToJson } = require("./native.js");

/** @import * as dialc from "./index.js" */
/** @import { Handle } from "./native.js" */
/** @typedef {dialc.Handlers & Required<Pick<dialc.Handlers, "executors" | "actions">>} Handlers */

/** Node fires a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

class Runner {
  #turn;
  #handle;
  #handlers;
  /** The handlers that are waited for. @type {Set<AbortController>} */
  #busy = new Set();
  /** Those of them that do steps and actions. @type {Set<Promise<void>>} */
  #working = new Set();
  /** The open questions that have one. @type {Map<AbortController, number>} */
  #deadlines = new Map();
  /** @type {unknown[]} */
  #errors = [];
  #wake = () => {};
  #abandonShow = () => {};

  /**
   * @param {dialc.Turn} turn
   * @param {Handle} handle
   * @param {Handlers} handlers
   */
  constructor(turn, handle, handlers) {
    const { show, ask, consent, save, executors, actions } = handlers;
    const optional = Object.entries({ show, ask, consent, save }).filter(([, handler]) => handler !== undefined);
    for (const [name, handler] of [...optional, ...Object.entries(executors), ...Object.entries(actions)])
      if (typeof handler !== "function") throw new TypeError(`the handler '${name}' is no function`);
    this.#turn = turn;
    this.#handle = handle;
    this.#handlers = handlers;
  }

  async run() {
    const { signal, save } = this.#handlers;
    signal?.throwIfAborted();
    const abort = () => this.#stop(signal?.reason);
    signal?.addEventListener("abort", abort);
    await this.#loop().catch((error) => this.#stop(error));
    await Promise.all(this.#working);
    signal?.removeEventListener("abort", abort);
    await save?.(this.#turn.save());
    if (this.#errors.length > 0) throw this.#errors[0];
  }

  async #loop() {
    for (let round = 1; this.#errors.length === 0; round++) {
      const now = Date.now();
      this.#expire(now);
      const tasks = this.#turn.next(now);
      if (tasks.length === 0 && this.#busy.size === 0) return;
      if (tasks.length === 0) await this.#sleep(now);
      // The host must know of a step before the step can have any effect.
      if (tasks.some(({ type }) => type === "step" || type === "action")) await this.#handlers.save?.(this.#turn.save());
      for (const task of tasks) if (this.#errors.length === 0) await this.#begin(task);
      // Handlers that never wait would keep timers, and so the signal, from being heard.
      if (round % 64 === 0) await new Promise((resolve) => setImmediate(resolve));
    }
  }

  /** @param {number} now */
  #expire(now) {
    for (const [control, deadline] of this.#deadlines) {
      if (deadline > now) continue;
      control.abort();
      this.#deadlines.delete(control);
      this.#busy.delete(control);
    }
  }

  /**
   * Until a handler ends, or a deadline comes.
   * @param {number} now
   */
  async #sleep(now) {
    let delay = LONGEST_TIMER;
    for (const deadline of this.#deadlines.values()) delay = Math.min(delay, deadline - now);
    const timer = this.#deadlines.size > 0 ? setTimeout(() => this.#wake(), delay) : undefined;
    await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    clearTimeout(timer);
  }

  /** @param {unknown} error */
  #stop(error) {
    this.#errors.push(error);
    for (const control of this.#busy) control.abort();
    this.#abandonShow();
    this.#wake();
  }

  /**
   * Until the handler ends, or the run stops: a client that has gone may never take the text.
   * @param {dialc.ShowTask} task
   */
  #show(task) {
    return new Promise((resolve, reject) => {
      this.#abandonShow = () => resolve(undefined);
      Promise.resolve(this.#handlers.show?.(task)).then(resolve, reject);
    });
  }

  /** @param {dialc.Task} task */
  async #begin(task) {
    if (task.type === "show") return this.#show(task);
    if (task.type === "interrupted") return;
    const control = new AbortController();
    const isQuestion = task.type === "ask" || task.type === "consent";
    if (task.type === "ask" && task.deadline !== undefined) this.#deadlines.set(control, task.deadline);
    this.#busy.add(control);
    const done = (isQuestion ? this.#ask(task, control.signal) : this.#work(task, control.signal))
      .catch((error) => this.#stop(error))
      .finally(() => {
        this.#busy.delete(control);
        this.#working.delete(done);
        this.#wake();
      });
    if (!isQuestion) this.#working.add(done);
  }

  /**
   * @param {dialc.AskTask | dialc.ConsentTask} task
   * @param {AbortSignal} signal
   */
  async #ask(task, signal) {
    const { ask, consent } = this.#handlers;
    try {
      const answer = await (task.type === "ask" ? ask?.(task, { signal }) : consent?.(task, { signal }));
      const now = Date.now();
      const isLate = task.type === "ask" && now >= (task.deadline ?? Infinity);
      if (answer !== undefined && answer !== null && !isLate && !signal.aborted) this.#turn.answer(task.node, answer, now);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /**
   * @param {dialc.StepTask | dialc.ActionTask} task
   * @param {AbortSignal} signal
   */
  async #work(task, signal) {
    const { executors, actions } = this.#handlers;
    let value;
    try {
      value = await (task.type === "step"
        ? executors[task.env](task, { signal })
        : actions[task.action](task.arguments, { signal, task }));
    } catch (error) {
      // What was cut short has not failed: nobody knows what it did.
      if (!signal.aborted) this.#turn.finish(task.node, { ok: false, error: describe(error) });
      return;
    }
    addon.turn_returned(this.#handle, task.node, resultToJson(value ?? null));
  }
}

module.exports = { Runner };
