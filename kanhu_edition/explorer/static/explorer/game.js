// What the panels that play a game share: dealing, the address, Back, and passing the screen round.

import { choose, onReturn, recall, remember, rememberAnew } from "./address.js";
import { ReadingField } from "./reading-field.js";

const DEALS = 1_000_000;
const TYPING_PAUSE_MS = 300;

export class Game {
  /** The fields of the request that gives the game on screen. */
  state;
  #panel;
  #kind;
  #reading;
  #pause;
  /** The game that the one on screen took the place of. */
  #previous;

  /**
   * `kind` has Python's `view`; the `prefix` of its fields in the form and the address; the `lists` that
   * set up a deal, of which the `live` ones apply to a game in progress; the other fields of its
   * `record`; and a function to `show` a reply, which gives the control that the keyboard goes on from.
   */
  constructor(panel, kind) {
    this.#panel = panel;
    this.#kind = kind;
    this.#reading = new ReadingField(panel, `${kind.prefix}reading`);
    panel.onSubmit(() => this.#deal(this.#field("deal").value.trim()));
    panel.onClick({
      ".another": () => this.#deal(""),
      ".resume": () => this.#replay({ focus: true }),
      ".previous": () => this.open(this.#previous),
      ".uncover": () => this.#uncover(),
    });
    panel.form.addEventListener("input", ({ target }) => this.#changed(target));
    this.#field("reading").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !this.state) return;
      // Left alone, Enter would submit the form and deal again.
      event.preventDefault();
      this.#replay();
    });
    onReturn(panel.form, Object.keys(this.#address({})), () => {
      this.#restore();
      if (this.state) this.#replay();
    });
    this.#restore();
  }

  /** Ask for the game with `changes` to its state, after `action`. A refusal leaves it as it was. */
  act(action, changes = {}, options = {}) {
    return this.#send({ ...this.state, ...changes }, action, { focus: true, ...options });
  }

  /** Put another game on screen, with the lists as they stand unless `given` says otherwise. */
  async begin(given) {
    const state = { ...this.#settings(this.#kind.lists), reading: this.#reading.value, moves: "", ...given };
    if (await this.#send(state, {}, { focus: true, anew: true })) this.#fill();
  }

  /** The same for a game that is worth keeping even if its reading cannot be used yet. */
  open(given) {
    this.#keep({ ...this.#settings(this.#kind.lists), ...given }, true);
    this.#fill();
    this.#replay({ focus: true });
  }

  #field(name) {
    return this.#panel.fields[this.#kind.prefix + name];
  }

  #settings(names) {
    return Object.fromEntries(names.map((name) => [name, this.#field(name).value]));
  }

  #address(state) {
    const names = [...this.#kind.lists, "reading", "deal", ...this.#kind.record];
    return Object.fromEntries(names.map((name) => [this.#kind.prefix + name, state[name]]));
  }

  #deal(number) {
    this.begin({ deal: number || String(Math.floor(Math.random() * DEALS)) });
  }

  #changed(control) {
    this.#noteSettings();
    const isLive = this.#kind.live.some((name) => control === this.#field(name));
    if (!this.state || !(isLive || control.closest(".reading-field"))) return;
    this.#takeAway();
    if (!this.#panel.started) return;
    this.#pause = setTimeout(() => this.#replay(), control.type === "text" ? TYPING_PAUSE_MS : 0);
  }

  /** The same moves, under the reading that is chosen now. */
  async #replay(options) {
    this.#takeAway();
    const state = { ...this.state, ...this.#settings(this.#kind.live), reading: this.#reading.value };
    await this.#send(state, { before: this.state.reading }, options);
  }

  #takeAway() {
    clearTimeout(this.#pause);
    this.#panel.outdate();
    this.#panel.part(".table").replaceChildren();
    this.#showParts(false);
  }

  #showParts(isShown) {
    for (const part of this.#panel.form.querySelectorAll(".in-play")) part.hidden = !isShown;
    this.#panel.part(".waiting").hidden = isShown;
    this.#panel.part(".resume").hidden = isShown || !this.state;
    this.#panel.part(".another").hidden = !this.state;
  }

  async #send(state, action, { focus = false, anew = false } = {}) {
    clearTimeout(this.#pause);
    const panel = this.#panel;
    const reply = await panel.ask({ panel: this.#kind.view, ...state, ...action });
    if (!reply) return undefined;
    const lists = this.#kind.lists.filter((name) => name in reply);
    const recorded = [...this.#kind.record, ...lists].map((name) => [name, reply[name] ?? state[name]]);
    for (const name of lists) this.#field(name).value = reply[name];
    this.#keep({ ...state, ...Object.fromEntries(recorded) }, anew);
    panel.part(".table").innerHTML = reply.table;
    panel.part(".account").innerHTML = reply.account ?? "";
    panel.show({ summary: reply.prompt, html: reply.html });
    this.#showParts(true);
    this.#cover(reply.handover);
    const next = this.#kind.show(reply, action);
    // The control that had the focus may be gone; but a reader who has moved on is left in peace.
    if (focus && (document.activeElement.closest(".panel") ?? panel.form) === panel.form) {
      (reply.handover ? panel.part(".uncover") : next).focus({ preventScroll: true });
      panel.part(".foot").scrollIntoView({ block: "nearest" });
    }
    return reply;
  }

  #keep(state, anew) {
    const isReplacing = anew && Boolean(this.state);
    if (isReplacing) this.#previous = this.state;
    this.state = state;
    (isReplacing ? rememberAnew : remember)(this.#address(state), this.#panel.form);
    this.#panel.part(".previous").hidden = !this.#previous;
    this.#noteSettings();
  }

  /** Hide what only the player in turn may see, behind a button with these words. */
  #cover(words = "") {
    this.#panel.form.classList.toggle("covered", Boolean(words));
    Object.assign(this.#panel.part(".uncover"), { textContent: words, hidden: !words });
  }

  #uncover() {
    this.#cover();
    this.#panel.part(".private :is(input, button):enabled")?.focus();
  }

  #noteSettings() {
    const differs = (name) => this.#field(name).value.trim() !== (this.state[name] ?? "");
    const later = [...this.#kind.lists, "deal"].filter((name) => !this.#kind.live.includes(name));
    this.#panel.part(".next-deal").hidden = !(this.state && later.some(differs));
  }

  #fill() {
    for (const name of [...this.#kind.lists, "deal"]) this.#field(name).value = this.state[name] ?? "";
    this.#reading.value = this.state.reading;
    this.#noteSettings();
  }

  #restore() {
    const query = recall();
    const { prefix, lists, record } = this.#kind;
    for (const name of lists) choose(this.#field(name));
    this.#reading.value = query.get(`${prefix}reading`) ?? this.#reading.value;
    const found = Object.fromEntries(["deal", ...record].map((name) => [name, query.get(prefix + name) ?? ""]));
    this.state = found.deal || found.hands ? { ...this.#settings(lists), reading: this.#reading.value, ...found } : undefined;
    if (this.state) this.#fill();
    this.#previous = undefined;
    this.#panel.part(".previous").hidden = true;
    this.#takeAway();
  }
}
