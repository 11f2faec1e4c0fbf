//! Whether a list of effects would change anything, read from their accounts. What would not is
//! refused, and so costs nothing.

use crate::pack::{
    Amount, Area, Asset, Condition, Consequence, CounterId, Effect, ItemId, Mark, Pos, Threat,
    Trigger,
};
use crate::rules::{Cause, Party, Situation, check_parting};
use crate::state::{Alarm, Refusal};
use crate::world::{Presence, ThingId};

/// No more effects of events than this are followed. Past them, something is taken to change.
const MOST_FOLLOWED: usize = 200;

/// What has been found of effects that change nothing but to take items.
#[derive(Default)]
struct Findings {
    /// Why the first of them does nothing.
    reason: Option<Refusal>,
    taken: Vec<(ItemId, u32)>,
    followed: usize,
}

impl Situation<'_> {
    /// Items that it takes are its price, and no reason to go ahead, unless that is all that it does.
    pub fn check_worthwhile(&self, effects: &[Effect], cause: Cause) -> Result<(), Refusal> {
        self.check_sites(effects, cause)?;
        let mut findings = Findings::default();
        match (self.changes_anything(effects, cause, &mut findings), findings.reason) {
            (true, _) => Ok(()),
            (false, None) if !findings.taken.is_empty() => Ok(()),
            (false, reason) => Err(reason.unwrap_or(Refusal::NoEffect)),
        }
    }

    /// The most of each item that a list of effects could take from the bag at once.
    pub fn price_in_items(&self, effects: &[Effect]) -> Vec<(ItemId, u32)> {
        let taken = self.pack.consequences(effects).filter_map(|it| {
            let Consequence::Takes(Asset::Item(item), amount) = it else { return None };
            Some((
                item,
                self.size(amount, &self.usual_parties()).high.min(self.player.bag.count(item)),
            ))
        });
        taken.filter(|&(_, count)| count > 0).collect()
    }

    /// Whether the player could hand over what some effects take, along with an item that is used up.
    pub fn check_price(&self, effects: &[Effect], used: Option<ItemId>) -> Result<(), Refusal> {
        if !self.pack.player.keep_last_gear && self.pack.player.wears.is_empty() {
            return Ok(());
        }
        let mut leaving = self.price_in_items(effects);
        leaving.extend(used.map(|item| (item, 1)));
        check_parting(self.pack, self.player, &leaving, self.pack.items_given(effects))
    }

    /// Whether a list that builds has nowhere to. All else that it does is then only its price.
    fn check_sites(&self, effects: &[Effect], cause: Cause) -> Result<(), Refusal> {
        effects
            .iter()
            .filter_map(Effect::builds)
            .try_for_each(|kind| self.check_site(kind, cause).map(drop))
    }

    fn changes_anything(&self, effects: &[Effect], cause: Cause, findings: &mut Findings) -> bool {
        effects.iter().any(|effect| {
            (effect.builds().is_none() && self.reaches_the_unknown(effect, cause))
                || effect.account().any(|it| {
                    let outcome = self.check_change(it, effect, cause, findings);
                    outcome.unwrap_or_else(|reason| {
                        findings.reason.get_or_insert(reason);
                        false
                    })
                })
        })
    }

    /// `Ok(false)` for what has left its own findings.
    fn check_change(
        &self,
        consequence: Consequence,
        effect: &Effect,
        cause: Cause,
        findings: &mut Findings,
    ) -> Result<bool, Refusal> {
        let (pack, state, player) = (self.pack, self.state, self.player);
        let only_if = |holds: bool, reason| if holds { Ok(true) } else { Err(reason) };
        let map = state.world.map(cause.place.0);
        let of_anyone = |check: &dyn Fn(ThingId) -> Result<bool, Refusal>| {
            let mut outcome = Err(Refusal::NothingInReach);
            self.any_target(effect, cause, |target| {
                outcome = check(target);
                outcome.is_ok()
            });
            outcome
        };
        let size = |amount: Amount, target| {
            if amount.formula.is_none() {
                amount
            } else {
                self.size(amount, &self.parties(cause, target))
            }
        };
        let resists = |target, threat| self.resistance(Party::Thing(target), threat) >= 100;
        match consequence {
            Consequence::Gives(Asset::Item(_) | Asset::Xp, draw)
                if size(draw.count, None).is_zero() =>
            {
                Err(Refusal::NoEffect)
            }
            Consequence::Gives(_, draw) if draw.most() == 0 => Err(Refusal::NoEffect),
            Consequence::Gives(asset @ (Asset::Health | Asset::ShareOfHealth), draw) => {
                of_anyone(&|target| {
                    let (max_hp, most) = (
                        state.max_hp(pack, target),
                        Amount::scale(size(draw.count, Some(target)).high, cause.percent),
                    );
                    let most =
                        if asset == Asset::Health { most } else { Amount::scale(max_hp, most) };
                    only_if(most > 0, Refusal::NoEffect)?;
                    let reason = if target == player.actor {
                        Refusal::FullHealth
                    } else {
                        Refusal::NoEffect
                    };
                    only_if(state.world[target].hp < max_hp, reason)
                })
            }
            Consequence::Gives(Asset::Xp, _) => {
                only_if(player.level < pack.last_level(), Refusal::LastLevel)
            }
            // Work on the ground ahead is not done for the sake of what it costs.
            Consequence::Takes(Asset::Counter(id), _)
                if pack.needs.turning && pack[id].gauge.is_some() =>
            {
                Ok(false)
            }
            Consequence::Gives(Asset::Counter(id), _)
            | Consequence::Takes(Asset::Counter(id), _) => only_if(
                self.counter_after(effect, id, cause).iter().any(|&it| it != player.powers.own(id)),
                Refusal::Unchanged(id),
            ),
            Consequence::Gives(Asset::Status(status), _) => of_anyone(&|target| {
                only_if(
                    !resists(target, Threat::Status(status)),
                    Refusal::Warded(state.world[target].kind),
                )?;
                let turns = pack[status].turns_at(cause.percent);
                let left = state.statuses.get(&(target, status));
                only_if(left.is_none_or(|&left| left < turns), Refusal::AlreadyUnder(status))
            }),
            Consequence::Takes(Asset::Status(status), _) => of_anyone(&|target| {
                only_if(state.statuses.contains_key(&(target, status)), Refusal::NotUnder(status))?;
                let lands = pack[status].flies && target == player.actor;
                if lands { self.check_landing().map(|()| true) } else { Ok(true) }
            }),
            Consequence::Takes(Asset::Item(item), amount) => {
                let count = size(amount, None).high.min(player.bag.count(item));
                findings.taken.extend((count > 0).then_some((item, count)));
                Ok(false)
            }
            Consequence::Harms(roll) => {
                only_if(!roll.is_zero(), Refusal::NoEffect)?;
                let can_break = |pos: Pos| pack[map[pos].terrain].hp.is_some();
                of_anyone(&|target| {
                    let is_immune = state.fighter(pack, target).is_immune
                        || size(roll, Some(target)).is_zero()
                        || effect.element.is_some_and(|it| resists(target, Threat::Element(it)));
                    only_if(!is_immune, Refusal::Warded(state.world[target].kind))
                })
                .or_else(|reason| {
                    only_if(
                        effect.area.is_of_tiles() && self.any_tile(effect, cause, can_break),
                        reason,
                    )
                })
            }
            Consequence::Reshapes(from, to) => only_if(
                self.any_tile(effect, cause, |pos| {
                    map[pos].terrain == from && self.can_become(&map[pos], to)
                }),
                if pack.needs.turning && effect.area == Area::Line(1) {
                    Refusal::WrongGround(from)
                } else {
                    Refusal::NothingInReach
                },
            ),
            Consequence::Clears(kind) => {
                let is_one =
                    |pos: Pos| map[pos].thing.is_some_and(|it| state.world[it].kind == kind);
                only_if(self.any_tile(effect, cause, is_one), Refusal::NothingInReach)
            }
            Consequence::Moves(zone) => {
                let stays = || self.footing_on_arrival(zone) == Some(self.actor.pos);
                let is_idle = zone == self.actor.zone && pack[zone].on_enter.is_empty() && stays();
                only_if(!is_idle, Refusal::NoEffect)
            }
            Consequence::Protects => {
                let here = Some((self.actor.zone, self.actor.pos));
                only_if(player.story.checkpoint != here, Refusal::NoEffect)
            }
            Consequence::Refits(refit) => self.check_refit(refit).map(|_| true),
            Consequence::Challenges(..) => only_if(self.has_room_for_a_foe(), Refusal::NoEffect),
            Consequence::Dismisses if effect.area == Area::Actor => {
                only_if(self.foe.is_some(), Refusal::NotFighting)
            }
            Consequence::Dismisses => of_anyone(&|_| Ok(true)),
            Consequence::Shoves => {
                of_anyone(&|target| only_if(self.can_be_knocked(target), Refusal::NoEffect))
            }
            Consequence::Descends(is_down) => self.check_descent(is_down).map(|_| true),
            Consequence::Reveals(what) => self.check_reveal(what).map(|()| true),
            Consequence::Spawns(_) if let Some(kind) = effect.builds() => {
                self.check_site(kind, cause).map(|_| true)
            }
            // What takes another's place needs one to take it from.
            Consequence::Spawns(_) if effect.replaces() && effect.area == Area::Actor => {
                let is_another = |thing| self.state.seat_of(thing).is_none();
                let has_source = matches!(cause.source, Party::Fallen(_))
                    || matches!(cause.source, Party::Thing(it) if is_another(it));
                only_if(has_source || is_another(cause.actor), Refusal::NoEffect)
            }
            Consequence::Spawns(_) if effect.replaces() => of_anyone(&|_| Ok(true)),
            Consequence::LeadsTo(trigger) => self.check_leading_to(trigger, cause, findings),
            Consequence::Tells => only_if(self.has_secret_to_learn(effect), Refusal::NoEffect),
            Consequence::Gives(Asset::Item(_), _)
            | Consequence::Takes(Asset::Health | Asset::ShareOfHealth | Asset::Xp, _)
            | Consequence::Spawns(_)
            | Consequence::Renews
            | Consequence::Wins
            | Consequence::Loses => Ok(true),
        }
    }

    fn check_leading_to(
        &self,
        trigger: Trigger,
        cause: Cause,
        findings: &mut Findings,
    ) -> Result<bool, Refusal> {
        let pack = self.pack;
        if let Trigger::Incident(id) = trigger {
            let incident = &pack[id];
            findings.followed += incident.effects.len().max(1);
            // Something may yet come into its way.
            if let Some((shot, _)) = incident.shot.filter(|_| self.foe.is_none()) {
                return self.check_shot(shot, cause.actor).map(|()| true);
            }
            if incident.after > 0 {
                let is_set = self.state.clock.is_set(Alarm::Incident(id, self.seat));
                return if is_set { Err(Refusal::NoEffect) } else { Ok(true) };
            }
            let parties = self.parties(cause, None);
            self.check_all_of(&incident.when, &parties)?;
            for &condition in &incident.when {
                let Condition::Has(Mark::Item(item), need) = condition else { continue };
                let taken = findings.taken.iter().filter(|it| it.0 == item).map(|it| it.1);
                if taken.fold(self.player.bag.count(item), u32::saturating_sub) < need {
                    return Err(Refusal::NoEffect);
                }
            }
            return match incident.chance_percent.map(|chance| self.size(chance, &parties).high) {
                Some(0) => Err(Refusal::NoEffect),
                _ if incident.is_told() || findings.followed > MOST_FOLLOWED => Ok(true),
                _ => Ok(self.changes_anything(
                    &incident.effects,
                    self.within(incident, cause),
                    findings,
                )),
            };
        }
        let allowed = if let Trigger::Saying(line) = trigger {
            self.check_all(&pack[line].when)
        } else if let Trigger::Finishing(quest) = trigger {
            self.check_offer(quest)
        } else if trigger == Trigger::Time && pack.calendar.is_none() {
            Err(Refusal::NoEffect)
        } else {
            Ok(())
        };
        allowed.map(|()| true)
    }

    /// With the least that an effect can take from it and give it, and with the most.
    fn counter_after(&self, effect: &Effect, id: CounterId, cause: Cause) -> [u32; 2] {
        let (powers, asset, parties) =
            (&self.player.powers, Asset::Counter(id), self.parties(cause, None));
        [false, true].map(|is_most| {
            let end = |amount| {
                if is_most {
                    self.size(amount, &parties).high
                } else {
                    self.size(amount, &parties).low
                }
            };
            let change = |value: u32, it: Consequence| match (it, it.gift_of(asset)) {
                (_, Some(draw)) => value.saturating_add(end(draw.count)),
                (Consequence::Takes(taken, amount), _) if taken == asset => {
                    value.saturating_sub(end(amount))
                }
                _ => value,
            };
            effect.account().fold(powers.own(id), change).min(powers.max(self.pack, id))
        })
    }

    /// Asks of each fighter that an effect would reach, until it is told yes.
    fn any_target(
        &self,
        effect: &Effect,
        cause: Cause,
        mut is_wanted: impl FnMut(ThingId) -> bool,
    ) -> bool {
        let world = &self.state.world;
        let (fighters, has_tiles) = self.fighters_reached(effect, cause);
        if fighters.into_iter().any(|it| world[it].presence == Presence::Here && is_wanted(it)) {
            return true;
        }
        let spread = Some(self.spread_of(effect, cause)).filter(|_| has_tiles);
        let mut standing = spread.iter().flat_map(|spread| {
            let things = spread.square().filter_map(|pos| Some((pos, spread.map[pos].thing?)));
            things.filter(|&(pos, thing)| {
                self.is_opponent(thing, effect, cause) && spread.contains(pos)
            })
        });
        standing.any(|(_, thing)| is_wanted(thing))
    }

    /// The cheap question is asked first, since most tiles fail it.
    fn any_tile(&self, effect: &Effect, cause: Cause, is_wanted: impl Fn(Pos) -> bool) -> bool {
        if !effect.area.is_of_tiles() || !self.fighters_reached(effect, cause).1 {
            return self.tiles(effect, cause).into_iter().any(is_wanted);
        }
        let spread = self.spread_of(effect, cause);
        spread.square().any(|pos| is_wanted(pos) && spread.contains(pos))
    }
}
