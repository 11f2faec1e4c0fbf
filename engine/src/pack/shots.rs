//! What is shot, and what keeps it off.

use super::{About, Effect, Look, ShotId};

/// Something that flies in a straight line, a tile at a time.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Its name and description.
    pub about: About,
    /// How it is drawn, when it flies to the right.
    pub look: Look,
    /// The most tiles that it flies.
    pub range: u8,
    /// Its pace: at 100, a tile for each usual action.
    pub speed_percent: u32,
    /// Whether it goes on past whom it strikes.
    pub pierces: bool,
    /// Whether it flies back to whoever shot it.
    pub returns: bool,
    /// What happens on the tile that it strikes.
    pub effects: Vec<Effect>,
}

/// What is kept off when it comes from the way that a fighter faces.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Guard {
    /// All that is not shot.
    pub blows: bool,
    /// These shots.
    pub shots: Vec<ShotId>,
}

impl Guard {
    /// Whether it keeps nothing off.
    pub fn is_empty(&self) -> bool {
        !self.blows && self.shots.is_empty()
    }

    pub(crate) fn stops(&self, shot: Option<ShotId>) -> bool {
        shot.map_or(self.blows, |it| self.shots.contains(&it))
    }
}
