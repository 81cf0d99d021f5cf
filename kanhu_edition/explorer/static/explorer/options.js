// The fields for what a question takes besides its groups of cards: other cards, and switches.

const nameOf = (field) => field.dataset.field ?? field.name;
const isSwitch = (field) => field.type === "checkbox";

export class Options {
  #fields;

  constructor(element) {
    this.#fields = [...element.querySelectorAll("label[data-ask] input")];
  }

  get values() {
    return Object.fromEntries(this.#fields.map((field) => [nameOf(field), isSwitch(field) ? field.checked : field.value.trim()]));
  }

  set values(given) {
    for (const field of this.#fields) {
      if (isSwitch(field)) field.checked = given[nameOf(field)];
      else field.value = given[nameOf(field)] ?? "";
    }
  }

  /** The values as an address has them. */
  get written() {
    return Object.fromEntries(Object.entries(this.values).map(([name, value]) => [name, value === true ? "yes" : value]));
  }

  /** The values that an address gives. */
  in(query) {
    return Object.fromEntries(this.#fields.map((field) => [field.name, isSwitch(field) ? query.has(field.name) : query.get(field.name)]));
  }
}

/** Whether this part of a form belongs to the question. */
export const serves = (part, ask) => part.dataset.ask.split(" ").includes(ask);
