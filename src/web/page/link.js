// A link holds the state after its "#", so no server ever receives it. algol60-playground(7) has the format.
import { decodeBase64, encodeBase64ForUrl, transform } from "./bytes.js";
import { EXERCISE_VERSION, MOST_CHARACTERS, stateFrom } from "./state.js";

const LINK_VERSION = 2;
const MOST_BYTES = 16 * MOST_CHARACTERS; // JSON takes at most six bytes for a character, and an exercise repeats the text

/** @typedef {import("./state.js").State} State */

/**
 * Whoever opens the link has the text, and not the file that it came from. Nor do they get anyone's answers.
 * @param {State} state
 */
export async function makeLink(state) {
  const bytes = await transform(JSON.stringify({ ...state, encoding: "", answers: [], student: "" }), new CompressionStream("deflate"));

  return `${location.href.replace(/#.*/, "")}#v${LINK_VERSION}=${encodeBase64ForUrl(bytes)}`;
}

/**
 * The compressed data ends with a checksum, so a link that has lost or changed a character is noticed.
 * @param {string} hash
 * @returns {Promise<State | "linkDamaged" | "linkNewer">}
 */
export async function readLink(hash) {
  const [, version, packed] = /^#v(\d+)=(.*)$/.exec(hash) ?? [];

  if (Number(version) > LINK_VERSION) return "linkNewer";
  try {
    const bytes = await transform(decodeBase64(packed), new DecompressionStream("deflate"), MOST_BYTES);
    const data = JSON.parse(new TextDecoder().decode(bytes));
    const state = stateFrom(data);

    if (data.exercise?.version > EXERCISE_VERSION) return "linkNewer";
    return state && state.text.length <= MOST_CHARACTERS ? state : "linkDamaged";
  } catch {
    return "linkDamaged";
  }
}
