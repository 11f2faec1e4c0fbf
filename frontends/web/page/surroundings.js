/* exported Surroundings, element */
// What the page has around the canvas: files, an alert, the licences, and words for screen readers.

const MOST_READ_OUT = 50;
const MOST_UPLOAD_MIB = 256;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

class Surroundings {
  /** @param {Game} game @param {Play} play */
  constructor(game, play) {
    this.game = game;
    this.play = play;
    this.alert = element("alert", HTMLElement);
    this.picker = element("file", HTMLInputElement);
    this.licences = element("licences", HTMLDialogElement);
    /** What was last told, so that it is told once. */
    this.told = { trouble: "", heading: "", focus: "" };
    this.isFull = false;

    const backToTheGame = () => element("screen", HTMLElement).focus();
    element("alert-download", HTMLElement).onclick = () => {
      play(() => this.download());
      backToTheGame();
    };
    element("alert-close", HTMLElement).onclick = () => {
      this.alert.hidden = true;
      backToTheGame();
    };
    this.picker.onchange = () => void this.upload(this.picker.files?.[0]).then(() => (this.picker.value = ""));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      void this.upload(event.dataTransfer?.files[0]);
    });
    document.addEventListener("fullscreenchange", () => this.noteFullScreen());
  }

  noteFullScreen() {
    this.isFull = Boolean(document.fullscreenElement);
    this.play((game) => game.note_full_screen(this.isFull));
  }

  download() {
    const [name, text] = this.game.download() ?? [];
    if (name === undefined) return;
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {File | undefined} file */
  async upload(file) {
    if (file === undefined) return;
    const bytes = file.size > MOST_UPLOAD_MIB << 20
      ? `it is larger than the limit of ${MOST_UPLOAD_MIB} MiB`
      : await file.arrayBuffer().catch(() => "it cannot be read");
    this.play((game) =>
      typeof bytes === "string" ? game.refuse(`${file.name}: ${bytes}`) : game.upload(file.name, new Uint8Array(bytes)),
    );
  }

  /** Called within the event of an input, since only then may a page do these. */
  grantWishes() {
    const wish = this.game.take_wish();
    if (wish === "download") this.download();
    if (wish === "upload") this.picker.click();
    if (wish === "licences") this.licences.showModal();
    if (this.game.wants_full_screen() !== this.isFull) {
      this.isFull = !this.isFull;
      const change = async () => (this.isFull ? document.documentElement.requestFullscreen() : document.exitFullscreen());
      change().catch(() => this.noteFullScreen());
    }
  }

  tell() {
    const { game, told } = this;
    const log = element("log", HTMLElement);
    for (const textContent of game.news()) {
      log.append(Object.assign(document.createElement("p"), { textContent }));
      if (log.childElementCount > MOST_READ_OUT) log.firstElementChild?.remove();
    }
    const [heading, focus] = game.whereabouts();
    if (heading !== told.heading || focus !== told.focus) {
      element("focus", HTMLElement).textContent = heading === told.heading ? focus : `${heading}. ${focus}`;
      document.documentElement.lang = game.language();
    }
    const trouble = game.trouble() ?? "";
    if (trouble !== told.trouble) {
      this.alert.hidden = trouble === "";
      element("alert-text", HTMLElement).textContent = trouble;
      element("alert-download", HTMLElement).textContent = game.say("page-download");
    }
    this.told = { trouble, heading, focus };
  }

  /** The game could not be kept, so the alert comes back even if it was closed. */
  insist() {
    this.told.trouble = "";
    this.tell();
  }
}
