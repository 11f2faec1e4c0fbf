// Showing one value of a sheet, and turning what is typed or picked into TOML.

import { ask } from "./api.js";
import { attempt, button, fill, h, oneAtATime, select } from "./dom.js";

const LONGEST_SHOWN = 120;

/** JSON's escapes are TOML's too. @param {string} text */
const quoted = (text) => JSON.stringify(text.toWellFormed()).replaceAll("\x7f", "\\u007f");

/** @param {string} key */
const asKey = (key) => (/^[\w-]+$/.test(key) ? key : quoted(key));

/** @param {unknown} value @returns {string} */
function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(value.length === 2 && value.every(Number.isInteger) ? "–" : ", ");
  if (value instanceof Object) return Object.entries(value).map(([key, it]) => (key === "chance_percent" ? `${it}%` : `${key.replaceAll("_", " ")} ${inWords(it)}`)).join(", ");
  return String(value);
}

/** @param {Cell} cell @param {Column} column */
export function shown({ value }, { kind, keys }) {
  const isPair = ["size", "start", "cell"].includes(keys.at(-1) ?? "") && Array.isArray(value);
  const text = kind === "flag" ? (value ? "yes" : "no") : isPair ? value.join(" × ") : inWords(value);
  return text.slice(0, LONGEST_SHOWN);
}

