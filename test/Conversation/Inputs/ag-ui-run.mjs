
// This follows the programs of docs/adapters.md, and is a client of their server.
const { HttpAgent } = await import("@ag-ui/client");
if (!server.listening) await new Promise((resolve) => server.on("listening", resolve));
const agent = new HttpAgent({ url: `http://127.0.0.1:${server.address().port}/` });
agent.addMessage({ id: "m", role: "user", content: "When is high tide?" });
await agent.runAgent();
console.log(`\n${agent.messages.at(-1).content}`);
process.exit();
