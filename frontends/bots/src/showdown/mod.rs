//! A seat in a showdown: it loots, buys, talks, votes and fires on what that seat knows.

mod beliefs;
mod talk;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;
use tomlquest_engine::game::{Clue, Command, Remark, Round, SeatId, View};
use tomlquest_engine::pack::{Activity, PhaseId, Role};
use tomlquest_engine::world::Pathfinder;

use self::beliefs::Beliefs;
use self::talk::Floor;
use crate::bot::chance;

/// How far it suspects a stranger, out of 100, which is also its chance of firing at one.
const STRANGER: u32 = 70;
/// One that knows every side holds its fire this often, so as to pass for one that does not.
const BLUFF_PERCENT: u32 = 40;
const SURE: u32 = 80;
/// What being an enemy adds to the blame that one who knows every side lays on a seat.
const SCAPEGOAT: u32 = 30;
/// What an accusation adds to the case for a vote, if it is by one who has claimed a role and is not suspected.
const SWAY: u32 = 45;
/// It takes at least this long to draw.
const QUICKEST_DRAW_MS: u64 = 450;
/// It lingers for up to this many steps' time over what it finds, which leaves a person some loot.
const MOST_LINGERING: u64 = 14;

/// What it has made up its mind to, in one phase.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    phase: Option<(u32, PhaseId)>,
    /// The turn on which it votes or fires, unless it has, or will not.
    acts_on: Option<u64>,
    rests_until: u64,
    /// Whether it plays as a practised person does: it wastes no time over loot, or over a shot that it has decided on.
    is_keen: bool,
}

fn knows_every_side(view: View<'_>) -> bool {
    view.secrets().role.is_some_and(|role| view.pack()[view.pack()[role].team].knows_each_other)
}

/// Whether a seat is known to be an enemy, or known not to be.
fn is_enemy(view: View<'_>, seat: SeatId) -> Option<bool> {
    let (pack, secrets) = (view.pack(), view.secrets());
    let team = pack[secrets.role?].team;
    let is_cleared = |clue: &Clue| matches!(*clue, Clue::Inquest { seats, team: other, either: false } if other != team && seats.contains(&seat));
    match secrets.role_of(seat) {
        _ if seat == view.seat() => Some(false),
        Some(role) => Some(pack[role].team != team),
        None if pack[team].knows_each_other => Some(true),
        None => secrets.clues.iter().any(is_cleared).then_some(false),
    }
}

/// From 0 to 100. Where seats do not talk, firing at a friend raises it; firing at an enemy, or holding fire, lowers it.
fn suspicion(view: View<'_>, round: &Round, seat: SeatId) -> u32 {
    if let Some(is_enemy) = is_enemy(view, seat) {
        return 100 * u32::from(is_enemy);
    }
    if let Some(beliefs) = view.pack().has_talk().then(|| Beliefs::of(view, round)).flatten() {
        return beliefs.suspicion(seat, STRANGER);
    }
    let past = &round.bouts[..round.bouts.len().saturating_sub(round.is_duelling.into())];
    let evidence = past.iter().filter_map(|bout| {
        let (other, has_fired) =
            (bout.opponent_of(seat)?, bout.fired[usize::from(bout.seats[1] == seat)]);
        Some(match (has_fired, is_enemy(view, other)) {
            (true, Some(false)) => 35,
            (true, Some(true)) => -35,
            (true, None) => 20,
            (false, Some(true)) => 30,
            (false, _) => -15,
        })
    });
    STRANGER.saturating_add_signed(evidence.sum()).clamp(5, 95)
}

impl Mind {
    pub fn new(is_keen: bool) -> Self {
        Self { is_keen, ..Self::default() }
    }

    /// Whether it has thought of the phase under way, until when it rests, and any turn that it acts on.
    pub fn memory(&self, view: View<'_>) -> String {
        let has_thought = self.phase == view.round().map(|round| (round.number, round.phase));
        let acts_on = self.acts_on.map_or("never".to_owned(), |turn| turn.to_string());
        format!("{has_thought} {} {acts_on}", self.rests_until)
    }

