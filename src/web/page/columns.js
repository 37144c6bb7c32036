// Text that stands in columns. A Chinese character takes two of them.
/* global htmlElement */

const WIDE_CHARACTERS = /([\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]+)/g;
/** The line below the headings of a table. Each of its pieces lies over one column of the table. */
const RULE = /^─+( +─+)+$/;
/** As in view/compare/comparison.c: a result is wrapped at this column, and has at least this room. */
const [TABLE_WIDTH, LEAST_ROOM] = [79, 52];

/**
 * In most fonts a Chinese character is narrower than two columns. The class "wide" adds the rest.
 * @param {string} text
 */
export function inColumns(text) {
  return text.split(WIDE_CHARACTERS).map((part, i) => (i % 2 ? htmlElement("span", "wide", part) : part));
}

/**
 * Puts a NUL after each wide character, so that an index counts columns.
 * @param {string} line
 */
function spread(line) {
  return line.replace(WIDE_CHARACTERS, (run) => run.replace(/./g, "$&\0"));
}

/** @param {string} text */
export function columnCount(text) {
  return Math.max(1, ...text.split("\n").map((line) => spread(line.trimEnd()).length));
}

/**
 * Undoes the command's wrapping, so that the page does not break each line a second time.
 * @param {string[]} lines
 * @param {number} room the command ended a line if the next word did not fit in this many columns
 */
function unwrapped(lines, room) {
  return lines.reduce((text, line, i) => {
    const first = spread(line).match(/^.\0|^[^ ]*/)?.[0] ?? "";
    const isFull = columnCount(lines[i - 1]) + 1 + first.length > room;
    const isWide = first.endsWith("\0") && spread(text).endsWith("\0");

    return `${text}${!isFull ? "\n" : isWide ? "" : " "}${line}`;
  }).trimEnd();
}

/**
 * If some rows have several lines, rules stand between the rows. Otherwise, an empty first cell continues a row.
 * @param {string[]} lines the headings, the rule, and the rows
 */
function table(lines) {
  const starts = [...lines[1].matchAll(/─+/g)].map(({ index }) => index);
  const isRuled = lines.filter((line) => RULE.test(line)).length > 1;
  /** @type {string[][][]} Each cell has its lines. */
  const rows = [];

  for (const [number, line] of lines.map(spread).entries()) {
    const cells = starts.map((start, i) => line.slice(start, starts[i + 1]).replaceAll("\0", "").trim());
    const startsRow = number === 0 || RULE.test(lines[number - 1]) || (!isRuled && cells[0]);

    if (RULE.test(line)) continue;
    if (startsRow) rows.push(cells.map(() => []));
    rows.at(-1)?.forEach((cell, i) => cell.push(cells[i]));
  }

  const room = starts.length > 2 ? 0 : Math.max(LEAST_ROOM, TABLE_WIDTH - starts[1]);
  const texts = rows.map((cells) => cells.map((cell, i) => unwrapped(cell, i ? room : TABLE_WIDTH)));
  return htmlElement("table", "", ...texts.map((cells, row) => htmlElement("tr", "", ...cells.map((cell) => htmlElement(row ? "td" : "th", "", cell)))));
}

/**
 * Turns the tables of a text into real ones, whose cells can wrap. Gives undefined if the text starts with no table.
 * @param {string} text
 */
export function withRealTables(text) {
  const blocks = text.trimEnd().split(/\n\n+/).map((block) => block.split("\n"));

  if (!RULE.test(blocks[0][1] ?? "")) return undefined;
  return blocks.map((lines) => {
    const isPicture = lines.some((line) => line.includes("+=="));

    return RULE.test(lines[1] ?? "") ? table(lines) : isPicture ? htmlElement("div", "", ...inColumns(lines.join("\n"))) : htmlElement("p", "", unwrapped(lines, TABLE_WIDTH));
  });
}
