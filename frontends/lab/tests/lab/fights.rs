//! Fights that turn on formulas, against chances that are worked out here, and the quest template.

use std::sync::Arc;

use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::{Folder, Loader, Pack};

use crate::saving::assert_saving_changes_nothing;
use crate::{summary, win_rates};

const DUEL: &str = "
pack.id = 'duel'
levels.1.hp = 12
player.on_start = [{ fight.rival = 1 }]
terrain.floor = {}
zones.field = { floor = 'floor', map = '@.' }
stats = { attack.start = 6, defence.start = 2 }
formulas.blow = 'roll(0, self.attack - foe.defence)'
fight = { flee_percent = 0, ambush_percent = 25, hit_percent = '100 * (1d8 > 1)', unarmed_damage = 'blow' }
monsters.rival = { hp = 14, stats = { attack = 7, defence = 1 }, damage = 'blow', on_defeat = ['win'] }
";

/// That the player wins, when it is their blow and when it is the rival's. Either blow is from 0 to 5.
fn chances(health: usize, rivals: usize) -> [f64; 2] {
    let (each, mut table) = (7.0 / 8.0 / 6.0, vec![vec![[0.0; 2]; rivals + 1]; health + 1]);
    let idle = 1.0 - 5.0 * each;
    for own in 1..=health {
        table[own][0] = [1.0; 2];
        for theirs in 1..=rivals {
            let struck: f64 =
                (1..=5).map(|it| each * table[own][theirs.saturating_sub(it)][1]).sum();
            let hurt: f64 = (1..=5).map(|it| each * table[own.saturating_sub(it)][theirs][0]).sum();
            let first = (struck + idle * hurt) / (1.0 - idle * idle);
            table[own][theirs] = [first, hurt + idle * first];
        }
    }
    table[health][rivals]
}

#[test]
#[ignore = "long: CI runs it"]
fn the_bots_and_the_odds_agree_with_a_duels_exact_chances() {
    let (pack, [first, second]) = (Pack::from_toml(DUEL).unwrap(), chances(12, 14));
    let exact = 75.0 * first + 25.0 * second;
    let simulated = summary(&pack, 8000).win_rate.percent;
    assert!((simulated - exact).abs() < 1.5, "{simulated} against {exact}");

    let rival = pack.kinds.find("rival").unwrap();
    let told = Game::new(pack, 0).unwrap().view(SeatId::FIRST).chance_against(rival).unwrap();
    assert!((f64::from(told) / 10.0 - exact).abs() < 1.5, "{told} against {exact}");
}

fn quest() -> Arc<Pack> {
    let loaded = Loader::new(Folder::in_memory("quest", tomlquest_content::template("quest")))
        .load()
        .unwrap();
    loaded.pack
}

#[test]
#[ignore = "long: CI runs it"]
fn every_bot_wins_the_quest_and_care_pays() {
    let [careful, casual, reckless] = win_rates(&quest(), 20);
    assert!(careful >= 95.0 && casual >= 70.0 && reckless > 0.0, "{careful} {casual} {reckless}");
}

#[test]
fn the_quest_can_be_saved_after_any_command() {
    assert_saving_changes_nothing(&quest(), 1);
}
