// The WebAssembly module runs each example as the native command does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { algol60 } from "../page/browser.js";

test("each example prints the same, and ends with the same status", () => {
  const folders = ["examples", "examples/passing", "examples/storage", "examples/heap"];
  const files = folders.flatMap((folder) => readdirSync(folder).filter((name) => name.endsWith(".alg")).map((name) => `${folder}/${name}`));

  assert.ok(files.length > 25);
  for (const file of files) {
    const words = ["--collect=copy", file];
    const module = spawnSync(process.execPath, ["tests/web/algol60.js", ...words], { input: "", encoding: "utf8" });
    const native = algol60(words);

    // The module takes its streams for a terminal, so it ends an open line on the error stream.
    assert.deepEqual([module.stdout, module.stderr.trim(), module.status], [native.stdout, native.stderr.trim(), native.status], file);
  }
});
