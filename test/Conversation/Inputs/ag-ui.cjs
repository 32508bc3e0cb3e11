const assert = require("node:assert/strict");
const { once } = require("node:events");
const { createServer } = require("node:http");
const { json } = require("node:stream/consumers");
const { test } = require("node:test");
const { HttpAgent } = require("@ag-ui/client");
const { Compiler } = require("dialc");
const { agUiEvents } = require("dialc/ag-ui");

const inputSchema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
const compiler = new Compiler({ actions: [{ name: "find", annotations: { readOnlyHint: true } }, { name: "refund", inputSchema }] });

const dial = (...acts) => `<dial>${acts.join("")}</dial>`;
const inform = (text, more = "") => `<dial-inform ${more}>${text}</dial-inform>`;
const payload = (value) => `<dial-payload type="application/json">${value}</dial-payload>`;
const find = (id) => `<dial-suggest id="${id}" action="find">Look?${payload(`{"what": "${id}"}`)}</dial-suggest>`;
const refund = (id, name = "r") => `<dial-suggest id="${name}" action="refund" yield="${name}:done ${name}:failed">Refund ${id}?
  ${payload(`{"id": ${id}}`)}</dial-suggest>${inform(`Refunded ${name}.`, `observe="${name}:done"`)}`;
const keepOrDrop = `<dial-ask id="q" response-type="confirm" yield="q:yes q:no">Keep it?</dial-ask>
  <dial-execute observe="q:no"><step env="x">drop</step></dial-execute>`;

const resolved = ({ id }, payload) => ({ interruptId: id, status: "resolved", payload });
const cancelled = ({ id }) => ({ interruptId: id, status: "cancelled" });

