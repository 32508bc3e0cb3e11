const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Compiler } = require("dialc");

const compiler = new Compiler();

test("a million calls in one synchronous loop leak nothing", () => {
  const reply = '<dial><dial-ask id="q">?</dial-ask></dial>';
  const sizeAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const [turn, stream] = [compiler.start(reply), compiler.stream()];
      turn.next();
      turn.answer("q", "a");
      for (const chunk of "abcde") stream.push(chunk);
      compiler.check(reply);
    }
    return process.memoryUsage.rss();
  };
  const before = sizeAfter(20_000);
  assert.ok(sizeAfter(100_000) - before < 30e6);
});
