// Bundles the page. Its scripts are classic ones, since a browser loads no module from a file: address.
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [dialc, out] = process.argv.slice(2);
const here = import.meta.dirname;

/** @satisfies {import("esbuild").BuildOptions} */
const common = { absWorkingDir: here, bundle: true, minify: true, metafile: true, target: "es2025", logLevel: "warning" };
const worker = await build({ ...common, entryPoints: ["src/graph/worker.ts"], write: false, define: { "import.meta.url": '""' } });
const page = await build({
  ...common,
  entryPoints: { page: "src/main.ts", graphviz: "src/graph/worker-address.ts", style: "style/index.css" },
  outdir: out,
  alias: { "dialc/web": join(dialc, "web.js") },
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
  loader: { ".dial": "text", ".wuce": "text", ".woff2": "file" },
  assetNames: "[name]",
});
for (const name of ["index.html", "icon.svg"]) copyFileSync(join(here, name), join(out, name));

/** @param {string} folder of a package */
function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  // A package that comes without its licence needs a notice here, or the build fails.
  const text = readFileSync(file ? join(folder, file) : join(here, "notices", `${name.replace(/.*\//, "")}.txt`), "utf8");
  return `==== ${name} ${version} (${license}) ====\n\n${text.trim()}\n`;
}

const inputs = Object.keys({ ...worker.metafile.inputs, ...page.metafile.inputs });
const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?!dialc\/)(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [...folders].sort().map((folder) => licenceOf(join(here, folder)));
writeFileSync(join(out, "licenses.txt"), ["The folder licenses/ has those of the libraries in dialc itself.\n", ...licences].join("\n"));
