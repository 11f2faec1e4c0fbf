//! Kinds of thing that stand on a tile. Authors write them in separate tables; here they are one
//! type with optional parts.

use serde::Deserialize;

use super::account::Consequence;
use super::nature::Nature;
use super::{
    About, Amount, Condition, CounterId, DialogueId, Effect, ElementId, Influence, ItemId, Look,
    Modifiers, QuestId, RecipeId, Text, Tool, ZoneId, percent_with,
};

/// What all things of one kind share.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    /// Its name and description.
    pub about: About,
    /// How it is drawn.
    pub look: Look,
    /// The table that it was written in.
    pub role: Role,
    /// The turns until one that was taken is back, if it ever is.
    pub respawn: Option<u32>,
    /// How many turns sooner than that it may be, by chance.
    pub(crate) respawn_spread: u32,
    /// If it can be harvested.
    pub harvest: Option<Harvest>,
    /// If it can be fought.
    pub body: Option<Body>,
    /// If it can be visited.
    pub npc: Option<Npc>,
    /// If it leads to another zone.
    pub portal: Option<Portal>,
    /// If it is gone once opened.
    pub door: Option<Door>,
    /// If it lies under whoever stands on its tile, and goes off when it has lasted.
    pub device: Option<Device>,
    /// If a door or a portal opens only for some items.
    pub lock: Option<Lock>,
    /// What must be so to harvest it, open it, or go through it from its first zone.
    pub when: Vec<Condition>,
    /// What a monster or the player has by nature.
    pub influence: Influence,
    /// Its light, its hours and its growth.
    pub nature: Nature,
    /// What moving onto it does, if it is scenery.
    pub on_touch: Vec<Effect>,
    /// If it is a container, what happens when it is first opened. What that gives is in it.
    pub contents: Option<Vec<Effect>>,
    /// If it moves or acts of itself.
    pub mind: Option<Mind>,
    /// The turns until one that was spawned is gone, if it ever is.
    pub lasts: Option<u32>,
}

/// The part of a thing that moves or acts of itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mind {
    /// How far it wanders from its own tile.
    pub(crate) roams: u32,
    /// The chance that it does so on a turn.
    pub(crate) restless_percent: u32,
    /// How far off it notices a player.
    pub(crate) sight: u32,
    /// What it does then.
    pub stance: Stance,
    /// Its pace: at 100, one action a turn.
    pub speed_percent: u32,
    /// It runs at this share of its health, or below.
    pub(crate) flees_at_percent: u32,
    /// It comes no nearer than this.
    pub(crate) keeps_distance: u32,
    /// Whether walls hide nothing from it.
    pub(crate) sees_through_walls: bool,
    /// If it sleeps at first, the chance that it wakes on a turn when it could see a player.
    pub(crate) wakes_percent: Option<Amount>,
    /// The actions for which it makes for where it last saw them.
    pub(crate) pursues: u8,
    /// Whether it crosses low terrain.
    pub(crate) flies: bool,
}

impl Mind {
    /// Its speed under some modifiers.
    pub(crate) fn pace(&self, modifiers: Modifiers) -> u32 {
        self.speed_percent * pace_percent(modifiers) / 100
    }
}

/// What modifiers make of a creature's speed: from nothing to four times as much.
pub(crate) fn pace_percent(modifiers: Modifiers) -> u32 {
    percent_with(modifiers.speed_percent.min(300))
}

/// What a creature does on noticing a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stance {
    /// Goes after them.
    Chase,
    /// Runs away.
    Flee,
    /// Takes no notice until it is hurt, and then chases.
    Ignore,
    /// Attacks from where it stands.
    Hold,
    /// Takes no notice, walks on from turning to turning, and strikes whoever is in its way.
    Patrol,
}

impl Kind {
    /// The hit points of a usual whole one. For a resource, they are the turns of work left.
    pub fn full_hp(&self) -> u32 {
        match (&self.body, &self.harvest) {
            (Some(body), _) => body.hp.usual(),
            (_, Some(harvest)) if harvest.work > 1 => harvest.work,
            _ => 0,
        }
    }

