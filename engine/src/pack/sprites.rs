//! A pack's pictures, decoded to pixels.

use super::{Direction, Grid, Size};

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// One image.
pub type Picture = Grid<Rgba>;

/// How something looks in the window.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// At least one, all of one size.
    pub pictures: Vec<Picture>,
    /// Which of them is shown when.
    pub arrangement: Arrangement,
    /// How many of its pixels go across a tile.
    pub tile: u16,
}

impl Sprite {
    /// The side of a tile in pixels, unless a pack says otherwise.
    pub const TILE: u16 = 16;
    /// The most tiles that a picture reaches across, or up.
    pub const MAX_TILES: u16 = 8;
    pub(crate) const MAX_SIDE: u16 = 1024;
    /// Faster frames would only flicker.
    pub(crate) const LEAST_FRAME_MS: u32 = 30;

    /// A side for its tile that keeps a picture within that reach.
    pub(crate) fn fit_tile(picture: Size, tile: u16) -> u16 {
        tile.max(picture.width.max(picture.height).div_ceil(Self::MAX_TILES)).max(1)
    }

    /// For one that walks: the places of its pictures for a way, and whether they are to be mirrored.
    pub fn walk(&self, way: Direction) -> Option<(std::ops::Range<usize>, bool)> {
        let Arrangement::Walks { counts, .. } = self.arrangement else { return None };
        let ways = [way, way.opposite(), Direction::Down].into_iter().chain(Direction::ALL);
        let is_sideways = matches!(way, Direction::Left | Direction::Right);
        let shown = ways.into_iter().find(|&it| counts[it as usize] > 0)?;
        let first = counts[..shown as usize].iter().map(|&it| usize::from(it)).sum();
        Some((
            first..first + usize::from(counts[shown as usize]),
            is_sideways && shown == way.opposite(),
        ))
    }
}

/// What a sprite's several pictures are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrangement {
    /// They follow each other, each for so many milliseconds.
    Frames(u32),
    /// They are the steps of a walk each way, of which the first is also for standing.
    #[non_exhaustive]
    Walks {
        /// How many there are for each of [`Direction::ALL`].
        counts: [u16; 4],
        /// How long each lasts.
        frame_ms: u32,
    },
    /// Each tile shows one, by its position.
    Variants,
    /// They are a wall alone, in a row, in a column, at a crossing, and inside a mass. Each quarter
    /// of a tile is cut from the one that fits its neighbours.
    Joins,
}
