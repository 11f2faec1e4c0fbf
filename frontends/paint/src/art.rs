//! A pack's sprites, enlarged once and kept, so that a frame only copies pixels.

use std::collections::HashMap;
use std::rc::Rc;

use tomlquest_engine::pack::{Arrangement, Pack, Picture, Pos, Sprite, TerrainId};
use tomlquest_engine::world::Map;
use tomlquest_screens::Icon;

use super::{Argb, Canvas, Fonts, mix, stand_ins};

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
    images: HashMap<(Icon, Pose, i32), Rc<Canvas>>,
    colors: HashMap<Icon, Argb>,
    pixels: i32,
}

impl Art {
    pub fn sprite(pack: &Pack, icon: Icon) -> Option<&Sprite> {
        let id = if let Icon::Sprite(id) = icon { Some(id) } else { icon.look(pack).sprite };
        id.map(|id| &pack.sprites[id])
    }

    /// A record's image, with `zoom` screen pixels to each of its own.
    pub fn image(
        &mut self,
        pack: &Pack,
        fonts: &mut Fonts,
        icon: Icon,
        pose: Pose,
        zoom: i32,
    ) -> Rc<Canvas> {
        if let Some(image) = self.images.get(&(icon, pose, zoom)) {
            return image.clone();
        }
        let image = Rc::new(match Self::sprite(pack, icon) {
            Some(sprite) => enlarge(sprite, pose, zoom),
            None => stand_ins::draw(pack, fonts, icon, pose, zoom),
        });
        if self.pixels > MOST_PIXELS {
            *self = Self::default();
        }
        self.pixels += image.bounds().w * image.bounds().h;
        self.images.insert((icon, pose, zoom), image.clone());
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

fn enlarge(sprite: &Sprite, pose: Pose, zoom: i32) -> Canvas {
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
    Canvas::from_fn(i32::from(width) * zoom, i32::from(height) * zoom, |x, y| {
        let (x, y) = turned((x / zoom) as u16, (y / zoom) as u16);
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
