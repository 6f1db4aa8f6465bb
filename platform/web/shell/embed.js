// Puts an exported Reprise game into a page. docs/web.md is the manual.
//
// It listens only to the port that it gave its own frame, and never to the window. What comes over
// that is checked, since a game may be someone else's. Show its texts as text.

/** @import { Command, Quality, Reports, State } from "./protocol.js" */

/**
 * @typedef {object} Options
 * @property {AudioContext} [audio] The session's, for a game of the same origin to share.
 * @property {boolean} [muted]
 * @property {Quality} [quality]
 * @property {Uint8Array} [save] A save to start from.
 * @property {number} [patience] Milliseconds to wait for a loaded page's first word, and for the ack.
 */

const STATES = ["loading", "armed", "playing", "paused", "over", "disposed"];
const RAMP = 0.005;

/** @typedef {(value: unknown) => boolean} Check */
/** @type {Check} */ const isText = (value) => typeof value === "string";
/** @type {Check} */ const isScore = (value) => value === null || Number.isFinite(value);

/** @type {Record<string, Record<string, Check>>} */
const SHAPES = {
  about: { title: isText, instructions: isText, width: Number.isFinite, height: Number.isFinite },
  progress: { progress: Number.isFinite, label: isText },
  state: { state: (value) => STATES.some((state) => state === value) },
  score: { score: isScore },
  over: { score: isScore, summary: isText },
  error: { message: isText, fatal: (value) => typeof value === "boolean" },
  file: { id: Number.isFinite, bytes: (value) => value === null || value instanceof Uint8Array },
  ack: {},
};

/** @param {number | bigint | string | undefined} seed */
function spellSeed(seed) {
  if (seed === undefined) return undefined;
  const number = BigInt(seed);
  if (number !== BigInt.asUintN(64, number)) throw new RangeError("a seed is from 0 to 2^64 - 1");
  return `${number}`;
}

export class EmbeddedGame {
  frame = document.createElement("iframe");
  /** @type {State} */ state = "loading";
  #port;
  #patience;
  /** @type {GainNode | undefined} */ #channel;
  #events = new EventTarget();
  /** @type {Map<number, (bytes: Uint8Array<ArrayBuffer> | null) => void>} */ #requests = new Map();
  #lastRequest = 0;
  #silence = 0;
  #hasSpoken = false;
  #wasWoken = false;
  /** @type {Promise<boolean> | undefined} */ #disposal;

