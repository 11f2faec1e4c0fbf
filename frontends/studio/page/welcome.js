// What an empty folder offers.

import { ask } from "./api.js";
import { button, h } from "./dom.js";

/** @param {State} state */
export function welcome({ templates, packs, folder }) {
  /** @param {string} name @param {string | null} about @param {object} beginning */
  const card = (name, about, beginning) => button(h("span", {}, h("strong", {}, name), about ?? ""), () => ask("begin", beginning), { className: "card" });
  const first = templates.toSorted((one, other) => Number(other.id === "starter") - Number(one.id === "starter"));
  return h(
    "main",
    "welcome",
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Make a game"),
    h("p", {}, `Start from a small whole game, and make it your own. Its files go in ${folder}.`),
    h("div", "cards", ...first.map(({ id, about }) => card(id[0].toUpperCase() + id.slice(1), about, { template: id }))),
    h("h2", {}, "Or change a bundled game"),
    h("p", {}, "The folder then holds only your changes."),
    h("div", "cards", ...packs.map(({ id, about }) => card(about ?? id, null, { overlay: id }))),
  );
}
