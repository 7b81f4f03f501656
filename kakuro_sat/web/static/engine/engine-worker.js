// Runs the engine, which is our Python package in Pyodide, inside a Web Worker. engine.js starts it.
//
// It says { loaded } as its files arrive, and then { ready }. After that it takes one question at a
// time, as { name, body, flags }, and replies as web/questions.py does: { status, type, content }.
// If anything is thrown, Python may be in any state, so it says { failed } and is replaced.

const FILES = new URL("../pyodide/", import.meta.url).href;
const worker = /** @type {any} */ (self);
const plainFetch = worker.fetch.bind(worker);

let loaded = 0;

/** @param {Response} response */
async function countBytes(response) {
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    loaded += part.value.length;
    worker.postMessage({ loaded });
  }
}

/**
 * Pyodide fetches its own files, so this takes the place of `fetch`, to watch them arrive.
 * @param {string | URL} address
 */
async function watchedFetch(address) {
  try {
    const response = await plainFetch(address);
    if (!response.ok) throw new Error(`${address} gave ${response.status}`);
    countBytes(response.clone()).catch(fail);
    if (!String(address).endsWith(".wasm")) return response;
    // A browser compiles WebAssembly only if it has this type, which some hosts do not send.
    return new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  } catch (error) {
    fail(error); // Pyodide would only write it to the console, and wait for ever
    throw error;
  }
}

function fail(error) {
  worker.postMessage({ failed: String(error?.message ?? error) });
}

/** @param {string} name */
async function bundle(name) {
  return (await watchedFetch(`${FILES}${name}.zip`)).arrayBuffer();
}

async function start() {
  worker.fetch = watchedFetch;
  const engine = bundle("engine");
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${FILES}pyodide.js`),
    import(`${FILES}pyodide.asm.js`),
  ]);
  const pyodide = await loadPyodide({ indexURL: FILES, createPyodideModule });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  const install = (zip) => pyodide.unpackArchive(zip, "zip", { extractDir });
  install(await engine);
  pyodide.runPython("import gc; gc.set_threshold(100_000)"); // as the command line does
  const questions = pyodide.pyimport("kakuro_sat.web.questions");

  function answer({ name, body, flags }) {
    const view = pyodide.toPy(body);
    const bytes = view.tobytes();
    const flagsInPython = pyodide.toPy(flags);
    const reply = questions.answer(name, bytes, flagsInPython);
    const [status, type, content] = reply.toJs();
    for (const proxy of [view, bytes, flagsInPython, reply]) proxy.destroy();
    return { status, type, content };
  }

  function lacksSheets({ status, content }) {
    return status !== 200 && JSON.parse(new TextDecoder().decode(content)).extra === "sheets";
  }

  worker.onmessage = async ({ data }) => {
    try {
      let reply = answer(data);
      if (lacksSheets(reply)) {
        install(await bundle("sheets"));
        reply = answer(data);
      }
      worker.postMessage(reply, [reply.content.buffer]);
    } catch (error) {
      fail(error);
    }
  };
  worker.postMessage({ ready: true });
}

// A worker that the browser ends sends no word. It does let go of its lock, which the page awaits.
navigator.locks?.request(worker.name, () => {
  worker.postMessage({ locked: true });
  return new Promise(() => {});
});
start().catch(fail);
