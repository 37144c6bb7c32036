// Reads what view/recorder.c wrote, and keeps several runs in step.
"use strict";
/* exported Recording, alignRuns */

/**
 * Whatever repeats is written once, in a table, and then stands as its index there. An index of -1 is none.
 * @typedef {object} RunData
 * @property {string} title
 * @property {string[]} texts
 * @property {[kind: string, count: number, opensBlock: boolean, label: string, mark: string, arrow: string][]} looks
 * @property {[look: number, advance: number, note: number, value: string | number][]} bands
 *   The advance is from the address of the band before. A number as the value counts from the band's own address.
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
 * As in view/picture.h. The value of one with an arrow is the address that it reaches.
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
 */

/** @typedef {{file: number, line: number, start: number, end: number}} Place */

/**
 * @typedef {object} Step
 * @property {Place | undefined} place
 * @property {Place | undefined} actual the text of the thunk that is running
 * @property {boolean} begins a statement or a procedure is about to run
 * @property {number[]} sentences
 * @property {{start: number, removed: number, added: Band[]}[]} splices
 */

const STEPS_PER_CHECKPOINT = 128;
const LOOKAHEAD = 400; // statements, in the search for one that all runs come to

class Recording {
  /** @param {RunData} data */
  constructor(data) {
    const places = data.places.map(([file, line, start, end]) => ({ file, line, start, end }));
    /** @type {Band[]} */
    const bands = [];

    this.data = data;
    /** @type {Band[][]} The whole picture every so often, so that any step is a short replay away. */
    this.checkpoints = [];
    /** @type {Band[]} The picture with the most bands. */
    this.largest = [];
    /** @type {Step[]} */
    this.steps = data.steps.map(([place, actual, begins, sentences, ...changes], index) => {
      const splices = changes.map(([start, removed, ...entries]) => {
        const added = this.readBands(entries, bands[start - 1]?.address ?? 0);
        bands.splice(start, removed, ...added);
        return { start, removed, added };
      });
      if (bands.length > this.largest.length) this.largest = [...bands];
      if (index % STEPS_PER_CHECKPOINT === 0) this.checkpoints.push([...bands]);
      return { place: places[place], actual: places[actual], begins, sentences, splices };
    });
  }

  /**
   * @param {number[]} entries
   * @param {number} address of the band before them
   * @returns {Band[]}
   */
  readBands(entries, address) {
    return entries.map((entry) => {
      const [look, advance, note, content] = this.data.bands[entry];
      const [kind, count, opensBlock, label, mark, arrow] = this.data.looks[look];
      address += advance;
      const value = typeof content === "number" ? String(address + content) : content;
      return { kind, address, count, opensBlock, label, note: this.data.texts[note], value, mark, arrow };
    });
  }

  /** @param {number} index */
  bandsAt(index) {
    const checkpoint = Math.floor(index / STEPS_PER_CHECKPOINT);
    const bands = [...this.checkpoints[checkpoint]];
    for (const { splices } of this.steps.slice(checkpoint * STEPS_PER_CHECKPOINT + 1, index + 1)) {
      for (const { start, removed, added } of splices) bands.splice(start, removed, ...added);
    }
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
 * The steps at which the runs next come to one and the same statement outside any thunk. If they do not do so
 * soon, the steps at which the search ended. A run that is over stays where it is.
 * @param {Recording[]} runs
 * @param {number[]} now
 */
function nextMeeting(runs, now) {
  const searches = runs.map(({ steps }, i) => ({ steps, index: now[i], seen: new Map() }));
  const live = searches.filter(({ steps, index }) => index < steps.length - 1);

  for (let distance = 0; distance < LOOKAHEAD; distance++) {
    for (const search of live) {
      const { steps, seen } = search;
      while (search.index < steps.length - 1) {
        const { begins, actual, place } = steps[++search.index];
        if (!begins || actual) continue;
        const key = `${place?.file}:${place?.start}`;
        if (!seen.has(key)) seen.set(key, search.index);
        if (live.every((other) => other.seen.has(key))) return searches.map((each, i) => each.seen.get(key) ?? now[i]);
        break;
      }
    }
  }
  return searches.map((search) => search.index);
}

/**
 * For each step of the page, the step at which each run stands. A run that has less to do on the way to a
 * statement waits for the others, so that they reach it together.
 * @param {Recording[]} runs
 */
function alignRuns(runs) {
  let now = runs.map(() => 0);
  const moments = [now];

  while (runs.some((run, i) => now[i] < run.steps.length - 1)) {
    const meeting = nextMeeting(runs, now);
    const starts = now;
    for (let left = Math.max(...meeting.map((index, i) => index - starts[i])) - 1; left >= 0; left--) {
      now = meeting.map((index, i) => Math.max(starts[i], index - left));
      moments.push(now);
    }
  }
  return moments;
}
