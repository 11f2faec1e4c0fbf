//! Items and their recipes.

use super::{About, Amount, Area, Asset, Consequence, Effect, ItemId, Look, ToolKindId, ZoneId};

/// Something that can be carried.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item {
    /// Its name and description.
    pub about: About,
    /// How it is drawn.
    pub look: Look,
    /// How many share a slot. It is 1 for an item that wears.
    pub stack: u32,
    /// If not, any number are carried outside the slots, in one stack.
    pub takes_slot: bool,
    /// Its uses between repairs, if it wears.
    pub durability: Option<u32>,
    /// Its damage, if it is a weapon.
    pub weapon: Option<Amount>,
    /// Its kind and tier, if it is a tool.
    pub tool: Option<Tool>,
    /// The percentage of a blow that it resists, if it is armour.
    pub armor: Option<u32>,
    /// What using one up does. Empty if it cannot be used.
    pub on_use: Vec<Effect>,
    /// Whether any of that is for the foe in a fight.
    pub(crate) needs_foe: bool,
    /// The sizes of the pieces that it is found in, the largest first. Empty if it comes in one.
    pub pieces: Vec<u32>,
    pub(crate) demand: Demand,
}

/// What the rest of the pack asks for an item for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demand {
    /// A recipe or a price uses it up.
    pub is_spent: bool,
    /// A lock or a buyer wants to see it in the bag.
    pub is_shown: bool,
}

impl Item {
    /// Whether it is a weapon, a tool or armour.
    pub(crate) fn is_gear(&self) -> bool {
        self.weapon.is_some() || self.tool.is_some() || self.armor.is_some()
    }

    /// The least that it heals its user, if healing is all that it does.
    pub fn remedy(&self) -> Option<u32> {
        let is_for_user = self.on_use.iter().all(|effect| effect.area == Area::Actor);
        let healed = |sum: u32, it: Consequence| {
            Some(sum.saturating_add(it.gift_of(Asset::Health)?.least()))
        };
        let mut all = Effect::accounts(&self.on_use).peekable();
        all.peek().filter(|_| is_for_user)?;
        all.try_fold(0, healed)
    }
}

/// What a tool is, or what a resource needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tool {
    /// The author's word for it.
    pub kind: ToolKindId,
    /// A higher tier does a lower one's work.
    pub tier: u32,
}

impl Tool {
    /// Whether this tool does the work of that one.
    pub fn meets(self, need: Tool) -> bool {
        self.kind == need.kind && self.tier >= need.tier
    }
}

/// A way to turn items into others.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// Named after what it makes, unless it has a name of its own.
    pub about: About,
    /// What one craft uses up.
    pub needs: Vec<(ItemId, u32)>,
    /// What one craft gives. Never empty.
    pub makes: Vec<(ItemId, u32)>,
    /// Where it is offered, in order, if not everywhere.
    pub zones: Option<Vec<ZoneId>>,
}

impl Recipe {
    /// Whether the crafters of a zone offer it, if they have no list of their own.
    pub fn is_offered_in(&self, zone: ZoneId) -> bool {
        self.zones.as_ref().is_none_or(|zones| zones.binary_search(&zone).is_ok())
    }
}
