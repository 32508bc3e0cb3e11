// The addon and WebAssembly, side by side in one process.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { dirname } = require("node:path");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { gzipSync } = require("node:zlib");

const folder = dirname(require.resolve("dialc/package.json"));
function fresh(name) {
  for (const path of Object.keys(require.cache)) if (path.startsWith(folder)) delete require.cache[path];
  return require(name);
}
const native = fresh("dialc");
const isEmbeddedLoaded = () => `${folder}/wasm-text.js` in require.cache;
assert.equal(isEmbeddedLoaded(), false);
process.env.DIALC_WASM = "1";
const wasm = fresh("dialc");
assert.equal(isEmbeddedLoaded(), true);

const dial = (acts) => `<dial>${acts}</dial>`;
const step = (text, env = "shell") => dial(`<dial-execute><step env="${env}"><![CDATA[${text}]]></step></dial-execute>`);
const nested = (open, close, depth, inner = "") => open.repeat(depth) + inner + close.repeat(depth);
const garden = readFileSync(`${__dirname}/../../Api/Inputs/garden.dial`, "utf8");
const PAIRS = [[native, wasm], [wasm, native]];

test("the module is at most 900 KB with gzip", () => {
  assert.ok(gzipSync(readFileSync(require.resolve("dialc/dialc.wasm")), { level: 9 }).length <= 900_000);
});

test("dialc/web needs init, and then has the same API", async () => {
  const web = fresh("dialc/web");
  assert.throws(() => new web.Compiler(), /await init\(\)/);
  await Promise.all([web.init(), web.init()]);
  assert.deepEqual(Object.keys(web).sort(), [...Object.keys(native), "init"].sort());
  assert.deepEqual(new web.Compiler().plan(garden), new native.Compiler().plan(garden));
  assert.throws(() => new web.Compiler({ actions: "actions.json" }), { code: "bad-argument", message: /has no files/ });

  const edge = fresh("dialc/web");
  await edge.init(await WebAssembly.compile(readFileSync(require.resolve("dialc/dialc.wasm"))));
  assert.deepEqual([new edge.Compiler().check(dial("<dial-inform>Hi</dial-inform>")).ok, isEmbeddedLoaded()], [true, false]);
});

test("a turn that one saves resumes in the other", () => {
  const outcomes = PAIRS.map((pair) => {
    const [first, second] = pair.map(({ Compiler }) => new Compiler({ externals: ["bell"] }));
    const turn = first.start(garden);
    turn.next(1000);
    turn.answer("bed", "nörth", 2000);
    turn.next(2000);
    const resumed = second.resume(turn.save());
    resumed.next(3000);
    resumed.answer("sure", "yes", 3000);
    return [resumed.next(3000).map(({ command }) => command), resumed.save()];
  });
  assert.deepEqual(outcomes[0], outcomes[1]);
  assert.match(outcomes[0][0].join(), /dig/);
});

test("a conversation that one saves goes on in the other", async () => {
  for (const pair of PAIRS) {
    const [first, second] = pair.map(({ Compiler }) => new Compiler({ actions: [{ name: "refund" }] }));
    const reply = dial('<dial-suggest id="r" action="refund" yield="r:done">Refund?</dial-suggest><dial-inform observe="r:done">Refunded.</dial-inform>');
    let [saved, calls] = [undefined, 0];
    const options = { model: async () => reply, actions: { refund: async () => ++calls }, save: async (text) => void (saved = text) };
    const events = [];
    for await (const event of first.conversation(options).send("Refund it")) events.push(event);
    const { id } = events.find(({ type }) => type === "ask");
    for await (const event of second.conversation({ ...options, saved }).answer(id, true)) events.push(event);
    assert.deepEqual([calls, events.findLast(({ type }) => type === "text").text], [1, "Refunded."]);
  }
});

/** What a call gives or throws. */
function outcomeOf(call) {
  try {
    return call();
  } catch ({ name, code, message }) {
    return { name, code, message };
  }
}

