// One row of the reader's observations: a position, and what a source says of its result.

import { Options, serves } from "./options.js";

const BETWEEN_GROUPS = /[/／]/;

export class Observation {
  /** The parts of a file's result for which there is no field, and the question that they answer. */
  #rest;
  #options;

  constructor(template, { id, note = "", position, refused = false, typed = {}, rest = {} }) {
    this.element = template.content.firstElementChild.cloneNode(true);
    const { ask = this.field("ask").value, groups } = position;
    const values = { id, note, ask, groups: groups.join(" / ") };
    for (const [name, value] of Object.entries(values)) this.field(name).value = value;
    this.#options = new Options(this.element);
    this.#options.values = position;
    this.field("refused").checked = refused;
    for (const field of this.#parts()) field.value = typed[field.dataset.part] ?? "";
    this.#rest = { ask, parts: rest };
    this.element.querySelector(".rest code").textContent = JSON.stringify(rest);
    this.element.addEventListener("input", () => this.#layOut());
    this.#layOut();
  }

  field(name) {
    return this.element.querySelector(`[data-field=${name}]`);
  }

  /** The row as Python takes it, and as the constructor does. */
  toJSON() {
    const text = (name) => this.field(name).value.trim();
    return {
      id: text("id"),
      note: text("note"),
      position: { ask: text("ask"), groups: this.#groups(), ...this.#options.values },
      refused: this.field("refused").checked,
      typed: Object.fromEntries(this.#parts().map((field) => [field.dataset.part, field.value])),
      rest: this.#restInForce(),
    };
  }

  #groups() {
    const groups = this.field("groups").value.split(BETWEEN_GROUPS).map((group) => group.trim());
    return groups.slice(0, groups.findLastIndex(Boolean) + 1);
  }

  /** Only those at the table are offered. One already chosen stays, so that the row is refused, not changed. */
  #offerSeats() {
    const players = this.#groups().length || 2;
    for (const option of this.#parts().flatMap((field) => [...(field.options ?? [])])) {
      option.hidden = option.disabled = Number(option.value) >= players && !option.selected;
    }
  }

  #parts() {
    return [...this.element.querySelectorAll(`[data-ask="${this.field("ask").value}"] [data-part]`)];
  }

  #restInForce() {
    return this.#rest.ask === this.field("ask").value ? this.#rest.parts : {};
  }

  #layOut() {
    const isRefused = this.field("refused").checked;
    for (const part of this.element.querySelectorAll("[data-ask]")) {
      part.hidden = !serves(part, this.field("ask").value) || (isRefused && part.matches(".observed"));
    }
    this.element.querySelector(".rest").hidden = isRefused || !Object.keys(this.#restInForce()).length;
    this.#offerSeats();
    this.element.ariaLabel = this.field("id").value;
  }
}
