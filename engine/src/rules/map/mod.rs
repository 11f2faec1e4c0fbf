//! What happens on the tiles: steps, terrain, creatures and devices.

mod creatures;
mod dangers;
mod devices;
mod footing;
mod regrowth;
mod terrain;
mod travel;

pub use dangers::Danger;
pub(crate) use regrowth::Regrowth;
pub(crate) use travel::check_portal;
