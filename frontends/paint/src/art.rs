//! A pack's sprites, enlarged once and kept, so that a frame only copies pixels.

use std::collections::HashMap;
use std::rc::Rc;

use tomlquest_engine::pack::{
    Arrangement, Direction, Pack, Picture, Pos, Sprite, TerrainId, ZoneId,
};
use tomlquest_engine::world::Map;
use tomlquest_screens::Icon;

use super::{Argb, Canvas, Fonts, Layers, Point, mix, stand_ins};

/// Past this many pixels the cache is emptied, which keeps it within about 24 MB.
const MOST_PIXELS: i32 = 6_000_000;

/// All that decides which image of a record is shown.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    /// The frame or the variant.
    pub index: u32,
    /// For a wall, which of the eight tiles around it are the same, clockwise from the top.
    pub neighbours: u8,
    pub is_mirrored: bool,
    /// Whether its rows are drawn as columns, so that what faces right faces down.
    pub is_upright: bool,
}

impl Pose {
    /// That of a sprite which walks, facing a way, so many steps into a walk.
    pub fn walking(sprite: &Sprite, way: Direction, steps: usize) -> Option<Self> {
        let (pictures, is_mirrored) = sprite.walk(way)?;
        Some(Self {
            index: (pictures.start + steps % pictures.len()) as u32,
            is_mirrored,
            ..Self::default()
        })
    }

    /// That of a sprite at rest, which faces the viewer if it can.
    pub fn still(sprite: Option<&Sprite>) -> Self {
        sprite.and_then(|it| Self::walking(it, Direction::Down, 0)).unwrap_or_default()
    }

    /// That of a terrain on a tile, if it is one that joins its neighbours.
    pub fn joined(pack: &Pack, map: &Map, terrain: TerrainId, pos: Pos) -> Option<Self> {
        const RING: [(i16, i16); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let joins = Art::sprite(pack, Icon::Terrain(terrain))
            .map_or(pack[terrain].blocks, |sprite| sprite.arrangement == Arrangement::Joins);
        let goes_on = |&(dx, dy): &(i16, i16)| {
            map.get(pos.offset(dx, dy)).is_none_or(|tile| tile.is_unseen || tile.terrain == terrain)
        };
        joins.then(|| Self {
            neighbours: RING.iter().rev().fold(0, |bits, side| bits << 1 | u8::from(goes_on(side))),
            ..Self::default()
        })
    }

    /// Whether the wall goes on at a quarter's side, above or below it, and at its corner.
    pub(super) fn around_quarter(self, is_right: bool, is_low: bool) -> [bool; 3] {
        let corner = match (is_right, is_low) {
            (true, false) => 1,
            (true, true) => 3,
            (false, true) => 5,
            (false, false) => 7,
        };
        [if is_right { 2 } else { 6 }, if is_low { 4 } else { 0 }, corner]
            .map(|bit| self.neighbours >> bit & 1 == 1)
    }
}

#[derive(Default)]
pub struct Art {
    images: HashMap<(Icon, Pose, Point), Rc<Canvas>>,
    pub layers: Layers,
    colors: HashMap<Icon, Argb>,
    pixels: i32,
}

impl Art {
    pub fn sprite(pack: &Pack, icon: Icon) -> Option<&Sprite> {
        let id = if let Icon::Sprite(id) = icon { Some(id) } else { icon.look(pack).sprite };
        id.map(|id| &pack.sprites[id])
    }

    /// The size of a zone's tiles in its own art.
    pub fn tile_of(pack: &Pack, zone: ZoneId) -> Point {
        let floor = Self::sprite(pack, Icon::Terrain(pack[zone].floor))
            .map(|it| it.pictures[0].size().width);
        let side = floor.unwrap_or(0).max(pack.tile_size).into();
        pack[zone].art().map_or((side, side), |art| (art.tile.width.into(), art.tile.height.into()))
    }

    /// The size of a record's image where a tile has a size. A terrain's fills its tile.
    pub fn size(pack: &Pack, icon: Icon, cell: Point) -> Point {
        match Self::sprite(pack, icon) {
            _ if matches!(icon, Icon::Terrain(_)) => cell,
            Some(Sprite { pictures, tile, .. }) => {
                let side = |own: u16| (i32::from(own) * cell.0 / i32::from(*tile)).max(1);
                (side(pictures[0].size().width), side(pictures[0].size().height))
            }
            None => (cell.0, cell.0),
        }
    }

    /// That image.
    pub fn image(
        &mut self,
        pack: &Pack,
        fonts: &mut Fonts,
        icon: Icon,
        pose: Pose,
        cell: Point,
    ) -> Rc<Canvas> {
        if let Some(image) = self.images.get(&(icon, pose, cell)) {
            return image.clone();
        }
        let (w, h) = Self::size(pack, icon, cell);
        let image = Rc::new(match Self::sprite(pack, icon) {
            Some(sprite) => {
                posed(sprite, pose).resized(if pose.is_upright { (h, w) } else { (w, h) })
            }
            None => stand_ins::draw(pack, fonts, icon, pose, (cell.0 + 15) / 16).resized((w, h)),
        });
        if self.pixels > MOST_PIXELS {
            (self.images, self.pixels) = Default::default();
        }
        self.pixels += image.bounds().w * image.bounds().h;
        self.images.insert((icon, pose, cell), image.clone());
        image
    }

    /// The one colour that stands for a record on a small map.
    pub fn color(&mut self, pack: &Pack, icon: Icon) -> Argb {
        *self.colors.entry(icon).or_insert_with(|| {
            let own = Canvas::argb(icon.look(pack).color);
            match icon {
                Icon::Terrain(terrain) if pack[terrain].blocks => mix(0xff0c_0b12, own, 70),
                Icon::Terrain(_) => mix(0xff50_5060, own, 190),
                _ => own,
            }
        })
    }
}

pub(super) fn posed(sprite: &Sprite, pose: Pose) -> Canvas {
    let size = sprite.pictures[0].size();
    let picture_at = |pos: Pos| -> &Picture {
        let index = match (
            sprite.arrangement,
            pose.around_quarter(pos.x >= size.width / 2, pos.y >= size.height / 2),
        ) {
            (Arrangement::Joins, [true, true, is_inside]) => 3 + usize::from(is_inside),
            (Arrangement::Joins, [beside, above_or_below, _]) => {
                usize::from(beside) + 2 * usize::from(above_or_below)
            }
            _ => pose.index as usize,
        };
        &sprite.pictures[index % sprite.pictures.len()]
    };
    let turned = |x: u16, y: u16| if pose.is_upright { (y, x) } else { (x, y) };
    let (width, height) = turned(size.width, size.height);
    Canvas::from_fn(width.into(), height.into(), |x, y| {
        let (x, y) = turned(x as u16, y as u16);
        let pos = Pos::new(if pose.is_mirrored { size.width - 1 - x } else { x }, y);
        u32::from_be_bytes(picture_at(pos)[pos]).rotate_right(8)
    })
}

/// The same for a tile in every frame, and unlike its neighbours'.
pub fn salt(x: i32, y: i32) -> u32 {
    ((x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77))
        .wrapping_mul(0xc2b2_ae3d)
        >> 20
}
