// What an act shows: its text, and its payloads as tables, cards or code.
import type { AskTask, Payload, ShowTask } from "dialc/web";
import { element } from "../dom.js";
import { isRecord, textOf } from "../json.js";

export function cardTitle(card: unknown) {
  return textOf(isRecord(card) ? (card.title ?? card.name ?? card.label ?? card.id ?? card) : card);
}

export function cardView(card: unknown) {
  const title = cardTitle(card);
  const members = Object.entries(isRecord(card) ? card : {}).filter(([key, value]) => key !== "id" && value !== title);
  const details = members.map(([key, value]) => `${key}: ${textOf(value)}`).join(" · ");
  return element("span", "card", element("strong", "", title), details && element("small", "", details));
}

function tableView(rows: Record<string, unknown>[]) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const rowView = (tag: "th" | "td", cells: unknown[]) => element("tr", "", ...cells.map((cell) => element(tag, "", textOf(cell))));
  const table = element("table", "", rowView("th", columns), ...rows.map((row) => rowView("td", columns.map((name) => row[name]))));
  return element("div", "scrolls", table);
}

function payloadView({ value }: Payload, render?: string) {
  if (Array.isArray(value) && render === "card-list") return element("div", "cards", ...value.map(cardView));
  const rows: unknown[] = Array.isArray(value) ? value : [];
  return rows.length > 0 && rows.every(isRecord) ? tableView(rows) : element("pre", "", textOf(value, 2));
}

export function bubble({ kind, node, text, payloads, attributes }: ShowTask | AskTask, shown = payloads) {
  return element(
    "div",
    `bubble ${kind}`,
    element("span", "origin", node, attributes.to && ` → ${attributes.to}`),
    (text || attributes.signal) && element("p", "", text || attributes.signal),
    ...shown.map((payload) => payloadView(payload, attributes.render)),
  );
}
