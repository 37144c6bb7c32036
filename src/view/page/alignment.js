// Keeps several runs in step, so that they reach each statement together.
"use strict";
/* exported alignRuns */

/**
 * One position of the stepper.
 * @typedef {object} Position
 * @property {number[]} steps the step at which each run stands
 * @property {boolean} isSettled no run is in the middle of a statement
 */

/**
 * The steps of a run at which a statement starts outside any thunk, and its first and last steps.
 * @param {Run} run
 */
function stationsOf(run) {
  return run.steps.flatMap((_, i) => (!i || run.isLast(i) || run.statementAt(i) ? [i] : []));
}

/**
 * How many stations each run must pass, until all have reached the same statement. A run that is over passes none.
 * The result is undefined if they never meet again.
 * @param {Run[]} runs
 * @param {number[][]} stations of each run
 * @param {number[]} now an index into those
 */
function distancesToMeeting(runs, stations, now) {
  /** @type {Map<string, number>[]} */
  const seen = runs.map(() => new Map());
  const live = [...runs.keys()].filter((i) => now[i] < stations[i].length - 1);

  for (let distance = 1; live.some((i) => now[i] + distance < stations[i].length); distance++) {
    for (const i of live) {
      const statement = runs[i].statementAt(stations[i][now[i] + distance]);
      if (!statement || seen[i].has(statement)) continue;
      seen[i].set(statement, distance);
      if (live.every((other) => seen[other].has(statement))) return seen.map((each) => each.get(statement) ?? 0);
    }
  }
  return undefined;
}

/**
 * Adds the positions that take each run to one of its later steps. A run that needs fewer steps waits first, so
 * that all arrive together. But a run that is about to fail does not wait.
 * @param {Position[]} positions
 * @param {Run[]} runs
 * @param {number[]} ends
 */
function advance(positions, runs, ends) {
  const starts = positions[positions.length - 1].steps;
  const length = Math.max(...ends.map((end, i) => end - starts[i]));

  for (let taken = 1; taken <= length; taken++) {
    const steps = ends.map((end, i) => (runs[i].messageAt(end) ? Math.min(end, starts[i] + taken) : Math.max(starts[i], end - length + taken)));
    positions.push({ steps, isSettled: taken === length });
  }
}

/**
 * The runs go on a statement at a time, so any two that take the same path stay together. A run with a shorter path
 * to the next meeting waits. If there is no such meeting, all go on until one of them is over.
 * @param {Run[]} runs
 */
function alignRuns(runs) {
  const stations = runs.map(stationsOf);
  /** @type {Position[]} */
  const positions = [{ steps: runs.map(() => 0), isSettled: true }];

  for (let now = runs.map(() => 0); now.some((index, i) => index < stations[i].length - 1); ) {
    const left = now.map((index, i) => stations[i].length - 1 - index);
    const shortest = Math.min(...left.filter(Boolean));
    const distances = distancesToMeeting(runs, stations, now) ?? left.map((count) => count && shortest);

    for (let round = Math.max(...distances); round > 0; round--) {
      now = now.map((index, i) => index + Number(distances[i] >= round));
      advance(positions, runs, now.map((index, i) => stations[i][index]));
    }
  }
  return positions;
}
