//! Comparing the options of one moment by the real rules: each is tried on a copy, with the rest of the
//! errand played plainly after it.

use tomlquest_engine::game::{Command, Game, Scene, View};
use tomlquest_engine::pack::{Direction, Kind};
use tomlquest_engine::world::{Presence, ThingId};

use super::{End, Runner, Tactic, means_at_hand};
use crate::trials::{Trials, Tried};

/// The work that one option is followed for.
const HORIZON: u64 = 1200;
/// The work that comparing may take in one errand, on each copy. The rest of it is played plainly.
const MOST_WORK: u64 = 16_000;
/// It stops comparing after so many comparisons in a row that found nothing better.
const MOST_IN_VAIN: u32 = 30;
/// A plain way that ends badly is kept to until it is so many steps from that.
const MARGIN: u32 = 15;
/// It waits no longer than this for the ground to change.
const LONGEST_PAUSE: u32 = 60;
/// One who is watchful heeds foes within so many tiles, and looks as many steps ahead.
const WATCHED: u32 = 6;
/// On so many copies, since creatures move at random.
const WATCHED_COPIES: u64 = 6;

#[derive(Clone, Debug, Default)]
pub(super) struct Deliberation {
    is_watchful: bool,
    /// The command until which there is no need to compare, unless the options change.
    calm_until: u32,
    options: Vec<Command>,
    in_vain: u32,
    /// What comparing has taken so far.
    work: u64,
}

/// What options are compared by.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    /// Doing the errand, with the least used up.
    Supplies,
    /// Doing it, with the most health left.
    Health,
    /// Living through the next few steps.
    Safety,
}

/// The more the better, part by part.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    successes: usize,
    /// Of the failures: the damage that they dealt, and how near they came.
    headway: i64,
    worth: i64,
    /// A success is better soon, and a failure late.
    timing: i64,
}

/// What the player has that can be used up: each dose counts for more than any weapon's wear.
fn supplies(view: View<'_>) -> i64 {
    let each = view.player().bag.stacks().iter().map(|stack| {
        let (item, uses) = (&view.pack()[stack.item], stack.durability);
        let doses = if item.on_use.is_empty() { 0 } else { uses.unwrap_or(stack.count).min(1000) };
        let blows =
            uses.zip(item.weapon).map_or(0, |(uses, damage)| uses.saturating_mul(damage.high));
        (i64::from(doses) << 12) + i64::from(blows.min(4000))
    });
    each.sum::<i64>().min(1 << 27)
}

/// Whether it may matter just when a step is taken.
pub(crate) fn is_restless(view: View<'_>, trials: &Trials) -> bool {
    !view.world().active(view.actor().zone).is_empty()
        || (trials.can_time_harm
            && view.turns_to_next_change().is_some_and(|it| it <= LONGEST_PAUSE))
}

/// Whether it is a foe whose doings are left to chance.
pub(crate) fn is_unforeseeable(kind: &Kind) -> bool {
    kind.body
        .as_ref()
        .is_some_and(|body| body.can_do_anything() && (kind.moves() || body.skills.len() > 1))
}

fn is_a_foe_near(view: View<'_>) -> bool {
    let (world, here) = (view.world(), view.actor());
    world.active(here.zone).iter().map(|&id| world.thing(id)).any(|thing| {
        thing.presence == Presence::Here
            && thing.pos.distance(here.pos) <= WATCHED
            && is_unforeseeable(&view.pack()[thing.kind])
    })
}

