// Runs the jobs of sql.py with the Node package's executors, and prints each turn's status and reply.
"use strict";

const { json } = require("node:stream/consumers");
const Database = require("better-sqlite3");
const { Client, Pool } = require("pg");
const { Compiler, postgresExecutor, sqliteExecutor } = require("dialc");

async function open({ file, host, options }, usesPool) {
  if (file) {
    const database = new Database(file);
    return [sqliteExecutor(database), () => database.close()];
  }
  const source = new (usesPool ? Pool : Client)({ host, options, user: "tester", database: "postgres" });
  if (!usesPool) await source.connect();
  return [postgresExecutor(source), () => source.end()];
}

async function main() {
  const compiler = new Compiler();
  const results = [];
  for (const { turn, values, database } of await json(process.stdin)) {
    const [sql, close] = await open(database, results.length % 2 === 0);
    const done = await compiler.run(turn, { values, allow: ["sql"], ask: () => true, executors: { sql } });
    results.push([done.status, done.reply()]);
    await close();
  }
  console.log(JSON.stringify(results));
}

main();
