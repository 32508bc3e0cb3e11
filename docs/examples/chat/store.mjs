// The chats, in chats.db: each one's saved conversation, and the messages that its page shows.
import Database from "better-sqlite3";

/** @import { Message } from "dialc/ag-ui" */

const database = new Database("chats.db");
database.exec(`
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS chats (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, saved TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS messages (place INTEGER PRIMARY KEY, chat TEXT NOT NULL, id TEXT NOT NULL, json TEXT NOT NULL, UNIQUE (chat, id));`);

const readSaved = database.prepare("SELECT saved FROM chats WHERE id = ?").pluck();
const swapSaved = database.prepare(`INSERT INTO chats VALUES (:id, :revision, :saved)
  ON CONFLICT (id) DO UPDATE SET revision = :revision, saved = :saved WHERE revision = :revision - 1`);
const readMessages = database.prepare("SELECT json FROM messages WHERE chat = ? ORDER BY place").pluck();
const putMessage = database.prepare("INSERT INTO messages (chat, id, json) VALUES (?, ?, ?) ON CONFLICT (chat, id) DO UPDATE SET json = excluded.json");
const removeMessage = database.prepare("DELETE FROM messages WHERE chat = ? AND id = ?");

/** @param {string} chat */
export function storeOf(chat) {
  return {
    saved: /** @type {string | undefined} */ (readSaved.get(chat)),
    /** @type {Message[]} */
    messages: readMessages.all(chat).map((json) => JSON.parse(String(json))),

    /** Of two requests that read the same revision, only the first saves, and so only that one acts.
     * @type {(saved: string, options: { revision: number }) => void} */
    save(saved, { revision }) {
      if (swapSaved.run({ id: chat, revision, saved }).changes === 0) throw new Error(`another request has changed the chat ${chat}`);
    },

    /** @type {(id: string, message?: Message) => void} */
    keep(id, message) {
      if (message) putMessage.run(chat, id, JSON.stringify(message));
      else removeMessage.run(chat, id);
    },
  };
}
