// Files on the user's disk, and the panel that names, opens and saves a program.
/* global button, download, htmlElement */
import { embedded } from "./runner.js";
import { MOST_CHARACTERS, fileName, newState } from "./state.js";
import { sourceWithSuffixOf } from "./tables.js";
import { labelled, word, wordButton } from "./words.js";

/** The browser's name of each encoding, and the name that --encoding takes. A browser's Shift_JIS is that of Windows. */
const ENCODINGS = { GBK: "GBK", Big5: "BIG5", Shift_JIS: "CP932", Latin1: "CP1252", "UTF-16": "UTF-16" };

/**
 * Returns undefined if the bytes are not text in that encoding.
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
function decode(bytes, encoding) {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/**
 * A button that lets the user choose a file.
 * @param {string} key
 * @param {(file: File) => Promise<unknown>} onFile
 */
export function fileButton(key, onFile) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });

  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await onFile(chooser.files[0]);
    chooser.value = "";
  });
  return htmlElement("span", "chooser", chooser, wordButton(key, () => chooser.click()));
}

export class FilesPanel {
  /** The field changes only with the name, so it keeps what the user is typing. */
  shownName = "";

  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.name = Object.assign(document.createElement("input"), { spellcheck: false, autocapitalize: "off" });
    this.name.addEventListener("change", () => this.rename());
    this.element = htmlElement(
      "div",
      "panel files",
      labelled("programName", this.name),
      wordButton("newProgram", () => playground.startProgram()),
      fileButton("open", (file) => this.open(file)),
      wordButton("save", () => this.save()),
      wordButton("licences", () => playground.showText(JSON.parse(embedded("licences")))),
    );
  }

  /** @param {import("./state.js").State} state */
  show({ name }) {
    if (name !== this.shownName) this.name.value = this.shownName = name;
  }

  rename() {
    const { state } = this.playground;
    const typed = this.name.value.trim() || state.name;
    const name = fileName(typed.includes(".") ? typed : typed + state.name.replace(/^.*?(\.[^.]*)?$/, "$1"));

    this.name.value = name;
    this.playground.change({ name, source: sourceWithSuffixOf(name)?.name ?? state.source, encoding: "" });
  }

  /** @param {File} file */
  async open(file) {
    if (file.size > 4 * MOST_CHARACTERS) return this.refuseAsTooLarge();

    const bytes = new Uint8Array(await file.arrayBuffer());
    const marked = { "255,254": "UTF-16LE", "254,255": "UTF-16BE" }[bytes.subarray(0, 2).join()];
    this.openAs(file.name, bytes, marked ?? "UTF-8", marked ? "UTF-16" : "");
  }

  /**
   * If the encoding is wrong, the notice offers the others. The file is forgotten together with that notice.
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {string} label the browser's name of the encoding
   * @param {string} encoding the command's
   */
  openAs(name, bytes, label, encoding) {
    const text = decode(bytes, label);

    if (text === undefined) {
      const others = Object.entries(ENCODINGS).map((names) => button("encoding", names[0], () => this.openAs(name, bytes, ...names)));
      this.playground.notice.show(word("wrongEncoding", { file: name, encoding: label }), ...others);
    } else if (text.length > MOST_CHARACTERS) {
      this.refuseAsTooLarge();
    } else {
      this.playground.open(newState({ name, text, encoding }), { guessesSource: !sourceWithSuffixOf(name) });
    }
  }

  refuseAsTooLarge() {
    this.playground.notice.show(word("tooLarge", { count: MOST_CHARACTERS }));
  }

  save() {
    const { name, text } = this.playground.state;

    download(name, text);
    this.playground.note({ encoding: "" });
  }
}
