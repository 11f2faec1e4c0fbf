//! Builds a game from a classic save. The pack's tables overrule the file's numbers.

use std::collections::HashMap;
use std::sync::Arc;

use super::player_code;
use super::syntax::{Line, Section, Title, number, sections};
use crate::game::{Bag, Chest, Game, Player, Stack};
use crate::pack::Service;
use crate::pack::{
    Effect, Grid, Id, ItemId, KindId, Layout, MAX_THINGS, Pack, Placeable, Pos, Size, ZoneId,
};
use crate::save::fitting::Fitter;
use crate::save::plan::Plan;
use crate::save::{Notice, Quantity, Restored, check_size};
use crate::sorting::Sort;
use crate::source::{Diagnostic, Diagnostics, SAVE_AS_UTF_8, decode_text, grouped, printable};
use crate::state::State;
use crate::world::{Tile, World};

/// The format leaves these codes to each program's own monsters.
const MONSTER_CODES: std::ops::RangeInclusive<i64> = 12..=98;
/// No bag or chest needs more, and each takes time to fit.
const MOST_STACKS: usize = 20_000;

/// Reads a file, which `name` stands for in messages. The format has no random state, so the game
/// goes on from `seed`.
pub fn read(
    name: &str,
    bytes: &[u8],
    shared: Arc<Pack>,
    seed: u64,
) -> Result<Restored, Diagnostics> {
    check_size(name, bytes.len() as u64)?;
    let decoded = decode_text(bytes);
    // What is not text does no harm in a section that is skipped.
    restore(name, &decoded.text, shared, seed).map_err(|faults| {
        let line = faults.first().and_then(|fault| fault.place.as_ref()).map(|place| place.line);
        match decoded.flaw.filter(|&(at, _)| Some(decoded.line_at(at)) == line) {
            Some((at, cause)) => Diagnostic::error(cause, Some(SAVE_AS_UTF_8))
                .at(name, decoded.line_at(at), "", 0..0)
                .into(),
            None => faults,
        }
    })
}

fn restore(name: &str, text: &str, shared: Arc<Pack>, seed: u64) -> Result<Restored, Diagnostics> {
    let pack = &*shared;
    let (sections, last_line) = sections(name, text)?;
    let mut reader = Reader::new(pack, &sections);
    for section in &sections {
        if let Title::Unknown(title) = &section.title {
            reader.fitter.note(Notice::SkippedSection {
                name: printable(title).into_owned(),
                line: section.header.number,
            });
        }
    }
    let (zone, pos) = reader.world(last_line, seed)?;
    let stats = reader
        .section(&Title::Player)
        .ok_or_else(|| last_line.fault("the file ends with no `=== PLAYER ===` section"))?;
    let (level, xp, hp) = reader.stats(stats)?;
    let (carried, stored) = (reader.stacks(&Title::Inventory)?, reader.stacks(&Title::Storage)?);
    let (bag, chest) = reader.belongings(&carried, &stored);

    let actor = reader.world.spawn(pack, pack.player.kind, zone, pos);
    reader.world.set_hp(actor, hp);
    let outdated = reader.join_new_zones(seed);
    reader.note_oddities(&[carried, stored].concat());
    let Reader { world, fitter, .. } = reader;
    let state = State::at_dawn(
        pack,
        seed,
        world,
        Player { level, xp, bag, chest, ..Player::new(pack, actor) },
    );
    let old_plans = outdated.into_iter().map(|zone| (zone, String::new())).collect();
    Ok(Restored { notices: fitter.notices, game: Game { old_plans, ..Game::of(shared, state) } })
}

struct Reader<'a> {
    pack: &'a Pack,
    sections: &'a [Section<'a>],
    items: HashMap<i64, ItemId>,
    tiles: HashMap<i64, Placeable>,
    fitter: Fitter<'a>,
    world: World,
    things: u64,
    /// The zones that the pack has and the file does not.
    new_zones: Vec<ZoneId>,
    /// Where the player stands, and the line that says so.
    player: Option<(ZoneId, Pos, usize)>,
}

