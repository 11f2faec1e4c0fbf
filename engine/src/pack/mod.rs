//! Packs: a folder of TOML read, merged, checked and compiled to dense tables.
//!
//! `load` gathers and merges the files, `format` is their shape, and `compile` turns that into the
//! [`Pack`] that the other files here describe. This module imports only `source`.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

mod account;
mod amount;
mod compile;
mod conditions;
mod effects;
mod folder;
mod format;
pub(crate) mod formula;
mod grid;
mod hud;
mod ids;
mod influence;
mod items;
mod kinds;
mod listings;
mod load;
mod looks;
mod map_art;
mod nature;
mod powers;
mod recording;
mod shots;
mod showdown;
mod songs;
mod sounds;
mod sprites;
mod story;
mod targets;
mod tiled;
mod zones;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use account::{Asset, Consequence, Requirement};
pub(crate) use amount::percent_with;
pub use amount::{Amount, Draw};
pub use conditions::{Condition, Mark};
pub use effects::{Area, Effect, Mystery, Refit, Trigger, Verb};
pub use folder::{Folder, Heading, Unsaved};
pub use formula::vocabulary::Term;
pub use grid::{Direction, Grid, Pos, Size};
pub use hud::{Button, Hud, IconRow, Readout};
pub use ids::{
    AffixId, CounterId, DialogueId, ElementId, FormulaId, GoalId, GroupId, Id, IncidentId, ItemId,
    KindId, PersonaId, PhaseId, Placeable, QuestId, RecipeId, SecretRoleId, ShotId, SongId,
    SoundId, SpriteId, StartId, StatusId, Table, TeamId, TerrainId, ToolKindId, WearId, ZoneId,
};
pub(crate) use ids::{sealed, typed_index};
pub use influence::{Affix, Element, Influence, Moment, Threat};
pub use items::{Item, Recipe, Throw, Tool};
pub(crate) use kinds::pace_percent;
pub use kinds::{
    Body, Deal, Device, Door, Harvest, Kind, Lock, Mind, Npc, Portal, Role, Service, Stance,
};
pub(crate) use listings::Needs;
pub use load::{Draft, Held, Loaded, Loader, Number, PackRules, Phrase, Setting, Written};
pub use looks::{About, Color, Font, Look, Plural, Text, Translation};
pub use map_art::{MapArt, Paint, Piece, Placed};
pub(crate) use nature::Vision;
pub use nature::{Growth, MAX_SIGHT, Nature, Period};
pub use powers::{Buildup, Counter, Gauge, Modifiers, Price, Skill, Status};
pub use recording::{Recording, Stream};
pub use shots::{Guard, Shot};
pub use showdown::{
    Activity, BySeats, MAX_SEATS, Opening, Perk, Persona, Phase, SecretRole, Showdown, Team,
};
pub(crate) use songs::Chart;
pub use songs::{Chord, Row, Song};
pub use sounds::{CUES, Note, Sound, Voice, Wave};
pub use sprites::{Arrangement, Picture, Rgba, Sprite};
pub use story::{Calendar, Dialogue, Facet, Goal, Incident, Quest, Start};
pub use targets::Target;
pub use tiled::{Feature, Matrix, Reference, TiledFile};
pub(crate) use zones::{Drawing, Generator, Group, Layout, Room};
pub use zones::{Floors, Slide, Terrain, Zone};
pub(crate) use zones::{alternatives, packing_tiles, shelve, sure_rooms};

/// The version of the pack format that this engine reads.
pub const FORMAT: u32 = 1;

/// The JSON Schema of a pack's file.
pub const SCHEMA: &str = include_str!("../../schema.json");

/// The difficulty that is the pack as written, and needs no file.
pub const USUAL_DIFFICULTY: &str = "normal";

/// Stands between a difficulty and each toggle that is added to it.
pub const TOGGLE_MARK: char = '+';

/// The most things that all zones may hold together.
pub(crate) const MAX_THINGS: u64 = 2_000_000;

