//! What a save may be called.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name that is a file's in the saves folder, and cannot lead out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotName {
    /// With no ending.
    pub stem: String,
    /// Whether it ended in `.txt`.
    pub is_classic: bool,
}

impl SlotName {
    /// The limit on its length.
    pub const MOST_CHARACTERS: usize = 60;

    /// What was typed, if it can name a save.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed: String = typed.nfc().collect();
        let (stem, is_classic) = match typed.rsplit_once('.') {
            Some((stem, "txt")) => (stem, true),
            Some((stem, "toml")) => (stem, false),
            _ => (typed.as_str(), false),
        };
        // Some scripts need marks and joiners to spell a word.
        let is_allowed = |c: char| {
            c.is_alphanumeric() || is_combining_mark(c) || " -_.'’()\u{200c}\u{200d}".contains(c)
        };
        let is_plain = stem.chars().all(is_allowed) && stem.starts_with(char::is_alphanumeric);
        (is_plain && stem.chars().count() <= Self::MOST_CHARACTERS && !stem.contains(".."))
            .then(|| Self { stem: stem.to_owned(), is_classic })
    }
}

/// The name, with `_` after it if Windows would take it for a device.
pub(super) fn portable(name: &str) -> String {
    let (first, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let word = first.trim_end().to_lowercase();
    let number = word.strip_prefix("com").or_else(|| word.strip_prefix("lpt"));
    let is_port = number.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it));
    match is_port || ["con", "prn", "aux", "nul"].contains(&word.as_str()) {
        true => format!("{first}_{rest}"),
        false => name.to_owned(),
    }
}

/// "name (2)", "name (3)" and so on, each within the limit on length.
pub(super) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    (2_u32..).map(move |number| {
        let ending = format!(" ({number})");
        stem.chars().take(SlotName::MOST_CHARACTERS - ending.len()).chain(ending.chars()).collect()
    })
}
