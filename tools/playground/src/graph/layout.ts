// Hands DOT to the worker. Only the latest graph matters.
import { element } from "../dom.js";
import type { Layout } from "./worker.js";

/** A layout that is this old, and no longer wanted, is not worth waiting for. */
const PATIENCE_MS = 1000;

let address: Promise<string> | undefined;
let worker: Worker | undefined;
/** When each layout that the worker still owes was asked for. */
let owed: number[] = [];

function loadScript() {
  return new Promise<string>((resolve, reject) => {
    const script = element("script", { src: "graphviz.js", onload: () => resolve(script.dataset.worker ?? "") });
    script.onerror = () => {
      address = undefined;
      reject(new Error("graphviz.js did not load"));
    };
    document.head.append(script);
  });
}

/** Never settles if another call comes first. */
export async function layOut(dot: string) {
  const source = await (address ??= loadScript());
  if (performance.now() - owed[0] > PATIENCE_MS) {
    worker?.terminate();
    [worker, owed] = [undefined, []];
  }
  const own = (worker ??= new Worker(source));
  owed.push(performance.now());
  own.postMessage(dot);
  return new Promise<string>((resolve, reject) => {
    own.onerror = () => reject(new Error("Graphviz did not start"));
    own.onmessage = ({ data }: MessageEvent<Layout>) => {
      owed.shift();
      if (owed.length > 0) return;
      if ("svg" in data) resolve(data.svg);
      else reject(new Error(data.error));
    };
  });
}
