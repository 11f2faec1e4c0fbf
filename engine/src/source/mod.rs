//! TOML as people wrote it: files, a tree that remembers where each value came from, and
//! diagnostics that point back there. It knows nothing of packs or games, and imports no other
//! module of the engine.

mod cursor;
mod decode;
mod diagnostic;
mod document;
mod encoding;
mod fields;
mod files;
mod hash;
mod help;
mod long_file;
mod parse;
mod part;
mod print;
mod report;
mod rows;
mod slips;
mod text;
mod tokens;
mod trail;
mod tree;

pub(crate) use cursor::At;
pub(crate) use decode::{Keys, OR_OTHER_FORMS, decode, decode_any_number};
pub use diagnostic::{Diagnostic, Diagnostics, Excerpt, Fix, Severity};
pub use document::{Change, Document};
pub(crate) use encoding::SAVE_AS_UTF_8;
pub use encoding::{Decoded, decode_text};
pub(crate) use fields::keys_of;
pub(crate) use files::Span;
pub(crate) use hash::Fnv;
pub(crate) use help::{Help, Mend, choices};
pub(crate) use long_file::LongFile;
pub(crate) use parse::{add_text, parse, parse_what_is_sound, split_key};
pub use part::Part;
pub(crate) use print::{Inline, Key, Quoted};
pub(crate) use report::{Fault, Report};
pub(crate) use rows::Rows;
pub use rows::rows_of;
pub use text::grouped;
pub use text::{nearest, printable};
pub(crate) use tokens::{count_values, has_table};
pub(crate) use trail::Trail;
pub(crate) use tree::{Entries, Entry, Node, Value};

/// Reads a small TOML file into a type. A value at fault is left out, and is among the faults.
pub fn read<T: serde::de::DeserializeOwned>(name: &str, bytes: &[u8]) -> (Option<T>, Diagnostics) {
    let mut report = Report::default();
    let tree = parse_what_is_sound(name, bytes, &mut report);
    let value = decode_any_number(&At::root(&tree), Keys::NO_OTHER, &mut report);
    (value, report.finish())
}

/// How deep tables and lists may nest, and how long a chain of `like` or `extends` may be.
pub(crate) const MAX_DEPTH: usize = 32;
/// The largest amount, hit points, damage or xp that a file may state.
pub(crate) const MAX_AMOUNT: u32 = 1_000_000_000;
