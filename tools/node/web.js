// The package in a browser or an edge runtime. Nothing here or in what it requires is Node's own.
"use strict";

const { Compiler } = require("./compiler.js");
const { DialError, connect, isConnected } = require("./core.js");
const { mcpActions } = require("./mcp.js");
const { postgresExecutor, sqliteExecutor } = require("./sql.js");
const { bindInstance, importsFor } = require("./wasm.js");

async function compileEmbedded() {
  // @ts-expect-error: the build makes it.
  const bytes = Uint8Array.fromBase64(require("./wasm-text.js"));
  const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

/** @type {typeof import("./web.js").init} */
async function init(compiled) {
  if (isConnected()) return;
  const module = compiled ?? (await compileEmbedded());
  const instance = await WebAssembly.instantiate(module, importsFor(module));
  if (!isConnected()) connect(bindInstance(instance));
}

module.exports = { Compiler, DialError, init, mcpActions, postgresExecutor, sqliteExecutor };
