// truth.test.js for a memory of bytes: what a sentence says of fp, sp or an address must stand in its picture.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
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
