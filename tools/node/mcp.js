// The tools of a connected client of MCP's SDK, as a compiler's actions and their handlers.
"use strict";

const { fromJson, toJson } = require("./json.js");
const { DialError, core } = require("./core.js");
const { platform } = require("./platform.js");

/** @import * as dialc from "./index.js" */
/** @typedef {dialc.Action & { execution?: { taskSupport?: string } }} Tool */
/** @typedef {{ content?: { text?: string }[], structuredContent?: unknown }} ToolResult */
/** @typedef {{ signal?: AbortSignal, timeout?: number }} RequestOptions */

const MAX_PAGES = 1000;

/**
 * The SDK's own schemas refuse a whole list for one broken tool. This one takes anything, and the core reads it.
 * SDK 2 takes a Standard Schema, and SDK 1 one of Zod's.
 */
const ANY_RESULT = {
  "~standard": { version: 1, vendor: "dialc", validate: (/** @type {unknown} */ value) => ({ value }) },
  safeParse: (/** @type {unknown} */ data) => ({ success: true, data }),
};

/**
 * @param {dialc.McpClient} client
 * @param {RequestOptions} options
 */
async function listTools(client, options) {
  /** @type {Tool[]} */
  const tools = [];
  for (let pages = 0, params = {}; pages < MAX_PAGES; pages++) {
    const page = await client.request({ method: "tools/list", params }, ANY_RESULT, options);
    if (!Array.isArray(page.tools)) throw new Error("the MCP server's answer has no list of tools");
    for (const tool of page.tools) tools.push(tool);
    if (!page.nextCursor) return tools;
    params = { cursor: page.nextCursor };
  }
  throw new Error(`the MCP server's list of tools has more than ${MAX_PAGES} pages`);
}

/**
 * Why the tools of one name cannot be used, if that is so.
 * @param {Tool[]} namesakes
 */
function faultOf(namesakes) {
  if (namesakes.length > 1) return "another tool has the same name";
  if (namesakes[0]?.execution?.taskSupport === "required") return "it runs only as an MCP task, which dialc does not support";
  try {
    core.compiler_new(toJson({ actions: namesakes }));
    return undefined;
  } catch (error) {
    if (!(error instanceof DialError)) throw error;
    return error.message.replace(/^\S*:\d+:\d+: /, "");
  }
}

/**
 * The SDK writes with JSON.stringify, which refuses a BigInt.
 * @param {unknown} value
 * @returns {unknown}
 */
function withExactNumbers(value) {
  return typeof value === "bigint" ? JSON.rawJSON(String(value)) : mapMembers(value, withExactNumbers);
}

/**
 * JSON writes a whole number below 1e21 with all its digits, so a rounded one would pass for exact.
 * @param {unknown} value
 * @returns {unknown}
 */
function withRoundingSaid(value) {
  if (typeof value !== "number") return mapMembers(value, withRoundingSaid);
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21 ? `about ${value}` : value;
}

/**
 * @param {unknown} value
 * @param {(member: unknown) => unknown} change
 */
function mapMembers(value, change) {
  if (Array.isArray(value)) return value.map(change);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]));
}

/**
 * Whatever the order of their members.
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean}
 */
function isSameJson(a, b) {
  if (a !== Object(a) || b !== Object(b) || Array.isArray(a) !== Array.isArray(b)) return a === b;
  const members = Object.entries(Object(a));
  return members.length === Object.keys(Object(b)).length && members.every(([key, member]) => isSameJson(member, Object(b)[key]));
}

/**
 * The SDK reads with JSON.parse, which rounds a large number. The text that repeats the structured content has its digits.
 * @param {ToolResult} result
 */
function exactContentOf({ content = [], structuredContent }) {
  const marked = withRoundingSaid(structuredContent);
  if (isSameJson(marked, structuredContent)) return structuredContent;
  for (const { text = "" } of content) {
    try {
      if (isSameJson(JSON.parse(text), structuredContent)) return fromJson(text);
    } catch {
      // This text is no JSON.
    }
  }
  return marked;
}

/** @type {typeof dialc.mcpActions} */
async function mcpActions(client, { prefix = "", timeout, signal } = {}) {
  const limit = timeout === undefined ? {} : { timeout: timeout * 1000 };
  const byName = Map.groupBy(await listTools(client, { ...limit, signal }), (tool) => tool?.name);

  /** @type {dialc.McpActions} */
  const found = { tools: [], actions: Object.create(null), warnings: [] };
  for (const [name, namesakes] of byName) {
    const fault = faultOf(namesakes);
    if (fault) {
      found.warnings.push(`the MCP tool ${JSON.stringify(name ?? "")} cannot be used: ${fault}`);
      continue;
    }
    found.tools.push({ ...namesakes[0], name: prefix + name });
    found.actions[prefix + name] = async (args, { signal, key } = {}) => {
      const params = { name, arguments: withExactNumbers(args), ...(key && { _meta: { "dialc/key": key } }) };
      const result = await client.request({ method: "tools/call", params }, ANY_RESULT, { ...limit, signal });
      return { content: [], ...result, structuredContent: exactContentOf(result) };
    };
  }
  for (const warning of found.warnings) platform.warn(warning);
  return found;
}

module.exports = { mcpActions };
