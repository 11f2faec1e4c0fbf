//! Names, counts, numbers, completion and nonsense.

use proptest::prelude::*;
use tomlquest_screens::Stage;
use tomlquest_screens::prompt::{Request, parse, spell};
use tomlquest_screens::words::Language;

use crate::{english, owned, play, refusal, start};

#[test]
fn an_item_is_named_by_id_name_prefix_or_slot_with_case_and_accents_aside() {
    for line in [
        "drop beech",
        "DROP Hêtre",
        "jeter HETRE",
        "drop  he\u{302}tre ",
        "jeter hêt",
        "drop @5",
        "drop beech 1",
    ] {
        let mut driver = start(Language::FRENCH, 1, &["player.kit.beech=3"]);
        play(&mut driver, line);
        assert_eq!(owned(&driver, "beech"), 2, "{line}");
    }
}

#[test]
fn an_exact_match_wins_and_an_ambiguous_prefix_lists_what_it_could_be() {
    let mut driver = english(&[
        "player.kit.stone=2",
        "player.kit.stone-axe=1",
        "player.kit.potion-1=2",
        "player.kit.potion-2=1",
    ]);
    play(&mut driver, "drop stone, drop potion i");
    assert_eq!([owned(&driver, "stone"), owned(&driver, "potion-1")], [1, 1]);
    assert_eq!(refusal(&mut driver, "drop sto"), "“sto” could be: Stone axe, Stone.");
}

#[test]
fn a_number_that_ends_a_name_is_not_a_count() {
    let mut driver = english(&["player.kit.fir=9", "items.fir.name=Plank 2"]);
    play(&mut driver, "drop plank 2, drop plank 2 3, drop fir 2");
    assert_eq!(owned(&driver, "fir"), 3);
}

#[test]
fn mistakes_get_an_answer_that_helps() {
    let mut driver = english(&["player.kit.fir=2"]);
    let answers = [
        ("atack", "Did you mean `attack`?"),
        ("xyzzy", "`help`"),
        ("drop", "`drop ITEM [N]`"),
        ("drop wooden sowrd", "Did you mean Wooden sword?"),
        ("drop fir -1", "not a count"),
        ("drop fir 1.5", "not a count"),
        ("drop fir 99999999999", "not a count"),
        ("drop fir 3", "only 2 Fir"),
        ("drop @0", "`@1`"),
        ("drop @9", "slot 9"),
        ("up 3", "“3” is too much"),
        ("0", "from 1 to 8"),
        ("99999999999999999999999", "from 1 to 8"),
        ("craft potion-1", "`visit`"),
        ("visit stray bit", "cannot be done"),
        ("\u{1b}[2J", "“\u{fffd}[2J”"),
    ];
    for (line, part) in answers {
        let answer = refusal(&mut driver, line);
        assert!(answer.contains(part), "{line}: {answer}");
    }
    assert!(refusal(&mut driver, &"x".repeat(5000)).contains("too long"));
}

#[test]
fn blank_lines_and_comments_get_no_answer() {
    assert!(
        ["", "  \r", "# up", "\u{feff}# a recording"]
            .iter()
            .all(|line| english(&[]).submit(line).is_none())
    );
}

#[test]
fn numbers_follow_the_menu_on_screen() {
    let mut driver = english(&["player.kit.fir=3"]);
    play(&mut driver, "visit, 1");
    let screen = driver.screen();
    let number = |label| 1 + screen.menu.iter().position(|entry| entry.label == label).unwrap();
    assert_eq!(refusal(&mut driver, &number("Stone sword").to_string()), "Missing 3 Stone.");
    play(&mut driver, &number("Wooden axe").to_string());
    assert_eq!((owned(&driver, "wood-axe"), driver.screen().stage()), (2, Stage::Submenu));
    play(&mut driver, "back, 5");
    assert_eq!(driver.screen().stage(), Stage::Explore);
}

#[test]
fn completion_offers_verbs_items_targets_and_the_suggestion() {
    let completions = english(&[]).completions();
    let complete = |typed| completions.complete(typed);
    assert_eq!(complete("insp"), (0, vec!["inspect ".to_owned()]));
    assert_eq!(
        complete("drop wooden s"),
        (5, vec!["wooden sickle".to_owned(), "wooden sword".to_owned()])
    );
    assert_eq!(complete("drop wood-p"), (5, vec!["wood-pickaxe".to_owned()]));
    assert_eq!(complete("go ART"), (3, vec!["artisan".to_owned()]));
    assert_eq!(complete(""), (0, vec!["make stone hammer".to_owned()]));
}

fn word() -> impl Strategy<Value = String> {
    let known = "up down left right wait go gather visit fight enter use drop craft repair store take leave wield attack flee look map bag \
                 chest recipes inspect goal log back help all 1 2 3 5 0 @1 @4 fir stone wood-sword artisan stray potion rock zone-2";
    prop_oneof![6 => prop::sample::select(known.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned), 1 => ".{0,6}"]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn anything_typed_is_answered_and_every_choice_reads_back_as_itself(
        seed: u64, is_french: bool, lines in prop::collection::vec(prop::collection::vec(word(), 1..3), 250),
    ) {
        let mut driver = start(Language::BUILT_IN[usize::from(is_french)].clone(), seed, &["player.kit.wood-sword=2", "player.kit.fir=20", "player.kit.potion-1=1"]);
        for line in lines.iter().map(|words| words.join(" ")) {
            let turn = driver.view().turn();
            if let Some(reason) = driver.submit(&line).and_then(|reply| reply.refusal) {
                prop_assert!(!reason.is_empty() && !reason.contains(char::is_control) && driver.view().turn() == turn, "{:?}: {}", line, reason);
            }
            prop_assert!(!driver.screen().title.is_empty());
            for choice in driver.view().choices() {
                let text = spell(driver.view().pack(), choice.command);
                prop_assert_eq!(parse(&text, driver.view(), driver.words()), Ok(Request::Play(choice.command)));
            }
        }
    }
}
