//! Carries a game in play over to its pack as it has just been edited.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::{Header, SaveFile, write};
use crate::game::Game;
use crate::pack::{Drawing, Layout, Pack, Placeable, Zone, ZoneId};
use crate::save::Restored;
use crate::source::Diagnostics;

/// The game as a save of it would open under `pack`, except that a zone whose plan was edited is
/// made afresh.
pub fn refit(game: &Game, pack: Arc<Pack>) -> Result<Restored, Diagnostics> {
    let old = game.pack();
    let is_edited = |&id: &ZoneId| {
        let before = old.zones.find(pack.zones.key(id));
        before.is_some_and(|before| plan(old, &old[before]) != plan(&pack, &pack[id]))
    };
    let redrawn: Vec<ZoneId> = pack.zones.ids().filter(is_edited).collect();

    SaveFile::parse("the game in play", write(game, &Header::default())?.as_bytes())?
        .restore_with(pack, Some(&redrawn))
}

/// A hash of all that a zone is made from, by ids. Scattered portals are left out, since one can
/// be added to a zone as it stands.
fn plan(pack: &Pack, zone: &Zone) -> u64 {
    let mut plan = Plan { pack, hasher: DefaultHasher::new() };
    [Some(zone.floor), zone.wall]
        .into_iter()
        .flatten()
        .for_each(|id| plan.add(Placeable::Terrain(id)));
    (zone.size.width, zone.size.height).hash(&mut plan.hasher);
    match &zone.layout {
        Layout::Drawn(drawing) => plan.add_drawing(drawing),
        &Layout::Generated { generator, wall_percent } => {
            (generator as u8, wall_percent).hash(&mut plan.hasher)
        }
    }
    for &(what, amount) in &zone.place {
        if !matches!(what, Placeable::Thing(kind) if pack[kind].portal.is_some()) {
            plan.add(what);
            amount.hash(&mut plan.hasher);
        }
    }
    for room in &zone.rooms {
        plan.add_drawing(&room.drawing);
        room.count.hash(&mut plan.hasher);
    }
    plan.hasher.finish()
}

struct Plan<'a> {
    pack: &'a Pack,
    hasher: DefaultHasher,
}

impl Plan<'_> {
    fn add(&mut self, what: Placeable) {
        let pack = self.pack;
        pack.key_of(what).hash(&mut self.hasher);
        if let Placeable::Group(group) = what {
            pack.groups[group]
                .members
                .iter()
                .for_each(|&(member, sum)| (pack.key_of(member), sum).hash(&mut self.hasher));
        }
    }

    fn add_drawing(&mut self, drawing: &Drawing) {
        for run in drawing.terrain.rows().flat_map(|row| row.chunk_by(PartialEq::eq)) {
            (self.pack.terrain.key(run[0]), run.len()).hash(&mut self.hasher);
        }
        for &(pos, what) in &drawing.things {
            pos.hash(&mut self.hasher);
            self.add(what);
        }
    }
}
