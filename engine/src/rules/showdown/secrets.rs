//! What one seat knows and the others do not. Nothing here is ever told to another seat.

use crate::pack::{Effect, Id, ItemId, Pack, TeamId, Verb};
use crate::rules::{Rules, Situation};
use crate::state::{Clue, Event, SeatId, Secrets, State};
use crate::world::Dice;

/// So many deals are tried for one that agrees with a seat's clues.
const MOST_DEALS: usize = 200;

impl State {
    pub fn secrets(&self, seat: SeatId) -> &Secrets {
        self.round.as_ref().map_or(Secrets::NONE, |round| &round.secrets[seat.index()])
    }

    fn change_secrets(&mut self, seat: SeatId, change: impl FnOnce(&mut Secrets)) {
        if let Some(round) = &mut self.round {
            change(&mut round.secrets[seat.index()]);
        }
    }

    pub fn team_of(&self, pack: &Pack, seat: SeatId) -> Option<TeamId> {
        Some(pack[self.secrets(seat).role?].team)
    }

    pub fn score_of(&self, pack: &Pack, team: TeamId) -> u32 {
        let members = self.seats().filter(|&seat| self.team_of(pack, seat) == Some(team));
        members.fold(0, |sum, seat| sum.saturating_add(self.secrets(seat).earned))
    }

    fn is_either_of(&self, pack: &Pack, seats: [SeatId; 2], team: TeamId) -> bool {
        seats.iter().any(|&seat| self.team_of(pack, seat) == Some(team))
    }

    /// Gives the other seats roles that agree with all that one seat knows.
    pub fn guess_roles(&mut self, pack: &Pack, knower: SeatId, mut dice: Dice) {
        let own = self.secrets(knower).clone();
        let Some(own_role) = own.role else { return };
        let known = |seat| if seat == knower { Some(own_role) } else { own.role_of(seat) };
        let mut unseen = pack.cards(self.players.len());
        for role in self.seats().filter_map(known) {
            unseen.iter().position(|&card| card == role).map(|index| unseen.swap_remove(index));
        }
        for _ in 0..MOST_DEALS {
            let mut pile = unseen.clone();
            for seat in self.seats() {
                let role = known(seat).or_else(|| dice.draw(&mut pile));
                self.change_secrets(seat, |secrets| secrets.role = role);
            }
            let agrees = |clue: &Clue| match *clue {
                Clue::Inquest { seats, team, either } => {
                    self.is_either_of(pack, seats, team) == either
                }
                Clue::Role { .. } => true,
            };
            if own.clues.iter().all(agrees) {
                break;
            }
        }
        // The team's score is known, and not who earned the rest of it.
        let team = Some(pack[own_role].team);
        let mate = self.seats().find(|&seat| seat != knower && self.team_of(pack, seat) == team);
        if let Some((mate, score)) = mate.zip(own.team_score) {
            self.change_secrets(mate, |secrets| secrets.earned = score.saturating_sub(own.earned));
        }
    }
}

impl<'a> Situation<'a> {
    pub fn secrets(&self) -> &'a Secrets {
        self.state.secrets(self.seat)
    }

    /// Whether an effect that tells of another seat would tell this one anything new.
    pub fn has_secret_to_learn(&self, effect: &Effect) -> bool {
        let Verb::Inquest(asked) = effect.verb else {
            return self.last_opponent().is_some_and(|seat| self.secrets().role_of(seat).is_none());
        };
        let last = self.state.round.as_ref().and_then(|round| round.fallen.last_chunk::<2>());
        let is_known = |clue: &Clue| matches!(clue, Clue::Inquest { seats, team, .. } if (Some(seats), *team) == (last, asked));
        last.is_some() && !self.secrets().clues.iter().any(is_known)
    }
}

impl Rules<'_> {
    /// `dice` decide nothing else, so that nothing that is seen tells of them.
    pub fn deal_roles(&mut self, mut dice: Dice) {
        let (pack, mut pile) = (self.pack, self.pack.cards(self.state.players.len()));
        for seat in self.state.seats() {
            self.state.change_secrets(seat, |secrets| secrets.role = dice.draw(&mut pile));
        }
        self.for_each_seat(|rules| {
            let team = rules.state.team_of(pack, rules.seat);
            if team.is_some_and(|team| pack[team].knows_each_other) {
                rules.state.change_secrets(rules.seat, |secrets| secrets.team_score = Some(0));
                for other in rules.state.seats() {
                    if rules.state.team_of(pack, other) == team {
                        rules.reveal(other);
                    }
                }
            }
        });
    }

    fn learn_clue(&mut self, clue: Clue) {
        if !self.situation().secrets().clues.contains(&clue) {
            self.state.change_secrets(self.seat, |secrets| secrets.clues.push(clue));
        }
        self.tell(Event::Learnt { clue });
    }

    fn reveal(&mut self, seat: SeatId) {
        if let Some(role) = self.state.secrets(seat).role.filter(|_| seat != self.seat) {
            self.learn_clue(Clue::Role { seat, role });
        }
    }

    /// At the end, with no event of its own.
    pub fn reveal_all(&mut self) {
        let clue = |seat| Some(Clue::Role { seat, role: self.state.secrets(seat).role? });
        let all: Vec<Clue> = self.state.seats().filter_map(clue).collect();
        for seat in self.state.seats() {
            self.state.change_secrets(seat, |secrets| secrets.clues.clone_from(&all));
        }
    }

    pub fn unmask(&mut self) {
        self.situation().last_opponent().into_iter().for_each(|seat| self.reveal(seat));
    }

    pub fn hold_inquest(&mut self, team: TeamId) {
        if let Some(&seats) = self.state.round.as_ref().and_then(|round| round.fallen.last_chunk())
        {
            let either = self.state.is_either_of(self.pack, seats, team);
            self.learn_clue(Clue::Inquest { seats, team, either });
        }
    }

    /// The seat has gained some items, which may be points.
    pub fn earn_points(&mut self, item: ItemId, count: u32) {
        let (pack, state) = (self.pack, &mut *self.state);
        let are_points = pack.showdown.as_ref().is_some_and(|it| it.points == Some(item));
        let Some(team) = state.team_of(pack, self.seat).filter(|_| are_points) else { return };
        state.change_secrets(self.seat, |own| own.earned = own.earned.saturating_add(count));
        let score = state.score_of(pack, team);
        for seat in state.seats() {
            if pack[team].knows_each_other && state.team_of(pack, seat) == Some(team) {
                state.change_secrets(seat, |secrets| secrets.team_score = Some(score));
            }
        }
    }
}
