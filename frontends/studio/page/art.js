// Choosing a sprite, a sound or a tune, from the stock or from a file.

import { ask, send } from "./api.js";
import { attempt, button, dialog, field, fill, h, icon, numberBox, oneAtATime, roving, searchBox, toast } from "./dom.js";

/** As the server mixes it. */
const RATE = 44_100;
/** Each with its label, and the files that it takes. @type {Record<string, [string, string]>} */
const MEDIA = { sprites: ["Sprites", ".png,.jpg,.jpeg,.gif,.bmp"], sounds: ["Sounds", ".wav,.ogg,.mp3,.flac"], music: ["Music", ".wav,.ogg,.mp3,.flac"] };
const MOST_MIB = 64;

/** @type {AudioContext | undefined} */
let speakers;
/** @type {AudioBufferSourceNode | undefined} */
let playing;

/** @param {string} medium @param {string} id */
async function hear(medium, id) {
  speakers ??= new AudioContext();
  const samples = new Float32Array(await (await send("sound", JSON.stringify({ medium, id }))).arrayBuffer());
  const buffer = speakers.createBuffer(2, Math.max(1, samples.length / 2), RATE);
  [0, 1].forEach((side) => buffer.copyToChannel(samples.filter((_, nth) => nth % 2 === side), side));
  playing?.stop();
  playing = new AudioBufferSourceNode(speakers, { buffer });
  playing.connect(speakers.destination);
  playing.start();
}

/** Asks which part of a picture is meant, and gives that to `submit`. @param {File} file @param {(cell: Tile[]) => Promise<unknown>} submit */
async function askForCell(file, submit) {
  const image = h("img", { src: URL.createObjectURL(file), alt: "" });
  await image.decode().catch(() => Promise.reject(new Error(`${file.name} is no picture that can be read.`)));
  const whole = [image.naturalWidth, image.naturalHeight];
  const [width, height] = whole.map((it) => numberBox(Math.max(...whole) <= 128 ? it : Math.min(it, 16), 1, it));
  const [column, row] = whole.map((it) => numberBox(0, 0, it));
  const [frame, boxes] = [h("i"), [width, height, column, row]];
  const cell = () => /** @type {Tile[]} */ ([boxes.slice(0, 2), boxes.slice(2)].map((pair) => pair.map((it) => it.valueAsNumber)));
  const outline = () => {
    const [size, place] = cell();
    const [across, down] = size.map((it, axis) => (100 * it) / whole[axis]);
    Object.assign(frame.style, { width: `${across}%`, height: `${down}%`, left: `${place[0] * across}%`, top: `${place[1] * down}%` });
  };
  boxes.forEach((it) => (it.oninput = outline));
  image.style.width = `${whole[0] * Math.max(1, Math.floor(256 / Math.max(...whole)))}px`;
  image.onclick = ({ offsetX, offsetY }) => {
    column.valueAsNumber = Math.floor(((offsetX / image.clientWidth) * whole[0]) / width.valueAsNumber);
    row.valueAsNumber = Math.floor(((offsetY / image.clientHeight) * whole[1]) / height.valueAsNumber);
    outline();
  };
  outline();
  const sizes = h("div", "row", field("Cell width", width), field("Cell height", height), field("Column", column), field("Row", row));
  await dialog(file.name, [h("div", "cropping", h("div", {}, image, frame)), sizes, h("p", "hint", "For a sheet of many sprites, give the size of one, and point at it.")], { ok: "Use it", submit: () => submit(cell()) });
  URL.revokeObjectURL(image.src);
}

export class Art {
  medium = "sprites";
  at = { table: "", id: "" };
  /** @type {Use[]} */
  uses = [];
  /** @type {Record<string, Choice[]>} */
  stocks = {};
  media = h("span", "row tools");
  findUse = searchBox("Find a record", () => this.refresh());
  findStock = searchBox("Find in the stock", () => this.drawStock());
  list = roving(h("div", { className: "list", ariaLabel: "What has it" }));
  current = h("div", "current");
  shelf = roving(h("div", { className: "shelf", ariaLabel: "The stock" }));
  picker = h("input", { type: "file", hidden: true, onchange: () => attempt(() => this.upload()) });
  element = h("div", "split", h("div", "side", this.findUse, this.list), h("div", "pane", h("div", "bar", this.media, h("span", "gap"), this.findStock), this.current, this.shelf, this.picker));

