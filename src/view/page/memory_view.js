// The memory in a pane: its picture, the key to its arrows, and its buttons.
"use strict";
/* global download, DISPLAY_ORIGIN, ROW_HEIGHT, OpenFolds, button, canOpen, fittedPicture, htmlElement, pictureFile, pictureFit, region, reveal, rowAt,
   sampleArrow, svgElement */
/* exported MemoryView */

/**
 * @typedef {object} MemoryViewHost
 * @property {(text: string) => void} hint shows a remark to the reader
 * @property {() => {name: string, caption: string}} describe the file that saves the present picture
 */

const UNFOLDED_DIFFERENCES = 16; // more differences than this only mark the fold that holds them

/**
 * The cells of the record whose code is running, from its last one back. Its heading stays in view with them.
 * @param {Row[]} rows
 */
function activeRecord(rows) {
  const first = rows.findIndex((row) => row.kind === "heading active") + 1;
  const end = rows.findIndex((row, i) => i >= first && !row.count);

  return first ? rows.slice(first, end < 0 ? rows.length : end).reverse() : [];
}

class MemoryView {
  step = 0;
  scale = 1;
  /** @type {Set<number>} */
  different = new Set();
  /** @type {(Element | undefined)[]} The rows that should be in view. The first matters most. */
  wanted = [];

  /**
   * @param {Run} run
   * @param {Recording} recording
   * @param {MemoryViewHost} host
   */
  constructor({ stack: log, data: { key } }, { words, growsUp }, host) {
    const arrows = key.filter(([arrow]) => log.data.looks.some((look) => look[5] === arrow));
    const samples = arrows.map(([arrow, meaning]) => htmlElement("span", "", sampleArrow(arrow), meaning));

    this.log = log;
    this.words = words;
    this.host = host;
    this.folds = new OpenFolds(log, words);
    this.growsUp = growsUp;
    this.box = region(growsUp ? "canvas up" : "canvas", words.stack);
    this.box.addEventListener("scroll", () => this.slideHeadings(this.box.scrollTop));
    this.closeButton = button("close-folds", words.closeFolds, () => this.closeFolds());
    this.element = htmlElement(
      "div",
      "area stack",
      this.box,
      htmlElement(
        "div",
        "area-bar",
        htmlElement("span", "arrow-key", ...samples),
        this.closeButton,
        button("save", words.save, () => this.save()),
      ),
    );
  }

  /**
   * @param {number} step
   * @param {Set<number>} different the addresses of the cells that differ from another run
   */
  show(step, different) {
    this.step = step;
    this.different = different;
    this.draw();
  }

  rows() {
    return this.folds.rowsAt(this.step, [...this.different].slice(0, UNFOLDED_DIFFERENCES));
  }

  draw() {
    const { box, log, step } = this;
    const rows = this.rows();

    this.closeButton.hidden = !this.folds.ranges.length;
    this.wanted = [];
    if (!rows.length) return box.replaceChildren();

    // The fit of the largest picture serves every step, so that the size does not jump.
    const { picture, groups, scale } = fittedPicture(rows, box, pictureFit(log.largest, box), this.growsUp);
    /** @param {Iterable<number>} addresses */
    const groupsAt = (addresses) => [...addresses].flatMap((address) => rowAt(rows, address) ?? []).map((row) => groups.get(row));
    const [changed, different, named] = [log.changedAt(step), this.different, log.steps[step].named].map(groupsAt);

    for (const group of named) group?.classList.add("named");
    for (const group of changed) group?.classList.add("changed");
    for (const group of different) group?.classList.add("different");
    for (const [row, group] of groups) {
      if (canOpen(row)) this.makeButton(group, () => this.openFold(rows, row));
    }
    this.scale = scale;
    this.wanted = [
      different.findLast((group) => changed.includes(group)),
      named.findLast((group) => changed.includes(group)),
      ...[changed, named].flatMap((each) => each.toReversed()),
      ...activeRecord(rows).map((row) => groups.get(row)),
      groups.get(rows.findLast((row) => row.address < DISPLAY_ORIGIN) ?? rows[0]),
    ];
    picture.setAttribute("role", "group"); // not "img", because a fold in it is a button
    picture.setAttribute("aria-label", this.host.describe().caption);
    box.replaceChildren(picture);
    this.slideHeadings(box.scrollTop);
  }

  scrollToStep() {
    this.scrollTo(this.wanted);
  }

  scrollToDifference() {
    this.scrollTo([...this.box.querySelectorAll(".different")]);
  }

  /** @param {(Element | undefined)[]} groups */
  scrollTo(groups) {
    reveal(this.box, groups, ROW_HEIGHT * this.scale); // a heading slides over the first row
    this.slideHeadings(this.box.scrollTop);
  }

  /**
   * @param {SVGElement} group
   * @param {() => void} onPress
   */
  makeButton(group, onPress) {
    group.classList.add("fold");
    group.setAttribute("role", "button");
    group.tabIndex = 0;
    group.prepend(svgElement("title", {}, this.words.openFold));
    group.addEventListener("click", onPress);
    group.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onPress();
    });
  }

  /**
   * @param {Row[]} rows
   * @param {Row} fold
   */
  openFold(rows, fold) {
    this.folds.open(rows, fold);
    if (this.rows().length === rows.length && (fold.count > 1 || !fold.records)) {
      this.folds.ranges.pop();
      return this.host.hint(this.words.foldUnknown);
    }
    this.draw();
    this.box.focus({ preventScroll: true });
  }

  closeFolds() {
    this.folds.ranges = [];
    this.draw();
    this.scrollToStep();
    this.box.focus({ preventScroll: true });
  }

  /** @param {number} scrolled in pixels of the screen */
  slideHeadings(scrolled) {
    this.box.style.setProperty("--scrolled", `${scrolled / this.scale}px`);
  }

  save() {
    const picture = this.box.querySelector("svg");
    if (!picture) return;
    const { name, caption } = this.host.describe();
    download(name, pictureFile(picture, caption));
  }
}
