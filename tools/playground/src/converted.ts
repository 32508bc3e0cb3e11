// The turn in the other of DIAL and WUCE.
import { type Diagnostic, DialError, type Plan } from "dialc/web";
import { listing } from "./clipboard.js";
import { type Child, element, messageOf } from "./dom.js";
import { looksLikeJson } from "./editor.js";
import type { Host } from "./host.js";

export function otherLanguage(text: string) {
  return looksLikeJson(text) || /<wuce\b/.test(text) ? "dial" : "wuce";
}

function remarks(diagnostics: Pick<Diagnostic, "message">[]) {
  return diagnostics.length > 0 && element("ul", "remarks", ...diagnostics.map(({ message }) => element("li", "", message)));
}

export function convertedView(text: string, plan: Plan, { compiler, options }: Host): Child[] {
  const target = otherLanguage(text);
  function convert(title: string, block?: string) {
    const warnings: Diagnostic[] = [];
    try {
      const converted = compiler.convert(text, target, { ...options, block, onWarning: (each) => warnings.push(each) });
      return { ok: true, views: [listing(title, converted), remarks(warnings)] };
    } catch (error) {
      const errors = error instanceof DialError ? error.diagnostics.filter(({ severity }) => severity === "error") : [];
      return { ok: false, views: [remarks(errors.length > 0 ? errors : [{ message: messageOf(error) }])] };
    }
  }
  const hint = element("p", "hint", "WUCE is the format that came before DIAL. A flow holds only steps, as one block of DIAL does.");
  const whole = convert(target === "dial" ? "The flow as DIAL" : "The turn as WUCE");
  const blocks = whole.ok || plan.envelopes.length > 1 ? [] : plan.envelopes[0].nodes.filter(({ nodes }) => nodes);
  return [hint, ...blocks.flatMap(({ id }) => convert(`Only the block '${id}'`, id).views), ...whole.views];
}
