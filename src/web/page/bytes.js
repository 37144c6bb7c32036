// Bytes as base64 text, and through the browser's compressors.

/** @param {string} text in the usual alphabet, or in that for URLs */
export function decodeBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);

  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array} bytes */
export function encodeBase64ForUrl(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Throws as soon as the result is longer than `limit`.
 * @param {BlobPart} input
 * @param {CompressionStream | DecompressionStream} stream
 */
export async function transform(input, stream, limit = Infinity) {
  const reader = new Blob([input]).stream().pipeThrough(stream).getReader();
  const chunks = [];

  for (let length = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    if ((length += next.value.length) > limit) throw new RangeError("too long");
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
