// Prints what a page puts into its <output>: read-page.cjs URL
const { execSync } = require("node:child_process");
const { chromium } = require("playwright-core");

async function main() {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.log(error));
    await page.goto(process.argv[2]);
    console.log(await page.locator("output:not(:empty)").textContent({ timeout: 90_000 }));
  } finally {
    await browser.close();
  }
}

main();
