//! What a view says of the tiles around the seat: which are in view, what they hold, and where a throw would go.

use super::{Choice, View};
use crate::pack::{
    Asset, Consequence, Direction, Effect, ItemId, KindId, Mark, Pos, Role, Trigger, ZoneId,
};
use crate::rules::Situation;
use crate::scenes::{Command, Scene};
use crate::state::{Chest, Pick, Refusal};
use crate::world::{Pathfinder, ThingId, Tile};

impl<'a> View<'a> {
    /// Whether a tile of the seat's zone is seen now, and not only remembered.
    #[inline]
    pub fn sees(&self, pos: Pos) -> bool {
        self.player().memory.as_ref().is_none_or(|it| it.field.has(self.actor().zone, pos))
    }

    /// How far the seat sees what nothing else lights, unless all of its zone is in view.
    pub fn light(&self) -> Option<u32> {
        let vision = self.pack()[self.actor().zone].vision;
        Some(self.amount(vision.light.unwrap_or(vision.sight?), None).low)
            .filter(|_| vision.sight.is_some())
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

    /// `undo` and `restart`, where the pack allows them. They are no part of the scene, so no search tries them.
    pub fn ways_back(&self) -> impl Iterator<Item = Choice> {
        let (view, rules) = (*self, &self.pack().player);
        let ways = [(Command::Undo, rules.can_undo), (Command::Restart, rules.can_restart)];
        ways.into_iter().filter(|it| it.1).map(move |(command, _)| view.choice(command))
    }

    /// Whether a command would be accepted once the seat had turned some way.
    pub fn check_towards(&self, way: Direction, command: Command) -> Result<(), Refusal> {
        let mut player = self.player().clone();
        player.powers.facing = way;
        self.scene().check(Situation { player: &player, ..self.at }, command).map(drop)
    }

    /// Whether the seat is in a zone that the dice laid out, and that it knows only as far as it has looked.
    pub fn is_in_the_wild(&self) -> bool {
        self.pack().has_unknowns()
            && matches!(
                self.pack()[self.actor().zone].layout,
                crate::pack::Layout::Generated { .. }
            )
    }

    /// Whether the seat's zone has anything that is pushed, or that slides.
    pub fn is_in_a_puzzle(&self) -> bool {
        let (pack, mut tiles) = (self.pack(), self.map().rows().flatten());
        pack.has_puzzles()
            && tiles.any(|it| {
                pack[it.terrain].slides.is_some()
                    || it.thing.is_some_and(|id| pack[self.world()[id].kind].role == Role::Pushable)
            })
    }

    /// How far something in the bag can be thrown, or 1 if it cannot.
    pub fn range_of(&self, pick: Pick) -> u32 {
        let item = pick.item_in(self.player().bag.stacks()).ok();
        item.and_then(|it| self.pack()[it].throw.as_ref()).map_or(1, |it| it.range)
    }

    /// Where such a throw goes unless told: at the nearest foe, or else straight ahead.
    pub fn usual_mark(&self, range: u32) -> Pos {
        self.at.usual_mark(range)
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

    fn has_room_for(&self, item: ItemId) -> bool {
        self.player().bag.room_for(self.pack(), item).0 > 0
    }

    /// Whether a thing gives only items that fit in the bag, at no cost, and does not come back. Nobody would leave it.
    pub fn is_for_the_taking(&self, thing: ThingId) -> bool {
        let (pack, kind) = (self.pack(), &self.pack()[self.world()[thing].kind]);
        let is_gift = |it| match it {
            Consequence::Gives(Asset::Item(item), _) => self.has_room_for(item),
            // What an event does is listed after it.
            _ => matches!(it, Consequence::LeadsTo(Trigger::Incident(_)) | Consequence::Tells),
        };
        matches!(kind.role, Role::Pickup | Role::Resource)
            && !self.world()[thing].is_built
            && kind.respawn.is_none()
            && kind.nature.growth.is_none()
            && kind.harvest.as_ref().is_none_or(|it| it.tool.is_none())
            && pack.consequences(kind.spoils()).next().is_some()
            && pack.consequences(kind.spoils()).all(is_gift)
            && self.check_touch(thing).is_ok()
    }

    /// The moves, last first, towards the nearest ground of the zone that has not been seen, or what is there for the taking. They keep off harm,
    /// and may end by opening a door that has no lock, or by picking up what is in the way.
    pub fn way_to_unseen(&self, paths: &mut Pathfinder) -> Option<Vec<Direction>> {
        let (map, world) = (self.map(), self.world());
        let is_light = |id: ThingId| {
            let kind = &self.pack()[world[id].kind];
            (kind.role == Role::Pickup || (kind.role == Role::Door && kind.lock.is_none()))
                && !Effect::can_harm(self.pack(), kind.spoils())
                && self.check_touch(id).is_ok()
        };
        let hides_more = |pos: Pos| {
            pos.neighbours().into_iter().any(|it| map.get(it).is_some_and(|it| it.is_unseen))
        };
        let is_new = |pos, tile: &Tile| {
            let pile =
                || world.pile(self.actor().zone, pos).filter(|_| self.can_cross_safely(tile));
            let has_loose =
                || pile().is_some_and(|it| it.loose().iter().any(|it| self.has_room_for(it.item)));
            tile.is_unseen
                || tile.thing.map_or_else(has_loose, |it| {
                    self.is_for_the_taking(it) || (is_light(it) && hides_more(pos))
                })
        };
        let (mut steps, last) =
            paths.approach(map, self.actor().pos, |it| self.can_cross_safely(it), is_new)?;
        steps.insert(0, last);
        Some(steps)
    }

    /// Whether the seat has come across a kind of thing. Where all is in view, it has.
    pub fn has_met(&self, kind: KindId) -> bool {
        !self.pack().has_sight()
            || self.count(Mark::Kind(kind)) > 0
            || self.world().things().any(|(_, it)| it.kind == kind)
    }

    /// How many tiles the seat has seen.
    pub fn tiles_seen(&self) -> usize {
        let maps = self.pack().zones.ids().map(|zone| self.world().map(zone));
        maps.flat_map(|map| map.rows().flatten()).filter(|tile| !tile.is_unseen).count()
    }
}
