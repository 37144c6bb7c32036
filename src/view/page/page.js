// The controls, which move all runs together and keep the step in the URL.
"use strict";
/* global Pane, Recording, alignRuns, embedded, part */

const HINT = "← → step · a click on a line goes to its next execution, with Shift to the one before";
const URL_DELAY = 120; // milliseconds; browsers refuse to change the URL as fast as a key repeats
const LEAP = 50;

class Stepper {
  constructor() {
    /** @type {SourceData[]} */
    const sources = embedded("source");
    const runs = embedded("run").map((data) => new Recording(data));

    this.moments = alignRuns(runs);
    this.now = 0;
    this.urlTimer = 0;
    this.slider = /** @type {HTMLInputElement} */ (part("#slider"));
    this.slider.max = String(this.moments.length);
    this.panes = runs.map((run, i) => new Pane(run, sources, (...choice) => this.goToLine(i, ...choice)));

    document.title = part("h1").textContent = sources.map(([name]) => name.replace(/.*\//, "")).join(", ");
    part("main").classList.toggle("compared", runs.length > 1);
    part("main").append(...this.panes.map((pane) => pane.element));
  }

  listen() {
    part("#first").addEventListener("click", () => this.go(0));
    part("#back").addEventListener("click", () => this.go(this.now - 1));
    part("#forward").addEventListener("click", () => this.go(this.now + 1));
    part("#last").addEventListener("click", () => this.go(Infinity));
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber - 1));
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("hashchange", () => this.followUrl());
    addEventListener("resize", () => this.show());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const stride = event.shiftKey ? LEAP : 1;
    /** @type {Record<string, number | undefined>} The page keys are those that a presenter's clicker sends. */
    const moves = { ArrowLeft: -stride, ArrowRight: stride, PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };
    const move = moves[event.key];

    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.go(this.now + move);
  }

  followUrl() {
    this.go(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);
  }

  /** @param {number} moment */
  go(moment) {
    this.now = Math.max(0, Math.min(moment, this.moments.length - 1));
    this.show();
    clearTimeout(this.urlTimer);
    this.urlTimer = setTimeout(() => history.replaceState(null, "", `#step=${this.now + 1}`), URL_DELAY);
  }

  /**
   * The search goes round from the end to the start.
   * @param {number} run
   * @param {number} file
   * @param {number} line
   * @param {boolean} backwards
   */
  goToLine(run, file, line, backwards) {
    const { steps } = this.panes[run].run;
    const count = this.moments.length;

    for (let distance = 1; distance <= count; distance++) {
      const moment = (this.now + count + (backwards ? -distance : distance)) % count;
      const { place, begins } = steps[this.moments[moment][run]];
      if (begins && place?.file === file && place.line === line && !this.isWaiting(run, moment)) {
        this.go(moment);
        return;
      }
    }
    part("#hint").textContent = `No step of this run starts on line ${line}.`;
  }

  /**
   * @param {number} run
   * @param {number} moment
   */
  isWaiting(run, moment) {
    return this.moments[moment][run] === this.moments[moment - 1]?.[run];
  }

  show() {
    const { now, moments } = this;

    this.slider.valueAsNumber = now + 1;
    part("#position").textContent = `Step ${now + 1} of ${moments.length}`;
    part("#hint").textContent = HINT;
    part("#first").ariaDisabled = part("#back").ariaDisabled = String(now === 0);
    part("#last").ariaDisabled = part("#forward").ariaDisabled = String(now === moments.length - 1);
    this.panes.forEach((pane, run) => pane.show(moments[now][run], this.isWaiting(run, now)));
  }
}

function followTheme() {
  const { classList } = document.documentElement;
  const preference = matchMedia("(prefers-color-scheme: dark)");

  classList.toggle("dark", preference.matches);
  preference.addEventListener("change", () => classList.toggle("dark", preference.matches));
  part("#theme").addEventListener("click", () => classList.toggle("dark"));
}

const stepper = new Stepper();
followTheme();
stepper.listen();
stepper.followUrl();
