// Turns the explorer on, or says why it cannot start.
// A page opened from disk may neither fetch nor import a file, so everything comes in classic scripts.
(() => {
  "use strict";

  const OWN_IMPORT = /(?<= from ")\.\/([\w-]+\.js)(?=";$)/gm;

  /** The value that one of the scripts of `bundle.py` holds. */
  function load(address) {
    const script = document.createElement("script");
    return new Promise((resolve, reject) => {
      const fail = (cause) => reject(new Error(`${script.src}: ${cause}`));
      // Some hosts answer for a missing file with their front page.
      script.onload = () => ("content" in script ? resolve(script.content) : fail("damaged"));
      script.onerror = () => fail("cannot be loaded");
      script.src = address;
      document.head.append(script);
    }).finally(() => script.remove());
  }

  /** Import a module from these sources, with those that it imports. */
  function importFrom(modules, first) {
    const addresses = {};
    function addressOf(name) {
      if (!addresses[name]) {
        const code = modules[name].replace(OWN_IMPORT, (_, other) => addressOf(other));
        const file = new Blob([code, `//# sourceURL=${name}`], { type: "text/javascript" });
        addresses[name] = URL.createObjectURL(file);
      }
      return addresses[name];
    }
    return import(addressOf(first));
  }

  async function turnOn() {
    const { index, phrasebook } = document.querySelector(".compare-panel").dataset;
    const { modules, pieces } = await load(index);
    if (!Object.keys(pieces).length) return say(".needs-pyodide");
    const { start } = await importFrom(modules, "main.js");
    await start({ load, pieces, phrasebook, index: new URL(index, location.href), worker: modules["worker.js"] });
  }

  function say(selector, cause) {
    for (const notice of document.querySelectorAll(selector)) {
      notice.hidden = false;
      if (cause) notice.querySelector("code").textContent = cause;
    }
  }

  turnOn().catch((error) => say(".cannot-start", String(error)));
})();
