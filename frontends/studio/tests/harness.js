// Starts a studio with the real program, and drives its page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { Tab, environment, home, program } from "../../web/tests/harness.js";

export const LAPTOP = { viewport: { width: 1366, height: 680 } };

export class Studio {
  /** In a folder, which is made if need be. */
  static async start(context, folder, ...args) {
    mkdirSync(join(home, folder), { recursive: true });
    const server = spawn(program, ["studio", "--no-open", ...args], { cwd: join(home, folder), env: environment, stdio: ["ignore", "pipe", "inherit"] });
    process.on("exit", () => server.kill());
    const [address] = await once(createInterface(server.stdout), "line");
    return new Studio({ context, folder, server, address }).open();
  }

  constructor(parts) {
    Object.assign(this, parts, { errors: [], requests: [] });
  }

  async open() {
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.errors.push(error.stack || error.message));
    this.page.on("request", (request) => this.requests.push(request.url()));
    await this.page.goto(this.address);
    return this;
  }

  secondTab() {
    return new Studio({ ...this }).open();
  }

  file(name) {
    return readFileSync(join(home, this.folder, name), "utf8");
  }

  press(name, within = this.page) {
    return within.getByRole("button", { name, exact: typeof name === "string" }).first().click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  get dialog() {
    return this.page.locator("dialog[open]").last();
  }

  /** Fills the dialog's fields by their labels, and submits it. */
  async answer(fields, ok) {
    for (const [label, value] of Object.entries(fields)) {
      const control = this.dialog.locator(".field", { hasText: new RegExp(`^${label}`) }).locator("input, select");
      await ((await control.evaluate((it) => it.tagName)) === "SELECT" ? control.selectOption(value) : control.fill(value));
    }
    await this.press(ok, this.dialog);
  }

  cell(id, key) {
    return this.page.locator(`[data-id="${id}"][data-key="${key}"]`);
  }

  async type(id, key, text) {
    await this.cell(id, key).click();
    await this.page.keyboard.type(`${text}\n`);
    await this.saved();
  }

  saved() {
    return until(async () => (await this.page.locator(".sheet input, .sheet .saving").count()) === 0);
  }

  /** The point of a tile of a map that is so wide. */
  async point([x, y], width) {
    const box = await this.page.getByRole("application").boundingBox();
    return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.width) / width];
  }

  /** Does something, and waits until the server has taken the change and the page has asked for the result. */
  async changing(act) {
    const taken = this.page.waitForResponse(/\/(set|add|add-zone|draw|join|choose|upload|undo)(\?|$)/);
    const followed = taken.then(() => this.page.waitForResponse(/\/faults$/));
    await act();
    await followed;
  }

  async game() {
    await this.page.locator('.game[aria-busy="false"]').waitFor();
    return new Tab(this.page, await (await this.page.locator("iframe").elementHandle()).contentFrame());
  }

  /** Leaves a picture in the folder that SCREENSHOTS names. */
  async look(name) {
    if (!process.env.SCREENSHOTS) return;
    await this.page.waitForTimeout(500);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `studio-${name}.png`) });
  }
}

export async function until(holds) {
  for (let tries = 0; tries < 600; tries++) {
    if (await holds()) return;
    await new Promise((done) => setTimeout(done, 50));
  }
  throw new Error(`it never came true: ${holds}`);
}
