//! When to trust the usual play, and when to search. The usual play is rehearsed on a copy, at the start and
//! before what cannot be undone. If it would fail, or has, errands are searched for a way that does not.

mod rehearsal;
mod risks;

use tomlquest_engine::analysis::Scope;
use tomlquest_engine::game::{Command, Game, Luck, Scene, View};
use tomlquest_engine::pack::{Mark, Pack, ZoneId};

use self::rehearsal::{Ending, Outlook, rehearse};
use self::risks::{further_samples, is_final, is_forgiving, is_plain};
use crate::attempts::Attempts;
use crate::routine::Routine;
use crate::search::{Plan, Search, Sequel, solve_puzzle};
use crate::trials::{Trials, Tried};
use crate::watchdog::Watchdog;

/// The work of one search, of a rehearsal, and of shortening a plan.
const SEARCH_WORK: u64 = 600_000;
const REHEARSAL_WORK: u64 = 30_000;
const SHORTENING_WORK: u64 = 150_000;
/// Each real command earns so much work, for rehearsals besides those that are due.
const CREDIT_A_COMMAND: u64 = 10;
/// A failure is near when it is no more than so many commands away.
const NEAR: u64 = 40;
/// With nothing to win, it looks again after so many commands.
const UNWINNABLE_TRUST: u64 = 1000;
/// Where the known ground ends soon, so does a rehearsal. It is still good for so many commands.
const LEAST_TRUST: u64 = 6;
/// No more damage than this is allowed for, besides what the odds say, as a percentage of that.
const MOST_CAUTION: u32 = 175;
/// Luck is judged on so many copies.
const SAMPLES: u64 = 6;

/// Whether fights are on a dark map, against foes that mark their blows.
fn is_a_brawl(pack: &Pack) -> bool {
    pack.fight.on_map && pack.has_sight() && pack.skills().any(|(_, it)| it.warns)
}

#[derive(Clone, Debug)]
pub(crate) struct Foresight {
    pub trials: Trials,
    pub watchdog: Watchdog,
    /// What the last search that failed had tried.
    pub attempts: Attempts,
    /// Whether the advisor's model is the whole of the pack, and nothing in it runs out.
    is_plain: bool,
    /// How many rehearsals it takes, besides one, to meet the ill luck that the pack can bring.
    further_samples: u64,
    /// The commands for which the usual play is trusted.
    trust: u64,
    /// Where the player last was.
    zone: ZoneId,
    /// The work of the last rehearsal.
    last_rehearsal: u64,
    /// What may be spent on rehearsing before what cannot be undone.
    credit: u64,
    search_work: u64,
    /// All that is left for searches.
    reserve: u64,
    /// How many facts the game had had when a search last failed, and whether the failure was near.
    failed_at: Option<(usize, bool)>,
}

impl Foresight {
    /// `searches` is how many whole searches it may make in a game.
    pub fn new(view: View<'_>, searches: u64) -> Self {
        let scope = Scope::of(view);
        let is_plain = is_plain(view.pack(), &scope);
        // Each command of a brawl takes far longer than it is counted for.
        let search_work =
            if is_plain || is_forgiving(view.pack(), &scope) || is_a_brawl(view.pack()) {
                SEARCH_WORK / 10
            } else {
                SEARCH_WORK
            };
        Self {
            trials: Trials::new(view, &scope),
            watchdog: Watchdog::new(view, &scope),
            attempts: Attempts::default(),
            is_plain,
            further_samples: further_samples(view.pack(), &scope),
            trust: 0,
            zone: view.actor().zone,
            last_rehearsal: 0,
            credit: 2 * REHEARSAL_WORK,
            search_work,
            reserve: search_work.saturating_mul(if is_plain { 1 } else { searches }),
            failed_at: None,
        }
    }

    /// Whether it is time to rehearse, so many commands after the last time that this was asked.
    #[inline]
    pub fn is_due(&mut self, view: View<'_>, commands: u64, next: Option<Command>) -> bool {
        let has_arrived = std::mem::replace(&mut self.zone, view.actor().zone) != view.actor().zone;
        // In a large world, one who goes to and fro cannot rehearse at each crossing.
        let is_worth_a_look = || {
            view.pack().has_puzzles()
                || self.credit >= self.last_rehearsal
                || view.count(Mark::Zone(self.zone)) <= 1
        };
        self.trust = if has_arrived && view.pack().shifts() && is_worth_a_look() {
            0
        } else {
            self.trust.saturating_sub(commands)
        };
        self.credit =
            self.credit.saturating_add(commands * CREDIT_A_COMMAND).min(4 * REHEARSAL_WORK);
        let can_afford = self.credit >= self.last_rehearsal;
        // Nobody has set a riddle in the wild, and a copy holds little of it.
        !(self.is_plain || view.is_in_the_wild())
            && (self.trust == 0
                || (can_afford
                    && next.is_some_and(|it| {
                        is_final(view, it)
                            && (!self.trials.has_encounters || matches!(it, Command::Move(_)))
                    })))
    }

