//! Fits what a save says to the pack's rules as they now are.

use super::{Notice, Quantity};
use crate::pack::{ItemId, Pack, ZoneId};
use crate::state::{Bag, Chest, Stack};
use crate::world::{World, ZoneTooFull};

/// Beyond this many, more notices would not be read.
const MOST_NOTICES: usize = 200;

pub(super) struct Fitter<'a> {
    pub pack: &'a Pack,
    pub notices: Vec<Notice>,
}

impl Fitter<'_> {
    pub fn note(&mut self, notice: Notice) {
        let is_first_loss = notice.is_loss() && !self.notices.iter().any(Notice::is_loss);
        if (self.notices.len() < MOST_NOTICES || is_first_loss) && !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub fn clamp(&mut self, what: Quantity, was: i64, least: u32, most: u32) -> u32 {
        let now = was.clamp(least.into(), most.into()) as u32;
        if i64::from(now) != was {
            self.note(Notice::Adjusted { what, was, now });
        }
        now
    }

    /// The time that a timer has left, if the pack gives it no more than `longest`.
    pub fn timer(&mut self, left: u64, longest: u64) -> u64 {
        if left > longest {
            self.note(Notice::TimerCut);
        }
        left.min(longest)
    }

    /// Adds the next zone, which the save does not have.
    pub fn add_zone(
        &mut self,
        world: &mut World,
        id: ZoneId,
        seed: u64,
    ) -> Result<(), ZoneTooFull> {
        world.generate_zone(self.pack, id, seed)?;
        self.note(Notice::NewZone(id));
        Ok(())
    }

    /// Gives each portal between two zones that are `wanted` the ends that it lacks.
    pub fn join_zones(
        &mut self,
        world: &mut World,
        seed: u64,
        wanted: impl Fn([ZoneId; 2]) -> bool,
    ) {
        let pack = self.pack;
        let portals = pack.kinds.iter().filter_map(|(id, kind)| Some((id, kind.portal?.between)));
        for (portal, between) in portals.filter(|&(_, between)| wanted(between)) {
            for zone in between {
                if world.portal_end(portal, zone).is_none() && !world.depths.contains_key(&zone) {
                    self.note(match world.scatter_one(pack, portal, zone, seed) {
                        Some(_) => Notice::NewPortal(portal),
                        None => Notice::NoPortal(portal),
                    });
                }
            }
        }
    }

    /// Xp stays below what the next level takes, and at 0 on the last.
    pub fn xp(&mut self, level: u32, was: i64) -> u32 {
        self.clamp(
            Quantity::Xp,
            was,
            0,
            self.pack.xp_to_leave(level).map_or(0, |needed| needed - 1),
        )
    }

    /// An item that wears is as new if the save does not say otherwise.
    pub fn stack(&mut self, item: ItemId, count: u32, durability: Option<i64>) -> Stack {
        let pack = self.pack;
        let fitted = |full: u32| {
            durability.map_or(full, |left| self.clamp(Quantity::Durability(item), left, 0, full))
        };
        Stack { durability: pack[item].durability.map(fitted), ..Stack::new(pack, item, count) }
    }

    /// Of a stack that has just been given a slot, those that were worn are again, as far as there are places.
    fn dress(&mut self, bag: &mut Bag, stack: Stack, kept: u32) {
        let (pack, needs) = (self.pack, &self.pack[stack.item].worn);
        let slot = bag.stacks().iter().rposition(|it| it.item == stack.item);
        for piece in 0..u32::from(stack.worn) {
            let times =
                |item: ItemId, place| pack[item].worn.iter().filter(|&&it| it == place).count();
            let used = |place| {
                bag.stacks()
                    .iter()
                    .map(|it| usize::from(it.worn) * times(it.item, place))
                    .sum::<usize>()
            };
            let fits = !needs.is_empty()
                && needs.iter().all(|&place| {
                    used(place) + times(stack.item, place) <= pack.player.wears[place] as usize
                });
            match slot.filter(|_| fits && piece < kept) {
                Some(slot) => bag.put_on(slot),
                None => self.note(Notice::TakenOff(stack.item)),
            }
        }
    }

    /// Each carried stack keeps its own slot if it can. What is left over takes any room that
    /// remains, and else goes to the chest.
    pub fn belongings(&mut self, carried: &[Stack], stored: &[Stack]) -> (Bag, Chest) {
        let (pack, mut bag, mut chest) = (self.pack, Bag::default(), Chest::default());
        stored.iter().for_each(|&stack| chest.add(Stack { worn: 0, ..stack }));
        let left_over: Vec<Stack> = carried
            .iter()
            .map(|&stack| {
                let kept = bag.add_slot(pack, stack);
                self.dress(&mut bag, stack, kept);
                Stack { count: stack.count - kept, worn: 0, ..stack }
            })
            .collect();
        for stack in left_over.into_iter().filter(|stack| stack.count > 0) {
            let fitting = stack.count.min(bag.room_for(pack, stack.item).0);
            bag.add(pack, Stack { count: fitting, ..stack });
            if fitting < stack.count {
                chest.add(Stack { count: stack.count - fitting, ..stack });
                self.note(Notice::Overflowed { item: stack.item, count: stack.count - fitting });
            }
        }
        (bag, chest)
    }
}
