// Drives the page that --html writes, as its reader would.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { algol60 } from "./browser.js";
import { TWICE, arrowsOf, cellsOf, clickLine, folder, linesOf, open, pagePath, programFile, stepOf, texts } from "./reader.js";

test("buttons, keys and the slider step both ways", async (t) => {
  const page = await open(t, [programFile(TWICE)]);
  const last = Number(await page.getAttribute(".slider", "max"));

  await page.keyboard.press("ArrowLeft");
  assert.equal(await stepOf(page), 1);
  await page.click(".forward");
  const second = await cellsOf(page);
  assert.deepEqual(await linesOf(page), [8]);
  assert.deepEqual(second.at(-1), [8, "?"]);

  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, ".sentence"), ["i (cell 8) becomes 40."]);
  assert.deepEqual(await texts(page, ".changed .value"), ["40"]);
  assert.deepEqual(await texts(page, ".source mark"), ["i := 40", "twice(i)"]);
  await page.click(".back");
  assert.deepEqual(await cellsOf(page), second);

  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, ".position"), [`Step ${last} of ${last}`]);
  assert.deepEqual(await texts(page, ".output"), ["42 "]);
  await page.locator(".slider").fill("4");
  await page.keyboard.press("ArrowRight");
  assert.equal(await stepOf(page), 5);
  assert.deepEqual(await texts(page, ".output"), [""]);
});

test("the actual is marked while its thunk runs", async (t) => {
  const page = await open(t, [programFile(TWICE)]);

  await clickLine(page, 5);
  assert.deepEqual(await texts(page, ".source .actual"), []);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await linesOf(page), [5]);
  assert.deepEqual(await texts(page, '.line[data-number="9"] .actual'), ["i"]);
  assert.deepEqual(await texts(page, ".active text"), ["program, level 0", "thunk x"]);
});

test("a click on a line goes to its next execution, with the stack that --stack-at shows", async (t) => {
  const file = "examples/quicksort.alg";
  const page = await open(t, [file]);
  const line = readFileSync(file, "utf8").split("\n").findIndex((text) => text.includes("partition := last")) + 1;
  const snapshots = algol60([`--stack-at=${line}`, "--format=json", file]).stderr.trim().split("\n").map(JSON.parse);
  const expected = snapshots.map(({ records }) => records.flatMap(({ cells }) => cells.map((cell) => [cell.address, cell.value])));

  assert.ok(expected.length > 3);
  for (const cells of [...expected, expected[0]]) {
    await clickLine(page, line);
    assert.deepEqual(await cellsOf(page), cells);
  }
  await clickLine(page, line, { modifiers: ["Shift"] });
  assert.deepEqual(await cellsOf(page), expected.at(-1));
  await clickLine(page, 1);
  assert.deepEqual(await texts(page, ".hint"), ["No step of this run starts on line 1."]);
  assert.deepEqual(await linesOf(page), [line]);
});

test("the page and the SVG file show the same cells and arrows, also in a folded stack", async (t) => {
  const file = programFile(`begin own integer calls;
    procedure down(n, x); value n; integer n, x;
      if n > 0 then down(n - 1, x + n) else
        calls := 1;
    down(30, 0)
  end`);
  const svg = join(folder, "stack.svg");

  for (const links of ["--links=display", "--links=access"]) {
    const page = await open(t, [links, file]);
    await clickLine(page, 4);
    const shown = [await cellsOf(page), await arrowsOf(page)];

    assert.ok(shown[1].some((arrow) => arrow.endsWith("records left out")));
    algol60([links, "--stack-at=4", "--format=svg", "-o", svg, file]);
    await page.goto(pathToFileURL(svg).href);
    assert.deepEqual([await cellsOf(page), await arrowsOf(page)], shown);
  }
});

test("--show gives a short page, whose links end at the headings", async (t) => {
  const page = await open(t, ["--record=dragon", "--show=links", "examples/quicksort.alg"]);

  await clickLine(page, 27);
  const cells = await cellsOf(page);

  assert.deepEqual(
    new Set(await texts(page, ".picture .label")),
    new Set(["program", "sort(numbers, 9)", "quicksort(1, 9)", "partition", "old SP", "access link"]),
  );
  assert.equal(await page.locator(".picture .arrow").count(), cells.filter(([, value]) => value !== "none").length);
});

