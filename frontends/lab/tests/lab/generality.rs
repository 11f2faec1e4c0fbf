//! The program knows no pack.

use std::path::Path;

use crate::bundled;

fn sources(folder: &Path, found: &mut Vec<(String, String)>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources(&path, found);
        } else {
            let text = std::fs::read_to_string(&path).unwrap().to_lowercase();
            found.push((
                path.display().to_string(),
                text.split("#[cfg(test)]").next().unwrap().to_owned(),
            ));
        }
    }
}

#[test]
fn no_source_file_names_a_packs_creatures_or_skills() {
    // Plain English, which the engine has its own use for.
    const PLAIN: &[&str] = &["land", "arrow", "bear", "deer"];
    let (root, mut files) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), Vec::new());
    for part in [
        "engine",
        "frontends/authoring",
        "frontends/bots",
        "frontends/cli",
        "frontends/desktop",
        "frontends/driver",
        "frontends/screens",
        "frontends/lab",
        "frontends/paint",
        "frontends/sdl",
        "frontends/web",
    ] {
        sources(&root.join(part).join("src"), &mut files);
    }
    let mut named = Vec::new();
    for id in ["dragon", "bomber", "keyboard-hero", "sheriff"] {
        let pack = bundled(id, "normal", &[]);
        let monsters = pack
            .kinds
            .iter()
            .filter(|(_, kind)| kind.body.is_some() || kind.device.is_some())
            .map(|(id, _)| pack.kinds.key(id));
        let ids: Vec<&str> = monsters
            .chain(pack.skills().map(|(id, _)| pack.counters.key(id)))
            .chain(pack.roles.keys())
            .chain(pack.teams.keys())
            .chain(pack.songs.keys())
            .chain([id, "ape", "bullet"])
            .filter(|id| !PLAIN.contains(id))
            .collect();
        for (path, text) in &files {
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
            named.extend(
                words.filter(|word| ids.contains(word)).map(|word| format!("{path}: {word}")),
            );
        }
    }
    assert_eq!(named, [""; 0]);
}
