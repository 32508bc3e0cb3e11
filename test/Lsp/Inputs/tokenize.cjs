// Prints, as JSON, each token of standard input with its innermost scope: tokenize.cjs EXTENSION_FOLDER SCOPE
const fs = require("node:fs");
const load = require("node:module").createRequire(`${process.env.ROOT}/tools/vscode/`);
const textmate = load("vscode-textmate");
const oniguruma = load("vscode-oniguruma");

const [folder, scope] = process.argv.slice(2);
const read = (path) => JSON.parse(fs.readFileSync(`${folder}/${path}`, "utf8"));
const { grammars } = read("package.json").contributes;
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(load.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async (name) => read(grammars.find((grammar) => grammar.scopeName === name).path),
});

registry.loadGrammar(scope).then((grammar) => {
  let state = textmate.INITIAL;
  const scopes = {};
  for (const line of fs.readFileSync(0, "utf8").split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const token of tokens) scopes[line.slice(token.startIndex, token.endIndex)] = token.scopes.at(-1);
  }
  console.log(JSON.stringify(scopes));
});
