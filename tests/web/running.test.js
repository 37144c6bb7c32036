// Editing and running in the playground. The expected texts come from the native command where it has them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { algol60 } from "../page/browser.js";
import { ENGINES, Student } from "./student.js";

const FIRST = "examples/passing/1-sum-and-alias.alg";
const ENDLESS = 'begin outstring(1, "started"); again: goto again end';
const RUNAWAY = "begin integer procedure f(n); value n; integer n; f := f(n + 1) + 1; outinteger(1, f(0)) end";
const ADDER = `begin integer a, b;
  outstring(1, "a? "); ininteger(0, a); outstring(1, "b? "); ininteger(0, b); outinteger(1, a + b)
end`;

async function runsAgain(student) {
  await student.write("begin outinteger(1, 6 * 7) end");
  assert.equal(await student.press("run"), "42 \n");
}

test("each view of the first example is the native one", async (t) => {
  const student = await Student.arrive(t);

  assert.equal(await student.program(), readFileSync(FIRST, "utf8"));
  assert.equal(await student.press("run"), "9 \n");
  for (const view of ["compare", "layout", "cost", "quadruples"]) {
    assert.equal(await student.press(view), algol60([`--${view}`, FIRST]).stdout);
    assert.deepEqual(await student.texts(".command-line"), [`algol60 --${view} 1-sum-and-alias.alg`]);
  }
  assert.equal(await student.press("calls"), `9 \n${algol60(["--calls", FIRST]).stderr}`);
  assert.match(await student.press("trace"), /call p\(a \+ b, a, a\)/);
});

test("the editor marks the interpreter's errors and tokens, in any spelling", async (t) => {
  const student = await Student.arrive(t);

  await student.write('begin integer 总数;\n  outstring(1, "😀"); 总数 := totl + 1\nend');
  await student.waitFor(".problems .error", /^Line 2: 'totl' is not declared/);
  assert.deepEqual(await student.texts(".cm-lintRange-error"), ["totl"]);
  assert.deepEqual(await student.texts(".editor .string"), ['"😀"']);
  assert.match(await student.press("run"), /:2:\d+: error: 'totl' is not declared/);

  for (const spell of [(word) => `'${word.toUpperCase()}'`, (word) => word.replace(/./g, "$&\u0332"), (word) => word.toUpperCase()]) {
    const [begin, comment, integer, end] = ["begin", "comment", "integer", "end"].map(spell);

    await student.write(`${begin} ${comment} no keyword; ${integer} i; i := 12 ${end}`);
    await student.waitFor(".editor .keyword", new RegExp(`^${begin}$`));
    await student.page.waitForSelector(".problems", { state: "hidden" });
    assert.deepEqual(await student.texts(".editor .keyword"), [begin, integer, end]);
    assert.deepEqual(await student.texts(".editor .comment"), [`${comment} no keyword; `]);
    assert.deepEqual(await student.texts(".editor .number"), ["12"]);
  }
  await student.write("begin class c; ; ref(c) p; p :- new c end");
  await student.waitFor(".editor .keyword", /^new$/);
  assert.deepEqual(await student.texts(".editor .keyword"), ["begin", "class", "ref", "new", "end"]);
});

test("Step shows the stepper, also for compared runs and for man or boy", async (t) => {
  const student = await Student.arrive(t);

  await student.press("step");
  await student.page.keyboard.press("ArrowRight");
  await student.waitFor(".stepper .position", /^Step 2 of/);
  await student.page.keyboard.press("Escape");
  await student.typeOptions("--compare=name,value");
  await student.press("compare");
  await student.press("stepCompared");
  assert.deepEqual(await student.texts(".stepper .title h2"), ["by name", "by value"]);
  await student.page.click("button.edit");

  await student.write(readFileSync("examples/man-or-boy.alg", "utf8").replace("k := 0 step", "k := 10 step"));
  assert.equal(await student.press("run"), "-67 \n");
  await student.press("step");
  await student.page.keyboard.press("End");
  await student.waitFor(".stepper .console pre", "-67");
});

test("limits end a run with a message, whatever the options say", async (t) => {
  const student = await Student.arrive(t);

  await student.typeOptions("--max-time=9999 --max-output=1G --max-memory=8G --seed=1");
  await student.write(ENDLESS);
  assert.match(await student.press("run"), /^started\n.*stopped at the time limit of 10 s/);
  await student.write('begin again: outstring(1, "flood flood flood\\n"); goto again end');
  assert.match((await student.press("run")).slice(-400), /stopped at the output limit of 256K/);
  await student.write("begin integer array a[1:100000000]; a[1] := 1 end");
  assert.match(await student.press("run"), /memory limit of 64M/);
  await student.write(`begin outinteger(1, ${"(".repeat(3000)}1${")".repeat(3000)}) end`);
  assert.match(await student.press("run"), /error: .*1000/);
  await student.write("begin integer i; again: i := i + 1; goto again end");
  await student.press("trace");
  assert.match(await student.status(), /more than this page can show|reached a limit/);
  await runsAgain(student);
});

