//! Where Tiled puts things, and which tiles a shape covers.

use super::Element;
use crate::sorting::Sort;

type Point = [f64; 2];

/// Far outside any map, and small enough for exact sums.
const FAR: f64 = 1e7;

pub(super) fn number(text: &str) -> f64 {
    text.parse().ok().filter(|it: &f64| it.is_finite()).map_or(0.0, |it| it.clamp(-FAR, FAR))
}

/// Moves, scales and turns: x becomes `a x + c y + e`, and y becomes `b x + d y + f`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix(pub [f64; 6]);

impl Matrix {
    /// One that only moves.
    pub fn shift([x, y]: Point) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    pub(in crate::pack) fn scale([x, y]: Point) -> Self {
        Self([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    /// Clockwise. It is rounded, so that every system's sines give the same walls.
    pub(in crate::pack) fn turn(degrees: f64) -> Self {
        let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
        let [sin, cos] = [sin, cos].map(|it| (it * 1e9).round() / 1e9);
        Self([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// Where it takes a point.
    #[inline]
    pub fn of(self, [x, y]: Point) -> Point {
        let [a, b, c, d, e, f] = self.0;
        [a * x + c * y + e, b * x + d * y + f]
    }

    /// This, and then another.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let ([a, b, c, d, e, f], [p, q, r, s, ..]) = (self.0, next.0);
        let [e, f] = next.of([e, f]);
        Self([p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, e, f])
    }

    /// What undoes it, unless it flattens everything.
    pub fn inverse(self) -> Option<Self> {
        let [a, b, c, d, e, f] = self.0;
        let area = Some(a * d - b * c).filter(|area| area.abs() > 1e-12)?;
        Some(Self([d, -b, -c, a, c * f - d * e, b * e - a * f].map(|it| it / area)))
    }

    /// The left, top, right and bottom of where it takes a rectangle that starts at the origin.
    pub fn bounds(self, [width, height]: Point) -> [f64; 4] {
        around(&[[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(|it| self.of(it)))
    }
}

/// Flips a picture of some size as the top bits of a tile's number say. Gives its size then.
pub(in crate::pack) fn flipped(number: u32, [width, height]: Point) -> (Matrix, Point) {
    let [across, down, is_diagonal] = [31, 30, 29].map(|bit| number >> bit & 1 == 1);
    let (swap, size) = match is_diagonal {
        true => (Matrix([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]), [height, width]),
        false => (Matrix::shift([0.0; 2]), [width, height]),
    };
    let flip = |is_flipped: bool, side: f64| if is_flipped { (-1.0, side) } else { (1.0, 0.0) };
    let ((a, e), (d, f)) = (flip(across, size[0]), flip(down, size[1]));
    (swap.then(Matrix([a, 0.0, 0.0, d, e, f])), size)
}

fn around(points: &[Point]) -> [f64; 4] {
    let widen = |[left, top, right, bottom]: [f64; 4], &[x, y]: &Point| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    points.iter().fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], widen)
}

/// An outline or a line, of at least one point.
pub(in crate::pack) struct Shape {
    points: Vec<Point>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Its points are three corners: the second across from the first, and the third below it.
    Box {
        is_round: bool,
    },
    Polygon,
    Line,
}

impl Shape {
    pub fn rectangle([width, height]: Point) -> Self {
        let points = vec![[0.0, 0.0], [width, 0.0], [0.0, height]];
        Self { points, form: Form::Box { is_round: false } }
    }

    /// That of an object which is no tile, where it lies in its layer.
    pub fn of(object: &Element) -> Self {
        let path = |tag: &str, form: Form| {
            let pairs = object.child(tag)?.get("points")?.split_ascii_whitespace();
            let points = pairs.filter_map(|pair| pair.split_once(','));
            let points = Vec::from_iter(points.map(|(x, y)| [number(x), number(y)]));
            (!points.is_empty()).then_some(Self { points, form })
        };
        let is_round = object.child("ellipse").is_some();
        let shape = path("polygon", Form::Polygon).or_else(|| path("polyline", Form::Line));
        let size = ["width", "height"].map(|side| object.number(side));
        let shape = shape.unwrap_or(Self { form: Form::Box { is_round }, ..Self::rectangle(size) });
        shape.through(object.placing())
    }

    #[must_use]
    pub fn through(mut self, matrix: Matrix) -> Self {
        self.points.iter_mut().for_each(|point| *point = matrix.of(*point));
        self
    }

    /// The tile under its middle, where a tile's side is 1.
    pub fn middle(&self) -> [i64; 2] {
        let [left, top, right, bottom] = match (self.form, &self.points[..]) {
            (Form::Box { .. }, [_, corners @ ..]) => around(corners),
            (Form::Box { .. } | Form::Polygon | Form::Line, points) => around(points),
        };
        [left + right, top + bottom].map(|sum| snapped(sum / 2.0).floor() as i64)
    }

    /// The tiles whose middles it holds, or that a line passes through, where a tile's side is 1. What is thinner
    /// than a tile is as thick as one. Only those `within` a left, top, right and bottom are given, and none
    /// once `work` has run out.
    pub fn tiles(&self, within: [i64; 4], work: &mut i64) -> Vec<[i64; 2]> {
        let mut tiles = match (self.form, &self.points[..]) {
            (Form::Box { is_round }, &[corner, across, down]) => {
                inside(&thickened(corner, across, down, is_round), within, work)
            }
            (Form::Line, points) => along(points, work),
            (Form::Box { .. } | Form::Polygon, points) => inside(points, within, work),
        };
        // A small shape, or one that is turned, can lie between the middles.
        if tiles.is_empty() {
            tiles.push(self.middle());
        }
        let [left, top, right, bottom] = within;
        tiles.retain(|[x, y]| (left..right).contains(x) && (top..bottom).contains(y));
        *work -= self.points.len() as i64;
        tiles
    }
}

impl Element {
    /// How an object is turned, and where it is put.
    pub fn placing(&self) -> Matrix {
        let place = Matrix::shift([self.number("x"), self.number("y")]);
        Matrix::turn(self.number("rotation")).then(place)
    }
}

/// Without the error of a division by the side of a tile.
fn snapped(value: f64) -> f64 {
    (value * 65536.0).round() / 65536.0
}

fn thickened(corner: Point, across: Point, down: Point, is_round: bool) -> Vec<Point> {
    let middle = [0, 1].map(|axis| (across[axis] + down[axis]) / 2.0);
    let side = |end: Point| {
        let [x, y] = [end[0] - corner[0], end[1] - corner[1]];
        let length = (x * x + y * y).sqrt();
        (length > 0.0).then(|| [x / length.min(1.0), y / length.min(1.0)])
    };
    let beside = |[x, y]: Point| [-y, x].map(|it| it / (x * x + y * y).sqrt());
    let ([a, b], [c, d]) = match (side(across), side(down)) {
        (Some(across), Some(down)) => (across, down),
        (Some(only), None) | (None, Some(only)) => (only, beside(only)),
        (None, None) => ([1.0, 0.0], [0.0, 1.0]),
    };
    // An ellipse that is one tile thick would hold no middle at its ends.
    let is_round = is_round && a * a + b * b > 2.25 && c * c + d * d > 2.25;
    let outline = match is_round {
        true => (0..72).map(|step| Matrix::turn(f64::from(5 * step)).of([0.5, 0.0])).collect(),
        false => vec![[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
    };
    outline.into_iter().map(|it| Matrix([a, b, c, d, middle[0], middle[1]]).of(it)).collect()
}

/// A middle that lies on the outline counts on the right and at the bottom.
fn inside(outline: &[Point], within: [i64; 4], work: &mut i64) -> Vec<[i64; 2]> {
    let outline = Vec::from_iter(outline.iter().map(|point| point.map(snapped)));
    let ([_, top, _, bottom], mut tiles) = (around(&outline), Vec::new());
    let first_after = |edge: f64| (edge + 0.5).floor() as i64;
    for row in first_after(top).max(within[1])..first_after(bottom).min(within[3]) {
        let (y, edges) = (row as f64 + 0.5, outline.iter().zip(outline.iter().cycle().skip(1)));
        let crossing = |(&[x0, y0], &[x1, y1]): (&Point, &Point)| {
            ((y0 < y) != (y1 < y))
                .then(|| first_after(snapped(x0 + (x1 - x0) * (y - y0) / (y1 - y0))))
        };
        let (mut crossings, before) = (Vec::from_iter(edges.filter_map(crossing)), tiles.len());
        crossings.order_by(|&x| x);
        for &[from, to] in crossings.as_chunks().0 {
            tiles.extend((from.max(within[0])..to.min(within[2])).map(|x| [x, row]));
        }
        *work -= (outline.len() + tiles.len() - before) as i64;
        if *work < 0 {
            return Vec::new();
        }
    }
    tiles
}

fn along(points: &[Point], work: &mut i64) -> Vec<[i64; 2]> {
    let tile = |point: Point| point.map(|it| snapped(it).floor() as i64);
    let mut tiles = vec![tile(points[0])];
    for (&[x0, y0], &[x1, y1]) in points.iter().zip(&points[1..]) {
        let steps = (4.0 * (x1 - x0).abs().max((y1 - y0).abs())).ceil().max(1.0);
        *work = work.saturating_sub(4 * steps as i64);
        if *work < 0 {
            return Vec::new();
        }
        let share = |step: i64| step as f64 / steps;
        let each =
            (1..=steps as i64).map(share).map(|it| [x0 + (x1 - x0) * it, y0 + (y1 - y0) * it]);
        tiles.extend(each.map(tile));
    }
    tiles.dedup();
    tiles
}