/** A service on loopback that opens the conversation anew for each run, and the stock client of it. */
async function connect(t, replies, options = {}) {
  const own = { ran: [], told: [], logged: [], kept: new Map(), saved: undefined, events: [] };
  async function* model({ messages }) {
    own.told.push(messages.at(-1).content);
    const reply = replies.shift();
    if (reply instanceof Error) throw reply;
    yield* reply.match(/.{1,5}/gs);
  }
  const server = createServer(async (request, response) => {
    const chat = compiler.conversation({
      model,
      actions: { find: async () => "a private result", refund: ({ id }) => void own.ran.push(id) },
      executors: { x: ({ text }) => void own.ran.push(text) },
      saved: own.saved,
      save: (saved) => (own.saved = saved),
      ...options,
    });
    const keep = (id, message) => (message ? own.kept.set(id, message) : own.kept.delete(id));
    const input = await json(request);
    response.writeHead(200, { "content-type": "text/event-stream" });
    own.events = [];
    for await (const event of agUiEvents(chat, input, { keep, onError: ({ message }) => own.logged.push(message) })) {
      own.events.push(event);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  // The client warns of whatever it has to strip from an event.
  const warn = t.mock.method(console, "warn");
  t.after(() => (server.closeAllConnections(), server.close(), assert.equal(warn.mock.callCount(), 0)));

  const agent = (own.agent = new HttpAgent({ url: `http://127.0.0.1:${server.address().port}/` }));
  own.run = async (...resume) => (await agent.runAgent(resume.length > 0 ? { resume } : {}), own.events.at(-1));
  own.say = (content, ...resume) => (agent.addMessage({ id: crypto.randomUUID(), role: "user", content }), own.run(...resume));
  own.shown = () => agent.messages.map(({ activityType, content }) => activityType ?? content);
  return own;
}

test("a repaired reply shows once, after what came before it", async (t) => {
  const table = inform(`Rows.${payload("[1]")}`, 'render="table"');
  const chat = await connect(t, [dial(table), dial(inform("A first try."), refund('"seven"')), dial(inform("A second try."), refund(7))]);
  await chat.say("Hi");
  await chat.say("Refund it");
  assert.match(chat.events.map(({ delta }) => delta).join(""), /A first try\./);
  assert.deepEqual(chat.shown(), ["Hi", "Rows.", "dialc:show", "Refund it", "A second try.", "Refund 7?"]);
  assert.deepEqual([...chat.kept.values()], chat.agent.messages);
});

test("a proposal is an interrupt, and takes an edit once", async (t) => {
  const chat = await connect(t, [dial(refund(7))]);
  await chat.say("Refund it");
  const [question] = chat.agent.pendingInterrupts;
  assert.deepEqual([question.reason, question.message, question.metadata.dialc.arguments], ["confirmation", "Refund 7?", { id: 7 }]);

  const refusal = await chat.run(resolved(question, { approved: true, editedArgs: { id: "eight" } }));
  assert.deepEqual([refusal.code, refusal.metadata.dialc.diagnostics.map(({ path }) => path)], ["bad-answer", ["id"]]);
  for (const wrong of [undefined, { id: 8 }, { approved: "no" }, "perhaps"]) assert.equal((await chat.run(resolved(question, wrong))).code, "bad-answer");

  const edit = resolved(question, { approved: true, editedArgs: { id: 8 } });
  await chat.run(edit);
  assert.equal((await chat.run(edit)).outcome.type, "success");
  assert.equal(chat.events.at(-2).name, "dialc:stale");
  assert.deepEqual([chat.ran, chat.shown()], [[8], ["Refund it", "Refund 7?", "dialc:answer", "Refunded r."]]);
});

test("several interrupts are answered in one run", async (t) => {
  const chat = await connect(t, [dial(refund(1, "a"), refund(2, "b"), refund(3, "c"))]);
  await chat.say("Refund them");
  const [a, b, c] = chat.agent.pendingInterrupts;
  const { outcome } = await chat.run(resolved(a, { approved: true }), resolved(b, { approved: false, editedArgs: { id: 9 } }), resolved(c, true));
  assert.deepEqual([chat.ran, outcome.type], [[1, 3], "success"]);
});

test("a question that has no entry stays an interrupt", async (t) => {
  const chat = await connect(t, [dial(refund(1, "a"), refund(2, "b"))]);
  await chat.say("Refund them");
  const [a, b] = chat.agent.pendingInterrupts.splice(0);
  assert.deepEqual([(await chat.run(resolved(a, true))).outcome.interrupts, chat.ran], [[b], [1]]);
});

for (const words of ["Yes, keep it", undefined]) {
  test(`to cancel ${words ? "with" : "without"} new words is no answer`, async (t) => {
    const chat = await connect(t, [dial(keepOrDrop), dial(inform("Fine."))], { allow: ["x"] });
    await chat.say("Tidy up");
    const entry = cancelled(chat.agent.pendingInterrupts[0]);
    await (words ? chat.say(words, entry) : chat.run(entry));
    assert.deepEqual([chat.ran, chat.agent.pendingInterrupts, chat.shown().at(-1), chat.told.length], [[], [], "Fine.", 2]);
    assert.match(chat.told[1], /superseded/);
  });
}

test("a consent shows its steps", async (t) => {
  const chat = await connect(t, [dial(keepOrDrop), dial(inform("Gone."))]);
  await chat.say("Tidy up");
  await chat.run(resolved(chat.agent.pendingInterrupts[0], false));
  assert.deepEqual([chat.agent.pendingInterrupts[0].message, chat.ran], ["Run this?\nx: drop", []]);
  await chat.run(resolved(chat.agent.pendingInterrupts[0], true));
  assert.deepEqual(chat.ran, ["drop"]);
});

test("each kind of question says what it takes", async (t) => {
  const chat = await connect(t, [
    dial(
      '<dial-ask id="a" response-type="number" timeout="3600">How many?</dial-ask><dial-ask id="b">Who?</dial-ask>',
      '<dial-ask id="c" response-type="choice">Size?<dial-option value="s">S</dial-option><dial-option value="m">M</dial-option></dial-ask>',
      '<dial-delegate id="d" to="billing" intent="refund">Billing will help.</dial-delegate>',
      refund("9007199254740993"),
    ),
  ]);
  await chat.say("Ask me");
  const [a, b, c, d, large] = chat.agent.pendingInterrupts;
  assert.deepEqual([a, b, c, d].map(({ reason, responseSchema }) => [reason, responseSchema]), [
    ["input_required", { type: "number" }],
    ["input_required", { type: "string" }],
    ["input_required", { type: "string", enum: ["s", "m"] }],
    ["dialc:delegate", { type: "boolean" }],
  ]);
  assert.deepEqual([Date.parse(a.expiresAt), b.expiresAt], [a.metadata.dialc.deadline, undefined]);
  assert.deepEqual(large.metadata.dialc.arguments, { id: "9007199254740993" });
});

test("a suggest with no action is no interrupt, and can be picked", async (t) => {
  const cards = payload('[{"id": "tea", "title": "Tea"}, {"id": "jam", "title": "Jam"}]');
  const chat = await connect(t, [dial(`<dial-suggest id="s">More?${cards}</dial-suggest>`), dial(inform("Jam it is."))]);
  assert.equal((await chat.say("Ideas")).outcome.type, "success");
  await chat.run(resolved(chat.agent.messages.at(-1).content, "jam"));
  assert.deepEqual(chat.shown(), ["Ideas", "More?", "dialc:suggest", "dialc:answer", "Jam it is."]);
});

test("a run with nothing new gives the open question again, and sends nothing twice", async (t) => {
  const chat = await connect(t, [dial(refund(7))]);
  const { outcome } = await chat.say("Refund it");
  chat.agent.pendingInterrupts = [];
  assert.deepEqual([(await chat.run()).outcome, chat.told, chat.shown()], [outcome, ["Refund it"], ["Refund it", "Refund 7?"]]);
});

test("calls that overlap are one step, and their results stay on the server", async (t) => {
  const chat = await connect(t, [dial(find("a"), find("b")), dial(inform("Found."))]);
  await chat.say([{ type: "text", text: "Look" }]);
  assert.deepEqual(chat.events.filter(({ stepName }) => stepName === "find").map(({ type }) => type), ["STEP_STARTED", "STEP_FINISHED"]);
  assert.match(chat.told[1], /a private result/);
  assert.doesNotMatch(JSON.stringify(chat.events), /private/);
});

test("a model that fails is an error, and the next run asks it again", async (t) => {
  const chat = await connect(t, [new Error("the key sk-1 is wrong"), dial(inform("Hello."))]);
  assert.deepEqual(await chat.say("Hi"), { type: "RUN_ERROR", code: "no-reply", message: "The model did not reply." });
  assert.match(chat.logged[0], /sk-1/);
  await chat.run();
  assert.deepEqual([chat.told, chat.shown()], [["Hi", "Hi"], ["Hi", "Hello."]]);
});

test("words that could not be saved go with the next run", async (t) => {
  const options = { save: () => Promise.reject(new Error("the store at db.internal is down")) };
  const chat = await connect(t, [dial(inform("Hello."))], options);
  assert.deepEqual(await chat.say("Hi"), { type: "RUN_ERROR", code: "internal", message: "The request could not be served." });
  assert.deepEqual([chat.kept.size, chat.logged], [0, ["the store at db.internal is down"]]);
  delete options.save;
  await chat.run();
  assert.deepEqual([chat.told, chat.shown()], [["Hi"], ["Hi", "Hello."]]);
});

test("an input of the wrong form is refused before the model is called", async () => {
  const good = { threadId: "t", runId: "r", messages: [] };
  const image = { id: "m", role: "user", content: [{ type: "image" }] };
  for (const input of [null, {}, { ...good, messages: [null] }, { ...good, resume: [{ status: "ok" }] }, { ...good, messages: [image] }]) {
    let last;
    for await (last of agUiEvents(compiler.conversation({ model: assert.fail }), input));
    assert.equal(last.code, "bad-input");
  }
});
