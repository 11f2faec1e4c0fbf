/* exported listenToControllers */
// Controllers, which a browser only lets a page poll.

/** A stick presses past the first, and lets go only under the second, so that it does not chatter. */
const STICK_PRESSES = 0.55;
const STICK_RELEASES = 0.34;
/** The number of the pad's button that each tilt stands for, its axis, and its sign. */
const TILTS = [[12, 1, -1], [13, 1, 1], [14, 0, -1], [15, 0, 1]];
const POLL_MS = 8;
/** One that has been put down is looked at less often. */
const RESTING_POLL_MS = 80;
const CONTROLLER_RESTS_MS = 30_000;

/** @param {Play} play */
function listenToControllers(play) {
  /** @type {Set<number>} */
  let held = new Set();
  let timer = 0;
  let lastUsed = performance.now();

  function poll() {
    clearTimeout(timer);
    const pads = document.hidden ? [] : navigator.getGamepads().filter((pad) => pad !== null);
    /** @type {Set<number>} */
    const now = new Set();
    for (const pad of pads) {
      pad.buttons.forEach((button, number) => button.pressed && now.add(number));
      for (const [number, axis, sign] of TILTS) {
        if (pad.axes[axis] * sign > (held.has(number) ? STICK_RELEASES : STICK_PRESSES)) now.add(number);
      }
    }
    for (const number of new Set([...held, ...now])) {
      if (held.has(number) === now.has(number)) continue;
      lastUsed = performance.now();
      play((game) => game.button(number, now.has(number)));
    }
    held = now;
    if (pads.length > 0) {
      timer = setTimeout(poll, performance.now() - lastUsed < CONTROLLER_RESTS_MS ? POLL_MS : RESTING_POLL_MS);
    }
  }

  addEventListener("gamepadconnected", () => {
    poll();
    document.addEventListener("visibilitychange", poll);
  });
  addEventListener("gamepaddisconnected", () => play((game) => game.leave()));
}
