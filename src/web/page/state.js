// The state of the playground: one value that holds all that the user has chosen. The editor, the menus, the command
// line and the results show it, and the draft and a link store it. algol60-playground(7) lists its fields.
//
// A state is plain JSON and never changes. Playground.change puts a new one in its place.
import { VIEWS } from "./command.js";
import { sourceNamed, sourceOfFile } from "./tables.js";

export const MOST_CHARACTERS = 500000;
export const EXERCISE_VERSION = 1;

/** @typedef {Exercise & {id?: string, title?: string, solution?: string}} StateExercise The page's own have the last three. */

/**
 * @typedef {object} State
 * @property {string} name of the program's file, without a folder
 * @property {string} text
 * @property {string} source its language, as --source spells it
 * @property {string} encoding of the file that was opened, as --encoding spells it; "" for UTF-8
 * @property {string[]} options words of the command line
 * @property {import("./command.js").View | ""} view what the results show; "" is nothing
 * @property {string[]} input what has been typed for that view; see worker.js
 * @property {number} step of the stepper, from 1
 * @property {number[]} panes the compared runs that the stepper shows first
 * @property {string} tour the folder whose tour is open, or ""
 * @property {number[]} tried the buttons of that tour that have been pressed
 * @property {StateExercise | null} exercise it has its own copy of the program, so the editor cannot change it
 * @property {string[]} answers to that exercise
 * @property {string} student the name that is saved with them
 */

/** @type {(value: unknown) => boolean} */
const isString = (value) => typeof value === "string";
/** @type {(test: (item: unknown) => boolean) => (value: unknown) => boolean} */
const isListOf = (test) => (value) => Array.isArray(value) && value.every(test);

/** @param {any} data */
function isExercise(data) {
  const { version, files, options, input, task, id = "", title = "", solution = "" } = data;
  const isProgram = (/** @type {any} */ file) => isListOf(isString)(file) && file.length === 2 && fileName(file[0]) === file[0] && file[1].length <= MOST_CHARACTERS;

  return version === EXERCISE_VERSION && isListOf(isProgram)(files) && files.length === 1 && isListOf(isString)(options) && [input, task, id, title, solution].every(isString);
}

/** @type {{[Field in keyof State]: [usual: State[Field], isSound: (value: any) => boolean]}} */
const FIELDS = {
  name: ["", isString],
  text: ["", isString],
  source: ["", isString],
  encoding: ["", isString],
  options: [[], isListOf(isString)],
  view: ["", (view) => view === "" || (isString(view) && Object.hasOwn(VIEWS, view))],
  input: [[], isListOf(isString)],
  step: [1, Number.isInteger],
  panes: [[], isListOf(Number.isInteger)],
  tour: ["", isString],
  tried: [[], isListOf(Number.isInteger)],
  exercise: [null, (exercise) => exercise === null || isExercise(Object(exercise))],
  answers: [[], isListOf(isString)],
  student: ["", isString],
};

/**
 * A name that is safe as a word of the command line and as the name of a file.
 * @param {string} name
 */
export function fileName(name) {
  return name.replace(/[/\\\p{C}]/gu, "_").slice(-80).replace(/^[-.\s]+/, "").trim() || "program.alg";
}

/**
 * A field that is not given gets its usual value.
 * @param {Partial<State> & {name: string, text: string}} given
 * @returns {State}
 */
export function newState(given) {
  const fields = Object.entries(FIELDS).map(([field, [usual]]) => [field, given[/** @type {keyof State} */ (field)] ?? usual]);
  const name = fileName(given.name);

  return {
    ...Object.fromEntries(fields),
    name,
    text: given.text.replace(/\r\n?/g, "\n"),
    source: (sourceNamed(given.source) ?? sourceOfFile(name)).name,
  };
}

/**
 * Stored data may be anything, so this checks it. A program of version 1 is a state with fewer fields.
 * @param {any} data
 * @returns {State | undefined}
 */
export function stateFrom(data) {
  const isSound = isString(data?.name) && isString(data.text) && Object.entries(FIELDS).every(([field, [, test]]) => !(field in data) || test(data[field]));

  return isSound && (data.view !== "exercise" || data.exercise) ? newState(data) : undefined;
}
