//! What follows any deed.

use crate::rules::Rules;
use crate::state::Prompt;

impl Rules<'_> {
    /// A revival, things and gifts that waited for room, quests that are finished, and offers that have lapsed.
    #[inline]
    pub fn settle(&mut self) {
        self.chain.begin_share();
        self.refresh_gear();
        self.revive_if_fallen();
        if !self.state.world.depths.is_empty() {
            self.close_floors();
        }
        if !self.state.backlog.is_empty() {
            self.spawn_backlog();
        }
        self.deliver();
        // One reward may finish another quest, or fell the player.
        while self.finish_quests() {
            self.revive_if_fallen();
            self.deliver();
            if self.chain.is_busy() {
                break;
            }
        }
        self.set_down_what_is_owed();
        if self.pack.needs.hours {
            self.keep_hours();
        }
        while let Some(&Prompt::Offer(quest)) = self.situation().player.story.prompts.front()
            && self.situation().check_offer(quest).is_err()
        {
            self.player().story.prompts.pop_front();
        }
    }
}
