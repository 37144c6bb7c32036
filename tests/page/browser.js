// Runs the program that ALGOL60 names, and opens what it writes in the Chromium on PATH.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function algol60(words, input = "") {
  return spawnSync(process.env.ALGOL60, words, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
