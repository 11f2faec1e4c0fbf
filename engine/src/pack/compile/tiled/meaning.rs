//! The terrain and the things that a map stands for.

use std::collections::HashMap;

use super::layers::{Content, Layer, Map, Object};
use super::means::{Meaning, Means, Stamp};
use super::tilesets::Tile;
use crate::pack::compile::Compiler;
use crate::pack::compile::drawing::Mark;
use crate::pack::compile::site::Setting;
use crate::pack::tiled::{Cells, Element, FLIPS, Matrix, Shape, flipped};
use crate::pack::{Drawing, Grid, Placeable, Pos, TerrainId};
use crate::source::{At, Span};

/// The steps that the shapes of a map may take: for each of its tiles, and besides.
const WORK: (i64, i64) = (32, 8_000_000);
/// How far from its own tile a collision shape counts.
const REACH: i64 = 64;

/// What a map stands for.
pub(super) struct Reading {
    pub drawing: Drawing,
    /// Whether all that it names was understood.
    pub is_whole: bool,
    /// Whether it shows any tile that is no record, and whether an image layer.
    pub has_decoration: bool,
    pub has_backdrop: bool,
    /// The tiles whose terrain a shape gave, which no picture may show.
    pub outlined: Vec<Pos>,
    /// The first tile that stood for each record, or for the player, with its width on the map.
    pub likenesses: HashMap<Option<Placeable>, (Tile, f64)>,
}

/// A drawing under way.
struct Sheet<'a> {
    setting: &'a Setting<'a>,
    means: &'a Means,
    floor: TerrainId,
    /// From the map's pixels to tiles.
    to_tiles: Matrix,
    sides: [f64; 2],
    on_top: Grid<Option<Placeable>>,
    is_painted: Grid<bool>,
    start_span: Span,
    work: i64,
    reading: Reading,
}

impl Sheet<'_> {
    fn within(&self) -> [i64; 4] {
        let size = self.on_top.size();
        [0, 0, size.width.into(), size.height.into()]
    }

    fn pos(&self, [x, y]: [i64; 2]) -> Option<Pos> {
        let pos = Pos::new(x.try_into().ok()?, y.try_into().ok()?);
        self.on_top.size().contains(pos).then_some(pos)
    }

    /// A floor that only lies on a wall, as a flower does, leaves it a wall.
    fn pave(&mut self, pos: Pos, terrain: TerrainId, is_meant: bool) {
        let (all, own) = (self.setting.terrain, &mut self.reading.drawing.terrain[pos]);
        if is_meant
            || all[terrain].blocks
            || terrain == self.floor
            || !all[*own].blocks
            || all[*own].is_low
        {
            *own = terrain;
        }
    }

    fn note_likeness(&mut self, meaning: Meaning, tile: &Tile, width: f64) {
        let what = match meaning.stamp {
            Stamp::Start => None,
            Stamp::Mark(Mark { on_top: Some(what), .. }) => Some(what),
            Stamp::Mark(Mark { terrain: Some(id), .. }) if !meaning.is_named => {
                Some(Placeable::Terrain(id))
            }
            Stamp::Mark(_) | Stamp::Nothing | Stamp::Faulty => return,
        };
        self.reading.likenesses.entry(what).or_insert_with(|| (tile.clone(), width));
    }

    /// What a tile's collision shapes cover, where `matrix` takes its pixels to tiles.
    fn blocked_by(&mut self, tile: &Tile, matrix: Matrix, within: [i64; 4]) -> Vec<[i64; 2]> {
        let shapes = collision_shapes(tile).map(|it| Shape::of(it).through(matrix));
        shapes
            .flat_map(
                |shape| {
                    if self.work < 0 { Vec::new() } else { shape.tiles(within, &mut self.work) }
                },
            )
            .collect()
    }
}

fn collision_shapes(tile: &Tile) -> impl Iterator<Item = &Element> {
    let groups = tile.element().into_iter().flat_map(|it| it.all("objectgroup"));
    groups.flat_map(|group| group.all("object")).map(|it| &**it)
}

