// The shop's tools, as an MCP server on standard input and output. Its data is in shop.db.
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import Database from "better-sqlite3";
import { z } from "zod";

const database = new Database("shop.db");
database.exec(`
  CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY, item TEXT NOT NULL, euros INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS refunds (key TEXT UNIQUE, order_id INTEGER NOT NULL, euros INTEGER NOT NULL, reason TEXT NOT NULL);
  CREATE VIEW IF NOT EXISTS balances AS
    SELECT *, (SELECT coalesce(sum(euros), 0) FROM refunds WHERE order_id = orders.id) AS refunded FROM orders;
  INSERT OR IGNORE INTO orders VALUES (1041, 'Linen apron', 24), (1042, 'Cast-iron teapot', 48), (1043, 'Salt & pepper mills', 36);`);

/** @param {Record<string, unknown>} data */
const resultOf = (data) => ({ content: [{ type: /** @type {const} */ ("text"), text: JSON.stringify(data) }], structuredContent: data });

const server = new McpServer({ name: "shop", version: "1" });

// A read-only tool runs with no question.
server.registerTool("orders.list", { description: "The customer's orders, the newest first", annotations: { readOnlyHint: true } }, () =>
  resultOf({ orders: database.prepare("SELECT * FROM balances ORDER BY id DESC").all() }),
);

server.registerTool(
  "orders.refund",
  {
    description: "Pays back all or part of an order",
    inputSchema: z.object({ order: z.int(), euros: z.int().min(1), reason: z.string().min(1) }),
  },
  // A call that comes again has the same key, and pays nothing more.
  ({ order, euros, reason }, { mcpReq }) => {
    const key = mcpReq._meta?.["dialc/key"] ?? null;
    const pay = database.transaction(() => {
      if (database.prepare("SELECT 1 FROM refunds WHERE key = ?").get(key)) return;
      const left = database.prepare("SELECT euros - refunded FROM balances WHERE id = ?").pluck().get(order);
      if (left === undefined) throw new Error(`there is no order ${order}`);
      if (euros > Number(left)) throw new Error(`only €${left} of order ${order} can be refunded`);
      database.prepare("INSERT INTO refunds VALUES (?, ?, ?, ?)").run(key, order, euros, reason);
    });
    pay.immediate();
    return resultOf({ order, euros });
  },
);

await server.connect(new StdioServerTransport());
