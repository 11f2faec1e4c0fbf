//! What a player has.

use super::bag::Bag;
use super::chest::Chest;
use super::powers::Powers;
use super::seat::Outcome;
use super::story::Story;
use crate::pack::{ItemId, Pack};
use crate::world::{ThingId, World};

/// What a player has besides the thing that stands for them on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// That thing, which has their place and hit points.
    pub actor: ThingId,
    /// From 1.
    pub level: u32,
    /// Counted within the level.
    pub xp: u32,
    /// What they carry.
    pub bag: Bag,
    /// What they have stored.
    pub chest: Chest,
    /// Set once their game is over.
    pub(crate) outcome: Option<Outcome>,
    /// Their counters, stats, gauges and skills.
    pub powers: Powers,
    /// Who they are, and what they have done.
    pub story: Story,
}

impl Player {
    /// One at the start, with an empty bag.
    pub(crate) fn new(pack: &Pack, actor: ThingId) -> Self {
        Self {
            actor,
            level: 1,
            xp: 0,
            bag: Bag::default(),
            chest: Chest::default(),
            outcome: None,
            powers: Powers::new(pack),
            story: Story::new(pack),
        }
    }

    /// The same, whole and with as much of the pack's kit as fits.
    pub(crate) fn equipped(pack: &Pack, world: &mut World, actor: ThingId) -> Self {
        let mut player = Self::new(pack, actor);
        world.set_hp(actor, player.max_hp(pack));
        for &(item, count) in &pack.player.kit {
            player.bag.add_new(pack, item, count.min(player.bag.room_for(pack, item).0));
        }
        player
    }

    /// Their hit points when whole.
    pub fn max_hp(&self, pack: &Pack) -> u32 {
        pack.max_hp(self.level).saturating_add_signed(self.powers.modifiers.max_hp).max(1)
    }

    /// How many of an item the bag and the chest hold together.
    pub fn owned(&self, item: ItemId) -> u64 {
        u64::from(self.bag.count(item)) + u64::from(self.chest.count(item))
    }
}
