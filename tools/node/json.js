// How values cross to the core and back, with each whole number exact.
"use strict";

const { platform } = require("./platform.js");

/** Sixteen digits. V8 finds them several times as fast as it does `\d{16}`. */
const LONG_NUMBER = new RegExp("\\d".repeat(16));

/**
 * As JSON.parse, but a whole number past 2^53 is a BigInt.
 * @param {string} text
 */
function fromJson(text) {
  if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, { source = "" }) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
  );
}

/**
 * @param {unknown} value
 * @param {(this: Record<string, unknown>, key: string, value: unknown) => unknown} replace
 */
function stringify(value, replace) {
  const text = JSON.stringify(value, function (key, member) {
    return typeof member === "bigint" ? JSON.rawJSON(String(member)) : replace.call(this, key, member);
  });
  return text ?? "";
}

/** @param {unknown} value */
function kindOf(value) {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/**
 * JSON would silently lose any other value, such as a Map, a Promise or NaN.
 * @param {unknown} value
 */
function isJson(value) {
  return ["String", "Boolean", "Null", "Undefined", "Array", "Object"].includes(kindOf(value)) || Number.isFinite(value);
}

/** @param {unknown} value */
function toJson(value) {
  if (value === undefined) return "";
  return stringify(value, (key, member) => {
    if (isJson(member)) return member;
    throw new TypeError(`${key ? `'${key}'` : "the value"} is no JSON: ${typeof member === "number" ? member : kindOf(member)}`);
  });
}

/**
 * Any value as text, in which no surrogate is alone.
 * @param {unknown} value
 */
function describe(value) {
  const text = (value instanceof Error && value.message) || (typeof value === "string" ? value : platform.inspect(value));
  return text.toWellFormed();
}

/** @param {Uint8Array} bytes */
function fromBytes(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return { "dialc:bytes": bytes.toHex() };
  }
}

/** @param {unknown} result */
function stringifyResult(result) {
  return stringify(result, function (key, value) {
    // By now a Buffer's own `toJSON` has made `value` a list of numbers.
    const original = this[key];
    if (original instanceof Uint8Array) return fromBytes(original);
    return typeof value === "string" || !isJson(value) ? describe(value) : value;
  });
}

/**
 * What has happened must be recorded, so a result gives the text of whatever in it is no JSON.
 * @param {unknown} result
 */
function resultToJson(result) {
  try {
    return stringifyResult(result);
  } catch {
    // It contains itself, or a getter throws. Its own plain members still say whether it failed.
    const members = Object.entries(Object.getOwnPropertyDescriptors(Object(result)));
    const flat = members.map(([key, { value }]) => [key, value === Object(value) ? describe(value) : value]);
    return stringifyResult(Object.fromEntries(flat));
  }
}

/** Holds back the first half of a surrogate pair, with which a chunk may end. */
class PairKeeper {
  #half = "";

  /** @param {string | Uint8Array} chunk */
  take(chunk) {
    // Before bytes, a half stays alone. These are the bytes that the core would make of it.
    if (typeof chunk !== "string") return this.rest() ? Uint8Array.of(0xed, 0xa0, 0x80, ...chunk) : chunk;
    const text = this.#half + chunk;
    this.#half = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.slice(-1) : "";
    return this.#half ? text.slice(0, -1) : text;
  }

  rest() {
    const half = this.#half;
    this.#half = "";
    return half;
  }
}

module.exports = { PairKeeper, describe, fromJson, resultToJson, toJson };
