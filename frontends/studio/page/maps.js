// Painting zones and rooms, joining them, and looking through a generator's seeds.

import { ask } from "./api.js";
import { Board, path, rectangle, region } from "./board.js";
import { idBox } from "./cells.js";
import { attempt, button, dialog, field, fill, h, icon, numberBox, oneAtATime, roving, searchBox, select, toast } from "./dom.js";

/** Each with its key, what it does, and whether it needs a drawing. @type {Record<string, [string, string, boolean]>} */
const TOOLS = {
  Brush: ["b", "Choose from the palette, and paint.", true],
  Rectangle: ["r", "Drag from one corner to the other.", true],
  Fill: ["f", "Paints all the like tiles that touch.", true],
  Eraser: ["e", "Takes a thing away, or else leaves the floor.", true],
  Pick: ["i", "Takes what is on a tile to paint with.", true],
  Start: ["s", "Sets where a new game starts.", true],
  Portal: ["p", "Choose where its first end stands.", false],
  "Play here": ["g", "Starts a game on a tile.", false],
};
const MOST_LISTED = 200;

export class Maps {
  at = { table: "zones", id: "", seed: 0 };
  tool = "Brush";
  paint = "";
  /** @type {Choice[]} */
  zones = [];
  /** @type {Choice[]} */
  paints = [];
  filters = { zones: "", paints: "" };
  /** Where the stroke under way began. @type {Tile | null} */
  anchor = null;
  /** The first end of a portal that lacks its second. @type {{ zone: string, tile: Tile | null } | null} */
  joining = null;
  stamp = "";
  /** Strokes are saved one after another, each on the last one's result. */
  saving = Promise.resolve();
  unsaved = 0;
  isSecondCorner = false;
  board = new Board({ down: (tile) => this.down(tile), moved: (from, to) => this.moved(from, to), up: (byKey) => this.up(byKey) });
  findZone = searchBox("Find a map", (zones) => this.filter({ zones }));
  top = h("span", "row wrap");
  tools = roving(h("div", { className: "bar tools", role: "toolbar", ariaLabel: "Tools" }));
  palette = roving(h("div", { className: "list palette", ariaLabel: "Palette" }));
  hint = h("span");
  under = h("code", { ariaLive: "polite" });
  element = h(
    "div",
    { className: "split", onkeydown: (event) => this.press(event) },
    h("div", "side", searchBox("Find a paint", (paints) => this.filter({ paints })), this.palette),
    h("div", "pane", h("div", "bar", this.findZone, this.top), this.tools, this.board.element, h("div", "detail row", this.hint, h("span", "gap"), this.under)),
  );

  /** @param {Links} links */
  constructor(links) {
    this.links = links;
  }

  /** @param {Partial<Maps["filters"]>} change */
  filter(change) {
    Object.assign(this.filters, change);
    return this.refresh();
  }

  refresh = oneAtATime(async () => {
    const listed = (/** @type {string[]} */ keys) => ask("ids", { keys, filter: this.filters.zones });
    const [zones, rooms, paints] = await Promise.all([listed(["player", "start"]), listed(["rooms", "", "one_of"]), ask("ids", { keys: [], filter: this.filters.paints, with_icons: true })]);
    Object.assign(this, { zones: [...zones, ...rooms], paints, paint: this.paint || (paints[0]?.id ?? "") });
    if (zones.length < MOST_LISTED && !this.zones.some((it) => it.table === this.at.table && it.id === this.at.id)) this.at = { ...this.at, table: "zones", id: zones[0]?.id ?? "" };
    if (!this.at.id && zones[0]) this.at = { ...this.at, id: zones[0].id };
    this.findZone.hidden = zones.length < MOST_LISTED && !this.filters.zones;
    const { at } = this;
    try {
      const map = await ask("map", at);
      if (this.unsaved > 0 || at !== this.at) return;
      this.stamp = map.stamp;
      if (!this.anchor) this.board.marked = [];
      await this.board.show(map);
    } finally {
      this.draw();
    }
  });

  /** @param {Partial<Maps["at"]>} change */
  async open(change) {
    await this.saving;
    Object.assign(this, { at: { ...this.at, ...change }, anchor: null });
    await this.refresh();
  }

  get isDrawn() {
    return this.board.map?.kind === "drawn";
  }

