// How soon the language server and the studio follow an edit, on Malloc World and on a pack of 30,000 records.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { environment, home, launch, program, tomlquest, write } from "../../web/tests/harness.js";
import { LAPTOP, Studio } from "../tests/harness.js";

const EDITS = 11;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const told = (times) => `${times.sort((one, other) => one - other)[times.length >> 1].toFixed(0)} ms at the median, ${times.at(-1).toFixed(0)} at most`;

tomlquest(["new", "malloc", "--copy", "malloc-world"]);
tomlquest(["new", "large"]);
const record = (n) => `[items.ore-${n}]\nstack = 20\n[recipes.ore-${n}]\nneeds.wood = 2\n[monsters.bug-${n}]\nhp = 9\ndrops.ore-${n} = 1\n`;
write("large/monsters.toml", Array.from({ length: 10_000 }, (_, n) => record(n)).join(""));

async function timeTheServer(pack) {
  const server = spawn(program, ["lsp"], { cwd: home, env: environment });
  const [uri, text] = [pathToFileURL(join(home, pack, "monsters.toml")).href, readFileSync(join(home, pack, "monsters.toml"), "utf8")];
  const send = (method, params, id) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  const timed = async (act, awaited) => {
    const start = performance.now();
    act();
    for (let heard = ""; !heard.includes(awaited); ) heard = heard.slice(-99) + (await once(server.stdout, "data"));
    return performance.now() - start;
  };
  await timed(() => send("initialize", { capabilities: {} }, 0), '"id":0');
  await timed(() => send("textDocument/didOpen", { textDocument: { uri, version: 0, text } }), '"version":0');
  const line = text.split("\n").findIndex((it) => it.startsWith("hp = "));
  const [faults, completions, start] = [[], [], { line, character: 5 }];
  for (let version = 1; version <= EDITS; version++) {
    await pause(150);
    // A digit, and a slip that the next key takes back.
    const contentChanges = [{ range: { start, end: { line, character: version % 2 ? 5 : 6 } }, text: version % 2 ? "x" : "1" }];
    faults.push(await timed(() => send("textDocument/didChange", { textDocument: { uri, version }, contentChanges }), `"version":${version}`));
    completions.push(await timed(() => send("textDocument/completion", { textDocument: { uri }, position: { line, character: 1 } }, version), `"id":${version}`));
  }
  console.log(`${pack}: faults after a key: ${told(faults)}; a completion: ${told(completions)}`);
  server.kill();
}

async function timeThePage(browser, pack, id) {
  const context = await browser.newContext(LAPTOP);
  context.setDefaultTimeout(180_000);
  const studio = await Studio.start(context, pack);
  await studio.game();
  await studio.page.evaluate(() => {
    addEventListener("keydown", () => (window.times = { key: performance.now() }), true);
    addEventListener("applied", () => requestAnimationFrame(() => (window.times.game ??= performance.now() - window.times.key)));
    const note = (name, selector) => new MutationObserver(() => window.times && (window.times[name] ??= performance.now() - window.times.key)).observe(document.querySelector(selector), { childList: true });
    note("sheet", ".sheet table");
    addEventListener("applied", () => note("rates", ".rates tbody"), { once: true });
  });
  const all = [];
  for (let edit = 0; edit < (pack === "large" ? 3 : EDITS); edit++) {
    await studio.page.locator(".rates:not(.stale) tbody tr").first().waitFor();
    await studio.page.getByText(/games? each\./).waitFor();
    await studio.type(id, "hp", String(20 + edit));
    await studio.page.waitForFunction(() => window.times.game && window.times.rates > window.times.game);
    all.push(await studio.page.evaluate(() => window.times));
  }
  console.log(`${pack}: after Enter, ${["sheet", "game", "rates"].map((it) => `${it}: ${told(all.map((times) => times[it]))}`).join("; ")}`);
  await context.close();
  studio.server.kill();
}

const browser = await launch();
for (const [pack, id] of [["malloc", "boss"], ["large", "bug-0"]]) {
  await timeTheServer(pack);
  await timeThePage(browser, pack, id);
}
await browser.close();
