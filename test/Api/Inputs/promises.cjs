// What the Node package promises about consent, success, the reply, secrets and growth.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Compiler } = require("dialc");

const tools = [
  { name: "parcel.find", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } },
  { name: "parcel.send", inputSchema: { type: "object", properties: { id: {}, express: {} } }, annotations: { destructiveHint: false } },
  { name: "parcel.cancel", inputSchema: { type: "object" }, annotations: { destructiveHint: true } },
];
const compiler = new Compiler({ actions: tools });
const plain = new Compiler();

const dial = (...acts) => `<dial>${acts.join("")}</dial>`;
const block = (steps, more = "") => `<dial-execute id="op" ${more}>${steps}</dial-execute>`;
const call = (action) => `<step id="s" env="mcp" action="${action}">{}</step>`;
const send = (id = 7) =>
  `<dial-suggest id="p" action="parcel.send" yield="p:done p:failed p:dismissed"><dial-payload>{"id": ${id}}</dial-payload></dial-suggest>`;
const sent = '<dial-inform observe="p:done">Sent.</dial-inform>';
const names = (tasks) => tasks.map(({ type, node }) => `${type} ${node}`);

/** Runs with a handler for everything, and gives what they were called with. */
async function run(reply, options = {}, host = compiler) {
  const seen = [];
  const turn = await host.run(reply, {
    show: (task) => void seen.push(task.text),
    executors: { shell: (task) => void seen.push(task.text) },
    actions: Object.fromEntries(tools.map(({ name }) => [name, (given) => void seen.push([name, given])])),
    ...options,
  });
  return { turn, seen, status: turn.status };
}

/** A saved turn in which the action `p` and the step `op/s` have started. */
function savedAtWork() {
  const turn = compiler.start(dial(send(), sent, block('<step id="s">date</step>')));
  turn.next();
  turn.answer("p", true);
  assert.deepEqual(names(turn.next()), ["action p"]);
  return turn.save();
}

test("allow does not cover a destructive step or call that nobody said yes to", async () => {
  const quiet = new Compiler({ actions: tools, ignore: ["unconfirmed-destructive"] });
  for (const reply of [dial(block(call("parcel.cancel"))), dial(block("<step>rm -r attic</step>"))]) {
    const allow = ["mcp", "shell"];
    for (const host of [compiler, quiet]) {
      const { status, seen } = await run(reply, { allow }, host);
      assert.deepEqual([status, seen], ["waiting", []]);
    }
    assert.equal((await run(reply, { allow, consent: (task) => task.destructive })).seen.length, 1);
    assert.equal((await run(reply, { allow, allowDestructive: true })).seen.length, 1);
  }
});

test("read-only covers the steps and proposals of actions with that hint, and is no yes", async () => {
  const seenIn = async (...acts) => (await run(dial(...acts), { allow: ["read-only"] })).seen;
  const found = [["parcel.find", {}]];
  assert.deepEqual(await seenIn(block(call("parcel.find"))), found);
  assert.deepEqual(await seenIn('<dial-suggest action="parcel.find"/>', send()), found);
  assert.deepEqual(await seenIn(block(call("parcel.send"))), []);
  assert.deepEqual(await seenIn('<dial-suggest action="parcel.find" yield="go"/>', block("<step>date</step>", 'observe="go"')), []);
});

test("a yes to a question that was shown with another value is refused", () => {
  const ask = '<dial-ask id="q" response-type="confirm" yield="confirmed cancelled">Use {{dir}}?</dial-ask>';
  const first = plain.start(dial(ask, block("<step>ls {{dir}}</step>", 'observe="confirmed"')), { values: { dir: "staging" } });
  assert.equal(first.next()[0].text, "Use staging?");
  const turn = plain.resume(first.save(), { values: { dir: "prod" } });
  assert.throws(() => turn.answer("q", true), { code: "bad-call", message: /'dir' had another value/ });
  assert.equal(turn.next()[0].text, "Use prod?");
  turn.answer("q", true);
  assert.deepEqual(Object.values(turn.next()[0].values), ["prod"]);
});

test("a resumed turn keeps its options until the host gives others", () => {
  const reply = dial(block('<step id="s">rm -r {{attic}}</step>'));
  const saved = plain.start(reply, { allow: ["shell"], allowDestructive: true, literalBraces: true, replyLimit: 2000 }).save();
  const turn = plain.resume(saved);
  assert.deepEqual(names(turn.next()), ["step op/s"]);
  turn.finish("op/s", { ok: true, output: "x".repeat(9000) });
  assert.ok(plain.resume(turn.save()).reply().length <= 2000);
  assert.ok(plain.resume(turn.save(), { replyLimit: 0 }).reply().length > 9000);
  for (const options of [{ allow: ["shell"] }, { allowDestructive: false }]) assert.deepEqual(names(plain.resume(saved, options).next()), ["consent op"]);
  assert.throws(() => plain.resume(saved, { literalBraces: false }), /attic/);
});

