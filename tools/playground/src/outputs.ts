// The tabs beside the graph. Only the one in view is worked out.
import type { PlanResult } from "dialc/web";
import { listing } from "./clipboard.js";
import { convertedView, otherLanguage } from "./converted.js";
import { button, element, fill, notice, part } from "./dom.js";
import type { Editor } from "./editor.js";
import { type Host, showHostField } from "./host.js";
import { planView } from "./plan.js";

function promptView({ compiler, options }: Host) {
  const describer = button("Paste your actions", () => showHostField("actions"), "link");
  return [
    element("p", "hint", "This teaches a model to write turns for your host. ", describer, ", and it lists them."),
    listing("System prompt", compiler.prompt(options)),
  ];
}

export function showOutputs(result: PlanResult, host: Host, editor: Editor) {
  const { text } = editor;
  const views = {
    plan: () => (result.ok ? planView(result.plan, (line) => editor.revealLine(line)) : [notice("No plan yet", "A turn with errors has none.")]),
    converted: () => (result.ok ? convertedView(text, result.plan, host) : [notice("Nothing to convert yet", "Fix the errors first.")]),
    prompt: () => promptView(host),
  };
  part("converted-tab").textContent = otherLanguage(text).toUpperCase();
  for (const [id, view] of Object.entries(views)) if (!part(id).hidden) fill(part(id), ...view());
}
