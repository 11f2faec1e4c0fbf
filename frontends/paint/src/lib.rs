//! Pixels: a canvas, type, and a pack's art at the size that it is shown. The window paints with
//! it, and so does the terminal's `map --png`. It imports the screens and the engine.

mod art;
mod canvas;
mod fonts;
mod layers;
mod legibility;
mod preview;
mod stand_ins;

pub use art::{Art, Pose, salt};
pub use canvas::{Argb, Canvas, Point, Rect, mix};
pub use fonts::{Face, Fonts};
pub use layers::Layers;
pub use legibility::illegible;
pub use preview::{Preview, contact_sheet};
