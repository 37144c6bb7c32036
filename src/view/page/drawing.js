// Where the bands of a picture stand in a window, and how its arrows run. view/drawing.h gives the rules.
"use strict";
/* exported BAND_HEIGHT, PADDING, drawingForWindow, bandAt, textWidth */

/** @typedef {{bands: Band[], x: number, width: number, addressWidth: number, valueWidth: number}} Column */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: Band, route: Point[]}} Arrow */
/** @typedef {{columns: Column[], arrows: Arrow[], top: number, width: number, height: number}} Drawing */
/** @typedef {{low: number, high: number, lane: number}} Stretch */

const BAND_HEIGHT = 22;
const PADDING = 7;
const LETTER_WIDTH = 9;
const NOTE_LETTER_WIDTH = 7;
const LEAST_VALUE_WIDTH = 48;
const LEAST_ROWS = 8;
const WHOLE_ROWS = 40; // a record this short is never split
const LANE_WIDTH = 9;
const CLEARANCE = 16;
const ABOVE_ROWS = -1;
const WIDE_LETTERS = /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;
const TAIL_SHIFT = 2;
/** @type {Record<string, number>} Kinds of arrow reach a band at different heights, so their heads stay apart. */
const HEAD_HEIGHTS = { control: 4, data: 4, access: 11, environment: 18, dynamic: 18 };

/** A gutter beside a column, or the channel above them all, in which wires take lanes. */
class Track {
  /** @type {Map<string, Stretch>} */
  stretches = new Map();
  start = 0;

  /**
   * @param {string} wire
   * @param {number} from
   * @param {number} to
   */
  cover(wire, from, to) {
    const { low, high } = this.stretches.get(wire) ?? { low: from, high: from };
    this.stretches.set(wire, { low: Math.min(low, from, to), high: Math.max(high, from, to), lane: 0 });
  }

  /**
   * Gives each wire the first lane that is free, and returns the position of the last lane.
   * @param {number} start
   */
  assignLanes(start) {
    /** @type {Stretch[]} */
    const placed = [];
    for (const stretch of this.stretches.values()) {
      const rivals = placed.filter((other) => other.low <= stretch.high && stretch.low <= other.high);
      while (rivals.some((other) => other.lane === stretch.lane)) stretch.lane++;
      placed.push(stretch);
    }
    this.start = start;
    return start + Math.max(0, ...placed.map((stretch) => stretch.lane)) * LANE_WIDTH;
  }

