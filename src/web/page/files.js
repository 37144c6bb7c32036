// The panel that opens and saves a file.
/* global htmlElement */
import { ENCODINGS, decode, encode } from "./encodings.js";
import { MOST_CHARACTERS, fileName } from "./program.js";
import { labelled, word, wordButton } from "./words.js";

/** @typedef {import("./program.js").Program} Program */

/**
 * @typedef {object} FilesOwner
 * @property {Program} program
 * @property {(program: Program) => void} replace
 * @property {(text: string) => void} notify
 * @property {() => void} showLicences
 */

export class FilesPanel {
  /** @type {File | undefined} The last file that was chosen, if it was not in the chosen encoding. */
  misread;

  /** @param {FilesOwner} owner */
  constructor(owner) {
    const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });

    this.owner = owner;
    this.encoding = document.createElement("select");
    this.encoding.append(...ENCODINGS.map((name) => new Option(name)));

    this.encoding.addEventListener("change", () => this.misread && this.open(this.misread));
    chooser.addEventListener("change", async () => {
      if (chooser.files?.length) await this.open(chooser.files[0]);
      chooser.value = "";
    });
    this.element = htmlElement(
      "div",
      "panel files",
      chooser,
      wordButton("open", () => chooser.click()),
      wordButton("save", () => this.save()),
      labelled("encoding", this.encoding),
      wordButton("licences", () => owner.showLicences()),
    );
  }

  /** @param {File} file */
  async open(file) {
    const tooLarge = word("tooLarge", { count: MOST_CHARACTERS });
    const encoding = this.encoding.value;

    if (file.size > 4 * MOST_CHARACTERS) return this.owner.notify(tooLarge);

    const text = decode(new Uint8Array(await file.arrayBuffer()), encoding);
    this.misread = text === undefined ? file : undefined;
    if (text === undefined) this.owner.notify(word("wrongEncoding", { file: file.name, encoding }));
    else if (text.length > MOST_CHARACTERS) this.owner.notify(tooLarge);
    else this.owner.replace({ name: fileName(file.name), text, options: this.owner.program.options });
  }

  save() {
    const { name, text } = this.owner.program;
    const encoding = this.encoding.value;
    const result = encode(text, encoding);

    if ("missing" in result) return this.owner.notify(word("cannotEncode", { encoding, character: result.missing }));

    const href = URL.createObjectURL(new Blob([result.bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}
