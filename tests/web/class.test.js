// The playground in a class: tours, examples, Chinese, keys and screens.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { algol60 } from "../page/browser.js";
import { Student } from "./student.js";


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

