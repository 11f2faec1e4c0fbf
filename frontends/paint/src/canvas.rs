//! A rectangle of pixels, and the few ways to paint on it.

use std::io::Write;

use tomlquest_engine::pack::Color;

/// Opacity, red, green and blue, from the top byte down.
pub type Argb = u32;
pub type Point = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub fn right(self) -> i32 {
        self.x + self.w
    }

    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub fn centre(self) -> Point {
        (self.x + self.w / 2, self.y + self.h / 2)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)
    }

    /// A rectangle of this size, or as near as fits, in its middle.
    pub fn centred(self, w: i32, h: i32) -> Self {
        let (w, h) = (w.min(self.w), h.min(self.h));
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(
            x,
            y,
            (self.right().min(other.right()) - x).max(0),
            (self.bottom().min(other.bottom()) - y).max(0),
        )
    }

    /// Takes a strip off the top, and gives it. The other three are alike.
    pub fn cut_top(&mut self, h: i32) -> Self {
        (self.y, self.h) = (self.y + h, self.h - h);
        Self::new(self.x, self.y - h, self.w, h)
    }

    pub fn cut_bottom(&mut self, h: i32) -> Self {
        self.h -= h;
        Self::new(self.x, self.bottom(), self.w, h)
    }

    pub fn cut_left(&mut self, w: i32) -> Self {
        (self.x, self.w) = (self.x + w, self.w - w);
        Self::new(self.x - w, self.y, w, self.h)
    }

    pub fn cut_right(&mut self, w: i32) -> Self {
        self.w -= w;
        Self::new(self.right(), self.y, w, self.h)
    }
}

/// `over` laid on `under`, with an opacity from 0 to 255.
#[inline]
pub fn mix(under: Argb, over: Argb, opacity: u32) -> Argb {
    let share = opacity + (opacity >> 7);
    let blend = |mask: u32| (((over & mask) * share + (under & mask) * (256 - share)) >> 8) & mask;
    0xff00_0000 | blend(0x00ff_00ff) | blend(0x0000_ff00)
}

/// An image: the whole window, or one sprite.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    bounds: Rect,
    pixels: Vec<Argb>,
    /// Nothing is painted outside it.
    pub clip: Rect,
    /// Whether it can be copied over another without blending.
    is_opaque: bool,
}

impl Canvas {
    pub fn new(w: i32, h: i32) -> Self {
        let bounds = Rect::new(0, 0, w.max(1), h.max(1));
        Self {
            bounds,
            pixels: vec![0; (bounds.w * bounds.h) as usize],
            clip: bounds,
            is_opaque: false,
        }
    }

    pub fn from_fn(w: i32, h: i32, mut pixel: impl FnMut(i32, i32) -> Argb) -> Self {
        let mut image = Self::new(w, h);
        image
            .pixels
            .iter_mut()
            .zip((0..h).flat_map(|y| (0..w).map(move |x| (x, y))))
            .for_each(|(own, (x, y))| *own = pixel(x, y));
        image.is_opaque = image.pixels.iter().all(|pixel| pixel >> 24 == 0xff);
        image
    }