/// Each with how many times it is given.
fn options(view: View<'_>, trials: &Trials) -> Vec<(Command, u32)> {
    if view.scene() != Scene::Explore {
        let open = view.choices().into_iter().filter(|it| {
            it.refusal.is_none()
                && !matches!(
                    it.command,
                    Command::Flee | Command::Equip(_) | Command::Unequip(_) | Command::Target(_)
                )
        });
        return open
            .filter(|_| matches!(view.scene(), Scene::Fight(_)))
            .map(|it| (it.command, 1))
            .collect();
    }
    let mut all = Vec::from_iter(means_at_hand(view).map(|command| (command, 1)));
    if is_restless(view, trials) {
        let is_foe = |thing: ThingId| view.pack()[view.world()[thing].kind].body.is_some();
        let is_option = |&way: &Direction| {
            (view.can_step(way)
                || view.tile_towards(way).and_then(|it| it.thing).is_some_and(is_foe))
                && view.check(Command::Move(way)).is_ok()
        };
        all.extend(Direction::ALL.into_iter().filter(is_option).map(|way| (Command::Move(way), 1)));
        let pauses = [1, 3 * view.pack().step_turns(), 8 * view.pack().step_turns()].into_iter();
        let pauses = pauses.chain(view.turns_to_next_change().filter(|&it| it <= LONGEST_PAUSE));
        all.extend(pauses.map(|turns| (Command::Wait, turns)));
    }
    all
}

impl Runner {
    /// For the real game, where creatures will not move as they did on the copy.
    pub fn made_watchful(mut self) -> Self {
        self.deliberation.is_watchful = true;
        self
    }

    /// Whether its last comparison found a way to succeed, or to get further.
    pub fn has_hope(&self) -> bool {
        self.deliberation.in_vain == 0
    }

    pub(super) fn deliberate(
        &mut self,
        view: View<'_>,
        usual: Command,
        trials: &mut Trials,
    ) -> Command {
        let is_on_the_map = view.scene() == Scene::Explore;
        if is_on_the_map && view.turns_to_act(view.player().actor) > 0 {
            return usual;
        }
        let (Deliberation { in_vain, work, is_watchful, .. }, before) =
            (&self.deliberation, trials.work);
        let is_watching = *is_watchful && is_on_the_map && is_a_foe_near(view);
        let most = if *is_watchful { 3 * MOST_WORK } else { MOST_WORK };
        let measure = match self.tactic {
            _ if *in_vain >= MOST_IN_VAIN => None,
            Tactic::Sparing if *work < most => Some(Measure::Supplies),
            Tactic::Miserly if 4 * *work < most => Some(Measure::Supplies),
            Tactic::Lavish if 4 * *work < most => Some(Measure::Health),
            _ => None,
        };
        let command = measure.map_or(usual, |measure| self.compare(view, usual, measure, trials));
        self.deliberation.work += trials.work - before;
        if is_watching { self.keep_safe(view, command, trials) } else { command }
    }

    fn compare(
        &mut self,
        view: View<'_>,
        usual: Command,
        measure: Measure,
        trials: &mut Trials,
    ) -> Command {
        let (options, is_on_the_map) = (options(view, trials), view.scene() == Scene::Explore);
        let means = options
            .iter()
            .map(|it| it.0)
            .filter(|it| !matches!(it, Command::Move(_) | Command::Wait));
        let is_as_before = std::mem::replace(&mut self.deliberation.options, means.collect())
            == self.deliberation.options;
        let is_warned = !is_on_the_map && !view.threats().is_empty();
        let is_calm = is_as_before && !is_warned && self.commands < self.deliberation.calm_until;
        if is_calm || options.iter().all(|&option| option == (usual, 1)) {
            return usual;
        }
        let copies = [trials.imagine(view, 0)];
        let (plain, lasts) = self.prospect(&copies, (usual, 1), measure, trials);
        let margin = MARGIN * view.pack().step_turns();
        if (plain.successes > 0 && self.tactic == Tactic::Sparing)
            || (is_on_the_map && lasts > margin + 4)
        {
            self.deliberation.calm_until =
                self.commands + lasts.saturating_sub(margin).clamp(2, margin);
            return usual;
        }
        let (best, choice) = self
            .best_of(options, (plain, usual), |it| self.prospect(&copies, it, measure, trials).0);
        if best.headway > plain.headway {
            self.allow(view, 0);
        }
        let is_gain = best.successes > 0 || best.headway > plain.headway;
        self.deliberation.in_vain = if is_gain { 0 } else { self.deliberation.in_vain + 1 };
        // To put a failure off is worth it only at the last moment.
        let choice = if is_gain || lasts <= 2 * view.pack().step_turns() { choice } else { usual };
        let is_long_fight = choice == usual && !is_on_the_map;
        self.deliberation.calm_until = self.commands + if is_long_fight { lasts / 6 } else { 0 };
        choice
    }

