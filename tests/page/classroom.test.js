// The page on a phone, a projector and a laptop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { algol60 } from "./browser.js";
import { TWICE, cellsOf, clickLine, linesOf, open, programFile, stepOf, texts } from "./reader.js";

const SWAP = "examples/swap.alg";
const SCREENS = [{ width: 390, height: 720 }, { width: 1024, height: 768 }, { width: 1366, height: 650 }];
const MODES = ["name", "value", "reference", "value-result", "result", "need", "macro"];
const WORDS = {
  en: {
    titles: Object.fromEntries(MODES.map((mode) => [mode, `by ${mode}`])),
    becomes: /^a\[30\] .* becomes 7/,
    cellNumber: /^k \(cell (\d+)\) becomes/,
    copies: /copied back.*copied back.*returns/s,
  },
  zh: {
    titles: { name: "传名", value: "传值", reference: "传地址", "value-result": "传结果", result: "只传结果", need: "按需", macro: "宏替换" },
    becomes: /^a\[30\].*变为 7/,
    cellNumber: /^k（单元 (\d+)）/,
    copies: /写回.*写回.*返回/s,
  },
};

/** Whether the elements exist, and lie inside the window and inside the box that scrolls them. */
function areInView(page, selector, sides = ["left", "right", "top", "bottom"]) {
  return page.locator(selector).evaluateAll((elements, sides) => {
    const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const isInside = (inner, outer) =>
      sides.every((side) => (inner[side] - outer[side]) * (side === "left" || side === "top" ? 1 : -1) > -1);

    return elements.length > 0 && elements.every((element) =>
      [window, element.closest(".canvas, .source, .stepper").getBoundingClientRect()].every((outer) =>
        isInside(element.getBoundingClientRect(), outer)));
  }, sides);
}

const cell = (label) => `.picture g:has(> .label:text-is("${label}"))`;
const scrollsOf = (page) => page.$$eval(".source, .canvas", (boxes) => boxes.map((box) => box.scrollTop));

async function showRun(page, title) {
  const run = `.run:has(h2:text-is("${title}"))`;

  if (!(await page.isVisible(run))) await page.click(`.tab:text-is("${title}")`);
  return run;
}

// A phone has the least room, so it always gets both languages. In a sample, each larger screen gets one of them.
const [PHONE, PROJECTOR, LAPTOP] = SCREENS;
const SETTINGS = [[PHONE, "en"], [PHONE, "zh"], [PROJECTOR, "zh"], [LAPTOP, "en"]];
if (!(process.env.SAMPLE > 1)) SETTINGS.push([PROJECTOR, "en"], [LAPTOP, "zh"]);