/** A number, a range such as 2-5, TOML, or else a formula. @param {string} typed */
function amount(typed) {
  const ends = /^(\d+)\s*(?:-|–|\.\.|to|x|×|, )\s*(\d+)$/.exec(typed);
  if (ends) return `[${Number(ends[1])}, ${Number(ends[2])}]`;
  return /^[+-]?\d+%?$/.test(typed) ? String(BigInt(typed.replace(/[+%]/g, ""))) : /^[[{"']/.test(typed) ? typed : quoted(typed);
}

/** What the box of a cell starts with. @param {Cell | null} cell @param {Column} column */
export const typedOf = (cell, column) => (!cell ? "" : typeof cell.value === "string" ? cell.value : Array.isArray(cell.value) ? shown(cell, column).replace("–", "-") : cell.toml);

/** None for an empty box. @param {string} typed @param {Column} column */
export const tomlOf = (typed, { kind }) => (typed.trim() === "" ? null : kind === "amount" ? amount(typed.trim()) : quoted(kind === "choice" ? typed.trim() : typed));

let lists = 0;

/** A box that offers the ids and words which a value may hold. @param {string[]} keys @param {string} value */
export function idBox(keys, value) {
  const list = h("datalist", { id: `ids-${++lists}` });
  const input = h("input", { value, autocomplete: "off", spellcheck: false, ariaLabel: keys.at(-1) });
  const offer = oneAtATime(async () => {
    const ids = await ask("ids", { keys, filter: input.value === value ? "" : input.value }).catch(() => []);
    fill(list, ...ids.map(({ id, name }) => new Option(name ?? "", id)));
  });
  input.setAttribute("list", list.id);
  input.oninput = input.onfocus = offer;
  return { input, element: h("span", "pick", input, list) };
}

/** Rows of an id each, with an amount unless there is none to `begin` with. @param {string[]} keys @param {[string, string][]} pairs @param {string | null} begin */
export function countsEditor(keys, pairs, begin = "1") {
  const rows = h("div", "pairs");
  /** @param {[string, string]} pair */
  const row = ([id, count]) => {
    const line = h("div", "row", idBox(keys, id).element, begin !== null && h("input", { value: count, ariaLabel: "Amount", className: "amount" }));
    line.append(button("×", () => line.remove(), { ariaLabel: "Take this out", title: "Take this out" }));
    return rows.appendChild(line);
  };
  (pairs.length > 0 ? pairs : [/** @type {[string, string]} */ (["", begin ?? ""])]).forEach(row);
  const read = (/** @type {Element} */ line) => [...line.querySelectorAll("input")].map((it) => it.value.trim());
  return {
    element: h("div", {}, rows, button("Add another", () => row(["", begin ?? ""]).querySelector("input")?.focus())),
    pairs: () => [...rows.children].map(read).filter(([id]) => id !== ""),
  };
}

/** Lists all that a value can hold, such as the effects, and adds the chosen one to its text. @param {string[]} keys @param {HTMLTextAreaElement} area */
function formPicker(keys, area) {
  const element = h("div", "forms");
  void attempt(async () => {
    const { is_list, forms } = await ask("forms", { keys });
    if (forms.length === 0) return;
    const sorted = forms.toSorted((one, other) => one.name.localeCompare(other.name));
    const [list, about] = [select(sorted.map((it) => it.name), { ariaLabel: "What to add" }), h("p", "hint", sorted[0].about)];
    list.onchange = () => void (about.textContent = sorted[list.selectedIndex].about);
    const add = () => {
      const [{ name, sample }, text] = [sorted[list.selectedIndex], area.value.trim()];
      const entry = sample === undefined ? quoted(name) : is_list ? `{ ${name} = ${sample} }` : `${name} = ${sample}`;
      const inner = text.startsWith(is_list ? "[" : "{") ? text.slice(1, -1).trim().replace(/,$/, "") : is_list ? text : "";
      const all = [inner, entry].filter(Boolean).join(", ");
      area.value = is_list ? `[${all}]` : sample === undefined ? entry : `{ ${all} }`;
      area.focus();
    };
    fill(element, h("div", "row", list, button("Add it", add)), about);
  });
  return element;
}

/** For what does not fit in a cell. @param {string[]} keys @param {Cell | null} cell @param {Column} column */
export function largeEditor(keys, cell, { kind, takes_one }) {
  const texts = [cell?.value ?? []].flat();
  if (kind === "counts") {
    const isOfPrices = ["sells", "buys"].includes(keys.at(-1) ?? "");
    const isOfDrops = keys.at(-1) === "drops";
    const pairs = (cell?.parts ?? []).map(([id, it]) => /** @type {[string, string]} */ ([id, it.replace(/^\{ chance_percent = (\d+) \}$/, "$1%")]));
    const editor = countsEditor(keys, pairs, isOfPrices ? "{ some-item = 1 }" : "1");
    const entries = () =>
      editor.pairs().map(([id, count], nth, all) => {
        if (all.findIndex((it) => it[0] === id) < nth) throw new Error(`${id} is listed twice.`);
        return `${asKey(id)} = ${isOfDrops && /^\d+%$/.test(count) ? `{ chance_percent = ${parseInt(count)} }` : amount(count || "1")}`;
      });
    editor.element.append(h("p", "hint", isOfDrops ? "An amount is a number, a range such as 2-6, or a chance such as 50%." : ""));
    return { element: editor.element, toml: () => (entries().length > 0 ? `{ ${entries().join(", ")} }` : cell && "{}") };
  }
  if (kind === "list" && texts.every((it) => typeof it === "string" && !it.includes("\n"))) {
    const editor = countsEditor(keys, texts.map((it) => [String(it), ""]), null);
    const all = () => editor.pairs().map(([text]) => quoted(text));
    return { element: editor.element, toml: () => (takes_one && all().length === 1 ? all()[0] : all().length > 0 || cell ? `[${all().join(", ")}]` : null) };
  }
  const placeholder = /^(on_|effects|reward)/.test(keys.at(-1) ?? "") ? '[{ heal = 10 }, { give = { some-item = 1 } }, "win"]' : "";
  const area = h("textarea", { value: cell?.toml ?? "", rows: 9, spellcheck: false, ariaLabel: "Value, as TOML", placeholder });
  return { element: h("div", {}, formPicker(keys, area), area, h("p", "hint", "It is TOML. Ctrl+Enter saves it.")), toml: () => area.value.trim() || null };
}
