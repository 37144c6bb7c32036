// The examples and the tours, which bundle.js takes from the folder examples.
import { language } from "./languages.js";
import { embedded } from "./runner.js";
import { EXERCISE_VERSION, newState } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {Record<string, string>} Translated a text in each human language that has it */

/**
 * @typedef {object} Example
 * @property {string} name
 * @property {string[]} options those that it needs
 * @property {Translated} text
 * @property {Translated} about its first comment
 */

/**
 * @typedef {object} Folder
 * @property {string} name "" for the folder examples itself
 * @property {Translated} title
 * @property {Translated} tour its README; empty if it has none
 * @property {Example[]} examples
 * @property {Record<string, string>} pictures the text of each SVG file
 */

/**
 * An item of examples/exercises.json.
 * @typedef {object} ShippedExercise
 * @property {string} id
 * @property {string} folder
 * @property {string} file one of the examples
 * @property {string[]} options
 * @property {string} [before] in the tour, it stands before the first command on that file which has this word
 * @property {Translated} title
 * @property {Translated} task
 * @property {Translated} solution
 */

/** @type {ShippedExercise[]} */
export const shippedExercises = JSON.parse(embedded("exercises"));
/** @type {Folder[]} */
export const folders = JSON.parse(embedded("examples"));
const examples = folders.flatMap((folder) => folder.examples);

/** @param {Translated} texts */
export function translated(texts) {
  return texts[language] ?? texts.en ?? "";
}

/** @param {Example} example */
export function exampleState({ name, text, options }) {
  return newState({ name, text: translated(text), options });
}

/** @param {ShippedExercise} shipped */
export function exerciseState({ id, folder, file, options, title, task, solution }) {
  const example = folders.find(({ name }) => name === folder)?.examples.find(({ name }) => name === file) ?? examples[0];
  const state = exampleState(example);
  const words = { title: translated(title), task: translated(task), solution: translated(solution) };

  return newState({ ...state, view: "exercise", exercise: { version: EXERCISE_VERSION, files: [[file, state.text]], options, input: "", id, ...words } });
}

/** It shows something under each of the three main buttons. */
export function firstExample() {
  return exampleState(examples.find(({ name }) => name === "1-sum-and-alias.alg") ?? examples[0]);
}

/**
 * The example that a state holds unchanged, if any.
 * @param {State} state
 */
export function exampleIn(state) {
  return examples.find(({ name, text }) => name === state.name && Object.values(text).includes(state.text));
}

/** @param {string} name */
export function exampleNamed(name) {
  return examples.find((example) => example.name === name);
}

/**
 * The folder whose tour is open, or else that of the program's own tour.
 * @param {State} state
 */
export function tourFolder({ tour, name }) {
  const toured = folders.filter((folder) => folder.tour.en);

  return toured.find((folder) => folder.name === tour) ?? toured.find((folder) => folder.examples.some((example) => example.name === name));
}
