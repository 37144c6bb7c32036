// The page's words, which come from words.c. An element that shows one follows each change of language.
/* global button, fillIn, htmlElement */

/** @type {Record<string, string>} */
let words = {};
/** @type {(() => void)[]} */
const updates = [];

/** @param {Record<string, string>} table */
export function setWords(table) {
  words = table;
  for (const update of updates) update();
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function word(key, values) {
  return values ? fillIn(words[key], values) : words[key];
}

/**
 * Calls `update` now, and after each change of language.
 * @param {() => void} update
 */
export function followLanguage(update) {
  updates.push(update);
  update();
}

/**
 * For an element that lasts as long as the page.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} key
 * @param {"textContent" | "ariaLabel" | "title"} [property]
 */
export function worded(element, key, property = "textContent") {
  followLanguage(() => (element[property] = word(key)));
  return element;
}

/**
 * The button's class is its key.
 * @param {string} key
 * @param {() => void} onClick
 */
export function wordButton(key, onClick) {
  return worded(button(key, "", onClick), key);
}

/**
 * @param {string} key
 * @param {HTMLElement} control
 */
export function labelled(key, control) {
  return htmlElement("label", key, worded(htmlElement("span", ""), key), control);
}
