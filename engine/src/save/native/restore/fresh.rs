//! The world of a new game, to set beside a save that does not say what its zones were made from.

use std::collections::HashSet;

use crate::pack::{Consequence, Id, Pack, TerrainId, ZoneId};
use crate::world::{Thing, ThingId, World};

pub(super) struct Fresh {
    world: World,
    /// The things of each zone, in order.
    placed: Vec<Vec<(usize, u16, u16)>>,
    /// The terrain that play can turn into another.
    changeable: HashSet<TerrainId>,
}

impl Fresh {
    pub fn of(pack: &Pack, seed: u64) -> Option<Self> {
        let (world, _) = World::generate(pack, seed).ok()?;
        let mut placed = vec![Vec::new(); pack.zones.len()];
        for (_, thing) in world.things() {
            placed[thing.zone.index()].extend(Self::placing(pack, thing));
        }
        placed.iter_mut().for_each(|things| things.sort_unstable());
        let effects = pack.triggers().into_iter().flat_map(|(_, effects)| effects);
        let changed = effects.filter_map(|effect| {
            effect.account().find_map(|it| {
                if let Consequence::Reshapes(from, _) = it { Some(from) } else { None }
            })
        });
        let frail = pack.terrain.iter().filter(|(_, it)| it.hp.is_some() || it.decay.is_some());
        Some(Self { world, placed, changeable: changed.chain(frail.map(|(id, _)| id)).collect() })
    }

    /// Whether it has a saved zone with these things, but for what play can have changed.
    pub fn has(
        &self,
        pack: &Pack,
        world: &World,
        zone: ZoneId,
        things: &[Option<ThingId>],
    ) -> bool {
        let (saved, made) = (world.map(zone), self.world.map(zone));
        let mut tiles = saved.rows().flatten().zip(made.rows().flatten());
        let mut placed: Vec<_> =
            things.iter().flatten().filter_map(|&id| Self::placing(pack, &world[id])).collect();
        placed.sort_unstable();
        saved.size() == made.size()
            && tiles.all(|(saved, made)| {
                saved.terrain == made.terrain || self.changeable.contains(&made.terrain)
            })
            && placed == self.placed[zone.index()]
    }

    /// The kind and the first tile of a thing that a zone's plan placed.
    fn placing(pack: &Pack, thing: &Thing) -> Option<(usize, u16, u16)> {
        (!thing.is_spawned && thing.kind != pack.player.kind && pack[thing.kind].portal.is_none())
            .then_some((thing.kind.index(), thing.home.x, thing.home.y))
    }
}
