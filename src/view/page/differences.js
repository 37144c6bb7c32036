// Finds where some runs of a comparison differ.
//
// One variable has different addresses in different runs, so cells are matched by their record and their name.
// An object is matched by the variable and the attributes that lead to it, so garbage is matched with nothing.
// Only values count. A formal is compared only between runs that pass it in the same way.
"use strict";
/* global HEAP_ORIGIN, isOneValue, targetOf */
/* exported Differences */

/** @typedef {{owner: string, row: Row}} OwnedRow The owner is a record's title, or the way to an object. */
/** @typedef {{cells: Map<string, OwnedRow>, folds: OwnedRow[]}} Variables */

/**
 * The rows of each record by its title, and those of each object by its address.
 * @param {Row[]} rows
 */
function recordsAndObjects(rows) {
  /** @type {[string, Row[]][]} */
  const records = [];
  /** @type {Map<number, Row[]>} */
  const objects = new Map();
  /** @type {Row[]} */
  let group = [];

  for (const row of rows) {
    if (row.address < HEAP_ORIGIN && !row.count) records.push([row.label, (group = [])]); // "fib #2"
    if (row.address >= HEAP_ORIGIN && row.opensBlock) objects.set(row.address, (group = []));
    group.push(row);
  }
  return { records, objects };
}

/**
 * The variables in the picture of a step, and those inside its folds that were touched at `since` or later.
 * @param {RowLog} log
 * @param {number} step
 * @param {number} since
 */
function variablesIn(log, step, since) {
  /** @type {Variables} */
  const variables = { cells: new Map(), folds: [] };
  const { records: groups, objects } = recordsAndObjects(log.rowsAt(step));

  /**
   * @param {string} owner
   * @param {Row} row
   */
  const add = (owner, row) => {
    let key = `${owner} ${row.label} ${row.kind === "formal" ? row.note : ""}`;
    while (variables.cells.has(key)) key += "'"; // nested blocks can declare one name several times
    variables.cells.set(key, { owner, row });

    const object = row.arrow === "reference" && objects.get(targetOf(row));
    if (object) groups.push([key, object]);
    if (object) objects.delete(targetOf(row));
  };

  for (const [owner, rows] of groups) {
    for (const row of rows) {
      const holdsValue = row.isVariable || (row.kind === "formal" && ["", "reference"].includes(row.arrow));
      if (isOneValue(row) && holdsValue) add(owner, row);
      if (isOneValue(row) || !row.isVariable) continue;
      variables.folds.push({ owner, row });
      for (const address of log.touchedIn(since, step)) {
        const cell = address >= row.address && address < row.address + row.count && log.entryAt(address, step)?.row;
        if (cell && isOneValue(cell)) add(owner, cell);
      }
    }
  }
  return variables;
}

/**
 * The row for another run's cell, if this run has the same variable inside a fold.
 * @param {RowLog} log
 * @param {number} step
 * @param {OwnedRow[]} folds
 * @param {OwnedRow} cell
 */
function findInFolds(log, step, folds, cell) {
  for (const { owner, row: fold } of folds) {
    for (const address of (owner === cell.owner && log.addresses.get(cell.row.label)) || []) {
      const row = address >= fold.address && address < fold.address + fold.count && log.entryAt(address, step)?.row;
      if (row && row.label === cell.row.label) return row;
    }
  }
  return undefined;
}

/**
 * @param {string} one
 * @param {string} other
 */
