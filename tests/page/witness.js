// Reads the rows of a picture as a student would. It knows nothing of the machine that they were taken from.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

const scripts = ["row_log", "recording", "drawing", "dom", "folds"].map((name) => readFileSync(`src/view/page/${name}.js`, "utf8"));
export const page = runInThisContext(`(() => { ${scripts.join("\n")}
  return { Run, OpenFolds, canOpen, DISPLAY_ORIGIN, HEAP_ORIGIN, ROW_HEIGHT, addressText, drawingWithColumns }; })()`);
const { DISPLAY_ORIGIN, HEAP_ORIGIN, addressText } = page;

const MARKS = { SP: /\b(SP|base_sp)\b/, TOP: /\b(TOP|top_sp)\b/ };
const holds = (row, address) => row.address <= address && address < row.address + row.count;
const addressOf = (text) => (/^H\d+$/.test(text) ? HEAP_ORIGIN + Number(text.slice(1)) : Number(text));

class Record {
  rows = [];

  constructor(heading, isAfterGap) {
    this.heading = heading;
    this.isAfterGap = isAfterGap;
    this.hasReturned = heading.label.includes(", returned");
    this.isActive = !this.hasReturned && !heading.label.includes("being made");
    this.isGarbage = heading.label.includes("unreachable");
    this.name = heading.label.replace(/, level \d+.*/, "");
  }

  get controlLink() {
    return this.rows.find((row) => row.arrow === "control");
  }

  holds(address) {
    return address === this.heading.address || this.rows.some((row) => holds(row, address));
  }

  startsAt(name, address) {
    return this.heading.address === address && this.name.startsWith(name);
  }
}

class Piece {
  constructor(first) {
    this.rows = [first];
    this.at = addressText(first.address);
    this.mark = first.mark;
    this.isFree = first.kind === "unused";
    this.isGarbage = first.kind === "garbage" || first.note.includes("unreachable");
    this.class = ["class", "type"].includes(first.label) ? first.value : first.label;
  }

  get size() {
    return this.rows.reduce((sum, row) => sum + row.count, 0);
  }
}

export class Picture {
  records = [];
  pieces = [];

  /** `history` has the picture before, and what was known when the last collection started. */
  constructor(rows, history, isWhole) {
    let half;

    Object.assign(this, { rows, history, isWhole });
    this.hasFolds = rows.some((row) => row.kind === "gap" || row.value === "⋮");
    rows.forEach((row, i) => {
      if (row.address >= HEAP_ORIGIN) {
        if (row.kind === "heading") half = row.label;
        else if (row.opensBlock) this.pieces.push(Object.assign(new Piece(row), { half }));
        else if (row.count) this.pieces.at(-1).rows.push(row);
      } else if (row.address >= 0 && row.address < DISPLAY_ORIGIN / 2 && row.kind !== "gap") {
        if (row.count) this.records.at(-1)?.rows.push(row);
        else this.records.push(new Record(row, rows[i - 1]?.kind === "gap"));
      }
    });
    this.newest = this.records.at(-1);
  }

  rowAt(address) {
    return this.rows.find((row) => holds(row, address));
  }

  cell(text) {
    const row = this.rowAt(addressOf(text));
    return row?.count === 1 ? row : undefined;
  }

  /** Whether the address lies among the records or the pieces that are left out. */
  isLeftOut(address) {
    return this.rows.find((row) => row.address > address)?.kind === "gap" && !this.rowAt(address);
  }

  isNamed(address, name) {
    const label = this.cell(address)?.label.replace(/ (value|code)$|…$/, "");
    return name.startsWith(label) || label === `saved ${name}`;
  }

  hasMark(name, address) {
    const marked = this.rows.filter((row) => row.count && MARKS[name].test(row.mark));
    return marked.every((row) => holds(row, address)) && (marked.length === 1 || !this.rowAt(address));
  }

  recordAt(address) {
    return this.records.findLast((record) => record.heading.address <= address);
  }

  hasRecordAt(address) {
    return this.records.some((record) => record.holds(address)) || this.isLeftOut(address) || !this.isWhole;
  }

  isActive(address) {
    return this.recordAt(address)?.heading.kind === "heading active";
  }

  displayEntry(level) {
    return this.rowAt(DISPLAY_ORIGIN + Number(level))?.value;
  }

  results(name) {
    const bare = (text) => text.replace(/ #\d+$| code$|\(.*|^\w+\./g, "").toLowerCase();
    return this.rows.filter((row) => row.isVariable && bare(row.label) === bare(name)).map((row) => row.value);
  }

  hasArray(name) {
    return !this.isWhole || this.rows.some((row) => row.label.startsWith(`${name}[`) || row.label.startsWith(`${name} `));
  }

  /** The variables of a procedure's body have their names from the moment of its call. */
  wasNamedAtCall(name) {
    const { before, sentence } = this.history;
    if (!sentence.includes(`${name} is called: its record`) || !this.isWhole) return true;
    return this.newest.rows.every((row) => !row.isVariable || before.rowAt(row.address)?.label === row.label);
  }

  piece(text) {
    return this.pieces.find((piece) => piece.rows.some((row) => holds(row, addressOf(text))));
  }

  attribute(block, name) {
    return this.piece(block)?.rows.find((row) => row.label === name)?.value;
  }

  blocks() {
    return this.pieces.filter((piece) => !piece.isFree);
  }

  garbage() {
    return this.pieces.filter((piece) => piece.isGarbage);
  }

  usedCells() {
    return this.rows.some((row) => row.kind === "gap") ? undefined : this.blocks().reduce((sum, piece) => sum + piece.size, 0);
  }

  freedCells() {
    const freed = this.history.usedCells - this.usedCells();
    return Number.isNaN(freed) ? undefined : freed;
  }

  heapSize() {
    const last = this.rows.at(-1);
    return last.address + last.count - HEAP_ORIGIN;
  }

  /** A temporary that is no longer in use keeps its bits, but it has no arrow. */
  static references(rows) {
    return rows.filter((row) => /^H\d+$/.test(row.value) && row.kind !== "dangling" && (row.isVariable || row.arrow));
  }

  /** The records that the active ones lead to. */
  reachedRecords() {
    const reached = new Set(this.records.filter((record) => !record.hasReturned));

    for (const record of reached) {
      for (const row of record.rows.filter((each) => each.arrow)) reached.add(this.recordAt(Number(row.value)) ?? record);
    }
    return reached;
  }

  /** The blocks that the cells outside the heap lead to. */
  reached() {
    const reached = new Set();

    for (const waiting = Picture.references(this.rows.filter((row) => row.address < HEAP_ORIGIN)); waiting.length; ) {
      const piece = this.piece(waiting.pop().value);
      if (!piece || reached.has(piece)) continue;
      reached.add(piece);
      waiting.push(...Picture.references(piece.rows));
    }
    return reached;
  }
}