impl Compiler<'_> {
    /// Takes out of the map whatever turns out to be a thing, since that is drawn as it moves.
    pub(super) fn read_meaning(
        &mut self,
        record: &At<'_>,
        map: &mut Map,
        (floor, wall): (TerrainId, Option<TerrainId>),
        setting: &Setting<'_>,
    ) -> Option<Reading> {
        let means = self.means(&record.key("means"), map, wall, setting);
        let drawing = Drawing {
            terrain: Grid::filled(map.size, floor),
            things: Vec::new(),
            start: None,
            art: None,
        };
        let mut sheet = Sheet {
            setting,
            means: &means,
            floor,
            to_tiles: Matrix::shift(map.origin).then(Matrix::scale(map.sides().map(f64::recip))),
            sides: map.sides(),
            on_top: Grid::filled(map.size, None),
            is_painted: Grid::filled(map.size, false),
            start_span: Span::default(),
            work: WORK.0 * map.size.area() as i64 + WORK.1,
            reading: Reading {
                drawing,
                is_whole: true,
                has_decoration: false,
                has_backdrop: false,
                outlined: Vec::new(),
                likenesses: HashMap::new(),
            },
        };
        for layer in &mut map.layers {
            let (own, mut content) = (self.meaning_of_layer(&means, layer), Content::Image);
            std::mem::swap(&mut content, &mut layer.content);
            match &mut content {
                Content::Tiles(cells) => {
                    self.tile_layer(&mut sheet, (layer, own), cells, &map.tiles)
                }
                Content::Objects(objects) => {
                    objects.retain(|it| !self.object_stands(&mut sheet, (layer, own), it))
                }
                Content::Image => sheet.reading.has_backdrop |= layer.is_visible(),
            }
            layer.content = content;
            if sheet.work < 0 {
                let problem = format!(
                    "this layer takes the map's shapes past the limit of covering it {} times",
                    WORK.0
                );
                return self.fail(layer.element().fault(problem));
            }
        }
        self.finish_sheet(record, sheet)
    }

    fn put(
        &mut self,
        sheet: &mut Sheet<'_>,
        pos: Pos,
        stamp: Stamp,
        is_meant: bool,
        user: &Element,
    ) {
        match stamp {
            Stamp::Start if sheet.reading.drawing.start.is_some_and(|first| first != pos) => {
                let fault = user.fault("this is a second `@`").help("a game starts in one place");
                self.report.add(fault.related(sheet.start_span, "the first"));
            }
            Stamp::Start => {
                (sheet.reading.drawing.start, sheet.start_span) = (Some(pos), user.span)
            }
            Stamp::Mark(Mark { terrain, on_top }) => {
                terrain.into_iter().for_each(|terrain| sheet.pave(pos, terrain, is_meant));
                sheet.on_top[pos] = on_top.or(sheet.on_top[pos]);
            }
            Stamp::Nothing => {}
            Stamp::Faulty => sheet.reading.is_whole = false,
        }
    }

    /// What collision shapes stand for, if the tile has any.
    fn shapes_stamp(&mut self, sheet: &Sheet<'_>, tile: &Tile) -> Option<Stamp> {
        let first = collision_shapes(tile).next()?;
        if sheet.means.shapes.is_none() && self.mapping.strangers.insert(String::new()) {
            let fault =
                first.fault("this collision shape stops nobody, since the zone has no `wall`");
            self.report.add(fault.help("give it one, or `means.shapes = \"\"`").warning());
        }
        sheet.means.shapes
    }

    fn tile_layer(
        &mut self,
        sheet: &mut Sheet<'_>,
        (layer, own): (&Layer, Option<Meaning>),
        cells: &mut Cells,
        tiles: &[Tile],
    ) {
        let (is_visible, offset, sides) = (layer.is_visible(), layer.offset(), sheet.sides);
        let shift = [0, 1].map(|axis| (offset[axis] / sides[axis]).round() as i64);
        // For each number: its meaning, and the tiles that this covers, counted from its own.
        let mut known: HashMap<u32, (Option<Meaning>, Vec<[i64; 2]>)> = HashMap::new();
        for pos in cells.size().positions() {
            let number = cells[pos];
            let Some(tile) = (number & !FLIPS).checked_sub(1).map(|it| &tiles[it as usize]) else {
                continue;
            };
            let (meaning, covered) = known.entry(number).or_insert_with(|| {
                let elements = Vec::from_iter(tile.element());
                let found = self.meaning(sheet.means, &elements, sheet.setting);
                let found = found.filter(|it| is_visible || it.is_named || own.is_some());
                let meaning = found.filter(|it| it.is_a_figure()).or(own).or(found);
                sheet.reading.has_decoration |= is_visible && meaning.is_none_or(|it| it.is_named);
                let size = tile.stretched(sides).unwrap_or(tile.sides());
                if meaning.is_some() || !is_visible {
                    meaning.into_iter().for_each(|it| sheet.note_likeness(it, tile, size[0]));
                    return (meaning, vec![shift]);
                }
                self.warn_of_stranger(&elements, true);
                let Some(stamp) = self.shapes_stamp(sheet, tile) else { return (None, Vec::new()) };
                let ((flip, [_, height]), [dx, dy]) = (flipped(number, size), tile.offset());
                let matrix = Matrix::scale([0, 1].map(|axis| size[axis] / tile.sides()[axis]))
                    .then(flip)
                    .then(Matrix::shift([dx + offset[0], dy + offset[1] + sides[1] - height]))
                    .then(Matrix::scale(sides.map(f64::recip)));
                let within =
                    [shift[0] - REACH, shift[1] - REACH, shift[0] + REACH, shift[1] + REACH];
                (Some(Meaning { stamp, is_named: true }), sheet.blocked_by(tile, matrix, within))
            });
            let at = |[dx, dy]: [i64; 2]| [i64::from(pos.x) + dx, i64::from(pos.y) + dy];
            if let Some(pos) = sheet.pos(at(shift)).filter(|_| is_visible) {
                sheet.is_painted[pos] = true;
            }
            let Some(meaning) = *meaning else { continue };
            sheet.work -= covered.len() as i64 - 1;
            if sheet.work < 0 {
                return;
            }
            for &step in covered.iter() {
                if let Some(pos) = sheet.pos(at(step)) {
                    self.put(sheet, pos, meaning.stamp, meaning.is_named, layer.element());
                }
            }
            if meaning.is_a_figure() {
                cells[pos] = 0;
            }
        }
    }

    /// Puts what an object means, and says whether that is something which stands on the map.
    fn object_stands(
        &mut self,
        sheet: &mut Sheet<'_>,
        (layer, own): (&Layer, Option<Meaning>),
        object: &Object,
    ) -> bool {
        let (element, tile) = (&*object.element, object.tile.as_ref());
        if element.child("text").is_some() || sheet.work < 0 {
            return false;
        }
        let is_visible = layer.is_visible() && element.is_visible();
        let elements =
            Vec::from_iter([element].into_iter().chain(tile.and_then(|(it, _)| it.element())));
        let found = self.meaning(sheet.means, &elements, sheet.setting);
        let found = found.filter(|it| is_visible || it.is_named || own.is_some()).or(own);
        let to_tiles = Matrix::shift(layer.offset()).then(sheet.to_tiles);
        sheet.reading.has_decoration |=
            is_visible && tile.is_some() && found.is_none_or(|it| it.is_named);
        let Some(meaning) = found else {
            if is_visible {
                self.warn_of_stranger(&elements, tile.is_some() && element.class().is_none());
            }
            if let Some((tile, matrix)) = tile.filter(|_| is_visible)
                && let Some(stamp) = self.shapes_stamp(sheet, tile)
            {
                let matrix =
                    Matrix::scale(tile.sides().map(f64::recip)).then(*matrix).then(to_tiles);
                for pos in Vec::from_iter(
                    sheet
                        .blocked_by(tile, matrix, sheet.within())
                        .into_iter()
                        .filter_map(|it| sheet.pos(it)),
                ) {
                    self.put(sheet, pos, stamp, true, element);
                }
            }
            return false;
        };
        let shape = tile
            .map_or_else(|| Shape::of(element), |(_, it)| Shape::rectangle([1.0; 2]).through(*it));
        let shape = shape.through(to_tiles);
        if let Some((tile, Matrix([a, b, ..]))) = tile {
            sheet.note_likeness(meaning, tile, a.hypot(*b));
        }
        // A picture of a thing is one thing, however large.
        let covered = match matches!(meaning.stamp, Stamp::Start)
            || (meaning.is_a_figure() && tile.is_some())
        {
            true => vec![shape.middle()],
            false => shape.tiles(sheet.within(), &mut sheet.work),
        };
        let covered = Vec::from_iter(covered.into_iter().filter_map(|it| sheet.pos(it)));
        let is_a_thing = meaning.is_a_figure() && !matches!(meaning.stamp, Stamp::Start);
        if covered.is_empty() && meaning.is_a_figure() {
            self.report
                .add(element.fault("this object lies outside the map").help("move it onto a tile"));
            sheet.reading.is_whole = false;
        } else if is_a_thing && covered.iter().any(|&pos| sheet.on_top[pos].is_some()) {
            self.report.add(
                element
                    .fault("this object is on a tile that has a thing already")
                    .help("move one of the two"),
            );
        } else {
            covered.iter().for_each(|&pos| self.put(sheet, pos, meaning.stamp, true, element));
        }
        if tile.is_none() && !meaning.is_a_figure() {
            sheet.reading.outlined.extend(covered);
        }
        meaning.is_a_figure()
    }

    fn finish_sheet(&mut self, record: &At<'_>, mut sheet: Sheet<'_>) -> Option<Reading> {
        let (size, at) = (sheet.on_top.size(), record.key("start"));
        if let [x, y] = Vec::from_iter(at.elements().filter_map(|it| it.integer()))[..] {
            let outside = at.fault(format!(
                "lies outside the map, which is {} x {} tiles",
                size.width, size.height
            ));
            sheet.reading.drawing.start = Some(sheet.pos([x, y]).or_else(|| self.fail(outside))?);
        }
        let Sheet { mut reading, on_top, is_painted, setting, floor, means, .. } = sheet;
        let Drawing { terrain, things, start, .. } = &mut reading.drawing;
        if let Some(Stamp::Mark(Mark { terrain: Some(empty), .. })) = means.empty {
            size.positions()
                .filter(|&pos| !is_painted[pos] && terrain[pos] == floor)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|pos| terrain[pos] = empty);
        }
        things.extend(size.positions().filter_map(|pos| Some((pos, on_top[pos]?))));
        // A door in a wall is in the way itself, until it is opened.
        for pos in things.iter().map(|&(pos, _)| pos).chain(*start) {
            if setting.terrain[terrain[pos]].blocks {
                terrain[pos] = floor;
            }
        }
        match start.filter(|&pos| on_top[pos].is_some()) {
            Some(Pos { x, y }) => {
                let fault = record
                    .key("tiled")
                    .fault(format!("has a thing where the game starts, at x {x}, y {y}"));
                self.fail(fault.help("move one of the two"))
            }
            None => Some(reading),
        }
    }
}
