// The playground in a class: tours, examples, Chinese, keys and screens.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { algol60 } from "../page/browser.js";
import { Student } from "./student.js";

const HANZI = /\p{Script=Han}/u;
const [PHONE, SIDEWAYS, PROJECTOR] = [{ width: 390, height: 740 }, { width: 740, height: 360 }, { width: 1024, height: 768 }];

const foldersOf = (student) => student.page.$eval("#examples", ({ text }) => JSON.parse(text));
const boxOf = (student, selector) => student.page.locator(selector).first().boundingBox();

test("the page is under 3 MB, and holds the licences of what is in it", async (t) => {
  const student = await Student.arrive(t);

  assert.ok(statSync(process.env.PLAYGROUND).size < 3e6);
  await student.page.click(".fileMenu");
  await student.page.click("button.licences");
  for (const name of ["@codemirror/view", "style-mod", "Jansson", "utf8proc", "Emscripten", "musl"]) {
    assert.match(await student.output(), new RegExp(`${name}\n─+\n[^─]*Permission is hereby granted`));
  }
});

test("the page starts in the browser's language, and remembers another choice", async (t) => {
  const student = await Student.arrive(t, { locale: "zh-CN" });

  assert.equal(await student.page.getAttribute("html", "lang"), "zh");
  assert.equal(await student.press("compare"), algol60(["--language=zh", "--compare", "examples/passing/1-sum-and-alias.alg"]).stdout);
  await student.page.selectOption("select.language", "en");
  await student.page.waitForSelector("html[lang=en]");
  await student.reload();
  assert.equal(await student.page.textContent("button.run"), "Run");
});

test("the keyboard alone reaches the editor, leaves it, runs and steps", async (t) => {
  const student = await Student.arrive(t);
  const { keyboard } = student.page;
  const hasFocus = (selector) => student.page.evaluate((each) => document.activeElement.matches(each), selector);
  const tabTo = async (selector, key) => {
    for (let i = 0; i < 30 && !(await hasFocus(selector)); i++) await keyboard.press(key);
    assert.ok(await hasFocus(selector), selector);
  };

  await tabTo(".cm-content", "Tab");
  await keyboard.press("Control+Enter");
  assert.equal(await student.result(), "9 \n");
  assert.equal(await student.program(), readFileSync("examples/passing/1-sum-and-alias.alg", "utf8"));
  await tabTo("button.step", "Shift+Tab");
  await keyboard.press("Enter");
  await student.result();
  await keyboard.press("End");
  await student.waitFor(".stepper .console pre", "9");
  await keyboard.press("Escape");
  assert.ok(await hasFocus("button.step"));
});

test("the stepper has its keys after a press on the toolbar, but not in a field", async (t) => {
  const student = await Student.arrive(t);
  const { keyboard } = student.page;

  await student.press("step");
  for (const [i, key] of ["theme", "link", "optionsMenu"].entries()) {
    await student.page.click(`header .${key}, .actions .${key}`);
    await keyboard.press(i ? "PageDown" : "ArrowRight");
    await student.waitFor(".stepper .position", new RegExp(`^Step ${i + 2} of`));
  }
  await student.page.press(".allOptions input", "Home");
  await student.waitFor(".stepper .position", /^Step 4 of/);
  await keyboard.press("Escape");
  await student.page.waitForSelector(".cm-content");
});