    /// Whether one can leave its own tile.
    pub fn moves(&self) -> bool {
        self.mind.is_some_and(|mind| mind.roams > 0 || mind.stance != Stance::Hold)
    }

    /// Whether it is a monster that makes an entrance.
    pub fn is_boss(&self) -> bool {
        self.body.as_ref().is_some_and(|it| it.is_boss)
    }

    /// Whether it comes after a player whom it sees.
    pub fn gives_chase(&self) -> bool {
        self.mind.is_some_and(|it| it.stance == Stance::Chase)
    }

    /// What happens to the player who harvests, defeats or opens one.
    pub fn spoils(&self) -> &[Effect] {
        match (&self.harvest, &self.body, &self.door) {
            (Some(harvest), ..) => &harvest.on_harvest,
            (_, Some(body), _) => &body.on_defeat,
            (.., Some(door)) => &door.on_open,
            _ => &[],
        }
    }

    /// Whether one can be taken off its tile.
    pub fn can_be_cleared(&self) -> bool {
        self.harvest.is_some() || self.body.is_some() || self.door.is_some()
    }

    /// The lock that one has when met in a zone. A portal's way back has none.
    pub(crate) fn lock_in(&self, zone: ZoneId) -> Option<&Lock> {
        self.lock.as_ref().filter(|_| self.portal.is_none_or(|portal| portal.between[0] == zone))
    }

    /// Whether it is a portal, or stairs.
    pub fn leads_elsewhere(&self) -> bool {
        self.portal.is_some()
            || Effect::accounts(&self.on_touch).any(|it| matches!(it, Consequence::Descends(_)))
    }

    /// Whether items can be left with it: in the player's chest, or in itself.
    pub fn stores(&self) -> bool {
        self.contents.is_some() || self.offers(Service::Storage)
    }

    /// Whether it is an NPC who offers a service.
    pub fn offers(&self, service: Service) -> bool {
        self.npc.as_ref().is_some_and(|npc| npc.services.contains(&service))
    }
}

/// The table that a [`Kind`] was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// `[player]`.
    Player,
    /// `[npcs]`.
    Npc,
    /// `[portals]`.
    Portal,
    /// `[doors]`.
    Door,
    /// `[resources]`.
    Resource,
    /// `[pickups]`, which are harvested by stepping onto them.
    Pickup,
    /// `[devices]`.
    Device,
    /// `[monsters]`.
    Monster,
    /// `[scenery]`.
    Scenery,
    /// `[containers]`, which are visited.
    Container,
    /// `[pushables]`.
    Pushable,
}

/// The part of a thing that can be harvested.
#[derive(Debug)]
#[non_exhaustive]
pub struct Harvest {
    /// The tool needed, unless bare hands will do.
    pub tool: Option<Tool>,
    /// How much of the tool's full durability it costs.
    pub wear_percent: u32,
    /// The turns that it takes. At least 1.
    pub(crate) work: u32,
    /// What it gives, and then whatever else happens.
    pub(crate) on_harvest: Vec<Effect>,
}

impl Harvest {
    /// The durability that it costs a tool, rounded up.
    pub fn wear(&self, full_durability: u32) -> u32 {
        (u64::from(full_durability) * u64::from(self.wear_percent)).div_ceil(100) as u32
    }
}

