//! Items and their recipes.

use std::collections::BTreeMap;

use super::{
    About, AffixId, Amount, Area, Condition, Consequence, Effect, ElementId, Influence, ItemId,
    Look, ToolKindId, WearId, ZoneId,
};

/// Something that can be carried.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item {
    /// Its name and description.
    pub about: About,
    /// What several are called, where the pack says.
    pub plurals: Vec<super::Plural>,
    /// How it is drawn.
    pub look: Look,
    /// How many share a slot. It is 1 for an item that wears.
    pub stack: u32,
    /// If not, one stack of them is carried outside the slots.
    pub takes_slot: bool,
    /// Its uses between repairs, if it wears.
    pub durability: Option<u32>,
    /// Its damage, if it is a weapon.
    pub weapon: Option<Amount>,
    /// The kind of that damage.
    pub element: Option<ElementId>,
    /// The places that it takes, if it is worn. It then works only while it is.
    pub worn: Vec<WearId>,
    /// What it does while it is worn or wielded.
    pub influence: Influence,
    /// Whether it cannot be taken off.
    pub is_cursed: bool,
    /// What must be so to use, wield or wear it.
    pub when: Vec<Condition>,
    /// What one that is found may have, each with its chance.
    pub(crate) affixes: Vec<(AffixId, Amount)>,
    /// Its kind and tier, if it is a tool.
    pub tool: Option<Tool>,
    /// The percentage of a blow that it resists, if it is armour.
    pub armor: Option<u32>,
    /// What using one up does. Empty if it cannot be used.
    pub on_use: Vec<Effect>,
    /// Whether any of that is for the foe in a fight.
    pub(crate) needs_foe: bool,
    /// Whether using it does not use it up.
    pub is_reusable: bool,
    /// If it can be thrown or shot.
    pub throw: Option<Throw>,
    /// The items that it may be found as, until it is known.
    pub(crate) appears_as: Vec<ItemId>,
    /// Whether another item may be found as this one.
    pub is_a_guise: bool,
    /// The sizes of the pieces that it is found in, the largest first. Empty if it comes in one.
    pub pieces: Vec<u32>,
    pub(crate) demand: Demand,
}

/// How an item flies.
#[derive(Debug)]
#[non_exhaustive]
pub struct Throw {
    /// How far.
    pub range: u32,
    /// What it does to whom it hits, and where it stops.
    pub effects: Vec<Effect>,
    /// The chance that it is gone then.
    pub breaks_percent: Amount,
    pub(crate) when: Vec<Condition>,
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
    /// Whether it is a weapon, a tool, armour, or anything else that is worn.
    pub fn is_gear(&self) -> bool {
        self.weapon.is_some()
            || self.tool.is_some()
            || self.armor.is_some()
            || !self.worn.is_empty()
    }

    /// Whether using it wears it, and does not use it up.
    pub fn has_charges(&self) -> bool {
        self.durability.is_some()
            && (!self.is_gear() || !self.worn.is_empty())
            && !self.on_use.is_empty()
    }

    /// Whether using it does not use it up: it is reusable, worn, or has charges.
    pub fn is_kept_when_used(&self) -> bool {
        self.is_reusable || !self.worn.is_empty() || self.has_charges()
    }

    /// The least that it heals a user who has so many hit points when whole, if healing is all that it does.
    pub fn remedy(&self, max_hp: u32) -> Option<u32> {
        let is_for_user = self.on_use.iter().all(|effect| effect.area == Area::Actor);
        let healed = |sum: u32, it: Consequence| Some(sum.saturating_add(it.healing(max_hp)?.low));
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
    /// What one craft needs.
    pub needs: Vec<(ItemId, u32)>,
    /// What one craft gives. Never empty.
    pub makes: Vec<(ItemId, u32)>,
    /// The part of both that is only borrowed, as a tool is. It keeps its wear, and serves a whole batch.
    pub(crate) borrows: Vec<(ItemId, u32)>,
    /// The rest of each.
    pub(crate) spends: Vec<(ItemId, u32)>,
    pub(crate) adds: Vec<(ItemId, u32)>,
    /// Whether the player can make it with no NPC.
    pub is_by_hand: bool,
    /// Where it is offered, in order, if not everywhere.
    pub zones: Option<Vec<ZoneId>>,
}

impl Recipe {
    /// One that would add nothing borrows nothing: it hands back new for old, and so mends.
    pub(super) fn new(
        about: About,
        needs: Vec<(ItemId, u32)>,
        makes: Vec<(ItemId, u32)>,
        zones: Option<Vec<ZoneId>>,
    ) -> Self {
        let less = |counts: &[(ItemId, u32)], others: &[(ItemId, u32)]| {
            let others = BTreeMap::from_iter(others.iter().copied());
            let left = counts.iter().map(|&(item, count)| {
                (item, count.saturating_sub(*others.get(&item).unwrap_or(&0)))
            });
            Vec::from_iter(left.filter(|&(_, count)| count > 0))
        };
        let adds = Some(less(&makes, &needs))
            .filter(|adds| !adds.is_empty())
            .unwrap_or_else(|| makes.clone());
        let borrows = less(&makes, &adds);
        Self {
            spends: less(&needs, &borrows),
            about,
            needs,
            makes,
            borrows,
            adds,
            zones,
            is_by_hand: false,
        }
    }

    /// What so many crafts need.
    pub fn needs_for(&self, times: u32) -> Vec<(ItemId, u32)> {
        let borrowed = BTreeMap::from_iter(self.borrows.iter().copied());
        let total = |&(item, each): &(ItemId, u32)| {
            let once = *borrowed.get(&item).unwrap_or(&0);
            (item, (each - once).saturating_mul(times).saturating_add(once))
        };
        self.needs.iter().map(total).collect()
    }

    /// Whether the crafters of a zone offer it, if they have no list of their own.
    pub fn is_offered_in(&self, zone: ZoneId) -> bool {
        self.zones.as_ref().is_none_or(|zones| zones.binary_search(&zone).is_ok())
    }
}
