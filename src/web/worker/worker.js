// The worker: it runs one command at a time for the page, and acts as that command's terminal.
import { canWait } from "./engine.js";
import { Process } from "./process.js";

// Emscripten's part of the module stands before this script, and defines this.
const { createModule } = /** @type {any} */ (globalThis);

// A trace has no limit of its own. A run that writes more than this between two inputs is interrupted.
const MOST_BYTES = 1 << 20;

/**
 * From the page. An empty `input` is the end of the input.
 * @typedef {{wasm: ArrayBuffer} | {command: import("./process.js").Command} | {input: string} | {interrupt: true}} Order
 */

/** @typedef {[stream: number, text: string]} Piece Stream 0 is the echo of the input. */

/**
 * To the page. "restarted" means that the output so far will come again.
 * @typedef {object} Report
 * @property {"running" | "waiting" | "restarted" | "ended"} state
 * @property {Piece[]} pieces
 * @property {number} [status]
 * @property {string} [answer]
 * @property {boolean} [isFlooded]
 * @property {string} [crash]
 */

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
  /** @type {string[]} Every line that has been typed. */
  lines = [];
  linesTaken = 0;
  /** @type {Uint8Array} The part of the last line taken that the command has not read. */
  unread = new Uint8Array();
  /** @type {Piece[]} */
  pieces = [];
  decoders = [new TextDecoder(), new TextDecoder(), new TextDecoder()];
  bytesWritten = 0;
  process = new Process(this);
  /** @type {((isInterrupted: boolean) => void) | undefined} */
  wake;

  /** @param {import("./process.js").Command} command */
  async run(command) {
    for (;;) {
      try {
        const result = await this.process.run(createModule, await compiled, command);
        return this.report("ended", { ...result, isFlooded: this.bytesWritten > MOST_BYTES });
      } catch (error) {
        if (error !== NEEDS_INPUT) return this.report("ended", { crash: String(error) });
      }
      if (await this.waitForInput()) return this.report("ended", { status: 130 });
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

  /** @returns {Promise<boolean>} whether an interrupt ended the wait */
  waitForInput() {
    this.report("waiting");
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
        return this.waitForInput().then((isInterrupted) => (isInterrupted ? "interrupted" : this.read(room)));
      }
      this.unread = new TextEncoder().encode(this.lines[this.linesTaken++]);
      this.write(0, this.unread);
    }

    const bytes = this.unread.subarray(0, room);
    this.unread = this.unread.subarray(room);
    return bytes;
  }

  /** @param {string} text */
  type(text) {
    this.lines = this.lines.concat(text.split(/(?<=\n)/));
    this.wake?.(false);
  }

  interrupt() {
    this.process.interrupt();
    this.wake?.(true);
  }
}

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
  if ("wasm" in data) compiled = WebAssembly.compile(data.wasm);
  else if ("command" in data) (job = new Job()).run(data.command);
  else if ("input" in data) job?.type(data.input);
  else job?.interrupt();
});