/// A whole game's rules and content. It never changes once loaded, and games share it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pack {
    /// Names the pack in commands, saves and overlays.
    pub id: String,
    /// Its title and introduction.
    pub about: About,
    /// What a player reads on winning. It may be empty.
    pub epilogue: Text,
    /// The author's own version number.
    pub version: String,
    /// Who made it, a line each.
    pub credits: Vec<String>,
    /// The id of the difficulty that it was loaded with.
    pub difficulty: String,
    /// The id and the text of each that it could be, the easiest first. Empty if it has no files
    /// for any; a name is empty where the pack gives none.
    pub difficulties: Vec<(String, About)>,
    /// The same for each that is added to one of those, as in `hard+real-time`.
    pub toggles: Vec<(String, About)>,
    /// The picture of each difficulty that has one.
    pub difficulty_sprites: Vec<(String, SpriteId)>,
    /// What the screen shows.
    pub hud: Hud,
    /// All that can be shot.
    pub shots: Table<ShotId, Shot>,
    /// How a game starts, and what the bag may hold.
    pub player: PlayerRules,
    /// The rules of a fight.
    pub fight: FightRules,
    /// Level 1 first. There is at least one.
    pub levels: Vec<Level>,
    /// All that can be carried.
    pub items: Table<ItemId, Item>,
    /// What a piece of gear can have.
    pub affixes: Table<AffixId, Affix>,
    /// The kinds of damage.
    pub elements: Table<ElementId, Element>,
    pub(crate) formulas: formula::Formulas,
    /// Which rules have anything to do in it.
    pub(crate) needs: Needs,
    /// The words that tools use for their kind.
    pub tool_kinds: Table<ToolKindId, ()>,
    /// All that can be crafted.
    pub recipes: Table<RecipeId, Recipe>,
    /// Floors and walls.
    pub terrain: Table<TerrainId, Terrain>,
    /// All that can stand on a tile, the player included.
    pub kinds: Table<KindId, Kind>,
    /// What is placed by weight.
    pub(crate) groups: Table<GroupId, Group>,
    /// The maps.
    pub zones: Table<ZoneId, Zone>,
    /// A player's numbers: counters, stats, gauges and skills.
    pub counters: Table<CounterId, Counter>,
    /// What a player or a monster can be under.
    pub statuses: Table<StatusId, Status>,
    /// The lists of effects that others set off. Those of `[events]` come first.
    pub incidents: Table<IncidentId, Incident>,
    /// What can be done for a reward.
    pub quests: Table<QuestId, Quest>,
    /// The goal lines that the author wrote, in order.
    pub goals: Table<GoalId, Goal>,
    /// The packs that the title offers as editions of one game, by their ids.
    pub editions: Vec<(String, About)>,
    /// What it is balanced for.
    pub targets: Vec<Target>,
    /// What can be said.
    pub dialogues: Table<DialogueId, Dialogue>,
    /// The modes, and then the classes.
    pub starts: Table<StartId, Start>,
    /// The days and nights, if it has any.
    pub calendar: Option<Calendar>,
    /// If it runs in real time.
    pub clock: Option<Clock>,
    /// What can be played in the rhythm scene.
    pub songs: Table<SongId, Song>,
    /// If it is a game of many seats.
    pub showdown: Option<Showdown>,
    /// The parts of that game's rounds, in order.
    pub phases: Table<PhaseId, Phase>,
    /// Its sides.
    pub teams: Table<TeamId, Team>,
    /// What its seats secretly are.
    pub roles: Table<SecretRoleId, SecretRole>,
    /// Its seats' names and looks, in order.
    pub personas: Table<PersonaId, Persona>,
    /// The deeds that a condition or a goal asks about, each with the most that is asked for.
    pub(crate) asked_deeds: BTreeMap<Mark, u32>,
    /// The counters that are gauges.
    pub(crate) gauges: Vec<CounterId>,
    /// Whether any area goes the way that the player faces.
    pub has_aimed_areas: bool,
    /// The tag of the language that it is written in, if it says.
    pub language: Option<String>,
    /// Each language that it has a file for.
    pub translations: Vec<Translation>,
    /// Its own type, in the order that it is tried.
    pub fonts: Vec<Font>,
    /// The side of a tile of its art, in pixels.
    pub tile_size: u16,
    /// The window's pictures.
    pub sprites: Table<SpriteId, Sprite>,
    /// Its sound effects, each under one of the [`CUES`].
    pub sounds: Table<SoundId, Sound>,
    /// Its tunes: under `title`, `fight`, or the id of a zone, a monster, a song or a phase.
    pub music: Table<SoundId, Sound>,
}

