//! From the merged tree to a [`Pack`]. A fault is reported and a harmless value put in its place,
//! so that one run finds them all; a pack with any error is then thrown away.

mod amounts;
mod assets;
mod conditions;
mod drawing;
mod edges;
mod effects;
mod formulas;
mod groups;
mod hud;
mod idle_keys;
mod influence;
mod items;
mod kinds;
mod levels;
mod names;
mod nature;
mod npcs;
mod player;
mod powers;
mod rooms;
mod shots;
mod showdown;
mod site;
mod songs;
mod sounds;
mod sprites;
mod story;
mod targets;
mod texts;
mod tiled;
mod translations;
mod zones;

use std::collections::{BTreeSet, HashSet};

use serde::de::DeserializeOwned;

use self::assets::Assets;
use self::names::Names;
use super::format::{SETTING_FILE, is_template};
use super::{About, Folder, Incident, Pack, Shot, ShotId, Table, format};
use crate::source::{
    At, Fault, Help, Keys, Node, Report, Span, Value, choices, decode, keys_of, nearest,
};

/// All that loading has gathered.
pub(super) struct Sources<'a> {
    pub tables: &'a Node,
    /// A table like `tables` for each language.
    pub locales: &'a Node,
    /// The `[difficulty]` table of each, by its id.
    pub difficulties: &'a Node,
    pub difficulty: &'a str,
    pub layers: &'a [(String, Folder)],
    /// Whether what is only seen or heard is wanted.
    pub has_art: bool,
    /// The id of each sprite of the stock that could be named, unless the loader has no stock.
    pub stock: Option<&'a dyn Fn() -> Vec<String>>,
    /// The records, by the span of their key, whose `like` failed.
    pub unresolved: &'a HashSet<Span>,
}

/// A pack, and what else was read for it.
pub(super) struct Compiled {
    pub pack: Pack,
    /// A hash of each picture, sound and Tiled file.
    pub hashes: Vec<(String, u64)>,
    /// The path of each Tiled file, and its offset among the report's files.
    pub maps: Vec<(String, usize)>,
}

