// Drives code-server, which is VS Code in a browser. The tests follow on from each other, in the working folder.
const assert = require("node:assert/strict");
const { execFileSync, execSync, spawn } = require("node:child_process");
const { randomUUID } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { after, afterEach, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");

const { BUILD, TOOLS, VSIX } = process.env;
const HERE = process.cwd();
const TURN = `<dial version="0.1" actor="agent">
<dial-execute id="count" yield="count:done">
<step>grep -c '<!--' index.html</step>
</dial-execute>
<dial-inform observe="count:dome">There are {{count.output}}.</dial-inform>
</dial>
`;

function write(file, content, mode) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content), { mode });
}

async function eventually(file, pattern) {
  const read = () => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");
  for (let tries = 0; tries < 600 && !pattern.test(read()); tries++) await sleep(100);
  assert.match(read(), pattern);
}

let server, browser, page;

async function startServer(password) {
  const env = {
    HOME: HERE,
    PATH: `${HERE}/bin:${TOOLS}:/usr/bin:/bin`,
    PASSWORD: password,
    EXTENSIONS_GALLERY: "{}",
    VSCODE_CLI: "1", // Keeps the PATH from a login shell.
  };
  const folders = ["--user-data-dir", `${HERE}/data`, "--extensions-dir", `${HERE}/extensions`];
  execFileSync("code-server", [...folders, "--install-extension", VSIX], { env });
  const flags = ["--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  server = spawn("code-server", [...folders, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  for await (const line of createInterface({ input: server.stdout })) {
    const address = line.match(/listening on (http\S+)/)?.[1];
    if (address) return address;
  }
  throw new Error("code-server did not start");
}

before(async () => {
  write("work/turn.dial", TURN);
  write("work/notes.md", `\`\`\`dial\n${TURN.replace("count:dome", "count:gone")}\`\`\`\n`);
  write("data/User/settings.json", {
    "editor.formatOnSave": true,
    "files.autoSave": "off",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "json.schemaDownload.enable": false,
  });
  // Stands for the user's own formatter of Markdown.
  write("extensions/test.formatter-1.0.0/package.json", {
    name: "formatter",
    publisher: "test",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    main: "main.js",
    activationEvents: ["onLanguage:markdown"],
  });
  write(
    "extensions/test.formatter-1.0.0/main.js",
    `const { languages, Position, TextEdit, window } = require("vscode");
    languages.registerDocumentFormattingEditProvider("markdown", {
      provideDocumentFormattingEdits: () => [TextEdit.insert(new Position(0, 0), "Formatted\\n\\n")],
    });
    window.setStatusBarMessage("The formatter is ready");`,
  );

  const password = randomUUID();
  const address = await startServer(password);
  server.stdout.resume();
  browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
  page.setDefaultTimeout(60_000);
  await page.request.post(`${address}login`, { form: { password } });
  await page.goto(`${address}?folder=${HERE}/work`);
});

afterEach(async (t) => {
  await page?.screenshot({ path: `${BUILD}/test/Package/editor/${t.name}.png` });
  // What follows a failure is likely to fail too.
  if (t.passed === false) page?.setDefaultTimeout(10_000);
});

after(async () => {
  await browser?.close();
  if (server) process.kill(-server.pid, "SIGKILL");
});

async function open(name) {
  await page.getByRole("treeitem", { name, exact: true }).first().dblclick();
  await page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
}

async function command(name) {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${name}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
}

const problem = (text) => page.locator(".markers-panel .monaco-list-row", { hasText: text }).first();

test("with no dialc on the PATH it checks a turn", async () => {
  await open("turn.dial");
  await command("View: Focus Problems");
  await problem("count:dome").waitFor();
  assert.match(execSync(`pgrep -af '${HERE}/extensions/[d]ialc'`, { encoding: "utf8" }), /server\/cli\.js lsp/);
});

test("it fixes the turn and formats it on save", async () => {
  await page.locator(".view-line span span", { hasText: "count:dome" }).click();
  await page.locator(".lightBulbWidget:visible, .codicon-gutter-lightbulb:visible").first().click();
  await page.locator(".action-widget .monaco-list-row", { hasText: "count:done" }).waitFor();
  await page.keyboard.press("Enter");
  await problem("count:dome").waitFor({ state: "detached" });
  await page.keyboard.press("Control+s");
  await eventually("work/turn.dial", /\n {2}<dial-inform observe="count:done">/);
});

test("it checks Markdown and leaves the formatting to its own formatter", async () => {
  await open("notes.md");
  await problem("count:gone").waitFor();
  await page.locator(".statusbar").getByText("The formatter is ready").waitFor();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("More");
  await page.keyboard.press("Control+s");
  await eventually("work/notes.md", /^Formatted\n\n```dial\n<dial .*\n<dial-execute[^]*More/);
});

test("it prefers a dialc on the PATH", async () => {
  write("bin/dialc", `#!/bin/sh\necho "$*" >>${HERE}/started\nexec ${BUILD}/bin/dialc "$@"\n`, 0o755);
  await command("DIAL: Restart the Server");
  await eventually("started", /^lsp$/m);
  write("work/later.dial", TURN.replace("count:dome", "count:late"));
  await open("later.dial");
  await problem("count:late").waitFor();
});
