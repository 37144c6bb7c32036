// The options and the language of a program have one state, which the menus, the field and the command line show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { algol60 } from "../page/browser.js";
import { Student } from "./student.js";

const PL0 = "var x;\nbegin x := 6 * 7; ! x end.";

const menu = (student, option) => student.page.inputValue(`select[name="${option}"]`);
const field = (student) => student.page.inputValue(".allOptions input");

test("a menu, the field and the command line always agree", async (t) => {
  const student = await Student.arrive(t);

  for (const typed of ["--pass=value", "--pass value", "--pass=need --pas=value"]) {
    await student.typeOptions(typed);
    assert.equal(await menu(student, "--pass"), "value");
    await student.setOption("--pass", "reference");
    assert.equal(await field(student), "--pass=reference");
  }
  await student.command("algol60 --pass=reference 1-sum-and-alias.alg");
  assert.equal(await student.press("run"), "8 \n");
  await student.typeOptions("--strikt");
  assert.match(await student.press("run"), /did you mean --strict\?/);
});

test("after a tour's button, a menu shows what runs, and changes it", async (t) => {
  const student = await Student.arrive(t);

  await student.startTour("A tour of the heap");
  await student.page.locator(".trial", { hasText: "3-leak.alg" }).getByRole("button").click();
  await student.result();
  assert.deepEqual([await menu(student, "--heap"), await menu(student, "--compare")], ["20", "none,count,mark-sweep"]);
  await student.setOption("--heap", "100");
  await student.setOption("--compare", "collect");
  await student.command("algol60 --compare=collect --heap=100 3-leak.alg");
  assert.equal(await student.result(), algol60(["--compare=collect", "--heap=100", "examples/heap/3-leak.alg"]).stdout);
});

test("the command takes every choice of every menu, and each choice is explained", async (t) => {
  const student = await Student.arrive(t);
  const choices = await student.page.$$eval(".options option:not(:first-child)", (all) => all.map((each) => [`${each.parentElement.name}=${each.value}`, each.text]));

  assert.ok(choices.length > 30);
  for (const [word, text] of choices) {
    const { status, stderr } = algol60([word, "examples/hello.alg"]);

    if (status !== 0) assert.match(stderr, new RegExp(`${word.split("=")[0]}\\S* needs `));
    assert.match(text, / – \w/);
  }
});

test("a view leaves out the options that do not suit it, and says so", async (t) => {
  const student = await Student.arrive(t);

  await student.typeOptions("--stack-at=8 --show=links --binding=shallow");
  assert.match(await student.press("run"), /the stack before line 8/);
  await student.waitFor(".remarks", "leaves out --binding");
  assert.match(await student.press("cost"), /highest TOP/);
  await student.command("algol60 --cost 1-sum-and-alias.alg");
  assert.equal(await field(student), "--stack-at=8 --show=links --binding=shallow");
});

test("the reader keeps the step when an option or the language changes", async (t) => {
  const student = await Student.arrive(t);

  await student.press("step");
  for (let i = 0; i < 4; i++) await student.page.keyboard.press("ArrowRight");
  await student.setOption("--pass", "value");
  await student.waitFor(".stepper", "by value");
  await student.waitFor(".stepper .position", /^Step 5 of/);
  await student.page.selectOption("select.language", "zh");
  await student.waitFor(".stepper .position", /^第 5 步/);
});

test("an example brings its options, and says so", async (t) => {
  const student = await Student.arrive(t);

  await student.choose("4-fragments.alg");
  await student.waitFor(".notice", "Its options are --heap=10,20,15");
  assert.match(await student.press("compare"), /first +line 6: fault.*best +served.*worst +line 6: fault/s);
});

test("the language follows the menu, a file's suffix and a paste", async (t) => {
  const student = await Student.arrive(t);

  await student.write(PL0);
  await student.waitFor(".notice", "looks like PL/0");
  await student.waitFor(".editor .keyword", /^var$/);
  assert.match(await student.press("run"), /^42\s*$/);
  await student.command("algol60 program-1.pl0");

  await student.page.selectOption("select.source", "algol");
  await student.command("algol60 program-1.alg");
  assert.match(await student.result(), /error/);
  await student.typeOptions("--source=pl0");
  assert.equal(await student.page.inputValue("select.source"), "pl0");
  await student.command("algol60 --source=pl0 program-1.alg");

  await student.openFile("a.alg", "begin end");
  await student.command("algol60 a.alg");
  await student.openFile("b.txt", PL0);
  await student.command("algol60 --source=pl0 b.txt");
});

test("pasted Pascal is recognised, coloured, run and stepped", async (t) => {
  const student = await Student.arrive(t);

  await student.write("program p(output);\nvar n: integer; { a count }\nbegin n := 6; writeln(n * 7:1) end.");
  await student.command("algol60 program-1.pas");
  await student.waitFor(".editor .keyword", /^program$/);
  assert.deepEqual(await student.texts(".editor .comment"), ["{ a count }"]);
  assert.equal(await student.press("run"), "42\n");
  await student.press("step");
  await student.page.keyboard.press("End");
  await student.waitFor(".stepper .console pre", "42");
});

test("a view that the program's language lacks has no button", async (t) => {
  const student = await Student.arrive(t);
  const button = student.page.locator("button.cost");

  assert.ok(await button.isVisible());
  await student.openFile("a.c", '#include <stdio.h>\nint main(void) { printf("%d", 6 * 7); }');
  await student.command("algol60 a.c");
  assert.ok(await button.isHidden());
});
