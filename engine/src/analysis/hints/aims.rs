//! The aims on offer. Each gives advice only if it is worthwhile and has a first step.

use super::advice::{Advice, Aim, Step, Want};
use super::needs::{Fact, How};
use super::planner::{Halt, Planner, Progress, first_of, next};
use super::prowess::{full_reserve, reserve};
use super::scouting::Sweep;
use crate::pack::{Consequence, CounterId, Effect, Id, ItemId, Kind, KindId, Mark, Trigger};
use crate::scenes::Command;
use crate::state::Count;
use crate::state::{QuestState, Refusal};
use crate::world::{Presence, ThingId};

/// Food is worth this many steps to a player who is only scratched.
const SNACK_STEPS: usize = 4;
/// Loot that is out of reach is thought of again after so many turns.
const LOOT_TURNS: u64 = 16;
/// A teacher is worth this many steps for one lesson.
const LESSON_STEPS: usize = 25;
/// And any number for so many.
const LESSONS_A_TRIP: u64 = 3;

pub(super) struct Aims<'a> {
    pub planner: Planner<'a>,
    /// What the plan to win was stuck for, if there was one.
    pub want: Option<Want>,
    pub sweep: &'a mut Sweep,
    /// Whether health may be sought beyond a portal.
    pub may_heal_abroad: bool,
}

/// What an adventurer has set out to do, and keeps to until it is done. Else two aims could take turns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resolve {
    is_resting: bool,
    /// The level at which they found that they had to train.
    too_weak_at: Option<u32>,
    /// Until this turn, they take no portal for the sake of their health.
    stays_until: u64,
}

impl Resolve {
    pub fn give_up_food_abroad(&mut self, turn: u64) {
        const TURNS: u64 = 200;
        self.stays_until = turn + TURNS;
    }

    pub fn may_heal_abroad(&self, turn: u64) -> bool {
        turn >= self.stays_until
    }
}

