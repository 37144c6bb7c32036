// Runs the program that ALGOL60 names, and opens what it writes in the Chromium on PATH.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function algol60(words, input = "") {
  return spawnSync(process.env.ALGOL60, words, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** The headless shell is Chromium without its own windows and services, so it opens a page much sooner. */
export function launchBrowser() {
  const executablePath = ["chromium-headless-shell", "chromium"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
