//! The tiles that can be seen from one. It asks [`can_see`](super::can_see) of them all at once, so a
//! player sees a creature's tile just when it could see theirs.

use std::sync::LazyLock;

use super::areas::{can_see, is_opaque, is_within, tiles_between};
use super::{Map, World};
use crate::pack::{MAX_SIGHT, Pack, Pos, ZoneId};

const REACH: usize = MAX_SIGHT as usize;
const SIDE: usize = 2 * REACH + 1;
const MIDDLE: Pos = Pos::new(REACH as u16, REACH as u16);

/// A square around the viewer, with a word for each row and a bit for each tile.
type Bits = [u64; SIDE];

/// For each tile of the square, those that a wall there would hide.
static SHADOWS: LazyLock<Vec<Bits>> = LazyLock::new(|| {
    let mut shadows = vec![[0; SIDE]; SIDE * SIDE];
    for far in square() {
        for wall in tiles_between(MIDDLE, far) {
            shadows[usize::from(wall.y) * SIDE + usize::from(wall.x)][usize::from(far.y)] |=
                1 << far.x;
        }
    }
    shadows
});

/// For each radius, the tiles within it.
static DISCS: LazyLock<[Bits; REACH + 1]> = LazyLock::new(|| {
    std::array::from_fn(|radius| {
        let (mut disc, inside) =
            ([0; SIDE], square().filter(|&it| is_within(MIDDLE, it, radius as u32)));
        inside.for_each(|pos| disc[usize::from(pos.y)] |= 1 << pos.x);
        disc
    })
});

fn square() -> impl Iterator<Item = Pos> {
    (0..SIDE as u16).flat_map(|y| (0..SIDE as u16).map(move |x| Pos::new(x, y)))
}

/// The place of each bit that is set.
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// What is in view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub zone: ZoneId,
    centre: Pos,
    /// With none, the whole zone.
    bits: Option<Bits>,
}

impl Field {
    pub fn whole(zone: ZoneId) -> Self {
        Self { zone, centre: Pos::default(), bits: None }
    }

    pub fn nothing(zone: ZoneId) -> Self {
        Self { bits: Some([0; SIDE]), ..Self::whole(zone) }
    }

    /// For one who sees so far, and has so much light. They always see what they could touch.
    pub fn of(
        pack: &Pack,
        world: &World,
        (zone, centre): (ZoneId, Pos),
        [sight, light]: [u32; 2],
    ) -> Self {
        let (sight, map) = (sight.clamp(1, MAX_SIGHT) as usize, world.map(zone));
        let (rows, disc) = (REACH - sight..=REACH + sight, &DISCS[sight]);
        let (mut on_map, mut walls, mut hidden) = ([0; SIDE], [0; SIDE], [0; SIDE]);
        let first = usize::from(centre.x).saturating_sub(sight);
        let shadows = &*SHADOWS;
        for y in rows.clone() {
            let Some(tiles) = map.row((usize::from(centre.y) + y).wrapping_sub(REACH)) else {
                continue;
            };
            let tiles =
                &tiles[first.min(tiles.len())..tiles.len().min(usize::from(centre.x) + sight + 1)];
            let shift = first + REACH - usize::from(centre.x);
            on_map[y] = ((1 << tiles.len()) - 1) << shift & disc[y];
            let high = tiles
                .iter()
                .enumerate()
                .fold(0, |bits, (x, tile)| bits | u64::from(is_opaque(pack, world, tile)) << x);
            walls[y] = high << shift & disc[y];
            // A shadow falls away from the viewer.
            let behind = if y < REACH {
                *rows.start()..y + 1
            } else if y > REACH {
                y..rows.end() + 1
            } else {
                *rows.start()..rows.end() + 1
            };
            for x in ones(walls[y]) {
                let shadow = &shadows[y * SIDE + x][behind.clone()];
                hidden[behind.clone()].iter_mut().zip(shadow).for_each(|(row, more)| *row |= more);
            }
        }
        let own = &DISCS[(light.max(1) as usize).min(sight)];
        let mut field = Self { zone, centre, bits: None };
        let lamps = pack.needs.brightest.filter(|_| (light as usize) < sight);
        let lamps =
            lamps.map_or([0; SIDE], |most| field.lit(pack, world, sight + usize::from(most)));
        let floor = |y: usize, lit: &Bits| on_map[y] & !hidden[y] & !walls[y] & lit[y];
        // A wall is seen with any floor in front of it, or those of a corridor would have gaps.
        let beyond = |y: usize, lit: &Bits| {
            let nearer = floor(y + usize::from(y < REACH) - usize::from(y > REACH), lit);
            let both = nearer | floor(y, lit);
            nearer | (both >> REACH << (REACH + 1)) | ((both & ((2 << REACH) - 1)) >> 1)
        };
        let mut bits = [0; SIDE];
        for y in rows {
            bits[y] = on_map[y] & !hidden[y] & (own[y] | lamps[y])
                | walls[y] & (beyond(y, own) & own[y] | beyond(y, &lamps));
        }
        field.bits = Some(bits);
        field
    }

