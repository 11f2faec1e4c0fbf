//! The tiles of one zone.

use std::hash::{Hash, Hasher};
use std::ops::Index;

use super::shared::{Page, Shared};
use super::thing::ThingId;
use crate::pack::{Device, Grid, Pack, Pos, Size, TerrainId, ZoneId};

/// One square of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// Its floor or wall.
    pub terrain: TerrainId,
    /// What stands on it.
    pub thing: Option<ThingId>,
    /// The terrain's `blocks`, kept here so that finding a path reads nothing else.
    pub blocks: bool,
    /// Whether a solid device lies on it.
    pub is_barred: bool,
    /// Whether the seat has never seen it. It then blocks, and its terrain means nothing.
    pub is_unseen: bool,
}

impl Tile {
    #[inline]
    pub(crate) fn can_be_flown_to(&self, pack: &Pack) -> bool {
        self.thing.is_none() && !self.is_barred && (!self.blocks || pack[self.terrain].is_low)
    }

    pub(crate) fn of(pack: &Pack, terrain: TerrainId) -> Self {
        Self {
            terrain,
            thing: None,
            blocks: pack[terrain].blocks,
            is_barred: false,
            is_unseen: false,
        }
    }

    /// Whether it can be stepped on.
    #[inline]
    pub fn is_free(&self) -> bool {
        !self.blocks && !self.is_barred && self.thing.is_none()
    }

    /// Whether a thing could be put on it. A device may go under someone.
    pub(crate) fn has_room_for(&self, device: Option<&Device>) -> bool {
        device.map_or(self.is_free(), |device| !(self.blocks || device.is_solid && self.is_barred))
    }
}

/// A zone's tiles. Copies of a game share each row until it changes.
#[derive(Clone, Debug, Default)]
pub struct Map {
    size: Size,
    rows: Shared<Vec<Page<Tile>>>,
}

impl Map {
    pub(super) fn unseen(pack: &Pack, zone: ZoneId, size: Size) -> Self {
        let terrain = pack[zone].wall.unwrap_or(pack[zone].floor);
        let tile = Tile { blocks: true, is_unseen: true, ..Tile::of(pack, terrain) };
        let row = Page::new(&vec![tile; size.width.into()]);
        Self { size, rows: Shared::new(vec![row; size.height.into()]) }
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> Option<&[Tile]> {
        Some(self.rows.get(y)?.items())
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A tile, unless it is outside.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&Tile> {
        self.rows.get(usize::from(pos.y))?.items().get(usize::from(pos.x))
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.rows.iter().map(Page::items)
    }

    /// For a search, which would else look the rows up at every tile.
    #[inline]
    pub(super) fn pages(&self) -> &[Page<Tile>] {
        &self.rows
    }

    #[inline(always)]
    pub(super) fn tile_mut(&mut self, pos: Pos) -> &mut Tile {
        &mut self.rows[usize::from(pos.y)].items_mut()[usize::from(pos.x)]
    }
}

impl From<Grid<Tile>> for Map {
    fn from(tiles: Grid<Tile>) -> Self {
        let mut map = Self { size: tiles.size(), rows: Shared::default() };
        map.rows.extend(tiles.rows().map(Page::new));
        map
    }
}

impl Index<Pos> for Map {
    type Output = Tile;

    #[inline]
    fn index(&self, pos: Pos) -> &Tile {
        &self.rows[usize::from(pos.y)].items()[usize::from(pos.x)]
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.rows().eq(other.rows())
    }
}

impl Eq for Map {}

impl Hash for Map {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rows.iter().for_each(|row| row.hash_of_first(self.size.width.into()).hash(hasher));
    }
}
