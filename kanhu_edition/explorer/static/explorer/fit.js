// The readings that agree with what the reader has found in another source.

import { keepDraft, useDraft } from "./drafts.js";
import { download } from "./local-files.js";
import { Observation } from "./observation.js";
import { ReadingField } from "./reading-field.js";

export function fitPanel(panel, others) {
  const reading = new ReadingField(panel, "near");
  const list = panel.part(".observations");
  let rows = [];

  function changed() {
    keepDraft("observations", rows);
    panel.part(".save").disabled = panel.part(".clear").disabled = !rows.length;
    panel.outdate();
  }

  function freeId(wanted) {
    const taken = rows.map((row) => row.field("id").value.trim());
    let id = wanted ?? "1";
    for (let n = 2; taken.includes(id); n++) id = wanted ? `${wanted}-${n}` : String(n);
    return id;
  }

  /** Rows are added to those already there, so that opening a file loses none. */
  function append(given) {
    for (const each of given) {
      rows.push(new Observation(panel.part("template"), { ...each, id: freeId(each.id) }));
      list.append(rows.at(-1).element);
    }
    changed();
  }

  function remove(unwanted) {
    for (const row of unwanted) row.element.remove();
    rows = rows.filter((row) => !unwanted.includes(row));
    changed();
    panel.part(".add").focus();
  }

  function add(position) {
    append([{ position }]);
    const row = rows.at(-1);
    panel.visit(position.groups.length ? row.element.querySelector(".observed:not([hidden]) [data-part]") : row.field("groups"));
  }

  async function run() {
    panel.outdate();
    const request = { observations: rows, reading: reading.value, faithful: panel.fields["fit-faithful"].checked };
    const reply = await panel.ask({ panel: "fit", ...request });
    if (reply) panel.show(reply);
  }

  async function save() {
    const file = await panel.errand({ panel: "save-observations", observations: rows });
    if (file) download("observations.toml", file.text);
  }

  panel.form.addEventListener("input", changed);
  panel.onSubmit(run);
  panel.onFile(panel.part(".open-observations input"), "open-observations", (file) => append(file.observations));
  panel.onClick({
    ".add": () => add({ ask: rows.at(-1)?.field("ask").value, groups: [] }),
    ".worked": (button) => append(JSON.parse(button.dataset.observations)),
    ".remove": (button) => remove(rows.filter((row) => row.element.contains(button))),
    ".clear": (button) => confirm(button.dataset.question) && remove(rows),
    ".save": save,
    "[data-reading]": (button) => others.compare.compareWith(button.dataset.reading),
  });

  useDraft("observations", append);
  return { add };
}
