// The pane of the graph: what it shows, and at which size.
import type { NodeState } from "dialc/web";
import { messageOf, notice, part } from "../dom.js";
import { layOut } from "./layout.js";
import { Picture } from "./picture.js";

/** A small graph is not blown up, and a large one scrolls rather than shrink past reading. */
const [LEAST_FIT, MOST_FIT, ZOOM_STEP, MARGIN] = [0.7, 1.45, 1.25, 24];

export class GraphPane {
  #canvas = part("canvas");
  #picture?: Picture;
  #dot = "";
  /** What the person chose, if anything. */
  #scale?: number | "fit";
  #run = { nodes: [] as NodeState[], dims: false };

  constructor() {
    const zoomBy = (factor: number) => this.zoom(Math.min(Math.max(this.#resize() * factor, 0.05), 4));
    part("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
    part("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
    part("zoom-fit").onclick = () => this.zoom("fit");
    new ResizeObserver(() => this.#resize()).observe(part("graph"));
  }

  async draw(dot: string) {
    if (dot === this.#dot) return;
    this.#dot = dot;
    this.#canvas.ariaBusy = "true";
    try {
      const markup = await layOut(dot);
      if (dot !== this.#dot) return;
      this.#picture = new Picture(markup);
      this.#picture.mark(this.#run.nodes, this.#run.dims);
      this.#resize();
      this.#canvas.replaceChildren(this.#picture.svg);
      this.#canvas.ariaBusy = "false";
    } catch (error) {
      this.clear("The graph cannot be drawn", messageOf(error));
    }
  }

  clear(title: string, reason: string) {
    this.#picture = undefined;
    this.#dot = "";
    this.#canvas.ariaBusy = "false";
    this.#canvas.replaceChildren(notice(title, reason));
  }

  showRun(nodes: NodeState[], dims: boolean) {
    this.#run = { nodes, dims };
    part("legend").hidden = nodes.length === 0;
    this.#picture?.mark(nodes, dims);
    if (dims) this.#follow();
  }

  zoom(scale?: number | "fit") {
    this.#scale = scale;
    this.#resize();
  }

  /** Scrolls the canvas, and not the page, to what is open. */
  #follow() {
    const figure = this.#canvas.querySelector('.node[data-state="open"]')?.getBoundingClientRect();
    if (!figure) return;
    const { x, y, width, height } = this.#canvas.getBoundingClientRect();
    this.#canvas.scrollBy(figure.x - x + (figure.width - width) / 2, figure.y - y + (figure.height - height) / 2);
  }

  /** Gives the scale that is now in force. */
  #resize() {
    if (!this.#picture) return 1;
    const { style, viewBox } = this.#picture.svg;
    const { width, height } = viewBox.baseVal;
    const fit = Math.min((this.#canvas.offsetWidth - MARGIN) / width, (this.#canvas.offsetHeight - MARGIN) / height, MOST_FIT);
    const scale = this.#scale === "fit" ? fit : (this.#scale ?? Math.max(fit, LEAST_FIT));
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
    return scale;
  }
}
