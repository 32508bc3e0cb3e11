// Types into the last `observe` of the turn on standard input, and prints the seconds that each key took.
/// <reference lib="dom" />
"use strict";

const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const KEYS = 40;

/** In the page: the time from the next key to the end of the frame in which the verdict changes. */
function timeNextKey() {
  /** @type {Promise<number>} */
  const seconds = new Promise((resolve) => {
    let pressed = 0;
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
    const afterFrame = () => requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - pressed) / 1000)));
    const observer = new MutationObserver(() => (observer.disconnect(), afterFrame()));
    observer.observe(/** @type {Node} */ (document.querySelector("#verdict")), { childList: true });
  });
  return { seconds };
}

async function main() {
  const turn = readFileSync(0, "utf8");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${pathToFileURL(process.argv[2])}#${new URLSearchParams({ turn })}`);
    await page.waitForSelector("#canvas svg");
    await page.locator(".cm-content").press("Control+End");
    for (let at = turn.length; at > turn.lastIndexOf('observe="') + 'observe="'.length; at--) await page.keyboard.press("ArrowLeft");
    const times = [];
    for (let key = 0; key < KEYS; key++) {
      const timing = await page.evaluateHandle(timeNextKey);
      await page.keyboard.press(key % 2 ? "Backspace" : "x");
      times.push(await timing.evaluate(({ seconds }) => seconds));
      if ((await page.locator(".cm-lintRange-error").count()) !== 1 - (key % 2)) throw new Error(`wrong diagnostics after key ${key}`);
      // After the longer of these pauses, the next key meets the page as it makes the graph and the chat anew.
      await page.waitForTimeout(100 + 100 * (key % 5));
    }
    console.log(JSON.stringify(times));
  } finally {
    await browser.close();
  }
}

main();
