// The examples and the tours, which bundle.js takes from the folder examples, and the menu of programs.
import { embedded } from "./runner.js";
import { word } from "./words.js";

/** @typedef {import("./program.js").Program} Program */

/**
 * @typedef {object} Folder
 * @property {string} name "" for the folder examples itself
 * @property {Record<string, string>} tours the README in each language that it has
 * @property {[name: string, text: string][]} files
 */

/** @type {Folder[]} */
const folders = JSON.parse(embedded("examples"));

/**
 * @param {Folder} folder
 * @returns {Program[]}
 */
export function programsIn(folder) {
  return folder.files.map(([name, text]) => ({ name, text, options: [] }));
}

/** It shows something under each of the three main buttons. */
export function firstExample() {
  const programs = folders.flatMap(programsIn);

  return programs.find(({ name }) => name === "1-sum-and-alias.alg") ?? programs[0];
}

/** @param {Program} program */
export function isExample(program) {
  return folders.some(({ files }) => files.some(([, text]) => text === program.text));
}

/** @param {string} name */
export function folderWithTourOf(name) {
  return folders.find(({ tours, files }) => tours.en && files.some(([each]) => each === name));
}

/**
 * @param {Folder} folder
 * @param {string} language
 */
export function tourText({ tours }, language) {
  return tours[language] ?? tours.en;
}

export class ProgramMenu {
  element = document.createElement("select");
  /** @type {(() => void)[]} What each option does, in the order of the options. */
  actions = [];

  /**
   * @param {(program: Program) => void} onProgram
   * @param {(folder: Folder) => void} onTour
   */
  constructor(onProgram, onTour) {
    this.onProgram = onProgram;
    this.onTour = onTour;
    this.element.className = "examples";
    this.element.addEventListener("change", () => this.actions[this.element.selectedIndex]());
    // The choice stays while the menu has the focus, so that the arrow keys can move through it.
    this.element.addEventListener("blur", () => (this.element.selectedIndex = 0));
  }

  /**
   * @param {Program[]} earlier
   * @param {string} language
   */
  fill(earlier, language) {
    /** @type {(text: string, action: () => void) => HTMLOptionElement} */
    const option = (text, action) => {
      this.actions.push(action);
      return new Option(text);
    };
    /** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement} */
    const group = (label, options) => {
      const element = Object.assign(document.createElement("optgroup"), { label });
      element.append(...options);
      return element;
    };
    /** @param {Folder} folder */
    const folderGroup = (folder) => {
      const title = /^# (.*)/.exec(tourText(folder, language) ?? "")?.[1];
      const tour = title ? [option(word("readTour"), () => this.onTour(folder))] : [];

      return group(title ?? `examples/${folder.name}`, [...tour, ...programsIn(folder).map((each) => option(each.name, () => this.onProgram(each)))]);
    };
    /** @param {Program} program */
    const earlierOption = (program) => option(`${program.name}: ${program.text.replace(/\s+/g, " ").slice(0, 40)}`, () => this.onProgram(program));
    const { selectedIndex } = this.element;

    this.actions = [];
    this.element.ariaLabel = word("examples");
    this.element.replaceChildren(
      option(word("examples"), () => {}),
      ...folders.map(folderGroup),
      ...(earlier.length ? [group(word("earlier"), earlier.map(earlierOption))] : []),
    );
    this.element.selectedIndex = selectedIndex < this.actions.length - earlier.length ? Math.max(selectedIndex, 0) : 0;
  }
}