impl Aims<'_> {
    pub fn choose(&mut self, most_owned: &[u64], resolve: &mut Resolve) -> Option<Advice> {
        let Planner { view, reachable, pack, .. } = self.planner;
        if let Some(advice) = self.plan(Aim::TopUp, |planner| planner.top_up()) {
            return Some(advice);
        }
        if !pack.has_rich_fights() {
            return self.best(most_owned);
        }
        let outfit = reachable.outfit.get_or_init(|| self.planner.outfit());
        if let Some(command) = outfit.change.filter(|&it| view.check_on_map(it).is_ok()) {
            let aim =
                match (command, command.pick().map(|it| it.item_in(view.player().bag.stacks()))) {
                    (Command::Learn(id), _) => Aim::Learn(id),
                    (_, item) => Aim::Upgrade(item?.ok()?),
                };
            return self.plan(aim, |_| next(Step::Do(command)));
        }
        if let Some(advice) = self.mend(resolve) {
            return Some(advice);
        }
        let can_face = |this: &Self, advice: &Advice| !matches!(&advice.step, Step::Touch(route) if !this.planner.can_face(route));
        for &recipe in &outfit.crafts {
            let make = |planner: &mut Planner<'_>| {
                let (command, site) = (Command::Craft(recipe, Count::ONE), Fact::Offered(recipe));
                let is_near = pack[recipe].is_by_hand
                    || planner
                        .site_for(site)?
                        .1
                        .iter()
                        .any(|&it| view.world()[it].zone == view.actor().zone);
                if is_near && view.player().bag.room_for(pack, pack[recipe].makes[0].0).0 > 0 {
                    planner.at_npc(site, command)
                } else {
                    Ok(())
                }
            };
            if let Some(advice) = self.plan(Aim::Upgrade(pack[recipe].makes[0].0), make) {
                return Some(advice);
            }
        }
        for &(seller, item) in &outfit.purchases {
            if let Some(advice) = self
                .plan(Aim::Upgrade(item), |planner| planner.buy(seller, item))
                .filter(|it| can_face(self, it))
            {
                resolve.too_weak_at = None;
                return Some(advice);
            }
        }
        let level = view.player().level;
        let aim = Aim::Train { level: (level + 1).min(pack.last_level()), portal: None };
        let hunt = |this: &mut Self| this.plan(aim, |planner| planner.hunt(|_, _, _| true));
        if let Some(advice) = (resolve.too_weak_at == Some(level)).then(|| hunt(self)).flatten() {
            return Some(advice);
        }
        let advice = self.best(most_owned);
        resolve.is_resting = advice.is_some() && self.planner.needs_rest;
        let can_grow = level < pack.last_level();
        match advice {
            Some(advice) if resolve.is_resting => Some(Advice { aim: Aim::Heal, ..advice }),
            Some(advice) if !can_grow || can_face(self, &advice) => Some(advice),
            advice => {
                resolve.too_weak_at = advice.as_ref().map(|_| level);
                // At the last level, only money is left to hunt for.
                let is_worth_it = can_grow || outfit.is_saving_up || self.planner.lack.is_some();
                is_worth_it.then(|| hunt(self)).flatten().or(advice)
            }
        }
    }

    /// By a skill while there is one, and else by going to rest, with items for the way.
    fn mend(&mut self, resolve: &mut Resolve) -> Option<Advice> {
        let Planner { view, habits, reachable, .. } = self.planner;
        let (hp, max_hp) = (u64::from(view.actor().hp), u64::from(view.max_hp()));
        let is_below = |percent: u32| hp * 100 <= max_hp * u64::from(percent);
        let is_wild = !reachable.needs.grounds.is_empty();
        let here = if is_wild {
            reachable.prowess.peril(view, view.actor().zone, view.actor().pos).worst
        } else {
            0
        };
        let is_low = is_below(habits.heals_at_percent * if is_wild { 2 } else { 1 })
            || (here >= hp && is_below(80));
        let is_in_danger = is_below(habits.heals_at_percent) || here >= hp;
        let patch = is_low
            .then(|| self.plan(Aim::Heal, |planner| planner.patch_up(is_in_danger)))
            .flatten();
        // What is left of a skill is for the way back.
        let is_spent = is_wild
            && view
                .pack()
                .skills()
                .any(|(id, _)| view.player().powers[id] > 0 && view.healing_by(id).is_some())
            && 3 * reserve(view.situation(), view.actor().hp, 0) < full_reserve(view, 0);
        let wants_rest = (resolve.is_resting || is_spent || (is_low && patch.is_none()))
            && !(view.pack().has_sight() && self.planner.can_wait_to_mend());
        let rest = wants_rest.then(|| self.plan(Aim::Heal, |planner| planner.rest())).flatten();
        resolve.is_resting = rest.is_some();
        patch.filter(|_| here > 0 || rest.is_none()).or(rest)
    }

    /// In order of worth.
    fn best(&mut self, most_owned: &[u64]) -> Option<Advice> {
        let (pack, is_thorough) = (self.planner.pack, self.planner.habits.seeks_upgrades);
        let advice = (self
            .recover()
            .or_else(|| self.heal())
            .or_else(|| self.gather())
            .or_else(|| self.learn())
            .or_else(|| self.call()))
        .or_else(|| self.as_written())
        .or_else(|| is_thorough.then(|| self.quest()).flatten())
        .or_else(|| self.win().filter(|_| pack.is_fought_with_gear()))
        .or_else(|| self.plan(Aim::Story, |planner| planner.follow_story()))
        .or_else(|| self.scout(true))
        .or_else(|| self.plan(Aim::Explore, |planner| planner.outwait_terrain()))
        .or_else(|| self.scout(false))
        .or_else(|| self.plan(Aim::Story, |planner| planner.dare()))
        .or_else(|| {
            pack.needs.growth.then(|| self.plan(Aim::Tend, |planner| planner.tend())).flatten()
        })
        .or_else(|| self.upgrade(most_owned))
        .or_else(|| self.quest())
        .or_else(|| self.earn())
        .or_else(|| self.plan(Aim::Descend, |planner| planner.take_stairs(true)))
        .or_else(|| self.train())
        .or_else(|| self.hold_out())
        .or_else(|| self.search())?;
        if let (Some(command), Step::Touch(_) | Step::Approach(..)) =
            (self.planner.prelude, &advice.step)
        {
            return Some(Advice { step: Step::Do(command), ..advice });
        }
        // The graph knows nothing of conditions.
        match &advice.step {
            Step::Touch(route) if route.steps.is_empty() => {
                match self.planner.view.check_touch(route.target) {
                    Err(Refusal::Unmet(condition)) => {
                        self.plan(advice.aim, |planner| planner.satisfy(condition))
                    }
                    _ => Some(advice),
                }
            }
            _ => Some(advice),
        }
    }

    fn plan(
        &mut self,
        aim: Aim,
        requirements: impl FnOnce(&mut Planner<'_>) -> Progress,
    ) -> Option<Advice> {
        self.planner.start_over();
        self.planner.needs_rest = false;
        let view = self.planner.view;
        match requirements(&mut self.planner) {
            Err(Halt::Next(Step::Touch(route)))
                if !self.may_heal_abroad
                    && (aim == Aim::Heal || self.planner.needs_rest)
                    && view.pack()[view.world()[route.target].kind].portal.is_some() =>
            {
                None
            }
            Err(Halt::Next(step)) => Some(Advice {
                aim: self
                    .planner
                    .quest
                    .map_or(if self.planner.is_climbing { Aim::Ascend } else { aim }, Aim::Quest),
                lack: self.planner.lack,
                errand: self.planner.errand,
                is_tried: false,
                step,
            }),
            Ok(()) | Err(Halt::Stuck) => None,
        }
    }

    /// What is at hand, in a pack where things lie about or are not known.
    fn gather(&mut self) -> Option<Advice> {
        let needs = self.planner.pack.needs;
        (needs.sight || needs.floors || needs.spilling || needs.containers || needs.guises)
            .then_some(())?;
        (self.plan(Aim::Heal, |planner| planner.wait_to_mend()))
            // With the prize in hand, nothing is worth a detour.
            .or_else(|| {
                needs
                    .floors
                    .then(|| self.plan(Aim::Story, |planner| planner.follow_story()))
                    .flatten()
                    .filter(|it| it.aim == Aim::Ascend)
            })
            .or_else(|| self.loot())
            .or_else(|| self.plan(Aim::Identify, |planner| planner.try_a_guise()))
    }

    /// A search that finds no way covers all that is known, so it is not made again at each step.
    fn loot(&mut self) -> Option<Advice> {
        let (turn, has_sight) = (self.planner.view.turn(), self.planner.pack.has_sight());
        let is_due = turn >= self.sweep.no_loot_until || self.planner.reachable.attempt.is_gamble;
        let mut was_in_vain = false;
        let advice = self.plan(Aim::Loot, |planner| {
            planner.loot(is_due).inspect_err(|it| was_in_vain = matches!(it, Halt::Stuck))
        });
        if was_in_vain && has_sight {
            self.sweep.no_loot_until = turn + LOOT_TURNS;
        }
        advice
    }

    fn scout(&mut self, stays_in_zone: bool) -> Option<Advice> {
        let Planner { view, reachable, .. } = self.planner;
        let advice = self.plan(Aim::Explore, |planner| {
            planner.stays_in_zone = stays_in_zone;
            planner.scout()
        })?;
        (reachable.attempt.is_gamble || self.sweep.is_worth_scouting(view)).then_some(advice)
    }

    /// The last resort, once the dice have been trusted too.
    fn search(&mut self) -> Option<Advice> {
        (self.planner.pack.has_unknowns()
            && self.planner.reachable.attempt.habits.pessimism <= -100)
            .then_some(())?;
        let mut sweep = std::mem::take(self.sweep);
        let advice = self.plan(Aim::Search, |planner| planner.sweep(&mut sweep));
        *self.sweep = sweep;
        advice
    }

    fn as_written(&mut self) -> Option<Advice> {
        let (goal, pack) = (self.planner.view.written_goal()?, self.planner.pack);
        self.plan(Aim::Story, |planner| planner.satisfy_all(&pack[goal].until))
    }

    fn heal(&mut self) -> Option<Advice> {
        let Planner { view, reachable, habits, pack, .. } = self.planner;
        // Among foes that strike whoever passes, a walk takes health too.
        let is_exposed = pack.fight.on_map && pack.is_fought_with_gear();
        let share = habits.heals_at_percent * (1 + u32::from(is_exposed));
        if u64::from(view.actor().hp) * 100 > u64::from(view.max_hp()) * u64::from(share) {
            return None;
        }
        // In the dark, what heals is kept for the worst of a fight, and is not worth a journey.
        if pack.has_sight() && self.planner.can_wait_to_mend() {
            return None;
        }
        self.plan(Aim::Heal, |planner| {
            planner.drink_what_is_not_wasted()?;
            reachable.spring.map_or(Ok(()), |spring| planner.clear(spring, None))?;
            let remedy = reachable.armory(view, |item| reachable.renewables[item.index()]).remedy;
            let Some(remedy) = remedy.filter(|remedy| remedy.most == u32::MAX) else {
                return Ok(());
            };
            planner.stock_up(remedy.item, 1)?;
            planner.use_one(remedy.item, None)
        })
    }

    fn win(&mut self) -> Option<Advice> {
        let aim = match self.planner.reachable.way(Fact::Win)?.how {
            How::Clearing(kind) => Aim::WinByClearing(kind),
            How::Using(item) => Aim::WinByUsing(item),
            _ => return None,
        };
        let advice = self.plan(aim, |planner| planner.win());
        self.want = Some(Want::of(aim, self.planner.lack));
        advice
    }

    fn upgrade(&mut self, most_owned: &[u64]) -> Option<Advice> {
        let (player, (upgrades, most)) =
            (self.planner.view.player(), &self.planner.reachable.upgrades);
        let mut wanted = upgrades.iter().filter(|&&item| {
            (most_owned[item.index()]..u64::from(*most)).contains(&player.owned(item))
        });
        wanted.find_map(|&item| {
            self.plan(Aim::Upgrade(item), |planner| planner.own(item, player.owned(item) + 1))
        })
    }

    fn train(&mut self) -> Option<Advice> {
        let Planner { view, reachable, pack, .. } = self.planner;
        let (level, teachers) = (view.player().level, &reachable.teachers);
        pack.xp_to_leave(level)?;
        let gates = pack.kinds.iter().filter_map(|(id, kind)| Some((kind.portal?.level, id)));
        let is_next = |&(needed, id): &(u32, KindId)| {
            needed > level && needed <= pack.last_level() && reachable.holds(Fact::Meet(id))
        };
        let aim = match gates.filter(is_next).min() {
            Some((level, portal)) => Aim::Train { level, portal: Some(portal) },
            None => Aim::Train { level: level + 1, portal: None },
        };
        // Any good foe that is at hand beats a walk to the very best.
        let best = teachers.first().map_or(0, |&(rate, _)| rate);
        let good = teachers
            .iter()
            .take_while(|&&(rate, _)| rate >= best - best / 3)
            .map(|&(_, kind)| kind);
        let is_ready = |&kind: &KindId| self.planner.is_ready_for(kind);
        let at_hand: Vec<KindId> = good.filter(is_ready).collect();
        let nearest = |planner: &mut Planner<'_>| match at_hand.is_empty() {
            true => Ok(()),
            false => planner.touch(|_, thing| at_hand.contains(&view.world()[thing].kind)),
        };
        let is_lesson = |&item: &ItemId| {
            Effect::xp(&pack[item].on_use) > 0 && Effect::is_harmless(&pack[item].on_use)
        };
        self.plan(aim, nearest)
            .or_else(|| {
                teachers
                    .iter()
                    .find_map(|&(_, kind)| self.plan(aim, |planner| planner.clear(kind, None)))
            })
            .or_else(|| {
                pack.items
                    .ids()
                    .filter(is_lesson)
                    .find_map(|item| self.plan(aim, |planner| planner.use_one(item, None)))
            })
    }

    /// From skills and from food on the map.
    fn recover(&mut self) -> Option<Advice> {
        let Planner { view, habits, pack, .. } = self.planner;
        let percent = u64::from(view.actor().hp) * 100 / u64::from(view.max_hp());
        let most_steps = if percent <= u64::from(habits.heals_at_percent) * 3 / 2 {
            usize::MAX
        } else {
            SNACK_STEPS
        };
        (pack.fight.on_map && percent < 90)
            .then(|| self.plan(Aim::Heal, |planner| planner.recover(most_steps)))
            .flatten()
    }

    /// The cheapest lesson that is left, with its price.
    fn next_lesson(&self) -> Option<(CounterId, Vec<(ItemId, u32)>)> {
        let (pack, powers) = (self.planner.pack, &self.planner.view.player().powers);
        let taught = pack
            .kinds
            .iter()
            .filter_map(|(_, kind)| kind.npc.as_ref())
            .flat_map(|npc| &npc.teaches);
        let priced = taught
            .filter(|&&id| {
                powers.own(id) < pack[id].max
                    && self.planner.view.situation().check_on_offer(id).is_ok()
            })
            .filter_map(|&id| Some((id, self.planner.view.situation().price_of(id)?)));
        priced
            .min_by_key(|(_, price)| price.iter().map(|&(_, count)| u64::from(count)).sum::<u64>())
    }

    fn learn(&mut self) -> Option<Advice> {
        let ((counter, price), player) = (self.next_lesson()?, self.planner.view.player());
        let is_rich = price
            .iter()
            .all(|&(item, count)| player.owned(item) >= LESSONS_A_TRIP * u64::from(count));
        let advice =
            self.plan_nearby(Aim::Learn(counter), |planner| planner.take_lesson(counter))?;
        (is_rich || !matches!(&advice.step, Step::Touch(route) if route.steps.len() > LESSON_STEPS))
            .then_some(advice)
    }

    /// On whoever has a quest to give, something new to say, or this zone's first checkpoint.
    fn call(&mut self) -> Option<Advice> {
        let Planner { view, pack, .. } = self.planner;
        let is_far_from_safety =
            view.player().story.checkpoint.is_none_or(|(zone, _)| zone != view.actor().zone);
        let mut npcs = pack.kinds.iter().filter_map(|(id, kind)| Some((id, kind.npc.as_ref()?)));
        npcs.find_map(|(id, npc)| {
            let quests = npc
                .quests
                .iter()
                .filter(|&&quest| view.check_offer(quest).is_ok())
                .map(|&quest| Command::Accept(quest));
            let is_new = |&&line: &&_| {
                view.count(Mark::Dialogue(line)) == 0
                    && view.situation().check_line(line).is_ok()
                    && Effect::is_harmless(&pack[line].effects)
            };
            let errand = quests
                .chain(npc.topics.iter().filter(is_new).map(|&line| Command::Say(line)))
                .next();
            let saves = is_far_from_safety
                && Effect::accounts(&npc.on_visit).any(|it| it == Consequence::Protects);
            let plan = |planner: &mut Planner<'_>| match errand {
                Some(command) => planner.ask(command, |other| std::ptr::eq(npc, other)),
                None => planner.walk_to_thing(|thing| view.world()[thing].kind == id),
            };
            (saves || errand.is_some()).then(|| self.plan_nearby(Aim::Call(id), plan)).flatten()
        })
    }

    fn quest(&mut self) -> Option<Advice> {
        let Planner { view, pack, .. } = self.planner;
        let open = pack
            .quests
            .ids()
            .filter(|&quest| matches!(view.player().story.quest(quest), QuestState::Open { .. }));
        self.plan_nearby(Aim::Story, |planner| {
            first_of(open, |quest| planner.fire(Trigger::Finishing(quest)))
        })
    }

    /// Hunts for the price of the next lesson, and else waits for prey to return.
    fn earn(&mut self) -> Option<Advice> {
        let ((counter, price), Planner { view, pack, .. }) = (self.next_lesson()?, &self.planner);
        let (view, pack) = (*view, *pack);
        let Some(&(coin, _)) = price
            .iter()
            .find(|&&(item, count)| view.player().owned(item) < LESSONS_A_TRIP * u64::from(count))
        else {
            return self.plan(Aim::Learn(counter), |planner| planner.take_lesson(counter));
        };
        let pays = |kind: &Kind| Effect::gifts(kind.spoils()).any(|(item, _)| item == coin);
        let things = view.world().things().filter(|(_, thing)| {
            thing.zone == view.actor().zone
                && thing.presence != Presence::Gone
                && pays(&pack[thing.kind])
        });
        let prey: Vec<ThingId> =
            things.map(|(id, _)| id).filter(|&id| self.planner.is_a_match_for(id)).collect();
        let hunt = self.plan_nearby(Aim::Learn(counter), |planner| {
            planner.walk_to_thing(|thing| {
                prey.contains(&thing) && !view.world()[thing].is_elusive(pack)
            })
        });
        let returning = prey
            .iter()
            .map(|&id| view.world().thing(id))
            .find(|thing| thing.presence == Presence::Returning);
        hunt.or_else(|| self.plan(Aim::Learn(counter), |planner| planner.take_lesson(counter)))
            .or_else(|| {
                self.plan(Aim::Learn(counter), |_| {
                    Err(Halt::Next(Step::Await(returning.ok_or(Halt::Stuck)?.kind)))
                })
            })
    }

    /// With nothing to win here: fights what effects send, goes through what they open, and waits for more.
    fn hold_out(&mut self) -> Option<Advice> {
        let Planner { view, pack, .. } = self.planner;
        let is_sent = |thing: ThingId, part: fn(&Kind) -> bool| {
            view.world()[thing].is_spawned && part(&pack[view.world()[thing].kind])
        };
        self.plan_nearby(Aim::HoldOut, |planner| {
            first_of(
                [|kind: &Kind| kind.body.is_some(), |kind: &Kind| kind.door.is_some()],
                |part| planner.walk_to_thing(|thing| is_sent(thing, part)),
            )
        })
        .or_else(|| {
            self.plan(Aim::HoldOut, |planner| {
                first_of(pack.incidents.ids().filter(|&id| view.is_pending(id)), |id| {
                    planner.fire(Trigger::Incident(id))
                })
            })
        })
    }

    fn plan_nearby(
        &mut self,
        aim: Aim,
        requirements: impl FnOnce(&mut Planner<'_>) -> Progress,
    ) -> Option<Advice> {
        self.plan(aim, |planner| {
            planner.stays_in_zone = true;
            requirements(planner)
        })
    }
}
