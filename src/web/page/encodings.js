// Text in the encodings in which people save programs.

export const ENCODINGS = ["UTF-8", "GBK", "Big5", "Shift_JIS", "Latin1", "UTF-16"];

/**
 * Returns undefined if the bytes are not text in that encoding. A byte-order mark overrides the encoding.
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
export function decode(bytes, encoding) {
  const marked = { "255,254": "UTF-16LE", "254,255": "UTF-16BE", "239,187": "UTF-8" }[bytes.subarray(0, 2).join()];

  try {
    const text = new TextDecoder(marked ?? encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/**
 * Browsers write only UTF-8, but they read the other encodings. So this reads every code of one or two bytes.
 * @param {string} encoding
 */
function codeTable(encoding) {
  const decoder = new TextDecoder(encoding);
  /** @type {Map<string, number[]>} */
  const table = new Map();

  for (let code = 0; code <= 0xffff; code++) {
    const bytes = code <= 0xff ? [code] : [code >> 8, code & 0xff];
    const text = decoder.decode(new Uint8Array(bytes));
    if (text !== "\ufffd" && !table.has(text)) table.set(text, bytes);
  }
  return table;
}

/**
 * @param {string} text
 * @param {string} encoding
 * @returns {{bytes: BlobPart} | {missing: string}} the bytes, or the first character that the encoding lacks
 */
export function encode(text, encoding) {
  if (encoding === "UTF-8") return { bytes: text };
  if (encoding === "UTF-16") return { bytes: Uint16Array.from(`\ufeff${text}`.split(""), (unit) => unit.charCodeAt(0)) };

  const table = codeTable(encoding);
  const missing = [...text].find((character) => !table.has(character));
  return missing ? { missing } : { bytes: new Uint8Array([...text].flatMap((character) => table.get(character) ?? [])) };
}
