// A shop's chat service. Usage: node service.mjs [PORT]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Compiler, mcpActions } from "dialc";
import { agUiEvents } from "dialc/ag-ui";
import { model } from "./model.mjs";
import { storeOf } from "./store.mjs";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { RunInput } from "dialc/ag-ui" */

const shop = new Client({ name: "chat", version: "1" });
await shop.connect(new StdioClientTransport({ command: process.execPath, args: [`${import.meta.dirname}/shop.mjs`] }));
const { tools, actions } = await mcpActions(shop);
const compiler = new Compiler({ actions: tools });

/** A chat's requests wait for each other. Those of another process lose in the store. @type {Map<string, Promise<void>>} */
const queues = new Map();

/** @type {(id: string, work: () => unknown) => Promise<unknown>} */
function inOrder(id, work) {
  const done = Promise.resolve(queues.get(id)).then(work);
  /** @type {Promise<void>} */
  const last = done.catch(() => {}).then(() => void (queues.get(id) === last && queues.delete(id)));
  queues.set(id, last);
  return done;
}

/** @type {(input: RunInput, response: ServerResponse) => Promise<void>} */
async function run(input, response) {
  const { saved, save, messages, keep } = storeOf(input.threadId);
  const chat = compiler.conversation({ model, actions, save, saved });
  // The transcript is the server's. Of the client's messages, only the person's new ones count.
  const words = input.messages.filter(({ id, role }) => role === "user" && !messages.some((known) => known.id === id));
  response.writeHead(200, { "content-type": "text/event-stream" });
  for await (const event of agUiEvents(chat, { ...input, messages: [...messages, ...words] }, { keep }))
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.end();
}

const TYPES = new Map([["/index.html", "text/html"], ["/page.js", "text/javascript"], ["/cards.js", "text/javascript"], ["/page.css", "text/css"]]);

/** @type {(request: IncomingMessage, response: ServerResponse) => Promise<unknown>} */
async function serve(request, response) {
  const { host = "", "content-type": type = "", "content-length": length } = request.headers;
  // No other site may use the service: not by a name of its own that leads here, and not by a form.
  if (!/^(127\.0\.0\.1|localhost):\d+$/.test(host)) return response.writeHead(403).end();
  const path = request.url === "/" ? "/index.html" : String(request.url);
  if (request.method === "POST" && path === "/agent") {
    if (!type.startsWith("application/json") || !(Number(length) < 1e6)) return response.writeHead(400).end();
    const input = /** @type {RunInput | undefined} */ (await json(request).catch(() => undefined));
    if (typeof input?.threadId !== "string" || !Array.isArray(input.messages)) return response.writeHead(400).end();
    return inOrder(input.threadId, () => run(input, response));
  }
  const [, id] = /^\/chats\/([\w-]+)$/.exec(path) ?? [];
  if (id) return inOrder(id, () => response.setHeader("content-type", "application/json").end(JSON.stringify(storeOf(id).messages)));
  if (!TYPES.has(path)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": `${TYPES.get(path)}; charset=utf-8`, "content-security-policy": "default-src 'self'; frame-ancestors 'none'" });
  return response.end(await readFile(new URL(`page${path}`, import.meta.url)));
}

const server = createServer((request, response) => serve(request, response).catch((error) => (console.error(error), response.destroy())));
server.listen(Number(process.argv[2] ?? 8080), "127.0.0.1", () => console.log(`Open http://127.0.0.1:${Object(server.address()).port}/`));
