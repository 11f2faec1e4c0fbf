//! `[terrain]` and `[zones]`.

use std::collections::{HashMap, HashSet};

use super::idle_keys::report_idle;
use super::kinds::Kinds;
use super::names::Counted;
use super::rooms::Rooms;
use super::site::{Setting, Terrains};
use super::{Compiler, effects};
use crate::pack::{
    Amount, Color, Draw, Generator, Id, KindId, Layout, MAX_THINGS, Placeable, PlayerRules, Room,
    Size, Table, Terrain, TerrainId, Vision, Zone, ZoneId, format, packing_tiles,
};
use crate::source::{At, Fault, grouped, keys_of};

#[derive(Default)]
struct Totals {
    tiles: usize,
    things: u64,
}

impl Compiler<'_> {
    pub(super) fn terrain(&mut self) -> Terrains {
        let mut terrain = Terrains::default();
        self.each_record(
            "terrain",
            format::DRAWN_RECORD,
            |this, id, at, written: format::Terrain| {
                let (glyph, color) = if written.blocks {
                    ('#', Color(0x94, 0x94, 0xa0))
                } else {
                    ('.', Color(0x6c, 0x70, 0x78))
                };
                let (about, look) =
                    (this.about(at, &["terrain", id], id), this.look(at, glyph, color));
                let (becomes, lasts) = (
                    written.becomes.and_then(|_| this.terrain_id(&at.key("becomes"))),
                    this.positive(&at.key("lasts"), written.lasts),
                );
                terrain.insert(
                    id,
                    Terrain {
                        about,
                        look,
                        blocks: written.blocks,
                        is_low: written.low || written.perch,
                        is_perch: written.perch,
                        on_step: this.effects(
                            &at.key("on_step"),
                            &written.on_step,
                            effects::Setting::Alone,
                        ),
                        on_stand: this.effects(
                            &at.key("on_stand"),
                            &written.on_stand,
                            effects::Setting::Alone,
                        ),
                        on_leave: this.effects(
                            &at.key("on_leave"),
                            &written.on_leave,
                            effects::Setting::Alone,
                        ),
                        on_cover: this.effects(
                            &at.key("on_cover"),
                            &written.on_cover,
                            effects::Setting::Alone,
                        ),
                        on_uncover: this.effects(
                            &at.key("on_uncover"),
                            &written.on_uncover,
                            effects::Setting::Alone,
                        ),
                        slides: written.slides,
                        hidden_as: this.disguise(at),
                        light: this.light(at, written.light),
                        overnight: this
                            .terrain_id(&at.key("overnight"))
                            .inspect(|_| this.check_dawns(&at.key("overnight"))),
                        hp: this.positive(&at.key("hp"), written.hp),
                        breaks_into: this.terrain_id(&at.key("breaks_into")),
                        on_break: this.effects(
                            &at.key("on_break"),
                            &written.on_break,
                            effects::Setting::Alone,
                        ),
                        decay: becomes.map(|next| (next, lasts.unwrap_or(1))),
                        on_end: this.effects(
                            &at.key("on_end"),
                            &written.on_end,
                            effects::Setting::Alone,
                        ),
                    },
                );
            },
        );
        terrain
    }

    fn disguise(&mut self, terrain: &At<'_>) -> Option<TerrainId> {
        let (at, table) = (terrain.key("hidden_as"), self.root.key("terrain"));
        let (id, other) = (self.terrain_id(&at)?, table.key(at.text()?));
        let blocks = |it: &At<'_>| it.key("blocks").flag() == Some(true);
        match other.key("hidden_as").node {
            Some(_) => self.fail(
                at.fault("names a terrain that is hidden itself").help("name what that looks like"),
            ),
            None if blocks(terrain) && !blocks(&other) => {
                self.fail(at.fault("hides a wall as a floor").help("name a terrain that blocks"))
            }
            None => Some(id),
        }
    }

    pub(super) fn zones(
        &mut self,
        terrain: &Terrains,
        kinds: &Kinds,
        player: &PlayerRules,
    ) -> Table<ZoneId, Zone> {
        if self.names.zones.is_empty() {
            let fault =
                Fault::new(self.root.key("pack").key_span, "the pack has no zone to play in");
            self.report
                .add(fault.help("add a `[zones.some-id]` table, or name a base in `extends`"));
        }
        let mut portals = vec![Vec::new(); self.names.zones.len()];
        for (id, kind) in kinds.iter() {
            kind.portal
                .iter()
                .flat_map(|portal| portal.between)
                .for_each(|zone| portals[zone.index()].push(id));
        }
        let start_is_known =
            self.root.key("player").key("start").node.is_none_or(|start| {
                start.text().is_some_and(|id| self.names.zones.find(id).is_some())
            });
        let (mut zones, mut totals, mut codes) =
            (Table::default(), Totals::default(), HashMap::new());
        let mut rooms = self.read_rooms();
        self.each_record("zones", format::PLAIN_RECORD, |this, key, at, written: format::Zone| {
            let Some(id) = this.names.zones.find(key).filter(|_| totals.tiles <= Size::MAX_TOTAL)
            else {
                return;
            };
            let is_start = id == player.start && start_is_known;
            let setting =
                Setting { terrain, kinds, id: Some(id), is_start, portals: &portals[id.index()] };
            this.check_code(&mut codes, at, written.code);
            let (own, is_in_view) =
                (this.vision(at, [written.sight, written.light]), written.in_view);
            let (sight, light) = (
                own.sight.or(player.vision.sight).filter(|_| !is_in_view),
                own.light.or(player.vision.light),
            );
            if sight.is_none() && own.light.is_some() {
                report_idle(
                    this.report,
                    &at.key("light"),
                    "all of the zone is in view",
                    "give it or the player a `sight`",
                );
            }
            if let Some(mut zone) = this.build_zone(at, written, &mut rooms, &setting) {
                zone.vision = Vision { sight, light };
                this.add_to_totals(&mut totals, at, &zone);
                zones.insert(key, zone);
            }
        });
        self.join_edges(&mut zones);
        if zones.iter().all(|(_, it)| it.vision.sight.is_none()) && player.vision.light.is_some() {
            report_idle(
                self.report,
                &self.root.key("player").key("light"),
                "the whole map is in view",
                "give the player a `sight`, and leave some zone not `in_view`",
            );
        }
        self.check_unused_rooms(
            &rooms,
            &Setting { terrain, kinds, id: None, is_start: false, portals: &[] },
        );
        zones
    }

    fn build_zone(
        &mut self,
        at: &At<'_>,
        written: format::Zone,
        all_rooms: &mut Rooms,
        setting: &Setting<'_>,
    ) -> Option<Zone> {
        let about = self.about(at, &["zones", at.last_key()], at.last_key());
        self.required::<format::Zone, _>(at, "floor", written.floor.as_ref());
        let floor = self.ground(&at.key("floor"), setting, false);
        let wall = self.ground(&at.key("wall"), setting, true);
        let mut place = self.placements(&at.key("place"), &written, setting);
        let rooms =
            self.stamps(&at.key("rooms"), &written.rooms, (all_rooms, (floor, wall)), setting);
        let (code, ruler) = (written.code, self.kind(&at.key("ruler")));
        let on_enter =
            self.effects(&at.key("on_enter"), &written.on_enter, effects::Setting::Alone);
        let on_step = self.effects(&at.key("on_step"), &written.on_step, effects::Setting::Alone);
        let on_clear =
            self.effects(&at.key("on_clear"), &written.on_clear, effects::Setting::Alone);
        let (corridor, mouth) =
            (self.ground(&at.key("corridor"), setting, false), at.key("doorway"));
        let doorway = written
            .doorway
            .as_ref()
            .and_then(|id| self.placeable(id, |problem| mouth.fault(problem)));
        let (size, layout) = if at.key("map").node.or(at.key("tiled").node).is_some() {
            if !rooms.is_empty() {
                let fault =
                    at.key("rooms").key_fault("cannot be stamped into a zone that is drawn");
                self.report.add(fault.help("draw them in its map, or have the zone generated"));
            }
            for at in
                ["corridor", "doorway"].map(|key| at.key(key)).iter().filter(|it| it.node.is_some())
            {
                report_idle(self.report, at, "the zone is drawn", "draw it in the map");
            }
            let format::Zone { floor: named_floor, wall: named_wall, map, legend, tiled, .. } =
                written;
            let plan = format::Room {
                one_of: Vec::new(),
                floor: named_floor,
                wall: named_wall,
                map,
                legend,
                tiled,
                means: None,
            };
            let sketch = self.drawing(at, &plan, (floor, wall), setting)?;
            self.check_landmarks(at, &sketch, setting);
            (sketch.0.terrain.size(), Layout::Drawn(sketch.0))
        } else {
            self.required::<format::Zone, _>(at, "wall", written.wall.as_ref());
            let size = self.generated_size(at, &written)?;
            add_portals(&mut place, &rooms, setting.portals);
            let floor_row = self.check_rooms_fit(at, size, &rooms)?;
            self.check_room(at, (size, floor_row), &place, setting);
            let generator = written.generator.unwrap_or(Generator::Caves);
            let wall_percent =
                written.wall_percent.map_or(generator.usual_wall_percent(), |percent| percent.0);
            (size, Layout::Generated { generator, wall_percent })
        };
        Some(Zone {
            about,
            code,
            floor: floor?,
            wall,
            size,
            layout,
            place,
            rooms,
            on_enter,
            on_clear,
            on_step,
            depth: written.depth.unwrap_or(written.floors.is_some().into()),
            floors: written.floors,
            edges: [None; 4],
            corridor,
            doorway,
            vision: Vision::default(),
            ruler,
        })
    }

    /// The terrain named at `at`, which must block or must not.
    pub(super) fn ground(
        &mut self,
        at: &At<'_>,
        setting: &Setting<'_>,
        must_block: bool,
    ) -> Option<TerrainId> {
        let id = self.terrain_id(at)?;
        let (root, key) = (self.root, setting.terrain.key(id));
        // A fault in the terrain's own `blocks` has been reported there.
        let is_in_doubt = must_block
            && root.key("terrain").key(key).lacks("blocks", &[]).is_none()
            && root.key("terrain").key(key).key("blocks").flag().is_none();
        if setting.terrain[id].blocks != must_block && !is_in_doubt {
            let (problem, flag) =
                if must_block { ("does not block", true) } else { ("blocks", false) };
            let fault = at.fault(format!("is `{key}`, which {problem}"));
            self.report.add(
                fault.help(format!(
                    "name another terrain, or give `terrain.{key}` `blocks = {flag}`"
                )),
            );
        }
        Some(id)
    }

    fn placements(
        &mut self,
        at: &At<'_>,
        written: &format::Zone,
        setting: &Setting<'_>,
    ) -> Vec<(Placeable, Draw)> {
        let counts = self.draws(at, &written.place);
        let resolve = |(id, &amount): (&String, &Draw)| {
            self.check_reads_only_depth(&at.key(id), amount.count);
            let fault = |problem| at.fault(problem).at(at.key(id).key_span);
            let what = self.placeable(id, fault).filter(|_| !amount.is_nothing())?;
            self.check_portal_belongs(what, setting, fault);
            Some((what, amount))
        };
        counts.iter().filter_map(resolve).collect()
    }

    pub(super) fn check_portal_belongs(
        &mut self,
        what: Placeable,
        setting: &Setting<'_>,
        fault: impl FnOnce(String) -> Fault,
    ) {
        if let Placeable::Thing(kind) = what
            && setting.kinds[kind]
                .portal
                .zip(setting.id)
                .is_some_and(|(portal, zone)| portal.from(zone).is_none())
        {
            let id = setting.kinds.key(kind);
            let fault = fault(format!("names the portal `{id}`, which is between two other zones"));
            self.report.add(
                fault.help(format!(
                    "put this zone in `portals.{id}.between`, or take the portal out"
                )),
            );
        }
    }

    fn generated_size(&mut self, at: &At<'_>, written: &format::Zone) -> Option<Size> {
        let (width, height) = match ["map", "tiled"]
            .iter()
            .all(|key| at.lacks(key, keys_of::<format::Zone>()).is_some())
        {
            true => self.required::<format::Zone, _>(at, "size", written.size)?,
            false => written.size?,
        };
        let longest = u32::from(Size::MAX_SIDE);
        let problem = match (width.min(height), width.max(height)) {
            (..3, _) => format!(
                "is {width} x {height}, too small for an outer wall and one tile inside: the least is 3 x 3"
            ),
            (_, side) if side > longest => {
                format!("is {width} x {height}, above the limit of {longest} x {longest}")
            }
            _ => return Some(Size { width: width as u16, height: height as u16 }),
        };
        self.report.add(at.key("size").fault(problem).help("each side is from 3 to 1024"));
        None
    }

    fn check_room(
        &mut self,
        at: &At<'_>,
        (size, floor_row): (Size, u16),
        place: &[(Placeable, Draw)],
        setting: &Setting<'_>,
    ) {
        let takes_room = |what: &Placeable| !matches!(what, Placeable::Terrain(id) if !setting.terrain[*id].blocks);
        let needed: u64 = place
            .iter()
            .filter(|(what, _)| takes_room(what))
            .map(|(_, amount)| u64::from(amount.most_written()))
            .sum();
        let room = packing_tiles(size, floor_row).take(needed as usize).count() as u64;
        if needed > room {
            let fault = at.key("size").fault(format!(
                "is too small: {} x {} has room for {room} things that all stay in reach, and the zone may need {needed}, which is {} too many",
                size.width,
                size.height,
                needed - room
            ));
            let fault = fault.help("make the zone larger, or place fewer things");
            self.report.add(match at.key("place").node {
                Some(_) => {
                    fault.related(at.key("place").key_span, "its things, besides its portals")
                }
                None => fault,
            });
        }
    }

    fn add_to_totals(&mut self, totals: &mut Totals, at: &At<'_>, zone: &Zone) {
        totals.tiles += zone.size.area();
        if totals.tiles > Size::MAX_TOTAL {
            self.report
                .add(at.key_fault("takes all zones together past the limit of 16 million tiles"));
        }
        let drawn = match &zone.layout {
            Layout::Drawn(drawing) => drawing.things.len() as u64,
            Layout::Generated { .. } => zone
                .rooms
                .iter()
                .map(|room| room.drawing.things.len() as u64 * u64::from(room.count.most()))
                .sum(),
        };
        let placed: u64 = zone.place.iter().map(|(_, amount)| u64::from(amount.most())).sum();
        let before = totals.things;
        totals.things += drawn + placed.min(zone.size.area() as u64);
        if before <= MAX_THINGS && totals.things > MAX_THINGS {
            self.report.add(at.key_fault(format!(
                "takes all zones together past the limit of {} things",
                grouped(MAX_THINGS)
            )));
        }
    }
}

/// Puts one of each portal first, but for those that a room is sure to bring.
fn add_portals(place: &mut Vec<(Placeable, Draw)>, rooms: &[Room], portals: &[KindId]) {
    let sure = crate::pack::sure_rooms(rooms);
    let in_rooms: HashSet<Placeable> =
        sure.flat_map(|room| &room.drawing.things).map(|&(_, what)| what).collect();
    let portals = portals.iter().map(|&portal| Placeable::Thing(portal));
    let all: HashSet<Placeable> = portals.clone().collect();
    place.retain(|(what, _)| !all.contains(what));
    place.splice(
        0..0,
        portals
            .filter(|what| !in_rooms.contains(what))
            .map(|what| (what, Amount::exactly(1).into())),
    );
}
