// Starts `dialc lsp`. Every feature but highlighting is the server's.
const { execFile } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { DocumentFormattingRequest, LanguageClient, TransportKind } = require("vscode-languageclient/node");

const documentSelector = ["file", "untitled"].flatMap((scheme) => [
  { scheme, language: "dial" },
  { scheme, language: "markdown" },
  { scheme, pattern: "**/*.wuce.json" },
]);

/** The command line as WebAssembly, which tools/vscode/package puts here. */
const bundled = path.join(__dirname, "server", "cli.js");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function deactivate() {
  const old = client;
  client = undefined;
  if (old?.needsStop()) await old.dispose();
}

/**
 * The program that the settings name, or else a `dialc` on the PATH that has a server, or else the bundled one.
 * @returns {Promise<import("vscode-languageclient/node").ServerOptions>}
 */
async function chooseServer() {
  const settings = vscode.workspace.getConfiguration("dialc");
  const args = ["lsp", ...settings.get("arguments", /** @type {string[]} */ ([]))];
  const command = settings.get("path", "");
  if (command) return { command, args };
  const isOnPath = await new Promise((resolve) => execFile("dialc", ["lsp", "--help"], (error) => resolve(!error)));
  if (isOnPath || !fs.existsSync(bundled)) return { command: "dialc", args };
  return { module: bundled, args, transport: TransportKind.stdio };
}

/**
 * With a second formatter for Markdown or JSON, VS Code would format neither on save until the user chose one.
 * @param {LanguageClient} client
 */
function formatOnlyDial(client) {
  const feature = client.getFeature(DocumentFormattingRequest.method);
  const initialize = feature.initialize.bind(feature);
  const onlyDial = documentSelector.filter(({ language }) => language === "dial");
  feature.initialize = (capabilities) => initialize(capabilities, onlyDial);
}

/** @returns {Promise<void>} */
async function restart() {
  const server = await chooseServer();
  const stopped = deactivate();
  const next = (client = new LanguageClient("dialc", "DIAL", server, { documentSelector }));
  formatOnlyDial(next);
  await stopped;
  if (client !== next) return;
  const name = "command" in server ? `'${server.command} lsp'` : "the bundled server";
  next.info(`Starting ${name}`, undefined, false);
  try {
    await next.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start ${name}. See the settings dialc.path and dialc.arguments.`);
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("dialc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("dialc") && restart()),
  );
  await restart();
}

module.exports = { activate, deactivate };