function commonLength(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

class Differences {
  /**
   * @param {Run[]} runs
   * @param {Position[]} positions
   * @param {number[]} chosen the indexes of the runs to compare
   */
  constructor(runs, positions, chosen) {
    let meeting = 0;

    this.runs = runs;
    this.positions = positions;
    this.chosen = chosen;
    /** For each two runs, the length of the output that they have in common. */
    this.common = runs.map((one, i) => runs.map((other, j) => (chosen.includes(i) && chosen.includes(j) ? commonLength(one.data.output, other.data.output) : 0)));
    /** For each position, the latest one at which the runs stood at the same statement. */
    this.meetings = positions.map(({ steps, isSettled }, position) => {
      const places = new Set(this.runningAt(position).map((i) => runs[i].statementAt(steps[i])));
      return (meeting = isSettled && places.size === 1 ? position : meeting);
    });
  }

  /**
   * A run that has failed, or is cut, stands still while the others go on. Its values then mean nothing.
   * @param {number} position
   */
  runningAt(position) {
    const { steps } = this.positions[position];
    const before = this.positions[position - 1]?.steps;

    return this.chosen.filter((i) => {
      const run = this.runs[i];
      return !run.messageAt(steps[i]) && !(run.data.cut && run.isLast(steps[i]) && (steps[i] === before?.[i] || !run.statementAt(steps[i])));
    });
  }

  /**
   * For each variable that has different values at a position: its row in each run that has it.
   * @param {number} position
   * @param {number} since a position up to which no variable differed
   */
  variablesAt(position, since = 0) {
    const { steps } = this.positions[position];
    const running = this.runningAt(position);
    const all = this.runs.map((run, i) => (running.includes(i) ? variablesIn(run.stack, steps[i], this.positions[since].steps[i]) : undefined));
    /** @type {Map<string, (Row | undefined)[]>} */
    const different = new Map();
    const meaning = (/** @type {Row} */ row) => `${row.value} ${row.kind === "dangling"}`;

    for (const [key, cell] of new Map(all.flatMap((each) => [...(each?.cells ?? [])]))) {
      const rows = all.map((each, i) => each && (each.cells.get(key)?.row ?? findInFolds(this.runs[i].stack, steps[i], each.folds, cell)));
      if (rows.some((row) => row && meaning(row) !== meaning(cell.row))) different.set(key, rows);
    }
    return different;
  }

  /** @param {number} position */
  hasOtherOutput(position) {
    const running = this.runningAt(position);
    const printed = (/** @type {number} */ i) => this.runs[i].data.printed[this.positions[position].steps[i]];

    return running.some((i) => printed(i) !== printed(running[0]) || printed(i) > this.common[i][running[0]]);
  }

  /**
   * Whether a run has come to a fault that another run does not end with.
   * @param {number} position
   */
  hasOtherFault(position) {
    const { chosen, runs } = this;
    const faults = chosen.map((i) => runs[i].messageAt(this.positions[position].steps[i])).filter(Boolean);

    return faults.some((fault) => chosen.some((i) => runs[i].data.message !== fault));
  }

  /**
   * Between two meetings one run can simply be ahead. So a difference counts only if the last meeting had it.
   * @param {number} position
   * @returns {{addresses: Set<number>, output: boolean}[]} for each run
   */
  at(position) {
    const meeting = this.meetings[position];
    const settled = this.variablesAt(meeting);
    const variables = [...this.variablesAt(position)].filter(([key]) => settled.has(key));
    const output = this.hasOtherFault(position) || (this.hasOtherOutput(meeting) && this.hasOtherOutput(position));

    return this.runs.map((_, i) => ({ addresses: new Set(variables.flatMap(([, rows]) => rows[i]?.address ?? [])), output }));
  }

  /** The first position with a difference, or -1. */
  first() {
    return this.meetings.findIndex((meeting, position) => {
      if (this.hasOtherFault(position)) return true;
      return meeting === position && (this.hasOtherOutput(position) || this.variablesAt(position, this.meetings[position - 1]).size);
    });
  }

  /** The run among the chosen ones whose recording was cut, if there is one. */
  cutRun() {
    return this.chosen.map((i) => this.runs[i]).find((run) => run.data.cut);
  }

  /** Whether the runs end with different results, also where that was not recorded. */
  haveOtherResults() {
    return new Set(this.chosen.map((i) => this.runs[i].data.result)).size > 1;
  }
}