// The rules for routing are written twice: in C for files, and in JavaScript for a window of any size.
test("the page's script and the SVG writer route every arrow alike", async (t) => {
  const svg = join(folder, "routes.svg");
  const cases = [["quicksort", 27, 3], ["man-or-boy", 9, 40], ["jensen", "sum", 2], ["quicksort", 27, 3, "--record=links"]];
  let crossesColumns = false;

  for (const [name, place, count, ...options] of cases) {
    const file = `examples/${name}.alg`;
    const line = Number(place) || readFileSync(file, "utf8").split("\n").findIndex((text) => text.includes("sum :=")) + 1;
    const page = await open(t, [...options, file]);

    algol60([...options, `--stack-at=${line}:${count}`, "-o", svg, file]);
    const wires = [...readFileSync(svg, "utf8").matchAll(/class="wire" d="(M[^L"]*(?:L[^L"]*){3,})"/g)].map((match) => match[1]);
    // The C program chooses the height of the columns for a slide. One height must give exactly its routes.
    const candidates = await page.evaluate(`(() => {
      const run = new Run(JSON.parse(document.getElementById("recording").textContent).runs[0]);
      const steps = run.steps.flatMap(({ begins, place }, step) => (begins && place.line === ${line} ? [step] : []));
      const rows = run.stack.rowsAt(steps[${count - 1}]);
      return rows.map((_, i) => drawingWithColumns([rows], i + 1).arrows.map(
        ({ from, route }) => drawArrow(from.arrow, route).firstChild.getAttribute("d")));
    })()`);

    assert.ok(wires.length > 3, name);
    assert.ok(candidates.some((routes) => routes.join() === wires.join()), name);
    crossesColumns ||= wires.some((wire) => wire.split("L").length === 6);
  }
  assert.ok(crossesColumns);
});

test("pointing at a cell picks out its arrow", async (t) => {
  const page = await open(t, [programFile(TWICE)], { hash: "#step=5" });

  await page.hover(".picture g:has(> .label:text-is('x environment'))");
  assert.deepEqual(await texts(page, ".pointed .address"), ["0"]);
  assert.equal(await page.getAttribute(".picture .arrow:not(.dimmed)", "class"), "arrow environment");
});

test("a record's heading stays in view for as long as its cells do", async (t) => {
  const page = await open(t, [programFile("begin integer array a[1:30];\n a[30] := 1 end")], { viewport: { width: 1000, height: 500 } });
  const offset = async () => (await page.locator(".heading").boundingBox()).y - (await page.locator(".canvas").boundingBox()).y;

  await clickLine(page, 2);
  await page.keyboard.press("ArrowRight");
  assert.ok(await page.$eval(".canvas", (canvas) => canvas.scrollTop > 100));
  assert.ok(Math.abs(await offset()) < 2);
});

test("a notice on one run leaves the runs level", async (t) => {
  const file = programFile("begin integer i; procedure p(x); integer x; begin i := 1; L: if x = 0 then goto L end; p(i) end");
  const page = await open(t, ["--compare=name,value", "--max-steps=50000", file]);
  const tops = await page.$$eval(".stack", (stacks) => stacks.map((stack) => stack.getBoundingClientRect().top));

  assert.equal(await page.locator(".notice:visible").count(), 1);
  assert.equal(tops[0], tops[1]);
});

test("the step is in the URL", async (t) => {
  const page = await open(t, [programFile(TWICE)], { hash: "#step=6" });

  assert.equal(await stepOf(page), 6);
  await page.click(".forward");
  await page.waitForURL(/#step=7$/);
  await page.reload();
  assert.equal(await stepOf(page), 7);
  await page.goto(`${pathToFileURL(pagePath)}#step=nonsense`);
  await page.waitForURL(/#step=1$/);
  assert.equal(await stepOf(page), 1);
});

test("the picture saves as an SVG file that stands alone", async (t) => {
  const page = await open(t, ["--labels=zh", programFile(TWICE)], { hash: "#step=5", colorScheme: "dark" });
  const cells = await cellsOf(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(".save")]);
  const saved = join(folder, download.suggestedFilename());
  const style = (selector) => page.$eval(selector, (element) => ({ ...getComputedStyle(element) }));

  await download.saveAs(saved);
  await page.goto(pathToFileURL(saved).href);
  assert.deepEqual(await cellsOf(page), cells);
  assert.deepEqual(await arrowsOf(page), ["control 10>0", "environment 16>0", "access 17>0"]);
  assert.ok((await texts(page, ".label")).includes("老SP"));
  assert.equal((await style(".paper")).fill, "rgb(255, 255, 255)");
  assert.doesNotMatch(readFileSync(saved, "utf8"), /<style/);
  assert.notEqual((await style(".control .wire")).strokeDasharray, (await style(".access .wire")).strokeDasharray);
});

test("it follows the system's dark mode, and the button overrules that for good", async (t) => {
  const page = await open(t, [programFile(TWICE)], { colorScheme: "dark" });
  const paper = () => page.$eval(".paper", (element) => getComputedStyle(element).fill);

  assert.equal(await paper(), "rgb(23, 27, 36)");
  await page.click(".theme");
  assert.equal(await paper(), "rgb(255, 255, 255)");
  await page.reload();
  assert.equal(await paper(), "rgb(255, 255, 255)");
});

test("a program's text stays text", async (t) => {
  const markup = "</script><b><!--<script>&lt;";
  const rest = ` 😀; procedure p(s); string s; outstring(1, s); p("${markup}") end`;
  const source = Buffer.concat([Buffer.from("begin comment "), Buffer.from([0xff, 0xc3]), Buffer.from(rest)]);
  const page = await open(t, [programFile(source, "<b>.alg")], { hash: "#step=2" });

  assert.deepEqual(await texts(page, "h1"), ["<b>.alg"]);
  assert.deepEqual(await texts(page, ".line"), [`begin comment \ufffd\ufffd${rest}`]);
  assert.deepEqual(await texts(page, ".source .current"), [`p("${markup}")`]);
  await page.keyboard.press("ArrowRight");
  assert.ok((await texts(page, ".value")).some((value) => value.includes("</script><b>")));
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".output"), [markup]);
  assert.equal(await page.locator("b").count(), 0);
});

