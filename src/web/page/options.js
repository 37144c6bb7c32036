// The panel of options. Its menus and its text field are two ways to edit one list of words.
/* global htmlElement */
import { joinWords, optionName, splitWords } from "./command.js";
import { labelled, wordButton } from "./words.js";

const COMPARED = [
  "name,value,…",
  "name,value",
  "name,value,reference",
  "reference,value-result",
  "static,deep,shallow",
  "stack,static-storage",
  "first,next,best,worst",
  "none,count,mark-sweep,compact,copy",
];

/** @type {[key: string, option: string, values: string[]][]} The first value is the default, which needs no word. */
const MENUS = [
  ["pass", "--pass", ["name", "value", "reference", "value-result", "result", "need", "macro"]],
  ["scope", "--scope", ["static", "dynamic"]],
  ["binding", "--binding", ["deep", "shallow"]],
  ["record", "--record", ["blocks", "simple", "links", "display", "pl0", "sebesta", "dragon", "dragon-display"]],
  ["blocks", "--blocks", ["shared", "records"]],
  ["storage", "--storage", ["stack", "static"]],
  ["heap", "--heap", ["∞", "12", "24", "48", "100"]],
  ["fit", "--fit", ["first", "next", "best", "worst", "fixed:4"]],
  ["collect", "--collect", ["mark-sweep", "none", "count", "compact", "copy"]],
  ["compared", "--compare", COMPARED],
];

export class OptionsPanel {
  /** @param {(options: string[]) => void} onChange */
  constructor(onChange) {
    this.menus = MENUS.map(([key, option, values]) => {
      const select = document.createElement("select");
      select.append(...values.map((value, i) => new Option(value, i ? `${option}=${value}` : "")));
      return { key, select };
    });
    this.others = Object.assign(document.createElement("input"), { spellcheck: false, autocapitalize: "off", placeholder: "--strict" });
    this.element = htmlElement(
      "div",
      "panel options",
      ...this.menus.map(({ key, select }) => labelled(key, select)),
      labelled("otherOptions", this.others),
      wordButton("resetOptions", () => {
        this.show([]);
        onChange([]);
      }),
    );
    this.element.addEventListener("input", () =>
      onChange([...this.menus.map(({ select }) => select.value).filter(Boolean), ...splitWords(this.others.value)]),
    );
  }

  /** @param {string[]} options */
  show(options) {
    let rest = options;

    for (const [i, { select }] of this.menus.entries()) {
      const last = options.findLast((word) => optionName(word) === MENUS[i][1]) ?? "";

      select.value = last;
      if (select.selectedIndex < 0) select.selectedIndex = 0;
      else rest = rest.filter((word) => optionName(word) !== MENUS[i][1]);
    }
    this.others.value = joinWords(rest);
  }
}
