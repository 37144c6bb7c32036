// Where the rows of a picture stand in a window, and how its arrows run. view/draw/drawing.h gives the rules.
// A test checks that this file and drawing.c give the same routes.
"use strict";
/* global HEAP_ORIGIN, addressText, rowAt, targetOf */
/* exported ROW_HEIGHT, PADDING, drawingForWindow, textWidth */

/** @typedef {{rows: Row[], lines: number[], x: number, width: number, addressWidth: number, valueWidth: number}} Column */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: Row, route: Point[]}} Arrow */
/** @typedef {{columns: Column[], arrows: Arrow[], top: number, width: number, height: number}} Drawing */
/** @typedef {{line: number, pointsRight: boolean}} Head */
/** @typedef {{low: number, high: number, lane: number, head?: Head}} Segment */

const ROW_HEIGHT = 22;
const PADDING = 7;
const LETTER_WIDTH = 9;
const NOTE_LETTER_WIDTH = 7;
const LEAST_VALUE_WIDTH = 48;
const LEAST_ROWS = 8;
const WHOLE_ROWS = 40; // a record this short is never split
const WIDEST_PAIR = 1.3; // times the window; a stack and a heap that are no wider are made smaller to fit
const LANE_WIDTH = 9;
const CLEARANCE = 16;
const ABOVE_ROWS = -1;
const WIDE_LETTERS = /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;
const TAIL_SHIFT = 2;
/** @type {Record<string, number>} Kinds of arrow reach a row at different heights, so their heads stay apart. */
const HEAD_HEIGHTS = { control: 4, data: 4, access: 11, reference: 11, environment: 18, dynamic: 18, dangling: 18 };

/** A gutter beside a column, or the channel above them all, in which wires take lanes. */
class Track {
  /** @type {Map<string, Segment>} */
  segments = new Map();
  start = 0;

  /**
   * @param {string} wire
   * @param {number} from
   * @param {number} to
   * @param {Head} [head] if the wire ends in this track
   */
  cover(wire, from, to, head) {
    const old = this.segments.get(wire) ?? { low: from, high: from };
    this.segments.set(wire, { low: Math.min(old.low, from, to), high: Math.max(old.high, from, to), lane: 0, head });
  }

  /**
   * Gives each wire the first lane that is free, and returns the position of the last lane.
   * Of two heads that point away from each other on one line, the right one gets a lane to the right of the other's.
   * @param {number} start
   */
  assignLanes(start) {
    /** @type {Segment[]} */
    const placed = [];
    const segments = [...this.segments.values()];
    const facing = (/** @type {Segment} */ { head }) =>
      head?.pointsRight ? segments.filter((other) => other.head?.line === head.line && !other.head.pointsRight) : [];

    for (const segment of segments.toSorted((a, b) => Math.sign(facing(a).length) - Math.sign(facing(b).length))) {
      segment.lane = Math.max(0, ...facing(segment).map((other) => other.lane + 1));
      const rivals = placed.filter((other) => other.low <= segment.high && segment.low <= other.high);
      while (rivals.some((other) => other.lane === segment.lane)) segment.lane++;
      placed.push(segment);
    }
    this.start = start;
    return start + Math.max(0, ...placed.map((segment) => segment.lane)) * LANE_WIDTH;
  }

  /** @param {string} wire */
  position(wire) {
    return this.start + (this.segments.get(wire)?.lane ?? 0) * LANE_WIDTH;
  }
}

/**
 * @param {string} text
 * @param {number} letterWidth
 */
function textWidth(text, letterWidth = LETTER_WIDTH) {
  return text ? (text.length + (text.match(WIDE_LETTERS)?.length ?? 0)) * letterWidth + PADDING : 0;
}

/**
 * @param {Row[]} rows
 * @returns {Column}
 */
