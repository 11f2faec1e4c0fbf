//! Experience and levels.

use crate::rules::Rules;
use crate::state::Event;

impl Rules<'_> {
    /// The surplus carries over, through several levels if need be. At the last level xp stays 0.
    pub fn gain_xp(&mut self, amount: u32) {
        let pack = self.pack;
        if amount == 0 || self.player().level >= pack.last_level() {
            return;
        }
        self.tell(Event::GainedXp { amount });
        let mut xp = self.player().xp.saturating_add(amount);
        while let Some(needed) =
            pack.xp_to_leave(self.player().level).filter(|&needed| xp >= needed)
        {
            xp -= needed;
            self.player().level += 1;
            self.restore(self.actor());
            let (level, max_hp) = (self.player().level, self.player().max_hp(pack));
            self.tell(Event::LevelledUp { level, max_hp });
        }
        let player = self.player();
        player.xp = if player.level < pack.last_level() { xp } else { 0 };
    }
}
