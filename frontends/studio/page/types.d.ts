// What the server answers, as `src/routes.rs` names it.

type Step = { step: number; what: string };
type Offer = { id: string; about: string | null };
type State = {
  revision: number;
  id: string | null;
  name: string | null;
  /** None for a pack that is built in. */
  folder: string | null;
  /** These two are only for an empty folder. */
  templates: Offer[];
  packs: Offer[];
  undo: Step | null;
  redo: Step | null;
  no_runtime: string | null;
};

/** Lines and columns count from 1, in characters. */
type Place = { file: string; line: number; column?: number; end_line?: number; end_column?: number };
type Fix = { place: Place; text: string };
type Fault = { is_error: boolean; message: string; help: string | null; place: Place | null; fixes: Fix[] };
type Faults = { faults: Fault[]; loads: boolean; verdict: string | null; files: { name: string; is_own: boolean }[] };
type FileText = { text: string; stamp: string | null; is_own: boolean; damage: string | null };

type Kind = "flag" | "counts" | "amount" | "list" | "choice" | "text" | "toml";
type Column = { keys: string[]; about: string; kind: Kind; is_used: boolean; takes_one: boolean };
type Cell = { value: unknown; toml: string; parts: [string, string][]; like: string | null; is_own: boolean; place: Place | null };
type Row = { id: string; icon: string | null; can_rename: boolean; cells: (Cell | null)[] };
type Table = { name: string; about: string; is_single: boolean; count: number };
type Sheet = { tables: Table[]; columns: Column[]; rows: Row[]; total: number; offset: number };
/** A word has no sample, and a key has. */
type Form = { name: string; about: string; sample?: string };
type Choice = { table: string; id: string; name?: string | null; icon: string | null };

type Tile = [number, number];
type Mark = { terrain: string | null; thing: string | null };
type Drawing = { kind: "drawn"; rows: string[]; legend: Record<string, Mark>; floor: string | null; icons: Record<string, string | null>; has_scatter: boolean };
type Shown = (Drawing | { kind: "generated" | "tiled"; picture: string }) & { size: Tile; stamp: string };
type Stage = { seed?: number; zone?: string; x?: number; y?: number; level?: number; items?: Record<string, number> };

type Use = Choice & { source: string | null; was: string | null };
type GraphNode = Choice & { says: string | null; needs: number[]; why_not: string | null };

type Shift = { a: number; b: number; noise: number | null; significant: boolean };
type Figures = { bot: string; games: number; stuck: number; win_rate: { percent: number; low: number; high: number }; turns: number; shifts: Shift[] };
type Reading = { value: number | null; interval: [number, number] | null; games: number; stuck: number };
type Tried = { at: number; label: string; toml: string; results: Reading[] };

interface Answers {
  state: State;
  begin: null;
  undo: null;
  faults: Faults;
  file: FileText;
  save: { stamp: string };
  sheet: Sheet;
  ids: Choice[];
  set: null;
  add: null;
  rename: null;
  remove: null;
  uses: string[];
  forms: { is_list: boolean; forms: Form[] };
  map: Shown;
  draw: { stamp: string };
  "add-zone": null;
  join: { id: string };
  art: { total: number; uses: Use[] };
  stock: Choice[];
  choose: null;
  graph: { nodes: GraphNode[]; total: number; is_stale: boolean; choices: [string, string][] };
  rates: { bots: Figures[]; change: string | null; is_done: boolean };
  sweep: { now: number | null; bots: string[]; points: Tried[] };
  tune: { is_found: boolean; was_stopped: boolean; range: [string, string]; best: Tried };
  progress: { played: number; expected: number };
}

/** One tab of the studio. */
interface Part {
  element: HTMLElement;
  /** Shows the pack as it is now. */
  refresh(): Promise<void>;
}

/** What one part can ask of the others. */
interface Links {
  showRecord(table: string, id: string): void;
  showPlace(place: Place, fix?: Fix): void;
  showArt(table: string, id: string): void;
  play(stage: Stage): void;
}

interface TriedGame {
  apply(bundle: Uint8Array): void;
  start_at(json: string): void;
  watch(bot: string): void;
}

interface Window {
  /** In the game's frame, once it has started. */
  tomlquest?: { play(give: (game: TriedGame) => void): void };
}
