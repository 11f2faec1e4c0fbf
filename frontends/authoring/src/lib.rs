//! What the tools for authors share: the whole of `check`, [`export`], and a [`Project`], which knows where
//! each key and id of a pack is written even while it has faults.

pub mod edit;
pub mod export;
mod mentions;
pub mod naming;
mod project;
pub mod rename;
pub mod scan;
mod shape;
mod source;

use std::sync::LazyLock;

pub use mentions::{Mention, tables_of};
pub use project::Project;
pub use shape::Shape;
pub use source::{Definition, Source};
use tomlquest_driver::library::of_the_stock;
use tomlquest_engine::pack::Draft;
use tomlquest_engine::source::Diagnostics;
use tomlquest_lab::Checked;
use tomlquest_screens::words::faulty_sentences;

/// Every fault of a pack: those of its rules, its sentences and its fonts.
pub fn check(draft: Result<Draft, Diagnostics>, difficulty: Option<&str>) -> Checked {
    let mut checked = tomlquest_lab::check(draft, difficulty);
    if let Some(loaded) = &checked.loaded {
        let all = [faulty_sentences(loaded), tomlquest_paint::illegible(loaded)];
        checked.faults.extend(all.iter().flat_map(|faults| faults.iter().cloned()));
    }
    checked
}

/// The whole name of all that the stock has for a table.
pub fn in_stock(table: &str) -> &'static [String] {
    const TABLES: [&str; 4] = ["sprites", "sounds", "music", "palettes"];
    static NAMES: LazyLock<[Vec<String>; 4]> =
        LazyLock::new(|| TABLES.map(|it| of_the_stock(it, &[]).stock_of(it)));
    TABLES.iter().position(|&it| it == table).map_or(&[], |place| &NAMES[place])
}
