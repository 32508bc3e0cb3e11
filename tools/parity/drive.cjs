// Does the jobs of main.py with the Node package. drive.py does the same with the Python package.
"use strict";

const { json } = require("node:stream/consumers");
const { Compiler, DialError } = require("dialc");

/** @typedef {{ answers: Record<string, string[]>, options: import("dialc").TurnOptions }} Run */
/** @typedef {{ text: string, options: import("dialc").CompilerOptions, runs: Run[] }} Job */

/** @param {() => unknown} work */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof DialError) return null;
    throw error;
  }
}

/**
 * @param {Compiler} compiler
 * @param {string} text
 * @param {Run} run
 */
function takeTurn(compiler, text, { answers, options }) {
  const turn = compiler.start(text, options);
  /** @type {string[]} */
  const started = [];
  for (let tasks = turn.next(); tasks.length > 0; tasks = turn.next()) {
    for (const { type, node } of tasks) {
      const script = answers[node] ?? [];
      if (type !== "action" || !started.includes(node)) started.push(node);
      if (type === "action") turn.finish(node, { ok: true });
      if (type === "step") turn.finish(node, { ok: script[0] !== "failure" });
      if (type === "ask" && script.length > 0) turn.answer(node, script[0]);
      if (script.length > 1) script.shift();
    }
  }
  return [turn.status, started.sort()];
}

/** @param {Job} job */
function perform({ text, options, runs }) {
  const compiler = new Compiler(options);
  /** @param {"dial" | "wuce" | "wuce-xml"} target */
  const convert = (target) => attempt(() => compiler.convert(text, target, { onWarning() {} }));
  return {
    ...compiler.check(text),
    plan: compiler.plan(text).plan ?? null,
    format: attempt(() => compiler.format(text)),
    dot: attempt(() => compiler.graph(text)),
    mermaid: attempt(() => compiler.graph(text, "mermaid")),
    dial: convert("dial"),
    wuce: convert("wuce"),
    "wuce-xml": convert("wuce-xml"),
    runs: runs.map((run) => attempt(() => takeTurn(compiler, text, run))),
  };
}

/**
 * JSON.stringify refuses a BigInt.
 * @param {unknown} results
 */
function print(results) {
  const text = JSON.stringify(results, (_, value) => (typeof value === "bigint" ? { "parity:digits": `${value}` } : value));
  console.log(text.replace(/\{"parity:digits":"(-?\d+)"\}/g, "$1"));
}

json(process.stdin).then((jobs) => print(/** @type {Job[]} */ (jobs).map(perform)));