  constructor() {
    this.shelf.append(h("p", "hint", "Fetching the stock…"));
  }

  get use() {
    return this.uses.find((it) => it.table === this.at.table && it.id === this.at.id) ?? this.uses.at(0);
  }

  /** @param {string} table @param {string} id */
  async select(table, id) {
    Object.assign(this, { medium: "sprites", at: { table, id } });
    this.findUse.value = "";
    await this.refresh();
    this.findUse.value = this.use?.id === id ? "" : id;
    await this.refresh();
    this.list.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
    this.findStock.focus();
  }

  refresh = oneAtATime(async () => {
    const { medium } = this;
    const [{ uses }, stock] = await Promise.all([ask("art", { medium, filter: this.findUse.value }), this.stocks[medium] ?? ask("stock", { medium })]);
    this.stocks[medium] = stock;
    this.uses = uses;
    if (medium === this.medium) this.draw();
  });

  draw() {
    const { medium, use } = this;
    const turnTo = (/** @type {string} */ medium) => {
      playing?.stop();
      this.findUse.value = this.findStock.value = "";
      return Object.assign(this, { medium }).refresh();
    };
    fill(this.media, ...Object.entries(MEDIA).map(([it, [label]]) => button(label, () => turnTo(it), { ariaPressed: String(it === medium) })));
    const entry = (/** @type {Use} */ it, /** @type {number} */ nth) => [
      medium === "sprites" && it.table !== this.uses[nth - 1]?.table && h("h3", {}, it.table),
      button(h("span", "row", icon(it.icon), it.name ?? it.id), () => Object.assign(this, { at: it }).draw(), { name: `${it.table}.${it.id}`, ariaPressed: String(it === use) }),
    ];
    fill(this.list, ...this.uses.flatMap(entry));
    const isHeard = medium !== "sprites";
    const about = use?.source ? `It has ${use.source}.` : isHeard ? "It is silent." : "This is how it looks now.";
    this.picker.accept = MEDIA[medium][1];
    fill(
      this.current,
      icon(use?.icon),
      use && h("div", {}, h("h2", {}, use.name ?? use.id), h("p", "hint", `${about} Choose another below.`)),
      h("span", "gap"),
      isHeard && use?.source && button("▶ Hear it", () => hear(medium, use.id)),
      isHeard && button("■ Stop", () => playing?.stop()),
      use && button("From a file…", () => this.picker.click()),
    );
    this.drawStock();
  }

  drawStock() {
    const { medium, use } = this;
    const found = (this.stocks[medium] ?? []).filter((it) => it.id.includes(this.findStock.value.trim().toLowerCase()));
    const each = (/** @type {Choice} */ { id, icon: src }, /** @type {number} */ nth) => {
      const [shelf, own] = id.split("/");
      const choose = () => ask("choose", { for: this.use, name: id }).then(() => this.refresh());
      const more = { title: id, ariaLabel: id, ariaPressed: String(id === use?.source) };
      const heard = () => h("span", "tune", button(`▶ ${own}`, () => hear(medium, id), { ariaLabel: `Hear ${id}` }), button("Use", choose, more));
      return [!found[nth - 1]?.id.startsWith(`${shelf}/`) && h("h3", {}, shelf), medium === "sprites" ? button(h("span", {}, icon(src), own), choose, more) : heard()];
    };
    fill(this.shelf, ...found.flatMap(each), found.length === 0 && h("p", "hint", "The stock has nothing with that in its name."));
  }

  async upload() {
    const [file, { use }] = [this.picker.files?.[0], this];
    this.picker.value = "";
    if (!file || !use) return;
    if (file.size > MOST_MIB << 20) throw new Error(`${file.name} is larger than the studio's limit of ${MOST_MIB} MiB.`);
    const user = { table: use.table, id: use.id, was: use.was };
    const submit = async (/** @type {Tile[] | undefined} */ cell) => {
      await send(`upload?${encodeURIComponent(JSON.stringify({ for: user, name: file.name, cell }))}`, file);
      toast(`${file.name} is copied into the pack.`);
    };
    await (this.medium === "sprites" ? askForCell(file, submit) : submit(undefined));
  }
}
