// A program as the playground holds it. Links and drafts store it in this form.

export const MOST_CHARACTERS = 500000;

/**
 * @typedef {object} Program
 * @property {string} name of its file, without a folder
 * @property {string} text
 * @property {string[]} options words of the command line
 */

/**
 * A name that is safe as a word of the command line and as the name of a file.
 * @param {string} name
 */
export function fileName(name) {
  return name.replace(/[/\\\p{C}]/gu, "_").replace(/^[-.]+/, "").slice(-80) || "program.alg";
}

/**
 * Stored data may be anything, so this checks it.
 * @param {any} data
 * @returns {Program | undefined}
 */
export function programFrom(data) {
  const { name, text, options } = data ?? {};
  const isSound = Array.isArray(options) && [name, text, ...options].every((each) => typeof each === "string");

  return isSound ? { name: fileName(name), text, options } : undefined;
}
