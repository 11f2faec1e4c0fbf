//! What is given arrives: in the bag, or else on the ground, where it can be taken up.

use crate::pack::{ItemId, Pos, ZoneId};
use crate::rules::{Cause, Rules, Situation};
use crate::state::{Count, Event, Origin, Pick, Pile, Refusal, Stack};

/// What is found in pieces comes in at most this many.
const MOST_PIECES: u32 = 24;

impl<'a> Situation<'a> {
    /// Those underfoot and beside the player.
    pub fn piles_in_reach(&self) -> impl Iterator<Item = (Pos, &'a Pile)> + Clone + use<'a> {
        let (ground, zone, here) = (&self.state.ground, self.actor.zone, self.actor.pos);
        let tiles = [here].into_iter().chain(here.neighbours());
        let (pack, world) = (self.pack, &self.state.world);
        let is_shut = move |pos: Pos| world.is_shut(pack, zone, pos);
        tiles
            .filter_map(move |pos| Some((pos, ground.at(zone, pos)?)))
            .filter(move |&(pos, _)| !is_shut(pos))
    }

    /// What `take` would lift from the ground.
    pub fn check_lift(&self, pick: Pick, count: Count) -> Result<(ItemId, u32), Refusal> {
        let Pick::Item(item) = pick else { return Err(Refusal::NotVisiting) };
        let lying = self.piles_in_reach().map(|(_, pile)| pile.count(item));
        let have = lying.fold(0, u32::saturating_add);
        let limits = [
            (have, Refusal::NotOnGround { item, have }),
            self.player.bag.room_for(self.pack, item),
        ];
        Ok((item, count.within(&limits)?))
    }
}

impl Rules<'_> {
    /// What does not fit is set down once the deed is over, since that may yet move the player.
    pub fn give(&mut self, item: ItemId, count: u32, cause: Cause) {
        let item = self.state.guise_of(item);
        if cause.spills {
            return self.let_fall(item, count, cause.place);
        }
        match count - self.put_in_bag(item, count, cause.origin) {
            0 => {}
            count if cause.discards_surplus => self.tell(Event::LeftBehind { item, count }),
            count => self.owe(item, count),
        }
    }

    fn let_fall(&mut self, item: ItemId, count: u32, (zone, pos): (ZoneId, Pos)) {
        if count > 0 {
            let stacks = self.found(item, count);
            self.state.ground.change(zone, pos, |pile| pile.owed.add_all(stacks));
            self.state.dig_out_pile(self.pack, zone, pos);
            self.tell(Event::Fell { item, count, pos });
        }
    }

    pub fn owe(&mut self, item: ItemId, count: u32) {
        if count > 0 {
            let owed = self.chain.later().owed.entry((self.seat, item)).or_default();
            *owed = owed.saturating_add(count);
        }
    }

    /// Says how many fitted.
    fn put_in_bag(&mut self, item: ItemId, count: u32, origin: Origin) -> u32 {
        let pack = self.pack;
        let kept = count.min(self.player().bag.room_for(pack, item).0);
        if kept > 0 {
            self.found(item, kept).for_each(|stack| self.player().bag.add(pack, stack));
            self.announce(item, kept, origin);
            self.report_gain(item, kept);
        }
        self.chain.add_work(self.situation().player.bag.stacks().len());
        kept
    }

    /// Pieces of random sizes that add up to a count.
    fn announce(&mut self, item: ItemId, mut count: u32, origin: Origin) {
        let pieces = &self.pack[item].pieces;
        for _ in 1..MOST_PIECES {
            let fitting = &pieces[pieces.partition_point(|&size| size > count)..];
            if fitting.is_empty() {
                break;
            }
            // The two largest that fit, or a fortune would come in small change.
            let size = fitting[self.state.yields.below(fitting.len().min(2) as u32) as usize];
            self.tell(Event::Gained { item, count: size, origin });
            count -= size;
        }
        if count > 0 {
            self.tell(Event::Gained { item, count, origin });
        }
    }

    /// Puts in the bag what waits underfoot, and what is owed, as far as there is room now.
    #[inline]
    pub fn deliver(&mut self) {
        if !self.state.ground.is_empty() {
            self.collect();
        }
        let Some(owed) = self.chain.take_owed() else { return };
        for ((seat, item), count) in owed {
            self.as_seat(seat, |rules| {
                let kept = rules.put_in_bag(item, count, Origin::Gift);
                rules.owe(item, count - kept);
            });
        }
    }

    #[inline]
    pub fn set_down_what_is_owed(&mut self) {
        let Some(owed) = self.chain.take_owed().map(Vec::from_iter) else { return };
        for gifts in owed.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
            self.as_seat(gifts[0].0.0, |rules| {
                let (zone, pos) = (rules.situation().actor.zone, rules.place_for_a_pile());
                let stacks = Vec::from_iter(
                    gifts.iter().flat_map(|&((_, item), count)| rules.found(item, count)),
                );
                rules.state.ground.change(zone, pos, |pile| pile.owed.add_all(stacks));
                gifts.iter().for_each(|&((_, item), count)| {
                    rules.tell(Event::SetDown { item, count, pos })
                });
            });
        }
    }

    /// The player's tile, unless it is one that they could not safely come back to.
    pub(super) fn place_for_a_pile(&self) -> Pos {
        let at = self.situation();
        at.safe_tile_near(at.actor.zone, at.actor.pos).unwrap_or(at.actor.pos)
    }

    fn collect(&mut self) {
        let at = self.situation();
        let (zone, pos) = (at.actor.zone, at.actor.pos);
        let Some(pile) = at.state.ground.at(zone, pos).filter(|_| self.is_standing()) else {
            return;
        };
        for Stack { item, count, .. } in pile.owed.stacks().to_vec() {
            self.chain.add_work(self.situation().player.bag.stacks().len());
            if self.chain.is_busy() {
                break;
            }
            let count = count.min(self.situation().player.bag.room_for(self.pack, item).0);
            if count > 0 {
                self.lift_from(pos, item, count);
                self.tell(Event::Gained { item, count, origin: Origin::Ground });
                self.report_gain(item, count);
            }
        }
    }

    pub fn lift_items(&mut self, item: ItemId, count: u32) {
        let (piles, mut left) =
            (Vec::from_iter(self.situation().piles_in_reach().map(|it| it.0)), count);
        piles.into_iter().for_each(|pos| left -= self.lift_from(pos, item, left));
        self.tell(Event::Gained { item, count, origin: Origin::Ground });
    }

    /// Up to so many, and says how many. The bag must have room.
    fn lift_from(&mut self, pos: Pos, item: ItemId, most: u32) -> u32 {
        let (pack, zone, mut lifted) = (self.pack, self.situation().actor.zone, Vec::new());
        let total = |lifted: &[Stack]| lifted.iter().map(|stack| stack.count).sum::<u32>();
        self.state.ground.change(zone, pos, |pile| {
            pile.owed.remove(item, most, |stack| lifted.push(stack));
            pile.dropped.remove(item, most - total(&lifted), |stack| lifted.push(stack));
        });
        lifted.iter().for_each(|&stack| self.player().bag.add(pack, stack));
        total(&lifted)
    }
}
