// The classes of index.d.ts. Every rule of DIAL is behind the addon.
"use strict";

const { DialError, addon, resultToJson, toJson } = require("./native.js");
const { Runner } = require("./run.js");

/** @import * as dialc from "./index.js" */
/** @typedef {dialc.Compiler} DeclaredCompiler */
/** @typedef {dialc.Stream} DeclaredStream */
/** @typedef {dialc.Turn} DeclaredTurn */
/** @import { Handle } from "./native.js" */

/** The usual result, which is not worth parsing. */
const CLEAN = '{"ok":true,"diagnostics":[],"feedback":""}';

/** @implements {DeclaredStream} */
class Stream {
  #handle;
  /** The first half of a surrogate pair, with which the last chunk ended. */
  #half = "";

  /** @param {Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @type {dialc.Stream["push"]} */
  push(chunk) {
    if (typeof chunk !== "string") return this.#half ? [...this.#pushHalf(), ...this.#push(chunk)] : this.#push(chunk);
    const text = this.#half + chunk;
    const isCut = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
    this.#half = isCut ? text.slice(-1) : "";
    return this.#push(isCut ? text.slice(0, -1) : text);
  }

  /** @type {dialc.Stream["flush"]} */
  flush() {
    return [...this.#pushHalf(), ...JSON.parse(addon.stream_flush(this.#handle))];
  }

  /** @type {dialc.Stream["end"]} */
  end() {
    this.#pushHalf();
    return JSON.parse(addon.stream_end(this.#handle));
  }

  /**
   * @param {dialc.Text} chunk
   * @returns {dialc.StreamEvent[]}
   */
  #push(chunk) {
    const events = addon.stream_push(this.#handle, chunk);
    return events === "[]" ? [] : JSON.parse(events);
  }

  #pushHalf() {
    const half = this.#half;
    this.#half = "";
    return half ? this.#push(half) : [];
  }
}

/** @implements {DeclaredTurn} */
class Turn {
  #handle;

  /** @param {Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @type {dialc.Turn["next"]} */
  next(now = Date.now()) {
    return JSON.parse(addon.turn_next(this.#handle, now));
  }

  /** @type {dialc.Turn["answer"]} */
  answer(node, answer, now = Date.now()) {
    addon.turn_answer(this.#handle, node, toJson(answer), now);
  }

  /** @type {dialc.Turn["finish"]} */
  finish(node, result) {
    addon.turn_finish(this.#handle, node, resultToJson(result));
  }

  /** @type {dialc.Turn["retry"]} */
  retry(node) {
    addon.turn_retry(this.#handle, node);
  }

  /** @type {dialc.Turn["fire"]} */
  fire(event) {
    addon.turn_fire(this.#handle, event);
  }

  reply() {
    return addon.turn_reply(this.#handle);
  }

  save() {
    return addon.turn_save(this.#handle);
  }

  get status() {
    return this.#state().status;
  }

  get waiting() {
    return this.#state().waiting;
  }

  get deadline() {
    return this.#state().deadline;
  }

  /** @type {dialc.Turn["context"]} */
  get context() {
    return JSON.parse(addon.turn_context(this.#handle));
  }

  /** @returns {Pick<dialc.Turn, "status" | "waiting" | "deadline">} */
  #state() {
    return JSON.parse(addon.turn_state(this.#handle));
  }
}

/** @implements {DeclaredCompiler} */
class Compiler {
  #handle;

  /** @param {dialc.CompilerOptions} [options] */
  constructor(options) {
    const [handle, warnings] = addon.compiler_new(toJson(options));
    this.#handle = handle;
    /** @type {string[]} */
    this.warnings = JSON.parse(warnings);
    for (const warning of this.warnings) process.emitWarning(warning, "DialWarning");
  }

  /** @type {dialc.Compiler["prompt"]} */
  prompt(options) {
    return addon.prompt(this.#handle, toJson(options));
  }

  /** @type {dialc.Compiler["check"]} */
  check(reply, options) {
    const result = addon.check(this.#handle, reply, toJson(options));
    return result === CLEAN ? { ok: true, diagnostics: [], feedback: "" } : JSON.parse(result);
  }

  /** @type {dialc.Compiler["plan"]} */
  plan(reply, options) {
    return JSON.parse(addon.plan(this.#handle, reply, toJson(options)));
  }

  /** @type {dialc.Compiler["format"]} */
  format(reply) {
    return JSON.parse(addon.format(this.#handle, reply)).text;
  }

  /** @type {dialc.Compiler["graph"]} */
  graph(reply, format = "dot", options) {
    return JSON.parse(addon.graph(this.#handle, reply, format, toJson(options))).text;
  }

  /** @type {dialc.Compiler["convert"]} */
  convert(source, target, { onWarning = emitWarning, ...options } = {}) {
    const { text, diagnostics } = JSON.parse(addon.convert(this.#handle, source, target, toJson(options)));
    for (const diagnostic of diagnostics) onWarning(diagnostic);
    return text;
  }

  /** @type {dialc.Compiler["stream"]} */
  stream(options) {
    return new Stream(addon.stream_new(this.#handle, toJson(options))[0]);
  }

  /** @type {dialc.Compiler["start"]} */
  start(reply, options) {
    return new Turn(addon.start(this.#handle, reply, toJson(options))[0]);
  }

  /** @type {dialc.Compiler["resume"]} */
  resume(saved, options) {
    return new Turn(addon.resume(this.#handle, saved, toJson(options))[0]);
  }

  /** @type {dialc.Compiler["run"]} */
  async run(reply, { show, ask, consent, save, executors = {}, actions = {}, signal, allow, ...rest } = {}) {
    const names = { executors: namesOf(executors, "executors"), actions: namesOf(actions, "actions") };
    const options = toJson({ ...rest, allow: allow ?? [], ...names });
    const [handle] =
      typeof reply === "object" && reply !== null && "saved" in reply
        ? addon.resume(this.#handle, reply.saved, options)
        : addon.start(this.#handle, reply, options);
    const turn = new Turn(handle);
    await new Runner(turn, handle, { show, ask, consent, save, executors, actions, signal }).run();
    return turn;
  }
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

/** @param {dialc.Diagnostic} diagnostic */
function emitWarning({ line, message, code }) {
  process.emitWarning(`line ${line}: ${message}`, "DialWarning", code);
}

module.exports = { Compiler, DialError };