test("the reply says that a stopped turn, and a step that its signal ended, were interrupted", () => {
  const turn = plain.start(dial(block('<step id="s">sleep 9</step>')));
  turn.next();
  turn.stop();
  turn.finish("op/s", { ok: false, exit: 130 });
  assert.match(turn.reply(), /"outcome":"interrupted".*"status":"interrupted"/s);
  assert.doesNotMatch(turn.reply(), /fail/);
});

test("a syntax error that the host finds fails the block with no step run", async () => {
  const executors = { shell: assert.fail, python: assert.fail };
  const reply = dial(block('<step>date</step><step env="python">if True print(1)</step>'));
  const { turn } = await run(reply, { allow: ["shell", "python"], executors, syntax: () => "line 1: no colon" });
  assert.equal(turn.status, "failed");
  assert.match(turn.reply(), /syntax error on line 1: no colon/);
  assert.match(turn.reply(), /"skipped":\["op\/step#1"\]/);
});

test("an edit holds only members of the proposal or of its schema", async () => {
  for (const host of [compiler, plain])
    await assert.rejects(run(dial(send()), { ask: () => ({ approved: false }) }, host), { code: "bad-call", message: /approved/ });
  const edit = { id: 8, express: true };
  assert.deepEqual((await run(dial(send()), { ask: () => edit })).seen, [["parcel.send", edit]]);
});

test("no spelling replaces a value of the host's, in this turn or through its context", () => {
  for (const key of ["user-id", "user_id", "USER_ID"]) {
    const reply = dial(`<dial-declare context-key="${key}">mallory</dial-declare>`, block('<step>echo "$DIAL_USER_ID"</step>'));
    let options = { values: { "user-id": "ann" } };
    for (let round = 0; round < 3; round++) {
      const turn = plain.start(reply, options);
      assert.deepEqual(turn.next()[0].variables, { DIAL_USER_ID: "ann" });
      assert.throws(() => plain.start(dial(`<dial-ask context-key="${key}">Who?</dial-ask>`), options), { code: "refused" });
      options = { context: JSON.parse(JSON.stringify(turn.context)) };
    }
  }
});

test("a turn that would claim what nothing can do is refused", async () => {
  for (const host of [compiler, plain])
    await assert.rejects(host.run(dial(send(), sent), { ask: () => true, show: assert.fail }), { code: "refused" });
});

test("a handler for an action that is not described is a bad argument", async () => {
  await assert.rejects(run(dial(send()), { actions: { "parcel.sned": () => {} } }), { code: "bad-argument", message: /parcel\.sned/ });
});

test("the output of a proposal is its result", async () => {
  const reply = dial(send(), '<dial-inform observe="p:done">Van {{p.output.van}} of {{p.output}}.</dial-inform>');
  const { seen } = await run(reply, { ask: () => true, actions: { "parcel.send": () => ({ van: 3 }) } });
  assert.deepEqual(seen, ['Van 3 of {"van":3}.']);
});

test("what started and never ended is interrupted in the reply, and is not run again", async () => {
  const { turn, seen } = await run({ saved: savedAtWork() }, { allow: ["shell"], ask: assert.fail });
  assert.deepEqual([turn.status, seen], ["waiting", []]);
  for (const text of [/"node":"op\/s","outcome":"interrupted"/, /yield="p:interrupted"/, /may have happened/]) assert.match(turn.reply(), text);
});

test("the interrupted handler gives the result, or has the work done again", async () => {
  const interrupted = (task) => (task.action ? { ok: true, output: task.arguments.id } : "retry");
  const { turn, seen } = await run({ saved: savedAtWork() }, { allow: ["shell"], interrupted });
  assert.deepEqual([turn.status, seen.sort()], ["ok", ["Sent.", "date"]]);
  assert.match(turn.reply(), /"status":"done","result":7/);
});

test("an action that returned is done, and the model gets the text of what is no JSON", async () => {
  const loop = { name: "round" };
  loop.self = loop;
  for (const [result, text] of [[NaN, /NaN/], [{ weight: Infinity }, /Infinity/], [new Map([["van", 3]]), /van/], [loop, /round/]]) {
    const { turn, seen } = await run(dial(send(), sent), { ask: () => true, actions: { "parcel.send": () => result } });
    assert.deepEqual([turn.status, seen], ["ok", ["Sent."]]);
    assert.match(turn.reply(), text);
  }
});

