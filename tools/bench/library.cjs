// The Node half of library.py. It reads the inputs as JSON, and prints the median CPU seconds of each piece of work.
"use strict";

const assert = require("node:assert");
const { json } = require("node:stream/consumers");
const { Compiler } = require("dialc");
const { XMLParser } = require("fast-xml-parser");
const { parseDocument } = require("htmlparser2");

const compiler = new Compiler();
const parser = new XMLParser({ ignoreAttributes: false, preserveOrder: true });

/** @type {Record<string, (turn: string) => unknown>} */
const calls = {
  "Node `check`": (turn) => compiler.check(turn).ok,
  "Node `plan`": (turn) => compiler.plan(turn).plan,
  "fast-xml-parser": (turn) => parser.parse(turn),
  htmlparser2: (turn) => parseDocument(turn, { xmlMode: true }),
};

/** @param {Uint8Array[]} chunks */
function stream(chunks) {
  const reading = compiler.stream();
  let events = 0;
  for (const chunk of chunks) events += reading.push(chunk).length;
  return events > 0 && reading.end().ok;
}

/** @param {{ turns: string[], replies: Record<string, string>, rounds: number }} inputs */
function measure({ turns, replies, rounds }) {
  const works = Object.entries(calls).map(([name, call]) => ({ name, count: turns.length, work: () => turns.every(call) }));
  for (const [name, reply] of Object.entries(replies)) {
    const bytes = Buffer.from(reply);
    const chunks = Array.from({ length: Math.ceil(bytes.length / 4) }, (_, index) => bytes.subarray(index * 4, index * 4 + 4));
    works.push({ name, count: 1, work: () => stream(chunks) });
  }
  /** @type {number[][]} */
  const times = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    works.forEach(({ name, count, work }, index) => {
      const start = process.cpuUsage();
      assert(work(), `${name} refused its input`);
      const { user, system } = process.cpuUsage(start);
      times[index].push((user + system) / 1e6 / count);
    });
  }
  return Object.fromEntries(works.map(({ name }, index) => [name, times[index].sort((a, b) => a - b)[rounds >> 1]]));
}

json(process.stdin).then((inputs) => console.log(JSON.stringify(measure(/** @type {Parameters<typeof measure>[0]} */ (inputs)))));
