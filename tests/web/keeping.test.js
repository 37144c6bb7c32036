// Drafts, links, files, examples, languages and screens.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { algol60 } from "../page/browser.js";
import { PLAYGROUND, Student } from "./student.js";

const MINE = 'begin outstring(1, "我的程序") end';

// These were stored by version 1 of each format. They must always open.
const DRAFT_1 = String.raw`{"version":1,"current":{"name":"a.alg","text":"begin outinteger(1, 1) end","options":["--strict"]},
  "earlier":[{"name":"b.alg","text":"begin outinteger(1, 2) end","options":[]}],"language":"en"}`;
const LINK_1 = "#v1=eJwtxUEKwkAMBdCrhL-eCuou0pOIi6ifYaCmQxNrQby7C32b94bbg1Bw43JrwZ1NFQXJLaG4sjaX5snKRewkJjrK_v9B6HcUzD3b7AE9Yxi6RYyrTU_iUrA2vqCIZEf5pcfPF7TwJRg";

const linkOf = (data) => `${PLAYGROUND}#v1=${deflateSync(JSON.stringify(data)).toString("base64url")}`;

test("the page is under 2 MB, and holds the licences of what is in it", async (t) => {
  const student = await Student.arrive(t);

  assert.ok(statSync(process.env.PLAYGROUND).size < 2e6);
  await student.page.click(".fileMenu");
  await student.page.click("button.licences");
  for (const name of ["@codemirror/view", "style-mod", "Jansson", "utf8proc", "Emscripten", "musl"]) {
    assert.match(await student.output(), new RegExp(`${name}\n─+\n[^─]*Permission is hereby granted`));
  }
});

test("the draft survives a reload, an example and a second tab", async (t) => {
  const student = await Student.arrive(t);

  await student.write(MINE);
  await student.setOption("pass", "need");
  await student.reload();
  assert.equal(await student.program(), MINE);
  assert.deepEqual(await student.texts(".command-line"), ["algol60 --pass=need 1-sum-and-alias.alg"]);

  await student.choose("hanoi.alg");
  assert.equal(await student.program(), readFileSync("examples/hanoi.alg", "utf8"));
  await student.page.click("button.undo");
  assert.equal(await student.program(), MINE);

  await student.choose("hanoi.alg");
  await student.reload();
  await student.choose(`1-sum-and-alias.alg: ${MINE}`);
  assert.equal(await student.program(), MINE);

  const other = await student.inAnotherTab();
  await other.write("begin comment other; end");
  await other.page.close();
  await student.write("begin comment first; end");
  await student.reload();
  await student.choose("1-sum-and-alias.alg: begin comment other; end");
});

test("a draft and a link of version 1 open", async (t) => {
  const student = await Student.arrive(t);

  await student.page.evaluate((draft) => localStorage.setItem("algol60-draft-1", draft), DRAFT_1);
  await student.reload();
  assert.deepEqual(await student.texts(".command-line"), ["algol60 --strict a.alg"]);
  await student.choose("b.alg: begin outinteger(1, 2) end");
  assert.equal(await student.press("run"), "2 \n");

  await student.page.goto(PLAYGROUND + LINK_1);
  await student.waitFor(".stepper .position", /^Step 3 of/);
  assert.deepEqual(await student.texts(".command-line"), ["algol60 --html=steps.html --pass=value exercise.alg"]);
});

