//! `[palettes]` and `[sprites]`.

use indexmap::IndexMap;

use super::Compiler;
use super::kinds::Kinds;
use super::site::Terrains;
use crate::pack::{
    Arrangement, Color, Direction, Grid, KindId, Picture, Placeable, Pos, Rgba, Size, Sprite,
    SpriteId, Table, format,
};
use crate::source::{At, Rows, Span, keys_of, nearest};

const USUAL_FRAME_MS: u32 = 400;
const USUAL_STEP_MS: u32 = 120;
const TILE_SIZES: std::ops::RangeInclusive<u32> = 4..=1024;
/// For all sprites together.
const MAX_PIXELS: usize = 32_000_000;

type Colors = IndexMap<char, Rgba>;

fn opaque(Color(red, green, blue): Color) -> Rgba {
    [red, green, blue, 255]
}

impl Compiler<'_> {
    pub(super) fn tile_size(&mut self) -> u16 {
        let at = self.root.key("art");
        let written: format::Art = self.read(&at, &[]);
        self.within(&at.key("tile_size"), written.tile_size, TILE_SIZES)
            .map_or(Sprite::TILE, |it| it as u16)
    }

    /// Gives a record the tile that stands for it in a Tiled map, unless its author gave it a sprite.
    pub(super) fn take_pictures_of_maps(
        &mut self,
        sprites: &mut Table<SpriteId, Sprite>,
        (terrain, kinds): (&mut Terrains, &mut Kinds),
        player: KindId,
    ) {
        let all = [None].into_iter().chain(
            terrain
                .ids()
                .map(Placeable::Terrain)
                .chain(kinds.ids().map(Placeable::Thing))
                .map(Some),
        );
        for (nth, what) in Vec::from_iter(all).into_iter().enumerate() {
            let Some(picture) = self.mapping.pictures.remove(&what) else { continue };
            let look = match what.unwrap_or(Placeable::Thing(player)) {
                Placeable::Terrain(id) => terrain.get_mut(id).map(|it| &mut it.look),
                Placeable::Thing(id) => kinds.get_mut(id).map(|it| &mut it.look),
                Placeable::Group(_) => None,
            };
            let is_chosen = |id: SpriteId| {
                let key = self.names.sprites.key(id);
                key.contains('/') || !self.is_from_stock(key)
            };
            if let Some(look) = look.filter(|look| !look.sprite.is_some_and(is_chosen)) {
                // No author's id can have a dot.
                look.sprite = Some(sprites.insert(&format!(".{nth}"), picture));
            }
        }
    }

    fn is_from_stock(&self, sprite: &str) -> bool {
        self.root.key("sprites").key(sprite).key_span == Span::default()
    }

    pub(super) fn sprites(&mut self, tile_size: u16) -> Table<SpriteId, Sprite> {
        let mut palettes = IndexMap::new();
        self.each_record(
            "palettes",
            format::PLAIN_RECORD,
            |this, id, at, written: format::Palette| {
                palettes.insert(id.to_owned(), this.colors(&at.key("colors"), &written.colors));
            },
        );
        let (mut sprites, mut pixels) = (Table::default(), 0);
        self.each_record(
            "sprites",
            format::PLAIN_RECORD,
            |this, id, at, written: format::Sprite| {
                let colors = this.colors_of(at, &written, &palettes);
                if let Some(sprite) =
                    this.sprite(at, &written, colors.as_ref(), (tile_size, &mut pixels))
                {
                    sprites.insert(id, sprite);
                }
            },
        );
        sprites
    }

    /// A sprite that nothing shows may be a slip for the id of a record that has none.
    pub(super) fn warn_of_stray_sprites(&mut self) {
        let (names, table) = (self.names, self.root.key("sprites"));
        for sprite in names.sprites.ids().filter(|sprite| !self.shown_sprites.contains(sprite)) {
            let id = names.sprites.key(sprite);
            if self.is_from_stock(id) {
                continue;
            }
            let undrawn = self.report.may_search(self.undrawn.len()).then_some(&self.undrawn);
            if let Some(meant) = undrawn.and_then(|ids| nearest(id, ids.iter().map(String::as_str)))
            {
                let fault = table.key(id).key_fault("is the picture of nothing");
                self.report.add(fault.help(crate::source::Help::did_you_mean(id, meant)).warning());
            }
        }
    }

    /// Nothing if any is at fault, since pictures would then seem to lack colours.
    fn colors(&mut self, at: &At<'_>, written: &IndexMap<String, Color>) -> Option<Colors> {
        let mut colors = Colors::new();
        for (key, &color) in written {
            match key.chars().collect::<Vec<char>>()[..] {
                [glyph] if glyph != '.' => drop(colors.insert(glyph, opaque(color))),
                _ => self.report.add(
                    at.key(key)
                        .key_fault("must be one character, and not `.`, which is always clear")
                        .help(
                            "name each colour by the character that stands for it in the picture",
                        ),
                ),
            }
        }
        (colors.len() == at.entries().count()).then_some(colors)
    }

    fn colors_of(
        &mut self,
        at: &At<'_>,
        written: &format::Sprite,
        palettes: &IndexMap<String, Option<Colors>>,
    ) -> Option<Colors> {
        let own = self.colors(&at.key("colors"), &written.colors);
        let mut colors = match &written.palette {
            None => Colors::new(),
            Some(id) => palettes.get(id).cloned().or_else(|| {
                let fault =
                    at.key("palette").fault(format!("names `{id}`, which is not in `palettes`"));
                self.report
                    .add(fault.help(self.report.choices(id, palettes.keys().map(String::as_str))));
                None
            })??,
        };
        colors.extend(own?);
        colors.insert('.', [0; 4]);
        Some(colors)
    }

    fn sprite(
        &mut self,
        at: &At<'_>,
        written: &format::Sprite,
        colors: Option<&Colors>,
        (tile_size, pixels): (u16, &mut usize),
    ) -> Option<Sprite> {
        let frame_ms = |usual: u32| written.frame_ms.unwrap_or(usual).max(Sprite::LEAST_FRAME_MS);
        let own_tile = self.within(&at.key("tile_size"), written.tile_size, TILE_SIZES);
        let tile = own_tile.map_or(tile_size, |it| it as u16);
        let (key, arrangement, sources): (_, _, Vec<&format::Picture>) =
            match (&written.frames, &written.walks, &written.variants, &written.joins) {
                (Some(frames), None, None, None) => (
                    "frames",
                    Arrangement::Frames(frame_ms(USUAL_FRAME_MS)),
                    frames.iter().collect(),
                ),
                (None, Some(format::Walks { up, down, left, right }), None, None) => {
                    let (ways, frame_ms) = ([up, down, left, right], frame_ms(USUAL_STEP_MS));
                    let counts = ways.map(|it| it.len().min(u16::MAX.into()) as u16);
                    (
                        "walks",
                        Arrangement::Walks { counts, frame_ms },
                        ways.into_iter().flatten().collect(),
                    )
                }
                (None, None, Some(variants), None) => {
                    ("variants", Arrangement::Variants, variants.iter().collect())
                }
                (None, None, None, Some(joins)) => (
                    "joins",
                    Arrangement::Joins,
                    vec![&joins.alone, &joins.row, &joins.column, &joins.cross, &joins.inside],
                ),
                (None, None, None, None) => {
                    let is_attempted = ["walks", "variants", "joins"]
                        .iter()
                        .any(|key| at.lacks(key, keys_of::<format::Sprite>()).is_none());
                    return if is_attempted {
                        None
                    } else {
                        self.required::<format::Sprite, _>(at, "frames", None)
                    };
                }
                _ => {
                    return self.fail(
                        at.key_fault(
                            "has more than one of `frames`, `walks`, `variants` and `joins`",
                        )
                        .help("keep one"),
                    );
                }
            };
        let list = at.key(key);
        let ways = Direction::ALL.map(|way| list.key(way.word()));
        let places: Vec<At<'_>> = match arrangement {
            Arrangement::Joins => {
                ["alone", "row", "column", "cross", "inside"].map(|part| list.key(part)).into()
            }
            Arrangement::Walks { .. } => ways.iter().flat_map(At::elements).collect(),
            Arrangement::Frames(_) | Arrangement::Variants => list.elements().collect(),
        };
        if places.is_empty() {
            return self.fail(list.fault("needs at least one picture"));
        }
        let swaps = self.swaps(&at.key("recolor"), &written.recolor);
        let mut pictures: Vec<Picture> = Vec::new();
        // With one left out as faulty, the others no longer line up with their places.
        for (source, place) in sources.iter().zip(&places).filter(|_| sources.len() == places.len())
        {
            let picture = match source {
                format::Picture::Rows(rows) => self.drawn_picture(place, rows, colors?, tile)?,
                &&format::Picture::Cell(column, row) => {
                    self.cut_picture(at, place, written, [column, row], tile)?
                }
            };
            *pixels += picture.size().area();
            if *pixels > MAX_PIXELS {
                return self.fail(
                    self.root
                        .key("sprites")
                        .key_fault("are past the limit of 32 million pixels in all"),
                );
            }
            if pictures.first().is_some_and(|first| first.size() != picture.size()) {
                return self.fail(place.fault("has pictures of different sizes"));
            }
            let colored = |pos: Pos| {
                let swap = swaps.iter().find(|(from, _)| *from == picture[pos]);
                let pixel = swap.map_or(picture[pos], |&(_, to)| to);
                written.tint.map_or(pixel, |tint| tinted(pixel, tint))
            };
            pictures.push(Grid::from_fn(picture.size(), colored));
        }
        (!pictures.is_empty()).then_some(Sprite { pictures, arrangement, tile })
    }

    fn swaps(&mut self, at: &At<'_>, written: &IndexMap<String, Color>) -> Vec<(Rgba, Rgba)> {
        const MOST_SWAPS: usize = 256;
        let swap = |(index, (from, &to)): (usize, (&String, &Color))| match Color::try_from(
            from.clone(),
        ) {
            _ if index >= MOST_SWAPS => {
                self.fail(at.fault(format!("has more than the limit of {MOST_SWAPS} colours")))
            }
            Ok(from) => Some((opaque(from), opaque(to))),
            Err(problem) => self.fail(at.key(from).key_fault(problem)),
        };
        written.iter().enumerate().filter_map(swap).collect()
    }

    fn picture_size(&mut self, at: &At<'_>, [width, height]: [u32; 2], tile: u16) -> Option<Size> {
        let most = u32::from(Sprite::MAX_SIDE.min(tile * Sprite::MAX_TILES));
        if (1..=most).contains(&width) && (1..=most).contains(&height) {
            return Some(Size { width: width as u16, height: height as u16 });
        }
        self.fail(at.fault(format!("has a picture of {width} x {height}")).help(format!(
            "the limit is {} tiles on a side, and {} pixels; `tile_size` says how large a tile is",
            Sprite::MAX_TILES,
            Sprite::MAX_SIDE
        )))
    }

    fn drawn_picture(
        &mut self,
        at: &At<'_>,
        text: &str,
        colors: &Colors,
        tile: u16,
    ) -> Option<Picture> {
        let rows = Rows::new(&self.report.files, at, text, false);
        let size = self.drawn_size(at, &rows)?;
        let mut picture = Grid::filled(
            self.picture_size(at, [size.width.into(), size.height.into()], tile)?,
            [0; 4],
        );
        for (y, row) in (0..).zip(&rows.rows) {
            let mut last = ('.', [0; 4]);
            for (x, (offset, glyph)) in (0..).zip(row.char_indices()) {
                let Some(color) =
                    (glyph == last.0).then_some(last.1).or_else(|| colors.get(&glyph).copied())
                else {
                    let fault = at
                        .fault(format!("has `{glyph}`, which has no colour"))
                        .at(rows.span_of(&row[offset..offset + glyph.len_utf8()]));
                    return self
                        .fail(fault.help("add it to the sprite's `colors`, or to its palette"));
                };
                (picture[Pos::new(x, y)], last) = (color, (glyph, color));
            }
        }
        Some(picture)
    }

    fn cut_picture(
        &mut self,
        sprite: &At<'_>,
        at: &At<'_>,
        written: &format::Sprite,
        place: [u32; 2],
        tile: u16,
    ) -> Option<Picture> {
        let file = self.required::<format::Sprite, _>(sprite, "sheet", written.sheet.as_ref())?;
        let sheet = self
            .assets
            .sheet(file)
            .map_or_else(|problem| self.fail(problem.at(&sprite.key("sheet"))), Some)?;
        let (size, tile_side) = (written.size.map(<[u32; 2]>::from), u32::from(tile));
        let odd_size = size.filter(|it| !it.iter().all(|side| side.is_multiple_of(tile_side)));
        let cell = written.cell.map(<[u32; 2]>::from).or(odd_size).unwrap_or([tile_side; 2]);
        let [width, height] = size.unwrap_or(cell);
        let size = self.picture_size(
            &sprite.key(if size.is_some() { "size" } else { "cell" }),
            [width, height],
            tile,
        )?;
        let [margin, spacing] =
            [written.margin, written.spacing].map(|it| u64::from(it.unwrap_or(0)));
        let [left, top] =
            [0, 1].map(|axis| margin + u64::from(place[axis]) * (u64::from(cell[axis]) + spacing));
        if left + u64::from(width) > sheet.size().width.into()
            || top + u64::from(height) > sheet.size().height.into()
        {
            return self.fail(at.fault(format!(
                "reaches outside `{file}`, which is {} x {} pixels",
                sheet.size().width,
                sheet.size().height
            )));
        }
        Some(Grid::from_fn(size, |pos| sheet[Pos::new(pos.x + left as u16, pos.y + top as u16)]))
    }
}

/// A pixel's lightness in one colour: black stays black, and white white.
fn tinted([red, green, blue, opacity]: Rgba, Color(r, g, b): Color) -> Rgba {
    let lightness = (u32::from(red.max(green).max(blue)) + u32::from(red.min(green).min(blue))) / 2;
    let [red, green, blue] = [r, g, b].map(u32::from).map(|own| match lightness {
        ..128 => own * lightness / 128,
        _ => own + (255 - own) * (lightness - 128) / 127,
    } as u8);
    [red, green, blue, opacity]
}
