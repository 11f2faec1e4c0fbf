//! The ids of a pack, gathered before any record is built, and the references to them.

use indexmap::IndexMap;

use super::Compiler;
use crate::pack::format::is_template;
use crate::pack::{
    AffixId, Amount, CounterId, DialogueId, Draw, ElementId, Facet, GroupId, Id, IncidentId,
    ItemId, KindId, PhaseId, Placeable, QuestId, RecipeId, Role, ShotId, SongId, SpriteId, StartId,
    StatusId, Table, TeamId, TerrainId, WearId, ZoneId, format,
};
use crate::source::{At, Fault, Help, MAX_DEPTH, Node, Report, printable};

/// The player's place among the kinds. No author's id can have a dot.
pub(super) const PLAYER: &str = ".player";
pub(super) const ANY_THING: &str = "monsters`, `resources`, `npcs`, `portals`, `doors`, `pickups`, `scenery`, `containers` or `pushables";
/// The tables of things, in the order of their kinds.
pub(super) const THING_TABLES: [(&str, Role); 10] = [
    ("resources", Role::Resource),
    ("monsters", Role::Monster),
    ("npcs", Role::Npc),
    ("portals", Role::Portal),
    ("doors", Role::Door),
    ("pickups", Role::Pickup),
    ("devices", Role::Device),
    ("scenery", Role::Scenery),
    ("containers", Role::Container),
    ("pushables", Role::Pushable),
];

/// The tables of a player's numbers, in the order of their counters.
pub(super) const COUNTER_TABLES: [&str; 5] = ["counters", "stats", "gauges", "skills", "perks"];

#[derive(Default)]
pub(super) struct Names {
    pub counters: Table<CounterId, ()>,
    pub statuses: Table<StatusId, ()>,
    pub incidents: Table<IncidentId, ()>,
    pub quests: Table<QuestId, ()>,
    pub dialogues: Table<DialogueId, ()>,
    pub starts: Table<StartId, ()>,
    pub songs: Table<SongId, ()>,
    pub shots: Table<ShotId, ()>,
    pub teams: Table<TeamId, ()>,
    pub phases: Table<PhaseId, ()>,
    pub items: Table<ItemId, ()>,
    pub recipes: Table<RecipeId, ()>,
    pub groups: Table<GroupId, ()>,
    pub terrain: Table<TerrainId, ()>,
    pub kinds: Table<KindId, ()>,
    pub zones: Table<ZoneId, ()>,
    pub sprites: Table<SpriteId, ()>,
    pub elements: Table<ElementId, ()>,
    pub affixes: Table<AffixId, ()>,
    pub wears: Table<WearId, ()>,
}

impl Names {
    pub fn gather(root: &At<'_>, report: &mut Report) -> Self {
        for table in format::RECORD_TABLES {
            for (id, at) in root.key(table).entries() {
                check_id(id, at.key_fault("is not a valid id"), report);
            }
        }
        let mut names = Self::default();
        add_ids(&mut names.items, &root.key("items"));
        add_ids(&mut names.recipes, &root.key("recipes"));
        add_ids(&mut names.groups, &root.key("groups"));
        add_ids(&mut names.zones, &root.key("zones"));
        add_ids(&mut names.terrain, &root.key("terrain"));
        add_ids(&mut names.sprites, &root.key("sprites"));
        add_ids(&mut names.elements, &root.key("elements"));
        add_ids(&mut names.affixes, &root.key("affixes"));
        for place in root.key("player").key("wears").elements().filter_map(|it| it.text()) {
            names.wears.insert(place, ());
        }
        add_ids(&mut names.songs, &root.key("songs"));
        add_ids(&mut names.shots, &root.key("shots"));
        add_ids(&mut names.teams, &root.key("teams"));
        add_ids(&mut names.phases, &root.key("phases"));
        names.kinds.insert(PLAYER, ());
        add_ids(&mut names.statuses, &root.key("statuses"));
        add_ids(&mut names.incidents, &root.key("events"));
        add_ids(&mut names.quests, &root.key("quests"));
        add_ids(&mut names.dialogues, &root.key("dialogues"));
        COUNTER_TABLES.iter().for_each(|table| add_ids(&mut names.counters, &root.key(table)));
        Facet::ALL.iter().for_each(|facet| add_ids(&mut names.starts, &root.key(facet.table())));
        check_shared(root, &placed_tables(), "terrain, things and groups", report);
        check_shared(root, &COUNTER_TABLES, "counters, stats, gauges, skills and perks", report);
        let start_tables: Vec<&str> = Facet::ALL.iter().map(|facet| facet.table()).collect();
        check_shared(root, &start_tables, "modes and classes", report);
        THING_TABLES.iter().for_each(|(table, _)| add_ids(&mut names.kinds, &root.key(table)));
        names
    }
}

fn check_shared(root: &At<'_>, tables: &[&str], what: &str, report: &mut Report) {
    let mut taken = IndexMap::new();
    for table in tables {
        for (id, at) in records(&root.key(table)) {
            if let Some(first) = taken.insert(id.to_owned(), at.key_span) {
                let fault =
                    at.key_fault("has an id that is already taken").related(first, "taken here");
                report.add(fault.help(format!("{what} share one set of ids: rename one")));
            }
        }
    }
}

