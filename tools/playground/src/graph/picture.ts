// Graphviz's SVG, made ready for the page's colours, and marked with the state of a run.
import type { NodeState } from "dialc/web";

const SVG = "http://www.w3.org/2000/svg";

export class Picture {
  readonly svg: SVGSVGElement;
  #figures = new Map<string, SVGGElement>();
  #arrows: { arrow: SVGGElement; ends: (string | undefined)[] }[] = [];

  constructor(markup: string) {
    this.svg = new DOMParser().parseFromString(markup, "image/svg+xml").querySelector("svg") as SVGSVGElement;
    const nodeByName = new Map<string, string>();
    const titleOf = (group: Element) => group.querySelector("title")?.textContent ?? "";
    for (const figure of this.svg.querySelectorAll<SVGGElement>('g[id^="node:"]')) {
      figure.dataset.node = figure.id.slice("node:".length);
      this.#figures.set(figure.dataset.node, figure);
      nodeByName.set(titleOf(figure), figure.dataset.node);
    }
    for (const arrow of this.svg.querySelectorAll<SVGGElement>("g.edge"))
      this.#arrows.push({ arrow, ends: titleOf(arrow).split("->").map((name) => nodeByName.get(name)) });
    for (const group of this.svg.querySelectorAll<SVGGElement>("g.node, g.cluster, g.edge")) {
      // The style sheet derives the dark theme's colours from this one.
      group.style.setProperty("--paint", group.querySelector("[stroke]:not([stroke=none])")?.getAttribute("stroke") ?? "gray");
      group.style.setProperty("--fill", group.querySelector("[fill]")?.getAttribute("fill") ?? "none");
    }
    for (const title of this.svg.querySelectorAll("title")) title.remove();
    for (const named of this.svg.querySelectorAll("[id]")) named.removeAttribute("id");
  }

  /** With `dims`, what has not started fades. */
  mark(nodes: NodeState[], dims: boolean) {
    const states = new Map(nodes.map((each) => [each.node, each.state === "ended" ? (each.positive ? "positive" : "negative") : each.state]));
    this.svg.classList.toggle("dims", dims);
    for (const badge of this.svg.querySelectorAll(".badge")) badge.remove();
    for (const [node, figure] of this.#figures) {
      const state = (figure.dataset.state = states.get(node) ?? "idle");
      if (state !== "idle") figure.append(badgeOn(figure));
    }
    // An arrow that leaves a block is tied to its last step, which need not have run.
    const blockOf = (node: string) => node.split("/")[0];
    for (const { arrow, ends: [from, to] } of this.#arrows) {
      const side = arrow.querySelector("[stroke-dasharray]") ? "negative" : "positive";
      const hasLeft = !from || states.get(to && blockOf(to) === blockOf(from) ? from : blockOf(from)) === side;
      arrow.dataset.state = hasLeft && (!to || states.get(to) !== "idle") ? "taken" : "idle";
    }
  }
}

/** From the numbers of its markup, since to measure it would lay the page out. */
function topRightOf(outline: Element) {
  const number = (name: string) => Number(outline.getAttribute(name));
  if (outline.tagName === "ellipse") return [number("cx") + number("rx") * Math.SQRT1_2, number("cy") - number("ry") * Math.SQRT1_2];
  const pairs = (outline.getAttribute("points") ?? outline.getAttribute("d"))?.match(/[-\d.]+,[-\d.]+/g) ?? ["0,0"];
  return pairs.map((pair) => pair.split(",").map(Number)).reduce((best, [x, y]) => (x - y > best[0] - best[1] ? [x, y] : best));
}

/** A sign at the figure's corner, so that colour is not all that tells the state. */
function badgeOn(figure: SVGGElement) {
  const signs: Record<string, string> = { positive: "M-3 0l2 2.3 4-4.6", negative: "M-2.3-2.3l4.6 4.6m0-4.6l-4.6 4.6", open: "M-3 0h0m3 0h0m3 0h0" };
  const [x, y] = topRightOf(figure.children[0]);
  const [badge, disc, sign] = ["g", "circle", "path"].map((tag) => document.createElementNS(SVG, tag));
  badge.setAttribute("class", "badge");
  badge.setAttribute("transform", `translate(${x} ${y})`);
  disc.setAttribute("r", "7.5");
  sign.setAttribute("d", signs[figure.dataset.state ?? ""]);
  badge.append(disc, sign);
  return badge;
}
