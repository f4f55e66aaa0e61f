// Installs the engine's wheel with micropip, in the Pyodide that the site ships, and packs it precompiled.
// Usage: node pack.mjs WHEELS OUT

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [wheels = "", out = ""] = process.argv.slice(2);
const packer = readFileSync(new URL("pack_zips.py", import.meta.url), "utf8");
// A fixed hash seed keeps the .pyc files the same from one build to the next.
const start = () => loadPyodide({ env: { PYTHONHASHSEED: "0" } });

/** @param {string} project */
function wheel(project) {
  const name = readdirSync(wheels).find((file) => file.startsWith(`${project}-`));
  if (!name) throw new Error(`There is no wheel of ${project} in ${wheels}`);
  return { name, bytes: new Uint8Array(readFileSync(join(wheels, name))) };
}

const installer = await start();
const engine = wheel("ep2_melee");
installer.unpackArchive(wheel("micropip").bytes, "wheel");
installer.FS.writeFile(`/tmp/${engine.name}`, engine.bytes);
await installer.pyimport("micropip").install(`emfs:/tmp/${engine.name}`);
installer.runPython(packer, { globals: installer.globals });
const imports = installer.runPython("pack_engine('/tmp/engine.zip')");
const engineZip = installer.FS.readFile("/tmp/engine.zip");

// A second interpreter, which micropip has not touched, shows what of the standard library the engine needs.
const probe = await start();
probe.FS.writeFile("/tmp/engine.zip", engineZip);
probe.runPython(`import sys; sys.path.insert(0, "/tmp/engine.zip"); import ${imports}`);
installer.globals.set("loaded", probe.runPython("' '.join(sys.modules)"));
installer.runPython("pack_stdlib('/tmp/stdlib.zip', loaded.split())");

writeFileSync(join(out, "engine.zip"), engineZip);
writeFileSync(join(out, "python_stdlib.zip"), installer.FS.readFile("/tmp/stdlib.zip"));
