// Where a game's page begins: alone, or in the frame of a shell.
import { playAlone } from "./alone.js";
import { Game } from "./game.js";

/** @param {MessageEvent} event */
function answerShell({ source, data, ports: [port] }) {
  if (source !== parent || data?.type !== "init" || !port) return;
  removeEventListener("message", answerShell);
  const element =
    /** @type {{repriseAudio?: import("../shell/protocol.js").SharedAudio} | null} */ (
      frameElement
    );
  const game = new Game({
    hasShell: true,
    audio: element?.repriseAudio,
    save: data.save,
    tell(report) {
      port.postMessage(report);
      if (report.type === "ack") port.close();
    },
  });
  port.onmessage = (event) => game.obey(event.data);
  if (data.version === 1) game.load();
  else game.fail(`this game speaks version 1 of the protocol, and its shell ${data.version}`);
}

if (location.hash === "#shell" && parent !== window) addEventListener("message", answerShell);
else playAlone();
