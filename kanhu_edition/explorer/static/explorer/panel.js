// What every panel does: it asks Python, shows the answer or the refusal, and takes either away
// as soon as the fields ask something else.

import { chosenFile } from "./local-files.js";
import { rules } from "./own-readings.js";
import { Status } from "./status.js";

/** An outdated answer is greyed at once, and keeps its room this long for the next one. */
const FADE_MS = 700;

export class Panel {
  #status;
  #fade;
  /** Whether the refusal on screen is of a side task. Only the reader's next act takes that away. */
  #isErrandRefused = false;

  constructor(form, pool) {
    this.form = form;
    this.fields = form.elements;
    this.#status = new Status(form, pool);
    for (const type of ["input", "click"]) {
      form.addEventListener(type, () => (this.#isErrandRefused = false), { capture: true });
    }
  }

  get started() {
    return this.#status.started;
  }

  part(selector) {
    return this.form.querySelector(selector);
  }

  /** Call each function with the button that was clicked, if it matches the function's selector. */
  onClick(actions) {
    this.form.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      Object.entries(actions).find(([selector]) => button?.matches(selector))?.[1](button);
    });
  }

  onSubmit(act) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      act(event.submitter);
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) act();
    });
  }

  /** Have Python's `view` read each file that is chosen in this input, and pass on its reply. */
  onFile(input, view, use) {
    input.addEventListener("input", (event) => event.stopPropagation());
    input.addEventListener("change", async () => {
      const file = await chosenFile(input).catch((error) => this.#refuse(error.message, true));
      const reply = file && (await this.errand({ panel: view, file }));
      if (reply) use(reply);
    });
  }

  /** The reply, or nothing if there is none to use. An earlier question is withdrawn. */
  ask(request, onInterim) {
    this.#status.withdraw();
    return this.#put(request, { onInterim });
  }

  /** The same for a side task, such as reading a file, which leaves the panel's question alone. */
  errand(request) {
    return this.#put(request, { lasting: true });
  }

  /** The fields have changed. With `gently`, a new answer is expected to take the place of the old. */
  outdate({ gently = false } = {}) {
    this.#status.withdraw();
    this.#refuse("");
    this.#print("");
    const answer = this.part(".answer");
    if (!gently) this.show({});
    else if (!answer.inert) {
      answer.inert = true;
      this.#fade = setTimeout(() => this.show({}), FADE_MS);
    }
  }

  show({ summary = "", html = "" }) {
    clearTimeout(this.#fade);
    this.part(".answer").inert = false;
    this.part(".summary").textContent = summary;
    this.part(".results").innerHTML = html;
  }

  /** Take the reader to this panel. */
  visit(control = this.part(".primary")) {
    this.form.closest("section").scrollIntoView();
    control.focus();
  }

  async #put(request, { lasting = false, onInterim }) {
    this.#refuse("", lasting);
    const reply = await this.#status.ask({ ...request, rules }, { lasting, onInterim });
    if (!reply) return undefined;
    this.#print(reply.printed ?? "");
    return reply.refusal ? this.#refuse(reply.refusal, lasting) : reply;
  }

  #refuse(words, isErrand = false) {
    if (!words && !isErrand && this.#isErrandRefused) return;
    this.#isErrandRefused = isErrand && Boolean(words);
    this.part(".refusal").textContent = words;
    if (words && this.form.contains(document.activeElement) && !document.activeElement.matches(":read-write")) {
      this.part(".refusal").scrollIntoView({ block: "nearest" });
    }
  }

  #print(text) {
    this.part(".printed").hidden = !text;
    this.part(".printed pre").textContent = text;
  }
}
