//! The seats of a saved showdown, its round, and what each seat knows.

use super::{Restorer, saved};
use crate::game::{Ballot, Bout, Camp, Clue, Player, Remark, Round, SeatId, Secrets, Statement};
use crate::pack::{Id, MAX_SEATS, PhaseId, Pos};
use crate::source::At;

impl Restorer<'_> {
    pub(super) fn check_seats(&mut self, body: &saved::Body, at: &At<'_>) -> Option<()> {
        let seats = body.players.len();
        match (self.pack.showdown.is_some(), body.game.showdown.is_some()) {
            (true, false) => self.fail(at, "is one player, and the pack has become a showdown"),
            (false, true) => self.fail(at, "are the seats of a showdown, and the pack has none"),
            (false, _) if seats != 1 => self.fail(at, "must hold exactly one player"),
            _ if !(1..=MAX_SEATS as usize).contains(&seats) => {
                self.fail(at, format!("must hold from 1 to {MAX_SEATS} players"))
            }
            _ => Some(()),
        }
    }

    fn seat(&mut self, index: u32, seats: usize, at: &At<'_>) -> Option<SeatId> {
        match index as usize {
            index if index < seats => Some(SeatId::from_index(index)),
            _ => self.fail(at, format!("names seat {index}, and they go from 0 to {}", seats - 1)),
        }
    }

    fn seats(&mut self, indexes: &[u32], seats: usize, at: &At<'_>) -> Option<Vec<SeatId>> {
        indexes.iter().map(|&index| self.seat(index, seats, at)).collect()
    }

    pub(super) fn round(
        &mut self,
        saved: &saved::Showdown,
        players: &[Player],
        at: &At<'_>,
    ) -> Option<Round> {
        let (seats, start) = (players.len(), self.pack.player.start);
        if players.iter().any(|player| self.world[player.actor].zone != start) {
            return self.fail(at, "is in a zone where the pack no longer holds its showdown");
        }
        let size = self.world.map(start).size();
        let mut camp = |camp: &saved::Camp| {
            let within = |value: u32, side: u16| value.min(u32::from(side) - 1) as u16;
            let pos = Pos::new(within(camp.x, size.width), within(camp.y, size.height));
            Some(Camp { pos, seats: self.seats(&camp.seats, seats, &at.key("camps"))? })
        };
        let camps = [camp(&saved.camps.0)?, camp(&saved.camps.1)?];
        let mut pair = |pair: [u32; 2], key| -> Option<[SeatId; 2]> {
            self.seats(&pair, seats, &at.key(key))?.try_into().ok()
        };
        let bouts = saved.duels.iter();
        let bouts =
            bouts.map(|duel| Some(Bout { seats: pair(duel.seats, "duels")?, fired: duel.fired }));
        let bouts = bouts.collect::<Option<_>>()?;
        let votes = saved.votes.iter().map(|&vote| pair(vote.into(), "votes").map(Into::into));
        let votes = votes.collect::<Option<_>>()?;
        let ballots = saved.ballots.iter().map(|&(round, voter, choice)| {
            pair([voter, choice], "ballots").map(|[voter, choice]| Ballot { round, voter, choice })
        });
        let ballots = ballots.collect::<Option<_>>()?;
        let mut statements = Vec::new();
        for said in &saved.statements {
            let [speaker, of] = self
                .seats(&[said.speaker, said.of], seats, &at.key("statements"))?
                .try_into()
                .ok()?;
            let remark = match said.says {
                saved::Saying::Claim => said
                    .role
                    .as_ref()
                    .and_then(|it| self.find(&self.records.roles, it))
                    .map(|role| Remark::Claim(of, role)),
                saved::Saying::Enemies => Some(Remark::Report(true)),
                saved::Saying::Friends => Some(Remark::Report(false)),
                saved::Saying::Accuse => Some(Remark::Accuse(of)),
                saved::Saying::Trust => Some(Remark::Trust(of)),
                saved::Saying::Ask => Some(Remark::Ask(of)),
            };
            let (round, turn, seats_out) = (said.round, said.turn, said.seats_out);
            statements.extend(remark.map(|remark| Statement {
                round,
                turn,
                seats_out,
                speaker,
                remark,
            }));
        }
        Some(Round {
            statements,
            ballots,
            number: saved.round,
            phase: self.find(&self.records.phases, &saved.phase).unwrap_or(PhaseId::from_index(0)),
            ends_on: saved.ends_on,
            camps,
            bouts,
            is_duelling: saved.is_duelling,
            fallen: self.seats(&saved.fallen, seats, &at.key("fallen"))?,
            winner: saved.winner.as_ref().and_then(|team| self.find(&self.records.teams, team)),
            victory: saved.victory,
            votes,
            firing: self.seats(&saved.firing, seats, &at.key("firing"))?,
            secrets: Vec::new(),
        })
    }

    pub(super) fn all_secrets(
        &mut self,
        players: &[saved::Player],
        list: &At<'_>,
    ) -> Option<Vec<Secrets>> {
        let of_seat = |(player, at): (&saved::Player, At<'_>)| match &player.secrets {
            Some(secrets) => self.secrets(secrets, players.len(), &at.key("secrets")),
            None => Some(Secrets::default()),
        };
        players.iter().zip(list.elements()).map(of_seat).collect()
    }

    fn secrets(&mut self, saved: &saved::Secrets, seats: usize, at: &At<'_>) -> Option<Secrets> {
        let (records, at, mut clues) = (self.records, at.key("clues"), Vec::new());
        for clue in &saved.clues {
            clues.extend(match (&self.seats(&clue.seats, seats, &at)?[..], clue.either) {
                (&[seat], None) => {
                    self.find(&records.roles, &clue.id).map(|role| Clue::Role { seat, role })
                }
                (&[one, other], Some(either)) => self
                    .find(&records.teams, &clue.id)
                    .map(|team| Clue::Inquest { seats: [one, other], team, either }),
                _ => return self.fail(&at, "must each have one seat, or two and `either`"),
            });
        }
        let role = saved.role.as_ref().and_then(|role| self.find(&records.roles, role));
        Some(Secrets { role, clues, earned: saved.earned, team_score: saved.team_score })
    }
}
