// A game with no shell: it draws its own cards, as on the desktop, and the page shows its loading.
import { Game } from "./game.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Uint8Array<ArrayBuffer>} bytes */
function download(bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = "run.rec";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {import("../shell/protocol.js").Report} report */
function show(report) {
  const bar = /** @type {HTMLProgressElement} */ (find("#notice progress"));
  if (report.type === "about") {
    document.title = find("#notice p").textContent = report.title;
  } else if (report.type === "progress") {
    bar.value = report.progress;
  } else if (report.type === "state") {
    document.body.dataset.state = report.state;
    find("#notice").hidden = report.state !== "loading";
    find("#tools").hidden = report.state === "loading";
  } else if (report.type === "error" && report.fatal) {
    find("#notice p").textContent = `The game has stopped.\n${report.message}`;
    find("#notice").hidden = false;
    bar.hidden = true;
  } else if (report.type === "file" && report.bytes) {
    download(report.bytes);
  }
}

export function playAlone() {
  const game = new Game({ hasShell: false, tell: show });
  // A button that kept the focus would be pressed by the game's own keys.
  find("#tools").onmousedown = (event) => event.preventDefault();
  find("#recording").onclick = () => game.obey({ type: "recording", id: 0 });
  find("#fullscreen").hidden = !document.fullscreenEnabled;
  find("#fullscreen").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
  game.load();
}
