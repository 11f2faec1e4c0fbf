//! Experience, levels, and the perks that they offer.

use crate::pack::{CounterId, Moment};
use crate::rules::{Rules, Situation};
use crate::state::{Event, Refusal};

impl<'a> Situation<'a> {
    fn check_raise(&self, id: CounterId) -> Result<(), Refusal> {
        if self.player.powers.own(id) >= self.pack[id].max {
            return Err(Refusal::AtMaximum(id));
        }
        self.pack[id].perk.as_ref().map_or(Ok(()), |perk| self.check_all(&perk.when))
    }

    /// The first level whose choice is yet to be made and has an option, with all that it lists.
    #[inline]
    fn perks_due(&self) -> Option<(u32, &'a [CounterId])> {
        let levels = (self.player.story.perk_level + 1..=self.player.level)
            .take_while(|_| self.pack.needs.perks);
        let mut offers = levels.filter_map(|level| {
            Some((level, &self.pack.levels.get(level as usize - 1)?.perks[..]))
        });
        offers.find(|(_, perks)| perks.iter().any(|&id| self.check_raise(id).is_ok()))
    }

    /// The same, with those that were drawn. If none of those can be had any more, all are offered.
    #[inline]
    pub fn perks_on_offer(&self) -> Option<(u32, &'a [CounterId])> {
        let ((level, all), drawn) = (self.perks_due()?, &self.player.story.perks_drawn);
        let stands = drawn.iter().all(|id| all.contains(id))
            && drawn.iter().any(|&id| self.check_raise(id).is_ok());
        Some((level, if stands { drawn } else { all }))
    }

    /// The level whose choice it would be.
    pub fn check_perk(&self, id: CounterId) -> Result<u32, Refusal> {
        let (level, _) = self
            .perks_on_offer()
            .filter(|(_, perks)| perks.contains(&id))
            .ok_or(Refusal::NotOnOffer)?;
        self.check_raise(id).map(|()| level)
    }
}

impl Rules<'_> {
    /// The surplus carries over, through several levels if need be. At the last level xp stays 0.
    pub fn gain_xp(&mut self, amount: u32) {
        let pack = self.pack;
        if amount == 0 || self.player().level >= pack.last_level() {
            return;
        }
        self.tell(Event::GainedXp { amount });
        self.player().xp = self.player().xp.saturating_add(amount);
        while let Some(needed) =
            pack.xp_to_leave(self.player().level).filter(|&needed| self.player().xp >= needed)
        {
            let (actor, player) = (self.actor(), self.player());
            let before = player.max_hp(pack);
            player.level += 1;
            player.xp = if player.level < pack.last_level() { player.xp - needed } else { 0 };
            let (level, max_hp) = (player.level, player.max_hp(pack));
            let hp = if pack.player.is_restored_by_levels {
                max_hp
            } else {
                self.state.world[actor].hp + max_hp.saturating_sub(before)
            };
            self.state.world.set_hp(actor, hp);
            self.tell(Event::LevelledUp { level, max_hp });
            self.reach_level(level);
            self.draw_perks();
        }
    }

    /// What a level adds comes whole, as its hit points do.
    pub fn reach_level(&mut self, level: u32) {
        let (was_growing, actor) = (std::mem::replace(&mut self.is_growing, true), self.actor());
        self.refresh_gear();
        self.apply_spoils(&self.pack.levels[level as usize - 1].on_reach, self.cause(actor));
        self.is_growing = was_growing;
        if level > 1 {
            self.react(Moment::Level, |rules| rules.cause(actor));
        }
    }

    pub fn take_perk(&mut self, id: CounterId, level: u32) {
        self.player().story.perk_level = level;
        self.player().story.perks_drawn.clear();
        self.raise(id);
        self.draw_perks();
    }

    /// Once for each choice, so that putting it off changes nothing.
    fn draw_perks(&mut self) {
        let at = self.situation();
        let Some((level, all)) = at.perks_due().filter(|_| at.player.story.perks_drawn.is_empty())
        else {
            return;
        };
        let Some(count) = self.pack.levels[level as usize - 1].offers else { return };
        let mut open = Vec::from_iter(all.iter().copied().filter(|&id| at.check_raise(id).is_ok()));
        let mut drawn = Vec::from_iter((0..count).map_while(|_| self.state.yields.draw(&mut open)));
        drawn.sort();
        self.player().story.perks_drawn = drawn;
    }
}
