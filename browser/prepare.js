// Runs prepare.py in Pyodide, with the folder that it is given mounted at /build.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/build", process.argv[2]);
pyodide.runPython(readFileSync(new URL("prepare.py", import.meta.url), "utf-8"));
