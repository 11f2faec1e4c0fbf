//! A pack's pictures, decoded to pixels.

use super::Grid;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// One image. Its sides are multiples of [`Sprite::TILE`].
pub type Picture = Grid<Rgba>;

/// How something looks in the window.
#[derive(Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// At least one, all of one size.
    pub pictures: Vec<Picture>,
    /// Which of them is shown when.
    pub arrangement: Arrangement,
}

impl Sprite {
    /// The side of a tile, in pixels.
    pub const TILE: u16 = 16;
}

/// What a sprite's several pictures are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrangement {
    /// They follow each other, each for so many milliseconds.
    Frames(u32),
    /// Each tile shows one, by its position.
    Variants,
    /// They are a wall alone, in a row, in a column, at a crossing, and inside a mass. Each quarter
    /// of a tile is cut from the one that fits its neighbours.
    Joins,
}
