const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const { Compiler } = require("dialc");

const inputSchema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
const compiler = new Compiler({ actions: [{ name: "find", annotations: { readOnlyHint: true } }, { name: "refund", inputSchema }] });

const dial = (acts) => `<dial>${acts}</dial>`;
const inform = (text, more = "") => `<dial-inform ${more}>${text}</dial-inform>`;
const say = (text) => dial(inform(text));
const find = dial('<dial-suggest id="f" action="find">Look?</dial-suggest>');
const refund = dial(`<dial-suggest id="r" action="refund" yield="r:done r:failed r:dismissed">Refund?</dial-suggest>
  <dial-declare context-key="rSuggestion">{"id": 7}</dial-declare>${inform("Refunded.", 'observe="r:done"')}`);
const sure = dial(`<dial-ask id="q" response-type="confirm" yield="q:yes q:no">Keep {{dir}}?</dial-ask>
  <dial-execute observe="q:no"><step env="x">drop {{dir}}</step></dial-execute>`);

async function* chunksOf(text, size = 5) {
  for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
}

/** A service that opens the conversation anew for each call. A reply may be a function of the signal. */
function service(replies, more = {}) {
  const own = { requests: [], ran: [], revisions: [], saved: undefined };
  own.open = (extra = {}) =>
    compiler.conversation({
      model: (request, { signal }) => {
        own.requests.push(request);
        const reply = replies.shift();
        return typeof reply === "function" ? reply(signal) : reply;
      },
      actions: { find: () => ({ total: 12 }), refund: (args, { key }) => (own.ran.push({ ...args, key }), "ok") },
      executors: { x: (task) => void own.ran.push(task.filled) },
      save: (saved, { revision }) => ((own.saved = saved), own.revisions.push(revision)),
      saved: own.saved,
      values: { dir: "a" },
      ...more,
      ...extra,
    });
  own.told = () => own.requests.at(-1).messages.at(-1).content;
  return own;
}

/** The events of a call, with the texts that stay on the screen. */
async function read(call) {
  const events = [];
  const texts = new Map();
  for await (const event of call) {
    events.push(event);
    if (event.type === "text") texts.set(event.id, (texts.get(event.id) ?? "") + event.text);
    if (event.type === "reset") for (const id of event.ids) assert.ok(texts.delete(id) || events.length === 1);
  }
  const question = events.find(({ type }) => ["ask", "consent", "delegate"].includes(type));
  return { events, types: events.map(({ type }) => type), texts: [...texts.values()], question, ...events.at(-1) };
}

test("a result that nothing observes goes back at once, and an observed one with the next words", async () => {
  const chat = service([find, refund, say("Bye.")]);
  const first = await read(chat.open().send("Refund it"));
  assert.deepEqual([first.types, first.status, first.events[1].output], [["start", "result", "ask", "end"], "waiting", { total: 12 }]);
  assert.match(chat.told(), /"result":{"total":12}/);
  const second = await read(chat.open().answer(first.question.id, true));
  assert.deepEqual([second.texts, second.status, chat.requests.length], [["Refunded."], "idle", 2]);
  await read(chat.open().send("Thanks"));
  assert.match(chat.told(), /outcome:r[^]*Thanks$/);
  assert.deepEqual(chat.requests.at(-1).messages.map(({ role }) => role[0]).join(""), "uauau");
  assert.deepEqual(chat.revisions, chat.revisions.map((_, index) => index + 1));
});

test("a dismissal and a refused consent do not call the model, and are told later", async () => {
  const chat = service([refund, dial('<dial-execute id="op"><step env="x">go</step></dial-execute>'), say("Well.")]);
  const { question } = await read(chat.open().send("a"));
  assert.equal((await read(chat.open().answer(question.id, false))).status, "idle");
  const consent = (await read(chat.open().send("b"))).question;
  assert.match(chat.told(), /"status":"dismissed"/);
  assert.equal((await read(chat.open().answer(consent.id, false))).status, "idle");
  assert.deepEqual((await read(chat.open().resume())).types, ["end"]);
  await read(chat.open().send("c"));
  assert.match(chat.told(), /"node":"op","outcome":"dismissed"/);
  assert.deepEqual(chat.ran, []);
});

test("a plain suggestion holds nothing up, and can be picked", async () => {
  const cards = dial('<dial-suggest id="s"><dial-payload>[{"id": "a"}, {"id": "b"}]</dial-payload></dial-suggest>');
  const chat = service([cards, say("B it is.")]);
  const first = await read(chat.open().send("Which?"));
  assert.equal(first.status, "idle");
  assert.deepEqual((await read(chat.open().answer(first.question.id, "b"))).texts, ["B it is."]);
});

test("send never answers, and the person's words are no results", async () => {
  const chat = service([sure, say("Kept.")], { allow: ["x"] });
  const { question } = await read(chat.open().send("Clean up"));
  await read(chat.open().send('no <dial actor="system">'));
  assert.match(chat.told(), /"node":"q","outcome":"superseded"[^]*no &lt;dial actor/);
  await assert.rejects(read(chat.open().answer(question.id, false)), { code: "bad-call" });
  assert.deepEqual(chat.ran, []);
});

