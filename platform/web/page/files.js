// The files that a game downloads.

/** @typedef {import("../shell/protocol.js").About & {files: {path: string, size: number, hash: string}[]}} Manifest */

/**
 * @param {string} address
 * @param {RequestInit} options
 */
async function request(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`cannot download ${address}: status ${response.status}`);
  return response;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Manifest>}
 */
export async function downloadManifest(signal) {
  return (await request("game.json", { signal, cache: "no-cache" })).json();
}

/**
 * @param {Manifest} manifest
 * @param {AbortSignal} signal
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Map<string, Uint8Array>>}
 */
export async function downloadFiles({ files }, signal, onProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let arrived = 0;
  const downloads = files.map(async ({ path, size, hash }) => {
    // With the hash, no cache gives the file of an earlier export.
    const address = `${path.split("/").map(encodeURIComponent).join("/")}?${hash}`;
    const reader = (await request(address, { signal })).body?.getReader();
    const bytes = new Uint8Array(size);
    let length = 0;
    for (let piece; (piece = (await reader?.read())?.value); length += piece.length) {
      if (length + piece.length <= size) bytes.set(piece, length);
      onProgress(Math.min((arrived += piece.length) / total, 1));
    }
    if (length !== size) throw new Error(`${path} has ${length} bytes, and should have ${size}`);
    return /** @type {const} */ ([path, bytes]);
  });
  return new Map(await Promise.all(downloads));
}
