//! Gear: what is in hand, what is worn, and the affixes of one piece.

use std::borrow::Cow;

use crate::pack::{Amount, ItemId, Pack, Refit};
use crate::rules::{Rules, Situation, YIELDS};
use crate::state::{Affixes, Bag, Event, Pick, Player, Refusal, Stack};

/// Of more than this that are found at once, the rest are plain.
const MOST_ROLLED: u32 = 200;

/// The slots that must each give up a worn piece, for the one in `slot` to be put on.
fn displaced(pack: &Pack, bag: &Bag, slot: usize) -> Result<Vec<usize>, Refusal> {
    let (stacks, needs, mut leaving) =
        (bag.stacks(), &pack[bag.stacks()[slot].item].worn, Vec::new());
    for &place in needs {
        let times_in = |item: ItemId| pack[item].worn.iter().filter(|&&it| it == place).count();
        loop {
            let still_on = |other: usize| {
                usize::from(stacks[other].worn) - leaving.iter().filter(|&&it| it == other).count()
            };
            let there = (0..stacks.len())
                .filter(|&other| still_on(other) > 0 && times_in(stacks[other].item) > 0);
            let used: usize =
                there.clone().map(|other| still_on(other) * times_in(stacks[other].item)).sum();
            if used + times_in(stacks[slot].item) <= pack.player.wears[place] as usize {
                break;
            }
            let is_alike = |other: usize| stacks[other].sort() == stacks[slot].sort();
            // A new sword takes the old one's place, and not the shield's.
            let is_weapon = |slot: usize| pack[stacks[slot].item].weapon.is_some();
            match there.min_by_key(|&other| {
                (stacks[other].is_stuck(pack), is_weapon(other) != is_weapon(slot), is_alike(other))
            }) {
                Some(other) if stacks[other].is_stuck(pack) => {
                    return Err(Refusal::Cursed(stacks[other].item));
                }
                Some(other) => leaving.push(other),
                None => return Err(Refusal::NotWearable(stacks[slot].item)),
            }
        }
    }
    Ok(leaving)
}

impl<'a> Situation<'a> {
    /// The player as they would be after some change to their bag.
    pub fn supposing(&self, change: impl FnOnce(&mut Bag)) -> Player {
        let mut player = self.player.clone();
        change(&mut player.bag);
        player.add_up(self.pack, self.state.statuses_of(player.actor).map(|(status, _)| status));
        player
    }

    /// The same with the weapon in a slot in hand, if that makes a difference.
    pub fn holding(&self, slot: Option<usize>) -> Cow<'a, Player> {
        let bag = &self.player.bag;
        let counts = |slot: &usize| {
            bag.stacks()[*slot].worn == 0
                && bag.stacks()[*slot].influences(self.pack).any(|(it, _)| !it.is_empty())
        };
        match self.pack.needs.influences && slot.filter(counts) != bag.in_hand().filter(counts) {
            true => Cow::Owned(self.supposing(|bag| bag.set_in_hand(slot))),
            false => Cow::Borrowed(self.player),
        }
    }

    /// The same with a piece on, which need not be theirs, and whatever it displaces off. With the slot that it is in.
    pub fn wearing(&self, piece: Stack) -> (Player, usize) {
        let mut slot = 0;
        let player = self.supposing(|bag| {
            slot = bag.add_apart(self.pack, Stack { count: 1, worn: 0, ..piece });
            if self.pack[piece.item].worn.is_empty() {
                bag.set_in_hand(Some(slot));
            } else if let Ok(leaving) = displaced(self.pack, bag, slot) {
                leaving.into_iter().for_each(|other| bag.take_off(other));
                bag.put_on(slot);
            }
        });
        (player, slot)
    }

    /// The slot that `equip` means. Of several of an item, it is the least worn out.
    pub fn check_equip(&self, pick: Pick) -> Result<usize, Refusal> {
        let (stacks, item) = (self.player.bag.stacks(), pick.item_in(self.player.bag.stacks())?);
        let meant = (0..stacks.len()).rev().filter(|&slot| {
            stacks[slot].item == item
                && (pick == Pick::Item(item) || pick == Pick::Slot(slot as u32))
        });
        let has_spare = |slot: usize| stacks[slot].count > stacks[slot].worn.into();
        let slot = meant
            .max_by_key(|&slot| (has_spare(slot), stacks[slot].durability))
            .ok_or(Refusal::NotInBag { item, have: 0 })?;
        match stacks[slot] {
            _ if self.pack[item].worn.is_empty() => return Err(Refusal::NotWearable(item)),
            _ if !has_spare(slot) => return Err(Refusal::AlreadyWorn(item)),
            stack if stack.is_broken() => return Err(Refusal::Broken(item)),
            _ => self.check_all(&self.pack[item].when)?,
        }
        match displaced(self.pack, &self.player.bag, slot)?[..] {
            [other] if stacks[other].sort() == stacks[slot].sort() => {
                Err(Refusal::AlreadyWorn(item))
            }
            _ => Ok(slot),
        }
    }

    pub fn check_unequip(&self, pick: Pick) -> Result<usize, Refusal> {
        let (stacks, item) = (self.player.bag.stacks(), pick.item_in(self.player.bag.stacks())?);
        let meant = (0..stacks.len()).filter(|&slot| {
            stacks[slot].item == item
                && (pick == Pick::Item(item) || pick == Pick::Slot(slot as u32))
        });
        match meant.min_by_key(|&slot| (stacks[slot].worn == 0, stacks[slot].is_stuck(self.pack))) {
            None => Err(Refusal::NotInBag { item, have: 0 }),
            Some(slot) if stacks[slot].worn == 0 => Err(Refusal::NotWorn(item)),
            Some(slot) if stacks[slot].is_stuck(self.pack) => Err(Refusal::Cursed(item)),
            Some(slot) => Ok(slot),
        }
    }

    /// The slots that an effect would change, or why there is none.
    pub fn check_refit(&self, refit: Refit) -> Result<Vec<usize>, Refusal> {
        let (pack, stacks) = (self.pack, self.player.bag.stacks());
        let is_at = |stack: &Stack, place| stack.worn > 0 && pack[stack.item].worn.contains(&place);
        let slots = |is_wanted: &dyn Fn(&Stack) -> bool| {
            Vec::from_iter((0..stacks.len()).filter(|&slot| is_wanted(&stacks[slot])))
        };
        let slots = match refit {
            Refit::Equip(item) => vec![self.check_equip(Pick::Item(item))?],
            Refit::Unequip(place) => slots(&|it| is_at(it, place)),
            Refit::Enchant(place, affix) => {
                let can_grow = |it: Affixes| it.with(affix, it.power(affix) + 1) != it;
                slots(&|it| is_at(it, place) && can_grow(it.affixes)).into_iter().take(1).collect()
            }
            Refit::Disenchant(affix) => slots(&|it| it.affixes.power(affix) > 0),
        };
        if slots.is_empty() { Err(Refusal::NoEffect) } else { Ok(slots) }
    }
}

