// A stand-in for a model, which lists orders and proposes refunds. Its first proposal has a fault, to show a repair.
import { setTimeout } from "node:timers/promises";

/** @import { ModelRequest } from "dialc" */
/** @typedef {{ id: number, item: string, euros: number, refunded: number }} Order */

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** @param {string} text */
const inform = (text) => `<dial-inform>${escaped(text)}</dial-inform>`;

/** @type {(order: Order, isRepair: boolean) => string} */
function proposal({ id, item, euros, refunded }, isRepair) {
  const args = { order: id, euros: isRepair ? euros - refunded : "all of it", reason: "It arrived damaged" };
  return `${inform(`I found order ${id}: ${item}, for €${euros}.`)}
    <dial-suggest id="refund" action="orders.refund" yield="refund:done refund:dismissed refund:failed">Shall I refund it?
      <dial-payload type="application/json">${JSON.stringify(args)}</dial-payload></dial-suggest>
    <dial-inform observe="refund:done">Done. €{{refund.output.euros}} is on its way back to you.</dial-inform>
    <dial-inform observe="refund:dismissed">All right, I have refunded nothing.</dial-inform>
    <dial-inform observe="refund:failed">The shop refused that refund. It cannot pay back more than you paid.</dial-inform>`;
}

/** @param {ModelRequest["messages"]} messages */
function actsFor(messages) {
  const heard = messages.filter(({ role }) => role === "user").map(({ content }) => content);
  const isRepair = /\[invalid-arguments\]/.test(heard.at(-1) ?? "");
  const [latest = "", before = ""] = heard.reverse().slice(isRepair ? 1 : 0);
  const [, found] = /"result":(\{"orders":.*\})\}/.exec(latest) ?? [];
  // The person's words come after any results of the turn before.
  const words = (found ? before : latest).split("</dial>").at(-1) ?? "";
  if (!/order|refund/i.test(words)) return inform("I can show your orders, or refund one. Try “Refund the teapot”.");
  if (!found) return '<dial-suggest id="look" action="orders.list">Look the orders up?</dial-suggest>';

  /** @type {Order[]} */
  const orders = JSON.parse(found.replaceAll("&lt;", "<").replaceAll("&amp;", "&")).orders;
  if (!/refund/i.test(words))
    return `<dial-inform render="table">Here are your orders.<dial-payload type="application/json">${escaped(JSON.stringify(orders))}</dial-payload></dial-inform>`;
  const isNamed = (/** @type {Order} */ { id, item }) => `${id} ${item}`.toLowerCase().split(" ").some((word) => word.length > 3 && words.toLowerCase().includes(word));
  const order = orders.find(isNamed) ?? orders[0];
  return order.refunded < order.euros ? proposal(order, isRepair) : inform(`Order ${order.id} has been refunded in full.`);
}

/**
 * Gives its reply in pieces, as a model's API does.
 * @param {ModelRequest} request
 */
export async function* scripted({ messages }) {
  const reply = `<dial>${actsFor(messages)}</dial>`;
  for (let at = 0; at < reply.length; at += 8) yield await setTimeout(6, reply.slice(at, at + 8));
}
