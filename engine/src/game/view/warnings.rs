//! The monsters that a seat has before it on the map, and what they have warned of.

use std::collections::BTreeMap;

use super::View;
use crate::pack::{CounterId, Pos};
use crate::rules::{Blow, Parties, Party};
use crate::world::{Presence, ThingId};

/// A skill that a monster has shown, and is about to use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Warning {
    /// The skill.
    pub skill: CounterId,
    /// The tiles that it has marked.
    pub tiles: Vec<Pos>,
    /// What it would deal to the seat as both stand, if it deals any.
    pub blow: Option<Blow>,
    /// It lands after so many of the seat's actions, from 1.
    pub actions: u32,
}

impl View<'_> {
    /// Where fights are on the map: the monsters in sight, or with no sight, those that are after the seat.
    /// Bosses come first, and then the nearest.
    pub fn foes_about(&self) -> Vec<ThingId> {
        let (pack, world, here) = (self.pack(), self.world(), self.actor());
        let in_sight = world.things().take_while(|_| pack.has_sight()).filter(|(_, it)| {
            (it.zone, it.presence) == (here.zone, Presence::Here)
                && pack[it.kind].body.is_some()
                && self.sees(it.pos)
        });
        let pursuers = self.pursuers().take_while(|_| !pack.has_sight());
        let all = in_sight.map(|(id, _)| id).chain(pursuers);
        let mut foes = Vec::from_iter(all.take_while(|_| pack.fight.on_map));
        foes.sort_by_key(|&it| (!pack[world[it].kind].is_boss(), world[it].pos.distance(here.pos)));
        foes
    }

    /// What a monster on the map has warned of.
    pub fn warning_of(&self, thing: ThingId) -> Option<Warning> {
        let (at, foe) = (self.at, Party::Thing(thing));
        let intent = at.state.intents.get(&thing)?;
        let skill = at.pack[intent.skill].skill.as_ref()?;
        let blow = skill.roll().zip(skill.lead()).map(|(roll, lead)| {
            let roll = at.size(roll, &Parties::of(foe, at.own_party()));
            let roll = at.against(at.own_party(), roll, lead.element);
            Blow::new(roll, Some(&at.fighter(foe)), &self.fighter())
        });
        Some(Warning {
            skill: intent.skill,
            tiles: at.marked_by(thing, intent),
            blow,
            actions: at.actions_in(at.ticks_to_act(thing)),
        })
    }

    /// Each of the [`threats`](Self::threats), with the seat's actions until it is struck, from 1.
    pub fn countdowns(&self) -> BTreeMap<Pos, u32> {
        self.at.countdowns()
    }
}
