/* exported Display */
// The canvas, with a pixel for each of the screen's, painted only when the game has something new.

/** In CSS pixels, the smallest type for a screen in the hand, and for one on a desk. */
const HANDHELD_TYPE = 15;
const DESKTOP_TYPE = 13;
const LONGEST_SIDE = 8192;
/** Anything that is due sooner waits for the screen's next refresh. */
const FRAME_MS = 17;

class Display {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Game} game
   * @param {WebAssembly.Memory} memory
   * @param {() => void} afterFrame
   */
  constructor(canvas, game, memory, afterFrame) {
    this.canvas = canvas;
    this.game = game;
    this.memory = memory;
    this.afterFrame = afterFrame;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.timer = 0;
    this.request = 0;
    this.isHandheld = matchMedia("(pointer: coarse)").matches;
    if (this.isHandheld) game.expect_touch();

    const observer = new ResizeObserver(([entry]) => this.fit(entry));
    // Safari has no such box, and there the pixel ratio is a whole number.
    const hasExactBox = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(canvas, { box: hasExactBox ? "device-pixel-content-box" : "content-box" });
    canvas.addEventListener("contextrestored", () => this.paint());
  }

  /** @param {ResizeObserverEntry} entry */
  fit({ contentRect, devicePixelContentBoxSize }) {
    /** @type {(length: number, exact: number | undefined) => number} */
    const side = (length, exact) => {
      const near = Math.round(length * devicePixelRatio);
      // A browser that imitates another screen gives its own screen's exact size.
      return Math.min(LONGEST_SIDE, Math.max(1, exact !== undefined && Math.abs(exact - near) <= 1 ? exact : near));
    };
    const exact = devicePixelContentBoxSize?.[0];
    this.canvas.width = side(contentRect.width, exact?.inlineSize);
    this.canvas.height = side(contentRect.height, exact?.blockSize);
    const type = (this.isHandheld ? HANDHELD_TYPE : DESKTOP_TYPE) * devicePixelRatio;
    this.game.resize(this.canvas.width, this.canvas.height, Math.round(type));
    this.paint();
  }

  paint() {
    const { width, height } = this.canvas;
    const address = this.game.frame();
    const pixels = new Uint8ClampedArray(this.memory.buffer, address, 4 * width * height);
    this.context.putImageData(new ImageData(pixels, width, height), 0, 0);
    this.afterFrame();
    this.schedule();
  }

  stop() {
    clearTimeout(this.timer);
    cancelAnimationFrame(this.request);
  }

  schedule() {
    this.stop();
    const wait = document.hidden ? undefined : this.game.wait();
    if (wait === undefined) return;
    if (wait < FRAME_MS) {
      this.request = requestAnimationFrame(() => this.paint());
    } else {
      this.timer = setTimeout(() => this.schedule(), wait - FRAME_MS + 1);
    }
  }
}
