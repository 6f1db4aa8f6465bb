// Turns the page's input events into calls on the host's front end.
import { CONTROLS, listGamepads, MOST_GAMEPADS, readGamepad } from "./gamepads.js";
import { USAGES } from "./keys.js";
import { TouchGamepad } from "./touch.js";

const MOUSE_BUTTONS = 5; // The bits of PointerEvent.buttons are in the order of rp_mouse_button.
const UNITS_IN_A_NOTCH = [100, 3, 1]; // By WheelEvent.deltaMode.

export class Devices {
  #engine;
  #host;
  #canvas;
  #touch;
  #buttons = 0;
  #finger = -1;
  #place = { x: 0, y: 0 };
  /** What the host has: of all gamepads as one, and then of each. */
  #sent = Array.from({ length: 1 + MOST_GAMEPADS }, () => CONTROLS.map(() => 0));

  /**
   * @param {import("./game.js").Running} running
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} hasCards Start opens the pause card, so fingers need one.
   * @param {AbortSignal} signal
   */
  constructor({ engine, game, host }, canvas, hasCards, signal) {
    this.#engine = engine;
    this.#host = host;
    this.#canvas = canvas;
    this.#touch = new TouchGamepad(
      (control) =>
        (hasCards && CONTROLS[control] === "start") ||
        Boolean(engine._web_game_uses_gamepad(game, control)),
      () => this.#sendGamepads(), // At once, since a tap may be over by the next frame.
      signal,
    );
    const options = { signal, passive: false };
    addEventListener("keydown", (event) => this.#onKey(event, true), options);
    addEventListener("keyup", (event) => this.#onKey(event, false), options);
    for (const type of /** @type {const} */ ([
      "pointerdown",
      "pointermove",
      "pointerup",
      "pointercancel",
    ])) {
      canvas.addEventListener(type, (event) => this.#onPointer(event), options);
    }
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    signal.addEventListener("abort", () => document.exitPointerLock?.());
  }

  /** Call before each frame. */
  settle() {
    this.#sendGamepads();
    if (document.pointerLockElement && !this.#engine._rp_frontend_captures_mouse(this.#host)) {
      document.exitPointerLock();
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isDown
   */
  #onKey(event, isDown) {
    const usage = USAGES.get(event.code);
    if (!usage) return;
    // The browser keeps its shortcuts, and Shift+Tab leads out of the game.
    const leaves = event.code === "Tab" && event.shiftKey;
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.code);
    if (!leaves && !isBrowsers) event.preventDefault();
    if (!event.repeat) this.#engine._rp_frontend_key(this.#host, usage, isDown);
  }

  /**
   * The first finger on the picture is the mouse and its left button.
   * @param {PointerEvent} event
   */
  #onPointer(event) {
    const engine = this.#engine;
    const isTouch = event.pointerType === "touch";
    if (isTouch) this.#touch.show();
    if (event.type === "pointerdown") this.#take(event.pointerId, isTouch);
    if (isTouch && event.pointerId !== this.#finger) return;
    const density = this.#canvas.width / this.#canvas.clientWidth;
    if (event.type !== "pointercancel") {
      engine._rp_frontend_pointer(this.#host, event.clientX * density, event.clientY * density);
    }
    if (event.type === "pointermove") {
      const x = isTouch ? event.clientX - this.#place.x : event.movementX;
      const y = isTouch ? event.clientY - this.#place.y : event.movementY;
      engine._rp_frontend_mouse_move(this.#host, x, -y);
    }
    this.#place = { x: event.clientX, y: event.clientY };
    for (let button = 0; button < MOUSE_BUTTONS; button++) {
      if (((event.buttons ^ this.#buttons) >> button) & 1) {
        engine._rp_frontend_mouse_button(this.#host, button, (event.buttons >> button) & 1);
      }
    }
    this.#buttons = event.buttons;
  }

  /**
   * @param {number} pointer
   * @param {boolean} isTouch
   */
  #take(pointer, isTouch) {
    if (this.#buttons === 0) this.#finger = pointer;
    if (document.pointerLockElement) return;
    if (!isTouch && this.#engine._rp_frontend_captures_mouse(this.#host)) {
      this.#canvas.requestPointerLock()?.catch(() => {}); // The next click asks again.
    } else {
      this.#canvas.setPointerCapture(pointer);
    }
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    this.#engine._rp_frontend_mouse_wheel(
      this.#host,
      -event.deltaY / UNITS_IN_A_NOTCH[event.deltaMode],
    );
  }

  /** Of all as one, each control is as far as any of them, or a finger, has pushed it. */
  #sendGamepads() {
    // Otherwise every game of a feed would hear them.
    const gamepads = document.hasFocus() ? listGamepads() : [];
    const each = this.#sent.slice(1).map((_, index) => readGamepad(gamepads[index]));
    const all = this.#touch.values.map((touched, control) =>
      each.reduce(
        (most, own) => (Math.abs(own[control]) > Math.abs(most) ? own[control] : most),
        touched,
      ),
    );
    [all, ...each].forEach((values, gamepad) =>
      values.forEach((value, control) => {
        if (value === this.#sent[gamepad][control]) return;
        this.#sent[gamepad][control] = value;
        if (gamepad === 0) this.#engine._rp_frontend_gamepad(this.#host, control, value);
        else this.#engine._rp_frontend_own_gamepad(this.#host, gamepad, control, value);
      }),
    );
  }
}