    /// Whether the last rehearsal took so little that one more would not be felt.
    pub fn is_rehearsal_cheap(&self) -> bool {
        !self.is_plain && !self.trials.has_encounters && self.last_rehearsal < REHEARSAL_WORK / 20
    }

    /// For a game that may go on for ever: gives back a share of one search's work, up to a few whole ones.
    pub fn recover(&mut self) {
        self.reserve = (self.reserve + self.search_work / 100).min(3 * self.search_work);
    }

    pub fn limit_searches(&mut self, work: u64) {
        (self.search_work, self.reserve) = (self.search_work.min(work), self.reserve.min(work));
    }

    pub fn distrust(&mut self) {
        self.trust = 0;
    }

    /// A plan to follow instead, if the usual play would fail after its next command.
    pub fn look_ahead(
        &mut self,
        view: View<'_>,
        routine: &mut Routine,
        next: Option<Command>,
    ) -> Option<Plan> {
        if view.is_in_the_wild()
            || !(Scope::of(view).has_a_win(view.pack()) || view.pack().has_unknowns())
        {
            (self.trust, self.last_rehearsal) = (UNWINNABLE_TRUST, u64::MAX);
            return None;
        }
        // A try costs little to one who comes back from a defeat.
        let is_safe = view.player().story.checkpoint.is_some();
        // The worst luck wins no fight in which a blow can miss.
        let is_rich = view.pack().has_rich_fights();
        let pessimism = Some(routine.traits.habits.pessimism).filter(|_| !is_safe && !is_rich);
        let before = self.trials.work;
        let mut outlook = self.rehearse(view, (routine, next), Luck::new(pessimism, None), 0);
        // One rehearsal may have been lucky.
        let is_long = self.trials.work - before > REHEARSAL_WORK / 8 || self.trials.has_encounters;
        let is_wary = pessimism > Some(0) && !is_long;
        for sample in (1..=self.further_samples).filter(|_| is_wary) {
            let luck = Luck::new(pessimism, (sample == 1).then_some(true));
            if outlook.ending != Ending::Failed {
                outlook = self.rehearse(view, (routine, next), luck, sample);
            }
        }
        if is_rich && outlook.ending == Ending::Failed && outlook.has_fallen {
            outlook = self.grow_warier(view, routine).unwrap_or(outlook);
        }
        (self.trust, self.last_rehearsal) = (
            1 + outlook.commands / if is_long && outlook.ending != Ending::Failed { 1 } else { 2 },
            self.trials.work - before,
        );
        self.trust = self.trust.max(if view.pack().has_unknowns() { LEAST_TRUST } else { 0 });
        self.credit = self.credit.saturating_sub(self.last_rehearsal);
        let routine = &*routine;
        let by_chance = |this: &mut Self, sample| {
            this.rehearse(view, (routine, next), Luck::default(), sample).ending != Ending::Failed
        };
        if outlook.ending != Ending::Failed {
            return None;
        }
        // No plan says which fights will come, so a fall is ill luck, and a dead end is searched from when it is near.
        if self.trials.has_encounters && (outlook.has_fallen || outlook.commands > NEAR) {
            return None;
        }
        // Nor does one hold in a brawl in the dark, where each move answers the foes' last.
        if is_a_brawl(view.pack()) && outlook.has_fallen {
            return None;
        }
        // In real time no plan holds for long, so it is enough that the usual play can win.
        if view.pack().clock.is_some() && (1..SAMPLES).any(|sample| by_chance(self, sample)) {
            self.trust = u64::MAX;
            return None;
        }
        self.watchdog.look(view);
        let is_near = outlook.commands <= NEAR || outlook.worth <= self.watchdog.worth();
        let (plan, is_gamble) = self.search(view, routine, is_near)?;
        if is_gamble {
            let usual = (1..=SAMPLES).filter(|&sample| by_chance(self, sample)).count();
            let planned = (1..=SAMPLES).filter(|&sample| {
                let game = self.trials.imagine(view, sample);
                usual > 0
                    && self
                        .trials
                        .within(REHEARSAL_WORK, |trials| plan.wins_by_chance(game, trials))
            });
            if usual > planned.count() {
                self.failed_at = Some((usize::MAX, true));
                return None;
            }
        }
        Some(plan)
    }

    /// Allows for more damage in every fight from now on, if that is all that the usual play lacks.
    fn grow_warier(&mut self, view: View<'_>, routine: &mut Routine) -> Option<Outlook> {
        let (mut traits, is_planning) =
            (routine.traits, matches!(view.scene(), Scene::Explore | Scene::Npc(_)));
        while is_planning
            && traits.habits.pessimism > 0
            && traits.habits.caution_percent < MOST_CAUTION
        {
            traits.habits.caution_percent = 2 * traits.habits.caution_percent + 25;
            let warier = Routine::new(traits, view);
            let outlook = self.rehearse(view, (&warier, None), Luck::default(), 0);
            if outlook.ending != Ending::Failed {
                *routine = warier;
                return Some(outlook);
            }
        }
        None
    }

