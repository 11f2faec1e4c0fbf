//! Builds a game from a native save. What the pack could have changed is fitted to it, with a
//! notice; what no game could have come to is a fault.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::format as saved;
use crate::game::{Game, Outcome, Player, Scene, Stack};
use crate::pack::{
    About, Grid, Id, ItemId, KindId, MAX_THINGS, Pack, Pos, Size, Table, TerrainId, ZoneId,
};
use crate::rules::{Alarm, Clock, State, TICKS_PER_TURN};
use crate::save::fitting::Fitter;
use crate::save::{Notice, Quantity, Restored};
use crate::source::{At, Fault, grouped, printable};
use crate::world::{Dice, Presence, Thing, ThingId, Tile, World, nearest_free_tile};

type Checked<T> = Result<T, Box<Fault>>;

fn fail<T>(at: &At<'_>, problem: impl Into<String>) -> Checked<T> {
    Err(Box::new(at.fault(problem)))
}

/// Finds the records of a table by their ids, or by those that they had before.
struct Finder<'a, I, T> {
    table: &'a Table<I, T>,
    former: HashMap<&'a str, I>,
}

impl<'a, I: Id, T> Finder<'a, I, T> {
    fn new(table: &'a Table<I, T>, about: fn(&T) -> &About) -> Self {
        let former = table.iter().flat_map(|(id, record)| {
            about(record).former_ids.iter().map(move |former| (former.as_str(), id))
        });
        Self { table, former: former.collect() }
    }

    fn find(&self, id: &str) -> Option<I> {
        self.table.find(id).or_else(|| self.former.get(id).copied())
    }
}

struct Restorer<'a> {
    pack: &'a Pack,
    items: Finder<'a, ItemId, crate::pack::Item>,
    kinds: Finder<'a, KindId, crate::pack::Kind>,
    terrain: Finder<'a, TerrainId, crate::pack::Terrain>,
    fitter: Fitter<'a>,
    /// How many there were of each record that the pack no longer has.
    vanished: IndexMap<&'a str, u64>,
    world: World,
    clock: Clock,
    tiles: usize,
    things: u64,
}

pub(super) fn restore(shared: Arc<Pack>, body: &saved::Body, root: &At<'_>) -> Checked<Restored> {
    let (pack, seed) = (&*shared, body.game.seed.0);
    let [saved_player] = &body.players[..] else {
        return fail(&root.key("players"), "must hold exactly one player");
    };
    let mut restorer = Restorer {
        pack,
        items: Finder::new(&pack.items, |item| &item.about),
        kinds: Finder::new(&pack.kinds, |kind| &kind.about),
        terrain: Finder::new(&pack.terrain, |terrain| &terrain.about),
        fitter: Fitter { pack, notices: Vec::new() },
        vanished: IndexMap::new(),
        world: World::default(),
        clock: Clock::default(),
        tiles: 0,
        things: 0,
    };
    restorer.clock.now = body.game.tick;
    let players = root.key("players");
    let at = players.elements().next().unwrap_or(players);
    if !body.zones.contains_key(&saved_player.zone) {
        return fail(&at.key("zone"), "is not one of this save's zones");
    }
    let company = restorer.zones(body, &root.key("zones"), &saved_player.zone)?;
    let (player, scene) = restorer.player(saved_player, &at, company, seed)?;

    let Restorer { mut fitter, vanished, world, clock, .. } = restorer;
    let others = std::mem::take(&mut fitter.notices);
    let vanished = vanished
        .into_iter()
        .map(|(id, count)| Notice::Vanished { id: printable(id).into_owned(), count });
    vanished.chain(others).for_each(|notice| fitter.note(notice));
    let dice = |stream: &saved::Stream| Dice::resume(seed, (stream.number.0, stream.position.0));
    let (yields, fights) = (dice(&body.game.streams.yields), dice(&body.game.streams.fights));
    let state = State { seed, world, players: vec![player], clock, yields, fights };
    Ok(Restored {
        notices: fitter.notices,
        game: Game { pack: shared, state, scenes: vec![scene] },
    })
}

