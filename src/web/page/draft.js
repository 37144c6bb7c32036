// The draft: the program in the editor, and those that it has replaced. algol60-playground(7) has the format.
import { programFrom } from "./program.js";

const DRAFT_VERSION = 1;
// Each version has its own key, so an older playground never overwrites what a newer one has stored.
const DRAFT_KEY = `algol60-draft-${DRAFT_VERSION}`;
const MOST_EARLIER = 50;

/** @typedef {import("./program.js").Program} Program */

/** @param {string | null} stored */
function parse(stored) {
  try {
    const { current, earlier, language } = JSON.parse(stored ?? "");
    /** @type {Program[]} */
    const programs = earlier.flatMap((/** @type {unknown} */ each) => programFrom(each) ?? []);

    return { current: programFrom(current), earlier: programs, language: typeof language === "string" ? language : undefined };
  } catch {
    return { earlier: [] };
  }
}

function storedText() {
  try {
    return localStorage.getItem(DRAFT_KEY);
  } catch {
    return null; // the browser refuses storage; `save` reports that
  }
}

export class Draft {
  /** @param {(program: Program) => boolean} isExample an unchanged example need not be kept */
  constructor(isExample) {
    this.isExample = isExample;
    this.lastStored = storedText();

    const { current, earlier, language } = parse(this.lastStored);
    this.opened = current;
    /** The newest comes first. */
    this.earlier = earlier;
    /** The reader's choice, if there has been one. */
    this.language = language;
  }

  /** @param {Program} program */
  keep(program) {
    if (this.isExample(program) || !program.text.trim()) return;
    this.earlier = [program, ...this.earlier.filter(({ text }) => text !== program.text)].slice(0, MOST_EARLIER);
  }

  /**
   * Returns false if the browser does not store it.
   * @param {Program} current
   */
  save(current) {
    const stored = storedText();

    // Another tab has written since this one did. Its programs must not be lost.
    if (stored !== this.lastStored) {
      const other = parse(stored);
      for (const program of [...other.earlier].reverse().concat(other.current ?? [])) this.keep(program);
    }
    this.earlier = this.earlier.filter(({ text }) => text !== current.text);

    const text = JSON.stringify({ version: DRAFT_VERSION, current, earlier: this.earlier, language: this.language });
    try {
      localStorage.setItem(DRAFT_KEY, text);
      this.lastStored = text;
      return true;
    } catch {
      return false;
    }
  }
}
