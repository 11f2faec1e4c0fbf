//! Carries out effects. Potions, harvests, blows and spoils all come through here.

use crate::pack::{Amount, Draw, Effect, IncidentId, ItemId, Mark, Pos, Verb};
use crate::rules::{Cause, FIGHTS, Party, Rules, YIELDS, spare};
use crate::state::{Alarm, Event, Origin, Outcome, Prompt, TICKS_PER_TURN};
use crate::world::{Presence, ThingId};

impl<'a> Rules<'a> {
    pub fn cause(&self, actor: ThingId) -> Cause {
        self.situation().cause(actor)
    }

    /// The player's doing, from the tile of a thing that they cleared.
    pub fn cause_at(&self, thing: ThingId, origin: Origin) -> Cause {
        let (at, own) = (self.situation(), self.cause(thing));
        Cause {
            actor: self.actor(),
            origin,
            source: Party::Fallen(at.as_fallen(thing)),
            spills: self.pack[self.state.world[thing].kind].nature.spills,
            ..own
        }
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
        let roll = |rules: &mut Self, amount: Amount| {
            let amount = rules.scaled(amount, cause, None, YIELDS);
            rules.state.yields.roll(amount)
        };
        let roll_rare = |rules: &mut Self, draw: Draw| {
            let count = rules.scaled(draw.count, cause, None, YIELDS);
            rules.state.yields.roll_rare(Draw { count, ..draw })
        };
        match verb {
            Verb::Damage(amount) => {
                let tiles = self.affect(effect, cause, |rules, target| {
                    let roll = rules.scaled(amount, cause, Some(target), FIGHTS);
                    rules.land_blow(
                        (roll, effect.element),
                        Some(cause.actor).filter(|&actor| actor != target),
                        target,
                    );
                });
                tiles.into_iter().for_each(|tiles| self.shake(&tiles, amount, cause));
            }
            Verb::Heal(amount) => drop(self.affect(effect, cause, |rules, target| {
                let amount = rules.roll_healing(amount, cause, target);
                rules.heal(target, amount);
            })),
            Verb::HealPercent(percent) => drop(self.affect(effect, cause, |rules, target| {
                let share = rules.roll_healing(percent, cause, target);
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
            | Verb::Fight(..)
            | Verb::Flee
            | Verb::Descend(_)
            | Verb::Sleep
            | Verb::Knock(_)
                if self.state.has_referee() => {}
            Verb::Play(song) => self.ask_for_song(song),
            Verb::Fight(what, count) => self.challenge(what, count, cause),
            Verb::Become(kind) => self.transform(kind, effect, cause),
            Verb::Flee => self.leave_fight(cause.actor),
            Verb::Refit(refit) => self.refit(refit),
            Verb::Place(kind) => self.place(kind, cause),
            Verb::Reveal(what) => self.make_known(what, effect, cause),
            Verb::Descend(is_down) => self.descend(is_down),
            Verb::Sleep => self.sleep(),
            Verb::Knock(tiles) => drop(self.affect(effect, cause, |rules, target| {
                let tiles =
                    rules.scaled(tiles, Cause { percent: 100, ..cause }, Some(target), FIGHTS);
                let tiles = rules.state.fights.roll(tiles);
                rules.knock(target, tiles, cause);
            })),
            Verb::Unmask => self.unmask(),
            Verb::Inquest(team) => self.hold_inquest(team),
            Verb::Clear(kind) => {
                let tiles = self.tiles(effect, cause);
                self.clear_all(kind, &tiles, cause.place.0);
            }
            Verb::Rebuild => self.rebuild(),
            Verb::Give(item, amount) => {
                let count = roll_rare(self, amount);
                self.give(item, count, cause);
            }
            Verb::Take(item, amount) => {
                let count = roll(self, amount);
                self.hand_in(item, count, list);
            }
            Verb::Xp(amount) => {
                let amount = roll(self, amount);
                self.gain_xp(amount);
            }
            Verb::Add(counter, amount) => {
                let amount = roll(self, amount);
                self.change_counter(counter, |value| value.saturating_add(amount));
            }
            Verb::Subtract(counter, amount) => {
                let amount = roll(self, amount);
                self.change_counter(counter, |value| value.saturating_sub(amount));
            }
            Verb::Set(counter, value) => {
                let value = self.scaled(value, Cause { percent: 100, ..cause }, None, YIELDS);
                let value = self.state.yields.roll(value);
                self.change_counter(counter, |_| value);
            }
            Verb::Spawn(what, amount) => {
                let count = roll_rare(self, amount);
                self.spawn(what, count, effect, cause);
            }
            Verb::Change(from, to) => {
                let zone = cause.place.0;
                for pos in self.tiles(effect, cause) {
                    if self.state.world.secrets.get(&(zone, pos.y, pos.x)) == Some(&from) {
                        self.uncover(zone, pos);
                    }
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

    fn roll_healing(&mut self, amount: Amount, cause: Cause, target: ThingId) -> u32 {
        let amount = self.scaled(amount, cause, Some(target), FIGHTS);
        if self.state.fights.is_rigged() && target == self.actor() {
            amount.low
        } else {
            self.state.fights.roll(amount)
        }
    }

    /// As many as the bag holds, and as the player can spare given what the same list of effects brings.
    fn hand_in(&mut self, item: ItemId, mut count: u32, list: &[Effect]) {
        let (pack, player) = (self.pack, self.situation().player);
        if pack[item].is_gear() {
            count = count.min(spare(pack, player, &[(item, 1)], pack.items_given(list)).0);
        }
        self.chain.add_work(self.situation().player.bag.stacks().len());
        if let count @ 1.. = self.player().bag.remove(pack, item, count, |_| {}) {
            self.tell(Event::Spent { item, count });
            self.refresh_gear();
        }
    }

    /// Does something to each fighter that an effect reaches. Gives its tiles, if it has an area of them.
    pub(super) fn affect(
        &mut self,
        effect: &Effect,
        cause: Cause,
        act: impl Fn(&mut Self, ThingId),
    ) -> Option<Vec<Pos>> {
        let reach = |rules: &mut Self, target: ThingId| {
            let thing = &rules.state.world[target];
            let is_guarded = rules.pack.needs.guards
                && !effect.area.is_for_own_side()
                && rules.situation().guards_against(target, cause.place.1);
            if is_guarded {
                let kind = thing.kind;
                rules.chain.dealt = 0;
                effect
                    .harm()
                    .into_iter()
                    .for_each(|_| rules.tell(Event::Guarded { thing: target, kind }));
            } else if thing.presence == Presence::Here
                && (thing.hp > 0 || rules.chain.dying == Some(target))
            {
                act(rules, target);
            }
        };
        let (fighters, has_tiles) = self.situation().fighters_reached(effect, cause);
        fighters.into_iter().for_each(|target| reach(self, target));
        if !has_tiles {
            return None;
        }
        let tiles = self.tiles(effect, cause);
        let (at, map) = (self.situation(), self.state.world.map(cause.place.0));
        let standing = tiles.iter().filter_map(|&pos| map.get(pos)?.thing);
        for target in Vec::from_iter(standing.filter(|&thing| at.is_opponent(thing, effect, cause)))
        {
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

    fn pick_one(&mut self, options: &'a [Effect], cause: Cause) {
        let (pack, at, parties) = (self.pack, self.situation(), self.parties(cause, None));
        let weight_of = |option: &Effect| {
            let Verb::Trigger(id) = option.verb else { return None };
            pack[id].weight.filter(|_| at.check_all_of(&pack[id].when, &parties).is_ok())
        };
        let weights =
            Vec::from_iter(options.iter().map(|option| weight_of(option).unwrap_or_default()));
        self.chain.add_work(weights.len());
        if let Some(drawn) = self.draw_by_weight(&weights, parties, YIELDS) {
            self.run(&options[drawn..=drawn], cause);
        }
    }

    pub fn happen(&mut self, id: IncidentId, cause: Cause) {
        let incident = &self.pack[id];
        self.chain.add_work(incident.when.len());
        let parties = |rules: &Self| rules.parties(cause, None);
        if !incident.when.is_empty()
            && self.situation().check_all_of(&incident.when, &parties(self)).is_err()
        {
            return;
        }
        if let Some(chance) = incident.chance_percent.filter(|_| incident.weight.is_none()) {
            let percent = self.percent_of(chance, parties, YIELDS);
            if !self.state.yields.chance(percent) {
                return;
            }
        }
        if let Some((shot, is_all_ways)) = incident.shot {
            return self.shoot(shot, is_all_ways, cause);
        }
        if incident.picks_one {
            return self.pick_one(&incident.effects, cause);
        }
        if incident.is_told() {
            self.chain.add_work(incident.about.description.original.len() / 16);
            self.tell(Event::Happened { incident: id });
        }
        let (cause, told) = (self.situation().within(incident, cause), self.events.len());
        // One that only holds a table's conditions is part of the list that is under way.
        match incident.is_inline {
            true => self.run(&incident.effects, cause),
            false => self.apply(&incident.effects, cause),
        }
        if incident.is_quiet {
            self.events.revise(told, self.seat, |it| {
                !matches!(it, Event::Healed { .. } | Event::Afflicted { .. } | Event::Cured { .. })
            });
        }
    }
}
