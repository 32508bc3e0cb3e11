// The addon, and how its errors become exceptions.
"use strict";

/** @typedef {import("./index.js").Diagnostic} Diagnostic */
/** @typedef {import("./index.js").ErrorCode} ErrorCode */
/** @typedef {{ readonly opaque: unique symbol }} Handle */
/** @typedef {(...parts: (Handle | string | Uint8Array | number)[]) => string} Call */
/** @typedef {(...parts: (Handle | string | Uint8Array)[]) => [Handle, string]} Create */
/**
 * @typedef {Record<"compiler_new" | "stream_new" | "conversation_new" | "start" | "resume", Create>
 *   & Record<"prompt" | "check" | "plan" | "format" | "graph" | "convert" | "test" | "diff", Call>
 *   & Record<`stream_${"push" | "flush" | "end"}`, Call>} Addon
 */
/** @typedef {(name: string, ...parts: (string | Uint8Array | number)[]) => string} Port */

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
 * Calls the functions of dialc.h that take this handle, by the end of their names.
 * @param {"turn" | "conversation"} kind
 * @param {Handle} handle
 * @returns {Port}
 */
function portOf(kind, handle) {
  return (name, ...parts) => /** @type {Call} */ (Reflect.get(addon, `${kind}_${name}`))(handle, ...parts);
}

module.exports = { DialError, addon, portOf };
