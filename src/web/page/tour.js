// A tour is the README.md of a folder of examples. This shows the little Markdown that tours use.
// A command becomes a button, and the output that follows it is left out, so the reader can guess first.
/* global button, htmlElement */
import { splitWords } from "./command.js";
import { inColumns } from "./terminal.js";
import { word } from "./words.js";

/** @typedef {(words: string[]) => (() => void) | undefined} Trial gives the way to run a command, if the page can */

/** @param {string} text */
function inline(text) {
  return text
    .replace(/!?\[([^\]`]*)\]\([^) ]*\)/g, "$1")
    .split(/(`[^`]*`|\*\*[^*]*\*\*)/)
    .map((part, i) => (i % 2 === 0 ? part : part[0] === "`" ? htmlElement("code", "", part.slice(1, -1)) : htmlElement("b", "", part.slice(2, -2))));
}

/** @param {string} text */
function table(text) {
  const rows = text.split("\n").filter((line) => !/^[|:\s-]*$/.test(line));
  const cells = (/** @type {string} */ line) => line.split(/(?<!\\)\|/).slice(1, -1);

  return htmlElement("table", "", ...rows.map((line, i) => htmlElement("tr", "", ...cells(line).map((cell) => htmlElement(i ? "td" : "th", "", ...inline(cell))))));
}

/** @param {string} text */
function prose(text) {
  const [, marks, heading] = /^(#+) (.*)/.exec(text) ?? [];

  if (marks) return htmlElement(`h${marks.length + 1}`, "", ...inline(heading));
  if (text.startsWith("    ")) return htmlElement("pre", "", text.replace(/^ {4}/gm, ""));
  if (text.startsWith("|")) return table(text);
  if (text.startsWith("- ")) return htmlElement("ul", "", ...text.split(/^- /m).slice(1).map((item) => htmlElement("li", "", ...inline(item))));
  return htmlElement("p", "", ...inline(text));
}

/**
 * @param {string} text
 * @param {Trial} trial
 */
function listing(text, trial) {
  return text.split(/^(?=\$ )/m).map((part) => {
    const [, line] = /^\$ (algol60 [^|<>;&\n]*)\n/.exec(part) ?? [];
    const run = line ? trial(splitWords(line).slice(1)) : undefined;

    return run ? htmlElement("p", "trial", button("", word("tryCommand"), run), htmlElement("code", "", line)) : htmlElement("pre", "", ...inColumns(part));
  });
}

/**
 * @param {string} markdown
 * @param {Trial} trial
 */
export function tourElements(markdown, trial) {
  return markdown.split(/^```.*\n?/m).flatMap((part, i) => (i % 2 ? listing(part, trial) : part.trim().split(/\n\n+/).map(prose)));
}
