//! How a showdown stands, and what each of its seats secretly knows.

use serde::{Deserialize, Serialize};

use super::seat::SeatId;
use crate::pack::{Id, PhaseId, Pos, SecretRoleId, TeamId};

/// How a showdown stands, as every seat knows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// From 1.
    pub number: u32,
    /// The phase under way.
    pub phase: PhaseId,
    /// The turn on which it ends.
    pub ends_on: u64,
    /// This round's two camps.
    pub camps: [Camp; 2],
    /// Every duel so far.
    pub bouts: Vec<Bout>,
    /// Whether the last of them is this round's.
    pub is_duelling: bool,
    /// The seats that are out, in the order of their going.
    pub fallen: Vec<SeatId>,
    /// The team that has won.
    pub winner: Option<TeamId>,
    /// How, unless it was by an effect.
    pub victory: Option<Victory>,
    /// All that has been said, in order.
    pub statements: Vec<Statement>,
    /// The votes that have been counted, where seats talk. All know those.
    pub ballots: Vec<Ballot>,
    /// Each voter with their choice. Only a camp knows its own.
    pub(crate) votes: Vec<(SeatId, SeatId)>,
    /// Those who have fired since the last tick.
    #[serde(skip)]
    pub(crate) firing: Vec<SeatId>,
    /// By seat.
    #[serde(skip)]
    pub(crate) secrets: Vec<Secrets>,
}

/// Something that a seat says to all. It need not be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Remark {
    /// This seat, which may be their own, has this role.
    Claim(SeatId, SecretRoleId),
    /// The last two who are out were enemies, or with `false`, on one side.
    Report(bool),
    /// They suspect this seat.
    Accuse(SeatId),
    /// They trust it.
    Trust(SeatId),
    /// They ask it for its role.
    Ask(SeatId),
}

impl Remark {
    /// The seat that it is about, if one.
    pub fn subject(self) -> Option<SeatId> {
        match self {
            Self::Claim(seat, _) | Self::Accuse(seat) | Self::Trust(seat) | Self::Ask(seat) => {
                Some(seat)
            }
            Self::Report(_) => None,
        }
    }
}

/// A remark that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statement {
    /// In which round.
    pub round: u32,
    /// On which turn.
    pub turn: u64,
    /// How many seats were out then.
    pub seats_out: u32,
    /// By whom.
    pub speaker: SeatId,
    /// What it was.
    pub remark: Remark,
}

/// A vote that was counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ballot {
    /// In which round.
    pub round: u32,
    /// Whose it was.
    pub voter: SeatId,
    /// Whom they sent to the duel.
    pub choice: SeatId,
}

/// A way for a team to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Victory {
    /// No other team has a seat left.
    LastStanding,
    /// It has as many as all the others.
    Parity,
    /// Its members have earned enough.
    Score,
}

/// The seats that choose one duellist.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camp {
    /// Where it gathers.
    pub pos: Pos,
    /// Those of its seats that are still in.
    pub seats: Vec<SeatId>,
}

/// One duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bout {
    /// The duellist of each camp.
    pub seats: [SeatId; 2],
    /// Whether each fired.
    pub fired: [bool; 2],
}

impl Bout {
    /// Whom a seat faced in it, if it was one of the two.
    pub fn opponent_of(self, seat: SeatId) -> Option<SeatId> {
        Some(self.seats[1 - self.seats.iter().position(|&own| own == seat)?])
    }
}

impl Round {
    /// Whether a seat is out.
    pub fn is_out(&self, seat: SeatId) -> bool {
        self.fallen.contains(&seat)
    }

    /// The index of a seat's camp, unless it is out.
    pub fn camp_of(&self, seat: SeatId) -> Option<usize> {
        self.camps.iter().position(|camp| camp.seats.contains(&seat))
    }

    /// What has been said in this round.
    pub fn talk(&self) -> &[Statement] {
        &self.statements[self.statements.partition_point(|it| it.round < self.number)..]
    }

    /// The role that a seat last claimed for itself.
    pub fn claim_of(&self, seat: SeatId) -> Option<SecretRoleId> {
        self.statements.iter().rev().find_map(|it| {
            let Remark::Claim(own, role) = it.remark else { return None };
            (it.speaker == seat && own == seat).then_some(role)
        })
    }

    /// This round's duel, once it has begun.
    pub fn bout(&self) -> Option<Bout> {
        self.bouts.last().copied().filter(|_| self.is_duelling)
    }

    /// Whom a seat last faced.
    pub fn last_opponent(&self, seat: SeatId) -> Option<SeatId> {
        self.bouts.iter().rev().find_map(|bout| bout.opponent_of(seat))
    }

    /// With no other camp's votes, and no other seat's shot or secrets.
    pub(crate) fn as_seen_by(&self, seat: SeatId) -> Self {
        let mut secrets = vec![Secrets::default(); self.secrets.len()];
        secrets[seat.index()].clone_from(&self.secrets[seat.index()]);
        Self {
            votes: self.votes_seen_by(seat).collect(),
            firing: self.firing.iter().copied().filter(|&other| other == seat).collect(),
            secrets,
            ..self.clone()
        }
    }

    /// Each voter of a seat's own camp, with their choice.
    pub(crate) fn votes_seen_by(
        &self,
        seat: SeatId,
    ) -> impl Iterator<Item = (SeatId, SeatId)> + Clone {
        let camp = self.camp_of(seat);
        self.votes
            .iter()
            .copied()
            .filter(move |&(voter, _)| camp.is_some() && self.camp_of(voter) == camp)
    }
}

/// What only one seat knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Secrets {
    /// Its role, in a game that deals them.
    pub role: Option<SecretRoleId>,
    /// What it has learnt of the others, in order.
    pub clues: Vec<Clue>,
    /// All the points that it has gained.
    pub(crate) earned: u32,
    /// Its team's, if they know each other.
    pub team_score: Option<u32>,
}

/// Something that a seat has learnt of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Clue {
    /// A seat has this role.
    Role { seat: SeatId, role: SecretRoleId },
    /// Of two seats that are out, either was of a team, or neither was.
    Inquest { seats: [SeatId; 2], team: TeamId, either: bool },
}

impl Secrets {
    pub(crate) const NONE: &Self =
        &Self { role: None, clues: Vec::new(), earned: 0, team_score: None };

    /// Another seat's role, if that has been learnt.
    pub fn role_of(&self, other: SeatId) -> Option<SecretRoleId> {
        self.clues.iter().find_map(|clue| match *clue {
            Clue::Role { seat, role } if seat == other => Some(role),
            Clue::Role { .. } | Clue::Inquest { .. } => None,
        })
    }
}