    /// The same picture at another size. Each pixel is the mean of what it covers, so whole multiples stay sharp.
    #[must_use]
    pub fn resized(self, (w, h): Point) -> Self {
        let (from, (w, h)) = (self.bounds, (w.max(1), h.max(1)));
        if (w, h) == (from.w, from.h) {
            return self;
        }
        if w % from.w == 0 && h % from.h == 0 {
            let mut image = Self { is_opaque: self.is_opaque, ..Self::new(w, h) };
            let bands = image.pixels.chunks_mut((w * (h / from.h)) as usize);
            for (band, row) in bands.zip(self.rows()) {
                band.chunks_mut((w / from.w) as usize)
                    .zip(row)
                    .for_each(|(run, &pixel)| run.fill(pixel));
                (w as usize..band.len())
                    .step_by(w as usize)
                    .for_each(|at| band.copy_within(..w as usize, at));
            }
            return image;
        }
        // Each pixel that the one at a place covers, and how much.
        let covered = |at: i32, from: i32, to: i32| {
            let (start, end) = (at * from, (at + 1) * from);
            (start / to..=(end - 1) / to)
                .map(move |it| (it, (end.min((it + 1) * to) - start.max(it * to)) as u64))
        };
        Self::from_fn(w, h, |x, y| {
            let mut sums = [0_u64; 4];
            for (y, down) in covered(y, from.h, h) {
                for (x, across) in covered(x, from.w, w) {
                    let [opacity, red, green, blue] =
                        self.pixels[(y * from.w + x) as usize].to_be_bytes().map(u64::from);
                    (0..4).for_each(|it| {
                        sums[it] += [1, red, green, blue][it] * opacity * across * down
                    });
                }
            }
            let whole = [(from.w * from.h) as u64, sums[0].max(1), sums[0].max(1), sums[0].max(1)];
            u32::from_be_bytes([0, 1, 2, 3].map(|it| (sums[it] / whole[it]) as u8))
        })
    }

    /// Puts an image in place of what is there, clear parts and all.
    pub fn put(&mut self, image: &Canvas, (x, y): Point) {
        for (left, row, span) in self.spans(Rect { x, y, ..image.bounds }) {
            span.copy_from_slice(
                &image.pixels[row * image.bounds.w as usize + left..][..span.len()],
            );
        }
    }