/// The part of a thing that fights.
#[derive(Debug)]
#[non_exhaustive]
pub struct Body {
    /// Its hit points when whole, rolled as it appears. At least 1.
    pub hp: Amount,
    /// What formulas read as its level.
    pub(crate) level: u32,
    /// Its blow.
    pub damage: Amount,
    /// The kind of that damage.
    pub element: Option<ElementId>,
    /// What its stats and its nature come to.
    pub(crate) modifiers: Modifiers,
    /// How often it chooses each of some skills, or with none its plain blow.
    pub(crate) tactics: Vec<(Option<CounterId>, Amount)>,
    /// Whether in the fight scene it chooses each move a round ahead, for all to see.
    pub foretells: bool,
    /// Whether it makes an entrance.
    pub(crate) is_boss: bool,
    /// Its drops, its xp, and then whatever else its defeat brings.
    pub(crate) on_defeat: Vec<Effect>,
    /// What else its blow does, when it lands.
    pub(crate) on_hit: Vec<Effect>,
    /// What moving onto it does to a player, in place of a fight.
    pub on_touch: Vec<Effect>,
    /// What it uses on the map.
    pub skills: Vec<CounterId>,
}

impl Body {
    /// Whether it can do anything to a player.
    pub fn can_do_anything(&self) -> bool {
        !(self.damage.is_zero()
            && self.on_hit.is_empty()
            && self.on_touch.is_empty()
            && self.skills.is_empty())
    }
}

/// The part of a thing that can be visited.
#[derive(Debug)]
#[non_exhaustive]
pub struct Npc {
    /// What it does for the player.
    pub(crate) services: Vec<Service>,
    /// What it says when visited.
    pub says: Vec<Text>,
    /// What it crafts, if not the zone's recipes.
    pub recipes: Option<Vec<RecipeId>>,
    /// What the player can buy.
    pub sells: Vec<Deal>,
    /// The turns from a sale until its stock is whole again, if it ever is.
    pub restock: Option<u32>,
    /// What the player can sell.
    pub buys: Vec<Deal>,
    /// The stats and skills that it raises.
    pub teaches: Vec<CounterId>,
    /// The quests that it offers.
    pub(crate) quests: Vec<QuestId>,
    /// What the player can bring up.
    pub(crate) topics: Vec<DialogueId>,
    /// What each visit does.
    pub on_visit: Vec<Effect>,
}

/// One item that changes hands, and what is paid for it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Deal {
    /// The item.
    pub item: ItemId,
    /// The price of one, as it is for a new player. A `View` says what it is now.
    pub price: Vec<(ItemId, u32)>,
    /// The same as it is written.
    pub(crate) asked: Vec<(ItemId, Amount)>,
    /// How many there are to buy, unless they never run out.
    pub stock: Option<u32>,
}

/// The part of a thing that is opened.
#[derive(Debug)]
#[non_exhaustive]
pub struct Door {
    /// What happens then.
    pub(crate) on_open: Vec<Effect>,
}

/// The part of a thing that goes off.
#[derive(Debug)]
#[non_exhaustive]
pub struct Device {
    /// What happens then.
    pub effects: Vec<Effect>,
    /// The same, with those that have conditions as if they had none.
    pub(crate) unguarded: Vec<Effect>,
    /// Whether nobody can step onto it.
    pub is_solid: bool,
    /// Whether another's damage sets it off.
    pub(crate) chains: bool,
}

/// What a door or a portal asks to see, once.
#[derive(Debug)]
#[non_exhaustive]
pub struct Lock {
    /// What the bag must hold. Never empty.
    pub requires: Vec<(ItemId, u32)>,
    /// Whether opening uses that up.
    pub consumes: bool,
}

/// Something that an NPC does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Service {
    /// Makes the zone's recipes.
    Craft,
    /// Mends all in the bag.
    Repair,
    /// Opens the chest.
    Storage,
    /// Buys and sells.
    Trade,
}

/// The part of a thing that joins two zones.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Portal {
    /// The zones that it joins.
    pub between: [ZoneId; 2],
    /// The level needed to go from the first to the second.
    pub level: u32,
}

impl Portal {
    /// Where it leads from a zone, and the level that this needs.
    pub fn from(self, zone: ZoneId) -> Option<(ZoneId, u32)> {
        match self.between {
            [first, second] if zone == first => Some((second, self.level)),
            [first, second] if zone == second => Some((first, 1)),
            _ => None,
        }
    }
}
