// A chapter: open a note beside its words, light up its lemma, and remember the switches.
(() => {
  "use strict";

  const chapter = document.querySelector(".chapter");
  const switches = chapter.querySelector(".switches");
  const GAP = 14;
  let open = null;

  const entryOf = (mark) => document.getElementById(mark.hash.slice(1));

  function light(id) {
    for (const span of chapter.querySelectorAll(".lit")) span.classList.remove("lit");
    if (!id) return;
    for (const span of chapter.querySelectorAll(`[data-notes~="${CSS.escape(id)}"]`)) {
      span.classList.add("lit");
    }
  }

  function close() {
    if (!open) return;
    const { gloss, mark } = open;
    open = null;
    if (gloss.contains(document.activeElement)) mark.focus({ preventScroll: true });
    gloss.remove();
    light(null);
  }

  function glossFor(mark) {
    const entry = entryOf(mark).cloneNode(true);
    entry.removeAttribute("id");
    entry.querySelector(".sign").removeAttribute("href");
    entry.querySelector(".sign").removeAttribute("aria-label");
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = "×";
    button.setAttribute("aria-label", chapter.dataset.close);
    button.addEventListener("click", close);
    const gloss = document.createElement("div");
    gloss.className = "gloss";
    gloss.tabIndex = -1;
    gloss.setAttribute("role", "dialog");
    gloss.setAttribute("aria-label", mark.getAttribute("aria-label"));
    gloss.append(entry, button);
    return gloss;
  }

  function show(mark) {
    const gloss = glossFor(mark);
    // Next to the text in the document too, so that Tab leads on from the note to the passage.
    mark.closest(".original").after(gloss);
    const [frame, sign] = [chapter, mark].map((element) => element.getBoundingClientRect());
    const { offsetWidth: width, offsetHeight: height } = gloss;
    const left = Math.min(sign.left - frame.left - width / 3, frame.width - width);
    const above = sign.bottom + GAP + height > innerHeight && sign.top > height + switches.offsetHeight + GAP;
    gloss.style.left = `${Math.max(0, left)}px`;
    gloss.style.top = `${(above ? sign.top - height : sign.bottom + GAP) - frame.top}px`;
    open = { gloss, mark };
    gloss.focus();
    light(entryOf(mark).id);
  }

  // Selecting a note's words may end outside it, which counts as a click out there.
  let pressedInGloss = false;
  document.addEventListener("pointerdown", ({ target }) => (pressedInGloss = Boolean(target.closest(".gloss"))));

  document.addEventListener("click", (event) => {
    const inGloss = event.target.closest(".gloss") || (event.detail > 0 && pressedInGloss);
    if (inGloss || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const mark = event.target.closest("a.mark");
    const wasOpen = open?.mark === mark;
    close();
    if (!mark) return;
    event.preventDefault();
    if (!wasOpen) show(mark);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  addEventListener("hashchange", close);
  document.addEventListener("focusin", ({ target }) => {
    // A citation that the note opened gives the focus back to it.
    if (target !== open?.mark && !target.closest(".gloss, dialog")) close();
  });

  for (const type of ["pointerover", "focusin"]) {
    chapter.addEventListener(type, ({ target }) => {
      const mark = target.closest("a.mark") ?? open?.mark;
      light(mark ? entryOf(mark).id : target.closest(".entry")?.id);
    });
  }

  // Copying loses the marks. So words from a swapped reading carry its notice, wherever the
  // selection began or ended, and emended words carry the copy-text's.
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    const isCopied = (part) => part?.checkVisibility() && selection.containsNode(part, true);
    const swap = chapter.querySelector(".swap:target");
    const emended = [...chapter.querySelectorAll(".edited .emended, .cells .mended ruby, .swapped")].filter(isCopied);
    const words = selection.toString();
    const notices = new Set([isCopied(swap) && swap.dataset.notice, ...emended.map((part) => part.closest(".passage").dataset.emended)]);
    const lacking = [...notices].filter((notice) => notice && !words.includes(notice));
    if (!lacking.length || document.querySelector("dialog[open]")) return;
    event.clipboardData.setData("text/plain", [words, ...lacking.map((notice) => `[${notice}]`)].join("\n"));
    event.preventDefault();
  });

  // Each language has its own translation by default, so that choice is kept by language.
  const key = (name) => `kanhu.${name === "translation" ? document.documentElement.lang : "all"}.${name}`;

  // A browser may refuse storage; the switches then last for this page only.
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      return;
    }
  }

  /** The passage at the top of the window, and how far below the switches it begins. */
  function reading() {
    const edge = switches.getBoundingClientRect().bottom;
    const passage = [...chapter.querySelectorAll(".passage")].find(
      (each) => each.getBoundingClientRect().bottom > edge + 3 * GAP,
    );
    return { passage, below: passage?.getBoundingClientRect().top - edge };
  }

  /** What is above has changed its height; stay with the passage being read. */
  function stayWith({ passage, below }) {
    const { top, bottom } = switches.getBoundingClientRect();
    if (passage && Math.abs(top) < 1) scrollBy(0, passage.getBoundingClientRect().top - bottom - below);
  }

  // By the time of the change or the toggle, the page has already been laid out afresh.
  let before = {};
  for (const type of ["pointerdown", "keydown"]) {
    switches.addEventListener(type, () => (before = reading()));
  }
  switches.addEventListener("toggle", () => stayWith(before));
  switches.addEventListener("change", ({ target }) => {
    withStorage((storage) => storage.setItem(key(target.name), target.value));
    stayWith({ ...before, below: Math.max(before.below, 0) });
  });

  // The switches stay in sight, but Tab would have to pass every link above the reader to get there.
  // So each passage has a way to them and on to the languages, and Escape or the last Tab leads back.
  let way = null;
  const stops = () => [...switches.querySelectorAll("input:checked"), ...document.querySelectorAll(".languages a")];
  function reach(from) {
    way = { from, wasOpen: switches.open };
    before = reading();
    switches.open = true;
    stops()[0].focus({ preventScroll: true });
  }
  function goBack() {
    before = reading();
    switches.open = way.wasOpen;
    // The new view may have hidden the link from which the reader came.
    const from = way.from.offsetParent ? way.from : way.from.closest(".passage")?.querySelector(".reach");
    from?.focus({ preventScroll: true });
    way = null;
  }
  for (const margin of chapter.querySelectorAll(".passage > .margin")) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "reach no-print" });
    button.setAttribute("aria-label", switches.dataset.reach);
    button.setAttribute("aria-keyshortcuts", "Alt+V");
    button.addEventListener("click", () => reach(button));
    margin.append(button);
  }
  document.addEventListener("pointerdown", () => (way = null));
  document.addEventListener("keydown", (event) => {
    const at = stops().indexOf(event.target);
    if (event.altKey && !event.ctrlKey && event.code === "KeyV" && at < 0 && !event.target.closest("input, dialog")) {
      reach(event.target.closest(".passage") ? event.target : (reading().passage?.querySelector(".reach") ?? event.target));
    } else if (way && at >= 0 && ["Tab", "Escape"].includes(event.key)) {
      const next = event.key === "Tab" && stops()[at + (event.shiftKey ? -1 : 1)];
      if (next) next.focus({ preventScroll: true });
      else goBack();
    } else {
      return;
    }
    event.preventDefault();
  });

  // A small window has no room to keep the switches spread out. chapter.css has the same limits.
  const small = matchMedia("(max-width: 53.99rem), (max-height: 30rem)");
  function fold() {
    before = {};
    switches.open = !small.matches;
  }
  small.addEventListener("change", fold);
  fold();

  withStorage((storage) => {
    for (const input of switches.querySelectorAll("input")) {
      if (storage.getItem(key(input.name)) === input.value) input.checked = true;
    }
  });
})();