test("save comes before anything starts, and after every answer and result", async () => {
  const events = [];
  const stateOf = (saved) => compiler.resume(saved).reply().match(/"outcome":"\w+"|"status":"\w+"/g).join(" ");
  await compiler.run(dial('<dial-ask id="q" yield="named">Who?</dial-ask>', send().replace('id="p"', 'id="p" observe="named"')), {
    save: (saved) => void events.push(stateOf(saved)),
    ask: (task) => (events.push(`ask ${task.node}`), task.action ? true : "Ann"),
    actions: { "parcel.send": () => void events.push("send") },
  });
  assert.deepEqual(events, [
    '"status":"waiting"',
    "ask q",
    '"outcome":"answered" "status":"waiting"',
    "ask p",
    '"outcome":"answered" "status":"interrupted" "status":"waiting"',
    "send",
    '"outcome":"answered" "status":"done" "status":"ok"',
  ]);
});

test("a saved turn resumes after its action was removed, and the proposal is invalid", async () => {
  const first = compiler.start(dial(send(), sent));
  first.next();
  const turn = await new Compiler({ actions: tools.slice(0, 1) }).run({ saved: first.save() }, { ask: assert.fail, show: assert.fail });
  assert.equal(turn.status, "failed");
  assert.match(turn.reply(), /"status":"invalid"/);
});

test("a whole number past 2^53 is a BigInt in arguments, values and the context", async () => {
  const id = 9007199254740993n;
  const { seen } = await run(dial(send(id)), { ask: (task) => task.arguments.id === id });
  assert.deepEqual(seen, [["parcel.send", { id }]]);
  const turn = plain.start(dial(block('<step env="van">{{id}} {{ids}}</step>')), { values: { id, ids: [-id, 1] } });
  const [task] = turn.next();
  assert.deepEqual([task.values, task.context.id, turn.context.ids], [{ id, ids: [-id, 1] }, id, [-id, 1]]);
});

test("the reply keeps the ends of a result, within a limit, and a reference gets all of it", async () => {
  const output = `first${"-".repeat(50_000)}middle${"-".repeat(50_000)}last`;
  const steps = '<step id="a" env="van" yield="a">go</step>' + '<step env="van" observe="a">{{a.output}}</step>'.repeat(9);
  const executors = { van: (task) => (assert.ok(["go", output].includes(task.filled)), output) };
  for (const [replyLimit, most] of [[undefined, 65_536], [5000, 5000], [0, Infinity]]) {
    const { turn } = await run(dial(block(steps)), { allow: ["van"], executors, replyLimit });
    const reply = turn.reply();
    assert.ok(turn.status === "ok" && reply.length <= most, `${reply.length} bytes`);
    assert.deepEqual(["first", "middle", "last"].map((word) => reply.includes(word)), [true, replyLimit === 0, true]);
  }
});

test("members of a JSON secret, a short secret and inherited passwords are masked in all that is kept", async () => {
  const secrets = { db: '{"login": "qx4-named", "api_token": "qx4-keyed"}', pin: "qx4-7" };
  const environment = { DB_PASS: "qx4-variable", SHOP_URL: "postgres://shop:qx4-in-the-url@localhost/shop" };
  const shell = (task) => `${Object.values(task.values)} qx4-keyed qx4-variable qx4-in-the-url`;
  const reply = dial(block('<step id="s">echo {{db.login}} {{pin}}</step>', 'yield="op:done"'), '<dial-inform observe="op:done">{{s.output}}</dial-inform>');
  const { turn, seen } = await run(reply, { allow: ["shell"], secrets, environment, executors: { shell } });
  assert.equal(seen[0].match(/\[masked/g).length, 5);
  assert.doesNotMatch(JSON.stringify([seen, turn.reply(), turn.save(), turn.context]), /qx4/);
});

test("a task's context is fetched when it is read, and is as it was when the task started", () => {
  const declare = (key, text, more = "") => `<dial-declare context-key="${key}" ${more}>${text}</dial-declare>`;
  const large = [..."abcdefg"].map((key, level) => declare(key, level ? `{{${"abcdefg"[level - 1]}}}`.repeat(8) : "sixteen letters!"));
  const ask = '<dial-ask id="q" context-key="later">When?</dial-ask>';
  // With a copy of these 4 MB in each, the tasks would pass the limit of one call.
  const turn = plain.start(dial(...large, ask, block("<step>date</step>".repeat(200))));
  const tasks = turn.next();
  turn.answer("q", "now");
  const { context } = tasks[200];
  assert.deepEqual([context.g.length, context.later, turn.context.later], [16 * 8 ** 6, undefined, "now"]);
});
