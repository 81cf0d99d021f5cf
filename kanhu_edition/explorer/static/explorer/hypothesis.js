// The reader's own reading and hypothesis, tried against every claim. Only the button runs it.

import { keepDraft, useDraft } from "./drafts.js";
import { download } from "./local-files.js";
import { admit, offer } from "./own-readings.js";
import { ReadingField } from "./reading-field.js";

const OWN_NAME = "hypothesis.py";

export function hypothesisPanel(panel, others) {
  const { worked, filename, hypothesis } = panel.fields;
  const reading = new ReadingField(panel, "base");
  const written = () => ({ name: filename.value.trim() || OWN_NAME, source: hypothesis.value });
  const isWorked = (source) => [...worked].some((option) => option.dataset.source === source);
  /** The reader's own text, as it was when a file last took its place. */
  let displaced;
  let tried;

  function put({ name, source }) {
    if (hypothesis.value.trim() && !isWorked(hypothesis.value) && hypothesis.value !== source) displaced = written();
    filename.value = name;
    hypothesis.value = source;
    panel.part(".displaced").hidden = !displaced;
    edited();
  }

  function edited() {
    worked.selectedIndex = [...worked].findLastIndex((option, n) => !n || option.dataset.source === hypothesis.value);
    keepDraft("hypothesis", { ...written(), base: reading.value });
    outdate();
  }

  function outdate() {
    panel.outdate();
    panel.part(".uses").hidden = true;
  }

  function show(reply) {
    tried = reply.reading;
    offer(tried, reply.label);
    admit(reply.rules);
    panel.show(reply);
  }

  async function run() {
    outdate();
    const request = { panel: "check", reading: reading.value, ...written() };
    const reply = await panel.ask(request, (interim) => interim.summary && show(interim));
    // Half an answer must not stay beside a refusal, or after Stop.
    if (reply) show(reply);
    else panel.show({});
    panel.part(".uses").hidden = !reply;
  }

  panel.form.addEventListener("input", ({ target }) => {
    if (target === worked) put({ name: worked.value, source: worked.selectedOptions[0].dataset.source });
    else edited();
  });
  panel.onSubmit(run);
  panel.onFile(panel.part(".open-hypothesis input"), "open-hypothesis", put);
  panel.onClick({
    ".save": () => download(written().name, hypothesis.value),
    ".displaced": () => {
      const text = displaced;
      displaced = undefined;
      put(text);
      hypothesis.focus();
    },
    ".use-to-compare": () => others.compare.compareWith(tried),
    "[data-case]": ({ dataset }) => others.compare.showCase(JSON.parse(dataset.case)),
  });

  useDraft("hypothesis", (draft) => {
    reading.value = draft.base;
    put(draft);
  });
}
