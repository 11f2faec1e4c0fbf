// The frame of the studio: its tabs, undo, and following the pack as it changes.

import { ask, line } from "./api.js";
import { Art } from "./art.js";
import { attempt, button, counted, download, fill, h, oneAtATime, roving, toast, worded } from "./dom.js";
import { GamePane } from "./game.js";
import { Graphs } from "./graphs.js";
import { Maps } from "./maps.js";
import { Rates } from "./rates.js";
import { Sharing } from "./sharing.js";
import { Tables } from "./tables.js";
import { Texts } from "./texts.js";
import { welcome } from "./welcome.js";

const RETRY_MS = 2000;
/** The bot tries to win once the edits have stopped for so long. */
const QUIET_MS = 1500;

/** @type {Links} */
const links = {
  showRecord: (table, id) => show("Tables", () => tables.select(table, id)),
  showPlace: (place, fix) => show("Text", () => texts.goTo(place, fix)),
  showArt: (table, id) => show("Art and sound", () => art.select(table, id)),
  play: (stage) => game.start(stage),
};
const [tables, art, texts, sharing, game, rates] = [new Tables(links), new Art(), new Texts(), new Sharing(links), new GamePane(), new Rates()];
/** @type {Record<string, Part>} */
const parts = {
  Tables: tables,
  Maps: new Maps(links),
  "Art and sound": art,
  Graphs: new Graphs(links),
  Text: texts,
  Play: { element: h("div"), refresh: async () => {} },
  Share: sharing,
};
let current = Object.keys(parts).find((it) => `#${encodeURIComponent(it)}` === location.hash) ?? "Tables";
/** @type {State | undefined} */
let state;
let wholeCheck = 0;

const [title, folder, verdict] = [h("h1"), h("p", "folder"), h("p", "verdict")];
const tabs = roving(h("nav", { role: "tablist", ariaLabel: "Parts" }));
const [undo, redo] = [button("Undo", () => turn("undo")), button("Redo", () => turn("redo"))];
const health = button("", () => show("Text", () => texts.goToFirstFault()), { className: "health" });
const banner = h("div", { className: "banner", role: "alert", hidden: true });
const stage = h("main", { role: "tabpanel" });
const desk = h("div", "desk", stage, h("aside", {}, game.element, h("div", "figures", rates.element, verdict)));
const header = h("header", {}, h("img", { src: "icon.svg", alt: "" }), h("div", "name", title, folder), tabs, h("div", "ends", health, undo, redo));

/** @param {string} name @param {() => Promise<void>} [then] */
function show(name, then) {
  current = name;
  history.replaceState(null, "", `#${encodeURIComponent(name)}`);
  const tab = (/** @type {string} */ it, /** @type {number} */ nth) =>
    button(it, () => show(it), { role: "tab", ariaSelected: String(it === name), title: `Alt+${nth + 1}` });
  fill(tabs, ...Object.keys(parts).map(tab));
  if (stage.firstChild !== parts[name].element) fill(stage, parts[name].element);
  stage.ariaLabel = name;
  desk.classList.toggle("playing", name === "Play");
  if (name === "Play") game.focus();
  void attempt(then ?? (() => parts[name].refresh()));
}

/** @param {"undo" | "redo"} way */
async function turn(way) {
  await Promise.all([texts.save(), tables.saving]);
  const next = (await ask("state"))[way];
  if (!next) return;
  await ask("undo", next);
  toast(`${way === "undo" ? "Undone" : "Done again"}: ${next.what}`);
}

/** @param {Faults} found */
function showFaults(found) {
  const errors = found.faults.filter((it) => it.is_error).length;
  const warnings = found.faults.length - errors;
  health.textContent = errors ? counted(errors, "error") : warnings ? counted(warnings, "warning") : "No faults";
  health.className = `health ${errors ? "bad" : warnings ? "warn" : "good"}`;
  health.title = found.faults[0]?.message ?? "";
  fill(verdict, found.loads ? found.verdict : worded(`The game goes on as it was, until this is mended: ${found.faults.find((it) => it.is_error)?.message}`));
  verdict.classList.toggle("bad", errors > 0);
  tables.setFaults(found);
  texts.setFaults(found);
  sharing.setFaults(found);
}

const checkWholly = oneAtATime(async () => {
  const revision = state?.revision;
  const found = await ask("faults", { is_whole: true });
  if (revision === state?.revision) showFaults(found);
});

/** The game comes first, since the author is looking at it. */
const follow = oneAtATime(async () => {
  clearTimeout(wholeCheck);
  const shown = attempt(() => parts[current].refresh());
  await game.follow();
  showFaults(await ask("faults"));
  await shown;
  rates.follow();
  wholeCheck = setTimeout(() => void checkWholly().catch(() => {}), QUIET_MS);
});

/** @param {State} next */
function take(next) {
  const before = state;
  state = next;
  if (!before) game.setProblem(next.no_runtime);
  document.title = `${next.name ?? "New game"} · tomlquest studio`;
  if (next.templates.length > 0) return fill(document.body, banner, welcome(next));
  if (!desk.isConnected) {
    fill(document.body, header, banner, desk);
    show(current, async () => {});
  }
  if (before && !before.folder && next.folder) toast(`That pack is built in, so your changes go in an overlay: ${next.folder}`);
  title.textContent = next.name;
  folder.textContent = folder.title = next.folder ?? "Built in: edits make an overlay";
  Object.assign(undo, { disabled: !next.undo, title: `${next.undo?.what ?? "Nothing to undo"} (Ctrl+Z)` });
  Object.assign(redo, { disabled: !next.redo, title: `${next.redo?.what ?? "Nothing to do again"} (Ctrl+Shift+Z)` });
  sharing.id = next.id ?? "game";
  if (next.revision !== before?.revision) void attempt(follow);
}

line.addEventListener("lost", () => {
  if (!banner.hidden) return;
  const keep = () => texts.unsaved().forEach(([file, text]) => download(file.replaceAll("/", "-"), new Blob([text])));
  fill(
    banner,
    h("span", {}, "The studio has stopped. Every edit that it took is in your files, and what you have typed since stays on this page. Run tomlquest studio again, and open its new address."),
    button("Download unsaved text", () => (texts.unsaved().length > 0 ? keep() : toast("No text is unsaved."))),
  );
  banner.hidden = false;
  document.body.prepend(banner);
});

addEventListener("beforeunload", (event) => void (texts.unsaved().length + tables.unsaved.size > 0 && event.preventDefault()));
addEventListener("keydown", (event) => {
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  const tab = event.altKey && !isCommand && Object.keys(parts)[Number(event.code.replace("Digit", "")) - 1];
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if (document.querySelector("dialog[open]")) return;
  if (tab) show(tab);
  else if (isCommand && key === "s") void attempt(() => texts.save());
  else if (isCommand && !isTyping && "zy".includes(key)) void attempt(() => turn(key === "y" || event.shiftKey ? "redo" : "undo"));
  else return;
  event.preventDefault();
});

for (;;) {
  // A browser has few connections for one server, so a hidden tab holds none.
  while (document.hidden && state) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  try {
    take(await ask("state", { after: banner.hidden ? state?.revision : null }));
    banner.hidden = true;
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
