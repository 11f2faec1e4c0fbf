//! What follows any deed: coming back from a defeat, and whatever has fallen due.

use crate::pack::Mark;
use crate::rules::Rules;
use crate::state::{Event, Outcome, Prompt};
use crate::world::{Presence, Thing};

impl Rules<'_> {
    /// What follows any deed: a revival, quests that it finished, and offers that have lapsed.
    #[inline]
    pub fn settle(&mut self) {
        if self.state.actor(self.seat).hp == 0 && self.player().outcome.is_none() {
            self.revive();
        }
        self.finish_quests();
        while matches!(self.situation().player.story.prompts.front(), Some(&Prompt::Offer(quest)) if self.situation().check_offer(quest).is_err())
        {
            self.player().story.prompts.pop_front();
        }
    }

    /// They keep all that they have gained, and lose their statuses. The foes that they left are whole
    /// again, and back where they began.
    fn revive(&mut self) {
        let (pack, actor) = (self.pack, self.actor());
        let Some((zone, pos)) = self.player().story.checkpoint else { return };
        if let Some(lives) = pack.player.lives {
            self.change_counter(lives, |left| left.saturating_sub(1));
            if self.player().powers[lives] == 0 {
                return self.end_game(self.seat, Outcome::Lost);
            }
        }
        let (fell_in, world) = (self.state.world[actor].zone, &self.state.world);
        let bodies: Vec<_> = world
            .things()
            .filter(|(_, thing)| {
                thing.zone == fell_in
                    && thing.presence == Presence::Here
                    && pack[thing.kind].body.is_some()
            })
            .map(|(id, _)| id)
            .collect();
        for thing in bodies {
            self.restore(thing);
            // Or one that had come near the checkpoint would fell them again and again.
            let Thing { kind, home, .. } = self.state.world[thing];
            if pack[kind].mind.is_some() && self.state.world.map(fell_in)[home].is_free() {
                self.state.world.relocate(thing, fell_in, home);
            }
        }
        self.state.statuses.clear();
        self.state.intents.clear();
        (self.player().powers.streak, self.ambusher) = (None, None);
        self.refresh_player();
        self.put_near(zone, pos);
        self.restore(actor);
        self.mark(Mark::Kind(pack.player.kind));
        self.tell(Event::Revived { zone });
        self.apply(&pack.player.on_revive, self.cause(actor));
        // Whatever that did, they are not left lying.
        self.state.world.set_hp(actor, self.state.world[actor].hp.max(1));
    }
}
