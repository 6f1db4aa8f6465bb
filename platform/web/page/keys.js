// The USB HID usage of each KeyboardEvent.code, which like it names a key's position.

/** Runs of codes, by the usage of the first. */
const RUNS = {
  4: [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`).join(" "),
  30: [..."1234567890"].map((digit) => `Digit${digit}`).join(" "),
  40: "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash",
  51: "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12",
  70: "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown",
  79: "ArrowRight ArrowLeft ArrowDown ArrowUp",
  83: "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter",
  89: [..."1234567890"].map((digit) => `Numpad${digit}`).join(" "),
  99: "NumpadDecimal IntlBackslash ContextMenu",
  224: "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
};

/** @type {Map<string, number>} */
export const USAGES = new Map(
  Object.entries(RUNS).flatMap(([first, codes]) =>
    codes.split(" ").map((code, index) => [code, Number(first) + index]),
  ),
);
