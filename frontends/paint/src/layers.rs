//! The layers of a Tiled map as pixels. Each tile of the screen is put together once from all that lies on it,
//! and kept under a hash of that, so a frame costs one copy of the screen however many layers there are.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tomlquest_engine::pack::{MapArt, Matrix, Paint, Placed, Pos, Rgba};

use crate::{Canvas, Point, Rect};

/// Past this many pixels, what has not been shown lately is dropped.
const MOST_PIXELS: usize = 12_000_000;

#[derive(Default)]
pub struct Layers {
    /// Each with the number of the last call that wanted it.
    tiles: FxHashMap<u64, (Rc<Canvas>, u64)>,
    calls: u64,
    pixels: usize,
}

/// Mixes each word thoroughly, since two tiles with one hash would look alike.
#[derive(Clone, Copy)]
struct Digest(u64);

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.chunks(8).for_each(|it| {
            self.write_u64(it.iter().fold(0, |all, &byte| all << 8 | u64::from(byte)))
        });
    }

    fn write_u64(&mut self, word: u64) {
        let wide = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = wide as u64 ^ (wide >> 64) as u64;
    }
}

impl Layers {
    /// Gives the picture of each tile of an area that has one, `cell` pixels large, with the layers over the
    /// player or else those under. Says when one next changes.
    pub fn tiles(
        &mut self,
        art: &MapArt,
        area: Rect,
        (cell, is_above, ms): (Point, bool, u64),
        mut take: impl FnMut(Pos, &Canvas),
    ) -> Option<u64> {
        let (w, h) = (i32::from(art.tile.width), i32::from(art.tile.height));
        let is_wanted = |paint: Paint| paint.is_above == is_above && !paint.is_hidden;
        let mut digests = vec![None::<Digest>; (area.w * area.h).max(0) as usize];
        let in_pixels = Rect::new(area.x * w, area.y * h, area.w * w, area.h * h);
        let next = art.each_in(
            edges(in_pixels),
            ms,
            &is_wanted,
            &mut |Placed { piece, matrix, bounds, paint, .. }| {
                let mut own = Digest(std::ptr::from_ref(piece).addr() as u64);
                (paint, matrix.0.map(f64::to_bits).first_chunk::<4>(), cell).hash(&mut own);
                let [left, top, right, bottom] =
                    [0, 1, 2, 3].map(|it| bounds[it] / f64::from([w, h][it % 2]));
                for y in (top as i32).max(area.y)..(bottom.ceil() as i32).min(area.bottom()) {
                    for x in (left as i32).max(area.x)..(right.ceil() as i32).min(area.right()) {
                        let digest = digests[((y - area.y) * area.w + x - area.x) as usize]
                            .get_or_insert(Digest(0));
                        let place =
                            [matrix.0[4] - f64::from(x * w), matrix.0[5] - f64::from(y * h)];
                        [own.0, place[0].to_bits(), place[1].to_bits()]
                            .into_iter()
                            .for_each(|it| digest.write_u64(it));
                    }
                }
            },
        );
        self.calls += 1;
        for (nth, digest) in (0..).zip(digests) {
            let (Some(Digest(key)), x, y) = (digest, area.x + nth % area.w, area.y + nth / area.w)
            else {
                continue;
            };
            let (image, wanted) = self.tiles.entry(key).or_insert_with(|| {
                self.pixels += (cell.0 * cell.1) as usize;
                (
                    Rc::new(
                        compose(art, Rect::new(x * w, y * h, w, h), ms, &is_wanted).resized(cell),
                    ),
                    0,
                )
            });
            *wanted = self.calls;
            take(Pos::new(x as u16, y as u16), image);
        }
        if self.pixels > MOST_PIXELS {
            self.tiles.retain(|_, (_, wanted)| *wanted + 8 > self.calls);
            self.pixels = 0;
        }
        next
    }
}

fn edges(area: Rect) -> [f64; 4] {
    [area.x, area.y, area.right(), area.bottom()].map(f64::from)
}

/// Red, green and blue that have been multiplied by the opacity, and the opacity, each of 65,535. Tiled blends so.
type Blend = [u64; 4];
const FULL: u64 = 0xffff;

