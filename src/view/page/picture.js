// A drawing as SVG elements, with the classes of picture.css.
"use strict";
/* global ROW_HEIGHT, PADDING, addressText, drawingForWindow, isOneValue, rowAt, svgElement, targetOf, textWidth */
/* exported fittedPicture, pictureFile, pictureFit, sampleArrow */

/** @typedef {{scale: number, hasNotes: boolean, joinsHalves: boolean}} PictureFit */

const MARGIN = 10;
const BASELINE = 16;
const HEAD_LENGTH = 9;
const SAMPLE_LENGTH = 34;
const USUAL_FONT_SIZE = 15; // of the page, when the picture is at its natural size
const REDUCTION = 0.84; // of a picture that would need scrolling
const LEAST_WITH_NOTES = 0.7; // a picture that must be smaller than this leaves out its notes
const SAVED_PROPERTIES = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];
const SAVED_TEXT_PROPERTIES = ["fill", "font-family", "font-size", "font-style", "font-weight", "text-anchor"];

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
 * @param {Row} row
 * @param {Column} column
 * @param {number} y
 * @param {boolean} growsUp
 */
function drawRow(row, { x, width, addressWidth, valueWidth }, y, growsUp) {
  const labelX = x + (row.count ? addressWidth : 0) + PADDING;
  const valueX = x + width - (row.count ? valueWidth : 0);
  const group = svgElement("g", { class: row.kind });

  group.append(svgElement("rect", { class: "band", x, y, width, height: ROW_HEIGHT }));
  if (row.count) {
    group.append(
      svgElement("rect", { class: "box", x: valueX, y, width: valueWidth, height: ROW_HEIGHT }),
      drawWords("address", labelX - PADDING, y, addressText(row.address, row.count)),
    );
  }
  group.append(
    drawWords("label", labelX, y, row.label),
    drawWords("note", valueX - PADDING - textWidth(row.mark), y, row.note),
    drawWords("mark", valueX - PADDING, y, row.mark),
    drawWords("value", valueX + Math.floor(valueWidth / 2), y, row.value),
  );
  if (row.opensBlock) group.append(svgElement("path", { class: "rule", d: `M${x} ${y + (growsUp && !row.place ? ROW_HEIGHT : 0)}h${width}` }));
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
  const route = [PADDING, PADDING + SAMPLE_LENGTH].map((x) => ({ x, y: ROW_HEIGHT / 2 }));
  return svgElement("svg", { viewBox: `0 0 ${route[1].x} ${ROW_HEIGHT}` }, drawArrow(kind, route));
}

/**
 * While the pointer is over a cell that holds an address, its arrow stands out and so does the cell it reaches.
 * @param {Map<Row, Element>} groups
 * @param {Map<Row, Element>} arrows by the row that each starts from
 */
function followPointers(groups, arrows) {
  const rows = [...groups.keys()].sort((a, b) => a.address - b.address);

  for (const [row, group] of groups) {
    /** @param {boolean} isOver */
    const emphasise = (isOver) => {
      const target = rowAt(rows, targetOf(row));
      for (const [from, arrow] of arrows) arrow.classList.toggle("dimmed", isOver && from !== row);
      if (target) groups.get(target)?.classList.toggle("pointed", isOver);
    };
    if (!arrows.has(row)) continue;
    group.addEventListener("pointerenter", () => emphasise(true));
    group.addEventListener("pointerleave", () => emphasise(false));
  }
}

/**
 * Tells stepper.css how far a heading may slide down its column, to stay in view with the cells of its record.
 * @param {Element} heading
 * @param {number} y
 * @param {Row[]} below
 */
function letSlide(heading, y, below) {
  const end = below.findIndex((row) => !row.count);
  heading.setAttribute("style", `--top: ${MARGIN + y}px; --travel: ${(end < 0 ? below.length : end) * ROW_HEIGHT}px`);
}

/**
 * @param {Drawing} drawing
 * @param {number} scale
 * @param {boolean} growsUp
 */
function drawPicture(drawing, scale, growsUp) {
  const [width, height] = [drawing.width + 2 * MARGIN, drawing.height + 2 * MARGIN];
  /** @type {Map<Row, SVGElement>} */
  const groups = new Map();
  const arrows = new Map(drawing.arrows.map(({ from, route }) => [from, drawArrow(from.arrow, route)]));

  for (const column of drawing.columns) {
    column.rows.forEach((row, index) => {
      const y = drawing.top + column.lines[index] * ROW_HEIGHT;
      const group = drawRow(row, column, y, growsUp);
      groups.set(row, group);
      if (group.classList.contains("heading")) letSlide(group, y, column.rows.slice(index + 1));
    });
  }
  followPointers(groups, arrows);

  const body = svgElement("g", { transform: `translate(${MARGIN} ${MARGIN})` }, ...groups.values());
  body.append(...body.querySelectorAll(".heading"), ...arrows.values()); // headings slide over cells
  const picture = svgElement(
    "svg",
    { class: "picture", width: width * scale, height: height * scale, viewBox: `0 0 ${width} ${height}` },
    svgElement("rect", { class: "paper", width, height }),
    body,
  );
  return { picture, groups, scale };
}