  /** @param {string} wire */
  position(wire) {
    return this.start + (this.stretches.get(wire)?.lane ?? 0) * LANE_WIDTH;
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
 * @param {Band[]} bands
 * @returns {Column}
 */
function measureColumn(bands) {
  /** @param {Band} band */
  const words = (band) => PADDING + textWidth(band.label) + textWidth(band.note, NOTE_LETTER_WIDTH) + textWidth(band.mark);
  const cells = bands.filter((band) => band.count);
  const addressWidth = Math.max(0, ...cells.map((band) => textWidth(String(band.address), NOTE_LETTER_WIDTH)));
  const valueWidth = Math.max(LEAST_VALUE_WIDTH, ...cells.map((band) => PADDING + textWidth(band.value)));
  const width = Math.max(...bands.map((band) => words(band) + (band.count ? addressWidth + valueWidth : 0)));
  return { bands, x: 0, width, addressWidth, valueWidth };
}

/**
 * A column takes as many whole records as fit. If not even one does, it grows or the record is split.
 * @param {Band[]} bands
 * @param {number} rows
 */
function fillColumns(bands, rows) {
  const recordEnds = bands.flatMap((band, i) => (band.count && !bands[i + 1]?.count ? [i + 1] : []));
  const columns = [];

  for (let first = 0, end; first < bands.length; first = end) {
    const lengths = recordEnds.map((recordEnd) => recordEnd - first).filter((length) => length > 0);
    end = first + (lengths.findLast((length) => length <= rows) ?? (lengths[0] <= WHOLE_ROWS ? lengths[0] : rows));
    columns.push(measureColumn(bands.slice(first, end)));
  }
  return columns;
}

/**
 * The cell or fold that holds an address, or the gap that stands for it.
 * @param {Band[]} bands
 * @param {number} address
 */
function bandAt(bands, address) {
  const band = bands.find((candidate) => address < candidate.address + candidate.count);
  return band && (address >= band.address || band.kind === "gap") ? band : undefined;
}

/**
 * The two ends of each arrow. Gutter n is to the left of column n.
 * @param {Column[]} columns
 */
function findLinks(columns) {
  const seats = columns.flatMap(({ bands }, column) => bands.map((band, row) => ({ band, column, row })));
  const bands = seats.map((seat) => seat.band);

  return seats.flatMap((from) => {
    const target = from.band.arrow && bandAt(bands, Number(from.band.value));
    if (!target) return [];
    const to = seats[bands.indexOf(target)];
    const goesRight = from.column === to.column ? from.band.arrow !== "control" : from.column < to.column;
    const arrivesRight = from.column === to.column ? goesRight : !goesRight;
    const start = { ...from, gutter: from.column + Number(goesRight) };
    const end = { ...to, gutter: to.column + Number(arrivesRight) };
    return [{ start, end, wire: [from.band.arrow, end.column, end.row, end.gutter].join() }];
  });
}

/**
 * @param {Band[]} bands
 * @param {number} rows in a column
 * @returns {Drawing}
 */
function drawingWithRows(bands, rows) {
  const columns = fillColumns(bands, rows);
  const links = findLinks(columns);
  const gutters = Array.from({ length: columns.length + 1 }, () => new Track());
  const channel = new Track();

  for (const { start, end, wire } of links) {
    const isDirect = start.gutter === end.gutter;
    gutters[start.gutter].cover(wire, start.row, isDirect ? end.row : ABOVE_ROWS);
    if (isDirect) continue;
    channel.cover(wire, start.gutter, end.gutter);
    gutters[end.gutter].cover(wire, ABOVE_ROWS, end.row);
  }

  const top = channel.stretches.size ? channel.assignLanes(0) + CLEARANCE : 0;
  let x = 0;
  columns.forEach((column, i) => {
    column.x = gutters[i].assignLanes(x) + CLEARANCE;
    x = column.x + column.width + CLEARANCE;
  });
  const width = gutters[columns.length].assignLanes(x);
  const height = top + Math.max(...columns.map((column) => column.bands.length)) * BAND_HEIGHT;

  const arrows = links.map(({ start, end, wire }) => {
    const tailHeight = BAND_HEIGHT / 2 + (start.gutter > start.column ? TAIL_SHIFT : -TAIL_SHIFT);
    const heights = [tailHeight, HEAD_HEIGHTS[start.band.arrow]];
    const [first, last] = [start, end].map(({ column, row, gutter }, side) => {
      const y = top + row * BAND_HEIGHT + heights[side];
      const edge = columns[column].x + (gutter > column ? columns[column].width : 0);
      const lane = gutters[gutter].position(wire);
      const over = start.gutter === end.gutter ? [] : [{ x: lane, y: channel.position(wire) }];
      return [{ x: edge, y }, { x: lane, y }, ...over];
    });
    return { from: start.band, route: [...first, ...last.reverse()] };
  });
  return { columns, arrows, top, width, height };
}

/**
 * The drawing with the tallest columns that needs no scrolling; failing that, the shortest that is narrow enough.
 * @param {Band[]} bands
 * @param {number} width
 * @param {number} height
 */
function drawingForWindow(bands, width, height) {
  let rows = Math.max(LEAST_ROWS, Math.floor(height / BAND_HEIGHT));
  let drawing = drawingWithRows(bands, rows);

  // The channel takes its room from the rows.
  if (drawing.height > height) {
    rows = Math.max(LEAST_ROWS, Math.floor((height - drawing.top) / BAND_HEIGHT));
    drawing = drawingWithRows(bands, rows);
  }
  while (drawing.width > width && drawing.columns.length > 1) {
    rows += Math.ceil(rows / 12);
    drawing = drawingWithRows(bands, rows);
  }
  return drawing;
}
