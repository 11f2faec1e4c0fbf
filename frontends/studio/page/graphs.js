// What needs what, and how each conversation goes.

import { ask } from "./api.js";
import { attempt, button, counted, fill, h, icon, oneAtATime, roving, select, svg } from "./dom.js";

/** @param {GraphNode} node */
const nameOf = ({ table, id, name }) => (table === "pack" ? "The win" : (name ?? (id || table)));

/** Rows of nodes, each below all that lead to it. An edge that closes a circle does not count. @param {GraphNode[]} nodes */
function rowsOf(nodes) {
  /** @type {number[]} */
  const depths = [];
  /** @param {number} node @returns {number} */
  const depth = (node) => {
    if (node in depths) return depths[node];
    depths[node] = -1;
    return (depths[node] = 1 + Math.max(-1, ...nodes[node].needs.map(depth)));
  };
  const rows = Object.values(Object.groupBy(nodes.keys(), depth)).map((it) => it ?? []);
  /** @type {number[]} */
  const across = [];
  for (const row of rows) {
    const pull = (/** @type {number} */ node) => nodes[node].needs.reduce((sum, it) => sum + (across[it] ?? 0.5), 0) / (nodes[node].needs.length || 1);
    row.sort((one, other) => pull(one) - pull(other)).forEach((node, nth) => (across[node] = (nth + 0.5) / row.length));
  }
  return rows;
}

/** The same from the other end, so that a conversation reads from its first line. @param {GraphNode[]} nodes */
function rowsFromTheStart(nodes) {
  const [rows, left] = [/** @type {number[][]} */ ([]), new Set(nodes.keys())];
  while (left.size > 0) {
    const next = [...left].filter((it) => (rows.length === 0 ? nodes[it].needs.length === 0 : nodes[it].needs.some((before) => !left.has(before))));
    rows.push(next.length > 0 ? next : [...left].slice(0, 1));
    rows.at(-1)?.forEach((it) => left.delete(it));
  }
  return rows;
}

export class Graphs {
  isOfDialogues = false;
  /** These are a table and an id, with a space between. */
  focus = "";
  selected = "";
  /** @type {GraphNode[]} */
  nodes = [];
  /** @type {HTMLButtonElement[]} */
  boxes = [];
  bar = h("div", "bar");
  edges = svg("svg", { "aria-hidden": "true" });
  rows = roving(h("div", "rows"));
  detail = h("div", { className: "detail", ariaLive: "polite" });
  element = h("div", "pane", this.bar, h("div", "graph", h("div", {}, this.edges, this.rows)), this.detail);

  /** @param {Links} links */
  constructor(links) {
    this.links = links;
    new ResizeObserver(() => this.drawEdges()).observe(this.rows);
  }

