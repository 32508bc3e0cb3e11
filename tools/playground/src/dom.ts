// Makes elements. A string always goes in as a text node, and never as HTML.

export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: string | Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), typeof properties === "string" ? { className: properties } : properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]) {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: Child, onclick: () => void, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

export function part<Kind extends HTMLElement = HTMLElement>(id: string) {
  return document.getElementById(id) as Kind;
}

/** What a pane shows in place of its content. */
export function notice(title: string, ...details: Child[]) {
  return element("div", "notice", element("strong", "", title), ...details.map((each) => each && element("p", "", each)));
}

export function messageOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

export function countOf(count: number, noun: string) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