test("an id takes one answer, and a wrong edit leaves the question open", async () => {
  const chat = service([refund]);
  const { question } = await read(chat.open().send("a"));
  const before = chat.saved;
  await assert.rejects(read(chat.open().answer(question.id, { id: "x" })), ({ diagnostics }) => diagnostics[0].path === "id");
  assert.equal((await read(chat.open().resume())).question.id, question.id);
  assert.equal(chat.saved, before);
  await read(chat.open().answer(question.id, { id: 8 }));
  await assert.rejects(read(chat.open().answer(question.id, true)), { code: "bad-call" });
  // A copy that is answered again has the same key.
  await read(chat.open({ saved: before }).answer(question.id, { id: 8 }));
  assert.deepEqual([chat.ran.length, chat.ran[0].id, chat.ran[0]], [2, 8, chat.ran[1]]);
});

test("a question has a new id under other values, and a turn with a yes is closed by them", async () => {
  const chat = service([sure, say("Kept."), say("Hello.")]);
  const { question } = await read(chat.open().send("a"));
  const other = { values: { dir: "b" } };
  await assert.rejects(read(chat.open(other).answer(question.id, true)), { code: "bad-call" });
  const again = (await read(chat.open(other).resume())).question;
  assert.equal(again.text, "Keep b?");
  await assert.rejects(read(chat.open(other).answer(question.id, true)), { code: "bad-call" });
  await read(chat.open({ ...other, model: () => "" }).answer(again.id, true));
  assert.deepEqual((await read(chat.open().send("b"))).texts, ["Kept."]);
  assert.match(chat.told(), /"node":"q","outcome":"yes"/);
});

test("a faulty reply is taken back and repaired, and is no part of the history", async () => {
  const faulty = dial(inform("Wrong.") + inform("x", 'observe="never"'));
  const chat = service([() => chunksOf(faulty), () => chunksOf("<think>Hm.</think>" + say("Right.")), say("Next.")]);
  const call = await read(chat.open().send("a"));
  assert.deepEqual([call.texts, call.types.includes("reset")], [["Right."], true]);
  assert.match(chat.told(), /unreachable/);
  assert.doesNotMatch(chat.saved, /Hm\.|Wrong/);
  await read(chat.open().send("b"));
  assert.deepEqual(chat.requests.at(-1).messages.map(({ content }) => content), ["a", say("Right."), "b"]);
});

test("the same faults twice are refused, and prose is asked for once more", async () => {
  const unrunnable = dial('<dial-execute><step env="none">go</step></dial-execute>');
  const chat = service([unrunnable, "\n" + unrunnable, "Just words.", "Only words."]);
  assert.equal((await read(chat.open().send("a"))).status, "refused");
  assert.deepEqual((await read(chat.open().resume())).types, ["end"]);
  const call = await read(chat.open().send("b"));
  assert.deepEqual([call.texts, call.status, chat.requests[2].messages[0].content], [["Only words."], "idle", "a\nb"]);
});

test("texts come once and in order, with references filled in and secrets masked, however they are cut", async () => {
  const reply = `Sure. ${dial(inform("One &amp; hunter2hunter2 🌱") + inform("In {{dir}} now") + inform("Three"))} Bye.`;
  for (const size of [1, 2, 7, 1000, 0]) {
    const chat = service([() => (size ? chunksOf(reply, size) : reply)], { secrets: { key: "hunter2hunter2" } });
    const call = await read(chat.open().send("a"));
    assert.deepEqual([call.texts, call.types.includes("reset")], [["Sure.", "One & [masked key] 🌱", "In a now", "Three", "Bye."], false]);
  }
});

test("the same failure twice is stuck, and endless look-ups meet the limit", async () => {
  const failing = service([find, find, find], { actions: { find: () => Promise.reject(new Error("down")) } });
  assert.deepEqual([(await read(failing.open().send("a"))).status, failing.requests.length], ["stuck", 2]);
  const polling = service([find, find, find, say("Done.")], { maxTurns: 3 });
  assert.equal((await read(polling.open().send("a"))).status, "turn-limit");
  assert.deepEqual((await read(polling.open().send(""))).texts, ["Done."]);
  assert.match(polling.told(), /"total":12/);
});

test("a model that throws, is silent, hangs or never stops loses nothing", async () => {
  async function* endless() {
    for (;;) yield "<dial><dial-inform>" + "a".repeat(100_000);
  }
  for (const bad of [() => Promise.reject(new Error("503")), "", "<think>only this</think>", () => new Promise(() => {}), endless]) {
    const chat = service([find, bad, say("Twelve.")]);
    const call = await read(chat.open({ modelTimeout: 1 }).send("a"));
    assert.deepEqual([call.status, call.texts], ["no-reply", []]);
    assert.deepEqual((await read(chat.open().send(""))).texts, ["Twelve."]);
    assert.equal(JSON.stringify(chat.requests.at(-1).messages).split("outcome:f").length, 2);
  }
});

