// Malloc World's page: its size, the time to its title, a frame, and the processor that it uses when left alone.

import { statSync } from "node:fs";

import { DESKTOP, Tab, UPRIGHT, exported, launch } from "../tests/harness.js";

const at = (numbers, share) => numbers.sort((one, other) => one - other)[Math.floor(share * (numbers.length - 1))].toFixed(1);
const address = exported("malloc-world");
console.log(`page: ${(statSync(new URL(address)).size / 1e6).toFixed(2)} MB`);

const browser = await launch();
const noteTheFirstFrame = () => {
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...rest) {
    put.apply(this, rest);
    window.firstFrame ??= performance.now();
  };
};
const starts = [];
for (let run = 0; run < 7; run++) {
  const context = await browser.newContext(DESKTOP);
  starts.push(await (await Tab.open(context, address, noteTheFirstFrame)).page.evaluate(() => window.firstFrame));
  await context.close();
}
console.log(`title: ${at(starts, 0.5)} ms at the median, ${at(starts, 1)} ms at most`);

for (const [name, screen] of [["1280 x 720", DESKTOP], ["1170 x 1992", UPRIGHT]]) {
  const context = await browser.newContext(screen);
  const tab = await Tab.open(context, address);
  await tab.submit("new 1");
  await tab.submit("auto");
  const times = await tab.page.evaluate(async () => {
    const { display } = window.tomlquest;
    const [paint, times] = [display.paint.bind(display), []];
    display.paint = () => {
      const start = performance.now();
      paint();
      times.push(performance.now() - start);
    };
    window.tomlquest.play((game) => game.key("Return", true));
    await new Promise((done) => setTimeout(done, 10_000));
    return times;
  });
  console.log(`frame at ${name}, while a bot plays: ${at(times, 0.5)} ms at the median, ${at(times, 0.95)} ms at the 95th of ${times.length}`);
  await context.close();
}

const tab = await Tab.open(await browser.newContext(DESKTOP), address);
await tab.keys("Enter Enter ArrowLeft");
const session = await browser.newBrowserCDPSession();
const used = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, it) => sum + it.cpuTime, 0);
for (const state of ["with its music playing", "once that has faded", "on a blank page, for comparison"]) {
  if (state.includes("blank")) await tab.page.goto("about:blank");
  await tab.page.waitForTimeout(12_000);
  const before = await used();
  await tab.page.waitForTimeout(10_000);
  console.log(`idle, ${state}: ${(10 * ((await used()) - before)).toFixed(1)}% of a core, in all the browser's processes`);
}
await browser.close();
