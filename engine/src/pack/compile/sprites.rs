//! `[palettes]` and `[sprites]`.

use indexmap::IndexMap;

use super::Compiler;
use crate::pack::{
    Arrangement, Color, Grid, Picture, Pos, Rgba, Size, Sprite, SpriteId, Table, format,
};
use crate::source::{At, Rows, keys_of, nearest};

const USUAL_FRAME_MS: u32 = 400;
/// Faster frames would only flicker.
const LEAST_FRAME_MS: u32 = 30;
const MAX_SIDE: u16 = 128;
/// For all sprites together.
const MAX_PIXELS: usize = 16_000_000;

type Colors = IndexMap<char, Rgba>;

fn opaque(Color(red, green, blue): Color) -> Rgba {
    [red, green, blue, 255]
}

impl Compiler<'_> {
    pub(super) fn sprites(&mut self) -> Table<SpriteId, Sprite> {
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
                if let Some(sprite) = this.sprite(at, &written, colors.as_ref(), &mut pixels) {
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
            let undrawn = self.report.may_search(self.undrawn.len()).then_some(&self.undrawn);
            if let Some(meant) = undrawn.and_then(|ids| nearest(id, ids.iter().map(String::as_str)))
            {
                let fault = table.key(id).key_fault("is the picture of nothing");
                self.report.add(fault.help(format!("did you mean `{meant}`?")).warning());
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
        pixels: &mut usize,
    ) -> Option<Sprite> {
        let frame_ms = written.frame_ms.unwrap_or(USUAL_FRAME_MS).max(LEAST_FRAME_MS);
        let (key, arrangement, sources): (_, _, Vec<&format::Picture>) =
            match (&written.frames, &written.variants, &written.joins) {
                (Some(frames), None, None) => {
                    ("frames", Arrangement::Frames(frame_ms), frames.iter().collect())
                }
                (None, Some(variants), None) => {
                    ("variants", Arrangement::Variants, variants.iter().collect())
                }
                (None, None, Some(joins)) => (
                    "joins",
                    Arrangement::Joins,
                    vec![&joins.alone, &joins.row, &joins.column, &joins.cross, &joins.inside],
                ),
                (None, None, None) => {
                    let is_attempted = ["variants", "joins"]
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
                        at.key_fault("has more than one of `frames`, `variants` and `joins`")
                            .help("keep one"),
                    );
                }
            };
        let list = at.key(key);
        let places: Vec<At<'_>> = match arrangement {
            Arrangement::Joins => {
                ["alone", "row", "column", "cross", "inside"].map(|part| list.key(part)).into()
            }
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
                format::Picture::Rows(rows) => self.drawn_picture(place, rows, colors?)?,
                &&format::Picture::Cell(column, row) => {
                    self.cut_picture(at, place, written, (column, row))?
                }
            };
            *pixels += picture.size().area();
            if *pixels > MAX_PIXELS {
                return self.fail(
                    self.root
                        .key("sprites")
                        .key_fault("are past the limit of 16 million pixels in all"),
                );
            }
            if pictures.first().is_some_and(|first| first.size() != picture.size()) {
                return self.fail(place.fault("has pictures of different sizes"));
            }
            let swapped = |pos: Pos| {
                swaps
                    .iter()
                    .find(|(from, _)| *from == picture[pos])
                    .map_or(picture[pos], |&(_, to)| to)
            };
            pictures.push(if swaps.is_empty() {
                picture
            } else {
                Grid::from_fn(picture.size(), swapped)
            });
        }
        Some(Sprite { pictures, arrangement })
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

    fn picture_size(&mut self, at: &At<'_>, width: u32, height: u32) -> Option<Size> {
        let is_fit = |side: u32| {
            (1..=MAX_SIDE.into()).contains(&side) && side.is_multiple_of(Sprite::TILE.into())
        };
        if is_fit(width) && is_fit(height) {
            return Some(Size { width: width as u16, height: height as u16 });
        }
        self.fail(
            at.fault(format!("has a picture of {width} x {height}")).help(format!(
                "each side is 16, or a multiple of it up to the limit of {MAX_SIDE}"
            )),
        )
    }

    fn drawn_picture(&mut self, at: &At<'_>, text: &str, colors: &Colors) -> Option<Picture> {
        let rows = Rows::new(&self.report.files, at, text, false);
        let size = self.drawn_size(at, &rows)?;
        let mut picture =
            Grid::filled(self.picture_size(at, size.width.into(), size.height.into())?, [0; 4]);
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
        (column, row): (u32, u32),
    ) -> Option<Picture> {
        let file = self.required::<format::Sprite, _>(sprite, "sheet", written.sheet.as_ref())?;
        let sheet = self
            .assets
            .sheet(file)
            .map_or_else(|problem| self.fail(problem.at(&sprite.key("sheet"))), Some)?;
        let (width, height) = written.size.unwrap_or((Sprite::TILE.into(), Sprite::TILE.into()));
        let size = self.picture_size(&sprite.key("size"), width, height)?;
        let (left, top) =
            (u64::from(column) * u64::from(Sprite::TILE), u64::from(row) * u64::from(Sprite::TILE));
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
