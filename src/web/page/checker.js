// Asks the interpreter for the colours and the errors of the text, while the user types.
import { limitedCommand, viewWords } from "./command.js";
import { Runner } from "./runner.js";

// Half a statement is nearly always wrong, so errors wait until the typing pauses for this many milliseconds.
const PROBLEM_DELAY = 500;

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

  /**
   * @param {string[]} options
   * @returns {Promise<Record<string, string> | undefined>}
   */
  words(options) {
    return this.ask({ entry: "web_words", words: options, files: [] });
  }

  /**
   * @param {import("./program.js").Program} program
   * @param {string[]} languageOptions
   * @param {import("./editor.js").Editor} editor
   */
  async check(program, languageOptions, editor) {
    const version = ++this.version;
    const isCurrent = () => version === this.version;
    const pause = new Promise((resolve) => setTimeout(resolve, PROBLEM_DELAY));
    /** @param {string[]} options */
    const marksUnder = (options) => this.ask(limitedCommand("web_check", [...options, ...languageOptions], program), isCurrent);
    // A wrong option gets its message when the program is run. The text is marked even so.
    const marks = (await marksUnder(viewWords("run", program.options))) ?? (await marksUnder([]));

    if (!marks || !isCurrent()) return;
    editor.showTokens(marks.tokens);
    if (marks.problems.length) await pause;
    if (isCurrent()) editor.showProblems(marks.problems);
  }
}
