// The files of a game in a page: those that it downloads, and the player's, which the browser keeps.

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

/** A folder that is kept in IndexedDB, or only in memory where a page may store nothing. */
export class PlayerFolder {
  // Also the database's name, so each game of a site has its own.
  path = `/player${encodeURIComponent(new URL(".", location.href).pathname)}`;
  #files;
  #isKept = false;
  #busy = Promise.resolve();

  /** @param {import("./engine.js").Files} files */
  constructor(files) {
    this.#files = files;
  }

  async open() {
    this.#files.mkdirTree(this.path);
    this.#files.mount(this.#files.filesystems.IDBFS, {}, this.path);
    this.#isKept = true;
    await this.#exchange(true);
  }

  /** Resolves once all that was written so far is stored. */
  store() {
    return (this.#busy = this.#busy.then(() => this.#exchange(false)));
  }

  /** @param {boolean} reads */
  async #exchange(reads) {
    if (!this.#isKept) return;
    try {
      const error = await new Promise((resolve) => this.#files.syncfs(reads, resolve));
      if (error) throw error;
    } catch (error) {
      console.warn("The player's settings will not be kept:", error);
      this.#isKept = !reads; // What could not be read must not be written over.
    }
  }
}
