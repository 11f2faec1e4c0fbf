//! The maps of a save, and the things on them.

use std::collections::HashMap;

use super::{Checked, Company, Finder, Restorer, fail, saved};
use crate::pack::{Direction, Grid, Id, MAX_THINGS, Pos, Size, ZoneId};
use crate::rules::{Alarm, TICKS_PER_TURN};
use crate::save::Notice;
use crate::source::{At, grouped};
use crate::world::{Presence, Thing, ThingId, Tile, ZoneTooFull};

impl<'a> Restorer<'a> {
    pub(super) fn zones(
        &mut self,
        body: &'a saved::Body,
        at: &At<'_>,
        players_zone: &str,
    ) -> Checked<Company> {
        let (pack, seed) = (self.pack, body.game.seed.0);
        let finder = Finder::new(&pack.zones, |zone| &zone.about);
        let mut saved_as = vec![None; pack.zones.len()];
        for (key, zone) in &body.zones {
            match finder.find(key).map(|id| &mut saved_as[id.index()]) {
                Some(slot @ None) => *slot = Some((key, zone)),
                _ => self.vanish(key, 1),
            }
        }
        if saved_as.iter().all(Option::is_none) {
            return fail(
                at,
                format!(
                    "has none of the zones of the pack `{}`: this is another game's save",
                    pack.id
                ),
            );
        }
        let mut company = None;
        for (id, saved) in pack.zones.ids().zip(&saved_as) {
            let Some((key, zone)) = saved else {
                self.world
                    .generate_zone(pack, id, seed)
                    .or_else(|error| fail(at, format!("cannot take a new zone: {error}")))?;
                self.fitter.note(Notice::NewZone(id));
                continue;
            };
            let at = at.key(key);
            if self.is_redrawn(id) {
                let things =
                    self.redraw(id, zone, seed).or_else(|error| fail(&at, error.to_string()))?;
                company = company.or((*key == players_zone).then_some((id, things)));
                continue;
            }
            let map = self.map(id, zone, &at)?;
            self.world.add_map(map);
            for &(x, y, ticks) in &zone.decaying {
                let pos = self.position(id, (x, y), false, &at.key("decaying"))?;
                self.clock.set_timer(ticks, Alarm::Decay(id, pos.y, pos.x));
            }
            for &(x, y, hp) in &zone.cracked {
                let pos = self.position(id, (x, y), false, &at.key("cracked"))?;
                self.world.cracks.insert((id, pos.y, pos.x), hp.max(1));
            }
            let list = at.key("things");
            let things = zone
                .things
                .iter()
                .zip(list.elements())
                .map(|(thing, at)| self.thing(id, thing, &at))
                .collect::<Checked<_>>()?;
            company = company.or((*key == players_zone).then_some((id, things)));
        }
        Ok(company)
    }

    pub(super) fn is_redrawn(&self, zone: ZoneId) -> bool {
        self.redrawn.is_some_and(|zones| zones.contains(&zone))
    }

    /// Makes a zone afresh. What stands where it stood before stays as it was, so that a door is not
    /// locked again.
    fn redraw(
        &mut self,
        id: ZoneId,
        zone: &saved::Zone,
        seed: u64,
    ) -> Result<Vec<Option<ThingId>>, ZoneTooFull> {
        self.world.generate_zone(self.pack, id, seed)?;
        self.fitter.note(Notice::Redrawn(id));
        let mut things = Vec::new();
        for saved in &zone.things {
            let (x, y) = saved.home.unwrap_or((saved.x, saved.y));
            let pos = Pos::new(x as u16, y as u16);
            let same = self.world.map(id).get(pos).and_then(|tile| tile.thing);
            let same =
                same.filter(|&thing| Some(self.world[thing].kind) == self.kinds.find(&saved.id));
            match (same, saved.hp, saved.back_in_ticks) {
                (Some(thing), ..) if saved.gone => self.world.set_presence(thing, Presence::Gone),
                (Some(thing), _, Some(ticks)) => {
                    self.world.set_presence(thing, Presence::Returning);
                    self.clock.set_timer(ticks, Alarm::Respawn(thing));
                }
                (Some(thing), Some(hp), _) => {
                    self.world.set_hp(thing, hp.min(self.world[thing].hp))
                }
                _ => {}
            }
            things.push(same);
        }
        Ok(things)
    }

    /// A new zone's portals need their other ends in the zones that were saved. In a game in play,
    /// so does any new portal.
    pub(super) fn join_new_zones(&mut self, seed: u64) {
        let is_new =
            |zone| self.redrawn.is_some() || self.fitter.notices.contains(&Notice::NewZone(zone));
        let portals =
            self.pack.kinds.iter().filter_map(|(id, kind)| Some((id, kind.portal?.between)));
        for (portal, between) in
            portals.filter(|(_, between)| between.iter().copied().any(is_new)).collect::<Vec<_>>()
        {
            for zone in between {
                if self.world.portal_end(portal, zone).is_none()
                    && self.world.scatter_one(self.pack, portal, zone, seed).is_none()
                {
                    self.fitter.note(Notice::NoPortal(portal));
                }
            }
        }
    }

