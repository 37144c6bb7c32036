// The playground: it joins the editor, the menus and the results, and keeps the draft.
/* global button, htmlElement, region, themeButton */
import { optionName, splitCommand, viewWords } from "./command.js";
import { Editor } from "./editor.js";
import { ProgramMenu, firstExample, folderWithTourOf, programsIn, tourText } from "./examples.js";
import { FilesPanel } from "./files.js";
import { languageMenu, languageOptions } from "./languages.js";
import { makeLink, readLink } from "./link.js";
import { OptionsPanel } from "./options.js";
import { MOST_CHARACTERS } from "./program.js";
import { Results } from "./results.js";
import { embedded } from "./runner.js";
import { tourElements } from "./tour.js";
import { followLanguage, setWords, word, wordButton, worded } from "./words.js";

/** @typedef {import("./program.js").Program} Program */
/** @typedef {import("./command.js").View} View */

/** @type {View[]} */
const MAIN_VIEWS = ["run", "compare", "step"];
/** @type {View[]} */
const OTHER_VIEWS = ["layout", "calls", "trace", "cost", "quadruples", "prompt"];

export class Playground {
  /**
   * @param {import("./draft.js").Draft} draft
   * @param {import("./checker.js").Checker} checker
   * @param {string} language
   */
  constructor(draft, checker, language) {
    const { name, text, options } = draft.opened ?? firstExample();

    this.draft = draft;
    this.checker = checker;
    this.language = language;
    this.name = name;
    this.options = options;
    this.editor = new Editor(text, () => this.changed());
    this.results = new Results(() => this.show("stepCompared"));
    this.menu = new ProgramMenu((program) => this.replace(program), (folder) => this.startTour(folder));
    this.optionsPanel = new OptionsPanel((words) => this.setOptions(words));
    this.notice = htmlElement("div", "notice");
    this.notice.setAttribute("role", "status");
    this.tour = worded(region("tour-text", ""), "tour", "ariaLabel");
    this.tourButton = this.toggle("tour", this.tour);
    this.tourButton.addEventListener("click", () => this.results.closeStepper());
    this.optionsButton = this.toggle("optionsMenu", this.optionsPanel.element);
    /** @type {import("./examples.js").Folder | undefined} */
    this.tourFolder = undefined;

    this.layOut();
    this.optionsPanel.show(options);
    this.showProgram();
    this.checker.check(this.program, languageOptions(language), this.editor);
    addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.show("run"));
    addEventListener("hashchange", () => this.openLink());
    this.openLink();
  }

  /** @returns {Program} */
  get program() {
    return { name: this.name, text: this.editor.text, options: this.options };
  }

  layOut() {
    const files = new FilesPanel(this).element;
    const [main, others] = [MAIN_VIEWS, OTHER_VIEWS].map((views) => views.map((view) => wordButton(view, () => this.show(view))));
    const tools = [this.toggle("fileMenu", files), wordButton("link", () => this.share())];
    const languages = languageMenu(this.language, (language) => this.setLanguage(language));

    worded(main[0], "runKey", "title");
    document.body.replaceChildren(
      htmlElement("header", "", worded(htmlElement("h1", ""), "title"), this.menu.element, ...tools, languages, worded(themeButton(""), "theme")),
      files,
      htmlElement(
        "div",
        "actions",
        htmlElement("div", "main-views", ...main),
        worded(htmlElement("nav", "other-views", this.optionsButton, this.tourButton, ...others), "views", "ariaLabel"),
      ),
      this.optionsPanel.element,
      this.notice,
      htmlElement("main", "", this.results.stage, this.tour, this.editor.element, this.results.element),
    );
    followLanguage(() => {
      document.title = word("title");
      document.documentElement.lang = this.language;
    });
  }

  /**
   * A button that shows and hides a panel.
   * @param {string} key
   * @param {HTMLElement} panel
   */
  toggle(key, panel) {
    const element = wordButton(key, () => {
      panel.hidden = !panel.hidden;
      element.ariaExpanded = String(!panel.hidden);
    });

    panel.hidden = true;
    element.ariaExpanded = "false";
    return element;
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} controls
   */
  notify(text, ...controls) {
    this.notice.replaceChildren(htmlElement("span", "", text), ...controls, button("close", word("close"), () => this.notice.replaceChildren()));
  }

  /**
   * @param {View} view
   * @param {number} [step]
   */
  show(view, step) {
    this.run(view, viewWords(view, this.options), step);
  }

  /**
   * @param {View} view
   * @param {string[]} words
   * @param {number} [step]
   */
  run(view, words, step) {
    this.notice.replaceChildren();
    this.results.run(view, [...words, ...languageOptions(this.language)], this.program, step);
  }

  changed() {
    if (!this.draft.save(this.program)) this.notify(word("notKept"));
    this.checker.check(this.program, languageOptions(this.language), this.editor);
  }

  /** @param {string[]} options */
  setOptions(options) {
    this.options = options;
    this.results.clear();
    this.showProgram();
    this.changed();
  }

  /** Shows all that follows from the program's name, its options and the language. */
  showProgram() {
    const folder = folderWithTourOf(this.name);

    this.menu.fill(this.draft.earlier, this.language);
    this.results.showCommand([...viewWords("run", this.options), ...languageOptions(this.language)], this.name);
    this.optionsButton.dataset.count = this.options.length ? String(this.options.length) : "";
    this.tourButton.hidden = !folder;
    if (!folder && !this.tour.hidden) this.tourButton.click();
    if (folder && folder !== this.tourFolder) {
      this.tour.replaceChildren(...tourElements(tourText(folder, this.language), (words) => this.trial(folder, words)));
      this.tour.scrollTop = 0;
    }
    this.tourFolder = folder;
  }

  /**
   * Puts another program in the editor. The one that was there can be brought back.
   * @param {Program} program
   */
  replace(program) {
    const old = this.program;

    this.draft.keep(old);
    this.name = program.name;
    this.options = program.options;
    this.editor.text = program.text;
    this.optionsPanel.show(program.options);
    this.notify(word("replaced", { file: program.name }), button("undo", word("undo"), () => this.replace(old)));
    this.setOptions(program.options);
  }

  /** @param {import("./examples.js").Folder} folder */
  startTour(folder) {
    if (folder !== this.tourFolder) this.replace(programsIn(folder)[0]);
    if (this.tour.hidden) this.tourButton.click();
  }

  /**
   * Gives the way to run a command of a tour. If its program is in the editor, the reader's changes stay.
   * @param {import("./examples.js").Folder} folder
   * @param {string[]} words
   */
  trial(folder, words) {
    const example = programsIn(folder).find(({ name }) => name === words.at(-1));
    const given = words.slice(0, -1);
    const { view, options } = splitCommand(given);

    // The page cannot show a file that the command writes.
    if (!example || given.some((each) => ["-o", "--html"].includes(optionName(each)))) return undefined;
    return () => {
      if (this.name !== example.name) this.replace(example);
      this.optionsPanel.show(options);
      this.setOptions(options);
      this.run(view, given);
    };
  }

  /** @param {string} language */
  async setLanguage(language) {
    const words = await this.checker.words(languageOptions(language));
    const { place } = this.results;

    this.language = this.draft.language = language;
    this.tourFolder = undefined;
    this.notice.replaceChildren();
    if (words) setWords(words);
    this.setOptions(this.options);
    if (place) this.show(place.view, place.step);
  }

  async share() {
    if (this.editor.text.length > MOST_CHARACTERS) return this.notify(word("tooLarge", { count: MOST_CHARACTERS }));

    const value = await makeLink(this.program, this.results.place);
    const field = Object.assign(document.createElement("input"), { value, readOnly: true, ariaLabel: word("link") });
    const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);

    this.notify(word(isCopied ? "linkCopied" : "linkMade"), field);
    field.focus();
    field.select();
  }

  async openLink() {
    const { hash } = location;

    if (!hash) return;

    const link = await readLink(hash);
    if (typeof link === "string") return this.notify(word(link));
    // From now on the draft holds the program, so a reload keeps the reader's changes to it.
    history.replaceState(null, "", location.href.replace(/#.*/, ""));
    this.replace(link.program);
    if (link.place) this.show(link.place.view, link.place.step);
  }

  showLicences() {
    this.results.showText(JSON.parse(embedded("licences")));
  }
}
