// Exercises in a browser: a teacher's and a student's whole round, the page's own exercises, and the offline page.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { algol60 } from "../page/browser.js";
import { PLAYGROUND, Student } from "./student.js";

const SHIPPED = JSON.parse(readFileSync("examples/exercises.json", "utf8"));
const PHONE = { width: 390, height: 740 };

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "algol60-"));

  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "answers"));
  return folder;
}

/** Fills in the blanks, checks them, and gives the score. */
async function answer(page, answers) {
  for (const [i, text] of answers.entries()) await page.locator(".sheet td input").nth(i).fill(text);
  await page.click(".sheet .check");
  return page.textContent(".sheet .score");
}

async function handIn(student, name) {
  await student.page.fill(".saving input", name);
  return student.downloaded(() => student.page.click(".save-answers"));
}

test("an exercise goes from the teacher to the student, and comes back as marks", async (t) => {
  const folder = scratch(t);
  const teacher = await Student.arrive(t);

  await teacher.choose("3-nesting.alg");
  await teacher.setOption("--record", "links");
  await teacher.page.click("button.exercises");
  await teacher.page.click(".entry.make");
  await teacher.page.selectOption(".placeLine select", "11");
  await teacher.page.fill(".placeTime input", "2");
  await teacher.page.click(".makeIt");
  await teacher.waitFor(".maker .problem", "only 1 time");
  await teacher.page.fill(".placeTime input", "1");
  await teacher.page.fill(".taskText textarea", "<b>Think</b> first.");
  await teacher.page.click(".makeIt");
  assert.equal(await answer(teacher.page, ["0", "0"]), "2 of 8 are right.");

  const link = await teacher.link();
  const page = await teacher.downloaded(() => teacher.page.click(".saveExercise"));
  const student = await Student.arrive(t, { url: link, viewport: PHONE, locale: "zh-CN" });
  assert.equal(await student.page.textContent(".sheet .task"), "<b>Think</b> first.");
  assert.equal(await student.page.inputValue(".sheet td input"), "");
  await answer(student.page, ["０", "program", "S", "5", "11", "Q", "17", "11"]);
  assert.deepEqual(await student.texts(".verdict:not([hidden]) .cause"), ["这是控制链。 存取链指向声明 Q 的那个过程的活动记录。"]);
  assert.equal(await student.page.evaluate(() => document.querySelector(".sheet").scrollWidth), PHONE.width);
  await student.page.click(".verdict:not([hidden]) .show-me");
  assert.match(await student.page.textContent(".sentence"), /调用 Q/);
  await student.page.keyboard.press("Escape");
  assert.ok(await student.page.evaluate(() => document.activeElement.matches(".show-me")));
  await student.reload();

  const { name, text } = await handIn(student, "李雷");
  await student.page.goto(link);
  await student.page.waitForFunction(() => !location.hash && document.querySelector(".sheet td input")?.value === "０");

  const files = [{ name, mimeType: "application/json", buffer: Buffer.from(text) }];
  const marks = await teacher.downloaded(() => teacher.page.setInputFiles(".teacher-tools input", files));
  assert.match(marks.text, /"'3-nesting-李雷.json","李雷",marked,7,8,.*That is the control link/);
  writeFileSync(join(folder, page.name), page.text);
  writeFileSync(join(folder, "answers", name), text);
  assert.equal(algol60([`--mark=${join(folder, "answers")}`, join(folder, page.name)]).stdout, marks.text);
});

test("the offline page marks as the command does, and keeps the answers over a reload", async (t) => {
  const folder = scratch(t);
  const [file, program] = [join(folder, "page.html"), join(folder, "mixed.alg")];
  const typed = ["2.5 -12 Ok", " 2.50,-12 ok ", "２．５，－１２、ＯＫ", "25E-1; - 12 'ok'", "2.5 12 Ok", "2.5 -1 2 Ok", "2.5 -012 Ok", ",", ""];
  const student = await Student.arrive(t);
  const scores = [];

  writeFileSync(program, 'begin integer n; ininteger(0, n); outreal(1, 2.5); outinteger(1, -n); outstring(1, "Ok") end');
  assert.equal(algol60([`--html=${file}`, "--blank=output", program], "12\n").status, 0);
  await student.page.goto(pathToFileURL(file).href);
  assert.deepEqual(await student.texts(".fact"), ["Input 12"]);
  for (const [i, text] of typed.entries()) {
    scores.push((await answer(student.page, [text]))[0]);
    writeFileSync(join(folder, "answers", String(i)), (await handIn(student, "Ann")).text);
  }
  assert.equal(scores.join(""), "111100000");
  assert.deepEqual(algol60([`--mark=${join(folder, "answers")}`, file]).stdout.match(/(?<=marked,)\d/g), scores);

  await answer(student.page, ["kept"]);
  await student.page.waitForFunction(() => history.state?.answers[0] === "kept");
  await student.page.reload();
  assert.equal(await student.page.inputValue(".sheet td input"), "kept");
});