test("output that is not UTF-8, or comes a byte at a time, stays text", async (t) => {
  const bytes = [0xc3, 0xa9, 0xff, 0, 0x41];
  const file = programFile(`begin integer b; for b := ${bytes} do raw_out(1, b) end`);
  const page = await open(t, [file]);

  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".output"), ["é\ufffd\0A"]);
});

test("a fault is shown where it happened", async (t) => {
  const page = await open(t, [programFile("begin integer array a[1:2];\n a[3] := 1\nend")], { status: 1 });

  await page.keyboard.press("End");
  assert.match((await texts(page, ".message"))[0], /:2:2: fault: /);
  assert.deepEqual(await texts(page, '.failed .here[data-number="2"] .current'), ["a[3]"]);
  assert.match(await page.innerText(".sentence"), /^The run stops here: .*3.*1:2/);
});

test("compared runs stand side by side, and reach a statement together", async (t) => {
  const page = await open(t, ["--compare=name,value", programFile(TWICE)]);
  const [left, right] = await Promise.all((await page.locator(".run").all()).map((run) => run.boundingBox()));

  assert.deepEqual(await texts(page, "h2"), ["by name", "by value"]);
  assert.ok(left.y === right.y && left.x + left.width <= right.x);
  await clickLine(page, 6);
  assert.deepEqual(await linesOf(page), [6, 6]);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, ".waiting h2"), ["by value"]);
  assert.equal(await page.innerText(".waiting .status"), "waiting");
  await clickLine(page, 10);
  assert.deepEqual(await linesOf(page), [10, 10]);
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".output"), ["42 ", "40 "]);
});

test("a run that is rejected says so beside one that is not", async (t) => {
  const file = programFile("begin procedure p; outinteger(1, x); begin integer x; x := 3; p end end");
  const page = await open(t, ["--compare=static,dynamic", file]);

  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".output"), ["", "3 "]);
  assert.match((await texts(page, ".message"))[0], /error: /);
});

test("20,000 steps of a deep recursion stay under 10 MB, and the rest is cut with a notice", async (t) => {
  const file = programFile(`begin
    procedure down(n, a, b, c, d, e, f); value n; integer n, a, b, c, d, e, f;
      if n > 0 then down(n - 1, a, b, c, d, e, n);
    down(9000, 1, 2, 3, 4, 5, 6)
  end`);
  const page = await open(t, [file]);

  assert.ok(statSync(pagePath).size < 10e6);
  assert.match(await page.innerText(".notice"), /cut after 20,000 steps/);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await texts(page, ".position"), ["Step 19999 of 20000"]);

  // Two steps come before the first call, and each call takes three: this is the if of call 6666.
  const newest = await page.locator(".picture g:has(> .label:text-is('n')) .value").last().textContent();
  assert.equal(newest, String(9000 - 6665));
});

