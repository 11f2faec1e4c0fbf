import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { DESKTOP, SIDEWAYS, Tab, UPRIGHT, exported, home, launch, tomlquest, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const SMALL = `
pack = { id = "small", name = "Small" }
terrain.floor = {}
pickups.flag.on_touch = ["win"]
zones.hall = { floor = "floor", legend.f = "flag", map = "@.......f" }
`;
write("small/pack.toml", SMALL);
const small = exported("small");
const mallocWorld = `${exported("malloc-world")}#seed=1`;

/** Tabs of one browser profile, closed when the test ends. None may have logged an error. */
async function profile(t, options = DESKTOP) {
  const context = await browser.newContext(options);
  const tabs = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(tabs.flatMap((tab) => tab.errors), []);
  });
  return async (address, before) => {
    tabs.push(await Tab.open(context, address, before));
    return tabs.at(-1);
  };
}

const place = async (tab) => {
  const { player, turn } = await tab.state();
  return [player.x, player.y, turn];
};

const hide = (tab, isHidden) =>
  tab.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);

test("it is played by keys, makes no request, and goes on after a reload", async (t) => {
  const tab = await (await profile(t))(mallocWorld);
  assert.equal(await tab.page.title(), "Malloc World");
  await tab.look("desktop-title");
  assert(!(await tab.labels()).includes("Quit"));
  await tab.keys("Enter Enter Enter ArrowLeft");
  await tab.look("desktop-play");
  const before = await tab.state();
  assert(before.turn > 0);
  assert.match(await tab.page.textContent("[role=log]"), /The Stack/);
  await tab.reload();
  await tab.click("Continue");
  assert.deepEqual(await tab.state(), before);
  assert(tab.requests.every((it) => mallocWorld.startsWith(it)), tab.requests.join());
});

for (const [name, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`touch alone plays, goes on and wins, ${name}`, async (t) => {
    tomlquest(["new", name, "--template", "starter"]);
    const tab = await (await profile(t, phone))(`${exported(name)}#seed=1`);
    const size = await tab.page.evaluate(() => document.getElementById("screen").width);
    assert(Math.abs(size - phone.viewport.width * phone.deviceScaleFactor) <= 1);
    await tab.tap("New game");
    if (await tab.find("Normal")) await tab.tap("Normal");
    await tab.tap("OK");
    await tab.layout();
    const before = await place(tab);
    await tab.reload();
    await tab.tap("Continue");
    assert.deepEqual(await place(tab), before);
    await tab.look(`${name}-play`);
    for (let taps = 0; (await tab.state()).scene !== "won"; taps++) {
      const { targets, focus } = await tab.layout();
      assert(taps < 400 && targets.every((it) => !it.label || Math.min(it.width, it.height) >= 40), JSON.stringify(targets));
      await tab.tap(["OK", focus, "×"].find((label) => targets.some((it) => it.label === label)) ?? focus);
      await tab.layout();
    }
    await tab.look(`${name}-won`);
  });
}

test("each bundled game's recording has the desktop's checksums, and each game and template starts", async (t) => {
  const open = await profile(t);
  const templates = ["quest", "dungeon", "farm", "puzzle", "adventure"];
  templates.forEach((name) => tomlquest(["new", name, "--template", name]));
  const bundled = JSON.parse(tomlquest(["packs", "--json"])).map((it) => it.id);
  assert(bundled.length >= 6);
  for (const pack of [...bundled, ...templates]) {
    tomlquest(["sim", pack, "--runs", "1", "--record", "game.rec"]);
    const tab = await open(exported(pack));
    const recording = readFileSync(join(home, "game.rec"), "utf8");
    assert.equal(await tab.page.evaluate((text) => window.tomlquest.game.replay(text), recording), recording.match(/^# =/gm).length, pack);
    const { events, ...begun } = await tab.submit("new 5");
    const desktops = JSON.parse(tomlquest(["play", pack, "--seed", "5", "--json", "--saves", "none"]).split("\n")[0]);
    assert.deepEqual([begun.player, begun.choices], [desktops.player, desktops.choices], `${pack} ${events}`);
    await tab.look(`desktop-${pack}`);
    await tab.page.close();
  }
});

test("a game in real time runs by itself, and stands still in a hidden tab", async (t) => {
  const tab = await (await profile(t))(exported("bomber"));
  await tab.submit("new 1");
  await tab.page.waitForFunction(() => JSON.parse(window.tomlquest.game.state()).turn > 5);
  await hide(tab, true);
  const { turn } = await tab.state();
  await tab.page.waitForTimeout(300);
  await hide(tab, false);
  await tab.page.waitForTimeout(300);
  assert.equal((await tab.state()).turn, turn);
  await tab.click("Back to the game");
  await tab.page.waitForFunction((turn) => JSON.parse(window.tomlquest.game.state()).turn > turn, turn);
});

test("two tabs keep both games, and a closed one loses nothing", async (t) => {
  const open = await profile(t);
  const [one, other] = [await open(small), await open(small)];
  await one.keys("Enter ArrowRight");
  await other.keys("Enter ArrowRight ArrowRight ArrowRight");
  for (const tab of [one, other]) {
    await Promise.all([tab.page.waitForEvent("close"), tab.page.close({ runBeforeUnload: true })]);
  }
  const third = await open(small);
  const columns = [];
  for (const name of ["autosave", "autosave-2"]) columns.push((await third.submit(`load ${name}`)).player.x);
  assert.deepEqual(columns.sort(), [1, 3]);
});

test("each game has its own saves and settings, and a newer export has the older one's", async (t) => {
  const open = await profile(t);
  const first = await open(small);
  await first.keys("Enter ArrowRight Escape");
  await first.click("Options");
  await first.click("Language");
  await first.reload();
  write("renamed/pack.toml", SMALL.replace('id = "small"', 'id = "larger", former_ids = ["small"]').replace("@..", "@..."));
  const newer = await open(exported("renamed"));
  await newer.click("Continuer");
  assert.equal((await newer.state()).player.x, 1);
  const labels = await (await open(mallocWorld)).labels();
  assert(labels.includes("Options") && !labels.some((it) => it.startsWith("Continue")), labels.join());
});

async function download(tab, ask) {
  const [file] = await Promise.all([tab.page.waitForEvent("download"), ask()]);
  await file.saveAs(join(home, "downloaded.toml"));
  return JSON.parse(tomlquest(["play", "small", "--load", "downloaded.toml", "--json", "--saves", "none"]).split("\n")[0]);
}

async function upload(tab, file) {
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("Load from a file")]);
  const { title } = await tab.layout();
  await chooser.setFiles(join(home, file));
  await tab.page.waitForFunction((title) => JSON.parse(window.tomlquest.game.layout()).title !== title, title);
}

