// The screen of the terminal. It shows the start and the end of a long output, because a browser needs many seconds
// to lay out all of it. A button between the two shows more.
/* global button, htmlElement, region */
import { columnCount, inColumns, withRealTables } from "./columns.js";
import { word, worded } from "./words.js";

// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[([\d;]*)m/;
const RUN = /[^\n]{1,200}\n?|\n/gu;
const HEAD_RUNS = 1500;
const TAIL_RUNS = 200;
const BROAD_COLUMNS = 60; // an output with more gets a larger share of the page
const LEAST_COLUMN_WIDTH = 7; // in pixels

/** @typedef {[className: string, text: string]} Run a line, or a part of one */

/** @param {Run[]} runs */
function spans(runs) {
  /** @type {Run[]} */
  const joined = [];

  for (const [className, text] of runs) {
    const last = joined.at(-1);

    if (last?.[0] === className) last[1] += text;
    else joined.push([className, text]);
  }
  return joined.map(([className, text]) => htmlElement("span", className, ...inColumns(text)));
}

export class Screen {
  /** @type {Run[]} */
  runs = [];
  /** So many runs are in the head, and so many may be. */
  headLength = 0;
  headRoom = HEAD_RUNS;
  /** @type {string[]} The numbers of the colour codes that are in force. */
  colours = [];
  head = htmlElement("span", "");
  tail = htmlElement("span", "");
  output = htmlElement("pre", "output", this.head, this.tail);
  element = worded(region("screen", "", this.output), "result", "ariaLabel");

  clear() {
    this.runs = [];
    this.colours = [];
    this.headLength = 0;
    this.headRoom = HEAD_RUNS;
    this.head.replaceChildren();
    this.tail.replaceChildren();
    this.output.style.removeProperty("--columns");
    this.output.classList.remove("broad");
  }

  /** @param {import("../worker/protocol.js").Piece[]} pieces */
  write(pieces) {
    for (const [stream, text] of pieces) {
      // What the user types stays as it is.
      for (const [i, part] of (stream ? text.split(COLOUR_CODE) : [text]).entries()) {
        const className = [`stream-${stream}`, ...this.colours.map((code) => `colour-${code}`)].join(" ");

        if (i % 2) this.colours = Number(part) === 0 ? [] : [...this.colours, ...part.split(";")].slice(-4);
        else for (const run of part.match(RUN) ?? []) this.runs.push([className, run]);
      }
    }
    if (pieces.length) this.draw();
  }

  draw() {
    const { runs } = this;
    const headLength = Math.min(runs.length, this.headRoom);
    const tailStart = Math.max(headLength, runs.length - TAIL_RUNS);
    const more = button("more", word("showMore", { count: tailStart - headLength }), () => {
      this.headRoom += HEAD_RUNS;
      this.draw();
      this.element.focus({ preventScroll: true });
    });

    this.head.append(...spans(runs.slice(this.headLength, headLength)));
    this.headLength = headLength;
    this.tail.replaceChildren(...(tailStart > headLength ? [more] : []), ...spans(runs.slice(tailStart)));
  }

  /**
   * Fits a finished output to the screen. The style gives wide lines smaller letters; where those would be too small,
   * a table wraps its cells.
   */
  fit() {
    const text = this.head.textContent ?? "";
    const columns = columnCount(text);

    this.output.style.setProperty("--columns", String(columns));
    this.output.classList.toggle("broad", columns > BROAD_COLUMNS);

    const tables = this.element.clientWidth < columns * LEAST_COLUMN_WIDTH && !this.tail.firstChild ? withRealTables(text) : undefined;
    if (tables) this.head.replaceChildren(...tables);
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
