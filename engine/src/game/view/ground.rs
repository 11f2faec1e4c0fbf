//! What a view says of the tiles around the seat: which are in view, what they hold, and where a throw would go.

use super::View;
use crate::pack::{Direction, Pos, ZoneId};
use crate::scenes::Scene;
use crate::state::{Chest, Refusal};
use crate::world::ThingId;

impl<'a> View<'a> {
    /// Whether a tile of the seat's zone is seen now, and not only remembered.
    #[inline]
    pub fn sees(&self, pos: Pos) -> bool {
        self.player().memory.as_ref().is_none_or(|it| it.field.has(self.actor().zone, pos))
    }

    /// What formulas read as `depth`.
    pub fn depth(&self) -> u32 {
        self.at.depth()
    }

    /// What the container that is open holds, or else the seat's own chest.
    pub fn chest(&self) -> &'a Chest {
        if let Scene::Npc(host) = self.scene() {
            self.at.stored_at(host)
        } else {
            &self.player().chest
        }
    }

    /// The foes in view that a throw of some range could hit, the nearest first.
    pub fn marks(&self, range: u32) -> Vec<Pos> {
        self.at.marks(range)
    }

    /// The furthest tile one way that such a throw can be aimed at.
    pub fn mark_towards(&self, way: Direction, range: u32) -> Pos {
        self.at.mark_towards(way, range)
    }

    /// The tiles that a throw at another tile of the map would pass.
    pub fn flight(&self, target: Pos) -> Vec<Pos> {
        if self.map().get(target).is_some() { self.at.flight(target) } else { Vec::new() }
    }

    /// Where a step off the map from a tile would lead.
    pub fn check_crossing(
        &self,
        from: (ZoneId, Pos),
        way: Direction,
    ) -> Result<(ZoneId, Pos), Refusal> {
        self.at.check_crossing(from, way)
    }

    /// Whether a thing has what it needs to grow.
    pub fn thrives(&self, thing: ThingId) -> bool {
        self.at.thrives(thing)
    }

    /// How many tiles the seat has seen.
    pub fn tiles_seen(&self) -> usize {
        let maps = self.pack().zones.ids().map(|zone| self.world().map(zone));
        maps.flat_map(|map| map.rows().flatten()).filter(|tile| !tile.is_unseen).count()
    }
}
