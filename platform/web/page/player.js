// The player's folder, which is kept in IndexedDB, or only in memory where a page may store nothing.
// Only the files that this page changes are written, so other tabs keep theirs.

const STORE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
const warn = (error) => console.warn("The player's settings are not kept:", error);

export class PlayerFolder {
  path = "/player";
  #files;
  /** @type {IDBDatabase | undefined} */ #database;
  /** @type {Promise<unknown>} */ #written = Promise.resolve();

  /** @param {import("./engine.js").Files} files */
  constructor(files) {
    this.#files = files;
  }

  async open() {
    this.#files.mkdirTree(this.path);
    try {
      const opening = indexedDB.open(`reprise ${new URL(".", location.href).pathname}`, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
      const database = await outcomeOf(opening);
      const stored = await outcomeOf(database.transaction(STORE).objectStore(STORE).getAll());
      for (const { path, bytes } of stored) {
        this.#files.mkdirTree(path.replace(/\/[^/]*$/, ""));
        this.#files.writeFile(path, bytes);
      }
      this.#database = database; // Only now: what could not be read must not be written over.
    } catch (error) {
      warn(error);
    }
  }

  /**
   * Stores a file of the folder as it is now, or its absence. The recordings of faults are left out.
   * @param {string} path
   */
  store(path) {
    if (!this.#database || !path.startsWith(`${this.path}/`) || /\.(rec|tmp)$/.test(path)) return;
    try {
      const change = this.#database.transaction(STORE, "readwrite");
      const store = change.objectStore(STORE);
      if (this.#files.analyzePath(path).exists)
        store.put({ path, bytes: this.#files.readFile(path) });
      else store.delete(path);
      // Changes end in the order in which they began.
      this.#written = new Promise((resolve) => {
        change.oncomplete = resolve;
        change.onabort = () => resolve(warn(change.error));
      });
      change.commit(); // At once, since the page may be going.
    } catch (error) {
      warn(error);
    }
  }

  async close() {
    await this.#written;
    this.#database?.close();
  }
}
