import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Tab, home, launch, tomlquest, write } from "../../web/tests/harness.js";
import { LAPTOP, Studio, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Its page may throw nothing, and ask nobody else for anything. */
async function start(t, folder, template, ...args) {
  if (template) tomlquest(["new", folder, "--template", template]);
  const context = await browser.newContext(LAPTOP);
  const studio = await Studio.start(context, folder, ...args);
  t.after(async () => {
    await context.close();
    studio.server.kill();
    assert.deepEqual([studio.errors, studio.requests.filter((it) => !it.startsWith(studio.address) && !/^(data|blob):/.test(it))], [[], []]);
  });
  return studio;
}

const value = (folder, key) => JSON.parse(tomlquest(["show", folder, "--key", key, "--json"]));

test("an empty folder becomes an exported game with a new map and monster, tuned to a win rate", async (t) => {
  const studio = await start(t, "first");
  const { page } = studio;
  await studio.look("welcome");
  await studio.press(/^Starter/);
  await studio.cell("troll", "hp").click();
  await studio.press("Add…");
  await studio.answer({ Id: "cave ogre" }, "Add");
  await studio.type("cave-ogre", "damage", "5-9");
  assert.match(studio.file("things.toml"), /\[monsters.cave-ogre\]\nname = "Cave ogre"\nlike = "troll"\ndamage = \[5, 9\]\n$/);
  await studio.cell("troll", "on_defeat").click();
  await studio.changing(() => page.keyboard.press("Delete"));
  await studio.cell("cave-ogre", "name").click();
  await studio.press("Column…");
  await studio.dialog.getByText("on defeat", { exact: true }).click();
  await studio.press("Show");
  await page.keyboard.press("Enter");
  await studio.dialog.getByLabel("What to add").selectOption("win");
  await studio.press("Add it");
  await studio.look("effects");
  await studio.changing(() => studio.press("Save"));

  await studio.press("Sprite…");
  await page.getByLabel("Find in the stock").fill("rpg/s");
  await studio.changing(() => studio.press("rpg/skeleton"));
  await studio.look("art");

  await studio.tab("Maps");
  await studio.press("New map…");
  await studio.changing(() => studio.answer({ Id: "lair", Width: "9", Height: "7", Floor: "flagstone", Wall: "masonry" }, "Make it"));
  await page.getByText("Use Portal").waitFor();
  await studio.press("Thicket");
  await studio.press("Rectangle");
  await page.mouse.move(...(await studio.point([3, 1], 9)));
  await page.mouse.down();
  await page.mouse.move(...(await studio.point([4, 2], 9)));
  await studio.changing(() => page.mouse.up());
  await studio.press("Brush");
  await studio.press("Cave ogre");
  await studio.changing(async () => page.mouse.click(...(await studio.point([7, 3], 9))));
  await page.getByLabel("Map", { exact: true }).selectOption("zones keep");
  await until(async () => (await page.getByRole("application").evaluate((it) => it.width / it.height)) > 2);
  await studio.press("Portal");
  await page.mouse.click(...(await studio.point([12, 2], 13)));
  await studio.answer({ "It leads to": "lair" }, "Go on");
  await page.getByText("Now choose where").waitFor();
  await studio.changing(async () => page.mouse.click(...(await studio.point([0, 3], 9))));
  assert.equal(value("first", "zones.lair.map"), "#########\n#..tt...#\n#..tt...#\nT......c#\n#.......#\n#.......#\n#########\n");
  await studio.look("maps");

  await studio.tab("Tables");
  await studio.cell("cave-ogre", "hp").click();
  await studio.press("Sweep…");
  await studio.answer({ From: "20", To: "100" }, "Sweep");
  await studio.dialog.getByRole("img").waitFor({ timeout: 240_000 });
  await studio.look("sweep");
  await studio.press("Close");
  await studio.press("Tune…");
  await studio.answer({ Bot: "reckless", Target: "60" }, "Tune");
  await studio.dialog.getByText("Found.").waitFor({ timeout: 240_000 });
  await studio.changing(() => studio.press(/^Use /));
  await page.getByText(/\b\d{3} games each.*from monsters.cave-ogre.hp,/).waitFor({ timeout: 120_000 });
  const rate = parseInt(await page.locator(".rates tr", { hasText: "reckless" }).locator("strong").textContent());
  assert(rate >= 45 && rate <= 75, `${rate}`);
  await studio.look("tables");

  await studio.tab("Share");
  const [download] = await Promise.all([page.waitForEvent("download"), studio.press(/^Export the page/)]);
  await download.saveAs(join(home, "first.html"));
  await studio.look("share");
  const given = await Tab.open(studio.context, pathToFileURL(join(home, "first.html")).href);
  assert.equal((await given.submit("new 1")).player.zone, "meadow");
});

test("each edit applies in mid-game, a bad one leaves the game running, and a game starts anywhere", async (t) => {
  const studio = await start(t, "live", "starter");
  const game = await studio.game();
  await game.submit("wait");
  await studio.press(/^levels/);
  await studio.type("1", "hp", "77");
  await until(async () => (await game.state()).player.max_hp === 77);
  await studio.type("1", "hp", "lots");
  await studio.cell("1", "hp").and(studio.page.locator("[aria-invalid]")).waitFor();
  await studio.press("1 error");
  await studio.page.getByText("The game goes on as it was").waitFor();
  assert.equal(await studio.page.getByLabel("Text of the file").evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd)), '"lots"');
  await studio.look("text");
  assert.deepEqual(await game.submit("wait").then((it) => [it.turn, it.player.max_hp]), [2, 77]);
  await studio.changing(() => studio.press("Undo"));

  await studio.press("Start from…");
  await studio.dialog.getByLabel("kit").fill("spear");
  await studio.answer({ Zone: "keep", Column: "9", Row: "2", Level: "3" }, "Start");
  await until(async () => (await game.state()).player.zone === "keep");
  const { player, bag } = await game.state();
  assert.deepEqual([player.x, player.y, player.level, bag.at(-1).item], [9, 2, 3, "spear"]);
  await studio.press("Watch");
  await until(async () => (await game.state()).scene === "won");
});

