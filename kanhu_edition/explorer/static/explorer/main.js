// Brings each panel to life.

import { comparePanel } from "./compare.js";
import { drawPanel } from "./draw.js";
import { examplePanel } from "./example.js";
import { fitPanel } from "./fit.js";
import { handPanel } from "./hand.js";
import { hypothesisPanel } from "./hypothesis.js";
import { Panel } from "./panel.js";
import { Pool } from "./pool.js";
import { sheetPanel } from "./sheet.js";
import { filesOf } from "./unpacking.js";

const PANELS = {
  compare: comparePanel,
  hand: handPanel,
  draw: drawPanel,
  hypothesis: hypothesisPanel,
  fit: fitPanel,
  example: examplePanel,
  sheet: sheetPanel,
};

/** `site` tells where the explorer's files are, and its `load` reads one. */
export async function start(site) {
  const files = filesOf(site);
  const shared = new Pool(files);
  /** What each panel can do for the others. */
  const services = { load: site.load };
  for (const [name, bringToLife] of Object.entries(PANELS)) {
    const form = document.querySelector(`.${name}-panel`);
    if (!form) continue;
    // An example may be any Python at all, so it is kept from the rules that the other panels use.
    const pool = name === "example" ? new Pool(files) : shared;
    services[name] = await bringToLife(new Panel(form, pool), services);
    form.querySelector("fieldset").disabled = false;
  }
}
