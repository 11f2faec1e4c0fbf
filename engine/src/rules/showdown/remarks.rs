//! What seats say to each other.

use crate::pack::Id;
use crate::rules::{Rules, Situation};
use crate::state::{Event, Refusal, Remark, Round, Statement};

impl Situation<'_> {
    /// A lie is allowed, so this asks nothing of any secret.
    pub fn check_remark(&self, round: &Round, remark: Remark) -> Result<(), Refusal> {
        let (showdown, seats) = (self.pack.showdown.as_ref(), self.state.players.len());
        let is_another = |seat: crate::state::SeatId| {
            seat != self.seat && seat.index() < seats && !round.is_out(seat)
        };
        let makes_sense = match remark {
            Remark::Claim(seat, role) => {
                seat.index() < seats && role.index() < self.pack.roles.len()
            }
            Remark::Report(_) => {
                round.fallen.len() >= 2 && showdown.is_some_and(|it| it.inquest.is_some())
            }
            Remark::Accuse(seat) | Remark::Trust(seat) | Remark::Ask(seat) => is_another(seat),
        };
        let own = round.talk().iter().filter(|it| it.speaker == self.seat);
        // Whoever is asked may always answer.
        let is_an_answer = matches!(remark, Remark::Claim(seat, _) if seat == self.seat)
            && round.claim_of(self.seat).is_none();
        let has_turns = own.clone().count() < showdown.map_or(0, |it| it.remarks as usize);
        match makes_sense {
            false => Err(Refusal::NothingToSay),
            _ if own.clone().any(|it| it.remark == remark) || !(has_turns || is_an_answer) => {
                Err(Refusal::SaidEnough)
            }
            true => Ok(()),
        }
    }

    /// All that makes sense, whether or not the seat may say more.
    pub fn remarks(&self, round: &Round) -> Vec<Remark> {
        let (mut all, others) = (Vec::new(), self.state.seats().filter(|&it| it != self.seat));
        all.extend(self.pack.roles.ids().map(|role| Remark::Claim(self.seat, role)));
        all.extend([true, false].map(Remark::Report));
        for seat in others {
            all.extend([Remark::Accuse(seat), Remark::Trust(seat), Remark::Ask(seat)]);
            all.extend(self.pack.roles.ids().map(|role| Remark::Claim(seat, role)));
        }
        all.retain(|&it| self.check_remark(round, it) != Err(Refusal::NothingToSay));
        all
    }
}

impl Rules<'_> {
    pub fn remark(&mut self, remark: Remark) {
        let (speaker, turn) = (self.seat, self.state.clock.turn());
        let Some(round) = &mut self.state.round else { return };
        round.statements.push(Statement {
            round: round.number,
            turn,
            seats_out: round.fallen.len() as u32,
            speaker,
            remark,
        });
        self.tell_all(Event::Remarked { speaker, remark });
    }
}