    fn map(&mut self, id: ZoneId, zone: &'a saved::Zone, at: &At<'_>) -> Checked<Grid<Tile>> {
        let pack = self.pack;
        let any_wall = || {
            pack[id].wall.or_else(|| {
                pack.terrain.iter().find(|(_, terrain)| terrain.blocks).map(|(id, _)| id)
            })
        };
        let mut legend = HashMap::new();
        for (glyph, terrain, is_wall) in (zone.floors.iter().map(|(glyph, id)| (glyph, id, false)))
            .chain(zone.walls.iter().map(|(glyph, id)| (glyph, id, true)))
        {
            let found = self.terrain.find(terrain).unwrap_or_else(|| {
                self.vanish(terrain, 1);
                any_wall().filter(|_| is_wall).unwrap_or(pack[id].floor)
            });
            legend.extend(glyph.chars().next().map(|glyph| (glyph, Tile::of(pack, found))));
        }
        let at = at.key("map");
        let rows: Vec<&str> = zone
            .map
            .lines()
            .map(str::trim)
            .filter(|row| !row.is_empty())
            .take(usize::from(Size::MAX_SIDE) + 1)
            .collect();
        let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
        self.tiles += width * height;
        if height == 0 || width.max(height) > Size::MAX_SIDE.into() || self.tiles > Size::MAX_TOTAL
        {
            return fail(
                &at,
                "is empty, or above the limit of 1024 x 1024 for a zone or 16 million tiles for all",
            );
        }
        let mut tiles = Vec::with_capacity(width * height);
        for (number, row) in (1..).zip(&rows) {
            let mut last = None;
            for glyph in row.chars().take(width + 1) {
                last = last
                    .filter(|&(same, _)| same == glyph)
                    .or_else(|| Some((glyph, *legend.get(&glyph)?)));
                let Some((_, tile)) = last else {
                    return fail(
                        &at,
                        format!(
                            "has `{glyph}` in row {number}, which is in neither `floors` nor `walls`"
                        ),
                    );
                };
                tiles.push(tile);
            }
            if tiles.len() != number * width {
                return fail(
                    &at,
                    format!(
                        "has {} tiles in row {number}, and {width} in the first",
                        row.chars().count()
                    ),
                );
            }
        }
        let size = Size { width: width as u16, height: height as u16 };
        Ok(Grid::from_fn(size, |pos| tiles[size.index_of(pos)]))
    }

    /// A tile of the map, which nothing stands on if `must_be_empty`.
    pub(super) fn position(
        &self,
        zone: ZoneId,
        (x, y): (u32, u32),
        must_be_empty: bool,
        at: &At<'_>,
    ) -> Checked<Pos> {
        let (map, pos) = (
            self.world.map(zone),
            Pos::new(x.try_into().unwrap_or(u16::MAX), y.try_into().unwrap_or(u16::MAX)),
        );
        match map.get(pos) {
            None => fail(
                &at.key(if pos.x >= map.size().width { "x" } else { "y" }),
                format!(
                    "is outside the zone, which is {} x {}",
                    map.size().width,
                    map.size().height
                ),
            ),
            Some(tile) if must_be_empty && tile.thing.is_some() => {
                fail(&at.key("x"), "is on a tile where something else stands")
            }
            Some(_) => Ok(pos),
        }
    }

    fn thing(
        &mut self,
        zone: ZoneId,
        saved: &'a saved::Thing,
        at: &At<'_>,
    ) -> Checked<Option<ThingId>> {
        let presence = match saved.back_in_ticks {
            _ if saved.gone => Presence::Gone,
            Some(_) => Presence::Returning,
            None => Presence::Here,
        };
        // One of a kind that has gone may have been a device, under another thing.
        let stands =
            self.kinds.find(&saved.id).is_some_and(|kind| self.pack[kind].device.is_none());
        let pos =
            self.position(zone, (saved.x, saved.y), presence == Presence::Here && stands, at)?;
        self.things += 1;
        if self.things > MAX_THINGS {
            return fail(
                at,
                format!("takes the save past the limit of {} things", grouped(MAX_THINGS)),
            );
        }
        let Some(kind) = self.kinds.find(&saved.id).filter(|&kind| kind != self.pack.player.kind)
        else {
            self.vanish(&saved.id, 1);
            return Ok(None);
        };
        let new = Thing {
            presence,
            home: saved.home.map_or(Ok(pos), |home| self.position(zone, home, false, at))?,
            might_percent: saved.might_percent.unwrap_or(100),
            is_spawned: saved.spawned,
            energy: saved.energy.min(100 * TICKS_PER_TURN as u32 * self.pack.step_turns()),
            heading: saved.heading.unwrap_or(Direction::Right),
            rest: saved.rest.try_into().unwrap_or(0),
            ..Thing::new(self.pack, kind, zone, pos)
        };
        let whole = new.full_hp(self.pack);
        let hp = match saved.hp {
            _ if presence != Presence::Here => 0,
            Some(0) => {
                return fail(&at.key("hp"), "must be 1 or more, for a thing that is on its tile");
            }
            hurt => hurt.unwrap_or(whole).min(whole),
        };
        let thing = self.world.add(self.pack, Thing { hp, ..new });
        self.life(thing, saved, at)?;
        if let Some(ticks) = saved.back_in_ticks.filter(|_| presence == Presence::Returning) {
            let longest = self.pack[kind]
                .respawn
                .map_or(ticks, |turns| u64::from(turns.max(1)) * TICKS_PER_TURN);
            self.clock.set_timer(ticks.min(longest), Alarm::Respawn(thing));
        }
        Ok(Some(thing))
    }
}
