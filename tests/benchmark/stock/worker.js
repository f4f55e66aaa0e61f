import { loadPyodide } from "./pyodide.mjs";

postMessage((await loadPyodide()).runPython("1 + 1"));
