// The addon, and how values and errors cross to it.
"use strict";

const { inspect } = require("node:util");

/** @typedef {import("./index.js").Diagnostic} Diagnostic */
/** @typedef {import("./index.js").ErrorCode} ErrorCode */
/** @typedef {{ readonly opaque: unique symbol }} Handle */
/** @typedef {(...parts: (Handle | string | Uint8Array | number)[]) => string} Call */
/** @typedef {(...parts: (Handle | string | Uint8Array)[]) => [Handle, string]} Create */
/**
 * @typedef {Record<"compiler_new" | "stream_new" | "start" | "resume", Create>
 *   & Record<"prompt" | "check" | "plan" | "format" | "graph" | "convert", Call>
 *   & Record<`stream_${"push" | "flush" | "end"}`, Call>
 *   & Record<`turn_${"next" | "answer" | "finish" | "returned" | "retry" | "fire"}`, Call>
 *   & Record<`turn_${"state" | "context" | "reply" | "save"}`, Call>} Addon
 */

class DialError extends Error {
  name = "DialError";

  /** @param {{ code: ErrorCode, message: string, diagnostics: Diagnostic[], feedback: string }} error */
  constructor({ code, message, diagnostics, feedback }) {
    super(message);
    this.code = code;
    this.diagnostics = diagnostics;
    this.feedback = feedback;
  }
}

/**
 * The function, with its errors as exceptions.
 * @param {(...parts: unknown[]) => string | [Handle | number, string]} call
 * @returns {(...parts: unknown[]) => unknown}
 */
function throwing(call) {
  return (...parts) => {
    const result = call(...parts);
    if (typeof result === "string" || typeof result[0] !== "number") return result;
    throw result[0] < 0 ? new TypeError(result[1]) : new DialError(JSON.parse(result[1]));
  };
}

// @ts-expect-error: the build makes it.
const functions = Object.entries(require("./dialc.node"));
const addon = /** @type {Addon} */ (Object.fromEntries(functions.map(([name, call]) => [name, throwing(call)])));

/**
 * Refuses what JSON would silently lose, such as a Map, a Promise or NaN.
 * @param {string} key
 * @param {unknown} value
 */
function keepOrRefuse(key, value) {
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (["String", "Boolean", "Null", "Undefined", "Array", "Object"].includes(kind) || Number.isFinite(value)) return value;
  throw new TypeError(`${key ? `'${key}'` : "the value"} is no JSON: ${kind === "Number" ? value : kind}`);
}

/** @param {unknown} value */
function toJson(value) {
  return value === undefined ? "" : JSON.stringify(value, keepOrRefuse);
}

/**
 * Through a Buffer, which replaces any lone surrogate.
 * @param {string} text
 */
function wellFormed(text) {
  return Buffer.from(text).toString();
}

/** @param {unknown} error */
function describe(error) {
  return wellFormed((error instanceof Error && error.message) || (typeof error === "string" ? error : inspect(error)));
}

/**
 * @this {Record<string, unknown>}
 * @param {string} key
 * @param {unknown} value
 */
function keepInResult(key, value) {
  // By now a Buffer's own `toJSON` has made `value` a list of numbers.
  const original = this[key];
  if (original instanceof Uint8Array) return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(original);
  if (typeof value === "string" || typeof value === "bigint") return wellFormed(String(value));
  return key === "error" && value instanceof Error ? describe(value) : keepOrRefuse(key, value);
}

/**
 * What has happened must be recorded, so a result may also hold the usual values that JSON lacks.
 * @param {unknown} result
 */
function resultToJson(result) {
  return JSON.stringify(result, keepInResult) ?? "";
}

module.exports = { DialError, addon, describe, resultToJson, toJson };
