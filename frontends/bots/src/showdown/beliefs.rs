//! Who is likely to be of the hidden side, from all that has been said, voted and fired.

use tomlquest_engine::game::{Clue, Remark, Round, SeatId, Statement, View};
use tomlquest_engine::pack::{Id, SecretRoleId, TeamId};

/// How likely an honest seat is to say what is false. A person may be one, and may be bluffing.
const SLIP: f64 = 0.03;

/// A guess at who is hidden, as a bit for each seat.
#[derive(Clone, Copy)]
struct Guess(u32);

impl Guess {
    fn has(self, seat: SeatId) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    /// One of four, by whether each of two seats is hidden: neither, the second, the first, or both.
    fn pick(self, first: SeatId, second: SeatId, odds: [f64; 4]) -> f64 {
        odds[2 * usize::from(self.has(first)) + usize::from(self.has(second))]
    }
}

/// What a seat makes of the others. One that knows every side thinks as an onlooker would, to see who is suspected.
pub(super) struct Beliefs {
    chances: Vec<f64>,
    /// The mean of those of the others who are still in.
    usual: f64,
}

struct Evidence<'a> {
    view: View<'a>,
    round: &'a Round,
    cards: Vec<SecretRoleId>,
    team: TeamId,
    is_informed: bool,
}

impl Beliefs {
    pub fn of(view: View<'_>, round: &Round) -> Option<Self> {
        let (pack, seats) = (view.pack(), view.seats().count());
        let team = pack[view.secrets().role?].team;
        let evidence = Evidence {
            view,
            round,
            cards: pack.cards(seats),
            team,
            is_informed: pack[team].knows_each_other,
        };
        let hidden = evidence.cards.iter().filter(|&&it| evidence.is_hidden(it)).count() as u32;
        let (mut chances, mut total) = (vec![0.0; seats], f64::MIN_POSITIVE);
        for guess in (0..1_u32 << seats)
            .filter(|it| it.count_ones() == hidden)
            .map(Guess)
            .filter(|&it| evidence.allows(it))
        {
            let weight = evidence.weight(guess);
            total += weight;
            view.seats().filter(|&it| guess.has(it)).for_each(|it| chances[it.index()] += weight);
        }
        chances.iter_mut().for_each(|it| *it /= total);
        let others = view.seats().filter(|&it| it != view.seat() && !round.is_out(it));
        let usual = others.clone().map(|it| chances[it.index()]).sum::<f64>()
            / others.count().max(1) as f64;
        Some(Self { chances, usual })
    }

    /// From 0 to 100, and `stranger` for one who is no more likely to be hidden than the rest.
    pub fn suspicion(&self, seat: SeatId, stranger: u32) -> u32 {
        let odds = |chance: f64| chance.clamp(0.001, 0.999) / (1.0 - chance.clamp(0.001, 0.999));
        let ratio = odds(self.chances[seat.index()]) / odds(self.usual.min(0.5))
            * odds(f64::from(stranger) / 100.0);
        (100.0 * ratio / (1.0 + ratio)) as u32
    }
}

