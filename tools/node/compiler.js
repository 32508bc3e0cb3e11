// The classes of index.d.ts. Every rule of DIAL is in the core.
"use strict";

const { Conversation } = require("./conversation.js");
const { Dispatcher, abilitiesOf, takeTasks } = require("./dispatch.js");
const { PairKeeper, fromJson, resultToJson, toJson } = require("./json.js");
const { platform } = require("./platform.js");
const { core, portOf } = require("./core.js");

/** @import * as dialc from "./index.js" */
/** @typedef {dialc.Compiler} DeclaredCompiler */
/** @typedef {dialc.Stream} DeclaredStream */
/** @typedef {dialc.Turn} DeclaredTurn */
/** @import { Handle, Port } from "./core.js" */

/** The usual result, which is not worth parsing. */
const CLEAN = '{"ok":true,"diagnostics":[],"feedback":""}';

/** @implements {DeclaredStream} */
class Stream {
  #handle;
  #pairs = new PairKeeper();

  /** @param {Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @type {dialc.Stream["push"]} */
  push(chunk) {
    return this.#push(this.#pairs.take(chunk));
  }

  /** @type {dialc.Stream["flush"]} */
  flush() {
    return [...this.#pushHalf(), ...fromJson(core.stream_flush(this.#handle))];
  }

  /** @type {dialc.Stream["end"]} */
  end() {
    this.#pushHalf();
    return fromJson(core.stream_end(this.#handle));
  }

  /**
   * @param {dialc.Text} chunk
   * @returns {dialc.StreamEvent[]}
   */
  #push(chunk) {
    const events = core.stream_push(this.#handle, chunk);
    return events === "[]" ? [] : fromJson(events);
  }

  #pushHalf() {
    const half = this.#pairs.rest();
    return half ? this.#push(half) : [];
  }
}

/** @implements {DeclaredTurn} */
class Turn {
  #port;

  /** @param {Port} port */
  constructor(port) {
    this.#port = port;
  }

  /** @type {dialc.Turn["next"]} */
  next(now = Date.now()) {
    return /** @type {dialc.Task[]} */ (takeTasks(this.#port, now));
  }

  /** @type {dialc.Turn["answer"]} */
  answer(node, answer, now = Date.now()) {
    this.#port("answer", node, toJson(answer), now);
  }

  /** @type {dialc.Turn["finish"]} */
  finish(node, result) {
    this.#port("finish", node, resultToJson(result));
  }

  /** @type {dialc.Turn["retry"]} */
  retry(node) {
    this.#port("retry", node);
  }

  /** @type {dialc.Turn["fire"]} */
  fire(event) {
    this.#port("fire", event);
  }

  /** @type {dialc.Turn["checked"]} */
  checked(node, faults) {
    this.#port("returned", node, toJson(faults));
  }

  saved() {
    this.#port("saved");
  }

  stop() {
    this.#port("stop");
  }

  reply() {
    return this.#port("reply");
  }

  save() {
    return this.#port("save");
  }

  get status() {
    return this.#state().status;
  }

  get waiting() {
    return this.#state().waiting;
  }

  /** @type {dialc.Turn["nodes"]} */
  get nodes() {
    return JSON.parse(this.#port("nodes"));
  }

  get needsReply() {
    return this.#state().needsReply;
  }

  get deadline() {
    return this.#state().deadline;
  }

  /** @type {dialc.Turn["context"]} */
  get context() {
    return fromJson(this.#port("context"));
  }

  /** @returns {Pick<dialc.Turn, "status" | "waiting" | "needsReply" | "deadline">} */
  #state() {
    return JSON.parse(this.#port("state"));
  }
}

/** @implements {DeclaredCompiler} */
class Compiler {
  #handle;

  /** @param {dialc.CompilerOptions} [options] */
  constructor(options) {
    const [handle, warnings] = core.compiler_new(toJson(options));
    this.#handle = handle;
    /** @type {string[]} */
    this.warnings = JSON.parse(warnings);
    for (const warning of this.warnings) platform.warn(warning);
  }

  /** @type {dialc.Compiler["prompt"]} */
  prompt(options) {
    return core.prompt(this.#handle, toJson(options));
  }

  /** @type {dialc.Compiler["check"]} */
  check(reply, options) {
    const result = core.check(this.#handle, reply, toJson(options));
    return result === CLEAN ? { ok: true, diagnostics: [], feedback: "" } : JSON.parse(result);
  }

  /** @type {dialc.Compiler["plan"]} */
  plan(reply, options) {
    return fromJson(core.plan(this.#handle, reply, toJson(options)));
  }

  /** @type {dialc.Compiler["format"]} */
  format(reply) {
    return JSON.parse(core.format(this.#handle, reply)).text;
  }

  /** @type {dialc.Compiler["graph"]} */
  graph(reply, format = "dot", options) {
    return JSON.parse(core.graph(this.#handle, reply, format, toJson(options))).text;
  }

  /** @type {dialc.Compiler["convert"]} */
  convert(source, target, { onWarning = emitWarning, ...options } = {}) {
    const { text, diagnostics } = JSON.parse(core.convert(this.#handle, source, target, toJson(options)));
    for (const diagnostic of diagnostics) onWarning(diagnostic);
    return text;
  }

  /** @type {dialc.Compiler["test"]} */
  test(turn, tests, options) {
    return JSON.parse(core.test(this.#handle, turn, tests, toJson(options)));
  }

  /** @type {dialc.Compiler["diff"]} */
  diff(before, after, options) {
    return JSON.parse(core.diff(this.#handle, before, after, toJson(options)));
  }

  /** @type {dialc.Compiler["stream"]} */
  stream(options) {
    return new Stream(core.stream_new(this.#handle, toJson(options))[0]);
  }

  /** @type {(...given: Parameters<dialc.Compiler["start"]>) => Turn} */
  start(reply, options) {
    return new Turn(portOf("turn", core.start(this.#handle, reply, toJson(options))[0]));
  }

  /** @type {(...given: Parameters<dialc.Compiler["resume"]>) => Turn} */
  resume(saved, options) {
    return new Turn(portOf("turn", core.resume(this.#handle, saved, toJson(options))[0]));
  }

  /** @type {dialc.Compiler["run"]} */
  async run(reply, { show, ask, consent, interrupted, syntax, save, executors, actions, signal, allow, ...rest } = {}) {
    const handlers = { show, ask, consent, interrupted, syntax, save, executors, actions, signal };
    const options = toJson({ ...abilitiesOf(handlers), ...rest, allow: allow ?? [] });
    const [handle] =
      typeof reply === "object" && reply !== null && "saved" in reply
        ? core.resume(this.#handle, reply.saved, options)
        : core.start(this.#handle, reply, options);
    const port = portOf("turn", handle);
    await new Dispatcher(port, handlers).run();
    return new Turn(port);
  }

  /** @type {dialc.Compiler["conversation"]} */
  conversation({ model, syntax, save, executors, actions, signal, ...rest }) {
    if (typeof model !== "function") throw new TypeError("a conversation needs a function as its 'model'");
    const handlers = { model, syntax, save, executors, actions, signal };
    const id = [1, 2, 3].map(() => Math.random().toString(36).slice(2, 10)).join("");
    const [handle] = core.conversation_new(this.#handle, toJson({ ...abilitiesOf(handlers), ...rest, id: rest.id ?? id }));
    return new Conversation(portOf("conversation", handle), handlers);
  }
}

/** @param {dialc.Diagnostic} diagnostic */
function emitWarning({ line, message, code }) {
  platform.warn(`line ${line}: ${message}`, code);
}

module.exports = { Compiler };