function measureColumn(rows) {
  /** @param {Row} row */
  const words = (row) => PADDING + textWidth(row.label) + textWidth(row.note, NOTE_LETTER_WIDTH) + textWidth(row.mark);
  const cells = rows.filter((row) => row.count);
  const addressWidth = Math.max(0, ...cells.map((row) => textWidth(addressText(row.address, row.count), NOTE_LETTER_WIDTH)));
  const valueWidth = Math.max(LEAST_VALUE_WIDTH, ...cells.map((row) => PADDING + textWidth(row.value)));
  const width = Math.max(0, ...rows.map((row) => words(row) + (row.count ? addressWidth + valueWidth : 0)));
  return { rows, lines: rows.map((row, i) => row.place?.[1] ?? i), x: 0, width, addressWidth, valueWidth };
}

/**
 * A column takes as many whole records as fit. If not even one does, it grows or the record is split.
 * A block of the heap counts as a record.
 * @param {Row[]} rows
 * @param {number} perColumn
 */
function fillColumns(rows, perColumn) {
  const opensPiece = (/** @type {Row} */ row) => row.opensBlock && row.address >= HEAP_ORIGIN;
  const recordEnds = rows.flatMap((row, i) => (row.count && (!rows[i + 1]?.count || opensPiece(rows[i + 1])) ? [i + 1] : []));
  const columns = [];

  for (let first = 0, end; first < rows.length; first = end) {
    const lengths = recordEnds.map((recordEnd) => recordEnd - first).filter((length) => length > 0);
    end = first + (lengths.findLast((length) => length <= perColumn) ?? (lengths[0] <= WHOLE_ROWS ? lengths[0] : perColumn));
    columns.push(measureColumn(rows.slice(first, end)));
  }
  return columns;
}

/**
 * The rows of a graph have their places already.
 * @param {Row[]} rows
 */
function graphColumns(rows) {
  const length = Math.max(...rows.map((row) => row.place?.[0] ?? 0)) + 1;
  return Array.from({ length }, (_, column) => measureColumn(rows.filter((row) => row.place?.[0] === column)));
}

/**
 * Makes a column grow upward from a line. A heading still stands above the rows that belong to it.
 * @param {Column} column
 * @param {number} line
 */
function turnColumn({ rows, lines }, line) {
  let heading = -1;

  for (let i = 0; i <= rows.length; i++) {
    if (rows[i]?.count) lines[i] = line--;
    else if (heading >= 0) lines[heading] = line--;
    if (!rows[i]?.count) heading = i;
  }
}

/**
 * A link leads to a record, and any other arrow to a cell.
 * @param {Row} row
 */
function isLink(row) {
  return row.arrow !== "data" && targetOf(row) < HEAP_ORIGIN;
}

/**
 * A short figure can lack the first cell of a record. A link to that record then ends at its heading.
 * @param {Row[]} rows
 * @param {Row} link
 */
function linkTarget(rows, link) {
  const address = targetOf(link);
  const isItsHeading = (/** @type {Row} */ row) => row.kind.startsWith("heading") && row.address === address;

  return rowAt(rows, address) ?? (isLink(link) ? rows.find(isItsHeading) : undefined);
}

/**
 * The two ends of each arrow. Gutter n is to the left of column n.
 * @param {Row[]} rows
 * @param {Column[]} columns
 */
function findLinks(rows, columns) {
  const slots = new Map(columns.flatMap(({ rows, lines }, column) => rows.map((row, i) => [row, { row, column, index: lines[i] }])));

  return rows.flatMap((row) => {
    const target = row.arrow && linkTarget(rows, row);
    const [from, to] = [slots.get(row), target && slots.get(target)];
    if (!from || !to) return [];
    const goesRight = from.column === to.column ? from.row.arrow !== "control" : from.column < to.column;
    const arrivesRight = from.column === to.column ? goesRight : !goesRight;
    const start = { ...from, gutter: from.column + Number(goesRight) };
    const end = { ...to, gutter: to.column + Number(arrivesRight) };
    return [{ start, end, wire: [from.row.arrow, end.column, end.index, end.gutter].join() }];
  });
}

/**
 * @param {Row[][]} areas each starts a new column
 * @param {number} perColumn
 * @param {boolean} growsUp
 * @returns {Drawing}
 */