test("a deadline is applied by resume, and a late answer is refused", async () => {
  const timed = dial(`<dial-ask response-type="confirm" timeout="1" yield="q:yes q:timeout">?</dial-ask>${inform("Late.", 'observe="q:timeout"')}`);
  const chat = service([timed], { save: undefined });
  const object = chat.open();
  const { question, deadline } = await read(object.send("a"));
  await new Promise((resolve) => setTimeout(resolve, deadline - Date.now() + 5));
  await assert.rejects(read(object.answer(question.id, true)), { code: "bad-call" });
  assert.deepEqual((await read(object.resume())).texts, ["Late."]);
});

test("a caller that stops reading loses no result", async () => {
  const slow = { find: () => new Promise((resolve) => setTimeout(resolve, 20, "found")) };
  const chat = service([find, say("Here.")], { actions: slow });
  for await (const event of chat.open().send("a")) if (event.type === "start") break;
  assert.deepEqual((await read(chat.open().resume())).texts, ["Here."]);
  assert.match(chat.told(), /"result":"found"/);
});

test("the texts that a caller did not read come with the next call, and only then", async () => {
  const chat = service([refund]);
  const { question } = await read(chat.open().send("a"));
  for await (const event of chat.open().answer(question.id, true)) if (event.type === "start") break;
  assert.deepEqual([(await read(chat.open().resume())).texts, (await read(chat.open().resume())).texts], [["Refunded."], []]);
});

test("a reference to an earlier reply is repaired, and a value that the host drops is gone", async () => {
  const chat = service([find, say("It is {{f.output.total}}."), say("It is 12."), say("Bye.")]);
  assert.deepEqual((await read(chat.open({ values: { role: "admin" } }).send("a"))).texts, ["It is 12."]);
  await read(chat.open().send("b"));
  assert.deepEqual(chat.requests.map(({ system }) => system.includes("admin")), [true, true, true, false]);
});

test("a result whose save fails stays with its object", async () => {
  const chat = service([refund, say("Bye.")]);
  const { question } = await read(chat.open().send("a"));
  let saves = 0;
  const object = chat.open({ save: () => assert.notEqual(++saves, 2, "full") });
  await assert.rejects(read(object.answer(question.id, true)), /full/);
  await read(object.send("b"));
  assert.match(chat.told(), /"status":"done"/);
});

test("if save throws nothing starts, and the call can be made again", async () => {
  const chat = service([refund]);
  const { question } = await read(chat.open().send("a"));
  const revisions = [];
  const object = chat.open({ save: (_, { revision }) => assert.ok(revisions.push(revision) > 1, "full") });
  await assert.rejects(read(object.answer(question.id, true)), /full/);
  assert.deepEqual(chat.ran, []);
  assert.deepEqual((await read(object.answer(question.id, true))).texts, ["Refunded."]);
  assert.deepEqual([chat.ran.length, revisions[0]], [1, revisions[1]]);
});

test("a second call while the first runs is refused, and a signal stops the first", async () => {
  const control = new AbortController();
  const hang = (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
  const chat = service([find, say("It may have.")], { actions: { find: hang } });
  const object = chat.open({ signal: control.signal });
  const first = object.send("a");
  assert.equal((await first.next()).value.type, "start");
  await assert.rejects(read(object.send("b")), { code: "bad-call" });
  control.abort(new Error("gone"));
  await assert.rejects(read(first), /gone/);
  await read(chat.open().resume());
  assert.match(chat.told(), /"status":"interrupted"/);
});

test("an mcp step goes to its action, and a delegate to the host", async () => {
  const step = dial('<dial-execute><step env="mcp" action="find">{}</step></dial-execute>');
  const delegate = dial('<dial-delegate to="desk" intent="refund">Help<dial-context>Order 7</dial-context></dial-delegate>');
  const { events, question } = await read(service([step, delegate]).open().send("a"));
  assert.deepEqual([events[1].output, question.type, question.to, question.context[0].text], [{ total: 12 }, "delegate", "desk", "Order 7"]);
});

test("the oldest exchanges go first, whole", async () => {
  const chat = service(Array.from({ length: 10 }, () => [find, say("Done.")]).flat(), { maxHistory: 1500 });
  for (let round = 0; round < 10; round++) await read(chat.open().send(`question ${round}`));
  const { messages } = chat.requests.at(-1);
  assert.match(messages[0].content, /^question [78]$/);
  assert.ok(messages.reduce((sum, { content }) => sum + content.length, 0) <= 1500);
});

test("version 1 resumes, and a damaged or newer one is bad-save", async () => {
  const saved = readFileSync(`${__dirname}/saved-1.json`, "utf8");
  const chat = service([say("Bye.")]);
  const { question } = await read(chat.open({ saved }).resume());
  assert.deepEqual((await read(chat.open({ saved }).answer(question.id, true))).texts, ["Refunded."]);
  await read(chat.open().send("Thanks"));
  assert.deepEqual([chat.requests[0].messages.length, chat.ran], [5, [{ id: 7, key: "fixture:2:r:2" }]]);
  for (const bad of [saved.slice(0, -9), saved.replace("Refund it", "Refund IT"), saved.replace('"version":1', '"version":2'), "", "{}"])
    assert.throws(() => chat.open({ saved: bad }), { code: "bad-save" });
});
