//! Positions, directions, and a value for each tile of a rectangle.

use std::ops::{Index, IndexMut};

/// A tile's column and row, from 0 at the top left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Pos {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

/// In reading order.
impl Ord for Pos {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// One of the four ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// In the order of menus.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// What files and commands call it.
    pub const fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Pos {
    /// The way in which another tile mostly lies, unless it is this one.
    pub fn way_to(self, other: Self) -> Option<Direction> {
        (self != other).then(|| match self.x.abs_diff(other.x) >= self.y.abs_diff(other.y) {
            true if other.x < self.x => Direction::Left,
            true => Direction::Right,
            false if other.y < self.y => Direction::Up,
            false => Direction::Down,
        })
    }

    /// The tile at a column and a row.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The next tile. Past the top or left edge it wraps to one that no grid contains.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        // A table, since a branch on a random direction is mostly mispredicted.
        let (dx, dy) = [(0, -1), (0, 1), (-1, 0), (1, 0)][direction as usize];
        self.offset(dx, dy)
    }

    /// The tile so many columns right and rows down, wrapping like [`Pos::step`].
    #[inline]
    pub const fn offset(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The four tiles that touch it, in the order of [`Direction::ALL`].
    #[inline]
    pub const fn neighbours(self) -> [Self; 4] {
        [self.offset(0, -1), self.offset(0, 1), self.offset(-1, 0), self.offset(1, 0)]
    }

    /// The steps to another tile if nothing is in the way.
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) as u32 + self.y.abs_diff(other.y) as u32
    }
}

/// A rectangle's size in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// Columns.
    pub width: u16,
    /// Rows.
    pub height: u16,
}

impl Size {
    /// The longest side that a zone may have.
    pub const MAX_SIDE: u16 = 1024;
    /// The most tiles that all zones may have together.
    pub const MAX_TOTAL: usize = 16_000_000;

    /// How many tiles it has.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether a tile is inside it.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// Whether a tile is inside it and off its edge.
    pub(crate) const fn surrounds(self, pos: Pos) -> bool {
        self.contains(pos)
            && pos.x > 0
            && pos.y > 0
            && pos.x + 1 < self.width
            && pos.y + 1 < self.height
    }

    /// Each tile, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }

    /// Each tile off the edge, in reading order.
    pub(crate) fn interior(self) -> impl Iterator<Item = Pos> + Clone {
        let columns = 1..self.width.saturating_sub(1);
        (1..self.height.saturating_sub(1))
            .flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }

    #[inline]
    /// A tile's place in reading order.
    pub const fn index_of(self, pos: Pos) -> usize {
        pos.y as usize * self.width as usize + pos.x as usize
    }

    /// The tile on which one comes in, who steps this way off another map.
    pub fn across(self, from: Pos, way: Direction) -> Pos {
        match way {
            Direction::Up => Pos::new(from.x, self.height.wrapping_sub(1)),
            Direction::Down => Pos::new(from.x, 0),
            Direction::Left => Pos::new(self.width.wrapping_sub(1), from.y),
            Direction::Right => Pos::new(0, from.y),
        }
    }

    /// The tiles from which a step this way leaves it.
    pub fn edge(self, way: Direction) -> impl Iterator<Item = Pos> + Clone {
        let length =
            if matches!(way, Direction::Up | Direction::Down) { self.width } else { self.height };
        (0..length).map(move |along| self.across(Pos::new(along, along), way.opposite()))
    }

    /// The tile inside that is nearest to any.
    pub(crate) fn nearest(self, pos: Pos) -> Pos {
        Pos::new(pos.x.min(self.width - 1), pos.y.min(self.height - 1))
    }
}

/// A value for each tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with each tile's value worked out from its position, in reading order.
    pub fn from_fn(size: Size, mut value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        size.positions().for_each(|pos| cells.push(value(pos)));
        Self { size, cells }
    }

    /// A grid with one value everywhere.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid of these values, in reading order, if they fill it.
    pub(crate) fn of_cells(size: Size, cells: Vec<T>) -> Option<Self> {
        (cells.len() == size.area()).then_some(Self { size, cells })
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at a tile, unless it is outside.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        if self.size.contains(pos) { self.cells.get(self.size.index_of(pos)) } else { None }
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(usize::from(self.size.width).max(1))
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        assert!(pos.x < self.size.width, "the tile is outside the grid");
        &self.cells[self.size.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        assert!(pos.x < self.size.width, "the tile is outside the grid");
        &mut self.cells[self.size.index_of(pos)]
    }
}
