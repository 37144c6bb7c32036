// No program that was typed is ever lost: drafts, tabs, undo and files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Student } from "./student.js";

const MINE = 'begin outstring(1, "我的程序") end';
const OTHER = "begin outinteger(1, 2) end";
const HANOI = readFileSync("examples/hanoi.alg", "utf8");

// These were stored by each version of the format. They must always open.
const DRAFT_1 = String.raw`{"version":1,"current":{"name":"a.alg","text":"begin outinteger(1, 1) end","options":["--strict"]},
  "earlier":[{"name":"b.alg","text":"begin outinteger(1, 2) end","options":[]}],"language":"en"}`;
const DRAFT_2 = {
  "algol60-draft-2": '{"version":2,"language":"zh"}',
  "algol60-draft-2/7-8": String.raw`{"time":1798700000000,"state":{"name":"c.alg","text":"begin outinteger(1, 3) end","source":"algol","encoding":"",
    "options":["--strict"],"view":"run","input":[],"step":1,"panes":[],"tour":"","tried":[]}}`,
};

/** Puts items in the storage, and comes back in a new tab. */
async function returnWith(student, items) {
  await student.page.evaluate((all) => Object.assign(localStorage, all), items);
  return student.inAnotherTab();
}

test("drafts of every version open, and the first is left as it is", async (t) => {
  const student = await returnWith(await Student.arrive(t), { "algol60-draft-1": DRAFT_1 });

  await student.command("algol60 --strict a.alg");
  await student.choose("b.alg");
  assert.equal(await student.press("run"), "2 \n");
  assert.deepEqual(await student.ownPrograms(), [`b.alg ${OTHER}`, "a.alg begin outinteger(1, 1) end"]);
  assert.equal(await student.page.evaluate(() => localStorage["algol60-draft-1"]), DRAFT_1);

  const later = await returnWith(await Student.arrive(t), DRAFT_2);
  assert.equal(await later.result(), "3 \n");
  await later.command("algol60 --strict --language=zh c.alg");
});

test("a program keeps its name and its options through a reload and an example", async (t) => {
  const student = await Student.arrive(t);

  await student.write(MINE);
  await student.setOption("--pass", "need");
  await student.reload();
  assert.equal(await student.program(), MINE);
  await student.command("algol60 --pass=need program-1.alg");

  await student.choose("hanoi.alg");
  await student.waitFor(".notice", "It has no options");
  await student.page.click("button.undo");
  await student.command("algol60 --pass=need program-1.alg");

  await student.choose("hanoi.alg");
  await student.reload();
  assert.equal(await student.program(), HANOI);
  await student.choose(MINE);
  await student.command("algol60 --pass=need program-1.alg");
});

test("each tab keeps its own program, and the list has each program once", async (t) => {
  const first = await Student.arrive(t);

  await first.write(MINE);

  const second = await first.inAnotherTab();
  await second.write(OTHER);
  await first.reload();
  assert.equal(await first.program(), MINE);
  for (let i = 0; i < 26; i++) for (const tab of [first, second]) await tab.append(" ");
  assert.deepEqual((await second.ownPrograms()).sort(), [`program-1.alg ${MINE} `, `program-2.alg ${OTHER} `]);
});

test("if two tabs edit one program, both texts are kept", async (t) => {
  const first = await Student.arrive(t);

  await first.write(MINE);

  const second = await first.inAnotherTab();
  await second.append(" second");
  await first.page.waitForFunction(() => Object.keys(localStorage).length === 2);
  await first.append(" first");
  await first.page.close();
  assert.deepEqual((await second.ownPrograms()).sort(), [`program-1.alg ${MINE} first`, `program-1.alg ${MINE} second`]);
});

test("undo never crosses from one program to another", async (t) => {
  const student = await Student.arrive(t);
  const undo = async () => {
    for (let i = 0; i < 4; i++) await student.page.press(".cm-content", "Control+z");
  };

  await student.write(MINE);
  await student.setOption("--pass", "value");
  await student.choose("hanoi.alg");
  await undo();
  assert.equal(await student.program(), HANOI);
  await student.command("algol60 hanoi.alg");
  await student.choose(MINE);
  await undo();
  await student.reload();
  assert.equal(await student.program(), MINE);
  await student.command("algol60 --pass=value program-1.alg");
});

test("a text that is typed over an example is a new program, and undo brings the whole example back", async (t) => {
  const student = await Student.arrive(t);

  await student.choose("1-list.alg");
  await student.write(MINE);
  await student.command("algol60 program-1.alg");
  await student.page.keyboard.press("Control+z");
  await student.command("algol60 --heap=12 1-list.alg");
  assert.deepEqual(await student.ownPrograms(), [`program-1.alg ${MINE}`]);
});