  draw() {
    const { at, board, isDrawn, joining } = this;
    const kind = board.map?.kind;
    const maps = select(this.zones.map(({ table, id, name }) => [`${table} ${id}`, `${table === "rooms" ? "Room: " : ""}${name ?? id}`]), { ariaLabel: "Map", value: `${at.table} ${at.id}` });
    maps.onchange = () => attempt(() => this.open({ table: maps.value.split(" ")[0], id: maps.value.split(" ")[1] }));
    const seed = Object.assign(numberBox(at.seed, 0, 1e15), { ariaLabel: "Seed" });
    seed.onchange = () => attempt(() => this.open({ seed: Math.max(0, Math.floor(seed.valueAsNumber) || 0) }));
    const flip = (/** @type {string} */ label, /** @type {number} */ by) => button(label, () => this.open({ seed: Math.max(0, this.at.seed + by) }), { ariaLabel: by > 0 ? "Next seed" : "Last seed" });
    const zoom = (/** @type {string} */ label, /** @type {number} */ by) => button(label, () => Object.assign(board, { zoom: Math.max(0.5, Math.min(16, board.zoom * by)) }).draw(), { ariaLabel: by > 1 ? "Zoom in" : "Zoom out" });
    fill(
      this.top,
      maps,
      button("New map…", () => this.add(), { className: "primary" }),
      isDrawn && button("Resize…", () => this.resize()),
      button("Its table", () => this.links.showRecord(at.table, at.id), { title: "Its floor, its size and what is scattered over it" }),
      ...(kind === "generated" ? ["Seed", flip("‹", -1), seed, flip("›", 1), button("Keep and paint…", () => this.keep(), { title: "Makes this seed's map a drawing, the same in every game" })] : []),
    );
    const isUsable = (/** @type {string} */ name) => (TOOLS[name][2] ? isDrawn : at.table === "zones");
    const active = isUsable(this.tool) ? this.tool : "";
    const tool = (/** @type {string} */ name) =>
      button(name, () => this.take(name), { ariaPressed: String(name === active), ariaDisabled: isUsable(name) ? null : "true", title: `${TOOLS[name][1]} (${TOOLS[name][0].toUpperCase()})` });
    fill(this.tools, ...Object.keys(TOOLS).map(tool), h("span", "gap"), zoom("−", 1 / 1.5), zoom("+", 1.5));
    const entry = (/** @type {Choice} */ { table, id, name, icon: src }, /** @type {number} */ nth) => [
      table !== this.paints[nth - 1]?.table && h("h3", {}, table),
      button(h("span", "row", icon(src), name && this.paints.every((it) => it.name !== name || it.id === id) ? name : id), () => this.take(["Rectangle", "Fill"].includes(this.tool) ? this.tool : "Brush", id), { name: id, title: id, ariaPressed: String(id === this.paint) }),
    ];
    fill(this.palette, ...this.paints.flatMap(entry));
    const ofPicture = kind === "tiled" ? "This map is edited in Tiled, and shows here as it is saved." : "This map is made anew for each game. Flip through its seeds, or keep one to paint on.";
    this.hint.textContent = joining ? `Now choose where the portal from ${joining.zone} comes out. Escape cancels.` : active ? TOOLS[active][1] : ofPicture;
  }

  /** @param {string} tool */
  take(tool, paint = this.paint) {
    Object.assign(this, { tool, paint, anchor: null, joining: null });
    this.mark([]);
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    const tool = event.key === "Escape" ? this.tool : Object.keys(TOOLS).find((it) => TOOLS[it][0] === event.key.toLowerCase());
    if (tool && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) this.take(tool);
  }

  /** @param {Tile[]} tiles */
  mark(tiles) {
    this.board.marked = tiles;
    this.board.drawMarks();
  }

  /** @param {Tile} tile @returns {Mark | undefined} */
  markAt([x, y]) {
    const { map, rows } = this.board;
    return map?.kind === "drawn" ? map.legend[rows[y]?.[x]] : undefined;
  }

  get floor() {
    return this.board.map?.kind === "drawn" ? this.board.map.floor : null;
  }

  /** @param {Tile} tile */
  down(tile) {
    const { tool, at } = this;
    this.isSecondCorner = this.anchor !== null;
    if (TOOLS[tool][2] ? !this.isDrawn : at.table !== "zones") return toast(this.hint.textContent ?? "");
    if (tool === "Portal") return void attempt(() => this.join(tile));
    if (tool === "Play here") return this.links.play({ zone: at.id, x: tile[0], y: tile[1], seed: at.seed });
    if (tool === "Pick") return this.take("Brush", this.markAt(tile)?.thing ?? this.markAt(tile)?.terrain ?? this.floor ?? this.paint);
    if (this.anchor) return;
    this.anchor = tile;
    const terrainAt = (/** @type {Tile} */ it) => this.markAt(it)?.terrain ?? "";
    const likes = () => (this.isFillingTerrain ? this.board.rows.map((row, y) => row.map((_, x) => terrainAt([x, y]))) : this.board.rows);
    this.mark(tool === "Fill" ? region(likes(), tile) : [tile]);
  }

  get isFillingTerrain() {
    return this.tool === "Fill" && this.paints.some((it) => it.id === this.paint && it.table === "terrain");
  }

  /** @param {Tile} from @param {Tile} to */
  moved(from, to) {
    const mark = this.markAt(to);
    this.under.textContent = [to.join(", "), mark?.thing, mark && (mark.terrain ?? this.floor)].filter(Boolean).join(" · ");
    if (this.anchor && this.tool === "Rectangle") this.mark(rectangle(this.anchor, to));
    else if (this.anchor && ["Brush", "Eraser"].includes(this.tool)) this.mark([...this.board.marked, ...path(from, to)]);
  }

