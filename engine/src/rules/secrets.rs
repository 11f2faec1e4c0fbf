//! What one seat knows and the others do not. Nothing here is ever told to another seat.

use serde::{Deserialize, Serialize};

use super::{Event, Rules, SeatId, State};
use crate::pack::{Id, ItemId, Pack, SecretRoleId, TeamId};
use crate::world::Dice;

/// What only one seat knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Secrets {
    /// Its role, in a game that deals them.
    pub role: Option<SecretRoleId>,
    /// What it has learnt of the others, in order.
    pub clues: Vec<Clue>,
    /// All the points that it has gained.
    pub earned: u32,
    /// Its team's, if they know each other.
    pub team_score: Option<u32>,
}

/// Something that a seat has learnt of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Clue {
    /// A seat has this role.
    Role { seat: SeatId, role: SecretRoleId },
    /// Of two seats that are out, either was of a team, or neither was.
    Inquest { seats: [SeatId; 2], team: TeamId, either: bool },
}

impl Secrets {
    /// Another seat's role, if that has been learnt.
    pub fn role_of(&self, other: SeatId) -> Option<SecretRoleId> {
        self.clues.iter().find_map(|clue| match *clue {
            Clue::Role { seat, role } if seat == other => Some(role),
            _ => None,
        })
    }
}

impl State {
    pub(super) fn team_of(&self, pack: &Pack, seat: SeatId) -> Option<TeamId> {
        Some(pack[self.player(seat).secrets.role?].team)
    }

    pub(super) fn score_of(&self, pack: &Pack, team: TeamId) -> u32 {
        let members = self.seats().filter(|&seat| self.team_of(pack, seat) == Some(team));
        members.fold(0, |sum, seat| sum.saturating_add(self.player(seat).secrets.earned))
    }
}

impl Rules<'_> {
    /// `dice` decide nothing else, so that nothing that is seen tells of them.
    pub(super) fn deal_roles(&mut self, mut dice: Dice) {
        let (pack, seats) = (self.pack, self.state.players.len());
        let counted = pack.roles.iter().flat_map(|(id, role)| {
            std::iter::repeat_n(
                id,
                role.count.as_ref().and_then(|count| count.at(seats as u32)).unwrap_or(0) as usize,
            )
        });
        let rest =
            pack.roles.iter().filter(|(_, role)| role.count.is_none()).map(|(id, _)| id).cycle();
        let mut pile: Vec<SecretRoleId> = counted.chain(rest).take(seats).collect();
        self.state.players.iter_mut().for_each(|player| player.secrets.role = dice.draw(&mut pile));
        self.for_each_seat(|rules| {
            let Some(role) = rules.player().secrets.role else { return };

            if pack[pack[role].team].knows_each_other {
                rules.player().secrets.team_score = Some(0);
                for other in rules.state.seats() {
                    if rules.state.team_of(pack, other) == Some(pack[role].team) {
                        rules.reveal(other);
                    }
                }
            }
        });
    }

    fn learn_clue(&mut self, clue: Clue) {
        let clues = &mut self.player().secrets.clues;
        if !clues.contains(&clue) {
            clues.push(clue);
        }
        self.tell(Event::Learnt { clue });
    }

    fn reveal(&mut self, seat: SeatId) {
        if let Some(role) = self.state.player(seat).secrets.role.filter(|_| seat != self.seat) {
            self.learn_clue(Clue::Role { seat, role });
        }
    }

    /// At the end, with no event of its own.
    pub(super) fn reveal_all(&mut self) {
        let all: Vec<Clue> = self
            .state
            .seats()
            .filter_map(|seat| {
                Some(Clue::Role { seat, role: self.state.player(seat).secrets.role? })
            })
            .collect();
        self.state.players.iter_mut().for_each(|player| player.secrets.clues.clone_from(&all));
    }

    pub(super) fn unmask(&mut self) {
        self.state
            .round
            .as_ref()
            .and_then(|round| round.last_opponent(self.seat))
            .into_iter()
            .for_each(|seat| self.reveal(seat));
    }

    pub(super) fn hold_inquest(&mut self, team: TeamId) {
        if let Some(&seats) = self.state.round.as_ref().and_then(|round| round.fallen.last_chunk())
        {
            let either =
                seats.iter().any(|&seat| self.state.team_of(self.pack, seat) == Some(team));
            self.learn_clue(Clue::Inquest { seats, team, either });
        }
    }

    /// The seat has gained some items, which may be points.
    pub(super) fn earn(&mut self, item: ItemId, count: u32) {
        let pack = self.pack;
        let Some(team) = pack
            .showdown
            .as_ref()
            .filter(|showdown| showdown.points == Some(item))
            .and_then(|_| self.state.team_of(pack, self.seat))
        else {
            return;
        };
        self.player().secrets.earned = self.player().secrets.earned.saturating_add(count);
        let score = self.state.score_of(pack, team);
        for seat in self.state.seats() {
            if pack[team].knows_each_other && self.state.team_of(pack, seat) == Some(team) {
                self.state.players[seat.index()].secrets.team_score = Some(score);
            }
        }
    }
}
