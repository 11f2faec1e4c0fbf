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
        ("format = 2", "format = 3\nnew_key = 1", "newer version"),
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
    let padded = text_of(&game.game)
        .replace("unlocked = []", &format!("unlocked = [{}]", "1,".repeat(2_000_000)));
    assert!(read(&game, &padded).unwrap_err()[0].message.contains("limit of 2,000,000"));
    assert!(
        tomlquest_engine::save::check_size("s", (1 << 30) + 1).unwrap_err()[0]
            .message
            .contains("1 GiB")
    );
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

fn reopened(pack: &str, commands: &[tomlquest_engine::game::Command]) -> (Game, String) {
    let pack = tomlquest_engine::pack::Pack::from_toml(pack).unwrap();
    let mut game = Game::new(pack.clone(), 1).unwrap();
    commands.iter().for_each(|&it| game.apply(SeatId::FIRST, it, &mut Events::default()).unwrap());
    let text = text_of(&game);
    let restored = SaveFile::parse("s", text.as_bytes()).unwrap().restore(pack).unwrap();
    assert_eq!((restored.notices, text_of(&restored.game)), (vec![], text.clone()));
    (game, text)
}

#[test]
fn a_game_won_by_the_blow_that_fells_the_player_loads_and_so_does_one_past_the_limit_on_numbers() {
    use tomlquest_engine::game::Command::{Move, Wait};
    let start = "pack.id = 'p'\nterrain.f = {}\nfight.on_map = true\n";
    let (won, _) = reopened(
        &format!(
            "{start}player.on_start = [{{ spawn = {{ mine = 1 }} }}]
            devices.mine = {{ lasts = 1, effects = [{{ damage = 500, area = 'radius', range = 2 }}] }}
            monsters.m = {{ hp = 1, on_defeat = ['win'] }}
            zones.z = {{ floor = 'f', legend = {{ m = 'm' }}, map = 'm@' }}"
        ),
        &[Wait],
    );
    assert_eq!(won.view(SeatId::FIRST).actor().hp, 0);
    let (hale, _) = reopened(
        &format!(
            "{start}stats.s = {{ start = 2, per_point = {{ max_hp = 1000000000 }} }}
            zones.z = {{ floor = 'f', map = '@.' }}"
        ),
        &[Move(tomlquest_engine::pack::Direction::Right)],
    );
    assert!(hale.view(SeatId::FIRST).actor().hp > 1_000_000_000);
}

#[test]
fn thousands_of_things_with_a_very_long_id_take_a_short_line_each_and_a_fault_among_them_has_its_line()
 {
    let id = "x".repeat(5000);
    let (game, text) = reopened(
        &format!(
            "pack.id = 'p'\nterrain = {{ f = {{}}, w = {{ blocks = true }} }}\nresources.{id} = {{}}
            zones.z = {{ floor = 'f', wall = 'w', size = [100, 100], place = {{ {id} = 2500 }} }}"
        ),
        &[],
    );
    assert!(text.len() < 250_000);
    let at = text.rfind(", x = ").unwrap();
    let edited = format!("{}, x = -{}", &text[..at], &text[at + 6..]);
    let faults =
        SaveFile::parse("s", edited.as_bytes()).unwrap().restore(game.pack().clone()).unwrap_err();
    assert_eq!(faults[0].place.as_ref().unwrap().line, text[..at].lines().count());
}
