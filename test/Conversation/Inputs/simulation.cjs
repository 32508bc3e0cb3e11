// A scripted model, a person, and handlers that fail, hang and answer late; with a crash at each save in turn.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Compiler } = require("dialc");

const compiler = new Compiler({ actions: [{ name: "look", annotations: { readOnlyHint: true } }, { name: "pay" }] });

/** Each reply has a number of its own, which is in all of its texts and calls. */
function replyFor(n, pick) {
  const args = `<dial-declare context-key="pSuggestion">{"n": ${n}}</dial-declare>`;
  const pay = (more) => `<dial-suggest id="p" action="pay" ${more}>Pay ${n}?</dial-suggest>${args}`;
  const acts = pick([
    `<dial-suggest id="l" action="look">Look?</dial-suggest>${args}`,
    pay(""),
    pay('yield="p:done p:failed p:dismissed"') + `<dial-inform observe="p:done">paid-${n}.</dial-inform>`,
    `<dial-ask id="q" response-type="confirm" yield="q:yes q:no">Run ${n}?</dial-ask>
     <dial-execute observe="q:yes"><step env="allowed">${n}</step></dial-execute>`,
    `<dial-execute><step env="guarded">${n}</step></dial-execute>`,
    '<dial-inform observe="never">faulty</dial-inform>',
    "",
  ]);
  return `<dial><dial-inform>text-${n}.</dial-inform>${acts}</dial>`;
}

class World {
  saves = 0;
  replies = 0;
  store = { saved: undefined, revision: 0 };
  /** The numbers of the calls that began, of those that have a yes, and of those whose result was saved. */
  ran = [];
  yeses = new Set();
  reported = [];
  screen = new Map();
  questions = [];
  messages = [];

  constructor(seed, crash) {
    this.state = seed * 7919 + 1;
    this.crash = crash;
    this.mayLoseText = Boolean(crash.isStored);
  }

  pick = (list) => list[Math.floor(((this.state = (this.state * 48271) % 2147483647) / 2147483647) * list.length)];

  /** A process, which a crash cuts off from the store, the screen and the handlers. */
  open() {
    const control = new AbortController();
    const work = async (n, needsYes, signal) => {
      assert.ok(!control.signal.aborted, "work began after a crash");
      assert.ok(!needsYes || this.yeses.has(n), `${n} ran without its yes`);
      this.ran.push(n);
      const way = this.pick(["done", "done", "late", "fails", "hangs"]);
      if (way === "late") await new Promise((resolve) => setTimeout(resolve, 1));
      if (way === "hangs") await new Promise((_, reject) => (signal.addEventListener("abort", reject), control.abort(new Error("crash"))));
      if (way === "fails") throw new Error(`outcome-${n}.`);
      return `outcome-${n}.`;
    };
    const faults = [];
    const checked = (promise) => promise.catch((error) => (error.code === "ERR_ASSERTION" && faults.push(error), Promise.reject(error)));
    const step = (task, { signal }) => checked(work(Number(task.text), true, signal));
    const chat = compiler.conversation({
      saved: this.store.saved,
      signal: control.signal,
      allow: ["read-only", "allowed"],
      maxTurns: 3,
      model: ({ messages }) => this.reply(messages),
      actions: { look: ({ n }, { signal }) => checked(work(n, false, signal)), pay: ({ n }, { signal }) => checked(work(n, true, signal)) },
      executors: { allowed: step, guarded: step },
      save: (saved, { revision }) => {
        if (control.signal.aborted) throw new Error("crash");
        assert.equal(revision, this.store.revision + 1);
        const crashes = ++this.saves === this.crash.at;
        if (!crashes || this.crash.isStored) this.store = { saved, revision };
        if (crashes) control.abort(new Error("crash"));
        control.signal.throwIfAborted();
      },
    });
    return { chat, faults };
  }

  reply(messages) {
    this.messages = messages;
    if (this.isQuiet) return "<dial><dial-inform/></dial>";
    const text = replyFor(++this.replies, this.pick);
    const way = this.pick(["whole", "whole", "chunks", "chunks", "breaks", "throws"]);
    if (way === "throws") throw new Error("503");
    return way === "whole" ? text : (async function* () {
      yield* [text.slice(0, 22), text.slice(22, 45)];
      if (way === "breaks") throw new Error("reset");
      yield text.slice(45);
    })();
  }

  async call(start) {
    const { chat, faults } = this.open();
    try {
      for await (const event of start(chat)) this.see(event);
    } catch (error) {
      if (error.message === "crash") await this.call((next) => next.resume());
      else if (error.code !== "bad-call") throw error;
    }
    assert.deepEqual(faults, []);
  }

  see(event) {
    if (event.type === "text") this.screen.set(event.id, (this.screen.get(event.id) ?? "") + event.text);
    if (event.type === "reset") for (const id of event.ids) this.screen.delete(id);
    if (event.type === "result") this.reported.push(event.ok ? event.output : event.error);
    if (event.type === "ask" || event.type === "consent")
      this.questions.push({ id: event.id, n: Number((event.text ?? event.steps[0].text).match(/\d+/)[0]) });
  }

  async live() {
    for (let move = 0; move < 7; move++) {
      // Now and then the person clicks on an old question.
      const question = this.pick([this.questions.at(-1), this.questions.at(-1), this.questions.at(-1), this.pick(this.questions), undefined]);
      const isYes = this.pick([true, true, false]);
      if (question && isYes) this.yeses.add(question.n);
      await this.call((chat) => (question ? chat.answer(question.id, isYes) : chat.send("yes")));
    }
    this.isQuiet = true;
    this.crash = {};
    await this.call((chat) => chat.send("Bye"));
  }

  check() {
    assert.equal(new Set(this.ran).size, this.ran.length, "something ran twice");
    const texts = [...this.screen.values()].filter((text) => /^(text|paid)-\d+\.$/.test(text));
    // A crash between a save and its events can leave one text unfinished.
    assert.ok(this.screen.size - texts.length <= Number(this.mayLoseText), [...this.screen.values()].join());
    assert.deepEqual([...new Set(texts)], texts, "a text was shown twice");
    const told = this.messages.filter(({ role }) => role === "user").map(({ content }) => content);
    for (const outcome of this.reported) assert.ok(told.some((text) => text.includes(outcome)), `${outcome} was lost`);
    for (const n of this.ran) {
      const reply = this.messages.findIndex(({ role, content }) => role === "assistant" && content.includes(`text-${n}.`));
      const { content } = this.messages[reply + 1];
      assert.ok(content.includes(`outcome-${n}.`) !== content.includes('"interrupted"'), `the model does not learn of ${n} just once`);
      assert.ok(told.filter((text) => text.includes(`outcome-${n}.`)).length <= 1);
    }
  }
}

test("no action runs twice or without its yes, each outcome is told once, and no text is shown twice", async () => {
  let calls = 0;
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 12); seed++) {
    const whole = new World(seed, {});
    await whole.live();
    whole.check();
    for (let at = 1; at <= whole.saves; at++)
      for (const isStored of [false, true]) {
        const world = new World(seed, { at, isStored });
        await world.live().then(() => world.check()).catch((error) => assert.fail(`seed ${seed}, save ${at}, ${isStored}: ${error.stack}`));
        calls += world.ran.length;
      }
  }
  assert.ok(calls > 100, "too few runs reach an action");
});
