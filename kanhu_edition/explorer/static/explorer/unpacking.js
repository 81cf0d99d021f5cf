// Gathers what a worker needs: Python, the rules, and the words of this page's language.

/** An address from which a worker can run this code. */
function addressOf(code, name) {
  const named = `${code}\n//# sourceURL=${name}`;
  // From disk, Chromium refuses a worker at a blob: address; and a host's policy seldom allows data:.
  if (location.protocol === "file:") return `data:text/javascript;charset=utf-8,${encodeURIComponent(named)}`;
  return URL.createObjectURL(new Blob([named], { type: "text/javascript" }));
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** A file from its pieces. The checksum in gzip refuses any that was spoilt on the way. */
async function unpack(name, pieces) {
  try {
    const packed = new Blob(pieces.map(bytesOf)).stream();
    return await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch {
    throw new Error(`${name}: damaged`);
  }
}

async function gather({ load, index, pieces, phrasebook, worker }, report) {
  const total = Object.values(pieces).flat().length;
  let arrived = 0;
  // One piece at a time: on a slow line, all at once would show no progress until the end.
  async function loadFile([name, addresses]) {
    const loaded = [];
    for (const address of addresses) {
      loaded.push(await load(new URL(address, index)));
      report(++arrived / total);
    }
    return [name, await unpack(name, loaded)];
  }
  const [words, ...files] = await Promise.all([load(phrasebook), ...Object.entries(pieces).map(loadFile)]);
  const contents = Object.fromEntries(files);
  const moduleOf = (name) => addressOf(new TextDecoder().decode(contents[name]), name);
  return {
    contents,
    phrasebook: words,
    folder: new URL("../pyodide/", index).href,
    worker: addressOf(worker, "worker.js"),
    loader: moduleOf("pyodide.mjs"),
    runtime: moduleOf("pyodide.asm.mjs"),
  };
}

/** A function that gives the files, and reports what share has arrived. Later workers wait for nothing. */
export function filesOf(site) {
  let files;
  return async (report) => (files ??= await gather(site, report));
}
