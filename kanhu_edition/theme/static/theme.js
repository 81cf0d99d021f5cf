// What every page does: keep the language switch in reach, mind what is folded, and copy examples.
(() => {
  "use strict";

  const NOTICE_MS = 2000;

  // The switch follows the reader down the page, or there would be no place left to keep.
  // A chapter's bar leaves it a corner, and so does a wide margin. With neither, it comes down
  // as a strip while the reader scrolls back.
  const languages = document.querySelector(".languages");
  const bar = document.querySelector(".switches");
  const roomy = matchMedia("(min-width: 72rem)");
  let lastScroll = scrollY;
  function follow() {
    const { width, bottom } = languages.getBoundingClientRect();
    const hasMargin = roomy.matches && document.body.matches(".railed");
    const hasCorner = bar ? bar.getBoundingClientRect().top < 1 : hasMargin;
    const afloat = bottom < 0 && (hasCorner || (!bar && scrollY < lastScroll));
    languages.style.minWidth = afloat ? `${width}px` : "";
    languages.classList.toggle("afloat", afloat);
    languages.classList.toggle("strip", afloat && !hasCorner);
    lastScroll = scrollY;
  }
  for (const type of languages ? ["scroll", "resize"] : []) addEventListener(type, follow, { passive: true });

  // Back finds open what the reader left open. Browsers restore the scroll, but not this.
  const folds = [...document.querySelectorAll("main details:not(.switches)")];
  const openFolds = () => folds.map(({ open }) => Number(open)).join("");
  if (history.state?.folds?.length === folds.length) {
    folds.forEach((fold, n) => (fold.open = history.state.folds[n] === "1"));
  }
  let saved = openFolds();
  function saveFolds() {
    saved = openFolds();
    history.replaceState({ ...history.state, folds: saved }, "");
  }
  // A hundred may toggle at once, and browsers limit how often the history may change.
  for (const fold of folds) fold.addEventListener("toggle", () => saved === openFolds() || saveFolds());
  addEventListener("hashchange", saveFolds);

  // Paper cannot be unfolded. print.css does the same in the browsers that let it.
  addEventListener("beforeprint", () => {
    const closed = document.querySelectorAll("main details:not([open])");
    for (const fold of closed) fold.open = true;
    addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
  });

  async function copyExample(button) {
    const example = button.closest(".example, .shell");
    button.dataset.label ??= button.textContent;
    try {
      await navigator.clipboard.writeText(button.dataset.code);
      button.textContent = button.dataset.done;
    } catch {
      getSelection().selectAllChildren(example.querySelector("pre"));
      button.textContent = button.dataset.refused;
    }
    setTimeout(() => (button.textContent = button.dataset.label), NOTICE_MS);
  }

  for (const button of document.querySelectorAll(".copy-example")) {
    button.addEventListener("click", () => copyExample(button));
  }
})();
