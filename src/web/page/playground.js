// The playground. It holds the one state, and all that the user does comes here to change it:
//
//     editor, menus, tour, link ──→ change or note ──→ state ──→ each part's show(state), the draft, the command
//
// `note` only records. `change` also runs the state's view again, at the same step and with the same input.
/* global button, download, htmlElement */
import { VIEWS, commandLine, joinWords, optionValue, viewWords, withoutOptions } from "./command.js";
import { Draft, storeLanguage, storedAnswers } from "./draft.js";
import { Editor } from "./editor.js";
import { exampleIn, exampleNamed, exampleState, exerciseState, firstExample, shippedExercises, tourFolder } from "./examples.js";
import { Exercises } from "./exercises.js";
import { FilesPanel } from "./files.js";
import { chooseLanguage, language } from "./languages.js";
import { makeLink, readLink } from "./link.js";
import { Notice } from "./notice.js";
import { OptionsPanel } from "./options.js";
import { ProgramList } from "./programs.js";
import { Results } from "./results.js";
import { MOST_CHARACTERS, newState } from "./state.js";
import { nameInSource, sourceNamed, sources } from "./tables.js";
import { Toolbar } from "./toolbar.js";
import { Tour } from "./tour.js";
import { word } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{key: string, state: State}} Kept */

const TYPING_DELAY = 400; // milliseconds after a key in the field of options, before the view is run again
const UNNAMED = /^program-\d+\./;

export class Playground {
  draft = new Draft((state) => Boolean(exampleIn(state)) && (!state.exercise || Boolean(state.exercise.id)));
  state = this.draft.resume() ?? firstExample();
  notice = new Notice("status");
  warning = new Notice("alert");
  /** @type {Kept[]} The programs that have been typed over. The editor's undo can return to them. */
  typedOver = [];
  /** @type {string[]} The options that the command line shows. */
  words = [];
  /** It counts the runs, so that only the last of several quick changes starts one. */
  runs = 0;
  /** The keys of the programs that were not stored when the user was last told. */
  unkept = "";

