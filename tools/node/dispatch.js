// Gives each task to its handler, and what the handler returns to the core.
"use strict";

const { PairKeeper, describe, fromJson, resultToJson, toJson } = require("./json.js");

/** @import * as dialc from "./index.js" */
/** @import { Port } from "./core.js" */
/** @typedef {Omit<dialc.Handlers, "save"> & Partial<dialc.ConversationHandlers>} Handlers */
/** @typedef {{ type: "model", node?: undefined } & dialc.ModelRequest} ModelTask */
/** @typedef {{ type: "event", node?: undefined, event: dialc.ConversationEvent }} EventTask */
/** @typedef {(dialc.Task | dialc.HostTask | ModelTask | EventTask) & { id?: string, revision?: number }} Task */

/** Node fires a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/**
 * The tasks that are ready. A task's context can be large, so it is fetched when it is first read.
 * @param {Port} port
 * @param {number} now
 * @returns {Task[]}
 */
function takeTasks(port, now) {
  const tasks = fromJson(port("next", now));
  for (const task of tasks) {
    const { contextVersion, variables } = task;
    if (contextVersion === undefined) continue;
    delete task.contextVersion;
    defineLazily(task, "context", () => fromJson(port("context_at", contextVersion)));
    if (variables) defineLazily(task, "variables", () => ({ ...JSON.parse(port("variables_at", contextVersion)), ...variables }));
  }
  return tasks;
}

/**
 * @param {object} object
 * @param {string} key
 * @param {() => unknown} load
 */
function defineLazily(object, key, load) {
  /** @param {unknown} value */
  const set = (value) => void Object.defineProperty(object, key, { value, writable: true });
  const get = () => (set(load()), Reflect.get(object, key));
  Object.defineProperty(object, key, { get, set, enumerable: true, configurable: true });
}

/**
 * The entries of a Map and the methods of a class are no keys, and would silently never be called.
 * @param {object} handlers
 * @param {string} option
 */
function namesOf(handlers, option) {
  const prototype = handlers && Object.getPrototypeOf(handlers);
  if (typeof handlers !== "object" || !handlers || (prototype && Object.getPrototypeOf(prototype)))
    throw new TypeError(`'${option}' must be a plain object, with a function for each name`);
  return Object.keys(handlers);
}

/**
 * What the core must know of the handlers, as options.
 * @param {Handlers} handlers
 */
function abilitiesOf({ executors = {}, actions = {}, ...others }) {
  const names = { executors: namesOf(executors, "executors"), actions: namesOf(actions, "actions") };
  const given = Object.entries(others).filter(([name, handler]) => name !== "signal" && handler !== undefined);
  for (const [name, handler] of [...given, ...Object.entries(executors), ...Object.entries(actions)])
    if (typeof handler !== "function") throw new TypeError(`the handler '${name}' is no function`);
  return {
    ...names,
    handles: ["cancel", ...(others.save ? ["save"] : []), ...(others.syntax ? ["syntax"] : [])],
    // A step inherits this process's variables, and may print one that is a secret.
    environment: names.executors.length > 0 && globalThis.process ? { ...process.env } : undefined,
  };
}

/** Handlers that never wait would keep timers, and so the signal, from being heard. */
function letTimersFire() {
  return new Promise((resolve) => setTimeout(resolve));
}

/**
 * What the core calls a task: in a turn its node, and in a conversation its id.
 * @param {Task} task
 */
function addressOf(task) {
  return task.id ?? task.node ?? "";
}

class Dispatcher {
  #port;
  #handlers;
  #onEvent;
  /** The tasks that have been taken and not begun. @type {Task[]} */
  #pending = [];
  /** The handlers that are waited for, by address. @type {Map<string, { control: AbortController, isWork: boolean }>} */
  #busy = new Map();
  /** @type {unknown[]} */
  #errors = [];
  #wake = () => {};
  #abandonShow = () => {};

  /**
   * @param {Port} port
   * @param {Handlers} handlers
   * @param {(event: dialc.ConversationEvent) => void} [onEvent]
   */
  constructor(port, handlers, onEvent) {
    this.#onEvent = onEvent;
    this.#port = port;
    this.#handlers = handlers;
  }

