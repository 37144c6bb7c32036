// A tour is the README.md of a folder of examples. Each of its commands becomes a button, below the program that it
// runs. The output is left out, and the rest of the section waits until the button is pressed, so the reader can
// guess first. If the page has an exercise on that program, a button offers it before the command.
/* global button, htmlElement, region */
import { inColumns } from "./columns.js";
import { joinWords, splitCommand, splitWords } from "./command.js";
import { doneExercises } from "./draft.js";
import { exampleState, shippedExercises, tourFolder, translated } from "./examples.js";
import { blocksOf, prose, wholeWords } from "./markdown.js";
import { word, worded } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./examples.js").Folder} Folder */

/** @param {string} text */
function listing(text) {
  return htmlElement("div", "listing", ...text.trimEnd().split("\n").map((line) => htmlElement("code", "", line)));
}

export class Tour {
  element = worded(region("tour-text", ""), "tour", "ariaLabel");
  /** The text that the element shows. */
  markdown = "";
  /** @type {HTMLElement[]} The paragraph of each button. */
  trials = [];
  /** @type {Set<string>} The programs that the tour has shown so far. */
  listed = new Set();
  /** @type {Map<string, HTMLElement>} The sign beside each exercise that it has offered so far. */
  offered = new Map();

  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
  }

  /** @param {State} state */
  show(state) {
    const folder = tourFolder(state);
    const wasHidden = this.element.hidden;

    this.element.hidden = !state.tour || folder?.name !== state.tour;
    if (!folder || this.element.hidden) return;

    const isNew = translated(folder.tour) !== this.markdown;
    // Another language has the same sections, so the reader stays in the same one.
    const section = !wasHidden && folder === this.folder ? this.sectionInSight() : -1;
    if (isNew) this.fill(folder);
    this.hideAnswers(state.tried);
    this.showDone();
    if (isNew || wasHidden) this.scrollTo(section, state.tried);
  }

  /** @param {Folder} folder */
  fill(folder) {
    this.folder = folder;
    this.markdown = translated(folder.tour);
    this.trials = [];
    this.listed.clear();
    this.offered.clear();
    this.element.replaceChildren(...blocksOf(this.markdown).flatMap((block) => this.blockElements(block, folder)));
  }

  /**
   * @param {string} block
   * @param {Folder} folder
   * @returns {HTMLElement[]}
   */
  blockElements(block, folder) {
    if (block.startsWith("```")) return block.replace(/^```.*\n?/gm, "").split(/^(?=\$ )/m).flatMap((part) => this.commandElements(part, folder));
    if (block.startsWith("    ")) return block.replace(/^ {4}/gm, "").split(/^(?=algol60 )/m).flatMap((part) => this.commandElements(part, folder));
    return [prose(block, folder.pictures)];
  }

  /**
   * @param {string} text a command with its output, or any other text whose lines must stay whole
   * @param {Folder} folder
   */
  commandElements(text, folder) {
    const words = splitWords(/^(?:\$ )?algol60 ([^|<>;&\n]*)$/.exec(text.split("\n")[0])?.[1] ?? "");
    const example = folder.examples.find(({ name }) => name === words.at(-1));

    if (!example) return [htmlElement("pre", "", ...inColumns(text))];

    const number = this.trials.length;
    const given = words.slice(0, -1).filter((each) => !each.startsWith("--language"));
    const press = () => {
      const { tour, tried } = this.playground.state;
      this.playground.open({ ...exampleState(example), ...splitCommand(given), tour, tried: [...tried.filter((each) => each !== number), number] }, { isAsked: true });
      this.trials[number].nextElementSibling?.scrollIntoView({ block: "nearest" });
    };
    const program = this.listed.has(example.name) ? [] : [listing(translated(example.text))];

    this.listed.add(example.name);
    this.trials.push(htmlElement("p", "trial", button("", word("tryCommand"), press), htmlElement("code", "", ...wholeWords(joinWords([...given, example.name])))));
    return [...program, ...this.exerciseElements(folder, example.name, given), this.trials[number]];
  }

  /**
   * @param {Folder} folder
   * @param {string} name of the program
   * @param {string[]} words the other words of the command that follows
   */
  exerciseElements(folder, name, words) {
    const due = shippedExercises.filter((each) => each.folder === folder.name && each.file === name && !this.offered.has(each.id) && (!each.before || words.includes(each.before)));

    return due.map((each) => {
      const sign = htmlElement("span", "");

      this.offered.set(each.id, sign);
      return htmlElement("p", "offer", button("", word("predictFirst"), () => this.playground.exercises.openShipped(each, true)), sign);
    });
  }

  showDone() {
    const done = doneExercises();

    for (const [id, sign] of this.offered) sign.textContent = done.includes(id) ? word("done") : "";
  }

  /** @param {number[]} tried */
  hideAnswers(tried) {
    let waits = false;

    for (const element of /** @type {Iterable<HTMLElement>} */ (this.element.children)) {
      const number = this.trials.indexOf(element);

      if (element.matches("h3")) waits = false;
      element.hidden = waits;
      if (number >= 0) waits ||= !tried.includes(number);
    }
  }

  sectionInSight() {
    const { top, height } = this.element.getBoundingClientRect();

    return [...this.element.querySelectorAll("h3")].findLastIndex((heading) => heading.getBoundingClientRect().top < top + height / 2);
  }

  /**
   * Without a section, it goes to that of the button that was pressed last.
   * @param {number} section
   * @param {number[]} tried
   */
  scrollTo(section, tried) {
    const headings = [...this.element.querySelectorAll("h3")];
    const last = this.trials[tried.at(-1) ?? -1];
    const heading = headings[section] ?? headings.findLast(({ offsetTop }) => offsetTop < last?.offsetTop);

    this.element.scrollTop = heading?.offsetTop ?? 0;
  }
}
