// Runs Python away from the page. A request and its answer are JSON, which only Python reads.

/** Tell the page at once. Pyodide would only warn in the console, and wait for ever. */
function giveUp(error) {
  postMessage({ broken: String(error?.message || error).trim() });
}

async function start({ contents, phrasebook, folder, loader, runtime }) {
  const { fetch } = globalThis;
  // Pyodide asks for its files in `folder`, and is given those that the page has unpacked.
  globalThis.fetch = async (url) =>
    new Response(contents[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...source) => instantiate(...source).catch(giveUp);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import(loader), import(runtime)]);
  const pyodide = await loadPyodide({ indexURL: folder, packageBaseUrl: folder, createPyodideModule, stdin: () => null });
  globalThis.fetch = fetch;
  pyodide.unpackArchive(contents["rules.zip"], "zip");
  // An opened file is read in a folder of its own, where no import may find it.
  pyodide.runPython("import os, sys; sys.path[:] = map(os.path.abspath, sys.path)");
  return pyodide.pyimport("kanhu_edition.explorer.views.requests").responder(phrasebook, (interim) => postMessage({ interim }));
}

let respond;

addEventListener("unhandledrejection", ({ reason }) => respond ?? giveUp(reason));

addEventListener("message", async ({ data: { id, files, request } }) => {
  try {
    if (files) respond = await start(files);
    postMessage({ id, answer: files ? "null" : respond(request) });
  } catch (error) {
    giveUp(error);
  }
});