/// The `[player]` table.
#[derive(Debug)]
#[non_exhaustive]
pub struct PlayerRules {
    /// The kind of thing that a player is.
    pub kind: KindId,
    /// Where a new game starts.
    pub start: ZoneId,
    /// The size of the bag.
    pub slots: u32,
    /// What the bag starts with.
    pub kit: Vec<(ItemId, u32)>,
    /// The places for gear, with how many there are of each.
    pub wears: Table<WearId, u32>,
    /// Whether a new level makes them whole.
    pub is_restored_by_levels: bool,
    /// The most weapons in the bag.
    pub max_weapons: Option<u32>,
    /// The most armour in the bag.
    pub max_armor: Option<u32>,
    /// Whether the last weapon, or tool of a kind, cannot be parted with.
    pub(crate) keep_last_gear: bool,
    /// Whether what is dropped, or left of a harvest that grows back, is gone for good.
    pub discards: bool,
    /// The skill that moving onto a monster uses, where fights are on the map.
    pub strike: Option<CounterId>,
    /// The class and the mode, where the player has no choice.
    pub(crate) fixed_starts: Vec<StartId>,
    /// The counter that each defeat takes one from, if the last one loses the game.
    pub lives: Option<CounterId>,
    pub(crate) vision: Vision,
    /// Whether they may take commands back.
    pub can_undo: bool,
    /// Whether they may go back to when they came into a zone.
    pub can_restart: bool,
    /// What happens as a game begins.
    pub(crate) on_start: Vec<Effect>,
    /// And on coming back at a checkpoint.
    pub on_revive: Vec<Effect>,
}

/// The `[fight]` table.
#[derive(Debug)]
#[non_exhaustive]
pub struct FightRules {
    /// The chance that fleeing works.
    pub flee_percent: Amount,
    /// That a plain blow lands, unless it always does.
    pub(crate) hit_percent: Option<Amount>,
    /// That the foes strike before the first round.
    pub(crate) ambush_percent: Amount,
    /// That a plain blow is critical.
    pub(crate) critical_percent: Amount,
    /// What is rolled for it then, if not twice the usual.
    pub(crate) critical_damage: Option<Amount>,
    /// What each fighter rolls in each round, to act sooner. With none, the player is first.
    pub initiative: Option<Amount>,
    /// A blow with no weapon. At 0, a fight needs one.
    pub unarmed_damage: Amount,
    /// Whether blows are traded on the map, and not in a scene of their own.
    pub on_map: bool,
}

/// The `[clock]` table. The engine reads no clock: whoever drives it sends a `Wait` for each turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Clock {
    /// How many are to be sent in a second.
    pub turns_per_second: u32,
    /// The turns that an action takes at the usual speed.
    pub step_turns: u32,
}

/// A row of `[levels]`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The xp needed since the level before.
    pub(crate) xp: u32,
    /// The maximum hit points at this level.
    pub max_hp: u32,
    /// What it adds to these numbers, and to the most of those that are gauges.
    pub stats: Vec<(CounterId, u32)>,
    /// The numbers of which the player may choose one to raise.
    pub perks: Vec<CounterId>,
    /// How many of those are drawn to choose from, unless all are offered.
    pub offers: Option<u32>,
    /// That adding, and then whatever else happens.
    pub(crate) on_reach: Vec<Effect>,
}

