// The functions of dialc.h, from the addon or from WebAssembly, and how their errors become exceptions.
"use strict";

/** @typedef {import("./index.js").Diagnostic} Diagnostic */
/** @typedef {import("./index.js").ErrorCode} ErrorCode */
/** @typedef {object} Handle */
/** @typedef {(...parts: (Handle | string | Uint8Array | number)[]) => string} Call */
/** @typedef {(...parts: (Handle | string | Uint8Array)[]) => [Handle, string]} Create */
/**
 * @typedef {Record<"compiler_new" | "stream_new" | "conversation_new" | "start" | "resume", Create>
 *   & Record<"prompt" | "check" | "plan" | "format" | "graph" | "convert" | "test" | "diff", Call>
 *   & Record<`stream_${"push" | "flush" | "end"}`, Call>} Core
 */
/** @typedef {Record<string, (...parts: unknown[]) => string | [Handle | number, string]>} Binding */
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
 * @param {Binding[string]} call
 * @returns {(...parts: unknown[]) => unknown}
 */
function throwing(call) {
  return (...parts) => {
    const result = call(...parts);
    if (typeof result === "string" || typeof result[0] !== "number") return result;
    throw result[0] < 0 ? new TypeError(result[1]) : new DialError(JSON.parse(result[1]));
  };
}

/** Each object begins with `compiler_new`, so until `connect` that is the only function. */
const core = /** @type {Core} */ (/** @type {unknown} */ ({ compiler_new: refuseBeforeInit }));

function refuseBeforeInit() {
  throw new Error("dialc/web needs `await init()` first");
}

function isConnected() {
  return core.compiler_new !== /** @type {unknown} */ (refuseBeforeInit);
}

/**
 * Only the first binding counts, since a handle means nothing to another.
 * @param {Binding} binding
 */
function connect(binding) {
  if (isConnected()) return;
  for (const [name, call] of Object.entries(binding)) Reflect.set(core, name, throwing(call));
}

/**
 * Calls the functions of dialc.h that take this handle, by the end of their names.
 * @param {"turn" | "conversation"} kind
 * @param {Handle} handle
 * @returns {Port}
 */
function portOf(kind, handle) {
  return (name, ...parts) => /** @type {Call} */ (Reflect.get(core, `${kind}_${name}`))(handle, ...parts);
}

module.exports = { DialError, connect, core, isConnected, portOf };
