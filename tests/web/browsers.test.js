// The main jobs in Firefox, and in WebKit, which is the engine of Safari. The other tests use Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { eventually, firefox, webkit } from "./drivers.js";

const PLAYGROUND = pathToFileURL(process.env.PLAYGROUND).href;
const [ENTER, RIGHT] = ["\ue007", "\ue014"];

function user(send) {
  const script = (text, ...args) => send("ExecuteScript", { script: text, args });
  const read = (selector) => script("const found = document.querySelector(arguments[0]); return found.value ?? found.textContent", selector);

  return {
    read,
    visit: (url) => send("Navigate", { url }),
    focus: (selector) => script("document.querySelector(arguments[0]).focus()", selector),
    press: (key) => script("document.querySelector(arguments[0]).click()", `button.${key}`),
    sees: (selector, pattern) => eventually(async () => assert.match(await read(selector), pattern)),
    type(text) {
      const actions = [...text].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
      return send("PerformActions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
  };
}

for (const [name, launch] of [["Firefox", firefox], ["WebKit", webkit]]) {
  test(`run, fault, input, step, link and exercise in ${name}`, async (t) => {
    const { read, visit, focus, press, sees, type } = user(await launch(t));
    let count = 0;
    const run = async (text, options = []) => {
      const file = `p${++count}.alg`;

      await visit(`${PLAYGROUND}#v2=${deflateSync(JSON.stringify({ name: file, text, options })).toString("base64url")}`);
      await sees(".program-name", new RegExp(file));
      await press("run");
    };

    await run('begin procedure p; goto L; p; outinteger(1, 1); L: outstring(1, "你好"); stop; outinteger(1, 2) end');
    await sees(".results .status", /^Finished/);
    assert.equal(await read(".output"), "你好\n");

    await run("begin integer array a[1:2]; a[3] := 1 end");
    await sees(".output", /^p2.alg:1:\d+: fault: .*\b3\b/);
    await run("begin L: goto L end", ["--max-time=0.2"]);
    await sees(".output", /time limit of 0.2 s/);
    await run("begin integer procedure f; f := f + 1; outinteger(1, f) end");
    await sees(".output", /^p4.alg:1:\d+: fault: the browser's stack is full/);

    await run("begin integer n; ininteger(0, n); outinteger(1, 2 * n) end");
    await sees(".results .status", /waits/);
    await type(`21${ENTER}`);
    await sees(".output", /^21\n42 \n$/);

    await press("step");
    await sees(".results .status", /waits/);
    await type(`4${ENTER}`);
    await sees(".stepper .position", /^Step 1 of/);
    await type(RIGHT + RIGHT);
    await sees(".stepper .position", /^Step 3 of/);

    await press("link");

    const link = await eventually(() => read(".notice input"));
    await run("begin end");
    await visit("about:blank");
    await visit(link);
    await sees(".stepper .position", /^Step 3 of/);
    await press("last");
    await sees(".stepper .console pre", /8/);

    await press("exercises");
    await press("entry:not(.make)");
    await sees(".sheet h1", /four modes/);
    await focus(".sheet td input");
    await type(`8${ENTER}`);
    await sees(".sheet .cause", /^That is the result by reference/);
    await press("show-me");
    await sees(".sentence", /2/);
  });
}
