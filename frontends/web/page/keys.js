/* exported keyLabel, listenToKeys */
// The keyboard. A key is named for its place on a US keyboard, as the window names it.

/** @type {Record<string, string>} */
const PLACES = {
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right",
  Enter: "Return", NumpadEnter: "Keypad Enter", NumpadAdd: "Keypad +", NumpadSubtract: "Keypad -",
  NumpadMultiply: "Keypad *", NumpadDivide: "Keypad /", NumpadDecimal: "Keypad .",
  Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";",
  Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/",
  IntlBackslash: "ISO", IntlRo: "Ro", IntlYen: "Yen",
};

/** The character of the key at each place, as far as it is known. @type {Map<string, string>} */
const keyLabels = new Map();

/** @param {string} code */
function placeOf(code) {
  return PLACES[code] ?? code.replace(/^(Key|Digit)/, "").replace("Numpad", "Keypad ");
}

/** @param {string} code @param {string} character */
function learnKey(code, character) {
  if (/^\S$/u.test(character) && !/^(Digit|Numpad)/.test(code)) {
    keyLabels.set(placeOf(code), character.toUpperCase());
  }
}

/** The game calls this. @param {string} place */
function keyLabel(place) {
  return keyLabels.get(place) ?? place;
}

/** Shortcuts, function keys and Shift+Tab stay the browser's. @param {KeyboardEvent} event */
function isTheBrowsers(event) {
  const isElsewhere = event.target instanceof Element && event.target.closest("button, dialog") !== null;
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.code === "Tab");
  return isElsewhere || isShortcut || /^(F\d|Shift|Audio|Media|Browser|$)/.test(event.code);
}

/** @param {Play} play */
function listenToKeys(play) {
  // With NumLock off, the keypad has the arrows that are printed on it.
  const place = (/** @type {KeyboardEvent} */ event) => placeOf(event.key.startsWith("Arrow") ? event.key : event.code);
  navigator.keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((character, code) => learnKey(code, character)),
    () => {},
  );
  addEventListener("keydown", (event) => {
    if (event.altKey && event.key === "Enter" && !event.repeat) {
      play((game) => game.switch_full_screen());
    } else if (!isTheBrowsers(event)) {
      event.preventDefault();
      if (!event.shiftKey) learnKey(event.code, event.key);
      if (!event.repeat) play((game) => game.key(place(event), true));
    }
  });
  addEventListener("keyup", (event) => play((game) => game.key(place(event), false)));
}
