type Game = wasm_bindgen.Game;

/** Gives the game an input, and then does all that follows from it. */
type Play = (give: (game: Game) => void) => void;

interface Window {
  /** For scripts that drive the page. */
  tomlquest: { game: Game; play: Play; display: Display };
}

interface Navigator {
  /** Only Chromium has it. */
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
