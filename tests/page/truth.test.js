// No picture may lie. This runs every example under every record and collector, and holds each sentence against the
// picture of its step, each arrow against its cell, and each "unreachable" against a walk from the roots.
// It needs no browser, and it reads only what the command writes.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { algol60 } from "./browser.js";
import { factsOf } from "./claims.js";
import { Picture, page } from "./witness.js";

const RECORDS = /the records (.*), or a list/.exec(algol60(["--record=?", "-"]).stderr)[1].split(", ");
const COLLECTORS = ["none", "count", "mark-sweep", "compact", "copy"];
const STACK_OPTIONS = [
  [],
  ...RECORDS.map((record) => [`--record=${record}`, "--sequences"]),
  ["--record=links", "--sequences", "--show=links,variables"],
  ["--storage=static"],
  ["--storage=heap"],
  ["--storage=heap", "--record=ustc", "--sequences"],
  ["--scope=dynamic", "--access=shallow"],
  ["--scope=dynamic", "--access=shallow", "--pass=reference"],
  ["--compare=value-result"],
  ["--pass=reference", "--scope=dynamic"],
];
const HEAP_OPTIONS = [["--show=graph"], ...COLLECTORS.flatMap((name) => ["--heap=60", "--stress-heap"].map((more) => [`--collect=${name}`, more]))];
const MOST_STEPS = 400; // of one run
const DRAWN_EVERY = 16; // steps; to route the arrows takes longest

const examples = readdirSync("examples", { recursive: true })
  .filter((path) => /\.(alg|pl0|pas)$/.test(path))
  .map((path) => join("examples", path));
const checked = { runs: 0, sentences: 0, arrows: 0, blocks: 0 };
const lies = { sentences: [], arrows: [], blocks: [] };
const refused = [];
const folder = mkdtempSync(join(tmpdir(), "algol60-truth-"));

function check(kind, isTrue, where, what) {
  checked[kind]++;
  if (!isTrue) lies[kind].push(`${where}: ${what()}`);
}

function checkSentences(picture, sentences, where) {
  const facts = new Map();

  for (const sentence of sentences) {
    const stated = factsOf(sentence);
    if (!stated) check("sentences", false, where, () => `claims.js does not know “${sentence}”`);
    for (const [subject, ...fact] of stated ?? []) facts.set(subject, [sentence, ...fact]);
  }
  for (const [subject, [sentence, ask, answer]] of facts) {
    check("sentences", ask(picture) === answer, where, () => `“${sentence}”, but ${subject}: ${ask(picture)}`);
  }
}

/** An arrow leads to something, and its note names that. A control link and a global display lead to the caller. */
function checkLinks(picture, isMoving, where) {
  const hasClosures = picture.rows.some((row) => row.arrow === "environment" || ["this", "search link"].includes(row.label));

  for (const row of picture.rows.filter((each) => each.arrow)) {
    const say = (complaint) => () => `${row.label} at ${page.addressText(row.address)} holds ${row.value}, but ${complaint}`;
    const [target, named] = [Number(row.value), /→ ([^…]*)$/.exec(row.note)?.[1]];

    if (row.arrow === "reference" && row.value.startsWith("H")) {
      const piece = picture.piece(row.value);
      check("arrows", isMoving || !piece || !piece.isFree, where, say("no object is there"));
    } else if (["control", "access", "environment"].includes(row.arrow) && named && (picture.isWhole ? !picture.isLeftOut(target) : picture.rowAt(target))) {
      check("arrows", picture.recordAt(target)?.name === named, where, say(`${named} is not there`));
    }
  }
  picture.records.forEach((record, i) => {
    const caller = !record.isAfterGap && picture.isWhole && !hasClosures && picture.records.slice(0, i).findLast((older) => older.isActive);
    const display = record.rows.find((row) => row.label === "global display" && /^\d/.test(row.value));

    for (const link of caller && record.heading.label.includes("level") ? [record.controlLink, display] : []) {
      if (link) check("arrows", caller.holds(Number(link.value)), where, () => `the ${link.label} of ${record.name} is not in its caller`);
    }
  });
}

