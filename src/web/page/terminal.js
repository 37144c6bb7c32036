// The terminal: it shows what a command writes, and takes the lines that it reads.
/* global htmlElement, region */
import { wordButton, worded } from "./words.js";

// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[([\d;]*)m/;
const WIDE_CHARACTERS = /([\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]{1,8})/;

/**
 * Tables count two columns for a Chinese character, but in most fonts it is a little narrower.
 * @param {string} text
 */
export function inColumns(text) {
  const parts = text.split(WIDE_CHARACTERS);

  // So many elements would make a long output slow.
  if (parts.length > 2000) return [text];
  return parts.map((part, i) => {
    if (i % 2 === 0) return part;

    const element = htmlElement("span", "wide", part);
    element.style.width = `${2 * part.length}ch`;
    return element;
  });
}

export class Terminal {
  /** @type {string[]} The numbers of the colour codes that are in force. */
  colours = [];
  /** @type {string[]} */
  history = [];
  historyIndex = 0;

  /** @param {(text: string) => void} onInput an empty text is the end of the input */
  constructor(onInput) {
    this.onInput = onInput;
    this.output = htmlElement("pre", "output");
    this.screen = worded(region("screen", "", this.output), "result", "ariaLabel");
    this.field = worded(document.createElement("textarea"), "input", "ariaLabel");
    Object.assign(this.field, { rows: 1, spellcheck: false, autocapitalize: "off", enterKeyHint: "send" });
    this.field.addEventListener("keydown", (event) => this.press(event));
    this.inputBar = htmlElement("div", "input", this.field, wordButton("send", () => this.send()), wordButton("endInput", () => onInput("")));
    this.inputBar.hidden = true;
  }

  clear() {
    this.colours = [];
    this.output.replaceChildren();
  }

  /**
   * @param {import("../worker/worker.js").Piece[]} pieces
   * @param {boolean} follows whether the end of the output must stay in sight
   */
  write(pieces, follows) {
    for (const [stream, text] of pieces) {
      // Only messages have colours. What a program prints, or its user types, stays as it is.
      for (const [i, part] of (stream === 2 ? text.split(COLOUR_CODE) : [text]).entries()) {
        const colours = stream === 2 ? this.colours.map((code) => `colour-${code}`) : [];

        if (i % 2) this.colours = Number(part) === 0 ? [] : [...this.colours, ...part.split(";")];
        else if (part) this.output.append(htmlElement("span", [`stream-${stream}`, ...colours].join(" "), ...inColumns(part)));
      }
    }
    if (follows && pieces.length) this.scrollToEnd();
  }

  scrollToEnd() {
    this.screen.scrollTop = this.screen.scrollHeight;
  }

  ask() {
    this.inputBar.hidden = false;
    this.field.focus();
    this.scrollToEnd();
  }

  send() {
    const { value } = this.field;

    if (value.trim()) this.history.push(value);
    this.historyIndex = this.history.length;
    this.field.value = "";
    this.onInput(`${value}\n`);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { value } = this.field;
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];

    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey && !event.ctrlKey && !event.metaKey) {
      this.send();
    } else if (event.key === "d" && event.ctrlKey && !value) {
      this.onInput("");
    } else if (move && value === (this.history[this.historyIndex] ?? "")) {
      this.historyIndex = Math.max(0, Math.min(this.historyIndex + move, this.history.length));
      this.field.value = this.history[this.historyIndex] ?? "";
    } else {
      return;
    }
    event.preventDefault();
  }
}
