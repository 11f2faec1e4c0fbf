//! Saves, over whole games.

use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::game::{Events, Game, SeatId};
use tomlquest_engine::save::native::{Header, Layer, SaveFile, write};
use tomlquest_lab::{Ending, play};

#[test]
fn saving_and_loading_after_every_command_gives_the_same_game_as_never_stopping() {
    let pack = Library::default().load(&PackChoice::new("malloc-world", [])).unwrap().pack;
    let mut header = Header::default();
    header.packs.push(Layer::new(pack.id.clone(), None));
    let (start, mut commands) = (Game::new(pack.clone(), u64::MAX).unwrap(), Vec::new());
    assert_eq!(play(&mut start.clone(), |command, _| commands.push(command)).ending, Ending::Won);

    let (mut steady, mut stopping) = (start.clone(), start);
    for command in commands {
        let [mut events, mut same_events] = [Events::default(), Events::default()];
        steady.apply(SeatId::FIRST, command, &mut events).unwrap();
        stopping.apply(SeatId::FIRST, command, &mut same_events).unwrap();
        let restored = SaveFile::parse("save", write(&stopping, &header).unwrap().as_bytes())
            .unwrap()
            .restore(pack.clone())
            .unwrap();
        stopping = restored.game;
        assert!(
            restored.notices.is_empty() && stopping == steady && events == same_events,
            "after {command:?}"
        );
    }
}

/// Spawned things come back under other numbers, so two games are compared by their saves.
pub fn assert_saving_changes_nothing(
    pack: &std::sync::Arc<tomlquest_engine::pack::Pack>,
    every: usize,
) {
    let mut header = Header::default();
    header.packs.push(Layer::new(pack.id.clone(), None));
    let (start, mut commands) = (Game::new(pack.clone(), 1).unwrap(), Vec::new());
    play(&mut start.clone(), |command, _| commands.push(command));
    let (mut steady, mut stopping) = (start.clone(), start);
    for (index, some) in commands.chunks(every).enumerate() {
        for game in [&mut steady, &mut stopping] {
            some.iter().for_each(|&command| {
                game.apply(SeatId::FIRST, command, &mut Events::default()).unwrap()
            });
        }
        let text = write(&stopping, &header).unwrap();
        assert!(text == write(&steady, &header).unwrap(), "by command {}", (index + 1) * every);
        let restored =
            SaveFile::parse("save", text.as_bytes()).unwrap().restore(pack.clone()).unwrap();
        assert_eq!(restored.notices, []);
        stopping = restored.game;
    }
}

#[test]
fn the_same_holds_for_a_campaign_and_for_waves() {
    assert_saving_changes_nothing(&crate::bundled("dragon", "easy", &[]), 5);
    assert_saving_changes_nothing(&crate::bundled("dragon", "hard", &["player.mode=survival"]), 1);
}

#[test]
fn the_same_holds_in_real_time() {
    assert_saving_changes_nothing(&crate::bundled("bomber", "hard", &["player.mode=level-3"]), 1);
}

#[test]
fn the_same_holds_in_songs() {
    assert_saving_changes_nothing(&crate::bundled("keyboard-hero", "normal", &[]), 1);
}

/// Each number of a pack in turn is made small, in mid-game, and then put back.
#[test]
fn an_edit_that_owns_up_to_no_loss_has_lost_nothing() {
    use tomlquest_engine::save::native::refit;
    use tomlquest_engine::save::{Notice, checksum, world_checksum};
    let mut cuts = 0;
    for (id, commands, every) in
        [("dragon", 1500, 11), ("bomber", 200, 2), ("malloc-world", 900, 7)]
    {
        let loaded = Library::default().load(&PackChoice::new(id, [])).unwrap();
        let (mut game, mut played) = (Game::new(loaded.pack.clone(), 1).unwrap(), Vec::new());
        play(&mut game.clone(), |command, _| played.push(command));
        played[..commands]
            .iter()
            .for_each(|&it| game.apply(SeatId::FIRST, it, &mut Events::default()).unwrap());
        let (shown, mut table, mut keys) = (loaded.tables.to_string(), "", Vec::new());
        for line in shown.lines() {
            table = line.strip_prefix('[').map_or(table, |header| header.trim_end_matches(']'));
            let number =
                line.split_once(" = ").filter(|(_, value)| value.starts_with(char::is_numeric));
            keys.extend(number.map(|(key, _)| format!("{table}.{key}=1")).filter(|_| {
                !table.starts_with("s") || table.starts_with("sk") || table.starts_with("st")
            }));
        }
        for key in keys.iter().step_by(every) {
            let Ok(edited) = Library::default().load(&PackChoice::new(id, key.parse())) else {
                continue;
            };
            let there = refit(&game, edited.pack).unwrap();
            if there.notices.iter().any(|it| it.is_loss() || matches!(it, Notice::Redrawn(_))) {
                cuts += 1;
                continue;
            }
            let back = refit(&there.game, loaded.pack.clone()).unwrap().game;
            let sums = |game: &Game| (checksum(game), world_checksum(game));
            assert_eq!(sums(&back), sums(&game), "{id}: {key}");
        }
    }
    assert!(cuts > 5);
}