impl Pack {
    /// The formula of `[formulas]` with a name, unless it rolls dice.
    pub fn formula(&self, name: &str) -> Option<FormulaId> {
        self.formulas.named.get(name).copied()?.filter(|&id| !self.formulas.outline(id).has_dice)
    }

    /// Whether any NPC opens the chest.
    pub fn has_storage(&self) -> bool {
        self.kinds.iter().any(|(_, kind)| kind.offers(Service::Storage))
    }

    /// Loads a pack held in one string, and drops its warnings.
    pub fn from_toml(text: &str) -> Result<Arc<Self>, crate::source::Diagnostics> {
        let folder = Folder::in_memory("pack", [("pack.toml", text.as_bytes().to_vec())]);
        Ok(Loader::new(folder).load()?.pack)
    }

    /// Whether it can be loaded at a difficulty, with any toggles that this names.
    pub fn has_difficulty(&self, id: &str) -> bool {
        let ids = || self.difficulties.iter().chain(&self.toggles).map(|(id, _)| id.as_str());
        let is_known = |id: &str| ids().chain([USUAL_DIFFICULTY]).any(|it| it == id);
        is_known(id) || id.split(TOGGLE_MARK).all(is_known)
    }

    /// Whether this is its id, or was once.
    pub fn answers_to(&self, id: &str) -> bool {
        self.id == id || self.about.former_ids.iter().any(|former| former == id)
    }

    /// The highest level.
    pub fn last_level(&self) -> u32 {
        self.levels.len() as u32
    }

    /// The maximum hit points at a level.
    pub fn max_hp(&self, level: u32) -> u32 {
        self.levels[level.clamp(1, self.last_level()) as usize - 1].max_hp
    }

    /// The xp that leads from a level to the next, unless it is the last.
    pub fn xp_to_leave(&self, level: u32) -> Option<u32> {
        Some(self.levels.get(level as usize)?.xp)
    }

    /// Whether a fight is decided by what is in the bag, and not by skills that are aimed on the map.
    pub(crate) fn is_fought_with_gear(&self) -> bool {
        !self.fight.on_map || self.player.strike.is_none()
    }

    /// Whether its fights turn on formulas, worn gear, triggers or encounters, and not only on the weapons in the bag.
    pub fn has_rich_fights(&self) -> bool {
        self.needs.rich_fights
    }

    /// Whether a player knows only what they have seen.
    pub fn has_sight(&self) -> bool {
        self.needs.sight
    }

    /// Whether its maps hold what a player has yet to find: by sight, by searching, or on further floors.
    pub fn has_unknowns(&self) -> bool {
        self.needs.sight || self.needs.secrets || self.needs.floors
    }

    /// Whether anything in it grows.
    pub fn has_growth(&self) -> bool {
        self.needs.growth
    }

    /// Whether anything in it is pushed, or slides.
    pub fn has_puzzles(&self) -> bool {
        self.needs.puzzles
    }

    /// Whether a player can turn without a step, to work on the tile ahead.
    pub fn has_turning(&self) -> bool {
        self.needs.turning
    }

    /// Whether anything in it keeps off what comes from the front.
    pub fn has_guards(&self) -> bool {
        self.needs.guards
    }

    /// Whether the seats of its showdown ever talk.
    pub fn has_talk(&self) -> bool {
        self.phases.iter().any(|(_, phase)| phase.allows.contains(&Activity::Talk))
    }

    /// Whether what a player knows of the ground, or the ground itself, keeps changing.
    pub fn shifts(&self) -> bool {
        self.needs.shifts()
    }

    /// Whether it has a song or a showdown, which several seats can play.
    pub fn has_seats(&self) -> bool {
        self.showdown.is_some() || !self.songs.is_empty()
    }

    /// The recipes that an NPC crafts in a zone.
    pub(crate) fn recipes_of(&self, npc: KindId, zone: ZoneId) -> Vec<RecipeId> {
        match self[npc].npc.as_ref().filter(|_| self[npc].offers(Service::Craft)) {
            Some(Npc { recipes: Some(own), .. }) => own.clone(),
            Some(_) => self.recipes.ids().filter(|&id| self[id].is_offered_in(zone)).collect(),
            None => Vec::new(),
        }
    }

