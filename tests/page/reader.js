// What the tests of the page share: making a page, opening it, and reading what it shows.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { algol60, launchBrowser } from "./browser.js";

export const folder = mkdtempSync(join(tmpdir(), "algol60-page-"));
export const pagePath = join(folder, "page.html");
const browser = await launchBrowser();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const TWICE = `begin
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

export function programFile(text, name = "program.alg") {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const pagesOfExamples = new Map();

/** An example does not change, and some take seconds to record. So each of their pages is made only once. */
function makePage(words, status) {
  const key = JSON.stringify([words, status]);
  if (pagesOfExamples.has(key)) return writeFileSync(pagePath, pagesOfExamples.get(key));

  const result = algol60([`--html=${pagePath}`, ...words]);
  assert.equal(result.status, status, result.stderr);
  if (words.at(-1).startsWith("examples/")) pagesOfExamples.set(key, readFileSync(pagePath));
}

/** Makes a page and opens it. The test fails if the page has an error or asks for anything else. */
export async function open(t, words, { hash = "", status = 0, ...settings } = {}) {
  makePage(words, status);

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

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const stepOf = async (page) => Number(await page.inputValue(".slider"));
export const clickLine = (page, line, options) => page.locator(`.line[data-number="${line}"]`).first().click(options);
export const linesOf = (page) => page.$$eval(".here", (lines) => lines.map((line) => Number(line.dataset.number)));

/** Each cell of the picture as [address, value]. */
export function cellsOf(page) {
  return page.$$eval(".picture .box", (boxes) =>
    boxes.map(({ parentNode: cell }) => [Number(cell.querySelector(".address").textContent), cell.querySelector(".value")?.textContent ?? ""]),
  );
}

/** Each arrow as "kind from>to", going by the cells that its ends touch. */
export function arrowsOf(page) {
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