    pub fn recall(memory: &str, view: View<'_>) -> Option<Self> {
        let [has_thought, rests_until, acts_on] = memory.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let phase = view.round().map(|round| (round.number, round.phase));
        Some(Self {
            phase: phase.filter(|_| has_thought == "true"),
            acts_on: acts_on.parse().ok(),
            rests_until: rests_until.parse().ok()?,
            is_keen: false,
        })
    }

    pub fn action(
        &mut self,
        view: View<'_>,
        paths: &mut Pathfinder,
        whims: &mut ChaCha8Rng,
    ) -> Option<Command> {
        let round = view.round().filter(|round| !round.is_out(view.seat()))?;
        if self.phase.replace((round.number, round.phase)) != Some((round.number, round.phase)) {
            self.think(view, round, whims);
        }
        let allows = |activity| view.pack()[round.phase].allows.contains(&activity);
        let decision =
            self.acts_on.take_if(|turn| *turn <= view.turn()).and_then(|_| {
                match allows(Activity::Fire) {
                    true => Some(Command::Fire),
                    false => vote(view, round, whims).map(Command::Vote),
                }
            });
        decision
            .or_else(|| allows(Activity::Talk).then(|| discuss(view, round, whims)).flatten())
            .or_else(|| allows(Activity::Buy).then(|| purchase(view)).flatten())
            .or_else(|| allows(Activity::Walk).then(|| self.loot(view, paths, whims)).flatten())
            .filter(|&command| view.check(command).is_ok())
    }

    fn think(&mut self, view: View<'_>, round: &Round, whims: &mut ChaCha8Rng) {
        let (pack, left) = (view.pack(), round.ends_on.saturating_sub(view.turn()));
        let delay = match round.bout().and_then(|bout| bout.opponent_of(view.seat())) {
            Some(opponent) if pack[round.phase].allows.contains(&Activity::Fire) => {
                let quickest = QUICKEST_DRAW_MS
                    * u64::from(pack.clock.map_or(1, |clock| clock.turns_per_second))
                    / 1000;
                let (is_informed, suspicion) =
                    (knows_every_side(view), suspicion(view, round, opponent));
                // What it has found out makes it quick, and what it has to hide makes it wait.
                let hesitation = match (is_informed, suspicion) {
                    _ if self.is_keen => 0,
                    (true, _) => 4 * quickest,
                    (_, SURE..) => quickest / 2,
                    _ => 2 * quickest,
                };
                // A stranger whom all suspect is of more use alive.
                let is_a_decoy = is_informed
                    && pack.has_talk()
                    && blame(view, round, opponent) >= SCAPEGOAT + SURE;
                let fires = !is_a_decoy
                    && chance(
                        whims,
                        if is_informed { suspicion.min(100 - BLUFF_PERCENT) } else { suspicion },
                    );
                fires.then(|| {
                    (quickest + whims.next_u64() % (hesitation + 1)).min(left.saturating_sub(1))
                })
            }
            _ => Some(left / 8 + whims.next_u64() % (left / 2 + 1)),
        };
        self.acts_on = delay.map(|delay| view.turn() + delay);
        self.linger(view, whims);
    }

    fn linger(&mut self, view: View<'_>, whims: &mut ChaCha8Rng) {
        self.rests_until = view.turn()
            + u64::from(view.pack().step_turns())
                * (1 + whims.next_u64() % if self.is_keen { 3 } else { MOST_LINGERING });
    }

    fn loot(
        &mut self,
        view: View<'_>,
        paths: &mut Pathfinder,
        whims: &mut ChaCha8Rng,
    ) -> Option<Command> {
        if view.turn() < self.rests_until || view.turns_to_act(view.player().actor) > 0 {
            return None;
        }
        let is_loot = |thing| {
            view.pack()[view.world()[thing].kind].role == Role::Pickup
                && view.check_touch(thing).is_ok()
        };
        let route =
            paths.route_over(view.map(), view.actor().pos, |tile| view.can_cross(tile), is_loot);
        if route.as_ref().is_none_or(|route| route.steps.is_empty()) {
            self.linger(view, whims);
        }
        route.map(|route| Command::Move(route.steps.last().copied().unwrap_or(route.facing)))
    }
}

