/* global Display, Speaker, Surroundings, element, listenToControllers, listenToKeys, listenToPointers, wasm_bindgen */
// Unpacks the game, and joins it to the page. The build puts this after the other scripts, in one scope.

/** The bytes that an element holds in base64. @param {string} id */
function takeBytes(id) {
  const holder = element(id, HTMLScriptElement);
  const text = atob(holder.text);
  holder.remove();
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

/** @param {string} text */
function showProblem(text) {
  element("problem", HTMLElement).textContent = text;
  element("splash", HTMLElement).hidden = false;
}

async function start() {
  const unpacked = new Blob([takeBytes("runtime")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { memory } = await wasm_bindgen({ module_or_path: await new Response(unpacked).arrayBuffer() });
  const seed = /\bseed=(\d{1,20})\b/.exec(location.hash)?.[1];
  const languages = navigator.languages.join(":");
  const game = new wasm_bindgen.Game(takeBytes("game"), languages, "tomlquest", seed ? BigInt(seed) : undefined);
  const canvas = element("screen", HTMLCanvasElement);
  const crashed = game.say("page-crashed");
  let hasCrashed = false;

  /** @type {Play} */
  function play(give) {
    if (hasCrashed) return;
    give(game);
    surroundings.grantWishes();
    display.schedule();
    speaker.wake();
  }

  function leave() {
    if (hasCrashed) return;
    game.leave();
    surroundings.tell();
    display.schedule();
  }

  const speaker = new Speaker(game);
  const surroundings = new Surroundings(game, play);
  const display = new Display(canvas, game, memory, () => {
    element("splash", HTMLElement).hidden = true;
    surroundings.tell();
  });
  listenToKeys(play);
  listenToPointers(canvas, play);
  listenToControllers(play);
  addEventListener("blur", leave);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return play(() => {});
    leave();
    speaker.sleep();
  });
  addEventListener("beforeunload", (event) => {
    if (hasCrashed || game.keep()) return;
    event.preventDefault();
    surroundings.insist();
  });
  addEventListener("error", ({ error }) => {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return;
    hasCrashed = true;
    display.stop();
    speaker.sleep();
    showProblem(crashed);
  });
  // In the studio, the author may be typing elsewhere.
  if (!window.frameElement) canvas.focus();
  window.tomlquest = { game, play, display };
}

start().catch((error) => showProblem(`${element("problem", HTMLElement).dataset.old}\n\n${error}`));
