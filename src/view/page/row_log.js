// The picture of the stack and the heap at every step. row_log.c writes it.
//
// A picture folds long arrays and deep recursions. But every cell is in the log when it is made, and again
// whenever it changes. So the newest row that the log has for an address tells what is inside a fold.
"use strict";
/* exported DISPLAY_ORIGIN, HEAP_ORIGIN, RowLog, addressText, rowAt, canOpen, isByte, isOneValue, targetOf */

/**
 * @typedef {object} RowLogData
 * @property {string[]} notes
 * @property {[kind: string, count: number, opensBlock: boolean, label: string, mark: string, arrow: string,
 *   isVariable: boolean, records: number, place?: [column: number, line: number]][]} looks
 * @property {[look: number, advance: number, note: number, value: string | number][]} rows
 *   The advance counts from the address of the row before. A value that is a number counts from the row's address.
 * @property {[named: number[], folded: number[], ...splices: number[][]][]} steps
 *   `named` has the addresses that the step's sentences name. `folded` has the rows of new cells that are
 *   inside folds. A splice has the arguments for Array.splice on the rows of the step before.
 */

/**
 * As PictureRow in view/stack/picture.h. The value of a row with an arrow is the address that it reaches.
 * @typedef {object} Row
 * @property {string} kind
 * @property {number} address
 * @property {number} count
 * @property {boolean} opensBlock
 * @property {string} label
 * @property {string} note
 * @property {string} value
 * @property {string} mark
 * @property {string} arrow
 * @property {boolean} isVariable it is a variable, an element or a result
 * @property {number} records how many records or pieces of the heap a gap stands for; 0 if the log lacks them
 * @property {[column: number, line: number]} [place] in a graph
 */

/** @typedef {{step: number, row: Row, heading: Row | undefined}} LogEntry A record's first cell has its heading. */

const DISPLAY_ORIGIN = 2 ** 40; // as in view/style.h
const REGISTER_ORIGIN = 1.5 * DISPLAY_ORIGIN;
const HEAP_ORIGIN = 2 * DISPLAY_ORIGIN;
const BYTES_ORIGIN = 2 ** 38;
const BYTES_END = BYTES_ORIGIN + 2 ** 31;
const STEPS_PER_CHECKPOINT = 128;

/**
 * Whether it is a position in a memory of bytes. Those fall as the addresses rise.
 * @param {number} address
 */
function isByte(address) {
  return address % (REGISTER_ORIGIN - DISPLAY_ORIGIN) >= BYTES_ORIGIN;
}

/**
 * @param {number} address
 * @param {number} count of the cells or bytes in the row; the lowest address stands for them all
 */
function addressText(address, count = 1) {
  if (isByte(address)) return `0x${(BYTES_END - (address % DISPLAY_ORIGIN) - count + 1).toString(16)}`;
  if (address >= REGISTER_ORIGIN && address < HEAP_ORIGIN) return "R";
  return `${address >= HEAP_ORIGIN ? "H" : ""}${address % DISPLAY_ORIGIN}`;
}

/**
 * The address that the arrow of a row reaches.
 * @param {Row} row
 */
function targetOf({ value }) {
  if (value.startsWith("0x")) return (Number(value) < 2 ** 30 ? HEAP_ORIGIN : 0) + BYTES_END - Number(value);
  return value.startsWith("H") ? HEAP_ORIGIN + Number(value.slice(1)) : Number(value);
}

/**
 * The cell or fold that holds an address, or the gap that stands for it.
 * @param {Row[]} rows
 * @param {number} address
 */
function rowAt(rows, address) {
  const row = rows.find((candidate) => address < candidate.address + candidate.count);
  return row && (address >= row.address || row.kind === "gap") ? row : undefined;
}

/**
 * Whether the row shows one value. A string or a set has many cells, but it is no fold.
 * @param {Row | undefined} row
 */
function isOneValue(row) {
  return row !== undefined && (row.count === 1 || (row.count > 1 && (row.isVariable || isByte(row.address)) && row.value !== "⋮"));
}

/**
 * Whether the row is a fold with something to show. A fold of unused cells has nothing, nor has a gap between frames of bytes.
 * @param {Row} row
 */
function canOpen(row) {
  return !row.place && ((row.kind === "gap" && !isByte(row.address)) || (row.count > 1 && row.isVariable && !isOneValue(row)));
}