    /// What terrain and things within so many tiles light.
    fn lit(&self, pack: &Pack, world: &World, within: usize) -> Bits {
        let (map, mut lit, within) = (world.map(self.zone), [0; SIDE], within as i16);
        let mut shine = |lamp: Pos, radius: u8| {
            for pos in around(map, lamp, radius.into()) {
                if let Some((x, y)) = self.place_of(pos).filter(|&(x, y)| lit[y] >> x & 1 == 0)
                    && is_within(lamp, pos, radius.into())
                    && can_see(pack, world, self.zone, [lamp, pos])
                {
                    lit[y] |= 1 << x;
                }
            }
        };
        for pos in around(map, self.centre, within) {
            let of_thing = map[pos].thing.and_then(|it| pack[world[it].kind].nature.light);
            pack[map[pos].terrain]
                .light
                .max(of_thing)
                .into_iter()
                .for_each(|radius| shine(pos, radius));
        }
        for (_, device) in world.devices(self.zone) {
            pack[device.kind].nature.light.into_iter().for_each(|radius| shine(device.pos, radius));
        }
        lit
    }

    /// Its column and row in the square.
    #[inline]
    fn place_of(&self, pos: Pos) -> Option<(usize, usize)> {
        let along = |own: u16, centre: u16| (usize::from(own) + REACH).wrapping_sub(centre.into());
        Some((along(pos.x, self.centre.x), along(pos.y, self.centre.y)))
            .filter(|&(x, y)| x < SIDE && y < SIDE)
    }

    #[inline]
    pub fn has(&self, zone: ZoneId, pos: Pos) -> bool {
        let is_set = |bits: &Bits| self.place_of(pos).is_some_and(|(x, y)| bits[y] >> x & 1 == 1);
        zone == self.zone && self.bits.as_ref().is_none_or(is_set)
    }

    /// The first and the last row that it may reach.
    pub fn rows(&self) -> (u16, u16) {
        let reach = if self.bits.is_some() { REACH as u16 } else { u16::MAX };
        (self.centre.y.saturating_sub(reach), self.centre.y.saturating_add(reach))
    }

    /// Shows each of its tiles, in reading order.
    #[inline]
    pub fn each(&self, map: &Map, mut visit: impl FnMut(Pos)) {
        let Some(bits) = &self.bits else { return map.size().positions().for_each(visit) };
        for (y, &row) in bits.iter().enumerate() {
            ones(row).for_each(|x| {
                visit(self.centre.offset(x as i16 - REACH as i16, y as i16 - REACH as i16))
            });
        }
    }
}

fn around(map: &Map, centre: Pos, reach: i16) -> impl Iterator<Item = Pos> {
    let all =
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| centre.offset(dx, dy)));
    all.filter(|&pos| map.size().contains(pos))
}
