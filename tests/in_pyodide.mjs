// Runs Python in the Pyodide of the built site, with its trimmed standard library and its compiled engine.
// Usage: node in_pyodide.mjs SITE CODE [PACKAGES]
// With PACKAGES, a folder that holds pytest, the whole standard library is added last on the path, for pytest's use.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import xz from "xz-decompress";

const [site, code, packages] = process.argv.slice(2);
const { engine } = JSON.parse(readFileSync(join(site, "index.html"), "utf8").match(/id="site">(.*?)</)[1]);
const path = (address) => join(site, address.split("?")[0]);
const script = (address) => import(pathToFileURL(path(address)).href);

const scratch = mkdtempSync(join(tmpdir(), "ep2-melee-"));
const library = join(scratch, "library.zip");
const unpacked = (piece) => buffer(new xz.XzReadableStream(new Blob([readFileSync(path(piece))]).stream()));
writeFileSync(library, Buffer.concat(await Promise.all(engine.library.map(unpacked))));
writeFileSync(join(scratch, "pyodide.asm.wasm"), await unpacked(engine.wasm));
const { loadPyodide } = await script(engine.loader);
const pyodide = await loadPyodide({
  indexURL: scratch,
  stdLibURL: library,
  lockFileContents: { info: engine.info, packages: {} },
  createPyodideModule: (await script(engine.glue)).default,
});
rmSync(scratch, { recursive: true });

function mount(folder, at) {
  pyodide.FS.mkdirTree(at);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, at);
}

mount(fileURLToPath(new URL(".", import.meta.url)), "/project/tests");
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/project')");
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
