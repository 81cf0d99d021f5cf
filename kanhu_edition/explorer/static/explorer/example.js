// A claim's example, to edit and run. An address names a claim, never code.

import { choose, recall, remember } from "./address.js";
import { keepDraft, useDraft } from "./drafts.js";
import { ReadingField } from "./reading-field.js";

const SPARE_ROWS = 2;

export async function examplePanel(panel, others) {
  const { claim, source } = panel.fields;
  const reading = new ReadingField(panel, "under");
  const examples = await others.load(panel.form.dataset.examples);
  /** What the reader has typed for each claim, so that looking at another loses nothing. */
  const edits = {};
  const save = () => remember({ claim: claim.value, under: reading.value }, panel.form);

  function open() {
    const link = panel.part(".claim-shown a");
    Object.assign(link, { href: examples[claim.value].address, textContent: claim.value, hidden: false });
    panel.part(".statement").textContent = claim.selectedOptions[0].dataset.statement;
    source.value = edits[claim.value] ?? examples[claim.value].source;
    source.rows = source.value.split("\n").length + SPARE_ROWS;
    panel.outdate();
  }

  function edit(text) {
    edits[claim.value] = text;
    keepDraft("examples", edits);
  }

  async function run() {
    save();
    panel.outdate();
    const reply = await panel.ask({ panel: "example", claim: claim.value, source: source.value, reading: reading.value });
    if (reply) panel.show(reply);
  }

  claim.addEventListener("change", open);
  source.addEventListener("input", () => edit(source.value));
  panel.form.addEventListener("input", () => panel.outdate());
  panel.form.addEventListener("change", save);
  panel.onSubmit(run);
  panel.onClick({
    "[data-case]": ({ dataset }) => others.compare.showCase(JSON.parse(dataset.case)),
    ".restore": () => {
      edit(undefined);
      open();
    },
  });

  useDraft("examples", (draft) => Object.assign(edits, draft));
  choose(claim);
  reading.value = recall().get("under") ?? reading.value;
  open();
}
