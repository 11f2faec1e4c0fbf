// Any file as text, and the faults that lead into them.

import { Overtaken, ask } from "./api.js";
import { attempt, button, causeOf, counted, dialog, field, fill, h, oneAtATime, roving, worded } from "./dom.js";
import { Editor } from "./editor.js";

/** Text is saved this long after the last key. */
const PAUSE_MS = 500;
const MOST_LISTED = 200;

export class Texts {
  file = "";
  /** The file as it was last read or saved. @type {FileText} */
  saved = { text: "", stamp: null, is_own: true, damage: null };
  /** What it has become elsewhere, while this page has other changes to it. @type {FileText | null} */
  theirs = null;
  /** @type {Faults} */
  found = { faults: [], loads: true, verdict: null, files: [] };
  problem = "";
  timer = 0;
  editor = new Editor(() => {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), PAUSE_MS);
    this.drawBar();
  });
  list = roving(h("nav", { className: "list", ariaLabel: "Files" }));
  bar = h("div", "bar");
  faults = h("div", { className: "faults", role: "list", ariaLabel: "Faults" });
  element = h("div", "split", this.list, h("div", "pane", this.bar, this.editor.element, this.faults));

  get isDirty() {
    return this.editor.text !== this.saved.text;
  }

  /** @returns {[string, string][]} */
  unsaved() {
    return this.isDirty ? [[this.file, this.editor.text]] : [];
  }

  /** Saves what was typed, or else takes what has changed elsewhere. Where both have happened, the author chooses. */
  save = oneAtATime(async () => {
    const [{ file }, { text }] = [this, this.editor];
    try {
      if (this.isDirty) {
        const { stamp } = await ask("save", { file, text, stamp: this.saved.stamp });
        Object.assign(this, { saved: { ...this.saved, text, stamp }, theirs: null });
      } else if (file) {
        const read = await ask("file", { file });
        if (file === this.file && !this.isDirty && read.stamp !== this.saved.stamp) this.take(read);
      }
      this.problem = "";
    } catch (error) {
      if (error instanceof Overtaken) this.theirs = /** @type {FileText} */ (error.now);
      else this.problem = causeOf(error);
    }
    this.drawBar();
  });

  async refresh() {
    if (this.found.files.length === 0) this.setFaults(await ask("faults"));
    const { files } = this.found;
    const isGone = !this.isDirty && !files.some((it) => it.name === this.file) && this.saved.stamp === null;
    const first = files.find((it) => it.name === "pack.toml") ?? files.at(-1);
    await (isGone && first ? this.open(first.name) : this.save());
  }

  /** @param {FileText} read */
  take(read) {
    Object.assign(this, { saved: read, theirs: null });
    this.editor.text = read.text;
    this.editor.area.readOnly = !read.is_own || read.damage !== null;
    this.draw();
  }

  /** @param {string} file */
  async open(file) {
    await this.save();
    if (file === this.file) return;
    const read = await ask("file", { file });
    if (this.isDirty) throw new Error(`${this.file} has changes that are not saved yet.`);
    this.file = file;
    this.editor.area.scrollTop = 0;
    this.take(read);
  }

  /** @param {Place} place @param {Fix} [fix] */
  async goTo(place, fix) {
    const wasDirty = this.isDirty;
    await this.open(place.file);
    this.editor.select(fix?.place ?? place);
    if (!fix || wasDirty || this.editor.area.readOnly) return;
    this.editor.area.setRangeText(fix.text);
    this.editor.draw();
    this.setFaults({ ...this.found, faults: [] });
    await this.save();
  }

  goToFirstFault() {
    const { faults } = this.found;
    const place = (faults.find((it) => it.is_error) ?? faults.at(0))?.place;
    return place ? this.goTo(place) : this.refresh();
  }

  /** @param {Faults} found */
  setFaults(found) {
    this.found = found;
    this.draw();
  }

  draw() {
    const { faults, files } = this.found;
    const entry = (/** @type {Faults["files"][0]} */ { name, is_own }) => {
      const own = faults.filter((it) => it.place?.file === name);
      const face = h("span", "row", h("span", "gap", is_own ? name : name.slice(name.indexOf(":") + 1)), own.length > 0 && h("small", own.some((it) => it.is_error) ? "bad" : "warn", String(own.length)));
      return button(face, () => this.open(name), { name, title: name, className: is_own ? "" : "faint", ariaPressed: String(name === this.file) });
    };
    const [own, others] = [true, false].map((is) => files.filter((it) => it.is_own === is));
    const bases = [...Map.groupBy(others, (it) => it.name.split(":")[0])].flatMap(([base, all]) => [h("h3", { title: "To read only" }, base), ...all.map(entry)]);
    fill(this.list, ...own.map(entry), own.length > 0 && button("New file…", () => this.add(), { className: "faint" }), ...bases);
    const line = (/** @type {Fault} */ { is_error, message, help, place, fixes }) =>
      h(
        "div",
        { role: "listitem" },
        h("strong", is_error ? "bad" : "warn", is_error ? "Error" : "Warning"),
        h("span", {}, worded(message), help && h("em", {}, " ", worded(help)), ...fixes.map((fix) => button(`Write ${fix.text}`, () => this.goTo(fix.place, fix)))),
        place && button(`${place.file}:${place.line}`, () => this.goTo(place), { className: "link" }),
      );
    const listed = faults.toSorted((one, other) => Number(other.is_error) - Number(one.is_error)).slice(0, MOST_LISTED);
    const rest = faults.length - listed.length;
    fill(this.faults, ...listed.map(line), rest > 0 && h("p", "hint", `And ${counted(rest, "other")}.`), faults.length === 0 && h("p", "good", "No faults."));
    if (!this.isDirty) this.editor.underline(faults.filter((it) => it.place?.file === this.file));
    this.drawBar();
  }

  drawBar() {
    const { theirs, saved, file } = this;
    const keepMine = () => Object.assign(this, { saved: theirs, theirs: null }).save();
    const compare = () => dialog(`${file}, as it is on the disk`, [h("pre", {}, theirs?.text)], { className: "wide", ok: "Close" });
    const isBuiltIn = !this.found.files.some((it) => it.is_own);
    const locked = saved.damage ?? (!saved.is_own && "This file is a base's. To change a value, write it in one of your own, or edit it under Tables.");
    fill(
      this.bar,
      h("code", {}, file),
      h("span", "gap"),
      ...(theirs
        ? [h("strong", { className: "warn", role: "alert" }, "It has been changed elsewhere."), button("See theirs", compare), button("Take theirs", () => this.take(theirs)), button("Keep mine", keepMine)]
        : [h("span", this.problem ? "bad" : "hint", this.problem || locked || (this.isDirty ? "Not saved yet" : "Saved"))]),
      isBuiltIn && button("Make an overlay", () => ask("state").then(({ id }) => ask("begin", { overlay: id }))),
    );
  }

  async add() {
    const name = h("input", { required: true, placeholder: "bosses.toml", autocomplete: "off" });
    const file = () => name.value.trim().replace(/(\.toml)?$/, ".toml");
    const submit = async () => {
      if (this.found.files.some((it) => it.name === file())) throw new Error(`The pack has ${file()} already.`);
      await ask("save", { file: file(), text: "", stamp: null });
    };
    const body = [field("Name", name), h("p", "hint", "Every .toml file in the folder is read, and those in locale/ and difficulties/.")];
    if (await dialog("New file", body, { ok: "Make it", submit })) await attempt(() => this.goTo({ file: file(), line: 1 }));
  }
}