test("no key is lost while a value is being saved, and one that cannot be saved stays in its cell", async (t) => {
  const studio = await start(t, "quick", "starter");
  const { page } = studio;
  await page.route("**/set", (route) => setTimeout(() => route.continue(), 300));
  await studio.cell("rat", "hp").click();
  for (const key of "1 1 Enter 2 5 Tab 3 - 7 Tab 1 8 Enter".split(" ")) await page.keyboard.press(key);
  await studio.saved();
  const { hp, damage, xp } = value("quick", "monsters.rat");
  assert.deepEqual([hp, damage, xp], [25, [3, 7], 18]);

  await page.keyboard.press("Control+c");
  await studio.cell("troll", "xp").click();
  await studio.changing(() => page.keyboard.press("Control+v"));
  assert.equal(value("quick", "monsters.troll.xp"), 18);

  await studio.type("troll", "damage", "[1,");
  assert.deepEqual([await studio.cell("troll", "damage").textContent(), await studio.cell("troll", "damage").getAttribute("aria-invalid")], ["[1,", "true"]);
});

test("nothing is cut from a map, or removed, without being named", async (t) => {
  const studio = await start(t, "cutting", "starter");
  await studio.cell("troll", "hp").click();
  await studio.press("Remove");
  await studio.dialog.getByText("zones.keep.legend").waitFor();
  await studio.press("Cancel");

  await studio.tab("Maps");
  await studio.page.getByLabel("Map", { exact: true }).selectOption("zones keep");
  await studio.press("Resize…");
  await studio.dialog.getByLabel("Width").fill("5");
  await studio.dialog.getByText(/This cuts off: .*troll/).waitFor();
  await studio.changing(() => studio.press("Resize", studio.dialog));
  assert.equal(value("cutting", "zones.keep.map"), "#####\n#...r\nG...#\n#...#\n#####\n");
});

test("a change from another editor or tab shows at once, and is written over only by choice", async (t) => {
  const studio = await start(t, "shared", "starter");
  const { page } = studio;
  await studio.cell("rat", "hp").dblclick();
  await page.keyboard.type("9");
  const other = await studio.secondTab();
  await other.type("rat", "hp", "8");
  await page.bringToFront();
  await page.locator(".sheet input").press("Enter").catch(() => {});
  await studio.press("Keep theirs");
  await until(async () => (await studio.cell("rat", "hp").textContent()) === "8");

  await studio.tab("Text");
  const area = page.getByLabel("Text of the file");
  await until(async () => (await area.inputValue()).includes("[pack]"));
  write("shared/pack.toml", `${studio.file("pack.toml")}# theirs\n`);
  await until(async () => (await area.inputValue()).endsWith("# theirs\n"));
  await page.route("**/save", (route) => {
    write("shared/pack.toml", `${studio.file("pack.toml")}# again\n`);
    return route.continue();
  }, { times: 1 });
  await area.pressSequentially("#");
  await page.getByText("It has been changed elsewhere.").waitFor();
  assert(studio.file("pack.toml").endsWith("# again\n"));
  await studio.press("Keep mine");
  await until(async () => studio.file("pack.toml") === (await area.inputValue()));
});

