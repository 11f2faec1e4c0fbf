//! Type: measuring it and painting it.

use std::collections::HashMap;
use std::sync::Arc;

use fontdue::{Font, FontSettings, Metrics};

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

pub struct Fonts {
    fonts: Arc<[Font; 2]>,
    glyphs: HashMap<(char, Face), (Metrics, Vec<u8>)>,
}

impl Default for Fonts {
    fn default() -> Self {
        let load =
            |file| Font::from_bytes(file, FontSettings::default()).expect("the fonts are built in");
        Self { fonts: FILES.map(load).into(), glyphs: HashMap::new() }
    }
}

impl Fonts {
    pub fn has(&self, c: char) -> bool {
        self.fonts[0].has_glyph(c)
    }

    /// A test of whether it has each character of a text, for use while it is painting.
    pub fn coverage(&self) -> impl Fn(&str) -> bool + use<> {
        let fonts = self.fonts.clone();
        move |text| text.chars().all(|c| fonts[0].has_glyph(c))
    }

    fn glyph(&mut self, c: char, face: Face) -> &(Metrics, Vec<u8>) {
        if self.glyphs.len() > MOST_CACHED {
            self.glyphs.clear();
        }
        let font = &self.fonts[usize::from(face.is_bold)];
        // What the font lacks would otherwise leave no trace.
        let shown = || if font.has_glyph(c) || c.is_whitespace() { c } else { '?' };
        self.glyphs.entry((c, face)).or_insert_with(|| font.rasterize(shown(), face.size as f32))
    }

    pub fn width(&mut self, text: &str, face: Face) -> i32 {
        text.chars().map(|c| self.glyph(c, face).0.advance_width).sum::<f32>().ceil() as i32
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
            let (metrics, mask) = self.glyph(c, face);
            let (w, h) = (metrics.width as i32, metrics.height as i32);
            canvas.stencil(
                Rect::new(pen.round() as i32 + metrics.xmin, baseline - metrics.ymin - h, w, h),
                mask,
                color,
            );
            pen += metrics.advance_width;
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
        let (metrics, mask) = self.glyph(c, face);
        let ((x, y), w, h) = (area.centre(), metrics.width as i32, metrics.height as i32);
        canvas.stencil(Rect::new(x - w / 2, y - h / 2, w, h), mask, color);
    }
}
