//! Zones as a pack describes them, and their terrain.

use serde::Deserialize;

use super::amount::Amount;
use super::grid::Direction;
use super::ids::ZoneId;
use super::nature::Vision;
use super::{
    About, Consequence, Draw, Effect, Grid, KindId, Look, MapArt, Placeable, Pos, Size, TerrainId,
};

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
    /// Whether it can be seen across and flown over all the same.
    pub is_low: bool,
    /// Whether a flier can land on it, and then walk on its like.
    pub(crate) is_perch: bool,
    /// What happens each turn to whoever stands on it.
    pub on_stand: Vec<Effect>,
    /// And to a player who steps onto it.
    pub on_step: Vec<Effect>,
    /// And to one who steps off it.
    pub on_leave: Vec<Effect>,
    /// What happens when a pushable comes onto it.
    pub on_cover: Vec<Effect>,
    /// And when one leaves it.
    pub on_uncover: Vec<Effect>,
    /// The way that it carries on what comes onto it, if any.
    pub slides: Option<Slide>,
    /// What a tile of it is until it is found, if it is a secret.
    pub hidden_as: Option<TerrainId>,
    /// How far around it lights the dark, if it is lit.
    pub light: Option<u8>,
    /// What it turns into at dawn, if anything.
    pub overnight: Option<TerrainId>,
    /// The damage that breaks a tile of it, if any does.
    pub hp: Option<u32>,
    /// What that leaves, if not the zone's floor.
    pub(crate) breaks_into: Option<TerrainId>,
    /// What happens there then.
    pub(crate) on_break: Vec<Effect>,
    /// What a tile that an effect made of it turns into, and after how many turns.
    pub(crate) decay: Option<(TerrainId, u32)>,
    /// What happens there then.
    pub on_end: Vec<Effect>,
}

/// Which way a floor carries what comes onto it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Slide {
    /// The way that it was going, as ice does.
    Onward,
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Slide {
    /// For one who comes this way.
    pub fn after(self, way: Direction) -> Direction {
        match self {
            Self::Onward => way,
            Self::Up => Direction::Up,
            Self::Down => Direction::Down,
            Self::Left => Direction::Left,
            Self::Right => Direction::Right,
        }
    }
}

/// What becomes of a floor that the player leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Floors {
    /// It stays as it was left.
    Kept,
    /// It is made afresh if they come back.
    Forgotten,
}

impl Terrain {
    /// Whether standing on it does nothing but good, and one stays there.
    #[inline]
    pub fn is_harmless(&self) -> bool {
        let is_harm = |it| {
            matches!(
                it,
                Consequence::Harms(_)
                    | Consequence::Loses
                    | Consequence::Descends(_)
                    | Consequence::Moves(_)
                    | Consequence::Gives(super::Asset::Status(_), _)
            )
        };
        self.slides.is_none()
            && (self.on_stand.is_empty()
                || Effect::accounts(&self.on_stand).all(Consequence::heals))
            && (self.on_step.is_empty() || !Effect::accounts(&self.on_step).any(is_harm))
    }

    /// Whether a blow that lands there can matter: someone may be on it or over it, or it can break.
    pub fn can_be_struck(&self) -> bool {
        !self.blocks || self.is_low || self.hp.is_some()
    }
}

/// How to make one map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Zone {
    /// Its name and description.
    pub about: About,
    /// Its number in classic saves.
    pub(crate) code: Option<i32>,
    /// Its usual floor.
    pub floor: TerrainId,
    /// Its usual wall. A drawn zone may have none.
    pub wall: Option<TerrainId>,
    /// Its size.
    pub size: Size,
    /// Generated or drawn.
    pub(crate) layout: Layout,
    /// What is scattered over it, with the portals of a generated zone first.
    pub place: Vec<(Placeable, Draw)>,
    /// What is stamped into a generated zone.
    pub(crate) rooms: Vec<Room>,
    /// What happens on coming into it.
    pub(crate) on_enter: Vec<Effect>,
    /// And when its last monster falls.
    pub(crate) on_clear: Vec<Effect>,
    /// And on each step there.
    pub on_step: Vec<Effect>,
    /// What formulas read as `depth` there, or on its first floor.
    pub depth: u32,
    /// If it has floors without end.
    pub floors: Option<Floors>,
    /// The zone beyond each edge, in the order of [`Direction::ALL`].
    pub edges: [Option<ZoneId>; 4],
    /// The terrain of its passages, if not its floor.
    pub(crate) corridor: Option<TerrainId>,
    /// What stands where they open out.
    pub(crate) doorway: Option<Placeable>,
    /// The player's, unless it has its own.
    pub(crate) vision: Vision,
    /// Whose defeat conquers it.
    pub ruler: Option<KindId>,
}

