// The search page: its form, and a row for each hit that search.js finds.
addEventListener("DOMContentLoaded", () => {
  "use strict";

  const { kanhuIndex: index, kanhuSearch: search, kanhuMatched: matched } = window;
  const LONGEST_ECHO = 40;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function say(key, values = {}) {
    return index.wording[`search.${key}`].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  const marked = ({ before, match, after }) => [before, match && element("mark", {}, match), after];
  const isPassage = ({ kind }) => ["passage", "partial", "sound"].includes(kind);
  const isForeign = (hit) => !isPassage(hit) && hit.lang !== document.documentElement.lang;

  /** The switch of a chapter under which the match shows. */
  function viewOf(hit) {
    if (["sound", "gloss"].includes(hit.kind)) return "words";
    if (isPassage(hit)) return hit.inCopyText ? "copy" : "edited";
    if (hit.kind === "translation") return hit.lang === "en" ? "english" : "chinese";
    return null;
  }

  /** The page in the language that matched, with what place.js needs to show the words. */
  function addressOf(hit, words) {
    const view = viewOf(hit);
    // A chapter holds both translations. A site may have been built in one language only.
    const twin = !view && isForeign(hit) && document.querySelector(`.languages a[hreflang="${hit.lang}"]`);
    const address = new URL(hit.address, twin ? twin.href : location.href);
    for (const word of words) address.searchParams.append("mark", word);
    if (view) address.searchParams.set("view", view);
    return address.href;
  }

  function row(hit) {
    const { words, title, name } = matched(hit);
    const kind = say(`kind.${hit.inCopyText ? "copy" : hit.kind}`);
    const label = isForeign(hit) ? say(hit.lang === "en" ? "in-english" : "in-chinese", { kind }) : kind;
    const named = name ? [element("span", { lang: name.lang }, ...marked(name)), " · "] : [];
    return element(
      "li",
      { className: `hit-${hit.kind}` },
      element("a", { href: addressOf(hit, words) }, ...(title ? marked(title) : [hit.title])),
      element("span", { className: "label" }, label),
      element("p", { lang: hit.lang }, ...named, ...marked(hit)),
    );
  }

  function show(query) {
    const hits = search(query);
    const typed = [...query.trim()];
    const values = {
      query: typed.slice(0, LONGEST_ECHO).join("") + (typed.length > LONGEST_ECHO ? "…" : ""),
      count: hits.length,
      passages: hits.filter(isPassage).length,
    };
    const status = values.query && say(hits.length ? "found" : "none", values);
    document.getElementById("search-status").textContent = status;
    document.getElementById("search-results").replaceChildren(...hits.map(row));
  }

  const box = document.getElementById("search-form").elements.q;
  let pause;
  function follow(event) {
    // An input method is still choosing characters; its letters are not the query.
    if (event.isComposing) return;
    clearTimeout(pause);
    // Browsers limit how often the address may change, so wait for a pause in the typing.
    pause = setTimeout(() => {
      history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
      show(box.value);
    }, 150);
  }

  box.addEventListener("input", follow);
  box.addEventListener("compositionend", follow);
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!box.value) box.focus();
  show(box.value);
});
