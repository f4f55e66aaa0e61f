// Runs Python in the Pyodide of the built site, with its trimmed standard library and its compiled engine.
// Usage: node in_pyodide.mjs SITE CODE [PACKAGES]
// With PACKAGES, a folder that holds pytest, the whole standard library is added last on the path, for pytest's use.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [site, code, packages] = process.argv.slice(2);
const runtime = join(
  site,
  readdirSync(site).find((name) => name.startsWith("pyodide-")),
);
const script = (name) => import(pathToFileURL(join(runtime, name)).href);
const { loadPyodide } = await script("pyodide.js");
const pyodide = await loadPyodide({ indexURL: runtime, createPyodideModule: (await script("pyodide.asm.js")).default });

function mount(folder, at) {
  pyodide.FS.mkdirTree(at);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, at);
}

pyodide.FS.writeFile("/engine.zip", readFileSync(join(site, "engine.zip")));
mount(fileURLToPath(new URL(".", import.meta.url)), "/project/tests");
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path[:0] = ['/engine.zip', '/project']");
if (packages) {
  mount(packages, "/packages");
  pyodide.FS.writeFile(
    "/stdlib.zip",
    readFileSync(new URL("../node_modules/pyodide/python_stdlib.zip", import.meta.url)),
  );
  pyodide.runPython(`
sys.path += ["/stdlib.zip", "/packages"]
for name, module in list(sys.modules.items()):
    if any(path.startswith("/lib/") for path in getattr(module, "__dict__", {}).get("__path__", ())):
        module.__path__.append("/stdlib.zip/" + name.replace(".", "/"))
`);
}
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
