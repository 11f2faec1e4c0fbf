//! Checksums of a game, for recordings. They are of what a native save holds, so they cover all of
//! it. A value that is 0, false or empty counts as absent and the order of keys does not count, so
//! they outlive a new field.

use serde::Serialize;
use serde_json::Value;

use super::native::Describer;
use crate::game::Game;
use crate::pack::ZoneId;
use crate::source::Fnv;
use crate::world::ThingId;

/// Of all but the maps and the things that lie still on them. It costs about what a turn does.
pub fn checksum(game: &Game) -> u32 {
    let (describer, state) = (Describer::new(game), &game.state);
    let zone = state.world[state.players[0].actor].zone;
    let others = game.scenes.iter().filter_map(|scene| scene.other_party());
    let near = state.world.active(zone).iter().copied().chain(others);
    let rivals = state.performance.iter().flat_map(|performance| {
        (1..performance.tallies.len()).map(|seat| describer.song(performance, seat))
    });
    let hash = of_data(&(describer.game(), describer.players(), rivals.collect::<Vec<_>>()));
    fold(near.fold(hash, |sum, thing| sum.wrapping_add(of_thing(&describer, game, thing))))
}

/// Of every map and every thing.
pub fn world_checksum(game: &Game) -> u32 {
    let (describer, pack, world) = (Describer::new(game), &game.pack, &game.state.world);
    let of_zone = |zone: ZoneId| {
        let rows = world.map(zone).rows();
        let runs = rows.flat_map(|row| row.chunk_by(|tile, next| tile.terrain == next.terrain));
        let map = runs.fold(Fnv::of(pack.zones.key(zone).as_bytes()), |hash, run| {
            hash.and(pack.terrain.key(run[0].terrain).as_bytes()).and_number(run.len() as u64)
        });
        let [cracked, decaying]: [Vec<_>; 2] =
            [describer.cracked(zone).collect(), describer.decaying(zone).collect()];
        let (ground, backlog): (Vec<_>, Vec<_>) = (
            describer.ground(game.state.ground.piles(zone)).collect(),
            describer.backlog(zone).collect(),
        );
        map.and_number(of_data(&(cracked, decaying, ground, backlog))).0
    };
    let things = world.things().filter(|(_, thing)| thing.kind != pack.player.kind);
    let things = things.map(|(thing, _)| of_thing(&describer, game, thing));
    fold(pack.zones.ids().map(of_zone).chain(things).fold(0, u64::wrapping_add))
}

/// Every how many commands a [`world_checksum`] can be afforded: each, but in a large world.
pub fn world_checksum_interval(game: &Game) -> u64 {
    let tiles: usize = game.pack.zones.iter().map(|(_, zone)| zone.size.area()).sum();
    1 + (game.state.world.things().count() + tiles / 20) as u64 / 1000
}

/// Things are many, and leave out what is absent themselves, so their text is hashed as it is made.
fn of_thing(describer: &Describer<'_>, game: &Game, thing: ThingId) -> u64 {
    let mut hash = Fnv::of(game.pack.zones.key(game.state.world[thing].zone).as_bytes());
    // Neither the thing nor the hash can refuse.
    let _ = serde_json::to_writer(&mut hash, &describer.thing(thing));
    hash.0
}

fn of_data(data: &impl Serialize) -> u64 {
    serde_json::to_value(data).ok().as_ref().and_then(of_value).unwrap_or(0)
}

fn of_value(value: &Value) -> Option<u64> {
    let keyed = |key: Fnv, value| Some(key.and_number(of_value(value)?).0);
    match value {
        Value::Null => None,
        Value::Bool(flag) => flag.then_some(1),
        Value::Number(number) => number
            .as_u64()
            .or(number.as_i64().map(i64::cast_unsigned))
            .filter(|&number| number != 0),
        Value::String(text) => (!text.is_empty()).then(|| Fnv::of(text.as_bytes()).0),
        Value::Array(values) => (0_u64..)
            .zip(values)
            .filter_map(|(index, value)| keyed(Fnv::default().and_number(index), value))
            .reduce(u64::wrapping_add),
        Value::Object(fields) => fields
            .iter()
            .filter_map(|(key, value)| keyed(Fnv::of(key.as_bytes()), value))
            .reduce(u64::wrapping_add),
    }
}

fn fold(hash: u64) -> u32 {
    (hash >> 32) as u32 ^ hash as u32
}
