// Installs the engine's wheel with micropip, in the Pyodide that the site ships, and packs it precompiled.
// Usage: node pack.mjs WHEELS OUT

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [wheels = "", out = ""] = process.argv.slice(2);
const packer = readFileSync(new URL("pack_library.py", import.meta.url), "utf8");

/** @param {string} project */
function wheel(project) {
  const name = readdirSync(wheels).find((file) => file.startsWith(`${project}-`));
  if (!name) throw new Error(`There is no wheel of ${project} in ${wheels}`);
  return { name, bytes: new Uint8Array(readFileSync(join(wheels, name))) };
}

// A fixed hash seed keeps the .pyc files the same from one build to the next, and they are smaller without columns.
const installer = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
installer.unpackArchive(wheel("micropip").bytes, "wheel");
// The dependency goes first, so that micropip finds it installed and asks no index for it.
for (const { name, bytes } of ["charset_normalizer", "ep2_melee"].map(wheel)) {
  installer.FS.writeFile(`/tmp/${name}`, bytes);
  await installer.pyimport("micropip").install(`emfs:/tmp/${name}`);
}
installer.runPython(packer, { globals: installer.globals });
installer.FS.mkdir("/out");
installer.FS.mount(installer.FS.filesystems.NODEFS, { root: out }, "/out");

// A second interpreter, which micropip has not touched, shows what of the standard library is needed.
installer.runPython("write_sources('/out/sources.zip')");
const probe = await loadPyodide({ stdLibURL: join(out, "sources.zip") });
const needed = probe.runPython(`
import sys, ${installer.runPython("needed_imports()")}
specs = filter(None, (getattr(module, "__spec__", None) for module in list(sys.modules.values())))
" ".join(str(spec.origin).partition(".zip/")[2] for spec in specs)`);
installer.globals.get("write_pieces")("/out", needed);
