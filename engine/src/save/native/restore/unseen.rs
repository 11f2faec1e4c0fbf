//! What a save holds beside the zones as they are: what the player remembers of them, the floors that are
//! kept, and the items that are not yet known.

use std::collections::HashMap;

use super::Restorer;
use crate::pack::{Grid, Id, Pos, TerrainId, ZoneId};
use crate::save::native::format as saved;
use crate::source::At;
use crate::state::{Ground, Memory, Recollection, State};
use crate::world::{Dice, Map, Presence, Shared, Stream, Thing, ThingId, World};

impl Restorer<'_> {
    pub(super) fn hidden(&mut self, zone: ZoneId, at: &At<'_>) -> Option<()> {
        self.each(&at.key(saved::HIDDEN), |this, (x, y, key): (u32, u32, String), at| {
            let pos = this.position(zone, (x, y), false, at)?;
            match this.find(&this.records.terrain, &key) {
                Some(id) if this.pack[id].hidden_as.is_some() => {
                    _ = this.world.secrets.insert((zone, pos.y, pos.x), id)
                }
                Some(id) => this.world.set_terrain(this.pack, zone, pos, id),
                None => {}
            }
            Some(())
        })
    }

    /// `things` is what became of each that the zone's list has.
    pub(super) fn recollect(
        &mut self,
        zone: ZoneId,
        (record, at): (&saved::Zone, &At<'_>),
        things: &[Option<ThingId>],
    ) -> Option<()> {
        let Some(seen) = record.seen.as_ref().filter(|_| self.pack.needs.sight) else {
            return Some(());
        };
        let entries = record.floors.iter().chain(&record.walls);
        let legend: HashMap<char, TerrainId> = entries
            .filter_map(|(glyph, key)| {
                Some((glyph.chars().next()?, self.records.terrain.find(key)?))
            })
            .collect();
        let size = self.world.map(zone).size();
        let mut known = Recollection {
            terrain: Grid::filled(size, None),
            things: Vec::new(),
            piles: Vec::new(),
        };
        for (y, row) in
            (0..size.height).zip(seen.lines().map(str::trim).filter(|row| !row.is_empty()))
        {
            (0..size.width)
                .zip(row.chars())
                .for_each(|(x, glyph)| known.terrain[Pos::new(x, y)] = legend.get(&glyph).copied());
        }
        self.each(&at.key(saved::REMEMBERED), |this, it: saved::Remembered, at| {
            let pos = this.position(zone, (it.x, it.y), false, at)?;
            let kind =
                this.records.kinds.find(&it.id).filter(|&kind| kind != this.pack.player.kind);
            if let Some((id, kind)) = things.get(it.thing as usize).copied().flatten().zip(kind) {
                let like = Some(this.world[id])
                    .filter(|real| real.kind == kind)
                    .unwrap_or(Thing::new(this.pack, kind, zone, pos));
                let presence = if it.away {
                    Presence::Away
                } else if it.returning {
                    Presence::Returning
                } else {
                    Presence::Here
                };
                known.things.push((
                    id.index(),
                    Thing {
                        pos,
                        presence,
                        hp: it.hp,
                        age: it.age,
                        is_searched: it.searched,
                        ..like
                    },
                ));
            }
            Some(())
        })?;
        let real = std::mem::take(&mut self.ground);
        let outcome = self.piles(zone, &at.key(saved::REMEMBERED_GROUND));
        known.piles = std::mem::replace(&mut self.ground, real).take_zone(zone);
        self.recollections.push((zone, known));
        outcome
    }

    pub(super) fn memory(&mut self, world: &World) -> Option<Shared<Memory>> {
        let mut memory = self.pack.needs.sight.then(|| Memory::blank(self.pack, world))?;
        let ids = Vec::from_iter(world.things().map(|(id, _)| id));
        for (zone, known) in std::mem::take(&mut self.recollections) {
            memory.reset(self.pack, world, zone, Some((&known, &ids)));
        }
        Some(Shared::new(memory))
    }

    /// Each is read as a world of one zone, and lifted out of that. The rest of the save must have been taken over.
    pub(super) fn kept_floors(&mut self, state: &mut State, table: &At<'_>) -> Option<()> {
        let pack = self.pack;
        for (key, zone, depth) in std::mem::take(&mut self.floors) {
            let (outdated, notices) =
                (std::mem::take(&mut self.old_plans), self.fitter.notices.len());
            (self.world, self.ground, self.clock.now) =
                (World::default(), Ground::default(), state.clock.now);
            (0..zone.index()).for_each(|_| self.world.add_map(Map::default()));
            self.zone_under(zone, table, &key)?;
            self.fitter.notices.truncate(notices);
            self.old_plans = outdated;
            let mut own = State {
                clock: std::mem::take(&mut self.clock),
                statuses: std::mem::take(&mut self.statuses),
                ground: std::mem::take(&mut self.ground),
                backlog: std::mem::take(&mut self.backlog),
                ..State::of_world(pack, self.seed, std::mem::take(&mut self.world))
            };
            own.start_growth(pack, None);
            let mut floor = own.lift_floor(pack, zone);
            floor.known = self.recollections.pop().map(|(_, known)| known);
            state.floors.insert((zone, depth), Shared::new(floor));
        }
        Some(())
    }

    /// An item that has come to need a guise since is given one.
    pub(super) fn guises(&mut self, state: &mut State, game: &saved::Game) {
        state.guises.values_mut().for_each(|guise| *guise = None);
        game.known_items
            .iter()
            .filter_map(|key| self.records.items.find(key))
            .for_each(|item| _ = state.guises.remove(&item));
        for (item, guise) in game.guises.iter().filter_map(|(item, guise)| {
            self.records.items.find(item).zip(self.records.items.find(guise))
        }) {
            if self.pack[item].appears_as.contains(&guise) && state.under_guise(guise).is_none() {
                state.guises.insert(item, Some(guise));
            } else if state.under_guise(guise).is_none() {
                // The pack no longer hides it so, and what was carried under that look is shown as it is.
                state.guises.insert(item, Some(guise));
                state.unmask_item(self.pack, item);
            }
        }
        state.draw_guises(self.pack, Dice::new(self.seed, Stream::Guises));
    }
}
