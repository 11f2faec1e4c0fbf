//! The pictures of a map, and where each is drawn.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::layers::{Content, Layer, Map, Object};
use super::meaning::Reading;
use super::tilesets::{Tile, Tileset};
use crate::pack::compile::Compiler;
use crate::pack::compile::site::Setting;
use crate::pack::map_art::{self, ArtLayer, ArtTile};
use crate::pack::tiled::{Cells, Element, FLIPS, beside};
use crate::pack::{Arrangement, Color, Grid, MapArt, Matrix, Paint, Piece, Pos, Size, Sprite};
use crate::source::At;

/// How often a map's pictures may cover it, and the pixels that they may have besides.
const MAX_OVERDRAW: (f64, f64) = (64.0, 1e9);
const MAX_REPEATS: f64 = 100_000.0;
const MAX_FRAMES: usize = 256;

/// The tiles that are drawn.
struct Gallery {
    tiles: Vec<ArtTile>,
    /// The place of each among those, unless it has no picture.
    places: HashMap<(*const Tileset, u32), Option<usize>>,
    /// The tilesets that have been said to lack a tile.
    short: HashSet<*const Tileset>,
    cell: [f64; 2],
    /// A map of records alone can do without its pictures, and did before they were read.
    needs_pictures: bool,
    is_whole: bool,
    painted: f64,
}

