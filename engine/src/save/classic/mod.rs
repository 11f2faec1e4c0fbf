//! The classic text save, driven by a pack's `code`s: written to the letter, and read in the
//! dialects that other programs write. `docs/saves.md` describes it.

mod gaps;
mod read;
mod syntax;
mod write;

pub use gaps::{Gap, gaps};
pub use read::read;
pub use syntax::begins;
pub use write::{NoCodes, write};

use crate::pack::Pack;

/// The format has this many lines of inventory.
const SLOTS: usize = 10;

/// The player's tile is 1, unless the pack says otherwise.
fn player_code(pack: &Pack) -> i32 {
    pack[pack.player.kind].look.code.unwrap_or(1)
}
