const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { test } = require("node:test");
const { Worker } = require("node:worker_threads");
const { Compiler, DialError } = require("dialc");

const garden = readFileSync(`${__dirname}/garden.dial`, "utf8");
const inputSchema = { type: "object", properties: { kind: { enum: ["kale", "leek"] } }, required: ["kind"] };
const actions = [{ name: "seeds.order", inputSchema }];
const compiler = new Compiler({ actions, externals: ["bell", "gong"] });

const dial = (acts) => `<dial>${acts}</dial>`;
const block = (...steps) => dial(`<dial-execute id="op">${steps.join("")}</dial-execute>`);
const names = (tasks) => tasks.map(({ type, node }) => `${type} ${node}`);
const codes = (result) => result.diagnostics.map(({ code }) => code);
const proposal = dial('<dial-suggest id="p" action="seeds.order"><dial-payload>{"kind": "kale"}</dial-payload></dial-suggest>');

/** The garden, with `op/dig` running. */
function digging(options) {
  const turn = compiler.start(garden, options);
  turn.next();
  turn.answer("bed", "north");
  turn.next();
  turn.answer("sure", "yes");
  return [turn, turn.next()];
}

test("a reply with a slip is not ok, and starts and resumes as its mended text", () => {
  const loose = proposal.replace('{"kind": "kale"}', "{kind: 'kale',}");
  for (const result of [compiler.check(loose), compiler.plan(loose)])
    assert.deepEqual([result.ok, result.mended], [false, proposal]);
  assert.equal(compiler.check(loose.replace("kale", "kael")).mended, undefined);
  const first = compiler.start(loose);
  assert.deepEqual(first.next()[0].arguments, { kind: "kale" });
  assert.equal(JSON.parse(first.save()).turn.reply, proposal);
  assert.match(compiler.resume(first.save()).reply(), /"mended":\["the arguments are not valid JSON/);
});

test("an array picks the cards of a multi suggest", () => {
  const turn = compiler.start(dial('<dial-suggest id="s" multi="true"><dial-payload>["a", "b", "c"]</dial-payload></dial-suggest>'));
  turn.next();
  assert.throws(() => turn.answer("s", ["a", "x"]), { code: "bad-call" });
  turn.answer("s", ["c", 1]);
  assert.match(turn.reply(), /"value":\["c","a"\]/);
});

test("feedback names the line, the fault and its repair", () => {
  assert.deepEqual(compiler.check(garden), { ok: true, diagnostics: [], feedback: "" });
  const faulty = garden.replace('"kale"', '"kael"');
  const { ok, diagnostics, feedback } = compiler.check(faulty);
  assert.equal(ok, false);
  assert.match(feedback, /^Your reply was not used.*\n- line 10: .*\[invalid-arguments\]\n {2}in: .*kael.*\n {2}help: .*kale/);
  assert.throws(() => compiler.start(faulty), { name: "DialError", code: "refused", diagnostics, feedback });
  assert.match(compiler.check(dial("<dial-aks/>".repeat(500))).feedback, /- and \d+ more\n$/);
});

test("a model's comment declares no event, and strict refuses a warning", () => {
  assert.equal(compiler.check(dial('<!-- dialc: external x --><dial-inform observe="x">a</dial-inform>')).ok, false);
  const unknown = block("<step>echo {{topic}}</step>");
  assert.deepEqual([compiler.check(unknown).ok, compiler.check(unknown, { strict: true }).ok], [true, false]);
  assert.equal(compiler.check(unknown, { strict: true, values: { topic: 1 } }).ok, true);
  assert.equal(new Compiler({ strict: true, inputs: ["topic"] }).check(unknown).ok, true);
  assert.throws(() => compiler.start(unknown), { code: "refused", feedback: /topic/ });
});

test("a configuration is read, and the options add to it", () => {
  const folder = mkdtempSync(`${tmpdir()}/dialc-`);
  writeFileSync(`${folder}/a.json`, JSON.stringify({ tools: actions }));
  writeFileSync(`${folder}/c.toml`, '[host]\nactions = ["a.json"]\n[externals]\n"*" = "bell"\n');
  const configured = new Compiler({ config: `${folder}/c.toml`, envs: { garden: "The allotment" } });
  rmSync(folder, { recursive: true });
  assert.equal(configured.check(garden).ok, true);
  assert.match(configured.prompt({ values: { plot: 4711 } }), /(?=.*seeds\.order)(?=.*The allotment).*4711/s);
  for (const config of [`${folder}/c.toml`, "-", "a\0b"]) assert.throws(() => new Compiler({ config }), { code: "bad-argument" });
});

test("a configuration's paths are its own, wherever the process has been", (t) => {
  const [before, folder] = [process.cwd(), mkdtempSync(`${tmpdir()}/dialc-`)];
  t.after(() => (process.chdir(before), rmSync(folder, { recursive: true })));
  for (const name of ["outer.call", "inner.call"]) {
    process.chdir(mkdtempSync(`${folder}/in-`));
    writeFileSync("a.json", JSON.stringify([{ name }]));
    writeFileSync("c.toml", '[host]\nactions = ["a.json"]\n');
    assert.ok(new Compiler({ config: "c.toml" }).prompt().includes(name));
  }
});

test("a member of a supplied key is supplied, however it is spelt", () => {
  const host = new Compiler({ inputs: ["app.user", "items"] });
  assert.deepEqual(codes(host.check(dial("<dial-inform>{{app.user.name}} {{items[0]}}</dial-inform>"))), []);
  assert.deepEqual(codes(host.check(block('<step>eval "echo {{ items[0] }}"</step>'))), ["unsafe-reference"]);
});

test("bad input is a diagnostic or an exception", () => {
  for (const text of ["\ud83d", "a\udc00", "\0", Buffer.from([0xff])]) assert.deepEqual(codes(compiler.plan(text)), ["encoding"]);
  for (const text of [undefined, null, 1, {}, new Uint16Array(2)]) assert.throws(() => compiler.check(text), TypeError);
  assert.throws(() => new Compiler({ extrenals: [] }), { code: "bad-argument", message: /did you mean 'externals'/ });
  for (const options of [null, 3, { envelope: 0 }, { values: [] }, { externals: "a" }, { values: { a: "\ud800" } }])
    assert.throws(() => compiler.start(garden, options), { code: "bad-argument" });
  for (const a of [NaN, new Map(), () => {}]) assert.throws(() => compiler.start(garden, { values: { a } }), TypeError);
  assert.throws(() => compiler.start(garden).next(NaN), TypeError);
  assert.throws(() => compiler.graph(garden, "png"), { code: "bad-argument" });
  assert.throws(() => compiler.format("<dial><dial-inform>a"), DialError);
  assert.throws(() => compiler.start(proposal + proposal), { code: "refused", feedback: /2 envelopes/ });
  assert.deepEqual(codes(compiler.check(proposal, { envelope: 2 })), ["no-dial"]);
  assert.throws(() => compiler.resume('{"format":"dialc-turn","version":2}'), { code: "bad-save", message: /newer/ });
  const endless = compiler.start(
    dial('<dial-inform yield="a">x</dial-inform><dial-inform observe="a" yield="a" until="runs >= 2000000000">y</dial-inform>'),
  );
  assert.throws(() => endless.next(), { code: "limit" });
  assert.throws(() => endless.next(), { code: "bad-call" });
});

test("every character crosses both ways, wherever it stands", () => {
  let text = "";
  for (let point = 0xa1; point <= 0x10fffd; point += point < 0x900 ? 1 : 257)
    if (point < 0xd800 || (point > 0xdfff && point < 0xfffe) || point > 0xffff) text += "a".repeat(point % 37) + String.fromCodePoint(point);
  assert.equal(compiler.plan(`${text}${proposal}`).prose, text);
});

test("a stream may be cut inside a surrogate pair or a byte sequence", () => {
  const reply = `<think>no</think>Hi 🌱\n${dial('<dial-inform id="i">é &amp; 東 🌱</dial-inform>')} &`;
  for (const chunks of [reply.split(""), [...Buffer.from(reply)].map((byte) => Uint8Array.of(byte))]) {
    const stream = compiler.stream();
    const events = [...chunks.flatMap((chunk) => stream.push(chunk)), ...stream.flush()];
    const all = (wanted) => events.filter(({ type }) => type === wanted);
    const result = stream.end();
    assert.deepEqual(result, compiler.plan(reply));
    assert.equal(all("text").reduce((text, event) => text + event.text, ""), "é & 東 🌱");
    assert.equal(all("prose").reduce((text, event) => text + event.text, ""), result.prose);
    assert.deepEqual(all("act"), [{ type: "act", act: result.plan.envelopes[0].nodes[0] }]);
    assert.throws(() => stream.end(), { code: "bad-call" });
  }
  const cut = compiler.stream();
  cut.push(`${proposal}\ud83c`);
  assert.deepEqual(codes(cut.end()), ["encoding"]);
});

test("a turn hands out each task once, with its values", () => {
  const [turn, [dig]] = digging();
  assert.deepEqual([dig.type, dig.env, dig.filled, dig.values], ["step", "garden", "dig north", { bed: "north" }]);
  assert.deepEqual(turn.next(), []);
  for (const wrong of [() => turn.finish("op/sow", { ok: true }), () => turn.answer("sure", "no"), () => turn.fire("x")])
    assert.throws(wrong, { code: "bad-call" });
  for (const result of [undefined, {}, { ok: true, exit: 2 }, { ok: true, error: "x" }])
    assert.throws(() => turn.finish("op/dig", result), { code: "bad-argument" });
  turn.finish("op/dig", { ok: true, output: "deep\n" });
  assert.equal(turn.next()[0].filled, "sow deep");
  turn.finish("op/sow", { ok: true, output: "kale" });
  assert.equal(turn.next()[0].text, "Sown: kale");
  assert.deepEqual([turn.status, turn.waiting], ["waiting", ["order"]]);
  turn.answer("order", false);
  for (const event of ["bell", "gong", "bell"]) {
    turn.fire(event);
    assert.deepEqual(names(turn.next()), event === "bell" ? ["show ring"] : []);
  }
  assert.equal(turn.status, "ok");
  assert.match(turn.reply(), /order:dismissed/);
});

test("a person's text is never an outcome, and the host's clock keeps the deadline", () => {
  for (const text of ["timeout", "text:x"]) {
    const turn = compiler.start(garden);
    turn.next();
    turn.answer("bed", text);
    assert.equal(turn.next()[0].text, `Dig up ${text}?`);
  }
  const first = compiler.start(garden);
  assert.equal(first.next(1000)[0].deadline, 61000);
  const turn = compiler.resume(first.save());
  assert.deepEqual([names(turn.next(2000)), turn.deadline], [["ask bed", "ask order"], 61000]);
  assert.throws(() => turn.answer("bed", "north", 61000), { code: "bad-call" });
  assert.deepEqual(names(turn.next(61000)), ["show late"]);
});

test("what had started is interrupted after resume, and a yes holds for its values", () => {
  const saved = digging({ values: { plot: 7 } })[0].save();
  const turn = new Compiler().resume(saved);
  assert.deepEqual(names(turn.next()).sort(), ["ask order", "interrupted op/dig"]);
  turn.retry("op/dig");
  assert.deepEqual(names(turn.next()), ["step op/dig"]);
  assert.throws(() => compiler.resume(saved, { values: { plot: 8 } }), { code: "bad-call" });
});

test("a turn that asked for consent still asks after resume", () => {
  const turn = compiler.start(block('<step id="s" env="x">go</step>', '<step env="y">go</step>'), { allow: ["y"] });
  turn.next();
  turn.answer("op", false);
  const twice = compiler.resume(turn.save()).save();
  assert.deepEqual(compiler.resume(twice).next().map(({ type, envs }) => [type, envs]), [["consent", ["x"]]]);
  assert.deepEqual(compiler.resume(twice, { allow: [] }).next()[0].envs, ["x", "y"]);
  assert.equal(compiler.resume(twice, { allow: ["x", "y"] }).next()[0].type, "step");
});

test("a cd reaches the steps that follow, or fails its step", async (context) => {
  const folder = realpathSync(mkdtempSync(`${tmpdir()}/dialc it's ]`));
  context.after(() => rmSync(folder, { recursive: true }));
  const reply = block(
    '<step id="a" yield="a:done">printf hi; cd {{folder}}</step>',
    '<step id="b" observe="a:done" yield="b:done">mkdir -p in; cd in || exit # down</step>',
    '<step id="c" observe="b:done">pwd</step>',
  ).replace('"op"', '"op" yield="op:done"').replace("</dial>", '<dial-inform observe="op:done">{{a.output}} {{c.output}}</dial-inform>$&');
  const bash = ({ flags, command, variables }) =>
    execFileSync("bash", [...flags, "-c", command], { cwd: folder, env: { PATH: process.env.PATH, ...variables }, stdio: "pipe" });
  const outcome = async (shell, to) => {
    const shown = [];
    const options = { values: { folder: to }, allow: ["shell"], executors: { shell }, show: ({ text }) => shown.push(text) };
    return [(await compiler.run(reply, options)).status, ...shown];
  };
  assert.deepEqual(await outcome(bash, folder), ["ok", `hi ${folder}/in`]);
  assert.deepEqual(await outcome(bash, `${folder}/none`), ["failed"]);
  assert.deepEqual(await outcome((task) => void bash(task), folder), ["failed"]);
});

test("a result may hold bytes, a BigInt, an Error or half a character", async () => {
  const value = { id: 2n ** 64n, text: "a🌱".slice(0, 2), bytes: Buffer.from("é") };
  const done = await compiler.run(proposal, { ask: () => true, actions: { "seeds.order": () => value } });
  assert.match(done.reply(), /{"id":18446744073709551616,"text":"a\ufffd","bytes":"é"}/);
  const [turn] = digging();
  turn.finish("op/dig", { ok: false, error: new Error("a stone") });
  assert.match(turn.reply(), /a stone/);
  const run = (x) => compiler.run(block('<step id="s" env="x">go</step>'), { allow: ["x"], executors: { x } });
  assert.equal((await run(() => Promise.reject(Object.create(null)))).status, "failed");
  for (const wrong of [0, [], { rows: [] }]) await assert.rejects(run(() => wrong), /executor of 'op\/s' must return/);
});

test("run refuses handlers that it would never call", async () => {
  class Service {
    "seeds.order"() {}
  }
  for (const actions of [new Service(), new Map([["seeds.order", () => {}]]), null])
    await assert.rejects(compiler.run(proposal, { ask: () => true, actions }), /'actions' must be a plain object/);
});

test("a signal stops a run whose show never ends", async () => {
  const control = new AbortController();
  const show = () => new Promise(() => setImmediate(() => control.abort()));
  await assert.rejects(compiler.run(dial("<dial-inform>a</dial-inform>"), { show, signal: control.signal }), { name: "AbortError" });
});

test("a secret reaches the step, and nothing that is kept", () => {
  const turn = compiler.start(block('<step id="s" env="x">{{token}}</step>'), { secrets: { token: "hunter2hunter2" } });
  assert.equal(turn.next()[0].values.token, "hunter2hunter2");
  turn.finish("op/s", { ok: true, output: "got hunter2hunter2" });
  assert.doesNotMatch(turn.save() + turn.reply() + JSON.stringify(turn.context), /hunter2/);
});

test("a value is no code in a bound shell command", () => {
  const name = "$(echo no) ' \" *";
  const [task] = compiler.start(block("<step>printf %s {{name}} \"$DIAL_SEASON\"</step>"), { values: { name }, context: { season: "!" } }).next();
  assert.equal(task.filled, undefined);
  const env = { PATH: process.env.PATH, ...task.variables };
  assert.equal(spawnSync("bash", [...task.flags, "-c", task.command], { env, encoding: "utf8" }).stdout, `${name}!`);
});

test("an edited proposal is checked again", () => {
  const turn = compiler.start(proposal);
  assert.deepEqual(turn.next()[0].arguments, { kind: "kale" });
  assert.throws(() => turn.answer("p", { kind: "rose" }), { code: "bad-call" });
  turn.answer("p", { kind: "leek" });
  assert.deepEqual(turn.next().map((task) => [task.type, task.action, task.arguments]), [["action", "seeds.order", { kind: "leek" }]]);
  turn.finish("p", { ok: false, error: "sold out" });
  assert.equal(turn.status, "failed");
  assert.match(turn.reply(), /p:failed.*sold out/s);
});

test("run starts no step unless consent or allow says so", async () => {
  const reply = block('<step id="s" env="x">go</step>');
  const outcome = async (options) => {
    let runs = 0;
    const { status } = await compiler.run(reply, { executors: { x: () => void runs++ }, ...options });
    return [status, runs];
  };
  for (const options of [{}, { allow: null }, { allow: ["y"] }, { consent: () => false }, { consent() {} }])
    assert.deepEqual(await outcome(options), ["waiting", 0]);
  for (const options of [{ allow: ["x"] }, { consent: async (task) => task.steps[0].text === "go" }])
    assert.deepEqual(await outcome(options), ["ok", 1]);
  await assert.rejects(outcome({ consent: () => "no" }), { code: "bad-call" });
  await assert.rejects(outcome({ consent: true }), TypeError);
  await assert.rejects(compiler.run(reply, { allow: ["x"] }), { code: "refused", message: /no executor/ });
});

test("run does steps side by side, up to jobs", async () => {
  for (const [jobs, wanted] of [[undefined, 3], [2, 2]]) {
    let [running, most] = [0, 0];
    const x = async () => {
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
    };
    await compiler.run(block(...Array(3).fill('<step env="x">go</step>')), { allow: ["x"], executors: { x }, jobs });
    assert.equal(most, wanted);
  }
});

test("run reports how an action ended", async () => {
  const status = async (handler, options) => (await compiler.run(proposal, { actions: { "seeds.order": handler }, ...options })).status;
  const ask = () => true;
  assert.equal(await status(assert.fail), "waiting");
  assert.equal(await status(({ kind }) => ({ kind }), { allowActions: ["seeds.order"] }), "ok");
  for (const handler of [() => Promise.reject(new Error("\ud800")), () => ({ ok: false }), () => ({ isError: true })])
    assert.equal(await status(handler, { ask }), "failed");
});

test("run gives up on a question at its deadline", async () => {
  const shown = [];
  let signal;
  const ask = (task, options) => (task.node === "bed" ? new Promise(() => (signal = options.signal)) : false);
  const options = { ask, show: ({ node }) => shown.push(node), executors: { garden: assert.fail } };
  await compiler.run(garden.replace('"60"', '"0.05"'), options);
  assert.deepEqual([shown, signal.aborted], [["late"], true]);
});

test("a run that is stopped has saved its step as started, and does not run it again", async () => {
  const control = new AbortController();
  const saves = [];
  const x = async (task, { signal }) => {
    assert.deepEqual(names(compiler.resume(saves.at(-1)).next()), ["interrupted op/s"]);
    control.abort(new Error("enough"));
    signal.throwIfAborted();
  };
  const options = { allow: ["x"], executors: { x }, save: (saved) => saves.push(saved) };
  await assert.rejects(compiler.run(block('<step id="s" env="x">go</step>'), { ...options, signal: control.signal }), /enough/);
  assert.deepEqual((await compiler.run({ saved: saves.at(-1) }, options)).waiting, ["op/s"]);
});

test("a timer can stop a loop of steps that never wait", async () => {
  const loop = dial(`<dial-inform yield="a">x</dial-inform>
    <dial-execute observe="a" yield="a" until="runs >= 2000000000"><step env="x">go</step></dial-execute>`);
  const run = compiler.run(loop, { allow: ["x"], executors: { x() {} }, signal: AbortSignal.timeout(20) });
  await assert.rejects(run, { name: "TimeoutError" });
});

test("workers load it, and may be ended at any time", async () => {
  const code = `
    const { parentPort, workerData } = require("node:worker_threads");
    const compiler = new (require("dialc").Compiler)({ externals: ["bell"] });
    parentPort.postMessage(compiler.plan(workerData));
    for (;;) compiler.start(workerData).next();`;
  const one = async () => {
    const worker = new Worker(code, { eval: true, workerData: garden });
    assert.deepEqual((await once(worker, "message"))[0], compiler.plan(garden));
    await worker.terminate();
  };
  await Promise.all([one(), one(), one()]);
});

test("a large number in a payload keeps its digits after a blank", () => {
  const [{ payloads }] = compiler.start(dial("<dial-inform><dial-payload>[1, 12345678901234567890]</dial-payload></dial-inform>")).next();
  assert.deepEqual(payloads[0].value, [1, 12345678901234567890n]);
});

test("nodes says where each act and step stands", () => {
  const steps = '<step id="a" yield="x">ls</step><step id="b" observe="x">ls</step>';
  const turn = compiler.start(dial(`<dial-inform id="hi">Hi.</dial-inform><dial-execute id="op">${steps}</dial-execute>`));
  turn.next();
  const [hi, b] = [{ node: "hi", state: "ended", outcome: "done", positive: true }, { node: "op/b", state: "idle", missing: ["x"] }];
  assert.deepEqual(turn.nodes, [hi, { node: "op", state: "open" }, { node: "op/a", state: "open" }, b]);
  turn.finish("op/a", { ok: false, error: "no disk" });
  const failed = (node) => ({ node, state: "ended", outcome: "failure", positive: false });
  assert.deepEqual(turn.nodes, [hi, failed("op"), { ...failed("op/a"), error: "no disk" }, b]);
});

test("handles may be collected while a call fails", () => {
  const script = `
    const compiler = new (require("dialc").Compiler)();
    Error.stackTraceLimit = 0;
    for (let round = 0; round < 60000; round++) {
      if (round % 50 === 0) compiler.stream();
      try { compiler.check(null); } catch { "x".repeat(round % 7).split(""); }
    }`;
  assert.equal(spawnSync(process.execPath, ["--gc-global", "--max-semi-space-size=1", "-e", script]).status, 0);
});

test("test runs the tests of a turn, and writes those that it lacks", () => {
  const turn = dial('<dial-ask id="q" response-type="confirm" yield="q:yes">Go to {{town}}?</dial-ask>');
  const wrong = compiler.test(turn, '[[test]]\nset.town = "Ely"\nshows.q = "Go?"', { coverage: true });
  assert.deepEqual([wrong.ok, wrong.failed, wrong.files[1].results[0].failures[0].happened], [false, 1, '"Go to Ely?"']);
  assert.deepEqual(wrong.files[0].coverage.gaps.map(({ outcome }) => outcome), ["yes", "no"]);
  const { updatedTests } = compiler.test(turn, "", { update: true });
  assert.equal(compiler.test(turn, updatedTests, { coverage: true, strict: true }).ok, true);
  assert.throws(() => compiler.test(turn, ""), { code: "bad-argument" });
});
