//! Carries out effects. Potions, harvests, blows and spoils all come through here.

use super::{Event, Origin, Outcome, Rules};
use crate::pack::{Area, Effect, ItemId, Verb};
use crate::world::{Presence, ThingId};

/// Who set a list of effects off.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    pub actor: ThingId,
    pub foe: Option<ThingId>,
    /// What any items given are announced as.
    pub origin: Origin,
}

impl Rules<'_> {
    /// A chain of effects always ends: only a defeat sets off more, and its own have no foe.
    pub(super) fn apply(&mut self, effects: &[Effect], cause: Cause) {
        for effect in effects {
            let target = match effect.area {
                Area::Actor => Some(cause.actor),
                Area::Foe => cause.foe,
            };
            let target =
                target.filter(|&target| self.state.world[target].presence == Presence::Here);
            if let Some(target) = target.filter(|_| self.player().outcome.is_none()) {
                self.apply_to(target, effect.verb, cause);
            }
        }
    }

    /// One blow of `actor` against `foe`.
    pub fn strike(&mut self, actor: ThingId, foe: ThingId, damage: crate::pack::Amount) {
        self.apply(
            &[Effect::on_foe(Verb::Damage(damage))],
            Cause { actor, foe: Some(foe), origin: Origin::Gift },
        );
    }

    fn apply_to(&mut self, target: ThingId, verb: Verb, cause: Cause) {
        match verb {
            Verb::Damage(amount) => {
                let blow = self.state.fights.roll(amount);
                self.damage(target, blow, Some(cause.actor).filter(|&actor| actor != target));
            }
            Verb::Heal(amount) => {
                let amount = self.state.fights.roll(amount);
                self.heal(target, amount);
            }
            Verb::Give(item, amount) => {
                let count = self.state.yields.roll_rare(amount);
                self.give(item, count, cause.origin);
            }
            Verb::Take(item, amount) => {
                let count = self.state.yields.roll(amount);
                match self.player().bag.remove(item, count, |_| {}) {
                    0 => {}
                    count => self.tell(Event::Spent { item, count }),
                }
            }
            Verb::Xp(amount) => {
                let amount = self.state.yields.roll(amount);
                self.gain_xp(amount);
            }
            Verb::Win => self.end_game(self.seat, Outcome::Won),
            Verb::Lose => self.end_game(self.seat, Outcome::Lost),
        }
    }

    fn give(&mut self, item: ItemId, count: u32, origin: Origin) {
        let pack = self.pack;
        let bag = &mut self.player().bag;
        let kept = count.min(bag.room_for(pack, item).0);
        if kept > 0 {
            bag.add_new(pack, item, kept);
            self.tell(Event::Gained { item, count: kept, origin });
        }
        if kept < count {
            self.tell(Event::LeftBehind { item, count: count - kept });
        }
    }
}
