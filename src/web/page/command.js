// Command lines. The page runs the real command, so each view and each menu is only a word of its command line.
import { languageOptions } from "./languages.js";
import { optionNamed, sourceOfFile } from "./tables.js";

/** @typedef {import("./state.js").State} State */

/** The options that ask for each view. */
export const VIEWS = {
  run: [],
  compare: ["--compare"],
  step: ["--html=steps.html"],
  stepCompared: ["--compare", "--html=steps.html"],
  layout: ["--layout"],
  calls: ["--calls"],
  trace: ["--trace"],
  cost: ["--cost"],
  quadruples: ["--quadruples"],
  prompt: ["-i"],
  exercise: [], // its command is its own
};

/** @typedef {keyof typeof VIEWS} View */

/**
 * The user's options may ask for a view of their own. Run takes all of those, and these views take some.
 * @type {Partial<Record<View, string[]>>}
 */
const COMPANIONS = { compare: ["--stack-at"], calls: ["--stack-at", "--trace"], trace: ["--stack-at", "--calls"], prompt: ["--trace", "--debug", "-e"] };

const LIMITS = { "--max-time": "10", "--max-memory": "64M", "--max-output": "256K" };

/** @typedef {{name: string, value: string | undefined, words: string[]}} Option one option, with the words that gave it */

/**
 * @param {string[]} words
 * @returns {Option[]}
 */
export function parseOptions(words) {
  const options = [];

  for (let i = 0; i < words.length; i++) {
    const [, written, joined] = /^(--[^=]+)(?:=(.*))?$/s.exec(words[i]) ?? /^(-\w)(.+)?$/s.exec(words[i]) ?? ["", words[i]];
    const row = optionNamed(written);
    const takesNext = joined === undefined && Boolean(row?.argument) && !row?.is_optional && i + 1 < words.length;

    options.push({ name: row?.option ?? written, value: takesNext ? words[i + 1] : joined, words: takesNext ? [words[i], words[++i]] : [words[i]] });
  }
  return options;
}

/**
 * The last of two options wins.
 * @param {string[]} words
 * @param {string} name
 */
export function optionValue(words, name) {
  return parseOptions(words).findLast((option) => option.name === name)?.value;
}

/**
 * @param {string[]} words
 * @param {string[]} names
 */
export function withoutOptions(words, names) {
  return parseOptions(words).flatMap((option) => (names.includes(option.name) ? [] : option.words));
}

/** @param {View | ""} view */
export function isStepped(view) {
  return view === "step" || view === "stepCompared";
}

/** @param {Exercise} exercise */
export function programOf({ files: [[name, text]] }) {
  return { name, text };
}

/**
 * The options of the command that writes the page of an exercise.
 * @param {Exercise} exercise
 */
function exerciseWords(exercise) {
  const { options, task } = exercise;

  return [...options, ...(task ? [`--task=${task}`] : []), `--html=${programOf(exercise).name.replace(/\.[^.]*$/, "")}.html`, ...languageOptions()];
}

/**
 * The options of the command that shows a state. --compare=LIST says what a comparison compares, so the other views
 * leave it out. The editor's text is always UTF-8, and the page has a language of its own.
 * @param {State} state
 */
export function viewWords({ name, source, options, view, exercise }) {
  if (view === "exercise" && exercise) return exerciseWords(exercise);

  const shown = view || "run";
  const compared = optionValue(options, "--compare");
  const suits = (/** @type {Option} */ option) => shown === "run" || !optionNamed(option.name)?.is_action || COMPANIONS[shown]?.includes(option.name);
  const unwanted = ["--compare", "--encoding", "--language", ...(isStepped(shown) ? ["-o", "--format", "--blank"] : [])];

  return [
    ...VIEWS[shown].map((word) => (word === "--compare" && compared ? `--compare=${compared}` : word)),
    ...parseOptions(withoutOptions(options, unwanted)).filter(suits).flatMap(({ words }) => words),
    ...(sourceOfFile(name).name === source ? [] : [`--source=${source}`]),
    ...languageOptions(),
  ];
}

/**
 * The reverse of viewWords: the view that a command asks for, and its other options.
 * @param {string[]} words
 * @returns {Pick<State, "view" | "options">}
 */
export function splitCommand(words) {
  const namesIn = (/** @type {string[]} */ some) => parseOptions(some).map(({ name }) => name);
  const views = /** @type {[View, string[]][]} */ (Object.entries(VIEWS)).sort(([, one], [, other]) => other.length - one.length);
  const [view, asking] = views.find(([, each]) => namesIn(each).every((name) => namesIn(words).includes(name))) ?? views[0];
  const dropped = namesIn(asking).filter((name) => name !== "--compare" || !optionValue(words, name));

  return { view, options: withoutOptions(words, [...dropped, "--language"]) };
}

/** @param {string} text such as "0.5" or "64M" */
function amount(text) {
  const [, number, unit] = /^([\d.]+)([KMGT]?)$/.exec(text.toUpperCase()) ?? [];

  return Number(number) * 1024 ** (unit ? "KMGT".indexOf(unit) + 1 : 0);
}

/**
 * The limits come after the user's words, and each is the lower of the page's and the user's. If the user's last word
 * lacks its value, it takes --color and not a limit. A word "--" would turn the limits into files that do not exist.
 * @param {import("../worker/process.js").Command["entry"]} entry
 * @param {string[]} words
 * @param {Pick<State, "name" | "text">} program
 * @returns {import("../worker/process.js").Command}
 */
export function limitedCommand(entry, words, { name, text }) {
  const limits = Object.entries(LIMITS).map(([option, most]) => {
    const given = optionValue(words, option) ?? most;
    return `${option}=${amount(given) < amount(most) ? given : most}`;
  });

  return { entry, words: [...words, "--color=always", ...limits, "--", name], files: [[name, text]] };
}

/**
 * What one would type in a shell, in the folder of the program's file.
 * @param {string[]} words
 * @param {State} state
 */
export function commandLine(words, { name, encoding }) {
  return joinWords(["algol60", ...words, ...(encoding ? [`--encoding=${encoding}`] : []), name]);
}

/** @param {string[]} words */
export function joinWords(words) {
  return words.map((word) => (/^[\p{L}\d_=,.:/+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`)).join(" ");
}

/** @param {string} line */
export function splitWords(line) {
  return (line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
}