    /// The command that is intended, unless another is less likely to lead to a fall in the next few steps.
    fn keep_safe(&self, view: View<'_>, intended: Command, trials: &mut Trials) -> Command {
        let copies =
            Vec::from_iter((1..=WATCHED_COPIES).map(|sample| trials.imagine(view, sample)));
        let (plain, _) = self.prospect(&copies, (intended, 1), Measure::Safety, trials);
        if plain.successes == copies.len() {
            return intended;
        }
        let options = options(view, trials);
        self.best_of(options, (plain, intended), |it| {
            self.prospect(&copies, it, Measure::Safety, trials).0
        })
        .1
    }

    fn best_of(
        &self,
        options: Vec<(Command, u32)>,
        usual: (Prospect, Command),
        mut prospect_of: impl FnMut((Command, u32)) -> Prospect,
    ) -> (Prospect, Command) {
        let others = options.into_iter().filter(|&option| option != (usual.1, 1));
        let others = others.map(|option| (prospect_of(option), option.0));
        others.fold(usual, |best, other| if other.0 > best.0 { other } else { best })
    }

    /// Of giving a command so many times first. And the fewest commands that any copy lasted.
    fn prospect(
        &self,
        copies: &[Game],
        (first, times): (Command, u32),
        measure: Measure,
        trials: &mut Trials,
    ) -> (Prospect, u32) {
        let (mut sum, mut lasts) = (Prospect::default(), u32::MAX);
        for copy in copies {
            let (mut game, mut runner, dealt) = (copy.clone(), self.clone(), trials.dealt);
            runner.deliberation = Deliberation::default();
            runner.tactic = if self.tactic == Tactic::Rush { self.tactic } else { Tactic::Plain };
            let has_begun = (0..times).all(|_| {
                runner.note(game.view(trials.seat), first);
                trials.apply(&mut game, first) == Tried::Played
            });
            let watched = runner.commands + WATCHED * copy.pack().step_turns();
            let last = if measure == Measure::Safety { watched } else { u32::MAX };
            let end = match has_begun {
                true => trials.within(HORIZON, |trials| runner.run_until(last, &mut game, trials)),
                false => End::Fell,
            };
            let (view, commands) = (game.view(trials.seat), runner.commands - self.commands);
            let (hp, supplies, steps_left) =
                (i64::from(view.actor().hp), supplies(view), runner.path.len() as i64);
            // To have run from a foe, or been whisked away, is not to have done it.
            let has_fled = matches!(copy.view(trials.seat).scene(), Scene::Fight(foe) if view.world()[foe].hp > 0);
            let is_done =
                end == End::Done && !has_fled && (runner.is_over(view) || !runner.has_left(view));
            if trials.is_won(&game) || is_done || (measure == Measure::Safety && end != End::Fell) {
                sum.successes += 1;
                sum.worth += match measure {
                    Measure::Supplies => (supplies << 32) + hp,
                    Measure::Health => (hp << 28) + supplies,
                    Measure::Safety => {
                        (supplies << 32) + (hp << 10) - steps_left - i64::from(times)
                    }
                };
                sum.timing -= i64::from(commands);
            } else {
                if measure != Measure::Safety {
                    sum.headway += 100 * (trials.dealt - dealt) - steps_left;
                }
                sum.timing += i64::from(commands);
            }
            // What is only tried is no part of whatever is trying this errand.
            (trials.dealt, lasts) = (dealt, lasts.min(commands));
        }
        (sum, lasts)
    }
}
