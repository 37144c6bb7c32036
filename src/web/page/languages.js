// The human languages of the page: English, and each that the command has a translation for.
import { embedded } from "./runner.js";
import { worded } from "./words.js";

/** @type {string[]} */
const LANGUAGES = JSON.parse(embedded("languages"));

/** It belongs to the reader and not to a program, so it is no part of the state. */
export let language = "en";

/** @param {string} [chosen] the reader's own choice, which comes before the browser's preferences */
export function chooseLanguage(chosen) {
  language = [chosen, ...navigator.languages].map((tag) => tag?.split("-")[0] ?? "").find((code) => LANGUAGES.includes(code)) ?? "en";
}

export function languageOptions() {
  return language === "en" ? [] : [`--language=${language}`];
}

/**
 * Each language has its own name in the menu, so a reader can find it whatever the page now shows.
 * @param {(language: string) => void} onChange
 */
export function languageMenu(onChange) {
  const select = worded(document.createElement("select"), "language", "ariaLabel");

  select.className = "language";
  select.append(...LANGUAGES.map((code) => new Option(new Intl.DisplayNames(code, { type: "language" }).of(code), code)));
  select.value = language;
  select.addEventListener("change", () => onChange(select.value));
  return select;
}
