// A drawing as SVG elements, with the classes of picture.css.
"use strict";
/* global BAND_HEIGHT, PADDING, bandAt, drawingForWindow, part, svgElement, textWidth */
/* exported fittedPicture, fittingScale, pictureFile, sampleArrow */

const MARGIN = 10;
const BASELINE = 16;
const HEAD_LENGTH = 9;
const SAMPLE_LENGTH = 34;
const USUAL_FONT_SIZE = 15; // of the page, when the picture is at its natural size
const REDUCTION = 0.84; // any smaller is hard to read

/**
 * @param {string} style
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
function drawWords(style, x, y, text) {
  return text && svgElement("text", { class: style, x, y: y + BASELINE }, text);
}

/**
 * @param {Band} band
 * @param {Column} column
 * @param {number} y
 */
function drawBand(band, { x, width, addressWidth, valueWidth }, y) {
  const labelX = x + (band.count ? addressWidth : 0) + PADDING;
  const valueX = x + width - (band.count ? valueWidth : 0);
  const group = svgElement("g", { class: band.kind });

  group.append(svgElement("rect", { class: "band", x, y, width, height: BAND_HEIGHT }));
  if (band.count) {
    group.append(
      svgElement("rect", { class: "box", x: valueX, y, width: valueWidth, height: BAND_HEIGHT }),
      drawWords("address", labelX - PADDING, y, String(band.address)),
    );
  }
  group.append(
    drawWords("label", labelX, y, band.label),
    drawWords("note", valueX - PADDING - textWidth(band.mark), y, band.note),
    drawWords("mark", valueX - PADDING, y, band.mark),
    drawWords("value", valueX + Math.floor(valueWidth / 2), y, band.value),
  );
  if (band.opensBlock) group.append(svgElement("path", { class: "rule", d: `M${x} ${y}h${width}` }));
  return group;
}

/**
 * The line is drawn from its head, so that dashes coincide where arrows merge.
 * @param {string} kind
 * @param {Point[]} route
 */
function drawArrow(kind, route) {
  const [end, ...rest] = [...route].reverse();
  const back = rest[0].x > end.x ? HEAD_LENGTH : -HEAD_LENGTH;
  const wire = `M${end.x + back} ${end.y}${rest.map(({ x, y }) => `L${x} ${y}`).join("")}`;

  return svgElement(
    "g",
    { class: `arrow ${kind}` },
    svgElement("path", { class: "wire", d: wire }),
    svgElement("path", { class: "tip", d: `M${end.x} ${end.y}l${back} -4v8z` }),
    svgElement("circle", { class: "tip", cx: route[0].x, cy: route[0].y, r: 3 }),
  );
}

/** @param {string} kind */
function sampleArrow(kind) {
  const route = [PADDING, PADDING + SAMPLE_LENGTH].map((x) => ({ x, y: BAND_HEIGHT / 2 }));
  return svgElement("svg", { viewBox: `0 0 ${route[1].x} ${BAND_HEIGHT}` }, drawArrow(kind, route));
}

/**
 * While the pointer is over a cell that holds an address, its arrow stands out and so does the cell it reaches.
 * @param {Map<Band, Element>} groups
 * @param {Map<Band, Element>} arrows by the band that each starts from
 */
function followPointers(groups, arrows) {
  const bands = [...groups.keys()];

  for (const [band, group] of groups) {
    /** @param {boolean} isOver */
    const emphasise = (isOver) => {
      const target = bandAt(bands, Number(band.value));
      for (const [from, arrow] of arrows) arrow.classList.toggle("dimmed", isOver && from !== band);
      if (target) groups.get(target)?.classList.toggle("pointed", isOver);
    };
    if (!arrows.has(band)) continue;
    group.addEventListener("pointerenter", () => emphasise(true));
    group.addEventListener("pointerleave", () => emphasise(false));
  }
}

/**
 * Tells page.css how far a heading may slide down its column, to stay in view with the cells of its record.
 * @param {Element} heading
 * @param {number} y
 * @param {Band[]} below
 */
function letSlide(heading, y, below) {
  const end = below.findIndex((band) => !band.count);
  heading.setAttribute("style", `--top: ${MARGIN + y}px; --travel: ${(end < 0 ? below.length : end) * BAND_HEIGHT}px`);
}

/**
 * @param {Drawing} drawing
 * @param {Set<Band>} changed
 * @param {number} scale
 */
function drawPicture(drawing, changed, scale) {
  const [width, height] = [drawing.width + 2 * MARGIN, drawing.height + 2 * MARGIN];
  /** @type {Map<Band, Element>} */
  const groups = new Map();
  const arrows = new Map(drawing.arrows.map(({ from, route }) => [from, drawArrow(from.arrow, route)]));

  for (const column of drawing.columns) {
    column.bands.forEach((band, row) => {
      const y = drawing.top + row * BAND_HEIGHT;
      const group = drawBand(band, column, y);
      groups.set(band, group);
      if (group.classList.contains("heading")) letSlide(group, y, column.bands.slice(row + 1));
    });
  }
  for (const band of changed) groups.get(band)?.classList.add("changed");
  followPointers(groups, arrows);

  const body = svgElement("g", { transform: `translate(${MARGIN} ${MARGIN})` }, ...groups.values());
  body.append(...body.querySelectorAll(".heading"), ...arrows.values()); // headings slide over cells
  return svgElement(
    "svg",
    { class: "picture", width: width * scale, height: height * scale, viewBox: `0 0 ${width} ${height}` },
    svgElement("rect", { class: "paper", width, height }),
    body,
  );
}

/**
 * @param {HTMLElement} box
 * @param {number} scale
 */
function roomIn(box, scale) {
  return [box.clientWidth, box.clientHeight].map((size) => size / scale - 2 * MARGIN);
}

/**
 * Full size if the bands fit the box that way, and otherwise a little smaller.
 * @param {Band[]} bands
 * @param {HTMLElement} box
 */
function fittingScale(bands, box) {
  const full = parseFloat(getComputedStyle(document.documentElement).fontSize) / USUAL_FONT_SIZE;
  const [width, height] = roomIn(box, full);
  const drawing = drawingForWindow(bands, width, height);

  return drawing.width <= width && drawing.height <= height ? full : full * REDUCTION;
}

/**
 * @param {Band[]} bands
 * @param {Set<Band>} changed
 * @param {HTMLElement} box
 * @param {number} scale
 */
function fittedPicture(bands, changed, box, scale) {
  const [width, height] = roomIn(box, scale);
  return drawPicture(drawingForWindow(bands, width, height), changed, scale);
}

/**
 * The picture as a file that stands alone.
 * @param {Element} picture
 */
function pictureFile(picture) {
  const copy = /** @type {Element} */ (picture.cloneNode(true));
  copy.prepend(svgElement("style", {}, part("[id='picture.css']").textContent ?? ""));
  const text = new XMLSerializer().serializeToString(copy);
  // XML has no way to write these two.
  return new Blob([text.replace(/[\ufffe\uffff]/g, "\ufffd")], { type: "image/svg+xml" });
}
