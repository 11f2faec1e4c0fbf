//! What a seat says. One that knows every side lies, and any other tells the truth as it sees it.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;
use tomlquest_engine::game::{Clue, Command, Remark, Round, SeatId, View};
use tomlquest_engine::pack::SecretRoleId;

use super::beliefs::Beliefs;
use super::{STRANGER, SURE, is_enemy, knows_every_side};
use crate::bot::chance;

/// Each seat has the floor so many times in a phase.
const TURNS_TO_SPEAK: u64 = 3;
/// With nothing pressing to say, it gives an opinion this often.
const OPINION_PERCENT: u32 = 60;
/// One with something to hide claims a rare role, or makes a finding up, this often.
const BOLD_PERCENT: u32 = 25;
/// It stands up for one whom it suspects no more than this.
const TRUSTED: u32 = 45;

/// Whose moment it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Floor {
    Own,
    /// Between two turns to speak, for whoever has been asked.
    Answers,
}

/// Seats speak in turn, so that a person can follow.
pub(super) fn floor(view: View<'_>, round: &Round) -> Option<Floor> {
    let seats = Vec::from_iter(view.seats().filter(|&it| !round.is_out(it)));
    let (turns, count) = (u64::from(view.pack()[round.phase].turns), seats.len() as u64);
    let pause = (turns / (TURNS_TO_SPEAK * count + 1)).max(2);
    let gone = turns.saturating_sub(round.ends_on.saturating_sub(view.turn()));
    let has_spoken =
        round.talk().iter().any(|it| (it.speaker, it.turn) == (view.seat(), view.turn()));
    let speaker = seats[((gone / pause + 3 * u64::from(round.number)) % count) as usize];
    match gone % pause {
        _ if has_spoken || gone < pause => None,
        0 => (speaker == view.seat()).then_some(Floor::Own),
        rest => (rest == pause * 2 / 3).then_some(Floor::Answers),
    }
}

pub(super) fn remark(
    view: View<'_>,
    round: &Round,
    floor: Floor,
    whims: &mut ChaCha8Rng,
) -> Option<Command> {
    let (own, role) = (view.seat(), view.secrets().role?);
    let is_pressed = round.talk().iter().any(|it| match it.remark {
        Remark::Ask(seat) => seat == own,
        Remark::Accuse(seat) => seat == own && floor == Floor::Own,
        Remark::Claim(seat, claimed) if seat == it.speaker => {
            floor == Floor::Own && claimed == role && is_rare(view, role)
        }
        Remark::Claim(seat, _) => seat == own && floor == Floor::Own,
        _ => false,
    });
    let mut remarks = Vec::new();
    // An answer is a little late if it takes thinking up.
    if is_pressed && round.claim_of(own).is_none() && (!knows_every_side(view) || chance(whims, 50))
    {
        remarks.push(Remark::Claim(own, cover(view, round, whims).unwrap_or(role)));
    }
    if floor == Floor::Own {
        let is_new = |remark: &Remark| {
            !round.statements.iter().any(|it| {
                (it.speaker == own || remark.subject().is_none())
                    && it.remark == *remark
                    && (remark.subject().is_some() || it.seats_out as usize == round.fallen.len())
            })
        };
        remarks.extend(findings(view, round, whims).into_iter().filter(is_new));
        remarks.extend(opinions(view, round, &Beliefs::of(view, round)?, whims));
    }
    remarks.into_iter().map(Command::Remark).find(|&it| view.check(it).is_ok())
}

fn is_rare(view: View<'_>, role: SecretRoleId) -> bool {
    view.pack().cards(view.seats().count()).iter().filter(|&&it| it == role).count() == 1
}

/// The role that one with something to hide goes by: as a rule, the commonest of the other side's.
fn cover(view: View<'_>, round: &Round, whims: &mut ChaCha8Rng) -> Option<SecretRoleId> {
    let (pack, own) = (view.pack(), view.secrets().role.filter(|_| knows_every_side(view))?);
    let mut cards = pack.cards(view.seats().count());
    cards.retain(|&it| pack[it].team != pack[own].team);
    let is_free = |&role: &SecretRoleId| {
        is_rare(view, role) && view.seats().all(|it| round.claim_of(it) != Some(role))
    };
    let rare = cards.iter().copied().find(is_free).filter(|_| chance(whims, BOLD_PERCENT));
    rare.or(cards.iter().copied().max_by_key(|role| cards.iter().filter(|&it| it == role).count()))
}

/// What it has found out, or could be believed to have.
fn findings(view: View<'_>, round: &Round, whims: &mut ChaCha8Rng) -> Vec<Remark> {
    if knows_every_side(view) {
        let has_told = round.statements.iter().any(|it| {
            it.speaker == view.seat()
                && matches!(it.remark, Remark::Claim(seat, _) if seat != it.speaker)
        });
        let faced = round
            .last_opponent(view.seat())
            .filter(|&it| !round.is_out(it) && !has_told && chance(whims, BOLD_PERCENT));
        let lie = |seat| {
            let role =
                if is_enemy(view, seat)? { view.secrets().role } else { round.claim_of(seat) };
            Some(Remark::Claim(seat, role?))
        };
        return faced.and_then(lie).into_iter().collect();
    }
    let told = |clue: &Clue| match *clue {
        Clue::Role { seat, role } => Some(Remark::Claim(seat, role)),
        Clue::Inquest { seats, either, .. } if round.fallen.ends_with(&seats) => {
            Some(Remark::Report(either))
        }
        _ => None,
    };
    view.secrets().clues.iter().filter_map(told).collect()
}

/// What it would say of the others, the most pressing first.
fn opinions(
    view: View<'_>,
    round: &Round,
    beliefs: &Beliefs,
    whims: &mut ChaCha8Rng,
) -> Vec<Remark> {
    let others = view.seats().filter(|&it| it != view.seat() && !round.is_out(it));
    let mut ranked =
        Vec::from_iter(others.map(|it| (beliefs.suspicion(it, STRANGER), whims.next_u32(), it)));
    ranked.sort_unstable();
    let is_lying = knows_every_side(view);
    let is_mate = |seat: SeatId| is_lying && is_enemy(view, seat) == Some(false);
    let echoes = |remark| round.talk().iter().filter(|it| it.remark == remark).count();
    let suspect =
        ranked.iter().rfind(|it| !is_mate(it.2)).filter(|it| it.0 > STRANGER + 3 || is_lying);
    let accusation = suspect.map(|it| (it.0, Remark::Accuse(it.2))).filter(|it| echoes(it.1) < 3);
    let friend = ranked
        .iter()
        .find(|it| it.0 <= TRUSTED || (is_mate(it.2) && echoes(Remark::Accuse(it.2)) > 0));
    let trust = friend.map(|it| Remark::Trust(it.2)).filter(|&it| echoes(it) < 2);
    let mut unheard = ranked
        .iter()
        .rev()
        .map(|it| it.2)
        .filter(|&it| round.claim_of(it).is_none() && !is_mate(it));
    let question = unheard.find(|&it| echoes(Remark::Ask(it)) == 0).map(Remark::Ask);
    let pressing = accusation.filter(|it| it.0 >= SURE).map(|it| it.1);
    let idle = [question, accusation.map(|it| it.1), trust]
        .map(|it| it.filter(|_| chance(whims, OPINION_PERCENT)));
    pressing.into_iter().chain(idle.into_iter().flatten()).collect()
}
