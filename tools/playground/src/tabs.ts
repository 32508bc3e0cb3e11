// Tabs as WAI-ARIA describes them: the list is one stop for the Tab key, and the arrow keys choose within it.
import { part } from "./dom.js";

export function setUpTabs(list: Element, onSelect?: () => void) {
  const tabs = [...list.querySelectorAll("button")];
  const panelOf = (tab: HTMLElement) => part(tab.getAttribute("aria-controls") ?? "");
  function select(chosen: HTMLElement) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
  }
  for (const [index, tab] of tabs.entries()) {
    panelOf(tab).setAttribute("aria-labelledby", tab.id);
    tab.onclick = () => {
      select(tab);
      onSelect?.();
    };
    tab.onkeydown = (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (place === undefined) return;
      event.preventDefault();
      const next = tabs.at(place % tabs.length);
      next?.focus();
      next?.click();
    };
  }
  select(tabs[0]);
}
