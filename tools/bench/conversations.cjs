// The Node half of conversations.py. It prints, as JSON, the figures that its argument names.
"use strict";

const assert = require("node:assert");
const { readFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { Compiler } = require("dialc");

const rounds = Number(process.argv[3]);
const question = "Where is order 7?";
const answer = "Order 7 left the store today, and arrives on Friday.";
/** @type {{ type: "object", properties: { id: { type: "integer" } }, required: string[] }} */
const inputSchema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
const findOrder = async () => ({ id: 7, status: "shipped", arrives: "Friday" });
const compiler = new Compiler({ actions: [{ name: "find", inputSchema, annotations: { readOnlyHint: true } }] });

/**
 * The model looks the order up and then answers, over and over.
 * @param {{ maxHistory?: number, delay?: number, saves?: boolean }} options
 */
function converse({ maxHistory, delay, saves = true } = {}) {
  const replies = [
    `<dial><dial-suggest id="f" action="find">Look it up?<dial-payload>{"id": 7}</dial-payload></dial-suggest></dial>`,
    `<dial><dial-inform>${answer}</dial-inform></dial>`,
  ];
  let calls = 0;
  const model = async () => {
    if (delay) await sleep(delay);
    return replies[calls++ % 2];
  };
  return compiler.conversation({ model, actions: { find: findOrder }, maxHistory, save: saves ? async () => {} : undefined });
}

/** @param {ReturnType<typeof converse>} chat */
async function exchange(chat) {
  let text = "";
  for await (const event of chat.send(question)) if (event.type === "text") text += event.text;
  assert.equal(text, answer);
}

/** The same exchange in the tool loop of `ai`. It does not stream, which is its faster way. */
function makePeer() {
  const { generateText, isStepCount, jsonSchema, tool } = require("ai");
  const { MockLanguageModelV4 } = require("ai/test");
  const tools = { find: tool({ inputSchema: jsonSchema(inputSchema), execute: findOrder }) };
  const usage = {
    inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 1, text: 1, reasoning: 0 },
  };
  return async () => {
    let calls = 0;
    const model = new MockLanguageModelV4({
      doGenerate: async () => {
        const looksUp = calls++ === 0;
        return {
          content: [looksUp ? { type: "tool-call", toolCallId: "f", toolName: "find", input: '{"id": 7}' } : { type: "text", text: answer }],
          finishReason: { unified: looksUp ? "tool-calls" : "stop", raw: undefined },
          usage,
          warnings: [],
        };
      },
    });
    const { text } = await generateText({ model, tools, prompt: question, stopWhen: isStepCount(8) });
    assert.equal(text, answer);
  };
}

/**
 * The CPU seconds of one call, as the mean of `count`.
 * @param {number} count
 * @param {() => Promise<void>} call
 */
async function time(count, call) {
  const start = process.cpuUsage();
  for (let done = 0; done < count; done++) await call();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6 / count;
}

/** @param {boolean} saves */
async function timeBesidePeer(saves) {
  const peer = makePeer();
  const pairs = [];
  while (pairs.length < rounds) pairs.push([await time(500, () => exchange(converse({ saves }))), await time(500, peer)]);
  return pairs;
}

/** @type {Record<string, () => Promise<unknown>>} */
const measures = {
  beside: () => timeBesidePeer(false),
  saving: () => timeBesidePeer(true),

  async late() {
    const pairs = [];
    while (pairs.length < rounds) {
      const chat = converse({ maxHistory: 4000 });
      const next = () => exchange(chat);
      await time(5, next);
      const tenth = await time(10, next);
      await time(980, next);
      pairs.push([tenth, await time(10, next)]);
    }
    return pairs;
  },

  async crowd() {
    await Promise.all(Array.from({ length: 1000 }, () => exchange(converse({ delay: 500 }))));
    const [, kibibytes] = readFileSync("/proc/self/status", "utf8").match(/VmHWM:\s*(\d+)/) ?? [];
    return (Number(kibibytes) * 1024) / 1e6;
  },
};

measures[process.argv[2]]().then((result) => console.log(JSON.stringify(result)));
