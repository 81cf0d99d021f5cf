// The reader's place: kept across widths and languages, and found again on arriving from a search.
// A link may add to its fragment, in the query:
//   mark      words to pick out there; it may be given more than once
//   span      a passage's anchor, a start and an end, as in douhu-7.1.4: those very characters; likewise
//   view      the value of a chapter's switch that shows them, or of a switch within the place
//   scrolled  how much of the place has gone off the top of the window, as a fraction
(() => {
  "use strict";

  const PLACES = "main section[id], main article[id], main .terms > [id], main .works > [id]";
  // A section may be pages long, and its paragraphs do not all grow alike in a narrower window.
  const BLOCKS = `${PLACES}, main section > :not(section, .chapter, .terms, .works)`;
  // What begins above this line, in pixels, is being read; the switches hide the very top.
  const READING_LINE = 120;
  // These stand between Pan's words, and are searched each by itself.
  const GLOSSES = ".cells :is(rt, i)";

  const main = document.querySelector("main");
  const named = () => document.getElementById(location.hash.slice(1));
  const isShown = (element) => element.getClientRects().length > 0;

  // Staying

  /** What is being read among these, and where it stands. Pixels would not outlast a new layout. */
  function beingRead(selector) {
    const topOf = (element) => element.getBoundingClientRect().top;
    const target = named();
    const isInView = target && isShown(target) && topOf(target) >= 0 && topOf(target) < innerHeight;
    const passed = (each) => scrollY > 0 && isShown(each) && topOf(each) < READING_LINE;
    const element = isInView ? target : [...document.querySelectorAll(selector)].findLast(passed);
    return element && { element, top: topOf(element), scrolled: -topOf(element) / (element.offsetHeight || 1) };
  }

  let reading = {};
  function settle() {
    reading = { place: beingRead(PLACES), block: beingRead(BLOCKS), width: innerWidth, y: scrollY };
  }

  // Tab drags the page up to the language switch, and that is not reading.
  let isDragged = false;
  addEventListener("focusin", ({ target }) => {
    isDragged = !target.closest("article, .terms, .works, section section");
    requestAnimationFrame(() => (isDragged = false));
  });
  addEventListener(
    "scroll",
    () => isDragged || innerWidth !== reading.width || scrollY === reading.y || settle(),
    { passive: true },
  );
  for (const type of ["pointerdown", "hashchange", "load"]) addEventListener(type, settle, true);
  // By now a chapter has made up for its new height, unless Tab had dragged it back to the top.
  addEventListener("change", ({ target }) => target.closest(".switches")?.getBoundingClientRect().top < 1 && settle());

  // Only the width counts: a phone changes the height whenever it hides its address bar.
  function stay() {
    if (innerWidth === reading.width) return;
    const { element, top, scrolled } = reading.block ?? {};
    if (element && isShown(element)) {
      const box = element.getBoundingClientRect();
      const clear = parseFloat(getComputedStyle(element).scrollMarginTop);
      const wanted = top < 0 ? -scrolled * box.height : Math.min(Math.max(top, clear), innerHeight / 3);
      scrollBy(0, box.top - wanted);
    }
    // The place is not taken afresh, or it would drift with every turn of the phone.
    Object.assign(reading, { width: innerWidth, y: scrollY });
  }
  // A frame's callbacks come after a chapter has folded or unfolded its switches.
  addEventListener("resize", () => requestAnimationFrame(stay));

  // Leaving

  /** The query and fragment that lead to what is being read. Anchors are the same in every language. */
  function wayBack() {
    // A fragment that names nothing is some page's state, and must go along as it is.
    if (location.hash && !named()) return location.search + location.hash;
    const { element, scrolled } = reading.place ?? {};
    const query = new URLSearchParams();
    // The layer that a search chose is not among the reader's stored choices.
    const layer = document.querySelector(".switches [name=layer]:checked")?.value;
    if (layer && layer === request?.view) query.set("view", layer);
    if (element && element === marked) for (const word of request.words) query.append("mark", word);
    for (const span of request?.spans ?? []) query.append("span", span);
    if (scrolled > 0) query.set("scrolled", scrolled.toFixed(4));
    const search = [location.search.slice(1), String(query)].filter(Boolean).join("&");
    return (search && `?${search}`) + (element ? `#${element.id}` : "");
  }

  function keepAcrossLanguages() {
    for (const link of document.querySelectorAll(".languages a")) {
      const page = link.getAttribute("href");
      const update = () => link.setAttribute("href", page + wayBack());
      for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, update);
      addEventListener("hashchange", update);
      update();
    }
  }

  // Arriving

  /** Take our part out of the address, which a reader may go on to cite. */
  function takeRequest() {
    const query = new URLSearchParams(location.search);
    const request = {
      words: query.getAll("mark"),
      spans: query.getAll("span"),
      view: query.get("view"),
      scrolled: Number(query.get("scrolled")),
    };
    const ours = ["mark", "span", "view", "scrolled"].filter((name) => query.has(name));
    if (!ours.length) return null;
    for (const name of ours) query.delete(name);
    const address = Object.assign(new URL(location), { search: query });
    history.replaceState({ request }, "", address);
    return request;
  }

  function showView(view) {
    const input = [...document.querySelectorAll(".switches input"), ...(named()?.querySelectorAll("input") ?? [])].find(
      ({ value }) => value === view,
    );
    if (!input) return;
    if (view === "words" || input.form?.elements[input.name].value !== "both") input.checked = true;
    // The reader's own choice outlasts ours.
    const forget = () => history.replaceState({ ...history.state, request: null }, "");
    (input.form ?? named()).addEventListener("change", forget, { once: true });
  }

  /** Punctuation and spaces are ignored, as in the search; a Latin word matches from its start. */
  function patternOf(words) {
    const spellings = words.map((word) => word.match(/[\p{L}\p{N}]/gu) ?? []).filter(({ length }) => length);
    const patterns = spellings
      .sort((a, b) => b.length - a.length)
      .map((letters) => (/[a-z\d]/i.test(letters[0]) ? "(?<![a-z\\d])" : "") + letters.join("[^\\p{L}\\p{N}]*"));
    return patterns.length ? new RegExp(patterns.join("|"), "giu") : null;
  }

  function textsIn(place) {
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    const apart = `svg, script, style, .tools, .switches, .resting, ${GLOSSES}`;
    return texts.filter((text) => [null, place].includes(text.parentElement.closest(apart)));
  }

  const extent = (first, last = first) => [first.index, last.index + last[0].length];

  function markWords(place, words) {
    const pattern = patternOf(words);
    return pattern ? mark(place, (text) => [...text.matchAll(pattern)].map((each) => extent(each))) : [];
  }

  function markSpan(span) {
    const [id, start, end] = span.split(".");
    const place = document.getElementById(id)?.querySelector(".classical.edited");
    if (!place) return [];
    return mark(place, (text) => {
      const graphs = [...text.matchAll(/[^†]/gu)].slice(start, end);
      return graphs.length ? [extent(graphs[0], graphs.at(-1))] : [];
    });
  }

  /** Mark what is found in the text, which may run through several elements, and give the marks in order. */
  function mark(place, find) {
    const texts = textsIn(place);
    const whole = texts.map(({ data }) => data).join("");
    const spans = find(whole);
    const marks = [];
    // Backwards, so that splitting a text leaves the offsets before it true.
    let end = whole.length;
    for (const text of texts.reverse()) {
      const start = end - text.length;
      for (const [from, to] of spans.filter(([from, to]) => from < end && to > start).reverse()) {
        const range = new Range();
        range.setStart(text, Math.max(from, start) - start);
        range.setEnd(text, Math.min(to, end) - start);
        if (!range.toString().trim()) continue;
        marks.unshift(Object.assign(document.createElement("mark"), { className: "found" }));
        range.surroundContents(marks[0]);
      }
      end = start;
    }
    return marks;
  }

  function bringIntoView(marks) {
    const shown = marks.filter(isShown);
    const first = shown.find((each) => !each.closest("details:not([open])")) ?? shown[0];
    if (!first) return;
    first.closest("details")?.setAttribute("open", "");
    const isLow = first.getBoundingClientRect().bottom > innerHeight * 0.8;
    first.scrollIntoView({ block: isLow ? "center" : "nearest", inline: "center" });
  }

  const fresh = takeRequest();
  // After Back or a reload the words are marked again, and the browser finds the place.
  const request = fresh ?? history.state?.request;
  const marked = request && (named() ?? main);
  let marks = [];

  // By now a chapter has set its switches as the reader left them.
  addEventListener("DOMContentLoaded", () => {
    settle();
    keepAcrossLanguages();
    if (!request) return;
    showView(request.view);
    // A claim's words may stand in several passages, and the link names the one to show.
    const spanned = (request.spans ?? []).flatMap(markSpan).filter((each) => marked.contains(each));
    marks = [...marked.querySelectorAll(GLOSSES), marked].flatMap((each) => markWords(each, request.words)).concat(spanned);
  });

  addEventListener("load", async () => {
    if (!fresh) return;
    const place = named();
    // Measuring asks for any font that the view needs, and the lines move when it comes.
    main.getBoundingClientRect();
    await document.fonts.ready;
    place?.scrollIntoView();
    if (place && fresh.scrolled > 0) {
      const { top, height } = place.getBoundingClientRect();
      scrollBy(0, top + fresh.scrolled * height);
    } else {
      bringIntoView(marks);
    }
  });
})();
