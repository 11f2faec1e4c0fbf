//! Pictures made from a glyph and a colour, for what has no sprite.

use tomlquest_engine::pack::{Pack, Role};
use tomlquest_screens::Icon;

use super::{Argb, Canvas, Face, Fonts, Pose, mix};

const NIGHT: Argb = 0xff14_1320;

pub(super) fn draw(pack: &Pack, fonts: &mut Fonts, icon: Icon, pose: Pose, zoom: i32) -> Canvas {
    let look = icon.look(pack);
    let (color, side) = (Canvas::argb(look.color), 16 * zoom);
    let (mut image, ink) = match icon {
        Icon::Terrain(terrain) if pack[terrain].blocks && !pack[terrain].is_low => (
            Canvas::from_fn(side, side, |x, y| wall(x / zoom, y / zoom, pose, color)),
            mix(NIGHT, color, 230),
        ),
        Icon::Terrain(_) => (
            Canvas::from_fn(side, side, |x, y| floor(x / zoom, y / zoom, pose, color)),
            mix(NIGHT, color, 220),
        ),
        _ => {
            // Shapes differ as well as colours: round for the living, square for the rest.
            let is_round = matches!(icon, Icon::Persona(_))
                || matches!(icon, Icon::Kind(kind) if matches!(pack[kind].role, Role::Player | Role::Npc | Role::Monster));
            (
                Canvas::from_fn(side, side, |x, y| token(x, y, side, is_round, color)),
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
            Icon::Counter(counter) => pack.counters.key(counter),
            Icon::Status(status) => pack.statuses.key(status),
            Icon::Start(start) => pack.starts.key(start),
            Icon::Persona(persona) => pack.personas.key(persona),
            Icon::Role(role) => pack.roles.key(role),
            Icon::Shot(shot) => pack.shots.key(shot),
            Icon::Row(_) => "*",
            Icon::Sprite(sprite) => pack.sprites.key(sprite),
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

/// Flagstones, lit from the top left, with a few specks.
fn floor(x: i32, y: i32, pose: Pose, color: Argb) -> Argb {
    let is_speck = (x * 7 + y * 13 + pose.index as i32 * 29) % 53 == 0;
    let share = match (x, y) {
        (15, _) | (_, 15) => 92,
        (0, _) | (_, 0) => 122,
        _ if is_speck => 140,
        _ => 108 + pose.index % 2 * 5,
    };
    mix(NIGHT, color, share)
}

/// Dark masonry with a lit rim, and a face of bricks where nothing is below it.
fn wall(x: i32, y: i32, pose: Pose, color: Argb) -> Argb {
    let [beside, vertical, _] = pose.around_quarter(x >= 8, y >= 8);
    let share = match (x, y) {
        (_, 10..) if !vertical && (y % 3 == 0 || (x + y / 3 * 4) % 8 == 0) => 85,
        (_, 10..) if !vertical => 160,
        (_, 0 | 9) if !vertical => 225,
        (0 | 15, _) if !beside => 205,
        _ if y % 8 == 7 || (x + y / 8 * 8) % 16 == 3 => 34,
        _ if y % 8 == 0 => 62,
        _ => 50,
    };
    mix(NIGHT, color, share)
}

/// A counter, as smooth as the letter on it, with `side` pixels across.
fn token(x: i32, y: i32, side: i32, is_round: bool, color: Argb) -> Argb {
    let half = side as f32 / 2.0;
    let [dx, dy] = [x, y].map(|at| (at as f32 + 0.5 - half).abs());
    let corner = if is_round { 0.0 } else { half * 0.6 };
    let reach = (dx - corner).max(0.0).hypot((dy - corner).max(0.0)) + corner;
    let inside = |share: f32| ((half * share - reach + 0.5).clamp(0.0, 1.0) * 255.0) as u32;
    let rimmed = mix(mix(0xff08_070e, color, inside(0.88)), mix(NIGHT, color, 45), inside(0.76));
    rimmed & 0x00ff_ffff | inside(0.98) << 24
}
