//! The analysis may never call a winnable pack unwinnable, so packs are altered at random, and the
//! bot tries each one that it does.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use tomlquest_engine::analysis::{Winnability, examine};
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Folder, Loader};
use tomlquest_lab::{Ending, play};

type Files = Vec<(String, String)>;

fn originals() -> Vec<Files> {
    let text = |files: Vec<(String, &[u8])>| {
        let rules = files.into_iter().filter(|(name, _)| {
            !name.contains('/') && !name.starts_with("art-") && name != "sound.toml"
        });
        rules.map(|(name, bytes)| (name, String::from_utf8_lossy(bytes).into_owned())).collect()
    };
    let others = [
        include_str!("packs/merchant.toml"),
        include_str!("packs/crypt.toml"),
        include_str!("packs/castaway.toml"),
        include_str!("packs/hunter.toml"),
        include_str!("packs/potter.toml"),
    ];
    let others = others.map(|text| vec![("pack.toml".to_owned(), text.to_owned())]);
    [tomlquest_content::files("malloc-world").unwrap(), tomlquest_content::template("starter")]
        .map(text)
        .into_iter()
        .chain(others)
        .collect()
}

/// Changes a number, takes a line out, or swaps two tiles of a drawn row.
fn alter(files: &mut Files, (place, how): (u32, u32)) {
    let is_data = |line: &&str| {
        !line.trim().is_empty()
            && !line.starts_with("# ")
            && !["name", "descr", "color", "glyph", "code", "["]
                .iter()
                .any(|key| line.starts_with(key))
    };
    let lines: Vec<(usize, String)> = files
        .iter()
        .enumerate()
        .flat_map(|(file, (_, text))| {
            text.lines().filter(is_data).map(move |line| (file, line.to_owned()))
        })
        .collect();
    let (file, line) = &lines[place as usize % lines.len()];
    let numbers: Vec<&str> =
        line.split([' ', ',', '[', ']', '}']).filter(|word| word.parse::<u32>().is_ok()).collect();
    let pick = how as usize / 8;
    let new = match numbers.get(pick % numbers.len().max(1)) {
        _ if !line.contains('=') && line.is_ascii() => {
            let mut tiles = line.clone().into_bytes();
            tiles.swap(pick % line.len(), pick / 64 % line.len());
            String::from_utf8(tiles).unwrap()
        }
        Some(number) if how % 8 > 1 => {
            let (old, at): (u32, _) =
                (number.parse().unwrap(), number.as_ptr().addr() - line.as_ptr().addr());
            let new = [0, 1, old + 1, old / 2, old * 3, old.min(1000) * 20][how as usize % 8 - 2];
            format!("{}{new}{}", &line[..at], &line[at + number.len()..])
        }
        _ => String::new(),
    };
    files[*file].1 = files[*file].1.replacen(&format!("{line}\n"), &format!("{new}\n"), 1);
}

#[test]
#[ignore = "long: CI runs it"]
fn no_pack_that_the_bot_wins_is_called_unwinnable() {
    let (originals, mut runner) = (originals(), proptest::test_runner::TestRunner::deterministic());
    let (mut unwinnable, mut open) = (0, 0);
    for round in 0..5000 {
        let mut files = originals[round % originals.len()].clone();
        let changes = prop::collection::vec(any::<(u32, u32)>(), 1..7)
            .new_tree(&mut runner)
            .unwrap()
            .current();
        changes.into_iter().for_each(|change| alter(&mut files, change));
        let folder = Folder::in_memory(
            "altered",
            files.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes())),
        );
        let Ok(loaded) = Loader::new(folder).load() else { continue };
        let examination = examine(&loaded);
        if examination.winnability != Winnability::Unwinnable {
            open += 1;
            continue;
        }
        unwinnable += 1;
        let Ok(mut game) = Game::new(loaded.pack.clone(), round as u64) else { continue };
        assert_ne!(
            play(&mut game, |_, _| {}).ending,
            Ending::Won,
            "{}\n{}",
            examination.faults,
            loaded.tables
        );
    }
    assert!(unwinnable > 200 && open > 1000, "{unwinnable} and {open}");
}
