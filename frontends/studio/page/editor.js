// A box for the text of a file, over a copy that has its colours, its faults and its line numbers.

import { h } from "./dom.js";

const TOKENS = /(?<comment>#.*)|(?<text>"{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')|(?<header>^\[.*?\]+)|(?<number>\b(?:\d[\d_]*|true|false)\b(?![\w-]*\s*=))|[\w-]+/gm;
/** A longer text is shown plain, so that typing stays quick. */
const MOST_COLOURED = 150_000;
const LINE_HEIGHT = 20;

export class Editor {
  area = h("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off", ariaLabel: "Text of the file" });
  paint = h("pre", { className: "paint", ariaHidden: "true" });
  marks = h("pre", { className: "marks", ariaHidden: "true" });
  numbers = h("pre", { className: "numbers", ariaHidden: "true" });
  element = h("div", "editor", this.numbers, h("div", {}, this.marks, this.paint, this.area));

  /** @param {() => void} typed */
  constructor(typed) {
    this.area.oninput = () => {
      this.draw();
      typed();
    };
    this.area.onscroll = () => this.follow();
    new ResizeObserver(() => this.follow()).observe(this.area);
  }

  get text() {
    return this.area.value;
  }

  /** The cursor and the scroll stay. */
  set text(text) {
    const { selectionStart, selectionEnd, scrollTop } = this.area;
    Object.assign(this.area, { value: text, selectionStart, selectionEnd, scrollTop });
    this.draw();
  }

  follow() {
    const { scrollLeft, scrollTop, clientHeight } = this.area;
    const first = Math.floor(scrollTop / LINE_HEIGHT);
    const shown = Math.min(Math.ceil(clientHeight / LINE_HEIGHT) + 1, Math.round(this.area.scrollHeight / LINE_HEIGHT) - first);
    [this.paint, this.marks].forEach((it) => (it.style.translate = `${-scrollLeft}px ${-scrollTop}px`));
    this.numbers.textContent = Array.from({ length: shown }, (_, nth) => first + nth + 1).join("\n");
    this.numbers.style.translate = `0 ${first * LINE_HEIGHT - scrollTop}px`;
  }

  /** @param {HTMLElement} layer @param {[number, number, string][]} spans in order, each with its class */
  lay(layer, spans) {
    const [{ text }, pieces] = [this, new DocumentFragment()];
    let done = 0;
    for (const [start, end, className] of spans) {
      if (start < done) continue;
      pieces.append(text.slice(done, start), h("span", className, text.slice(start, end)));
      done = end;
    }
    pieces.append(text.length > MOST_COLOURED ? "" : text.slice(done));
    layer.replaceChildren(pieces);
  }

  draw() {
    const isPlain = this.element.classList.toggle("plain", this.text.length > MOST_COLOURED);
    /** @type {[number, number, string][]} */
    const spans = [];
    for (const { index, groups = {}, 0: token } of (isPlain ? "" : this.text).matchAll(TOKENS)) {
      const kind = Object.keys(groups).find((it) => groups[it]);
      if (kind) spans.push([index, index + token.length, kind]);
    }
    this.lay(this.paint, spans);
    this.marks.replaceChildren();
    this.follow();
  }

  /** @param {Place} place @returns {[number, number]} */
  rangeOf({ line, column = 1, end_line = line, end_column = column }, lines = this.text.split("\n")) {
    const offset = (/** @type {number} */ line, /** @type {number} */ column) =>
      lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0) + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    return [offset(line, column), offset(end_line, end_column)];
  }

  /** @param {Fault[]} faults those of this file */
  underline(faults) {
    const lines = this.text.split("\n");
    const each = (/** @type {Fault} */ { place, is_error }) => (place ? [/** @type {[number, number, string]} */ ([...this.rangeOf(place, lines), is_error ? "error" : "warning"])] : []);
    this.lay(this.marks, this.text.length > MOST_COLOURED ? [] : faults.flatMap(each).sort((one, other) => one[0] - other[0]));
  }

  /** @param {Place} place */
  select(place) {
    this.area.focus();
    this.area.setSelectionRange(...this.rangeOf(place));
    this.area.scrollTop = (place.line - 1) * LINE_HEIGHT - this.area.clientHeight / 3;
  }
}
