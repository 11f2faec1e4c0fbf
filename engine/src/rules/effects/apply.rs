//! Carries out effects. Potions, harvests, blows and spoils all come through here.

use crate::pack::{Amount, Area, Draw, Effect, IncidentId, ItemId, Mark, Pos, Verb};
use crate::rules::{Cause, Rules, spare};
use crate::state::{Alarm, Event, Origin, Outcome, Prompt, TICKS_PER_TURN};
use crate::world::{Presence, ThingId};

impl<'a> Rules<'a> {
    pub fn cause(&self, actor: ThingId) -> Cause {
        self.situation().cause(actor)
    }

    /// The player's doing, from the tile of a thing that they cleared.
    pub fn cause_at(&self, thing: ThingId, origin: Origin) -> Cause {
        Cause { actor: self.actor(), origin, ..self.cause(thing) }
    }

    /// The tiles that an effect reaches, which count as work.
    pub fn tiles(&mut self, effect: &Effect, cause: Cause) -> Vec<Pos> {
        let side = 2 * usize::from(self.situation().area_of(effect).spread()) + 1;
        let tiles = self.situation().tiles(effect, cause);
        self.chain.add_work(side * side / 8 + tiles.len());
        tiles
    }

    /// `list` is the one that it is part of.
    pub(super) fn apply_one(&mut self, effect: &Effect, list: &[Effect], cause: Cause) {
        let verb = effect.verb;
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
                let is_tried = rules.state.fights.is_rigged() && target == rules.actor();
                let amount = if is_tried {
                    scaled(amount).low
                } else {
                    rules.state.fights.roll(scaled(amount))
                };
                rules.heal(target, amount);
            })),
            Verb::HealPercent(percent) => drop(self.affect(effect, cause, |rules, target| {
                let share = Amount::scale(percent, cause.percent);
                rules.heal(target, Amount::scale(rules.state.max_hp(rules.pack, target), share));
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
            Verb::Clear(kind) => {
                let tiles = self.tiles(effect, cause);
                self.clear_all(kind, &tiles, cause.place.0);
            }
            Verb::Rebuild => self.rebuild(),
            Verb::Give(item, amount) => {
                let count = self.state.yields.roll_rare(scaled_draw(amount));
                self.give(item, count, cause);
            }
            Verb::Take(item, amount) => {
                let count = self.state.yields.roll(scaled(amount));
                self.hand_in(item, count, list);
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
                let amount = self.state.yields.roll(scaled(amount));
                self.change_counter(counter, |value| value.saturating_sub(amount));
            }
            Verb::Set(counter, value) => self.change_counter(counter, |_| value),
            Verb::Spawn(what, amount) => {
                let count = self.state.yields.roll_rare(scaled_draw(amount));
                self.spawn(what, count, effect, cause);
            }
            Verb::Change(from, to) => {
                let zone = cause.place.0;
                for pos in self.tiles(effect, cause) {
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

    /// As many as the bag holds, and as the player can spare given what the same list of effects brings.
    fn hand_in(&mut self, item: ItemId, mut count: u32, list: &[Effect]) {
        let (pack, player) = (self.pack, self.situation().player);
        if pack.player.keep_last_gear && pack[item].is_gear() {
            count = count.min(spare(pack, player, &[(item, 1)], pack.items_given(list)).0);
        }
        self.chain.add_work(self.situation().player.bag.stacks().len());
        match self.player().bag.remove(item, count, |_| {}) {
            0 => {}
            count => self.tell(Event::Spent { item, count }),
        }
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
        if effect.area == Area::Actor && !self.situation().is_device(cause.actor) {
            reach(self, cause.actor);
            return None;
        }
        let tiles = self.tiles(effect, cause);
        let (at, map) = (self.situation(), self.state.world.map(cause.place.0));
        let standing = tiles.iter().filter_map(|&pos| map.get(pos)?.thing);
        for target in Vec::from_iter(standing.filter(|&thing| at.is_opponent(thing, cause))) {
            reach(self, target);
        }
        Some(tiles)
    }

    /// One that is waiting already keeps its time, so that timers cannot multiply.
    fn set_off(&mut self, id: IncidentId, cause: Cause) {
        let alarm = Alarm::Incident(id, self.seat);
        match self.pack[id].after {
            0 => self.happen(id, cause),
            _ if self.state.clock.is_set(alarm) => {}
            turns => self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, alarm),
        }
    }

    pub fn happen(&mut self, id: IncidentId, cause: Cause) {
        let incident = &self.pack[id];
        self.chain.add_work(incident.when.len());
        if self.situation().check_all(&incident.when).is_err()
            || incident.chance_percent.is_some_and(|percent| !self.state.yields.chance(percent))
        {
            return;
        }
        if incident.is_told() {
            self.chain.add_work(incident.about.description.original.len() / 16);
            self.tell(Event::Happened { incident: id });
        }
        let cause = self.situation().within(incident, cause);
        // One that only holds a table's conditions is part of the list that is under way.
        match incident.is_inline {
            true => self.run(&incident.effects, cause),
            false => self.apply(&incident.effects, cause),
        }
    }
}