impl Compiler<'_> {
    pub(super) fn map_art(
        &mut self,
        record: &At<'_>,
        map: Map,
        reading: &mut Reading,
        setting: &Setting<'_>,
    ) -> Option<MapArt> {
        let [above, hidden] = ["above", "hide"].map(|key| {
            let list = record.key(key);
            let each = |at: At<'_>| {
                self.seek(&at, at.span(), at.text()?, "layer", &map);
                Some(at.text()?.to_owned())
            };
            Vec::from_iter(list.elements().filter_map(each))
        });
        let (cell, needs_pictures) = (map.sides(), reading.has_decoration);
        let mut gallery = Gallery {
            tiles: Vec::new(),
            places: HashMap::new(),
            short: HashSet::new(),
            cell,
            needs_pictures,
            is_whole: true,
            painted: 0.0,
        };
        self.lend_pictures(&mut gallery, reading);
        let Map { file, root, size, tile, origin, layers: written, tiles } = map;
        let whole = [f64::from(size.width) * cell[0], f64::from(size.height) * cell[1]];
        let (mut layers, mut bounds) = (Vec::new(), [0.0, 0.0, whole[0], whole[1]]);
        let mut is_shown = Grid::filled(size, needs_pictures || reading.has_backdrop);
        for mut layer in written {
            let offset = layer.offset();
            bounds = joined(bounds, Matrix::shift(offset).bounds(whole));
            if !layer.is_visible() {
                continue;
            }
            let is_in =
                |list: &[String]| layer.names().any(|name| list.iter().any(|it| it == name));
            let paint = paint(&layer, is_in(&above), is_in(&hidden));
            let to_zone = Matrix::shift(offset).then(Matrix::shift(origin));
            let content = match std::mem::replace(&mut layer.content, Content::Image) {
                Content::Tiles(mut cells) => {
                    let reach = self.cells_art(&mut gallery, &mut cells, &tiles, tile);
                    size.positions()
                        .for_each(|pos| is_shown[pos] |= cells[pos] != 0 && !paint.is_hidden);
                    map_art::Content::Cells { cells, offset, reach }
                }
                Content::Objects(objects) => {
                    self.objects_art(&mut gallery, layer.element(), objects, to_zone)
                }
                Content::Image => {
                    self.image_art(&mut gallery, (&file, layer.element()), to_zone, whole)?
                }
            };
            if gallery.painted > MAX_OVERDRAW.0 * whole[0] * whole[1] + MAX_OVERDRAW.1 {
                let problem = format!(
                    "this layer takes the map's pictures past the limit of covering it {} times",
                    MAX_OVERDRAW.0
                );
                return self.fail(layer.element().fault(problem));
            }
            layers.push(ArtLayer { paint, content });
        }
        reading
            .outlined
            .iter()
            .for_each(|&pos| is_shown[pos] = needs_pictures || reading.has_backdrop);
        let terrain = &reading.drawing.terrain;
        let seen = |pos: Pos| setting.terrain[terrain[pos]].hidden_as.unwrap_or(terrain[pos]);
        let order = root.get("renderorder").unwrap_or_default();
        (gallery.is_whole && !gallery.tiles.is_empty()).then(|| MapArt {
            tile,
            background: root
                .color("backgroundcolor")
                .map(|[red, green, blue, _]| Color(red, green, blue)),
            bounds: [bounds[0].floor(), bounds[1].floor(), bounds[2].ceil(), bounds[3].ceil()]
                .map(|it| it as i32),
            layers,
            tiles: gallery.tiles,
            is_reversed: [order.starts_with("left"), order.ends_with("up")],
            depicted: Grid::from_fn(size, |pos| is_shown[pos].then(|| seen(pos))),
        })
    }

    /// Makes each number a place in the gallery, and gives the bounds of any of them at the origin.
    fn cells_art(
        &mut self,
        gallery: &mut Gallery,
        cells: &mut Cells,
        tiles: &[Tile],
        cell: Size,
    ) -> [f64; 4] {
        let (mut known, mut reach) = (HashMap::new(), [0.0; 4]);
        for pos in cells.size().positions() {
            let number = cells[pos];
            let Some(index) = (number & !FLIPS).checked_sub(1) else { continue };
            let (own, area) = *known.entry(number).or_insert_with(|| {
                let Some(place) = self.art_tile(gallery, &tiles[index as usize]) else {
                    return (0, 0.0);
                };
                let tile = &gallery.tiles[place];
                let frames = tile
                    .frames
                    .iter()
                    .map(|(it, _)| tile.in_cell(number, it.sides(), cell).bounds(it.sides()));
                let bounds = frames.reduce(joined).unwrap_or_default();
                reach = joined(reach, bounds);
                (number & FLIPS | (place as u32 + 1), area(bounds))
            });
            (cells[pos], gallery.painted) = (own, gallery.painted + area);
        }
        reach
    }

    fn objects_art(
        &mut self,
        gallery: &mut Gallery,
        layer: &Element,
        mut objects: Vec<Object>,
        to_zone: Matrix,
    ) -> map_art::Content {
        if layer.get("draworder") != Some("index") {
            crate::sorting::Sort::order_by(&mut objects[..], |it| {
                (it.element.number("y") * 1e6) as i64
            });
        }
        let each = |Object { element, tile }: Object| {
            let (tile, matrix) = tile.filter(|_| element.is_visible())?;
            let (place, matrix) = (self.art_tile(gallery, &tile)?, matrix.then(to_zone));
            gallery.painted += area(matrix.bounds([1.0; 2]));
            Some((place, matrix, matrix.bounds([1.0; 2])))
        };
        map_art::Content::Objects(objects.into_iter().filter_map(each).collect())
    }

    fn image_art(
        &mut self,
        gallery: &mut Gallery,
        (file, layer): (&str, &Element),
        to_zone: Matrix,
        whole: [f64; 2],
    ) -> Option<map_art::Content> {
        let image = layer.child("image").filter(|it| it.get("source").is_some());
        let Some(piece) = image.and_then(|it| self.picture(gallery, file, it)) else {
            return Some(map_art::Content::Objects(Vec::new()));
        };
        let (sides, corner) = (piece.sides(), to_zone.of([layer.number("x"), layer.number("y")]));
        let [(left, columns), (top, rows)] =
            [0, 1].map(|axis| match layer.get(["repeatx", "repeaty"][axis]) {
                Some("1") => (
                    corner[axis].rem_euclid(sides[axis]) - sides[axis],
                    (whole[axis] / sides[axis]).ceil() + 1.0,
                ),
                _ => (corner[axis], 1.0),
            });
        if columns * rows > MAX_REPEATS {
            let fault =
                layer.fault("this layer repeats its picture more than the limit of 100,000 times");
            return self.fail(fault.help("give it a larger one"));
        }
        gallery.painted += columns * rows * sides[0] * sides[1];
        gallery.tiles.push(ArtTile { frames: vec![(piece, 0)], offset: [0.0; 2], stretched: None });
        let each = |nth: u32| {
            let (x, y) = (f64::from(nth) % columns, (f64::from(nth) / columns).floor());
            let matrix =
                Matrix::scale(sides).then(Matrix::shift([left + x * sides[0], top + y * sides[1]]));
            (gallery.tiles.len() - 1, matrix, matrix.bounds([1.0; 2]))
        };
        Some(map_art::Content::Objects((0..(columns * rows) as u32).map(each).collect()))
    }

    /// The whole of the picture that an `<image>` in a file names.
    fn picture(&mut self, gallery: &mut Gallery, file: &str, image: &Element) -> Option<Piece> {
        let sheet = match image.get("source") {
            Some(path) => {
                self.assets.sheet(&beside(file, path)).map_err(|it| it.of(image, "picture", path))
            }
            None => Err(image
                .fault("this picture has no file")
                .help("save it beside the tileset, and choose it in Tiled")),
        };
        match sheet {
            Ok(sheet) => Some(Piece {
                corner: Pos::new(0, 0),
                size: sheet.size(),
                sheet,
                clear: image.color("trans"),
            }),
            Err(fault) => {
                gallery.is_whole = false;
                self.fail(if gallery.needs_pictures { fault } else { fault.warning() })
            }
        }
    }

    /// A tile as it is when still. One that its tileset no longer has is not drawn.
    fn piece(&mut self, gallery: &mut Gallery, tile: &Tile) -> Option<Piece> {
        let root = &tile.set.root;
        let (whole, [x, y, width, height]) = match root.child("image") {
            Some(image) => {
                let whole = self.picture(gallery, &tile.set.file, image)?;
                let [width, height] = tile.sides().map(|it| it as u64);
                let [margin, spacing] = ["margin", "spacing"].map(|it| root.number(it) as u64);
                // Numbers were given out at the width that the picture had when it was saved.
                let across = image
                    .whole::<u32>("width")
                    .filter(|&it| it > 0)
                    .unwrap_or(whole.size.width.into());
                let columns =
                    (u64::from(across) + spacing).saturating_sub(margin) / (width + spacing);
                let (row, column) =
                    (u64::from(tile.id).checked_div(columns)?, u64::from(tile.id) % columns);
                (
                    whole,
                    [
                        margin + column * (width + spacing),
                        margin + row * (height + spacing),
                        width,
                        height,
                    ],
                )
            }
            None => {
                let element = tile.element()?;
                let whole = self.picture(gallery, &tile.set.file, element.child("image")?)?;
                let [width, height] = [("width", whole.size.width), ("height", whole.size.height)]
                    .map(|(side, usual)| {
                        element.whole(side).filter(|&it| it > 0).unwrap_or(usual).into()
                    });
                (whole, [element.number("x") as u64, element.number("y") as u64, width, height])
            }
        };
        (x + width <= whole.size.width.into() && y + height <= whole.size.height.into()).then(
            || Piece {
                corner: Pos::new(x as u16, y as u16),
                size: Size { width: width as u16, height: height as u16 },
                ..whole
            },
        )
    }

    fn art_tile(&mut self, gallery: &mut Gallery, tile: &Tile) -> Option<usize> {
        let key = (Rc::as_ptr(&tile.set), tile.id);
        if let Some(&place) = gallery.places.get(&key) {
            return place;
        }
        let written = tile
            .element()
            .into_iter()
            .flat_map(|it| it.all("animation"))
            .flat_map(|it| it.all("frame"));
        let mut frames = Vec::from_iter(written.take(MAX_FRAMES).filter_map(|frame| {
            let shown = Tile { id: frame.whole("tileid")?, ..tile.clone() };
            Some((self.piece(gallery, &shown)?, frame.whole("duration").unwrap_or(0)))
        }));
        if frames.is_empty() {
            frames.extend(self.piece(gallery, tile).map(|piece| (piece, 0)));
        }
        if frames.is_empty()
            && gallery.needs_pictures
            && gallery.is_whole
            && gallery.short.insert(key.0)
        {
            let problem =
                format!("this tileset has no picture for tile {}, which a map uses", tile.id);
            let help = "it is left blank; was the picture cut down after the map was drawn?";
            self.report.add(tile.set.root.fault(problem).help(help).warning());
        }
        let place = (!frames.is_empty()).then_some(gallery.tiles.len());
        let (offset, stretched) = (tile.offset(), tile.stretched(gallery.cell));
        gallery.tiles.extend(place.map(|_| ArtTile { frames, offset, stretched }));
        *gallery.places.entry(key).or_insert(place)
    }

    /// Keeps the tile that stood for each record, in case that has no sprite of its own.
    fn lend_pictures(&mut self, gallery: &mut Gallery, reading: &mut Reading) {
        for (what, (tile, width)) in std::mem::take(&mut reading.likenesses) {
            let place = self
                .art_tile(gallery, &tile)
                .filter(|_| !self.mapping.pictures.contains_key(&what));
            let Some(frames) = place.map(|it| &gallery.tiles[it].frames) else { continue };
            let (first, frame_ms) = &frames[0];
            if first.size.width.max(first.size.height) > Sprite::MAX_SIDE {
                continue;
            }
            let alike = frames.iter().map(|(it, _)| it).filter(|it| it.size == first.size).take(16);
            let sprite = Sprite {
                pictures: alike
                    .map(|it| Grid::from_fn(it.size, |pos| it.pixel(pos.x, pos.y)))
                    .collect(),
                arrangement: Arrangement::Frames((*frame_ms).max(Sprite::LEAST_FRAME_MS)),
                tile: Sprite::fit_tile(
                    first.size,
                    (gallery.cell[0] * first.sides()[0] / width).round() as u16,
                ),
            };
            self.mapping.pictures.insert(what, sprite);
        }
    }
}

fn paint(layer: &Layer, is_above: bool, is_hidden: bool) -> Paint {
    let tints = layer.path.iter().filter_map(|it| it.color("tintcolor"));
    let tint = tints.fold([255_u8; 4], |all, own| {
        [0, 1, 2, 3].map(|it| ((u16::from(all[it]) * u16::from(own[it]) + 127) / 255) as u8)
    });
    let opacities = layer.path.iter().filter(|it| it.get("opacity").is_some());
    let opacity: f64 = opacities.map(|it| it.number("opacity").clamp(0.0, 1.0)).product();
    Paint { tint, opacity: (opacity * 256.0) as u16, is_above, is_hidden }
}

fn joined(one: [f64; 4], other: [f64; 4]) -> [f64; 4] {
    [one[0].min(other[0]), one[1].min(other[1]), one[2].max(other[2]), one[3].max(other[3])]
}

fn area([left, top, right, bottom]: [f64; 4]) -> f64 {
    (right - left) * (bottom - top)
}
