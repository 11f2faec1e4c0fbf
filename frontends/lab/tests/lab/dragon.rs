//! The bot on the dragon campaign.

use tomlquest_engine::game::Game;
use tomlquest_lab::{Ending, Summary, Temperament, play};

use crate::{bundled, games, summary};

#[test]
#[ignore = "long: CI runs it"]
fn the_careful_bot_finishes_a_long_campaign() {
    let summary = summary(&bundled("dragon", "normal", &[]), 10);
    assert!(summary.wins == 10 && summary.turns.p50 >= 2000, "{summary}");
}

#[test]
#[ignore = "long: CI runs it"]
fn deaths_rise_with_each_difficulty() {
    let deaths = ["easy", "normal", "hard", "merciless"]
        .map(|id| summary(&bundled("dragon", id, &[]), 24).deaths_per_game);
    assert!(deaths.is_sorted_by(|easier, harder| easier < harder), "{deaths:?}");
}

/// In these worlds, a hoard that shows only from close by lies on the shortest flight to an island.
#[test]
fn the_bot_does_not_pace_before_a_thing_that_comes_and_goes() {
    let pack = bundled("dragon", "normal", &[]);
    for seed in [6, 30] {
        let mut commands = 0;
        let played = play(&mut Game::new(pack.clone(), seed).unwrap(), |_, _| {
            commands += 1;
            assert!(commands < 5000, "seed {seed}");
        });
        assert_eq!(played.ending, Ending::Won);
    }
}

#[test]
fn survival_goes_past_the_tenth_wave_into_another_arena() {
    let summary = Summary::of(&games(
        &bundled("dragon", "normal", &["player.mode=survival"]),
        Temperament::Careful,
        10,
    ));
    assert!(
        summary.counters["wave"].p50 > 10
            && summary.zones["ice-ring"].games > 5
            && summary.stuck == 0,
        "{summary}"
    );
}

#[test]
#[ignore = "long: CI runs it"]
fn it_is_won_in_real_time_and_by_each_dragon_with_its_own_breath() {
    assert_eq!(summary(&bundled("dragon", "easy+real-time", &[]), 2).wins, 2);
    for (class, breath) in [
        ("ice", "frost"),
        ("air", "gale"),
        ("light", "dawn"),
        ("dark", "shade"),
        ("celestial", "star"),
    ] {
        let summary = summary(&bundled("dragon", "easy", &[&format!("player.class={class}")]), 1);
        let used = |id: &str| summary.skills.get(id).map_or(0, |it| it.used);
        assert!(
            summary.wins == 1 && used(&format!("{breath}-breath")) == 1 && used("breath") == 0,
            "{summary}"
        );
    }
}
