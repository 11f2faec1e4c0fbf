//! The parser of formulas. An input is one, which is then a blow, a chance and a condition.

use tomlquest_engine::game::{Command, Events, Game, SeatId};
use tomlquest_engine::pack::{Direction, Pack};

use crate::packs::MANUAL;

const PACK: &str = "
pack.id = 'f'
formulas.edge = 'self.attack - foe.defence'
stats = { attack.start = 7, defence.start = 2 }
statuses.poisoned = {}
items.coin = {}
terrain.floor = {}
fight = { unarmed_damage = 'it', flee_percent = 'it', initiative = 'it' }
monsters.rat = { hp = 'it', damage = 'it', stats.defence = 3 }
zones.z = { floor = 'floor', legend.r = 'rat', map = '@r' }
";

pub(crate) fn feed(input: &[u8]) {
    let text = serde_json::Value::from(String::from_utf8_lossy(input));
    for gate in ["", "doors.gate.when = 'it'"] {
        let pack = match Pack::from_toml(&format!("{PACK}formulas.it = {text}\n{gate}")) {
            Ok(pack) => pack,
            Err(faults) => return drop(faults.render(false)),
        };
        let Ok(mut game) = Game::new(pack, 1) else { return };
        for command in [Command::Move(Direction::Right), Command::Attack, Command::Flee] {
            let view = game.view(SeatId::FIRST);
            std::hint::black_box(view.foes().iter().map(|&foe| view.odds(foe)).collect::<Vec<_>>());
            _ = game.apply(SeatId::FIRST, command, &mut Events::default());
        }
    }
}

/// The manual's examples.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let page = std::fs::read_to_string(format!("{MANUAL}/effects.md")).unwrap_or_default();
    let examples = page.lines().filter_map(|line| line.strip_prefix("| `\"")?.split_once('"'));
    examples.map(|(formula, _)| formula.as_bytes().to_vec()).collect()
}