test("a link holds the program, the options and the step", async (t) => {
  const teacher = await Student.arrive(t);

  await teacher.setOption("pass", "value-result");
  await teacher.press("step");
  for (let i = 0; i < 6; i++) await teacher.page.keyboard.press("ArrowRight");

  const link = await teacher.link();
  const student = await Student.arrive(t, { url: link });
  await student.waitFor(".stepper .position", /^Step 7 of/);
  assert.deepEqual(await student.texts(".stepper .sentence"), await teacher.texts(".stepper .sentence"));
  assert.equal(await student.press("run"), "7 \n");
  await student.write(MINE);
  await student.reload();
  assert.equal(await student.program(), MINE);

  const changed = link.slice(0, -30) + (link.at(-30) === "A" ? "B" : "A") + link.slice(-29);
  const huge = linkOf({ name: "a", text: " ".repeat(5e6), options: [] });
  for (const bad of [link.slice(0, -3), changed, `${PLAYGROUND}#v1=`, huge, linkOf({ name: "a", text: 5, options: [] }), link.replace("#v1", "#v2")]) {
    await student.page.goto(bad);
    await student.waitFor(".notice", bad.includes("#v2") ? "newer playground" : "damaged");
    assert.equal(await student.program(), MINE);
    await student.page.click("button.close");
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
  await student.setOption("otherOptions", options.join(" "));
  assert.match(await student.press("run"), /memory limit of 64M/);
});

test("a file is opened and saved in the chosen encoding", async (t) => {
  const student = await Student.arrive(t);
  const gbk = Buffer.concat([Buffer.from('begin outstring(1, "'), Buffer.from("ced2b5c4b3ccd0f2", "hex"), Buffer.from('") end')]);
  const save = async () => {
    const [download] = await Promise.all([student.page.waitForEvent("download"), student.page.click(".files .save")]);
    assert.equal(download.suggestedFilename(), "work.alg");
    return readFileSync(await download.path());
  };

  await student.page.click(".fileMenu");
  await student.page.setInputFiles(".files input", { name: "work.alg", mimeType: "text/plain", buffer: gbk });
  await student.waitFor(".notice", "work.alg is not in UTF-8");
  await student.page.selectOption(".encoding select", "GBK");
  await student.waitFor(".notice", "now holds work.alg");
  assert.equal(await student.program(), MINE);
  assert.deepEqual(await save(), gbk);
  await student.page.selectOption(".encoding select", "UTF-16");
  assert.deepEqual(await save(), Buffer.from(`\ufeff${MINE}`, "utf16le"));
  await student.page.selectOption(".encoding select", "Latin1");
  await student.page.click(".files .save");
  await student.waitFor(".notice", "Latin1 has no character 我");
});

test("each command of each tour gives what the native command gives", async (t) => {
  const student = await Student.arrive(t);
  const tours = await student.page.$$eval(".examples option", (all) => all.filter(({ text }) => text === "Read the tour").map(({ index }) => index));
  const words = (text) => text.split(/\s+/).filter(Boolean).sort();
  let count = 0;

  for (const index of tours) {
    await student.page.selectOption(".examples", { index });
    for (const trial of await student.page.locator(".trial").all()) {
      const line = await trial.locator("code").textContent();
      const [, ...given] = line.split(" ").map((word) => word.replaceAll("'", ""));
      const folder = await student.page.$eval("#examples", (data, name) => JSON.parse(data.text).findLast(({ files }) => files.some(([each]) => each === name)).name, given.at(-1));
      const { stdout, stderr } = algol60([...given.slice(0, -1), `examples/${folder}/${given.at(-1)}`]);

      await trial.locator("button").click();
      // The page mixes the two streams.
      assert.deepEqual(words(await student.result()), words(`${stdout} ${stderr}`.replaceAll(`examples/${folder}/`, "")), line);
      count++;
    }
  }
  assert.ok(count >= 20);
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

test("nothing is wider than a phone or a projector", async (t) => {
  for (const [width, height] of [[390, 740], [1024, 768]]) {
    const student = await Student.arrive(t, { viewport: { width, height }, colorScheme: "dark" });

    assert.equal(await student.page.getAttribute("html", "class"), "dark");
    for (const key of ["fileMenu", "optionsMenu", "tour"]) await student.page.click(`button.${key}`);
    for (const view of ["cost", "step"]) {
      await student.press(view);
      assert.equal(await student.page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  }
});