test("the output box has room for all that the program prints", async (t) => {
  const page = await open(t, [programFile("begin integer i; for i := 1 step 1 until 9 do print(i) end")]);

  await page.keyboard.press("End");
  assert.ok(await page.$eval(".console", (box) => box.scrollHeight <= box.clientHeight + 1));
});

test("the saved pictures of a comparison have different names, and name their mode", async (t) => {
  const page = await open(t, ["--compare=name,value", programFile(TWICE)], { hash: "#step=5" });

  for (const [i, mode] of ["name", "value"].entries()) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".save").nth(i).click()]);
    assert.equal(download.suggestedFilename(), `program-${mode}-stack-5.svg`);
    assert.match(readFileSync(await download.path(), "utf8"), new RegExp(`>program.alg, by ${mode}, step 5<`));
  }
});

test("two steppers live in one page, and one that is unmounted leaves nothing behind", async (t) => {
  const page = await open(t, [programFile(TWICE)]);
  const heard = await page.evaluate(`(() => {
    const heard = [];
    const box = document.body.appendChild(document.createElement("div"));
    const press = () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    box.style = "width: 500px; height: 600px";
    const recording = JSON.parse(document.getElementById("recording").textContent);
    const stepper = new Stepper(box, recording, { step: 3, keys: document, onStep: (step) => heard.push(step) });
    heard.push(box.querySelector(".sentence").textContent, box.firstChild.classList.contains("narrow"));
    press();
    stepper.unmount();
    press();
    return [...heard, box.childElementCount];
  })()`);

  assert.deepEqual(heard, ["i (cell 8) becomes 40.", true, 4, 0]);
  assert.equal(await stepOf(page), 1);
});

test("every word of the stepper comes from the recording", async (t) => {
  const page = await open(t, ["--compare=name,value", programFile(TWICE)]);
  const left = await page.evaluate(`(() => {
    const recording = JSON.parse(document.getElementById("recording").textContent);
    for (const key of Object.keys(recording.words)) recording.words[key] = key === "language" ? "zh" : "字";
    const { element } = new Stepper(document.body, recording, { step: 6 });
    const attributes = [...element.querySelectorAll("[title], [aria-label]")].map((each) => each.title || each.ariaLabel);
    for (const each of element.querySelectorAll("h1, h2, .tab, .line, .sentence, .picture, .arrow-key")) each.remove();
    return element.textContent + attributes.join("");
  })()`);

  assert.match(left, /^字+$/);
});

test("an array declaration is marked up to its closing bracket", async (t) => {
  const page = await open(t, [programFile("begin array a, b[1:2, 0:3 ]; a[1, 1] := 0 end")], { hash: "#step=2" });

  assert.deepEqual(await texts(page, ".source .current"), ["a, b[1:2, 0:3 ]"]);
});

test("--grow=up puts the newest record at the top, and keeps address 0 where it is", async (t) => {
  const page = await open(t, ["--grow=up", "--record=links", programFile(TWICE)], { hash: "#step=2" });
  const topOf = async (text) => (await page.locator(`.picture text:text-is("${text}")`).first().boundingBox()).y;
  const bottom = await topOf("old SP");

  await clickLine(page, 5);
  assert.equal(await topOf("old SP"), bottom);
  assert.ok((await topOf("twice, level 1")) < (await topOf("x code")));
  assert.ok((await topOf("x code")) < (await topOf("program, level 0")));
  assert.ok((await topOf("program, level 0")) < (await topOf("i")));
  assert.deepEqual(await arrowsOf(page), ["control 4>0", "access 6>0", "environment 9>0"]);
});

test("an array in one row is marked when an element changes", async (t) => {
  const page = await open(t, ["--show=array-rows", programFile("begin integer array a[1:3];\n a[2] := 7;\n a[1] := 1 end")]);

  await clickLine(page, 3);
  assert.deepEqual(await texts(page, ".changed :is(.label, .value)"), ["a[1:3]", "? 7 ?"]);
});