  /**
   * Adds a frame to `parent`, in which the game loads, displayed or not.
   * @param {Element} parent
   * @param {string | URL} address Of the export's folder or its index.html.
   * @param {Options} options
   */
  constructor(parent, address, { audio, muted, quality, save, patience = 5000 } = {}) {
    const url = new URL(address, document.baseURI);
    if (!/^https?:$/.test(url.protocol)) throw new TypeError("a game's address is http or https");
    url.hash = "shell";
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#patience = patience;
    port1.onmessage = ({ data }) => this.#hear(data);
    if (audio && url.origin === location.origin) this.#share(audio);
    const greet = () => {
      if (this.#disposal && !this.frame.isConnected) return;
      // A page from another site does not inherit the focus that an early start gave its frame.
      if (this.#wasWoken && document.activeElement === document.body)
        this.frame.contentWindow?.focus();
      this.frame.contentWindow?.postMessage({ type: "init", version: 1, save }, url.origin, [
        port2,
      ]);
      this.frame.addEventListener("load", () => this.#noteReload(), { once: true });
      const message = `there is no game at ${url.origin}${url.pathname}`;
      this.#silence = setTimeout(
        () => this.#hear({ type: "error", message, fatal: true }),
        patience,
      );
    };
    this.frame.addEventListener("load", greet, { once: true });
    Object.assign(this.frame, {
      src: url.href,
      allow: "autoplay; fullscreen; gamepad",
      title: "Game",
    });
    parent.append(this.frame);
    if (muted) this.mute(true);
    if (quality) this.setQuality(quality);
  }

  /**
   * Gives a function that ends the listening.
   * @template {Exclude<keyof Reports, "file" | "ack">} Type
   * @param {Type} type
   * @param {(report: Reports[Type]) => void} listener
   */
  on(type, listener) {
    /** @param {Event} event */
    const pass = (event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(type, pass);
    return () => this.#events.removeEventListener(type, pass);
  }

  /**
   * Begins a run once the game is armed, or another when one is over. Call it from a click, so that
   * the game may sound. With no seed, each run has a new one.
   * @param {number | bigint | string} [seed]
   */
  start(seed) {
    this.#wake({ type: "start", seed: spellSeed(seed) });
  }

  /**
   * The same, and it also gives up a run that is under way.
   * @param {number | bigint | string} [seed]
   */
  restart(seed) {
    this.#wake({ type: "restart", seed: spellSeed(seed) });
  }

  pause() {
    this.#openChannel(false);
    this.#send({ type: "pause" });
  }

  /** Ends the shell's pause, and gives the game the focus. Other reasons for a pause hold. */
  resume() {
    this.#wake({ type: "resume" });
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.#send({ type: "mute", muted });
  }

  /** @param {Quality} quality */
  setQuality(quality) {
    this.#send({ type: "quality", quality });
  }

  /** The present or last run, for `reprise replay`. Null if there has been none. */
  recording() {
    return this.#request("recording");
  }

  /** The world as it is, for `reprise run --load` or the option `save`. Null before a run. */
  save() {
    return this.#request("save");
  }

  /** Removes the frame once the game has let go of everything. False if it never said that it had. */
  dispose() {
    this.#send({ type: "dispose" });
    return (this.#disposal ??= new Promise((resolve) => {
      const timer = setTimeout(() => resolve(false), this.#hasSpoken ? this.#patience : 0);
      this.#events.addEventListener("ack", () => resolve((clearTimeout(timer), true)));
    }).finally(() => this.#remove()));
  }

  /** @param {AudioContext} context */
  #share(context) {
    const channel = (this.#channel = context.createGain());
    channel.connect(context.destination);
    Object.assign(this.frame, { repriseAudio: { context, channel } });
  }

  /** @param {boolean} isOpen */
  #openChannel(isOpen) {
    const channel = this.#channel;
    channel?.gain.setTargetAtTime(Number(isOpen), channel.context.currentTime, RAMP / 3);
  }

  /** @param {Command} command */
  #send(command) {
    if (!this.#disposal) this.#port.postMessage(command);
  }

  /** @param {Command} command */
  #wake(command) {
    const context = /** @type {AudioContext | undefined} */ (this.#channel?.context);
    if (context?.state === "suspended") context.resume();
    this.#openChannel(this.state !== "paused");
    this.#wasWoken = true;
    this.frame.contentWindow?.focus();
    this.#send(command);
  }

  /**
   * @param {"recording" | "save"} type
   * @returns {Promise<Uint8Array<ArrayBuffer> | null>}
   */
  #request(type) {
    if (this.#disposal) return Promise.resolve(null);
    const id = ++this.#lastRequest;
    this.#send({ type, id });
    return new Promise((resolve) => this.#requests.set(id, resolve));
  }

  /** @param {import("./protocol.js").Report} report As the game claims. */
  #hear(report) {
    const shape = Object.hasOwn(SHAPES, report?.type) && SHAPES[report.type];
    const fields = /** @type {Record<string, unknown>} */ (/** @type {object} */ (report));
    if (!shape || !Object.entries(shape).every(([name, check]) => check(fields[name]))) return;
    clearTimeout(this.#silence);
    this.#hasSpoken ||= report.type !== "error";
    if (report.type === "about") {
      this.frame.title = report.title;
    } else if (report.type === "state") {
      this.state = report.state;
      this.#openChannel(report.state !== "paused" && report.state !== "disposed");
    } else if (report.type === "file") {
      this.#requests.get(report.id)?.(report.bytes);
      this.#requests.delete(report.id);
    }
    this.#events.dispatchEvent(new CustomEvent(report.type, { detail: report }));
  }

  /** As when its element has been moved. The game at the other end of the port is gone. */
  #noteReload() {
    if (this.#disposal) return;
    this.#hasSpoken = false;
    this.#hear({ type: "error", message: "the game's frame has loaded another page", fatal: true });
    this.dispose();
  }

  #remove() {
    clearTimeout(this.#silence);
    if (this.state !== "disposed") this.#hear({ type: "state", state: "disposed" });
    this.#port.close();
    this.#channel?.disconnect();
    this.frame.src = "about:blank";
    this.frame.remove();
    for (const answer of this.#requests.values()) answer(null);
    this.#requests.clear();
  }
}
