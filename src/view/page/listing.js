// The program's text, with marks on the parts that are running.
"use strict";
/* global htmlElement, region, reveal */
/* exported Listing */

/** @typedef {{text: string, start: number, element: HTMLElement, code: HTMLElement}} Line */
/** @typedef {{style: string, start: number, end: number}} Mark */
/** @typedef {(file: number, line: number, backwards: boolean) => void} LineHandler */

class Listing {
  /** @type {Line[]} */
  marked = [];
  /** @type {(Line | undefined)[]} The lines that should be in view. The first matters most. */
  wanted = [];

  /**
   * @param {Recording} recording
   * @param {LineHandler} onLine
   */
  constructor({ sources, words }, onLine) {
    this.box = region("source", words.source);
    this.files = sources.map(([name, text]) => {
      if (sources.length > 1) this.box.append(htmlElement("h3", "", name));
      return this.addLines(text);
    });

    const digits = Math.max(...this.files.map((lines) => String(lines.length).length));
    this.box.style.setProperty("--number-width", `${digits + 1}ch`);
    this.box.addEventListener("click", (event) => {
      const element = /** @type {Element} */ (event.target).closest(".line");
      const isSelecting = !event.shiftKey && getSelection()?.isCollapsed === false;
      this.files.forEach((lines, file) => {
        const index = lines.findIndex((line) => line.element === element);
        if (index >= 0 && !isSelecting) onLine(file, index + 1, event.shiftKey);
      });
    });
    // A click with Shift, or a quick second click, would select text. Only dragging may do that here.
    this.box.addEventListener("mousedown", (event) => {
      if (event.shiftKey || event.detail > 1) event.preventDefault();
    });
  }

  /**
   * @param {string} source
   * @returns {Line[]}
   */
  addLines(source) {
    let next = 0;
    return source
      .replace(/\n$/, "")
      .split("\n")
      .map((text, index) => {
        const code = htmlElement("code", "", text);
        const line = { text, start: next, element: htmlElement("div", "line", code), code };
        line.element.dataset.number = String(index + 1);
        this.box.append(line.element);
        next += text.length + 1;
        return line;
      });
  }

  /** @param {Place | undefined} place */
  firstLine(place) {
    return place && this.files[place.file].at(place.line - 1);
  }

  /**
   * A statement is marked only on its first line, because it may hold many other statements.
   * @param {Step} step
   * @param {Place | undefined} previous
   */
  show({ place: current, actual, begins }, previous) {
    /** @type {Map<Line, Mark[]>} */
    const marks = new Map();

    for (const [style, place] of Object.entries({ previous, current, actual })) {
      const lines = place ? this.files[place.file] : [];
      for (let i = (place?.line ?? 1) - 1; place && i < lines.length && lines[i].start < place.end; i++) {
        const line = lines[i];
        const mark = { style, start: Math.max(0, place.start - line.start), end: place.end - line.start };
        marks.set(line, [...(marks.get(line) ?? []), mark]);
        if (style !== "actual") break;
      }
    }
    for (const line of this.marked) {
      line.element.classList.remove("here");
      line.code.replaceChildren(line.text);
    }
    for (const [line, itsMarks] of marks) line.code.replaceChildren(...markedText(line.text, itsMarks));
    this.marked = [...marks.keys()];
    this.firstLine(current)?.element.classList.add("here");
    this.wanted = (begins ? [current, actual] : [actual, current]).map((place) => this.firstLine(place));
  }

  scrollToStep() {
    reveal(this.box, this.wanted.map((line) => line?.element));
  }
}

/**
 * Where marks overlap, the later one shows.
 * @param {string} text
 * @param {Mark[]} marks
 */
function markedText(text, marks) {
  const cuts = [...new Set([0, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);

  return cuts.map((cut, i) => {
    const piece = text.slice(cut, cuts[i + 1]);
    const mark = marks.findLast(({ start, end }) => start <= cut && cut < end);
    return mark ? htmlElement("mark", mark.style, piece) : piece;
  });
}
