//! What a thing of any table may have: a light, hours, and stages of growth.

use super::{Amount, Condition, Effect, TerrainId};

/// The furthest that anyone sees, or that anything lights.
pub const MAX_SIGHT: u32 = 20;

/// All of it is optional.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Nature {
    /// How far around it lights the dark, if it is lit.
    pub light: Option<u8>,
    /// Whether it hides what is behind it, in a pack with sight.
    pub is_opaque: bool,
    /// What must be so for it to be on its tile.
    pub present: Vec<Condition>,
    /// If it changes with time.
    pub growth: Option<Growth>,
    /// The terrain that it may be built on, if not any floor.
    pub placed_on: Vec<TerrainId>,
    /// Whether what it gives lands on its tile.
    pub spills: bool,
}

/// One stage of something that grows.
#[derive(Debug)]
#[non_exhaustive]
pub struct Growth {
    /// How long it takes.
    pub period: Period,
    /// The terrain that it thrives on, if not any.
    pub on: Vec<TerrainId>,
    /// What else it needs.
    pub when: Vec<Condition>,
    /// What happens when it has thriven so long. The last may make it the next stage.
    pub effects: Vec<Effect>,
    /// What happens each time that it has not.
    pub otherwise: Vec<Effect>,
}

/// How long a stage takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    /// It is tried every so many turns.
    Turns(u32),
    /// It must thrive on so many dawns.
    Days(u16),
}

/// How far a player sees.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vision {
    /// With none, the whole zone.
    pub sight: Option<Amount>,
    /// How far they see what nothing lights. With none, as far as anything.
    pub light: Option<Amount>,
}
