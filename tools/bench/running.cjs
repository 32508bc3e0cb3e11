// The Node half of running.py. It runs the reply that it reads, and prints the CPU seconds of each round and its peak in MB.
"use strict";

const assert = require("node:assert");
const { readFileSync } = require("node:fs");
const { Compiler } = require("dialc");

/**
 * @param {string} reply
 * @param {number} rounds
 */
async function measure(reply, rounds) {
  const compiler = new Compiler();
  const times = [];
  while (times.length < rounds) {
    const start = process.cpuUsage();
    const turn = await compiler.run(reply, { allow: ["shell"], executors: { shell: (task) => task.command } });
    const { user, system } = process.cpuUsage(start);
    assert.equal(turn.status, "ok");
    times.push((user + system) / 1e6);
  }
  // The peak of `resourceUsage` would include that of the parent.
  const [, kibibytes] = readFileSync("/proc/self/status", "utf8").match(/VmHWM:\s*(\d+)/) ?? [];
  return [times, (Number(kibibytes) * 1024) / 1e6];
}

measure(readFileSync(0, "utf8"), Number(process.argv[2])).then((result) => console.log(JSON.stringify(result)));
