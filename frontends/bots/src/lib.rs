//! Players that are programs. A bot gets a view and gives a command, as a person at the prompt
//! does. It imports only the engine, and holds no rule.

mod company;
mod devices;
mod map_fight;
mod scene_fight;
mod showdown;
mod song;
mod temperament;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use temperament::Traits;
use tomlquest_engine::analysis::{Advisor, Impasse, Step, Want};
use tomlquest_engine::game::{Command, Scene, View};
use tomlquest_engine::pack::{Effect, Mark};
use tomlquest_engine::world::{Pathfinder, Route};

pub use company::Company;
pub use map_fight::careful_action;
pub use scene_fight::careful_round;
pub use temperament::Temperament;

const DAZED_STEPS: u64 = 4;
/// It walks off from talk in which it has given every answer more often than this.
const MOST_REPEATS: u32 = 8;

/// Plays one seat of one game, as well as its temperament allows. It never chooses to lose.
#[derive(Clone, Debug)]
pub struct Bot {
    traits: Traits,
    advisor: Advisor,
    /// Decides its slips.
    whims: ChaCha8Rng,
    paths: Pathfinder,
    /// The walk under way.
    route: Option<Route>,
    /// Whether it thought of its chores on the way to the visit under way.
    does_chores: bool,
    want: Want,
    /// In real time, it has looked away until this turn.
    dazed_until: u64,
    mind: showdown::Mind,
}

fn chance(whims: &mut ChaCha8Rng, percent: u32) -> bool {
    percent > 0 && whims.next_u32() % 100 < percent
}

/// The first choice that wins, else one that does no harm and that it has not tried.
fn answer(view: View<'_>) -> Option<Command> {
    let reluctance = |command: &Command| match *command {
        Command::Say(line) => {
            let effects = &view.pack()[line].effects;
            (!Effect::wins(effects), Effect::loses(effects), view.count(Mark::Dialogue(line)))
        }
        Command::Leave if matches!(view.scene(), Scene::Talk(_)) => (true, false, MOST_REPEATS),
        _ => (true, false, 0),
    };
    view.choices()
        .into_iter()
        .filter(|choice| choice.refusal.is_none())
        .map(|choice| choice.command)
        .min_by_key(reluctance)
}

impl Bot {
    /// A bot for the game in a view. With the same seed it makes the same slips.
    pub fn new(temperament: Temperament, view: View<'_>, seed: u64) -> Self {
        let (traits, mut key) = (temperament.traits(), [0xb0; 32]);
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let advisor = Advisor::with_habits(view, traits.habits);
        Self {
            traits,
            advisor,
            whims: ChaCha8Rng::from_seed(key),
            paths: Pathfinder::default(),
            route: None,
            does_chores: true,
            want: Want::WayToWin,
            dazed_until: 0,
            mind: showdown::Mind::default(),
        }
    }

    /// The next command, or why it gives up.
    #[inline]
    pub fn command(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        match view.scene() {
            Scene::Explore => self.explore(view),
            Scene::Npc(_) => self.visit(view),
            Scene::Rhythm => {
                Ok(song::action(view, || chance(&mut self.whims, self.traits.lapse_percent)))
            }
            Scene::Showdown => Ok(self
                .mind
                .action(view, &mut self.paths, &mut self.whims)
                .unwrap_or(Command::Wait)),
            Scene::Talk(_) | Scene::Offer(_) | Scene::Choosing(_) => {
                answer(view).ok_or(Impasse::NotNow)
            }
            _ => scene_fight::round(view, &self.traits, || {
                chance(&mut self.whims, self.traits.lapse_percent)
            })
            .ok_or(Impasse::NotNow),
        }
    }

    /// What it was last trying to get.
    pub fn want(&self) -> Want {
        self.want
    }

    fn plan(&mut self, view: View<'_>) -> Result<Step, Impasse> {
        let advice = self.advisor.advise(view);
        self.want = match &advice {
            Ok(advice) => Want::of(advice.aim, advice.lack),
            Err(Impasse::NoWayFound(want)) => *want,
            Err(_) => Want::WayToWin,
        };
        Ok(advice?.step)
    }

    fn set_out(&mut self, route: Route) {
        self.route = Some(route);
        self.does_chores = !chance(&mut self.whims, self.traits.forgets_percent);
    }

    /// In real time, whether it can act now. Once a step, it may look away for a few.
    fn is_alert(&mut self, view: View<'_>) -> bool {
        let step_turns = u64::from(view.pack().step_turns());
        if view.turn() >= self.dazed_until
            && view.turn().is_multiple_of(step_turns)
            && chance(&mut self.whims, self.traits.lapse_percent)
        {
            self.dazed_until = view.turn() + DAZED_STEPS * step_turns;
        }
        view.turn() >= self.dazed_until && view.turns_to_act(view.player().actor) == 0
    }

    fn explore(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        if view.pack().clock.is_some() && !self.is_alert(view) {
            return Ok(Command::Wait);
        }
        if let Some(action) = devices::action(view) {
            self.route = None;
            return Ok(action);
        }
        if let Some(action) = map_fight::action(view, &mut self.paths, || {
            chance(&mut self.whims, self.traits.lapse_percent)
        }) {
            self.route = None;
            return Ok(action);
        }
        // The way to something that moves is looked for again. It keeps to one kind, or two that
        // take turns at being nearest would keep the bot between them.
        let has_aged = |route: &mut Route| {
            route.steps.len().is_multiple_of(4)
                && view.pack()[view.world()[route.target].kind].moves()
        };
        if let Some(old) = self.route.take_if(has_aged) {
            self.route = map_fight::safe_route(view, &mut self.paths, |thing| {
                view.world()[thing].kind == view.world()[old.target].kind
                    && !view.world()[thing].is_elusive(view.pack())
            });
        }
        if let Some(step) = self.walk(view) {
            return Ok(step);
        }
        match self.plan(view)? {
            Step::Do(command) => Ok(command),
            Step::Touch(route) => {
                self.set_out(route);
                self.walk(view).ok_or(Impasse::NoWayFound(self.want))
            }
            Step::Approach(direction, _) => Ok(Command::Move(direction)),
            _ => Ok(Command::Wait),
        }
    }

    /// The next move along the route, unless it is over or something has come back to block it.
    fn walk(&mut self, view: View<'_>) -> Option<Command> {
        let route = self.route.as_mut()?;
        let (direction, expected) =
            route.steps.pop().map_or((route.facing, Some(route.target)), |step| (step, None));
        let is_as_planned = view.tile_towards(direction).is_some_and(|tile| match expected {
            Some(_) => tile.thing == expected && view.check(Command::Move(direction)).is_ok(),
            None => tile.thing.is_none() && view.can_cross(tile),
        });
        if expected.is_some() || !is_as_planned {
            self.route = None;
        }
        is_as_planned.then_some(Command::Move(direction))
    }

    fn visit(&mut self, view: View<'_>) -> Result<Command, Impasse> {
        if let Some(chore) = Advisor::chore(view).filter(|_| self.does_chores) {
            return Ok(chore);
        }
        match self.plan(view)? {
            Step::Do(command) if view.check(command).is_ok() => return Ok(command),
            Step::Touch(route) => self.set_out(route),
            _ => {}
        }
        Ok(Command::Leave)
    }
}

/// The manual's examples, which use all three library crates.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
