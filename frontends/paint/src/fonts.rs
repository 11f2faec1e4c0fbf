//! Type: measuring it and painting it.

use std::collections::HashMap;
use std::sync::Arc;

use ab_glyph::{Font, FontRef, VariableFont};
use tomlquest_engine::pack::Pack;

use super::{Argb, Canvas, Point, Rect};

const FILES: [&[u8]; 2] =
    [include_bytes!("../fonts/Inter-Medium.otf"), include_bytes!("../fonts/Inter-Bold.otf")];
/// Resizing the window rasterises ever new sizes, so past this many they are all dropped.
const MOST_CACHED: usize = 4000;

/// A size in pixels, and a weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Face {
    pub size: i32,
    pub is_bold: bool,
}

impl Face {
    pub fn line_height(self) -> i32 {
        self.size * 4 / 3
    }
}

#[derive(Default)]
struct Glyph {
    /// Where its ink is, from the pen on the baseline.
    ink: Rect,
    advance: f32,
    mask: Vec<u8>,
}

/// A pack's fonts, and after them the program's own.
#[derive(Default)]
pub struct Fonts {
    own: Vec<Arc<[u8]>>,
    glyphs: HashMap<(char, Face), Glyph>,
}

/// The first that has a character.
fn font_with(own: &[Arc<[u8]>], c: char, is_bold: bool) -> Option<FontRef<'_>> {
    let files = own.iter().map(|it| &it[..]).chain([FILES[usize::from(is_bold)]]);
    files.filter_map(|file| FontRef::try_from_slice(file).ok()).find(|font| font.glyph_id(c).0 != 0)
}

/// Whether it is meant to leave no mark, as a joiner or a variation selector is.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}')
}

impl Fonts {
    /// `languages` are those that its text is shown in, the first foremost.
    pub fn of(pack: &Pack, languages: &[String]) -> Self {
        let mut fonts = Vec::from_iter(&pack.fonts);
        let serves =
            |own: &String, wanted: &String| wanted == own || wanted.starts_with(&format!("{own}-"));
        fonts.sort_by_key(|font| {
            let place = languages
                .iter()
                .position(|wanted| font.languages.iter().any(|own| serves(own, wanted)));
            place.unwrap_or(usize::MAX - usize::from(font.languages.is_empty()))
        });
        Self {
            own: fonts.into_iter().map(|font| font.bytes.clone()).collect(),
            glyphs: HashMap::new(),
        }
    }

    pub fn has(&self, c: char) -> bool {
        font_with(&self.own, c, false).is_some()
    }

    /// A test of whether it has each character of a text, for use while it is painting.
    pub fn coverage(&self) -> impl Fn(&str) -> bool + use<> {
        let own = self.own.clone();
        move |text| text.chars().all(|c| c.is_ascii() || font_with(&own, c, false).is_some())
    }

    fn glyph(&mut self, c: char, face: Face) -> &Glyph {
        if self.glyphs.len() > MOST_CACHED {
            self.glyphs.clear();
        }
        self.glyphs.entry((c, face)).or_insert_with(|| {
            // What no font has would otherwise leave no trace.
            let shown = [c, if c.is_whitespace() { ' ' } else { '?' }]
                .into_iter()
                .filter(|_| !is_invisible(c));
            let mut found = shown.filter_map(|c| Some((font_with(&self.own, c, face.is_bold)?, c)));
            found.next().map_or_else(Glyph::default, |(font, c)| rasterise(font, c, face))
        })
    }

    pub fn width(&mut self, text: &str, face: Face) -> i32 {
        text.chars().map(|c| self.glyph(c, face).advance).sum::<f32>().ceil() as i32
    }

    /// Paints one line, whose top left is at `(x, y)`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        text: &str,
        (x, y): Point,
        face: Face,
        color: Argb,
    ) {
        let (mut pen, baseline) = (x as f32, y + face.size + face.size / 24);
        for c in text.chars() {
            let Glyph { ink, advance, mask } = self.glyph(c, face);
            canvas.stencil(
                Rect { x: pen.round() as i32 + ink.x, y: baseline + ink.y, ..*ink },
                mask,
                color,
            );
            pen += advance;
        }
    }

    /// Paints one character with its ink in the middle of `area`.
    pub fn draw_centred(
        &mut self,
        canvas: &mut Canvas,
        c: char,
        area: Rect,
        face: Face,
        color: Argb,
    ) {
        let (Glyph { ink, mask, .. }, (x, y)) = (self.glyph(c, face), area.centre());
        canvas.stencil(Rect { x: x - ink.w / 2, y: y - ink.h / 2, ..*ink }, mask, color);
    }
}

fn rasterise(mut font: FontRef<'_>, c: char, face: Face) -> Glyph {
    // A variable font's own weight may be its thinnest.
    font.set_variation(b"wght", if face.is_bold { 700.0 } else { 500.0 });
    let (id, size) = (font.glyph_id(c), face.size as f32);
    let unit = size / font.units_per_em().unwrap_or(1000.0);
    let advance = (font.h_advance_unscaled(id) * unit).min(4.0 * size);
    let outline = font.outline_glyph(id.with_scale(unit * font.height_unscaled()));
    let is_sane = |it: &ab_glyph::OutlinedGlyph| {
        it.px_bounds().width().max(it.px_bounds().height()) <= 8.0 * size
    };
    let Some(outline) = outline.filter(is_sane) else {
        return Glyph { advance, ..Glyph::default() };
    };
    let bounds = outline.px_bounds();
    let ink = Rect::new(
        bounds.min.x as i32,
        bounds.min.y as i32,
        bounds.width() as i32,
        bounds.height() as i32,
    );
    let mut mask = vec![0; (ink.w * ink.h) as usize];
    outline.draw(|x, y, cover| {
        mask[y as usize * ink.w as usize + x as usize] = (cover * 255.0).round() as u8
    });
    Glyph { ink, advance, mask }
}
