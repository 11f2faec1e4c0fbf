//! The maps of a save, and whether the pack still makes them so.

use std::collections::HashMap;

use serde::de::DeserializeOwned;

use super::fresh::Fresh;
use super::{Restorer, saved};
use crate::pack::{Floors, Grid, Id, Placeable, Pos, Size, ZoneId};
use crate::save::Notice;
use crate::save::plan::Plan;
use crate::sorting::Sort;
use crate::source::{At, Keys, decode_any_number};
use crate::state::{Alarm, TICKS_PER_TURN};
use crate::world::{ThingId, Tile};

const LISTS: [&str; 8] = [
    saved::THINGS,
    saved::DECAYING,
    saved::CRACKED,
    saved::GROUND,
    saved::BACKLOG,
    saved::HIDDEN,
    saved::REMEMBERED,
    saved::REMEMBERED_GROUND,
];

/// The players' zone, and what became of each thing saved there.
pub(super) struct Company {
    pub zone: ZoneId,
    pub things: Vec<Option<ThingId>>,
    pub is_redrawn: bool,
    /// Whether a tile that was a floor may now block.
    pub has_new_walls: bool,
}

impl Restorer<'_> {
    /// Gives the company, unless the pack no longer has the players' zone.
    pub(super) fn zones(
        &mut self,
        table: &At<'_>,
        players_zone: &str,
        player: &At<'_>,
    ) -> Option<Option<Company>> {
        let (pack, file) = (self.pack, self.file);
        let mut keys = table.entries().map(|(key, _)| key).chain(file.ids()).collect::<Vec<_>>();
        if !keys.contains(&players_zone) {
            return self.fail(&player.key("zone"), "is not one of this save's zones");
        }
        // An id that a zone has now comes before one that it had.
        keys.order_by(|key| pack.zones.find(key).is_none());
        let mut saved_as = vec![None; pack.zones.len()];
        for key in keys {
            if let Some((id, depth)) = key.rsplit_once(saved::FLOOR) {
                let zone = self
                    .records
                    .zones
                    .find(id)
                    .filter(|&zone| pack[zone].floors == Some(Floors::Kept));
                self.floors.extend(
                    zone.zip(depth.parse().ok()).map(|(zone, depth)| (key.to_owned(), zone, depth)),
                );
                continue;
            }
            match self.records.zones.find(key).map(|id| &mut saved_as[id.index()]) {
                Some(slot @ None) => *slot = Some(key),
                _ => self.vanish(key, 1),
            }
        }
        if saved_as.iter().all(Option::is_none) {
            let problem = format!(
                "is no zone of the pack `{}`, nor is any other of this save: it is another game's",
                pack.id
            );
            return self.fail(&player.key("zone"), problem);
        }
        let mut company = None;
        for (id, key) in pack.zones.ids().zip(saved_as) {
            let Some(key) = key else {
                if let Err(error) = self.fitter.add_zone(&mut self.world, id, self.seed) {
                    return self.fail(table, format!("cannot take a new zone: {error}"));
                }
                continue;
            };
            let found = self.zone_under(id, table, key)?;
            company = company.or((key == players_zone).then_some(found));
        }
        Some(company)
    }

    pub(super) fn zone_under(&mut self, id: ZoneId, table: &At<'_>, key: &str) -> Option<Company> {
        if table.key(key).node.is_some() {
            return self.zone(id, &table.key(key));
        }
        let tree = self.file.record(key, &LISTS, self.report)?;
        self.zone(id, &At::root(&tree).key("zones").key(key))
    }

    fn zone(&mut self, id: ZoneId, at: &At<'_>) -> Option<Company> {
        let zone: saved::Zone = decode_any_number(at, Keys::Also(&LISTS), self.report)
            .filter(|_| !self.report.has_errors())?;
        let depth =
            zone.depth.filter(|&it| self.pack[id].floors.is_some() && it > self.pack[id].depth);
        depth.into_iter().for_each(|depth| self.world.set_depth(self.pack, id, depth));
        let records = self.records;
        let find = |key: &str| {
            let terrain = records.terrain.find(key).map(Placeable::Terrain);
            terrain.or_else(|| records.kinds.find(key).map(Placeable::Thing))
        };
        let is_planned = zone.plan.as_ref().map(|plan| Plan::of(self.pack, id).is(plan, find));
        if is_planned == Some(false) && self.redraw.is_some_and(|it| !(it.is_kept)(at.last_key())) {
            let things = self.make_afresh(id, at)?;
            self.ground(id, at)?;
            return Some(Company { zone: id, things, is_redrawn: true, has_new_walls: true });
        }
        let map = self.map(id, &zone, at)?;
        self.world.add_map(map);
        self.each(&at.key(saved::DECAYING), |this, (x, y, ticks): saved::TileNumber, at| {
            let pos = this.position(id, (x, y), false, at)?;
            let lasts =
                this.pack[this.world.map(id)[pos].terrain].decay.map_or(0, |(_, turns)| turns);
            let ticks = this.fitter.timer(ticks, u64::from(lasts) * TICKS_PER_TURN);
            this.clock.set_timer(ticks, Alarm::Decay(id, pos.y, pos.x));
            Some(())
        })?;
        self.each(&at.key(saved::CRACKED), |this, (x, y, hp): saved::TileNumber, at| {
            let pos = this.position(id, (x, y), false, at)?;
            this.world.cracks.insert((id, pos.y, pos.x), hp.clamp(1, u32::MAX.into()) as u32);
            Some(())
        })?;
        let mut things = Vec::new();
        self.each(&at.key(saved::THINGS), |this, thing: saved::Thing, at| {
            things.push(this.thing(id, &thing, at)?);
            Some(())
        })?;
        self.hidden(id, at)?;
        self.recollect(id, (&zone, at), &things)?;
        if !is_planned.unwrap_or_else(|| self.is_as_generated(id, &things)) {
            self.old_plans.insert(id, zone.plan.clone().unwrap_or_default());
            if self.redraw.is_none() {
                self.fitter.note(Notice::Outdated(id));
            }
        }
        self.ground(id, at)?;
        let mut floors = zone.floors.values().filter_map(|key| records.terrain.find(key));
        let has_new_walls = floors.any(|terrain| self.pack[terrain].blocks);
        Some(Company { zone: id, things, is_redrawn: false, has_new_walls })
    }

    /// Reads each element of one of a zone's lists.
    pub(super) fn each<T: DeserializeOwned>(
        &mut self,
        list: &At<'_>,
        mut visit: impl FnMut(&mut Self, T, &At<'_>) -> Option<()>,
    ) -> Option<()> {
        let file = self.file;
        for batch in file.batches(list, self.report)? {
            let batch = file.elements(batch, self.report)?;
            for at in batch.iter().map(|node| list.element(node)) {
                let value = decode_any_number(&at, Keys::NO_OTHER, self.report)
                    .filter(|_| !self.report.has_errors())?;
                visit(self, value, &at)?;
            }
        }
        Some(())
    }

    fn is_as_generated(&mut self, zone: ZoneId, things: &[Option<ThingId>]) -> bool {
        let fresh = self.fresh.get_or_insert_with(|| Fresh::of(self.pack, self.seed));
        fresh.as_ref().is_some_and(|fresh| fresh.has(self.pack, &self.world, zone, things))
    }

    fn map(&mut self, id: ZoneId, zone: &saved::Zone, at: &At<'_>) -> Option<Grid<Tile>> {
        let (pack, mut legend) = (self.pack, HashMap::new());
        let any_wall = || {
            pack[id].wall.or_else(|| {
                pack.terrain.iter().find(|(_, terrain)| terrain.blocks).map(|(id, _)| id)
            })
        };
        for (entries, is_wall) in [(&zone.floors, false), (&zone.walls, true)] {
            for (glyph, terrain) in entries {
                let found = self.find(&self.records.terrain, terrain);
                let found = found.or_else(|| any_wall().filter(|_| is_wall));
                let tile = Tile::of(pack, found.unwrap_or(pack[id].floor));
                legend.extend(glyph.chars().next().map(|glyph| (glyph, tile)));
            }
        }
        let at = at.key("map");
        let rows = zone.map.lines().map(str::trim).filter(|row| !row.is_empty());
        let rows: Vec<&str> = rows.take(usize::from(Size::MAX_SIDE) + 1).collect();
        let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
        self.tiles += width * height;
        // Zones that the pack has since shrunk may stand beside others that it has made larger.
        if height == 0
            || width.max(height) > Size::MAX_SIDE.into()
            || self.tiles > 2 * Size::MAX_TOTAL
        {
            return self.fail(
                &at,
                "is empty, or above the limit of 1024 x 1024 for a zone or 32 million tiles for all",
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
                    let problem = format!(
                        "has `{glyph}` in row {number}, which is in neither `floors` nor `walls`"
                    );
                    return self.fail(&at, problem);
                };
                tiles.push(tile);
            }
            if tiles.len() != number * width {
                let count = row.chars().count();
                let problem =
                    format!("has {count} tiles in row {number}, and {width} in the first");
                return self.fail(&at, problem);
            }
        }
        let size = Size { width: width as u16, height: height as u16 };
        Some(Grid::from_fn(size, |pos| tiles[size.index_of(pos)]))
    }

    /// A tile of the map, which nothing stands on if `must_be_empty`.
    pub(super) fn position(
        &mut self,
        zone: ZoneId,
        (x, y): (u32, u32),
        must_be_empty: bool,
        at: &At<'_>,
    ) -> Option<Pos> {
        let pos = Pos::new(x.try_into().unwrap_or(u16::MAX), y.try_into().unwrap_or(u16::MAX));
        let map = self.world.map(zone);
        let Size { width, height } = map.size();
        match map.get(pos) {
            None => self.fail(
                &at.key(if pos.x >= width { "x" } else { "y" }),
                format!("is outside the zone, which is {width} x {height}"),
            ),
            Some(tile) if must_be_empty && tile.thing.is_some() => {
                self.fail(&at.key("x"), "is on a tile where something else stands")
            }
            Some(_) => Some(pos),
        }
    }
}
