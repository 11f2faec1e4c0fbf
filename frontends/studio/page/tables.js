// Any table of the pack as a sheet.

import { ask, setValue } from "./api.js";
import { idBox, largeEditor, shown, tomlOf, typedOf } from "./cells.js";
import { ARROWS, attempt, button, causeOf, counted, dialog, field, fill, h, icon, oneAtATime, roving, searchBox, toast, worded } from "./dom.js";
import { askToSweep, askToTune } from "./lab.js";

const PAGE = 100;
const MOST_USES = 12;
const TYPED_IN_PLACE = ["amount", "text", "choice"];
const FIRST = ["monsters", "items", "recipes", "levels", "player", "zones"];

/** @param {Column} column */
const labelOf = ({ keys }) => keys.join(" ").replaceAll("_percent", " %").replaceAll("_", " ") || "value";

export class Tables {
  table = "monsters";
  /** @type {{ filter?: string, sort?: string[], is_descending?: boolean, offset?: number, show?: string }} */
  window = {};
  /** @type {Sheet} */
  sheet = { tables: [], columns: [], rows: [], total: 0, offset: 0 };
  /** The row's id and the column's dotted key, which is none for the id's own. @type {{ id?: string, key?: string }} */
  at = {};
  /** Columns that no record uses yet, as `table.key`. @type {Set<string>} */
  added = new Set();
  isEditing = false;
  /** Values are saved one after another, while the author types on. */
  saving = Promise.resolve();
  /** What was typed and is not in the files, by its dotted key, with the `cause` if it was refused. @type {Map<string, { typed: string, cause?: string }>} */
  unsaved = new Map();
  edits = 0;
  /** The first error at or under each dotted key. @type {Map<string, Fault>} */
  faults = new Map();
  showsAll = false;
  list = roving(h("nav", { className: "list", ariaLabel: "Tables" }));
  find = searchBox("Find a record", (filter) => this.view({ filter, offset: 0 }));
  tools = h("span", "row");
  pager = h("span", "row");
  grid = h("table", { role: "grid", onkeydown: (event) => this.press(event) });
  detail = h("div", "detail");
  element = h("div", "split", this.list, h("div", "pane", h("div", "bar", this.find, this.tools, h("span", "gap"), this.pager), h("div", "sheet", this.grid), this.detail));

  /** @param {Links} links */
  constructor(links) {
    this.links = links;
    document.addEventListener("copy", (event) => this.useClipboard(event));
    document.addEventListener("paste", (event) => this.useClipboard(event));
  }

  refresh = oneAtATime(async () => {
    await this.saving;
    const { table, window, edits } = this;
    const sheet = await ask("sheet", { table, ...window });
    const isOvertaken = edits !== this.edits || [...this.unsaved.values()].some((it) => !it.cause);
    if (this.isEditing || isOvertaken || table !== this.table || window !== this.window) return;
    this.sheet = sheet;
    this.window = { ...window, offset: sheet.offset, show: undefined };
    this.draw();
  });

  /** @param {Tables["window"]} change */
  view(change) {
    this.window = { ...this.window, ...change };
    return this.refresh();
  }

  /** @param {string} table @param {string} [id] */
  async select(table, id) {
    Object.assign(this, { table, at: { id }, window: { show: id }, isEditing: false });
    this.find.value = "";
    await this.refresh();
    if (id !== undefined) this.move({ id });
  }