    /// A copy of what is in an area.
    pub fn part(&self, area: Rect) -> Self {
        let area = area.within(self.bounds);
        Self::from_fn(area.w, area.h, |x, y| {
            self.pixels[((area.y + y) * self.bounds.w + area.x + x) as usize]
        })
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.bounds.w as u32, self.bounds.h as u32)
    }

    /// Its rows from the top, as `0xAARRGGBB`.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.pixels.chunks(self.bounds.w.max(1) as usize)
    }

    pub fn argb(Color(red, green, blue): Color) -> Argb {
        u32::from_be_bytes([0xff, red, green, blue])
    }

    /// The clipped part of each row of `area`, with its first column and its row inside `area`.
    fn spans(&mut self, area: Rect) -> impl Iterator<Item = (usize, usize, &mut [Argb])> {
        let shown = area.within(self.clip).within(self.bounds);
        let rows = self
            .pixels
            .chunks_mut(self.bounds.w.max(1) as usize)
            .skip(shown.y as usize)
            .take(if shown.w > 0 { shown.h as usize } else { 0 });
        (shown.y - area.y..).zip(rows).map(move |(y, row)| {
            (
                (shown.x - area.x) as usize,
                y as usize,
                &mut row[shown.x as usize..shown.right() as usize],
            )
        })
    }

    pub fn fill(&mut self, area: Rect, color: Argb) {
        for (.., span) in self.spans(area) {
            match color >> 24 {
                0xff => span.fill(color),
                opacity => span.iter_mut().for_each(|pixel| *pixel = mix(*pixel, color, opacity)),
            }
        }
    }

    /// A rectangle whose corners are notched, as rounded ones are in pixel art.
    pub fn fill_notched(&mut self, area: Rect, notch: i32, color: Argb) {
        let Rect { x, y, w, h } = area;
        self.fill(Rect::new(x + notch, y, w - 2 * notch, notch), color);
        self.fill(Rect::new(x, y + notch, w, h - 2 * notch), color);
        self.fill(Rect::new(x + notch, y + h - notch, w - 2 * notch, notch), color);
    }

    /// The ellipse that fills `area`.
    pub fn fill_ellipse(&mut self, area: Rect, color: Argb) {
        for row in 0..area.h {
            let height = (2 * row + 1 - area.h) as f32 / area.h as f32;
            let width = (area.w as f32 * (1.0 - height * height).sqrt()) as i32;
            self.fill(Rect::new(area.x + (area.w - width) / 2, area.y + row, width, 1), color);
        }
    }

    pub fn outline(&mut self, area: Rect, thickness: i32, color: Argb) {
        let mut rest = area;
        for side in [
            rest.cut_top(thickness),
            rest.cut_bottom(thickness),
            rest.cut_left(thickness),
            rest.cut_right(thickness),
        ] {
            self.fill(side, color);
        }
    }

    /// `tint` colours the image as much as it is itself opaque.
    pub fn blit(&mut self, image: &Canvas, (x, y): Point, tint: Argb) {
        for (left, row, span) in self.spans(Rect { x, y, ..image.bounds }) {
            let source = &image.pixels[row * image.bounds.w as usize + left..][..span.len()];
            if image.is_opaque && tint == 0 {
                span.copy_from_slice(source);
                continue;
            }
            for (pixel, &over) in span.iter_mut().zip(source).filter(|(_, over)| **over >> 24 > 0) {
                *pixel = mix(
                    *pixel,
                    if tint == 0 { over } else { mix(over, tint, tint >> 24) },
                    over >> 24,
                );
            }
        }
    }

    /// Fits an opaque image, at most twice as large, into `area`.
    pub fn blit_shrunk(&mut self, image: &Canvas, area: Rect) {
        // The pixel before a sample, the one after, and how far it is between them, of 255.
        let between = |at: usize, from: i32, to: i32| {
            let middle = ((2 * at as i64 + 1) * i64::from(from) * 128 / i64::from(to) - 128).max(0);
            let before = (middle >> 8) as usize;
            (before, (before + 1).min(from as usize - 1), (middle & 255) as u32)
        };
        let columns: Vec<_> =
            (0..area.w as usize).map(|x| between(x, image.bounds.w, area.w)).collect();
        let row = |y: usize| &image.pixels[y * image.bounds.w as usize..];
        for (left, y, span) in self.spans(area) {
            let (above, below, down) = between(y, image.bounds.h, area.h);
            let (above, below) = (row(above), row(below));
            for (pixel, &(x, next, across)) in span.iter_mut().zip(&columns[left..]) {
                *pixel = mix(
                    mix(above[x], above[next], across),
                    mix(below[x], below[next], across),
                    down,
                );
            }
        }
    }

    /// Paints one colour through a mask of `area`'s size.
    pub fn stencil(&mut self, area: Rect, mask: &[u8], color: Argb) {
        for (left, row, span) in self.spans(area) {
            for (pixel, &cover) in span
                .iter_mut()
                .zip(&mask[row * area.w as usize + left..])
                .filter(|(_, cover)| **cover > 0)
            {
                *pixel = mix(*pixel, color, u32::from(cover) * (color >> 24) / 255);
            }
        }
    }

    /// Scales every channel, in a way that the compiler turns into vector instructions.
    pub fn brighten(&mut self, percent: u32) {
        let factor = (percent * 128 / 100) as u16;
        for pixel in &mut self.pixels {
            *pixel = 0xff00_0000
                | u32::from_ne_bytes(
                    pixel
                        .to_ne_bytes()
                        .map(|channel| ((u16::from(channel) * factor) >> 7).min(255) as u8),
                );
        }
    }

    /// Fills as many pixels with its red, green and blue, all opaque.
    pub fn copy_as_rgba(&self, out: &mut [[u8; 4]]) {
        for (out, &pixel) in out.iter_mut().zip(&self.pixels) {
            *out = (0xff00_0000 | (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff))
                .to_le_bytes();
        }
    }

    /// Writes it as a PNG file.
    pub fn write_png(&self, out: impl Write) -> std::io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size().0, self.size().1);
        let is_opaque = self.pixels.iter().all(|pixel| pixel >> 24 == 0xff);
        encoder.set_color(if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        let (mut writer, channels) = (encoder.write_header()?, if is_opaque { 3 } else { 4 });
        let mut rows = writer.stream_writer()?;
        for row in self.rows() {
            let bytes = row
                .iter()
                .flat_map(|pixel| pixel.rotate_left(8).to_be_bytes().into_iter().take(channels));
            rows.write_all(&Vec::from_iter(bytes))?;
        }
        rows.finish()?;
        Ok(writer.finish()?)
    }
}
