//! Carries out effects. Potions, harvests, blows and spoils all come through here.

use crate::pack::{Amount, Area, Consequence, Draw, Effect, IncidentId, ItemId, Mark, Pos, Verb};
use crate::rules::{Cause, Rules};
use crate::state::{Alarm, Event, Origin, Outcome, Prompt, TICKS_PER_TURN};
use crate::world::{Aim, Presence, ThingId};

/// One command sets off at most so many effects, in chains so deep. No pack can hang the game.
const MOST_EFFECTS: u32 = 100_000;
const MOST_DEPTH: u32 = 48;
/// What is found in pieces comes in at most this many.
const MOST_PIECES: u32 = 24;

impl Rules<'_> {
    pub fn cause(&self, actor: ThingId) -> Cause {
        let (thing, aim) = (
            &self.state.world[actor],
            Aim { direction: self.state.player(self.seat).powers.facing, target: None },
        );
        Cause {
            actor,
            foe: None,
            origin: Origin::Gift,
            place: (thing.zone, thing.pos),
            aim,
            percent: 100,
            might_percent: thing.might_percent,
        }
    }

    /// The player's doing, from the tile of a thing that they cleared.
    pub fn cause_at(&self, thing: ThingId, origin: Origin) -> Cause {
        Cause { actor: self.actor(), origin, ..self.cause(thing) }
    }

    pub fn apply(&mut self, effects: &[Effect], mut cause: Cause) {
        self.chain.1 += 1;
        for effect in effects {
            if self.player().outcome.is_some() || !self.may_go_on() {
                break;
            }
            self.apply_one(effect, cause);
            if effect.account().any(|it| matches!(it, Consequence::Moves(_))) {
                cause.place = self.cause(self.actor()).place;
            }
        }
        self.chain.1 -= 1;
    }

    /// Once a limit is passed, nothing more happens in this command.
    fn may_go_on(&mut self) -> bool {
        let (count, depth) = self.chain;
        self.chain.0 = count.saturating_add(1);
        if count < MOST_EFFECTS && depth > MOST_DEPTH || count == MOST_EFFECTS {
            self.chain.0 = u32::MAX;
            self.tell(Event::Runaway);
        }
        self.chain.0 <= MOST_EFFECTS
    }

    pub fn tiles(&self, effect: &Effect, cause: Cause) -> Vec<Pos> {
        let ((zone, from), at, mut aim) = (cause.place, self.situation(), cause.aim);
        if self.is_device(cause.actor) {
            return at.blast(effect, (zone, from));
        }
        if let (Area::Target(range, _), None) = (at.area_of(effect), aim.target) {
            let nearest = if cause.actor == self.actor() {
                at.nearest_foe(range.into())
            } else {
                Some(at.actor.pos)
            };
            aim.target = nearest.filter(|_| zone == at.actor.zone);
        }
        at.spread(effect, (zone, from), aim).tiles()
    }

    fn apply_one(&mut self, effect: &Effect, cause: Cause) {
        let Effect { verb, area, .. } = *effect;
        let scaled = |amount: Amount| amount.at_percent(cause.percent);
        let scaled_draw = |draw: Draw| Draw { count: scaled(draw.count), ..draw };
        match verb {
            Verb::Damage(roll) => {
                let roll = scaled(roll);
                let tiles = self.affect(effect, cause, |rules, target| {
                    rules.land_blow(
                        roll,
                        Some(cause.actor).filter(|&actor| actor != target),
                        target,
                    );
                });
                tiles.into_iter().for_each(|tiles| self.shake(&tiles, roll, cause));
            }
            Verb::Heal(amount) => drop(self.affect(effect, cause, |rules, target| {
                let amount = rules.state.fights.roll(scaled(amount));
                rules.heal(target, amount);
            })),
            Verb::HealPercent(percent) => drop(self.affect(effect, cause, |rules, target| {
                rules.heal(target, Amount::scale(rules.state.max_hp(rules.pack, target), percent));
            })),
            Verb::Afflict(status) => drop(self.affect(effect, cause, |rules, target| {
                rules.afflict(target, status, cause.percent);
            })),
            Verb::Cure(status) => {
                drop(self.affect(effect, cause, |rules, target| _ = rules.cure(target, status)))
            }
            Verb::Rebuild
            | Verb::Teleport(_)
            | Verb::Checkpoint
            | Verb::Talk(_)
            | Verb::Offer(_)
            | Verb::Play(_)
                if self.state.has_referee() => {}
            Verb::Play(song) => self.ask_for_song(song),
            Verb::Unmask => self.unmask(),
            Verb::Inquest(team) => self.hold_inquest(team),
            Verb::Clear(kind) => self.clear_all(kind, &self.tiles(effect, cause), cause.place.0),
            Verb::Rebuild => {
                // It costs as much as many effects, and counts as many.
                self.chain.0 = self
                    .chain
                    .0
                    .saturating_add(self.pack[cause.place.0].size.area() as u32 / 8)
                    .min(self.chain.0.max(MOST_EFFECTS));
                self.rebuild();
            }
            Verb::Give(item, amount) => {
                let count = self.state.yields.roll_rare(scaled_draw(amount));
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
                let amount = self.state.yields.roll(scaled(amount));
                self.gain_xp(amount);
            }
            Verb::Add(counter, amount) => {
                let amount = self.state.yields.roll(scaled(amount));
                self.change_counter(counter, |value| value.saturating_add(amount));
            }
            Verb::Subtract(counter, amount) => {
                let amount = self.state.yields.roll(amount);
                self.change_counter(counter, |value| value.saturating_sub(amount));
            }
            Verb::Set(counter, value) => self.change_counter(counter, |_| value),
            Verb::Spawn(what, amount) => {
                let count = self.state.yields.roll_rare(scaled_draw(amount));
                // Each draw counts as an effect.
                self.chain.0 = self
                    .chain
                    .0
                    .saturating_add(count.min(1000))
                    .min(self.chain.0.max(MOST_EFFECTS));
                self.spawn(what, count, effect, cause);
            }
            Verb::Change(from, to) => {
                let (zone, own) = cause.place;
                for pos in if area == Area::Actor { vec![own] } else { self.tiles(effect, cause) } {
                    if self.state.world.map(zone)[pos].terrain == from
                        && self.change_terrain(zone, pos, to)
                    {
                        self.mark(Mark::Terrain(from));
                    }
                }
            }
            Verb::Teleport(zone) => self.teleport(zone),
            Verb::Trigger(incident) => self.set_off(incident, cause),
            Verb::Talk(dialogue)
                if self.situation().check_all(&self.pack[dialogue].when).is_ok() =>
            {
                self.say(dialogue, false)
            }
            Verb::Offer(quest) if self.situation().check_offer(quest).is_ok() => {
                self.prompt(Prompt::Offer(quest))
            }
            Verb::Assign(quest) if self.situation().check_offer(quest).is_ok() => {
                self.take_on(quest)
            }
            Verb::Talk(_) | Verb::Offer(_) | Verb::Assign(_) => {}
            Verb::Checkpoint => {
                let place = Some(self.cause(self.actor()).place);
                if std::mem::replace(&mut self.player().story.checkpoint, place) != place {
                    self.tell(Event::CheckpointSet);
                }
            }
            Verb::PassTime => self.turn_the_sky(),
            Verb::Win => self.end_game(self.seat, Outcome::Won),
            Verb::Lose => self.end_game(self.seat, Outcome::Lost),
        }
    }

    /// The monsters in a player's area, the player in a monster's, and both in a device's.
    fn opponents(&self, tiles: &[Pos], cause: Cause) -> Vec<ThingId> {
        let (world, player) = (&self.state.world, self.actor());
        let is_opponent = |&thing: &ThingId| match thing == player {
            true => cause.actor != player,
            false => {
                self.pack[world[thing].kind].body.is_some()
                    && (cause.actor == player || self.is_device(cause.actor))
            }
        };
        tiles
            .iter()
            .filter_map(|&pos| world.map(cause.place.0).get(pos)?.thing)
            .filter(is_opponent)
            .collect()
    }

    /// Does something to each fighter that an effect reaches. Gives its tiles, if it has an area of them.
    fn affect(
        &mut self,
        effect: &Effect,
        cause: Cause,
        act: impl Fn(&mut Self, ThingId),
    ) -> Option<Vec<Pos>> {
        let reach = |rules: &mut Self, target: ThingId| {
            if rules.state.world[target].presence == Presence::Here
                && rules.state.world[target].hp > 0
            {
                act(rules, target);
            }
        };
        if effect.area == Area::Foe {
            reach(self, cause.foe?);
            return None;
        }
        if effect.area == Area::Actor && !self.is_device(cause.actor) {
            reach(self, cause.actor);
            return None;
        }
        let tiles = self.tiles(effect, cause);
        self.opponents(&tiles, cause).into_iter().for_each(|target| reach(self, target));
        Some(tiles)
    }

    /// One that is waiting already keeps its time, so that timers cannot multiply.
    fn set_off(&mut self, id: IncidentId, cause: Cause) {
        match self.pack[id].after {
            0 => self.happen(id, cause),
            _ if self.state.clock.is_set(Alarm::Incident(id)) => {}
            turns => {
                self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Incident(id))
            }
        }
    }

    pub fn happen(&mut self, id: IncidentId, mut cause: Cause) {
        let incident = &self.pack[id];
        if self.situation().check_all(&incident.when).is_err()
            || incident.chance_percent.is_some_and(|percent| !self.state.yields.chance(percent))
        {
            return;
        }
        let powers = &self.state.player(self.seat).powers;
        cause.percent =
            Amount::scale(cause.percent, powers.weighted(&incident.per).saturating_add(100));
        cause.might_percent = Amount::scale(
            cause.might_percent,
            powers.weighted(&incident.stronger).saturating_add(100),
        );
        if !incident.about.description.get("").is_empty() {
            self.tell(Event::Happened { incident: id });
        }
        self.apply(&incident.effects, cause);
    }

    /// Pieces of random sizes that add up to a count.
    fn announce(&mut self, item: ItemId, mut count: u32, origin: Origin) {
        let pieces = &self.pack[item].pieces;
        for _ in 1..MOST_PIECES {
            let fitting = &pieces[pieces.partition_point(|&size| size > count)..];
            if fitting.is_empty() {
                break;
            }
            // The two largest that fit, or a fortune would come in small change.
            let size = fitting[self.state.yields.below(fitting.len().min(2) as u32) as usize];
            self.tell(Event::Gained { item, count: size, origin });
            count -= size;
        }
        if count > 0 {
            self.tell(Event::Gained { item, count, origin });
        }
    }

    fn give(&mut self, item: ItemId, count: u32, origin: Origin) {
        let pack = self.pack;
        let bag = &mut self.player().bag;
        let kept = count.min(bag.room_for(pack, item).0);
        if kept > 0 {
            bag.add_new(pack, item, kept);
            self.announce(item, kept, origin);
            self.report_gain(item, kept);
        }
        if kept < count {
            self.tell(Event::LeftBehind { item, count: count - kept });
        }
    }
}
