// Exports games with the real program, and drives their pages in a real browser.
// TOMLQUEST names the program, and CHROMIUM the browser.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../../..");
export const program = process.env.TOMLQUEST ?? join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "release/tomlquest");
export const home = mkdtempSync(join(tmpdir(), "tomlquest-"));
export const environment = { ...process.env, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, LC_ALL: "C.UTF-8", LANGUAGE: "" };
process.on("exit", () => rmSync(home, { recursive: true, force: true }));

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const UPRIGHT = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 750, height: 342 }, deviceScaleFactor: 2.625 };

export function tomlquest(args, input = "") {
  return execFileSync(program, args, { cwd: home, env: environment, input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function write(path, text) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

let exports = 0;

/** The address of a new page of a pack. */
export function exported(pack, ...options) {
  const file = join(home, `${++exports}.html`);
  tomlquest(["export", pack, "--web", file, ...options]);
  return pathToFileURL(file).href;
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** One tab, or one frame, with a game in it. */
export class Tab {
  static async open(context, address, before) {
    const tab = new Tab(await context.newPage());
    if (before) await tab.page.addInitScript(before);
    await tab.page.goto(address);
    await tab.ready();
    return tab;
  }

  constructor(page, frame = page) {
    Object.assign(this, { page, frame, requests: [], errors: [] });
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  async ready() {
    await this.frame.waitForFunction(() => document.getElementById("splash")?.hidden || document.getElementById("problem")?.textContent);
    const problem = await this.frame.textContent("#problem");
    if (problem) throw new Error(problem);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Runs a line of the prompt, and gives what `play --json` would. */
  submit(line) {
    return this.frame.evaluate((line) => {
      let answer;
      window.tomlquest.play((game) => (answer = game.submit(line)));
      return JSON.parse(answer);
    }, line);
  }

  state() {
    return this.frame.evaluate(() => JSON.parse(window.tomlquest.game.state()));
  }

  /** What is on screen once any errand has ended. Areas are in CSS pixels. */
  async layout() {
    await this.frame.waitForFunction(() => !JSON.parse(window.tomlquest.game.layout()).busy);
    return this.frame.evaluate(() => {
      window.tomlquest.display.paint();
      const layout = JSON.parse(window.tomlquest.game.layout());
      const canvas = document.getElementById("screen");
      const box = canvas.getBoundingClientRect();
      const scale = box.width / canvas.width;
      for (const it of layout.targets) {
        Object.assign(it, { x: box.left + (it.x + it.width / 2) * scale, y: box.top + (it.y + it.height / 2) * scale });
        Object.assign(it, { width: it.width * scale, height: it.height * scale });
      }
      return layout;
    });
  }

  async labels() {
    return (await this.layout()).targets.map((it) => it.label);
  }

  async find(label) {
    const { targets } = await this.layout();
    return targets.find((it) => it.label === label) ?? targets.find((it) => it.label.startsWith(label));
  }

  async click(label) {
    const target = await this.find(label);
    if (!target) throw new Error(`no ${label} among ${await this.labels()}`);
    await this.page.mouse.click(target.x, target.y);
  }

  async keys(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.layout();
    }
  }

  /** One finger, through some points. */
  async touch(points, holdMs = 0) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    for (const [nth, { x, y }] of points.entries()) {
      await this.session.send("Input.dispatchTouchEvent", { type: nth ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
    }
    await this.page.waitForTimeout(holdMs);
    await this.session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Drags the list up until the choice is in sight, and taps it. */
  async tap(label) {
    for (let drags = 0; drags < 12; drags++) {
      const target = await this.find(label);
      if (target) return this.touch([target]);
      const { x, y } = (await this.layout()).targets.findLast((it) => it.label.length > 1);
      await this.touch([0, 30, 130].map((rise) => ({ x, y: Math.max(1, y - rise) })));
    }
    throw new Error(`no ${label} among ${await this.labels()}`);
  }

  /** Leaves a picture in the folder that SCREENSHOTS names. */
  async look(name) {
    await this.layout();
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
