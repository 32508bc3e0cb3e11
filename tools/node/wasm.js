// The WebAssembly module, with the same functions as the addon. tools/wasm/Library.cpp is the other side.
"use strict";

const { platform } = require("./platform.js");

/** @import { Binding } from "./core.js" */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {() => number} frame
 * @property {(size: number) => number} allocate
 * @property {(address: number) => void} release
 * @property {(handle: number) => void} drop
 */

/** The kinds of an argument in the frame, and the places there of the result, as Library.cpp has them. */
const [OTHER, TEXT, NUMBER, OPAQUE] = [0, 1, 2, 3];
const [MOST_ARGUMENTS, RESULT_TEXT, RESULT_SIZE, RESULT_MADE] = [4, 12, 13, 14];
const WASI_NOT_SUPPORTED = 52;
const OUT_OF_MEMORY = '{"code":"limit","message":"out of memory","diagnostics":[],"feedback":""}';
const LIMIT = 5;
/** Arguments up to this size share one buffer, which is never released. */
const SCRATCH_BYTES = 1 << 18;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {Exports} */
let wasm;
let bytes = new Uint8Array();
let frame = new Float64Array();

/** A view is empty once the memory has grown. */
function renewViews() {
  if (bytes.length > 0) return;
  bytes = new Uint8Array(wasm.memory.buffer);
  frame = new Float64Array(wasm.memory.buffer, wasm.frame(), RESULT_MADE + 1);
}

class Handle {
  static #registry = new FinalizationRegistry((/** @type {number} */ address) => wasm.drop(address));

  /** @param {number} address */
  constructor(address) {
    this.address = address;
    Handle.#registry.register(this, address);
  }
}

/**
 * Gives the number of bytes. A lone surrogate becomes bytes that are no UTF-8, which the core reports.
 * @param {string} text
 * @param {number} address
 */
function writeText(text, address) {
  const { written } = encoder.encodeInto(text, bytes.subarray(address, address + 3 * text.length));
  if (written === text.length || text.isWellFormed()) return written;
  let at = address;
  for (const [index, part] of text.split(/(\p{Surrogate})/u).entries()) {
    const unit = part.charCodeAt(0);
    const encoded = index % 2 ? [0xed, 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f)] : encoder.encode(part);
    bytes.set(encoded, at);
    at += encoded.length;
  }
  return at - address;
}

/**
 * The most bytes that an argument takes.
 * @param {unknown} part
 */
function sizeOf(part) {
  return typeof part === "string" ? 3 * part.length : isBytes(part) ? part.length : 0;
}

/**
 * Also for an array of another realm, which `instanceof` would miss.
 * @param {unknown} part
 * @returns {part is Uint8Array}
 */
function isBytes(part) {
  return ArrayBuffer.isView(part) && Reflect.get(part, Symbol.toStringTag) === "Uint8Array";
}

/**
 * @param {unknown[]} parts
 * @param {number} address
 */
function writeArguments(parts, address) {
  for (let index = 0; index < MOST_ARGUMENTS; index++) {
    const part = parts[index];
    let [kind, value, size] = [TEXT, address, 0];
    if (typeof part === "string") size = part ? writeText(part, address) : 0;
    else if (typeof part === "number") [kind, value] = [NUMBER, part];
    else if (part instanceof Handle) [kind, value] = [OPAQUE, part.address];
    else if (isBytes(part)) size = (bytes.set(part, address), part.length);
    else kind = OTHER;
    frame[3 * index] = kind;
    frame[3 * index + 1] = value;
    frame[3 * index + 2] = size;
    address += size;
  }
}

/**
 * @param {() => number} call
 * @param {number} scratch
 * @returns {Binding[string]}
 */
function bindFunction(call, scratch) {
  return (...parts) => {
    let size = 0;
    for (const part of parts) size += sizeOf(part);
    const address = size <= SCRATCH_BYTES ? scratch : wasm.allocate(size);
    if (address === 0) return [LIMIT, OUT_OF_MEMORY];
    renewViews();
    writeArguments(parts, address);
    const status = call();
    if (address !== scratch) wasm.release(address);
    renewViews();
    const text = decoder.decode(bytes.subarray(frame[RESULT_TEXT], frame[RESULT_TEXT] + frame[RESULT_SIZE]));
    if (status !== 0) return [status, text];
    return frame[RESULT_MADE] ? [new Handle(frame[RESULT_MADE]), text] : text;
  };
}

/**
 * `readHostFile` of HostFiles.cpp.
 * @param {number[]} words
 */
function read(...words) {
  const [path, pathSize, addressOut, sizeOut] = words.map((word) => word >>> 0);
  renewViews();
  let content;
  let wasRead = true;
  try {
    content = platform.readFile(decoder.decode(bytes.subarray(path, path + pathSize)));
  } catch (error) {
    [content, wasRead] = [encoder.encode(/** @type {Error} */ (error).message), false];
  }
  const address = wasm.allocate(content.length);
  renewViews();
  if (address) bytes.set(content, address);
  const view = new DataView(bytes.buffer);
  view.setUint32(addressOut, address, true);
  view.setUint32(sizeOut, address && content.length, true);
  return wasRead && address !== 0;
}

/**
 * The C library names some system calls that dialc never reaches. Each fails.
 * @param {WebAssembly.Module} module
 */
function importsFor(module) {
  const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => WASI_NOT_SUPPORTED]);
  const system = { ...Object.fromEntries(unused), environ_sizes_get: () => 0, environ_get: () => 0 };
  return { host: { read }, env: system, wasi_snapshot_preview1: system };
}

/**
 * @param {WebAssembly.Instance} instance
 * @returns {Binding}
 */
function bindInstance({ exports }) {
  wasm = /** @type {Exports} */ (/** @type {unknown} */ (exports));
  bytes = new Uint8Array();
  wasm._initialize();
  const scratch = wasm.allocate(SCRATCH_BYTES);
  const functions = Object.entries(exports).filter(([name]) => name.startsWith("dialc_"));
  return Object.fromEntries(functions.map(([name, call]) => [name.slice("dialc_".length), bindFunction(/** @type {() => number} */ (call), scratch)]));
}

module.exports = { bindInstance, importsFor };