class RowLog {
  /** @type {Row[][]} The whole picture every so often, so that any step needs only a short replay. */
  checkpoints = [];
  /** @type {Row[]} The picture with the most rows. */
  largest = [];
  /** @type {Map<number, LogEntry[]>} For each address, the rows that it has had. */
  entries = new Map();
  /** @type {Map<string, Set<number>>} For each variable's label, the addresses that it has had. */
  addresses = new Map();
  /** @type {LogEntry[]} Folds of new cells that were too many to record. */
  unrecorded = [];

  /** @param {RowLogData} data */
  constructor(data) {
    /** @type {Row[]} */
    const rows = [];

    this.data = data;
    this.steps = data.steps.map(([named, folded, ...changes], step) => {
      const made = this.readRows(folded, 0);
      for (const row of made) {
        if (canOpen(row)) this.unrecorded.push({ step, row, heading: undefined });
        else this.enter(step, row, undefined);
      }
      const splices = changes.map(([start, removed, ...indexes]) => {
        const added = this.readRows(indexes, rows[start - 1]?.address ?? 0);
        rows.splice(start, removed, ...added);
        return { start, removed, added };
      });
      // The row after a splice may have gained or lost a heading.
      for (const { start, added } of splices) {
        for (let i = start; i <= start + added.length && i < rows.length; i++) this.enter(step, rows[i], rows[i - 1]);
      }
      if (rows.length > this.largest.length) this.largest = [...rows];
      if (step % STEPS_PER_CHECKPOINT === 0) this.checkpoints.push([...rows]);
      return { named, touched: [...named, ...made.map((row) => row.address)], splices };
    });
  }

  /**
   * @param {number[]} indexes
   * @param {number} address of the row before them
   * @returns {Row[]}
   */
  readRows(indexes, address) {
    return indexes.map((index) => {
      const [look, advance, noteIndex, content] = this.data.rows[index];
      const [kind, count, opensBlock, label, mark, arrow, isVariable, records, place] = this.data.looks[look];
      const note = this.data.notes[noteIndex];
      address += advance;
      const value = typeof content === "number" ? addressText(address + content) : content;
      return { kind, address, count, opensBlock, label, note, value, mark, arrow, isVariable, records, place };
    });
  }

  /**
   * @param {number} step
   * @param {Row} row
   * @param {Row | undefined} before
   */
  enter(step, row, before) {
    if (!row.count || canOpen(row)) return;
    if (!this.entries.has(row.address)) this.entries.set(row.address, []);
    this.entries.get(row.address)?.push({ step, row, heading: before?.kind.startsWith("heading") ? before : undefined });
    if (row.isVariable) this.addresses.set(row.label, (this.addresses.get(row.label) ?? new Set()).add(row.address));
  }

  /** @param {number} step */
  rowsAt(step) {
    const checkpoint = Math.floor(step / STEPS_PER_CHECKPOINT);
    const rows = [...this.checkpoints[checkpoint]];
    for (const { splices } of this.steps.slice(checkpoint * STEPS_PER_CHECKPOINT + 1, step + 1)) {
      for (const { start, removed, added } of splices) rows.splice(start, removed, ...added);
    }
    return rows;
  }

  /**
   * What the log knows of a live address at a step. The entry's row is a fold if the cell was not recorded.
   * @param {number} address
   * @param {number} step
   * @returns {LogEntry | undefined}
   */
  entryAt(address, step) {
    const entry = this.entries.get(address)?.findLast((each) => each.step <= step);
    const fold = this.unrecorded.findLast(
      ({ step: made, row }) => made <= step && row.address <= address && address < row.address + row.count,
    );
    return fold && (!entry || entry.step < fold.step) ? fold : entry;
  }

  /**
   * The addresses that the steps from `first` to `last` have named or filled.
   * @param {number} first
   * @param {number} last
   */
  touchedIn(first, last) {
    return new Set(this.steps.slice(first, last + 1).flatMap((step) => step.touched));
  }

  /**
   * The addresses of the cells that this step gave a new value.
   * @param {number} step
   */
  changedAt(step) {
    const before = step > 0 ? this.rowsAt(step - 1) : undefined;
    const cells = this.rowsAt(step).filter((row) => {
      const { address, value } = row;
      if (!before || !isOneValue(row) || value === "?" || value === "") return false;
      if (!rowAt(before, address)) return true;
      const old = this.entryAt(address, step - 1)?.row;
      return isOneValue(old) ? old?.value !== value : this.steps[step].named.includes(address);
    });
    return new Set(cells.map((cell) => cell.address));
  }
}
