// Someone who uses the playground that PLAYGROUND names, from file://, in a browser profile of their own.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../page/browser.js";

export const PLAYGROUND = pathToFileURL(process.env.PLAYGROUND).href;

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

export class Student {
  /** The test fails if the page throws, reports an error or fetches anything. */
  static async arrive(test, { url = PLAYGROUND, ...settings } = {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 700 }, locale: "en-GB", ...settings });
    const troubles = [];

    context.setDefaultTimeout(Number(process.env.PATIENCE_SECONDS ?? 120) * 1000);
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
    await this.page.waitForSelector("button.run");
  }

  async write(text) {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.page.waitForFunction((start) => document.querySelector(".cm-line").textContent.startsWith(start), text.slice(0, 20).split("\n")[0]);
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
    await this.waitFor(".stream-0", line.split("\n").at(-1));
  }

  async setOption(key, label) {
    if (await this.page.isHidden(".options")) await this.page.click(".optionsMenu");
    if (key === "otherOptions") await this.page.fill(".otherOptions input", label);
    else await this.page.selectOption(`.options .${key} select`, { label });
  }

  choose(label) {
    return this.page.selectOption(".examples", { label });
  }

  async link() {
    await this.page.click("button.link");
    return this.page.inputValue(".notice input");
  }
}