  refresh = oneAtATime(async () => {
    const { isOfDialogues } = this;
    const { nodes, total, is_stale, choices } = await ask("graph", { is_of_dialogues: isOfDialogues, focus: this.focus ? this.focus.split(" ") : null });
    const lost = nodes.filter((it) => it.why_not !== null);
    const kind = (/** @type {string} */ label, /** @type {boolean} */ it) =>
      button(label, () => Object.assign(this, { isOfDialogues: it, focus: "" }).refresh(), { ariaPressed: String(it === isOfDialogues) });
    const options = choices.map(([table, id]) => /** @type {[string, string]} */ ([`${table} ${id}`, table === "pack" ? "The win" : `${id} (${table})`]));
    const focus = select([["", "Everything"], ...options], { ariaLabel: "Around", value: this.focus });
    focus.onchange = () => attempt(() => Object.assign(this, { focus: focus.value }).refresh());
    const next = () => this.boxes[nodes.indexOf(lost[(lost.findIndex((it) => `${it.table} ${it.id}` === this.selected) + 1) % lost.length])].focus();
    fill(
      this.bar,
      h("span", "row tools", kind("What needs what", false), kind("Dialogues", true)),
      focus,
      h("span", "gap hint", `${nodes.length} of ${counted(total, "record")}`),
      is_stale ? h("span", "warn", "As it was before the error") : lost.length > 0 ? button(`${lost.length} out of reach`, next, { className: "bad" }) : nodes.length > 0 && h("span", "good", "Nothing here is out of reach"),
    );
    const box = (/** @type {GraphNode} */ node) => {
      const name = `${node.table} ${node.id}`;
      const face = h("span", {}, h("span", "row", icon(node.icon), node.why_not !== null && "✕ ", nameOf(node)), node.says && h("small", {}, node.says));
      const choose = () => Object.assign(this, { selected: name }).describe();
      return button(face, choose, { name, onfocus: choose, className: `node of-${node.table} ${node.why_not === null ? "" : "lost"}`, title: `${node.table}.${node.id}` });
    };
    Object.assign(this, { nodes, boxes: nodes.map(box) });
    const rows = (isOfDialogues ? rowsFromTheStart : rowsOf)(nodes).map((row) => h("div", {}, ...row.map((it) => this.boxes[it])));
    fill(this.rows, ...rows, nodes.length === 0 && h("p", "hint", isOfDialogues ? "The pack has no dialogue. They are in the table of dialogues, under More tables." : "The pack is too large to work this out."));
    this.describe();
  });

  get chosen() {
    return this.nodes.findIndex((it) => `${it.table} ${it.id}` === this.selected);
  }

  describe() {
    const { nodes, chosen } = this;
    const node = chosen < 0 ? undefined : nodes[chosen];
    const before = node?.needs.map((it) => nameOf(nodes[it])).join(", ");
    const way = this.isOfDialogues ? (before ? `It follows ${before}.` : "It begins a conversation.") : before ? `Its nearest way takes ${before}.` : "It is there from the start.";
    const usual = this.isOfDialogues ? "Each line stands below what leads to it." : "Each record stands below what it needs, by its nearest way.";
    fill(
      this.detail,
      !node && h("p", "hint", `${usual} Choose one to follow it.`),
      node && h("p", {}, h("strong", {}, `${nameOf(node)}. `), node.why_not === null ? way : h("span", "bad", `It is out of reach: ${node.why_not}.`)),
      node && h(
        "div",
        "row",
        button("Show only its surroundings", () => Object.assign(this, { focus: this.selected }).refresh()),
        node.table !== "pack" && button("Open in its table", () => this.links.showRecord(node.table, node.id)),
      ),
    );
    this.drawEdges();
  }

  drawEdges() {
    const { nodes, boxes, chosen } = this;
    const lit = new Set(chosen < 0 ? [] : [chosen]);
    if (!this.isOfDialogues) lit.forEach((node) => nodes[node].needs.forEach((it) => lit.add(it)));
    boxes.forEach((box, nth) => {
      box.ariaPressed = String(nth === chosen);
      box.classList.toggle("lit", lit.has(nth));
    });
    const middle = (/** @type {HTMLElement} */ box) => box.offsetLeft + box.offsetWidth / 2;
    const edge = (/** @type {number} */ from, /** @type {number} */ to) => {
      const [x1, y1, x2, y2] = [middle(boxes[from]), boxes[from].offsetTop + boxes[from].offsetHeight, middle(boxes[to]), boxes[to].offsetTop];
      const kind = lit.has(to) || from === chosen ? "lit" : nodes[from].why_not === null ? "" : "lost";
      return svg("path", { class: `${kind} ${y2 < y1 ? "back" : ""}`, d: `M${x1},${y1} C${x1},${y1 + 24} ${x2},${y2 - 24} ${x2},${y2} m-3,-5 l3,5 l3,-5` });
    };
    fill(this.edges, ...nodes.flatMap((node, to) => node.needs.map((from) => edge(from, to))));
  }
}
