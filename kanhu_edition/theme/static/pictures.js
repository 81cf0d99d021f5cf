// Saves the cards beside a button as a PNG, of the size and resolution that `kanhu draw` gives.
// A page on disk cannot read its fonts into an image, so the words are painted apart from the shapes.
(() => {
  "use strict";

  const [WIDTH, HEIGHT] = [44, 148];
  /** Pixels to a unit of the drawing, which has 96 to the inch. */
  const ZOOM = 600 / 96;
  /** The PNG chunk that records 600 dpi, with its checksum. It follows the header. */
  const RESOLUTION = Uint8Array.from("000000097048597300005c4600005c460114944341".match(/../g), (hex) => parseInt(hex, 16));
  const HEADER_BYTES = 33;
  const [MOST_ACROSS, NOTICE_SIZE, CAPTION_INK] = [15, 12, "#5c5549"];

  /** Each line of the captions, with its font and its place. */
  function captions(cards) {
    const [found, range] = [[], new Range()];
    const walker = document.createTreeWalker(cards, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node.parentElement.closest("svg, button")) continue;
      const { fontSize, fontFamily } = getComputedStyle(node.parentElement);
      let line;
      for (const { 0: sign, index } of node.data.matchAll(/./gu)) {
        range.setStart(node, index);
        range.setEnd(node, index + sign.length);
        const { left, top, right, bottom, width } = range.getBoundingClientRect();
        if (!width) continue;
        if (line?.top !== top) found.push((line = { words: "", left, top, bottom, font: `${fontSize} ${fontFamily}` }));
        Object.assign(line, { words: line.words + sign, right });
      }
    }
    return found;
  }

  /** The cards and their captions as a wide window sets them, whatever the width of this one. */
  function layOut(shown) {
    const copy = shown.cloneNode(true);
    for (const part of copy.querySelectorAll(".schematic, button:not(:has(.leaf)), input")) part.remove();
    shown.after(copy);
    copy.style.cssText = "position: fixed; --leaf: 44px; max-width: none; box-sizing: content-box";
    copy.style.width = `${MOST_ACROSS * WIDTH}px`;
    const leaves = [...copy.querySelectorAll("svg.leaf")]
      .map((leaf) => ({ ...leaf.getBoundingClientRect().toJSON(), id: leaf.querySelector("use")?.getAttribute("href"), leaf }))
      .filter(({ width }) => width);
    const lines = captions(copy);
    copy.remove();
    return { leaves, lines };
  }

  async function paintLeaf(pen, { id, leaf, left, top, width }, family) {
    const shapes = (id ? document.querySelector(id) : leaf).querySelector("g").cloneNode(true);
    const lettering = [...shapes.querySelectorAll("text")];
    const ink = lettering[0]?.parentElement.getAttribute("fill");
    for (const text of lettering) text.remove();
    const image = new Image();
    const size = `width="${WIDTH * ZOOM}" height="${HEIGHT * ZOOM}" viewBox="0 0 ${WIDTH} ${HEIGHT}"`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${shapes.outerHTML}</svg>`;
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    pen.save();
    pen.transform(width / WIDTH, 0, 0, width / WIDTH, left, top);
    pen.drawImage(image, 0, 0, WIDTH, HEIGHT);
    for (const text of lettering) {
      Object.assign(pen, { font: `${text.getAttribute("font-size")}px ${family}`, fillStyle: ink, textAlign: "center" });
      pen.fillText(text.textContent, text.getAttribute("x"), text.getAttribute("y"));
    }
    pen.restore();
  }

  async function save(shown) {
    const { leaves, lines } = layOut(shown);
    const { schematic } = document.querySelector(".leaf-sprite").dataset;
    const { fontFamily } = getComputedStyle(shown.querySelector("svg.leaf"));
    const notice = `${NOTICE_SIZE}px ${fontFamily}`;
    await document.fonts.load(notice, schematic);
    const edge = (most, side) => most(...[...leaves, ...lines].map((each) => each[side]));
    const [left, top, bottom] = [edge(Math.min, "left"), edge(Math.min, "top"), edge(Math.max, "bottom")];
    const canvas = document.createElement("canvas");
    canvas.width = Math.max(edge(Math.max, "right") - left + 2, 2 * WIDTH) * ZOOM;
    canvas.height = (bottom - top + 1.75 * NOTICE_SIZE) * ZOOM;
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(ZOOM, 0, 0, ZOOM, -left * ZOOM, -top * ZOOM);
    pen.textRendering = "geometricPrecision";
    for (const leaf of leaves) await paintLeaf(pen, leaf, fontFamily);
    Object.assign(pen, { fillStyle: CAPTION_INK, font: notice });
    pen.fillText(schematic, left, bottom + 1.3 * NOTICE_SIZE);
    for (const line of lines) {
      pen.font = line.font;
      pen.fillText(line.words, line.left, line.top + pen.measureText("").fontBoundingBoxAscent, line.right - line.left + 1);
    }
    const png = await new Promise((done) => canvas.toBlob(done));
    const file = new Blob([png.slice(0, HEADER_BYTES), RESOLUTION, png.slice(HEADER_BYTES)], { type: png.type });
    const codes = leaves.map(({ id = "#leaf-back" }) => id.replace("#leaf-", "")).filter((code) => code !== "back");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${["kanhu", ...codes.slice(0, 6)].join("-")}.png`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  document.addEventListener("click", ({ target }) => target.matches(".save-picture") && save(target.closest("div")));
})();
