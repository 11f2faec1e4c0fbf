//! Pictures made from a glyph and a colour, for what has no sprite.

use tomlquest_common::screens::Icon;
use tomlquest_engine::pack::{Pack, Role};

use super::{Argb, Canvas, Face, Fonts, Pose, mix};

const NIGHT: Argb = 0xff14_1320;

pub(super) fn draw(pack: &Pack, fonts: &mut Fonts, icon: Icon, pose: Pose, zoom: i32) -> Canvas {
    let look = icon.look(pack);
    let (color, side) = (Canvas::argb(look.color), 16 * zoom);
    let (mut image, ink) = match icon {
        Icon::Terrain(terrain) if pack[terrain].blocks => (
            Canvas::from_fn(side, side, |x, y| wall(x / zoom, y / zoom, pose, color)),
            mix(NIGHT, color, 230),
        ),
        Icon::Terrain(_) => (
            Canvas::from_fn(side, side, |x, y| floor(x / zoom, y / zoom, pose, color)),
            mix(NIGHT, color, 170),
        ),
        _ => {
            // Shapes differ as well as colours: round for the living, square for the rest.
            let is_round = matches!(icon, Icon::Kind(kind) if matches!(pack[kind].role, Role::Player | Role::Npc | Role::Monster));
            (
                Canvas::from_fn(side, side, |x, y| token(x / zoom, y / zoom, is_round, color)),
                mix(color, 0xffff_ffff, 60),
            )
        }
    };
    let is_plain_terrain =
        matches!(icon, Icon::Terrain(_)) && (".#·".contains(look.glyph) || !fonts.has(look.glyph));
    if !is_plain_terrain {
        let name = match icon {
            Icon::Item(item) => pack.items.key(item),
            Icon::Kind(kind) => pack.kinds.key(kind),
            Icon::Terrain(terrain) => pack.terrain.key(terrain),
        };
        let glyph = [look.glyph]
            .into_iter()
            .chain(name.to_uppercase().chars())
            .find(|&c| c != '.' && fonts.has(c))
            .unwrap_or('?');
        let area = image.bounds();
        fonts.draw_centred(&mut image, glyph, area, Face { size: 9 * zoom, is_bold: true }, ink);
    }
    image
}

/// Flagstones with a few specks.
fn floor(x: i32, y: i32, pose: Pose, color: Argb) -> Argb {
    let is_speck = (x * 7 + y * 13 + pose.index as i32 * 29) % 53 == 0;
    mix(
        NIGHT,
        color,
        if x == 15 || y == 15 {
            56
        } else if is_speck {
            92
        } else {
            66 + pose.index % 2 * 4
        },
    )
}

/// A slab with a lit rim, and a face of bricks where nothing is below it.
fn wall(x: i32, y: i32, pose: Pose, color: Argb) -> Argb {
    let [beside, vertical, _] = pose.around_quarter(x >= 8, y >= 8);
    let is_mortar = y % 3 == 0 || (x + y / 3 * 4) % 8 == 0;
    let share = match (x, y) {
        (_, 10..) if !vertical => {
            if is_mortar {
                60
            } else {
                105
            }
        }
        (_, 0 | 9) if !vertical => 215,
        (0 | 15, _) if !beside => 195,
        _ => 150,
    };
    mix(NIGHT, color, share)
}

fn token(x: i32, y: i32, is_round: bool, color: Argb) -> Argb {
    let (dx, dy) = ((2 * x - 15).abs(), (2 * y - 15).abs());
    let reach =
        if is_round { (dx * dx + dy * dy).isqrt() } else { (dx.max(dy) + 2).max(dx + dy - 8) };
    match reach {
        ..12 => mix(NIGHT, color, 50),
        12..14 => color,
        14..16 => 0xff08_070e,
        _ => 0,
    }
}
