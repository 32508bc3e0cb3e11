// Copies a text, and says so.
import { button, element, part } from "./dom.js";

let timer = 0;

export function toast(message: string) {
  part("toast").textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => part("toast").replaceChildren(), 4000);
}

export async function copy(text: string, what: string) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${what}`);
  } catch {
    toast(`The browser did not let the page copy ${what}. Select it, and copy it yourself.`);
  }
}

/** A text under its title, with a button that copies it. */
export function listing(title: string, text: string) {
  const copier = button("Copy", () => copy(text, "the text"), "quiet");
  return element("figure", "listing", element("figcaption", "", element("span", "", title), copier), element("pre", "", text));
}
