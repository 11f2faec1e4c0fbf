//! Pushables, and floors that carry on what comes onto them.

use crate::pack::{Direction, Pos};
use crate::rules::{Cause, Party, Rules, Situation};
use crate::state::{Event, Refusal};
use crate::world::{Presence, Thing, ThingId};

/// A ring of sliding floors lets go after so many tiles.
const LONGEST_SLIDE: usize = 4096;

impl Situation<'_> {
    pub fn check_push(&self, thing: ThingId, way: Direction) -> Result<(), Refusal> {
        let Thing { kind, pos, .. } = self.state.world[thing];
        let is_free = self.map().get(pos.step(way)).is_some_and(|tile| tile.is_free());
        if is_free && self.can_cross(&self.map()[pos]) {
            Ok(())
        } else {
            Err(Refusal::WillNotBudge(kind))
        }
    }

    /// The way that the floor carries a thing on, if there is room.
    fn drift(&self, thing: ThingId, way: Direction) -> Option<Direction> {
        let Thing { zone, pos, presence, .. } = self.state.world[thing];
        let map = self.state.world.map(zone);
        let way = self.pack[map[pos].terrain].slides?.after(way);
        (presence == Presence::Here && map.get(pos.step(way))?.is_free()).then_some(way)
    }
}

impl Rules<'_> {
    /// The player takes its place, unless the ground's effects have had other ideas.
    pub fn push(&mut self, thing: ThingId, way: Direction) {
        let (before, pos) = (*self.situation().actor, self.state.world[thing].pos);
        let mut covered = self.shift(thing, way);
        self.state.world.relocate(self.actor(), before.zone, pos);
        self.player().powers.facing = way;
        self.tell(Event::Moved {
            thing: self.actor(),
            kind: before.kind,
            from: before.pos,
            to: pos,
        });
        let mut heading = way;
        for _ in 0..LONGEST_SLIDE {
            self.cover(thing, covered);
            let is_here = self.is_standing() && self.situation().actor.zone == before.zone;
            let Some(onward) = self
                .situation()
                .drift(thing, heading)
                .filter(|_| is_here && self.state.world[thing].pos == covered[1])
            else {
                break;
            };
            (covered, heading) = (self.shift(thing, onward), onward);
        }
        if (self.situation().actor.zone, self.situation().actor.pos) == (before.zone, pos)
            && self.is_standing()
        {
            self.finish_step((before.zone, before.pos), way);
        }
    }

    /// Gives the tile that it left, and the one that it is on.
    fn shift(&mut self, thing: ThingId, way: Direction) -> [Pos; 2] {
        let Thing { kind, zone, pos: from, .. } = self.state.world[thing];
        self.state.world.relocate(thing, zone, from.step(way));
        self.tell(Event::Moved { thing, kind, from, to: from.step(way) });
        [from, from.step(way)]
    }

    fn cover(&mut self, thing: ThingId, [from, to]: [Pos; 2]) {
        let (pack, zone) = (self.pack, self.state.world[thing].zone);
        self.uncover(zone, to);
        let [left, reached] = [from, to].map(|pos| &pack[self.state.world.map(zone)[pos].terrain]);
        for (effects, pos) in [(&left.on_uncover, from), (&reached.on_cover, to)] {
            self.apply(
                effects,
                Cause {
                    place: (zone, pos),
                    source: Party::Thing(thing),
                    ..self.cause(self.actor())
                },
            );
        }
    }

    /// After a step, the player goes on for as long as the floor carries them.
    pub fn slide(&mut self, mut way: Direction) {
        let (actor, zone) = (self.actor(), self.situation().actor.zone);
        for _ in 0..LONGEST_SLIDE {
            let at = self.situation();
            let is_free = self.is_standing()
                && at.actor.zone == zone
                && !at.player.powers.flies
                && at.player.story.prompts.is_empty();
            let Some(onward) = at.drift(actor, way).filter(|_| is_free && !self.chain.is_busy())
            else {
                return;
            };
            let from = at.actor.pos;
            way = onward;
            self.player().powers.facing = way;
            self.shift(actor, way);
            self.tread((zone, from));
        }
    }
}
