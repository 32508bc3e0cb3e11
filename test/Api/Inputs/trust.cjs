// What a turn, a resume or an edit may not do to the host's values and secrets, or to the record of what happened.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Compiler } = require("dialc");

const compiler = new Compiler();
const SECRET = "Zq9/secret (täil)+77!";
const dial = (acts) => `<dial>${acts}</dial>`;
const step = (text, more = "") => `<dial-execute ${more}><step env="x">${text}</step></dial-execute>`;
const confirm = (text) => `<dial-ask id="q" response-type="confirm" yield="q:yes q:no">${text}</dial-ask>`;
const proposal = (json) => dial(`<dial-suggest id="p" action="pay">Pay?</dial-suggest><dial-declare context-key="pSuggestion">${json}</dial-declare>`);

async function filled(reply, options) {
  const seen = [];
  await compiler.run(reply, { allow: ["x"], executors: { x: (task) => void seen.push(task.filled) }, ask: () => "666", ...options });
  return seen;
}

test("no id and no dotted key hides a value of the host's", async () => {
  const values = { "user-id": 1, user: { id: 1 } };
  assert.deepEqual(await filled(dial('<dial-ask id="user-id" yield="a">?</dial-ask>' + step("{{user-id}} {{user-id.value}}", 'observe="a"')), { values }), ["1 666"]);
  assert.deepEqual(await filled(dial('<dial-declare context-key="user.id">666</dial-declare>' + step("{{user.id}}")), { values }), ["1"]);
});

test("a value that holds a secret stays the host's in the next turn", async () => {
  const { context } = compiler.start(dial("<dial-inform>a</dial-inform>"), { values: { db: `pg://${SECRET}` }, secrets: { key: SECRET } });
  assert.deepEqual(context, { "dialc:host": ["db"] });
  assert.deepEqual(await filled(dial('<dial-declare context-key="db">other</dial-declare>' + step("{{db}}")), { context }), []);
});

test("an edit that leaves a masked member alone keeps its true value, and one that changes it is refused", async () => {
  const calls = [];
  const run = (edit) =>
    compiler.run(proposal('{"id": 1, "note": "{{key}}"}'), { secrets: { key: SECRET }, ask: edit, actions: { pay: (args) => calls.push(args) } });
  assert.doesNotMatch((await run((task) => ({ ...task.arguments, id: 2 }))).save(), /Zq9/);
  await assert.rejects(run((task) => ({ id: 2, note: task.arguments.note + "!" })), { code: "bad-call" });
  assert.deepEqual(calls, [{ id: 2, note: SECRET }]);
});

test("a yes is stale if a value comes back as a secret, and a value that a declare has used cannot change", () => {
  const saved = (acts) => {
    const turn = compiler.start(dial(acts + step("{{dir}}", 'observe="q:yes"')), { values: { dir: "staging", more: { a: 1, b: 2 } } });
    return (turn.next(), turn.save());
  };
  assert.throws(() => compiler.resume(saved(confirm("{{dir}}?")), { secrets: { dir: "production" } }).answer("q", true), { code: "bad-call" });
  compiler.resume(saved(confirm("{{dir}}?")), { values: { more: { b: 2, a: 1 } } }).answer("q", true);
  const copied = saved('<dial-declare context-key="target">{{dir}}</dial-declare>' + confirm("{{target}}?"));
  assert.throws(() => compiler.resume(copied, { values: { dir: "production" } }), /has used 'dir'/);
});

test("a secret is masked in the escapes of URLs and of nested JSON, by a long start, and in feedback", async () => {
  const long = Array.from({ length: 60 }, (_, index) => `Zq${index}`).join("");
  const nested = JSON.stringify(JSON.stringify(SECRET).replace("ä", "\\u00e4"));
  const forms = [encodeURIComponent(SECRET), encodeURI(SECRET), new URLSearchParams({ k: SECRET }), nested, SECRET.replace("ä", "\\xe4"), long.slice(0, 99)];
  const secrets = { key: SECRET, long };
  const done = await compiler.run(dial(step("go")), { secrets, allow: ["x"], executors: { x: () => forms.join("\n") } });
  assert.doesNotMatch(done.reply(), /Zq/);
  const faulty = dial(`<dial-inform observe="never">${SECRET}</dial-inform>`);
  assert.match(compiler.check(faulty, { secrets }).feedback, /masked key/);
  assert.throws(() => compiler.start(faulty, { secrets }), { feedback: /masked key/ });
});

test("a retry that cannot run leaves its action interrupted, and one that has its secret again runs", async () => {
  const turn = compiler.start(proposal('{"note": "{{key}}"}'), { secrets: { key: SECRET } });
  turn.next();
  turn.answer("p", true);
  turn.next();
  const calls = [];
  const retry = (host, options) => host.run({ saved: turn.save() }, { interrupted: () => "retry", ...options });
  const actions = { pay: (args) => calls.push(args) };
  assert.match((await retry(new Compiler({ actions: [{ name: "other" }] }))).reply(), /"status":"interrupted"/);
  assert.match((await retry(compiler, { actions })).reply(), /"status":"interrupted"/);
  assert.equal((await retry(compiler, { actions, secrets: { key: SECRET } })).status, "ok");
  assert.deepEqual(calls, [{ note: SECRET }]);

  const control = new AbortController();
  const waits = (_, { signal }) => new Promise((resolve) => (signal.addEventListener("abort", () => resolve()), control.abort(new Error("gone"))));
  await assert.rejects(retry(compiler, { actions, interrupted: waits, signal: control.signal }), /gone/);
});

test("an action that returns an error has failed, and one whose result cannot be read is done", async () => {
  const statusOf = async (value) => (await compiler.run(proposal("{}"), { ask: () => true, actions: { pay: () => value } })).status;
  const broken = {
    get member() {
      throw new Error("no");
    },
  };
  assert.deepEqual([await statusOf(new Error("declined")), await statusOf(broken)], ["failed", "ok"]);
});
