//! A game of many seats: its phases, its teams, and the roles that are dealt in secret.

use serde::Deserialize;

use super::{
    About, Condition, CounterId, Effect, ItemId, Look, Pack, SecretRoleId, TeamId, TerrainId,
};

/// The most seats that any game has.
pub const MAX_SEATS: u32 = 12;

/// The `[showdown]` table.
#[derive(Debug)]
#[non_exhaustive]
pub struct Showdown {
    /// How many seats a game has, unless the host says otherwise.
    pub seats: u32,
    /// How many it may have.
    pub seat_range: std::ops::RangeInclusive<u32>,
    /// The item whose every gain counts towards a team's score.
    pub points: Option<ItemId>,
    /// What a shot takes from the counters of whoever fires.
    pub shot: Vec<(CounterId, u32)>,
    /// The most remarks that a seat makes in a round.
    pub remarks: u32,
    /// The team that an inquest asks about, if the pack has one.
    pub inquest: Option<TeamId>,
    /// The terrain that camps gather around.
    pub(crate) camps_at: Option<TerrainId>,
    /// The terrain that duellists stand on.
    pub(crate) duel_at: Option<TerrainId>,
}

/// A number that depends on how many seats there are.
#[derive(Debug, Default)]
pub struct BySeats(pub(crate) Vec<(u32, u32)>);

impl BySeats {
    /// Its value at a table of so many, if it has one there.
    pub fn at(&self, seats: u32) -> Option<u32> {
        self.0.iter().filter(|&&(from, _)| from <= seats).max().map(|&(_, value)| value)
    }
}

/// One part of a round.
#[derive(Debug)]
#[non_exhaustive]
pub struct Phase {
    /// Its name, and what to do in it.
    pub about: About,
    /// How long it lasts.
    pub turns: u32,
    /// What is done with the seats as it begins.
    pub begins: Option<Opening>,
    /// What they may do.
    pub allows: Vec<Activity>,
    /// What happens to each one that is still in, as it begins.
    pub(crate) on_start: Vec<Effect>,
}

/// What is done with the seats as a phase begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opening {
    /// They are dealt into two camps, at new places.
    Deal,
    /// Each camp's votes are counted, and its duellist steps out.
    Duel,
}

/// Something that a phase may allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Activity {
    /// Walking, and taking pickups.
    Walk,
    /// Buying perks.
    Buy,
    /// Voting for the camp's duellist.
    Vote,
    /// Claiming, accusing and asking, in the hearing of all.
    Talk,
    /// Firing, for a duellist. A hit ends the phase.
    Fire,
}

/// The seats that win together.
#[derive(Debug)]
#[non_exhaustive]
pub struct Team {
    /// Its name, and its aim.
    pub about: About,
    /// Whether its members are told each other's roles, and their score.
    pub knows_each_other: bool,
    /// Whether it wins once no other team has a seat left.
    pub(crate) wins_last_standing: bool,
    /// Whether it wins once it has as many left as all the others.
    pub(crate) wins_at_parity: bool,
    /// The score that wins.
    pub wins_at_score: BySeats,
}

impl Team {
    /// Whether it has any way to.
    pub(crate) fn can_win(&self) -> bool {
        self.wins_last_standing || self.wins_at_parity || !self.wins_at_score.0.is_empty()
    }
}

/// What a seat secretly is.
#[derive(Debug)]
#[non_exhaustive]
pub struct SecretRole {
    /// Its name and description.
    pub about: About,
    /// Its badge.
    pub look: Look,
    /// Whom it wins with.
    pub team: TeamId,
    /// How many are dealt. With none, it goes to every seat that is left over.
    pub(crate) count: Option<BySeats>,
    /// What it pays for these perks, as a share of their price.
    pub(crate) price_percent: Vec<(CounterId, u32)>,
    /// What happens to a seat that is dealt it.
    pub(crate) on_start: Vec<Effect>,
}

impl Pack {
    /// The roles that are dealt to so many seats. Everyone knows which they are.
    pub fn cards(&self, seats: usize) -> Vec<SecretRoleId> {
        let counted = self.roles.iter().flat_map(|(id, role)| {
            let count = role.count.as_ref().and_then(|count| count.at(seats as u32));
            std::iter::repeat_n(id, count.unwrap_or(0) as usize)
        });
        let rest = self.roles.iter().filter(|(_, role)| role.count.is_none()).map(|(id, _)| id);
        counted.chain(rest.cycle()).take(seats).collect()
    }
}

/// What makes a counter one that any seat can buy.
#[derive(Debug)]
#[non_exhaustive]
pub struct Perk {
    /// What must be so to buy it.
    pub(crate) when: Vec<Condition>,
    /// Whether it leaves the menu once no more of it can be bought.
    pub(crate) is_once: bool,
    /// What buying it does.
    pub on_buy: Vec<Effect>,
}

/// What one seat is called, and how it looks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Persona {
    /// Its name.
    pub about: About,
    /// How it is drawn.
    pub look: Look,
}
