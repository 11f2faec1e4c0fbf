//! Hints. They come from what a careful bot would do, for a player who may do otherwise at any moment.

use tomlquest_engine::analysis::{Advice, Advisor, Aim, Impasse, Step};
use tomlquest_engine::game::{Command, Game, Luck, Pick, Scene, StateKey, View};
use tomlquest_engine::pack::{Effect, KindId};
use tomlquest_engine::world::Route;

use crate::Temperament;
use crate::errands::{Errand, Leg, Next, Runner, Tactic, care, means_at_hand};
use crate::foresight::Foresight;
use crate::map_fight::safe_route;
use crate::routine::Routine;
use crate::search::Plan;

/// The work that keeping a plan up to date may take, for one hint.
const HINT_WORK: u64 = 40_000;

/// Says what to do next, for one player in one world. Make a new one when the world or the pack is replaced.
#[derive(Clone, Debug)]
pub struct Guide {
    routine: Routine,
    foresight: Foresight,
    plan: Option<Plan>,
    /// One for the plan's first errand as it was first advised, to tell when that is done.
    errand: Option<Runner>,
    /// The state that was last advised on, its turn, and the advice.
    last: Option<(StateKey, u64, Result<Advice, Impasse>)>,
}

impl Guide {
    /// One for the game in a view.
    pub fn new(view: View<'_>) -> Self {
        Self {
            routine: Routine::new(Temperament::Careful.traits(), view),
            foresight: Foresight::new(view, 3),
            plan: None,
            errand: None,
            last: None,
        }
    }

    /// Whom it asks first.
    pub fn advisor(&self) -> &Advisor {
        &self.routine.advisor
    }

    /// The next step. In a fight or a conversation, it is a command.
    pub fn advise(&mut self, view: View<'_>) -> Result<Advice, Impasse> {
        if matches!(view.scene(), Scene::Over(_) | Scene::Rhythm | Scene::Showdown) {
            return Err(Impasse::NotNow);
        }
        let game = self.foresight.trials.imagine(view, 0);
        let (key, last) = (game.key(), self.last.take());
        let advice = match last {
            Some((same, turn, advice)) if (same, turn) == (key, view.turn()) => advice,
            _ => {
                let turns = view.turn().saturating_sub(last.as_ref().map_or(0, |it| it.1));
                self.think(&game, turns, last.and_then(|it| it.2.ok())).map(|it| walkable(view, it))
            }
        };
        self.last = Some((key, view.turn(), advice.clone()));
        advice
    }

    fn think(&mut self, game: &Game, turns: u64, last: Option<Advice>) -> Result<Advice, Impasse> {
        let view = game.view(self.foresight.trials.seat);
        self.foresight.recover();
        if self.plan.is_some() {
            self.catch_up(view, turns, last);
            if let Some(advice) = self.first_step(game) {
                return Ok(advice);
            }
            self.routine = Routine::new(self.routine.traits, view);
            self.foresight.distrust();
        }
        let usual = self.usual(view);
        let next = usual.as_ref().ok().and_then(|advice| match &advice.step {
            Step::Do(command) => Some(*command),
            Step::Touch(route) if route.steps.is_empty() => Some(Command::Move(route.facing)),
            _ => advice.errand,
        });
        let is_near_a_lock = matches!(&usual, Ok(Advice { step: Step::Touch(route), .. })
            if view.world().lock_on(route.target).is_some_and(|lock| lock.consumes));
        let foresight = &mut self.foresight;
        let is_due =
            foresight.is_due(view, turns, next) || is_near_a_lock || foresight.is_rehearsal_cheap();
        self.plan = match usual {
            Err(Impasse::NothingToWin) => None,
            Err(Impasse::NoWayFound(_)) => foresight.find_way(view, &self.routine),
            Ok(Advice { aim: Aim::Search, .. }) if !view.is_in_the_wild() => {
                foresight.find_way(view, &self.routine)
            }
            _ => is_due.then(|| foresight.look_ahead(view, &mut self.routine, None)).flatten(),
        };
        self.errand = None;
        self.first_step(game).map_or(usual, Ok)
    }

    fn usual(&mut self, view: View<'_>) -> Result<Advice, Impasse> {
        let (routine, trials) = (&mut self.routine, &mut self.foresight.trials);
        trials.luck = routine.traits.luck(view);
        let advice = match view.scene() {
            Scene::Explore | Scene::Npc(_) => routine.advisor.advise(view)?,
            // Who to be is the player's own choice, unless the win depends on it.
            Scene::Choosing(_) => return Err(Impasse::NotNow),
            _ => {
                return Ok(Advice::tried(
                    Aim::Story,
                    Step::Do(routine.command(view, trials, &mut |_| false)?),
                ));
            }
        };
        if !(trials.can_time_harm && view.scene() == Scene::Explore)
            || view.pursuers().next().is_some()
        {
            return Ok(advice);
        }
        // An errand would walk on past the moment to eat, or to take a cure.
        let has_means = means_at_hand(view).any(|it| matches!(it, Command::Use(_)));
        let is_worn_down =
            view.statuses(view.player().actor).any(|(it, _)| !view.pack()[it].on_turn.is_empty());
        let step = match &advice.step {
            Step::Touch(route) => {
                Command::Move(route.steps.last().copied().unwrap_or(route.facing))
            }
            Step::Do(command) => *command,
            &Step::Approach(way, _) => Command::Move(way),
            _ => Command::Wait,
        };
        Ok(match (care(view, step, true, trials), &advice.step, step) {
            (Some(first), ..) => Advice::tried(advice.aim, Step::Do(first)),
            (_, Step::Touch(route), Command::Move(way))
                if has_means && is_worn_down && !route.steps.is_empty() =>
            {
                Advice::tried(advice.aim, Step::MakeFor(way, route.target))
            }
            _ => advice,
        })
    }