test("Tab reaches every control, and each has a name", async (t) => {
  const student = await Student.arrive(t);
  const { page } = student;
  const controls = "button, select, input, textarea, [contenteditable=true], [tabindex='0']";
  const check = async (scope) => {
    const count = await page.locator(scope).locator(controls).filter({ visible: true }).evaluateAll((all) => {
      window.missed = new Set(all);
      addEventListener("focusin", ({ target }) => window.missed.delete(target));
      window.missed.delete(document.activeElement);
      return all.length;
    });

    for (let i = 0; i < count + 8; i++) await page.keyboard.press("Tab");
    assert.ok(count > 20);
    assert.deepEqual(await page.evaluate(() => [...window.missed].map((each) => each.className || each.tagName)), []);
    assert.doesNotMatch(await page.locator(scope).ariaSnapshot(), /- (button|combobox|textbox|slider|region|dialog|navigation)(:|$| \[)/m);
  };

  for (const key of ["fileMenu", "optionsMenu", "tour", "prompt"]) await page.click(`button.${key}`);
  await student.waitForState("waiting");
  await check("body");
  await student.press("compare");
  await student.press("stepCompared");
  await check("body");
  await page.click("button.programs");
  await check("dialog");
  for (const key of ["ArrowDown", "ArrowDown", "Escape"]) await page.keyboard.press(key);
  assert.equal(await page.textContent(".program-name"), "1-sum-and-alias.alg");
});

test("each view says what it shows", async (t) => {
  const student = await Student.arrive(t);

  for (const title of await student.page.$$eval(".actions button:not([aria-expanded])", (all) => all.map((each) => each.title))) assert.match(title, /\w \w.*\./s);
  await student.press("cost");

  const key = (await student.page.textContent(".about-view")).toLowerCase();
  for (const column of (await student.output()).split("\n")[0].split(/ {2,}/).slice(1)) assert.ok(key.includes(`\n${column.toLowerCase()}: `), column);
});

test("each command of each tour gives what the native command gives", async (t) => {
  const student = await Student.arrive(t);
  const words = (text) => text.split(/\s+/).filter(Boolean).sort();
  let count = 0;

  for (const { name, title } of (await foldersOf(student)).filter(({ tour }) => tour.en)) {
    await student.startTour(title.en);
    for (const trial of await student.page.locator(".trial").all()) {
      const line = await trial.locator("code").textContent();
      const given = line.split(" ").map((word) => word.replaceAll("'", ""));

      await trial.locator("button").click();

      const shown = await student.result();
      if (line.includes("--html")) {
        await student.page.click("button.edit");
      } else if (line.includes(" -o ")) {
        await student.page.waitForSelector(".written > div");
      } else {
        const { stdout, stderr } = algol60([...given.slice(0, -1), `examples/${name}/${given.at(-1)}`]);
        // The page mixes the two streams.
        assert.deepEqual(words(shown), words(`${stdout} ${stderr}`.replaceAll(`examples/${name}/`, "")), line);
      }
      count++;
    }
    assert.doesNotMatch(await student.page.innerText(".tour-text"), /<\/?details|<!-|\]\(|in this folder|standard error/);
  }
  assert.ok(count >= 30);
});

test("a tour shows the program first and the answer last, and keeps the place in another language", async (t) => {
  const student = await Student.arrive(t);
  const tour = () => student.page.innerText(".tour-text");

  await student.startTour("A tour of the heap");
  assert.match(await tour(), /eve\.friend :- ann/);
  assert.doesNotMatch(await tour(), /Only Eve|unreachable/);
  await student.page.locator(".trial", { hasText: "5-cycle.alg" }).getByRole("button").click();
  assert.match(await tour(), /Only Eve/);

  await student.page.getByRole("heading", { name: "5. A cycle" }).evaluate((heading) => heading.scrollIntoView());
  await student.page.selectOption("select.language", "zh");
  await student.waitFor(".output", "空闲链表");
  assert.match(await tour(), /只有 Eve/);
  assert.ok(Math.abs((await boxOf(student, "h3:text('5. ')")).y - (await boxOf(student, ".tour-text")).y) < 10);
  assert.match(await student.program(), /引用计数/);
});

test("each folder, example and menu has its Chinese", async (t) => {
  const student = await Student.arrive(t, { locale: "zh-CN" });

  for (const { name, title, examples } of await foldersOf(student)) {
    assert.match(title.zh ?? "", HANZI, `the title of examples/${name}`);
    for (const { name: file, text, about } of examples) {
      assert.match(about.zh ?? "", HANZI, `the comment of examples/${name}/${file}`);
      assert.equal(text.zh.split("\n").length, text.en.split("\n").length);
      if (!file.endsWith(".alg")) continue;

      const [english, chinese] = [text.en, text.zh].map((each) => algol60(["-"], each));
      assert.deepEqual([chinese.stdout, chinese.status], [english.stdout, english.status], file);
    }
  }
  for (const text of await student.texts(".options option, .options span, .actions button, .files button")) assert.match(text, HANZI);
  for (const row of (await student.press("cost")).split("\n").slice(2, 8)) assert.match(row, HANZI);
});

test("the columns of a Chinese table are straight, and its characters are evenly spaced", async (t) => {
  const student = await Student.arrive(t, { locale: "zh-CN" });

  await student.write('begin outstring(1, "一二三四五六七八九十一二|\\n123456789012345678901234|") end');
  await student.press("run");

  const lefts = await student.page.$eval(".output", (output) => {
    const walker = document.createTreeWalker(output, NodeFilter.SHOW_TEXT);
    const found = [];

    for (let node; (node = walker.nextNode()); ) {
      for (let i = 0; i < node.length; i++) {
        const range = new Range();
        range.setStart(node, i);
        range.setEnd(node, i + 1);
        found.push(range.getBoundingClientRect().left);
      }
    }
    return found;
  });
  for (let i = 0; i <= 12; i++) assert.ok(Math.abs(lefts[i] - lefts[14 + 2 * i]) < 2.5, `character ${i}`);
});

test("nothing is wider than a phone or a projector", async (t) => {
  for (const viewport of [PHONE, PROJECTOR]) {
    const student = await Student.arrive(t, { viewport, colorScheme: "dark" });

    assert.equal(await student.page.getAttribute("html", "class"), "dark");
    for (const key of ["fileMenu", "optionsMenu", "tour"]) await student.page.click(`button.${key}`);
    for (const view of ["cost", "step"]) {
      await student.press(view);
      assert.equal(await student.page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    }
  }
});

test("a phone has large controls, and shows the whole table of the heap exercise", async (t) => {
  const student = await Student.arrive(t, { viewport: PHONE, locale: "zh-CN", hasTouch: true, isMobile: true });
  const measure = (selector, property) =>
    student.page.locator(selector).filter({ visible: true }).evaluateAll((all, name) => Math.min(...all.map((each) => parseFloat(getComputedStyle(each)[name]))), property);

  await student.startTour("堆导览");
  for (const key of ["fileMenu", "optionsMenu"]) await student.openPanel(key);
  assert.ok((await measure("button, select, input", "height")) >= 40);
  assert.ok((await measure("select, input, .cm-content", "fontSize")) >= 16);

  await student.page.locator(".trial", { hasText: "4-fragments.alg" }).getByRole("button").click();
  await student.result();

  const { y, height } = await boxOf(student, ".output");
  assert.ok(height > 150 && y >= 0 && y + height <= PHONE.height);
  assert.ok(await student.page.$eval(".screen", (screen) => screen.scrollWidth <= screen.clientWidth));
  assert.deepEqual(await student.texts(".output table:first-child tr:nth-child(3) td"), ["最佳适配", "served"]);
  assert.deepEqual((await student.texts(".output td")).filter((text) => text.includes("\n")), []);
  assert.match((await student.texts(".output td"))[1], /最大的空闲块/);
  assert.deepEqual((await student.texts(".output table:last-child tr:nth-child(3) td")).slice(2), ["40", "0", "0"]);

  await student.page.setViewportSize(SIDEWAYS);
  await student.press("step");
  assert.ok((await boxOf(student, ".stage")).height >= SIDEWAYS.height - 10);
});
