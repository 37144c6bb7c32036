#!/usr/bin/env node
// The algol60 command as the playground runs it, under Node. WEB names the folder of the module (build/web).
// The command gets a copy of each file and folder that its words name. What it writes to files stays in memory.
import { readFileSync, readSync, readdirSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Worker, isMainThread, workerData } from "node:worker_threads";
import { Process } from "../../src/web/worker/process.js";

const folder = process.env.WEB ?? new URL("../../build/web", import.meta.url).pathname;

function filesAt(path) {
  const status = path.length < 4096 && statSync(path, { throwIfNoEntry: false });

  if (!status) return [];
  return status.isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [[path, readFileSync(path)]];
}

async function run(words) {
  const createModule = new Function("self", `${readFileSync(join(folder, "algol60.js"), "utf8")}; return createModule`)({ location: { href: "" } });
  const compiled = await WebAssembly.compile(readFileSync(join(folder, "algol60.wasm")));
  const files = words.flatMap((word) => (word.startsWith("-") ? filesAt(/^--library=(.*)|/.exec(word)[1] ?? "") : filesAt(word)));
  const streams = {
    write(stream, bytes) {
      for (let done = 0; done < bytes.length; ) done += writeSync(stream, bytes, done);
    },
    read(room) {
      const bytes = new Uint8Array(room);
      return bytes.subarray(0, readSync(0, bytes));
    },
    pause() {},
    pasteGoesOn: () => false,
  };

  return new Process(streams).run(createModule, compiled, { entry: "main", words: ["--color=never", ...words], files });
}

// Node 20 cannot chain stacks, so the command gets one large stack.
if (isMainThread) {
  const options = { workerData: process.argv.slice(2), resourceLimits: { stackSizeMb: Number(process.env.STACK_MB ?? 200) } };
  new Worker(new URL(import.meta.url), options).on("exit", (status) => (process.exitCode = status));
} else {
  process.exit((await run(workerData)).status);
}
