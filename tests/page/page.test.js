// Drives the page that --html writes, as its reader would.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { algol60, launchBrowser } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "algol60-page-"));
const pagePath = join(folder, "page.html");
const browser = await launchBrowser();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const TWICE = `begin
  integer i;
  procedure twice(x); integer x;
  begin
    x := x + 1;
    x := x + 1
  end;
  i := 40;
  twice(i);
  outinteger(1, i)
end`;

function programFile(text, name = "program.alg") {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Makes a page and opens it. The test fails if the page has an error or asks for anything else. */
async function open(t, words, { hash = "", status = 0, ...settings } = {}) {
  const result = algol60([`--html=${pagePath}`, ...words]);
  assert.equal(result.status, status, result.stderr);

  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, offline: true, ...settings });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => /^(file|blob):/.test(request.url()) || problems.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(pathToFileURL(pagePath) + hash);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const stepOf = async (page) => Number(await page.inputValue("#slider"));
const clickLine = (page, line, options) => page.locator(`.line[data-number="${line}"]`).first().click(options);
const linesOf = (page) => page.$$eval(".here", (lines) => lines.map((line) => Number(line.dataset.number)));

/** Each cell of the picture as [address, value]. */
function cellsOf(page) {
  return page.$$eval(".picture g:has(> .box)", (cells) =>
    cells.map((cell) => [Number(cell.querySelector(".address").textContent), cell.querySelector(".value")?.textContent ?? ""]),
  );
}

/** Each arrow as "kind from>to", going by the cells that its ends touch. */
function arrowsOf(page) {
  return page.$eval(".picture", (picture) => {
    const cellAt = ({ x, y }) =>
      [...picture.querySelectorAll(".band")].find((band) => {
        const box = band.getBBox();
        return (x === box.x || x === box.x + box.width) && y > box.y && y < box.y + box.height;
      })?.parentNode;
    const nameOf = (cell) => cell?.querySelector(".address, .label").textContent;

    return [...picture.querySelectorAll(".arrow")].flatMap((arrow) => {
      const dot = arrow.querySelector("circle");
      const from = cellAt({ x: dot.cx.baseVal.value, y: dot.cy.baseVal.value });
      const to = cellAt(arrow.querySelector("path.tip").getPointAtLength(0));
      return from ? [`${arrow.classList[1]} ${nameOf(from)}>${nameOf(to)}`] : [];
    });
  });
}

test("buttons, keys and the slider step both ways", async (t) => {
  const page = await open(t, [programFile(TWICE)]);
  const last = Number(await page.getAttribute("#slider", "max"));

  await page.keyboard.press("ArrowLeft");
  assert.equal(await stepOf(page), 1);
  await page.click("#forward");
  const second = await cellsOf(page);
  assert.deepEqual(await linesOf(page), [8]);
  assert.deepEqual(second.at(-1), [8, "?"]);

  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, ".sentence"), ["i (cell 8) becomes 40."]);
  assert.deepEqual(await texts(page, ".changed .value"), ["40"]);
  assert.deepEqual(await texts(page, ".source mark"), ["i := 40", "twice(i)"]);
  await page.click("#back");
  assert.deepEqual(await cellsOf(page), second);

  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, "#position"), [`Step ${last} of ${last}`]);
  assert.deepEqual(await texts(page, ".output"), ["42 "]);
  await page.locator("#slider").fill("4");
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
  assert.deepEqual(await texts(page, "#hint"), ["No step of this run starts on line 1."]);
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
  await page.click("#forward");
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
  assert.notEqual((await style(".control .wire")).strokeDasharray, (await style(".access .wire")).strokeDasharray);
});

test("it follows the system's dark mode, and the button overrules that", async (t) => {
  const page = await open(t, [programFile(TWICE)], { colorScheme: "dark" });
  const paper = () => page.$eval(".paper", (element) => getComputedStyle(element).fill);

  assert.equal(await paper(), "rgb(23, 27, 36)");
  await page.click("#theme");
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
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await linesOf(page), [2]);
  assert.match((await texts(page, ".sentence"))[0], /^The run stops here: /);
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
  assert.equal(await page.$eval(".waiting h2", (title) => getComputedStyle(title, "::after").content), '"waiting"');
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
  assert.deepEqual(await texts(page, "#position"), ["Step 19999 of 20000"]);

  // Two steps come before the first call, and each call takes three: this is the if of call 6666.
  const newest = await page.locator(".picture g:has(> .label:text-is('n')) .value").last().textContent();
  assert.equal(newest, String(9000 - 6665));
});
