//! What a player has.

use smallvec::SmallVec;

use super::bag::Bag;
use super::chest::Chest;
use super::memory::Memory;
use super::powers::Powers;
use super::seat::Outcome;
use super::story::Story;
use crate::pack::{CounterId, Id, ItemId, Modifiers, Pack, StatusId};
use crate::world::{Shared, ThingId, World};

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
    pub(crate) fight: Fight,
    /// In a pack with sight.
    pub(crate) memory: Option<Shared<Memory>>,
}

/// The fight scene that a player is in. Outside one it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fight {
    /// Those who still stand, in the order of their coming.
    pub foes: SmallVec<[ThingId; 4]>,
    /// From 1. It stays 0 in a pack that never asks.
    pub round: u32,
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
            fight: Fight::default(),
            memory: None,
        }
    }

    /// The same, whole and with as much of the pack's kit as fits.
    pub(crate) fn equipped(pack: &Pack, world: &mut World, actor: ThingId) -> Self {
        let mut player = Self::new(pack, actor);
        if pack.needs.influences {
            player.add_up(pack, std::iter::empty());
        }
        world.set_hp(actor, player.max_hp(pack));
        for &(item, count) in &pack.player.kit {
            player.bag.add_new(pack, item, count.min(player.bag.room_for(pack, item).0));
        }
        player
    }

    /// Works out again what their stats, their gear and these statuses come to.
    pub(crate) fn add_up(&mut self, pack: &Pack, statuses: impl Iterator<Item = StatusId> + Clone) {
        let (powers, mut of_gear) = (&mut self.powers, Modifiers::default());
        if pack.needs.influences {
            powers.bonuses.clear();
            powers.bonuses.resize(pack.counters.len(), (0, 0));
            let mut add = |id: CounterId, more: i64| {
                powers.bonuses[id.index()].0 = powers.bonuses[id.index()].0.saturating_add(more)
            };
            for (influence, times) in
                self.bag.influences(pack).chain(statuses.clone().map(|it| (&pack[it].influence, 1)))
            {
                influence
                    .stats
                    .iter()
                    .for_each(|&(id, each)| add(id, i64::from(each) * i64::from(times)));
                of_gear = of_gear.plus(influence.modifiers, times);
            }
            let gains = pack
                .levels
                .iter()
                .take(if pack.gauges.is_empty() { 0 } else { self.level as usize })
                .flat_map(|level| &level.stats);
            gains
                .filter(|&&(id, _)| pack[id].gauge.is_some())
                .for_each(|&(id, gain)| add(id, gain.into()));
            pack.counters.ids().for_each(|id| powers.set(pack, id, powers.own(id)));
        }
        let of_statuses = statuses
            .clone()
            .fold(Modifiers::default(), |sum, status| sum.plus(pack[status].modifiers, 1));
        powers.lasting = powers.of_stats(pack).plus(of_gear, 1);
        (powers.modifiers, powers.flies) = (
            powers.lasting.under(of_statuses),
            statuses.into_iter().any(|status| pack[status].flies),
        );
        pack.counters
            .ids()
            .for_each(|id| powers.set(pack, id, powers.own(id).min(powers.max(pack, id))));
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
