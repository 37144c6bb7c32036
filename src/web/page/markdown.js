// The little Markdown that tours use.
/* global htmlElement */

/** A paragraph that ends with the HTML comment "shell" is for those who read the tour at a command line. */
const SHELL_ONLY = /<!-+ shell -+>$/;

/** @param {string} text */
function inline(text) {
  return text
    .replace(/\[([^\]`]*)\]\([^) ]*\)/g, "$1")
    .replace(/(?<=[^\0-\u2e7f])\n(?=[^\0-\u2e7f])/g, "") // Chinese has no blanks between its words
    .split(/(`[^`]*`|\*\*[^*]*\*\*)/)
    .map((part, i) => (i % 2 === 0 ? part : part[0] === "`" ? htmlElement("code", "", part.slice(1, -1)) : htmlElement("b", "", part.slice(2, -2))));
}

/** @param {string} text */
function table(text) {
  const rows = text.split("\n").filter((line) => !/^[|:\s-]*$/.test(line));
  const cells = (/** @type {string} */ line) => line.split(/(?<!\\)\|/).slice(1, -1);

  return htmlElement("table", "", ...rows.map((line, i) => htmlElement("tr", "", ...cells(line).map((cell) => htmlElement(i ? "td" : "th", "", ...inline(cell))))));
}

/**
 * A command line may break between its words, but not after the dashes of an option.
 * @param {string} line
 */
export function wholeWords(line) {
  return line.split(/(\S+)/).map((part, i) => (i % 2 ? htmlElement("span", "whole", part) : part));
}

/**
 * In an image, the scripts of an SVG file cannot run.
 * @param {string} svg
 * @param {string} alt
 */
export function svgImage(svg, alt) {
  return Object.assign(document.createElement("img"), { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

/**
 * Cuts a text into its paragraphs and its fenced blocks. HTML is left out.
 * @param {string} markdown
 */
export function blocksOf(markdown) {
  return markdown
    .split(/^(```.*\n[^]*?^```)$/m)
    .flatMap((part, i) => (i % 2 ? [part] : part.replace(/^\n+/, "").trimEnd().split(/\n\n+/)))
    .filter((block) => block && !block.startsWith("<") && !SHELL_ONLY.test(block));
}

/**
 * @param {string} block
 * @param {Record<string, string>} pictures
 */
export function prose(block, pictures) {
  const [, marks, heading] = /^(#+) (.*)/.exec(block) ?? [];
  const [, alt, picture] = /^!\[(.*)\]\((.*)\)$/.exec(block) ?? [];

  if (marks) return htmlElement(`h${marks.length + 1}`, "", ...inline(heading));
  if (pictures[picture]) return svgImage(pictures[picture], alt);
  if (block.startsWith("|")) return table(block);
  if (block.startsWith("- ")) return htmlElement("ul", "", ...block.split(/^- /m).slice(1).map((item) => htmlElement("li", "", ...inline(item))));
  return htmlElement("p", "", ...inline(block));
}
