// The field in which the user types lines for a command. At the prompt, it has the keys that :help names.
/* global htmlElement */
import { fileButton } from "./files.js";
import { wordButton, worded } from "./words.js";

/** Safari ends a composition before it sends the Enter that caused this. Only this key code tells. */
const COMPOSING = 229;

/**
 * @typedef {object} InputOwner
 * @property {(text: string) => void} type an empty text is the end of the input
 * @property {() => void} stop
 * @property {(before: string) => Promise<string[]>} complete gives the words that may follow
 * @property {(file: File) => Promise<void>} addFile
 */

/** @param {string[]} words */
function commonStart([first, ...others]) {
  let length = first.length;

  while (!others.every((word) => word.startsWith(first.slice(0, length)))) length--;
  return first.slice(0, length);
}

export class InputBar {
  /** @type {string[]} */
  history = [];
  historyIndex = 0;
  /** What Ctrl-R looks for. */
  sought = "";
  isPrompt = false;

  /** @param {InputOwner} owner */
  constructor(owner) {
    this.owner = owner;
    this.field = worded(document.createElement("textarea"), "input", "ariaLabel");
    Object.assign(this.field, { rows: 1, spellcheck: false, autocapitalize: "off", enterKeyHint: "send" });
    this.field.addEventListener("keydown", (event) => this.press(event));
    this.choices = htmlElement("div", "choices");
    this.choices.setAttribute("role", "status");
    this.fileButton = fileButton("addFile", (file) => owner.addFile(file));
    this.element = htmlElement("div", "input", this.choices, this.field, wordButton("send", () => this.send()), wordButton("endInput", () => this.end()), this.fileButton);
    this.element.hidden = true;
  }

  /**
   * A run never gets what was typed for another. A half-typed entry stays for as long as the prompt does.
   * @param {boolean} isPrompt
   */
  reset(isPrompt) {
    if (!isPrompt || !this.isPrompt) this.field.value = "";
    this.isPrompt = isPrompt;
    this.fileButton.hidden = !isPrompt;
    this.element.hidden = true;
  }

  send() {
    const { value } = this.field;

    if (value.trim()) this.history.push(value);
    this.historyIndex = this.history.length;
    this.field.value = this.choices.textContent = "";
    this.owner.type(value.endsWith("\n") ? value : `${value}\n`);
  }

  end() {
    if (this.field.value) this.send();
    this.owner.type("");
  }

  /** @param {number} index */
  recall(index) {
    this.historyIndex = Math.max(0, Math.min(index, this.history.length));
    this.field.value = this.history[this.historyIndex] ?? "";
  }

  search() {
    const goesOn = this.field.value === this.history[this.historyIndex];

    if (!goesOn) this.sought = this.field.value;

    const index = this.history.findLastIndex((line, i) => (!goesOn || i < this.historyIndex) && line.includes(this.sought));
    if (index >= 0) this.recall(index);
  }

  async complete() {
    const { value, selectionStart: end } = this.field;
    const start = value.slice(0, end).search(/[\p{L}\d_]*$/u);
    const offered = await this.owner.complete(value.slice(0, start));
    const words = [...new Set(offered)].filter((word) => word && word.startsWith(value.slice(start, end)));

    if (this.field.value !== value) return;
    if (words.length) this.field.setRangeText(commonStart(words), start, end, "end");
    this.choices.textContent = words.length > 1 ? words.sort().join("  ") : "";
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { value, selectionStart, selectionEnd } = this.field;
    const { key, ctrlKey, shiftKey } = event;
    const move = { ArrowUp: -1, ArrowDown: 1 }[key];

    if (event.isComposing || event.keyCode === COMPOSING) return event.stopPropagation();
    if (key === "Enter" && !shiftKey) {
      this.send();
    } else if (key === "d" && ctrlKey && !value) {
      this.end();
    } else if (key === "c" && ctrlKey && selectionStart === selectionEnd) {
      this.field.value = "";
      this.owner.stop();
    } else if (key === "r" && ctrlKey && this.isPrompt) {
      this.search();
    } else if (key === "Tab" && !shiftKey && this.isPrompt && value.trim()) {
      // In an empty field, Tab moves on to the next control.
      this.complete();
    } else if (move && value === (this.history[this.historyIndex] ?? "")) {
      this.recall(this.historyIndex + move);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
