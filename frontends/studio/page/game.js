// The game, on the runtime of an exported page, in a frame that stays as the pack changes.

import { send } from "./api.js";
import { countsEditor, idBox } from "./cells.js";
import { attempt, button, dialog, field, fill, h, numberBox, select, toast } from "./dom.js";

const LOOK_MS = 30;
export const BOTS = ["careful", "casual", "reckless"];

export class GamePane {
  frame = h("iframe", { title: "The game", allow: "fullscreen; gamepad; autoplay" });
  screen = h("div", "screen", h("p", {}, "The game starts once the pack has no errors."));
  bot = select(BOTS, { ariaLabel: "Bot" });
  /** @type {Stage} */
  stage = {};
  canPlay = true;
  element = h(
    "section",
    { className: "game", ariaLabel: "Game", ariaBusy: "true" },
    this.screen,
    h(
      "div",
      "bar",
      button("Restart", () => this.start(this.stage), { title: "From where you last started" }),
      button("Start from…", () => this.askForStage()),
      h("span", "gap"),
      this.bot,
      button("Watch", () => this.give((game) => game.watch(this.bot.value)), { title: "A bot plays on, until you press a key in the game" }),
    ),
  );

  /** @param {string | null} problem why there is no runtime */
  setProblem(problem) {
    this.canPlay = !problem;
    if (problem) fill(this.screen, h("p", {}, `The game cannot be shown or exported yet, since ${problem}. Then load this page again.`));
  }

  /** @param {(game: TriedGame) => void} act */
  give(act) {
    const running = this.frame.contentWindow?.tomlquest;
    if (running) running.play(act);
    else toast("The game is not running yet.", true);
  }

  focus() {
    this.frame.contentDocument?.querySelector("canvas")?.focus();
  }

  /** Applies the pack as it is now, unless it has errors. */
  async follow() {
    const response = this.canPlay && (await send("bundle", "").catch(() => null));
    if (!response) return;
    const bundle = new Uint8Array(await response.arrayBuffer());
    if (this.frame.isConnected) {
      this.frame.contentWindow?.tomlquest?.play((game) => game.apply(bundle));
      return void this.element.dispatchEvent(new Event("applied", { bubbles: true }));
    }
    this.frame.src = "game.html";
    fill(this.screen, this.frame);
    const timer = setInterval(() => {
      if (!this.frame.contentWindow?.tomlquest) return;
      clearInterval(timer);
      // The game takes Tab and the arrows, so these keys lead out of it.
      this.frame.contentWindow.addEventListener("keydown", (event) => void (event.altKey && event.code.startsWith("Digit") && this.leaveBy(event)), true);
      void attempt(async () => {
        await this.follow();
        this.give((game) => game.start_at("{}"));
        this.element.ariaBusy = "false";
      });
    }, LOOK_MS);
  }

  /** @param {KeyboardEvent} event */
  leaveBy(event) {
    event.stopPropagation();
    event.preventDefault();
    dispatchEvent(new KeyboardEvent("keydown", event));
    /** @type {HTMLElement | null} */ (document.querySelector('[role="tab"][aria-selected="true"]'))?.focus();
  }

  /** @param {Stage} stage */
  start(stage) {
    this.stage = { level: this.stage.level, items: this.stage.items, ...stage };
    this.give((game) => game.start_at(JSON.stringify(this.stage)));
    this.focus();
  }

  async askForStage() {
    const { stage } = this;
    const [zone, level] = [idBox(["player", "start"], stage.zone ?? ""), numberBox(stage.level ?? 1, 1, 10_000)];
    const [x, y, seed] = [stage.x, stage.y, stage.seed].map((it) => h("input", { type: "number", min: "0", value: String(it ?? ""), placeholder: "any" }));
    const gear = countsEditor(["player", "kit"], Object.entries(stage.items ?? {}).map(([id, count]) => [id, String(count)]));
    const body = [
      field("Zone, if not the first", zone.element),
      h("div", "row", field("Column", x), field("Row", y), field("Level", level), field("Seed", seed)),
      h("p", "hint", "Play here, under Maps, starts from a tile that you point at."),
      h("fieldset", {}, h("legend", {}, "Gear, besides the kit"), gear.element),
    ];
    if (!(await dialog("Start a game from", body, { ok: "Start" }))) return;
    const optional = (/** @type {HTMLInputElement} */ box) => (box.value === "" ? undefined : box.valueAsNumber);
    const items = Object.fromEntries(gear.pairs().map(([id, count]) => [id, Number(count) || 1]));
    this.start({ zone: zone.input.value.trim() || undefined, x: optional(x), y: optional(y), seed: optional(seed), level: level.valueAsNumber, items });
  }
}
