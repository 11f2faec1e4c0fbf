//! Whole zones in one picture.

use tomlquest_engine::game::View;
use tomlquest_engine::pack::ZoneId;
use tomlquest_screens::Icon;

use crate::{Art, Canvas, Face, Fonts, Pose, Rect, salt};

const MOST_PIXELS: u64 = 40_000_000;
const GROUND: u32 = 0xff0c_0b12;
const CAPTION: Face = Face { size: 18, is_bold: true };
const CAPTION_HEIGHT: i32 = 36;

/// The zones one below the other, each under its name if there are several. A tile is 32 pixels
/// across, or 16 if that would be too large, or else a square of its colour.
pub fn preview(view: View<'_>, zones: &[(ZoneId, &str)]) -> Canvas {
    let (pack, world) = (view.pack(), view.world());
    let sizes = || zones.iter().map(|&(zone, _)| world.map(zone).size());
    let columns = sizes().map(|size| i32::from(size.width)).max().unwrap_or(1);
    let rows: i32 = sizes().map(|size| i32::from(size.height)).sum();
    let fits = |&(cell, caption): &(i32, i32)| {
        (columns * cell) as u64 * (rows as u64 * cell as u64 + caption as u64 * zones.len() as u64)
            <= MOST_PIXELS
    };
    let caption = if zones.len() > 1 { CAPTION_HEIGHT } else { 0 };
    let (cell, caption) =
        [32, 16, 4, 2, 1].map(|cell| (cell, caption)).into_iter().find(fits).unwrap_or((1, 0));
    let height =
        (rows * cell + caption * zones.len() as i32).min((MOST_PIXELS / columns as u64) as i32);
    let mut canvas = Canvas::new(columns * cell, height);
    let (mut art, mut fonts, mut top) = (Art::default(), Fonts::default(), 0);
    canvas.fill(canvas.bounds(), GROUND);
    for &(zone, name) in zones {
        if caption > 0 {
            fonts.draw(&mut canvas, name, (6, top + 8), CAPTION, 0xffff_d966);
        }
        top += caption;
        let map = world.map(zone);
        let ground = map.size().positions().flat_map(|pos| {
            [pack[zone].floor, map[pos].terrain].map(|terrain| (pos, Icon::Terrain(terrain)))
        });
        let things = map
            .size()
            .positions()
            .filter_map(|pos| Some((pos, Icon::Kind(world[map[pos].thing?].kind))));
        for (pos, icon) in ground.chain(things) {
            let tile =
                Rect::new(i32::from(pos.x) * cell, top + i32::from(pos.y) * cell, cell, cell);
            if cell < 16 {
                canvas.fill(tile, art.color(pack, icon));
                continue;
            }
            let pose = match icon {
                Icon::Terrain(terrain) => Pose::joined(pack, map, terrain, pos).unwrap_or(Pose {
                    index: salt(pos.x.into(), pos.y.into()) % 12,
                    ..Pose::default()
                }),
                _ => Pose::default(),
            };
            let image = art.image(pack, &mut fonts, icon, pose, cell / 16);
            canvas.blit(
                &image,
                (tile.centre().0 - image.bounds().w / 2, tile.bottom() - image.bounds().h),
                0,
            );
        }
        top += i32::from(map.size().height) * cell;
    }
    canvas
}
