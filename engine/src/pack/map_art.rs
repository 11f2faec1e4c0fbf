//! How a zone that was drawn in Tiled looks. No rule reads it.

use std::sync::Arc;

use super::tiled::{Cells, FLIPS, flipped};
use super::{Color, Grid, Matrix, Picture, Pos, Rgba, Size, TerrainId};

/// The layers of a map. Lengths are in its own pixels, from the top left of the zone.
#[derive(Debug)]
#[non_exhaustive]
pub struct MapArt {
    /// The size of a tile.
    pub tile: Size,
    /// What lies behind all of its layers.
    pub background: Option<Color>,
    /// The left, top, right and bottom of all its layers, some of which may be shifted.
    pub bounds: [i32; 4],
    pub(super) layers: Vec<ArtLayer>,
    pub(super) tiles: Vec<ArtTile>,
    /// Whether rows are drawn from the right, and from the bottom.
    pub(super) is_reversed: [bool; 2],
    pub(super) depicted: Grid<Option<TerrainId>>,
}

/// A part of a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// The whole picture.
    pub sheet: Arc<Picture>,
    /// Where the part starts in it.
    pub corner: Pos,
    /// Its size. It lies inside the picture.
    pub size: Size,
    /// A colour that is not drawn.
    pub clear: Option<Rgba>,
}

impl Piece {
    /// One of its pixels.
    #[inline]
    pub fn pixel(&self, x: u16, y: u16) -> Rgba {
        let pixel = self.sheet[Pos::new(self.corner.x + x, self.corner.y + y)];
        if Some(pixel) == self.clear { [0; 4] } else { pixel }
    }

    /// Its width and height.
    pub fn sides(&self) -> [f64; 2] {
        [self.size.width.into(), self.size.height.into()]
    }
}

/// How a layer is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Paint {
    /// What each pixel is multiplied by.
    pub tint: Rgba,
    /// Of 256.
    pub opacity: u16,
    /// Whether it lies over the player.
    pub is_above: bool,
    /// Whether Tiled shows it, and the game does not.
    pub is_hidden: bool,
}

/// A piece, where it is drawn.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// The piece.
    pub piece: &'a Piece,
    /// From its pixels to the map's.
    pub matrix: Matrix,
    /// Its left, top, right and bottom then.
    pub bounds: [f64; 4],
    /// That of its layer.
    pub paint: Paint,
}

#[derive(Debug)]
pub(super) struct ArtTile {
    /// At least one, each with its milliseconds.
    pub frames: Vec<(Piece, u32)>,
    pub offset: [f64; 2],
    /// The size that it is drawn at in a layer of tiles, if not its own.
    pub stretched: Option<[f64; 2]>,
}

impl ArtTile {
    /// The frame at a time, and when the next is due.
    fn frame(&self, ms: u64) -> (&Piece, Option<u64>) {
        let length: u64 = self.frames.iter().map(|&(_, ms)| u64::from(ms)).sum();
        let mut end = ms - ms.checked_rem(length).unwrap_or(0);
        let mut frames = self.frames.iter().filter(|_| self.frames.len() > 1);
        let shown = frames.find(|&&(_, own)| {
            end += u64::from(own);
            end > ms
        });
        shown.map_or((&self.frames[0].0, None), |(piece, _)| (piece, Some(end)))
    }

    /// From its first frame's pixels to the map's, where it stands on the bottom left of a tile that starts at the origin.
    pub fn in_cell(&self, number: u32, sides: [f64; 2], cell: Size) -> Matrix {
        let size = self.stretched.unwrap_or(sides);
        let (flip, [_, height]) = flipped(number, size);
        let place =
            Matrix::shift([self.offset[0], self.offset[1] + f64::from(cell.height) - height]);
        Matrix::scale([size[0] / sides[0], size[1] / sides[1]]).then(flip).then(place)
    }
}

#[derive(Debug)]
pub(super) struct ArtLayer {
    pub paint: Paint,
    pub content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    /// Each number has its flips, and its place among the tiles from 1. `reach` holds any tile that
    /// stands at the origin.
    Cells { cells: Cells, offset: [f64; 2], reach: [f64; 4] },
    /// Each tile, with what takes a square of side 1 to its place, and the bounds of that.
    Objects(Vec<(usize, Matrix, [f64; 4])>),
}

impl MapArt {
    /// The size of its zone.
    pub fn size(&self) -> Size {
        self.depicted.size()
    }

    /// Whether a tile looks right as it is, with this terrain on it.
    pub fn depicts(&self, pos: Pos, terrain: TerrainId) -> bool {
        self.depicted.get(pos) == Some(&Some(terrain))
    }

    /// Gives each piece that shows within a left, top, right and bottom at a time, from the back to the
    /// front. Says when one of them next changes.
    pub fn each_in<'a>(
        &'a self,
        area: [f64; 4],
        ms: u64,
        is_wanted: &dyn Fn(Paint) -> bool,
        take: &mut dyn FnMut(Placed<'a>),
    ) -> Option<u64> {
        let meets =
            |it: [f64; 4]| it[0] < area[2] && it[2] > area[0] && it[1] < area[3] && it[3] > area[1];
        let mut next = None;
        let mut place = |paint: Paint, tile: &'a ArtTile, matrix: &dyn Fn([f64; 2]) -> Matrix| {
            let (piece, due) = tile.frame(ms);
            let matrix = matrix(piece.sides());
            let bounds = matrix.bounds(piece.sides());
            if meets(bounds) {
                next = next.into_iter().chain(due).min();
                take(Placed { piece, matrix, bounds, paint });
            }
        };
        for ArtLayer { paint, content } in self.layers.iter().filter(|it| is_wanted(it.paint)) {
            match content {
                Content::Objects(objects) => {
                    for (tile, matrix, _) in objects.iter().filter(|(.., bounds)| meets(*bounds)) {
                        let fitted =
                            |sides: [f64; 2]| Matrix::scale(sides.map(f64::recip)).then(*matrix);
                        place(*paint, &self.tiles[*tile], &fitted);
                    }
                }
                Content::Cells { cells, offset, reach } => {
                    let sides = [self.tile.width, self.tile.height].map(f64::from);
                    let [columns, rows] = [0, 1].map(|axis| {
                        let count = [cells.size().width, cells.size().height][axis];
                        let tile = |at: f64| (at - offset[axis]) / sides[axis];
                        let first = tile(area[axis] - reach[axis + 2]) as u16;
                        let end = (tile(area[axis + 2] - reach[axis]).ceil() as u16).min(count);
                        let turn = |at: u16| {
                            if self.is_reversed[axis] { first + end - 1 - at } else { at }
                        };
                        Vec::from_iter((first..end).map(turn))
                    });
                    for pos in
                        rows.iter().flat_map(|&y| columns.iter().map(move |&x| Pos::new(x, y)))
                    {
                        let Some(index) = (cells[pos] & !FLIPS).checked_sub(1) else { continue };
                        let tile = &self.tiles[index as usize];
                        let corner = [
                            f64::from(pos.x) * sides[0] + offset[0],
                            f64::from(pos.y) * sides[1] + offset[1],
                        ];
                        let placed = |own| {
                            tile.in_cell(cells[pos], own, self.tile).then(Matrix::shift(corner))
                        };
                        place(*paint, tile, &placed);
                    }
                }
            }
        }
        next
    }
}