pub(super) fn compile(sources: &Sources<'_>, report: &mut Report) -> Option<Compiled> {
    let Sources { locales, unresolved, .. } = *sources;
    let root = At::root(sources.tables);
    check_tables(&root, report);
    let names = Names::gather(&root, report);
    let assets = Assets::new(sources.layers);
    let mut compiler = Compiler {
        root: &root,
        names: &names,
        locales,
        unresolved,
        assets,
        has_art: sources.has_art,
        stock: sources.stock,
        mapping: Default::default(),
        drawn_tiles: 0,
        unnamed: Vec::new(),
        shots: Table::default(),
        shown_sprites: HashSet::new(),
        undrawn: Vec::new(),
        compiling: Default::default(),
        is_for_the_fallen: false,
        numbered: BTreeSet::new(),
        report,
    };
    compiler.check_locales(&At::root(sources.difficulties));

    let at = root.key("pack");
    let header: format::Pack = compiler.read(&at, &["name", "description", "tags", "former_ids"]);
    let id = header.id.unwrap_or_default();
    if at.key("id").text().is_some() {
        names::check_id(&id, at.key("id").fault("is not a valid id"), compiler.report);
    }
    let about: About = compiler.about(&at, &["pack"], &id);
    let epilogue = compiler.text(&at, &["pack"], "epilogue", &header.epilogue.unwrap_or_default());
    compiler.check_named_formulas();
    let mut tool_kinds = Table::default();
    let headers = At::root(sources.difficulties);
    let is_toggle = |(id, _): &(String, About)| headers.key(id).key("toggle").flag() == Some(true);
    let (toggles, difficulties): (Vec<_>, Vec<_>) =
        compiler.difficulties(&headers).into_iter().partition(is_toggle);
    let difficulty_sprites = compiler.difficulty_sprites(&headers);
    compiler.compile_shots();
    let mut items = compiler.items(&mut tool_kinds);
    let recipes = compiler.recipes(&items);
    let mut terrain = compiler.terrain();
    let mut kinds = compiler.kinds(&mut tool_kinds);
    items::note_demand(&mut items, &recipes, &kinds);
    let groups = compiler.groups(&kinds);
    let (levels, is_restored_by_levels) = compiler.levels();
    let player = compiler.player(&items, is_restored_by_levels);
    let zones = compiler.zones(&terrain, &kinds, &player);
    let (fight, affixes, elements) = (compiler.fight(), compiler.affixes(), compiler.elements());
    compiler.warn_of_names_in_no_map();
    let (tile_size, fonts) = (compiler.tile_size(), compiler.fonts());
    let (mut sprites, sounds, music) =
        (compiler.sprites(tile_size), compiler.sounds(), compiler.music());
    compiler.take_pictures_of_maps(&mut sprites, (&mut terrain, &mut kinds), player.kind);
    let (language, translations) =
        (compiler.language(&at.key("language")), compiler.translations());
    let (mut counters, statuses, calendar) =
        (compiler.counters(), compiler.statuses(), compiler.calendar());
    compiler.check_costs(&counters, &statuses);
    let (editions, targets) = (compiler.editions(), compiler.targets());
    let (quests, goals, dialogues) = (compiler.quests(), compiler.goals(), compiler.dialogues());
    let (songs, phases, teams, roles) =
        (compiler.songs(), compiler.phases(), compiler.teams(), compiler.roles());
    let personas = compiler.personas(&kinds[player.kind].look);
    let (starts, incidents) = (compiler.starts(&kinds[player.kind].look), compiler.incidents());
    compiler.settle_maximums(&mut counters);
    let (clock, hud) = (compiler.clock(), compiler.hud());
    compiler.warn_of_stray_sprites();
    compiler.check_lives(&player, &counters, starts.is_empty());
    let showdown = compiler.showdown(&phases, &teams, &roles);
    let Assets { hashes, maps, .. } = compiler.assets;
    let version = crate::source::printable(&header.version.unwrap_or_default()).into_owned();
    let mut pack = Pack {
        difficulty: sources.difficulty.to_owned(),
        difficulties,
        toggles,
        difficulty_sprites,
        hud,
        shots: compiler.shots,
        groups,
        affixes,
        elements,
        formulas: compiler.compiling.formulas,
        needs: Default::default(),
        counters,
        statuses,
        incidents,
        quests,
        goals,
        editions,
        targets,
        dialogues,
        starts,
        calendar,
        clock,
        songs,
        showdown,
        phases,
        teams,
        roles,
        personas,
        asked_deeds: Default::default(),
        gauges: Vec::new(),
        has_aimed_areas: false,
        id,
        about,
        epilogue,
        version,
        credits: header
            .credits
            .iter()
            .map(|it| crate::source::printable(it).into_owned())
            .collect(),
        player,
        fight,
        levels,
        items,
        tool_kinds,
        recipes,
        terrain,
        kinds,
        zones,
        language,
        translations,
        fonts,
        tile_size,
        sprites,
        sounds,
        music,
    };
    pack.note_what_is_asked();
    (!report.has_errors()).then(|| {
        idle_keys::report_all(&root, &pack, report);
        Compiled { pack, hashes, maps }
    })
}

fn check_tables(root: &At<'_>, report: &mut Report) {
    for (name, at) in root.entries() {
        if !format::all_tables().any(|known| known == name) {
            let fault = Fault::new(at.key_span, format!("a pack has no table `{name}`"));
            report.add(fault.certain().help(match name {
                "difficulty" => {
                    "it belongs in a file of its own, such as `difficulties/hard.toml`".into()
                }
                format::SENTENCES => "it belongs in a file such as `locale/de.toml`".into(),
                _ => choices(name, format::all_tables()),
            }));
            // What names its records is not at fault as well.
            if nearest(name, format::all_tables()).is_some() {
                at.entries().for_each(|(id, _)| report.excuse(id));
            }
        } else if at.node.and_then(Node::entries).is_none() {
            report.add(
                at.key_fault("must be a table")
                    .help(format!("write `[{name}]` or `[{name}.some-id]`, in single brackets")),
            );
        }
    }
}

struct Compiler<'a> {
    root: &'a At<'a>,
    names: &'a Names,
    locales: &'a Node,
    unresolved: &'a HashSet<Span>,
    assets: Assets<'a>,
    has_art: bool,
    stock: Option<&'a dyn Fn() -> Vec<String>>,
    mapping: tiled::Mapping,
    /// The tiles of all drawings so far, a room's once for each zone that stamps it.
    drawn_tiles: usize,
    /// The incidents that effects with conditions have made, each under the dotted key of its list.
    unnamed: Vec<(String, Incident)>,
    /// Those so far.
    shots: Table<ShotId, Shot>,
    /// The sprites that records have taken, and the ids of the records that found none.
    shown_sprites: HashSet<super::SpriteId>,
    undrawn: Vec<String>,
    compiling: formulas::Compiling,
    /// Whether the effects being compiled are a monster's `on_defeat`.
    is_for_the_fallen: bool,
    /// The counters that some `stats` names.
    numbered: BTreeSet<super::CounterId>,
    report: &'a mut Report,
}

