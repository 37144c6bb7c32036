// The interpreter's tables of options and of languages. The menus are made from them, so the page names no option's
// values and no language.

/**
 * @typedef {object} OptionRow
 * @property {string} option such as "--pass"
 * @property {string | null} argument
 * @property {string} help
 * @property {string} [label] only an option with a label gets a menu
 * @property {boolean} is_optional its value may be left out
 * @property {boolean} is_action it asks for a view
 * @property {{word: string, description: string}[]} [values] the first is the default
 */

/** @typedef {{title: string, options: OptionRow[]}} OptionGroup */
/** @typedef {{name: string, title: string, suffixes: string[], has_bytes: boolean}} SourceLanguage */

/** @type {OptionGroup[]} */
export let optionGroups = [];
/** @type {SourceLanguage[]} The first is the language of a file with an unknown suffix. */
export let sources = [];

/**
 * @param {OptionGroup[]} newGroups
 * @param {SourceLanguage[]} newSources
 */
export function setTables(newGroups, newSources) {
  optionGroups = newGroups;
  sources = newSources;
}

/**
 * As at a command line, the start of a name is enough if only one option has it.
 * @param {string} name
 */
export function optionNamed(name) {
  const rows = optionGroups.flatMap(({ options }) => options).filter(({ option }) => option.startsWith(name));

  return rows.length === 1 ? rows[0] : rows.find(({ option }) => option === name);
}

/** @param {string | undefined} name */
export function sourceNamed(name) {
  return sources.find((source) => source.name === name);
}

/** @param {string} file */
export function sourceWithSuffixOf(file) {
  return sources.find(({ suffixes }) => suffixes.some((suffix) => file.toLowerCase().endsWith(suffix)));
}

/** @param {string} file */
export function sourceOfFile(file) {
  return sourceWithSuffixOf(file) ?? sources[0];
}

/**
 * Gives a file the suffix of a language, unless its own suffix means no language.
 * @param {string} file
 * @param {SourceLanguage} source
 */
export function nameInSource(file, source) {
  return (sourceWithSuffixOf(file) ?? source) === source ? file : file.replace(/\.[^.]*$/, source.suffixes[0]);
}
