//! A bot's usual play: the advisor's plans, with a rule of thumb for each scene.

use tomlquest_engine::analysis::{Advisor, Aim, Impasse, Step, Want};
use tomlquest_engine::game::{Command, Scene, View};
use tomlquest_engine::pack::{Direction, Effect, Mark, Pos, StatusId};
use tomlquest_engine::world::{Route, ThingId, Tile};

use crate::errands::{Next, Runner, care, has_means_in_a_fight};
use crate::temperament::Traits;
use crate::trials::Trials;
use crate::{devices, map_fight, scene_fight, song};

const DAZED_STEPS: u64 = 4;
/// It walks off from talk in which it has given every answer more often than this.
const MOST_REPEATS: u32 = 8;
/// So many steps back in a row are pacing.
const MOST_RETURNS: u32 = 6;

/// The work that one round of a fight may take to decide.
const ROUND_WORK: u64 = 20_000;

/// Says whether something happens that has a chance of so many percent.
pub(crate) type Slips<'a> = &'a mut dyn FnMut(u32) -> bool;

#[derive(Clone, Debug)]
pub(crate) struct Routine {
    pub traits: Traits,
    pub advisor: Advisor,
    /// The walk under way.
    pub route: Option<Route>,
    /// Whether it thought of its chores on the way to the visit under way.
    does_chores: bool,
    pub want: Want,
    /// That of its last plan.
    pub aim: Option<Aim>,
    /// In real time, it has looked away until this turn.
    dazed_until: u64,
    pacing: Pacing,
    /// The foe whom plain blows were found to beat whatever the dice do, and the turn of that fight.
    pushover: Option<(ThingId, u64)>,
}

/// Notices steps to and fro. The way to a foe may lead out of its sight, and the plan then leads back.
#[derive(Clone, Debug, Default)]
struct Pacing {
    /// The last two tiles, the latest first.
    tiles: [Pos; 2],
    returns: u32,
    /// It leaves foes to come to it until this turn.
    aloof_until: u64,
}

impl Pacing {
    fn may_close_in(&mut self, view: View<'_>) -> bool {
        const ALOOF_TURNS: u64 = 12;
        let here = view.actor().pos;
        let is_back = here == self.tiles[1] && here != self.tiles[0];
        (self.tiles, self.returns) =
            ([here, self.tiles[0]], if is_back { self.returns + 1 } else { 0 });
        if self.returns >= MOST_RETURNS && view.pack().has_sight() {
            self.aloof_until = view.turn() + ALOOF_TURNS;
        }
        view.turn() >= self.aloof_until
    }

    /// The step itself, unless it goes back once too often. A thing that shows only from close by can bar
    /// the shortest way from one tile, and not from the next.
    fn break_out(&self, view: View<'_>, way: Direction, goal: Pos) -> Direction {
        let here = view.actor().pos;
        if self.returns < MOST_RETURNS || here.step(way) != self.tiles[1] {
            return way;
        }
        let is_safe = |other: Direction| {
            let is_harmless = |tile: &Tile| view.pack()[tile.terrain].is_harmless();
            view.can_step(other)
                && (view.player().powers.flies || view.tile_towards(other).is_some_and(is_harmless))
        };
        let others = Direction::ALL.into_iter().filter(|&other| other != way && is_safe(other));
        others.min_by_key(|&other| here.step(other).distance(goal)).unwrap_or(way)
    }
}