impl Compiler<'_> {
    fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        self.report.add(fault);
        None
    }

    /// What is sound of the table at `at`.
    fn read<T: DeserializeOwned + Default>(&mut self, at: &At<'_>, other_keys: &[&str]) -> T {
        decode(at, Keys::Also(other_keys), self.report).unwrap_or_default()
    }

    /// Reads each record of a table, templates too, and builds those that are not.
    fn each_record<T: DeserializeOwned + Default>(
        &mut self,
        table: &str,
        other_keys: &[&str],
        mut build: impl FnMut(&mut Self, &str, &At<'_>, T),
    ) {
        let (root, other_keys) = (
            self.root,
            &[other_keys, format::influence_keys(table), format::nature_keys(table)].concat(),
        );
        for (id, at) in root.key(table).entries() {
            // The decoder's own fault for the same key is then left out as a repeat.
            for (_, key, form) in format::MISPLACED
                .iter()
                .filter(|(of, key, _)| *of == table && at.key(key).node.is_some())
            {
                let fault = at.fault(format!("has no key `{key}`")).at(at.key(key).key_span);
                self.report.add(fault.help(format!("write it as in `{form}`")).certain());
            }
            let record = self.read(&at, other_keys);
            let template = at.key("template");
            if template.node.is_some_and(|flag| !matches!(flag.value, Value::Bool(_))) {
                decode::<bool>(&template, Keys::NO_OTHER, self.report);
            }
            self.warn_of_stray_setting(&at);
            if !at.node.is_some_and(is_template) {
                build(self, id, &at, record);
            }
        }
    }

    /// Passes a value on, and reports if the record of type `T` lacks the key that it came from.
    fn required<T: DeserializeOwned, V>(
        &mut self,
        at: &At<'_>,
        key: &str,
        value: Option<V>,
    ) -> Option<V> {
        let is_table = at.node.and_then(Node::entries).is_some();
        if value.is_none() && is_table && !self.unresolved.contains(&at.key_span) {
            let fault = at.lacks(key, keys_of::<T>()).map(|fault| match self.misspelt_id(at) {
                Some(meant) => fault.help(Help::swap(
                    format!("this makes a new record; did you mean to change `{meant}`?"),
                    at.last_key(),
                    &meant,
                )),
                None => fault
                    .help(format!("add `{key} = ...`, or take it from another record with `like`")),
            });
            fault.into_iter().for_each(|fault| self.report.add(fault));
        }
        value
    }

    /// A slip in a `--set` key would otherwise change nothing, and look as if the value did not matter.
    fn warn_of_stray_setting(&mut self, at: &At<'_>) {
        if let Some(meant) = self
            .report
            .files
            .name(at.key_span)
            .filter(|&file| file == SETTING_FILE)
            .and_then(|_| self.misspelt_id(at))
        {
            let fault = at.key_fault("is a new record, which nothing in the pack's files uses");
            self.report.add(fault.help(format!("did you mean to change `{meant}`?")).warning());
        }
    }

    /// An earlier record whose id is nearly that of this one, which may be an overlay's typo.
    fn misspelt_id(&self, at: &At<'_>) -> Option<String> {
        let path = at.path();
        let (table, id) = path.split_once('.')?;
        let table = self.root.key(table);
        if !self
            .report
            .may_search(table.node.and_then(Node::entries).map_or(0, |records| records.len()))
        {
            return None;
        }
        let from_other_files = table
            .entries()
            .take_while(|&(other, _)| other != id)
            .filter(|(_, other)| !self.report.files.are_in_one_file(other.key_span, at.key_span));
        nearest(id, from_other_files.map(|(other, _)| other)).map(str::to_owned)
    }

    /// Passes on a number, unless it is outside its bounds.
    fn within(
        &mut self,
        at: &At<'_>,
        value: Option<u32>,
        bounds: std::ops::RangeInclusive<u32>,
    ) -> Option<u32> {
        match value? {
            value if bounds.contains(&value) => Some(value),
            value => self.fail(at.fault(format!(
                "must be from {} to {}, not {value}",
                bounds.start(),
                bounds.end()
            ))),
        }
    }

    /// Passes on a number that must not be 0.
    fn positive(&mut self, at: &At<'_>, value: Option<u32>) -> Option<u32> {
        if value == Some(0) {
            self.report.add(at.fault("must be 1 or more, not 0"));
        }
        value.map(|value| value.max(1))
    }
}
