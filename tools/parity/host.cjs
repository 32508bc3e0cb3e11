// Runs one turn for real.py, as a service would with the Node package. host.py does the same with the Python package.
"use strict";

const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { closeSync, existsSync, mkdtempSync, openSync, readFileSync, writeFileSync } = require("node:fs");
const { resolve } = require("node:path");
const { json } = require("node:stream/consumers");
const { Compiler, DialError } = require("dialc");

/** @import * as dialc from "dialc" */
/**
 * @typedef {object} Job
 * @property {string} text
 * @property {dialc.CompilerOptions} compiler
 * @property {Parameters<dialc.Compiler["run"]>[1]} options
 * @property {Record<string, string[]>} answers
 * @property {Record<string, string>} actions The command for each.
 * @property {string | null} saveTo
 */

const CHECK_SYNTAX = `import sys
try: compile(sys.stdin.read(), "step", "exec")
except SyntaxError as error: print(f"line {error.lineno}: {error.msg}", end="")`;

/**
 * The streams are files, since a child in the background would hold a pipe open.
 * @param {string[]} words
 * @param {{ input?: string, variables?: Record<string, string>, directory?: string }} how
 */
async function execute([program, ...words], { input = "", variables, directory }) {
  const folder = mkdtempSync(resolve("../streams-"));
  const paths = ["in", "out", "err"].map((name) => `${folder}/${name}`);
  writeFileSync(paths[0], input);
  const stdio = paths.map((path, number) => openSync(path, number === 0 ? "r" : "a"));
  const [exit] = await once(spawn(program, words, { stdio, cwd: directory, env: { ...process.env, ...variables } }), "exit");
  stdio.forEach((descriptor) => closeSync(descriptor));
  return { ok: exit === 0, exit, output: readFileSync(paths[1]), stderr: readFileSync(paths[2]) };
}

/**
 * @param {string} action
 * @param {string} command
 * @returns {NonNullable<dialc.Handlers["actions"]>[string]}
 */
function handlerFor(action, command) {
  return async (_, { task }) => {
    const input = `{"action":${JSON.stringify(action)},"arguments":${task.argumentsJson}}\n`;
    const { ok, exit, output, stderr } = await execute(["bash", "-c", command], { input });
    if (!ok) throw new Error(`${stderr}`.trim() || `${output}`.trim() || `exit ${exit}`);
    return output;
  };
}

/** @param {Job} job */
async function perform({ text, compiler, options, answers, actions, saveTo }) {
  /** @type {string[]} */
  const shown = [];
  const source = saveTo && existsSync(saveTo) ? { saved: readFileSync(saveTo, "utf8") } : text;
  const turn = await new Compiler(compiler).run(source, {
    ...options,
    show: (task) => void shown.push(task.text),
    ask({ node, kind }) {
      const script = answers[node] ?? [];
      const answer = script.length > 1 ? script.shift() : script[0];
      return kind === "ask" ? answer?.replace(/^text:/, "") : answer;
    },
    executors: {
      shell: (task) => execute(["bash", ...(task.flags ?? []), "-c", task.command], task),
      python: (task) => execute(["python3", "-c", task.command], task),
    },
    actions: Object.fromEntries(Object.entries(actions).map(([action, command]) => [action, handlerFor(action, command)])),
    syntax: (script) => spawnSync("python3", ["-c", CHECK_SYNTAX], { input: script.command, encoding: "utf8" }).stdout,
    save: saveTo ? (saved) => writeFileSync(saveTo, saved) : undefined,
  });
  return { status: turn.status, reply: turn.reply(), shown };
}

json(process.stdin)
  .then((job) => perform(/** @type {Job} */ (job)))
  .catch((error) => {
    if (error instanceof DialError && ["refused", "bad-call"].includes(error.code)) return { status: "refused" };
    throw error;
  })
  .then((result) => console.log(JSON.stringify(result)));
