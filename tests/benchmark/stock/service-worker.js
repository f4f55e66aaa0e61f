const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];

self.addEventListener("install", (event) =>
  event.waitUntil(caches.open("stock").then((cache) => cache.addAll(["./", "page.js", "worker.js", ...RUNTIME]))),
);
self.addEventListener("fetch", (event) => event.respondWith(caches.match(event.request)));
