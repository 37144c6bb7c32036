// The prompt in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, Student } from "./student.js";

const FACTORIAL = "integer procedure f(n); value n; integer n;\nif n = 0 then f := 1\nelse f := n * f(n - 1);";

async function atThePrompt(t, url) {
  const student = await Student.arrive(t, { url });

  await student.page.click("button.prompt");
  return student;
}

for (const [browser, urlFor] of ENGINES) {
  test(`the session survives a paste, Stop, a fault, Ctrl+Enter, an option and a reload, ${browser}`, async (t) => {
    const student = await atThePrompt(t, urlFor(t));

    await student.answer(FACTORIAL);
    await student.enter("f(5)", /\n120\n/);
    await student.answer("begin outinteger(1, a * 100);\nagain: goto again end");
    await student.waitFor(".stream-1", "900");
    await student.page.click("button.stop");
    await student.enter("1 % 0", "fault");
    await student.page.keyboard.type("a + f(3)");
    await student.page.keyboard.press("Control+Enter");
    await student.waitFor(".output", /\n15\nalgol> $/);
    await student.page.keyboard.press("ArrowUp");
    assert.equal(await student.page.inputValue(".input textarea"), "a + f(3)");

    await student.setOption("--pass", "reference");
    await student.waitFor(".output", /\n14\nalgol> $/);
    await student.reload();
    await student.enter("f(4)", /\n24\n/);
  });

  test(`the keys that :help names work, ${browser}`, async (t) => {
    const student = await atThePrompt(t, urlFor(t));
    const { keyboard } = student.page;
    const typed = (text) => student.page.waitForFunction((value) => document.querySelector(".input textarea").value === value, text);

    await student.answer("integer counter; counter := 77");
    await student.enter("begin", "...>");
    await keyboard.type("junk");
    await keyboard.press("Control+c");
    await student.waitFor(".output", /\^C\nalgol> $/);
    await keyboard.type("1 + coun");
    await keyboard.press("Tab");
    await typed("1 + counter");
    await keyboard.press("Enter");
    await student.waitFor(".output", /\n78\nalgol> $/);
    await student.enter(":edit", "up arrow");
    await keyboard.type("77");
    await keyboard.press("Control+r");
    await typed("integer counter; counter := 77");
  });
}

test(":save gives a download that :load opens in another session", async (t) => {
  const student = await atThePrompt(t);

  await student.answer("a := 1234");

  const { name, text } = await student.downloaded(() => student.answer(":save my.alg"));
  assert.equal(name, "my.alg");

  const later = await atThePrompt(t);
  await later.waitForState("waiting");
  await later.page.setInputFiles(".input input", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await later.page.waitForFunction(() => document.querySelector(".input textarea").value === ":load my.alg");
  await later.page.keyboard.press("Enter");
  await later.enter("a + 1", /\n1235\n/);
});

test("a stop of the debugger shows colours, and not their codes", async (t) => {
  const student = await atThePrompt(t);

  await student.answer(":break p");
  await student.enter("p(a, a, a)", "y := y + 1");
  assert.ok(!(await student.output()).includes("\x1b"));
  assert.ok(await student.page.locator(".output [class*=colour-]").count());
});
