// The heap on the page, and the steps of each collector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { algol60 } from "./browser.js";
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

test("copying tells the copied objects from the dead ones, and the survivors are live at its end", async (t) => {
  const page = await open(t, ["--heap=24", "--collect=copy", COLLECTORS], { viewport: { width: 1024, height: 768 } });

  await stepTo(page, /H0 was not copied, because no root leads to it/);
  assert.deepEqual(await texts(page, ".copied .address"), ["H3", "H4", "H5", "H9", "H10", "H11"]);
  assert.deepEqual(await texts(page, ".garbage .address"), ["H0", "H1", "H2", "H6", "H7", "H8"]);
  assert.equal(Math.round((await page.locator(".band").first().boundingBox()).height), 22); // full size
  await stepTo(page, /H6 was not copied/);
  await stepTo(page, /collection ends/);
  assert.deepEqual(await texts(page, ".garbage, .copied"), []);
  assert.deepEqual(await texts(page, ".heading .label"), ["program, level 0", "heap, the other half", "heap, the half in use"]);
  assert.deepEqual(await references(page), ["reference 8>H12", "reference H14>H15"]);
});

test("two heads that point away from each other do not join", async (t) => {
  const page = await open(t, ["--heap=24", "--collect=copy", COLLECTORS], { viewport: { width: 3600, height: 1200 } });

  await stepTo(page, /scan comes to the node at H12/);
  const wires = await page.$$eval(".picture .wire", (all) => all.map((wire) => wire.getAttribute("d").match(/[\d.]+/g).map(Number)));
  const [left, right] = wires.filter((wire) => wire[1] === wires[0][1]).sort((a, b) => a[0] - b[0]);
  assert.ok(left[2] < right[2]);
});

test("a comparison marks only the attributes that differ in the same object", async (t) => {
  const page = await open(t, ["--heap=24", "--compare=count,mark-sweep,compact,copy", COLLECTORS]);
  const marked = () => texts(page, ".run:visible .picture .different :is(.label, .value)");

  await clickLine(page, 10);
  assert.deepEqual(await marked(), []);
  await page.click(".last");
  assert.equal((await marked()).join(" "), "list H9 next H3 list H9 next H3 list H3 next H0 list H12 next H15");
  await page.click(".tab:text-is('copying')");
  await page.click(".tab:text-is('mark and compact')");
  assert.deepEqual(await marked(), []);
});

test("the heap's fold opens, with the counts and the garbage that --stack-at gives", async (t) => {
  const file = programFile(`begin class node(key, next); integer key; ref(node) next; ;
    ref(node) list, p, q; integer i;
    for i := 1 step 1 until 100 do
    begin list :- new node(i, list); if i = 1 then p :- list; if i = 30 then q :- list end;
    p.next :- q.next; p :- q.next.next; dispose(p); p :- none;
    q.key := -1; q.next :- none; q :- none;
    i := 0
  end`);

  for (const collector of ["--collect=count", "--collect=none"]) {
    const page = await open(t, [collector, file]);
    const { blocks } = JSON.parse(algol60([collector, "--stack-at=7", "--format=json", file]).stderr).heap;
    const addresses = (cells) => cells.map(({ address }) => `H${address}`);

    await clickLine(page, 7);
    assert.match((await texts(page, ".gap .label"))[0], /blocks and chunks left out/);
    await page.evaluate(() => {
      for (let i = 0; i < 9; i++) document.querySelector(".fold")?.dispatchEvent(new Event("click"));
    });
    // Playwright's own selectors take minutes on so many rows.
    const shown = (selector) => page.evaluate((css) => [...document.querySelectorAll(css)].map((each) => each.textContent), selector);
    const values = await shown(".picture .value");

    assert.deepEqual(await shown(".fold"), []);
    assert.deepEqual(await shown(".garbage .address"), addresses(blocks.flatMap((block) => (block.reachable ? [] : block.cells))));
    assert.deepEqual(values.slice(values.indexOf("node")).filter((value) => !value.endsWith("cells")), blocks.flatMap(({ cells }) => cells.map(({ value }) => value)));
    assert.deepEqual((await shown(".mark")).slice(2), blocks.flatMap(({ count }) => (count === undefined ? [] : `count ${count}`)));
  }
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

test("a graph shows each step of marking", async (t) => {
  const page = await open(t, ["--show=graph", "--objects=A,B,C,D", COLLECTORS]);
  const leftOf = async (name) => (await page.locator(`.label:text-is("${name}")`).boundingBox()).x;

  await stepTo(page, /node B at H3 has been reached/);
  assert.deepEqual(await texts(page, ".marked .label"), ["D", "B"]);
  assert.deepEqual(await references(page), ["reference 8>H9", "reference H8>H0", "reference H11>H3"]);
  assert.ok((await leftOf("list")) < (await leftOf("D")) && (await leftOf("D")) < (await leftOf("B")));
});
