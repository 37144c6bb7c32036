// Links.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { PLAYGROUND, Student } from "./student.js";

const MINE = 'begin outstring(1, "我的程序") end';

// These were made by each version of the format. They must always open.
const LINK_1 = "#v1=eJwtxUEKwkAMBdCrhL-eCuou0pOIi6ifYaCmQxNrQby7C32b94bbg1Bw43JrwZ1NFQXJLaG4sjaX5snKRewkJjrK_v9B6HcUzD3b7AE9Yxi6RYyrTU_iUrA2vqCIZEf5pcfPF7TwJRg";
const LINK_2 = "#v2=eJw1jkEOwjAMBL8S-QQoRW2P7VOgh5BawVJxosShSIi_40hw886u134DuwfCBLKTx7PbAlgQfImiGwZiQywYMBuedfyJQ28NH2cTq_zJYM1oTkoN8qodJdbsW7FWxk0Bso8rcVCkKiahyAWmC3RdkUxeYLHwJNw1kCtrhjhVaYlxuHJzi2CCabCQHGPbVSZ6Rzfu6FL7PBOuavTL5wvdfkTS";

const linkOf = (data) => `${PLAYGROUND}#v1=${deflateSync(JSON.stringify(data)).toString("base64url")}`;

test("links of every version open", async (t) => {
  const student = await Student.arrive(t, { url: PLAYGROUND + LINK_1 });

  await student.waitFor(".stepper .position", /^Step 3 of/);
  await student.command("algol60 --html=steps.html --pass=value exercise.alg");

  await student.page.goto(PLAYGROUND + LINK_2);
  await student.waitFor(".output", /^21\n42 \n$/);
  await student.command("algol60 --strict twice.alg");
  await student.waitFor(".tour-text h2", "A tour of the heap");
});

test("a link and a reload show the same table, picture, input and tour", async (t) => {
  const teacher = await Student.arrive(t);
  const student = await Student.arrive(t);
  const seen = async (person) => [await person.result(), await person.texts(".command-line"), await person.page.locator(".tour-text > :visible").count()];
  const isPassedOn = async () => {
    const expected = await seen(teacher);

    await student.page.goto("about:blank");
    await student.page.goto(await teacher.link());
    assert.deepEqual(await seen(student), expected);
    await student.reload();
    assert.deepEqual(await seen(student), expected);
    return expected[0];
  };

  await teacher.press("compare");
  assert.match(await isPassedOn(), /value-result +7/);
  assert.match(await teacher.page.textContent(".notice"), /Others cannot open it/);
  await teacher.startTour("A tour of the heap");
  await teacher.page.locator(".trial button").first().click();
  assert.match(await isPassedOn(), /the stack before line 8/);
  await teacher.choose("hello.alg");
  await teacher.write("begin integer n; ininteger(0, n); outinteger(1, 2 * n) end");
  await teacher.page.click("button.run");
  await teacher.answer("21");
  assert.equal(await isPassedOn(), "21\n42 \n");
});

test("a link holds the chosen panes", async (t) => {
  const teacher = await Student.arrive(t);

  await teacher.press("compare");
  await teacher.press("stepCompared");

  const titles = (person) => person.texts(".stepper .tab[aria-pressed=true]");
  const first = await titles(teacher);
  await teacher.page.locator(".stepper .tab").last().click();
  assert.notDeepEqual(await titles(teacher), first);

  const student = await Student.arrive(t, { url: await teacher.link() });
  await student.result();
  assert.deepEqual(await titles(student), await titles(teacher));
});

test("a link holds the program, the options and the step", async (t) => {
  const teacher = await Student.arrive(t);

  await teacher.setOption("--pass", "value-result");
  await teacher.press("step");
  for (let i = 0; i < 6; i++) await teacher.page.keyboard.press("ArrowRight");

  const link = await teacher.link();
  const student = await Student.arrive(t, { url: link });
  await student.waitFor(".stepper .position", /^Step 7 of/);
  assert.deepEqual(await student.texts(".stepper .sentence"), await teacher.texts(".stepper .sentence"));
  await student.reload();
  await student.waitFor(".stepper .position", /^Step 7 of/);
  assert.equal(await student.press("run"), "7 \n");
  await student.write(MINE);
  await student.reload();
  assert.equal(await student.program(), MINE);

  const changed = link.slice(0, -30) + (link.at(-30) === "A" ? "B" : "A") + link.slice(-29);
  const huge = linkOf({ name: "a", text: " ".repeat(5e6), options: [] });
  for (const bad of [link.slice(0, -3), changed, `${PLAYGROUND}#v1=`, huge, linkOf({ name: "a", text: 5, options: [] }), link.replace("#v2", "#v3")]) {
    await student.page.goto(bad);
    await student.waitFor(".notice", bad.includes("#v3") ? "newer playground" : "damaged");
    assert.equal(await student.program(), MINE);
    await student.page.click(".notice .close");
  }
});

test("a program in a link stays text, and cannot lift a limit", async (t) => {
  const markup = "</script><img src=x id=intruder>";
  const text = `begin outstring(1, "${markup}"); begin array a[1:20000000]; end end`;
  const options = ["--max-memory=200M", "--html"];
  const student = await Student.arrive(t, { url: linkOf({ name: `-../${markup}`, text, options: options.slice(0, 1) }) });

  await student.waitFor(".notice", "intruder");
  assert.match(await student.press("run"), /^<\/script><img.*memory limit of 64M/s);
  await student.press("step");
  assert.equal(await student.page.locator("#intruder").count(), 0);
  await student.page.click("button.edit");
  await student.typeOptions(options.join(" "));
  assert.match(await student.press("run"), /memory limit of 64M/);
});
