// The panel of options. Its menus and its text field show the same list of words, and each can change it.
/* global htmlElement */
import { joinWords, optionValue, parseOptions, splitWords, withoutOptions } from "./command.js";
import { optionGroups } from "./tables.js";
import { followLanguage, labelled, word, wordButton } from "./words.js";

/** @typedef {import("./tables.js").OptionRow} OptionRow */

class OptionMenu {
  select = document.createElement("select");

  /**
   * @param {OptionRow} row
   * @param {(words: string[]) => void} onChoice the default needs no word
   */
  constructor({ option, label, help, values = [] }, onChoice) {
    this.option = option;
    this.help = help;
    this.choices = values.map(({ word, description }) => new Option([word, description].filter(Boolean).join(" – "), word));
    this.select.name = option;
    this.select.addEventListener("change", () => onChoice(this.select.selectedIndex ? [`${option}=${this.select.value}`] : []));
    this.element = htmlElement("label", "", htmlElement("span", "", label ?? option), this.select);
  }

  /** @param {string[]} options */
  show(options) {
    const value = optionValue(options, this.option) ?? this.choices[0].value;
    const typed = this.choices.some((choice) => choice.value === value) ? [] : [new Option(value, value)];

    if (typed.length || this.select.length !== this.choices.length) this.select.replaceChildren(...this.choices, ...typed);
    this.select.value = value;
  }
}

export class OptionsPanel {
  /** @type {string[]} */
  options = [];
  /** @type {OptionMenu[]} */
  menus = [];

  /** @param {(options: string[], isTyping: boolean) => void} onChange */
  constructor(onChange) {
    const menus = htmlElement("div", "menus");

    this.field = Object.assign(document.createElement("input"), { spellcheck: false, autocapitalize: "off", placeholder: "--strict" });
    this.field.addEventListener("input", () => onChange(splitWords(this.field.value), true));
    this.remarks = htmlElement("p", "remarks");
    this.element = htmlElement("div", "panel options", menus, labelled("allOptions", this.field), wordButton("resetOptions", () => onChange([], false)), this.remarks);
    followLanguage(() => {
      const rows = optionGroups.flatMap(({ options }) => options).filter(({ label }) => label);

      this.menus = rows.map((row) => new OptionMenu(row, (words) => onChange([...withoutOptions(this.options, [row.option]), ...words], false)));
      menus.replaceChildren(...this.menus.map(({ element }) => element));
      this.show(this);
    });
  }

  /** @param {{options: string[]}} state */
  show({ options }) {
    this.options = options;
    for (const menu of this.menus) menu.show(options);
    // While the user types, the field keeps its own blanks and quotes.
    if (joinWords(splitWords(this.field.value)) !== joinWords(options)) this.field.value = joinWords(options);
  }

  /** @param {import("./checker.js").IdleOption[]} idle */
  showIdle(idle) {
    const given = parseOptions(this.options).map(({ name }) => name);

    for (const { option, help, element } of this.menus) {
      const reason = idle.find((each) => each.option === option)?.reason;

      element.classList.toggle("idle", Boolean(reason));
      element.title = reason ?? help;
    }
    this.remarks.textContent = idle.filter(({ option }) => given.includes(option)).map((each) => word("leftOut", each)).join("\n");
  }
}
