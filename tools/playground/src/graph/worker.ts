// Lays a graph out with Graphviz, off the page's thread, so that typing never waits for it.
import { instance } from "@viz-js/viz";

export type Layout = { svg: string } | { error: string };

const loading = instance();

onmessage = async ({ data: dot }: MessageEvent<string>) => {
  let layout: Layout;
  try {
    layout = { svg: (await loading).renderString(dot, { format: "svg", graphAttributes: { bgcolor: "transparent", pad: 0.1 } }) };
  } catch (error) {
    layout = { error: String(error) };
  }
  postMessage(layout);
};
