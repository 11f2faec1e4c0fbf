// Prints the licences of all that is in the executables and in the runtime for browsers.
// `node .ci/licences.js > frontends/authoring/LICENCES.txt` renews the copy that goes with each export.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const SYSTEMS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const BUILDS = [
  ["-p", "tomlquest", "-p", "tomlquest-sdl", "--features", "tomlquest-sdl/sdl", ...SYSTEMS.flatMap((it) => ["--target", it])],
  ["-p", "tomlquest-web", "--features", "page", "--target", "wasm32-unknown-unknown"],
];
const COPYRIGHT = /^\s*(copyright\s+(\(c\)|©|\d|[A-Z][a-z]+ )|©)(?!.*(notice|\[yyyy|\{yyyy|holder|license)).*$/gim;
const OWN_NAME = /^\W*(the )?mit licen[cs]e.*$/gim;

/** @param {string[]} args */
const cargo = (args) => execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });
/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replaceAll("\r", "").trim();

const tree = ["tree", "--edges", "normal,no-proc-macro", "--prefix", "none"];
const used = new Set(BUILDS.flatMap((build) => cargo([...tree, ...build]).split("\n")).map((line) => line.split(" ", 2).join(" ")));
/** @type {{ name: string, version: string, source: string | null, license: string, repository: string, manifest_path: string }[]} */
const packages = JSON.parse(cargo(["metadata", "--format-version", "1", "--all-features"])).packages;

/** Each text, with the libraries under it, by its letters alone. @type {Map<string, { text: string, users: Set<string> }>} */
const groups = new Map();
/** @param {string} whole @param {string} user */
function add(whole, user) {
  const terms = whole.split(/(?<=END OF TERMS AND CONDITIONS)/)[0];
  const isLong = terms.length > 4000;
  const owners = isLong ? [] : (terms.match(COPYRIGHT) ?? []).map((line) => `\n    ${line.trim()}`);
  const text = (isLong ? terms : terms.replace(COPYRIGHT, "").replace(OWN_NAME, "")).trim();
  const key = text.toLowerCase().replace(/https?|[^a-z]/g, "");
  const group = groups.get(key) ?? { text, users: new Set() };
  groups.set(key, group);
  group.users.add(user + owners.join(""));
}

for (const crate of packages.filter((it) => it.source && used.has(`${it.name} v${it.version}`))) {
  // These ask for no notice in a program.
  if (["BSL-1.0", "CC0-1.0"].includes(crate.license)) continue;
  const folder = dirname(crate.manifest_path);
  const files = readdirSync(folder).sort().filter((it) => /^(licen[cs]e|copying|notice)/i.test(it) && statSync(join(folder, it)).isFile());
  // The other licence of `sdl2-sys` is of a copy of SDL that is not built: the system's own is used.
  const mayBeMit = /\bMIT\b/.test(crate.license) && (!crate.license.includes(" AND ") || crate.name === "sdl2-sys");
  const texts = files.map((it) => read(join(folder, it)));
  const mit = texts.filter((it) => it.includes("Permission is hereby granted, free of charge") && it.length < 4000);
  const usual = read(mayBeMit ? "LICENSE-MIT" : "LICENSE-APACHE").replace(COPYRIGHT, "");
  const chosen = mayBeMit ? mit : texts;
  if (chosen.length === 0 && !mayBeMit && !crate.license.includes("Apache-2.0")) throw new Error(`${crate.name} has no licence file`);
  const user = `${crate.name} (${crate.license}), whose source is at ${crate.repository}`;
  (chosen.length > 0 ? chosen : [usual]).forEach((text) => add(text, user));
}

const parts = [
  `tomlquest, its games and its stock of art and sound (MIT or Apache-2.0)\n\n${read("LICENSE-MIT")}`,
  `The type, Inter\n\n${read("frontends/paint/fonts/OFL.txt")}`,
  "Rust's standard library is by The Rust Project Contributors, under the MIT licence above.\n"
    + "Each library below is in the runtime for browsers or in an executable, unchanged.",
  ...[...groups.values()].map(({ text, users }) => `${[...users].join("\n")}\n\n${text}`),
];
console.log(parts.join(`\n\n${"-".repeat(40)}\n\n`));
