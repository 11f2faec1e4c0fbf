//! The bots at songs and showdowns.

use tomlquest_engine::game::{Game, SeatId};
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
fn every_game_of_eight_bots_ends_and_each_side_wins_its_share() {
    let summary = summary(&bundled("sheriff", "normal", &[]), 200);
    assert!(summary.stuck == 0 && summary.sides.values().sum::<usize>() == 200, "{summary}");
    assert!(summary.sides.values().all(|wins| (70..=130).contains(wins)), "{summary}");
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
