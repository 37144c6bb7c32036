// truth.test.js for a memory of bytes: what a sentence says of fp, sp or an address must stand in its picture.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { algol60 } from "./browser.js";
import { page } from "./witness.js";

const OPTIONS = [[], ["--sequences"], ["--sequences", "--data-model=i386"], ["--sequences", "--pass=value-result"]];
const STACK_END = "0x7fff0000";

/** The rows run from high addresses to low ones, so a row has the address of its last byte. */
const addressOf = (row) => page.addressText(row.address + row.count - 1);
const lastMatch = (sentence, pattern) => [...sentence.matchAll(pattern)].at(-1);

/** Returns the number of facts that it has checked. */
function checkStep(rows, sentence, where) {
  const cells = rows.filter((row) => row.count);
  const marked = (name) => cells.filter((row) => row.mark.includes(name)).map(addressOf);
  const fp = lastMatch(sentence, /fp becomes (0x\w+)/g)?.[1];
  const sp = lastMatch(sentence, /sp (?:becomes|stays at|goes from \w+ to) (0x\w+)/g)?.[1];
  const store = lastMatch(sentence, /\(at (0x\w+)\) becomes ([-\w]+)\./g);

  if (fp) assert.deepEqual(marked("fp"), fp === "0x0" ? [] : [fp], where);
  if (sp) assert.deepEqual(marked("sp"), sp === STACK_END ? [] : [sp], where);
  if (store) assert.equal(cells.find((row) => addressOf(row) === store[1])?.value, store[2], where);
  return [fp, sp, store].filter(Boolean).length;
}

test("no picture of bytes lies", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "algol60-bytes-"));
  const path = join(folder, "page.html");
  let facts = 0;

  t.after(() => rmSync(folder, { recursive: true }));
  for (const file of readdirSync("examples/c").filter((name) => name.endsWith(".c"))) {
    for (const options of OPTIONS) {
      algol60([`--html=${path}`, "--unchecked", ...options, join("examples/c", file)]);

      const run = new page.Run(JSON.parse(/id="recording">(.*)<\/script>/.exec(readFileSync(path, "utf8"))[1]).runs[0]);
      const rows = [];

      rmSync(path);
      run.stack.steps.forEach(({ splices }, step) => {
        for (const { start, removed, added } of splices) rows.splice(start, removed, ...added);
        facts += checkStep(rows, run.sentenceAt(step), `${options.join(" ")} ${file}: ${run.sentenceAt(step)}`);
      });
    }
  }
  assert.ok(facts > 500, `only ${facts} facts`);
});

test("an open fold of bytes shows the values of its own step", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "algol60-bytes-"));
  const [program, path] = ["p.c", "page.html"].map((name) => join(folder, name));

  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    program,
    `#include <stdlib.h>
    #include <string.h>
    short s[60]; void mark(void) {}
    void f(void) { short small[200] = {0}; }
    void g(void) { long a[100]; int *p = calloc(70, sizeof *p);
      mark(); a[50] = 7; s[30] = 8; p[35] = 9;
      mark(); memset(a, 0, sizeof a); memset(s, 1, sizeof s); memset(p, -1, 70 * sizeof *p);
      mark(); }
    int main(void) { f(); g(); }`,
  );
  algol60([`--html=${path}`, program]);

  const recording = JSON.parse(/id="recording">(.*)<\/script>/.exec(readFileSync(path, "utf8"))[1]);
  const run = new page.Run(recording.runs[0]);
  const marks = [...run.steps.keys()].filter((step) => run.stack.rowsAt(step).some((row) => row.label.startsWith("mark")));
  const firsts = marks.filter((step) => !marks.includes(step - 1));
  const filled = (length, value, index, other) => Array.from({ length }, (_, i) => (i === index ? other : value));
  const expected = [
    [filled(100, "?"), filled(60, "0"), filled(70, "0")],
    [filled(100, "?", 50, "7"), filled(60, "0", 30, "8"), filled(70, "0", 35, "9")],
    [filled(100, "0"), filled(60, "257"), filled(70, "-1")],
  ];

  assert.equal(firsts.length, expected.length);
  firsts.forEach((step, i) => {
    const folds = new page.OpenFolds(run.stack, recording.words);
    const closed = folds.rowsAt(step, []);

    assert.equal(closed.filter(page.canOpen).length, 3);
    for (const fold of closed.filter(page.canOpen)) folds.open(closed, fold);

    const rows = folds.rowsAt(step, []).toReversed();
    const values = ["a[", "s[", "["].map((name) => rows.filter((row) => row.label.startsWith(name)).map((row) => row.value));
    assert.deepEqual(values, expected[i]);
  });
});
