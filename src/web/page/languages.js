// The languages of the page: English, and each that the command has a translation for.
import { embedded } from "./runner.js";
import { worded } from "./words.js";

/** @type {string[]} */
const LANGUAGES = JSON.parse(embedded("languages"));

/** @param {string} language */
export function languageOptions(language) {
  return language === "en" ? [] : [`--language=${language}`];
}

/** @param {string} [chosen] the reader's earlier choice, which comes before the browser's preferences */
export function preferredLanguage(chosen) {
  return [chosen, ...navigator.languages].map((tag) => tag?.split("-")[0] ?? "").find((code) => LANGUAGES.includes(code)) ?? "en";
}

/**
 * Each language has its own name in the menu, so a reader can find it whatever the page now shows.
 * @param {string} language
 * @param {(language: string) => void} onChange
 */
export function languageMenu(language, onChange) {
  const select = worded(document.createElement("select"), "language", "ariaLabel");

  select.className = "language";
  select.append(...LANGUAGES.map((code) => new Option(new Intl.DisplayNames(code, { type: "language" }).of(code), code)));
  select.value = language;
  select.addEventListener("change", () => onChange(select.value));
  return select;
}