/// The tables whose records zones place by id.
fn placed_tables() -> Vec<&'static str> {
    ["terrain"].into_iter().chain(THING_TABLES.map(|(table, _)| table)).chain(["groups"]).collect()
}

/// A count in a table of ids, where 0 takes the entry out.
pub(super) trait Counted: Copy {
    fn is_nothing(self) -> bool;
}

impl Counted for u32 {
    fn is_nothing(self) -> bool {
        self == 0
    }
}

impl Counted for Amount {
    fn is_nothing(self) -> bool {
        self.is_zero()
    }
}

impl Counted for Draw {
    fn is_nothing(self) -> bool {
        self.most() == 0
    }
}

fn records<'a>(table: &'a At<'a>) -> impl Iterator<Item = (&'a str, At<'a>)> {
    table.entries().filter(|(_, at)| !at.node.is_some_and(is_template))
}

fn add_ids<I: Id>(ids: &mut Table<I, ()>, table: &At<'_>) {
    for (id, _) in records(table) {
        ids.insert(id, ());
    }
}

pub(super) fn check_id(id: &str, fault: Fault, report: &mut Report) {
    if id.is_empty() || id.contains(|c: char| c.is_whitespace() || c == '.') || printable(id) != id
    {
        report.add(fault.help("an id is not empty, and has no space, dot or control character"));
    }
}