    /// What files call a terrain, a thing or a group.
    pub fn key_of(&self, what: Placeable) -> &str {
        match what {
            Placeable::Terrain(id) => self.terrain.key(id),
            Placeable::Thing(id) => self.kinds.key(id),
            Placeable::Group(id) => self.groups.key(id),
        }
    }

    /// Each thing and terrain that placing this could give, once.
    pub(crate) fn outcomes(&self, what: Placeable) -> impl Iterator<Item = Placeable> + use<> {
        let mut found = indexmap::IndexSet::from([what]);
        let mut next = 0;
        while let Some(&what) = found.get_index(next) {
            if let Placeable::Group(group) = what {
                found.extend(self.groups[group].members.iter().map(|&(member, _)| member));
            }
            next += 1;
        }
        found.into_iter().filter(|what| !matches!(what, Placeable::Group(_)))
    }

    /// The modes that a menu may start a game in, such as its levels: those that nothing locks, where the
    /// game itself does not ask. Empty unless there are several.
    pub fn menu_of_modes(&self) -> Vec<StartId> {
        let is_fixed =
            self.player.fixed_starts.iter().any(|&start| self[start].facet == Facet::Mode);
        let open = self
            .starts
            .iter()
            .filter(|(_, start)| is_fixed && start.facet == Facet::Mode && start.when.is_empty());
        Some(open.map(|(id, _)| id).collect::<Vec<_>>())
            .filter(|modes| modes.len() > 1)
            .unwrap_or_default()
    }

    /// The turns that an action takes at the usual speed.
    #[inline]
    pub fn step_turns(&self) -> u32 {
        self.clock.map_or(1, |clock| clock.step_turns)
    }

    /// Each skill, a monster's or a player's.
    pub fn skills(&self) -> impl Iterator<Item = (CounterId, &Skill)> + Clone {
        self.counters.iter().filter_map(|(id, counter)| Some((id, counter.skill.as_ref()?)))
    }

    /// What files call that which a mark counts, and what it says of itself.
    pub fn marked(&self, mark: Mark) -> (&str, &About) {
        match mark {
            Mark::Kind(id) => (self.kinds.key(id), &self[id].about),
            Mark::Terrain(id) => (self.terrain.key(id), &self[id].about),
            Mark::Zone(id) => (self.zones.key(id), &self[id].about),
            Mark::Dialogue(id) => (self.dialogues.key(id), &self[id].about),
            Mark::Item(id) => (self.items.key(id), &self[id].about),
        }
    }

    /// The lowest tool that meets a need.
    pub fn humblest_tool(&self, need: Tool) -> Option<ItemId> {
        let tiers = self
            .items
            .iter()
            .filter_map(|(id, item)| Some((id, item.tool.filter(|tool| tool.meets(need))?.tier)));
        tiers.min_by_key(|&(_, tier)| tier).map(|(id, _)| id)
    }
}

macro_rules! index_pack {
    ($($id:ty => $table:ident: $record:ty),*) => {$(
        impl std::ops::Index<$id> for Pack {
            type Output = $record;

            fn index(&self, id: $id) -> &$record {
                &self.$table[id]
            }
        }
    )*};
}

index_pack!(ItemId => items: Item, RecipeId => recipes: Recipe, TerrainId => terrain: Terrain, KindId => kinds: Kind, ZoneId => zones: Zone);
index_pack!(CounterId => counters: Counter, StatusId => statuses: Status, IncidentId => incidents: Incident);
index_pack!(QuestId => quests: Quest, DialogueId => dialogues: Dialogue, StartId => starts: Start);
index_pack!(SongId => songs: Song, PhaseId => phases: Phase, TeamId => teams: Team, SecretRoleId => roles: SecretRole);
index_pack!(PersonaId => personas: Persona, ShotId => shots: Shot);
index_pack!(GoalId => goals: Goal, AffixId => affixes: Affix, ElementId => elements: Element);
