// One map on a canvas, with a cursor that the pointer and the keys both move.

import { ARROWS, h } from "./dom.js";

const LARGEST_CELL = 56;
const LARGEST_SIDE = 8192;

/** @type {Map<string, Promise<HTMLImageElement>>} */
const images = new Map();

/** @param {string} src */
function load(src) {
  const image = h("img", { src });
  const loading = images.get(src) ?? image.decode().then(() => image);
  if (src.length < 20_000) images.set(src, loading);
  return loading;
}

/** @param {Tile} from @param {Tile} to @returns {Tile[]} */
export function rectangle(from, to) {
  const [across, down] = [0, 1].map((axis) => Array.from({ length: Math.abs(to[axis] - from[axis]) + 1 }, (_, nth) => Math.min(from[axis], to[axis]) + nth));
  return down.flatMap((y) => across.map((x) => /** @type {Tile} */ ([x, y])));
}

/** With no diagonal step, so that a quick stroke leaves no gap. @param {Tile} from @param {Tile} to @returns {Tile[]} */
export function path([x, y], to) {
  const tiles = [];
  while (x !== to[0] || y !== to[1]) {
    if (Math.abs(to[0] - x) > Math.abs(to[1] - y)) x += Math.sign(to[0] - x);
    else y += Math.sign(to[1] - y);
    tiles.push(/** @type {Tile} */ ([x, y]));
  }
  return tiles;
}

/** The tiles like one that it touches, and that those do. @param {string[][]} rows @param {Tile} start */
export function region(rows, start) {
  const [glyph, seen, tiles] = [rows[start[1]]?.[start[0]], rows.map(() => new Set()), [start]];
  seen[start[1]].add(start[0]);
  for (const [x, y] of tiles) {
    for (const [across, down] of [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]) {
      if (glyph === undefined || rows[down]?.[across] !== glyph || seen[down].has(across)) continue;
      seen[down].add(across);
      tiles.push([across, down]);
    }
  }
  return tiles;
}

export class Board {
  canvas = h("canvas");
  overlay = h("canvas", { tabIndex: 0, role: "application", ariaLabel: "The map. The arrows move, and Space or Enter uses the tool." });
  element = h("div", "board", h("div", "layers", this.canvas, this.overlay));
  /** @type {Shown | undefined} */
  map;
  /** @type {string[][]} */
  rows = [];
  /** @type {Tile} */
  cursor = [0, 0];
  /** Those of a stroke that is under way, or not yet saved. @type {Tile[]} */
  marked = [];
  zoom = 1;
  cell = 16;

  /** @param {{ down(tile: Tile): void, moved(from: Tile, to: Tile): void, up(byKey: boolean): void }} hand */
  constructor(hand) {
    const { overlay } = this;
    /** @param {number} x @param {number} y */
    const moveTo = (x, y) => {
      const [from, [width, height]] = [this.cursor, this.map?.size ?? [1, 1]];
      this.cursor = [Math.max(0, Math.min(width - 1, Math.floor(x))), Math.max(0, Math.min(height - 1, Math.floor(y)))];
      if (String(from) !== String(this.cursor)) hand.moved(from, this.cursor);
      this.drawMarks();
    };
    overlay.onpointermove = (event) => moveTo(event.offsetX / this.cell, event.offsetY / this.cell);
    overlay.onpointerdown = (event) => {
      if (event.button !== 0) return;
      overlay.setPointerCapture(event.pointerId);
      moveTo(event.offsetX / this.cell, event.offsetY / this.cell);
      hand.down(this.cursor);
    };
    overlay.onpointerup = overlay.onpointercancel = () => hand.up(false);
    overlay.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (way) {
        moveTo(this.cursor[0] + way[0], this.cursor[1] + way[1]);
        const { clientWidth, clientHeight } = this.element;
        this.element.scrollTo(this.cursor[0] * this.cell - clientWidth / 2, this.cursor[1] * this.cell - clientHeight / 2);
      } else if (event.key === " " || event.key === "Enter") {
        hand.down(this.cursor);
        hand.up(true);
      } else return;
      event.preventDefault();
    };
    new ResizeObserver(() => void this.draw()).observe(this.element, { box: "border-box" });
  }

  /** @param {Shown} map */
  show(map) {
    this.map = map;
    this.rows = map.kind === "drawn" ? map.rows.map((it) => [...it]) : [];
    return this.draw();
  }

  async draw() {
    const { map, canvas, overlay, element, rows } = this;
    const sources = Object.entries(!map ? {} : map.kind === "drawn" ? map.icons : { "": map.picture });
    const pictures = new Map(await Promise.all(sources.map(async ([id, src]) => /** @type {const} */ ([id, src ? await load(src) : null]))));
    const pen = canvas.getContext("2d");
    if (!map || map !== this.map || !pen) return;
    const [width, height] = map.size;
    const fit = Math.min((element.offsetWidth - 34) / width, (element.offsetHeight - 34) / height, LARGEST_CELL);
    const cell = (this.cell = Math.floor(Math.max(2, Math.min(Math.max(fit, 6) * this.zoom, LARGEST_SIDE / Math.max(width, height)))));
    [canvas, overlay].forEach((it) => Object.assign(it, { width: width * cell, height: height * cell }));
    Object.assign(pen, { imageSmoothingEnabled: false, font: `bold ${cell * 0.7}px monospace`, textAlign: "center", textBaseline: "middle", fillStyle: "#ffd966" });
    const whole = pictures.get("");
    if (whole) pen.drawImage(whole, 0, 0, canvas.width, canvas.height);
    if (map.kind === "drawn") {
      rows.forEach((row, y) =>
        row.forEach((glyph, x) => {
          const mark = map.legend[glyph] ?? { thing: glyph };
          for (const id of [map.floor, mark.terrain, glyph === "@" ? glyph : mark.thing]) {
            const picture = id && pictures.get(id);
            if (picture) pen.drawImage(picture, x * cell, y * cell, cell, cell);
            else if (id) pen.fillText(glyph, (x + 0.5) * cell, (y + 0.5) * cell);
          }
        }),
      );
    }
    this.drawMarks();
  }

  drawMarks() {
    const [{ overlay, cell, cursor }, pen] = [this, this.overlay.getContext("2d")];
    if (!pen) return;
    pen.clearRect(0, 0, overlay.width, overlay.height);
    Object.assign(pen, { fillStyle: "#ffd96688", strokeStyle: "#fff", lineWidth: 2 });
    this.marked.forEach(([x, y]) => pen.fillRect(x * cell, y * cell, cell, cell));
    pen.strokeRect(cursor[0] * cell + 1, cursor[1] * cell + 1, cell - 2, cell - 2);
  }
}
