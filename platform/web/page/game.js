// One game in one document, from the download to the acknowledgement of its disposal. The states
// are the host's, in C. This gives it time, commands and the page's events, and passes on its own.
import { Devices } from "./devices.js";
import createEngine from "./engine.js";
import { downloadFiles, downloadManifest } from "./files.js";
import { PlayerFolder } from "./player.js";
import { Sound } from "./sound.js";

/** @import { Command, Report, SharedAudio, State } from "../shell/protocol.js" */

// These follow src/host/messages.h, reprise/run.h and reprise/graphics.h.
const COMMANDS = ["load", "warmed", "start", "restart", "pause", "resume", "mute", "quality"];
const EVENTS = ["state", "progress", "score", "over", "error"];
const REASONS = { shell: 0, hidden: 1, pageHidden: 2 };
/** @type {State[]} */
const STATES = ["loading", "loading", "armed", "playing", "paused", "over", "disposed"];
const QUALITIES = ["low", "medium", "high", "ultra"];

const DOWNLOAD_SHARE = 0.7; // Of the progress.
const MOST_DENSITY = 2;
const LONGEST_LOSS_OF_GRAPHICS = 1050; // A little over the host's second.

/** Lets other tasks run. A hidden page gets no animation frames, and its timers are slowed. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}

/** @typedef {{hasShell: boolean, tell: (report: Report) => void, audio?: SharedAudio, save?: Uint8Array}} Options */
/** @typedef {{engine: import("./engine.js").Engine, game: number, host: number, page: number}} Running */

