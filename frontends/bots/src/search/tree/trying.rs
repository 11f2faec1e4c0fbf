//! Trying the errands of one state.

use std::collections::VecDeque;

use tomlquest_engine::game::{Command, Game, Luck, Scene, View};
use tomlquest_engine::pack::{Id, Pos, ZoneId};

use super::states::{identity, place};
use super::{LEAST_STALL, Search};
use crate::errands::{
    End, Errand, Leg, Options, Tactic, has_means_in_a_fight, is_restless, means_at_hand, menu,
    worth_waiting,
};
use crate::search::queues::NodeId;
use crate::search::stakes::scramble;

/// An errand that keeps gaining is repeated up to so many times, before anything else is tried.
const MOST_REPEATS: usize = 120;
/// So many menus and zones are gone through as part of one state's options.
const MOST_PASSED: usize = 80;

impl Search<'_> {
    /// Tries all that can be done from a state, through any menu and into any other zone.
    pub(super) fn expand(&mut self, first: NodeId) {
        self.nodes[first].game = self.game_of(first);
        let mut passing = VecDeque::from_iter(self.nodes[first].game.clone().map(|it| (first, it)));
        let mut zones = Vec::<ZoneId>::new();
        for _ in 0..MOST_PASSED {
            let Some((node, game)) = passing.pop_front().filter(|_| self.goal.is_none()) else {
                return;
            };
            let view = game.view(self.trials.seat);
            let errands = match view.scene() {
                Scene::Npc(_) if node != first => menu(view, self.trials),
                Scene::Explore | Scene::Npc(_) if zones.contains(&view.actor().zone) => continue,
                Scene::Explore | Scene::Npc(_) => {
                    zones.push(view.actor().zone);
                    self.queues.mark_expanded(node);
                    let (mut outside, is_visit) = (game.clone(), view.scene() != Scene::Explore);
                    if is_visit {
                        self.trials.apply(&mut outside, Command::Leave);
                    }
                    let mut all = Options::on_the_map(outside.view(self.trials.seat), self.trials);
                    all.extend(if is_visit && node == 0 {
                        menu(view, self.trials)
                    } else {
                        Vec::new()
                    });
                    all
                }
                Scene::Fight(foe) => vec![Errand::Touch(foe)],
                Scene::Rhythm => vec![Errand::Wait(0)],
                _ => {
                    self.queues.mark_expanded(node);
                    menu(view, self.trials)
                }
            };
            let mut further = Vec::new();
            errands.into_iter().for_each(|errand| self.attempt(node, &game, errand, &mut further));
            passing.extend(further);
        }
    }

    /// Tries an errand plainly, and then in each other way that could end otherwise.
    pub(super) fn attempt(
        &mut self,
        node: NodeId,
        game: &Game,
        errand: Errand,
        passing: &mut Vec<(NodeId, Game)>,
    ) {
        if self.goal.is_some() || self.trials.is_spent() {
            return;
        }
        let luck = Luck::new(self.pessimism, self.pessimism.map(|_| false));
        let (leg, view) = (
            Leg { errand, tactic: Tactic::Plain, luck, may_fall: false },
            game.view(self.trials.seat),
        );
        let mut after = game.clone();
        let (mut end, runner) = leg.run(&mut after, self.trials);
        let is_hurt = after.view(self.trials.seat).actor().hp < view.actor().hp;
        let has_struggled = end == End::Fell || (end == End::Failed && runner.has_fought());
        let mut could_be_luckier = has_struggled && has_luck_mattered(&after);
        self.errands += 1;
        self.keep(node, game, leg, (end, after), passing);

        let has_options = || means_at_hand(view).next().is_some() || has_means_in_a_fight(view);
        let is_restless = is_restless(view, self.trials);
        let can_compare = 5 * self.comparing_work.saturating_sub(LEAST_STALL)
            <= 2 * (self.trials.work - self.began);
        let signature = (has_struggled && can_compare).then(|| self.signature(view, errand));
        let is_new = signature.is_some_and(|it| !self.hopeless.contains(&it));
        let weapons =
            || view.player().bag.stacks().iter().filter(|it| view.pack()[it.item].weapon.is_some());
        let has_a_choice_of_wear =
            weapons().count() > 1 && weapons().any(|it| it.durability.is_some());
        let tactics = [
            (
                Tactic::Miserly,
                can_compare && end == End::Done && runner.has_fought() && has_a_choice_of_wear,
            ),
            (Tactic::Frugal, runner.has_spent),
            (Tactic::Rush, runner.was_diverted),
            (Tactic::Sparing, is_new && (is_restless || has_options())),
            (
                Tactic::Lavish,
                can_compare && end == End::Done && is_hurt && runner.has_fought() && has_options(),
            ),
        ];
        for (tactic, _) in tactics.into_iter().filter(|&(_, could_differ)| could_differ) {
            let (leg, mut after) = (Leg { tactic, ..leg }, game.clone());
            let (before, (other_end, _)) = (self.trials.work, leg.run(&mut after, self.trials));
            if matches!(tactic, Tactic::Sparing | Tactic::Miserly | Tactic::Lavish) {
                self.comparing_work += self.trials.work - before;
            }
            could_be_luckier |= other_end != End::Done && has_luck_mattered(&after);
            end = if other_end == End::Done { other_end } else { end };
            self.keep(node, game, leg, (other_end, after), passing);
        }
        if end != End::Done {
            self.hopeless.extend(signature);
            self.setbacks.extend(could_be_luckier.then_some((node, errand)));
        }
        if node == 0 && self.first_tries.iter().all(|&(other, _)| other != errand) {
            self.first_tries.push((errand, end));
        }
    }

    /// Of an errand, and all that could decide a struggle in it.
    fn signature(&self, view: View<'_>, errand: Errand) -> u64 {
        let (pack, player) = (view.pack(), view.player());
        let gear = player
            .bag
            .stacks()
            .iter()
            .filter(|it| pack[it.item].is_gear() || !pack[it.item].on_use.is_empty());
        let gear =
            gear.flat_map(|it| [it.item.index() as u32, it.count, it.durability.unwrap_or(0)]);
        let statuses = view.statuses(player.actor).map(|(status, _)| status.index() as u32);
        let numbers = pack.counters.ids().map(|id| player.powers[id]);
        let timing = view.turns_to_next_change().filter(|_| self.trials.can_time_harm);
        let place = place(view.actor().zone, timing.map_or(Pos::default(), |_| view.actor().pos));
        let own = [view.actor().hp, player.level, place as u32];
        let all = gear.chain(statuses).chain(numbers).chain(own);
        all.fold(identity(view, errand), |hash, it| scramble(hash ^ u64::from(it)))
    }

    /// Adds what came of a leg, and of the same with windfalls if those could have made a difference.
    fn keep(
        &mut self,
        node: NodeId,
        game: &Game,
        leg: Leg,
        (end, after): (End, Game),
        passing: &mut Vec<(NodeId, Game)>,
    ) {
        let mut outcomes = vec![(leg, end, after)];
        if outcomes[0].2.have_windfalls_mattered() {
            let (lucky, mut after) =
                (Leg { luck: Luck::new(self.pessimism, Some(true)), ..leg }, game.clone());
            let (lucky_end, _) = lucky.run(&mut after, self.trials);
            let can_try_again = matches!(leg.errand, Errand::Meet(kind) if game.pack()[kind].respawn.is_some())
                || matches!(leg.errand, Errand::Wait(_));
            if self.is_wary && (lucky_end == End::Fell || end == End::Fell) {
                return self.setbacks.push((node, leg.errand));
            }
            match self.is_wary && !can_try_again {
                true => self.setbacks.push((node, leg.errand)),
                false => outcomes.push((lucky, lucky_end, after)),
            }
        }
        for (leg, end, after) in outcomes {
            // A fall may be a way forward, where coming back does something.
            let is_back = !matches!(after.view(self.trials.seat).scene(), Scene::Over(_));
            match end {
                End::Done => self.follow(node, game, leg, after, passing),
                End::Fell if is_back && !game.pack().player.on_revive.is_empty() => {
                    match self.is_last_resort {
                        true => _ = self.add(Some((node, Leg { may_fall: true, ..leg })), &after),
                        false => self.setbacks.push((node, leg.errand)),
                    }
                }
                End::Fell | End::Failed => {}
            }
        }
    }

    /// Adds the state after a leg, and repeats the leg for as long as that gains something.
    fn follow(
        &mut self,
        mut node: NodeId,
        before: &Game,
        mut leg: Leg,
        mut game: Game,
        passing: &mut Vec<(NodeId, Game)>,
    ) {
        let seat = self.trials.seat;
        let (scene, zone) = (before.view(seat).scene(), before.view(seat).actor().zone);
        for repeats in 0..MOST_REPEATS {
            let (child, is_new) = self.add(Some((node, leg)), &game);
            let view = game.view(seat);
            let is_visit =
                matches!(view.scene(), Scene::Npc(_)) && !matches!(leg.errand, Errand::Do(_));
            let is_passage = view.actor().zone != zone
                || !matches!(view.scene(), Scene::Explore | Scene::Npc(_));
            if is_visit || (is_new && is_passage) {
                return passing.push((child, game));
            }
            let has_gained = self.nodes[child].worth > self.nodes[node].worth;
            leg.errand = match leg.errand {
                _ if self.goal.is_some() => return,
                _ if !is_new => return drop(self.nodes.pop()),
                Errand::Wait(1) if repeats < 3 || has_gained => Errand::Wait(1),
                Errand::Wait(2..) if repeats < 3 || has_gained => {
                    Errand::Wait(worth_waiting(view).unwrap_or(1))
                }
                Errand::Do(_)
                    if view.scene() == scene
                        && scene != Scene::Explore
                        && (repeats < 12 || has_gained) =>
                {
                    leg.errand
                }
                Errand::Meet(_) | Errand::Do(_) | Errand::DoAt(..) if has_gained => leg.errand,
                _ => return,
            };
            self.nodes[child].game = (repeats % 16 == 15).then(|| game.clone());
            if leg.run(&mut game, self.trials).0 != End::Done {
                return;
            }
            (node, self.errands) = (child, self.errands + 1);
        }
    }
}

fn has_luck_mattered(game: &Game) -> bool {
    game.has_pessimism_mattered() || game.have_windfalls_mattered()
}
