//! What zones and rooms are both built among.

use super::kinds::Kinds;
use crate::pack::{KindId, Table, Terrain, TerrainId, ZoneId};

pub(super) type Terrains = Table<TerrainId, Terrain>;

/// What a zone is built among.
pub(super) struct Setting<'a> {
    pub terrain: &'a Terrains,
    pub kinds: &'a Kinds,
    /// None for a room that is in no zone.
    pub id: Option<ZoneId>,
    pub is_start: bool,
    /// The portals that have an end here.
    pub portals: &'a [KindId],
}
