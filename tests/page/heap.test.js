// The heap on the page, and the steps of each collector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrowsOf, clickLine, open, programFile, texts } from "./reader.js";

const COLLECTORS = "examples/heap/6-collectors.alg";

async function stepTo(page, sentence) {
  for (let i = 0; i < 40 && !sentence.test(await page.innerText(".sentence")); i++) await page.keyboard.press("ArrowRight");
  assert.match(await page.innerText(".sentence"), sentence);
}

const references = async (page) => (await arrowsOf(page)).filter((arrow) => arrow.startsWith("reference"));

test("marking and sweeping", async (t) => {
  const page = await open(t, ["--heap=24", COLLECTORS]);

  await clickLine(page, 10);
  assert.deepEqual(await texts(page, ".garbage .address"), ["H0", "H1", "H2", "H6", "H7", "H8"]);
  assert.deepEqual(await references(page), ["reference 8>H9", "reference H8>H0", "reference H11>H3"]);
  await stepTo(page, /H3 has been reached/);
  assert.deepEqual(await texts(page, ".marked .address"), ["H3", "H9"]);
  await stepTo(page, /collection ends/);
  assert.deepEqual(await texts(page, ".marked, .garbage"), []);
  assert.deepEqual(await texts(page, ".unused .value"), ["3 cells", "3 cells", "12 cells"]);
});

test("compacting changes the references before it moves the objects", async (t) => {
  const page = await open(t, ["--heap=24", "--collect=compact", COLLECTORS]);

  await stepTo(page, /changes list/);
  assert.deepEqual(await texts(page, ".marked .mark"), ["→ H0", "→ H3"]);
  await stepTo(page, /collection ends/);
  assert.deepEqual(await references(page), ["reference 8>H3", "reference H5>H0"]);
});

test("copying shows both halves, with scan and next", async (t) => {
  const page = await open(t, ["--heap=24", "--collect=copy", COLLECTORS]);

  await stepTo(page, /scan comes to the node at H12/);
  assert.deepEqual((await texts(page, ".heading .label")).slice(1).sort(), ["heap, from-space", "heap, to-space"]);
  assert.deepEqual((await texts(page, ".mark")).slice(2), ["→ H12", "scan", "next"]);
});

test("counts follow each assignment, and a dangling reference has no arrow", async (t) => {
  const cycle = await open(t, ["--collect=count", "examples/heap/5-cycle.alg"]);

  await clickLine(cycle, 9);
  assert.deepEqual(await texts(cycle, ".object .mark"), ["count 3", "count 2", "count 1"]);

  const dangling = await open(t, ["examples/heap/2-dangling.alg"], { status: 1 });
  await dangling.click(".last");
  assert.deepEqual(await texts(dangling, ".dangling :is(.label, .value)"), ["q", "H0"]);
  assert.deepEqual(await references(dangling), ["reference 8>H0"]);
});

test("a large heap keeps the new object in the picture, also on a phone", async (t) => {
  const file = programFile(`begin class node(next); ref(node) next; ; ref(node) list; integer i;
    for i := 1 step 1 until 200 do list :- new node(list) end`);
  const page = await open(t, [file], { viewport: { width: 390, height: 720 }, hash: "#step=450" });

  await stepTo(page, /A new node/);
  const [address] = /H\d+/.exec(await page.innerText(".sentence"));
  assert.deepEqual(await texts(page, ".object.named .address"), [address]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
