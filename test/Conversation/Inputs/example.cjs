// The chat example in Chromium. It leaves screenshots in $SCRATCH.
const assert = require("node:assert/strict");
const { execSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const { json } = require("node:stream/consumers");
const { after, before, test } = require("node:test");
const Database = require("better-sqlite3");
const { chromium } = require("playwright-core");

const { BUILD, ROOT, SCRATCH } = process.env;
const CHAT = `${SCRATCH}/chat`;
fs.cpSync(`${ROOT}/docs/examples/chat`, CHAT, { recursive: true });
fs.symlinkSync(`${ROOT}/node_modules`, `${SCRATCH}/node_modules`);
fs.mkdirSync(`${CHAT}/node_modules`);
fs.symlinkSync(`${BUILD}/node/node_modules/dialc`, `${CHAT}/node_modules/dialc`);

let browser;
before(async () => {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

async function serve(t, { cwd = fs.mkdtempSync(`${SCRATCH}/data-`), port = 0, env = {} } = {}) {
  const options = { cwd, env: { ...process.env, OPENAI_BASE_URL: "", ...env }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(process.execPath, [`${CHAT}/service.mjs`, port], options);
  t.after(() => child.kill());
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  const url = new URL(String(line).slice("Open ".length));
  const refunds = () => new Database(`${cwd}/shop.db`).prepare("SELECT order_id, euros FROM refunds").raw().all();
  return { cwd, port: url.port, url: url.href, refunds, crash: () => (child.kill("SIGKILL"), once(child, "exit")) };
}

async function open(t, url, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(url);
  await settled(page);
  return page;
}

/** The chat, once no run is under way. */
async function settled(page) {
  await page.waitForSelector('body[aria-busy="false"]');
  return page.locator("#log > *").allInnerTexts();
}

async function say(page, words) {
  await page.keyboard.insertText(words);
  await page.keyboard.press("Enter");
  return settled(page);
}

const PROPOSED = ["Refund the teapot", "I found order 1042: Cast-iron teapot, for €48.", "Shall I refund it?"];

test("a refund is edited, outlasts a restart, and is paid once for a double click", async (t) => {
  const service = await serve(t);
  const page = await open(t, service.url, { viewport: { width: 1000, height: 760 } });
  await page.screenshot({ path: `${SCRATCH}/welcome.png` });
  await page.getByRole("button", { name: "Refund the teapot" }).click();
  assert.deepEqual(await settled(page), PROPOSED);
  await page.getByLabel("euros").fill("0");
  await page.getByRole("button", { name: "Approve" }).click();
  await settled(page);
  assert.equal(await page.getByLabel("euros").getAttribute("aria-invalid"), "true");
  await page.screenshot({ path: `${SCRATCH}/wrong-edit.png` });
  const otherTab = await open(t, page.url());

  await service.crash();
  await page.getByLabel("euros").fill("20");
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByText("The service cannot be reached.").waitFor();
  await serve(t, service);
  await page.getByRole("button", { name: "Approve" }).dblclick();
  const paid = [...PROPOSED, "Yes, with changes\norder: 1042\neuros: 20\nreason: It arrived damaged", "Done. €20 is on its way back to you."];
  assert.deepEqual(await settled(page), paid);

  await otherTab.getByRole("button", { name: "Approve" }).click();
  await otherTab.getByText("That question was no longer open.").waitFor();
  assert.deepEqual(await settled(otherTab), paid);
  await page.reload();
  assert.deepEqual([await settled(page), await page.locator(".card").count(), service.refunds()], [paid, 0, [[1042, 20]]]);
});

test("it works by keyboard at a phone's width, and a reload or a crash in a reply loses nothing", async (t) => {
  const service = await serve(t);
  const page = await open(t, service.url, { viewport: { width: 340, height: 720 }, colorScheme: "dark" });
  assert.match((await say(page, "Show my orders")).at(-1), /1043\s+Salt & pepper mills\s+36/);
  await page.keyboard.insertText("Refund the teapot");
  await page.keyboard.press("Enter");
  await page.getByText("I found").waitFor();
  await service.crash();
  await serve(t, service);
  await page.reload();
  assert.deepEqual((await settled(page)).slice(3), PROPOSED);
  await page.screenshot({ path: `${SCRATCH}/phone.png` });
  assert.ok(await page.evaluate(() => [document.documentElement, document.querySelector("main")].every((box) => box.scrollWidth <= box.clientWidth)));

  for (const key of ["Shift+Tab", "Shift+Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal((await settled(page)).at(-1), "Done. €48 is on its way back to you.");
  assert.equal((await say(page, "Refund the teapot")).at(-1), "Order 1042 has been refunded in full.");
  await say(page, "Refund the mills");
  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual([(await settled(page)).slice(-2), service.refunds()], [["No", "All right, I have refunded nothing."], [[1042, 48]]]);
});

test("with an endpoint, a turn's text is never HTML, and each kind of question can be answered", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const text = markup.replaceAll("<", "&lt;");
  const replies = [
    `<dial-inform>${text}<dial-payload type="application/json">[{"${text}": "${text}"}]</dial-payload></dial-inform>
     <dial-ask id="size" response-type="choice">${text}?<dial-option value="s">${text}</dial-option><dial-option value="m">Medium</dial-option></dial-ask>`,
    '<dial-ask id="count" response-type="number">How many?</dial-ask>',
    '<dial-ask id="sure" response-type="confirm">Sure?</dial-ask>',
    '<dial-suggest id="more">More?<dial-payload type="application/json">[{"id": "jam", "title": "Jam"}]</dial-payload></dial-suggest>',
    '<dial-ask id="late" timeout="1" yield="late:done late:timeout">Still there?</dial-ask><dial-inform observe="late:timeout">Goodbye.</dial-inform>',
  ];
  const told = [];
  const endpoint = http.createServer(async (request, response) => {
    told.push((await json(request)).messages.at(-1).content);
    const chunk = { choices: [{ delta: { content: `<dial>${replies.shift()}</dial>` } }] };
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  t.after(() => endpoint.close());
  const env = { OPENAI_BASE_URL: `http://127.0.0.1:${endpoint.address().port}/v1`, OPENAI_MODEL: "small" };
  const page = await open(t, (await serve(t, { env })).url);

  assert.deepEqual(await say(page, markup), [markup, markup, `${markup}\n${markup}`, `${markup}?`]);
  assert.equal(await page.locator("img, b").count(), 0);
  const click = (name) => page.getByRole("button", { name, exact: true }).click().then(() => settled(page));
  await click("Medium");
  await page.getByLabel("Your answer").fill("12");
  for (const name of ["Answer", "Yes", "Jam"]) await click(name);
  await page.getByText("Goodbye.").waitFor();
  for (const [index, answer] of [/\bm\b/, /12/, /yes/, /jam/].entries()) assert.match(told[index + 1], answer);
});

test("two processes on one store pay once, and other sites are refused", async (t) => {
  const first = await serve(t);
  const second = await serve(t, { cwd: first.cwd });
  async function post({ url }, input, type = "application/json") {
    const body = JSON.stringify({ threadId: "t", runId: "r", messages: [], ...input });
    const response = await fetch(`${url}agent`, { method: "POST", headers: { "content-type": type }, body });
    return response.ok ? JSON.parse((await response.text()).split("\n\ndata: ").at(-1)) : response.status;
  }
  const { outcome } = await post(first, { messages: [{ id: "m", role: "user", content: "Refund the apron" }] });
  const answer = (euros) => ({ resume: [{ interruptId: outcome.interrupts[0].id, status: "resolved", payload: { approved: true, editedArgs: { order: 1041, euros, reason: "Torn" } } }] });
  await Promise.all([first, second, first, second].map((service) => post(service, answer(5))));
  assert.deepEqual(first.refunds(), [[1041, 5]]);

  assert.deepEqual([await post(first, {}, "text/plain"), await post(first, { messages: 7 })], [400, 400]);
  const [response] = await once(http.get(first.url, { headers: { host: `shop.example:${first.port}` } }), "response");
  assert.equal(response.resume().statusCode, 403);
});

test("the store refuses a save from a revision that is no longer the last", async () => {
  process.chdir(fs.mkdtempSync(`${SCRATCH}/data-`));
  const { storeOf } = await import(`${CHAT}/store.mjs`);
  for (const revision of [1, 2]) {
    storeOf("a").save("won", { revision });
    assert.throws(() => storeOf("a").save("lost", { revision }), /another request/);
  }
  assert.equal(storeOf("a").saved, "won");
});
