// The page's questions to the interpreter: its tables, and the colours and the errors of the text. See answers.h.
import { limitedCommand, parseOptions, viewWords } from "./command.js";
import { languageOptions } from "./languages.js";
import { Runner } from "./runner.js";
import { setTables } from "./tables.js";
import { setWords } from "./words.js";

// Half a statement is nearly always wrong, so errors wait until the typing pauses for this many milliseconds.
const PROBLEM_DELAY = 500;

/** @typedef {import("./state.js").State} State */
/** @typedef {{option: string, reason: string}} IdleOption an option that would have no effect */

export class Checker {
  /** It has a worker of its own, so it answers while a program runs. */
  runner = new Runner();
  /** @type {Promise<unknown>} Questions wait for each other. */
  queue = Promise.resolve();
  /** It counts the changes, so that an answer about an older text is dropped. */
  version = 0;

  /** @param {import("../worker/process.js").Command} command */
  ask(command, isWanted = () => true) {
    const answer = this.queue.then(() => (isWanted() ? this.runner.ask(command) : undefined));

    this.queue = answer;
    return answer;
  }

  /** Fetches all that depends on the reader's language. Returns false if the interpreter does not answer. */
  async loadTables() {
    const entries = /** @type {const} */ (["web_words", "web_options", "web_sources"]);
    const [words, options, sources] = await Promise.all(entries.map((entry) => this.ask({ entry, words: languageOptions(), files: [] })));

    if (!words || !options || !sources) return false;
    setTables(options, sources);
    setWords(words);
    return true;
  }

  /**
   * The options that a command can leave out, because they have no effect.
   * @param {string[]} words
   * @param {string[]} asking the words that say what is wanted. They stay, so that the command can say why it refuses.
   * @param {State} state
   * @returns {Promise<IdleOption[]>}
   */
  async idleOptions(words, asking, state) {
    /** @type {IdleOption[]} */
    const idle = (await this.ask(limitedCommand("web_idle", words, state))) ?? [];

    return idle.filter(({ option }) => !parseOptions(asking).some(({ name }) => name === option));
  }

  /**
   * Marks the text in the editor.
   * @param {State} state
   * @param {import("./editor.js").Editor} editor
   * @param {(source: string) => void} onOtherSource it is told if the text is plainly in another language
   */
  async check(state, editor, onOtherSource) {
    const version = ++this.version;
    const isCurrent = () => version === this.version;
    const pause = new Promise((resolve) => setTimeout(resolve, PROBLEM_DELAY));
    /** @param {string[]} options */
    const marksUnder = (options) => this.ask(limitedCommand("web_check", viewWords({ ...state, view: "run", options }), state), isCurrent);
    // A wrong option gets its message when the program is run. The text is marked even so.
    const marks = (await marksUnder(state.options)) ?? (await marksUnder([]));

    if (!marks || !isCurrent()) return;
    editor.showTokens(marks.tokens);
    if (marks.looks_like && marks.looks_like !== state.source) onOtherSource(marks.looks_like);
    if (marks.problems.length) await pause;
    if (isCurrent()) editor.showProblems(marks.problems);
  }
}
