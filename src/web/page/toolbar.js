// The two rows of buttons and menus above the editor.
/* global htmlElement, themeButton */
import { parseOptions } from "./command.js";
import { tourFolder } from "./examples.js";
import { languageMenu } from "./languages.js";
import { sourceNamed, sources } from "./tables.js";
import { followLanguage, word, wordButton, worded } from "./words.js";

/** @typedef {import("./command.js").View} View */

/** @type {View[]} */
const MAIN_VIEWS = ["run", "compare", "step"];
/** @type {View[]} */
const OTHER_VIEWS = ["layout", "calls", "trace", "cost", "quadruples", "prompt"];

/**
 * A button that shows and hides a panel.
 * @param {string} key
 * @param {HTMLElement} panel
 */
function toggle(key, panel) {
  const element = wordButton(key, () => {
    panel.hidden = !panel.hidden;
    element.ariaExpanded = String(!panel.hidden);
  });

  panel.hidden = true;
  element.ariaExpanded = "false";
  return element;
}

export class Toolbar {
  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    /** @param {View} view */
    const viewButton = (view) => worded(wordButton(view, () => playground.ask(view)), `${view}Help`, "title");
    const [main, others] = [MAIN_VIEWS, OTHER_VIEWS].map((views) => views.map(viewButton));

    this.viewButtons = [...main, ...others];
    this.costButton = others[OTHER_VIEWS.indexOf("cost")];
    this.name = htmlElement("span", "program-name");
    this.source = worded(document.createElement("select"), "source", "ariaLabel");
    this.source.className = "source";
    this.source.append(...sources.map(({ name, title }) => new Option(title, name)));
    this.source.addEventListener("change", () => playground.setSource(this.source.value));
    this.optionsButton = toggle("optionsMenu", playground.optionsPanel.element);
    this.tourButton = wordButton("tour", () => playground.toggleTour());
    this.header = htmlElement(
      "header",
      "",
      worded(htmlElement("h1", ""), "title"),
      playground.programList.button,
      playground.exercises.button,
      toggle("fileMenu", playground.filesPanel.element),
      wordButton("link", () => playground.share()),
      languageMenu((language) => playground.setLanguage(language)),
      worded(worded(themeButton("◐"), "theme", "ariaLabel"), "theme", "title"),
    );
    this.actions = htmlElement(
      "div",
      "actions",
      htmlElement("div", "main-views", ...main),
      worded(htmlElement("nav", "other-views", this.optionsButton, this.tourButton, ...others), "views", "ariaLabel"),
    );
    /** It stands at the top of the editor. */
    this.programBar = htmlElement("div", "program-bar", this.name, this.source);
    followLanguage(() => (document.title = word("title")));
  }

  /** @param {import("./state.js").State} state */
  show(state) {
    const folder = tourFolder(state);

    this.name.textContent = state.name;
    this.source.value = state.source;
    this.optionsButton.dataset.count = String(parseOptions(state.options).length || "");
    this.costButton.hidden = Boolean(sourceNamed(state.source)?.has_bytes);
    this.tourButton.hidden = !folder;
    this.tourButton.ariaExpanded = String(folder?.name === state.tour);
    for (const each of this.viewButtons) each.ariaCurrent = String(each.classList.contains(state.view || "none"));
  }
}