test("each of the page's own exercises takes its worked answers, and is remembered as done", async (t) => {
  const student = await Student.arrive(t, { locale: "zh-CN" });
  const { page } = student;

  await page.click("button.exercises");
  await page.locator(".entry", { hasText: "1. " }).first().click();
  for (const [i, { id, title, task, solution, answers }] of SHIPPED.entries()) {
    if (i) await page.click(".nextExercise");
    await student.waitFor(".sheet h1", title.zh);
    for (const text of [title, task, solution]) assert.match(`${text.en}|${text.zh}`, /[a-z].*\|.*\p{Script=Han}/su, id);
    await page.locator(".sheet td input").evaluateAll((fields, texts) => fields.forEach((field, j) => (field.value = texts[j])), answers);
    assert.equal(await answer(page, []), `${answers.length} 个空答对了 ${answers.length} 个。`, id);
  }
  await page.selectOption("select.language", "en");
  await student.waitFor(".sheet h1", SHIPPED.at(-1).title.en);
  await student.reload();
  await page.click("button.exercises");
  assert.equal((await student.texts(".entry.done")).length, SHIPPED.length);
});

test("a tour offers its exercise before the answer, and the keyboard alone does it", async (t) => {
  const student = await Student.arrive(t);
  const { page } = student;

  await page.evaluate(() => localStorage.setItem("algol60-done-1", '{"version": 1, "done": ["swap"]}'));
  await student.startTour("A tour of parameter passing");
  assert.equal((await student.texts(".offer")).length, SHIPPED.filter(({ folder }) => folder === "passing").length);
  assert.deepEqual((await student.texts(".offer span")).slice(0, 2), ["", "✓ done"]);
  await page.locator(".offer button").first().press("Enter");
  await page.waitForSelector(".sheet:focus");
  for (let i = 0; i < 9 && !(await page.evaluate(() => document.activeElement.matches("td input"))); i++) await page.keyboard.press("Tab");
  await page.keyboard.press("2");
  for (const text of ["9", "7", "9"]) for (const key of ["Tab", text]) await page.keyboard.press(key);
  await page.keyboard.press("Enter");
  assert.deepEqual(await student.texts(".verdict:not([hidden]) .cause"), ["That is the result by name."]);
  assert.doesNotMatch(await page.locator(".sheet").ariaSnapshot(), /- (button|textbox|region)(:|$| \[)/m);
  await answer(page, ["2", "8"]);
  await page.click(".sheet .edit");
  assert.deepEqual((await student.texts(".offer span")).slice(0, 2), ["✓ done", "✓ done"]);
});

test("a teacher lists the runs of a prediction, and gives its input", async (t) => {
  const teacher = await Student.arrive(t);
  const { page } = teacher;

  await teacher.write("begin integer n; procedure p(x); integer x; x := 2 * x; ininteger(0, n); p(n); print(n) end");
  await page.click("button.exercises");
  await page.click(".entry.make");
  await page.check("input[value=predict]");
  await page.fill(".listedRuns input", "value， name");
  await page.fill(".exerciseInput textarea", "21");
  assert.doesNotMatch(await page.locator("dialog[open]").ariaSnapshot(), /- (button|textbox|combobox|checkbox|radio)(:|$| \[)/m);
  await page.click(".makeIt");
  assert.equal(await answer(page, ["21", "42"]), "2 of 2 are right.");
});

test("a link with an exercise of version 1 opens, and one of a later version says so", async (t) => {
  const text = "begin print(6 * 7) end";
  const exercise = { version: 1, files: [["a.alg", text]], options: ["--blank=output"], input: "", task: "" };
  const linkTo = (each) => `${PLAYGROUND}#v2=${deflateSync(JSON.stringify({ name: "a.alg", text, view: "exercise", exercise: each })).toString("base64url")}`;
  const student = await Student.arrive(t, { url: linkTo(exercise) });

  assert.equal(await answer(student.page, ["42"]), "1 of 1 are right.");
  await student.page.goto(linkTo({ ...exercise, version: 2 }));
  await student.waitFor(".notice", "needs a newer playground");
  await student.page.goto(linkTo({ ...exercise, files: [] }));
  await student.waitFor(".notice", "is damaged");
});

test("the answers to one of the page's own exercises are there when the student comes back to it", async (t) => {
  const student = await Student.arrive(t);
  const { page } = student;
  const openFirst = async () => {
    await page.click("button.exercises");
    await page.locator(".entry", { hasText: "1. " }).first().click();
    await student.waitFor(".sheet h1", SHIPPED[0].title.en);
  };

  await openFirst();
  await page.locator(".sheet td input").first().fill("41");
  await page.click(".nextExercise");
  await student.waitFor(".sheet h1", SHIPPED[1].title.en);
  assert.equal(await page.inputValue(".sheet td input"), "");
  await student.reload();
  await openFirst();
  assert.equal(await page.inputValue(".sheet td input"), "41");
});

test("the teacher is asked for a place after a paste, and is told why a part cannot be blank", async (t) => {
  const teacher = await Student.arrive(t);
  const { page } = teacher;

  await teacher.write("begin\n  procedure p;\n    print(1);\n  p\nend\n");
  await page.click("button.exercises");
  await page.click(".entry.make");
  assert.equal(await page.locator(".placeLine select:invalid").count(), 1);
  await page.selectOption(".placeLine select", "3");
  await page.uncheck('.blankParts [value="links"]');
  await page.check('.blankParts [value="access"]');
  await page.click(".makeIt");
  await teacher.waitFor(".maker .problem", "--record=links");
});
