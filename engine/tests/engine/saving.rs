//! Native saves that have been damaged or edited.

use tomlquest_engine::analysis::Advisor;
use tomlquest_engine::game::{Events, Game, SeatId};
use tomlquest_engine::save::native::{Header, Layer, SaveFile, write};
use tomlquest_engine::source::Diagnostics;

use crate::scenario::{Table, scenario};

fn text_of(game: &Game) -> String {
    let mut header = Header::default();
    header.packs.push(Layer::new("scenario".to_owned(), None));
    write(game, &header).unwrap()
}

/// In a fight, with a timer running and something in the chest. The other zones are tiny.
fn eventful() -> Table {
    let small = ["zone-2", "zone-3"]
        .map(|zone| format!("zones.{zone}={{ size = [11, 11], wall_percent = 0 }}"));
    let start =
        scenario("#A#/r@m/.O.").carrying("wood-sword, stone-sword, wood-pickaxe, fir 5, potion-1");
    let mut game = start.with(&small[0]).with(&small[1]).with("portals.portal-1-2.level=1").start();
    game.play("up, store fir 2, leave, left, right, wield stone-sword, attack");
    game
}

fn read(game: &Table, text: &str) -> Result<Game, Diagnostics> {
    Ok(SaveFile::parse("save.toml", text.as_bytes())?.restore(game.pack.clone())?.game)
}

#[test]
fn a_save_cut_off_anywhere_is_refused_as_such_with_a_line() {
    let game = eventful();
    let text = text_of(&game.game);
    assert!(read(&game, &text).unwrap() == game.game);
    for length in 0..text.trim_end().len() {
        let faults = read(&game, &text[..length]).expect_err("a part loads");
        assert!(
            faults[0].place.is_some() && (length < 7 || faults[0].message.contains("cut off")),
            "at {length}: {faults}"
        );
    }
}

#[test]
fn what_no_game_could_come_to_is_refused_at_its_line() {
    let game = eventful();
    let text = text_of(&game.game);
    let edits = [
        ("format = 1", "format = 2\nnew_key = 1", "newer version"),
        ("seed = \"1\"", "seed = \"x\"", "whole number"),
        ("tick = 36", "tick = -1", "0 or more"),
        ("scene = \"fight\"", "scene = \"dance\"", "cannot be `dance`"),
        ("with = 2", "with = 99", "position"),
        ("\nx = 1", "\nx = 3", "outside the zone"),
        ("\nx = 1", "\nx = 2", "something else stands"),
        ("\nhp = 90", "\nhp = 0", "1 or more"),
        ("\nhp = 90", "\nhpp = 90", "no key `hpp`"),
        ("count = 3", "count = 0", "from 1"),
        ("map = '''\n#.#", "map = '''\n#?#", "`?` in row 1"),
        ("map = '''\n#.#", "map = '''\n#.", "row 2"),
    ];
    for (sound, edited, cause) in edits {
        let line = text[..text.find(sound).expect(sound) + 1].matches('\n').count() + 1;
        let faults = read(&game, &text.replacen(sound, edited, 1)).expect_err(edited);
        assert!(
            faults[0].message.contains(cause) && faults[0].place.as_ref().unwrap().line == line,
            "{edited}: {faults}"
        );
    }
}

#[test]
fn deep_and_oversized_saves_are_refused() {
    let game = eventful();
    let deep = text_of(&game.game).replace(
        "[end]",
        &format!(
            "x = {}1{}\n[end]",
            format!("{{ {}a = ", "a.".repeat(70)).repeat(70),
            " }".repeat(70)
        ),
    );
    assert!(read(&game, &deep).unwrap_err()[0].message.contains("limit of 32"));
    assert!(read(&game, &" ".repeat((64 << 20) + 1)).unwrap_err()[0].message.contains("64 MiB"));
}

/// Tries each value of the file with each of a few others, and plays on from whatever loads.
#[test]
fn no_edited_save_that_loads_can_panic_later_or_be_saved_as_one_that_does_not_load() {
    let game = eventful();
    let text = text_of(&game.game);
    let others = [
        "0",
        "1",
        "2",
        "1000000000",
        "4294967295",
        "9223372036854775807",
        "true",
        "\"won\"",
        "\"npc\"",
        "\"boss\"",
        "\"artisan\"",
        "\"wood-sword\"",
        "\"hedge\"",
        "\"portal-2-3\"",
        "\".player\"",
        "\"zone-2\"",
    ];
    let mut loaded = 0;
    for (at, _) in text[..text.find("[zones.zone-2]").unwrap()].match_indices(" = ") {
        let end = at + 3 + text[at + 3..].find([',', ' ', '\n']).unwrap();
        for other in others {
            let Ok(mut edited) = read(&game, &format!("{} = {other}{}", &text[..at], &text[end..]))
            else {
                continue;
            };
            let mut advisor = Advisor::new(edited.view(SeatId::FIRST));
            for turn in 0..40 {
                let _ = advisor.advise(edited.view(SeatId::FIRST));
                let choices: Vec<_> = edited
                    .view(SeatId::FIRST)
                    .choices()
                    .into_iter()
                    .filter(|choice| choice.refusal.is_none())
                    .collect();
                let Some(choice) = choices.get(turn * 7 % choices.len().max(1)) else { break };
                edited.apply(SeatId::FIRST, choice.command, &mut Events::default()).unwrap();
            }
            read(&game, &text_of(&edited)).unwrap();
            loaded += 1;
        }
    }
    assert!(loaded > 200, "{loaded}");
}
