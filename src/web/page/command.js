// Command lines. The page runs the real command, so each view and each menu is only a word of its command line.

/** The option that asks for each view. */
const VIEWS = {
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
};

/** @typedef {keyof typeof VIEWS} View */

/** These options only shape one view, or are chosen elsewhere in the page. */
const VIEW_OPTIONS = ["--stack-at", "--show", "--blank", "--grow", "--format", "--sequences", "--check", "--language"];

const LIMITS = ["--max-time=10", "--max-memory=64M", "--max-output=256K"];

/** @param {string} word "--pass=value" gives "--pass" */
export function optionName(word) {
  return word.split("=")[0];
}

/**
 * The option --compare=LIST says what a comparison compares, so other views leave it out.
 * @param {View} view
 * @param {string[]} options
 */
export function viewWords(view, options) {
  const compared = options.findLast((word) => optionName(word) === "--compare") ?? "--compare";

  return [...VIEWS[view].map((word) => (word === "--compare" ? compared : word)), ...options.filter((word) => optionName(word) !== "--compare")];
}

/**
 * Finds the view that a command asks for, and the options that also suit the other views.
 * @param {string[]} words
 */
export function splitCommand(words) {
  const views = /** @type {[View, string[]][]} */ (Object.entries(VIEWS));
  const [view] = views.find(([, [first]]) => words.map(optionName).includes(first)) ?? views[0];
  const isOfView = (/** @type {string} */ word) => views.some(([, asking]) => asking.includes(word)) || VIEW_OPTIONS.includes(optionName(word));

  return { view, options: words.filter((word) => !isOfView(word)) };
}

/**
 * The last of two options wins, so the limits come after the user's words. If the last of those lacks its value, it
 * takes --color and not a limit. A word "--" would turn the limits into names of files that do not exist.
 * @param {import("../worker/process.js").Command["entry"]} entry
 * @param {string[]} words
 * @param {import("./program.js").Program} program
 * @returns {import("../worker/process.js").Command}
 */
export function limitedCommand(entry, words, { name, text }) {
  return { entry, words: [...words, "--color=always", ...LIMITS, "--", name], files: [[name, text]] };
}

/**
 * Words as one would type them in a shell.
 * @param {string[]} words
 */
export function joinWords(words) {
  return words.map((word) => (/^[\p{L}\d_=,.:/+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`)).join(" ");
}

/** @param {string} line */
export function splitWords(line) {
  return (line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
}
