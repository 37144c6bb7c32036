// The side of the page that runs the command of a state, and shows what comes of it.
/* global button, download, htmlElement */
import { INTERRUPT } from "../worker/protocol.js";
import { isStepped, limitedCommand, optionValue, programOf } from "./command.js";
import { typedInput } from "./exercises.js";
import { InputBar } from "./input.js";
import { svgImage, wholeWords } from "./markdown.js";
import { Runner } from "./runner.js";
import { Screen } from "./screen.js";
import { Stage } from "./stage.js";
import { fileName } from "./state.js";
import { word, wordButton, worded } from "./words.js";

/** @type {Record<number, string>} By the exit status. */
const ENDINGS = { 0: "finished", 1: "faulted", 2: "rejected", 3: "limited", 130: "stopped" };

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./runner.js").Report} Report */

/** @param {Report} report */
function endingText({ crash, isSilent, isFlooded, status }) {
  if (crash) return word("crashed", { reason: crash });
  return word(isSilent ? "silent" : isFlooded ? "flooded" : ENDINGS[status ?? 1]);
}

export class Results {
  runner = new Runner();
  screen = new Screen();
  /** @type {State["view"]} */
  view = "";
  /** The user has asked for this run, or has typed for it. Otherwise it only repeats what a state holds. */
  isAsked = false;
  /** @type {string[]} */
  words = [];
  /** @type {Element | null} It gets the focus back when the stepper or the input field goes away. */
  starter = null;
  /** @type {Map<string, Uint8Array>} The prompt's files: those that it has written, and those that the user has added. */
  promptFiles = new Map();
  /** Where the reader was in the output that a repeated run replaces. */
  scroll = 0;

  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.input = new InputBar(this);
    this.stage = new Stage((place) => playground.note(place), () => {
      playground.change({ view: "" });
      this.returnFocus();
    });
    this.stopButton = wordButton("stop", () => this.stop());
    this.stepButton = wordButton("stepCompared", () => playground.ask("stepCompared"));
    this.status = htmlElement("span", "status");
    this.status.setAttribute("role", "status");
    this.welcome = worded(htmlElement("p", "welcome"), "welcome");
    this.heading = htmlElement("p", "about-view");
    this.written = htmlElement("div", "written");
    this.commandLine = worded(htmlElement("code", "command-line"), "commandLine", "title");
    this.screen.element.prepend(this.welcome, this.heading);
    this.screen.element.append(this.written);
    this.element = htmlElement("section", "results", this.commandLine, this.screen.element, this.input.element, htmlElement("footer", "", this.status, this.stopButton, this.stepButton));
  }

  /** @returns {"" | "running" | "waiting" | "finished" | "failed"} */
  get phase() {
    return /** @type {any} */ (this.element.dataset.state ?? "");
  }

  get isPrompting() {
    return this.view === "prompt" && (this.phase === "running" || this.phase === "waiting");
  }

  /**
   * @param {Results["phase"]} phase
   * @param {string} text
   */
  setPhase(phase, text) {
    this.element.dataset.state = phase;
    if (this.status.textContent !== text) this.status.textContent = text;
  }

  /**
   * Ends what runs, and makes room for a view. An open stepper stays until the next one is ready.
   * @param {State["view"]} view
   */
  prepare(view, isAsked = false) {
    const repeats = view === this.view && !isAsked;

    if (isAsked) this.starter = document.activeElement;
    if (!repeats || this.phase !== "running") this.scroll = repeats ? this.screen.element.scrollTop : 0;
    this.runner.cancel();
    this.view = view;
    this.isAsked = isAsked;
    if (!isStepped(view) || this.stage.sheet) this.stage.close();
    this.clearOutput();
    this.input.reset(view === "prompt");
    this.element.classList.remove("stale");
    this.welcome.hidden = Boolean(view);
    this.stopButton.hidden = !view;
    this.stepButton.hidden = true;
    this.heading.replaceChildren(...(view && view !== "run" ? [htmlElement("b", "", word(view)), " ", word(`${view}Help`)] : []));
    this.setPhase(view ? "running" : "", view ? word("running") : "");
  }

  /** @param {string} line */
  showCommand(line) {
    if (line !== this.commandLine.textContent) this.commandLine.replaceChildren(...wholeWords(line));
  }

  clearOutput() {
    this.screen.clear();
    this.written.replaceChildren();
  }

  /** @param {string} text */
  showText(text) {
    this.welcome.hidden = true;
    this.element.classList.add("wraps");
    this.screen.write([[1, text]]);
  }

  /** The program has been edited. A table goes, but output and messages help with the editing, so they only fade. */
  markStale() {
    if (!this.view) return;
    if (this.view !== "run" && this.view !== "prompt" && this.phase !== "failed") this.prepare("");
    else this.element.classList.add("stale");
    this.status.textContent = word("stale");
  }

  /**
   * @param {string[]} words
   * @param {State} state
   */
  run(words, state) {
    const exercise = state.view === "exercise" && state.exercise;
    const command = exercise ? limitedCommand("web_exercise", words, programOf(exercise)) : limitedCommand(isStepped(state.view) ? "web_record" : "main", words, state);

    if (state.view === "prompt") {
      /** @type {[string, string][]} */
      const own = this.playground.draft.programs().map(({ state: { name, text } }) => [name, text]);
      command.files.unshift(...own.reverse(), ...this.promptFiles);
    }
    this.words = words;
    // Tables and pictures keep their lines whole.
    this.element.classList.toggle("wraps", Boolean(exercise) || isStepped(state.view) || (state.view === "run" && !optionValue(words, "--stack-at")));
    this.runner.start(command, (report) => this.receive(report), exercise ? typedInput(exercise) : state.input);
  }

  /** @param {string} text */
  type(text) {
    this.isAsked = true;
    this.playground.note({ input: [...this.playground.state.input, text] });
    this.setPhase("running", word("running"));
    this.runner.type(text);
  }

  /** An entry that has been stopped is left out when the prompt's input is repeated. */
  stop() {
    const { input } = this.playground.state;

    if (this.phase === "waiting") return this.type(INTERRUPT);
    if (!this.runner.listener) return this.playground.change({ view: "" });
    this.isAsked = true;
    if (this.view === "prompt" && input.length) this.playground.note({ input: [...input.slice(0, -1), INTERRUPT] });
    this.runner.stop();
  }

  /** @param {string} before */
  async complete(before) {
    return this.phase === "waiting" ? this.runner.complete(before) : [];
  }

  /** @param {File} file */
  async addFile(file) {
    const [name, bytes] = [fileName(file.name), new Uint8Array(await file.arrayBuffer())];

    this.promptFiles.set(name, bytes);
    this.runner.addFile(name, bytes);
    this.input.field.value = `:load ${name}`;
    this.input.field.focus();
  }

  /** @param {Report} report */
  receive(report) {
    const { state, pieces, status, files = [] } = report;
    // A table or a list of errors is read from its start. The output of a run ends with what matters most.
    const follows = this.view === "prompt" || (this.view === "run" ? status !== 2 && !optionValue(this.words, "--stack-at") : status === 1 || status === 3);

    this.screen.write(pieces);
    if (state === "restarted") this.clearOutput();
    for (const [name, bytes] of files) this.offer(name, bytes);
    if (state === "waiting") {
      this.setPhase(state, word(this.view === "prompt" ? "prompting" : "waiting"));
      this.stage.close();
      this.input.element.hidden = false;
      if (this.isAsked || document.activeElement === document.body) this.input.field.focus();
    }
    if (state === "waiting" || (follows && pieces.length)) this.screen.scrollToEnd();
    if (state === "ended") this.end(report);
    // On a phone, the results grow with their output.
    if (this.isAsked && (state === "waiting" || state === "ended")) this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * Offers a file that the command has written. It is downloaded at once if the user has just asked for it by name.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  offer(name, bytes) {
    const request = this.view === "prompt" ? this.playground.state.input.slice(-1) : this.words;
    const picture = name.endsWith(".svg") ? [svgImage(new TextDecoder().decode(bytes), name)] : [];
    const element = htmlElement("div", "", ...picture, button("download", word("download", { file: name }), () => download(name, bytes)));

    element.dataset.name = name;
    this.written.querySelector(`[data-name="${CSS.escape(name)}"]`)?.remove();
    this.written.append(element);
    if (this.view === "prompt") this.promptFiles.set(name, bytes);
    if (this.isAsked && !picture.length && request.some((each) => each.includes(name))) download(name, bytes);
  }

  /** @param {Report} report */
  end(report) {
    const { status, answer, isAbandoned } = report;
    const hadFocus = this.element.contains(document.activeElement);
    const { state } = this.playground;

    // A browser without JSPI can stop an entry only by ending the whole command. The earlier entries are repeated.
    if (isAbandoned && status === 130 && this.view === "prompt" && state.input.at(-1) === INTERRUPT && this.isAsked) return this.playground.change({});
    this.input.element.hidden = this.stopButton.hidden = true;
    this.stepButton.hidden = this.view !== "compare" || status !== 0;
    this.setPhase(status === 0 ? "finished" : "failed", answer ? "" : endingText(report));
    if (!this.element.matches(".wraps") && this.view !== "prompt") this.screen.fit();
    if (this.scroll) this.screen.element.scrollTop = this.scroll;
    if (answer) {
      if (this.view === "exercise" && state.exercise) this.stage.openSheet(JSON.parse(answer), this.playground.exercises.sheetOptions(state.exercise));
      else this.stage.open(JSON.parse(answer), state);
      if (this.isAsked || document.activeElement === document.body) (this.stage.stepper ?? this.stage.sheet)?.element.focus();
    } else {
      this.stage.close();
      if (hadFocus) this.returnFocus();
    }
  }

  returnFocus() {
    const canTakeIt = this.starter instanceof HTMLElement && this.starter.offsetParent;

    /** @type {HTMLElement} */ (canTakeIt ? this.starter : this.screen.element).focus({ preventScroll: true });
  }
}
