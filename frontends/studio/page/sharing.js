// Exporting the game.

import { send } from "./api.js";
import { button, causeOf, counted, download, fill, h } from "./dom.js";

export class Sharing {
  id = "game";
  health = h("p");
  status = h("p", { role: "status" });
  element = h(
    "div",
    "sharing",
    h("h2", {}, "Give the game to a friend"),
    this.health,
    h(
      "div",
      "cards",
      button(h("span", {}, h("strong", {}, "Export the page"), "One file that plays in any browser, on a phone too, with nothing to install."), () => this.export(false), { className: "card" }),
      button(h("span", {}, h("strong", {}, "Export for itch.io"), "The same page in a zip. Upload it there as an HTML game."), () => this.export(true), { className: "card" }),
    ),
    this.status,
    h("p", "hint", "Players' saves go on opening in a newer export."),
  );

  /** @param {Links} links */
  constructor(links) {
    this.element.append(button("Change its title, version and credits", () => links.showRecord("pack", ""), { className: "link" }));
  }

  async refresh() {}

  /** @param {Faults} found */
  setFaults({ faults, verdict }) {
    const errors = faults.filter((it) => it.is_error).length;
    fill(this.health, errors > 0 ? h("span", "bad", `The pack has ${counted(errors, "error")} to mend first. They are under Text.`) : verdict);
  }

  /** @param {boolean} isZip */
  async export(isZip) {
    const name = `${this.id}.${isZip ? "zip" : "html"}`;
    fill(this.status, "Checking the pack, and putting the page together…");
    try {
      const blob = await (await send("export", JSON.stringify({ is_zip: isZip }))).blob();
      download(name, blob);
      fill(this.status, h("span", "good", `${name} (${(blob.size / 1e6).toFixed(1)} MB) is among your downloads.`));
    } catch (error) {
      fill(this.status, h("span", "bad", causeOf(error)));
    }
  }
}
