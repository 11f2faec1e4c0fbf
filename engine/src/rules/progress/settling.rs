//! What follows any deed.

use crate::rules::Rules;
use crate::state::Prompt;

impl Rules<'_> {
    /// Whether there is surely nothing for `settle` to do, and nothing waits for an answer. It is so after most steps.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        let (pack, state) = (self.pack, &*self.state);
        !(pack.needs.influences || pack.needs.hours || pack.needs.floors)
            && pack.quests.is_empty()
            && state.backlog.is_empty()
            && state.ground.is_empty()
            && self.chain.pending.is_none()
            && state.player(self.seat).story.prompts.is_empty()
            && state.actor(self.seat).hp > 0
    }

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
        while !self.pack.quests.is_empty() && self.finish_quests() {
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
