//! What harms a player.

use super::View;
use crate::pack::{Effect, KindId, Moment, Pack, StatusId, TerrainId};

/// What deals a harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Culprit {
    Thing(KindId),
    Ground(TerrainId),
    Status(StatusId),
}

impl Culprit {
    /// The id of its record.
    pub fn id(self, pack: &Pack) -> &str {
        match self {
            Self::Thing(id) => pack.kinds.key(id),
            Self::Ground(id) => pack.terrain.key(id),
            Self::Status(id) => pack.statuses.key(id),
        }
    }

    /// Its kind, if it is a thing.
    pub fn thing(self) -> Option<KindId> {
        if let Self::Thing(kind) = self { Some(kind) } else { None }
    }
}

impl View<'_> {
    /// What a harm with no striker is put down to: the ground that the player is on, or else a status that they bear.
    pub fn lingering_harm(&self) -> Option<Culprit> {
        let (pack, ground) = (self.pack(), self.map()[self.actor().pos].terrain);
        let harms = |lists: [&[Effect]; 2]| lists.iter().any(|it| Effect::can_harm(pack, it));
        let is_bane =
            |&id: &StatusId| harms([&pack[id].on_turn, pack[id].influence.on(Moment::Turn)]);
        let status = || self.statuses(self.player().actor).map(|(id, _)| id).find(is_bane);
        let is_harmful = harms([&pack[ground].on_stand, &pack[ground].on_step]);
        is_harmful.then_some(Culprit::Ground(ground)).or_else(|| status().map(Culprit::Status))
    }
}
