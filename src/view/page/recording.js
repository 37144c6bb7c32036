// What recording.c gives to the stepper, and one run of it.
"use strict";
/* global RowLog */
/* exported Run, upgraded */

/**
 * @typedef {object} Recording
 * @property {number} version
 * @property {Words} words
 * @property {boolean} growsUp
 * @property {SourceData[]} sources
 * @property {RunData[]} runs
 */

/** @typedef {Record<string, string>} Words The table in words.c. */
/** @typedef {[arrow: string, meaning: string][]} ArrowKey */
/** @typedef {[name: string, text: string]} SourceData */

/**
 * A value that repeats is written once, in a table. Its index there then stands for it, and -1 stands for none.
 * @typedef {object} RunData
 * @property {string} [title] in a comparison: "by name"
 * @property {string} [name] in a comparison, for the names of files: "name"
 * @property {string[]} sentences
 * @property {[file: number, line: number, start: number, end: number][]} places
 * @property {[place: number, actual: number, begins: boolean, ...sentences: number[]][]} steps
 * @property {RowLogData} stack
 * @property {ArrowKey} key
 * @property {string} output
 * @property {number[]} printed the length of the output at each step
 * @property {boolean} cut
 * @property {string} ending a sentence that says how the run ended
 * @property {string} message the error or fault in full, or ""
 * @property {number} [result] in a comparison: runs that end with the same result have the same number
 */

/** @typedef {{file: number, line: number, start: number, end: number}} Place */

/**
 * @typedef {object} Step
 * @property {Place | undefined} place
 * @property {Place | undefined} actual the text of the thunk that is running
 * @property {boolean} begins a statement or a procedure is about to run
 * @property {number[]} sentences
 */

/**
 * A recording of any version, in the form of the present one.
 * @param {Recording & {key?: ArrowKey}} recording
 * @returns {Recording}
 */
function upgraded(recording) {
  const { version, words, runs, key = [] } = recording;

  if (version > 1) return recording;
  return {
    ...recording,
    growsUp: false,
    runs: runs.map((run) => ({ ...run, key })),
    words: { ...words, sameUntilCut: `${words.noDifference} ${words.cut}`, chooseRuns: words.runs },
  };
}

class Run {
  /** @param {RunData} data */
  constructor(data) {
    const places = data.places.map(([file, line, start, end]) => ({ file, line, start, end }));

    this.data = data;
    /** @type {Step[]} */
    this.steps = data.steps.map(([place, actual, begins, ...sentences]) => ({
      place: places[place],
      actual: places[actual],
      begins,
      sentences,
    }));
    this.stack = new RowLog(data.stack);
  }

  /** @param {number} index */
  isLast(index) {
    return index === this.steps.length - 1;
  }

  /**
   * A key for the statement that starts at this step. It is "" if none does, and inside a thunk.
   * @param {number} index
   */
  statementAt(index) {
    const step = this.steps[index];
    return step?.begins && !step.actual ? `${step.place?.file}:${step.place?.start}` : "";
  }

  /** @param {number} index */
  sentenceAt(index) {
    return this.steps[index].sentences.map((sentence) => this.data.sentences[sentence]).join(" ");
  }

  /** @param {number} index */
  messageAt(index) {
    return this.isLast(index) && !this.data.cut ? this.data.message : "";
  }
}
