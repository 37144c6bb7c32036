// Reads the folder examples for bundle.js. page/examples.js describes the result.
//
// A folder's README.md, README.zh.md and so on are its tour. Its about.json may give it a title, and may give each
// program its options and its comments in other languages:
//
//     { "title": { "en": "…", "zh": "…" }, "examples": { "a.alg": { "options": "--heap=12", "zh": ["…", "…"] } } }
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const NO_PROGRAM = /\.(md|svg|png|json|sh|txt)$|^embed\.c$/;

/** The words of a comment, without its marks. In C, a brace starts no comment. */
const COMMENT = /(?<=\bcomment )[^;]+|(?<=\{ )[^}]+?(?= \})|(?<=\(\* )[^]+?(?= \*\))|(?<=\/\/ ).+/g;
const COMMENT_OF_C = /(?<=\/\* )[^]+?(?= \*\/)|(?<=\/\/ ).+/g;

/**
 * The tours name lines by their numbers, so a translation gets as many lines as the comment had.
 * @param {string} text
 * @param {RegExp} comment
 * @param {string[]} translations
 */
function withComments(text, comment, [...translations]) {
  return text.replace(comment, (old) => {
    const lines = (translations.shift() ?? old).split("\n");

    return old.split("\n").map((_, i, { length }) => lines.slice(i, i === length - 1 ? undefined : i + 1).join("")).join("\n");
  });
}

/**
 * @param {string} name
 * @param {string} english
 * @param {{options?: string} & Record<string, string | string[]>} given
 */
function example(name, english, { options, ...translations } = {}) {
  const comment = name.endsWith(".c") ? COMMENT_OF_C : COMMENT;
  const texts = [["en", english], ...Object.entries(translations).map(([code, each]) => [code, withComments(english, comment, [each].flat())])];
  const abouts = texts.map(([code, text]) => [code, text.match(comment)?.[0].replace(/\s+/g, " ") ?? ""]);

  return { name, options: options?.split(" ") ?? [], text: Object.fromEntries(texts), about: Object.fromEntries(abouts) };
}

/** @param {string} name */
function folder(name) {
  const files = readdirSync(join("examples", name), { withFileTypes: true }).filter((entry) => entry.isFile()).map((entry) => entry.name).sort();
  const read = (/** @type {string} */ file) => readFileSync(join("examples", name, file), "utf8");
  const about = files.includes("about.json") ? JSON.parse(read("about.json")) : {};
  const tours = files.filter((file) => /^README.*\.md$/.test(file)).map((file) => [/\W(\w+)\.md$/.exec(file)?.[1] ?? "en", read(file)]);

  return {
    name,
    title: { en: name, ...Object.fromEntries(tours.map(([code, text]) => [code, /^# (.*)/.exec(text)?.[1]])), ...about.title },
    tour: Object.fromEntries(tours),
    examples: files.filter((file) => !NO_PROGRAM.test(file)).map((file) => example(file, read(file), about.examples?.[file])),
    pictures: Object.fromEntries(files.filter((file) => file.endsWith(".svg") && tours.some(([, text]) => text.includes(`](${file})`))).map((file) => [file, read(file)])),
  };
}

/** The tours that follow the order of the textbooks' chapter. Any other folder comes after them. */
const FIRST_FOLDERS = ["passing", "storage", "worksheet", "heap"];

/** The page has no use for the answers that the tests check. */
export function exercises() {
  return JSON.parse(readFileSync("examples/exercises.json", "utf8")).map((/** @type {object} */ each) => ({ ...each, answers: undefined }));
}

export function examples() {
  const names = readdirSync("examples", { withFileTypes: true }).filter((entry) => entry.isDirectory()).map(({ name }) => name);

  return [...new Set([...FIRST_FOLDERS, ...names.sort(), ""])].map(folder).filter((each) => each.examples.length);
}
