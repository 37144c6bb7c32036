// Someone who uses the playground that PLAYGROUND names, from file://, in a browser profile of their own.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../page/browser.js";

export const PLAYGROUND = pathToFileURL(process.env.PLAYGROUND).href;

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** A copy of the page whose worker has no JSPI, as in Safari. */
function withoutJspi(test) {
  const folder = mkdtempSync(join(tmpdir(), "algol60-"));
  const page = readFileSync(process.env.PLAYGROUND, "utf8");
  const changed = page.replace('id="worker">', "$&delete WebAssembly.promising; delete WebAssembly.Suspending;");

  assert.notEqual(changed, page);
  writeFileSync(join(folder, "page.html"), changed);
  test.after(() => rmSync(folder, { recursive: true }));
  return pathToFileURL(join(folder, "page.html")).href;
}

/** Each has a function that gives a test the address of its page. */
export const ENGINES = [["with JSPI", () => PLAYGROUND], ["without JSPI", withoutJspi]];

export class Student {
  /** The test fails if the page throws, reports an error or fetches anything. */
  static async arrive(test, { url = PLAYGROUND, script, ...settings } = {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 700 }, locale: "en-GB", ...settings });
    const troubles = [];

    context.setDefaultTimeout(Number(process.env.PATIENCE_SECONDS ?? 120) * 1000);
    if (script) await context.addInitScript(script);
    context.on("weberror", (error) => troubles.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || troubles.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(troubles, []);
    });
    return new Student().open(context, url);
  }

  async open(context, url) {
    this.page = await context.newPage();
    await this.page.goto(url);
    await this.page.waitForSelector("button.run", { state: "attached" });
    return this;
  }

  inAnotherTab() {
    return new Student().open(this.page.context(), PLAYGROUND);
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("button.run", { state: "attached" });
  }

  async write(text) {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.page.waitForFunction((length) => JSON.parse(sessionStorage["algol60-draft-2"]).state.text.length === length, text.length);
  }

  /** Types at the end of the program. */
  async append(text) {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.type(text);
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  async program() {
    return (await this.texts(".cm-line")).join("\n");
  }

  output() {
    return this.page.textContent(".results .output");
  }

  status() {
    return this.page.textContent(".results .status");
  }

  waitFor(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  waitForState(...states) {
    return this.page.waitForSelector(states.map((state) => `.results[data-state="${state}"]`).join(), { state: "attached" });
  }

  /** Waits until the command has ended, and gives its output. */
  async result() {
    await this.waitForState("finished", "failed");
    return this.output();
  }

  async press(key) {
    await this.page.click(`button.${key}`);
    return this.result();
  }

  /** Waits until the command has read the line. */
  async answer(line) {
    await this.waitForState("waiting");
    await this.page.keyboard.insertText(line);
    await this.page.keyboard.press("Enter");
    await this.waitFor(".output", line.split("\n").at(-1));
  }

  /** Sends an entry, and waits for the prompt to come back with a matching output. */
  async enter(entry, expected) {
    await this.answer(entry);
    await this.waitFor(".output", expected);
    await this.waitForState("waiting");
  }

  /** Waits until the page shows this command line. */
  command(line) {
    return this.page.locator(".command-line").getByText(line, { exact: true }).waitFor({ state: "attached" });
  }

  async openPanel(key) {
    if ((await this.page.getAttribute(`button.${key}`, "aria-expanded")) === "false") await this.page.click(`button.${key}`);
  }

  async setOption(option, value) {
    await this.openPanel("optionsMenu");
    await this.page.selectOption(`select[name="${option}"]`, value);
  }

  async typeOptions(line) {
    await this.openPanel("optionsMenu");
    await this.page.fill(".allOptions input", line);
  }

  /** Opens the first entry of the list of programs that has the text. */
  async choose(text) {
    await this.page.click("button.programs");
    await this.page.locator(".entry", { hasText: text }).first().click();
  }

  async startTour(title) {
    await this.page.click("button.programs");
    await this.page.locator(".program-list section", { hasText: title }).locator(".entry").first().click();
  }

  /** The name and the start of each of the user's own programs, the newest first. */
  async ownPrograms() {
    await this.page.click("button.programs");

    const entries = await this.texts(".own .entry");
    await this.page.keyboard.press("Escape");
    return entries.map((entry) => entry.replace(/ .* · /, " "));
  }

  async openFile(name, contents) {
    await this.page.setInputFiles(".files input[type=file]", { name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  }

  /** Gives the file that the action makes the browser download. */
  async downloaded(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);

    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  async link() {
    await this.page.click("button.link");
    return this.page.inputValue(".notice input");
  }
}