impl<'a> Reader<'a> {
    fn new(pack: &'a Pack, sections: &'a [Section<'a>]) -> Self {
        fn first_of_each<T>(coded: impl Iterator<Item = (Option<i32>, T)>) -> HashMap<i64, T> {
            let coded: Vec<_> =
                coded.filter_map(|(code, record)| Some((code?.into(), record))).collect();
            coded.into_iter().rev().collect()
        }
        let things = pack.kinds.iter().map(|(id, kind)| (kind.look.code, Placeable::Thing(id)));
        let terrain =
            pack.terrain.iter().map(|(id, terrain)| (terrain.look.code, Placeable::Terrain(id)));
        let player = [(Some(player_code(pack)), Placeable::Thing(pack.player.kind))];
        Self {
            pack,
            sections,
            items: first_of_each(pack.items.iter().map(|(id, item)| (item.look.code, id))),
            tiles: first_of_each(player.into_iter().chain(things).chain(terrain)),
            fitter: Fitter { pack, notices: Vec::new() },
            world: World::default(),
            things: 0,
            new_zones: Vec::new(),
            player: None,
        }
    }

    fn section(&self, title: &Title) -> Option<&'a Section<'a>> {
        self.sections.iter().find(|section| section.title == *title)
    }

    /// Reads every zone, and says where the player is.
    fn world(&mut self, last_line: Line<'_>, seed: u64) -> Result<(ZoneId, Pos), Diagnostics> {
        let pack = self.pack;
        let has_zone =
            |code: i64| pack.zones.iter().any(|(_, zone)| zone.code.map(i64::from) == Some(code));
        let shift = i64::from(self.section(&Title::Zone(0)).is_some() && !has_zone(0));
        for section in self.sections {
            if matches!(section.title, Title::Zone(number) if !has_zone(number.saturating_add(shift)))
            {
                return Err(section.header.fault(&format!(
                    "the pack `{}` has no zone with this number as its `code`",
                    pack.id
                )));
            }
        }
        let after_map = self.section(&Title::Player).map_or(last_line, |section| section.header);
        let number_of = |zone: ZoneId| pack[zone].code.map(|code| i64::from(code) - shift);
        for id in pack.zones.ids() {
            match number_of(id).and_then(|number| self.section(&Title::Zone(number))) {
                Some(section) => self.zone(id, section)?,
                None => {
                    let added = self.fitter.add_zone(&mut self.world, id, seed);
                    added.map_err(|error| after_map.fault(&error.to_string()))?;
                    self.new_zones.push(id);
                }
            }
        }
        // A zone that the file's own portals lead to was there when it was written.
        let is_new = |zone: ZoneId| self.new_zones.contains(&zone);
        let led_to = self.world.things().filter(|(_, thing)| !is_new(thing.zone));
        let mut led_to =
            led_to.filter_map(|(_, thing)| Some(pack[thing.kind].portal?.from(thing.zone)?.0));
        let first = pack.zones.ids().next().filter(|_| self.new_zones.len() == pack.zones.len());
        if let Some(lost) = first.or_else(|| led_to.find(|&zone| is_new(zone))) {
            return Err(after_map.fault(&match number_of(lost) {
                Some(number) => format!("the map is missing `-- ZONE {number} --`"),
                None => format!(
                    "`zones.{}` has no `code`, so this pack cannot read classic saves",
                    pack.zones.key(lost)
                ),
            }));
        }
        let (zone, pos, _) = self.player.ok_or_else(|| {
            after_map
                .fault(&format!("the map above has no player: no tile is {}", player_code(pack)))
        })?;
        Ok((zone, pos))
    }

    fn zone(&mut self, id: ZoneId, section: &Section<'_>) -> Result<(), Diagnostics> {
        let (pack, longest) = (self.pack, usize::from(Size::MAX_SIDE));
        let fields = |line: &Line<'_>| line.text.split_whitespace().take(longest + 1).count();
        let (width, height) = (section.lines.first().map_or(0, fields), section.lines.len());
        if height == 0 || width.max(height) > longest {
            return Err(section
                .header
                .fault("this zone has no rows, or is above the limit of 1024 x 1024"));
        }
        let mut map = Grid::filled(
            Size { width: width as u16, height: height as u16 },
            Tile::of(pack, pack[id].floor),
        );
        let (mut things, mut meanings) = (Vec::new(), HashMap::new());
        for (y, line) in (0..).zip(&section.lines) {
            let codes: Option<Vec<i64>> =
                line.text.split_whitespace().take(longest + 1).map(number).collect();
            let codes = codes.ok_or_else(|| line.is_not_data("a row of tile codes"))?;
            if codes.len() != width {
                return Err(line.fault(&format!(
                    "this row is ragged: it has {} tiles, and the zone's first has {width}",
                    codes.len()
                )));
            }
            for (x, code) in (0..).zip(codes) {
                let field = || line.text.split_whitespace().nth(x.into()).unwrap_or(line.text);
                let meaning = *meanings.entry(code).or_insert_with(|| self.meaning(id, code));
                match meaning
                    .ok_or_else(|| line.fault_in(field(), &format!("unknown tile code {code}")))?
                {
                    Placeable::Terrain(terrain) => map[Pos::new(x, y)] = Tile::of(pack, terrain),
                    Placeable::Thing(kind) if kind != pack.player.kind => {
                        things.push((kind, Pos::new(x, y)))
                    }
                    _ => {
                        if let Some((.., first)) =
                            self.player.replace((id, Pos::new(x, y), line.number))
                        {
                            return Err(line.fault_in(
                                field(),
                                &format!(
                                    "the map has several players: there is another on line {first}"
                                ),
                            ));
                        }
                    }
                }
            }
        }
        self.things += things.len() as u64;
        if self.things > MAX_THINGS {
            return Err(section.header.fault(&format!(
                "this zone takes the save past the limit of {} things",
                grouped(MAX_THINGS)
            )));
        }
        self.world.add_map(map);
        for (kind, pos) in things {
            self.world.spawn(pack, kind, id, pos);
        }
        Ok(())
    }

    /// Gives the new zones' portals their other ends. Since the pack has changed, it also gives the
    /// zones that hold what their plans no longer place.
    fn join_new_zones(&mut self, seed: u64) -> Vec<ZoneId> {
        let (pack, new) = (self.pack, &self.new_zones);
        self.fitter
            .join_zones(&mut self.world, seed, |ends| ends.iter().any(|end| new.contains(end)));
        let mut outdated: Vec<ZoneId> = pack.zones.ids().filter(|_| !new.is_empty()).collect();
        outdated.retain(|&zone| {
            let planned: Vec<Placeable> = Plan::of(pack, zone).records().collect();
            self.world.things().any(|(_, thing)| {
                thing.zone == zone
                    && thing.kind != pack.player.kind
                    && pack[thing.kind].portal.is_none()
                    && !planned.contains(&Placeable::Thing(thing.kind))
            })
        });
        outdated.iter().for_each(|&zone| self.fitter.note(Notice::Outdated(zone)));
        outdated
    }

    /// The format has ten slots and no purse, so the rest of a bag was written as stored. It comes back
    /// if it takes no slot, or if nobody keeps a chest.
    fn belongings(&mut self, carried: &[Stack], stored: &[Stack]) -> (Bag, Chest) {
        let pack = self.pack;
        let has_chest = pack.kinds.iter().any(|(_, kind)| kind.offers(Service::Storage));
        let (stored, loose): (Vec<Stack>, Vec<Stack>) =
            stored.iter().partition(|stack| has_chest && pack[stack.item].takes_slot);
        self.fitter.belongings(&[carried, &loose].concat(), &stored)
    }

    /// Several kinds of terrain may share a code, and the zone's own are meant.
    fn meaning(&mut self, zone: ZoneId, code: i64) -> Option<Placeable> {
        let (pack, record) = (self.pack, &self.pack[zone]);
        let own = [Some(record.floor), record.wall]
            .into_iter()
            .flatten()
            .find(|&terrain| pack[terrain].look.code.map(i64::from) == Some(code));
        own.map(Placeable::Terrain).or_else(|| self.tiles.get(&code).copied()).or_else(|| {
            let monsters = self.monsters_of(zone);
            let kind = *monsters
                .get(code as usize % monsters.len().max(1))
                .filter(|_| MONSTER_CODES.contains(&code))?;
            self.fitter.note(Notice::StandIn { code, zone, kind });
            Some(Placeable::Thing(kind))
        })
    }

    /// The ordinary monsters that the pack puts in a zone, or else anywhere, by their codes.
    fn monsters_of(&self, zone: ZoneId) -> Vec<KindId> {
        let (pack, record) = (self.pack, &self.pack[zone]);
        let is_drawn = |kind| matches!(&record.layout, Layout::Drawn(drawing) if drawing.things.iter().any(|&(_, other)| other == Placeable::Thing(kind)));
        let is_here = |&kind: &KindId| {
            record.place.iter().any(|&(what, _)| what == Placeable::Thing(kind)) || is_drawn(kind)
        };
        let mut all: Vec<KindId> = pack
            .kinds
            .iter()
            .filter(|(_, kind)| kind.body.is_some() && !Effect::wins(kind.spoils()))
            .map(|(id, _)| id)
            .collect();
        all.order_by(|&kind| pack[kind].look.code);
        let here: Vec<KindId> = all.iter().copied().filter(is_here).collect();
        if here.is_empty() { all } else { here }
    }

    /// The level, xp and hit points.
    fn stats(&mut self, section: &Section<'_>) -> Result<(u32, u32, u32), Diagnostics> {
        let pack = self.pack;
        let [level_line, first, second] = section.lines[..] else {
            let extra = section.lines.get(3).map(|line| line.is_not_data("`-- INVENTORY --`"));
            return Err(extra.unwrap_or_else(|| {
                section
                    .header
                    .fault("the player section needs three lines: the level, the xp and the HP")
            }));
        };
        let level = level_line.numbers('/', 1..=1, "the level, as `{3}`,")?[0];
        let level = u32::try_from(level)
            .ok()
            .filter(|level| (1..=pack.last_level()).contains(level))
            .ok_or_else(|| {
                level_line.fault(&format!(
                    "level {level} is outside the pack's table, which goes from 1 to {}",
                    pack.last_level()
                ))
            })?;
        let has_inner_slash = |line: Line<'_>| {
            line.text
                .split_once('/')
                .is_some_and(|(before, _)| before.contains('{') && !before.contains('}'))
        };
        let (xp_line, hp_line) =
            if has_inner_slash(first) { (second, first) } else { (first, second) };
        let xp = xp_line.numbers('/', 1..=2, "the xp, as `{12}/{90}`,")?;
        let hp = hp_line.numbers('/', 1..=2, "the HP, as `{118}/{130}`,")?;
        if hp[0] <= 0 {
            return Err(
                hp_line.fault(&format!("the player's HP is {}, and must be more than 0", hp[0]))
            );
        }
        for (what, written, ruled) in [
            (Quantity::Threshold, xp.get(1), pack.xp_to_leave(level).unwrap_or(0)),
            (Quantity::MaxHp, hp.get(1), pack.max_hp(level)),
        ] {
            self.fitter.clamp(what, written.copied().unwrap_or(ruled.into()), ruled, ruled);
        }
        Ok((
            level,
            self.fitter.xp(level, xp[0]),
            self.fitter.clamp(Quantity::Hp, hp[0], 1, pack.max_hp(level)),
        ))
    }

