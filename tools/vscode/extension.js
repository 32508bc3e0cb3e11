// Starts `dialc lsp`. Every feature but highlighting is the server's.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const documentSelector = ["file", "untitled"].flatMap((scheme) => [
  { scheme, language: "dial" },
  { scheme, language: "markdown" },
  { scheme, pattern: "**/*.wuce.json" },
]);

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function deactivate() {
  const old = client;
  client = undefined;
  if (old?.needsStop()) await old.dispose();
}

/** @returns {Promise<void>} */
async function restart() {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("dialc");
  const command = settings.get("path", "dialc");
  const args = ["lsp", ...settings.get("arguments", /** @type {string[]} */ ([]))];
  client = new LanguageClient("dialc", "DIAL", { command, args }, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start '${command} lsp'. Install dialc 0.2 or later, or set dialc.path.`);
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
