// A server of MCP's SDK with awkward tools, two to a page. Usage: node mcp-server.cjs [http]
const { createServer } = require("node:http");
const { NodeStreamableHTTPServerTransport } = require("@modelcontextprotocol/node");
const { Server } = require("@modelcontextprotocol/server");
const { StdioServerTransport } = require("@modelcontextprotocol/server/stdio");

const inputSchema = { type: "object" };
const text = (text) => ({ content: [{ type: "text", text }] });
const LARGE = '{"id": 9007199254740993, "mass": 6.02e23}';
const { promise: cancelled, resolve: onCancel } = Promise.withResolvers();

const calls = {
  tide: () => ({ ...text('{"high": "14:05"}'), structuredContent: { high: "14:05" } }),
  echo: (params) => text(JSON.stringify({ arguments: params.arguments, key: params._meta?.["dialc/key"] })),
  large: () => ({ ...text(LARGE), structuredContent: JSON.parse(LARGE) }),
  rounded: () => ({ content: [], structuredContent: JSON.parse(LARGE) }),
  refuse: () => ({ ...text("out of stock"), isError: true }),
  crash: () => Promise.reject(new Error("the disk is full")),
  hang: (params, { signal }) => new Promise(() => (signal.aborted ? onCancel() : signal.addEventListener("abort", onCancel))),
  cancelled: () => cancelled.then(() => text("yes")),
};
const tools = [
  { name: "no-object", inputSchema: 7 },
  { name: "lost-reference", inputSchema: { type: "object", properties: { a: { $ref: "#/$defs/none" } } } },
  { name: "task", inputSchema, execution: { taskSupport: "required" } },
  { name: "twice", inputSchema },
  { inputSchema },
  { name: "twice", inputSchema },
  ...Object.keys(calls).map((name) => ({ name, inputSchema, annotations: { readOnlyHint: name !== "echo" } })),
];

function newServer() {
  const server = new Server({ name: "awkward", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", ({ params }) => {
    const at = Number(params?.cursor ?? 0);
    return { tools: tools.slice(at, at + 2), ...(at + 2 < tools.length && { nextCursor: String(at + 2) }) };
  });
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => calls[params.name](params, mcpReq));
  return server;
}

async function serveHttp() {
  const sessions = new Map();
  const server = createServer(async (request, response) => {
    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      const id = String(sessions.size);
      sessions.set(id, (transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: () => id })));
      await newServer().connect(transport);
    }
    await transport.handleRequest(request, response);
  });
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
}

if (process.argv[2] === "http") serveHttp();
else newServer().connect(new StdioServerTransport());
