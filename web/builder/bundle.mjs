// Bundles the page's scripts, shrinks its styles, and draws its icons at the sizes that home screens want.
// Usage: node bundle.mjs OUT

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Resvg } from "@resvg/resvg-js";
import { build, transform } from "esbuild";

const [outdir = ""] = process.argv.slice(2);
// The oldest browsers that have module workers and run Pyodide.
const target = ["chrome112", "firefox114", "safari16.4"];
const common = { bundle: true, minify: true, target, outdir };

// The page's script is a classic one, so that it can still explain itself when opened from file://.
const classic = {
  app: "web/js/main.js",
  table: "web/js/table/main.js",
  "service-worker": "web/workers/service-worker.js",
};
await build({ ...common, format: "iife", entryPoints: classic });
// This one tells any browser that it is too old, so any browser must parse it. esbuild refuses newer syntax in it.
await build({ ...common, format: "iife", target: "es5", entryPoints: ["web/js/launch.js"] });
await build({ ...common, format: "esm", entryPoints: { "engine-worker": "web/workers/engine-worker.js" } });
const readers = { "readers/pdf": "web/workers/readers/pdf.js", "readers/workbook": "web/workers/readers/workbook.js" };
await build({ ...common, format: "esm", entryPoints: readers });
const styles = join(outdir, "css/site.css");
writeFileSync(styles, (await transform(readFileSync(styles), { loader: "css", minify: true, target })).code);

const icon = readFileSync(join(outdir, "icons/icon.svg"));
for (const size of [180, 192, 512]) {
  const drawn = new Resvg(icon, { fitTo: { mode: "width", value: size }, font: { loadSystemFonts: false } });
  writeFileSync(join(outdir, `icons/icon-${size}.png`), drawn.render().asPng());
}