test("a save goes to the desktop and back, and any other file is refused", async (t) => {
  const tab = await (await profile(t))(small);
  tomlquest(["play", "small", "--saves", "kept"], "right\nright\nsave far\n");
  tomlquest(["play", "--saves", "kept"], "save other\n");
  for (const file of ["kept/other.toml", "small/pack.toml"]) {
    await upload(tab, file);
    await tab.keys("Escape");
    assert(!(await tab.labels()).includes("Load…"));
  }
  await upload(tab, "kept/far.toml");
  await tab.keys("ArrowRight Escape");
  assert.equal((await download(tab, () => tab.click("Download a save"))).player.x, 3);
});

const NO_STORAGE = {
  full: () => {
    for (let size = 1 << 22, nth = 0; size >= 1; nth++) {
      try {
        localStorage.setItem(nth, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  "does not let": () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("no", "SecurityError");
      },
    }),
};
for (const [cause, breakStorage] of Object.entries(NO_STORAGE)) {
  test(`it says "${cause}" of storage, and offers the download`, async (t) => {
    const tab = await (await profile(t))(small, breakStorage);
    await tab.keys("Enter ArrowRight ArrowRight");
    assert.match(await tab.page.innerText("[role=alert]"), new RegExp(cause));
    await tab.look("no-storage");
    assert.equal((await download(tab, () => tab.page.click("#alert-download"))).player.x, 2);
  });
}

test("sound starts with the first input, and not before", async (t) => {
  const listen = () => {
    window.loudest = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (time) {
      if (this.context.state === "running") window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, time);
    };
  };
  const tab = await (await profile(t))(mallocWorld, listen);
  await tab.page.waitForTimeout(300);
  assert.equal(await tab.page.evaluate(() => window.loudest), 0);
  await tab.keys("ArrowDown");
  await tab.page.waitForFunction(() => window.loudest > 0.01);
});

test("a controller and the mouse play, and the screen can be filled", async (t) => {
  const tab = await (await profile(t))(small, () => {
    window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [null, window.pad];
  });
  await tab.page.evaluate(() => {
    window.pad.buttons[0].pressed = true;
    dispatchEvent(new Event("gamepadconnected"));
    window.pad.axes[0] = 0.9;
  });
  await tab.page.waitForFunction(() => JSON.parse(window.tomlquest.game.state()).player.x > 1);
  await tab.page.evaluate(() => (window.pad.axes[0] = 0));
  await tab.submit("new");
  for (const label of ["Menu", "Options", "Full screen"]) await tab.click(label);
  await tab.page.waitForFunction(() => document.fullscreenElement);
});

test("a pack's text stays text, and its credits and licences go with it", async (t) => {
  const markup = "</script></title></pre><img src=x onerror=alert(1)><!--";
  const text = JSON.stringify(markup);
  const pack = SMALL.replace('name = "Small"', `name = ${text}, description = ${text}, credits = [${text}]`);
  write("markup/pack.toml", pack.replace("zones.hall = {", `zones.hall = { description = ${text},`));
  write("markup/LICENSE.txt", `Mine. ${markup}`);
  const tab = await (await profile(t))(exported("markup"));
  assert.equal(await tab.page.title(), markup);
  await tab.click("Credits");
  await tab.click("Licences");
  const licences = await tab.page.innerText("dialog[open] pre");
  assert([`Mine. ${markup}`, "SIL OPEN FONT LICENSE", "Mozilla Public License"].every((it) => licences.includes(it)));
  await tab.keys("Escape Escape 1");
  assert((await tab.page.textContent("[role=log]")).includes(markup));
  assert.equal(await tab.page.locator("img").count(), 0);
});
