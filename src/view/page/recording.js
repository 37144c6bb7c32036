// Reads what view/recorder.c wrote, and keeps several runs in step.
"use strict";
/* exported Recording, alignRuns */

/**
 * Whatever repeats is written once, in a table, and then stands as its index there. An index of -1 is none.
 * @typedef {object} RunData
 * @property {string} title
 * @property {string[]} texts
 * @property {[kind: string, count: number, opensBlock: boolean, label: string, mark: string, arrow: string][]} looks
 * @property {[look: number, address: number, note: number, value: string, target: number][]} bands
 * @property {[file: number, line: number, start: number, end: number][]} places
 * @property {[place: number, actual: number, begins: boolean, sentences: number[], ...splices: number[][]][]} steps
 *   A splice holds the arguments for Array.splice on the bands of the step before.
 * @property {string} output
 * @property {number[]} printed the length of the output at each step
 * @property {boolean} cut
 * @property {string} ending
 * @property {string} message
 */

/**
 * As in view/picture.h.
 * @typedef {object} Band
 * @property {string} kind
 * @property {number} address
 * @property {number} count
 * @property {boolean} opensBlock
 * @property {string} label
 * @property {string} note
 * @property {string} value
 * @property {string} mark
 * @property {string} arrow
 * @property {number} target
 */

/** @typedef {{file: number, line: number, start: number, end: number}} Place */

/**
 * @typedef {object} Step
 * @property {Place | undefined} place
 * @property {Place | undefined} actual the text of the thunk that is running
 * @property {boolean} begins a statement or a procedure is about to run
 * @property {number[]} sentences
 * @property {number[][]} splices
 */

const STEPS_PER_CHECKPOINT = 128;

class Recording {
  /** @param {RunData} data */
  constructor(data) {
    const places = data.places.map(([file, line, start, end]) => ({ file, line, start, end }));

    this.data = data;
    /** @type {Band[]} */
    this.bands = data.bands.map(([look, address, note, value, target]) => {
      const [kind, count, opensBlock, label, mark, arrow] = data.looks[look];
      return { kind, address, count, opensBlock, label, note: data.texts[note], value, mark, arrow, target };
    });
    /** @type {Step[]} */
    this.steps = data.steps.map(([place, actual, begins, sentences, ...splices]) => ({
      place: places[place],
      actual: places[actual],
      begins,
      sentences,
      splices,
    }));

    /** @type {Band[][]} The whole picture every so often, so that any step is a short replay away. */
    this.checkpoints = [];
    /** @type {Band[]} */
    const bands = [];
    this.steps.forEach((step, index) => {
      this.apply(step, bands);
      if (index % STEPS_PER_CHECKPOINT === 0) this.checkpoints.push([...bands]);
    });
  }

  /**
   * @param {Step} step
   * @param {Band[]} bands
   */
  apply(step, bands) {
    for (const [start, removed, ...added] of step.splices) {
      bands.splice(start, removed, ...added.map((index) => this.bands[index]));
    }
  }

  /** @param {number} index */
  bandsAt(index) {
    const checkpoint = Math.floor(index / STEPS_PER_CHECKPOINT);
    const bands = [...this.checkpoints[checkpoint]];
    for (let i = checkpoint * STEPS_PER_CHECKPOINT + 1; i <= index; i++) this.apply(this.steps[i], bands);
    return bands;
  }

  /**
   * The cells that this step gave a new value. One that only came out of a fold is not among them.
   * @param {number} index
   */
  changedAt(index) {
    if (index === 0) return new Set();
    const before = this.bandsAt(index - 1);
    const oldValues = new Map(before.filter((band) => band.count === 1).map((band) => [band.address, band.value]));
    const oldEnd = Math.max(...before.map((band) => band.address + band.count));

    return new Set(
      this.bandsAt(index).filter(({ count, address, value }) => {
        if (count !== 1 || value === "?" || value === "") return false;
        return oldValues.has(address) ? oldValues.get(address) !== value : address >= oldEnd;
      }),
    );
  }

  /** @param {number} index */
  sentenceAt(index) {
    return this.steps[index].sentences.map((text) => this.data.texts[text]).join(" ");
  }
}

/**
 * For each step of the page, the step at which each run stands. While one run is busy with a thunk the others
 * wait, so that runs which differ only in how they pass parameters stay on the same statement.
 * @param {Recording[]} runs
 */
function alignRuns(runs) {
  const moments = [runs.map(() => 0)];
  for (;;) {
    const now = moments[moments.length - 1];
    const next = runs.map((run, i) => run.steps.at(now[i] + 1));
    if (!next.some(Boolean)) return moments;
    const anyInThunk = next.some((step) => step?.actual);
    moments.push(next.map((step, i) => now[i] + (step && (step.actual || !anyInThunk) ? 1 : 0)));
  }
}
