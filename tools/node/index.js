// The package in Node: on the addon where that loads, and otherwise on WebAssembly.
"use strict";

const { Compiler } = require("./compiler.js");
const { DialError, connect, isConnected } = require("./core.js");
const { mcpActions } = require("./mcp.js");
const { platform } = require("./platform.js");
const { postgresExecutor, sqliteExecutor } = require("./sql.js");
const { bindInstance, importsFor } = require("./wasm.js");

// A bundle in the form of an ES module has no `require`.
const fs = process.getBuiltinModule("node:fs");
const util = process.getBuiltinModule("node:util");

platform.warn = (message, code) => process.emitWarning(message, "DialWarning", code);
platform.inspect = (value) => util.inspect(value, { depth: 8 });
platform.readFile = (path) => fs.readFileSync(path);

/** It is missing from a bundle, and loads only on the kind of machine that it was built for. */
function loadAddon() {
  const addon = { exports: {} };
  try {
    Reflect.get(process, "dlopen")(addon, [__dirname, "dialc.node"].join("/"));
    return addon.exports;
  } catch {
    return undefined;
  }
}

function loadWasm() {
  const zlib = process.getBuiltinModule("node:zlib");
  // @ts-expect-error: the build makes it.
  const module = new WebAssembly.Module(zlib.gunzipSync(Buffer.from(require("./wasm-text.js"), "base64"), { chunkSize: 1 << 22 }));
  return bindInstance(new WebAssembly.Instance(module, importsFor(module)));
}

if (!isConnected()) connect((process.env.DIALC_WASM !== "1" && loadAddon()) || loadWasm());

module.exports = { Compiler, DialError, mcpActions, postgresExecutor, sqliteExecutor };
