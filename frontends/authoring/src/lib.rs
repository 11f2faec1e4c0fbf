//! What the tools for authors share: the whole of `check`, and [`export`].

pub mod export;

use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_lab::Checked;
use tomlquest_screens::words::faulty_sentences;

/// Every fault of a pack: those of its rules, its sentences and its fonts.
pub fn check(library: &Library, choice: &PackChoice) -> Checked {
    let mut checked = tomlquest_lab::check(library.read(choice), choice.difficulty.as_deref());
    if let Some(loaded) = &checked.loaded {
        let all = [faulty_sentences(loaded), tomlquest_paint::illegible(loaded)];
        checked.faults.extend(all.iter().flat_map(|faults| faults.iter().cloned()));
    }
    checked
}
