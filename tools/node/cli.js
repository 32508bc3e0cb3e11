#!/usr/bin/env node
// `npx dialc`: the command line as WebAssembly. This is the part of WASI that its start and its end need.
"use strict";

const { readFileSync } = require("node:fs");
const { systemCalls } = require("./system.js");

const NOT_SUPPORTED = 52;
const program = new WebAssembly.Module(readFileSync(`${__dirname}/program.wasm`));
let bytes = Buffer.alloc(0);

/** A view is empty once the memory has grown. */
function memory() {
  return bytes.length > 0 ? bytes : (bytes = Buffer.from(/** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer));
}

/**
 * The two calls by which the module fetches a list of strings.
 * @param {string} name
 * @param {string[]} strings
 */
function listCalls(name, strings) {
  return {
    [`${name}_sizes_get`](/** @type {number} */ count, /** @type {number} */ size) {
      memory().writeUInt32LE(strings.length, count);
      memory().writeUInt32LE(Buffer.byteLength(strings.join("\0")) + 1, size);
    },
    [`${name}_get`](/** @type {number} */ pointers, /** @type {number} */ address) {
      for (const [index, string] of strings.entries()) {
        memory().writeUInt32LE(address, pointers + 4 * index);
        address += memory().write(`${string}\0`, address);
      }
    },
  };
}

const node = systemCalls(memory);
const wasi = {
  ...Object.fromEntries(WebAssembly.Module.imports(program).map(({ name }) => [name, () => NOT_SUPPORTED])),
  ...listCalls("args", ["dialc", ...process.argv.slice(2)]),
  ...listCalls("environ", Object.entries(process.env).map(([name, value]) => `${name}=${value}`)),
  clock_time_get: (/** @type {number} */ _clock, /** @type {bigint} */ _precision, /** @type {number} */ address) =>
    void memory().writeBigUInt64LE(process.hrtime.bigint(), address),
  /** One piece at a time, which a caller must allow for. @param {number[]} words */
  fd_write(...[file, pieces, count, written]) {
    while (count-- > 1 && memory().readUInt32LE(pieces + 4) === 0) pieces += 8;
    const size = node.write(file, memory().readUInt32LE(pieces), memory().readUInt32LE(pieces + 4));
    memory().writeUInt32LE(Math.max(size, 0), written);
    return Math.max(-size, 0);
  },
  proc_exit: (/** @type {number} */ status) => process.exit(status),
};
const instance = new WebAssembly.Instance(program, { node, env: wasi, wasi_snapshot_preview1: wasi });
/** @type {() => void} */ (instance.exports._start)();