/// `value` times `share`, of a whole.
fn scaled(value: u64, share: u64, whole: u64) -> u64 {
    (value * share + whole / 2) / whole
}

/// An area of the map at a time, one pixel to a pixel.
pub(super) fn compose(
    art: &MapArt,
    area: Rect,
    ms: u64,
    is_wanted: &dyn Fn(Paint) -> bool,
) -> Canvas {
    let mut pixels = vec![[0_u8; 4]; (area.w * area.h) as usize];
    art.each_in(edges(area), ms, is_wanted, &mut |placed| lay(&mut pixels, area, placed));
    Canvas::from_fn(area.w, area.h, |x, y| {
        u32::from_be_bytes(pixels[(y * area.w + x) as usize]).rotate_right(8)
    })
}

fn over(under: Rgba, over: Blend) -> Rgba {
    let opacity = u64::from(under[3]) * 257;
    let own = |it: usize| {
        if it == 3 { opacity } else { scaled(u64::from(under[it]) * 257, opacity, FULL) }
    };
    let sum = [0, 1, 2, 3].map(|it| (over[it] + scaled(own(it), FULL - over[3], FULL)).min(FULL));
    let plain = |it: usize| {
        if it == 3 || sum[3] == FULL { sum[it] } else { scaled(sum[it], FULL, sum[3].max(1)) }
    };
    [0, 1, 2, 3].map(|it| scaled(plain(it), 255, FULL).min(255) as u8)
}

fn lay(pixels: &mut [Rgba], area: Rect, Placed { piece, matrix, bounds, paint, .. }: Placed<'_>) {
    let Matrix([a, b, c, d, e, f]) = matrix;
    // As Tiled does, only what is scaled, flipped or turned is put between two pixels.
    let is_upright = (a - 1.0).abs() + b.abs() + c.abs() + (d - 1.0).abs() < 1e-9;
    let matrix =
        if is_upright { Matrix::shift([e, f].map(|it| (it + 0.5).floor())) } else { matrix };
    let Some(back) = matrix.inverse() else { return };
    let ([width, height], strength) = (piece.sides(), (u64::from(paint.opacity) * 255) >> 8);
    let pixel = |x: i64, y: i64| {
        piece.pixel(x.clamp(0, width as i64 - 1) as u16, y.clamp(0, height as i64 - 1) as u16)
    };
    let blend = |own: Rgba| -> Blend {
        let [red, green, blue, opacity] =
            [0, 1, 2, 3].map(|it| scaled(own[it].into(), paint.tint[it].into(), 255));
        [red, green, blue, 255].map(|it| scaled(it, opacity, 255) * 257)
    };
    let between = |one: Blend, other: Blend, share: u64| match share {
        0 => one,
        _ => [0, 1, 2, 3]
            .map(|it| ((one[it] * (FULL + 1 - share)) >> 16) + ((other[it] * share) >> 16)),
    };
    let is_as_drawn = strength == 255 && paint.tint == [255; 4];
    for y in (bounds[1].floor() as i32).max(area.y)..(bounds[3].ceil() as i32).min(area.bottom()) {
        for x in (bounds[0].floor() as i32).max(area.x)..(bounds[2].ceil() as i32).min(area.right())
        {
            let [u, v] = back.of([f64::from(x) + 0.499, f64::from(y) + 0.499]);
            if !(0.0..width).contains(&u) || !(0.0..height).contains(&v) {
                continue;
            }
            let [u, v] = back
                .of([f64::from(x) + 0.5, f64::from(y) + 0.5])
                .map(|it| (it * 65536.0 + 1e-4) as i64 - 32768);
            let (left, top, across, down) = (u >> 16, v >> 16, u as u64 & FULL, v as u64 & FULL);
            let under = &mut pixels[((y - area.y) * area.w + x - area.x) as usize];
            let column = |x: i64| between(blend(pixel(x, top)), blend(pixel(x, top + 1)), down);
            let shown = match pixel(left, top) {
                _ if across + down > 0 => between(column(left), column(left + 1), across),
                [.., 0] => continue,
                own @ [.., 255] if is_as_drawn => {
                    *under = own;
                    continue;
                }
                own => blend(own),
            };
            *under = over(*under, shown.map(|it| scaled(it, strength, 255)));
        }
    }
}