test("a lower limit holds", async (t) => {
  const student = await Student.arrive(t);

  await student.write(ENDLESS);
  await student.typeOptions("--max-time=1");
  assert.match(await student.press("run"), /time limit of 1 s/);
  await student.typeOptions("--max-output 3 --max-mem=1M");
  assert.match(await student.press("run"), /^sta\n.*output limit of 3/s);
  await student.write("begin integer array a[1:1000000]; a[1] := 1 end");
  assert.match(await student.press("run"), /memory limit of 1M/);
});

test("the Enter that ends Chinese input sends nothing", async (t) => {
  const student = await Student.arrive(t);

  await student.write(ADDER);
  await student.page.click("button.run");
  await student.waitForState("waiting");
  await student.page.keyboard.type("1");
  await student.page.dispatchEvent(".input textarea", "keydown", { key: "Enter", keyCode: 229 });
  await student.page.keyboard.type("2\n");
  await student.waitFor(".output", /^a\? 12\nb\? $/);
});

test("the page holds only the start and the end of a flood, and shows more on request", async (t) => {
  const student = await Student.arrive(t);
  const lines = async () => (await student.output()).split("\n").length;

  await student.write('begin L: outstring(1, "x\\n"); goto L end');
  assert.match((await student.press("run")).slice(-400), /x\n.*output limit of 256K/s);

  const shown = await lines();
  assert.ok(shown < 2000);
  await student.page.click("button.more");
  assert.equal(await lines(), shown + 1500);
});

test("the files of -o and --html are downloads", async (t) => {
  const student = await Student.arrive(t);
  const run = () => student.downloaded(() => student.page.click("button.run"));

  await student.typeOptions("--layout -o layout.txt");
  assert.deepEqual(await run(), { name: "layout.txt", text: algol60(["--layout", FIRST]).stdout });
  await student.typeOptions("--html=steps.html");
  assert.match((await run()).text, /^<!DOCTYPE html>.*id="recording"/s);
  await student.typeOptions("--stack-at=8 -o stack.svg");
  await student.press("run");
  assert.ok(await student.page.$eval(".written img", (image) => image.decode().then(() => image.naturalWidth > 100)));
  assert.match((await student.downloaded(() => student.page.click(".written button"))).text, /<svg/);
});

test("an edit takes a table away, and marks an output as old", async (t) => {
  const student = await Student.arrive(t);

  await student.press("compare");
  await student.append(" ");
  assert.equal(await student.output(), "");
  await student.press("run");
  await student.append(" ");
  assert.equal(await student.page.textContent(".stale .output"), "9 \n");
  assert.match(await student.status(), /changed the program/);
});

test("deep recursions and long chains of thunks run, and a jump can leave them", async (t) => {
  const student = await Student.arrive(t);

  await student.write(`begin
    integer procedure f(n, x); value n; integer n, x; f := if n = 0 then x else f(n - 1, x + 1);
    procedure dive(n); value n; integer n; if n = 0 then goto surface else dive(n - 1);
    integer i;
    for i := 1, 2 do begin outinteger(1, f(20000, i)) end;
    dive(20000);
    surface: outinteger(1, f(20000, 3))
  end`);
  assert.equal(await student.press("run"), "20001 20002 20003 \n");
});

for (const [browser, urlFor] of ENGINES) {
  test(`input comes when the program asks, ${browser}`, async (t) => {
    const student = await Student.arrive(t, { url: urlFor(t) });

    await student.write(ADDER);
    await student.page.click("button.run");
    await student.waitForState("waiting");
    assert.equal(await student.output(), "a? ");
    await student.answer("20");
    await student.waitFor(".output", /b\? $/);
    await student.answer("22");
    assert.equal(await student.result(), "a? 20\nb? 22\n42 \n");

    await student.page.click("button.run");
    await student.waitForState("waiting");
    await student.page.keyboard.type("12");
    assert.match(await student.press("endInput"), /^a\? 12\nb\? \n.*fault: .*end/s);
    await student.page.click("button.run");
    await student.waitForState("waiting");
    await student.page.keyboard.type("9");
    await student.press("stop");
    await student.page.click("button.run");
    await student.answer("5");
    await student.answer("1");
    assert.equal(await student.result(), "a? 5\nb? 1\n6 \n");

    await student.page.click("button.run");
    await student.waitForState("waiting");
    await student.press("stop");
    assert.equal(await student.status(), "Stopped.");
  });

  test(`Stop and a recursion too deep leave the page working, ${browser}`, async (t) => {
    const student = await Student.arrive(t, { url: urlFor(t) });

    await student.write(ENDLESS);
    await student.page.click("button.run");
    await student.waitFor(".output", "started");
    await student.press("stop");
    assert.equal(await student.status(), "Stopped.");
    await student.write(RUNAWAY);
    assert.match(await student.press("run"), /^\S+:1:\d+: fault: the browser's stack is full/);
    await student.press("step");
    await student.page.click("button.edit");
    await runsAgain(student);
  });
}
