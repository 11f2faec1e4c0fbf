//! Whole zones in one picture, and sprites side by side.

use tomlquest_engine::game::View;
use tomlquest_engine::pack::{MapArt, Paint, Pos, Sprite, ZoneId};
use tomlquest_screens::Icon;

use crate::art::posed;
use crate::layers::compose;
use crate::{Art, Canvas, Face, Fonts, Point, Pose, Rect, salt};

/// Unless a scale is asked for, and if one is.
const MOST_PIXELS: [i64; 2] = [40_000_000, 120_000_000];
const GROUND: u32 = 0xff0c_0b12;
const GOLD: u32 = 0xffff_d966;
const CAPTION: Face = Face { size: 18, is_bold: true };
const CAPTION_HEIGHT: i32 = 36;
/// The rows of a map that are put together at once.
const BAND: i32 = 64;

/// Zones one below the other, each under its name if there are several.
pub struct Preview<'a> {
    pub view: View<'a>,
    pub zones: &'a [(ZoneId, &'a str)],
    /// Those of the names.
    pub languages: &'a [String],
    /// Whether it is the ground alone, and a Tiled map as Tiled shows it.
    pub is_bare: bool,
    /// Pixels to one of the art's. Without it, a tile is about 32 across, or less if that would be too large.
    pub scale: Option<u16>,
}

impl Preview<'_> {
    /// The size of a zone's tiles, and where its picture lies from its corner, if a tile is about so wide.
    fn measure(&self, zone: ZoneId, about: i32) -> (Point, Rect) {
        let (pack, size) = (self.view.pack(), self.view.world().map(zone).size());
        let (w, h) = Art::tile_of(pack, zone);
        let cell = match self.scale.map_or(about / w, i32::from) {
            0 if about >= 16 => (w, h),
            0 => (about, about),
            scale => (w * scale, h * scale),
        };
        let area = match pack[zone].art().filter(|_| self.is_bare && cell.0 >= w) {
            Some(&MapArt { bounds: [left, top, right, bottom], .. }) => {
                let [x, y, across, down] =
                    [left, top, right - left, bottom - top].map(|it| it.saturating_mul(cell.0 / w));
                Rect::new(x, y, across, down)
            }
            None => {
                Rect::new(0, 0, i32::from(size.width) * cell.0, i32::from(size.height) * cell.1)
            }
        };
        (cell, area)
    }

    /// The picture, or else the width and height that are too large.
    pub fn paint(&self) -> Result<Canvas, (i64, i64)> {
        let (mut about, mut caption) = (32, if self.zones.len() > 1 { CAPTION_HEIGHT } else { 0 });
        let (width, height) = loop {
            let areas = self.zones.iter().map(|&(zone, _)| self.measure(zone, about).1);
            let (width, height) = areas.fold((1, 0), |(w, h), it| {
                (i64::from(it.w).max(w), h + i64::from(it.h) + i64::from(caption))
            });
            match width.saturating_mul(height) > MOST_PIXELS[usize::from(self.scale.is_some())] {
                false => break (width as i32, height as i32),
                true if self.scale.is_none() && about > 1 => {
                    about /= if about == 16 { 4 } else { 2 }
                }
                true if self.scale.is_none() && caption > 0 => caption = 0,
                true => return Err((width, height)),
            }
        };
        let (mut canvas, mut top) = (Canvas::new(width, height), 0);
        let (mut art, mut fonts) = (Art::default(), Fonts::of(self.view.pack(), self.languages));
        canvas.fill(canvas.bounds(), GROUND);
        for &(zone, name) in self.zones {
            canvas.clip = canvas.bounds();
            if caption > 0 {
                fonts.draw(&mut canvas, name, (6, top + 8), CAPTION, GOLD);
            }
            let (cell, area) = self.measure(zone, about);
            canvas.clip = Rect { x: 0, y: top + caption, ..area };
            let corner = (-area.x, top + caption - area.y);
            self.zone(&mut canvas, (&mut art, &mut fonts), zone, (cell, corner));
            top = canvas.clip.bottom();
        }
        Ok(canvas)
    }

    fn zone(
        &self,
        canvas: &mut Canvas,
        (art, fonts): (&mut Art, &mut Fonts),
        zone: ZoneId,
        (cell, corner): (Point, Point),
    ) {
        let (pack, world) = (self.view.pack(), self.view.world());
        let (map, is_small) = (world.map(zone), cell.0 < Art::tile_of(pack, zone).0);
        let own = pack[zone].art().filter(|_| !is_small);
        let layers = |canvas: &mut Canvas, is_wanted: &dyn Fn(Paint) -> bool| {
            let Some(own) = own else { return };
            let (scale, area) = (cell.0 / i32::from(own.tile.width), canvas.clip);
            for y in (area.y..area.bottom()).step_by((BAND * scale) as usize) {
                let band =
                    Rect::new(-corner.0 / scale, (y - corner.1) / scale, area.w / scale, BAND);
                let image = compose(own, band, 0, is_wanted).resized((area.w, BAND * scale));
                if self.is_bare {
                    canvas.put(&image, (0, y))
                } else {
                    canvas.blit(&image, (0, y), 0)
                }
            }
        };
        canvas.fill(canvas.clip, own.and_then(|it| it.background).map_or(GROUND, Canvas::argb));
        layers(canvas, &|paint| self.is_bare || !(paint.is_above || paint.is_hidden));
        let is_depicted = |pos: &Pos| own.is_some_and(|it| it.depicts(*pos, map[*pos].terrain));
        let ground = map.size().positions().filter(|pos| !is_depicted(pos)).flat_map(|pos| {
            let under = Some(pack[zone].floor).filter(|_| own.is_none());
            under
                .into_iter()
                .chain([map[pos].terrain])
                .map(move |terrain| (pos, Icon::Terrain(terrain)))
        });
        let things = map.size().positions().filter(|_| !self.is_bare);
        let things = things.filter_map(|pos| Some((pos, Icon::Kind(world[map[pos].thing?].kind))));
        for (pos, icon) in ground.chain(things) {
            let tile = Rect::new(
                corner.0 + i32::from(pos.x) * cell.0,
                corner.1 + i32::from(pos.y) * cell.1,
                cell.0,
                cell.1,
            );
            if is_small {
                canvas.fill(tile, art.color(pack, icon));
                continue;
            }
            let pose = match icon {
                Icon::Terrain(terrain) => Pose::joined(pack, map, terrain, pos).unwrap_or(Pose {
                    index: salt(pos.x.into(), pos.y.into()) % 12,
                    ..Pose::default()
                }),
                _ => Pose::still(Art::sprite(pack, icon)),
            };
            let image = art.image(pack, fonts, icon, pose, cell);
            canvas.blit(
                &image,
                (tile.centre().0 - image.bounds().w / 2, tile.bottom() - image.bounds().h),
                0,
            );
        }
        if !self.is_bare {
            layers(canvas, &|paint| paint.is_above && !paint.is_hidden);
        }
    }
}

