// One run in the stepper: its source, its sentence, its memory and its output.
"use strict";
/* global Listing, MemoryView, fillIn, htmlElement, region, reveal */
/* exported Pane */

const SHOWN_OUTPUT = 20000; // characters; more would make each step slow

/**
 * @typedef {object} PaneHost
 * @property {LineHandler} onLine
 * @property {(text: string) => void} hint
 * @property {() => number} position the number of the step that the stepper shows, from 1
 */

/**
 * @typedef {object} PaneState
 * @property {number} step
 * @property {boolean} isWaiting for another run
 * @property {{addresses: Set<number>, output: boolean}} [different]
 * @property {boolean} keepsListing the reader has clicked on the listing, so it must not move
 */

class Pane {
  step = -1;
  /** @type {Map<number, number[]>} For each step that the reader has seen, how far each view was scrolled. */
  scrolls = new Map();

  /**
   * @param {Run} run
   * @param {Recording} recording
   * @param {PaneHost} host
   */
  constructor(run, recording, host) {
    const { words } = recording;
    const { title = "", cut, ending, output, message } = run.data;
    const count = run.steps.length.toLocaleString(words.language);

    this.run = run;
    this.recording = recording;
    this.host = host;
    this.listing = new Listing(recording, host.onLine);
    this.memory = new MemoryView(run, recording, { hint: host.hint, describe: () => this.describe() });
    this.status = htmlElement("span", "status");
    this.sentence = htmlElement("p", "sentence");
    this.sentence.setAttribute("aria-live", "polite");
    this.output = htmlElement("pre", "output");
    this.message = htmlElement("pre", "message");
    this.console = region("console", words.output, htmlElement("h3", "", words.output), this.output, this.message);
    this.console.style.setProperty("--final-lines", String(`${output.trimEnd()}\n${message}`.split("\n").length));
    this.element = htmlElement(
      "section",
      "run",
      htmlElement("div", "title", htmlElement("h2", "", title), this.status),
      this.listing.box,
      this.sentence,
      htmlElement("div", "memory", this.memory.element),
      htmlElement("p", "notice", cut ? `${fillIn(words.cut, { count })} ${ending} ${message.split("\n")[0]}` : ""),
      this.console,
    );
  }

  /** The name and the caption of a saved picture. Both tell one run of a comparison from the others. */
  describe() {
    const { name, title } = this.run.data;
    const file = this.recording.sources[0][0].replace(/.*\//, "");
    const step = this.host.position();
    const { words } = this.recording;

    return {
      name: `${[file.replace(/\.[^.]*$/, ""), name, "stack", step].filter(Boolean).join("-")}.svg`,
      caption: fillIn(title ? words.comparedCaption : words.caption, { file, step, title: title ?? "" }),
    };
  }

  /**
   * Changes the texts. This can change the heights in every pane, so all panes do it before any of them draws.
   * @param {PaneState} state
   */
  showTexts({ step, isWaiting, different }) {
    const { run, recording } = this;

    if (step !== this.step) this.scrolls.set(this.step, this.views().map((view) => view.box.scrollTop));
    this.element.classList.toggle("waiting", isWaiting);
    this.element.classList.toggle("failed", run.messageAt(step) !== "");
    this.status.textContent = isWaiting ? recording.words[run.isLast(step) ? "finished" : "waiting"] : "";
    this.sentence.textContent = run.sentenceAt(step);
    this.console.classList.toggle("different", different?.output === true);
    this.showOutput(step);
  }

  /** @param {PaneState} state */
  showViews({ step, different, keepsListing }) {
    const { run } = this;
    const scrolls = step < this.step ? this.scrolls.get(step) : undefined;

    this.step = step;
    this.listing.show(run.steps[step], run.steps[step - 1]?.place);
    this.memory.show(step, different?.addresses ?? new Set());
    this.views().forEach((view, i) => {
      if (keepsListing && view === this.listing) return;
      if (scrolls) view.box.scrollTop = scrolls[i];
      view.scrollToStep();
    });
    this.console.scrollTop = this.console.scrollHeight;
    if (run.messageAt(step)) reveal(this.console, [this.message]);
  }

  /** The remembered positions are wrong once the pane has another size. */
  forgetScrolls() {
    this.scrolls.clear();
  }

  views() {
    return [this.listing, this.memory];
  }

  /** @param {number} step */
  showOutput(step) {
    const { output, printed } = this.run.data;
    const end = printed[step];
    const start = Math.max(0, end - SHOWN_OUTPUT);
    const fresh = Math.max(start, printed[step - 1] ?? 0);

    this.output.replaceChildren(
      (start ? "…" : "") + output.slice(start, fresh),
      htmlElement("mark", "fresh", output.slice(fresh, end)),
    );
    this.message.textContent = this.run.messageAt(step);
  }
}
