//! The bots at songs and showdowns.

use tomlquest_bots::Company;
use tomlquest_engine::game::{Command, Events, Game, Outcome, Remark, Scene, SeatId, Seating};
use tomlquest_engine::pack::{Song, Sound};
use tomlquest_lab::{Ending, Temperament, play_as};

use crate::{bundled, summary};

/// The lowest percentage that a bot ends a song with, in a game that it wins.
fn worst_song(bot: Temperament, difficulty: &str) -> u32 {
    let (mut game, mut percents) =
        (Game::new(bundled("keyboard-hero", difficulty, &[]), 1).unwrap(), Vec::new());
    let played = play_as(bot, &mut game, |_, view| {
        let ended = view.performance().filter(|performance| performance.is_over(view.pack()));
        percents.extend(ended.map(|performance| performance.percent(performance.tallies[0])));
    });
    assert!(played.ending == Ending::Won && percents.len() >= 3);
    percents.into_iter().min().unwrap()
}

#[test]
fn the_careful_bot_plays_every_song_without_a_miss_and_the_others_slip() {
    assert_eq!(
        ["easy", "normal", "hard"].map(|difficulty| worst_song(Temperament::Careful, difficulty)),
        [100; 3]
    );
    assert!(
        worst_song(Temperament::Reckless, "normal")
            < worst_song(Temperament::Casual, "normal").min(99)
    );
}

#[test]
fn bots_loot_buy_vote_and_fire_and_never_at_a_known_friend() {
    let (pack, mut verbs) = (bundled("sheriff", "normal", &[]), std::collections::BTreeSet::new());
    for seed in 0..20 {
        play_as(
            Temperament::Careful,
            &mut Game::new(pack.clone(), seed).unwrap(),
            |command, view| {
                let (line, secrets) =
                    (tomlquest_screens::prompt::spell(&pack, command), view.secrets());
                let known = view
                    .round()
                    .unwrap()
                    .last_opponent(view.seat())
                    .and_then(|opponent| secrets.role_of(opponent));
                assert!(
                    line != "fire"
                        || known
                            .is_none_or(|role| pack[role].team != pack[secrets.role.unwrap()].team)
                );
                verbs.extend((view.seat() != SeatId::FIRST).then_some(line));
            },
        );
    }
    assert!(
        ["left", "buy bullet", "buy the-dead", "buy last-opponent", "vote 1", "fire"]
            .iter()
            .all(|verb| verbs.contains(*verb)),
        "{verbs:?}"
    );
}

#[test]
#[ignore = "long: CI runs it"]
fn careful_play_wins_25_points_more_often_than_doing_nothing() {
    const GAMES: u64 = 400;
    let pack = bundled("sheriff", "normal", &[]);
    let wins_idle = |&seed: &u64| {
        let (mut game, mut events) = (Game::new(pack.clone(), seed).unwrap(), Events::default());
        let mut company = Company::after(1, game.view(SeatId::FIRST), seed);
        while game.view(SeatId::FIRST).scene() == Scene::Showdown {
            for seat in company.seats() {
                company.command(game.view(seat)).map(|it| game.apply(seat, it, &mut events));
            }
            events.clear();
            game.apply(SeatId::FIRST, Command::Wait, &mut events).unwrap();
        }
        game.view(SeatId::FIRST).scene() == Scene::Over(Outcome::Won)
    };
    let (idle, careful) = ((0..GAMES).filter(wins_idle).count(), summary(&pack, GAMES as u32));
    println!("doing nothing won {idle} of {GAMES}, and careful play {}", careful.wins);
    assert!(careful.wins >= idle + GAMES as usize / 4, "{idle} against {careful}");
    assert_eq!(careful.stuck, 0);
    assert!(careful.sides.values().all(|wins| (160..=240).contains(wins)), "{careful}");
}

#[test]
fn bandits_lie_the_village_does_not_and_talk_changes_votes() {
    let pack = bundled("sheriff", "normal", &[]);
    let (mut lies, mut changes) = (0, 0);
    for seed in 0..10 {
        let mut votes = std::collections::BTreeMap::new();
        tomlquest_lab::follow(
            Temperament::Careful,
            &mut Game::new(pack.clone(), seed).unwrap(),
            |seat, command, game| {
                let role_of = |seat| game.view(seat).secrets().role.unwrap();
                match command {
                    Command::Remark(Remark::Claim(other, role)) if role != role_of(other) => {
                        assert_eq!(pack.roles.key(role_of(seat)), "bandit");
                        lies += 1;
                    }
                    Command::Vote(choice) => {
                        let round = game.view(seat).round().unwrap().number;
                        changes += u32::from(
                            votes.insert((round, seat), choice).is_some_and(|it| it != choice),
                        );
                    }
                    _ => {}
                }
            },
        );
    }
    assert!(lies >= 10 && changes >= 10, "{lies} {changes}");
}

#[test]
fn each_chart_strikes_where_its_melody_does_and_moves_its_way() {
    let pack = bundled("keyboard-hero", "hard", &[]);
    for (id, song) in pack.songs.iter() {
        let game = Game::with_seats(pack.clone(), 1, Seating::new(1, Some(id))).unwrap();
        let rows = &game.view(SeatId::FIRST).performance().unwrap().rows[Song::LEAD_IN as usize..];
        let tune = song.tune_for(&pack.music[pack.music.find(pack.songs.key(id)).unwrap()], rows);
        let Sound::Notes { voices, .. } = tune else { panic!() };
        let onsets = voices[0]
            .notes
            .iter()
            .flat_map(|it| (0..it.beats).map(|beat| it.pitch.filter(|_| beat == 0)));
        let on_beats = onsets.cycle().step_by(song.notes_per_beat as usize);
        let heads = rows.iter().zip(on_beats).filter(|it| it.0.is_head());
        let heads =
            Vec::from_iter(heads.map(|(row, pitch)| {
                (row.chord.lanes().last(), pitch.expect("a note for each chord"))
            }));
        let against = heads
            .windows(2)
            .filter(|it| it[0].0 != it[1].0 && it[0].0.cmp(&it[1].0) == it[1].1.cmp(&it[0].1));
        assert!(against.count() * 10 <= heads.len(), "{}", pack.songs.key(id));
    }
}
