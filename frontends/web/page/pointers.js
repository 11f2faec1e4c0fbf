/* exported listenToPointers */
// The mouse, and fingers.

const PIXELS_PER_NOTCH = 100;

/** @param {HTMLCanvasElement} canvas @param {Play} play */
function listenToPointers(canvas, play) {
  /** @param {PointerEvent} event */
  function pass(event) {
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) * canvas.width) / box.width);
    const y = Math.floor(((event.clientY - box.top) * canvas.height) / box.height);
    if (event.pointerType !== "mouse") {
      play((game) => game.finger(event.pointerId, event.type, x, y));
    } else if (event.type === "pointermove") {
      play((game) => game.point(x, y));
    } else if (event.type === "pointerdown" && event.button % 2 === 0) {
      play((game) => game.click(x, y, event.button === 0));
    }
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, pass);
  }
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") play((game) => game.point());
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Or the tap that opens the licences would go on to click in them.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  let turned = 0;
  /** @param {WheelEvent} event */
  function turn(event) {
    if (event.ctrlKey) return;
    event.preventDefault();
    turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / PIXELS_PER_NOTCH : Math.sign(event.deltaY);
    const notches = Math.trunc(turned);
    turned -= notches;
    if (notches !== 0) play((game) => game.wheel(notches));
  }
  canvas.addEventListener("wheel", turn, { passive: false });
}