/**
 * @param {HTMLElement} box
 * @param {number} scale
 */
function roomIn(box, scale) {
  return [box.clientWidth, box.clientHeight].map((size) => size / scale - 2 * MARGIN);
}

/** @param {Row[]} rows */
function withoutNotes(rows) {
  return rows.map((row) => (isOneValue(row) ? { ...row, note: "" } : row));
}

/**
 * The largest scale at which a drawing is no wider than a box.
 * @param {Drawing} drawing
 * @param {HTMLElement} box
 */
function widestScale(drawing, box) {
  return Math.max(1, box.clientWidth - 1) / (drawing.width + 2 * MARGIN);
}

/**
 * How to draw the rows in a box: at full size if they fit, and otherwise smaller.
 * @param {Row[]} rows
 * @param {HTMLElement} box
 * @returns {PictureFit}
 */
function pictureFit(rows, box) {
  const full = parseFloat(getComputedStyle(box).fontSize) / USUAL_FONT_SIZE;
  const [width, height] = roomIn(box, full);
  const apart = drawingForWindow(rows, width, height);
  const joinsHalves = apart.width > width || apart.columns.length === 1;
  const drawing = joinsHalves ? drawingForWindow(rows, width, height, { joinsHalves }) : apart;

  if (drawing.width <= width && drawing.height <= height) return { scale: full, hasNotes: true, joinsHalves };
  const hasNotes = widestScale(drawing, box) >= full * LEAST_WITH_NOTES;
  const narrowest = hasNotes ? drawing : drawingForWindow(withoutNotes(rows), width, height, { joinsHalves });
  const scale = drawing.height <= height ? full : full * REDUCTION;
  return { scale: Math.min(scale, widestScale(narrowest, box)), hasNotes, joinsHalves };
}

/**
 * The picture is never wider than the box, so every value is in view. `groups` has the element of each row.
 * @param {Row[]} rows
 * @param {HTMLElement} box
 * @param {PictureFit} fit
 * @param {boolean} growsUp
 */
function fittedPicture(rows, box, { scale, hasNotes, joinsHalves }, growsUp) {
  const [width, height] = roomIn(box, scale);
  const drawn = hasNotes ? rows : withoutNotes(rows);
  const drawing = drawingForWindow(drawn, width, height, { joinsHalves, growsUp });
  const result = drawPicture(drawing, Math.min(scale, widestScale(drawing, box)), growsUp);

  return { ...result, groups: new Map(rows.map((row, i) => [row, /** @type {SVGElement} */ (result.groups.get(drawn[i]))])) };
}

/**
 * Slide programs ignore style sheets, so each element gets its look as attributes.
 * @param {SVGSVGElement} picture
 */
function writeStyleAsAttributes(picture) {
  document.body.append(picture); // outside the stepper, only the light colours of picture.css apply
  for (const element of picture.querySelectorAll("rect, path, circle, text")) {
    const style = getComputedStyle(element);
    for (const name of element.tagName === "text" ? SAVED_TEXT_PROPERTIES : SAVED_PROPERTIES) {
      element.setAttribute(name, style.getPropertyValue(name).replace(/(\d)px/g, "$1"));
    }
  }
  picture.remove();
}

/**
 * The picture as a file that stands alone, with a caption above it.
 * @param {SVGSVGElement} picture
 * @param {string} caption
 */
function pictureFile(picture, caption) {
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  const width = Math.max(picture.viewBox.baseVal.width, textWidth(caption) + 2 * MARGIN);
  const height = picture.viewBox.baseVal.height + ROW_HEIGHT;
  const body = /** @type {Element} */ (copy.lastElementChild);
  const file = /** @type {SVGSVGElement} */ (
    svgElement(
      "svg",
      { class: "picture", width, height, viewBox: `0 0 ${width} ${height}` },
      svgElement("rect", { class: "paper", width, height }),
      drawWords("caption", MARGIN, MARGIN / 2, caption),
      body,
    )
  );

  body.setAttribute("transform", `translate(${MARGIN} ${MARGIN + ROW_HEIGHT})`);
  for (const tooltip of file.querySelectorAll("title")) tooltip.remove();
  writeStyleAsAttributes(file);
  const text = new XMLSerializer().serializeToString(file);
  // XML cannot hold these two characters.
  return new Blob([text.replace(/[\ufffe\uffff]/g, "\ufffd")], { type: "image/svg+xml" });
}
