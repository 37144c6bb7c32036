// What the page and a worker say to each other.

/** As an item of the input, this stands for Ctrl-C. An empty item is the end of the input. */
export const INTERRUPT = "\x03";

/**
 * From the page. A command may come with the first items of its input. An item is a line, or the lines of a paste.
 * @typedef {{wasm: ArrayBuffer}
 *   | {command: import("./process.js").Command, typed: string[]}
 *   | {input: string}
 *   | {file: [name: string, bytes: Uint8Array]}
 *   | {complete: string}
 *   | {interrupt: true}} Order
 */

/** @typedef {[stream: number, text: string]} Piece Stream 0 is the echo of the input. */

/**
 * To the page. "restarted" means that the output so far will come again.
 * @typedef {object} Report
 * @property {"running" | "waiting" | "restarted" | "ended"} state
 * @property {Piece[]} pieces
 * @property {[name: string, bytes: Uint8Array<ArrayBuffer>][]} [files] those that have been written since the last report
 * @property {number} [status]
 * @property {string} [answer]
 * @property {boolean} [isFlooded]
 * @property {string} [crash]
 */

/** @typedef {{completions: string[]}} Completions The answer to the order `complete`. */
