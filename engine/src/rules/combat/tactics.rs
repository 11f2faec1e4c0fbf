//! How a monster chooses among its skills, warns of one, and uses it.

use crate::pack::{Amount, Area, Body, Consequence, CounterId, Direction, Effect};
use crate::rules::{Cause, Parties, Party, Rules, Situation};
use crate::state::{Event, Intent};
use crate::world::{Aim, ThingId, is_within};

impl Situation<'_> {
    /// How a monster would aim a skill to reach the player, if it can use it.
    fn aim_from(&self, monster: ThingId, id: CounterId) -> Option<Aim> {
        let (skill, thing, target) =
            (self.pack[id].skill.as_ref()?, &self.state.world[monster], self.actor.pos);
        self.check_all_of(&skill.when, &Parties::of(Party::Thing(monster), self.own_party()))
            .ok()?;
        self.check_allowed(monster, |(skills, _)| skills.binary_search(&id).is_ok()).ok()?;
        let summons =
            || Effect::accounts(&skill.effects).all(|it| matches!(it, Consequence::Challenges(..)));
        if !self.has_room_for_a_foe() && summons() {
            return None;
        }
        let (from, is_in_scene) = (thing.pos, self.player.fight.foes.contains(&monster));
        let mut aims =
            Direction::ALL.into_iter().map(|direction| Aim { direction, target: Some(target) });
        match skill.lead().map(|lead| (lead, self.area_of(lead))) {
            _ if thing.is_off_map() => Some(Aim { direction: Direction::Up, target: None }),
            Some((_, Area::Foe | Area::Foes)) => aims
                .next()
                .filter(|_| is_in_scene || (self.pack.fight.on_map && from.distance(target) == 1)),
            Some((_, Area::Target(range, _))) => {
                aims.next().filter(|_| is_within(from, target, range.into()))
            }
            Some((lead, _)) if skill.roll().is_some() || lead.is_shot => {
                aims.find(|&aim| self.spread(lead, (self.actor.zone, from), aim).contains(target))
            }
            _ => aims.next(),
        }
    }
}

impl Rules<'_> {
    /// A monster's action begins. Says whether it has rested enough to use a skill.
    #[inline]
    pub fn count_down_rest(&mut self, monster: ThingId) -> bool {
        let rest = self.state.world[monster].rest;
        if rest > 0 {
            self.state.world.edit(monster).rest =
                rest.saturating_sub(self.pack.step_turns() as u16);
        }
        rest == 0
    }

    /// Says whether the monster had given warning of a skill, and has now used it. One that it has been forbidden
    /// since is forgotten.
    #[inline]
    pub fn keep_promise(&mut self, monster: ThingId) -> bool {
        let intents = &mut self.state.intents;
        let intent = if intents.is_empty() { None } else { intents.remove(&monster) };
        let is_allowed = |it: &Intent| {
            self.situation()
                .check_allowed(monster, |(skills, _)| skills.binary_search(&it.skill).is_ok())
                .is_ok()
        };
        intent.filter(is_allowed).inspect(|&intent| self.use_skill(monster, intent)).is_some()
    }

    /// With none, it strikes its plain blow.
    fn choose_skill(&mut self, monster: ThingId, body: &Body) -> Option<Intent> {
        let at = self.situation();
        let aimed = |&skill: &CounterId| Some(Intent { skill, aim: at.aim_from(monster, skill)? });
        let mut usable: Vec<Intent> = body.skills.iter().filter_map(aimed).collect();
        if body.tactics.is_empty() {
            return self.state.moves.draw(&mut usable);
        }
        let weight_of =
            |skill| body.tactics.iter().find(|&&(own, _)| own == skill).map(|&(_, weight)| weight);
        let weights =
            usable.iter().map(|it| weight_of(Some(it.skill)).unwrap_or(Amount::exactly(1)));
        let (weights, parties) = (
            Vec::from_iter(weights.chain(weight_of(None))),
            Parties::of(Party::Thing(monster), at.own_party()),
        );
        usable.get(self.draw_by_weight(&weights, parties, |state| &mut state.moves)?).copied()
    }

    /// One that foretells chooses its next move now.
    #[inline]
    pub fn plan_move(&mut self, monster: ThingId) {
        let body = self.pack[self.state.world[monster].kind].body.as_ref();
        let body = body.filter(|body| {
            body.foretells
                && self.state.world[monster].rest == 0
                && !self.state.intents.contains_key(&monster)
        });
        if let Some(intent) = body.and_then(|body| self.choose_skill(monster, body)) {
            self.state.intents.insert(monster, intent);
        }
    }

    /// Says whether it chose a skill, in which case it uses or warns of it.
    pub fn try_skills(&mut self, monster: ThingId, body: &Body) -> bool {
        let Some(intent) = self.choose_skill(monster, body) else { return false };
        if self.pack[intent.skill].skill.as_ref().is_some_and(|skill| skill.warns) {
            self.state.intents.insert(monster, intent);
            // However fast it is, the player gets an action first.
            self.state.world.edit(monster).energy = 0;
            self.tell(Event::Warned {
                thing: monster,
                kind: self.state.world[monster].kind,
                skill: intent.skill,
            });
        } else {
            self.use_skill(monster, intent);
        }
        true
    }

    fn use_skill(&mut self, id: ThingId, Intent { skill, aim }: Intent) {
        let Some(record) = &self.pack[skill].skill else { return };
        self.state.world.edit(id).rest = record.cooldown.try_into().unwrap_or(u16::MAX);
        if record.area().is_some_and(Area::is_aimed) {
            self.turn_to(id, aim.direction);
        }
        self.unleash(
            skill,
            Cause { aim, foe: record.needs_foe().then(|| self.actor()), ..self.cause(id) },
        );
    }
}
