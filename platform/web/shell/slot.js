// One place in the feed: a game, and its start card, pause card and result sheet.
import { EmbeddedGame } from "./embed.js";

/** @typedef {{heading: string, remark?: string, score?: string, go?: string}} Card */

export class Slot {
  /** @type {EmbeddedGame | undefined} */ game;
  element;
  #address;
  #onChange;
  #about = { title: "Loading", instructions: "" };
  /** @type {{score: number | null, summary: string}} */ #result = { score: null, summary: "" };
  #best = -Infinity;
  #failure = "";
  /** @type {import("./embed.js").Options} */ #options = {};

  /**
   * @param {HTMLElement} element
   * @param {string} address
   * @param {() => void} onChange
   */
  constructor(element, address, onChange) {
    this.element = element;
    this.#address = address;
    this.#onChange = onChange;
    this.#find(".go").onclick = () => this.#go();
    this.#find(".restart").onclick = () => this.game?.restart();
    this.#find(".recording").onclick = () => this.#download();
    this.#show();
  }

  /** @param {import("./embed.js").Options} options */
  load(options) {
    this.#options = options;
    if (this.game || this.#failure) return;
    try {
      this.#follow((this.game = new EmbeddedGame(this.#find(".stage"), this.#address, options)));
    } catch (error) {
      this.#failure = `${error}`;
    }
    this.#show();
  }

  unload() {
    this.game?.dispose();
    this.game = undefined;
    this.#show();
  }

  /** @param {EmbeddedGame} game */
  #follow(game) {
    const bar = /** @type {HTMLProgressElement} */ (this.#find("progress"));
    game.on("progress", ({ progress }) => (bar.value = progress));
    game.on("about", (about) => ((this.#about = about), this.#show()));
    game.on("state", () => (this.#show(), this.#onChange()));
    game.on("state", ({ state }) => state === "armed" && this.#showFault(""));
    game.on("over", (result) => {
      this.#result = result;
      this.#best = Math.max(this.#best, result.score ?? -Infinity);
    });
    game.on("error", ({ message, fatal }) => {
      if (game !== this.game) return;
      this.#showFault(fatal ? "" : message);
      if (!fatal) return;
      this.#failure = message || "It gave no reason.";
      this.unload();
    });
  }

  /** @param {string} message Of an error after which the game goes on. */
  #showFault(message) {
    Object.assign(this.#find(".fault"), { textContent: message, hidden: !message });
  }

  #go() {
    if (this.#failure) {
      this.#failure = "";
      this.load(this.#options);
    } else if (this.game?.state === "paused") {
      this.game.resume();
    } else {
      this.game?.start();
    }
  }

  async #download() {
    const bytes = await this.game?.recording();
    if (!bytes) return;
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: "run.rec" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * @param {string} state
   * @returns {Card}
   */
  #cardOf(state) {
    const { title, instructions } = this.#about;
    const { score, summary } = this.#result;
    const remark = score !== null && this.#best > score ? `Best: ${this.#best}` : "";
    /** @type {Record<string, Card>} */
    const cards = {
      armed: { heading: title, remark: instructions, go: "Play" },
      paused: { heading: "Paused", go: "Resume" },
      over: { heading: summary || "Game over", score: `${score ?? ""}`, remark, go: "Play again" },
      failed: { heading: "This game cannot run", remark: this.#failure, go: "Try again" },
    };
    return cards[state] ?? { heading: title };
  }

  // A game's words only ever become textContent.
  #show() {
    const state = this.#failure ? "failed" : (this.game?.state ?? "loading");
    const { heading, remark, score, go } = this.#cardOf(state);
    const texts = { h2: heading, ".remark": remark, ".score": score, ".go": go };
    for (const [selector, text] of Object.entries(texts)) {
      Object.assign(this.#find(selector), { textContent: text ?? "", hidden: !text });
    }
    this.element.dataset.state = state;
    this.#find(".card").hidden = state === "playing";
    this.#find("progress").hidden = state !== "loading";
    this.#find(".restart").hidden = state !== "paused";
    this.#find(".recording").hidden = state !== "paused" && state !== "over";
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.element.querySelector(selector));
  }
}