  /** @param {Faults} found */
  setFaults({ faults }) {
    this.faults.clear();
    for (const fault of faults.filter((it) => it.is_error).reverse()) {
      const keys = /^`([^`]+)`/.exec(fault.message)?.[1].split(/[.[]/) ?? [];
      keys.forEach((_, last) => this.faults.set(keys.slice(0, last + 1).join("."), fault));
    }
    this.grid.querySelectorAll("td").forEach((it) => this.mark(it));
    this.describe();
  }

  /** Shows whether a cell is at fault, or is not saved yet. @param {HTMLElement} element */
  mark(element) {
    const [unsaved, fault] = [this.unsaved.get(element.dataset.path ?? ""), this.faults.get(element.dataset.path ?? "")];
    if (unsaved && !element.firstElementChild) element.textContent = unsaved.typed;
    element.classList.toggle("saving", unsaved !== undefined && !unsaved.cause);
    element.title = unsaved?.cause ?? fault?.message ?? "";
    element.ariaInvalid = element.title ? "true" : null;
  }

  /** @param {Row | undefined} row @param {Column | undefined} column */
  keysOf(row, column) {
    return [this.table, ...(this.isSingle || !row ? [] : [row.id]), ...(column?.keys ?? [])];
  }

  get isSingle() {
    return this.sheet.tables.some((it) => it.name === this.table && it.is_single);
  }

  get columns() {
    return this.sheet.columns.filter((it) => it.is_used || this.isSingle || it.keys[0] === "name" || this.added.has([this.table, ...it.keys].join(".")));
  }

  /** All about the cell that has the focus. */
  get selected() {
    const row = this.sheet.rows.find((it) => it.id === this.at.id);
    const column = this.columns.find((it) => it.keys.join(".") === this.at.key);
    return { row, column, keys: this.keysOf(row, column), cell: (column && row?.cells[this.sheet.columns.indexOf(column)]) ?? null };
  }

  draw() {
    const { tables, rows, total, offset } = this.sheet;
    const rank = (/** @type {Table} */ it) => (FIRST.includes(it.name) ? FIRST.indexOf(it.name) : FIRST.length);
    const listed = tables.filter((it) => this.showsAll || it.count > 0 || FIRST.includes(it.name) || it.name === this.table).sort((one, other) => rank(one) - rank(other));
    const entry = (/** @type {Table} */ { name, about, count, is_single }) =>
      button(h("span", "row", name, h("span", "gap"), !is_single && h("small", {}, String(count))), () => this.select(name), { name, title: about, ariaPressed: String(name === this.table) });
    fill(this.list, ...listed.map(entry), button(this.showsAll ? "Fewer tables" : "More tables…", () => Object.assign(this, { showsAll: !this.showsAll }).draw(), { name: "more", className: "faint" }));
    const page = (/** @type {string} */ label, /** @type {number} */ to) => button(label, () => this.view({ offset: to }), { disabled: to < 0 || to >= total });
    fill(this.pager, ...(total > PAGE ? [page("‹", offset - PAGE), `${offset + 1}–${offset + rows.length} of ${total.toLocaleString("en")}`, page("›", offset + PAGE)] : []));
    this.find.hidden = this.isSingle;

    const hadFocus = this.grid.contains(document.activeElement);
    this.grid.ariaLabel = this.table;
    this.grid.className = this.isSingle ? "single" : "";
    this.at = { key: this.selected.column ? this.at.key : this.isSingle ? this.columns[0].keys.join(".") : undefined, id: (this.selected.row ?? rows[0])?.id };
    this.grid.replaceChildren(...(this.isSingle ? [this.singleBody()] : this.recordsBody()));
    this.move(this.at, hadFocus);
  }

  singleBody() {
    const line = (/** @type {Column} */ it) => h("tr", {}, h("th", { scope: "row" }, labelOf(it)), this.cellOf(this.sheet.rows[0], it), h("td", "hint", it.about));
    return h("tbody", {}, ...this.columns.map(line));
  }

  recordsBody() {
    const { columns, window } = this;
    /** @param {string} label @param {string[]} sort @param {string} title */
    const head = (label, sort, title) => {
      const isSorted = window.sort?.join(".") === sort.join(".");
      const next = isSorted && window.is_descending ? { sort: undefined, is_descending: false } : { sort, is_descending: isSorted };
      const ariaSort = isSorted ? (window.is_descending ? "descending" : "ascending") : null;
      return h("th", { scope: "col", title, ariaSort }, button(label, () => this.view({ ...next, offset: 0 }), { tabIndex: -1 }));
    };
    const heads = h("tr", {}, head("id", [], "What the files call it"), ...columns.map((it) => head(labelOf(it), it.keys, it.about)));
    const rows = this.sheet.rows.map((row) => h("tr", {}, this.cellOf(row), ...columns.map((it) => this.cellOf(row, it))));
    const none = h("tr", {}, h("td", { colSpan: columns.length + 1, className: "hint" }, window.filter ? "Nothing has that in its id or its name." : "There is none yet. Add one."));
    return [h("thead", {}, heads), h("tbody", {}, ...(rows.length > 0 ? rows : [none]))];
  }

  /** @param {Row} row @param {Column} [column] */
  cellOf(row, column) {
    const [at, cell] = [{ id: row.id, key: column?.keys.join(".") }, column && row.cells[this.sheet.columns.indexOf(column)]];
    const className = `${column?.kind ?? "id"} ${cell && !cell.is_own ? "inherited" : ""}`;
    const element = h(column ? "td" : "th", { className, tabIndex: -1 }, ...(column ? [cell && shown(cell, column)] : [icon(row.icon), row.id]));
    Object.assign(element.dataset, { id: at.id, key: at.key ?? "(id)", path: column ? this.keysOf(row, column).join(".") : "" });
    this.mark(element);
    element.onfocus = () => this.move(at, false);
    element.ondblclick = () => void (this.isEditing || attempt(() => this.edit()));
    return element;
  }

  /** @returns {HTMLElement | null} */
  get cellElement() {
    return this.grid.querySelector(`[data-id="${CSS.escape(this.at.id ?? "")}"][data-key="${CSS.escape(this.at.key ?? "(id)")}"]`);
  }

  /** @param {Tables["at"]} at */
  move(at, takesFocus = true) {
    Object.assign(this.cellElement ?? {}, { tabIndex: -1, ariaSelected: null });
    this.at = at;
    Object.assign(this.cellElement ?? {}, { tabIndex: 0, ariaSelected: "true" });
    if (takesFocus) this.cellElement?.focus();
    this.describe();
  }

  describe() {
    const { row, column, keys, cell } = this.selected;
    const ofRecords = [
      button("Add…", () => this.add(false), { className: "primary" }),
      button("Copy…", () => this.add(true), { disabled: !row }),
      button("Rename…", () => this.rename(), { disabled: !row?.can_rename, title: row?.can_rename ? "" : "A base's record keeps its id, and so does a level. Copy it instead." }),
      button("Remove", () => this.remove(), { disabled: !row }),
      button("Column…", () => this.addColumn(), { title: "Show a key that no record uses yet" }),
    ];
    fill(this.tools, ...(this.isSingle ? [h("span", "hint", this.sheet.tables.find((it) => it.name === this.table)?.about)] : ofRecords));
    const place = cell?.place;
    const origin = !cell ? "Not set." : cell.like ? `Inherited from ${cell.like}.` : cell.is_own ? "" : place ? "Inherited from the base." : "From the stock.";
    const isNumber = column?.kind === "amount" && cell;
    const problem = column && (this.unsaved.get(keys.join("."))?.cause ?? this.faults.get(keys.join("."))?.message);
    const subject = { keys, was: cell?.toml ?? null };
    fill(
      this.detail,
      h("p", {}, h("code", {}, keys.join(".")), ` ${column?.about ?? `The table has ${counted(this.sheet.total, "record")}.`} `, column && h("em", {}, origin)),
      problem && h("p", "bad", worded(problem)),
      h(
        "div",
        "row",
        column && button("Edit", () => this.edit(), { title: "Enter, or just type" }),
        column && button("Reset", () => this.commit(null), { disabled: !cell?.is_own, title: "Take it out, so that it has what it inherits (Delete)" }),
        isNumber && button("Sweep…", () => askToSweep(subject), { title: "See the win rates across a range of it" }),
        isNumber && button("Tune…", () => askToTune(subject), { title: "Find the value that meets a target" }),
        column && !this.isSingle && button("Sort", () => this.view({ sort: column.keys, is_descending: this.window.sort === column.keys && !this.window.is_descending })),
        row?.icon && !["recipes", "sprites"].includes(this.table) && button("Sprite…", () => this.links.showArt(this.table, row.id || this.table)),
        place && button(`${place.file}:${place.line}`, () => this.links.showPlace(place), { className: "link" }),
      ),
    );
  }

  /** @param {Tile} way */
  step([across, down]) {
    const keys = [...(this.isSingle ? [] : [undefined]), ...this.columns.map((it) => it.keys.join("."))];
    const ids = this.sheet.rows.map((it) => it.id);
    /** @template T @param {T[]} all @param {T} own @param {number} by */
    const next = (all, own, by) => all[Math.max(0, Math.min(all.length - 1, all.indexOf(own) + by))];
    this.move({ key: next(keys, this.at.key, this.isSingle ? down : across), id: next(ids, this.at.id ?? "", down) });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.isEditing || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, Tile | undefined>} */
    const ways = { ...ARROWS, PageUp: [0, -15], PageDown: [0, 15], Home: [-PAGE, 0], End: [PAGE, 0] };
    const [way, { column, cell }] = [ways[event.key], this.selected];
    if (way) this.step(way);
    else if (["Enter", "F2", " "].includes(event.key)) void attempt(() => this.edit());
    else if (["Delete", "Backspace"].includes(event.key) && cell?.is_own) void attempt(() => this.commit(null));
    else if (event.key.length === 1 && column && column.kind !== "flag") void attempt(() => this.edit(event.key));
    else return;
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  useClipboard(event) {
    const { column, cell, row } = this.selected;
    if (this.isEditing || !this.grid.contains(document.activeElement) || !event.clipboardData) return;
    const [isTyped, text] = [column && TYPED_IN_PLACE.includes(column.kind), event.clipboardData.getData("text/plain").trim()];
    event.preventDefault();
    if (event.type === "copy") event.clipboardData.setData("text/plain", !column ? (row?.id ?? "") : isTyped ? typedOf(cell, column) : (cell?.toml ?? ""));
    else if (column && text) this.send(text, isTyped ? tomlOf(text, column) : text, this.selected);
  }

  /** @param {string | null} toml */
  async commit(toml, { keys, cell } = this.selected) {
    await this.saving;
    await setValue(keys, toml, cell?.toml ?? null);
    this.unsaved.delete(keys.join("."));
    await this.refresh();
  }

  /** Saves a value behind the author's back. If that fails, its cell keeps what was typed. @param {string} typed @param {string | null} toml @param {Tables["selected"]} selected */
  send(typed, toml, { row, column, keys, cell }) {
    const [path, unsaved] = [keys.join("."), /** @type {{ typed: string, cause?: string }} */ ({ typed })];
    const isWritten = (/** @type {HTMLElement} */ it) => it.dataset.path === path;
    const mark = () => [...this.grid.querySelectorAll("td")].filter(isWritten).forEach((it) => this.mark(it));
    const note = (/** @type {Cell | null} */ now) => row && column && (row.cells[this.sheet.columns.indexOf(column)] = now);
    this.edits++;
    this.unsaved.set(path, unsaved);
    note(toml === null ? null : { value: typed, toml, parts: [], like: null, is_own: true, place: cell?.place ?? null });
    mark();
    this.saving = this.saving.then(async () => {
      try {
        await setValue(keys, toml, cell?.toml ?? null);
        if (this.unsaved.get(path) === unsaved) this.unsaved.delete(path);
      } catch (error) {
        toast((unsaved.cause = causeOf(error)), true);
        note(cell);
      }
      mark();
    });
    void this.refresh().catch(() => {});
  }

  /** @param {string} [typed] what replaces its text */
  async edit(typed) {
    const selected = this.selected;
    const { row, column, keys, cell } = selected;
    if (!column) return row?.can_rename && this.rename();
    if (column.kind === "flag") return this.commit(String(!cell?.value));
    if (TYPED_IN_PLACE.includes(column.kind) && !typedOf(cell, column).includes("\n")) return this.editInPlace(column, typed);
    const editor = largeEditor(keys, cell, column);
    await dialog(keys.join("."), [h("p", "hint", column.about), editor.element], { ok: "Save", submit: () => this.commit(editor.toml(), selected) });
    this.move(this.at);
  }

  /** @param {Column} column @param {string} [typed] */
  editInPlace(column, typed) {
    const selected = this.selected;
    const [before, path] = [typedOf(selected.cell, column), selected.keys.join(".")];
    const { input, element } = idBox(selected.keys, this.unsaved.get(path)?.typed ?? before);
    /** @param {boolean} saves @param {Tile} [way] */
    const finish = (saves, way) => {
      [input.onblur, this.isEditing] = [null, false];
      element.remove();
      if (this.unsaved.get(path)?.cause) this.unsaved.delete(path);
      if (saves && input.value !== before) this.send(input.value, tomlOf(input.value, column), selected);
      else void attempt(() => this.refresh());
      if (way) this.step(way);
    };
    input.onblur = () => void (document.hasFocus() && finish(true));
    input.onkeydown = (event) => {
      /** @type {Record<string, Tile | undefined>} */
      const ways = { ...(column.kind === "amount" && { ArrowUp: [0, -1], ArrowDown: [0, 1] }), Enter: [0, 0], Escape: [0, 0], Tab: [event.shiftKey ? -1 : 1, 0] };
      if (!ways[event.key] || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      finish(event.key !== "Escape", ways[event.key]);
    };
    this.isEditing = true;
    input.placeholder = column.kind === "amount" ? "5, or 2-6" : "";
    this.cellElement?.append(element);
    input.focus();
    if (typed === undefined) input.select();
    else input.value = typed;
  }

  /** @param {boolean} isCopy */
  async add(isCopy) {
    const { table } = this;
    const isLevel = table === "levels";
    const id = h("input", { required: true, value: isLevel ? String(this.sheet.total + 1) : "", placeholder: "giant-crab", autocomplete: "off" });
    const model = (isLevel && !isCopy ? this.sheet.rows.at(-1) : this.selected.row)?.id ?? "";
    const like = idBox([table, "", "like"], model);
    const canBeLike = !isCopy && this.sheet.columns.some((it) => it.keys[0] === "like");
    const body = [field("Id", id), canBeLike && field("Like", like.element), canBeLike && h("p", "hint", "It inherits each value that you do not give it. Leave this empty to start from nothing.")];
    const wanted = () => id.value.trim().replace(/\s+/g, "-");
    const submit = () => ask("add", { table, id: wanted(), other: (canBeLike ? like.input.value.trim() : model) || null, is_copy: isCopy });
    if (await dialog(isCopy ? `Copy ${model}` : `Add to ${table}`, body, { ok: isCopy ? "Copy" : "Add", submit })) await this.select(table, wanted());
  }

  async rename() {
    const { table, at } = this;
    const id = h("input", { required: true, value: at.id, autocomplete: "off" });
    const body = [field("New id", id), h("p", "hint", "Maps, formulas and translations follow, and saves go on opening.")];
    const submit = () => ask("rename", { table, id: at.id, other: id.value.trim() });
    await this.select(table, (await dialog(`Rename ${at.id}`, body, { ok: "Rename", submit })) ? id.value.trim() : at.id);
  }

  async remove() {
    const { table, at } = this;
    const uses = await ask("uses", { table, id: at.id });
    const list = h("ul", {}, ...uses.slice(0, MOST_USES).map((it) => h("li", {}, h("code", {}, it))), uses.length > MOST_USES && h("li", {}, `and ${counted(uses.length - MOST_USES, "other")}`));
    const body = uses.length > 0 ? [h("p", {}, "These name it, and will be faults until you change them in their tables:"), list] : [h("p", {}, "Nothing else names it.")];
    await dialog(`Remove ${at.id}?`, [...body, h("p", "hint", "Undo brings it back.")], { ok: "Remove", submit: () => ask("remove", { table, id: at.id }) });
  }

  async addColumn() {
    const unused = this.sheet.columns.filter((it) => !this.columns.includes(it));
    const choice = (/** @type {Column} */ it) => h("label", "option", h("input", { type: "radio", name: "key", value: it.keys.join("."), required: true }), h("strong", {}, labelOf(it)), h("span", "hint", it.about));
    const list = h("div", "options", ...unused.map(choice));
    if (!(await dialog("Show another key", [list], { ok: "Show" }))) return;
    const key = [...list.querySelectorAll("input")].find((it) => it.checked)?.value;
    this.added.add(`${this.table}.${key}`);
    this.at.key = key;
    this.draw();
    this.move(this.at);
  }
}
