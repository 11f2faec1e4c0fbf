//! The planner's requirements on the bag: what is in it, and what goes when it is full.

use super::advice::Step;
use super::needs::Fact;
use super::planner::{Halt, Keep, Planner, Progress, next};
use crate::pack::{Effect, Id, Item, ItemId, Pack, Service};
use crate::scenes::Command;
use crate::sorting::Sort;
use crate::state::{Bag, Count, Pick, Refusal, Stack};

/// How much an item is missed once it is out of the bag, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Outclassed,
    Material,
    /// A key, or goods to sell: of use only in the bag.
    Shown,
    Tool,
    Usable,
    Weapon(u64),
    Armor,
}

fn worth(pack: &Pack, bag: &Bag, stack: &Stack, can_repair: bool) -> Worth {
    let item = &pack[stack.item];
    let is_outclassed = |is_better: &dyn Fn(&Item) -> bool| {
        bag.stacks().iter().any(|other| !other.is_broken() && is_better(&pack[other.item]))
    };
    match (item.armor, item.weapon, item.tool) {
        _ if stack.worn > 0 => Worth::Armor,
        _ if !item.worn.is_empty() => Worth::Shown,
        (Some(percent), ..) if !is_outclassed(&|other| other.armor > Some(percent)) => Worth::Armor,
        _ if stack.is_broken() && !can_repair => Worth::Outclassed,
        (_, Some(damage), _) => {
            Worth::Weapon(damage.double_mean() * u64::from(item.durability.unwrap_or(u32::MAX)))
        }
        (.., Some(tool))
            if !is_outclassed(&|other| {
                other.tool.is_some_and(|other| other.meets(tool) && other != tool)
            }) =>
        {
            Worth::Tool
        }
        _ if !item.on_use.is_empty() => Worth::Usable,
        _ if item.demand.is_shown => Worth::Shown,
        (None, None, None) => Worth::Material,
        _ => Worth::Outclassed,
    }
}

/// A slot that is only taking room: crafting reads the chest, and the bag has better gear.
pub(super) fn clutter(pack: &Pack, bag: &Bag) -> Option<Command> {
    let slot =
        bag.slots().iter().position(|stack| worth(pack, bag, stack, true) <= Worth::Material)?;
    Some(Command::Store(bag.pick(slot), Count::Exactly(bag.stacks()[slot].count)))
}