impl Evidence<'_> {
    fn is_hidden(&self, role: SecretRoleId) -> bool {
        (self.view.pack()[role].team == self.team) == self.is_informed
    }

    /// Whether a guess would have an inquest say yes, if it can tell.
    fn inquest(&self, guess: Guess, seats: &[SeatId], team: TeamId) -> Option<bool> {
        let is_the_hidden =
            self.cards.iter().all(|&it| self.is_hidden(it) == (self.view.pack()[it].team == team));
        is_the_hidden.then(|| seats.iter().any(|&it| guess.has(it)))
    }

    fn allows(&self, guess: Guess) -> bool {
        let agrees = |clue: &Clue| match *clue {
            Clue::Role { seat, role } => guess.has(seat) == self.is_hidden(role),
            Clue::Inquest { seats, team, either } => {
                self.inquest(guess, &seats, team).is_none_or(|it| it == either)
            }
            _ => true,
        };
        let goes_on = self.view.seats().any(|it| guess.has(it) && !self.round.is_out(it));
        goes_on
            && (self.is_informed
                || (!guess.has(self.view.seat()) && self.view.secrets().clues.iter().all(agrees)))
    }

    fn weight(&self, guess: Guess) -> f64 {
        let round = self.round;
        let settled = &round.bouts[..round.bouts.len().saturating_sub(round.is_duelling.into())];
        let duels = settled.iter().map(|it| match it.fired {
            [false, false] => guess.pick(it.seats[0], it.seats[1], [1.0, 0.7, 0.7, 5.0]),
            _ => guess.pick(it.seats[0], it.seats[1], [1.0, 1.0, 1.0, SLIP]),
        });
        let votes =
            round.ballots.iter().map(|it| guess.pick(it.voter, it.choice, [1.0, 1.0, 1.1, 0.5]));
        let words = round.statements.iter().map(|it| self.likelihood(guess, it));
        let silences = self
            .view
            .seats()
            .filter(|&it| guess.has(it) && is_evasive(self.view, round, it))
            .map(|_| 12.0);
        duels.chain(votes).chain(words).chain(silences).product::<f64>()
            * self.likelihood_of_claims(guess)
    }

    fn likelihood(&self, guess: Guess, said: &Statement) -> f64 {
        let speaker = said.speaker;
        match said.remark {
            Remark::Accuse(seat) => guess.pick(speaker, seat, [1.0, 1.15, 1.2, 0.25]),
            Remark::Trust(seat) => guess.pick(speaker, seat, [1.0, 0.9, 0.9, 1.8]),
            Remark::Claim(seat, role) if seat == speaker && self.is_hidden(role) => {
                guess.pick(seat, seat, [SLIP, 0.0, 0.0, 1.0])
            }
            Remark::Claim(seat, _) if seat == speaker => 1.0,
            Remark::Claim(seat, role) if self.is_hidden(role) => {
                guess.pick(speaker, seat, [SLIP, 1.0, 0.4, SLIP])
            }
            Remark::Claim(seat, _) => guess.pick(speaker, seat, [1.0, SLIP, 0.2, 1.0]),
            Remark::Report(_) if guess.has(speaker) => 0.3,
            Remark::Report(either) => {
                let out = self
                    .round
                    .fallen
                    .get(..said.seats_out as usize)
                    .and_then(<[_]>::last_chunk::<2>);
                let team = self.view.pack().showdown.as_ref().and_then(|it| it.inquest);
                let truth = out.zip(team).and_then(|(out, team)| self.inquest(guess, out, team));
                if truth.is_none_or(|it| it == either) { 1.0 } else { SLIP }
            }
            _ => 1.0,
        }
    }

    /// No role has more honest claims than cards.
    fn likelihood_of_claims(&self, guess: Guess) -> f64 {
        let own = self.view.secrets().role.filter(|_| !self.is_informed);
        let claim = |seat| own.filter(|_| seat == self.view.seat()).or(self.round.claim_of(seat));
        let mut unclaimed = self.cards.clone();
        let honest = self.view.seats().filter(|&it| !guess.has(it)).filter_map(claim);
        honest
            .map(|role| {
                unclaimed
                    .iter()
                    .position(|&it| it == role)
                    .map(|it| unclaimed.swap_remove(it))
                    .map_or(SLIP, |_| 1.0)
            })
            .product()
    }
}

/// Whether a seat has been asked for its role, has had time to answer, and has not.
pub(super) fn is_evasive(view: View<'_>, round: &Round, seat: SeatId) -> bool {
    const SECONDS_TO_ANSWER: u32 = 10;
    let time = u64::from(SECONDS_TO_ANSWER * view.pack().clock.map_or(1, |it| it.turns_per_second));
    let is_overdue =
        |it: &Statement| it.remark == Remark::Ask(seat) && it.turn + time <= view.turn();
    round.claim_of(seat).is_none() && round.statements.iter().any(is_overdue)
}
