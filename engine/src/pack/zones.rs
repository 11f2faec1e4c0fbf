//! Zones as a pack describes them, and their terrain.

use serde::Deserialize;

use super::{About, Amount, Grid, KindId, Look, Pos, Size, TerrainId};

/// A floor or a wall.
#[derive(Debug)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name and description.
    pub about: About,
    /// How it is drawn.
    pub look: Look,
    /// Whether it cannot be walked on.
    pub blocks: bool,
}

/// How to make one map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Zone {
    /// Its name and description.
    pub about: About,
    /// Its number in classic saves.
    pub code: Option<i32>,
    /// Its usual floor.
    pub floor: TerrainId,
    /// Its usual wall. A drawn zone may have none.
    pub wall: Option<TerrainId>,
    /// Its size.
    pub size: Size,
    /// Generated or drawn.
    pub layout: Layout,
    /// What is scattered over it, with the portals of a generated zone first.
    pub place: Vec<(Placeable, Amount)>,
}

/// Where a zone's floors and walls come from.
#[derive(Debug)]
#[non_exhaustive]
pub enum Layout {
    /// From the seed.
    #[non_exhaustive]
    Generated {
        /// The shape of the result.
        generator: Generator,
        /// About how much of the inside is wall.
        wall_percent: u32,
    },
    /// From the author's map.
    Drawn(Drawing),
}

/// A way to shape a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Generator {
    /// Winding caverns.
    Caves,
    /// Rectangular rooms and corridors.
    Rooms,
    /// Open country with masses of wall.
    Noise,
    /// Corridors one tile wide.
    Maze,
}

impl Generator {
    pub(crate) fn usual_wall_percent(self) -> u32 {
        match self {
            Self::Caves => 40,
            Self::Rooms => 45,
            Self::Noise => 25,
            Self::Maze => 42,
        }
    }
}

/// A drawn map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// The terrain of each tile.
    pub terrain: Grid<TerrainId>,
    /// What stands where, in reading order.
    pub things: Vec<(Pos, KindId)>,
    /// Where `@` is.
    pub start: Option<Pos>,
}

/// What an id in `place` or `legend` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placeable {
    /// A floor or a wall.
    Terrain(TerrainId),
    /// A thing.
    Thing(KindId),
}

/// Whether an inner tile stays free when a generated zone is packed as full as it gets: one aisle
/// down the left and one along every third row, so that every other tile touches one. The loader
/// counts a zone's room by it and the generator falls back on it, so no seed can fail.
pub(crate) fn is_aisle(size: Size, pos: Pos) -> bool {
    let (width, height) = (size.width - 2, size.height - 2);
    let (x, y) = (pos.x - 1, pos.y - 1);
    let (along, length, across, breadth) =
        if width >= height { (x, width, y, height) } else { (y, height, x, width) };
    if breadth == 1 {
        let is_end = along + 1 == length || (along == 0 && length > 2);
        return !is_end || length == 1;
    }
    let is_between_aisles = along == 0 && across > 0 && (across + 1 < breadth || across % 3 != 2);
    is_between_aisles || across % 3 == 1 || (across % 3 == 0 && across + 1 == breadth)
}