for (const [viewport, language] of SETTINGS) {
  const at = `at ${viewport.width} px, in ${language}`;
  const { titles, becomes, cellNumber, copies } = WORDS[language];
  const openHere = (t, words, settings) => open(t, [`--language=${language}`, ...words], { viewport, ...settings });

  test(`every run fits, or is one tap away, ${at}`, async (t) => {
    for (const modes of [["name", "value", "reference"], MODES]) {
      const page = await openHere(t, [`--compare=${modes}`, SWAP], { hash: "#step=28" });

      if ((await page.locator(".run:visible").count()) < modes.length) assert.ok(await areInView(page, ".tab"));
      for (const mode of modes) {
        const run = await showRun(page, titles[mode]);
        assert.ok(await page.isVisible(run));
        assert.ok(await areInView(page, `${run} .value`, ["left", "right"]), mode);
      }
      assert.ok(await areInView(page, "header button, .position"));
    }
  });

  test(`a button leads to the first difference, which is marked, ${at}`, async (t) => {
    const page = await openHere(t, ["--compare=name,value,reference", SWAP]);

    await page.click(".first-difference");
    for (const [title, value] of [[titles.name, "3"], [titles.value, "1"], [titles.reference, "3"]]) {
      const run = await showRun(page, title);
      assert.deepEqual(await texts(page, `${run} .picture .different :is(.label, .value)`), ["i", value]);
      assert.ok(await areInView(page, `${run} .picture .different .box`), title);
    }
    await page.click(".back");
    assert.equal(await page.locator(".run:visible .different").count(), 0);
    await page.click(".last");
    assert.ok(await page.isVisible(".run:visible .console.different >> nth=0"));
  });

  test(`the cell that a sentence names is in view, ${at}`, async (t) => {
    const array = await openHere(t, [programFile("begin integer array a[1:50];\n a[30] := 7;\n a[1] := 1 end")]);

    await clickLine(array, 3);
    assert.match(await array.innerText(".sentence"), becomes);
    assert.deepEqual(await texts(array, ".changed :is(.label, .value)"), ["a[30]", "7"]);
    assert.ok(await areInView(array, ".changed .box"));

    const deep = await openHere(t, ["examples/man-or-boy.alg"], { hash: "#step=6815" });
    const [, address] = cellNumber.exec(await deep.innerText(".sentence"));
    assert.deepEqual(await texts(deep, ".changed .address"), [address]);
    assert.ok(await areInView(deep, ".changed .box"));
    for (let i = 0; i < 12; i++) {
      await deep.keyboard.press("ArrowRight");
      assert.equal(await deep.locator(".heading.active").count(), 1);
    }
  });

  test(`a fold opens, and stays open, ${at}`, async (t) => {
    const page = await openHere(t, [programFile("begin integer array a[1:50];\n a[30] := 7;\n a[29] := 6;\n a[1] := 1 end")]);

    await page.click(".last");
    assert.equal(await page.locator(cell("a[30]")).count(), 0);
    await page.click(".fold");
    assert.deepEqual(await texts(page, `:is(${["a[28]", "a[29]", "a[30]"].map(cell)}) .value`), ["?", "6", "7"]);
    await clickLine(page, 3);
    assert.deepEqual(await texts(page, `:is(${["a[28]", "a[29]", "a[30]"].map(cell)}) .value`), ["?", "?", "7"]);
    await page.click(".close-folds");
    assert.equal(await page.locator(cell("a[28]")).count(), 0);
  });

  test(`no sentence is cut, ${at}`, async (t) => {
    const page = await openHere(t, ["--compare=name,reference,value-result", SWAP], { hash: "#step=32" });
    const run = await showRun(page, titles["value-result"]);

    assert.match(await page.innerText(`${run} .sentence`), copies);
    assert.ok(await page.$eval(`${run} .sentence`, (box) => box.scrollHeight <= box.clientHeight));
    assert.ok(await areInView(page, `${run} .sentence`));
  });

  test(`quick clicks on a line stay on that line and select nothing, ${at}`, async (t) => {
    const page = await openHere(t, ["examples/quicksort.alg"]);
    const line = page.locator('.line[data-number="23"]');

    // At the lower edge, the listing would most like to scroll.
    await line.evaluate((element) => element.scrollIntoView({ block: "end" }));
    const { x, y, height } = await line.boundingBox();
    await page.mouse.move(x + 150, y + height / 2);
    for (let clickCount = 1, step = 1; clickCount <= 3; clickCount++) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      assert.deepEqual(await linesOf(page), [23]);
      assert.ok((await stepOf(page)) > step);
      step = await stepOf(page);
    }
    assert.equal(await page.evaluate(() => getSelection().toString()), "");
  });

  test(`stepping back restores the scroll positions, ${at}`, async (t) => {
    const page = await openHere(t, ["examples/quicksort.alg"], { hash: "#step=40" });
    const seen = [];

    for (let i = 0; i < 25; i++) {
      seen.push(await scrollsOf(page));
      await page.keyboard.press("ArrowRight");
    }
    assert.ok(new Set(seen.map(String)).size > 1);
    for (const scrolls of seen.reverse()) {
      await page.keyboard.press("ArrowLeft");
      assert.deepEqual(await scrollsOf(page), scrolls);
    }
  });
}

