// A feed of the games that games.json lists. The one in view and its two neighbours are loaded.
import { Slot } from "./slot.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLButtonElement} */ (document.querySelector(selector));

/** @type {import("./embed.js").Options} */
const options = { audio: new AudioContext() };
/** @type {Slot[]} */
const slots = [];
let present = 0;

function showControls() {
  find("#pause").disabled = slots[present]?.game?.state !== "playing";
  find("#previous").disabled = present === 0;
  find("#next").disabled = present >= slots.length - 1;
}

function followScroll() {
  present = Math.round(find("main").scrollTop / (find("main").clientHeight || 1));
  slots.forEach((slot, index) => {
    if (Math.abs(index - present) > 1) slot.unload();
    else slot.load(options);
    if (index !== present) slot.game?.pause();
    slot.element.inert = index !== present;
  });
  showControls();
}

function wireControls() {
  // These leave the focus with the game, which would otherwise pause.
  find("#mute").onmousedown = find("#pause").onmousedown = (event) => event.preventDefault();
  find("#pause").onclick = () => slots[present].game?.pause();
  find("#mute").onclick = () => {
    const muted = (options.muted = !options.muted);
    find("#mute").ariaPressed = `${muted}`;
    for (const slot of slots) slot.game?.mute(muted);
  };
  find("#quality").onchange = () => {
    const quality = /** @type {import("./protocol.js").Quality} */ (find("#quality").value);
    options.quality = quality;
    for (const slot of slots) slot.game?.setQuality(quality);
  };
  find("#previous").onclick = () => slots[present - 1].element.scrollIntoView();
  find("#next").onclick = () => slots[present + 1].element.scrollIntoView();
  find("main").onscroll = followScroll;
}

try {
  const addresses = await (await fetch("games.json", { cache: "no-cache" })).json();
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("template"));
  for (const address of addresses) {
    const element = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    slots.push(new Slot(find("main").appendChild(element), address, showControls));
  }
  wireControls();
  followScroll();
} catch (error) {
  find("main").textContent = `games.json must be a list of addresses. ${error}`;
}
