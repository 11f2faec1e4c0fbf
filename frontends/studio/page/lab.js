// Sweeping one number, and tuning it to a target.

import { ask, setValue } from "./api.js";
import { button, counted, dialog, field, fill, h, numberBox, select, svg, toast } from "./dom.js";
import { BOTS } from "./game.js";

const LOOK_MS = 300;
const CHART = { width: 560, height: 190, left: 40, bottom: 24, margin: 10 };

/** @typedef {{ keys: string[], was: string | null }} Subject */

/** @param {Reading} reading */
const figure = ({ value }) => (value === null ? "none" : Math.round(value).toLocaleString("en"));

/**
 * A dialog whose button starts some work, which shows how far it has come and can be stopped.
 * @param {string} verb @param {Subject} subject @param {Node[]} fields
 * @param {(question: { key: string, range: string | null }, use: (tried: Tried) => HTMLButtonElement) => Promise<Node[]>} work
 */
async function job(verb, { keys, was }, fields, work) {
  const [key, results] = [keys.join("."), h("div", { className: "results", ariaLive: "polite" })];
  const [low, high] = [0, 1].map(() => h("input", { placeholder: "automatic", pattern: " *-?[0-9]+%? *", title: "A whole number, or a percentage of what it holds" }));
  const stop = () => ask("progress", { stop: true });
  let isRunning = false;
  /** @param {Tried} tried */
  const use = ({ label, toml }) =>
    button(`Use ${label}`, async () => {
      results.closest("dialog")?.close();
      await setValue(keys, toml, was);
      toast(`${key} is now ${label}.`);
    });
  const submit = async () => {
    if (!low.value.trim() !== !high.value.trim()) throw new Error("Give both ends, or neither.");
    const [meter, count] = [h("progress"), h("span", "hint")];
    fill(results, h("div", "row", meter, count, button("Stop", stop, { title: "And keep what there is so far" })));
    const look = async () => {
      const { played, expected } = await ask("progress");
      Object.assign(meter, { max: Math.max(played, expected, 1), value: played });
      count.textContent = counted(played, "game");
    };
    const timer = setInterval(() => look().catch(() => {}), LOOK_MS);
    isRunning = true;
    const found = await work({ key, range: low.value.trim() ? `${low.value}..${high.value}` : null }, use).finally(() => {
      clearInterval(timer);
      isRunning = false;
      fill(results);
    });
    fill(results, ...found);
    /** @type {HTMLElement | null} */ (results.querySelector(".primary"))?.focus();
    return false;
  };
  const body = [h("p", "hint", `It is ${was} now.`), h("div", "row", ...fields, field("From", low), field("To", high)), results];
  await dialog(`${verb} ${key}`, body, { ok: verb, cancel: "Close", submit, className: "wide" });
  if (isRunning) await stop();
}

/** @param {Answers["sweep"]} swept */
function chart({ now, bots, points }) {
  const { width, height, left, bottom, margin } = CHART;
  const [first, last] = [points[0].at, points[points.length - 1].at];
  const x = (/** @type {number} */ at) => left + ((at - first) / (last - first || 1)) * (width - left - 3 * margin);
  const y = (/** @type {number} */ percent) => height - bottom - (percent / 100) * (height - bottom - margin);
  const rule = (/** @type {number} */ at) => [svg("line", { x1: left, x2: x(last), y1: y(at), y2: y(at) }), svg("text", { x: left - 6, y: y(at) + 4, "text-anchor": "end" }, `${at}%`)];
  const curve = (/** @type {string} */ bot, /** @type {number} */ nth) => {
    const along = (/** @type {(it: Reading) => number | null | undefined} */ part) => points.map((it) => `${x(it.at)},${y(part(it.results[nth]) ?? 0)}`);
    const band = [...along((it) => it.interval?.[0]), ...along((it) => it.interval?.[1]).reverse()];
    return svg("g", { class: bot }, svg("polygon", { points: band.join(" ") }), svg("polyline", { points: along((it) => it.value).join(" ") }));
  };
  const label = (/** @type {number} */ at, /** @type {string} */ text) => svg("text", { x: x(at), y: height - 6, "text-anchor": "middle" }, text);
  const isInside = now !== null && x(now) > x(first) + 50 && x(now) < x(last) - 50;
  const present = isInside ? [svg("line", { class: "now", x1: x(now), x2: x(now), y1: y(0), y2: y(100) }), label(now, "now")] : [];
  const ends = [points[0], points[points.length - 1]].map((it) => label(it.at, it.label));
  return svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Win rates, as in the table below" }, ...[0, 50, 100].flatMap(rule), ...present, ...bots.map(curve), ...ends);
}

/** @param {Subject} subject */
export const askToSweep = (subject) =>
  job("Sweep", subject, [], async (question, use) => {
    const swept = await ask("sweep", question);
    if (swept.points.length === 0) throw new Error("The pack loads with none of those values.");
    const head = h("tr", {}, h("th"), ...swept.bots.map((it) => h("th", it, `${it} wins`)));
    const row = (/** @type {Tried} */ it) => h("tr", {}, h("td", {}, use(it)), ...it.results.map((it) => h("td", {}, `${figure(it)}%`, it.stuck > 0 && h("small", "warn", ` ${it.stuck} stuck`))));
    return [chart(swept), h("p", "hint", `${counted(swept.points[0].results[0].games, "game")} for each bot and value. Each band is 95% sure.`), h("table", {}, head, ...swept.points.map(row))];
  });

/** @param {Subject} subject */
export function askToTune(subject) {
  const bot = select(BOTS, { value: "casual" });
  const metric = select([["win_rate.percent", "wins, in %"], ["turns_to_win.p50", "turns to win"]]);
  const target = numberBox(60, 0, 1_000_000);
  return job("Tune", subject, [field("Bot", bot), field("Result", metric), field("Target", target)], async (question, use) => {
    const [who, unit] = [bot.value, metric.selectedIndex === 0 ? "% of its games" : " turns"];
    const { is_found, was_stopped, range, best } = await ask("tune", { ...question, target: `${who}:${metric.value}=${target.value}` });
    const [result] = best.results;
    const doubt = result.interval ? ` (95% sure of ${result.interval.map(Math.round).join(" to ")})` : "";
    const outcome = result.value === null ? "wins no game" : `wins ${unit === " turns" ? "in " : ""}${figure(result)}${unit}${doubt}`;
    const lead = is_found ? "Found." : was_stopped ? "It was stopped. This is the nearest so far." : `No value from ${range.join(" to ")} meets the target. Try a wider range, or another number. This is the nearest.`;
    return [h("p", is_found ? "good" : "warn", lead), h("p", {}, `At ${best.label}, the ${who} bot ${outcome}, over ${counted(result.games, "game")}.`), Object.assign(use(best), { className: "primary" })];
  });
}