test("with all folds open, the page shows the cells that --stack-at gives", async (t) => {
  const file = programFile(`begin integer array a[1:60]; integer i;
    procedure fill(b); value result b; integer array b; for i := 1 step 1 until 60 do b[i] := i * i;
    procedure down(n, x, c); value n, c; integer n, x; integer array c;
    begin integer mine; mine := n; x := x + 100; c[25 + n] := -n;
      if n > 0 then down(n - 1, mine, c) else
        i := 0
    end;
    fill(a); down(14, a[27], a)
  end`);
  const page = await open(t, [file]);
  const { records } = JSON.parse(algol60(["--stack-at=6", "--format=json", file]).stderr);

  await clickLine(page, 6);
  assert.ok((await texts(page, ".gap")).length > 0);
  for (let i = 0; i < 30 && (await page.locator(".fold").count()); i++) await page.locator(".fold").first().dispatchEvent("click");
  assert.deepEqual(await texts(page, ".fold"), []);
  assert.deepEqual(await cellsOf(page), records.flatMap(({ cells }) => cells.map(({ address, value }) => [address, value])));
  assert.equal(await page.locator(".heading").count(), records.length);
});

test("a fold that was too long to record says so", async (t) => {
  const page = await open(t, [programFile("begin integer array a[1:5000];\n a[1] := 1 end")]);

  await page.click(".last");
  for (let i = 0; i < 5; i++) await page.locator(".fold").first().dispatchEvent("click");
  assert.match(await page.innerText(".hint"), /not recorded/);
});

test("a difference is found inside a fold, and taken out of it", async (t) => {
  const file = programFile("begin integer array a[1:50];\n procedure p(x); integer x; x := 7;\n a[30] := 0; p(a[30]);\n a[1] := 0 end");
  const page = await open(t, ["--compare=name,value", file]);

  await page.click(".first-difference");
  assert.deepEqual(await linesOf(page), [4, 4]);
  assert.deepEqual(await texts(page, ".picture .different :is(.label, .value)"), ["a[30]", "7", "a[30]", "0"]);
});

test("runs that never differ say so", async (t) => {
  const page = await open(t, ["--compare=name,reference", programFile(TWICE)]);

  await page.click(".first-difference");
  assert.equal(await stepOf(page), 1);
  assert.match(await page.innerText(".hint"), /^No variable and no output differs/);
});

test("a phone has room for 18 rows of the stack, and for 12 when it is held sideways", async (t) => {
  for (const [viewport, rows] of [[PHONE, 18], [{ width: 740, height: 340 }, 12]]) {
    const page = await open(t, ["examples/quicksort.alg"], { viewport, hash: "#step=60" });
    const boxOf = (selector) => page.locator(selector).first().boundingBox();

    assert.ok((await boxOf(".canvas")).height / (await boxOf(".picture .band")).height >= rows);
    assert.ok((await boxOf(".slider")).width >= 140);
    assert.ok((await boxOf(".forward")).height >= 40);
    assert.ok(await areInView(page, "header button, .sentence, .here"));
  }
});

test("a phone says that a run waits", async (t) => {
  const page = await open(t, ["--compare=value,name", programFile(TWICE)], { viewport: PHONE });

  await clickLine(page, 6);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, ".status:visible"), ["waiting"]);
});

test("at every step, forward and back, a changed cell is in view, or else the running record", async (t) => {
  for (const viewport of SCREENS) {
    const page = await open(t, ["examples/quicksort.alg"], { viewport });
    const hidden = await page.evaluate(() => {
      const canvas = document.querySelector(".canvas");
      const hidden = [];
      const isSeen = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element.parentNode.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      };

      for (const key of [...Array(100).fill("ArrowRight"), ...Array(20).fill("ArrowLeft")]) {
        canvas.scrollTop = key === "ArrowRight" ? 0 : canvas.scrollHeight;
        dispatchEvent(new KeyboardEvent("keydown", { key }));
        const wanted = [".changed .box", ".named .box", ".active .band"].map((each) => [...canvas.querySelectorAll(each)]);
        if (!wanted.find((elements) => elements.length).some(isSeen)) hidden.push(location.hash);
      }
      return hidden;
    });

    assert.deepEqual(hidden, []);
  }
});

test("the picture of the stack has a name for screen readers", async (t) => {
  const page = await open(t, [SWAP]);

  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByRole("group", { name: `swap.alg, step ${await stepOf(page)}` }).count(), 1);
});
