//! Coming back from a defeat.

use crate::pack::Mark;
use crate::rules::Rules;
use crate::state::{Event, Outcome};
use crate::world::{Presence, Thing};

impl Rules<'_> {
    #[inline]
    pub(super) fn revive_if_fallen(&mut self) {
        if self.state.actor(self.seat).hp == 0 && self.player().outcome.is_none() {
            self.revive();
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
        self.end_fight();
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
        self.state.statuses.clear();
        for thing in bodies {
            self.restore(thing);
            // Or one that had come near the checkpoint would fell them again and again.
            let Thing { kind, home, .. } = self.state.world[thing];
            if pack[kind].mind.is_some() && self.state.world.map(fell_in)[home].is_free() {
                self.state.world.relocate(thing, fell_in, home);
            }
        }
        self.state.intents.clear();
        self.state.flights.clear();
        (self.player().powers.streak, self.ambusher) = (None, None);
        self.refresh_player();
        self.stand_safely(zone, pos, Some(self.state.world[actor].pos).filter(|_| fell_in == zone));
        self.restore(actor);
        self.mark(Mark::Kind(pack.player.kind));
        self.tell(Event::Revived { zone });
        self.apply(&pack.player.on_revive, self.cause(actor));
        // Whatever that did, they are not left lying.
        self.state.world.set_hp(actor, self.state.world[actor].hp.max(1));
    }
}