function drawingWithColumns(areas, perColumn, growsUp = false) {
  const isGraph = areas[0]?.[0].place;
  const columns = isGraph ? graphColumns(areas.flat()) : areas.flatMap((rows) => fillColumns(rows, perColumn));
  const lastLine = Math.max(...columns.flatMap(({ lines }) => lines));

  for (const column of growsUp && !isGraph ? columns : []) turnColumn(column, lastLine);
  const links = findLinks(areas.flat(), columns);
  const gutters = Array.from({ length: columns.length + 1 }, () => new Track());
  const channel = new Track();

  for (const { start, end, wire } of links) {
    const isDirect = start.gutter === end.gutter;
    const head = { line: end.index, pointsRight: end.gutter === end.column };
    gutters[start.gutter].cover(wire, start.index, isDirect ? end.index : ABOVE_ROWS, isDirect ? head : undefined);
    if (isDirect) continue;
    channel.cover(wire, start.gutter, end.gutter);
    gutters[end.gutter].cover(wire, ABOVE_ROWS, end.index, head);
  }

  const top = channel.segments.size ? channel.assignLanes(0) + CLEARANCE : 0;
  let x = 0;
  columns.forEach((column, i) => {
    column.x = gutters[i].assignLanes(x) + CLEARANCE;
    x = column.x + column.width + CLEARANCE;
  });
  const width = gutters[columns.length].assignLanes(x);
  const height = top + (lastLine + 1) * ROW_HEIGHT;

  const arrows = links.map(({ start, end, wire }) => {
    const tailHeight = ROW_HEIGHT / 2 + (start.gutter > start.column ? TAIL_SHIFT : -TAIL_SHIFT);
    const usual = HEAD_HEIGHTS[start.row.arrow];
    // If the row has an arrow itself, the middle belongs to that tail. A control link then comes in on the newer side.
    const isUpper = (usual === HEAD_HEIGHTS.control) === growsUp;
    const heights = [tailHeight, end.row.arrow ? HEAD_HEIGHTS[isUpper ? "control" : "environment"] : usual];
    const [first, last] = [start, end].map(({ column, index, gutter }, side) => {
      const y = top + index * ROW_HEIGHT + heights[side];
      const edge = columns[column].x + (gutter > column ? columns[column].width : 0);
      const lane = gutters[gutter].position(wire);
      const over = start.gutter === end.gutter ? [] : [{ x: lane, y: channel.position(wire) }];
      return [{ x: edge, y }, { x: lane, y }, ...over];
    });
    return { from: start.row, route: [...first, ...last.reverse()] };
  });
  return { columns, arrows, top, width, height };
}

/**
 * The drawing with the tallest columns that need no scrolling. If that is too wide, the columns grow.
 * The heap, or each half of it, stands beside the stack, or below it in a narrow window.
 * @param {Row[]} rows
 * @param {number} width
 * @param {number} height
 * @param {{joinsHalves?: boolean, growsUp?: boolean}} [choices] the halves of the heap may share their columns
 */
function drawingForWindow(rows, width, height, { joinsHalves, growsUp } = {}) {
  let perColumn = Math.max(LEAST_ROWS, Math.floor(height / ROW_HEIGHT));
  const startsArea = (/** @type {Row} */ row) => row.kind === "heading" && (joinsHalves ? row.address === HEAP_ORIGIN : row.address >= HEAP_ORIGIN);
  const starts = rows.flatMap((row, i) => (!i || startsArea(row) ? [i] : []));
  const areas = starts.map((start, i) => rows.slice(start, starts[i + 1]));
  let drawing = drawingWithColumns(areas, perColumn, growsUp);

  if (rows[0]?.place) return drawing;
  // The channel takes its room from the columns.
  if (drawing.height > height) {
    perColumn = Math.max(LEAST_ROWS, Math.floor((height - drawing.top) / ROW_HEIGHT));
    drawing = drawingWithColumns(areas, perColumn, growsUp);
  }
  while (drawing.width > width && drawing.columns.length > 1) {
    perColumn += Math.ceil(perColumn / 12);
    const isNarrow = perColumn >= rows.length && drawing.width > width * WIDEST_PAIR;
    drawing = drawingWithColumns(isNarrow ? [rows] : areas, perColumn, growsUp);
    if (perColumn >= rows.length) break;
  }
  return drawing;
}
