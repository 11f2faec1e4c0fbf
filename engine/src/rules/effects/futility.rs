//! Whether a list of effects would change anything, read from their accounts. What would not is
//! refused, and so costs nothing.

use crate::pack::{
    Amount, Area, Asset, Condition, Consequence, CounterId, Effect, ItemId, Mark, Pos, Trigger,
};
use crate::rules::{Cause, Situation, check_parting};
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
            Some((item, amount.high.min(self.player.bag.count(item))))
        });
        taken.filter(|&(_, count)| count > 0).collect()
    }

    /// Whether the player could hand over what some effects take, along with an item that is used up.
    pub fn check_price(&self, effects: &[Effect], used: Option<ItemId>) -> Result<(), Refusal> {
        if !self.pack.player.keep_last_gear {
            return Ok(());
        }
        let mut leaving = self.price_in_items(effects);
        leaving.extend(used.map(|item| (item, 1)));
        check_parting(self.pack, self.player, &leaving, self.pack.items_given(effects))
    }

    fn changes_anything(&self, effects: &[Effect], cause: Cause, findings: &mut Findings) -> bool {
        effects.iter().any(|effect| {
            effect.account().any(|it| {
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
        match consequence {
            Consequence::Gives(_, draw) if draw.most() == 0 => Err(Refusal::NoEffect),
            Consequence::Gives(asset @ (Asset::Health | Asset::ShareOfHealth), draw) => {
                of_anyone(&|target| {
                    let (max_hp, most) =
                        (state.max_hp(pack, target), Amount::scale(draw.most(), cause.percent));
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
            Consequence::Gives(Asset::Counter(id), _)
            | Consequence::Takes(Asset::Counter(id), _) => {
                only_if(self.counter_after(effect, id) != player.powers[id], Refusal::Unchanged(id))
            }
            Consequence::Gives(Asset::Status(status), _) => of_anyone(&|target| {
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
                let count = amount.high.min(player.bag.count(item));
                findings.taken.extend((count > 0).then_some((item, count)));
                Ok(false)
            }
            Consequence::Harms(roll) => {
                only_if(!roll.is_zero(), Refusal::NoEffect)?;
                let can_break = |pos: Pos| pack[map[pos].terrain].hp.is_some();
                of_anyone(&|target| {
                    let is_immune = state.fighter(pack, target).is_immune;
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
                Refusal::NothingInReach,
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
            if incident.after > 0 {
                let is_set = self.state.clock.is_set(Alarm::Incident(id, self.seat));
                return if is_set { Err(Refusal::NoEffect) } else { Ok(true) };
            }
            self.check_all(&incident.when)?;
            for &condition in &incident.when {
                let Condition::Has(Mark::Item(item), need) = condition else { continue };
                let taken = findings.taken.iter().filter(|it| it.0 == item).map(|it| it.1);
                if taken.fold(self.player.bag.count(item), u32::saturating_sub) < need {
                    return Err(Refusal::NoEffect);
                }
            }
            return match incident.chance_percent {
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

    /// With the most that an effect can take from it and give it.
    fn counter_after(&self, effect: &Effect, id: CounterId) -> u32 {
        let (powers, asset) = (&self.player.powers, Asset::Counter(id));
        let change = |value: u32, it: Consequence| match (it, it.gift_of(asset)) {
            (_, Some(draw)) => value.saturating_add(draw.most()),
            (Consequence::Takes(taken, amount), _) if taken == asset => {
                value.saturating_sub(amount.high)
            }
            _ => value,
        };
        effect.account().fold(powers[id], change).min(powers.max(self.pack, id))
    }

    /// Asks of each fighter that an effect would reach, until it is told yes.
    fn any_target(
        &self,
        effect: &Effect,
        cause: Cause,
        mut is_wanted: impl FnMut(ThingId) -> bool,
    ) -> bool {
        let world = &self.state.world;
        if effect.area.is_of_tiles() {
            let spread = self.spread_of(effect, cause);
            let standing = spread.square().filter_map(|pos| Some((pos, spread.map[pos].thing?)));
            return standing
                .filter(|&(pos, thing)| self.is_opponent(thing, cause) && spread.contains(pos))
                .any(|(_, thing)| is_wanted(thing));
        }
        let target = if effect.area == Area::Foe { cause.foe } else { Some(cause.actor) };
        target.filter(|&it| world[it].presence == Presence::Here).is_some_and(is_wanted)
    }

    /// The cheap question is asked first, since most tiles fail it.
    fn any_tile(&self, effect: &Effect, cause: Cause, is_wanted: impl Fn(Pos) -> bool) -> bool {
        if !effect.area.is_of_tiles() {
            return self.tiles(effect, cause).into_iter().any(is_wanted);
        }
        let spread = self.spread_of(effect, cause);
        spread.square().any(|pos| is_wanted(pos) && spread.contains(pos))
    }
}