    fn stacks(&mut self, title: &Title) -> Result<Vec<Stack>, Diagnostics> {
        let mut stacks = Vec::new();
        for line in self.section(title).map_or(&[][..], |section| &section.lines) {
            let fields =
                line.numbers('@', 2..=3, "an item, as `{quantity}@{code}@{durability}`,")?;
            let (count, code) = (fields[0], fields[1]);
            match (u32::try_from(count), self.items.get(&code)) {
                (Ok(0), None) if code == 0 => {}
                (_, None) => return Err(line.fault(&format!("unknown item code {code}"))),
                (Err(_), _) => {
                    return Err(line
                        .fault(&format!("the quantity must be from 0 to {}", grouped(u32::MAX))));
                }
                (Ok(0), Some(&item)) => self.fitter.note(Notice::NoneOf(item)),
                _ if stacks.len() == MOST_STACKS => {
                    return Err(line.fault("this list is longer than the limit of 20,000 items"));
                }
                (Ok(count), Some(&item)) => {
                    stacks.push(self.fitter.stack(item, count, fields.get(2).copied()))
                }
            }
        }
        Ok(stacks)
    }

    /// What many real worlds lack. They can still be played.
    fn note_oddities(&mut self, owned: &[Stack]) {
        let (pack, world) = (self.pack, &self.world);
        let mut is_present = vec![false; pack.kinds.len()];
        for (_, thing) in world.things() {
            is_present[thing.kind.index()] = true;
            let other_end = |portal: crate::pack::Portal| {
                world.portal_end(thing.kind, portal.from(thing.zone)?.0)
            };
            if pack[thing.kind].portal.is_some_and(|portal| other_end(portal).is_none()) {
                self.fitter.note(Notice::DeadPortal { portal: thing.kind, zone: thing.zone });
            }
        }
        let lacking =
            pack.kinds.iter().filter(|(id, kind)| kind.portal.is_some() && !is_present[id.index()]);
        lacking.for_each(|(portal, _)| self.fitter.note(Notice::NoPortal(portal)));
        let mut winners =
            pack.kinds.iter().filter(|(_, kind)| Effect::wins(kind.spoils())).peekable();
        if winners.peek().is_some() && !winners.any(|(id, _)| is_present[id.index()]) {
            self.fitter.note(Notice::NothingWins);
        }
        if !owned
            .iter()
            .any(|stack| pack[stack.item].weapon.is_some() || pack[stack.item].tool.is_some())
        {
            self.fitter.note(Notice::NoGear);
        }
    }
}
