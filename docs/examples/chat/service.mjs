// A small chat service that keeps a shopping list. Run `npm install dialc-0.2.0.tgz`, then `node service.mjs [PORT]`.
//
//   POST /chats/NAME/messages  {"text"}            streams what the model says, and then what it asks
//   POST /chats/NAME/answers   {"node", "answer"}  carries on with the turn
//
// Each response is JSON Lines of events, and ends with a `status` or an `error`.
import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { Compiler, DialError } from "dialc";
import { model } from "./model.mjs";

/** @import { Message } from "./model.mjs" */
/** @import { Turn } from "dialc" */
/** @typedef {{ messages: Message[], list: unknown[], saved?: string, isBusy?: boolean }} Chat */
/** @typedef {(event: object) => void} Send */

const compiler = new Compiler({
  actions: [
    {
      name: "list.add",
      description: "Adds an item to the shopping list",
      inputSchema: {
        type: "object",
        properties: { item: { type: "string" }, count: { type: "integer", minimum: 1 } },
        required: ["item", "count"],
        additionalProperties: false,
      },
    },
  ],
  envs: [],
});

/** A real service keeps these in its database. @type {Map<string, Chat>} */
const chats = new Map();

/**
 * Streams the model's reply to the client, and returns it if it is ok. The model may repair it once.
 * @param {Chat} chat
 * @param {Send} send
 */
async function getReply(chat, send) {
  for (let attempt = 0; attempt < 2; attempt++) {
    const stream = compiler.stream();
    let reply = "";
    for await (const chunk of model(compiler.prompt(), chat.messages)) {
      reply += chunk;
      stream.push(chunk).forEach(send);
    }
    stream.flush().forEach(send);
    chat.messages.push({ role: "assistant", content: reply });
    const { ok, feedback } = stream.end();
    if (ok) return reply;
    send({ type: "reset" });
    chat.messages.push({ role: "user", content: feedback });
  }
  return undefined;
}

/**
 * Does all that is ready, and saves the turn for a later request.
 * @param {Chat} chat
 * @param {Turn} turn
 * @param {Send} send
 */
function advance(chat, turn, send) {
  for (let tasks = turn.next(); tasks.length > 0; tasks = turn.next()) {
    for (const task of tasks) {
      if (task.type === "show" || task.type === "ask") send(task);
      if (task.type === "action") turn.finish(task.node, { ok: true, output: { items: chat.list.push(task.arguments) } });
    }
  }
  chat.saved = turn.save();
  send({ type: "status", status: turn.status, list: chat.list, outcome: turn.reply() });
}

/** @type {Record<string, (chat: Chat, body: Record<string, string>, send: Send) => Promise<void>>} */
const routes = {
  async messages(chat, { text }, send) {
    // The model learns how its last turn went, and that turn takes no more answers.
    if (chat.saved) {
      const last = compiler.resume(chat.saved);
      for (const task of last.next()) if (task.type === "ask" && task.action) last.answer(task.node, "superseded");
      chat.messages.push({ role: "user", content: last.reply() });
      chat.saved = undefined;
    }
    chat.messages.push({ role: "user", content: String(text) });
    const reply = await getReply(chat, send);
    if (reply === undefined) return send({ type: "error", message: "the model gave no usable reply" });
    advance(chat, compiler.start(reply), send);
  },

  async answers(chat, { node, answer }, send) {
    if (!chat.saved) return send({ type: "error", message: "nothing is waiting for an answer" });
    const turn = compiler.resume(chat.saved);
    turn.answer(node, answer);
    advance(chat, turn, send);
  },
};

const server = createServer(async (request, response) => {
  const [, name, route] = /^\/chats\/(\w+)\/(messages|answers)$/.exec(request.url ?? "") ?? [];
  if (!route || request.method !== "POST") return void response.writeHead(404).end();
  const chat = chats.get(name) ?? { messages: [], list: [] };
  chats.set(name, chat);
  // Two requests that resumed the same saved turn would each run its action.
  if (chat.isBusy) return void response.writeHead(409).end();
  chat.isBusy = true;
  response.setHeader("content-type", "application/jsonl");
  /** @type {Send} */
  const send = (event) => void response.write(JSON.stringify(event) + "\n");
  try {
    await routes[route](chat, JSON.parse(await readBody(request)), send);
  } catch (error) {
    if (!response.headersSent) response.statusCode = 400;
    send({ type: "error", message: error instanceof DialError ? error.message : "the request cannot be served" });
  }
  chat.isBusy = false;
  response.end();
});

server.listen(Number(process.argv[2] ?? 8080), "127.0.0.1", () => console.log(JSON.stringify(server.address())));
