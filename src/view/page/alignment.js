// Keeps several runs in step, so that they reach each statement together.
"use strict";
/* exported alignRuns */

/**
 * One position of the stepper.
 * @typedef {object} Position
 * @property {number[]} steps the step at which each run stands
 * @property {number} meeting the latest position at which no run was ahead of another
 */

const LOOKAHEAD = 400; // statements, in the search for one that all runs reach

/**
 * The steps at which the runs next reach the same statement outside any thunk. If that does not happen soon,
 * the result is the steps at which the search ended. A run that is over stays where it is.
 * @param {Run[]} runs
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
 * A run that needs fewer steps to reach a statement waits for the others.
 * @param {Run[]} runs
 */
function alignRuns(runs) {
  /** @type {Position[]} */
  const positions = [{ steps: runs.map(() => 0), meeting: 0 }];

  for (let now = positions[0].steps; runs.some((run, i) => now[i] < run.steps.length - 1); ) {
    const [starts, ends, lastMeeting] = [now, nextMeeting(runs, now), positions.length - 1];
    for (let left = Math.max(...ends.map((end, i) => end - starts[i])) - 1; left >= 0; left--) {
      now = ends.map((end, i) => Math.max(starts[i], end - left));
      positions.push({ steps: now, meeting: left ? lastMeeting : positions.length });
    }
  }
  return positions;
}
