// The side of the page that runs a command and shows what comes of it.
/* global button, htmlElement, Stepper */
import { joinWords, limitedCommand } from "./command.js";
import { Runner } from "./runner.js";
import { Terminal } from "./terminal.js";
import { followLanguage, word, wordButton, worded } from "./words.js";

/** @type {Record<number, string>} By the exit status. */
const ENDINGS = { 0: "finished", 1: "faulted", 2: "rejected", 3: "limited", 130: "stopped" };

/** @typedef {import("./command.js").View} View */

/** @param {import("./runner.js").Report} report */
function endingText({ crash, isSilent, isFlooded, status }) {
  if (crash) return word("crashed", { reason: crash });
  return word(isSilent ? "silent" : isFlooded ? "flooded" : ENDINGS[status ?? 1]);
}

export class Results {
  runner = new Runner();
  /** @type {Stepper | undefined} */
  stepper;
  /** @type {View} */
  view = "run";
  /** @type {Element | null} It gets the focus back when the stepper or the input field goes away. */
  starter = null;

  /** @param {() => void} stepCompared */
  constructor(stepCompared) {
    this.terminal = new Terminal((text) => this.runner.type(text));
    this.stopButton = wordButton("stop", () => this.runner.stop());
    this.stepButton = wordButton("stepCompared", stepCompared);
    this.status = htmlElement("span", "status");
    this.status.setAttribute("role", "status");
    this.welcome = worded(htmlElement("p", "welcome"), "welcome");
    this.commandLine = worded(htmlElement("code", "command-line"), "commandLine", "title");
    this.terminal.screen.prepend(this.welcome);
    this.element = htmlElement(
      "section",
      "results",
      this.commandLine,
      this.terminal.screen,
      this.terminal.inputBar,
      htmlElement("footer", "", this.status, this.stopButton, this.stepButton),
    );
    /** The stepper covers the editor and the results. */
    this.stage = htmlElement("div", "stage");
    this.stage.hidden = this.stopButton.hidden = this.stepButton.hidden = true;
    followLanguage(() => (this.status.textContent = ""));
  }

  /** @returns {import("./link.js").StepperPlace | undefined} */
  get place() {
    return this.stepper && { view: this.view === "step" ? "step" : "stepCompared", step: this.stepper.now + 1 };
  }

  /**
   * @param {string[]} words
   * @param {string} name
   */
  showCommand(words, name) {
    this.commandLine.textContent = joinWords(["algol60", ...words, name]);
  }

  clear() {
    this.runner.cancel();
    this.closeStepper();
    this.terminal.clear();
    this.status.textContent = "";
    this.element.dataset.state = "";
    this.terminal.inputBar.hidden = this.stopButton.hidden = this.stepButton.hidden = true;
    this.welcome.hidden = false;
  }

  /** @param {string} text */
  showText(text) {
    this.clear();
    this.welcome.hidden = true;
    this.terminal.write([[1, text]], false);
  }

  /**
   * @param {View} view
   * @param {string[]} words
   * @param {import("./program.js").Program} program
   * @param {number} [step]
   */
  run(view, words, program, step) {
    const isStepped = view === "step" || view === "stepCompared";

    this.starter = document.activeElement;
    this.clear();
    this.view = view;
    // Tables and pictures keep their lines whole.
    this.element.classList.toggle("wraps", isStepped || (view === "run" && !words.some((each) => each.startsWith("--stack-at"))));
    this.welcome.hidden = true;
    this.stopButton.hidden = false;
    this.showCommand(words, program.name);
    this.setState("running", word("running"));
    this.runner.start(limitedCommand(isStepped ? "web_record" : "main", words, program), (report) => this.receive(report, step));
  }

  /**
   * @param {string} state
   * @param {string} text
   */
  setState(state, text) {
    this.element.dataset.state = state;
    if (this.status.textContent !== text) this.status.textContent = text;
  }

  /**
   * @param {import("./runner.js").Report} report
   * @param {number} [step]
   */
  receive(report, step) {
    const { state, pieces, status, answer } = report;

    // A table or a list of errors is read from its start. The output of a run ends with what matters most.
    this.terminal.write(pieces, ["run", "prompt"].includes(this.view) ? status !== 2 : status === 1 || status === 3);
    if (state === "restarted") this.terminal.clear();
    if (state === "running") this.setState(state, word("running"));
    if (state === "waiting") {
      this.setState(state, word(this.view === "prompt" ? "prompting" : "waiting"));
      this.terminal.ask();
    }
    if (state !== "ended") return;

    const hadFocus = this.element.contains(document.activeElement);
    this.terminal.inputBar.hidden = this.stopButton.hidden = true;
    this.stepButton.hidden = this.view !== "compare" || status !== 0;
    this.setState(status === 0 ? "finished" : "failed", answer ? "" : endingText(report));
    if (answer) this.openStepper(JSON.parse(answer), step);
    else if (hadFocus) this.returnFocus();
  }

  /**
   * @param {Recording} recording
   * @param {number} [step]
   */
  openStepper(recording, step) {
    const close = button("edit", word("edit"), () => {
      this.closeStepper();
      this.returnFocus();
    });

    this.stage.hidden = false;
    this.stepper = new Stepper(this.stage, recording, { step, tools: [close] });
    this.stepper.element.addEventListener("keydown", ({ key }) => key === "Escape" && close.click());
    this.stepper.element.focus();
  }

  closeStepper() {
    this.stepper?.unmount();
    this.stepper = undefined;
    this.stage.hidden = true;
  }

  returnFocus() {
    const canTakeIt = this.starter instanceof HTMLElement && this.starter.offsetParent;

    /** @type {HTMLElement} */ (canTakeIt ? this.starter : this.terminal.screen).focus({ preventScroll: true });
  }
}