  /** Goes on until no task is left, and then throws the first error, if there was one. */
  async run() {
    const { signal } = this.#handlers;
    signal?.throwIfAborted();
    const abort = () => this.#stop(signal?.reason);
    signal?.addEventListener("abort", abort);
    for (let round = 1; this.#take(Date.now()) || this.#busy.size > 0; round++) {
      const task = this.#pending.pop();
      await (task ? this.#begin(task) : this.#sleep()).catch((error) => this.#stop(error));
      if (round % 256 === 0) await letTimersFire();
    }
    signal?.removeEventListener("abort", abort);
    if (this.#errors.length > 0) throw this.#errors[0];
  }

  /**
   * Returns whether a task is pending. A cancellation takes effect at once, and a save comes next.
   * @param {number} now
   * @param {boolean} [evenIfPending]
   */
  #take(now, evenIfPending = false) {
    if (this.#pending.length > 0 && !evenIfPending) return true;
    try {
      const tasks = takeTasks(this.#port, now);
      for (const task of tasks) if (task.type === "cancel") this.#cancel(addressOf(task));
      // A call that was stopped ends with its error.
      for (const task of tasks) if (task.type === "event" && this.#errors.length === 0) this.#onEvent?.(task.event);
      const saves = tasks.filter(({ type }) => type === "save");
      const others = tasks.filter(({ type }) => type !== "save" && type !== "cancel" && type !== "event").reverse();
      if (saves.length + others.length > 0) this.#pending = [...others, ...this.#pending, ...saves];
    } catch (error) {
      // The core takes no more calls, and so cannot cancel.
      this.#errors.push(error);
      this.#pending = [];
      for (const node of this.#busy.keys()) this.#cancel(node);
    }
    return this.#pending.length > 0;
  }

  /** @param {string} node */
  #cancel(node) {
    this.#pending = this.#pending.filter((task) => task.type === "save" || task.type === "show" || addressOf(task) !== node);
    const job = this.#busy.get(node);
    if (!job?.isWork) this.#busy.delete(node);
    job?.control.abort();
    this.#wake();
  }

  /** Until a handler ends, or a deadline comes. */
  async #sleep() {
    const woken = new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    const deadline = this.#errors.length === 0 ? Number(this.#port("deadline") || NaN) : NaN;
    const timer = isNaN(deadline) ? undefined : setTimeout(this.#wake, Math.min(deadline - Date.now(), LONGEST_TIMER));
    await woken;
    clearTimeout(timer);
  }

  /** @param {unknown} error */
  #stop(error) {
    if (this.#errors.push(error) > 1) return;
    this.#pending = this.#pending.filter(({ type }) => type === "save");
    this.#port("stop");
    this.#take(Date.now(), true);
    this.#abandonShow();
    this.#wake();
  }

  /** @param {Task} task */
  async #begin(task) {
    if (task.type === "show") return this.#show(task);
    if (task.type === "save") return this.#save(task);
    const job = { control: new AbortController(), isWork: task.type === "step" || task.type === "action" };
    const address = addressOf(task);
    this.#busy.set(address, job);
    this.#handle(task, job.control.signal)
      .catch((error) => job.control.signal.aborted || this.#stop(error))
      .finally(() => {
        if (this.#busy.get(address) === job) this.#busy.delete(address);
        this.#wake();
      });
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

  /** @param {Task} task */
  async #save({ revision }) {
    try {
      await this.#handlers.save?.(this.#port("save"), { revision: revision ?? 0 });
    } catch (error) {
      this.#stop(error);
      if (revision !== undefined) return void this.#port("unsaved");
    }
    this.#port("saved");
  }

  /**
   * @param {ModelTask & Task} task
   * @param {AbortSignal} signal
   */
  async #callModel({ id = "", system, messages }, signal) {
    try {
      const reply = (await this.#handlers.model?.({ system, messages }, { signal })) ?? "";
      if (typeof reply === "string" || reply instanceof Uint8Array) return void (signal.aborted || this.#port("replied", id, reply));
      const pairs = new PairKeeper();
      let count = 0;
      for await (const chunk of reply) {
        if (signal.aborted) return;
        this.#port("push", id, pairs.take(chunk ?? ""));
        if (this.#take(Date.now(), true)) this.#wake();
        if (++count % 1024 === 0) await letTimersFire();
      }
      if (!signal.aborted) this.#port("replied", id, pairs.rest());
    } catch (error) {
      if (!signal.aborted) this.#port("finish", id, resultToJson({ ok: false, error: describe(error) }));
    }
  }

  /**
   * @param {Exclude<Task, dialc.ShowTask | dialc.SaveTask>} task
   * @param {AbortSignal} signal
   */
  async #handle(task, signal) {
    const { ask, consent, syntax, interrupted } = this.#handlers;
    if (task.type === "step" || task.type === "action") await this.#work(task, signal);
    else if (task.type === "model") await this.#callModel(task, signal);
    else if (task.type === "ask") this.#answer(task.node, await ask?.(task, { signal }), signal);
    else if (task.type === "consent") this.#answer(task.node, await consent?.(task, { signal }), signal);
    else if (task.type === "interrupted") this.#report(addressOf(task), await interrupted?.(task, { signal }));
    else if (task.type === "syntax") this.#report(addressOf(task), await Promise.all(task.scripts.map((script) => syntax?.(script))));
    this.#take(Date.now(), true);
  }

  /**
   * @param {string} node
   * @param {unknown} answer
   * @param {AbortSignal} signal
   */
  #answer(node, answer, signal) {
    const now = Date.now();
    // If the question's time has run out, this cancels it.
    this.#take(now, true);
    if (answer !== undefined && answer !== null && !signal.aborted) this.#port("answer", node, toJson(answer), now);
  }

  /**
   * @param {string} node
   * @param {unknown} value
   */
  #report(node, value) {
    this.#port("returned", node, resultToJson(value ?? null));
  }

  /**
   * @param {dialc.StepTask | dialc.ActionTask} task
   * @param {AbortSignal} signal
   */
  async #work(task, signal) {
    const { executors = {}, actions = {} } = this.#handlers;
    let value;
    try {
      value = await (task.type === "step" ? executors[task.env](task, { signal }) : actions[task.action](task.arguments, { signal, task, key: task.key }));
      if (value instanceof Error) throw value;
    } catch (error) {
      return void this.#port("finish", addressOf(task), resultToJson({ ok: false, error: describe(error) || "it threw an empty error" }));
    }
    this.#report(addressOf(task), value);
  }
}

module.exports = { Dispatcher, abilitiesOf, takeTasks };