const proposal = (json) => dial(`<dial-suggest action="a"><dial-payload>${json}</dial-payload></dial-suggest>`);
const schemaOf = (inputSchema) => ({ actions: [{ name: "a", inputSchema }] });
const checking = (text, options) => (Compiler) => new Compiler(options).plan(text);
const DEEP = {
  elements: (depth) => checking(dial(nested("<dial-inform>", "</dial-inform>", depth))),
  attributes: (depth) => checking(dial(`<dial-inform ${Array.from({ length: depth }, (_, at) => `a${at}="1"`).join(" ")}/>`)),
  arrays: (depth) => checking(proposal(`{"x": ${nested("[", "]", depth)}}`), schemaOf({ properties: { x: { $ref: "#/$defs/x" } }, $defs: { x: { items: { $ref: "#/$defs/x" } } } })),
  schemas: (depth) => (Compiler) => new Compiler(schemaOf(JSON.parse(nested('{"not":', "}", Math.min(depth, 2000), "{}")))).plan(proposal("{}")),
  patterns: (depth) => checking(proposal('{"x": "a"}'), schemaOf({ properties: { x: { pattern: nested("(", ")", depth, "a") } } })),
  WUCE: (depth) => (Compiler) => new Compiler().convert(`{"steps": ${nested("[", "]", depth)}}`, "dial"),
  substitutions: (depth) => checking(step(nested('echo "$(', ')"', depth, "date"))),
  conditionals: (depth) => checking(step(nested("if true; then ", "; fi", depth, "date"))),
  expansions: (depth) => checking(step(`echo ${nested("${a:-", "}", depth)} $(( ${nested("(", ")", depth, "1")} ))`)),
  Python: (depth) => checking(step(`print(${nested("[", "]", depth)})`, "python")),
  SQL: (depth) => checking(step(`SELECT ${nested("(SELECT ", ")", depth, "1")}`, "sql")),
  "TOML values": (depth) => (Compiler) => new Compiler().test(garden, `x = ${nested("{ a.b.c.d.e.f.g.h = ", "}", depth, "1")}`),
  "TOML keys": (depth) => (Compiler) => new Compiler().test(garden, `${"a.".repeat(depth)}a = 1`),
  chains: (depth) => checking(dial(Array.from({ length: Math.min(depth, 20_000) }, (_, at) => `<dial-inform observe="e${at}" yield="e${at + 1}">x</dial-inform>`).join(""))),
};
for (const [name, make] of Object.entries(DEEP))
  test(`${name} at and past each limit give what the addon gives`, () => {
    for (const depth of [7, 8, 31, 33, 49, 79, 98, 99, 101, 127, 199, 201, 249, 254, 257, 100_000]) {
      const [wanted, got] = [native, wasm].map(({ Compiler }) => outcomeOf(() => make(depth)(Compiler)));
      assert.notEqual(got?.name, "RangeError");
      // deepEqual would itself run out of stack.
      assert.ok(JSON.stringify(got) === JSON.stringify(wanted), `at ${depth}: ${JSON.stringify(got).slice(0, 300)}`);
    }
  });

test("a text past 256 MiB is refused, and the module goes on", () => {
  const compiler = new wasm.Compiler();
  assert.equal(compiler.check(new Uint8Array(2 ** 28 + 1)).diagnostics[0].code, "limit");
  assert.equal(compiler.check(step("date")).ok, true);
});

test("handles are freed as the event loop turns", async () => {
  const compiler = new wasm.Compiler();
  const sizeAfter = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      compiler.start(step("date")).next();
      if (round % 1000 === 0) await globalThis.gc({ execution: "async" }).then(() => sleep(1));
    }
    return process.memoryUsage.rss();
  };
  const before = await sizeAfter(5000);
  assert.ok((await sizeAfter(40_000)) - before < 30e6);
});
