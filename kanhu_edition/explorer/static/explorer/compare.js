// One position under two readings, or under every reading.

import { choose, leadsTo, recall, remember } from "./address.js";
import { CruxChoices } from "./crux-choices.js";
import { Options, serves } from "./options.js";
import { Picker } from "./picker.js";
import { ReadingField } from "./reading-field.js";

const TYPING_PAUSE_MS = 300;

export function comparePanel(panel, others) {
  const { form } = panel;
  const { ask, cards, faithful } = panel.fields;
  const options = new Options(form);
  const readings = ["first", "second"].map((name) => new ReadingField(panel, name));
  const details = panel.part(".cruxes");
  const choices = new CruxChoices(details);
  const picker = new Picker(panel, () => changed({ start: true }));
  const question = () => ask.selectedOptions[0].dataset;
  const sample = () => ({ groups: question().sample.split("/") });
  /** What was last entered for each question, so that looking at another loses nothing. */
  const entered = new Map();
  let underEvery = false;
  let pause;

  function groups() {
    const texts = [...cards].slice(0, Number(question().most)).map((field) => field.value.trim());
    return texts.slice(0, texts.findLastIndex(Boolean) + 1);
  }

  function position() {
    return { ask: ask.value, groups: groups(), ...options.values };
  }

  function fill(given) {
    // Hands for which the game has no seat stay in view, in the last field, rather than vanish.
    const last = Number(question().most) - 1;
    const seated = [...given.groups.slice(0, last), given.groups.slice(last).join(" ")];
    cards.forEach((field, seat) => (field.value = seated[seat] ?? ""));
    options.values = given;
    picker.restart();
  }

  function layOut() {
    // There is always one empty field for the next player, as far as the game allows.
    const shown = Math.min(Number(question().most), Math.max(2, groups().length + 1));
    cards.forEach((field, seat) => (field.parentElement.hidden = seat >= shown));
    for (const part of form.querySelectorAll("[data-ask]")) part.hidden = !serves(part, ask.value);
    panel.part(".every-options").hidden = !underEvery;
    choices.games = question().games.split(" ");
    picker.show();
    entered.set(ask.value, position());
  }

  function save() {
    const [first, second] = readings.map((field) => field.value);
    const scope = { every: underEvery && "yes", faithful: underEvery && faithful.checked && "yes" };
    remember({ ask: ask.value, ...options.written, cards: groups(), first, second, ...scope }, form);
  }

  function answer() {
    return underEvery ? countReadings() : compare();
  }

  async function compare() {
    const sides = readings.map((field, side) => ({ reading: field.value, set: [...choices.pending[side]] }));
    const reply = await panel.ask({ panel: "compare", position: position(), sides });
    if (!reply) return;
    reply.readings.forEach((reading, side) => {
      if (reading && sides[side].set.length) readings[side].value = reading.text;
    });
    if (sides.some(({ set }) => set.length)) save();
    choices.show(reply);
    picker.show(reply.cards);
    panel.show(reply);
  }

  async function countReadings() {
    const request = { position: position(), reading: readings[0].value, faithful: faithful.checked };
    const reply = await panel.ask({ panel: "every", ...request });
    if (!reply) return;
    picker.show(reply.cards);
    panel.show(reply);
  }

  /** Typing does not start the download; once Python is here, every change is answered as it is made. */
  function changed({ start = false, typed = false, every = underEvery }) {
    underEvery = every;
    if (every) details.open = false;
    layOut();
    panel.outdate({ gently: panel.started });
    clearTimeout(pause);
    if (typed) {
      pause = setTimeout(() => changed({}), TYPING_PAUSE_MS);
      return;
    }
    save();
    if (start || panel.started) answer();
  }

  function compareWith(reading) {
    readings[1].value = reading;
    changed({ start: true, every: false });
    panel.visit();
  }

  function showCase({ position: given, readings: [first, second] }) {
    ask.value = given.ask;
    fill(given);
    readings[0].value = first;
    compareWith(second);
  }

  function restore(query) {
    choose(ask);
    fill({ ...(query.has("cards") ? { groups: query.getAll("cards") } : sample()), ...options.in(query) });
    readings[0].value = query.get("first") ?? "edition";
    readings[1].value = query.get("second") ?? "edition";
    underEvery = query.has("every");
    faithful.checked = query.has("faithful");
    panel.outdate();
    if (leadsTo(form) && !navigator.connection?.saveData) answer();
    else panel.show({ summary: form.dataset.waiting });
  }

  form.addEventListener("input", ({ target, isComposing }) => {
    if (target.name === "every") return;
    if (target === ask) fill(entered.get(ask.value) ?? sample());
    if (isComposing) panel.outdate({ gently: true });
    else changed({ start: target.type === "radio", typed: target.type === "text" });
  });
  form.addEventListener("compositionend", () => changed({ typed: true }));
  // Enter in a field repeats the question on screen, whichever button asked it.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input:not([type=file])")) return;
    event.preventDefault();
    changed({ start: true });
  });
  panel.onSubmit(() => changed({ start: true, every: false }));
  panel.onClick({
    ".under-every": () => changed({ start: true, every: true }),
    ".observe": () => others.fit.add(position()),
    "[data-reading]": (button) => compareWith(button.dataset.reading),
    ".clear": () => {
      fill({ groups: [] });
      changed({});
    },
  });
  details.querySelector("summary").addEventListener("click", () => details.open || changed({ start: true, every: false }));

  const query = recall();
  if (["ask", "cards", "first", "second"].some((name) => query.has(name))) restore(query);
  layOut();
  return { compareWith, showCase };
}
