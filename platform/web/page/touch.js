// A gamepad on the screen, with the controls that the game uses. It appears at the first touch.
import { CONTROLS } from "./gamepads.js";

/** A name, its label, and where it is in pixels. */
const BUTTONS = /** @type {const} */ ([
  ["south", "A", { right: 76, bottom: 16 }],
  ["east", "B", { right: 20, bottom: 68 }],
  ["west", "X", { right: 132, bottom: 68 }],
  ["north", "Y", { right: 76, bottom: 120 }],
  ["right_trigger", "RT", { right: 20, bottom: 184 }],
  ["right_shoulder", "RB", { right: 132, bottom: 184 }],
  ["left_trigger", "LT", { left: 20, bottom: 184 }],
  ["left_shoulder", "LB", { left: 92, bottom: 184 }],
  ["start", "≡", { right: 20, top: 48 }],
]);
const PUSHED = 0.5; // The stick is the directional pad too, from here on.

export class TouchGamepad {
  values = CONTROLS.map(() => 0);
  #layer = /** @type {HTMLElement} */ (document.getElementById("touch"));
  #onChange;
  #signal;

  /**
   * @param {(control: number) => boolean} isUsed
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(isUsed, onChange, signal) {
    this.#onChange = onChange;
    this.#signal = signal;
    /** @param {string[]} names */
    const uses = (...names) => names.some((name) => isUsed(CONTROLS.indexOf(name)));
    if (uses("left_x", "left_y")) this.#addStick("left", { left: 20, bottom: 28 }, false);
    else if (uses("up", "down", "left", "right"))
      this.#addStick("left", { left: 20, bottom: 28 }, true);
    if (uses("right_x", "right_y")) this.#addStick("right", { right: 200, bottom: 28 }, false);
    for (const [name, label, place] of BUTTONS) {
      if (!uses(name)) continue;
      this.#add(place, (x, y, isHeld) => this.#set(name, Number(isHeld))).textContent = label;
    }
    signal.addEventListener("abort", () => this.#layer.replaceChildren());
  }

  show() {
    this.#layer.hidden = false;
  }

  /**
   * @param {string} name
   * @param {number} value
   */
  #set(name, value) {
    this.values[CONTROLS.indexOf(name)] = value;
  }

  /**
   * @param {string} side
   * @param {Record<string, number>} place
   * @param {boolean} isPad
   */
  #addStick(side, place, isPad) {
    const stick = this.#add(place, (x, y) => {
      stick.style.setProperty("--x", `${x}`);
      stick.style.setProperty("--y", `${y}`);
      const pad = { right: x > PUSHED, left: x < -PUSHED, up: y > PUSHED, down: y < -PUSHED };
      const values = isPad ? pad : { [`${side}_x`]: x, [`${side}_y`]: y };
      for (const [name, value] of Object.entries(values)) this.#set(name, Number(value));
    });
    stick.className = "stick";
  }

  /**
   * @param {Record<string, number>} place
   * @param {(x: number, y: number, isHeld: boolean) => void} follow Within the unit circle, +Y up.
   */
  #add(place, follow) {
    const element = this.#layer.appendChild(document.createElement("div"));
    for (const [side, pixels] of Object.entries(place))
      element.style.setProperty(side, `${pixels}px`);
    /** @param {PointerEvent} event */
    const listener = (event) => {
      if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
      const isHeld =
        event.type !== "lostpointercapture" && element.hasPointerCapture(event.pointerId);
      const box = element.getBoundingClientRect();
      const x = ((event.clientX - box.left) / box.width) * 2 - 1;
      const y = 1 - ((event.clientY - box.top) / box.height) * 2;
      const scale = isHeld ? 1 / Math.max(Math.hypot(x, y), 1) : 0;
      element.classList.toggle("held", isHeld);
      follow(x * scale, y * scale, isHeld);
      this.#onChange();
    };
    for (const type of /** @type {const} */ ([
      "pointerdown",
      "pointermove",
      "lostpointercapture",
    ])) {
      element.addEventListener(type, listener, { signal: this.#signal });
    }
    return element;
  }
}
