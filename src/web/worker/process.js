// One run of the algol60 command, in an instance of the module that is used for nothing else.
import { canWait, engineRun, waitingExport, waitingImport } from "./engine.js";

const SIGINT = 2;
const EINTR = 27; // as WASI numbers it

/**
 * @typedef {object} Command
 * @property {"main" | `web_${string}`} entry main, or a function of answers.h
 * @property {string[]} words the command line, without the name of the command
 * @property {[path: string, contents: string | Uint8Array][]} files all that the command can read
 */

/**
 * The standard streams. `read` and `pause` may return a promise only if `canWait` is true.
 * @typedef {object} Streams
 * @property {(stream: number, bytes: Uint8Array) => void} write the bytes are valid only during the call
 * @property {(room: number) => Input | Promise<Input>} read
 * @property {() => boolean} pasteGoesOn whether the line that was read last came together with the next one
 * @property {() => void | Promise<void>} pause it is called about every 20 ms
 */

/** @typedef {Uint8Array | "interrupted"} Input No bytes mean the end of the input. */

export class Process {
  /** @type {any} The exports of the instance. */
  exports;
  /** @type {any} Emscripten's part of the module. */
  runtime;
  /** The time spent in waiting for input, which does not count against --max-time. */
  waitedMilliseconds = 0;

  /** @param {Streams} streams */
  constructor(streams) {
    this.streams = streams;
  }

  /**
   * @param {(settings: object) => Promise<any>} createModule Emscripten's part of the module
   * @param {WebAssembly.Module} compiled
   * @param {Command} command
   * @returns {Promise<{status: number, answer?: string}>}
   */
  async run(createModule, compiled, { entry, words, files }) {
    this.runtime = await createModule({
      /** @type {(imports: any, receive: (instance: WebAssembly.Instance) => void) => object} */
      instantiateWasm: (imports, receive) => {
        const instance = new WebAssembly.Instance(compiled, this.connect(imports));
        this.exports = instance.exports;
        receive(instance);
        return instance.exports;
      },
    });

    const { FS, UTF8ToString, allocateUTF8 } = this.runtime;
    // Messages go to the same terminal as the output, so the command starts each on a line of its own.
    FS.close(FS.getStream(2));
    FS.open("/dev/tty", "w");
    // Emscripten's umask is 0777, so nobody could read a file that the command has written.
    FS.ignorePermissions = true;
    FS.chdir("/home/web_user");
    for (const [path, contents] of files) this.addFile(path, contents);

    const pointers = ["algol60", ...words].map((word) => allocateUTF8(word));
    const argv = this.exports.malloc(4 * (pointers.length + 1));
    new Uint32Array(this.exports.memory.buffer, argv).set([...pointers, 0]);
    try {
      const result = await waitingExport(this.exports[entry])(pointers.length, argv);
      this.exports.fflush(0);
      return entry === "main" ? { status: result } : { status: result ? 0 : 2, answer: UTF8ToString(result) };
    } catch (error) {
      if (error instanceof Error && "status" in error) return { status: Number(error.status) }; // the command called exit
      throw error;
    }
  }

  /**
   * A file that the page already has gets the time 0, and so any other time shows that the command has written it.
   * @param {string} path
   * @param {string | Uint8Array} contents
   */
  addFile(path, contents) {
    const { FS } = this.runtime;

    FS.mkdirTree((path.startsWith("/") ? "" : `${FS.cwd()}/`) + path.replace(/[^/]*$/, ""));
    FS.writeFile(path, contents);
    FS.utime(path, 0, 0);
  }

  /** @returns {[name: string, bytes: Uint8Array<ArrayBuffer>][]} those written since the last call */
  writtenFiles() {
    const { FS } = this.runtime;
    /** @type {string[]} */
    const names = FS.readdir(".").filter((/** @type {string} */ name) => FS.isFile(FS.stat(name).mode) && FS.stat(name).mtime.getTime());

    for (const name of names) FS.utime(name, 0, 0);
    return names.map((name) => [name, FS.readFile(name)]);
  }

  /**
   * What Tab offers at the prompt. The command must be waiting for input.
   * @param {string} before
   * @returns {Promise<string[]>}
   */
  async completions(before) {
    const { FS, UTF8ToString, allocateUTF8 } = this.runtime;
    const words = await waitingExport(this.exports.web_complete)(allocateUTF8(before));

    return words ? UTF8ToString(words).split("\n") : FS.readdir(".").filter((/** @type {string} */ name) => !name.startsWith("."));
  }

  /** Does what Ctrl-C does. */
  interrupt() {
    this.exports?.raise(SIGINT);
  }

  /**
   * Adds the imports of browser.c, and takes the standard streams away from Emscripten's file system.
   * @param {any} imports
   */
  connect(imports) {
    const system = imports.wasi_snapshot_preview1;
    /** @typedef {(descriptor: number, buffers: number, count: number, total: number) => unknown} Transfer */
    /** @type {Transfer} */
    const read = (descriptor, ...rest) => (descriptor === 0 ? this.read(...rest) : system.fd_read(descriptor, ...rest));
    /** @type {Transfer} */
    const write = (descriptor, ...rest) => (descriptor <= 2 ? this.write(descriptor, ...rest) : system.fd_write(descriptor, ...rest));

    return {
      wasi_snapshot_preview1: { ...system, fd_read: waitingImport(read), fd_write: write },
      env: {
        ...imports.env,
        engine_run: engineRun(() => this.exports),
        engine_seconds: () => (performance.now() - this.waitedMilliseconds) / 1000,
        engine_paste_goes_on: () => this.streams.pasteGoesOn(),
        engine_pause: waitingImport(() => {
          this.exports.fflush(0);
          return this.streams.pause();
        }),
      },
    };
  }

  /**
   * The buffers of a read or a write, which WASI gives as pairs of an address and a length.
   * @param {number} address
   * @param {number} count
   */
  buffers(address, count) {
    const { buffer } = this.exports.memory;
    const pairs = new Uint32Array(buffer, address, 2 * count);

    return Array.from({ length: count }, (_, i) => new Uint8Array(buffer, pairs[2 * i], pairs[2 * i + 1])).filter((each) => each.length);
  }

  /**
   * @param {number} address
   * @param {number} total
   */
  succeed(address, total) {
    new Uint32Array(this.exports.memory.buffer, address, 1)[0] = total;
    return 0;
  }

  /** @type {(stream: number, address: number, count: number, totalAddress: number) => number} */
  write(stream, address, count, totalAddress) {
    let total = 0;

    for (const bytes of this.buffers(address, count)) {
      total += bytes.length;
      this.streams.write(stream, bytes);
    }
    return this.succeed(totalAddress, total);
  }

  /** @type {(address: number, count: number, totalAddress: number) => number | Promise<number>} */
  read(address, count, totalAddress) {
    const start = performance.now();
    const input = this.streams.read(this.buffers(address, count)[0].length);
    /** @param {Input} bytes */
    const deliver = (bytes) => {
      this.waitedMilliseconds += performance.now() - start;
      if (bytes === "interrupted") return EINTR;
      this.buffers(address, count)[0].set(bytes);
      return this.succeed(totalAddress, bytes.length);
    };

    return canWait ? Promise.resolve(input).then(deliver) : deliver(/** @type {Input} */ (input));
  }
}