impl Zone {
    /// How it looks, if it was drawn in Tiled.
    pub fn art(&self) -> Option<&MapArt> {
        if let Layout::Drawn(drawing) = &self.layout { drawing.art.as_deref() } else { None }
    }

    /// All that may be drawn or placed in it.
    pub fn parts(&self) -> impl Iterator<Item = Placeable> {
        let own = if let Layout::Drawn(drawing) = &self.layout { Some(drawing) } else { None };
        let drawn =
            own.into_iter().chain(self.rooms.iter().map(|room| &room.drawing)).flat_map(|it| {
                let runs = it.terrain.rows().flat_map(|row| row.chunk_by(|one, next| one == next));
                runs.map(|run| Placeable::Terrain(run[0]))
                    .chain(it.things.iter().map(|&(_, what)| what))
            });
        let ground =
            [self.floor].into_iter().chain(self.wall).chain(self.corridor).map(Placeable::Terrain);
        ground.chain(self.place.iter().map(|&(what, _)| what)).chain(self.doorway).chain(drawn)
    }
}

/// A drawing that a generated zone holds, with a path all round it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Room {
    /// What files call it.
    pub(crate) id: String,
    /// The drawing, in the zone's own terrain.
    pub(crate) drawing: Drawing,
    /// How many times it is stamped.
    pub(crate) count: Draw,
    /// Whether it is an alternative to the one before, with the same size and the same count.
    pub(crate) is_alternative: bool,
}

/// The sets of rooms of which one is drawn for each stamp.
pub(crate) fn alternatives(rooms: &[Room]) -> impl Iterator<Item = &[Room]> + Clone {
    rooms.chunk_by(|_, next| next.is_alternative)
}

/// The rooms that every game has.
pub(crate) fn sure_rooms(rooms: &[Room]) -> impl Iterator<Item = &Room> {
    alternatives(rooms).filter(|set| set.len() == 1 && set[0].count.least() > 0).flatten()
}

/// Things or terrain, of which one is drawn each time that the group is placed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Group {
    /// Each with the sum of the weights up to its own. Never empty, and none leads back here.
    pub(crate) members: Vec<(Placeable, u32)>,
    /// Each one's own weight, if any is a formula.
    pub(crate) weights: Vec<Amount>,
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    pub(crate) terrain: Grid<TerrainId>,
    /// The thing or the group that stands where, in reading order.
    pub(crate) things: Vec<(Pos, Placeable)>,
    /// Where `@` is.
    pub(crate) start: Option<Pos>,
    /// Its pictures, if it has its own.
    pub(crate) art: Option<std::sync::Arc<MapArt>>,
}

/// Whether an inner tile stays free when a generated zone is packed as full as it gets: one aisle
/// down the left and one along every third row, so that every other tile touches one. The loader
/// counts a zone's room by it and the generator falls back on it, so no seed can fail.
fn is_aisle(size: Size, pos: Pos) -> bool {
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

/// Where rooms of these sizes go when a zone is packed as full as it gets: in rows from the top
/// left, a tile apart. Gives their corners and the row of floor below the last, if they fit.
pub(crate) fn shelve(zone: Size, rooms: impl Iterator<Item = Size>) -> Option<(Vec<Pos>, u16)> {
    let (mut corners, mut next, mut floor_row) = (Vec::new(), Pos::new(2, 2), 0);
    for room in rooms {
        if next.x + room.width + 2 > zone.width {
            next = Pos::new(2, floor_row + 1);
        }
        if next.x + room.width + 2 > zone.width || next.y + room.height + 2 > zone.height {
            return None;
        }
        corners.push(next);
        floor_row = floor_row.max(next.y + room.height);
        next.x += room.width + 1;
    }
    Some((corners, floor_row))
}

/// The tiles that take a thing in such a zone, below the row that `shelve` gave.
pub(crate) fn packing_tiles(zone: Size, floor_row: u16) -> impl Iterator<Item = Pos> {
    let rest = Size { height: zone.height - floor_row, ..zone };
    // The first tile joins the aisles to the path round the rooms.
    let is_way_up = move |pos: Pos| floor_row > 0 && pos == Pos::new(1, 1);
    let tiles = rest.interior().filter(move |&pos| !is_aisle(rest, pos) && !is_way_up(pos));
    tiles.map(move |pos| Pos::new(pos.x, pos.y + floor_row))
}