test("when the server stops, the page says so and keeps what was typed", async (t) => {
  const studio = await start(t, "stopped", "starter");
  await studio.tab("Text");
  const area = studio.page.getByLabel("Text of the file");
  await until(async () => (await area.inputValue()) !== "");
  studio.server.kill();
  await studio.page.getByRole("alert").getByText("The studio has stopped").waitFor();
  await area.fill("# typed later");
  const [download] = await Promise.all([studio.page.waitForEvent("download"), studio.press("Download unsaved text")]);
  assert.equal(String(await (await download.createReadStream()).toArray()), "# typed later");
});

test("a pack's text stays text, and every part works by keyboard", async (t) => {
  const name = `<img src=x onerror="document.title='hit'"></script>`;
  tomlquest(["new", "keys", "--template", "quest"]);
  write("keys/more.toml", `items.odd.name = ${JSON.stringify(name)}\n`);
  const studio = await start(t, "keys");
  const { page } = studio;
  await studio.press(/^items/);
  await studio.cell("odd", "(id)").focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(":focus").textContent(), name);
  await studio.changing(() => page.keyboard.type("Odd\n"));
  await studio.changing(() => page.keyboard.press("Control+z"));
  assert(studio.file("more.toml").includes("onerror"));

  await page.keyboard.press("Alt+4");
  await studio.press("1 out of reach");
  await page.getByText("It is out of reach: nothing gives odd.").waitFor();
  await studio.look("needs");
  await studio.press("Dialogues");
  await page.locator(".node small").first().waitFor();
  await studio.look("dialogues");

  await page.keyboard.press("Alt+2");
  await page.getByText("Choose from the palette").waitFor();
  await page.getByRole("application").focus();
  await studio.changing(async () => {
    for (const key of ["e", "ArrowRight", "Space"]) await page.keyboard.press(key);
  });
  assert.match(await page.getByRole("button", { name: "Undo" }).getAttribute("title"), /^Paint/);
  assert.notEqual(await page.title(), "hit");
});

test("art comes from the stock or from a file, and a generator's seed can be kept", async (t) => {
  const studio = await start(t, "art", "starter");
  const { page } = studio;
  tomlquest(["stock", "rpg/troll", "--png", "my troll.png"]);
  await studio.tab("Art and sound");
  await studio.press("Rat");
  await page.locator("input[type=file]").setInputFiles(join(home, "my troll.png"));
  await studio.look("cell");
  await studio.changing(() => studio.answer({ "Cell width": "64", "Cell height": "64" }, "Use it"));
  assert.equal(value("art", `sprites.${value("art", "monsters.rat.sprite")}.sheet`), "art/my-troll.png");
  await studio.changing(() => studio.press("Undo"));
  assert(!existsSync(join(home, "art/art/my-troll.png")));

  await studio.press("Music");
  await studio.press("keep");
  const [heard] = await Promise.all([page.waitForResponse(/\/sound$/), studio.press("Hear rpg/cave")]);
  assert(Number(heard.headers()["content-length"]) > 500_000);
  await studio.changing(() => studio.press("rpg/cave"));
  assert.match(studio.file("pack.toml"), /^keep.like = "rpg\/cave"$/m);
  await studio.look("music");

  await studio.tab("Maps");
  await studio.press("Next seed");
  await until(async () => (await page.getByLabel("Seed", { exact: true }).inputValue()) === "1");
  const world = () => JSON.parse(tomlquest(["map", "art", "--seed", "1", "--json"])).meadow;
  const generated = world();
  await studio.look("seeds");
  await studio.press("Keep and paint…");
  await studio.changing(() => studio.press("Keep it"));
  assert.deepEqual([world(), value("art", "zones.meadow").generator], [generated, undefined]);
});
