//! Pixels: a canvas, type, and a pack's art at the size that it is shown.

mod art;
mod canvas;
mod fonts;
mod stand_ins;

pub(crate) use art::{Art, Pose};
pub use canvas::Canvas;
pub(crate) use canvas::{Argb, Point, Rect, mix};
pub(crate) use fonts::{Face, Fonts};