/// It says its piece, and between two speakers, changes a vote that the talk has made a poor one.
fn discuss(view: View<'_>, round: &Round, whims: &mut ChaCha8Rng) -> Option<Command> {
    const WORTH_A_CHANGE: u32 = 12;
    let floor = talk::floor(view, round)?;
    talk::remark(view, round, floor, whims).or_else(|| {
        let (_, chosen) = view.votes().find(|it| it.0 == view.seat() && floor == Floor::Answers)?;
        round
            .talk()
            .last()
            .filter(|it| it.turn + view.pack()[round.phase].turns as u64 / 8 > view.turn())?;
        let best = vote(view, round, whims)?;
        (blame(view, round, best) > blame(view, round, chosen) + WORTH_A_CHANGE)
            .then_some(Command::Vote(best))
    })
}

/// Its suspicion, or for one that knows every side, how well a vote for an enemy would pass.
fn blame(view: View<'_>, round: &Round, seat: SeatId) -> u32 {
    let is_a_scapegoat =
        view.pack().has_talk() && knows_every_side(view) && is_enemy(view, seat) == Some(true);
    let beliefs = is_a_scapegoat.then(|| Beliefs::of(view, round)).flatten();
    beliefs
        .map_or_else(|| suspicion(view, round, seat), |it| SCAPEGOAT + it.suspicion(seat, STRANGER))
}

/// Whoever it would least miss. Not having been tried yet counts, and so does a vote that is already cast.
fn vote(view: View<'_>, round: &Round, whims: &mut ChaCha8Rng) -> Option<SeatId> {
    let votes_for = |seat| view.votes().filter(|&(_, choice)| choice == seat).count() as u32;
    let believed_accusers = |seat| {
        let accusers = round
            .talk()
            .iter()
            .filter(|it| it.remark == Remark::Accuse(seat) && it.speaker != view.seat());
        let accusers = std::collections::BTreeSet::from_iter(accusers.map(|it| it.speaker));
        let is_believed =
            |&it: &SeatId| round.claim_of(it).is_some() && suspicion(view, round, it) < SURE;
        accusers.into_iter().filter(is_believed).count() as u32 * u32::from(seat != view.seat())
    };
    // Two suspects who have spared each other would again, so one of the two camps sends another.
    let is_a_repeat = |seat: SeatId| {
        let spared =
            round.bouts.iter().filter(|it| it.fired == [false; 2] && view.pack().has_talk());
        spared.filter_map(|it| it.opponent_of(seat)).any(|other| {
            other < seat
                && round.camp_of(other).is_some_and(|it| Some(it) != round.camp_of(seat))
                && suspicion(view, round, other) >= SURE
        })
    };
    round.camps[round.camp_of(view.seat())?].seats.iter().copied().max_by_key(|&seat| {
        let chance = 6 * votes_for(seat)
            + SWAY * believed_accusers(seat)
            + 30 * u32::from(round.last_opponent(seat).is_none())
            + whims.next_u32() % 25;
        // Talk leaves less to chance.
        (
            !is_a_repeat(seat),
            blame(view, round, seat) * if view.pack().has_talk() { 4 } else { 1 } + chance,
        )
    })
}

/// It saves for its next shot first, and pays for no news of those whom it knows already.
fn purchase(view: View<'_>) -> Option<Command> {
    let (pack, player) = (view.pack(), view.player());
    let lacking =
        pack.showdown.iter().flat_map(|showdown| &showdown.shot).find(|&&(counter, need)| {
            player.powers[counter] < need && pack[counter].perk.is_some()
        });
    let others = pack.counters.iter().filter(|(_, counter)| {
        counter.perk.is_some() && lacking.is_none() && !knows_every_side(view)
    });
    lacking
        .map(|&(counter, _)| counter)
        .into_iter()
        .chain(others.map(|(id, _)| id))
        .map(Command::Learn)
        .find(|&command| view.check(command).is_ok())
}
