// The folds that the reader has opened. They stay open from step to step.
"use strict";
/* global HEAP_ORIGIN, canOpen, fillIn, isByte, isOneValue */
/* exported OpenFolds */

const CELLS_PER_OPENING = 200; // a longer fold opens a part at a time
const BYTES_PER_OPENING = 800;
const WHOLE_OBJECT_KINDS = ["garbage", "copied"];

class OpenFolds {
  /** @type {{from: number, to: number}[]} */
  ranges = [];

  /**
   * @param {RowLog} log
   * @param {Words} words
   */
  constructor(log, words) {
    this.log = log;
    this.words = words;
  }

  /**
   * @param {Row[]} rows
   * @param {Row} fold one of them
   */
  open(rows, fold) {
    const { from, to } = foldRange(rows, rows.indexOf(fold));
    this.ranges.push({ from, to: Math.min(to, from + (isByte(from) ? BYTES_PER_OPENING : CELLS_PER_OPENING)) });
  }

  /**
   * The picture at a step, with the cells of the open folds in it.
   * @param {number} step
   * @param {number[]} wanted the addresses of more cells to take out of their folds
   */
  rowsAt(step, wanted) {
    const ranges = [...this.ranges, ...wanted.map((from) => ({ from, to: from + 1 }))].sort((a, b) => a.from - b.from);

    return this.log.rowsAt(step).flatMap((row, i, rows) => {
      if (!ranges.length || !canOpen(row)) return [row];
      if (isByte(row.address)) return this.bytesIn(row, ranges, step);
      const { from, to } = foldRange(rows, i);
      return row.kind === "gap" ? this.recordsIn(row, from, to, step) : this.cellsIn(row, ranges, step);
    });
  }

  /** @param {number} address */
  isOpen(address) {
    return this.ranges.some(({ from, to }) => from <= address && address < to);
  }

  /**
   * @param {Row} fold
   * @param {number} from
   * @param {number} to
   * @returns {Row[]} the part of the fold between these addresses, if there is any
   */
  partOf(fold, from, to) {
    if (from === fold.address && to === from + fold.count) return [fold];
    const note = fillIn(isByte(from) ? this.words.foldedBytes : this.words.foldedCells, { count: to - from });
    const mark = to === fold.address + fold.count ? fold.mark : "";
    return from < to ? [{ ...fold, address: from, count: to - from, note, mark, opensBlock: false }] : [];
  }

  /**
   * @param {Row} fold
   * @param {{from: number, to: number}[]} ranges in order
   * @param {number} step
   */
  cellsIn(fold, ranges, step) {
    const end = fold.address + fold.count;
    const rows = [];
    let next = fold.address;

    for (const { from, to } of ranges) {
      for (let address = Math.max(from, next); address < Math.min(to, end); address++) {
        const row = this.log.entryAt(address, step)?.row;
        if (!row || !isOneValue(row)) continue;
        // The log does not repeat an element when its whole object changes its look.
        const kind = [row, fold].some((each) => WHOLE_OBJECT_KINDS.includes(each.kind)) ? fold.kind : row.kind;
        rows.push(...this.partOf(fold, next, address), { ...row, kind, mark: "" });
        next = address + row.count;
      }
    }
    return [...rows, ...this.partOf(fold, next, end)];
  }

  /**
   * Goes from row to row, because an older variable may have left an entry in the middle of one.
   * @param {Row} fold
   * @param {{from: number, to: number}[]} ranges
   * @param {number} step
   */
  bytesIn(fold, ranges, step) {
    const end = fold.address + fold.count;
    const rows = [];
    let next = fold.address;

    for (let address = next; address < end; ) {
      const row = this.log.entryAt(address, step)?.row;
      if (!row) break;
      if (isOneValue(row) && ranges.some(({ from, to }) => from <= address && address < to)) {
        rows.push(...this.partOf(fold, next, address), { ...row, mark: "" });
        next = address + row.count;
      }
      address = row.address + row.count;
    }
    return [...rows, ...this.partOf(fold, next, end)];
  }

  /**
   * Opens whole records, from the oldest on, or whole pieces of the heap.
   * @param {Row} gap
   * @param {number} from
   * @param {number} to
   * @param {number} step
   */
  recordsIn(gap, from, to, step) {
    const rows = [];
    const isHeap = from >= HEAP_ORIGIN;
    let records = gap.records;

    for (let address = from; gap.records && address < to; ) {
      const entry = this.log.entryAt(address, step);
      const isFirst = isHeap ? entry?.row.opensBlock : entry?.heading;
      if (isFirst && !this.isOpen(address)) break;
      if (isFirst) records--;
      if (entry?.heading && !isHeap) rows.push({ ...entry.heading, kind: "heading", mark: "" });
      const end = entry ? entry.row.address + entry.row.count : address + 1;
      if (entry) rows.push(...this.partOf(isHeap ? entry.row : { ...entry.row, mark: "" }, address, end));
      address = end;
    }
    if (records === gap.records) return [gap];

    const label = fillIn(isHeap ? this.words.morePieces : this.words.moreRecords, { count: records });
    return records > 0 ? [...rows, { ...gap, records, label }] : rows;
  }
}

/**
 * The addresses that a fold or a gap stands for.
 * @param {Row[]} rows
 * @param {number} index
 */
function foldRange(rows, index) {
  const { kind, address, count } = rows[index];
  if (kind !== "gap") return { from: address, to: address + count };
  const before = rows[index - 1];
  return { from: before ? before.address + before.count : 0, to: rows[index + 1].address };
}