  /** By key, a rectangle takes one press for each corner. @param {boolean} byKey */
  up(byKey) {
    if (!this.anchor || (byKey && this.tool === "Rectangle" && !this.isSecondCorner)) return;
    this.anchor = null;
    const paint = this.tool === "Eraser" ? "eraser" : this.tool === "Start" ? "start" : this.isFillingTerrain ? { under: this.paint } : { id: this.paint };
    void attempt(() => this.stroke({ paint: { tiles: this.board.marked, with: paint } }));
  }

  /** @param {object | string} stroke */
  async stroke(stroke) {
    const map = this.at;
    const saved = this.saving.then(async () => void (this.stamp = (await ask("draw", { map, stroke, stamp: this.stamp })).stamp));
    this.saving = saved.catch(() => {});
    this.unsaved++;
    await saved.finally(() => {
      this.unsaved--;
      return this.refresh();
    });
  }

  /** @param {Tile} tile */
  async join(tile) {
    const end = { zone: this.at.id, tile: this.isDrawn ? tile : null };
    let ends = this.joining && [this.joining, end];
    if (!ends) {
      const others = this.zones.filter((it) => it.table === "zones" && it.id !== end.zone);
      if (others.length === 0) throw new Error("A portal needs a second zone: make a new map first.");
      const to = select(others.map(({ id, name }) => [id, name ?? id]));
      const body = [field("It leads to", to), !this.isDrawn && h("p", "hint", "This map places its portals itself.")];
      if (!(await dialog(`A portal from ${end.zone}`, body, { ok: "Go on" }))) return;
      this.joining = end;
      await this.open({ id: to.value });
      if (this.isDrawn) return this.board.overlay.focus();
      ends = [end, { zone: to.value, tile: null }];
    }
    const { id } = await ask("join", { ends });
    this.take("Brush");
    toast(`The portal ${id} joins them. Its level and its key are in the table of portals.`);
  }

  async add() {
    const terrain = (await ask("ids", { keys: ["zones", "", "floor"] })).map(({ id, name }) => /** @type {[string, string]} */ ([id, name ?? id]));
    const { columns, rows } = await ask("sheet", { table: "zones" });
    const usual = (/** @type {string} */ key) => String(rows[0]?.cells[columns.findIndex((it) => it.keys[0] === key)]?.value ?? terrain[0]?.[0]);
    const [id, width, height] = [h("input", { required: true, placeholder: "cellar", autocomplete: "off" }), numberBox(15, 3, 1024), numberBox(9, 3, 1024)];
    const [floor, wall] = ["floor", "wall"].map((key) => select(terrain, { value: usual(key), required: true }));
    const generators = await ask("ids", { keys: ["zones", "", "generator"] });
    const way = select([["", "I will paint it"], ...generators.map(({ id }) => /** @type {[string, string]} */ ([id, `Anew for each game: ${id}`]))]);
    const like = idBox(["zones", "", "like"], String(rows.at(-1)?.cells[columns.findIndex((it) => it.keys[0] === "like")]?.value ?? ""));
    const wanted = () => id.value.trim().replace(/\s+/g, "-");
    const submit = () => ask("add-zone", { id: wanted(), size: [width.valueAsNumber, height.valueAsNumber], floor: floor.value, wall: wall.value, generator: way.value || null, like: like.input.value.trim() || null });
    const body = [field("Id", id), field("How it is made", way), h("div", "row", field("Width", width), field("Height", height)), h("div", "row", field("Floor", floor), field("Wall", wall)), field("Like, if it should inherit", like.element)];
    if (!(await dialog("New map", body, { ok: "Make it", submit }))) return;
    await this.open({ table: "zones", id: wanted() });
    toast("Use Portal to join it to another map.");
  }

  async keep() {
    const text = "This seed's map becomes a drawing, the same in every game. The zone's size, generator and list of what to place are taken out, with their comments. Undo brings them back.";
    await dialog(`Keep seed ${this.at.seed} of ${this.at.id}?`, [h("p", {}, text)], { ok: "Keep it", submit: () => this.stroke("keep") });
  }

  async resize() {
    const [width, height] = (this.board.map?.size ?? [3, 3]).map((it) => numberBox(it, 3, 1024));
    const loss = h("p", { className: "warn", role: "alert" });
    width.oninput = height.oninput = () => {
      const cut = this.board.rows.flatMap((row, y) => row.map((glyph, x) => (x >= width.valueAsNumber || y >= height.valueAsNumber) && (glyph === "@" ? "the start" : this.markAt([x, y])?.thing)));
      const lost = [...new Set(cut.filter(Boolean))];
      loss.textContent = lost.length > 0 ? `This cuts off: ${lost.join(", ")}.` : "";
    };
    const body = [h("div", "row", field("Width", width), field("Height", height)), h("p", "hint", "It is cut, or gets more wall, at the right and the bottom."), loss];
    await dialog(`Resize ${this.at.id}`, body, { ok: "Resize", submit: () => this.stroke({ resize: [width.valueAsNumber, height.valueAsNumber] }) });
  }
}
