// The worker: it runs one command at a time for the page, and acts as that command's terminal.
import { canWait } from "./engine.js";
import { Process } from "./process.js";
import { INTERRUPT } from "./protocol.js";

// Emscripten's part of the module stands before this script, and defines this.
const { createModule } = /** @type {any} */ (globalThis);

// A trace has no limit of its own. A run that writes more than this between two inputs is interrupted.
const MOST_BYTES = 1 << 20;

/** @typedef {import("./protocol.js").Report} Report */

/** A browser without JSPI cannot wait inside a run. So the run ends with this, and starts again with more input. */
const NEEDS_INPUT = Symbol();

/** @type {Promise<WebAssembly.Module>} */
let compiled;
/** @type {Job | undefined} */
let job;

/** Lets the page's messages arrive. A timer would wait 4 ms. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();

  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

class Job {
  /** @type {{text: string, endsPaste: boolean}[]} Every line that has been typed. */
  lines = [];
  linesTaken = 0;
  /** @type {Uint8Array} The part of the last line taken that the command has not read. */
  unread = new Uint8Array();
  /** @type {import("./protocol.js").Piece[]} */
  pieces = [];
  decoders = [new TextDecoder(), new TextDecoder(), new TextDecoder()];
  bytesWritten = 0;
  process = new Process(this);
  /** @type {((value?: unknown) => void) | undefined} It is set while the command waits for input. */
  wake;

  /**
   * @param {import("./process.js").Command} command
   * @param {string[]} typed
   */
  constructor(command, typed) {
    this.command = command;
    for (const text of typed) this.type(text);
  }

  async run() {
    for (;;) {
      try {
        const result = await this.process.run(createModule, await compiled, this.command);
        return this.report("ended", { ...result, files: this.process.writtenFiles(), isFlooded: this.bytesWritten > MOST_BYTES });
      } catch (error) {
        if (error !== NEEDS_INPUT) return this.report("ended", { crash: String(error) });
      }
      await this.waitForInput();
      this.linesTaken = this.bytesWritten = 0;
      this.process = new Process(this);
      this.report("restarted");
    }
  }

  /**
   * @param {Report["state"]} state
   * @param {Partial<Report>} [more]
   */
  report(state, more) {
    postMessage({ state, pieces: this.pieces.splice(0), ...more });
  }

  /**
   * @param {number} stream
   * @param {Uint8Array} bytes
   */
  write(stream, bytes) {
    if (this.bytesWritten > MOST_BYTES) return;
    this.bytesWritten += bytes.length;
    if (this.bytesWritten > MOST_BYTES) this.process.interrupt();

    const text = this.decoders[stream].decode(bytes, { stream: true });
    const last = this.pieces.at(-1);
    if (last?.[0] === stream) last[1] += text;
    else this.pieces.push([stream, text]);
  }

  pause() {
    this.report("running");
    return canWait ? nextTask() : undefined;
  }

  waitForInput() {
    this.report("waiting", { files: this.process.writtenFiles() });
    return new Promise((resolve) => (this.wake = resolve));
  }

  /**
   * @param {number} room
   * @returns {import("./process.js").Input | Promise<import("./process.js").Input>}
   */
  read(room) {
    if (!this.unread.length) {
      if (this.bytesWritten > MOST_BYTES) this.pieces.push([2, "\n…\n"]);
      this.bytesWritten = 0;
      if (this.linesTaken === this.lines.length) {
        if (!canWait) throw NEEDS_INPUT;
        return this.waitForInput().then(() => this.read(room));
      }

      const { text } = this.lines[this.linesTaken++];
      if (text === INTERRUPT) {
        this.process.interrupt();
        return "interrupted";
      }
      this.unread = new TextEncoder().encode(text);
      this.write(0, this.unread);
    }

    const bytes = this.unread.subarray(0, room);
    this.unread = this.unread.subarray(room);
    return bytes;
  }

  pasteGoesOn() {
    return !this.lines[this.linesTaken - 1].endsPaste;
  }

  /** @param {string} item */
  type(item) {
    const { wake } = this;

    this.lines = this.lines.concat(item.split(/(?<=\n)/).map((text, i, all) => ({ text, endsPaste: i === all.length - 1 })));
    this.wake = undefined;
    wake?.();
  }

  /** @param {[name: string, bytes: Uint8Array]} file */
  addFile(file) {
    this.command.files.push(file);
    this.process.addFile(...file);
  }

  /** @param {string} before */
  async complete(before) {
    postMessage({ completions: this.wake ? await this.process.completions(before) : [] });
  }

  interrupt() {
    if (this.wake) this.type(INTERRUPT);
    else this.process.interrupt();
  }
}

addEventListener("message", (/** @type {MessageEvent<import("./protocol.js").Order>} */ { data }) => {
  if ("wasm" in data) compiled = WebAssembly.compile(data.wasm);
  else if ("command" in data) (job = new Job(data.command, data.typed)).run();
  else if ("input" in data) job?.type(data.input);
  else if ("file" in data) job?.addFile(data.file);
  else if ("complete" in data) job?.complete(data.complete);
  else job?.interrupt();
});
