//! One seat's player.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tomlquest_engine::analysis::{Aim, Impasse, Want};
use tomlquest_engine::game::{Command, Luck, Scene, View};

use crate::errands::{Leg, Next, Runner};
use crate::foresight::Foresight;
use crate::routine::Routine;
use crate::search::Plan;
use crate::{Attempts, Temperament, showdown};

/// How many whole searches a bot may make in a game.
const SEARCHES: u64 = 3;
/// The work that one command of a plan may take, with any mending of the plan.
const COMMAND_WORK: u64 = 100_000;
/// A plan may wait on luck so many times as long as the usual play may go with nothing new.
const PATIENCE_OF_A_PLAN: u64 = 8;

/// In real time the clock does not wait for more commands than this.
const MOST_IN_A_TURN: u32 = 12;

/// Plays one seat of one game, as well as its temperament allows. It sees only what the seat does, and
/// never chooses to lose.
#[derive(Clone, Debug)]
pub struct Bot {
    routine: Routine,
    foresight: Foresight,
    /// What it follows in place of its usual play, and the errand of that which is under way.
    plan: Option<Plan>,
    errand: Option<(Leg, Runner)>,
    /// Decides its slips.
    pub(crate) whims: ChaCha8Rng,
    pub(crate) mind: showdown::Mind,
    /// In real time: a turn, and the commands that it has given on the map in it.
    same_turn: (u64, u32),
}

pub(crate) fn chance(whims: &mut ChaCha8Rng, percent: u32) -> bool {
    percent > 0 && whims.next_u32() % 100 < percent
}

impl Bot {
    /// A bot for the game in a view. With the same seed it makes the same slips.
    pub fn new(temperament: Temperament, view: View<'_>, seed: u64) -> Self {
        let mut key = [0xb0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self {
            routine: Routine::new(temperament.traits(), view),
            foresight: Foresight::new(view, SEARCHES),
            plan: None,
            errand: None,
            whims: ChaCha8Rng::from_seed(key),
            mind: showdown::Mind::new(
                temperament == Temperament::Careful && view.pack().has_talk(),
            ),
            same_turn: (0, 0),
        }
    }

    /// The same bot, with at most so much work for its searches in all. A command on a copy is about 1.
    #[must_use]
    pub fn searching_at_most(mut self, work: u64) -> Self {
        self.foresight.limit_searches(work);
        self
    }

    /// The next command, or why it gives up.
    #[inline]
    pub fn command(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        match view.scene() {
            Scene::Over(_) => return Err(Impasse::NotNow),
            Scene::Showdown => {
                let action =
                    self.mind.action(view, &mut self.foresight.trials.paths, &mut self.whims);
                return Ok(action.unwrap_or(Command::Wait));
            }
            Scene::Explore if view.pack().clock.is_some() => {
                let (turn, count) = self.same_turn;
                self.same_turn = (view.turn(), if turn == view.turn() { count + 1 } else { 0 });
                if self.same_turn.1 > MOST_IN_A_TURN {
                    return Ok(Command::Wait);
                }
            }
            _ => {}
        }
        /// Plans that fail before their first command.
        const MOST_FALSE_STARTS: usize = 4;
        for _ in 0..MOST_FALSE_STARTS {
            if let Some(command) = self.plan.is_some().then(|| self.follow_plan(view)).flatten() {
                return Ok(command);
            }
            let usual = self.usual(view);
            self.plan = match usual {
                // What can be worked out comes before a search for hidden ways.
                Ok(_) if self.routine.aim == Some(Aim::Search) && !view.is_in_the_wild() => {
                    self.foresight.find_way(view, &self.routine)
                }
                Ok(command)
                    if view.scene() != Scene::Rhythm
                        && self.foresight.is_due(view, 1, Some(command)) =>
                {
                    self.foresight.look_ahead(view, &mut self.routine, Some(command))
                }
                Ok(_) | Err(Impasse::NothingToWin) => None,
                Err(_) => self.foresight.find_way(view, &self.routine),
            };
            if self.plan.is_none() {
                return usual;
            }
        }
        self.plan = None;
        self.usual(view)
    }

    /// What it was last trying to get.
    pub fn want(&self) -> Want {
        self.routine.want
    }

    /// What its last search tried.
    pub fn attempts(&self) -> &Attempts {
        &self.foresight.attempts
    }

    /// The work of all that it has tried on copies, of which a command is about 1.
    pub fn work(&self) -> u64 {
        self.foresight.trials.work
    }

    #[inline]
    fn usual(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        let Self { routine, foresight, whims, .. } = self;
        if foresight.watchdog.circles() > 0 {
            return Err(Impasse::NoWayFound(routine.want));
        }
        foresight.trials.luck = routine.traits.luck(view);
        let command =
            routine.command(view, &mut foresight.trials, &mut |percent| chance(whims, percent))?;
        foresight.watchdog.tick(view, routine.route.is_none() && view.scene() != Scene::Rhythm);
        Ok(command)
    }

    /// With none, the plan is over or has failed.
    fn follow_plan(&mut self, view: View<'_>) -> Option<Command> {
        let Self {
            routine,
            foresight: Foresight { trials, watchdog, .. },
            plan,
            errand,
            whims,
            ..
        } = self;
        let mut lapses = || chance(whims, routine.traits.lapse_percent);
        watchdog.tick(view, false);
        let command = trials.within(COMMAND_WORK, |trials| {
            let plan = plan.as_mut().filter(|_| watchdog.circles() < PATIENCE_OF_A_PLAN)?;
            while !trials.is_spent() {
                if let Some((leg, runner)) = errand {
                    trials.luck = Luck::new(leg.luck.pessimism, None);
                    match runner.next(view, trials, &mut lapses) {
                        Next::Play(command) => return Some(command),
                        Next::Failed if runner.commands == 0 => return None,
                        _ => plan.mend(view, Some(*leg), trials).then_some(())?,
                    }
                }
                let leg = plan.legs.pop_front()?;
                *errand = Some((leg, Runner::new(leg.errand, leg.tactic, view).made_watchful()));
                trials.work += 1;
            }
            None
        });
        if command.is_none() {
            if watchdog.circles() < PATIENCE_OF_A_PLAN {
                watchdog.start_afresh();
            }
            // The advisor's map of the world may be out of date.
            let want = routine.want;
            (*routine, *plan, *errand) = (Routine::new(routine.traits, view), None, None);
            routine.want = want;
            self.foresight.distrust();
        }
        command
    }
}