    /// Takes the first errand off the plan if the player has done it, and drops a plan that no longer works.
    fn catch_up(&mut self, view: View<'_>, turns: u64, last: Option<Advice>) {
        let Some(plan) = &mut self.plan else { return };
        let was_advised = |command| last.is_some_and(|advice| advice.step == Step::Do(command));
        let is_done = plan.legs.front_mut().is_some_and(|leg| match &mut leg.errand {
            Errand::Wait(left) => {
                *left = left.saturating_sub(turns.try_into().unwrap_or(u32::MAX));
                *left == 0
            }
            Errand::Do(command) | Errand::DoAt(.., command) => was_advised(*command),
            Errand::Walk(pos) => {
                view.actor().pos == *pos || self.errand.as_ref().is_some_and(|it| it.has_left(view))
            }
            _ => self.errand.as_ref().is_some_and(|runner| runner.is_over(view)),
        });
        let done = if is_done { plan.legs.pop_front() } else { None };
        self.errand.take_if(|_| is_done);
        let first = plan.legs.front().copied();
        let works = self.foresight.trials.within(HINT_WORK, |trials| plan.mend(view, done, trials));
        self.errand.take_if(|_| plan.legs.front().copied() != first);
        self.plan.take_if(|_| !works);
    }

    fn first_step(&mut self, game: &Game) -> Option<Advice> {
        let (plan, trials) = (self.plan.take()?, &mut self.foresight.trials);
        let (view, leg @ Leg { errand, tactic, luck, .. }) =
            (game.view(trials.seat), *plan.legs.front()?);
        let mut runner = Runner::new(errand, tactic, view).made_watchful();
        let (next, whole) = trials.within(HINT_WORK, |trials| {
            let (_, whole) = leg.run(&mut game.clone(), trials);
            trials.luck = Luck::new(luck.pessimism, None);
            (runner.next(view, trials, &mut || false), whole)
        });
        let Next::Play(command) = next else { return None };
        let is_plain_walk = !(whole.has_spent || whole.was_diverted)
            && (tactic == Tactic::Plain
                || runner
                    .target(view)
                    .is_some_and(|it| view.world()[it].pos.distance(view.actor().pos) == 1))
            && view
                .world()
                .active(view.actor().zone)
                .iter()
                .all(|&it| view.pack()[view.world()[it].kind].mind.is_none());
        let step = match (command, runner.target(view), errand) {
            (_, _, Errand::Do(own)) if own == command => Step::Do(command),
            (Command::Move(way), Some(target), _) => {
                let is_alike = |thing| view.world()[thing].kind == view.world()[target].kind;
                let route = safe_route(view, &mut trials.paths, is_alike);
                let is_same = |route: &Route| route.target == target && is_plain_walk;
                route.filter(is_same).map_or(Step::MakeFor(way, target), Step::Touch)
            }
            (Command::Move(way), None, _) => Step::Approach(way, view.actor().pos.step(way)),
            (Command::Wait, None, Errand::Meet(kind)) => Step::Await(kind),
            _ => Step::Do(command),
        };
        self.errand.get_or_insert_with(|| Runner::new(errand, tactic, view));
        if let Some(errand) = &mut self.errand {
            errand.stand_at(view);
        }
        let aim = aim_of(&plan, view);
        self.plan = Some(plan);
        Some(Advice::tried(aim, step))
    }
}

/// An errand is refused from afar if its end would be refused now, though that may pass on the way.
fn walkable(view: View<'_>, mut advice: Advice) -> Advice {
    if let Step::Touch(route) = &advice.step
        && let Some(&way) = route.steps.last().filter(|_| view.check_touch(route.target).is_err())
    {
        advice.step = if view.scene() == Scene::Explore {
            Step::MakeFor(way, route.target)
        } else {
            Step::Do(Command::Leave)
        };
    }
    advice
}

fn aim_of(plan: &Plan, view: View<'_>) -> Aim {
    let pack = view.pack();
    let of_kind =
        |kind: KindId| Effect::wins(pack[kind].spoils()).then_some(Aim::WinByClearing(kind));
    let aim = plan.legs.back().and_then(|leg| match leg.errand {
        Errand::Meet(kind) => of_kind(kind),
        Errand::Touch(thing) => of_kind(view.world().get(thing)?.kind),
        Errand::Do(Command::Use(Pick::Item(item))) => {
            Effect::wins(&pack[item].on_use).then_some(Aim::WinByUsing(item))
        }
        _ => None,
    });
    aim.unwrap_or(Aim::Story)
}
