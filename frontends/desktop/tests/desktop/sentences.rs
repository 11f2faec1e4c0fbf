//! The locale files, and the pages that they word.

use std::collections::{BTreeMap, BTreeSet};

use tomlquest_screens::words::Language;

use crate::{english, play, start};

/// Each sentence's id, with the blanks that it has.
fn blanks(file: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let (mut sentences, mut id) = (BTreeMap::<&str, BTreeSet<&str>>::new(), "");
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if !line.starts_with(' ') {
            id = line.split(' ').next().unwrap();
        }
        sentences
            .entry(id)
            .or_default()
            .extend(line.split('$').skip(1).filter_map(|rest| rest.split(' ').next()));
    }
    sentences
}

#[test]
fn both_languages_have_the_same_sentences_and_blanks() {
    assert_eq!(
        blanks(include_str!("../../../screens/locale/en.ftl")),
        blanks(include_str!("../../../screens/locale/fr.ftl"))
    );
}

#[test]
fn every_record_can_be_inspected_in_either_language() {
    for language in Language::BUILT_IN {
        let mut driver = start(language, 1, &[]);
        let pack = driver.view().pack();
        let ids: Vec<String> = pack
            .items
            .keys()
            .chain(pack.kinds.keys().skip(1))
            .chain(pack.zones.keys())
            .chain(pack.terrain.keys())
            .map(str::to_owned)
            .collect();
        for id in ids {
            play(&mut driver, &format!("inspect {id}"));
            assert!(driver.screen().to_text().lines().count() >= 2, "{id}");
        }
    }
}

#[test]
fn the_odds_are_told_before_a_fight() {
    // The sword has ten uses, so it breaks on the tenth blow even if that one wins.
    for (hp, odds) in [
        (9, "9 blows, about 24 damage, weapon lasts"),
        (10, "10 blows, about 27 damage, weapon breaks"),
    ] {
        let hp = format!("monsters.null-pointer.hp={hp}");
        let mut driver = english(&["monsters.null-pointer.damage=3", &hp]);
        play(&mut driver, "go null pointer");
        let details: Vec<String> =
            driver.screen().menu.iter().map(|entry| entry.detail.to_string()).collect();
        assert!(details.contains(&format!("Fight Null pointer: safe, {odds}")), "{details:?}");
    }
}

#[test]
fn recipes_show_what_is_missing() {
    let mut driver = english(&["player.kit.fir=2", "player.kit.stone=3"]);
    play(&mut driver, "recipes");
    let page = driver.screen().to_text();
    assert!(
        page.contains("Stone sword, damage 2, 10 uses, 2 Fir, 3 Stone. You have it all.")
            && page.contains("Missing 1 Fir, 1 Stone."),
        "{page}"
    );
}
