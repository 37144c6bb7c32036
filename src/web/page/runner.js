// The page's end of a worker. It sends commands, and ends a worker that does not answer.
import { decodeBase64, transform } from "./bytes.js";

const STOP_DELAY = 700; // milliseconds for which a command may ignore Stop
const SILENCE_LIMIT = 20000; // milliseconds; a command that runs reports about every 20

/** @typedef {import("../worker/protocol.js").Report & {isSilent?: boolean, isAbandoned?: boolean}} Report */

/** @param {string} id */
export function embedded(id) {
  return document.getElementById(id)?.textContent ?? "";
}

const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
const wasm = transform(decodeBase64(embedded("wasm")), new DecompressionStream("gzip"));

export class Runner {
  /** @type {Promise<Worker>} */
  worker = this.startWorker();
  /** @type {((report: Report) => void) | undefined} It is set while a command runs. */
  listener;
  /** @type {((words: string[]) => void) | undefined} */
  onCompletions;
  stopTimer = 0;
  silenceTimer = 0;

  async startWorker() {
    const worker = new Worker(script);

    worker.onmessage = ({ data }) => (data.completions ? this.onCompletions?.(data.completions) : this.receive(data));
    worker.onerror = ({ message }) => this.abandon({ crash: message });
    worker.postMessage({ wasm: (await wasm).buffer });
    return worker;
  }

  /**
   * Starts a command, in place of any that is still running. That one gets no more reports.
   * @param {import("../worker/process.js").Command} command
   * @param {(report: Report) => void} listener
   * @param {string[]} [typed]
   */
  start(command, listener, typed = []) {
    this.cancel();
    this.listener = listener;
    this.send({ command, typed });
  }

  /**
   * @param {import("../worker/process.js").Command} command
   * @returns {Promise<any>} its answer, or undefined if it has none
   */
  ask(command) {
    return new Promise((resolve) =>
      this.start(command, ({ state, answer }) => state === "ended" && resolve(answer ? JSON.parse(answer) : undefined)),
    );
  }

  cancel() {
    if (!this.listener) return;
    this.listener = undefined;
    this.abandon({});
  }

  /** @param {string} input */
  type(input) {
    this.send({ input });
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  addFile(name, bytes) {
    this.post({ file: [name, bytes] });
  }

  /**
   * @param {string} before
   * @returns {Promise<string[]>}
   */
  complete(before) {
    this.post({ complete: before });
    return new Promise((resolve) => (this.onCompletions = resolve));
  }

  stop() {
    if (!this.listener) return;
    this.send({ interrupt: true });
    this.stopTimer ||= setTimeout(() => this.abandon({ status: 130 }), STOP_DELAY);
  }

  /**
   * Sends an order that makes the command run, so reports must follow.
   * @param {import("../worker/protocol.js").Order} order
   */
  send(order) {
    this.watch();
    this.post(order);
  }

  /** @param {import("../worker/protocol.js").Order} order */
  post(order) {
    this.worker.then((worker) => worker.postMessage(order));
  }

  watch() {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => this.abandon({ isSilent: true }), SILENCE_LIMIT);
  }

  /** @param {Report} report */
  receive(report) {
    const { listener } = this;

    if (report.state === "ended") this.listener = undefined;
    if (report.state === "ended" || report.state === "waiting") {
      clearTimeout(this.silenceTimer);
      clearTimeout(this.stopTimer);
      this.stopTimer = 0;
    } else {
      this.watch();
    }
    listener?.(report);
  }

  /** @param {Partial<Report>} ending */
  abandon(ending) {
    this.worker.then((worker) => {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    });
    this.worker = this.startWorker();
    this.receive({ state: "ended", pieces: [], isAbandoned: true, ...ending });
  }
}
