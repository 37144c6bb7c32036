// Finds where the runs of a comparison differ.
//
// One variable has different addresses in different runs, so cells are matched by their record and their
// name. Only values count. A formal is compared only between runs that pass it in the same way.
"use strict";
/* exported Differences */

/** @typedef {{record: string, row: Row}} RecordRow */
/** @typedef {{cells: Map<string, RecordRow>, folds: RecordRow[]}} Variables */

/**
 * The variables in the picture of a step, and those inside its folds that were touched at `since` or later.
 * @param {RowLog} log
 * @param {number} step
 * @param {number} since
 */
function variablesIn(log, step, since) {
  /** @type {Variables} */
  const variables = { cells: new Map(), folds: [] };
  let record = "";

  /** @param {Row} row */
  const add = (row) => {
    let key = `${record} ${row.label} ${row.kind === "formal" ? row.note : ""}`;
    while (variables.cells.has(key)) key += "'"; // nested blocks can declare one name several times
    variables.cells.set(key, { record, row });
  };

  for (const row of log.rowsAt(step)) {
    if (!row.count) record = row.label; // a title such as "fib #2" tells the activations of a recursion apart
    if (row.count === 1 && (row.isVariable || (row.kind === "formal" && !row.arrow))) add(row);
    if (row.count <= 1 || !row.isVariable) continue;
    variables.folds.push({ record, row });
    for (const address of log.touchedIn(since, step)) {
      const cell = address >= row.address && address < row.address + row.count && log.entryAt(address, step)?.row;
      if (cell && cell.count === 1) add(cell);
    }
  }
  return variables;
}

/**
 * The row for another run's cell, if this run has the same variable inside a fold.
 * @param {RowLog} log
 * @param {number} step
 * @param {RecordRow[]} folds
 * @param {RecordRow} cell
 */
function findInFolds(log, step, folds, cell) {
  for (const { record, row: fold } of folds) {
    for (const address of (record === cell.record && log.addresses.get(cell.row.label)) || []) {
      const row = address >= fold.address && address < fold.address + fold.count && log.entryAt(address, step)?.row;
      if (row && row.label === cell.row.label) return row;
    }
  }
  return undefined;
}

class Differences {
  /**
   * @param {Run[]} runs
   * @param {Position[]} positions
   */
  constructor(runs, positions) {
    const [output, ...others] = runs.map((run) => run.data.output);

    this.runs = runs;
    this.positions = positions;
    /** The length of the output that all runs have in common. */
    this.common = 0;
    while (others.length && this.common < output.length && others.every((other) => other[this.common] === output[this.common])) {
      this.common++;
    }
  }

  /**
   * For each variable that has different values at a position: its row in each run that has it.
   * @param {number} position
   * @param {number} since a position up to which no variable differed
   */
  variablesAt(position, since = 0) {
    const { steps } = this.positions[position];
    const all = this.runs.map((run, i) => variablesIn(run.stack, steps[i], this.positions[since].steps[i]));
    /** @type {Map<string, (Row | undefined)[]>} */
    const different = new Map();

    for (const [key, cell] of new Map(all.flatMap(({ cells }) => [...cells]))) {
      const rows = all.map(({ cells, folds }, i) => cells.get(key)?.row ?? findInFolds(this.runs[i].stack, steps[i], folds, cell));
      if (rows.some((row) => row && row.value !== cell.row.value)) different.set(key, rows);
    }
    return different;
  }

  /** @param {number} position */
  hasOtherOutput(position) {
    const { steps } = this.positions[position];
    const printed = this.runs.map((run, i) => run.data.printed[steps[i]]);
    const messages = this.runs.map((run, i) => run.messageAt(steps[i]));

    return printed.some((length) => length > this.common || length !== printed[0]) || new Set(messages).size > 1;
  }

  /**
   * Between two meetings one run can simply be ahead. So a difference counts only if the last meeting had it.
   * @param {number} position
   * @returns {{addresses: Set<number>, output: boolean}[]} for each run
   */
  at(position) {
    const { meeting } = this.positions[position];
    const settled = this.variablesAt(meeting);
    const variables = [...this.variablesAt(position)].filter(([key]) => settled.has(key));
    const output = this.hasOtherOutput(meeting) && this.hasOtherOutput(position);

    return this.runs.map((_, i) => ({ addresses: new Set(variables.flatMap(([, rows]) => rows[i]?.address ?? [])), output }));
  }

  /** The first position with a difference, or -1. */
  first() {
    return this.positions.findIndex(({ meeting }, position) => {
      const since = this.positions[position - 1]?.meeting;
      return meeting === position && (this.hasOtherOutput(position) || this.variablesAt(position, since).size);
    });
  }
}
