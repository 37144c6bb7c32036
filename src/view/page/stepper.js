// The stepper: a component that shows a recording, and moves all of its runs together.
//
//     const stepper = new Stepper(element, recording, { onStep: (step) => ... });
//     stepper.goTo(7);
//     stepper.unmount();
//
// It fills the element, which must have a height of its own. It needs stepper.css and picture.css, and it is
// dark inside an element of the class "dark". It does not touch the URL, the title or any storage.
"use strict";
/* global Differences, Pane, Run, alignRuns, button, fillIn, htmlElement, upgraded */
/* exported Stepper */

const LEAP = 50; // steps, for an arrow key with Shift
const LEAST_PANE_WIDTH = 22; // in font sizes; a narrower pane makes the picture too small to read
const NARROW_WIDTH = 50; // in font sizes; below this, the listing stands above the picture
const SHORT_HEIGHT = 30; // in font sizes; below this, one run is shown, with its listing beside its picture

/**
 * @typedef {object} StepperOptions
 * @property {number} [step] the step to start at, from 1
 * @property {(step: number) => void} [onStep] is told each step that the stepper goes to
 * @property {EventTarget} [keys] where it listens to the keyboard; by default, inside itself
 * @property {HTMLElement[]} [tools] more buttons for its header
 */

class Stepper {
  now = 0;
  /** The reader has just asked for the first difference, so each pane that is shown scrolls to it. */
  seeksDifference = false;
  listeners = new AbortController();
  /** @type {Differences | undefined} */
  differences;

