// A scripted model for service.mjs. Its first reply has a fault, which it repairs when it is told of it.
import { setImmediate } from "node:timers/promises";

/** @typedef {{ role: "user" | "assistant", content: string }} Message */

/** @param {string} countKey */
const proposal = (countKey) => `<think>They are out of lemons.</think>
<dial>
  <dial-inform>Three lemons &amp; you can make the tart.</dial-inform>
  <dial-suggest id="add" action="list.add" yield="add:accepted add:dismissed">Add them to the list?</dial-suggest>
  <dial-declare context-key="listAddSuggestion">{"item": "lemon", "${countKey}": 3}</dial-declare>
  <dial-inform observe="add:accepted">They are on the list.</dial-inform>
</dial>`;

/**
 * Gives its reply in pieces, as a model's API does.
 * @param {string} system
 * @param {Message[]} messages
 */
export async function* model(system, messages) {
  let reply = proposal(messages.at(-1)?.content.includes("[invalid-arguments]") ? "count" : "cuont");
  if (!system.includes("list.add")) reply = "<dial><dial-inform>I cannot change the list.</dial-inform></dial>";
  if (messages.at(-2)?.content.includes("add:done")) reply = "<dial><dial-inform>Enjoy the tart!</dial-inform></dial>";
  for (let at = 0; at < reply.length; at += 7) yield await setImmediate(reply.slice(at, at + 7));
}