impl Compiler<'_> {
    /// Reports that `id`, which `fault` points at, is none of `known`.
    pub(super) fn dangling<'k>(
        &mut self,
        fault: Fault,
        id: &str,
        tables: &[&str],
        known: impl Iterator<Item = &'k str> + Clone,
    ) {
        if self.report.is_full() {
            return self.report.add(fault);
        }
        let has = |table: &&str| self.root.key(table).key(id).node.is_some();
        let help = match (
            tables.iter().copied().find(has),
            format::RECORD_TABLES.iter().copied().find(has),
        ) {
            (Some(_), _) => "it is a template, which exists only for `like`".into(),
            (None, Some(other)) => {
                self.report.choices(id, known).after(&format!("it is in `{other}`; "))
            }
            (None, None) if known.clone().next().is_none() && !tables.is_empty() => {
                format!("there is none yet: add `[{}.{id}]`", tables[0]).into()
            }
            (None, None) => self.report.choices(id, known),
        };
        if !self.report.may_be_unread(id) {
            self.report.add(fault.help(help).certain());
        }
    }

    pub(super) fn find<I: Id>(
        &mut self,
        ids: &Table<I, ()>,
        table: &str,
        id: &str,
        fault: impl FnOnce(String) -> Fault,
    ) -> Option<I> {
        let found = ids.find(id);
        if found.is_none() {
            self.dangling(
                fault(format!("names `{id}`, which is not in `{table}`")),
                id,
                &table.split('`').step_by(2).collect::<Vec<_>>(),
                ids.keys().filter(|&key| key != PLAYER),
            );
        }
        found
    }

    /// The sprite that a record names, or else the one with its id or that of a record which it is
    /// like. Without one the glyph serves,
    /// so a missing one is only a warning.
    pub(super) fn sprite_of<'a>(
        &mut self,
        record: &At<'a>,
        named: Option<&str>,
    ) -> Option<SpriteId> {
        let sprites = &self.names.sprites;
        let found = sprites.find(named.unwrap_or(record.last_key()));
        match found {
            Some(sprite) => drop(self.shown_sprites.insert(sprite)),
            None if named.is_none() && !sprites.is_empty() => {
                self.undrawn.push(record.last_key().to_owned())
            }
            None => {}
        }
        let Some(id) = named else {
            let like = |node: Option<&'a Node>| node?.get("like")?.text();
            let parents = std::iter::successors(like(record.node), |id| like(record.sibling(id)));
            let found = found.or_else(|| parents.take(MAX_DEPTH).find_map(|id| sprites.find(id)));
            self.shown_sprites.extend(found);
            return found;
        };
        if let Some(stock) = self.stock.filter(|_| found.is_none() && !self.report.is_full()) {
            let (all, at) = (stock(), record.key("sprite"));
            let same = all.iter().find(|it| it.split_once('/').is_some_and(|(_, own)| own == id));
            let place = if id.contains('/') { "the stock" } else { "`sprites`" };
            let fault = at
                .fault(format!("names `{id}`, which is not in {place}, so its glyph is drawn"))
                .warning();
            match same {
                Some(meant) => self.report.add(fault.help(Help::swap(
                    format!("the stock has `{meant}`"),
                    id,
                    meant,
                ))),
                None if id.contains('/') => {
                    self.dangling(fault, id, &[], all.iter().map(String::as_str))
                }
                None => self.dangling(fault, id, &["sprites"], sprites.keys()),
            }
        } else if found.is_none() && !id.contains('/') {
            let fault = record
                .key("sprite")
                .fault(format!("names `{id}`, which is not in `sprites`, so its glyph is drawn"));
            self.dangling(fault.warning(), id, &["sprites"], sprites.keys());
        }
        found
    }

    /// The record named by the text at `at`.
    pub(super) fn named<I: Id>(
        &mut self,
        ids: &Table<I, ()>,
        table: &str,
        at: &At<'_>,
    ) -> Option<I> {
        self.find(ids, table, at.text()?, |problem| at.fault(problem))
    }

    /// The same for one text or a list of them.
    pub(super) fn all_named<I: Id>(
        &mut self,
        ids: &Table<I, ()>,
        table: &str,
        at: &At<'_>,
    ) -> Vec<I> {
        [*at]
            .into_iter()
            .chain(at.elements())
            .filter_map(|at| self.named(ids, table, &at))
            .collect()
    }

    /// A place for gear.
    pub(super) fn wear(&mut self, id: &str, fault: impl FnOnce(String) -> Fault) -> Option<WearId> {
        let (places, found) = (&self.names.wears, self.names.wears.find(id));
        if found.is_none() {
            let help = match places.is_empty() {
                true => format!("add `wears = [\"{id}\"]` to `[player]`").into(),
                false => self.report.choices(id, places.keys()),
            };
            self.report
                .add(fault(format!("names `{id}`, which is not in `player.wears`")).help(help));
        }
        found
    }

    /// The same for one text or a list of them.
    pub(super) fn wears(&mut self, at: &At<'_>) -> Vec<WearId> {
        let each = [*at].into_iter().chain(at.elements());
        each.filter_map(|at| self.wear(at.text()?, |problem| at.fault(problem))).collect()
    }

    pub(super) fn zone(&mut self, at: &At<'_>) -> Option<ZoneId> {
        self.named(&self.names.zones, "zones", at)
    }

    pub(super) fn terrain_id(&mut self, at: &At<'_>) -> Option<TerrainId> {
        self.named(&self.names.terrain, "terrain", at)
    }

    pub(super) fn kind(&mut self, at: &At<'_>) -> Option<KindId> {
        self.named(&self.names.kinds, ANY_THING, at)
    }

    /// The counters named at `at`, each of which must be a record of one of `tables`.
    pub(super) fn counters_of(&mut self, tables: &[&str], at: &At<'_>) -> Vec<CounterId> {
        let (names, root) = (self.names, self.root);
        let suits = |id: &&str| tables.iter().any(|table| root.key(table).key(id).node.is_some());
        let each = |at: At<'_>| {
            let id = at.text()?;
            let found = names.counters.find(id).filter(|_| suits(&id));
            if found.is_none() {
                let fault =
                    at.fault(format!("names `{id}`, which is not in `{}`", tables.join("` or `")));
                self.dangling(fault, id, tables, names.counters.keys().filter(suits));
            }
            found
        };
        [*at].into_iter().chain(at.elements()).filter_map(each).collect()
    }

    /// The records that the table at `at` gives a value each.
    pub(super) fn values<I: Id, N: Copy>(
        &mut self,
        ids: &Table<I, ()>,
        table: &str,
        at: &At<'_>,
        values: &IndexMap<String, N>,
    ) -> Vec<(I, N)> {
        let resolve = |(id, &value): (&String, &N)| {
            Some((
                self.find(ids, table, id, |problem| at.fault(problem).at(at.key(id).key_span))?,
                value,
            ))
        };
        values.iter().filter_map(resolve).collect()
    }

    pub(super) fn counter_values<N: Copy>(
        &mut self,
        at: &At<'_>,
        values: &IndexMap<String, N>,
    ) -> Vec<(CounterId, N)> {
        self.values(
            &self.names.counters,
            "counters`, `stats`, `gauges`, `skills` or `perks",
            at,
            values,
        )
    }

    pub(super) fn kind_counts(
        &mut self,
        at: &At<'_>,
        counts: &IndexMap<String, u32>,
    ) -> Vec<(KindId, u32)> {
        self.values(&self.names.kinds, ANY_THING, at, counts)
    }

    /// The items counted in the table at `at`, less those whose count is 0.
    pub(super) fn item_counts<N: Counted>(
        &mut self,
        at: &At<'_>,
        counts: &IndexMap<String, N>,
    ) -> Vec<(ItemId, N)> {
        let mut counts = self.values(&self.names.items, "items", at, counts);
        counts.retain(|(_, count)| !count.is_nothing());
        counts
    }

    /// The terrain, thing or group with an id.
    pub(super) fn placeable(
        &mut self,
        id: &str,
        fault: impl FnOnce(String) -> Fault,
    ) -> Option<Placeable> {
        let names = self.names;
        let found = (names.kinds.find(id).filter(|_| id != PLAYER).map(Placeable::Thing))
            .or(names.terrain.find(id).map(Placeable::Terrain))
            .or(names.groups.find(id).map(Placeable::Group));
        if found.is_none() {
            let fault = fault(format!(
                "names `{id}`, which is no terrain, resource, monster, NPC, portal, door, pickup, device or group"
            ));
            let known =
                names.kinds.keys().skip(1).chain(names.terrain.keys()).chain(names.groups.keys());
            self.dangling(fault, id, &placed_tables(), known);
        }
        found
    }
}
