//! Lines of sight, and the tiles that an area covers.

use super::World;
use super::map::{Map, Tile};
use crate::pack::{Area, Direction, Pack, Pos, ZoneId};

/// Which way an area points, and where one that has a target lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Aim {
    pub direction: Direction,
    pub target: Option<Pos>,
}

/// Whether it cannot be seen across. What has not been seen is not known to be in the way.
#[inline]
pub(crate) fn is_high(pack: &Pack, tile: &Tile) -> bool {
    tile.blocks && !tile.is_unseen && !pack[tile.terrain].is_low
}

/// The tiles of a straight line that lie strictly between two. They are the same both ways.
#[inline]
pub(crate) fn tiles_between(one: Pos, other: Pos) -> impl Iterator<Item = Pos> {
    let (from, to) = if (one.y, one.x) < (other.y, other.x) { (one, other) } else { (other, one) };
    let steps = i32::from(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)));
    let part = move |from: u16, to: u16, step: i32| {
        (i32::from(from)
            + (2 * step * (i32::from(to) - i32::from(from)) + steps).div_euclid(2 * steps))
            as u16
    };
    (1..steps).map(move |step| Pos::new(part(from.x, to.x, step), part(from.y, to.y, step)))
}

/// Whether no high wall is on that line.
fn in_sight(pack: &Pack, map: &Map, one: Pos, other: Pos) -> bool {
    tiles_between(one, other).all(|pos| !is_high(pack, &map[pos]))
}

/// Whether nothing can be seen past a tile. Things hide nothing in a pack without sight.
#[inline]
pub(crate) fn is_opaque(pack: &Pack, world: &World, tile: &Tile) -> bool {
    is_high(pack, tile)
        || (pack.needs.sight && tile.thing.is_some_and(|it| pack[world[it].kind].nature.is_opaque))
}

/// Whether one tile of a zone can be seen from another, given light.
pub(crate) fn can_see(pack: &Pack, world: &World, zone: ZoneId, [one, other]: [Pos; 2]) -> bool {
    tiles_between(one, other).all(|pos| !is_opaque(pack, world, &world.map(zone)[pos]))
}

/// Whether a tile is within a round radius of another.
pub(crate) fn is_within(centre: Pos, pos: Pos, radius: u32) -> bool {
    let (dx, dy) = (u32::from(centre.x.abs_diff(pos.x)), u32::from(centre.y.abs_diff(pos.y)));
    dx * dx + dy * dy <= radius.saturating_mul(radius.saturating_add(1))
}

impl Area {
    /// Whether it covers the tile so far ahead and aside of its centre, on open ground.
    pub fn covers(self, ahead: i16, aside: i16) -> bool {
        let (ahead, aside) = (i64::from(ahead), i64::from(aside));
        let is_round = |radius: u8| {
            ahead * ahead + aside * aside <= i64::from(radius) * (i64::from(radius) + 1)
        };
        let reaches = |range: u8, tiles: i64| (1..=range.into()).contains(&tiles);
        match self {
            Self::Line(range) => aside == 0 && reaches(range, ahead),
            Self::Cone(range) => reaches(range, ahead) && aside.abs() <= ahead / 2,
            Self::Cross(range) => ahead * aside == 0 && reaches(range, (ahead + aside).abs()),
            Self::Radius(range) => is_round(range) && (ahead, aside) != (0, 0),
            Self::Target(_, blast) => is_round(blast),
            Self::Actor | Self::Foe | Self::Foes | Self::Ally | Self::Allies => false,
        }
    }

    /// How far it spreads from its centre.
    pub fn spread(self) -> u8 {
        match self {
            Self::Line(tiles)
            | Self::Cone(tiles)
            | Self::Cross(tiles)
            | Self::Radius(tiles)
            | Self::Target(_, tiles) => tiles,
            Self::Actor | Self::Foe | Self::Foes | Self::Ally | Self::Allies => 0,
        }
    }
}

/// An area as it lies on one map.
#[derive(Clone, Copy)]
pub(crate) struct Spread<'a> {
    pub pack: &'a Pack,
    pub map: &'a Map,
    pub area: Area,
    pub from: Pos,
    pub aim: Aim,
    pub through_walls: bool,
    pub hollow: u8,
}

impl Spread<'_> {
    pub fn centre(&self) -> Option<Pos> {
        if let Area::Target(..) = self.area { self.aim.target } else { Some(self.from) }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        let is_near = |centre: &Pos| {
            let gap = centre.x.abs_diff(pos.x).max(centre.y.abs_diff(pos.y));
            (self.hollow.into()..=self.area.spread().into()).contains(&gap)
        };
        self.centre().filter(is_near).is_some_and(|centre| {
            let (dx, dy) =
                (pos.x.wrapping_sub(centre.x) as i16, pos.y.wrapping_sub(centre.y) as i16);
            let (ahead, aside) = match self.aim.direction {
                Direction::Up => (-dy, dx),
                Direction::Down => (dy, dx),
                Direction::Left => (-dx, dy),
                Direction::Right => (dx, dy),
            };
            self.area.covers(ahead, aside)
                && self.map.get(pos).is_some()
                && (self.through_walls || in_sight(self.pack, self.map, centre, pos))
        })
    }

    /// In reading order. A wall that stops it is one of them.
    pub fn tiles(&self) -> Vec<Pos> {
        self.square().filter(|&pos| self.contains(pos)).collect()
    }

    /// The tiles that it could cover, whichever way it pointed.
    pub fn square(&self) -> impl Iterator<Item = Pos> + use<> {
        let (reach, size) = (u16::from(self.area.spread()), self.map.size());
        let span = move |middle: u16, end: u16| {
            middle.saturating_sub(reach)..end.min(middle.saturating_add(reach + 1))
        };
        self.centre().into_iter().flat_map(move |centre| {
            span(centre.y, size.height)
                .flat_map(move |y| span(centre.x, size.width).map(move |x| Pos::new(x, y)))
        })
    }
}