  /** @param {import("./checker.js").Checker} checker */
  constructor(checker) {
    this.checker = checker;
    this.editor = new Editor((text, edit) => this.edited(text, edit));
    this.results = new Results(this);
    this.tour = new Tour(this);
    this.filesPanel = new FilesPanel(this);
    this.programList = new ProgramList(this);
    this.exercises = new Exercises(this);
    this.optionsPanel = new OptionsPanel((options, isTyping) => this.setOptions(options, isTyping));
    this.toolbar = new Toolbar(this);
    this.layOut();
    this.editor.open(this.state.text);
    this.change({});

    addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && !this.results.stage.sheet && this.ask("run"));
    addEventListener("storage", ({ key }) => key === this.draft.key && this.draft.isTaken() && this.keep(Date.now() - 1000));
    addEventListener("beforeunload", (event) => this.draft.homeless.length && event.preventDefault());
    addEventListener("hashchange", () => this.openLink());
    this.openLink();
  }

  layOut() {
    const { toolbar, results, editor } = this;

    editor.element.prepend(toolbar.programBar);
    document.documentElement.lang = language;
    document.body.replaceChildren(
      toolbar.header,
      this.filesPanel.element,
      toolbar.actions,
      this.optionsPanel.element,
      this.warning.element,
      this.notice.element,
      htmlElement("main", "", results.stage.element, this.tour.element, editor.element, results.element),
      this.programList.dialog,
    );
  }

  /** @param {Partial<State>} changes */
  note(changes) {
    this.state = { ...this.state, ...changes };
    for (const part of [this.toolbar, this.filesPanel, this.optionsPanel, this.tour]) part.show(this.state);
    this.results.showCommand(commandLine(this.words, this.state));
    this.keep();
  }

  /**
   * @param {Partial<State>} changes
   * @param {{isAsked?: boolean, delay?: number, guessesSource?: boolean}} [how] `isAsked` if the user has asked for the view
   */
  change(changes, { isAsked = false, delay = 0, guessesSource = false } = {}) {
    this.words = viewWords({ ...this.state, ...changes });
    this.note(changes);
    this.results.prepare(this.state.view, isAsked);
    if (isAsked) this.results.element.scrollIntoView({ block: "nearest" });
    this.run(delay);
    this.check(guessesSource);
  }

  /**
   * The command refuses an option that has no effect on a view. The state keeps it for the other views.
   * @param {number} delay
   */
  async run(delay) {
    const run = ++this.runs;

    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    if (run !== this.runs) return;

    const words = viewWords(this.state);
    const idle = await this.checker.idleOptions(words, VIEWS[this.state.view || "run"], this.state);
    if (run !== this.runs) return;
    this.words = withoutOptions(words, idle.map(({ option }) => option));
    this.results.showCommand(commandLine(this.words, this.state));
    this.optionsPanel.showIdle(idle);
    if (this.state.view) this.results.run(this.words, this.state);
  }

  /** @param {boolean} guessesSource */
  check(guessesSource) {
    this.checker.check(this.state, this.editor, (source) => {
      if (!guessesSource) return;

      const old = this.state.source;
      this.setSource(source);
      this.notice.show(word("sourceGuessed", { source: sourceNamed(source)?.title ?? source }), button("undo", word("undo"), () => this.setSource(old)));
    });
  }

  /** @param {number} [time] */
  keep(time) {
    this.draft.save(this.state, time);

    // A warning that the user has closed comes back only for another program.
    const unkept = this.draft.homeless.map(({ key }) => key).sort().join();
    if (unkept === this.unkept) return;
    this.unkept = unkept;
    if (!unkept) this.warning.close();
    else if (!this.draft.stored().length) this.warning.show(word("notKept"));
    else this.warning.show(word("storageFull"), button("download", word("downloadUnkept"), () => this.downloadUnkept()));
  }

  downloadUnkept() {
    for (const { state } of this.draft.homeless) download(state.name, state.text);
  }

  /**
   * Shows a view from its start, with no input.
   * @param {import("./command.js").View} view
   */
  ask(view) {
    this.notice.close();
    if (view === "prompt" && this.results.isPrompting && !this.results.element.matches(".stale")) this.results.input.field.focus();
    else this.change({ view, input: [], step: 1, panes: [] }, { isAsked: true });
  }

  /** @param {string} text */
  showText(text) {
    this.change({ view: "" });
    this.results.showText(text);
  }

  /**
   * Puts another program in the editor. The one that was there stays in the draft.
   * @param {State} state
   * @param {{kept?: Kept, isAsked?: boolean, guessesSource?: boolean}} [how]
   */
  open(state, { kept, ...how } = {}) {
    const old = { key: this.draft.key, state: this.state };
    const options = state.options.length && !how.isAsked ? ` ${word("broughtOptions", { options: joinWords(state.options) })}` : "";
    const losesOptions = old.state.options.length && !state.options.length;
    const news = word("replaced", { file: state.name }) + (losesOptions ? ` ${word("noOptions")}` : options);

    this.draft.turnTo(kept);
    this.typedOver = [];
    this.editor.open(state.text);
    // In a tour, one example follows another all the time.
    if (how.isAsked && exampleIn(old.state)) this.notice.close();
    else this.notice.show(news, button("undo", word("undo"), () => this.open(old.state, { kept: old })));
    this.change(state, how);
  }

  /** A name that none of the user's programs has. */
  unusedName() {
    const numbers = [this.state, ...this.draft.programs().map(({ state }) => state)].map(({ name }) => Number(/^program-(\d{1,9})\./.exec(name)?.[1] ?? 0));

    return `program-${Math.max(...numbers) + 1}${(sourceNamed(this.state.source) ?? sources[0]).suffixes[0]}`;
  }

  startProgram() {
    this.open(newState({ name: this.unusedName(), text: "" }));
    this.editor.goTo(0);
  }

  /** @param {State} state */
  forget(state) {
    if (state.name === this.state.name && state.text === this.state.text) this.open(firstExample());
    this.draft.forget(state);
    this.keep();
  }

  /**
   * @param {string} text
   * @param {import("./editor.js").Edit} edit
   */
  edited(text, { replacesAll, isPaste }) {
    const isPrompting = this.results.isPrompting;

    if (replacesAll || this.typedOver.at(-1)?.state.text === text) return this.typeOver(text, isPaste);
    if (!isPrompting) this.words = viewWords({ ...this.state, view: "" });
    this.note({ text, encoding: "", ...(!isPrompting && { view: "" }) });
    this.results.markStale();
    this.check(isPaste);
  }

  /**
   * A text that replaces the whole program is another program, so the old one is kept. An example's name and options
   * stay with the example.
   * @param {string} text
   * @param {boolean} guessesSource
   */
  typeOver(text, guessesSource) {
    const old = this.state;
    const known = this.typedOver.findLast(({ state }) => state.text === text);
    const example = exampleNamed(old.name);
    const name = example || UNNAMED.test(old.name) ? this.unusedName() : old.name;
    const options = old.options.filter((each) => !example?.options.includes(each));

    this.typedOver = [...this.typedOver.filter((each) => each !== known), { key: this.draft.key, state: old }].slice(-50);
    this.draft.turnTo(known);
    this.change({ ...(known?.state ?? { name, text, options, encoding: "" }), view: "" }, { guessesSource });
  }

  /**
   * @param {string[]} options
   * @param {boolean} isTyping
   */
  setOptions(options, isTyping) {
    const source = sourceNamed(optionValue(options, "--source"));

    if (source) this.note({ source: source.name });
    if (optionValue(options, "--compare") !== optionValue(this.state.options, "--compare")) this.note({ panes: [] });
    this.change({ options: source ? withoutOptions(options, ["--source"]) : options }, { delay: isTyping ? TYPING_DELAY : 0 });
  }

  /** @param {string} name */
  setSource(name) {
    this.notice.close();
    this.change({ source: name, name: nameInSource(this.state.name, sourceNamed(name) ?? sources[0]) });
  }

  toggleTour() {
    const folder = tourFolder(this.state)?.name ?? "";

    if (!this.results.stage.element.hidden) this.change({ view: "", tour: folder });
    else this.note({ tour: this.state.tour === folder ? "" : folder });
  }

  /** @param {string} chosen */
  async setLanguage(chosen) {
    chooseLanguage(chosen);
    storeLanguage(chosen);
    await this.checker.loadTables();

    const example = exampleIn(this.state);
    const shipped = shippedExercises.find(({ id }) => id === this.state.exercise?.id);
    const { text } = example ? exampleState(example) : this.state;
    const { exercise } = shipped ? exerciseState(shipped) : this.state;
    document.documentElement.lang = language;
    this.notice.close();
    if (example) this.editor.open(text);
    this.change({ text, exercise });
  }

  async share() {
    if (this.state.text.length > MOST_CHARACTERS) return this.filesPanel.refuseAsTooLarge();

    const value = await makeLink(this.state);
    const field = Object.assign(document.createElement("input"), { value, readOnly: true, ariaLabel: word("link") });
    const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);

    this.notice.show([word(isCopied ? "linkCopied" : "linkMade"), ...(location.protocol === "file:" ? [word("linkIsLocal")] : [])].join(" "), field);
    field.focus();
    field.select();
  }

  async openLink() {
    const { hash } = location;

    if (!hash) return;

    const state = await readLink(hash);
    if (typeof state === "string") return this.notice.show(word(state));
    // From now on the draft holds the state, so a reload keeps the reader's changes to it.
    history.replaceState(null, "", location.href.replace(/#.*/, ""));

    // A student who opens the link of an exercise again finds the answers from before.
    const isSameExercise = (/** @type {Kept} */ kept) => JSON.stringify(kept.state.exercise) === JSON.stringify(state.exercise);
    const begun = state.exercise ? [{ key: this.draft.key, state: this.state }, ...this.draft.stored()].filter(isSameExercise) : [];
    const { answers, student } = begun.find((kept) => kept.state.answers.some(Boolean))?.state ?? state;
    const id = state.exercise?.id;
    this.open({ ...state, answers: id ? storedAnswers(id) : answers, student });
    if (state.view === "exercise") this.notice.close();
  }
}
