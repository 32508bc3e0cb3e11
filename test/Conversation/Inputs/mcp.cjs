const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { after, before, describe, test } = require("node:test");
const { Client, StreamableHTTPClientTransport } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");
const { Client: Client1 } = require("@modelcontextprotocol/sdk/client/index.js");
const { Compiler, mcpActions } = require("dialc");

const SERVER = `${__dirname}/mcp-server.cjs`;
const proposal = (action, args = "{}") => `<dial><dial-suggest id="p" action="${action}">Go?
  <dial-payload type="application/json">${args}</dial-payload></dial-suggest></dial>`;

for (const [sdk, SdkClient, transport] of [[2, Client, "stdio"], [2, Client, "Streamable HTTP"], [1, Client1, "stdio"]]) {
  describe(`SDK ${sdk} over ${transport}`, () => {
    const client = new SdkClient({ name: "test", version: "1" });
    let server, found;

    before(async () => {
      if (transport === "stdio") await client.connect(new StdioClientTransport({ command: process.execPath, args: [SERVER] }));
      else {
        server = spawn(process.execPath, [SERVER, "http"]);
        await client.connect(new StreamableHTTPClientTransport(new URL(String(await once(server.stdout, "data")))));
      }
      found = await mcpActions(client);
    });
    after(() => client.close().finally(() => server?.kill()));

    /** The `result` event of one call in a conversation. */
    async function call(action, args, { tools, actions } = found) {
      const replies = [proposal(action, args), "<dial><dial-inform>Done.</dial-inform></dial>"];
      const options = { model: () => replies.shift(), actions, allowActions: [action], id: "chat" };
      let result;
      for await (const event of new Compiler({ actions: tools }).conversation(options).send("Go")) if (event.type === "result") result = event;
      return result;
    }

    test("every page is listed, and the tools that cannot be used are left out", () => {
      const names = ["tide", "echo", "large", "rounded", "refuse", "crash", "hang", "cancelled"];
      assert.deepEqual([found.tools.map(({ name }) => name), Object.keys(found.actions)], [names, names]);
      assert.deepEqual(found.warnings.map((warning) => warning.split('"')[1]), ["no-object", "lost-reference", "task", "twice", ""]);
      assert.match(found.warnings[2], /cannot be used: it runs only as an MCP task/);
    });

    test("the core reads the result", async () => {
      assert.deepEqual((await call("tide")).output, { high: "14:05" });
    });

    test("the tool gets its own name, the arguments and the key", async () => {
      const { id, output } = await call("b.echo", '{"a": [1, null, "é"]}', await mcpActions(client, { prefix: "b." }));
      assert.deepEqual(output, { arguments: { a: [1, null, "é"] }, key: `chat:${id}` });
    });

    test("an error of the tool or of the protocol fails the action", async () => {
      for (const [action, reason] of [["refuse", /out of stock/], ["crash", /the disk is full/]]) {
        const { ok, error } = await call(action);
        assert.equal(ok, false);
        assert.match(error, reason);
      }
    });

    test("a large number in a result is exact, or says that it is not", async () => {
      assert.deepEqual((await call("large")).output, { id: 9007199254740993n, mass: 6.02e23 });
      assert.deepEqual((await call("rounded")).output, { id: "about 9007199254740992", mass: 6.02e23 });
    });

    test("a large argument is sent exactly", async () => {
      let sent = "";
      const send = client.transport.send.bind(client.transport);
      client.transport.send = (message, options) => ((sent += JSON.stringify(message)), send(message, options));
      assert.equal((await call("echo", '{"ids": [9007199254740993]}')).ok, true);
      assert.match(sent, /"ids":\[9007199254740993\]/);
    });

    test("a run that stops has the server cancel its call", async () => {
      const control = new AbortController();
      const hang = (...given) => (found.actions.tide({}).then(() => found.actions.tide({})).then(() => control.abort()), found.actions.hang(...given));
      const run = new Compiler({ actions: found.tools }).run(proposal("hang"), { actions: { hang }, ask: () => true, signal: control.signal });
      await assert.rejects(run, { name: "AbortError" });
      assert.equal((await call("cancelled")).output, "yes");
    });
  });
}

test("the timeout, in seconds, and the signal reach the SDK", async () => {
  const seen = [];
  const { signal } = new AbortController();
  const request = async (message, schema, options) => (seen.push(options), { tools: [{ name: "a" }] });
  await (await mcpActions({ request }, { timeout: 2, signal })).actions.a({});
  assert.deepEqual(seen, [{ timeout: 2000, signal }, { timeout: 2000, signal: undefined }]);
});

test("a list with no end, or with no tools, is an error", async () => {
  await assert.rejects(mcpActions({ request: async () => ({ tools: [], nextCursor: "again" }) }), /more than 1000 pages/);
  await assert.rejects(mcpActions({ request: async () => ({}) }), /no list of tools/);
});
