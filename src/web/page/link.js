// A link holds a program after its "#", so no server ever receives it. algol60-playground(7) has the format.
import { decodeBase64, encodeBase64ForUrl, transform } from "./bytes.js";
import { MOST_CHARACTERS, programFrom } from "./program.js";

const LINK_VERSION = 1;
const MOST_BYTES = 8 * MOST_CHARACTERS; // JSON takes at most six bytes for a character

/** @typedef {{view: "step" | "stepCompared", step: number}} StepperPlace */

/**
 * @param {import("./program.js").Program} program
 * @param {StepperPlace} [place]
 */
export async function makeLink(program, place) {
  const bytes = await transform(JSON.stringify({ ...program, ...place }), new CompressionStream("deflate"));

  return `${location.href.replace(/#.*/, "")}#v${LINK_VERSION}=${encodeBase64ForUrl(bytes)}`;
}

/**
 * The compressed data ends with a checksum, so a link that has lost or changed a character is noticed.
 * @param {string} hash
 * @returns {Promise<{program: import("./program.js").Program, place?: StepperPlace} | "linkDamaged" | "linkNewer">}
 */
export async function readLink(hash) {
  const [, version, packed] = /^#v(\d+)=(.*)$/.exec(hash) ?? [];

  if (Number(version) > LINK_VERSION) return "linkNewer";
  try {
    const bytes = await transform(decodeBase64(packed), new DecompressionStream("deflate"), MOST_BYTES);
    const data = JSON.parse(new TextDecoder().decode(bytes));
    const program = programFrom(data);
    const hasPlace = ["step", "stepCompared"].includes(data.view) && Number.isInteger(data.step);

    if (!program || program.text.length > MOST_CHARACTERS) return "linkDamaged";
    return { program, place: hasPlace ? { view: data.view, step: data.step } : undefined };
  } catch {
    return "linkDamaged";
  }
}
