// Shows a citation over the page that the reader is on, and copies or saves it.
// Without this script, or from file://, a Cite control is a link to the same citation.
(() => {
  "use strict";

  const NOTICE_MS = 2000;
  let clearing;

  function isOutside(element, { clientX: x, clientY: y }) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  }

  async function showCitations(link) {
    const response = await fetch(link.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const citations = page.querySelector(".citations");
    for (const inner of citations.querySelectorAll("a[href]")) {
      inner.href = new URL(inner.getAttribute("href"), link.href).href;
    }
    // A passage is quoted in the layer that the reader has chosen.
    const layer = document.querySelector("[name=layer][value=copy]:checked") ? "copy" : "edited";
    if (citations.querySelector("[data-layer=copy]")) citations.querySelector(`.quoting:not([data-layer=${layer}])`).remove();
    const heading = document.createElement("h2");
    const title = citations.querySelector("h1");
    heading.append(...title.childNodes);
    title.replaceWith(heading);

    const close = document.createElement("button");
    close.type = "button";
    close.className = "citations-close";
    close.textContent = citations.dataset.close;
    const dialog = document.createElement("dialog");
    dialog.className = "citations-dialog";
    dialog.setAttribute("aria-label", heading.textContent);
    dialog.append(close, citations);
    // A drag between the dialog and its backdrop is a click too, so both its ends must be outside.
    let pressedOutside = false;
    dialog.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(dialog, event)));
    dialog.addEventListener("click", (event) => {
      const onBackdrop = event.target === dialog && pressedOutside && isOutside(dialog, event);
      if (onBackdrop || event.target === close || event.target.closest("a")) dialog.close();
    });
    dialog.addEventListener("close", () => dialog.remove());
    document.querySelector(".citations-dialog")?.remove();
    document.body.append(dialog);
    dialog.showModal();
  }

  async function copy(row) {
    const citation = row.querySelector("dd");
    const { copied, selected } = row.closest(".citations").dataset;
    const status = row.querySelector("[role=status]");
    // Where they are pasted, the links of a quotation would lead nowhere.
    const html = citation.cloneNode(true);
    for (const link of html.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    // A word processor keeps only the styles that stand in the HTML itself.
    for (const quoted of html.querySelectorAll("blockquote p")) quoted.style.margin = "6pt 36pt";
    for (const block of html.querySelectorAll("blockquote")) block.style.margin = "0";
    clearTimeout(clearing);
    for (const each of row.parentElement.querySelectorAll("[role=status]")) each.textContent = "";
    const paragraphs = [...citation.querySelectorAll("p")];
    const text = (paragraphs.length ? paragraphs : [citation]).map((part) => part.textContent).join("\n\n");
    try {
      // The HTML keeps the title's italics in a word processor.
      const item = new ClipboardItem({
        "text/plain": new Blob([text], { type: "text/plain" }),
        "text/html": new Blob([`<meta charset="utf-8">${html.innerHTML}`], { type: "text/html" }),
      });
      await navigator.clipboard.write([item]);
      status.textContent = copied;
      clearing = setTimeout(() => (status.textContent = ""), NOTICE_MS);
    } catch {
      getSelection().selectAllChildren(citation);
      status.textContent = selected;
    }
  }

  function save(row, { citeSave, type }) {
    const link = document.createElement("a");
    link.href = `data:${type};charset=utf-8,${encodeURIComponent(`${row.querySelector("dd").textContent}\n`)}`;
    link.download = citeSave;
    link.click();
  }

  function followRetiredId() {
    const notice = document.getElementById(location.hash.slice(1));
    if (notice?.matches(".retired")) location.replace(notice.querySelector("a").href);
  }

  // Without this, the page still says what a version that it does not list must be.
  const unlisted = document.querySelector(".unlisted-version");
  const explanation = unlisted?.textContent;
  function mindUnknownVersion() {
    if (!unlisted) return;
    const id = location.hash.slice(1).replace(/%2B/i, "+");
    unlisted.hidden = Boolean(document.getElementById(id)) || !/^v\d[\w.+]*$/.test(id);
    unlisted.textContent = `${unlisted.dataset.unknown.replace("{}", id.slice(1))} ${explanation}`;
    unlisted.setAttribute("role", "alert");
  }

  document.addEventListener("click", (event) => {
    const control = event.target.closest("a.cite, [data-cite-copy], [data-cite-save]");
    if (!control) return;
    const row = control.closest(".citations dl > div");
    const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (control.dataset.citeSave) {
      save(row, control.dataset);
    } else if (row) {
      copy(row);
    } else if (!inNewTab && location.protocol !== "file:") {
      event.preventDefault();
      showCitations(control).catch(() => location.assign(control.href));
    }
  });
  addEventListener("hashchange", followRetiredId);
  followRetiredId();
  addEventListener("hashchange", mindUnknownVersion);
  mindUnknownVersion();
})();
