// The plan, stage by stage.
import type { Plan, PlanNode } from "dialc/web";
import { listing } from "./clipboard.js";
import { type Child, button, element } from "./dom.js";
import { jsonText } from "./json.js";

type Reveal = (line: number) => void;

function eventsRow(label: string, names: string[]) {
  return names.length > 0 && element("p", "events", element("span", "", label), ...names.map((name) => element("code", "", name)));
}

function nodeView(node: PlanNode, reveal: Reveal): HTMLElement {
  const { action, env, "response-type": type } = node.attributes;
  return element(
    "div",
    `act ${node.kind}`,
    element("p", "head", button(node.id, () => reveal(node.line), "message"), element("span", "chip", env ?? type ?? node.kind)),
    node.text && element(node.kind === "step" ? "pre" : "p", "", node.text),
    action && element("pre", "", `${action} ${jsonText(node.arguments) ?? ""}`),
    eventsRow("after", node.observe),
    ...Object.entries(node.outcomes).map(([outcome, names]) => eventsRow(`${outcome} fires`, names)),
    node.nodes && stagesView(node.nodes, reveal),
  );
}

function stagesView(nodes: PlanNode[], reveal: Reveal) {
  const stages: HTMLElement[] = [];
  for (const node of nodes) {
    stages[node.stage] ??= element("li", "", element("h3", "", `Stage ${node.stage}`));
    stages[node.stage].append(nodeView(node, reveal));
  }
  return element("ol", "stages", ...stages);
}

export function planView(plan: Plan, reveal: Reveal): Child[] {
  return [
    element("p", "hint", "What the turn will do. A stage is the earliest round in which a node could start."),
    ...plan.envelopes.map(({ nodes }) => stagesView(nodes, reveal)),
    element("details", "", element("summary", "", "As JSON, for a host"), listing("plan.json", jsonText(plan, 2))),
  ];
}