export class Game {
  #options;
  #canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
  #usualSize = { width: 1, height: 1 };
  /** Ends the downloads, the loop and every listener, after a fatal error or a dispose. */
  #life = new AbortController();
  /** @type {Running | undefined} */ #running;
  /** @type {Devices | undefined} */ #devices;
  /** @type {Sound | undefined} */ #sound;
  /** @type {PlayerFolder | undefined} */ #folder;
  /** @type {State | undefined} */ #state;
  /** @type {Command[]} */ #early = [];
  #firstError = "";
  #recording = "";
  #time = 0;
  #hasScore = false;
  #isBlurred = false;
  #isInView = true;
  #hasCrashed = false;
  #isDisposed = false;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    const { signal } = this.#life;
    addEventListener("blur", () => (this.#isBlurred = true), { signal });
    addEventListener("focus", () => (this.#isBlurred = false), { signal });
    const lookout = new IntersectionObserver(
      (changes) => (this.#isInView = changes[changes.length - 1].intersectionRatio > 0),
      { threshold: [0, 0.001] },
    );
    lookout.observe(this.#canvas);
    signal.addEventListener("abort", () => lookout.disconnect());
  }

  async load() {
    this.#enter("loading");
    try {
      await this.#open(await this.#download());
      while (this.#state === "loading") {
        await breathe();
        this.#life.signal.throwIfAborted();
        this.#guard((running) => this.#runFrame(running));
      }
      requestAnimationFrame(this.#onFrame);
    } catch (error) {
      this.fail(error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {Command} command */
  obey(command) {
    if (command?.type === "dispose") {
      this.#dispose();
    } else if (command?.type === "recording" || command?.type === "save") {
      this.#tell({ type: "file", id: command.id, bytes: this.#makeFile(command.type) });
    } else if (!this.#running) {
      this.#isBlurred &&= command?.type !== "start" && command?.type !== "restart";
      this.#early.push(command);
    } else {
      this.#guard((running) => this.#passOn(running, command));
    }
  }

  /** @param {string} message */
  fail(message) {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#sound?.close();
    const cause = this.#firstError && `\n${this.#firstError}`;
    this.#tell({ type: "error", message: message + cause, fatal: true });
  }

  async #download() {
    const { signal } = this.#life;
    const manifest = await downloadManifest(signal);
    const { title, instructions, width, height } = manifest;
    this.#usualSize = { width, height };
    this.#tell({ type: "about", title, instructions, width, height });
    return downloadFiles(manifest, signal, (fraction) => {
      if (signal.aborted) return;
      this.#tell({ type: "progress", progress: fraction * DOWNLOAD_SHARE, label: "download" });
    });
  }

  /** @param {Map<string, Uint8Array>} files */
  async #createEngine(files) {
    const engine = await createEngine({
      wasmBinary: files.get("engine.wasm") ?? new Uint8Array(),
      hear: (...event) => this.#hear(...event),
      noteFile: (path) => this.#noteFile(path),
      printErr: (line) => {
        console.error(line);
        this.#firstError ||= / error RP\d+/.test(line) ? line : "";
      },
    });
    files.delete("engine.wasm");
    if (this.#options.save) files.set("start.save", this.#options.save);
    engine.FS.mkdirTree("/recordings");
    for (const [path, bytes] of files) {
      engine.FS.mkdirTree(`/${path}`.replace(/\/[^/]*$/, ""));
      engine.FS.writeFile(`/${path}`, bytes, { canOwn: true });
    }
    return engine;
  }

  /** @param {Map<string, Uint8Array>} files */
  async #open(files) {
    const { hasShell, audio, save } = this.#options;
    const { signal } = this.#life;
    const engine = await this.#createEngine(files);
    const folder = new PlayerFolder(engine.FS);
    await folder.open();
    signal.throwIfAborted();
    this.#folder = folder;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const values = [hasShell, seed, folder.path, save ? "/start.save" : ""];
    const game = engine.ccall(
      "web_game_open",
      "number",
      ["boolean", "number", "string", "string"],
      values,
    );
    const host = game && engine._web_game_host(game);
    const page = host && engine._rp_page_open(host);
    if (!page) throw new Error("the game could not be loaded");
    const running = (this.#running = { engine, game, host, page });
    this.#sound = new Sound(audio, signal);
    this.#devices = new Devices(running, this.#canvas, !hasShell, signal);
    this.#time = performance.now();
    this.#send(running, "load");
    this.#followPage();
    for (const command of this.#early.splice(0)) this.obey(command);
    if (this.#isBlurred) engine._rp_frontend_focus(host, false);
  }

  #followPage() {
    /** @type {(target: EventTarget, type: string, act: (running: Running) => void) => void} */
    const on = (target, type, act) =>
      target.addEventListener(type, () => this.#guard(act), { signal: this.#life.signal });
    /** @param {Running} running */
    const followVisibility = (running) =>
      this.#send(running, document.hidden ? "pause" : "resume", REASONS.hidden);
    this.#guard(followVisibility);
    on(document, "visibilitychange", followVisibility);
    on(window, "pagehide", (running) => this.#send(running, "pause", REASONS.pageHidden));
    on(window, "pageshow", (running) => this.#send(running, "resume", REASONS.pageHidden));
    on(window, "blur", ({ engine, host }) => engine._rp_frontend_focus(host, false));
    on(window, "focus", ({ engine, host }) => engine._rp_frontend_focus(host, true));
    on(this.#canvas, "webglcontextrestored", ({ engine, page }) =>
      engine._rp_page_regain_graphics(page),
    );
    on(this.#canvas, "webglcontextlost", (running) => {
      this.#advance(running);
      running.engine._rp_page_lose_graphics(running.page);
      setTimeout(() => this.#guard((later) => this.#advance(later)), LONGEST_LOSS_OF_GRAPHICS);
    });
    // Otherwise the browser never gives it back.
    this.#canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), {
      signal: this.#life.signal,
    });
  }

  /**
   * Calls the engine, unless the game has stopped, and then plays what there is to hear.
   * @param {(running: Running) => void} act
   */
  #guard(act) {
    const running = this.#running;
    if (!running || this.#life.signal.aborted) return;
    try {
      act(running);
      if (this.#life.signal.aborted) return;
      this.#sound?.play(running.engine.HEAPU8, running.engine._rp_page_hear(running.page));
      if (!this.#options.hasShell)
        this.#enter(STATES[running.engine._rp_frontend_state(running.host)]);
    } catch (error) {
      this.#hasCrashed = true; // Its memory is in the middle of something.
      console.error(error);
      this.fail(`the game has crashed: ${Object(error).message ?? error}`);
    }
  }

  /**
   * @param {Running} running
   * @param {string} kind
   */
  #send({ engine, page }, kind, number = 0, seed = "") {
    const values = [page, COMMANDS.indexOf(kind), number, seed];
    engine.ccall("rp_page_send", null, ["number", "number", "number", "string"], values);
  }

  /**
   * @param {Running} running
   * @param {Command} command
   */
  #passOn(running, command) {
    if (command?.type === "start" || command?.type === "restart") {
      // A blur counts only during a run.
      const begins =
        command.type === "restart" || (this.#state !== "playing" && this.#state !== "paused");
      if (begins) running.engine._rp_frontend_focus(running.host, true);
      this.#send(running, command.type, 0, /^\d{1,20}$/.exec(`${command.seed}`)?.[0]);
    } else if (command?.type === "pause" || command?.type === "resume") {
      this.#send(running, command.type, REASONS.shell);
    } else if (command?.type === "mute") {
      this.#send(running, "mute", Number(Boolean(command.muted)));
    } else if (command?.type === "quality") {
      this.#send(running, "quality", QUALITIES.indexOf(command.quality));
    }
  }

  /**
   * Gives the seconds that have passed.
   * @param {Running} running
   */
  #advance({ engine, host }) {
    const now = performance.now();
    const seconds = (now - this.#time) / 1000;
    this.#time = now;
    if (!engine._rp_frontend_advance(host, seconds)) this.fail("the game cannot go on");
    return seconds;
  }

  /** @param {Running} running */
  #runFrame(running) {
    this.#devices?.settle();
    const seconds = this.#advance(running);
    if (this.#life.signal.aborted || (!this.#isInView && this.#state !== "loading")) return;
    const canvas = this.#canvas;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    // A frame that is not displayed has no size, and must still get ready.
    const width = Math.round(canvas.clientWidth * density) || this.#usualSize.width;
    const height = Math.round(canvas.clientHeight * density) || this.#usualSize.height;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    running.engine._rp_page_draw(running.page, width, height, seconds);
  }

  #onFrame = () => {
    if (this.#life.signal.aborted) return;
    requestAnimationFrame(this.#onFrame);
    this.#guard((running) => this.#runFrame(running));
  };

  /** @type {import("./engine.js").Options["hear"]} */
  #hear(kind, state, number, flag, text) {
    const type = EVENTS[kind];
    const score = flag ? number : null;
    if (this.#life.signal.aborted) return;
    if (type === "state") {
      if (STATES[state] === "armed" && this.#hasScore)
        this.#hear(EVENTS.indexOf("score"), state, 0, 0, "");
      this.#enter(STATES[state]);
    } else if (type === "progress") {
      const progress = Math.min(DOWNLOAD_SHARE + number * (1 - DOWNLOAD_SHARE), 1);
      this.#tell({ type, progress, label: text });
    } else if (type === "score") {
      this.#hasScore = score !== null;
      this.#tell({ type, score });
    } else if (type === "over") {
      this.#tell({ type, score, summary: text });
    } else if (type === "error" && flag) {
      this.fail(text);
    } else if (type === "error") {
      this.#tell({ type, message: text, fatal: false });
      this.#firstError = "";
    }
  }

  /** @param {string} path */
  #noteFile(path) {
    this.#folder?.store(path);
    if (/^\/recordings\/.*\.rec$/.test(path) && path !== this.#recording) {
      if (this.#recording) this.#running?.engine.FS.unlink(this.#recording);
      this.#recording = path;
    }
  }

  /** @param {"recording" | "save"} kind */
  #makeFile(kind) {
    if (!this.#running || this.#hasCrashed) return null;
    const { engine, game } = this.#running;
    if (!engine.ccall(`web_game_write_${kind}`, "boolean", ["number", "string"], [game, "/made"]))
      return null;
    const bytes = engine.FS.readFile("/made");
    engine.FS.unlink("/made");
    return bytes;
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#tell({ type: "state", state });
  }

  /** @param {Report} report */
  #tell(report) {
    if (!this.#isDisposed) this.#options.tell(report);
  }

  async #dispose() {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#life.abort();
    const running = this.#hasCrashed ? undefined : this.#running;
    try {
      running?.engine._rp_page_close(running.page);
      running?.engine._web_game_close(running.game);
    } catch (error) {
      console.error(error);
    }
    const closing = [this.#sound?.close(), this.#folder?.close()];
    this.#running = this.#devices = this.#sound = this.#folder = undefined;
    this.#canvas.width = this.#canvas.height = 1;
    await Promise.allSettled(closing);
    this.#options.tell({ type: "state", state: "disposed" });
    this.#options.tell({ type: "ack" });
  }
}
