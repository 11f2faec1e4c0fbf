// How the three bots fare, and what the last edit did to that.

import { ask } from "./api.js";
import { causeOf, counted, fill, h, oneAtATime } from "./dom.js";

/** @param {number} number */
const whole = (number) => Math.round(number).toLocaleString("en");

/** @param {Shift | undefined} shift */
function change(shift) {
  if (!shift) return null;
  const gap = Math.round(shift.b - shift.a);
  const noise = shift.noise === null ? "" : ` ±${whole(Math.ceil(shift.noise))}`;
  const title = shift.significant ? "More than luck would explain" : "Within noise: luck could explain it";
  return h("small", { className: shift.significant ? "real" : "", title }, `${gap < 0 ? "−" : "+"}${whole(Math.abs(gap))}${noise}`);
}

/** @param {Figures} figures */
function row({ bot, games, stuck, win_rate: { percent, low, high }, turns, shifts }) {
  const [bar, doubt] = [h("i", bot), h("b")];
  Object.assign(bar.style, { width: `${percent}%` });
  Object.assign(doubt.style, { left: `${low}%`, width: `${high - low}%` });
  return h(
    "tr",
    { title: `95% sure of ${whole(low)} to ${whole(high)}%` },
    h("th", { scope: "row" }, bot, stuck > 0 && h("small", "warn", `${whole((100 * stuck) / games)}% stuck`)),
    h("td", "wide", h("div", "meter", bar, doubt)),
    h("td", {}, h("strong", {}, `${whole(percent)}%`), change(shifts[0])),
    h("td", {}, h("span", {}, whole(turns)), change(shifts[1])),
  );
}

export class Rates {
  body = h("tbody");
  note = h("p", "hint", "The bots are playing…");
  element = h(
    "section",
    { className: "rates", ariaLabel: "Win rates" },
    h("table", {}, h("thead", {}, h("tr", {}, h("th", {}, "Bot"), h("th", { colSpan: 2 }, "Wins"), h("th", {}, "Turns"))), this.body),
    this.note,
  );

  play = oneAtATime(async () => {
    const { bots, change, is_done } = await ask("rates");
    if (bots[0].games > 0) {
      fill(this.body, ...bots.map(row));
      const since = change ? ` The small figures are the change from ${change}, and its noise.` : "";
      this.note.textContent = `${counted(bots[0].games, "game")} each${is_done ? "." : ", so far."}${since}`;
      this.element.classList.remove("stale");
    }
    if (!is_done) this.goOn();
  });

  goOn() {
    this.play().catch((error) => (this.note.textContent = `${causeOf(error).replace(/\.$/, "")}.`));
  }

  follow() {
    this.element.classList.add("stale");
    this.goOn();
  }
}