/** `boxes` has each row's place and its addresses, and `arrows` the two ends of each arrow. */
function checkEnds(boxes, arrows, where) {
  const boxAt = ({ x, y }) => boxes.find((box) => (x === box.x || x === box.x + box.width) && y > box.y && y < box.y + page.ROW_HEIGHT);

  for (const [tail, head] of arrows) {
    const [from, to] = [boxAt(tail), boxAt(head)];
    const isDrawn = from && boxes.some((box) => box.isCell && box.address === from.value);
    if (from) check("arrows", to && (to.isCell ? to.address === from.value : !isDrawn), where, () => `${from.address} holds ${from.value}, but its arrow ends at ${to?.address}`);
  }
}

function checkPageDrawing(rows, perColumn, where) {
  const { columns, arrows, top } = page.drawingWithColumns([rows], perColumn, perColumn % 16 === 0);
  const boxes = columns.flatMap(({ rows, lines, x, width }) =>
    rows.map((row, i) => ({ x, width, y: top + lines[i] * page.ROW_HEIGHT, isCell: row.count === 1, address: page.addressText(row.address), value: row.value })));

  checkEnds(boxes, arrows.map(({ route }) => [route[0], route.at(-1)]), where);
}

function checkSvg(svg, where) {
  const text = (line, name) => new RegExp(`class="${name}"[^>]*>([^<]*)`).exec(line)?.[1];
  const boxes = [...svg.matchAll(/class="band" x="(\d+)" y="(\d+)" width="(\d+)".*/g)].map(([line, x, y, width]) => {
    const value = text(line, "value");
    return { x: Number(x), y: Number(y), width: Number(width), isCell: line.includes('class="box"') && !/⋮|cells/.test(value), address: text(line, "address"), value };
  });
  const arrows = [...svg.matchAll(/class="tip" d="M(\d+) (\d+).*?cx="(\d+)" cy="(\d+)"/g)].map((match) => match.map(Number));

  checkEnds(boxes, arrows.map(([, x, y, cx, cy]) => [{ x: cx, y: cy }, { x, y }]), where);
}

/** Inside a statement the interpreter may hold a reference that no cell shows. At rest, the walk finds every one. */
function checkHeap(picture, history, isAtRest, where) {
  const reached = picture.reached();
  const references = Picture.references(picture.rows).filter((row) => row.arrow === "reference");

  for (const piece of picture.blocks()) {
    const say = (complaint) => () => `the block at ${piece.at} ${complaint}`;
    const count = /^count (\d+)/.exec(piece.mark)?.[1];

    if (piece.isGarbage) check("blocks", history.isMoving ? history.dead.has(piece.at) : !reached.has(piece), where, say("can be reached"));
    else if (isAtRest) check("blocks", reached.has(piece), where, say("cannot be reached"));
    if (count && isAtRest) check("blocks", references.filter((row) => row.value === piece.at).length === Number(count), where, say("has another count"));
    if (/other half|from-space|to-space/.test(piece.half)) {
      const isOld = history.blocks.has(piece.at);
      check("blocks", history.isMoving && piece.half.endsWith(isOld ? "from-space" : "to-space"), where, say(`is in the ${piece.half}`));
    }
  }
}

/** A record that has returned is unreachable only if no arrow from an active record leads to it, however far. */
function checkReturnedRecords(picture, where) {
  const reached = picture.reachedRecords();

  for (const record of picture.records.filter((each) => each.hasReturned)) {
    check("blocks", record.isGarbage !== reached.has(record), where, () => `${record.heading.label}, but the arrows say otherwise`);
  }
}

function noteCollection(history, picture, sentence) {
  if (sentence.includes("A collection starts")) {
    const reached = picture.reached();
    history.blocks = new Set(picture.blocks().map((piece) => piece.at));
    history.dead = { has: (at) => ![...reached].some((piece) => piece.at === at) };
    history.usedCells = picture.usedCells();
    history.isMoving = /copies|slides/.test(sentence);
  }
  if (sentence.includes("The collection ends")) history.isMoving = false;
}

/** Returns the place at which the stack was deepest, and whether the run has a heap. */
function checkRun(data, options, name) {
  const run = new page.Run(data);
  const history = { sentence: "" };
  const visits = new Map();
  const deepest = { records: 0 };
  const rows = [];

  checked.runs++;
  run.steps.slice(0, MOST_STEPS).forEach(({ sentences, begins, place }, step) => {
    for (const { start, removed, added } of run.stack.steps[step].splices) rows.splice(start, removed, ...added);

    const picture = new Picture([...rows], history, !options.some((option) => option.startsWith("--show")));
    const [sentence, where] = [run.sentenceAt(step), `${name}, step ${step + 1}`];
    const isAtRest = begins && picture.records.length === 1 && !picture.hasFolds && picture.isWhole;

    noteCollection(history, picture, sentence);
    checkSentences(picture, sentences.map((index) => data.sentences[index]), where);
    checkLinks(picture, history.isMoving, where);
    if (picture.pieces.length) checkHeap(picture, history, isAtRest, where);
    if (begins && sentence.startsWith("Control") && picture.isWhole && !picture.hasFolds && !picture.pieces.length) checkReturnedRecords(picture, where);
    if (rows.length && step % DRAWN_EVERY === 0) checkPageDrawing(rows, 8 + (step % 40), where);
    if (begins && place && !sentence.includes("is called")) {
      visits.set(place.line, (visits.get(place.line) ?? 0) + 1);
      if (picture.records.length >= deepest.records && visits.get(place.line) === 1) Object.assign(deepest, { records: picture.records.length, line: place.line });
    }
    Object.assign(history, { before: picture, sentence });
  });
  return { line: deepest.line, hasHeap: rows.at(-1)?.address >= page.HEAP_ORIGIN };
}

/** What the command writes to a file, or undefined if it refuses the program under these options. */
async function written(option, path, words) {
  await new Promise((resolve) => execFile(process.env.ALGOL60, [option + path, "--max-steps=60", ...words], resolve).stdin.end());
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, "utf8");
  rmSync(path);
  return text;
}

async function checkExample(file, worker) {
  const waiting = [...STACK_OPTIONS];
  let accepted = 0;

  for (const [i, options] of waiting.entries()) {
    const name = [...options, file].join(" ");
    const html = await written("--html=", join(folder, `${worker}.html`), [...options, file]);
    if (!html) continue;
    const { line, hasHeap } = checkRun(JSON.parse(/id="recording">(.*)<\/script>/.exec(html)[1]).runs[0], options, name);
    const drawing = [`--stack-at=${line}:1`, `--grow=${i % 2 ? "down" : "up"}`, ...options.filter((option) => !/sequences|compare/.test(option)), file];

    if (hasHeap && !accepted) waiting.push(...HEAP_OPTIONS);
    accepted++;
    checkSvg((await written("-o", join(folder, `${worker}.svg`), drawing)) ?? "", drawing.join(" "));
  }
  if (!accepted) refused.push(file);
}

test("no picture lies", async (t) => {
  const waiting = [...examples];

  t.after(() => rmSync(folder, { recursive: true }));
  await Promise.all(Array.from({ length: availableParallelism() }, async (_, worker) => {
    while (waiting.length) await checkExample(waiting.pop(), worker);
  }));
  t.diagnostic(`${examples.length} examples in ${checked.runs} runs`);
  await t.test("every example runs", () => assert.deepEqual(refused, []));
  for (const [kind, found] of Object.entries(lies)) {
    // One of each sort is enough to read.
    const sorts = new Map(found.map((lie) => [lie.replace(/^.*?\.\w+(, step \d+)?: |-?\d+/g, "").replace(/“\S+/, ""), lie]));

    await t.test(`${kind}: ${found.length} of ${checked[kind]} checks fail`, () => {
      assert.equal([...sorts.values()].slice(0, 40).join("\n"), "");
      assert.ok(checked[kind] > 1000);
    });
  }
});
