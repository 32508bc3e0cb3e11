const assert = require("node:assert/strict");
const { execSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { after, afterEach, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const { SCRATCH } = process.env;
const SITE = pathToFileURL(`${SCRATCH}/site/`).href;

let browser, page;
const faults = [];
before(async () => {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(SITE) || request.url().startsWith("blob:") || faults.push(request.url()));
  await page.goto(`${SITE}index.html`);
  await page.waitForSelector("#canvas svg");
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => browser.close());

const settled = () => page.waitForSelector('body[aria-busy="false"] #canvas[aria-busy="false"]', { state: "attached" });
const press = (name, within = page) => within.getByRole("button", { name, exact: true }).first().click();
const tab = (name) => page.getByRole("tab", { name }).click();
const form = (name) => page.getByRole("form", { name, exact: true });
const textOf = (selector) => page.locator(selector).innerText();
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
const sources = () => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
const states = () => page.$$eval("#canvas [data-node]", (figures) => Object.fromEntries(figures.map(({ dataset }) => [dataset.node, dataset.state])));

async function example(name) {
  await page.selectOption("#examples", name);
  await settled();
}

async function open(given) {
  const follow = (hash) => new Promise((resolve) => (addEventListener("hashchange", () => resolve()), (location.hash = hash)));
  await page.evaluate(follow, String(new URLSearchParams(given)));
  await settled();
}

/** Gives the copied test, once the real `dialc test` has passed it. */
async function copiedTest(...flags) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press("Copy as test");
  assert.deepEqual(await page.locator(".test .fault").allInnerTexts(), []);
  await page.waitForFunction(() => navigator.clipboard.readText());
  const copied = await clipboard();
  fs.writeFileSync(`${SCRATCH}/turn.dial`, sources().turn);
  fs.writeFileSync(`${SCRATCH}/turn.dial-test.toml`, copied);
  const { status, stdout, stderr } = spawnSync("dialc", ["test", ...flags, "turn.dial"], { cwd: SCRATCH, encoding: "utf8" });
  assert.equal(status, 0, copied + stdout + stderr);
  assert.match(stdout + stderr, /1 passed/);
  return copied;
}

test("the graph follows a run, which copies as a test", async () => {
  assert.equal((await states()).go, "open");
  await press("Yes");
  assert.equal(await page.isDisabled("#copy-test"), true);
  await press("Succeed", form("release/lint"));
  await form("release/test").getByRole("textbox").fill('2 "tests" failed\n\\ \x7f é');
  await press("Fail", form("release/test"));
  assert.match(await textOf("#chat"), /The release failed\./);
  assert.equal(await textOf("#status"), "The turn failed");
  const ran = { go: "positive", release: "negative", "release/lint": "positive", "release/test": "negative", sorry: "positive" };
  assert.deepEqual(await states(), { ...ran, "release/publish": "idle", live: "idle", later: "idle" });
  assert.match(await copiedTest(), /starts = \["go", "release", "sorry"\][^]*status = "failed"/);
});

test("each example is sound, but for the one with mistakes, which its fixes mend", async () => {
  for (const name of (await page.locator("#examples option").allTextContents()).slice(1).reverse()) {
    await example(name);
    assert.equal(await textOf("#verdict"), name.includes("mistakes") ? "3 errors" : "No problems", name);
  }
  await example("Three mistakes to fix");
  await press("Fix");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await settled();
  assert.equal(await textOf("#verdict"), "No problems");
  await form("town").getByRole("textbox").fill("dismissed");
  await page.keyboard.press("Enter");
  await press("Time out");
  assert.match(await copiedTest(), /text:dismissed[^]*timedOut = true/);
});

test("a mark and a fix land on their text after wide characters", async () => {
  const turn = '\uFEFF<dial><dial-inform yield="greeted">😀 灯台 é 👩‍👩‍👧</dial-inform><dial-inform observe="greted">Hi</dial-inform></dial>';
  await open({ turn });
  assert.equal(await textOf(".cm-lintRange-error"), "greted");
  await press("Fix");
  await settled();
  assert.equal(sources().turn, turn.replace("greted", "greeted"));
});

test("a proposal's edit is checked against the host's actions", async () => {
  await example("A proposal to edit");
  await page.getByLabel("seats").fill("40");
  await press("Accept");
  assert.match(await textOf("#chat .fault"), /at most 8/);
  await page.getByLabel("seats").fill("6");
  await press("Accept");
  await press("Succeed");
  fs.writeFileSync(`${SCRATCH}/actions.json`, sources().actions);
  assert.match(await copiedTest("--actions", "actions.json"), /set\.guest = "Ada"[^]*seats = 6/);
});

test("cards, choices, events, rounds and timeouts", async () => {
  await example("Cards and choices");
  await page.getByRole("button", { name: "Old mill" }).click();
  await press("Sunday");
  assert.match(await textOf("#chat"), /Old mill on Sunday[^]*Sandwiches/);
  assert.match(await copiedTest(), /Old mill on Sunday/);

  await example("Events, retries, timeouts");
  for (const name of ["upload", "Fail", "Yes", "Fail", "Let 30 s pass"]) await press(name);
  assert.match(await textOf("#chat"), /hold the file back/);
  assert.match(await copiedTest("--external", "upload"), /answers\.retry = \[true, "timeout"\]/);
});

test("several cards, a skipped question, and a value that the turn does not use", async () => {
  const turn = `<dial><dial-suggest id="s" multi="true" yield="s:selected"><dial-payload>["a", "b", 12345678901234567890]</dial-payload></dial-suggest>
    <dial-ask id="q" observe="s:selected" yield="q:given q:dismissed">Why {{s.value}}?</dial-ask>
    <dial-inform observe="q:dismissed">Fine, {{who.name}}.</dial-inform></dial>`;
  await open({ turn, values: '{"who": {"name": "Ada", "age": null}, "unused": 1}' });
  for (const name of ["a", "12345678901234567890"]) await page.getByRole("checkbox", { name }).check();
  await press("Choose");
  await press("Skip");
  assert.match(await copiedTest(), /12345678901234567890[^]*Fine, Ada\./);
});

test("a step that cannot run says why, and a test that would run it says so", async () => {
  await open({ turn: '<dial><dial-execute><step env="http">GET https://example.com/\nAuthorization: Bearer $TOKEN</step></dial-execute></dial>' });
  assert.match(await textOf("#chat .work"), /cannot run[^]*TOKEN/);
  await press("Copy as test");
  assert.match(await textOf(".test .fault"), /another way/);
});

test("the plan, the other language and the prompt", async () => {
  await example("Ask, then run");
  await tab("Plan");
  assert.match(await textOf("#plan"), /yes fires\s+go:yes/);
  await tab("WUCE");
  assert.match(await textOf("#converted"), /"stepName": "publish"[^]*no place for ask 'go'/);
  await example("A WUCE flow");
  assert.match(await textOf("#converted"), /<step id="enter"/);
  await tab("Prompt");
  await press("Paste your actions");
  await page.keyboard.insertText('{"tools": [{"name": "kettle.boil"}');
  assert.match(await textOf("#problems"), /actions are left out/);
  await page.keyboard.insertText("]}");
  await settled();
  assert.match(await textOf("#prompt"), /kettle\.boil/);
  await tab("Turn");
  await page.getByRole("tab", { name: "Prompt" }).press("ArrowRight");
  assert.equal(await page.isVisible("#canvas svg"), true);
});

test("a turn's text is never HTML", async () => {
  const markup = "&lt;img src=x class=&quot;planted&quot;&gt;";
  const turn = `<b class="planted">Hi</b><dial><dial-inform render="table">${markup}<dial-payload>[{"&lt;i class='planted'>": 1}]</dial-payload></dial-inform>
    <dial-execute><step label="${markup}">echo '${markup}'</step></dial-execute></dial>`;
  await open({ turn });
  for (const name of ["Plan", "WUCE", "Graph"]) await tab(name);
  for (const selector of ["#chat", "#canvas", "#plan", "#converted"]) assert.match(await page.textContent(selector), /<img src=x/, selector);
  assert.equal(await page.locator(".planted").count(), 0);
});

test("a link holds what was typed, and Back undoes the choice of an example", async () => {
  await open({ turn: "", events: "bell" });
  const turn = '<dial><dial-inform observe="bell">100% + 灯 &amp; #1</dial-inform></dial>';
  await page.getByRole("textbox", { name: "The turn" }).fill(turn);
  await press("Copy link");
  await page.getByText("Copied the link").waitFor();
  const link = await clipboard();
  await example("Cards and choices");
  await page.goBack();
  await page.getByRole("button", { name: "bell" }).waitFor();
  await page.goto("about:blank");
  await page.goto(link);
  await press("bell");
  assert.match(await textOf("#chat"), /100% \+ 灯 & #1/);
});

test("nothing is wider than a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await example("A proposal to edit");
  await press("Fit");
  const tooWide = (parts) => parts.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id || each.tagName);
  assert.deepEqual(await page.$$eval("html, .pane, #chat, #canvas", tooWide), []);
});

test("the page comes with the licences of what it holds", () => {
  const licences = fs.readFileSync(`${SCRATCH}/site/licenses.txt`, "utf8");
  for (const name of ["@codemirror/view", "@lezer/xml", "Graphviz", "SIL OPEN FONT LICENSE"]) assert.ok(licences.includes(name), name);
});

test("a large number keeps its digits, and a help leads to the Host tab", async () => {
  const turn = '<dial><dial-suggest id="p" action="pay">Pay {{who}}?<dial-payload>{"id": 1}</dial-payload></dial-suggest></dial>';
  await open({ turn, values: '{"who": 9007199254740993}' });
  assert.match(await textOf("#chat"), /Pay 9007199254740993\?/);
  await page.getByLabel("id", { exact: true }).fill("12345678901234567891");
  await press("Accept");
  assert.match(await textOf("#chat .command"), /"id": 12345678901234567891/);
  await press("Succeed");
  assert.match(await copiedTest(), /12345678901234567891/);

  await open({ turn: '<dial><dial-inform observe="bell">Hi</dial-inform></dial>' });
  await press("Here, --external is on the Host tab");
  assert.equal(await page.evaluate(() => document.activeElement.name), "events");
});
