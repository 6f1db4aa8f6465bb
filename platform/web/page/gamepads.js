// Gamepads with the browser's standard layout, as the engine's controls.

/** In the order of rp_gamepad_control. */
export const CONTROLS =
  `south east west north back start left_stick right_stick left_shoulder right_shoulder
   up down left right left_x left_y right_x right_y left_trigger right_trigger`.split(/\s+/);

export const MOST_GAMEPADS = 8;

const BUTTONS = [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const TRIGGERS = [6, 7];

/**
 * A number for each control. All are 0 for a gamepad that is not there.
 * @param {Gamepad | null | undefined} gamepad
 */
export function readGamepad(gamepad) {
  return [
    ...BUTTONS.map((index) => Number(gamepad?.buttons[index]?.pressed ?? 0)),
    ...[1, -1, 1, -1].map((sign, index) => sign * (gamepad?.axes[index] ?? 0)),
    ...TRIGGERS.map((index) => gamepad?.buttons[index]?.value ?? 0),
  ];
}

/** A page may be refused them, or have none without HTTPS. */
export function listGamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