    /// A plan for where the usual play has nothing to try.
    pub fn find_way(&mut self, view: View<'_>, routine: &Routine) -> Option<Plan> {
        if is_a_brawl(view.pack()) && view.pursuers().next().is_some() {
            return None;
        }
        self.failed_at.take_if(|&mut (facts, _)| facts == usize::MAX);
        Some(self.search(view, routine, true)?.0)
    }

    /// With whether the plan counts on luck. One that only makes headway will do when failure `is_near`.
    fn search(&mut self, view: View<'_>, routine: &Routine, is_near: bool) -> Option<(Plan, bool)> {
        self.watchdog.look(view);
        let facts = self.watchdog.history.len();
        let is_repeat =
            self.failed_at.is_some_and(|(then, was_near)| !is_near || (was_near && facts <= then));
        if is_repeat || self.reserve < self.search_work / 10 {
            return None;
        }
        let before = self.trials.work;
        if view.is_in_a_puzzle() {
            let start = self.trials.imagine(view, 0);
            if let Some(plan) =
                self.trials.within(self.search_work, |trials| solve_puzzle(&start, trials))
            {
                return Some((plan, false));
            }
        }
        let (watchdog, traits) = (&self.watchdog, routine.traits);
        // With nothing to win, any way to go on will do.
        let can_win = Scope::of(view).has_a_win(view.pack()) || view.pack().has_unknowns();
        let is_new = |zone| zone != view.actor().zone && view.count(Mark::Zone(zone)) == 0;
        let mut sequel = |game: &Game, trials: &mut Trials| {
            let (view, mut game) = (game.view(trials.seat), game.clone());
            trials.work += view.world().things().size_hint().1.unwrap_or(0) as u64 + 100;
            let (routine, luck) =
                (Routine::new(traits, view), Luck::new(Some(traits.habits.pessimism), None));
            game.assume(luck);
            match rehearse(game, routine, watchdog.clone(), (luck, trials)) {
                Outlook { ending: Ending::Won, .. } => Sequel::Well,
                Outlook { ending: Ending::Open, .. } if !trials.is_spent() => Sequel::Well,
                Outlook { ending: Ending::Puzzled, zone, .. } if is_new(zone) => Sequel::Well,
                Outlook { commands: 100.., new_facts: 3.., .. } if can_win => Sequel::Further,
                Outlook { commands: 20.., new_facts: 1.., .. } if !can_win => Sequel::Well,
                _ => Sequel::Nowhere,
            }
        };
        // Little has changed since a search that failed.
        let work = self.search_work
            / if !can_win {
                10
            } else if self.failed_at.is_some() {
                4
            } else {
                1
            };
        let start = self.trials.imagine(view, 0);
        let mut found = self.trials.within(self.reserve.min(work), |trials| {
            Search::new(&watchdog.stakes, trials, &watchdog.history, Some(&mut sequel))
                .run(&start, Some(traits.habits.pessimism))
        });
        if let Some(plan) = found.plan.as_mut().filter(|plan| plan.wins && !found.is_gamble) {
            self.trials.within(SHORTENING_WORK, |trials| plan.shorten(&start, trials));
        }
        let work = self.trials.work - before;
        self.reserve =
            self.reserve.saturating_sub(if found.plan.is_some() { work / 4 } else { work });
        let is_gamble = found.is_gamble && found.plan.is_some();
        // Against the clock, the best state is a late one, from which there would be no time to mend anything.
        if let Some(plan) = found.headway.as_mut().filter(|_| self.trials.can_time_harm) {
            plan.legs.truncate(plan.legs.len().div_ceil(2));
        }
        let plan = found.plan.or(found.headway.filter(|_| is_near));
        self.failed_at = (plan.is_none()
            && (work > REHEARSAL_WORK / 10 || view.pack().has_unknowns()))
        .then_some((facts, is_near));
        self.attempts = Attempts::new(view, found.errands, &found.first_tries);
        Some((plan?, is_gamble))
    }

    fn rehearse(
        &mut self,
        view: View<'_>,
        (routine, next): (&Routine, Option<Command>),
        luck: Luck,
        sample: u64,
    ) -> Outlook {
        let mut game = self.trials.imagine(view, sample);
        game.assume(luck);
        match next.map(|command| self.trials.apply(&mut game, command)) {
            None | Some(Tried::Played) => {
                rehearse(game, routine.clone(), self.watchdog.clone(), (luck, &mut self.trials))
            }
            Some(_) => Outlook {
                ending: Ending::Failed,
                has_fallen: true,
                zone: view.actor().zone,
                commands: 0,
                new_facts: 0,
                worth: 0,
            },
        }
    }
}
