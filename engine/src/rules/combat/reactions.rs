//! What gear, statuses and a fighter's own nature do: what they resist, and what they answer with.

use smallvec::SmallVec;

use crate::pack::{Amount, Effect, ElementId, Influence, KindId, Moment, Pack, Threat};
use crate::rules::{Cause, Party, Rules, Situation};
use crate::state::{Player, State};
use crate::world::ThingId;

/// Each that is at work on a thing, with how many times its numbers count. `player` is its seat's, if it has one.
fn influences<'p>(
    pack: &'p Pack,
    state: &State,
    kind: Option<KindId>,
    thing: Option<ThingId>,
    player: Option<&Player>,
) -> impl Iterator<Item = (&'p Influence, u32)> {
    let borne = thing.into_iter().flat_map(|thing| state.statuses_of(thing));
    (kind.map(|kind| (&pack[kind].influence, 1)).into_iter())
        .chain(player.into_iter().flat_map(|player| player.bag.influences(pack)))
        .chain(borne.map(|(status, _)| (&pack[status].influence, 1)))
}

impl<'a> Situation<'a> {
    pub fn influences(&self, party: Party) -> impl Iterator<Item = (&'a Influence, u32)> {
        let thing = party.thing();
        influences(
            self.pack,
            self.state,
            self.kind_of(party),
            thing,
            thing.and_then(|thing| self.player_of(thing)),
        )
    }

    /// As a percentage. At 100 they are immune, and below 0 it is a weakness.
    pub fn resistance(&self, party: Party, threat: Threat) -> i32 {
        let each = self
            .influences(party)
            .map(|(influence, times)| influence.resistance(threat) * i64::from(times));
        each.fold(0, i64::saturating_add).clamp(-1_000_000, 100) as i32
    }

    /// What is left of some damage for one who may resist its element.
    #[inline]
    pub fn against(&self, victim: Party, roll: Amount, element: Option<ElementId>) -> Amount {
        match element.map_or(0, |element| self.resistance(victim, Threat::Element(element))) {
            0 => roll,
            100 => Amount::default(),
            percent => {
                let left = roll.at_percent((100 - percent) as u32);
                let bounds =
                    Amount::between(left.low.max(roll.low.min(1)), left.high.max(roll.high.min(1)));
                if left.is_skewed() { bounds.with_mean(left.mean_hundredths()) } else { bounds }
            }
        }
    }
}

impl<'a> Rules<'a> {
    /// `cause.actor` is the one to whom it happens.
    #[inline]
    pub fn react(&mut self, moment: Moment, cause: impl FnOnce(&Self) -> Cause) {
        if self.pack.needs.answers(moment) {
            self.run_reactions(moment, cause(self));
        }
    }

    fn run_reactions(&mut self, moment: Moment, cause: Cause) {
        let (seat, dealt) =
            (self.state.seat_of(cause.actor).unwrap_or(self.seat), self.chain.dealt);
        let (thing, player) =
            (cause.actor, self.state.seat_of(cause.actor).map(|seat| self.state.player(seat)));
        let all = influences(
            self.pack,
            self.state,
            Some(self.state.world[thing].kind),
            Some(thing),
            player,
        );
        let lists = SmallVec::<[&'a [Effect]; 8]>::from_iter(
            all.map(|(influence, _)| influence.on(moment)),
        );
        self.chain.add_work(lists.len());
        for effects in lists.into_iter().filter(|effects| !effects.is_empty()) {
            // One charm against death is enough, and the others are kept.
            if (self.state.world[thing].hp == 0) == (moment == Moment::Death) {
                self.as_seat(seat, |rules| rules.apply(effects, cause));
                self.chain.dealt = dealt;
            }
        }
    }
}
