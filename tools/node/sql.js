// Executors of `sql` steps for a connection of the host's. dialc has bound the statements, and reads the rows.
"use strict";

/** @import * as dialc from "./index.js" */

const IN_TRANSACTION = "the connection is inside a transaction, so what the step changed could be lost; commit first";
const LEFT_OPEN = "the step left a transaction open, so it was rolled back; end it with COMMIT";

/**
 * @param {dialc.StepTask} task
 * @param {"sqlite" | "postgres"} dialect
 */
function statementsOf(task, dialect) {
  const statements = task.statements?.[dialect] ?? `the step's env is '${task.env}', and not 'sql'`;
  if (typeof statements === "string") throw new Error(statements);
  return statements;
}

/**
 * @param {dialc.SqlStatement} statement
 * @param {unknown} error
 */
function labelled(statement, error) {
  return new Error(statement.label + (error instanceof Error ? error.message : String(error)), { cause: error });
}

/**
 * `JSON.stringify` takes no BigInt, and makes null of an infinity.
 * @param {unknown} cell
 */
function cellToJson(cell) {
  if (typeof cell === "bigint") return String(cell);
  if (cell === Infinity || cell === -Infinity) return cell > 0 ? '"Inf"' : '"-Inf"';
  return JSON.stringify(cell instanceof Uint8Array ? `\\x${cell.toHex()}` : cell);
}

/** @type {typeof dialc.sqliteExecutor} */
function sqliteExecutor(database) {
  /** @param {string} query */
  const numberOf = (query) => Number(database.prepare(query).raw().all().flat()[0]);
  return (task) => {
    const statements = statementsOf(task, "sqlite");
    if (database.inTransaction) throw new Error(IN_TRANSACTION);
    const foreignKeys = numberOf("PRAGMA foreign_keys");
    database.exec("PRAGMA foreign_keys = 1");
    let found = '"columns":[],"rows":[]';
    const changed = [];
    try {
      for (const statement of statements) {
        try {
          const prepared = database.prepare(statement.text);
          if (prepared.reader) {
            const rows = /** @type {unknown[][]} */ (prepared.safeIntegers().raw().all(statement.parameters));
            const columns = JSON.stringify(prepared.columns().map(({ name }) => name));
            found = `"columns":${columns},"rows":[${rows.map((row) => `[${row.map(cellToJson).join()}]`).join()}]`;
          } else prepared.run(statement.parameters);
        } catch (error) {
          throw labelled(statement, error);
        }
        if (statement.counts) changed.push(numberOf("SELECT changes()"));
      }
      if (database.inTransaction) throw new Error(LEFT_OPEN);
    } finally {
      if (database.inTransaction) database.exec("ROLLBACK");
      database.exec(`PRAGMA foreign_keys = ${foreignKeys}`);
    }
    return `{${found},"changed":${JSON.stringify(changed)}}`;
  };
}

/** Each cell stays as the server prints it, whatever parsers the host has set. */
const AS_PRINTED = { getTypeParser: () => String };

/**
 * @param {dialc.PostgresClient} client
 * @param {dialc.SqlStatement[]} statements
 * @param {AbortSignal} [signal]
 */
async function runOnPostgres(client, statements, signal) {
  if (["T", "E"].includes(client.getTransactionStatus?.() ?? "")) throw new Error(IN_TRANSACTION);
  /** @type {{ columns: string[], types?: number[], rows: unknown[][] }} */
  let found = { columns: [], rows: [] };
  const changed = [];
  /** What `COPY … TO STDOUT` writes. @type {Buffer[]} */
  const copied = [];
  /** @param {{ chunk: Uint8Array }} message */
  const copy = ({ chunk }) => copied.push(Buffer.from(chunk));
  client.connection?.on("copyData", copy);
  try {
    for (const statement of statements) {
      signal?.throwIfAborted();
      const { text, parameters: values } = statement;
      const query = { text, values, rowMode: "array", queryMode: "extended", types: AS_PRINTED };
      const { fields, rows, rowCount } = await client.query(query).catch((error) => {
        throw labelled(statement, error);
      });
      if (fields.length > 0)
        found = { columns: fields.map(({ name }) => name), types: fields.map(({ dataTypeID }) => dataTypeID), rows };
      else if (copied.length > 0) found = { columns: ["copy"], rows: [[Buffer.concat(copied.splice(0)).toString()]] };
      if (statement.counts) changed.push(rowCount);
    }
  } catch (error) {
    // If the connection is lost, so is its transaction, and the first error says more.
    await client.query({ text: "ROLLBACK" }).catch(() => {});
    throw error;
  } finally {
    client.connection?.off("copyData", copy);
  }
  return JSON.stringify({ ...found, changed });
}

/** Steps run side by side, and must not meet in one client's transaction. @type {WeakMap<object, Promise<unknown>>} */
const queues = new WeakMap();

/** @type {typeof dialc.postgresExecutor} */
function postgresExecutor(source) {
  return async (task, options) => {
    const statements = statementsOf(task, "postgres");
    if ("idleCount" in source) {
      const client = await source.connect();
      return runOnPostgres(client, statements, options?.signal).finally(() => client.release());
    }
    const run = () => runOnPostgres(source, statements, options?.signal);
    const done = (queues.get(source) ?? Promise.resolve()).then(run, run);
    queues.set(source, done);
    return done;
  };
}

module.exports = { sqliteExecutor, postgresExecutor };
