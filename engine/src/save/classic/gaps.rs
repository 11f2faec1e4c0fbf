//! What a classic save cannot hold of a game, found by reading it back.

use crate::game::{Game, Player, Scene, SeatId};
use crate::pack::USUAL_DIFFICULTY;
use crate::source::Diagnostics;
use crate::world::{Presence, Thing, World};

/// A part of a game that its classic save lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gap {
    /// The difficulty.
    Difficulty,
    /// The turn, and the day.
    Time,
    /// The fight, the visit, the conversation or the ending.
    Scene,
    /// Counters, stats, gauges and skills, with any hit points that they give.
    Counters,
    /// Statuses.
    Statuses,
    /// The class, quests, deeds and the checkpoint.
    Story,
    /// Which items are in the bag and which in the chest, or how worn the stored ones are.
    Belongings,
    /// Timers, so that what was to return later is back at once.
    Timers,
    /// The wounds and the habits of things.
    Things,
    /// The ground under things, and damage to it.
    Ground,
    /// The items that lie on tiles.
    Piles,
    /// The portals that were unlocked.
    Locks,
}

/// The gaps of `text`, which [`super::write`] made of the game, unless it does not load at all.
pub fn gaps(game: &Game, text: &str) -> Result<Vec<Gap>, Diagnostics> {
    let read =
        super::read("the classic save", text.as_bytes(), game.pack.clone(), game.seed())?.game;
    let (before, after) = (&game.state, &read.state);
    let [one, other]: [&Player; 2] = [before, after].map(|state| state.player(SeatId::FIRST));
    let terrain = |world: &World| {
        let maps = game.pack.zones.ids().map(|zone| world.map(zone));
        maps.flat_map(|map| map.rows().flatten().map(|tile| tile.terrain)).collect::<Vec<_>>()
    };
    let is_plain = |thing: &Thing| {
        thing.kind == game.pack.player.kind
            || thing.presence != Presence::Here
            || *thing == Thing::new(&game.pack, thing.kind, thing.zone, thing.pos)
    };
    // A deed that nothing asks about is not missed.
    let story = |player: &Player| {
        let mut story = player.story.clone();
        story.deeds.retain(|mark, _| game.pack.asked_deeds.contains_key(mark));
        story
    };
    let gaps = [
        (Gap::Difficulty, game.pack.difficulty != USUAL_DIFFICULTY),
        (Gap::Time, before.clock.now != after.clock.now),
        (Gap::Scene, game.scenes[0] != Scene::Explore),
        (Gap::Counters, one.powers.values != other.powers.values),
        (Gap::Statuses, !before.statuses.is_empty()),
        (Gap::Story, story(one) != story(other)),
        (Gap::Belongings, one.bag.stacks() != other.bag.stacks() || one.chest != other.chest),
        (Gap::Timers, before.clock.timers().next().is_some()),
        (
            Gap::Things,
            !before.backlog.is_empty() || !before.world.things().all(|(_, thing)| is_plain(thing)),
        ),
        (
            Gap::Ground,
            terrain(&before.world) != terrain(&after.world)
                || !before.world.cracks.is_empty()
                || game.pack.has_unknowns()
                || game.pack.needs.guises,
        ),
        (Gap::Piles, !before.ground.is_empty()),
        (Gap::Locks, !before.world.unlocked.is_empty()),
    ];
    Ok(gaps.into_iter().filter_map(|(gap, is_lacking)| is_lacking.then_some(gap)).collect())
}
