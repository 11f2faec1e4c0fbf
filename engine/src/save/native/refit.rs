//! Carries a game in play over to its pack as it has just been edited, and makes zones afresh.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::restore::Redraw;
use super::{Header, SaveFile, write};
use crate::game::Game;
use crate::pack::{Pack, ZoneId};
use crate::save::Restored;
use crate::source::Diagnostics;
use crate::world::World;

/// The game as a save of it would open under `pack`, except that a zone whose plan the edit changed
/// is made afresh.
pub fn refit(game: &Game, pack: Arc<Pack>) -> Result<Restored, Diagnostics> {
    reopen(game, pack, game.outdated_zones().collect())
}

/// The game with each of its [outdated zones](Game::outdated_zones) made afresh, but for those to
/// `keep`.
pub fn refresh(game: &Game, keep: impl Fn(ZoneId) -> bool) -> Result<Restored, Diagnostics> {
    reopen(game, game.pack.clone(), game.outdated_zones().filter(|&zone| keep(zone)).collect())
}

fn reopen(game: &Game, pack: Arc<Pack>, kept: BTreeSet<ZoneId>) -> Result<Restored, Diagnostics> {
    let (old, world) = (game.pack(), &game.state.world);
    let find =
        |key: &str| old.zones.ids().find(|&id| super::format::short(old.zones.key(id)) == key);
    let is_kept =
        |key: &str| !kept.is_empty() && find(key).is_some_and(|zone| kept.contains(&zone));
    let is_ground_changed = |key: &str| {
        let Some(zone) = find(key) else { return true };
        let terrain = |world: &World| {
            world.map(zone).rows().flatten().map(|tile| tile.terrain).collect::<Vec<_>>()
        };
        let fresh = world.fresh_zone(old, zone, game.seed());
        world.cracks.keys().any(|&(cracked, ..)| cracked == zone)
            || fresh.is_none_or(|fresh| terrain(&fresh) != terrain(world))
    };
    let text = write(game, &Header::default())?;
    let redraw = Redraw { is_kept: &is_kept, is_ground_changed: &is_ground_changed };
    SaveFile::parse("the game in play", text.as_bytes())?.restore_with(pack, Some(redraw))
}