/// The first choice that wins, else one that does no harm and that it has not tried.
pub(crate) fn answer(view: View<'_>) -> Option<Command> {
    let reluctance = |command: &Command| match *command {
        Command::Say(line) => {
            let effects = &view.pack()[line].effects;
            let is_relief = view.pack().has_rich_fights()
                && view.actor().hp < view.max_hp()
                && Effect::heals(effects);
            (
                !Effect::wins(effects),
                Effect::loses(effects),
                if is_relief { 0 } else { view.count(Mark::Dialogue(line)) },
            )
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

impl Routine {
    pub fn new(traits: Traits, view: View<'_>) -> Self {
        Self {
            traits,
            advisor: Advisor::with_habits(view, traits.habits),
            route: None,
            does_chores: true,
            want: Want::WayToWin,
            aim: None,
            dazed_until: 0,
            pacing: Pacing::default(),
            pushover: None,
        }
    }

    #[inline]
    pub fn command(
        &mut self,
        view: View<'_>,
        trials: &mut Trials,
        slips: Slips<'_>,
    ) -> Result<Command, Impasse> {
        match view.scene() {
            Scene::Explore => {
                let command = self.explore(view, trials, slips)?;
                let is_calm = trials.can_time_harm && view.pursuers().next().is_none();
                let first = is_calm.then(|| care(view, command, true, trials)).flatten();
                self.route.take_if(|_| first.is_some());
                Ok(first.unwrap_or(command))
            }
            Scene::Npc(_) => self.visit(view, slips),
            Scene::Rhythm => Ok(song::action(view, || slips(self.traits.lapse_percent))),
            Scene::Talk(_) | Scene::Offer(_) | Scene::Choosing(_) => {
                answer(view).ok_or(Impasse::NotNow)
            }
            _ => {
                // One that came on the way may have changed what is best to do.
                self.route.take_if(|_| view.pack().has_rich_fights());
                self.round(view, trials, slips).ok_or(Impasse::NotNow)
            }
        }
    }

    /// Where the odds do not count all that could be done, the options are tried.
    fn round(&mut self, view: View<'_>, trials: &mut Trials, slips: Slips<'_>) -> Option<Command> {
        let Scene::Fight(foe) = view.scene() else { return None };
        let (fight, mut has_lapsed) = (Some((foe, view.turn())), false);
        if self.pushover == fight && view.player().bag.in_hand().is_some() {
            return Some(Command::Attack);
        }
        let odds = view.rough_odds(foe)?;
        let is_plain =
            !view.pack().has_rich_fights() && view.foes().len() == 1 && !has_means_in_a_fight(view);
        self.pushover = fight.filter(|_| is_plain && odds.is_easy());
        let usual = scene_fight::round_at(view, odds, &self.traits, || {
            has_lapsed = slips(self.traits.lapse_percent);
            has_lapsed
        })?;
        if has_lapsed
            || !has_means_in_a_fight(view)
            || matches!(usual, Command::Wield(_) | Command::Target(_))
            || scene_fight::is_light(view, &odds)
        {
            return Some(usual);
        }
        let mut runner = Runner::to_finish(foe, view);
        Some(match trials.within(ROUND_WORK, |trials| runner.next(view, trials, &mut || false)) {
            Next::Play(command) if runner.has_hope() => command,
            _ => usual,
        })
    }

    fn plan(&mut self, view: View<'_>) -> Result<Step, Impasse> {
        let advice = self.advisor.advise(view);
        self.want = match &advice {
            Ok(advice) => Want::of(advice.aim, advice.lack),
            Err(Impasse::NoWayFound(want)) => *want,
            Err(_) => Want::WayToWin,
        };
        self.aim = advice.as_ref().ok().map(|it| it.aim);
        Ok(advice?.step)
    }

    fn set_out(&mut self, route: Route, slips: Slips<'_>) {
        self.route = Some(route);
        self.does_chores = !slips(self.traits.forgets_percent);
    }

    /// In real time, whether it can act now. Once a step, it may look away for a few.
    fn is_alert(&mut self, view: View<'_>, slips: Slips<'_>) -> bool {
        let step_turns = u64::from(view.pack().step_turns());
        if view.turn() >= self.dazed_until
            && view.turn().is_multiple_of(step_turns)
            && slips(self.traits.lapse_percent)
        {
            self.dazed_until = view.turn() + DAZED_STEPS * step_turns;
        }
        view.turn() >= self.dazed_until && view.turns_to_act(view.player().actor) == 0
    }

    fn explore(
        &mut self,
        view: View<'_>,
        trials: &mut Trials,
        slips: Slips<'_>,
    ) -> Result<Command, Impasse> {
        if view.pack().clock.is_some() && !self.is_alert(view, slips) {
            return Ok(Command::Wait);
        }
        if let Some(action) = devices::action(view) {
            self.route = None;
            return Ok(action);
        }
        let may_close_in = self.pacing.may_close_in(view);
        if let Some(action) = map_fight::action(view, &mut trials.paths, may_close_in, || {
            slips(self.traits.lapse_percent)
        }) {
            self.route = None;
            return Ok(action);
        }
        // It lets a shot go by.
        let is_crossed = |way: &Direction| {
            !view.flights().is_empty()
                && map_fight::near_threats(view).contains(&view.actor().pos.step(*way))
        };
        if self.route.as_ref().and_then(|it| it.steps.last()).is_some_and(is_crossed) {
            return Ok(Command::Wait);
        }
        // The way to something that moves is looked for again. It keeps to one kind, or two that
        // take turns at being nearest would keep the bot between them.
        let has_aged = |route: &mut Route| {
            route.steps.len().is_multiple_of(4)
                && view.pack()[view.world()[route.target].kind].moves()
        };
        if let Some(old) = self.route.take_if(has_aged) {
            self.route = map_fight::safe_route(view, &mut trials.paths, |thing| {
                view.world()[thing].kind == view.world()[old.target].kind
                    && !view.world()[thing].is_elusive(view.pack())
            });
        }
        // A foe may have come back beside the way.
        let is_guarded = |way: &Direction| {
            let beside = view.actor().pos.step(*way).neighbours().into_iter();
            beside
                .filter_map(|pos| view.map().get(pos)?.thing)
                .any(|it| view.pack()[view.world()[it].kind].body.is_some())
        };
        let is_exposed = view.pack().fight.on_map && view.pack().player.strike.is_none();
        self.route.take_if(|route| is_exposed && route.steps.last().is_some_and(is_guarded));
        if let Some(step) = self.walk(view) {
            return Ok(step);
        }
        match self.plan(view)? {
            Step::Do(command) => Ok(command),
            Step::Touch(route) => {
                self.set_out(route, slips);
                self.walk(view).ok_or(Impasse::NoWayFound(self.want))
            }
            Step::Approach(direction, goal) => {
                let way = self.pacing.break_out(view, direction, goal);
                Ok(if is_crossed(&way) { Command::Wait } else { Command::Move(way) })
            }
            _ => Ok(Command::Wait),
        }
    }

    /// The next move along the route, unless it is over or something has come back to block it.
    fn walk(&mut self, view: View<'_>) -> Option<Command> {
        // A status may take a step away, and the rest would then lead elsewhere.
        let is_unsteady = |(id, _): (StatusId, _)| {
            !(view.pack()[id].skips_percent.is_zero() && view.pack()[id].strays_percent.is_zero())
        };
        let is_last_step =
            view.pack().has_rich_fights() && view.statuses(view.player().actor).any(is_unsteady);
        let route = self.route.as_mut()?;
        let (direction, expected) =
            route.steps.pop().map_or((route.facing, Some(route.target)), |step| (step, None));
        let is_as_planned = view.tile_towards(direction).is_some_and(|tile| match expected {
            Some(_) => tile.thing == expected && view.check(Command::Move(direction)).is_ok(),
            None => tile.thing.is_none() && view.can_cross(tile),
        });
        if expected.is_some() || !is_as_planned || is_last_step {
            self.route = None;
        }
        is_as_planned.then_some(Command::Move(direction))
    }

    fn visit(&mut self, view: View<'_>, slips: Slips<'_>) -> Result<Command, Impasse> {
        if let Some(chore) = Advisor::chore(view).filter(|_| self.does_chores) {
            return Ok(chore);
        }
        match self.plan(view)? {
            Step::Do(command) if view.check(command).is_ok() => return Ok(command),
            Step::Touch(route) => self.set_out(route, slips),
            _ => {}
        }
        Ok(Command::Leave)
    }
}