impl Rules<'_> {
    /// Whatever may have changed what is at work on the player comes here.
    #[inline]
    pub fn refresh_gear(&mut self) {
        if self.pack.needs.influences {
            self.refresh_player();
        }
    }

    #[inline]
    pub fn hold(&mut self, slot: Option<usize>) {
        if self.player().bag.in_hand() != slot {
            self.player().bag.set_in_hand(slot);
            self.refresh_gear();
        }
    }

    pub fn equip(&mut self, slot: usize) {
        for other in displaced(self.pack, &self.situation().player.bag, slot).unwrap_or_default() {
            self.take_off(other);
        }
        self.player().bag.put_on(slot);
        let stack = self.situation().player.bag.stacks()[slot];
        self.tell(Event::Equipped { item: stack.item, is_cursed: stack.is_stuck(self.pack) });
        self.refresh_gear();
    }

    fn take_off(&mut self, slot: usize) {
        self.player().bag.take_off(slot);
        self.tell(Event::Unequipped { item: self.situation().player.bag.stacks()[slot].item });
    }

    pub fn unequip(&mut self, slot: usize) {
        self.take_off(slot);
        self.refresh_gear();
    }

    pub fn refit(&mut self, refit: Refit) {
        self.chain.add_work(self.situation().player.bag.stacks().len());
        for slot in self.situation().check_refit(refit).unwrap_or_default() {
            let Stack { item, worn, affixes, .. } = self.situation().player.bag.stacks()[slot];
            let (affix, power) = match refit {
                Refit::Equip(_) => return self.equip(slot),
                Refit::Unequip(_) => {
                    (0..worn).for_each(|_| self.take_off(slot));
                    continue;
                }
                Refit::Enchant(_, affix) => {
                    (affix, affixes.power(affix) + self.roll_power(self.pack[affix].power))
                }
                Refit::Disenchant(affix) => (affix, 0),
            };
            self.player().bag.set_affixes(slot, affixes.with(affix, power));
            self.tell(Event::Enchanted { item, affix, power: power.min(Affixes::MOST_POWER) });
        }
        self.refresh_gear();
    }

    fn roll_power(&mut self, power: Amount) -> u32 {
        let power = self.pin(power, |rules| rules.situation().usual_parties(), YIELDS);
        self.state.yields.roll(power).max(1)
    }

    /// For each piece in the bag that was found under a guise, which has none.
    pub fn roll_affixes_of(&mut self, item: ItemId) {
        for slot in 0..self.player().bag.stacks().len() {
            let piece = self.player().bag.stacks()[slot];
            if piece.item == item && piece.count == 1 && !self.pack[item].affixes.is_empty() {
                let rolled = self.found(item, 1).next().unwrap_or(piece);
                self.player().bag.set_affixes(slot, rolled.affixes);
            }
        }
    }

    /// So many of an item as they are found, each with the affixes that it rolls.
    pub fn found(&mut self, item: ItemId, count: u32) -> impl Iterator<Item = Stack> + use<> {
        let (pack, mut pieces) = (self.pack, Vec::new());
        let rolled = if pack[item].affixes.is_empty() { 0 } else { count.min(MOST_ROLLED) };
        for _ in 0..rolled {
            let mut affixes = Affixes::default();
            for &(affix, chance) in &pack[item].affixes {
                let percent =
                    self.percent_of(chance, |rules| rules.situation().usual_parties(), YIELDS);
                if self.state.yields.chance(percent) {
                    affixes = affixes.with(affix, self.roll_power(pack[affix].power));
                }
            }
            self.chain.add_work(pack[item].affixes.len());
            pieces.push(Stack { affixes, ..Stack::new(pack, item, 1) });
        }
        pieces.into_iter().chain((count > rolled).then(|| Stack::new(pack, item, count - rolled)))
    }
}
