// Where the page of a comparison finds a difference, and where it must not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TWICE, linesOf, open, programFile, stepOf, texts } from "./reader.js";

const marked = (page) => texts(page, ".run:visible .picture .different :is(.label, .value)");
const late = (ending) => `begin integer i, s, a;
  procedure p(x); integer x; x := 5;
  s := 0; a := 1;
  for i := 1 step 1 until 12000 do s := s + 1;
  ${ending}
end`;

test("a run that fails does so at once, and the others stay together", async (t) => {
  const page = await open(t, ["--compare=name,value,macro", "examples/jensen.alg"]);

  await page.click(".first-difference");
  assert.equal(await stepOf(page), 4);
  assert.deepEqual(await texts(page, ".failed h2"), ["by value"]);
  await page.locator(".slider").fill("300");
  const [name, , macro] = await linesOf(page);
  assert.equal(name, macro);
  assert.deepEqual(await marked(page), []);
});

test("only the runs that are shown are compared, and the reader can choose two", async (t) => {
  const page = await open(t, ["--compare", "examples/passing/1-sum-and-alias.alg"]);
  const choose = async (...titles) => {
    for (const title of titles) await page.click(`.tab:text-is("by ${title}")`);
    await page.click(".first-difference");
  };

  await choose();
  assert.deepEqual(await linesOf(page), [8, 8, 8, 8]);
  assert.equal((await marked(page)).join(" "), "a 3 a 2 a 3 a 2");
  await choose("value", "value-result");
  assert.deepEqual(await texts(page, ".run:visible h2"), ["by name", "by reference"]);
  assert.deepEqual(await marked(page), ["a", "9", "a", "8"]);
});

test("a difference after the last recorded step is told", async (t) => {
  for (const [ending, results] of [["p(a); outinteger(1, a)", [/prints “5”/, /prints “1”/]], ["p(a)", [/end, a = 5\./, /end, a = 1\./]]]) {
    const page = await open(t, ["--compare=name,value", programFile(late(ending))]);

    await page.click(".first-difference");
    assert.match(await page.innerText(".hint"), /differ, but only after the 20,000 recorded steps/);
    (await texts(page, ".notice")).forEach((notice, i) => assert.match(notice, results[i]));
  }
});

test("a run that is cut earlier than another does not differ from it", async (t) => {
  const file = programFile(`begin integer i, s; procedure p(x); integer x; s := s + x;
    s := 0; for i := 1 step 1 until 9000 do p(1) end`);
  const page = await open(t, ["--compare=name,value", file]);

  await page.click(".first-difference");
  assert.match(await page.innerText(".hint"), /^No variable and no output differs in the 20,000 steps that were recorded/);
});

test("a recording of version 1 opens whole", async (t) => {
  const page = await open(t, [programFile(TWICE)]);

  await page.evaluate(`document.body.replaceChildren();
    new Stepper(document.body, ${readFileSync("tests/page/recording-1.json", "utf8")}); 0`);
  await page.click(".first-difference");
  assert.deepEqual(await marked(page), ["i", "3", "i", "1"]);
  await page.click(".last");
  assert.deepEqual(await texts(page, ".output"), JSON.parse(readFileSync("tests/page/recording-1.json")).runs.map((run) => run.output));
  assert.doesNotMatch(await page.content().then((html) => html.slice(html.indexOf('class="stepper'))), /undefined/);
});

test("records stand side by side, each with its own key, and no variable differs", async (t) => {
  const page = await open(t, ["--compare=links,display", programFile(TWICE)], { hash: "#step=5" });

  assert.deepEqual(await texts(page, "h2"), ["record 'links'", "record 'display'"]);
  assert.deepEqual(await texts(page, ".arrow-key span:nth-child(2)"), ["access link", "display"]);
  await page.click(".first-difference");
  assert.match(await page.innerText(".hint"), /^No variable and no output differs between/);
});
