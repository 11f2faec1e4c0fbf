//! What happens on the tiles: steps, terrain, creatures and devices.

mod building;
mod creatures;
mod dangers;
mod devices;
mod floors;
mod footing;
mod pushing;
mod regrowth;
mod shots;
mod sight;
mod terrain;
mod travel;

pub use dangers::Danger;
pub(crate) use regrowth::Regrowth;
pub(crate) use travel::check_portal;