/// The player's zone, if the pack still has it, and what became of each thing saved there.
type Company = Option<(ZoneId, Vec<Option<ThingId>>)>;

impl<'a> Restorer<'a> {
    fn vanish(&mut self, id: &'a str, count: u64) {
        let total = self.vanished.entry(id).or_default();
        *total = total.saturating_add(count);
    }

    fn zones(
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
            let map = self.map(id, zone, &at)?;
            self.world.add_map(map);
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

    /// A new zone's portals need their other ends in the zones that were saved.
    fn join_new_zones(&mut self, seed: u64) {
        let is_new = |zone| self.fitter.notices.contains(&Notice::NewZone(zone));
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
    fn position(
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
        let pos = self.position(zone, (saved.x, saved.y), presence == Presence::Here, at)?;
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
        let whole = self.pack[kind].body.as_ref().map_or(0, |body| body.hp);
        let hp = match saved.hp {
            _ if presence != Presence::Here => 0,
            Some(0) => {
                return fail(&at.key("hp"), "must be 1 or more, for a thing that is on its tile");
            }
            hurt => hurt.unwrap_or(whole).min(whole),
        };
        let thing = self.world.add(self.pack, Thing { kind, zone, pos, hp, presence });
        if let Some(ticks) = saved.back_in_ticks.filter(|_| presence == Presence::Returning) {
            let longest = self.pack[kind]
                .respawn
                .map_or(ticks, |turns| u64::from(turns.max(1)) * TICKS_PER_TURN);
            self.clock.set_timer(ticks.min(longest), Alarm::Respawn(thing));
        }
        Ok(Some(thing))
    }

    /// Those of a list whose items still exist, each with its position in the list.
    fn stacks(&mut self, saved: &'a [saved::Stack], list: &At<'_>) -> Checked<Vec<(u32, Stack)>> {
        let mut stacks = Vec::new();
        for ((index, stack), at) in (0..).zip(saved).zip(list.elements()) {
            let Ok(count @ 1..) = u32::try_from(stack.count) else {
                return fail(&at.key("count"), format!("must be from 1 to {}", grouped(u32::MAX)));
            };
            match self.items.find(&stack.item) {
                Some(item) => stacks
                    .push((index, self.fitter.stack(item, count, stack.durability.map(i64::from)))),
                None => self.vanish(&stack.item, stack.count),
            }
        }
        Ok(stacks)
    }

    fn player(
        &mut self,
        saved: &'a saved::Player,
        at: &At<'_>,
        company: Company,
        seed: u64,
    ) -> Checked<(Player, Scene)> {
        let pack = self.pack;
        if saved.level == 0 || (saved.hp == 0 && saved.scene != saved::Scene::Lost) {
            return fail(
                &at.key(if saved.level == 0 { "level" } else { "hp" }),
                "must be 1 or more",
            );
        }
        let mut level =
            self.fitter.clamp(Quantity::Level, saved.level.into(), 1, pack.last_level());
        let (mut xp, mut hp) = (saved.xp, saved.hp);
        // Thresholds may have been lowered, and xp that was earned is not lost.
        while let Some(needed) = pack.xp_to_leave(level).filter(|&needed| xp >= needed && hp > 0) {
            (xp, level, hp) = (xp - needed, level + 1, pack.max_hp(level + 1));
        }
        if level > saved.level {
            self.fitter.note(Notice::Adjusted {
                what: Quantity::Level,
                was: saved.level.into(),
                now: level,
            });
        }
        let (xp, hp) = (
            self.fitter.xp(level, xp.into()),
            self.fitter.clamp(Quantity::Hp, hp.into(), 0, pack.max_hp(level)),
        );

        let (zone, pos) = match &company {
            Some((zone, _)) => (
                *zone,
                self.out_of_walls(*zone, self.position(*zone, (saved.x, saved.y), true, at)?),
            ),
            None => self.refuge(at)?,
        };
        let actor = self
            .world
            .add(pack, Thing { kind: pack.player.kind, zone, pos, hp, presence: Presence::Here });
        self.join_new_zones(seed);
        let scene = self.scene(saved, at, company)?;

        let (carried, stored) = (
            self.stacks(&saved.bag, &at.key("bag"))?,
            self.stacks(&saved.chest, &at.key("chest"))?,
        );
        let only_stacks =
            |list: &[(u32, Stack)]| list.iter().map(|&(_, stack)| stack).collect::<Vec<_>>();
        let (mut bag, chest) =
            self.fitter.belongings(&only_stacks(&carried), &only_stacks(&stored));
        if let Some(slot) = carried
            .iter()
            .position(|&(index, _)| Some(index) == saved.in_hand)
            .filter(|_| !matches!(scene, Scene::Explore | Scene::Npc(_)))
        {
            // Slots before it may have gone to the chest.
            let alike = bag
                .sound_weapons(pack)
                .filter(|&other| other <= slot && bag.stacks()[other] == carried[slot].1)
                .last();
            bag.set_in_hand(alike);
        }
        let outcome = if let Scene::Over(outcome) = scene { Some(outcome) } else { None };
        Ok((Player { actor, level, xp, bag, chest, outcome }, scene))
    }

    /// A terrain may have come to block.
    fn out_of_walls(&mut self, zone: ZoneId, pos: Pos) -> Pos {
        let map = self.world.map(zone);
        let free = map[pos]
            .blocks
            .then(|| nearest_free_tile(map, pos, |pos| map[pos].is_free()))
            .flatten();
        free.inspect(|_| self.fitter.note(Notice::Unwalled)).unwrap_or(pos)
    }

    /// Where a player goes whose zone is gone.
    fn refuge(&mut self, at: &At<'_>) -> Checked<(ZoneId, Pos)> {
        let (zone, map) = (self.pack.player.start, self.world.map(self.pack.player.start));
        let centre = Pos::new(map.size().width / 2, map.size().height / 2);
        let Some(pos) = nearest_free_tile(map, centre, |pos| map[pos].is_free())
            .or(Some(centre).filter(|&pos| map[pos].is_free()))
        else {
            return fail(
                &at.key("zone"),
                "is no longer in the pack, and the first zone has no free tile",
            );
        };
        self.fitter.note(Notice::Displaced(zone));
        Ok((zone, pos))
    }

    /// A visit or a fight ends if the other party is no longer what it was.
    fn scene(&self, saved: &saved::Player, at: &At<'_>, company: Company) -> Checked<Scene> {
        let other = match (saved.scene, company) {
            (saved::Scene::Won, _) => return Ok(Scene::Over(Outcome::Won)),
            (saved::Scene::Lost, _) => return Ok(Scene::Over(Outcome::Lost)),
            (saved::Scene::Explore, _) | (_, None) => None,
            (_, Some((_, things))) => match saved.with.and_then(|index| things.get(index as usize))
            {
                Some(thing)
                    if thing.is_none_or(|thing| self.world[thing].presence == Presence::Here) =>
                {
                    *thing
                }
                _ => {
                    return fail(
                        &at.key("with"),
                        "must be the position, in the zone's things, of one that is on its tile",
                    );
                }
            },
        };
        Ok(match other.map(|thing| (thing, &self.pack[self.world[thing].kind])) {
            Some((npc, kind)) if saved.scene == saved::Scene::Npc && kind.npc.is_some() => {
                Scene::Npc(npc)
            }
            Some((foe, kind)) if saved.scene == saved::Scene::Fight && kind.body.is_some() => {
                Scene::Fight(foe)
            }
            _ => Scene::Explore,
        })
    }
}