test("a tour's button runs its example, and the user's program is kept", async (t) => {
  const student = await Student.arrive(t);

  await student.page.click("button.tour");
  for (const edit of [() => student.write(MINE), () => student.append("junk")]) {
    await edit();
    await student.page.locator(".trial button").first().click();
    assert.match(await student.result(), /value-result +7/);
  }
  assert.deepEqual((await student.ownPrograms()).map((entry) => entry.split(" ")[0]), ["1-sum-and-alias.alg", "program-1.alg"]);
});

test("a full storage drops nothing, and the program that does not fit is stored when the user makes room", async (t) => {
  const student = await Student.arrive(t);
  const large = (number) => `begin outinteger(1, ${number}) end\n${`${" ".repeat(999)}\n`.repeat(490)}`;

  for (let number = 1; number <= 11; number++) {
    await student.openFile(`${number}.alg`, large(number));
    await student.waitFor(".program-name", `${number}.alg`);
  }
  await student.waitFor(".warning-bar", "storage is full");
  assert.deepEqual(await student.downloaded(() => student.page.click(".warning-bar .download")), { name: "11.alg", text: large(11) });
  assert.equal((await student.ownPrograms()).length, 11);

  const stored = () =>
    student.page.evaluate(() =>
      Object.keys(localStorage).flatMap((key) => (key.includes("/") ? parseInt(JSON.parse(localStorage[key]).state.name) : [])).sort((a, b) => a - b));
  assert.deepEqual(await stored(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  student.page.once("dialog", (dialog) => dialog.accept());
  await student.page.click("button.programs");
  await student.page.getByRole("button", { name: "Delete 10.alg" }).click();
  assert.deepEqual(await stored(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 11]);
  assert.equal(await student.page.textContent(".warning-bar"), "");
});

test("a browser that stores nothing says so, and the tab still has the programs", async (t) => {
  const script = () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("refused"); } });
  const student = await Student.arrive(t, { script });

  await student.write(MINE);
  await student.waitFor(".warning-bar", "does not keep your program");
  await student.choose("hanoi.alg");
  await student.choose(MINE);
  assert.equal(await student.program(), MINE);
});

test("programs can be made, named and deleted", async (t) => {
  const student = await Student.arrive(t);

  await student.openPanel("fileMenu");
  for (const [name, text] of [["作业", MINE], ["other.alg", OTHER]]) {
    await student.page.click("button.newProgram");
    await student.page.keyboard.insertText(text);
    await student.page.fill(".programName input", name);
    await student.page.keyboard.press("Enter");
  }
  assert.deepEqual(await student.ownPrograms(), [`other.alg ${OTHER}`, `作业.alg ${MINE}`]);
  student.page.once("dialog", (dialog) => dialog.accept());
  await student.page.click("button.programs");
  await student.page.getByRole("button", { name: "Delete other.alg" }).click();
  await student.reload();
  assert.deepEqual(await student.ownPrograms(), [`作业.alg ${MINE}`]);
});

test("the encoding belongs to the act of opening, and a file is saved in UTF-8", async (t) => {
  const student = await Student.arrive(t);
  const holding = (hex) => Buffer.concat([Buffer.from('begin outstring(1, "'), Buffer.from(hex, "hex"), Buffer.from('") end')]);

  await student.setOption("--pass", "value");
  await student.openPanel("fileMenu");
  await student.openFile("work.alg", holding("ced2b5c4b3ccd0f2"));
  await student.waitFor(".notice", "work.alg is not in UTF-8");
  await student.page.click(".notice .close");
  assert.equal(await student.page.getByText("GBK").count(), 0);

  await student.openFile("work.alg", holding("ced2b5c4b3ccd0f2"));
  await student.page.getByRole("button", { name: "GBK" }).click();
  await student.command("algol60 --encoding=GBK work.alg");
  assert.equal(await student.press("run"), "我的程序\n");
  assert.deepEqual(await student.downloaded(() => student.page.click(".files .save")), { name: "work.alg", text: MINE });
  await student.command("algol60 work.alg");

  await student.openFile("japan.alg", holding("93fa967b5c6e"));
  await student.page.getByRole("button", { name: "Shift_JIS" }).click();
  await student.command("algol60 --encoding=CP932 japan.alg");
  assert.equal(await student.press("run"), "日本\n");

  await student.openFile("wide.alg", Buffer.from(`\ufeff${MINE}\r\n`, "utf16le"));
  await student.command("algol60 --encoding=UTF-16 wide.alg");
  assert.equal(await student.program(), `${MINE}\n`);
});