impl Planner<'_> {
    /// The bag holds `count` of an item that is owned.
    pub fn carry(&mut self, item: ItemId, count: u32) -> Progress {
        self.keep.push(Keep::Carried(item, count));
        self.fetch(item, count.saturating_sub(self.view.player().bag.count(item)))
    }

    /// The bag holds the `count` least worn of an item that is owned.
    pub fn carry_sound(&mut self, item: ItemId, count: u32) -> Progress {
        self.carry(item, count)?;
        let player = self.view.player();
        let stored = player
            .chest
            .stacks()
            .iter()
            .filter(|stack| stack.item == item)
            .map(|stack| stack.durability)
            .max()
            .flatten();
        let as_good = player
            .bag
            .stacks()
            .iter()
            .filter(|stack| stack.item == item && stack.durability >= stored)
            .count();
        if stored.is_some() && as_good < count as usize {
            // One fewer, so that the worn one can make way.
            self.keep.retain(|keep| !matches!(keep, Keep::Carried(kept, _) if *kept == item));
            self.keep.push(Keep::Carried(item, count - 1));
            self.fetch(item, 1)?;
        }
        Ok(())
    }

    fn fetch(&mut self, item: ItemId, count: u32) -> Progress {
        if count == 0 {
            return Ok(());
        }
        self.have_room_for(item)?;
        let player = self.view.player();
        match count.min(player.bag.room_for(self.pack, item).0).min(player.chest.count(item)) {
            0 => Err(Halt::Stuck),
            count => self.at_npc(
                Fact::Served(Service::Storage),
                Command::Take(Pick::Item(item), Count::Exactly(count)),
            ),
        }
    }

    pub fn have_room_for(&mut self, item: ItemId) -> Progress {
        match self.view.player().bag.room_for(self.pack, item) {
            (0, refusal) => self.make_room(refusal),
            _ => Ok(()),
        }
    }

    /// No useless item takes a slot that these spoils might need.
    pub fn shed_junk_for(&mut self, spoils: &[Effect]) -> Progress {
        let (pack, bag) = (self.pack, &self.view.player().bag);
        let slots_needed = Effect::gifts(spoils)
            .filter(|&(item, _)| pack[item].takes_slot)
            .map(|(item, amount)| u64::from(amount.most().div_ceil(pack[item].stack)))
            .sum::<u64>();
        if bag.slots().len() as u64 + slots_needed <= pack.player.slots.into() {
            return Ok(());
        }
        let is_junk = |stack: &&Stack| {
            worth(pack, bag, stack, true) == Worth::Material && !pack[stack.item].demand.is_spent
        };
        bag.slots()
            .iter()
            .find(is_junk)
            .map_or(Ok(()), |junk| next(Step::Do(Command::Drop(Pick::Item(junk.item), Count::All))))
    }

    /// The most of an item that any requirement counts on owning.
    pub fn kept(&self, item: ItemId) -> u64 {
        let kept = self.keep.iter().filter_map(|&keep| match keep {
            Keep::Owned(kept, count) if kept == item => Some(count),
            _ => None,
        });
        kept.max().unwrap_or(0)
    }

    fn surplus(&self, item: ItemId) -> u64 {
        self.view.player().owned(item).saturating_sub(self.kept(item))
    }

    /// The bag holds no more of a common ingredient than is needed, so that crafting frees its slot.
    pub fn drop_surplus(&mut self, item: ItemId) -> Progress {
        let (pick, count) =
            (Pick::Item(item), Count::Exactly(self.surplus(item).try_into().unwrap_or(0)));
        match self.view.situation().check_drop(pick, count) {
            Ok(_) if self.reachable.renewables[item.index()] => {
                next(Step::Do(Command::Drop(pick, count)))
            }
            _ => Ok(()),
        }
    }

    /// Stores, or else drops, what is least missed and lifts a refusal.
    pub fn make_room(&mut self, refusal: Refusal) -> Progress {
        let (pack, player) = (self.pack, self.view.player());
        let (bag, can_repair) = (&player.bag, self.reachable.is_served(Service::Repair));
        let helps = |item: &Item| match refusal {
            Refusal::TooManyWeapons(_) => item.weapon.is_some(),
            Refusal::TooMuchArmor(_) => item.armor.is_some(),
            _ => matches!(refusal, Refusal::NoRoom(_)),
        };
        let must_stay = |stack: &Stack| {
            let left = bag.count(stack.item) - stack.count;
            self.keep.iter().any(|&keep| matches!(keep, Keep::Carried(item, count) if item == stack.item && count > left))
        };
        let mut slots: Vec<(usize, &Stack)> = bag
            .slots()
            .iter()
            .enumerate()
            .filter(|(_, stack)| helps(&pack[stack.item]) && !must_stay(stack))
            .collect();
        slots.order_by(|&(_, stack)| {
            (worth(pack, bag, stack, can_repair), stack.durability, stack.count)
        });
        let whole = |slot: usize| (bag.pick(slot), Count::Exactly(bag.stacks()[slot].count));

        if let Some(&(slot, _)) =
            slots.first().filter(|_| self.reachable.is_served(Service::Storage))
        {
            let (pick, count) = whole(slot);
            match self.at_npc(Fact::Served(Service::Storage), Command::Store(pick, count)) {
                Err(Halt::Stuck) => self.errand = None,
                progress => return progress,
            }
        }
        let is_spent = |stack: &Stack| {
            worth(pack, bag, stack, can_repair) == Worth::Outclassed && stack.is_broken()
        };
        slots.retain(|&(slot, stack)| {
            let (pick, count) = whole(slot);
            (is_spent(stack) || self.surplus(stack.item) >= stack.count.into())
                && self.view.situation().check_drop(pick, count).is_ok()
        });
        // What cannot be had again goes last.
        let is_precious = |stack: &Stack| {
            !self.reachable.renewables[stack.item.index()]
                && (pack[stack.item].demand.is_spent
                    || worth(pack, bag, stack, can_repair) > Worth::Material)
        };
        let &(slot, _) =
            slots.iter().min_by_key(|(_, stack)| is_precious(stack)).ok_or(Halt::Stuck)?;
        let (pick, count) = whole(slot);
        next(Step::Do(Command::Drop(pick, count)))
    }
}