/// Each sprite over its name, in rows.
pub fn contact_sheet(sprites: &[(&str, &Sprite)]) -> Canvas {
    const PLACE: Point = (132, 104);
    let (count, face) = (sprites.len() as i32, Face { size: 12, is_bold: false });
    let columns = count.clamp(1, 12);
    let mut canvas = Canvas::new(columns * PLACE.0, (count + columns - 1) / columns * PLACE.1);
    let mut fonts = Fonts::default();
    canvas.fill(canvas.bounds(), 0xff4a_4860);
    for (nth, &(name, sprite)) in (0..).zip(sprites) {
        let (x, y) = (nth % columns * PLACE.0 + PLACE.0 / 2, nth / columns * PLACE.1 + 70);
        let image = posed(sprite, Pose::still(Some(sprite)));
        let Rect { w, h, .. } = image.bounds();
        let zoom = (64 / w.max(h)).clamp(1, 3);
        canvas.blit(&image.resized((w * zoom, h * zoom)), (x - w * zoom / 2, y - h * zoom), 0);
        for (line, (text, color)) in (0..).zip(name.split_inclusive('/').zip([0xffb8_b5cc, GOLD])) {
            let left = x - fonts.width(text, face) / 2;
            fonts.draw(&mut canvas, text, (left, y + 1 + line * 14), face, color);
        }
    }
    canvas
}