  /**
   * @param {HTMLElement} parent
   * @param {Recording} given
   * @param {StepperOptions} [options]
   */
  constructor(parent, given, options = {}) {
    const recording = upgraded(given);
    const { words } = recording;
    const runs = recording.runs.map((data) => new Run(data));

    this.words = words;
    this.onStep = options.onStep;
    this.title = recording.sources.map(([name]) => name.replace(/.*\//, "")).join(", ");
    this.positions = alignRuns(runs);
    this.panes = runs.map(
      (run, i) =>
        new Pane(run, recording, {
          onLine: (file, line, backwards) => this.goToLine(i, file, line, backwards),
          hint: (text) => this.showHint(text),
          position: () => this.now + 1,
        }),
    );
    /** The panes that the reader wants, the latest choice first. As many are shown as fit. */
    this.preferred = [...this.panes];
    this.tabs = this.panes.map((pane) => button("tab", pane.run.data.title ?? "", () => this.toggle(pane), words.chooseRuns));
    this.tabBar = htmlElement("nav", "tabs", ...this.tabs);
    this.tabBar.ariaLabel = words.runs;

    this.backButtons = [
      button("first", words.first, () => this.go(0), words.firstKey),
      button("back", words.back, () => this.go(this.now - 1), words.backKey),
    ];
    this.forwardButtons = [
      button("forward", words.forward, () => this.go(this.now + 1), words.forwardKey),
      button("last", words.last, () => this.go(Infinity), words.lastKey),
    ];
    this.slider = Object.assign(document.createElement("input"), { className: "slider", type: "range", min: "1" });
    this.slider.max = String(this.positions.length);
    this.slider.ariaLabel = words.step;
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
    this.position = htmlElement("span", "position");
    this.hint = htmlElement("span", "hint");
    this.hint.setAttribute("role", "status");
    this.main = htmlElement("div", "runs", ...this.panes.map((pane) => pane.element));
    this.element = htmlElement("div", "stepper", this.makeHeader(options.tools ?? []), this.tabBar, this.main, this.makeFooter());
    this.element.classList.toggle("compared", runs.length > 1);
    this.element.lang = words.language;
    this.element.tabIndex = -1;

    parent.append(this.element);
    (options.keys ?? this.element).addEventListener("keydown", (event) => this.press(/** @type {KeyboardEvent} */ (event)), {
      signal: this.listeners.signal,
    });
    this.sizes = new ResizeObserver(() => this.resize());
    this.sizes.observe(this.element);
    this.size = "";
    this.now = this.clamped((options.step ?? 1) - 1);
    this.resize();
  }

  /** Takes the stepper out of the page. It leaves no listener behind. */
  unmount() {
    this.listeners.abort();
    this.sizes.disconnect();
    this.element.remove();
  }

  /** @param {number} step from 1 */
  goTo(step) {
    this.go(step - 1);
  }

  /** @param {HTMLElement[]} tools */
  makeHeader(tools) {
    const { words } = this;
    const steps = htmlElement("nav", "steps", ...this.backButtons, ...this.forwardButtons, this.slider, this.position);
    const difference = button("first-difference", words.firstDifference, () => this.goToDifference());

    steps.ariaLabel = words.steps;
    return htmlElement("header", "", htmlElement("h1", "", this.title), steps, ...(this.panes.length > 1 ? [difference] : []), ...tools);
  }

  makeFooter() {
    const { current, previous, actual, changed, different } = this.words;
    const hasThunk = this.panes.some(({ run }) => run.steps.some((step) => step.actual));
    const marks = Object.entries({ current, previous, ...(hasThunk && { actual }), fresh: changed, ...(this.panes.length > 1 && { different }) });
    const legend = htmlElement("span", "legend", ...marks.map(([style, text]) => htmlElement("mark", style, text)));

    return htmlElement("footer", "", legend, this.hint);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const stride = event.shiftKey ? LEAP : 1;
    /** @type {Record<string, number | undefined>} A presenter's remote control sends PageUp and PageDown. */
    const moves = { ArrowLeft: -stride, ArrowRight: stride, PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };
    const move = moves[event.key];

    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.go(this.now + move);
  }

  /** @param {number} position */
  clamped(position) {
    return Math.max(0, Math.min(position, this.positions.length - 1));
  }

  /**
   * @param {number} position
   * @param {Pane} [clicked] the pane whose listing the reader has clicked on
   */
  go(position, clicked) {
    this.now = this.clamped(position);
    this.seeksDifference = false;
    this.show(clicked);
    this.onStep?.(this.now + 1);
  }

  /**
   * The search continues at the start when it reaches the end.
   * @param {number} run
   * @param {number} file
   * @param {number} line
   * @param {boolean} backwards
   */
  goToLine(run, file, line, backwards) {
    const { steps } = this.panes[run].run;
    const count = this.positions.length;

    for (let distance = 1; distance <= count; distance++) {
      const position = (this.now + count + (backwards ? -distance : distance)) % count;
      const { place, begins } = steps[this.positions[position].steps[run]];
      if (begins && place?.file === file && place.line === line && !this.isWaiting(run, position)) {
        return this.go(position, this.panes[run]);
      }
    }
    this.showHint(fillIn(this.words.noStepOnLine, { line }));
  }

  goToDifference() {
    const position = this.differences?.first() ?? -1;

    if (position < 0) return this.explainNoDifference();
    this.go(position);
    this.seeksDifference = true;
    this.scrollToDifference();
  }

  explainNoDifference() {
    const { words, differences } = this;
    const count = differences?.cutRun()?.steps.length.toLocaleString(words.language);

    if (!count) this.showHint(words.noDifference);
    else this.showHint(fillIn(differences?.haveOtherResults() ? words.differsAfterCut : words.sameUntilCut, { count }));
  }

  scrollToDifference() {
    for (const pane of this.panes) pane.memory.scrollToDifference();
  }

  /**
   * @param {number} run
   * @param {number} position
   */
  isWaiting(run, position) {
    return this.positions[position].steps[run] === this.positions[position - 1]?.steps[run];
  }

  /**
   * Shows a run, or hides it. Two always stay, so that there is something to compare.
   * @param {Pane} pane
   */
  toggle(pane) {
    const others = this.preferred.filter((other) => other !== pane && !other.element.hidden);

    if (pane.element.hidden || others.length < 2) return this.prefer(pane);
    this.preferred = others;
    this.arrange();
  }

  /** @param {Pane} pane */
  prefer(pane) {
    this.preferred = [pane, ...this.preferred.filter((other) => other !== pane)];
    this.arrange();
  }

  resize() {
    const size = `${this.element.clientWidth} ${this.element.clientHeight}`;

    if (size !== this.size) this.arrange();
    this.size = size;
  }

  /** Shows as many panes as fit, and compares those. If only one fits, it is compared with the one before. */
  arrange() {
    const { element, panes } = this;
    const [width, height] = [element.clientWidth, element.clientHeight].map((size) => size / parseFloat(getComputedStyle(element).fontSize));
    const isShort = height < SHORT_HEIGHT && width > 1.5 * height;
    const shown = this.preferred.slice(0, isShort ? 1 : Math.max(1, Math.floor(width / LEAST_PANE_WIDTH)));
    const compared = this.preferred.slice(0, Math.max(2, shown.length));

    element.classList.toggle("short", isShort);
    element.classList.toggle("narrow", isShort || width < NARROW_WIDTH);
    element.classList.toggle("stacked", !isShort && (width < NARROW_WIDTH || panes.length > 1));
    this.tabBar.hidden = shown.length === panes.length && panes.length <= 2;
    panes.forEach((pane, i) => {
      pane.element.hidden = !shown.includes(pane);
      pane.forgetScrolls();
      this.tabs[i].ariaPressed = String(shown.includes(pane));
      this.tabs[i].classList.toggle("compared", compared.includes(pane));
    });
    if (panes.length > 1) {
      this.differences = new Differences(panes.map((pane) => pane.run), this.positions, compared.map((pane) => panes.indexOf(pane)));
    }
    this.show();
    if (this.seeksDifference) this.scrollToDifference();
  }

  /** @param {string} [remark] without one, the usual hint is shown */
  showHint(remark) {
    this.hint.textContent = remark ?? this.words.hint;
    this.hint.classList.toggle("remark", remark !== undefined);
  }

  /** @param {Pane} [clicked] */
  show(clicked) {
    const { now, positions } = this;
    const differences = this.differences?.at(now);
    const shown = this.panes.flatMap((pane, run) => {
      const step = positions[now].steps[run];
      const state = { step, isWaiting: this.isWaiting(run, now), different: differences?.[run], keepsListing: pane === clicked };
      return pane.element.hidden ? [] : [{ pane, state }];
    });

    this.slider.valueAsNumber = now + 1;
    this.position.textContent = fillIn(this.words.position, { step: now + 1, count: positions.length });
    this.showHint();
    for (const each of this.backButtons) each.ariaDisabled = String(now === 0);
    for (const each of this.forwardButtons) each.ariaDisabled = String(now === positions.length - 1);
    for (const { pane, state } of shown) pane.showTexts(state);
    for (const { pane, state } of shown) pane.showViews(state);
  }
}
